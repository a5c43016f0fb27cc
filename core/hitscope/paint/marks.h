#pragma once

#include <hitscope/collision/pair.h>

#include <QColor>

#include <bitset>

class QPainter;

namespace hitscope {

/// The overlays, each of which can be switched off. They differ by shape as well as by colour.
enum class Mark { Box, C, Sample, Hit, Overlap, Miss, Crop, Diagonal, Obstacle, Name, Hitbox };

struct MarkInfo {
    Mark mark;
    /// Stable, for saved preferences.
    const char* key;
    const char* title;
    QRgb colour;
};

constexpr std::array<MarkInfo, 11> allMarks{{
    {Mark::Box, "box", "Bounding box", 0xff8f9bb0},
    {Mark::C, "c", "Overlap box (C)", 0xfff0e442},
    {Mark::Sample, "sample", "Sampled pixel", 0xff56c8ff},
    {Mark::Hit, "hit", "Sample that hit", 0xff19e3a1},
    {Mark::Overlap, "overlap", "Pixel overlap", 0xffff7a1f},
    {Mark::Miss, "miss", "Missed or false hit", 0xffff5cd6},
    {Mark::Crop, "crop", "Line's bounding box", 0xff8f9bb0},
    {Mark::Diagonal, "diagonal", "Sight line", 0xfff2f5fa},
    {Mark::Obstacle, "obstacle", "First obstacle pixel", 0xffff7a1f},
    {Mark::Name, "name", "Names", 0xfff2f5fa},
    {Mark::Hitbox, "hitbox", "Hitbox", 0xff5aa9ff},
}};

/// Indexed by Mark.
using MarkSet = std::bitset<allMarks.size()>;
constexpr MarkSet everyMark{~0ULL};
/// Without those of a test that the game does not make.
MarkSet listUsedMarks(const Settings& settings);

/// What marks are designed to be read against.
constexpr QRgb darkBackdrop = 0xff171a21;
/// For the outlines of marks and the background of text, so that they read on any art.
constexpr QRgb darkEdge = 0xb00a0c12;
/// A mark at a point stays within this many view pixels of the world pixel that it marks.
constexpr int markReach = 12;

inline QColor toColour(Mark mark) {
    return allMarks[static_cast<std::size_t>(mark)].colour;
}
inline QColor faded(const QColor& colour, int alpha) {
    return {colour.red(), colour.green(), colour.blue(), alpha};
}

/// The colour of the mark that stands for the verdict.
QColor toColour(Verdict verdict);

/// The mark's symbol about `centre`, with a dark edge so that it reads on any art.
void paintSymbol(QPainter& painter, Mark mark, QPointF centre);
/// The symbol on a transparent square, for legends and for stamping many times.
QImage symbolImage(Mark mark, double pixelRatio, bool halfSize = false);

} // namespace hitscope
