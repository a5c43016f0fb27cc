#pragma once

#include <QImage>

#include <array>

namespace hitscope {

/// The colour histogram of a tile, by which tiles of one material are told from others.
class TileLook {
public:
    TileLook() = default;
    /// The image is Format_ARGB32.
    explicit TileLook(const QImage& cell);

    /// The share of the cell that can be seen.
    double coverage() const { return coverage_; }
    /// From 0 to 1, by histogram intersection. A tile that covers less of its cell scores less.
    double similarityTo(const TileLook& other) const;
    /// Whether the two are alike all over, but for a shade or a few details.
    bool isShadeOf(const TileLook& other) const;
    /// The same for a tile however it is flipped, and seldom for two tiles.
    quint64 digest() const { return digest_; }

private:
    static constexpr std::size_t levelsPerChannel = 7;

    std::array<float, levelsPerChannel * levelsPerChannel * levelsPerChannel> bins_{};
    /// Of 8×8 pixels, premultiplied.
    QImage thumbnail_;
    double coverage_ = 0;
    quint64 digest_ = 0;
};

} // namespace hitscope
