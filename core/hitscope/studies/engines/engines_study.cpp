#include <hitscope/studies/engines/engines_study.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/studies/engines/engines_overlay.h>

#include <QPainter>

namespace hitscope {
namespace {

/// "pygame, Flash and Godot"
QString listEnginesWhere(const EngineComparison& comparison,
                         const std::function<bool(const EngineAnswer&)>& holds) {
    QStringList titles;
    for (const EngineAnswer& answer : comparison.answers)
        if (holds(answer))
            titles << engineTraits(answer.engine).title;
    return listed(titles);
}

void paintEngineRasters(QPainter& painter, const Viewport& view, const EngineAnswer& answer,
                        Look look) {
    ArtPainter art(painter, view, view.rect(), look);
    painter.setOpacity(0.5);
    art.paintRaster(answer.a);
    art.paintRaster(answer.b);
    painter.setOpacity(1);
}

std::vector<QStringList> enginesTable(const EngineComparison& comparison) {
    std::vector<QStringList> rows{{"engine", "solid when", "answer", ""}};
    for (const EngineAnswer& answer : comparison.answers)
        rows.push_back(
            {engineTraits(answer.engine).key, answer.notation, answerPhrase(answer),
             answer.approximation.isEmpty() ? QString() : "approximate: " + answer.approximation});
    return rows;
}

QStringList enginesSentences(const PreparedScene& scene, const EngineComparison& comparison) {
    const Sprite& a = scene.scene().sprites[comparison.a];
    const Sprite& b = scene.scene().sprites[comparison.b];
    const QString both = a.id + " and " + b.id;
    const bool byShapes = scene.settings().test == PairTest::Hitboxes;
    if (comparison.area.empty())
        return {"The boxes of " + both +
                " meet in no engine. Move one onto the other to compare them."};
    const QString touching = listEnginesWhere(
        comparison, [](const EngineAnswer& answer) { return answer.result.area > 0; });
    const QString apart = listEnginesWhere(
        comparison, [](const EngineAnswer& answer) { return answer.result.area == 0; });
    QStringList all;
    if (touching.isEmpty())
        all << both + " touch in no engine.";
    else if (apart.isEmpty())
        all << both + " touch in every engine.";
    else
        all << both + " touch in " + touching + ", but not in " + apart + '.';
    if (comparison.firstDisputed)
        all << QString("The engines disagree on %1 of overlap, from %2, and agree on %3.")
                   .arg(counted(comparison.disputed.count(), "pixel"),
                        pointText(*comparison.firstDisputed), grouped(comparison.agreed.count()));
    else if (!touching.isEmpty())
        all << "They agree on every pixel of the overlap.";
    const QString missing = listEnginesWhere(comparison, [](const EngineAnswer& answer) {
        return answer.result.verdict() == Verdict::Missed;
    });
    if (!missing.isEmpty()) {
        const QString subject = byShapes ? QString("The hitboxes miss")
                                         : QString("Stride %1 misses").arg(scene.settings().stride);
        all << subject + " the contact in " + missing + '.';
    }
    const QString inventing = listEnginesWhere(comparison, [](const EngineAnswer& answer) {
        return answer.result.verdict() == Verdict::Phantom;
    });
    if (!inventing.isEmpty())
        all << (byShapes ? "The hitboxes give a false hit in "
                         : "A box test gives a false hit in ") +
                   inventing + '.';
    if (scene.settings().threshold || a.solid.threshold || b.solid.threshold)
        all << "A threshold that is set on the scene or a sprite holds in every engine. Unset it "
               "to compare their own.";
    const QString inexact = listEnginesWhere(
        comparison, [](const EngineAnswer& answer) { return !answer.approximation.isEmpty(); });
    if (!inexact.isEmpty())
        all << "The answer is approximate for " + inexact + '.';
    return all;
}

std::vector<Figure> enginesFigures(const PreparedScene& scene, const EngineComparison& comparison) {
    std::vector<Figure> all{{nullptr, comparison.agreed.count(), "Overlap in all", " px"},
                            {nullptr, comparison.disputed.count(), "Overlap in some", " px"}};
    const auto& sprites = scene.scene().sprites;
    if (scene.settings().threshold || sprites[comparison.a].solid.threshold ||
        sprites[comparison.b].solid.threshold)
        all.push_back({nullptr, QString("yours, in every engine"), "Threshold"});
    return all;
}

void addEnginesJson(JsonDocumentWriter& document, const PreparedScene& scene,
                    const EngineComparison& comparison) {
    Json answers;
    for (const EngineAnswer& answer : comparison.answers) {
        const PairResult& result = answer.result;
        Json members{{"engine", engineTraits(answer.engine).key},
                     {"thresholds", {answer.a.threshold(), answer.b.threshold()}},
                     {"notation", answer.notation},
                     {"c", result.c.empty() ? Json() : Json(result.c)},
                     {"verdict", verdictWord(Question::Touch, result.verdict())},
                     {"game", result.game()},
                     {"exact", {{"area", result.area}, {"first", result.first}}},
                     {"sampled", {{"hit", result.hit}, {"reads", result.reads}}},
                     {"approximate", !answer.approximation.isEmpty()}};
        if (!answer.approximation.isEmpty())
            members["reason"] = answer.approximation;
        answers.push_back(members);
    }
    document.addMembers({{"a", scene.objectId({true, comparison.a})},
                         {"b", scene.objectId({true, comparison.b})},
                         {"engines", answers},
                         {"agreed", comparison.agreed.count()},
                         {"disputed", comparison.disputed.count()},
                         {"firstDisputed", comparison.firstDisputed}});
}

std::vector<QImage> enginesPictures(const PreparedScene& scene,
                                    const EngineComparison& comparison) {
    std::vector<QImage> all;
    if (comparison.area.empty())
        return all;
    const Box shown = comparison.area.grown(3);
    const Viewport whole = Viewport::fitting(shown, {fullPictureWidth, 400}, 24);
    all.push_back(renderCaptionedPicture(
        "Where the engines disagree", whole, disputeLegend(), [&](QPainter& painter) {
            paintEngineRasters(painter, whole, comparison.answers.front(), Look::Art);
            paintDisputes(painter, whole, comparison);
            MarkPainter(painter, whole, whole.rect())
                .paintOutline(comparison.area, toColour(Mark::C));
        }));
    const Viewport view = Viewport::fitting(shown, {329, 220}, 24);
    for (const EngineAnswer& answer : comparison.answers) {
        const QString caption = engineTraits(answer.engine).title + (": " + answerPhrase(answer)) +
                                (answer.approximation.isEmpty() ? "" : " (approximate)");
        const LegendEntry solid{faded(toColour(Mark::Box), 130), answer.notation};
        all.push_back(renderCaptionedPicture(caption, view, {solid}, [&](QPainter& painter) {
            paintEngineRasters(painter, view, answer, Look::Mask);
            MarkPainter(painter, view, view.rect(),
                        MarkSet(everyMark).reset(static_cast<std::size_t>(Mark::Sample)))
                .paintPair(answer.a, answer.b, answer.result, scene.settings().stride);
        }));
    }
    return all;
}

StudyResult runEngines(const StudyRequest& request, const Progress& progress) {
    const PreparedScene& scene = request.scene;
    const int a = scene.spriteIndex(request.subjects[0]);
    const int b = scene.spriteIndex(request.subjects[1]);
    const auto found =
        std::make_shared<const EngineComparison>(compareEngines(scene, a, b, progress));

    StudyResult result{.scene = scene, .computed = found};
    result.title = "Engines on " + scene.objectId({true, a}) + " and " + scene.objectId({true, b});
    result.sentences = enginesSentences(scene, *found);
    result.figures = enginesFigures(scene, *found);
    result.legend = disputeLegend();
    result.addJson = [scene, found](JsonDocumentWriter& document) {
        addEnginesJson(document, scene, *found);
    };
    result.table = [found] { return enginesTable(*found); };
    result.pictures = [scene, found] { return enginesPictures(scene, *found); };
    result.paintOverlay = [found](QPainter& painter, const Viewport& view) {
        paintDisputes(painter, view, *found);
    };
    return result;
}

} // namespace

Study enginesStudy() {
    return {.id = enginesStudyId,
            .command = "engines",
            .title = "Engines",
            .shortcut = "Ctrl+Shift+E",
            .summary = "Test two sprites under every engine's rules, and show where they disagree.",
            .offer = "Engines",
            .subjects = Study::Subjects::Pair,
            .advice = "Select two sprites to compare how each engine would judge them.",
            .examples = {"engines level.hitscope ship laser",
                         "engines level.hitscope ship laser -o engines.png"},
            .run = runEngines};
}

QString answerPhrase(const EngineAnswer& answer) {
    const PairResult& result = answer.result;
    const QString verdict =
        result.place().empty() ? "apart" : verdictWord(Question::Touch, result.verdict());
    return result.first ? verdict + ", " + grouped(result.area) + " px" : verdict;
}

} // namespace hitscope
