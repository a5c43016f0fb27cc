#include "gaps_panel.h"

#include "widgets/parts.h"

#include <hitscope/scene/edits.h>
#include <hitscope/scene/phrases.h>

#include <QCheckBox>
#include <QTreeView>

namespace hitscope::gui {

GapsPanel::GapsPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study),
      thin_(named(new QCheckBox("Thin walls"), "thinWalls", "Mark the walls that the step can jump")),
      seal_(textButton("seal", "Seal", [this] { addSeals({sealingSprite(studied(), *chosenGap())}); })),
      sealAll_(textButton("sealAll", "Seal All", [this] { sealAll(); })),
      witness_(textButton("addWitness", "Add Witness", [this] { addWitness(); })) {
    thin_->setChecked(true);
    witness_->setToolTip("Places two pieces that see each other through this gap");
    addControls({seal_, sealAll_, witness_, thin_});
    connect(thin_, &QCheckBox::toggled, &workspace, &Workspace::layersChanged);
}

std::optional<StudyRequest> GapsPanel::request() const {
    return std::ranges::any_of(studied().scene().sprites, &Sprite::isObstacle) ? StudyPanel::request() : std::nullopt;
}

// Only obstacles count, so dragging a piece starts nothing.
bool GapsPanel::serves(const StudyRequest& before, const StudyRequest& now) const {
    const auto inputsOf = [](const PreparedScene& scene) {
        std::vector<Raster> walls;
        for (int index = 0; index < scene.rasters().size(); ++index)
            if (scene.scene().sprites[index].isObstacle())
                walls.push_back(scene.rasters()[index]);
        return std::tuple(walls, scene.settings().step, scene.settings().corners, scene.settings().sight);
    };
    return before.options == now.options && inputsOf(before.scene) == inputsOf(now.scene);
}

const Gap* GapsPanel::chosenGap() const {
    const int row = table_->currentIndex().row();
    return isFresh() && row >= 0 && row < std::ssize(result<GapsResult>()->study.gaps)
               ? &result<GapsResult>()->study.gaps[row]
               : nullptr;
}

void GapsPanel::showResult() {
    seal_->setEnabled(chosenGap() != nullptr);
    witness_->setEnabled(chosenGap() != nullptr);
    sealAll_->setEnabled(isFresh() && !result<GapsResult>()->study.gaps.empty());
}

void GapsPanel::addSeals(const std::vector<Sprite>& seals) {
    Scene part;
    for (const Sprite& seal : seals)
        part.sprites.push_back(seal);
    const int step = document_.scene().settings.step;
    const auto isThin = [&](const Sprite& seal) {
        return std::max(seal.loaded.picture->box().width, seal.loaded.picture->box().height) < step;
    };
    const QString caution =
        document_.scene().settings.sight == SightTest::Stepped && std::ranges::any_of(seals, isThin)
            ? QString(" A step of %1 can still jump so thin a place; thicken it with W or B.").arg(step)
            : QString();
    if (document_.edit("Seal", [&](Scene& scene) { insert(scene, part); }))
        emit workspace_.noticed("Added " + counted(std::ssize(seals), "seal") + '.' + caution);
}

void GapsPanel::sealAll() {
    lane_.submit([scene = studied(), width = result<GapsResult>()->study.maxWidth](
                     const Progress& progress) { return sealAllGaps(scene, width, progress); },
                 [this, before = document_.scene()](const std::vector<Sprite>& seals) {
                     if (document_.scene() == before)
                         addSeals(seals);
                 });
}

void GapsPanel::addWitness() {
    const SightLine line = chosenGap()->witness;
    QStringList ends;
    const bool added = document_.edit("Add Witness Line", [&](Scene& scene) {
        IdSource ids(scene);
        ends = QStringList{ids.take("witness"), ids.take("witness")};
        addLine(scene, {ends[0], ends[1]});
        scene.pieces.push_back({ends[0], toVec(line.from)});
        scene.pieces.push_back({ends[1], toVec(line.to)});
    });
    if (added)
        workspace_.selection.selectLine(ends[0], ends[1]);
    emit workspace_.revealRequested(line.crop().grown(8), true);
}

void GapsPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    if (thin_->isChecked())
        paintThinWalls(painter, view, result<GapsResult>()->study);
    StudyPanel::paintOverCanvas(painter, view);
}

} // namespace hitscope::gui
