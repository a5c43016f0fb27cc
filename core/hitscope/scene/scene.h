#pragma once

#include <hitscope/pixel/sight.h>
#include <hitscope/scene/art.h>
#include <hitscope/scene/engine.h>
#include <hitscope/scene/hitbox.h>
#include <hitscope/scene/shared_list.h>

#include <QMap>

namespace hitscope {

/// How the game tests a pair, and a sight line.
enum class PairTest { Sampled, Boxes, Hitboxes };
/// `Any` sees a target with a size when the exact line to any of its pixels is clear.
enum class SightTest { Stepped, Exact, Any };

struct Settings {
    /// Unset until the user sets it, so that the engine's default can apply.
    std::optional<int> threshold{};
    int stride = 5;
    int step = 10;
    Corners corners = Corners::Closed;
    Engine engine = Engine::Canvas;
    UnknownKeys unknown{};
    PairTest test = PairTest::Sampled;
    SightTest sight = SightTest::Stepped;
    /// These come before the names in an engine's project.
    LayerNames layerNames{};
    /// When set, an obstacle whose shapes have layers blocks sight by its body shapes on these
    /// layers, and not by its pixels.
    std::optional<std::uint32_t> sightLayers{};

    int effectiveThreshold() const {
        return threshold.value_or(engineTraits(engine).lowestSolidAlpha);
    }

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// A point of the frame goes to the world by: subtract `origin`, multiply by `scale`, turn
/// clockwise by `rotation` degrees, add `position`.
struct Pose {
    Vec2 position{};
    double rotation = 0;
    Vec2 scale{1, 1};
    Vec2 origin{};

    /// The cosine and sine of the rotation, exact for multiples of 90°.
    Vec2 turn() const;
    Vec2 toWorld(Vec2 framePoint) const;
    Vec2 toFrame(Vec2 worldPoint) const;

    friend bool operator==(const Pose&, const Pose&) = default;
};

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

/// Where in the level of `Scene::import` an object came from. Both are empty for what the user
/// added.
struct LevelSource {
    QString layer{};
    /// Its id in the level's editor, or "#3" for the layer's third where there are no ids. Empty
    /// for a whole layer.
    QString object{};

    bool empty() const { return layer.isEmpty(); }

    friend bool operator==(const LevelSource&, const LevelSource&) = default;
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

/// Why an eye cannot see a pixel, whatever lies between them.
enum class OutOfView { No, ByRange, ByCone };

/// How far and which way an eye looks, measured between pixel centres with the edges included.
struct ViewCone {
    std::optional<double> range{};
    /// Degrees clockwise from the right.
    double facing = 0;
    /// The whole opening in degrees, above 0.
    double angle = 360;

    /// For the pixel that lies at this offset from the eye's.
    OutOfView misses(Point offset) const;

    friend bool operator==(const ViewCone&, const ViewCone&) = default;
};

/// It sees from its centre, is seen, and blocks nothing.
struct Piece {
    QString id{};
    Vec2 position{};
    UnknownKeys unknown{};
    LevelSource source{};
    ViewCone view{};
    QString onModule{};
    /// Its diameter in pixels, or 0 for a point.
    double size = 0;
    QString team{};

    friend bool operator==(const Piece&, const Piece&) = default;
};

/// Each end is the id of a piece or a sprite.
struct Line {
    QString from{};
    QString to{};
    UnknownKeys unknown{};

    friend bool operator==(const Line&, const Line&) = default;
};

/// The id of the module that it lies on, for code that takes sprites and pieces alike.
template <typename Object>
auto& moduleId(Object& object) {
    if constexpr (std::is_same_v<std::remove_const_t<Object>, Sprite>)
        return object.map.onModule;
    else
        return object.onModule;
}

enum class Question { Touch, Sight };

enum class Side { Right, Left, Up, Down };

constexpr Vec2 toDirection(Side side) {
    switch (side) {
    case Side::Right:
        return {1, 0};
    case Side::Left:
        return {-1, 0};
    case Side::Up:
        return {0, -1};
    case Side::Down:
        break;
    }
    return {0, 1};
}

/// How far a sprite's `hit` shapes reach from its origin on each of some frames, to half a pixel.
struct ReachPin {
    double pixels = 0;
    /// None stands for the frame shown.
    QStringList frames{};
    Side toward = Side::Right;

    friend bool operator==(const ReachPin&, const ReachPin&) = default;
};

/// How much of a target with a size is hidden.
enum class Cover { None, Half, ThreeQuarters, Total };

/// What a pin asks of the walk study: whether the body reaches a target, escapes, or falls.
enum class WalkPin { Reaches, Escapes, Falls };

/// A pinned verdict: whether two sprites touch, or whether one end sees the other.
struct Expectation {
    Question question = Question::Touch;
    QString a{};
    QString b{};
    bool answer = true;
    UnknownKeys unknown{};
    /// Judged by the game's answer, and not the exact one.
    bool byGame = false;
    /// When set, this is what is pinned, and both `a` and `b` are the sprite.
    std::optional<ReachPin> reach{};
    /// When set, `a` is the body, and `b` its target or else the body again.
    std::optional<WalkPin> walk{};
    /// When set, what is pinned is the cover that `b` has from `a`.
    std::optional<Cover> cover{};

    friend bool operator==(const Expectation&, const Expectation&) = default;
};

/// Two collision groups, in either order. The group of a sprite that has none is "".
using GroupPair = std::pair<QString, QString>;

/// What a level's layer becomes in a scene. One that is imported, and neither collides nor blocks
/// sight, is a backdrop.
struct LayerRole {
    bool imported = true;
    bool collides = false;
    bool blocksSight = false;
    SolidBy solidBy = SolidBy::Pixels;

    friend bool operator==(const LayerRole&, const LayerRole&) = default;
};

struct ImportedLayer {
    LayerRole role{};
    /// Whether the user gave the role, which otherwise follows the level.
    bool chosen = false;
    /// A digest of each object as the level had it, by `LevelSource::object`. It tells the level's
    /// changes from the user's.
    QMap<QString, QString> stamps{};
    /// The layer's id in the level's editor, by which it is known when renamed. Empty where it has
    /// none.
    QString editorId{};

    friend bool operator==(const ImportedLayer&, const ImportedLayer&) = default;
};

/// The level that a scene was made from, as it then was.
struct LevelImport {
    FilePath file{};
    /// Empty for a file that can hold only one.
    QString level{};
    QMap<QString, ImportedLayer> layers{};

    friend bool operator==(const LevelImport&, const LevelImport&) = default;
};

/// Something of an imported level that could not be read, or all of it, and the answers that depend
/// on it.
struct UnreadLevelPart {
    Problem problem{};
    bool collides = true;
    bool blocksSight = true;

    friend bool operator==(const UnreadLevelPart&, const UnreadLevelPart&) = default;
};

/// The map that a scene's walls stand on.
struct Board {
    /// As a level states it. Without one, the map is as large as its pictures.
    std::optional<Box> box{};
    /// The side of a grid square, in pixels.
    std::optional<double> square{};

    friend bool operator==(const Board&, const Board&) = default;
};

/// What the user has said of the leak at a place.
struct LeakNote {
    Vec2 at{};
    QString text{};
    /// The leak is intended, so it is not listed, fixed or counted.
    bool dismissed = false;

    friend bool operator==(const LeakNote&, const LeakNote&) = default;
};

/// A plain value that is cheap to copy. Ids are unique across sprites and pieces.
struct Scene {
    Settings settings{};
    /// Back to front.
    SharedList<Sprite> sprites{};
    SharedList<Piece> pieces{};
    /// When unset, every two pieces have a line, from the earlier to the later.
    std::optional<SharedList<Line>> lines{};
    SharedList<Expectation> expectations{};
    std::vector<GroupPair> untestedGroups{};
    UnknownKeys unknown{};
    std::optional<LevelImport> import{};
    /// When set, no other two groups are tested against each other.
    std::optional<std::vector<GroupPair>> testedGroups{};
    Board board{};
    std::vector<LeakNote> leakNotes{};
    /// The user's words for the head of a report.
    QString reportNotes{};
    /// `loadArt` fills this in; it is never saved.
    std::vector<UnreadLevelPart> unreadLevelParts{};

    bool testsGroups(const QString& a, const QString& b) const;
    bool hasSameGroupRules(const Scene& other) const {
        return untestedGroups == other.untestedGroups && testedGroups == other.testedGroups;
    }
    /// Whether the two would be a pair if their boxes met.
    bool testsPair(const Sprite& a, const Sprite& b) const {
        return a.isCollider() && b.isCollider() && testsGroups(a.group, b.group);
    }
    std::int64_t lineCount() const;
    /// `lines`, or when that is unset a line for every two pieces.
    SharedList<Line> allLines() const;

    friend bool operator==(const Scene&, const Scene&) = default;
};

/// Why the sprite, as it is posed, is past a limit; empty when it is within them.
QString describeBrokenLimit(const Sprite& sprite);

/// The engine of the first sprite whose art is an engine's own file.
std::optional<Engine> findEngineOfArt(const Scene& scene);

} // namespace hitscope
