#include <hitscope/formats/godot/character_nodes.h>

#include <hitscope/formats/godot/sprite.h>

namespace hitscope::godot {
namespace {

/// Moves the shapes that belong to another sprite to `foreignShapes`.
void separateForeignShapes(CharacterNodes& character, const NodeTree& tree) {
    const int main = character.mainSprite;
    std::vector<bool> containsOtherSprite(tree.size());
    for (const int sprite : character.sprites)
        if (sprite != main && !isEffect(tree[sprite]))
            for (int above = sprite; above > 0 && !tree.isAncestorOrSelf(above, main) &&
                                     !tree.isAncestorOrSelf(main, above);
                 above = tree[above].parent)
                containsOtherSprite[above] = true;
    const auto isOwn = [&](int shape) {
        const int owner = tree[shape].parent;
        // An area of the character's body may hold a weapon or an effect.
        const bool isAreaOfRoot = owner > 0 && tree[owner].isArea() && tree[0].isPhysicsBody();
        return owner <= 0 || !containsOtherSprite[owner] || isAreaOfRoot ||
               suggestsRole(tree[owner].name);
    };
    const auto foreign = std::ranges::stable_partition(character.shapes, isOwn);
    character.foreignShapes.assign(foreign.begin(), foreign.end());
    character.shapes.erase(foreign.begin(), foreign.end());
}

} // namespace

CharacterNodes findSceneCharacter(const NodeTree& tree) {
    CharacterNodes character;
    std::vector<int> occluders;
    for (int index = 0; index < tree.size(); ++index) {
        const Node& node = tree[index];
        if (node.isShape())
            character.shapes.push_back(index);
        else if (node.is("LightOccluder2D"))
            occluders.push_back(index);
        else if (node.is("AnimationPlayer"))
            character.players.push_back(index);
        else if (isSprite(node))
            character.sprites.push_back(index);
    }
    if (character.shapes.empty())
        character.shapes = occluders;
    character.mainSprite = chooseMainSprite(tree, 0, character.sprites, character.shapes);
    if (character.mainSprite >= 0)
        separateForeignShapes(character, tree);
    return character;
}

} // namespace hitscope::godot
