#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/pixel/bitmap.h>

namespace hitscope {

enum class ArtFaultKind {
    Empty,
    Opaque,
    Stray,
    Haze,
    Thin,
    Jitter,
    Hitbox,
    Spill,
    Collider,
    Layers
};
constexpr std::array artFaultWords{"empty",  "opaque", "stray", "haze",     "thin",
                                   "jitter", "hitbox", "spill", "collider", "layers"};

/// Something in one frame or level that makes the game's tests answer otherwise than a player
/// expects.
struct ArtFault {
    ArtFaultKind kind{};
    /// A note may well be intended. A warning seldom is, and an error changes most of a frame's
    /// verdicts.
    Severity severity = Severity::Warning;
    /// In the frame, or in the level.
    std::optional<Box> at{};
    QString sentence{};
    QString suggestedFix{};
    std::vector<Figure> figures{};
    /// Where a solid box gets the wrong verdict. Empty when no single place shows the fault.
    Box probe{};
    /// Orders faults of one severity: about the fraction of the frame that is wrong.
    double harm = 0;

    const char* kindWord() const { return artFaultWords[static_cast<std::size_t>(kind)]; }
};

struct PixelFaults {
    std::vector<ArtFault> faults{};
    /// Specks that can be seen far from the body, whether or not they were taken for strays.
    int sparks = 0;
};

} // namespace hitscope
