#pragma once

#include <hitscope/studies/audit/animation_faults.h>
#include <hitscope/studies/audit/art_finding.h>
#include <hitscope/studies/audit/art_use.h>

/// Frames and their animations, whether those lie in one file or in many.
namespace hitscope {

struct AuditedFrame {
    FrameMeasures measures{};
    ArtUse use = ArtUse::Sprite;
    int sparks = 0;
    std::vector<ArtFault> faults{};
    /// The frame that it jitters against, counted as the caller counts them.
    int neighbour = -1;
};

AuditedFrame auditFrame(const Frame& frame, ArtUse use, const AuditSettings& settings);

/// Adds what the frames at `order` show only together, and withdraws what their neighbours explain.
/// `pictureOf` may give null.
void auditAnimation(std::vector<AuditedFrame>& frames, std::vector<int> order, const QString& name,
                    const std::function<PicturePtr(int)>& pictureOf);

} // namespace hitscope
