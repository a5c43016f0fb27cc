#include <hitscope/analysis/walk_pins.h>

#include <hitscope/base/phrases.h>
#include <hitscope/collision/walk/escape.h>
#include <hitscope/scene/engine_shapes.h>
#include <hitscope/scene/unread.h>

namespace hitscope {
namespace {

WalkJudgement leaveUndecided(const QString& doubt) {
    return {.note = {doubt}};
}

WalkJudgement judgeTarget(const Walk& walk, const Expectation& pin) {
    const PreparedScene& scene = walk.level().scene();
    const ObjectRef object = scene.object(pin.b);
    const WalkTarget target = walk.judgeTargets({object}).front();
    if (!target.reached)
        return leaveUndecided(target.doubt);
    return {{*target.reached == pin.answer, scene.eyePixel(object)}};
}

WalkJudgement judgeExits(const Walk& walk, const Expectation& pin) {
    const bool isFall = pin.walk == WalkPin::Falls;
    if (isFall && walk.jumps() == nullptr)
        return leaveUndecided(pin.a +
                              " has no jump, and nothing falls in a level that is seen from above");
    const auto exit = std::ranges::find(walk.exits(), isFall, &WalkExit::isFall);
    if (exit != walk.exits().end())
        return {{pin.answer, pixelAt(locateEscape(walk, *exit).at)}};
    if (const QString doubt = walk.findDoubtAboutExits(isFall); !doubt.isEmpty())
        return leaveUndecided(doubt);
    return {{!pin.answer}};
}

} // namespace

WalkJudgement WalkPinJudge::judgeWithOwnShapes(const Expectation& pin, const Progress& progress) {
    const Scene& values = scene_.scene();
    const int body = scene_.spriteIndex(pin.a);
    for (const QString& doubt : {whyUntestable(values, values.sprites[body], Question::Touch),
                                 whyUntestable(values, Question::Touch)})
        if (!doubt.isEmpty())
            return leaveUndecided(doubt);
    std::shared_ptr<const Walk>& walk = walks_[pin.a];
    try {
        if (!walk)
            walk = std::make_shared<Walk>(scene_, body, 0, Progress{progress.stop});
    } catch (const InputError& error) {
        return leaveUndecided(error.problem().cause);
    }
    return pin.walk == WalkPin::Reaches ? judgeTarget(*walk, pin) : judgeExits(*walk, pin);
}

WalkJudgement WalkPinJudge::judge(const Expectation& pin, const Progress& progress) {
    WalkJudgement result = judgeWithOwnShapes(pin, progress);
    if (!result.judgement.holds)
        return result;
    if (!inGame_) {
        std::optional<Scene> loaded = withEngineShapes(scene_.scene());
        inGame_ =
            loaded ? std::make_shared<WalkPinJudge>(scene_.updated(std::move(*loaded))) : nullptr;
    }
    if (*inGame_) {
        result = (*inGame_)->judgeWithOwnShapes(pin, progress);
        result.note.failsInEngineFile = !result.judgement.holds && result.note.doubt.isEmpty();
    }
    return result;
}

bool haveSameWalks(const Scene& one, const Scene& other) {
    return one.settings == other.settings && one.board == other.board &&
           one.hasSameGroupRules(other) && one.unreadLevelParts == other.unreadLevelParts &&
           one.import == other.import && one.pieces == other.pieces && one.sprites == other.sprites;
}

QString walkPinSentence(const Expectation& pin, const Judgement& judgement) {
    QString text = pin.a + (pin.answer ? " should be able to " : " should not be able to ");
    if (pin.walk == WalkPin::Reaches)
        text += "reach " + pin.b;
    else
        text += pin.walk == WalkPin::Falls ? "fall out of the map" : "leave the map";
    if (!judgement.holds)
        text += pin.answer ? ", but now it cannot" : ", but now it can";
    if (!judgement.holds && judgement.first && pin.walk != WalkPin::Reaches)
        text += ", at " + pointText(*judgement.first);
    return text + '.';
}

} // namespace hitscope
