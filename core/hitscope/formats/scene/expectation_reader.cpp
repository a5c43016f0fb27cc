#include <hitscope/formats/scene/expectation_reader.h>

#include <hitscope/formats/scene/walk_keys.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

Expectation readReachPin(const JsonField& field, SceneContext& context) {
    ReachPin pin{field["pixels"].number(-limits::coordinate, limits::coordinate)};
    std::ranges::transform(field["frames"].items(), std::back_inserter(pin.frames),
                           readNameOrNumber);
    if (field["toward"])
        pin.toward = static_cast<Side>(field["toward"].choice(sideWords()));
    const QString id = context.readKnownId(field["reach"], true);
    return {.a = id,
            .b = id,
            .unknown = context.collectUnknownKeys(field, {"reach", "pixels", "frames", "toward"}),
            .reach = pin};
}

Expectation readWalkPin(const JsonField& field, SceneContext& context) {
    if (context.format < 3)
        field["walk"].fail("a pinned walk needs \"hitscope\": 3");
    std::vector<WalkPin> given;
    for (const WalkPin pin : {WalkPin::Reaches, WalkPin::Escapes, WalkPin::Falls})
        if (field[walkPinKey(pin)])
            given.push_back(pin);
    if (given.size() != 1 || bool(field["target"]) != (given[0] == WalkPin::Reaches))
        field.fail("a pinned walk has either \"target\" and \"reached\", or \"escapes\", or "
                   "\"falls\"");
    const QString body = context.readKnownId(field["walk"], true);
    const std::string_view answer = walkPinKey(given[0]);
    return {.a = body,
            .b = field["target"] ? context.readKnownId(field["target"]) : body,
            .answer = field[answer].flag(),
            .unknown = context.collectUnknownKeys(field, {"walk", "target", answer}),
            .walk = given[0]};
}

} // namespace

Expectation readExpectation(const JsonField& field, SceneContext& context) {
    if (field["walk"] && !field["pair"] && !field["line"] && !field["reach"])
        return readWalkPin(field, context);
    if (field["reach"] && !field["pair"] && !field["line"]) {
        if (context.format < 2)
            field["reach"].fail("a pinned reach needs \"hitscope\": 2");
        return readReachPin(field, context);
    }
    const bool isPair = bool(field["pair"]);
    if (isPair == bool(field["line"]))
        field.fail("an expectation has either \"pair\" and \"touch\", or \"line\" and \"sees\"");
    const std::string_view ends = isPair ? "pair" : "line";
    const std::string_view answer = isPair ? "touch" : "sees";
    const auto [a, b] = readTwoItems(field[ends], "two ids");
    const bool pinsCover = context.format >= 3 && !isPair && field["cover"];
    if (pinsCover && field["sees"])
        field.fail(R"(an expectation has "sees" or "cover"; to check both, write two)");
    if (pinsCover)
        return {.question = Question::Sight,
                .a = context.readKnownId(a),
                .b = context.readKnownId(b),
                .unknown = context.collectUnknownKeys(field, {"line", "cover"}),
                .cover = static_cast<Cover>(field["cover"].choice(coverWords()))};
    return {isPair ? Question::Touch : Question::Sight,
            context.readKnownId(a, isPair),
            context.readKnownId(b, isPair),
            field[answer].flag(),
            context.collectUnknownKeys(field, {ends, answer}),
            context.format >= 2 && field["by"] && field["by"].choice(judgeWords()) == 1};
}

} // namespace hitscope
