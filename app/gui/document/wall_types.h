#pragma once

#include <hitscope/scene/walls.h>

/// The kinds of wall line that Properties offers, as a tabletop has them.
namespace hitscope::gui {

struct WallType {
    const char* name;
    const char* help;
    WallKind kind;
    bool collides = true;
    bool isTerrain = false;
    bool isSecret = false;
};

inline constexpr std::array wallTypes{
    WallType{"Wall", "Blocks sight and movement", WallKind::Wall},
    WallType{"Door", "Blocks both until it is opened", WallKind::Door},
    WallType{"Window", "Blocks only movement, as Foundry's invisible wall does", WallKind::Window},
    WallType{"Terrain", "Sight passes one terrain wall, and stops at the second", WallKind::Wall,
             true, true},
    WallType{"Ethereal", "Blocks only sight", WallKind::Wall, false},
    WallType{"Secret door", "A door that players see as a wall", WallKind::Door, true, false,
             true}};

/// The index of the one that describes it best.
int findWallType(const Sprite& wall);
void setWallType(Sprite& wall, int index);

} // namespace hitscope::gui
