#include "invocation.h"
#include "terminal.h"

#include <hitscope/analysis/explanation.h>
#include <hitscope/analysis/pixel_history.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/base/error_context.h>
#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>

namespace hitscope::cli {
namespace {

const char* samplingWord(Sampling sampling) {
    if (sampling == Sampling::Read)
        return "read";
    return sampling == Sampling::Skipped ? "skipped" : "unreached";
}

Json historyJson(const Findings& findings, const PixelHistory& history) {
    const PreparedScene& scene = findings.scene;
    Json sprites = Json::array();
    Json pairs = Json::array();
    Json lines = Json::array();
    for (const SpriteAtPixel& at : history.sprites) {
        sprites.push_back({{"id", scene.objectId({true, at.sprite})},
                           {"texel", at.texel},
                           {"alpha", at.alpha()},
                           {"threshold", at.threshold},
                           {"solid", at.solid()}});
        if (!scene.scene().sprites[at.sprite].source.empty())
            sprites.back()["source"] = sourcePhrase(scene, at.sprite, history.pixel);
    }
    for (const TestAtPixel& test : history.pairs) {
        const PairFinding& pair = findings.pairs[test.finding];
        pairs.push_back({{"a", scene.objectId({true, pair.a})},
                         {"b", scene.objectId({true, pair.b})},
                         {"k", test.number},
                         {"sampling", samplingWord(test.sampling)}});
    }
    for (const TestAtPixel& test : history.lines) {
        const LineFinding& line = findings.lines[test.finding];
        lines.push_back({{"from", scene.objectId(line.from)},
                         {"to", scene.objectId(line.to)},
                         {"i", test.number},
                         {"sampling", samplingWord(test.sampling)}});
    }
    return {{"pixel", history.pixel}, {"sprites", sprites}, {"pairs", pairs}, {"lines", lines}};
}

QByteArray explainPixel(const Invocation& invocation, const Findings& findings) {
    const std::vector<int> at = invocation.integers("at", 2);
    const PixelHistory history = pixelHistory(findings, {at[0], at[1]});
    if (invocation.format() == "json")
        return jsonDocument(historyJson(findings, history));
    QString text = "Pixel " + pointText(history.pixel) + '\n';
    const std::vector<HistoryEntry> entries = describePixelHistory(findings, history);
    for (const HistoryEntry& entry : entries)
        text += "  " + printable(entry.subject + ": " + entry.account) + '\n';
    return (entries.empty() ? text + "  No sprite or sight line is here.\n" : text).toUtf8();
}

QByteArray explainPairOrLine(const Invocation& invocation, const PreparedScene& scene) {
    const ObjectRef one = scene.object(invocation.arguments()[1]);
    const ObjectRef other = scene.object(invocation.arguments()[2]);
    const bool isPair = one.isSprite && other.isSprite && !invocation.has("line");
    const Findings none{scene};
    const PairFinding pair = isPair ? evaluatePair(scene, one.index, other.index) : PairFinding();
    const LineFinding line = isPair ? LineFinding() : evaluateLine(scene, one, other);
    const Explanation explanation = isPair ? explain(scene, pair) : explain(scene, line);
    const QString verdict = isPair ? sentence(none, pair) : sentence(none, line);
    if (invocation.format() != "json") {
        QString text = printable(verdict) + '\n';
        for (const QString& note : explanation.notes)
            text += "  " + printable(note) + '\n';
        return text.toUtf8();
    }
    const auto& gap = explanation.clearance;
    const auto& parting = explanation.parting;
    return jsonDocument(
        {{"verdict", isPair ? verdictWord(Question::Touch, pair.result.verdict())
                            : verdictWord(Question::Sight, line.result.verdict())},
         {"game", isPair ? pair.result.game() : line.result.game()},
         {"sentence", verdict},
         {"highestThreshold",
          Json{{"exact", explanation.limits.exact}, {"sampled", explanation.limits.sampled}}},
         {"gap",
          gap ? Json{{"distance", gap->distance}, {"a", gap->ofA}, {"b", gap->ofB}} : Json()},
         {"parting", parting ? Json{{"sprite", scene.objectId({true, pair.b})},
                                    {"move", parting->move},
                                    {"normal", parting->normal}}
                             : Json()},
         {"notes", explanation.notes}});
}

Exit runExplain(const Invocation& invocation) {
    if (invocation.arguments().size() != (invocation.has("at") ? 1 : 3))
        throw InputError({}, {},
                         "explain takes a scene and either --at X,Y or two ids; see hitscope-cli "
                         "explain --help");
    const QString& path = invocation.arguments().front();
    const PreparedScene scene = invocation.scene(path);
    if (invocation.has("at")) {
        const Findings findings = withFileInErrors(
            path, [&] { return findAll(scene, terminalProgress("Checking " + path)); });
        invocation.deliver(explainPixel(invocation, findings));
    } else {
        invocation.deliver(explainPairOrLine(invocation, scene));
    }
    return Exit::Done;
}

} // namespace

Command explainCommand() {
    return {.name = "explain",
            .arguments = "SCENE [A B]",
            .maxArguments = 3,
            .summary = "Say why a pixel is solid or not, or why two objects get their verdict.",
            .options = {{"at", "X,Y", "the world pixel to explain"},
                        {"line", {}, "explain sight from A to B even when both are sprites"}},
            .formats = {"text", "json"},
            .overridesSettings = true,
            .examples = {"explain level.hitscope --at 120,48", "explain level.hitscope ship laser",
                         "explain level.hitscope guard thief --format json"},
            .run = runExplain};
}

} // namespace hitscope::cli
