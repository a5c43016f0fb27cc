#include <hitscope/report/studies/engines.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/phrases.h>

#include <QPainter>

namespace hitscope {
namespace {

/// "pygame, Flash and Godot"
QString enginesWhere(const EngineComparison& comparison, const std::function<bool(const EngineAnswer&)>& holds) {
    QStringList titles;
    for (const EngineAnswer& answer : comparison.answers)
        if (holds(answer))
            titles << factsOf(answer.engine).title;
    const QString last = titles.isEmpty() ? QString() : titles.takeLast();
    return titles.isEmpty() ? last : titles.join(", ") + " and " + last;
}

void paintPlaced(QPainter& painter, const Viewport& view, const EngineAnswer& answer, Look look) {
    ArtPainter art(painter, view, view.rect(), look);
    painter.setOpacity(0.5);
    art.paintRaster(answer.a);
    art.paintRaster(answer.b);
    painter.setOpacity(1);
}

} // namespace

QString answerPhrase(const EngineAnswer& answer) {
    const PairResult& result = answer.result;
    const QString verdict = result.c.empty() ? "apart" : verdictWord(Question::Touch, result.verdict());
    return result.first ? verdict + ", " + grouped(result.area) + " px" : verdict;
}

QStringList sentences(const PreparedScene& scene, const EngineComparison& comparison) {
    const Sprite& a = scene.scene().sprites[comparison.a];
    const Sprite& b = scene.scene().sprites[comparison.b];
    const QString both = a.id + " and " + b.id;
    if (comparison.area.empty())
        return {"The boxes of " + both + " meet in no engine. Move one onto the other to compare them."};
    const QString touching = enginesWhere(comparison, [](const EngineAnswer& in) { return in.result.area > 0; });
    const QString apart = enginesWhere(comparison, [](const EngineAnswer& in) { return in.result.area == 0; });
    QStringList all{touching.isEmpty() ? both + " touch in no engine."
                    : apart.isEmpty()  ? both + " touch in every engine."
                                       : both + " touch in " + touching + ", but not in " + apart + '.'};
    if (comparison.firstDisputed)
        all << QString("The engines disagree on %1 of overlap, from %2, and agree on %3.")
                   .arg(counted(comparison.disputed.count(), "pixel"), pointText(*comparison.firstDisputed),
                        grouped(comparison.agreed.count()));
    else if (!touching.isEmpty())
        all << "They agree on every pixel of the overlap.";
    if (const QString missing =
            enginesWhere(comparison, [](const EngineAnswer& in) { return in.result.verdict() == Verdict::Missed; });
        !missing.isEmpty())
        all << QString("Stride %1 misses the contact in %2.").arg(QString::number(scene.settings().stride), missing);
    if (scene.settings().threshold || a.threshold || b.threshold)
        all << "A threshold that is set on the scene or a sprite holds in every engine. Unset it to compare their own.";
    if (const QString inexact =
            enginesWhere(comparison, [](const EngineAnswer& in) { return !in.approximation.isEmpty(); });
        !inexact.isEmpty())
        all << "The answer is approximate for " + inexact + '.';
    return all;
}

QByteArray studyJson(const PreparedScene& scene, const EngineComparison& comparison) {
    Json::Array answers;
    for (const EngineAnswer& answer : comparison.answers) {
        const PairResult& result = answer.result;
        Json::Object members{{"engine", factsOf(answer.engine).key},
                             {"thresholds", Json::Array{answer.a.threshold(), answer.b.threshold()}},
                             {"notation", answer.notation},
                             {"c", result.c.empty() ? Json() : Json(result.c)},
                             {"verdict", verdictWord(Question::Touch, result.verdict())},
                             {"exact", Json::Object{{"area", result.area}, {"first", result.first}}},
                             {"sampled", Json::Object{{"hit", result.hit}, {"reads", result.reads}}},
                             {"approximate", !answer.approximation.isEmpty()}};
        if (!answer.approximation.isEmpty())
            members.emplace_back("reason", answer.approximation);
        answers.emplace_back(members);
    }
    return studyDocument("engines", scene.settings(),
                         {{"a", scene.idOf({true, comparison.a})},
                          {"b", scene.idOf({true, comparison.b})},
                          {"engines", answers},
                          {"agreed", comparison.agreed.count()},
                          {"disputed", comparison.disputed.count()},
                          {"firstDisputed", comparison.firstDisputed}});
}

void paintDisputes(QPainter& painter, const Viewport& view, const EngineComparison& comparison) {
    const Point at = comparison.area.topLeft();
    paintBits(painter, view, comparison.disputedSolid, at, tintOf(Mark::Sample, 90));
    paintBits(painter, view, comparison.agreed, at, colourOf(Mark::Overlap).darker(130));
    paintBits(painter, view, comparison.disputed, at, colourOf(Mark::Miss));
}

std::vector<LegendEntry> disputeLegend() {
    return {{colourOf(Mark::Overlap).darker(130), "Overlap in every engine"},
            {colourOf(Mark::Miss), "Overlap in some"},
            {tintOf(Mark::Sample, 90), "Solid in some"}};
}

StudySection studySection(const PreparedScene& scene, const EngineComparison& comparison) {
    StudySection section{"Engines on " + scene.idOf({true, comparison.a}) + " and " + scene.idOf({true, comparison.b}),
                         sentences(scene, comparison)};
    if (comparison.area.empty())
        return section;
    const Box shown = comparison.area.grown(3);
    const Viewport whole = Viewport::fitting(shown, {fullPictureWidth, 400}, 24);
    section.pictures.push_back(captionedPicture("Where the engines disagree", whole, disputeLegend(), [&](QPainter& p) {
        paintPlaced(p, whole, comparison.answers.front(), Look::Art);
        paintDisputes(p, whole, comparison);
        MarkPainter(p, whole, whole.rect()).paintOutline(comparison.area, colourOf(Mark::C));
    }));
    const Viewport view = Viewport::fitting(shown, {329, 220}, 24);
    for (const EngineAnswer& answer : comparison.answers) {
        const QString caption = factsOf(answer.engine).title + (": " + answerPhrase(answer)) +
                                (answer.approximation.isEmpty() ? "" : " (approximate)");
        const LegendEntry solid{tintOf(Mark::Box, 130), answer.notation};
        section.pictures.push_back(captionedPicture(caption, view, {solid}, [&](QPainter& painter) {
            paintPlaced(painter, view, answer, Look::Mask);
            MarkPainter(painter, view, view.rect(), MarkSet(everyMark).reset(static_cast<std::size_t>(Mark::Sample)))
                .paintPair(answer.a, answer.b, answer.result, scene.settings().stride);
        }));
    }
    return section;
}

} // namespace hitscope
