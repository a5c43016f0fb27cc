#pragma once

#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/scene/scene.h>

namespace hitscope::foundry {

/// What Hitscope knows of one of Foundry's walls, apart from its place.
struct WallState {
    bool blocksSight = true;
    bool blocksMovement = true;
    Door door = Door::None;
    WallRule rule{};

    friend bool operator==(const WallState&, const WallState&) = default;
};

WallState readWallState(const JsonField& wall);
/// Whether it blocks sight only from some distances, which is read as blocking it always.
bool hasThreshold(const JsonField& wall);

/// Sets the members that differ from `before`, or all of them. Up to version 0.8, which
/// `isLegacy` asks for, one `sense` stood for sight and light, and the numbers were others.
void writeWallState(Json& wall, const WallState& state, const std::optional<WallState>& before,
                    bool isLegacy);

} // namespace hitscope::foundry
