#pragma once

#include <hitscope/geometry/hit_shape.h>
#include <hitscope/scene/art.h>

#include <QMap>

namespace hitscope {

/// Keys that this version does not know, as a JSON object's text. They are written back on saving.
using UnknownKeys = QByteArray;

/// `Hit` is tested against `Hurt`, and `Body` against `Body`. On a frame with no `Hurt`, `Body`
/// stands in for it. A `Sensor` detects all but `Hit`, and blocks nothing.
enum class HitboxRole { Body, Hit, Hurt, Sensor };

/// Whether a shape belongs to a physics body. Unstated, only a `Body` does, and it may move. An
/// `Animatable` body moves, and nothing stops it.
enum class BodyType : std::uint8_t { Unstated, Moving, Static, Animatable };

/// Between two shapes that both have these, they decide what is tested, and roles do not.
struct CollisionLayers {
    /// Bit n stands for layer n + 1.
    std::uint32_t layer = 0;
    std::uint32_t mask = 0;
    /// Whether an area detects others, and whether other areas detect it.
    bool isMonitoring = true;
    bool isMonitorable = true;
    BodyType bodyType = BodyType::Unstated;
    /// The rule of Matter and Box2D: each mask must have a layer of the other. Two shapes with the
    /// same `group` are always tested if it is positive, and never if it is negative.
    bool isMutual = false;
    int group = 0;

    friend bool operator==(const CollisionLayers&, const CollisionLayers&) = default;
};

constexpr int collisionLayerCount = 32;
constexpr std::uint32_t allCollisionLayers = 0xffff'ffff;
/// By the layer's number, from 1.
using LayerNames = QMap<int, QString>;

struct Hitbox {
    /// In texels from the untrimmed frame's top-left.
    HitShape shape;
    QString name{};
    HitboxRole role = HitboxRole::Body;
    /// The user's own, as JSON; empty when there is none.
    QByteArray data{};
    UnknownKeys unknown{};
    std::optional<CollisionLayers> layers{};
    /// The direction of the only motion that it stops, in the frame.
    std::optional<Vec2> oneWay{};
    /// It does not turn with its sprite, and grows to the upright box round it instead.
    bool isUpright = false;
    /// It stands for an outline that the engine generates, and may differ from that.
    bool isApproximate = false;
    /// Only a script switches it on, so it is not tested unless its sprite says so.
    bool isOff = false;

    friend bool operator==(const Hitbox&, const Hitbox&) = default;
};

using Hitboxes = std::vector<Hitbox>;

struct HitboxFrame {
    /// Empty for the shapes of every frame that is not named.
    QString name{};
    Hitboxes shapes{};
    UnknownKeys unknown{};

    friend bool operator==(const HitboxFrame&, const HitboxFrame&) = default;
};

/// The engine's file that a `.hitboxes` file was copied from.
struct CopySource {
    /// Empty when it is the art itself.
    FilePath file{};
    /// Of the engine's shapes, when the copy last had the same.
    QString digest{};

    friend bool operator==(const CopySource&, const CopySource&) = default;
};

/// The shapes of one piece of art: all that a `.hitboxes` file holds, or what an engine's file says
/// of them.
struct HitboxSheet {
    /// Empty for shapes that are kept in the scene file.
    FilePath file{};
    /// The art that they were made for.
    FilePath image{};
    std::optional<Grid> grid{};
    std::vector<HitboxFrame> frames{};
    UnknownKeys unknown{};
    /// Why the file could not be read.
    std::optional<Problem> failure{};
    /// Identifies the load of the file that this sheet came from or was edited from. 0 until the
    /// file is loaded.
    int loadId = 0;
    /// Its file is an engine's or an editor's, which only an export writes.
    bool isForeign = false;
    /// Why some of the shapes in such a file are missing here.
    std::optional<Problem> unreadShapes{};
    std::optional<CopySource> copySource{};
    /// Whether it was read in format 2 or has needed that format since. If so, an export removes
    /// the sensors and holes that it lacks.
    bool usesFormat2 = false;
    /// What an engine's file and its project say besides. None of it is saved.
    LayerNames layerNames{};
    std::optional<double> pixelsPerUnit{};
    /// Without shapes its art collides with nothing, and not by its box.
    bool neverUsesBox = false;

    bool hasShapes() const;
    /// Whether it has shapes, and all are sensors, as on a coin.
    bool hasOnlySensors() const;
    /// The entry that names this frame of the art, or -1. `art` is null for a picture that comes
    /// from no art file, which has the entry without a name, or else the first.
    int findFrameEntry(const Art* art, int frame) const;
    /// That entry's shapes, or else those of the frame that it is a variant of, or those for every
    /// frame.
    const Hitboxes& shapesForFrame(const Art* art, int frame) const;

    friend bool operator==(const HitboxSheet&, const HitboxSheet&) = default;
};

using HitboxSheetPtr = std::shared_ptr<const HitboxSheet>;

} // namespace hitscope
