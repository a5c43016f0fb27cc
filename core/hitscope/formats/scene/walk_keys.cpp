#include <hitscope/formats/scene/walk_keys.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>

namespace hitscope {
namespace {

Movement readMovement(const JsonField& field, Problems& warnings) {
    const QStringList known{"run", "jump", "gravity", "airJumps", "starts"};
    Json unknown = Json::object();
    for (const auto& [key, value] : field.members())
        if (!known.contains(key)) {
            unknown[key.toStdString()] = value.value();
            warnings.push_back(value.warning("the key " + inQuotes(key) +
                                             " is unknown and has no effect" +
                                             didYouMean(key, known)));
        }
    Movement movement;
    if (!unknown.empty())
        appendJson(movement.unknown, unknown);
    if (field["jump"])
        movement.jump = field["jump"].number(0, limits::walkSpeed);
    if (field["run"] || movement.jump)
        movement.run = field["run"].number(movement.jump ? 1 : 0, limits::walkSpeed);
    if (field["gravity"])
        movement.gravity = field["gravity"].number(1, limits::walkSpeed);
    movement.airJumps = field["airJumps"].integerOr(0, 0, limits::airJumps);
    for (const JsonField& start : field["starts"].items())
        movement.starts.push_back(start.point(limits::coordinate));
    if (movement.starts.size() > limits::walkStarts)
        field["starts"].fail("this is past the limit of " + counted(limits::walkStarts, "start"));
    return movement;
}

Json movementJson(const Movement& movement) {
    Json members = Json::object();
    if (movement.jump || movement.run != 0)
        members["run"] = movement.run;
    if (movement.jump)
        members["jump"] = *movement.jump;
    if (movement.jump || movement.gravity != Movement().gravity)
        members["gravity"] = movement.gravity;
    if (movement.airJumps > 0)
        members["airJumps"] = movement.airJumps;
    if (!movement.starts.empty())
        members["starts"] = movement.starts;
    return withMembers(std::move(members), movement.unknown);
}

} // namespace

void readWalkKeys(const JsonField& field, Physics& physics, Problems& warnings) {
    if (field["walk"])
        physics.movement = readMovement(field["walk"], warnings);
    if (field["solidInWalk"])
        physics.solidInWalk = field["solidInWalk"].flag();
}

void addWalkKeys(Json& members, const Physics& physics) {
    if (physics.movement != Movement())
        members["walk"] = movementJson(physics.movement);
    if (physics.solidInWalk)
        members["solidInWalk"] = *physics.solidInWalk;
}

const char* walkPinKey(WalkPin pin) {
    constexpr std::array keys{"reached", "escapes", "falls"};
    return keys[static_cast<std::size_t>(pin)];
}

Json walkPinJson(const Expectation& pin) {
    Json members{{"walk", pin.a}};
    if (pin.walk == WalkPin::Reaches)
        members["target"] = pin.b;
    members[walkPinKey(*pin.walk)] = pin.answer;
    return members;
}

} // namespace hitscope
