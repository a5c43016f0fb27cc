#pragma once

#include <hitscope/formats/godot/node_tree.h>

namespace hitscope::godot {

/// The nodes that make one sprite of Hitscope's: those of a whole scene, or of one body in a level.
struct CharacterNodes {
    /// All the others lie below it. Its own motion moves the whole, and is not followed.
    int top = 0;
    /// Its position is the pivot.
    int anchor = 0;
    /// -1 when there is none.
    int mainSprite = -1;
    /// Those that an animation may show in the main sprite's place, and that one.
    std::vector<int> sprites{};
    std::vector<int> shapes{};
    std::vector<int> players{};
    /// Shapes that belong to other sprites of the scene.
    std::vector<int> foreignShapes{};
};

/// For a scene that is taken as one character. Light occluders stand in where it has no shapes.
CharacterNodes findSceneCharacter(const NodeTree& tree);

} // namespace hitscope::godot
