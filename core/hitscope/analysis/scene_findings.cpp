#include <hitscope/analysis/scene_findings.h>

#include <hitscope/analysis/contact_sentences.h>
#include <hitscope/analysis/cover_sentences.h>
#include <hitscope/analysis/explanation.h>
#include <hitscope/analysis/hitbox_sentences.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/scene/engine_shapes.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

/// `doubt` is empty unless the answer depends on something that could not be read.
void setFindingVerdict(Finding& finding, Verdict verdict, const QString& doubt) {
    if (!doubt.isEmpty()) {
        finding.severity = Severity::Undecided;
        finding.verdict = "undecided";
        return;
    }
    const bool isWrong = verdict == Verdict::Missed || verdict == Verdict::Phantom;
    if (isWrong)
        finding.severity = Severity::Warning;
    else if (verdict == Verdict::Found || verdict == Verdict::Detected)
        finding.severity = Severity::Note;
    else
        finding.severity = Severity::None;
    finding.verdict = verdictWord(finding.question, verdict);
    finding.fault = isWrong ? verdictWord(finding.question, verdict) : nullptr;
}

/// Names what to open in the level's editor.
void addSources(Finding& finding, const PreparedScene& scene, std::initializer_list<int> sprites,
                std::optional<Point> at) {
    QStringList sources;
    for (const int sprite : sprites)
        if (at && !scene.scene().sprites[sprite].source.empty())
            sources << sourcePhrase(scene, sprite, *at);
    if (!sources.isEmpty())
        finding.figures.push_back({"sources", sources, "From"});
}

void describeReachPin(Finding& finding, const Sprite& sprite, const ReachPin& pin, bool isDecided) {
    finding.kind = "expect reach";
    finding.subjects = QStringList(sprite.id);
    if (isDecided)
        finding.sentence = reachPinSentence(sprite, pin);
    finding.figures = {{"reach", sprite.id},
                       {"pixels", pin.pixels},
                       {"frames", pin.frames},
                       {"toward", sideWords()[static_cast<int>(pin.toward)]}};
}

void describeWalkPin(Finding& finding, const Expectation& pin) {
    finding.kind = "expect walk";
    finding.figures = {{"walk", pin.a}};
    if (pin.walk == WalkPin::Reaches) {
        finding.figures.insert(finding.figures.end(), {{"target", pin.b}, {"reached", pin.answer}});
    } else {
        finding.subjects = QStringList(pin.a);
        finding.figures.push_back({pin.walk == WalkPin::Falls ? "falls" : "escapes", pin.answer});
    }
}

void addShapeFigures(Finding& finding, const ContactDescription& contact,
                     const PairResult& result) {
    const ShapeRelation deciding = decidingRelation(result);
    QStringList titlesA;
    QStringList titlesB;
    for (const ShapeOverlap& overlap : contact.overlaps(deciding).listed) {
        titlesA << overlap.a.title();
        titlesB << overlap.b.title();
    }
    std::vector<Figure>& figures = finding.figures;
    figures.insert(
        figures.end(),
        {{"shapes/a", titlesA},
         {"shapes/b", titlesB},
         {"shapes/place", result.met.empty() ? Figure::Value() : result.met, "Shapes meet in"}});
    if (const std::optional<PlacedTile> tile = contact.findTile(deciding))
        figures.insert(figures.end(),
                       {{"shapes/tile", tile->name}, {"shapes/cell", tile->cell, "Cell"}});
    figures.push_back({"gap", orNull(result.gap), "Short of the art", " px"});
    if (const QStringList sensors = contact.phrases(ShapeRelation::Sensing); !sensors.isEmpty())
        figures.push_back({"sensors", sensors, "Sensors"});
    if (const QStringList ignored = contact.phrases(ShapeRelation::FilteredByLayers);
        !ignored.isEmpty())
        figures.push_back({"ignored", ignored, "Filtered by layers"});
}

QString describeEngineFileFailure(const PreparedScene& scene, const Expectation& pin) {
    QStringList sentences{
        sentence(pin, {.holds = true}).chopped(1) +
        ". This holds with the shapes in Hitscope, but not with those in the game's file."};
    for (const QString& id : {pin.a, pin.b})
        if (scene.object(id).isSprite)
            sentences << describeCopyMismatch(scene.scene().sprites[scene.spriteIndex(id)]);
    sentences.removeAll(QString());
    sentences.removeDuplicates();
    return sentences.join(' ');
}

} // namespace

Finding pinFinding(const Findings& findings, int index) {
    const PreparedScene& scene = findings.scene;
    const Expectation& pin = scene.scene().expectations[index];
    const Judgement& judgement = findings.judgements[index];
    const bool isPair = pin.question == Question::Touch;
    const QString doubt = findings.whyUndecided(index);

    Severity severity = Severity::Undecided;
    const char* verdict = "undecided";
    if (judgement.holds) {
        severity = Severity::Note;
        verdict = "holds";
    } else if (doubt.isEmpty()) {
        severity = Severity::Error;
        verdict = "fails";
    }
    OutOfView outOfView = OutOfView::No;
    if (!isPair)
        outOfView = lineBetween(scene, scene.object(pin.a), scene.object(pin.b)).outOfView;
    Finding finding{.kind = isPair ? "expect pair" : "expect line",
                    .severity = severity,
                    .verdict = verdict,
                    .subjects = {pin.a, pin.b},
                    .question = pin.question,
                    .at = judgement.first,
                    .sentence = sentence(pin, judgement, outOfView),
                    .name = sentence(pin, {.holds = true}).chopped(1)};
    if (!doubt.isEmpty())
        finding.sentence = finding.name + ", but the result is undecided: " + doubt + '.';
    finding.figures = {{isPair ? "pair" : "line", finding.subjects},
                       {isPair ? "touch" : "sees", pin.answer}};
    if (pin.reach)
        describeReachPin(finding, scene.scene().sprites[scene.spriteIndex(pin.a)], *pin.reach,
                         doubt.isEmpty());
    if (pin.cover) {
        finding.kind = "expect cover";
        finding.figures.back() = {"cover", coverWords()[static_cast<int>(*pin.cover)]};
        if (!judgement.holds && doubt.isEmpty())
            finding.sentence = failedCoverPinSentence(scene, pin);
    }
    if (pin.walk)
        describeWalkPin(finding, pin);
    if (findings.failsInEngineFile(index))
        finding.sentence = describeEngineFileFailure(scene, pin);
    finding.figures.insert(finding.figures.end(),
                           {{"holds", judgement.holds}, {"message", finding.sentence}});
    if (pin.byGame)
        finding.figures.push_back({"by", judgeWords()[1]});
    const bool isAboutContact = isPair && !pin.reach && !pin.walk;
    if (isAboutContact && doubt.isEmpty())
        finding.figures.push_back({"area", judgement.area});
    if (!doubt.isEmpty())
        finding.figures.insert(finding.figures.end(), {{"undecided", true}, {"reason", doubt}});
    else if (isAboutContact)
        finding.markApproximate(findings.approximationOf(
            evaluatePair(scene, scene.spriteIndex(pin.a), scene.spriteIndex(pin.b))));
    else if (!isPair)
        finding.markApproximate(findings.approximationOf(
            evaluateLine(scene, scene.object(pin.a), scene.object(pin.b))));
    return finding;
}

Finding makeFinding(const Findings& findings, const PairFinding& pair) {
    const PairResult& result = pair.result;
    const QString& a = findings.scene.objectId({true, pair.a});
    const QString& b = findings.scene.objectId({true, pair.b});
    Finding finding{.kind = "pair",
                    .subjects = {a, b},
                    .place = result.place(),
                    .at = result.first,
                    .sentence = sentence(findings, pair),
                    .name = "pair " + a + ", " + b};
    setFindingVerdict(
        finding, result.verdict(),
        doubtAbout(findings.scene, Question::Touch, {true, pair.a}, {true, pair.b}, {}));
    finding.figures = {
        {"a", a},
        {"b", b},
        {"c", result.c, result.c.empty() ? nullptr : "Overlap box"},
        {"verdict", finding.verdict},
        {"exact/area", result.area, "Pixel overlap", " px"},
        {"exact/first", orNull(result.first), "First contact"},
        {"sampled/hit", orNull(result.hit), result.unsampled ? nullptr : "Sampled hit"},
        {"sampled/reads", result.reads, result.unsampled ? nullptr : "Reads"},
        {"game", result.game()}};
    if (!result.unsampled)
        finding.figures.push_back({nullptr,
                                   pairSampleCount(result.c, findings.scene.settings().stride),
                                   "Samples in the overlap box"});
    const Raster& rasterA = findings.scene.rasters()[pair.a];
    const Raster& rasterB = findings.scene.rasters()[pair.b];
    if (const Settings& settings = findings.scene.settings();
        comparesShapes(settings.test, rasterA.geometry(), rasterB.geometry()))
        addShapeFigures(finding, {finding.subjects, rasterA, rasterB, settings}, result);
    finding.markApproximate(findings.approximationOf(pair));
    addSources(finding, findings.scene, {pair.a, pair.b},
               result.first || result.met.empty() ? result.first : result.met.centre());
    return finding;
}

Finding makeFinding(const Findings& findings, const LineFinding& line) {
    const LineResult& result = line.result;
    const QString& from = findings.scene.objectId(line.from);
    const QString& to = findings.scene.objectId(line.to);
    Finding finding{.kind = "line",
                    .subjects = {from, to},
                    .question = Question::Sight,
                    .place = line.line.crop(),
                    .at = result.first,
                    .sentence = sentence(findings, line),
                    .name = "line " + from + " to " + to};
    setFindingVerdict(finding, result.verdict(),
                      doubtAbout(findings.scene, Question::Sight, line.from, line.to,
                                 result.findDecidingObstacle()));
    finding.figures = {
        {"from", from},
        {"to", to},
        {"crop", finding.place, "Bounding box"},
        {"boxTest", result.boxTest, "Box test blocks"},
        {"verdict", finding.verdict},
        {"exact/first", orNull(result.first), "First obstacle"},
        {"exact/blocker",
         result.first ? findings.scene.objectId({true, result.blocker}) : Figure::Value()},
        {"sampled/hit", orNull(result.hit), result.unsampled ? nullptr : "Sampled hit"},
        {"sampled/reads", result.reads, result.unsampled ? nullptr : "Reads"},
        {"game", result.game()},
        {nullptr, finding.place.area(), "Pixels in the bounding box"}};
    if (const std::optional<VisibleShare>& share = result.share)
        finding.figures.insert(finding.figures.end(),
                               {{"visible", share->visible()},
                                {"cover", coverWords()[static_cast<int>(share->cover())], "Cover"},
                                {nullptr, describeVisibleShare(*share), "Visible"}});
    if (result.outOfView != OutOfView::No)
        finding.figures.push_back(
            {"outOfView", outOfViewWords()[static_cast<int>(result.outOfView) - 1]});
    finding.markApproximate(findings.approximationOf(line));
    addSources(finding, findings.scene, {result.blocker}, result.first);
    return finding;
}

std::vector<FindingList> makeFindingLists(const Findings& findings) {
    // In the order of PairTest.
    constexpr std::array faulty{"missed", "with a false hit", "wrong in the game"};
    // A level's boxes may be smaller than what is drawn.
    const PairTest test = findings.scene.settings().test;
    const bool missesBoxes = test == PairTest::Boxes && findings.pairTally().missed > 0;
    const FindingList unread = unreadInputs(findings.scene.scene());
    const Severity ceiling = unread.size > 0 ? Severity::Undecided : Severity::Warning;
    return {
        unread,
        {"pairs", "Pairs",
         faulty[static_cast<std::size_t>(missesBoxes ? PairTest::Hitboxes : test)],
         findings.pairs.size(),
         [&](std::size_t index) { return makeFinding(findings, findings.pairs[index]); }, ceiling},
        {"lines", "Sight lines", "missed", findings.lines.size(),
         [&](std::size_t index) { return makeFinding(findings, findings.lines[index]); }, ceiling},
        {"expect", "Expectations", "not met", findings.judgements.size(),
         [&](std::size_t index) { return pinFinding(findings, static_cast<int>(index)); }}};
}

std::vector<Figure> settingsFigures(const Settings& settings) {
    return {{"settings/threshold", settings.effectiveThreshold()},
            {"settings/stride", settings.stride},
            {"settings/step", settings.step},
            {"settings/corners", cornerWords()[static_cast<int>(settings.corners)]},
            {"settings/engine", engineTraits(settings.engine).key},
            {"settings/test", pairTestWords()[static_cast<int>(settings.test)]},
            {"settings/sight", sightTestWords()[static_cast<int>(settings.sight)]}};
}

std::vector<Figure> summaryFigures(const Findings& findings) {
    const Tally pairs = findings.pairTally();
    const Tally lines = findings.lineTally();
    std::vector<Figure> figures{{"summary/pairs/hit", pairs.found},
                                {"summary/pairs/missed", pairs.missed},
                                {"summary/pairs/clear", pairs.clear},
                                {"summary/lines/blocked", lines.found},
                                {"summary/lines/missed", lines.missed},
                                {"summary/lines/clear", lines.clear},
                                {"summary/failedExpectations", findings.failedExpectations()}};
    if (findings.scene.settings().test != PairTest::Sampled)
        figures.insert(figures.begin() + 3, {{"summary/pairs/phantom", pairs.phantom},
                                             {"summary/pairs/detected", pairs.detected},
                                             {"summary/pairs/filtered", pairs.filtered}});
    return figures;
}

} // namespace hitscope
