#include "visibility_panel.h"

#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/raster/board.h>
#include <hitscope/scene/edits.h>
#include <hitscope/studies/visibility/visibility_overlay.h>

#include <QCheckBox>
#include <QPainter>
#include <hitscope/studies/safe_step/safe_step_overlay.h>
#include <hitscope/studies/safe_step/safe_step_study.h>

namespace hitscope::gui {

VisibilityPanel::VisibilityPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study),
      safeStep_(textButton("useStep", "Use Step", [this] { setStep(*advisedStep()); })),
      leak_(textButton("showLeak", "Add Test Line", [this] { showLeak(); })),
      limit_(textButton("showJump", "Thinnest Wall", [this] {
          showsLimit_ = true;
          emit workspace_.revealRequested(findLimitedStep()->witness->crop().grown(12), true);
          emit workspace_.layersChanged();
      })) {
    leak_->setToolTip("Places a piece in the leak, with a sight line to it");
    safeStep_->setToolTip("The largest step that skips no wall anywhere on the map");
    limit_->setToolTip("Zoom to the wall that limits the safe step");
    addControls({safeStep_, limit_, leak_});
    addChart(
        "leakChart", "Leak by step", 5,
        [this] { return found() != nullptr ? leakChart(*found(), advisedStep()) : Chart(); },
        [this](int step) { setStep(step); });
    allEyes_ = linkButton("allEyes", "Show what all pieces see", [this] {
        QStringList ids;
        for (const Piece& piece : document_.scene().pieces)
            ids << piece.id;
        workspace_.selection.select(ids);
    });
    addFooter(allEyes_);
    // For a piece, these controls edit its view cone. A sprite has none, so for it they are options
    // of the study.
    viewControls_ = {
        bar()->findChild<QCheckBox*>("rangeOn"), bar()->findChild<NumberField*>("range"),
        bar()->findChild<NumberField*>("cone"), bar()->findChild<NumberField*>("facing")};
    viewControls_.bind(workspace,
                       [this] { return lastRequest() ? lastRequest()->subjects : QStringList(); });
}

const VisibilityStudy* VisibilityPanel::found() const {
    return singleViewerDetails() != nullptr ? &singleViewerDetails()->study : nullptr;
}

const SafeStep* VisibilityPanel::findLimitedStep() const {
    const SafeStep* safe = details<SafeStep>();
    if (const VisibilityDetails* single = singleViewerDetails(); single != nullptr && single->safe)
        safe = &*single->safe;
    return safe != nullptr && safe->witness ? safe : nullptr;
}

std::optional<int> VisibilityPanel::advisedStep() const {
    const SafeStep* safe = findLimitedStep();
    return safe != nullptr && safe->step > 0 ? std::optional(safe->step) : std::nullopt;
}

const Study& VisibilityPanel::chooseStudy(const StudyRequest& request) const {
    return request.subjects.isEmpty() ? *findStudy(safeStepStudyId.name()) : study();
}

void VisibilityPanel::setStep(int step) {
    document_.editSettings(
        "Set Step", [&](Settings& settings) { settings.step = step; },
        document_.continueGesture("step"));
}

std::optional<StudyRequest> VisibilityPanel::request() const {
    // A scene that is too large to study whole is covered as far as this from a viewer with no
    // range.
    constexpr int farthest = 4096;
    constexpr std::int64_t mostWholePixels = limits::visibilityPixels / 2;
    std::optional<StudyRequest> studyRequest = StudyPanel::request();
    if (!studyRequest) {
        const PreparedScene walls = sceneToStudy();
        if (walls.settings().sight != SightTest::Stepped || walls.obstacles().bounds().empty())
            return std::nullopt;
        return StudyRequest{walls};
    }
    const PreparedScene& scene = studyRequest->scene;
    if (!scene.object(studyRequest->subjects[0]).isSprite)
        studyRequest->options = {};
    Box reach;
    bool allHaveRanges = true;
    for (const QString& id : studyRequest->subjects) {
        const ObjectRef eye = scene.object(id);
        const std::optional<double> range =
            eye.isSprite ? studyRequest->options.number("range") : findViewCone(scene, eye).range;
        const auto radius = static_cast<int>(std::min(range.value_or(farthest), 8000.0));
        reach =
            enclosing(reach, Box::spanning(scene.eyePixel(eye), scene.eyePixel(eye)).grown(radius));
        allHaveRanges = allHaveRanges && range;
    }
    // A map ends at its edge, but loose walls need room round them to cast their shadows in.
    const Box all = scene.bounds();
    const bool isMap = std::ranges::any_of(
        scene.rasters(), [&](const Raster& raster) { return raster.box() == all; });
    const Box whole = computeMapBounds(scene).value_or(all.grown(isMap ? 0 : 48));
    Box area = reach;
    if (!allHaveRanges && whole.area() <= mostWholePixels && whole.meets(reach))
        area = whole;
    else if (studyRequest->subjects.size() > 1)
        area = intersection(whole, reach.grown(farthest));
    else if (!allHaveRanges && whole.meets(reach))
        area = intersection(whole, reach);
    studyRequest->options.add(
        "area", QString("%1,%2,%3,%4").arg(area.x).arg(area.y).arg(area.width).arg(area.height));
    return studyRequest;
}

void VisibilityPanel::start(const StudyRequest& asked) {
    if (const auto first = asked.scene.find(asked.subjects.value(0)); first && !first->isSprite)
        viewControls_.show(findViewCone(asked.scene, *first));
    if (asked.subjects.size() != 1) {
        quickLane_.cancel();
        quickResult_.reset();
        return StudyPanel::start(asked);
    }
    quickLane_.submit(
        [asked](const Progress& progress) {
            const auto [viewer, cone] = listRequestedEyes(asked).front();
            const Box area = readVisibilityArea(asked);
            return std::make_shared<const VisibilityStudy>(
                area.area() <= 1 << 20
                    ? studyVisibility(asked.scene, viewer, area, cone, LeakChart::Without, progress)
                    : VisibilityStudy{
                          computeVisibleField(asked.scene, viewer, area, cone, progress)});
        },
        [this](std::shared_ptr<const VisibilityStudy> quick) {
            if (lane_.busy())
                quickResult_ = std::move(quick);
            emit workspace_.layersChanged();
        });
    StudyPanel::start(asked);
}

void VisibilityPanel::showResult() {
    if (!lane_.busy())
        quickResult_.reset();
    const bool hasOneViewer = !lastRequest() || lastRequest()->subjects.size() <= 1;
    const int safe = advisedStep().value_or(0);
    safeStep_->setText(safe > 0 ? QString("Use Step %1").arg(safe) : "Use Step");
    safeStep_->setEnabled(safe > 0 && isFresh());
    for (QWidget* button : {safeStep_, limit_, leak_})
        button->setVisible(document_.scene().settings.sight == SightTest::Stepped && hasOneViewer);
    limit_->setEnabled(isFresh() && findLimitedStep() != nullptr);
    showsLimit_ = showsLimit_ && isOpen();
    leak_->setEnabled(isFresh() && found() != nullptr && found()->example);
    allEyes_->setVisible(hasOneViewer && document_.scene().pieces.size() > 1);
}

void VisibilityPanel::showLeak() {
    const SightLine line = exampleLine(*found());
    const QString viewer = lastRequest()->subjects[0];
    QString id;
    const auto addLeakLine = [&](Scene& scene) {
        id = UniqueIdGenerator(scene).take("leak");
        addLine(scene, {viewer, id});
        scene.pieces.push_back({id, toVec(line.to)});
    };
    if (document_.prepared().find(viewer) && document_.edit("Add Test Line", addLeakLine))
        workspace_.selection.selectLine(viewer, id);
    emit workspace_.revealRequested(line.crop(), false);
}

void VisibilityPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    // One viewer's picture is always up to date, so it is not faded while the full study runs.
    if (drawn() == nullptr)
        return StudyPanel::paintOverCanvas(painter, view);
    painter.setOpacity(1);
    paintVisibility(painter, view, *drawn());
    if (showsLimit_ && findLimitedStep() != nullptr)
        paintSafeStep(painter, view, *findLimitedStep());
    paintLegend(painter, singleViewerDetails() != nullptr ? result()->legend : visibilityLegend(),
                {6, 6}, view.size.width() - 12);
}

} // namespace hitscope::gui
