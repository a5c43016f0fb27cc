#include <hitscope/formats/scene/sight_keys.h>

#include <hitscope/base/limits.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/words.h>

namespace hitscope {

const std::set<std::string>& pieceKeysOfFormat3() {
    static const std::set<std::string> keys{"size", "team"};
    return keys;
}

void readSightKeys(const JsonField& field, Piece& piece) {
    if (field["size"])
        piece.size = field["size"].number(0, limits::targetSide);
    piece.team = field["team"].textOr({});
}

void readSightKeys(const JsonField& field, Sprite& sprite) {
    WallRule& rule = sprite.map.wall;
    rule.isTerrain = field["terrain"].flagOr(false);
    rule.isSecret = field["secret"].flagOr(false);
    if (field["blocksFrom"])
        rule.blocksFrom =
            static_cast<BlockingSide>(field["blocksFrom"].choice(blockingSideWords()));
    if (rule.isConditional() && asWallShape(sprite) == nullptr)
        field[rule.isTerrain ? "terrain" : "blocksFrom"].fail(
            "this needs a sprite whose shape is a wall");
}

void addSightKeys(Json& members, const Piece& piece) {
    if (piece.size > 0)
        members["size"] = piece.size;
    if (!piece.team.isEmpty())
        members["team"] = piece.team;
}

void addSightKeys(Json& members, const Sprite& sprite) {
    const WallRule& rule = sprite.map.wall;
    if (rule.isTerrain)
        members["terrain"] = true;
    if (rule.blocksFrom != BlockingSide::Both)
        members["blocksFrom"] = blockingSideWords()[static_cast<int>(rule.blocksFrom)];
    if (rule.isSecret)
        members["secret"] = true;
}

bool needsSightKeys(const Scene& scene) {
    return scene.settings.sight == SightTest::Any ||
           std::ranges::any_of(
               scene.pieces,
               [](const Piece& piece) { return piece.size > 0 || !piece.team.isEmpty(); }) ||
           std::ranges::any_of(
               scene.sprites, [](const Sprite& sprite) { return sprite.map.wall != WallRule(); }) ||
           std::ranges::any_of(scene.expectations,
                               [](const Expectation& pin) { return pin.cover.has_value(); });
}

} // namespace hitscope
