#pragma once

#include <hitscope/formats/godot/level/level_nodes.h>
#include <hitscope/formats/godot/scene_art.h>

namespace hitscope::godot {

/// What a body or an area of a level is shown and tested with.
struct ObjectArt {
    FileArt source{};
    std::shared_ptr<const Art> art{};
    int frame = 0;
    /// From that frame's texels.
    Affine toScene{};
    /// It has no sprite, so its picture is its shapes.
    bool isDrawnFromShapes = false;
};

/// The character of an object, as the level's own nodes give it. One whose sprite cannot be shown
/// has none, and its texels are those of the box round its shapes.
ShapedScene readObjectScene(LevelNodes& level, const CharacterNodes& object);

class ObjectArtReader {
public:
    explicit ObjectArtReader(LevelNodes& level) : level_(level) {}

    /// An instance that the level leaves as it is has the art of its own scene, so that edits to
    /// its shapes go there. Any other has the art of its node in the level.
    ObjectArt read(const CharacterNodes& object);

    LeftOutShapes leftOut;
    QStringList unreadAnimations;

private:
    /// A scene that is instanced, read as a character of its own.
    struct Character {
        std::unique_ptr<const NodeTree> tree;
        CharacterNodes nodes;
        /// Null when the scene cannot stand for its instances.
        std::shared_ptr<const Art> art;
        int savedFrame = 0;
        Affine texelsToSprite;
    };

    const Character& readCharacter(const TextResource& scene);
    bool isUnchangedInstance(const CharacterNodes& object, const Character& character) const;
    ObjectArt readOwnArt(const CharacterNodes& object);

    LevelNodes& level_;
    std::map<const TextResource*, Character> characters_;
};

} // namespace hitscope::godot
