#pragma once

#include "invocation.h"

#include <hitscope/geometry/coverage.h>
#include <hitscope/scene/hitbox.h>

/// What `hitboxes`, `fit` and `export` have in common.
namespace hitscope::cli {

struct ListedFrame {
    QString name{};
    Hitboxes shapes{};
    /// Unset where there is no art to measure against.
    std::optional<Coverage> coverage{};
};

/// The shapes in the file that the first argument names; for art that holds none, those of the file
/// beside it. It prints the warnings.
HitboxSheet loadRequestedSheet(const Invocation& invocation, ArtLibrary& library);

Option shapeThresholdOption();
int parseShapeThreshold(const Invocation& invocation);
/// As JSON, or else as text. The frames are those of `sheet`.
QByteArray formatShapeListing(const std::vector<ListedFrame>& frames, const HitboxSheet& sheet,
                              bool asJson);

} // namespace hitscope::cli
