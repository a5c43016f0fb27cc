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
    /// For jitter: the index of the previous frame in the list given to `auditAnimation`.
    int neighbour = -1;
};

AuditedFrame auditFrame(const Frame& frame, ArtUse use, const AuditSettings& settings);
void limitSeverity(std::vector<ArtFault>& faults, Severity highest);
/// Pixels that cannot be seen, which do no harm in a game that collides by shapes.
bool isUnseenFault(const ArtFault& fault);

/// Compares the frames at `order` as one animation: adds jitter and missing shapes, and removes or
/// lowers faults that the neighbouring frames explain. `loadPicture` may give null.
void auditAnimation(std::vector<AuditedFrame>& frames, std::vector<int> order, const QString& name,
                    const std::function<PicturePtr(int)>& loadPicture);

} // namespace hitscope
