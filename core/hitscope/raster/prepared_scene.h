#pragma once

#include <hitscope/raster/box_index.h>
#include <hitscope/raster/raster.h>

#include <QHash>

namespace hitscope {

/// A sprite or a piece, by its place in the scene.
struct ObjectRef {
    bool isSprite = false;
    int index = -1;

    /// The sprite's index, or -1 for a piece.
    int sprite() const { return isSprite ? index : -1; }

    friend bool operator==(ObjectRef, ObjectRef) = default;
};

/// A scene with every sprite placed, ready for queries. It is a value that threads can share, and
/// making one renders nothing. Throws InputError when a setting, sprite or piece is past a limit,
/// or a sprite's art is not loaded.
class PreparedScene {
public:
    PreparedScene();
    /// Without a cache it makes its own.
    explicit PreparedScene(Scene scene, std::shared_ptr<RasterCache> cache = nullptr);

    /// The same as preparing `edited` anew with this cache, at the cost of what changed.
    PreparedScene updated(Scene edited) const;

    const Scene& scene() const { return scene_; }
    const Settings& settings() const { return scene_.settings; }
    const std::shared_ptr<RasterCache>& cache() const { return cache_; }
    /// The collision pixels of each sprite.
    const SharedList<Raster>& rasters() const { return rasters_; }
    /// `Raster::broadPhaseBox` of each, close together in memory for searches that pass over all of
    /// them.
    const SharedList<Box>& reaches() const { return reaches_; }
    /// The sprites that block sight, by index.
    const BoxIndex& obstacles() const { return *obstacles_; }
    /// Those of them that are terrain walls or one-way walls.
    const BoxIndex& conditionalWalls() const { return *conditionalWalls_; }
    const Raster& obstacle(int sprite) const { return rasters_[sprite].obstacle(); }
    /// The index of one that would block sight if its art could be read, or -1.
    int unreadObstacle() const { return unreadObstacle_; }

    std::optional<ObjectRef> find(const QString& id) const;
    /// As `find`, but throws InputError with the nearest id.
    ObjectRef object(const QString& id) const;
    /// As `object`, and a piece is an error too.
    int spriteIndex(const QString& id) const;
    const QString& objectId(ObjectRef object) const;
    /// The pixel where a sight line to or from the object ends.
    Point eyePixel(ObjectRef object) const;
    /// The bounding box of all sprites and pieces.
    Box bounds() const;
    /// Whether both have the same ids in the same order. A false answer may be wrong; a true one
    /// never is.
    bool sharesIdsWith(const PreparedScene& other) const { return ids_ == other.ids_; }

private:
    Raster place(const Sprite& sprite) const;
    void indexObstacles();

    Scene scene_;
    std::shared_ptr<RasterCache> cache_;
    SharedList<Raster> rasters_;
    SharedList<Box> reaches_;
    std::shared_ptr<const BoxIndex> obstacles_;
    std::shared_ptr<const BoxIndex> conditionalWalls_;
    int unreadObstacle_ = -1;
    std::shared_ptr<const QHash<QString, ObjectRef>> ids_;
};

/// Why the real engine might place this sprite otherwise than Hitscope does; empty when it would
/// not.
QString approximation(const Sprite& sprite, Engine engine);
constexpr bool isAlwaysExact(Engine engine) {
    return engine == Engine::Pygame || engine == Engine::Pygame23;
}
/// Why its shapes may differ from those that the game tests; empty when they do not.
QString describeApproximateShapes(const Sprite& sprite, const Settings& settings);
/// Whether a canvas gives it other pixels with smoothing than without.
bool isAffectedBySmoothing(const Sprite& sprite);
/// `approximation` for a sprite that is tested at many positions. It also reports canvas smoothing,
/// which is then likely to change some verdict.
QString describeApproximationNearby(const Sprite& sprite, const Settings& settings);

} // namespace hitscope
