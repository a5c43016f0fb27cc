#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/pixel/bitmap.h>

namespace hitscope {

enum class ArtFaultKind { Empty, Opaque, Stray, Haze, Thin, Jitter, Hitbox };
constexpr std::array artFaultWords{"empty", "opaque", "stray", "haze", "thin", "jitter", "hitbox"};

/// A note may well be meant. A warning seldom is, and an error changes most of a frame's verdicts.
enum class Gravity { Note, Warning, Error };
constexpr std::array gravityWords{"note", "warning", "error"};

/// Something in one frame that makes the game's tests answer otherwise than a player expects.
struct ArtFault {
    ArtFaultKind kind{};
    Gravity gravity = Gravity::Warning;
    /// In the frame.
    std::optional<Box> at{};
    QString sentence{};
    QString mend{};
    std::vector<Figure> figures{};
    /// Where a solid box gets the wrong verdict. Empty when no one place shows the harm.
    Box probe{};
    /// Orders faults of one gravity: about the share of the frame that is wrong.
    double harm = 0;

    const char* kindWord() const { return artFaultWords[static_cast<std::size_t>(kind)]; }
    const char* gravityWord() const { return gravityWords[static_cast<std::size_t>(gravity)]; }
};

/// What a frame is for, which decides what is a fault in it. A `Cell` of a grid may be unused. A `Tile` may also be
/// opaque, or hold the corner of a neighbour's picture. An `Effect` may be faint, scattered and restless, and
/// `Scenery`, such as a backdrop or a menu, meets nothing.
enum class ArtUse { Sprite, Cell, Tile, Effect, Scenery };

/// The pixels of `image` (Format_ARGB32) with at least this alpha.
Bitmap solidBits(const QImage& image, int threshold);
/// A small square that covers none of `avoided`. Its top-left is a pixel of `wanted`, so the first sample lands there.
Box probeOn(const Bitmap& wanted, const Bitmap& avoided);

} // namespace hitscope
