#include "wall_types.h"

namespace hitscope::gui {

int findWallType(const Sprite& wall) {
    const WallKind kind = wall.map.door != Door::None ? WallKind::Door : classifyWall(wall);
    const WallRule& rule = wall.map.wall;
    const auto fits = [&](const WallType& type) {
        if (kind != WallKind::Wall)
            return type.kind == kind && type.isSecret == (kind == WallKind::Door && rule.isSecret);
        return type.kind == kind && type.isTerrain == rule.isTerrain &&
               (rule.isTerrain || type.collides == wall.collides);
    };
    return static_cast<int>(std::ranges::find_if(wallTypes, fits) - wallTypes.begin());
}

void setWallType(Sprite& wall, int index) {
    const WallType& type = wallTypes[index];
    setWallKind(wall, type.kind);
    wall.collides = type.collides;
    wall.map.wall.isTerrain = type.isTerrain;
    wall.map.wall.isSecret = type.isSecret;
    updateWallColour(wall);
}

} // namespace hitscope::gui
