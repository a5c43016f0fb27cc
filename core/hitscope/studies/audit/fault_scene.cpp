#include <hitscope/studies/audit/fault_scene.h>

#include <QFileInfo>

namespace hitscope {

Scene makeFaultScene(const ArtFinding& finding, const AuditSettings& settings) {
    const ArtFault& fault = finding.fault;
    Scene scene{{.stride = settings.stride}};
    if (settings.threshold != scene.settings.effectiveThreshold())
        scene.settings.threshold = settings.threshold;
    if (finding.art.file.path.isEmpty())
        return scene;
    if (fault.kind == ArtFaultKind::Hitbox)
        scene.settings.test = PairTest::Hitboxes;
    const QString neighbourId = fault.kind == ArtFaultKind::Spill ? "next cell" : "frame before";
    const QString stem = QFileInfo(finding.art.file.path).baseName();
    const bool isUnusableId = stem.isEmpty() || stem == "probe" || stem == neighbourId;
    Sprite frame{.id = isUnusableId ? "frame" : stem, .art = finding.art};
    if (!finding.shapes.isEmpty())
        frame.hitboxes = std::make_shared<HitboxSheet>(HitboxSheet{.file = {finding.shapes}});
    scene.sprites.push_back(frame);
    if (!finding.neighbour.file.path.isEmpty())
        scene.sprites.push_back({.id = neighbourId,
                                 .art = finding.neighbour,
                                 .pose = {.position = toVec(finding.neighbourAt)},
                                 .collides = false,
                                 .display = {.opacity = 0.35}});
    if (!fault.probe.empty())
        scene.sprites.push_back(
            {.id = "probe",
             .art = Shape{.width = fault.probe.width, .height = fault.probe.height},
             .pose = {.position = toVec(fault.probe.topLeft())},
             .display = {.opacity = 0.6}});
    return scene;
}

} // namespace hitscope
