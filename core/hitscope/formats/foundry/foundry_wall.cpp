#include <hitscope/formats/foundry/foundry_wall.h>

namespace hitscope::foundry {
namespace {

/// The values of `sight`, `light`, `sound` and `move`, and those of versions up to 0.8.
constexpr int noRestriction = 0;
constexpr int limitedRestriction = 10;
constexpr int normalRestriction = 20;
constexpr int legacyNormal = 1;
constexpr int legacyLimited = 2;

constexpr int plainDoor = 1;
constexpr int secretDoor = 2;
constexpr int openState = 1;

int readSight(const JsonField& wall) {
    return wall[wall["sight"] ? "sight" : "sense"].integerOr(normalRestriction, 0, 1000);
}

int encodeSight(const WallState& state, bool isLegacy) {
    if (!state.blocksSight)
        return noRestriction;
    if (state.rule.isTerrain)
        return isLegacy ? legacyLimited : limitedRestriction;
    return isLegacy ? legacyNormal : normalRestriction;
}

int encodeDoor(const WallState& state) {
    if (state.door == Door::None)
        return 0;
    return state.rule.isSecret ? secretDoor : plainDoor;
}

} // namespace

WallState readWallState(const JsonField& wall) {
    const int sight = readSight(wall);
    const int door = wall["door"].integerOr(0, 0, secretDoor);
    WallState state{sight != noRestriction,
                    wall["move"].integerOr(normalRestriction, 0, 1000) != noRestriction};
    if (door != 0)
        state.door = wall["ds"].integerOr(0, 0, 2) == openState ? Door::Open : Door::Closed;
    // Foundry numbers the sides as `BlockingSide` does.
    state.rule = {sight == limitedRestriction || sight == legacyLimited,
                  static_cast<BlockingSide>(wall["dir"].integerOr(0, 0, 2)), door == secretDoor};
    return state;
}

bool hasThreshold(const JsonField& wall) {
    return readSight(wall) > normalRestriction;
}

void writeWallState(Json& wall, const WallState& state, const std::optional<WallState>& before,
                    bool isLegacy) {
    const auto update = [&](std::initializer_list<const char*> keys, const auto& encode) {
        if (!before || encode(*before) != encode(state))
            for (const char* key : keys)
                wall[key] = encode(state);
    };
    const int normal = isLegacy ? legacyNormal : normalRestriction;
    update({"move"},
           [&](const WallState& each) { return each.blocksMovement ? normal : noRestriction; });
    const auto sight = [&](const WallState& each) { return encodeSight(each, isLegacy); };
    if (isLegacy)
        update({"sense"}, sight);
    else
        update({"sight", "light"}, sight);
    if (!before && !isLegacy)
        wall["sound"] = wall["move"];
    update({"dir"}, [](const WallState& each) { return static_cast<int>(each.rule.blocksFrom); });
    update({"door"}, encodeDoor);
    update({"ds"}, [](const WallState& each) { return each.door == Door::Open ? openState : 0; });
}

} // namespace hitscope::foundry
