#include "document/pins.h"

#include <hitscope/analysis/sentences.h>
#include <hitscope/scene/edits.h>

namespace hitscope::gui {
namespace {

/// Recomputes the answer, so that a pin never records an outdated one.
std::optional<Expectation> makePin(const PreparedScene& shown, const Answers& answers,
                                   PinKind kind) {
    const QStringList subject = answers.subject();
    const auto one = shown.find(subject.value(0));
    const auto other = shown.find(subject.value(1));
    if (!one || !other)
        return std::nullopt;
    if (answers.pair && !(one->isSprite && other->isSprite))
        return std::nullopt;
    Expectation pin{answers.question(), subject[0], subject[1]};
    pin.byGame = kind == PinKind::GameIsRight;
    if (!answers.pair) {
        pin.answer = !evaluateLine(shown, *one, *other).result.exact();
    } else if (kind == PinKind::Shown && shown.settings().test != PairTest::Sampled) {
        const SharedList<Sprite>& sprites = shown.scene().sprites;
        pin.byGame = true;
        pin.answer = shown.scene().testsPair(sprites[one->index], sprites[other->index]) &&
                     evaluatePair(shown, one->index, other->index).result.game();
    } else {
        pin.answer = touches(shown.rasters()[one->index], shown.rasters()[other->index]);
    }
    return pin;
}

bool isSamePinKind(const Expectation& old, const Expectation& pin) {
    return old.byGame == pin.byGame && (!pin.byGame || old.answer == pin.answer);
}

void removePin(Document& document, int index) {
    const Expectation removed = document.scene().expectations[index];
    document.edit("Unpin Verdict", [&](Scene& scene) {
        scene.expectations.removeIf([&](const Expectation& each) { return each == removed; });
    });
}

/// `replaced` is the index of the pin whose place it takes, or -1.
void addPin(Workspace& workspace, const Expectation& pin, int replaced) {
    const bool done = workspace.document.edit("Pin Verdict", [&](Scene& scene) {
        if (replaced >= 0)
            scene.expectations.edit(replaced) = pin;
        else
            scene.expectations.push_back(pin);
    });
    if (!done)
        return;
    const QString expected = sentence(pin, {.holds = true});
    if (pin.byGame)
        emit workspace.noticed("Pinned the game's result: " + expected);
    else
        emit workspace.noticed("Pinned the exact result: " + expected +
                               " To require the game to give this result, press Ctrl+Alt+P.");
}

} // namespace

std::optional<Scene> toggleVerdictPin(Workspace& workspace, PinKind kind) {
    Document& document = workspace.document;
    const Answers& answers = workspace.analysis.answers();
    // A preview is not what is saved, so it is not what is pinned.
    document.setOverride(Document::SceneOverride::Preview, nullptr);
    const std::optional<Expectation> pin = makePin(document.shown(), answers, kind);
    if (!pin)
        return std::nullopt;

    const QString doubt = answers.doubt();
    const bool showsTick = document.hasOverride(Document::SceneOverride::Trace) ||
                           document.hasOverride(Document::SceneOverride::Sweep);
    if (showsTick && doubt.isEmpty()) {
        Scene tick = document.shown().scene();
        tick.expectations = {*pin};
        return tick;
    }

    const Scene& scene = document.scene();
    const int old = findExpectation(scene, pin->question, pin->a, pin->b);
    if (old >= 0 && (kind == PinKind::Shown || isSamePinKind(scene.expectations[old], *pin)))
        removePin(document, old);
    else if (!doubt.isEmpty())
        emit workspace.noticed("There is no verdict to pin: " + doubt + '.');
    else
        addPin(workspace, *pin, old);
    return std::nullopt;
}

void toggleCoverPin(Workspace& workspace) {
    const Answers& answers = workspace.analysis.answers();
    if (!answers.line || !answers.line->result.share || !answers.doubt().isEmpty())
        return emit workspace.noticed(
            "Select a sight line to a target with a size, to pin its cover.");
    const QStringList ends = answers.subject();
    const SharedList<Expectation>& pins = workspace.document.scene().expectations;
    for (int index = 0; index < pins.size(); ++index)
        if (pins[index].cover && pins[index].a == ends[0] && pins[index].b == ends[1])
            return removePin(workspace.document, index);
    const Expectation pin{.question = Question::Sight,
                          .a = ends[0],
                          .b = ends[1],
                          .cover = answers.line->result.share->cover()};
    if (workspace.document.edit("Pin Cover",
                                [&](Scene& scene) { scene.expectations.push_back(pin); }))
        emit workspace.noticed("Pinned: " + sentence(pin, {.holds = true}));
}

} // namespace hitscope::gui
