#include <hitscope/studies/safe_step/safe_step_study.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/maps/obstacle_names.h>
#include <hitscope/paint/map_painter.h>
#include <hitscope/raster/board.h>
#include <hitscope/sight/obstacle_layer.h>
#include <hitscope/studies/safe_step/safe_step_overlay.h>
#include <hitscope/studies/visibility/visibility_study.h>

namespace hitscope {
namespace {

bool testsSightBySteps(const Settings& settings) {
    return settings.sight == SightTest::Stepped;
}

bool isStepUnsafe(const Settings& settings, const SafeStep& safe) {
    return testsSightBySteps(settings) && settings.step > safe.step;
}

QString sceneStepSentence(const Settings& settings, const SafeStep& safe) {
    if (!testsSightBySteps(settings))
        return "The game tests the exact line, so no step counts.";
    return QString("The scene's step of %1 ").arg(settings.step) +
           (isStepUnsafe(settings, safe) ? "leaks." : "is safe.");
}

void addSafeStepJson(JsonDocumentWriter& document, const SafeStep& safe) {
    document.addMembers(
        {{"step", safe.step},
         {"at", safe.witness ? Json(safe.at) : Json()},
         {"witness", safe.witness ? Json::array({safe.witness->from, safe.witness->to}) : Json()}});
}

std::vector<QImage> safeStepPictures(const PreparedScene& scene, const SafeStep& safe) {
    const auto picture = [&](const QString& caption, const Viewport& view) {
        return renderCaptionedPicture(caption, view, {}, [&](QPainter& painter) {
            paintMap(painter, view, scene);
            paintSafeStep(painter, view, safe);
        });
    };
    std::vector all{picture(
        "The map",
        fitStudyViewport(computeMapBounds(scene).value_or(scene.obstacles().bounds()).grown(6),
                         fullPictureWidth))};
    if (safe.witness)
        all.push_back(picture("The thinnest wall",
                              Viewport::fitting(safe.witness->crop().grown(safe.step + 8),
                                                {halfPictureWidth, 300}, 12)));
    return all;
}

StudyResult runSafeStep(const StudyRequest& request, const Progress& progress) {
    const PreparedScene& scene = request.scene;
    const auto safe = std::make_shared<const SafeStep>(findSafeStep(scene, progress));

    StudyResult result{.scene = scene, .title = "Safe step", .computed = safe};
    result.isIdle = !hasSolidObstacle(scene);
    if (result.isIdle) {
        result.sentences << "Nothing in this scene blocks sight, so no step skips a wall.";
    } else {
        result.sentences << safeStepSentence(scene, *safe)
                         << sceneStepSentence(scene.settings(), *safe);
        result.pictures = [scene, safe] { return safeStepPictures(scene, *safe); };
    }
    result.conclusion = result.sentences.join(' ');
    result.figures = {
        {nullptr, safeStepText(*safe), "Safe step"},
        {nullptr, safe->witness ? Figure::Value(safe->at) : QString("nothing"), "Limited at"}};
    if (isStepUnsafe(scene.settings(), *safe)) {
        const Finding fault{.kind = "step",
                            .severity = Severity::Warning,
                            .fault = "unsafe",
                            .sentence = result.conclusion};
        result.unlistedFaults = {.size = 1, .at = [fault](std::size_t) { return Finding(fault); }};
    }
    result.addJson = [safe](JsonDocumentWriter& document) { addSafeStepJson(document, *safe); };
    result.paintOverlay = [safe](QPainter& painter, const Viewport& view) {
        paintSafeStep(painter, view, *safe);
    };
    return result;
}

} // namespace

Study safeStepStudy() {
    return {
        .id = safeStepStudyId,
        .command = "safestep",
        .title = "Safe Step",
        .shortcut = "Ctrl+Shift+T",
        .summary =
            "Find the largest step that skips no wall of the map, and the place that limits it.",
        .about = Question::Sight,
        .partOf = visibilityStudyId,
        .faults = {"unsafe"},
        .examples = {"safestep level.hitscope",
                     "safestep level.hitscope --step 8 --fail-on unsafe"},
        .run = runSafeStep};
}

QString safeStepSentence(const PreparedScene& scene, const SafeStep& safe) {
    if (!safe.witness)
        return "No step up to " + grouped(safe.step) + " skips a wall anywhere on the map.";
    const QString jump = QString("skips %1 from %2 to %3")
                             .arg(describeObstacleAt(scene, safe.at), pointText(safe.witness->from),
                                  pointText(safe.witness->to));
    if (safe.step == 0)
        return "No step is safe: even a step of 1 " + jump +
               ", where its pixels meet only at a corner.";
    return QString("The safe step is %1: a step of %2 ").arg(safe.step).arg(safe.step + 1) + jump +
           '.';
}

QString safeStepText(const SafeStep& safe) {
    if (!safe.witness)
        return "any";
    return safe.step == 0 ? "none" : QString::number(safe.step);
}

} // namespace hitscope
