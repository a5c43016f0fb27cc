#include <hitscope/formats/godot/level/level_reader.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/godot/level/object_art.h>
#include <hitscope/formats/godot/level/scenery.h>
#include <hitscope/formats/godot/level/tile_sprites.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/formats/name_words.h>
#include <hitscope/raster/shape_placing.h>

namespace hitscope::godot {
namespace {

class GodotLevelReader {
public:
    GodotLevelReader(Project& project, const TextResource& file)
        : level_(project, file), tree_(level_.tree), builder_(file.path, {}, project.reading()),
          objectArt_(level_) {}

    Level read() {
        for (const TileMapLayer& layer : level_.tileLayers) {
            bounds_ = enclosing(bounds_, addTileLayer(builder_, level_, layer));
            addTileSetArt(layer);
        }
        for (const CharacterNodes& object : level_.objects)
            arts_.push_back(objectArt_.read(object));
        addScenery();
        addOccluders();
        addBodies("Areas", {.collides = true}, [](const Node& node) { return node.isArea(); });
        addBodies(movingBodiesLayer(), {.collides = true},
                  [](const Node& node) { return node.isPhysicsBody() && !isFixedBody(node); });
        addBodies("Static bodies", {.collides = true, .blocksSight = true}, isFixedBody,
                  findUnreadParts());
        warnOfUnknowns();

        Level level = builder_.finish(bounds_.empty() ? sceneryBounds_ : bounds_);
        level.nodeArt = std::move(nodeArt_);
        level.sight = SightTest::Exact;
        level.engine = tree_.version() == 3 ? Engine::Godot3 : Engine::Godot;
        level.layerNames = tree_.project().layerNames();
        level.rays = listRays();
        return level;
    }

private:
    ObjectInfo describe(int node, bool isFixed) const {
        const NodeLook& look = level_.looks[node];
        return {.id = tree_[node].path,
                .visible = look.isVisible,
                .opacity = qAlpha(look.tint) / 255.0,
                .isFixed = isFixed,
                .editorId = tree_[node].path,
                .depth = look.depth()};
    }

    void addTileSetArt(const TileMapLayer& layer) {
        const auto isImage = [](const auto& entry) { return entry.second.scene == nullptr; };
        if (layer.tileSet == nullptr || std::ranges::none_of(layer.tileSet->tiles, isImage))
            return;
        std::shared_ptr<const Art>& art = tileSetArt_[layer.tileSet];
        if (!art) {
            Art built = buildTileSetArt(*layer.tileSet, tree_.file().path, tree_.project());
            nameFrames(built, tree_.file().path, builder_.reading());
            markAsEngineFile(built, tree_.file().path);
            art = std::make_shared<Art>(std::move(built));
        }
        nodeArt_.insert(tree_[layer.node].path, art);
        nodeArt_.insert(nameTileLayer(tree_, layer), art);
    }

    void addBodies(const QString& layer, const LayerRole& role, bool (*belongs)(const Node&),
                   const std::optional<Problem>& unread = {}) {
        const auto isListed = [&](const CharacterNodes& object) {
            return belongs(tree_[object.anchor]);
        };
        if (!unread && std::ranges::none_of(level_.objects, isListed))
            return;
        builder_.beginLayer(
            {.name = layer, .kind = LayerKind::Objects, .role = role, .fixed = role.blocksSight});
        if (unread)
            builder_.noteUnread(*unread);
        for (std::size_t index = 0; index < arts_.size(); ++index)
            if (isListed(level_.objects[index]))
                addBody(level_.objects[index], arts_[index]);
    }

    void addBody(const CharacterNodes& object, const ObjectArt& art) {
        const Node& anchor = tree_[object.anchor];
        ObjectInfo info = describe(art.isDrawnFromShapes ? object.anchor : object.mainSprite,
                                   isFixedBody(anchor));
        info.id = info.editorId = anchor.path;
        if (art.isDrawnFromShapes) {
            info.opacity = anchor.isArea() ? 0.12 : 0.35;
            info.visible = true;
        }
        const Frame& frame = art.art->frames[art.frame];
        // A sprite's origin follows the pivots of its frames only while it is on one.
        const Vec2 origin = snapped(art.toScene.inverse()(anchor.toScene.shift), 1e4);
        const bool isOnPivot = frame.pivot && (*frame.pivot - origin).length() < 1e-3;
        Pose pose = toPose(art.toScene, isOnPivot ? *frame.pivot : origin);
        pose.position = snapped(anchor.toScene.shift, 1e6);
        builder_.addArtObject(info, art.source, art.art, art.frame, pose);
        if (!art.source.node.isEmpty())
            nodeArt_.insert(art.source.node, art.art);
        const Hitboxes& shapes = art.art->shapes->frames[art.frame].shapes;
        if (!anchor.isArea() || !art.isDrawnFromShapes)
            bounds_ = enclosing(bounds_, anchor.isArea() || shapes.empty()
                                             ? transformBox(frame.picture->box(), art.toScene)
                                             : computeBodyBounds(shapes, art.toScene));
    }

    static Box computeBodyBounds(Hitboxes shapes, const Affine& toScene) {
        std::erase_if(shapes, [](const Hitbox& hitbox) {
            return hitbox.role != HitboxRole::Body || hitbox.isOff;
        });
        return computeShapeBounds(shapes, toScene);
    }

    void addScenery() {
        QSet<int> usedSprites;
        for (std::size_t index = 0; index < arts_.size(); ++index)
            if (!arts_[index].isDrawnFromShapes)
                usedSprites << level_.objects[index].mainSprite;
        bool hasLayer = false;
        for (int node = 0; node < tree_.size(); ++node) {
            const bool isHiddenPart = level_.anchors[node] >= 0 && !level_.looks[node].isVisible;
            if (tree_[node].kind == NodeKind::Plain || usedSprites.contains(node) || isHiddenPart)
                continue;
            const Scenery scenery = readScenery(level_, node);
            if (!scenery.picture)
                continue;
            if (!std::exchange(hasLayer, true))
                builder_.beginLayer(
                    {.name = "Art", .kind = LayerKind::Objects, .role = LayerRole()});
            const QString name = "tile:" + tree_[node].path;
            const Box box = builder_.tileBox(name, [&] { return scenery.picture; });
            const bool isFlat = std::abs(cross(scenery.toScene.x, scenery.toScene.y)) < 1e-9;
            const Vec2 origin =
                isFlat ? Vec2()
                       : snapped(scenery.toScene.inverse()(tree_[node].toScene.shift), 1e4);
            if (!isFlat)
                builder_.addTileObject(describe(node, true), name, toPose(scenery.toScene, origin));
            sceneryBounds_ = enclosing(sceneryBounds_, transformBox(box, scenery.toScene));
        }
    }

    void addOccluders() {
        bool hasLayer = false;
        for (int node = 0; node < tree_.size(); ++node) {
            const int anchor = level_.anchors[node];
            // A character's own shadow would block every line to it.
            if (!tree_[node].is("LightOccluder2D") || !level_.looks[node].isVisible ||
                (anchor >= 0 && !isFixedBody(tree_[anchor])))
                continue;
            for (const HitShape& shape :
                 readOccluderShapes(findShapeResource(SceneState(tree_), node))) {
                if (!std::exchange(hasLayer, true))
                    builder_.beginLayer({.group = occluderGroup(),
                                         .name = "Nodes",
                                         .kind = LayerKind::Objects,
                                         .visible = false,
                                         .role = LayerRole(),
                                         .fixed = true});
                Ring points = shape.ring(0);
                std::ranges::transform(points, points.begin(), tree_[node].toScene);
                builder_.addOutline(describe(node, true),
                                    shape.isRegion() ? ShapeKind::Polygon : ShapeKind::Wall,
                                    points);
            }
        }
    }

    /// Why the level may collide with more than could be read.
    std::optional<Problem> findUnreadParts() const {
        std::vector<int> nodes;
        for (int node = 0; node < tree_.size(); ++node)
            if (!tree_[node].unreadScene.isEmpty() && !level_.looks[node].isInterface)
                nodes.push_back(node);
        const std::optional<Problem> scenes = reportUnreadScenes(tree_, nodes);
        const std::optional<Problem> shapes = objectArt_.leftOut.report(tree_);
        return scenes ? scenes : shapes;
    }

    void warnOfUnknowns() {
        QStringList unread;
        if (std::ranges::any_of(tree_.nodes(),
                                [](const Node& node) { return bool(node["script"]); }))
            unread << "its scripts";
        if (QStringList files = objectArt_.unreadAnimations; !files.isEmpty()) {
            files.removeDuplicates();
            unread << "the binary or missing animations in " + listFirstFew(files);
        }
        if (!unread.isEmpty())
            builder_.warn(listed(unread) + " cannot be read, so what they create, move or switch "
                                           "while the game runs is unknown; "
                                           "this is the level as it is saved");
    }

    std::vector<LevelRay> listRays() const {
        static const QRegularExpression sightWords =
            makeWordPattern("\\w*sight|los|vision|sees?|eyes?|looks?|view");
        std::vector<LevelRay> rays;
        for (const Node& node : tree_.nodes()) {
            if (!node.is("RayCast2D"))
                continue;
            const LevelRay ray{node.path, readLayerBits(node["collision_mask"]),
                               splitNameIntoWords(node.name).contains(sightWords)};
            const auto sameMask = std::ranges::find(rays, ray.mask, &LevelRay::mask);
            if (sameMask != rays.end() && ray.isForSight && !sameMask->isForSight)
                *sameMask = ray;
            else if (sameMask == rays.end() && std::ssize(rays) < collisionLayerCount)
                rays.push_back(ray);
        }
        return rays;
    }

    LevelNodes level_;
    const NodeTree& tree_;
    LevelBuilder builder_;
    ObjectArtReader objectArt_;
    /// One for each of the level's objects.
    std::vector<ObjectArt> arts_;
    QHash<QString, std::shared_ptr<const Art>> nodeArt_;
    std::map<const TileSet*, std::shared_ptr<const Art>> tileSetArt_;
    Box bounds_;
    Box sceneryBounds_;
};

} // namespace

Level readGodotLevel(const QByteArray& bytes, const QString& path, const QString& /*name*/,
                     ReadContext& reading) {
    Project project(path, reading);
    return GodotLevelReader(project, project.parse(bytes, path)).read();
}

} // namespace hitscope::godot
