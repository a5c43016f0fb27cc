#include "panels/verdict_text.h"

#include <hitscope/analysis/contact_sentences.h>
#include <hitscope/analysis/cover_sentences.h>
#include <hitscope/analysis/scene_findings.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/scene/unread.h>

namespace hitscope::gui {
namespace {

/// Why the subject has no verdict, or with no subject, why the scene's lists may be wrong. Empty
/// when all was read.
QString doubtToShow(const Answers& answers) {
    if (answers.pair || answers.line)
        return answers.doubt();
    const Scene& scene = answers.scene().scene();
    const QString sightDoubt = whyUntestable(scene, Question::Sight);
    return sightDoubt.isEmpty() ? whyUntestable(scene, Question::Touch) : sightDoubt;
}

/// The game's answer for a pair, and the reads that it took.
QString describeGameHit(const PairResult& result) {
    if (result.unsampled)
        return result.game() ? "hit, by boxes" : "no hit, by boxes";
    const QString reads = counted(result.reads, "read");
    if (result.hit)
        return "hit " + pointText(*result.hit) + ", " + reads;
    return "no hit, " + reads;
}

/// The game's answer for a sight line, and the reads that it took.
QString describeGameSight(const LineResult& result) {
    if (result.unsampled)
        return result.goesByShare ? "tests every pixel" : "tests the exact line";
    const QString reads = counted(result.reads, "read");
    if (result.hit)
        return "blocked, " + reads;
    if (result.first)
        return "clear, wrongly, " + reads;
    return "clear, " + reads;
}

FigureTexts figureTexts(const PairResult& result, int stride) {
    QString boxes = "apart";
    if (!result.c.empty())
        boxes = "overlap " + sizeText(result.c.width, result.c.height) + " at " +
                pointText(result.c.topLeft());
    const QString gameLabel = result.unsampled ? "The game" : QString("Stride %1").arg(stride);
    QString exact = "no contact";
    if (result.first)
        exact = grouped(result.area) + " px from " + pointText(*result.first);
    return {{{"Boxes", boxes},
             {result.unsampled ? "" : "Full test", counted(result.c.area(), "read")},
             {gameLabel, describeGameHit(result)},
             {"Exact", exact}}};
}

FigureTexts figureTexts(const PreparedScene& scene, const PairFinding& pair) {
    FigureTexts texts = figureTexts(pair.result, scene.settings().stride);
    const Raster& a = scene.rasters()[pair.a];
    const Raster& b = scene.rasters()[pair.b];
    if (!comparesShapes(scene.settings().test, a.geometry(), b.geometry()))
        return texts;
    const ContactDescription contact(
        {scene.objectId({true, pair.a}), scene.objectId({true, pair.b})}, a, b, scene.settings());
    QStringList met;
    for (const ShapeOverlap& overlap : contact.overlaps(decidingRelation(pair.result)).listed)
        met << overlap.a.describe() + " and " + overlap.b.describe();
    met.removeDuplicates();
    if (scene.settings().test == PairTest::Hitboxes)
        texts[0] = {};
    texts[1] = {"Shapes", met.isEmpty() ? "none overlap" : met.join("; ")};
    if (pair.result.isFiltered)
        texts[1].second = contact.overlaps(ShapeRelation::PassesOneWay).count > 0
                              ? "a one-way shape lets it pass"
                              : "none are tested";
    if (pair.result.isDetected)
        texts[2].second = "detected, by a sensor";
    else if (scene.settings().test == PairTest::Hitboxes)
        texts[2].second = pair.result.game() ? "hit, by hitboxes" : "no hit, by hitboxes";
    if (pair.result.gap)
        texts[3].second += ", " + decimal(*pair.result.gap, 1) + " px apart";
    return texts;
}

FigureTexts figureTexts(const LineFinding& line, int step) {
    const LineResult& result = line.result;
    if (result.outOfView != OutOfView::No && !result.goesByShare) {
        const double distance = toVec(line.line.to - line.line.from).length();
        const QString inView =
            result.outOfView == OutOfView::ByRange ? "no: out of range" : "no: outside the cone";
        const QString obstacle =
            result.first ? "an obstacle at " + pointText(*result.first) : "nothing";
        return {{{"Distance", decimal(distance, 1) + " px"},
                 {"In view", inView},
                 {"The game", "tests no line"},
                 {"Obstacle", obstacle}}};
    }

    QString boxTest = "clear";
    if (result.boxTest)
        boxTest = result.first ? "blocked" : "blocked, wrongly";
    const Box crop = line.line.crop();
    QString fullBitmap = counted(crop.area(), "read");
    if (crop.area() < 1'000'000)
        fullBitmap += " (" + sizeText(crop.width, crop.height) + ')';
    const QString gameLabel = result.unsampled ? "The game" : QString("Step %1").arg(step);
    const QString exact = result.first ? "blocked at " + pointText(*result.first) : "clear";
    FigureTexts texts{{{result.unsampled ? "" : "Box test", boxTest},
                       {result.unsampled ? "" : "Full bitmap", fullBitmap},
                       {gameLabel, describeGameSight(result)},
                       {result.share ? "Centre line" : "Exact", exact}}};
    if (result.share)
        texts[1] = {"Visible", describeVisibleShare(*result.share) + ", " +
                                   describeCover(result.share->cover())};
    return texts;
}

} // namespace

bool touchesBetweenTicks(const Workspace& workspace) {
    const auto& pair = workspace.analysis.answers().pair;
    return workspace.view().betweenTicks && pair && !pair->result.isFiltered &&
           (pair->result.first || !pair->result.met.empty());
}

Headline composeHeadline(const Workspace& workspace) {
    const Answers& answers = workspace.analysis.answers();
    const Scene& scene = answers.scene().scene();
    const bool hasVerdict = (answers.pair || answers.line) && answers.doubt().isEmpty();
    const bool neverTested =
        hasVerdict && answers.pair &&
        !scene.testsPair(scene.sprites[answers.pair->a], scene.sprites[answers.pair->b]);
    const bool isUndecided = !doubtToShow(answers).isEmpty();

    Verdict verdict = Verdict::Clear;
    if (!neverTested) {
        if (touchesBetweenTicks(workspace))
            verdict = Verdict::Missed;
        else if (answers.pair)
            verdict = answers.pair->result.verdict();
        else if (answers.line)
            verdict = answers.line->result.verdict();
    }

    QString text = "No verdict";
    if (isUndecided)
        text = "Undecided";
    else if (neverTested)
        text = "Game does not test these";
    else if (touchesBetweenTicks(workspace))
        text = "Contact between ticks";
    else if (hasVerdict)
        text = gamePhrase(answers.question(), verdict);
    return {text, verdict, hasVerdict, isUndecided};
}

QString composeVerdictSentence(const Workspace& workspace) {
    const Answers& answers = workspace.analysis.answers();
    const Scene& scene = answers.scene().scene();
    const QStringList subject = answers.subject();
    if (touchesBetweenTicks(workspace))
        return QString(
                   "The game tests nothing between two ticks, and that is when %1 and %2 touch.")
            .arg(subject[0], subject[1]);
    if (answers.pair)
        return sentence(*answers.findings, *answers.pair);
    if (answers.line)
        return sentence(*answers.findings, *answers.line);
    if (const auto& failure = workspace.analysis.failure())
        return "The scene cannot be tested: " + failure->text() + '.';
    if (!workspace.analysis.isCurrent())
        return "Testing the scene…";
    if (const QString doubt = doubtToShow(answers); !doubt.isEmpty())
        return "Some answers are undecided: " + doubt + ". See the Problems panel.";
    if (workspace.view().kind == WorkspaceKind::Map) {
        if (answers.scene().obstacles().bounds().empty())
            return "Nothing on this map blocks sight yet. Draw walls (W), or make obstacles from "
                   "the image (U).";
        return "Place two pieces (P) to test sight between them, or click Find leaks to check the "
               "walls.";
    }
    if (scene.sprites.empty() && scene.pieces.empty())
        return "Drop two images on the canvas to begin.";
    return "Drag two sprites together, select any two objects, or place two pieces (P) to test "
           "sight.";
}

FigureTexts composeFigures(const Answers& answers) {
    if (!answers.doubt().isEmpty())
        return {};
    if (answers.pair)
        return figureTexts(answers.scene(), *answers.pair);
    return answers.line ? figureTexts(*answers.line, answers.scene().settings().step)
                        : FigureTexts();
}

} // namespace hitscope::gui
