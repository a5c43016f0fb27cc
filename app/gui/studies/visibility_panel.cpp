#include "visibility_panel.h"

#include "widgets/parts.h"

#include <hitscope/scene/edits.h>

#include <QPainter>

namespace hitscope::gui {

VisibilityPanel::VisibilityPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study),
      safeStep_(textButton("useStep", "Use Step", [this] { setStep(*found()->largestSafeStep()); })),
      leak_(textButton("showLeak", "Show a Leak", [this] { showLeak(); })) {
    leak_->setToolTip("Places a piece in the leak, with a sight line to it");
    addControls({safeStep_, leak_});
    addChart(
        "leakChart", "Leak by step", 5, [this] { return leakChart(*found()); }, [this](int step) { setStep(step); });
}

const VisibilityStudy* VisibilityPanel::found() const {
    return result<VisibilityResult>() != nullptr ? &result<VisibilityResult>()->study : nullptr;
}

void VisibilityPanel::setStep(int step) {
    document_.editSettings(
        "Set Step", [&](Settings& settings) { settings.step = step; }, document_.runOf("step"));
}

std::optional<StudyRequest> VisibilityPanel::request() const {
    // Without a range, the study covers the scene as far as this from the eye.
    constexpr int farthest = 2048;
    std::optional<StudyRequest> made = StudyPanel::request();
    if (!made)
        return made;
    const PreparedScene& scene = made->scene;
    const Point eye = scene.eyeOf(scene.object(made->subjects[0]));
    const Box reach = Box::spanning(eye, eye).grown(static_cast<int>(made->options.number("range").value_or(farthest)));
    // A map ends at its edge, but loose walls need room round them to cast their shadows in.
    const Box all = scene.bounds();
    const bool isMap = std::ranges::any_of(scene.rasters(), [&](const Raster& raster) { return raster.box() == all; });
    const Box area = made->options.has("range") ? reach : intersection(all.grown(isMap ? 0 : 48), reach);
    made->options.add("area", QString("%1,%2,%3,%4").arg(area.x).arg(area.y).arg(area.width).arg(area.height));
    return made;
}

void VisibilityPanel::start(const StudyRequest& asked) {
    drawing_.submit(
        [asked](const Progress& progress) {
            const ObjectRef viewer = asked.scene.object(asked.subjects[0]);
            const Box area = areaOf(asked);
            const ViewCone cone = coneOf(asked.options);
            return std::make_shared<const VisibilityStudy>(
                area.area() <= 1 << 20 ? studyVisibility(asked.scene, viewer, area, cone, LeakChart::Without, progress)
                                       : VisibilityStudy{visibleField(asked.scene, viewer, area, cone, progress)});
        },
        [this](std::shared_ptr<const VisibilityStudy> quick) {
            if (lane_.busy())
                quick_ = std::move(quick);
            emit workspace_.layersChanged();
        });
    StudyPanel::start(asked);
}

void VisibilityPanel::showResult() {
    if (!lane_.busy())
        quick_.reset();
    const int safe = found() != nullptr ? found()->largestSafeStep().value_or(0) : 0;
    safeStep_->setText(safe > 0 ? QString("Use Step %1").arg(safe) : "Use Step");
    safeStep_->setEnabled(safe > 0 && isFresh());
    for (QWidget* button : {safeStep_, leak_})
        button->setVisible(document_.scene().settings.sight == SightTest::Stepped);
    leak_->setEnabled(isFresh() && found()->example);
}

void VisibilityPanel::showLeak() {
    const SightLine line = exampleLine(*found());
    const QString viewer = asked()->subjects[0];
    QString id;
    const bool added = document_.prepared().find(viewer) && document_.edit("Show a Leak", [&](Scene& scene) {
        id = IdSource(scene).take("leak");
        addLine(scene, {viewer, id});
        scene.pieces.push_back({id, toVec(line.to)});
    });
    if (added)
        workspace_.selection.selectLine(viewer, id);
    emit workspace_.revealRequested(line.crop(), false);
}

void VisibilityPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    // The quick picture keeps up even while the chart is slow in coming.
    painter.setOpacity(1);
    paintVisibility(painter, view, *drawn());
    paintLegend(painter, visibilityLegend(), {6, 6}, view.size.width() - 12);
}

} // namespace hitscope::gui
