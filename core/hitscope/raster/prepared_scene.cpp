#include <hitscope/raster/prepared_scene.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/raster/placement.h>
#include <hitscope/raster/raster_cache.h>

namespace hitscope {
namespace {

/// Whether the centre of some pixel maps exactly onto the edge of a texel along one axis of an
/// unturned sprite.
bool centreOnTexelEdge(double position, double origin, double scale, int texels) {
    const int lastEdge = std::min(texels, 1 << 15);
    for (int edge = 0; edge <= lastEdge; ++edge) {
        // Once the edges have moved on by whole pixels, their fractions only repeat.
        if (edge > 0 && edge * scale == std::trunc(edge * scale))
            break;
        if (std::abs(std::remainder(position + (edge - origin) * scale - 0.5, 1.0)) < 1e-6)
            return true;
    }
    return false;
}

/// The same along either axis, for a sprite that is turned by quarters at most.
bool hasSamplingTie(const Sprite& sprite, Engine engine) {
    const Box frame = sprite.loaded.picture ? sprite.loaded.picture->box() : Box{};
    const Pose& pose = sprite.pose;
    const Vec2 at = Placement(pose, frame, engine).splitPosition(pose.position).fraction;
    const Vec2 turn = pose.turn();
    return centreOnTexelEdge(turn.y == 0 ? at.x : at.y, pose.origin.x,
                             pose.scale.x * (turn.x + turn.y), frame.width) ||
           centreOnTexelEdge(turn.y == 0 ? at.y : at.x, pose.origin.y,
                             pose.scale.y * (turn.x - turn.y), frame.height);
}

void checkSettings(const Settings& settings) {
    if (settings.stride < 1 || settings.step < 1)
        throw InputError({}, "settings", "the stride and the step must be at least 1");
    if (settings.effectiveThreshold() < 1 || settings.effectiveThreshold() > limits::threshold)
        throw InputError({}, "settings", "the threshold must be within the limit of 1 to 255");
}

void checkPiece(const Piece& piece) {
    if (!(std::abs(piece.position.x) <= limits::coordinate &&
          std::abs(piece.position.y) <= limits::coordinate))
        throw InputError({}, "piece " + inQuotes(piece.id),
                         "it lies past the limit of ±" + grouped(limits::coordinate) +
                             " on coordinates");
    if (!(piece.size >= 0 && piece.size <= limits::targetSide))
        throw InputError({}, "piece " + inQuotes(piece.id),
                         "its size must be within the limit of 0 to " +
                             grouped(limits::targetSide));
}

} // namespace

PreparedScene::PreparedScene() : PreparedScene(Scene{}) {}

PreparedScene::PreparedScene(Scene scene, std::shared_ptr<RasterCache> cache)
    : scene_(std::move(scene)), cache_(cache ? std::move(cache) : std::make_shared<RasterCache>()) {
    checkSettings(scene_.settings);
    std::ranges::for_each(scene_.pieces, checkPiece);
    auto ids = std::make_shared<QHash<QString, ObjectRef>>();
    ids->reserve(scene_.sprites.size() + scene_.pieces.size());
    for (const Sprite& sprite : scene_.sprites) {
        ids->insert(sprite.id, {true, rasters_.size()});
        Raster raster = place(sprite);
        reaches_.push_back(raster.broadPhaseBox());
        rasters_.push_back(std::move(raster));
    }
    for (int index = 0; index < scene_.pieces.size(); ++index)
        ids->insert(scene_.pieces[index].id, {false, index});
    ids_ = std::move(ids);
    indexObstacles();
}

PreparedScene PreparedScene::updated(Scene edited) const {
    if (edited.sprites.size() != scene_.sprites.size() ||
        edited.pieces.size() != scene_.pieces.size() ||
        edited.settings.engine != settings().engine || edited.settings.test != settings().test ||
        edited.settings.sightLayers != settings().sightLayers)
        return PreparedScene(std::move(edited), cache_);
    const std::vector<int> changed = edited.sprites.differences(scene_.sprites);
    const auto spriteRenamed = [&](int index) {
        return edited.sprites[index].id != scene_.sprites[index].id;
    };
    const auto pieceRenamed = [&](int index) {
        checkPiece(edited.pieces[index]);
        return edited.pieces[index].id != scene_.pieces[index].id;
    };
    if (std::ranges::any_of(changed, spriteRenamed) ||
        std::ranges::any_of(edited.pieces.differences(scene_.pieces), pieceRenamed))
        return PreparedScene(std::move(edited), cache_);

    checkSettings(edited.settings);
    PreparedScene next = *this;
    next.scene_ = std::move(edited);
    const int threshold = next.settings().effectiveThreshold();
    if (threshold != settings().effectiveThreshold())
        for (int index = 0; index < rasters_.size(); ++index)
            if (!scene_.sprites[index].solid.threshold)
                next.rasters_.edit(index).setThreshold(threshold);
    bool obstaclesChanged = false;
    for (const int index : changed) {
        next.rasters_.edit(index) = next.place(next.scene_.sprites[index]);
        next.reaches_.edit(index) = next.rasters_[index].broadPhaseBox();
        if (scene_.sprites[index].isObstacle() || next.scene_.sprites[index].isObstacle())
            obstaclesChanged = true;
    }
    if (obstaclesChanged)
        next.indexObstacles();
    return next;
}

Raster PreparedScene::place(const Sprite& sprite) const {
    if (const QString cause = describeBrokenLimit(sprite); !cause.isEmpty())
        throw InputError({}, "sprite " + inQuotes(sprite.id), cause);
    if ((sprite.art.index() != 0 || sprite.loaded.picture) && !sprite.loaded.collision &&
        !sprite.loaded.failure)
        throw InputError({}, "sprite " + inQuotes(sprite.id),
                         "its art is not loaded; pass the scene through loadArt");
    if (sprite.hitboxes && !sprite.hitboxes->file.path.isEmpty() && sprite.hitboxes->loadId == 0)
        throw InputError({}, "sprite " + inQuotes(sprite.id),
                         "its hitboxes are not loaded; pass the scene through loadArt");
    if (sprite.map.wall.isConditional() && asWallShape(sprite) == nullptr)
        throw InputError({}, "sprite " + inQuotes(sprite.id),
                         "only a wall line can be a terrain wall or block from one side");
    return {sprite, scene_.settings, cache_};
}

void PreparedScene::indexObstacles() {
    std::vector<BoxIndex::Item> items;
    unreadObstacle_ = -1;
    for (int index = 0; index < rasters_.size(); ++index)
        if (const Sprite& sprite = scene_.sprites[index]; sprite.isObstacle()) {
            items.push_back({obstacle(index).box(), index});
            if (unreadObstacle_ < 0 && sprite.loaded.failure)
                unreadObstacle_ = index;
        }
    std::vector<BoxIndex::Item> conditional;
    for (const BoxIndex::Item& item : items)
        if (scene_.sprites[item.id].map.wall.isConditional())
            conditional.push_back({item.box.grown(1), item.id});
    conditionalWalls_ = std::make_shared<BoxIndex>(std::move(conditional));
    obstacles_ = std::make_shared<BoxIndex>(std::move(items));
}

std::optional<ObjectRef> PreparedScene::find(const QString& id) const {
    const auto found = ids_->constFind(id);
    return found == ids_->cend() ? std::nullopt : std::optional(*found);
}

ObjectRef PreparedScene::object(const QString& id) const {
    if (const auto found = find(id))
        return *found;
    QStringList known = ids_->keys();
    known.sort();
    throw InputError({}, {},
                     "no sprite or piece has the id " + inQuotes(id) + didYouMean(id, known));
}

int PreparedScene::spriteIndex(const QString& id) const {
    const ObjectRef found = object(id);
    if (!found.isSprite)
        throw InputError({}, {}, inQuotes(id) + " is a piece, and a sprite is needed here");
    return found.index;
}

const QString& PreparedScene::objectId(ObjectRef object) const {
    return object.isSprite ? scene_.sprites[object.index].id : scene_.pieces[object.index].id;
}

Point PreparedScene::eyePixel(ObjectRef object) const {
    return object.isSprite ? rasters_[object.index].box().centre()
                           : pixelAt(scene_.pieces[object.index].position);
}

Box PreparedScene::bounds() const {
    Box all;
    for (const Raster& raster : rasters_)
        all = enclosing(all, raster.reach());
    for (const Piece& piece : scene_.pieces)
        all = enclosing(all, Box::spanning(pixelAt(piece.position), pixelAt(piece.position)));
    return all;
}

QString describeApproximateShapes(const Sprite& sprite, const Settings& settings) {
    const auto shapes = settings.test == PairTest::Hitboxes ? sprite.shapes() : nullptr;
    if (!shapes || std::ranges::none_of(*shapes, &Hitbox::isApproximate))
        return {};
    return "Unity generates the outline of " + sprite.id +
           ", and the one here is only traced from the art";
}

bool isAffectedBySmoothing(const Sprite& sprite) {
    const Pose& pose = sprite.pose;
    const Vec2 corner = pose.toWorld({0, 0});
    return sprite.loaded.collision &&
           (std::abs(pose.scale.x) != 1 || std::abs(pose.scale.y) != 1 ||
            std::fmod(pose.rotation, 90) != 0 || toVec(pixelAt(corner)) != corner);
}

QString describeApproximationNearby(const Sprite& sprite, const Settings& settings) {
    if (QString why = describeApproximateShapes(sprite, settings); !why.isEmpty())
        return why;
    const Engine engine = settings.engine;
    if (QString why = approximation(sprite, engine);
        !why.isEmpty() || engine != Engine::Canvas || !isAffectedBySmoothing(sprite))
        return why;
    return inQuotes(sprite.id) +
           " is scaled or at a fraction of a pixel, where a canvas smooths unless it "
           "is told not to; try the engine canvas-smooth";
}

QString approximation(const Sprite& sprite, Engine engine) {
    const Pose& pose = sprite.pose;
    const auto describeCause = [&](const char* what) {
        return QString("%1 %2, which %3 may rasterise differently")
            .arg(inQuotes(sprite.id), what, engineTraits(engine).title);
    };
    const Vec2 turn = pose.turn();
    const bool isCanvas = engine == Engine::Canvas || engine == Engine::CanvasSmooth;
    if (isAlwaysExact(engine))
        return {};
    if (isCanvas && turn.x != 0 && turn.y != 0)
        return inQuotes(sprite.id) +
               (engine == Engine::Canvas
                    ? " is rotated, and a browser softens a turned image's edge, as the engine "
                      "canvas-smooth does"
                    : " is rotated, and browsers differ in how they soften a turned image's edge");
    if (sprite.loaded.framesDiffer && sprite.testedPicture(engine) != sprite.loaded.collision)
        return describeCause("has frames of several sizes");
    if (!isCanvas && turn != Vec2{1, 0})
        return describeCause("is rotated");
    const bool isMirrored = turn != Vec2{1, 0} || pose.scale.x < 0 || pose.scale.y < 0;
    const bool isScaled = std::abs(pose.scale.x) != 1 || std::abs(pose.scale.y) != 1;
    if (engine == Engine::Canvas || engine == Engine::GameMaker) {
        const bool isHalfStepScale =
            std::fmod(pose.scale.x, 0.5) == 0 && std::fmod(pose.scale.y, 0.5) == 0;
        const bool breaksTiesAlike = engine == Engine::Canvas && !isMirrored && isHalfStepScale;
        if (!breaksTiesAlike && hasSamplingTie(sprite, engine))
            return describeCause("has a pixel centre on a texel edge");
        return {};
    }
    if (isScaled || (isMirrored && !isCanvas))
        return describeCause(isScaled ? "is scaled" : "is mirrored");
    const Vec2 corner = pose.toWorld({0, 0});
    if (toVec(pixelAt(corner)) != corner &&
        (engine == Engine::Godot || engine == Engine::Godot3 || isMirrored))
        return describeCause("is at a fraction of a pixel");
    return {};
}

} // namespace hitscope
