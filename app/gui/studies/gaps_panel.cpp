#include "gaps_panel.h"

#include "widgets/list_model.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/scene/edits.h>
#include <hitscope/scene/phrases.h>

#include <QCheckBox>
#include <QTreeView>

namespace hitscope::gui {

GapsPanel::GapsPanel(Workspace& workspace)
    : StudyPanel(workspace, "gaps"), width_(new NumberField("gapWidth", "The widest gap", {1, limits::gapWidth})),
      thin_(named(new QCheckBox("Mark thin walls"), "thinWalls", "Mark the walls that the step can jump")),
      seal_(textButton("seal", "Seal", [this] { addSeals({sealingSprite(studied(), *chosenGap())}); })),
      sealAll_(textButton("sealAll", "Seal All", [this] { sealAll(); })),
      witness_(textButton("addWitness", "Add Witness Line", [this] { addWitness(); })),
      model_(new ListModel(this, {"Gap", "At", "Exposes"},
                           [this](int row, int column, int role) {
                               return role == Qt::ToolTipRole   ? sentence(study_->gaps[row])
                                      : role == Qt::DisplayRole ? cell(row, column)
                                                                : QVariant();
                           })),
      table_(named(new QTreeView, "gapList", "Gaps")) {
    width_->setValue(defaultGapWidth);
    thin_->setChecked(true);
    witness_->setToolTip("Places two pieces that see each other through this gap");
    makeTable(table_);
    table_->setModel(model_);
    table_->setColumnWidth(0, 160);
    arrange({plainLabel("Up to"), width_, plainLabel("px"), seal_, sealAll_, witness_, thin_}, {{table_, 5}});
    connect(width_, &NumberField::edited, this, &GapsPanel::refresh);
    connect(thin_, &QCheckBox::toggled, &workspace, &Workspace::layersChanged);

    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &GapsPanel::enableButtons);
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated})
        connect(table_, signal, this, [this](const QModelIndex& index) {
            emit workspace_.revealRequested(study_->gaps[index.row()].sealBox().grown(14), true);
        });
    enableButtons();
}

QVariant GapsPanel::cell(int row, int column) const {
    const Gap& gap = study_->gaps[row];
    return column == 0   ? grouped(row + 1) + ".  " + gapName(gap)
           : column == 1 ? pointText(gap.at)
                         : grouped(gap.exposed) + " px";
}

const Gap* GapsPanel::chosenGap() const {
    const int row = table_->currentIndex().row();
    return study_ && isFresh() && row >= 0 && row < std::ssize(study_->gaps) ? &study_->gaps[row] : nullptr;
}

void GapsPanel::enableButtons() {
    seal_->setEnabled(chosenGap() != nullptr);
    witness_->setEnabled(chosenGap() != nullptr);
    sealAll_->setEnabled(study_ && isFresh() && !study_->gaps.empty());
}

void GapsPanel::forget() {
    inputs_.reset();
    receive({}, nullptr);
}

void GapsPanel::follow() {
    const PreparedScene& scene = studied();
    Inputs inputs{{}, scene.settings().step, scene.settings().corners, width_->wholeValue()};
    for (int index = 0; index < scene.rasters().size(); ++index)
        if (scene.scene().sprites[index].isObstacle())
            std::get<0>(inputs).push_back(scene.rasters()[index]);
    if (std::get<0>(inputs).empty()) {
        lane_.cancel();
        forget();
        advise("Draw a wall (W), open a level, or mark a sprite as blocking sight, to search the walls for gaps.");
    } else if (std::exchange(inputs_, inputs) != inputs) {
        if (!study_)
            advise("Searching the walls…");
        lane_.submit(
            [scene, width = width_->wholeValue()](const Progress& progress) {
                return std::make_shared<const GapStudy>(findGaps(scene, width, progress));
            },
            [this, scene](std::shared_ptr<const GapStudy> study) { receive(scene, std::move(study)); });
    }
}

void GapsPanel::receive(const PreparedScene& scene, std::shared_ptr<const GapStudy> study) {
    model_->refresh([&] {
        study_ = std::move(study);
        return study_ ? static_cast<int>(study_->gaps.size()) : 0;
    });
    if (!table_->currentIndex().isValid())
        table_->setCurrentIndex(model_->index(0, 0));
    enableButtons();
    if (study_)
        present(
            sentences(*study_), [scene, study = study_] { return studySection(scene, *study); },
            [scene, study = study_] { return studyJson(scene, *study); });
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
        std::ranges::any_of(seals, isThin)
            ? QString(" A step of %1 can still jump so thin a place; thicken it with W or B.").arg(step)
            : QString();
    if (document_.edit("Seal", [&](Scene& scene) { insert(scene, part); }))
        emit workspace_.noticed("Added " + counted(std::ssize(seals), "seal") + '.' + caution);
}

void GapsPanel::sealAll() {
    lane_.submit([scene = studied(), width = width_->wholeValue()](
                     const Progress& progress) { return sealAllGaps(scene, width, progress); },
                 [this, asked = document_.scene()](const std::vector<Sprite>& seals) {
                     if (document_.scene() == asked)
                         addSeals(seals);
                 });
}

void GapsPanel::addWitness() {
    const SightLine line = chosenGap()->witness;
    QStringList ends;
    const bool added = document_.edit("Add Witness Line", [&](Scene& scene) {
        IdSource ids(scene);
        ends = QStringList{ids.take("witness"), ids.take("witness")};
        addLine(scene, ends[0], ends[1]);
        scene.pieces.push_back({ends[0], toVec(line.from)});
        scene.pieces.push_back({ends[1], toVec(line.to)});
    });
    if (added)
        workspace_.selection.selectLine(ends[0], ends[1]);
    emit workspace_.revealRequested(line.crop().grown(8), true);
}

void GapsPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    if (!study_)
        return;
    if (thin_->isChecked())
        paintThinWalls(painter, view, *study_);
    paintGaps(painter, view, *study_);
    paintLegendOnCanvas(painter, gapLegend(*study_));
}

} // namespace hitscope::gui
