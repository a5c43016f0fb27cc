#pragma once

#include <hitscope/studies/audit/art_finding.h>

namespace hitscope {

/// A scene that demonstrates the fault: the frame as its first sprite, and a probe placed where the
/// fault changes the verdict. Its art is not yet loaded. It has no sprites if the finding has no
/// frame.
Scene makeFaultScene(const ArtFinding& finding, const AuditSettings& settings);

} // namespace hitscope
