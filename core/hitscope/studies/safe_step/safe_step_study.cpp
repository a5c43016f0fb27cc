#include <hitscope/studies/safe_step/safe_step_study.h>

#include <hitscope/io/json.h>
#include <hitscope/raster/board.h>
#include <hitscope/studies/gaps/leak_findings.h>

namespace hitscope {

Study safeStepStudy() {
    const auto run = [](const StudyRequest& request, const Progress& progress) -> StudyResultPtr {
        return std::make_shared<SafeStepResult>(request.scene, safeStepOf(request.scene, progress));
    };
    return {
        .command = "safestep",
        .id = "safeStep",
        .title = "Safe Step",
        .shortcut = "Ctrl+Shift+T",
        .summary =
            "Find the largest step that jumps no wall of the map, and the place that limits it.",
        .offer = "Which step is safe?",
        .about = Question::Sight,
        .advice = "Draw a wall (W), open a level, or mark a sprite as blocking sight, to find the "
                  "safe step.",
        .faults = {"unsafe"},
        .examples = {"safestep level.hitscope",
                     "safestep level.hitscope --step 8 --fail-on unsafe"},
        .run = run};
}

QStringList SafeStepResult::sentences() const {
    if (isIdle())
        return {"Nothing in this scene blocks sight, so no step jumps a wall."};
    const QString own = QString("The scene's step of %1 ").arg(scene.settings().step);
    return {safeStepSentence(scene, safe), scene.settings().sight == SightTest::Exact
                                               ? "The game tests the exact line, so no step counts."
                                           : isUnsafe() ? own + "leaks."
                                                        : own + "is safe."};
}

std::vector<Figure> SafeStepResult::figures() const {
    return {{nullptr,
             !safe.witness    ? QString("any")
             : safe.step == 0 ? QString("none")
                              : QString::number(safe.step),
             "Safe step"},
            {nullptr, safe.witness ? Figure::Value(safe.at) : QString("nothing"), "Limited at"}};
}

void SafeStepResult::addJson(JsonDocumentWriter& document) const {
    document.addMembers(
        {{"step", safe.step},
         {"at", safe.witness ? Json(safe.at) : Json()},
         {"witness", safe.witness ? Json::array({safe.witness->from, safe.witness->to}) : Json()}});
}

FindingList SafeStepResult::faults() const {
    const auto describe = [this](std::size_t) {
        return Finding{.kind = "step",
                       .severity = Severity::Warning,
                       .fault = "unsafe",
                       .sentence = conclusion()};
    };
    return {.size = isUnsafe() ? 1U : 0U, .at = describe};
}

std::vector<QImage> SafeStepResult::pictures() const {
    if (isIdle())
        return {};
    const auto picture = [&](const QString& caption, const Viewport& view) {
        return captionedPicture(caption, view, {}, [&](QPainter& painter) {
            paintMap(painter, view, scene);
            paintOverlay(painter, view);
        });
    };
    std::vector all{picture(
        "The map", studyViewport(mapBoxOf(scene).value_or(scene.obstacles().bounds()).grown(6),
                                 fullPictureWidth))};
    if (safe.witness)
        all.push_back(picture("The shortest jump",
                              Viewport::fitting(safe.witness->crop().grown(safe.step + 8),
                                                {halfPictureWidth, 300}, 12)));
    return all;
}

} // namespace hitscope
