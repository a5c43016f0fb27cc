#include "visibility_panel.h"

#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/paint/chart.h>
#include <hitscope/scene/edits.h>

#include <QCheckBox>
#include <QPainter>

namespace hitscope::gui {
namespace {

/// Without a range, the study covers the scene as far as this from the eye.
constexpr int farthestUnranged = 2048;

} // namespace

VisibilityPanel::VisibilityPanel(Workspace& workspace)
    : StudyPanel(workspace, "visibility"), limited_(named(new QCheckBox("Range"), "hasRange", "Limit the range")),
      range_(new NumberField("range", "Range in pixels", {1, 8000, 0, 10})),
      cone_(new NumberField("cone", "View cone in degrees", {1, 360, 0, 5})),
      facing_(new NumberField("facing", "Facing, in degrees clockwise from the right", {-360, 360, 0, 15})),
      safeStep_(textButton("useStep", "Use Step", [this] { setStep(*study_->largestSafeStep()); })),
      leak_(textButton("showLeak", "Show a Leak", [this] { showLeak(); })) {
    range_->setValue(200);
    range_->setEnabled(false);
    cone_->setValue(360);
    leak_->setToolTip("Places a piece in the leak, with a sight line to it");
    const auto chart = [this] { return study_ ? leakChart(*study_) : Chart(); };
    auto* box =
        named(new PaintBox([this, chart](QPainter& painter, QSize size) { paintChartIn(painter, size, chart()); },
                           {260, 100}),
              "leakChart", "Leak by step");
    box->setToolTip("Click a bar to use that step");
    box->onPress = [this, box, chart](QPointF position) {
        if (const auto step = chartXAt(box->rect(), chart(), position.x()))
            setStep(*step);
    };
    arrange({limited_, range_, plainLabel("Cone"), cone_, plainLabel("Facing"), facing_, safeStep_, leak_}, {{box, 5}});
    connect(limited_, &QCheckBox::toggled, range_, &QWidget::setEnabled);
    connect(limited_, &QCheckBox::toggled, this, &VisibilityPanel::refresh);
    for (const NumberField* field : {range_, cone_, facing_})
        connect(field, &NumberField::edited, this, &VisibilityPanel::refresh);
    receive({}, nullptr);
}

void VisibilityPanel::setStep(int step) {
    document_.editSettings(
        "Set Step", [&](Settings& settings) { settings.step = step; }, document_.runOf("step"));
}

void VisibilityPanel::forget() {
    drawing_.cancel();
    inputs_.reset();
    receive({}, nullptr);
}

std::optional<ObjectRef> VisibilityPanel::chooseViewer(const PreparedScene& scene) const {
    // Picking up a wall should show what it hides from the same eye, so a wall becomes the eye only for want of one.
    const std::vector<ObjectRef> selected = workspace_.selection.objectsIn(scene);
    const auto mayLook = [&](ObjectRef object) {
        return !object.isSprite || !scene.scene().sprites[object.index].blocksSight;
    };
    if (!selected.empty() && mayLook(selected[0]))
        return selected[0];
    if (const auto earlier = scene.find(viewer_))
        return earlier;
    if (!scene.scene().pieces.empty())
        return ObjectRef{false, 0};
    return selected.empty() ? std::nullopt : std::optional(selected[0]);
}

void VisibilityPanel::follow() {
    const PreparedScene& scene = studied();
    const std::optional<ObjectRef> viewer = chooseViewer(scene);
    if (!viewer) {
        lane_.cancel();
        forget();
        advise("Place a sight piece (P) and draw a wall (W) to see all that the piece sees.");
        return;
    }
    viewer_ = scene.idOf(*viewer);
    const ViewCone cone{limited_->isChecked() ? std::optional(range_->value()) : std::nullopt, facing_->value(),
                        cone_->value()};
    if (const Inputs inputs{scene.scene(), viewer_, cone}; std::exchange(inputs_, inputs) == inputs)
        return;
    const Box eye = Box::spanning(scene.eyeOf(*viewer), scene.eyeOf(*viewer));
    // A map ends at its edge, but loose walls need room round them to cast their shadows in.
    const Box all = scene.bounds();
    const bool isMap = std::ranges::any_of(scene.rasters(), [&](const Raster& raster) { return raster.box() == all; });
    const Box area = cone.range ? eye.grown(range_->wholeValue())
                                : intersection(all.grown(isMap ? 0 : 48), eye.grown(farthestUnranged));
    drawing_.submit(
        [=](const Progress& progress) {
            const bool quick = area.area() <= 1 << 20;
            return std::make_shared<const VisibilityStudy>(
                quick ? studyVisibility(scene, *viewer, area, cone, LeakChart::Without, progress)
                      : VisibilityStudy{visibleField(scene, *viewer, area, cone, progress)});
        },
        [this](std::shared_ptr<const VisibilityStudy> quick) {
            if (busy())
                drawn_ = std::move(quick);
            emit workspace_.layersChanged();
        });
    lane_.submit(
        [=](const Progress& progress) {
            return std::make_shared<const VisibilityStudy>(
                studyVisibility(scene, *viewer, area, cone, LeakChart::With, progress));
        },
        [this, scene](std::shared_ptr<const VisibilityStudy> study) { receive(scene, std::move(study)); });
}

void VisibilityPanel::receive(const PreparedScene& scene, std::shared_ptr<const VisibilityStudy> study) {
    study_ = std::move(study);
    if (!busy() || !study_)
        drawn_ = study_;
    enableButtons();
    if (study_)
        present(
            sentences(scene, *study_), [scene, study = study_] { return studySection(scene, *study); },
            [scene, study = study_] { return studyJson(scene, *study); });
}

void VisibilityPanel::enableButtons() {
    const int safe = study_ ? study_->largestSafeStep().value_or(0) : 0;
    safeStep_->setText(safe > 0 ? QString("Use Step %1").arg(safe) : "Use Step");
    safeStep_->setEnabled(safe > 0 && isFresh());
    leak_->setEnabled(study_ && study_->example && isFresh());
}

void VisibilityPanel::showLeak() {
    const SightLine line = exampleLine(*study_);
    QString id;
    const bool added = document_.prepared().find(viewer_) && document_.edit("Show a Leak", [&](Scene& scene) {
        id = IdSource(scene).take("leak");
        addLine(scene, viewer_, id);
        scene.pieces.push_back({id, toVec(line.to)});
    });
    if (added)
        workspace_.selection.selectLine(viewer_, id);
    emit workspace_.revealRequested(line.crop(), false);
}

void VisibilityPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    if (!drawn_)
        return;
    // The quick picture keeps up even while the chart is slow in coming.
    painter.setOpacity(1);
    paintVisibleField(painter, view, drawn_->field);
    paintLeak(painter, view, *drawn_);
    paintLegendOnCanvas(painter, visibilityLegend());
}

} // namespace hitscope::gui
