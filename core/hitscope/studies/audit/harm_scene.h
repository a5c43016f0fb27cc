#pragma once

#include <hitscope/studies/audit/art_finding.h>

namespace hitscope {

/// The frame, which is its first sprite, and a probe where the fault decides the verdict. Its art
/// is not yet loaded. It has no sprite for a finding that has no frame to show.
Scene harmScene(const ArtFinding& finding, const AuditSettings& settings);

} // namespace hitscope
