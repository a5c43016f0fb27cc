#pragma once

#include "invocation.h"

#include <hitscope/geometry/coverage.h>
#include <hitscope/scene/hitbox.h>

/// What `hitboxes` and `fit` have in common.
namespace hitscope::cli {

struct ListedFrame {
    QString name{};
    Hitboxes shapes{};
    /// Unset where there is no art to measure against.
    std::optional<Coverage> coverage{};
};

Option shapeThresholdOption();
int shapeThresholdOf(const Invocation& invocation);
/// As JSON, or else as text.
QByteArray shapeListing(const std::vector<ListedFrame>& frames, bool asJson);

} // namespace hitscope::cli
