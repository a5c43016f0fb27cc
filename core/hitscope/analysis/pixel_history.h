#pragma once

#include <hitscope/report/findings.h>

namespace hitscope {

/// What one sprite puts on a pixel.
struct SpriteAtPixel {
    int sprite = 0;
    /// Nothing where a turned frame leaves a corner of its box uncovered.
    std::optional<Point> texel{};
    QRgb colour = 0;
    int threshold = 1;

    int alpha() const { return qAlpha(colour); }
    bool solid() const { return alpha() >= threshold; }
};

/// `Unreached`: it is one of the samples, but the test had already stopped at its hit.
enum class Sampling { Read, Skipped, Unreached };

/// What one sampled test did with a pixel.
struct TestAtPixel {
    /// An index into the findings' pairs or lines.
    int finding = 0;
    /// k for a pair, i for a line.
    std::int64_t number = 0;
    Sampling sampling = Sampling::Skipped;
};

struct PixelHistory {
    Point pixel{};
    /// Those whose box holds the pixel, back to front.
    std::vector<SpriteAtPixel> sprites{};
    /// Those whose C holds the pixel.
    std::vector<TestAtPixel> pairs{};
    /// Those that pass through or beside the pixel.
    std::vector<TestAtPixel> lines{};
};

PixelHistory pixelHistory(const Findings& findings, Point pixel);

/// One entry of a history in words.
struct HistoryEntry {
    QString subject{};
    QString account{};
};

/// Sprites, then pairs, then lines.
std::vector<HistoryEntry> describePixelHistory(const Findings& findings,
                                               const PixelHistory& history);

} // namespace hitscope
