#pragma once

#include <hitscope/scene/engine.h>
#include <hitscope/scene/hitbox.h>
#include <hitscope/scene/import_source.h>
#include <hitscope/scene/pose.h>

namespace hitscope {

/// An open door neither collides nor blocks sight.
enum class Door { None, Closed, Open };

enum class ObstaclesBy { Darkness, Lightness, Wand };

/// Which texels of an opaque picture, such as a painted map, are solid.
struct ObstacleRule {
    ObstaclesBy by = ObstaclesBy::Darkness;
    /// The brightness, 0 to 255, at or below which a texel is dark, or at or above which it is
    /// light.
    int level = 80;
    /// The wand takes the texels whose channels all lie within `tolerance` of one of these.
    std::vector<QRgb> colours{};
    int tolerance = 24;
    bool inverted = false;
    /// Specks and pinholes of at most this many texels are dropped.
    int specks = 24;

    friend bool operator==(const ObstacleRule&, const ObstacleRule&) = default;
};

/// The pixels that a sprite's sources stand for. `loadArt` fills this in; it is never saved.
struct LoadedArt {
    /// What is drawn. Null when the sprite has no art or it could not be read.
    PicturePtr picture{};
    /// What is tested: `picture`, or its colours under the sprite's own mask.
    PicturePtr collision{};
    /// Why the art or the mask could not be read. Such a sprite takes no part in any test. It has a
    /// `picture` only when plain cells stand in for a level's missing tiles.
    std::shared_ptr<const Problem> failure{};
    /// All the frames of its animation laid over each other, which GameMaker tests. Null for a
    /// still picture.
    PicturePtr allFrames{};
    /// Those frames differ in size, and were cut to the shown one's.
    bool framesDiffer = false;
    /// Its mask says that it was made for other pixels than these.
    bool maskIsStale = false;
    /// The frame shown, of all that its file holds. Null for art that is no file.
    int frame = 0;
    std::shared_ptr<const Art> art{};
    /// The shapes in the engine's file, which the game loads, whatever the sprite's own `hitboxes`
    /// are.
    HitboxSheetPtr engineShapes{};
    /// For a tile object, the shapes of its tile.
    HitboxSheetPtr tileObjectShapes{};

    QString frameName() const { return art ? art->frames[frame].name : QString(); }
    bool hasFrames() const { return art && art->frames.size() > 1; }
    Vec2 fileScale() const { return art ? art->frames[frame].scale : Vec2{1, 1}; }

    friend bool operator==(const LoadedArt&, const LoadedArt&) = default;
};

/// What of a sprite's art is solid, where that is not just its alpha by the scene's threshold.
struct SolidRule {
    /// The lowest solid alpha.
    std::optional<int> threshold{};
    AlphaRule alpha{};
    /// Takes the place of its alpha in tests. `Sprite::ownMask` takes precedence over it.
    std::shared_ptr<const ObstacleRule> obstacles{};
    /// GameMaker's "precise per frame".
    bool maskPerFrame = false;

    friend bool operator==(const SolidRule&, const SolidRule&) = default;
};

/// A collision mask apart from the art.
struct OwnMask {
    /// A FileArt, an EmbeddedArt or nothing.
    ArtSource source{};
    /// Whether `source` is a file that holds every frame's mask, laid out as the art is.
    bool isSheet = false;
    /// Masks painted on single frames, by the frame's name. Each takes the place of `source` there.
    QMap<QString, EmbeddedArt> frames{};

    friend bool operator==(const OwnMask&, const OwnMask&) = default;
};

/// The side from which a wall blocks, for someone who follows its path in its own frame.
enum class BlockingSide { Both, Left, Right };

/// What a tabletop's wall line can be, besides a door or a window.
struct WallRule {
    /// It blocks a sight line from that line's second crossing of any terrain wall.
    bool isTerrain = false;
    BlockingSide blocksFrom = BlockingSide::Both;
    /// For a door: players are shown a wall. This changes no verdict.
    bool isSecret = false;

    /// Whether it depends on the sight line whether the wall blocks it.
    bool isConditional() const { return isTerrain || blocksFrom != BlockingSide::Both; }

    friend bool operator==(const WallRule&, const WallRule&) = default;
};

/// What a sprite is to a map.
struct MapPart {
    Door door = Door::None;
    /// A picture that maps are put together from.
    bool isModule = false;
    /// The id of the module that it lies on, and moves with in the editor.
    QString onModule{};
    /// Only a wall line has one.
    WallRule wall{};

    friend bool operator==(const MapPart&, const MapPart&) = default;
};

/// Collision settings for a whole sprite, as opposed to those of its single shapes.
struct CollisionFilter {
    /// For its box, its tiles, and each of its shapes that has no layers of its own.
    std::optional<CollisionLayers> layers{};
    /// Its body is a sensor.
    bool isSensor = false;
    /// Its body stops only what falls onto it, however the sprite is turned.
    bool isOneWay = false;

    friend bool operator==(const CollisionFilter&, const CollisionFilter&) = default;
};

/// The sheet with those settings put on its shapes, as an engine's file stores them.
HitboxSheet withFilterOnShapes(HitboxSheet sheet, const CollisionFilter& filter);

/// How a body moves, for the walk study. Speeds are in px/s, and gravity in px/s².
struct Movement {
    double run = 0;
    /// Without it, the level is seen from above.
    std::optional<double> jump{};
    double gravity = 980;
    int airJumps = 0;
    /// Further positions of the sprite to set out from, such as the top of a ladder.
    std::vector<Vec2> starts{};
    UnknownKeys unknown{};

    friend bool operator==(const Movement&, const Movement&) = default;
};

/// What a sprite is to a game that tests boxes or hitboxes.
struct Physics {
    /// Whether it is part of the level. Unset, `isFixed` goes by what kind of sprite it is.
    std::optional<bool> fixed{};
    CollisionFilter filter{};
    /// A wall collides by its centre line, as an imported one does, and not by its thickness.
    bool isCentreLine = false;
    /// The geometry of a tile layer that has become an embedded picture.
    std::shared_ptr<const TileShapes> embeddedTiles{};
    /// The names of the shapes that are off in its file, and on for this sprite.
    QStringList shapesOn{};
    Movement movement{};
    /// When set, this alone decides whether it stops a body in the walk study.
    std::optional<bool> solidInWalk{};

    friend bool operator==(const Physics&, const Physics&) = default;
};

/// How the scale in a sprite's art file enters its pose.
struct FileScale {
    /// The factor that the pose's scale has from the file.
    Vec2 applied{1, 1};
    /// In a scene of format 1 or 2, a size that the user typed takes the place of the file's.
    bool isIgnored = false;

    friend bool operator==(const FileScale&, const FileScale&) = default;
};

/// How a sprite is shown and picked. None of it changes a verdict.
struct DisplayState {
    bool locked = false;
    bool hidden = false;
    double opacity = 1;

    friend bool operator==(const DisplayState&, const DisplayState&) = default;
};

/// Its art says what kind of thing it is: a wall is a `Shape`, and a tile layer a `LayerArt`. A new
/// group of optional settings is one more small struct here.
struct Sprite {
    QString id{};
    ArtSource art{};
    LoadedArt loaded{};
    /// Its scale is the whole one, with that of its art's file.
    Pose pose{};
    FileScale fileScale{};
    /// In pixels a tick.
    Vec2 velocity{};
    /// In a scene at some time of a sweep or a trace: how far it has moved since the start of the
    /// sweep, or the tick before. One-way shapes go by it. It is never saved.
    std::optional<Vec2> travel{};
    bool collides = true;
    bool blocksSight = false;
    QString group{};
    SolidRule solid{};
    OwnMask ownMask{};
    HitboxSheetPtr hitboxes{};
    Physics physics{};
    MapPart map{};
    DisplayState display{};
    LevelSource source{};
    UnknownKeys unknown{};

    /// Also puts the scale of the art's file into the pose.
    void setLoaded(LoadedArt art);
    bool hasOwnMask() const { return ownMask.source.index() != 0 || !ownMask.frames.isEmpty(); }
    /// `hitboxes`, or else those in its art's own file.
    const HitboxSheetPtr& sheet() const {
        if (hitboxes)
            return hitboxes;
        return loaded.art ? loaded.art->shapes : loaded.tileObjectShapes;
    }
    /// Those of the frame shown that are on. Null when no frame has any, and its engine would use
    /// its box.
    std::shared_ptr<const Hitboxes> shapes() const;
    /// The picture whose pixels this engine tests.
    const PicturePtr& testedPicture(Engine engine) const {
        const bool testsAllFrames =
            engine == Engine::GameMaker && loaded.allFrames && !solid.maskPerFrame;
        return testsAllFrames ? loaded.allFrames : loaded.collision;
    }
    bool isCollider() const { return collides && map.door != Door::Open; }
    bool isObstacle() const { return blocksSight && map.door != Door::Open; }

    friend bool operator==(const Sprite&, const Sprite&) = default;
};

inline bool isModule(const Sprite& sprite) {
    return sprite.map.isModule;
}

/// `FileArt::node`, or nothing for other art.
inline QString findLevelNode(const Sprite& sprite) {
    const auto* file = std::get_if<FileArt>(&sprite.art);
    return file != nullptr ? file->node : QString();
}

/// A tile layer or an image layer of a level, as opposed to an object that shows one tile.
bool isLevelLayer(const Sprite& sprite);
/// A picture whose pixels are the level: a module, one with obstacles, or a painted obstacle.
bool isMapPicture(const Sprite& sprite);
/// Whether it is part of the level.
bool isFixed(const Sprite& sprite);

/// Why the sprite, as it is posed, is past a limit; empty when it is within them.
QString describeBrokenLimit(const Sprite& sprite);

} // namespace hitscope
