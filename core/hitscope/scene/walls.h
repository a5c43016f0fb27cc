#pragma once

#include <hitscope/scene/scene.h>

/// Walls as lines, which is how a virtual tabletop tests them. After each edit the sprite's art is
/// loaded.
namespace hitscope {

/// The thinnest line that no sight line slips through, whatever the corner rule.
constexpr double wallThickness = 2;
constexpr QRgb wallColour = 0xff4cc2ff;
constexpr QRgb doorColour = 0xffffb23e;
constexpr QRgb windowColour = 0xff9df5d0;
constexpr QRgb terrainColour = 0xff81b90c;
constexpr QRgb etherealColour = 0xffca81ff;
constexpr QRgb secretDoorColour = 0xffe0529c;

/// A window collides and lets sight through.
enum class WallKind { Wall, Door, OpenDoor, Window };

struct WallLine {
    WallKind kind = WallKind::Wall;
    /// In the world.
    std::vector<Vec2> points{};
    double thickness = wallThickness;
    /// The index of its sprite, or -1.
    int sprite = -1;
    /// Whether it stops movement while it is shut.
    bool collides = true;
    /// Its side is that in the world.
    WallRule rule{};

    bool isSeeThrough() const {
        return kind == WallKind::OpenDoor || kind == WallKind::Window || rule.isTerrain;
    }
};

WallKind classifyWall(const Sprite& wall);
/// Whether it is a plain wall whose mask has been painted, so that its line no longer says what it
/// blocks.
bool isPaintedWall(const Sprite& sprite);
/// Nothing for a sprite that is no wall line, or takes part in no test.
std::optional<WallLine> toWallLine(const Scene& scene, int sprite);
std::vector<WallLine> collectWallLines(const Scene& scene);
/// Whether it stands in the way as a part of the map, which a character that collides does not.
bool isPartOfMap(const Sprite& sprite);
inline bool blocksMovement(const Sprite& sprite) {
    return sprite.collides && !sprite.physics.filter.isSensor;
}
/// A part of the map that blocks sight or movement.
inline bool isSolidPartOfMap(const Sprite& sprite) {
    return isPartOfMap(sprite) && (sprite.blocksSight || blocksMovement(sprite));
}
/// The wall's rule, with the side that it blocks from in the world: a mirror swaps the two.
WallRule computeWorldRule(const Sprite& wall);
/// Of a sprite that is a wall line, in the world.
std::vector<Vec2> computeWallPath(const Sprite& wall);
/// The point of the path that is nearest to `to`, and the index of the vertex before it.
std::pair<Vec2, std::size_t> findNearestPointOnPath(const std::vector<Vec2>& path, Vec2 to);

/// Both throw InputError for a path past the limit on a side, and `setPath` for a wall with a mask.
Sprite makeWallSprite(const std::vector<Vec2>& path, double thickness = wallThickness,
                      QRgb colour = wallColour);
void setPath(Sprite& wall, const std::vector<Vec2>& path);
void setWallKind(Sprite& wall, WallKind kind);
/// The colour that tells what it is.
QRgb chooseWallColour(const Sprite& wall);
void updateWallColour(Sprite& wall);

/// Adds a closed door between two points, and gives its id. Where both lie on one straight stretch
/// of a wall, the door takes the place of that part.
QString addDoor(Scene& scene, Vec2 from, Vec2 to, double thickness);

} // namespace hitscope
