#include <hitscope/formats/godot/level/tile_sprites.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/level/tile_layout.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/scene/hitbox_edits.h>

#include <QtMath>

namespace hitscope::godot {
namespace {

class TileLayerReader {
public:
    TileLayerReader(LevelBuilder& builder, const LevelNodes& level, const TileMapLayer& layer)
        : builder_(builder), tree_(level.tree), layer_(layer), node_(tree_[layer.node]),
          look_(level.looks[layer.node]), layout_(node_, *layer.tileSet),
          key_(nameTileLayer(tree_, layer)) {
        const bool usesParent = node_["collision_use_parent"].flagOr(false) && node_.parent >= 0 &&
                                tree_[node_.parent].isCollisionObject();
        role_ = usesParent && tree_[node_.parent].isArea() ? HitboxRole::Sensor : HitboxRole::Body;
        moves_ = node_["collision_use_kinematic"].flagOr(false) ||
                 node_["collision_animatable"].flagOr(false) ||
                 node_["use_kinematic_bodies"].flagOr(false);
        if (layer.tileSet->version == 3)
            mapLayers_ = usesParent
                             ? readOwnerLayers(SceneState(tree_), node_.parent, role_)
                             : CollisionLayers{.layer = readLayerBits(node_["collision_layer"]),
                                               .mask = readLayerBits(node_["collision_mask"]),
                                               .bodyType = BodyType::Static};
    }

    Box add() {
        placeCells();
        const bool hasShapes = std::ranges::any_of(
            tiles_.solids, [](const TileSolid& solid) { return !solid.hitboxes.empty(); });
        const bool isSolid = hasShapes && layer_.collides && layer_.isEnabled;
        const Pose pose = toPose(node_.toScene);
        const QRgb tint = tinted(look_.tint, layer_.tint);
        builder_.beginLayer({.name = key_,
                             .visible = look_.isVisible && layer_.isEnabled && !look_.isInterface,
                             .opacity = qAlpha(look_.tint) / 255.0 * qAlpha(layer_.tint) / 255.0,
                             .role = LayerRole{.collides = isSolid,
                                               .blocksSight = isSolid && role_ == HitboxRole::Body},
                             .depth = look_.depth(layer_.z),
                             .fixed = true});
        reportProblems(isSolid);
        if (const auto side = layout_.squareSide(); side && pose.scale.x == pose.scale.y)
            builder_.setGridSquareIfUnset(*side * std::abs(pose.scale.x));
        tiles_.tint = tint | ~RGB_MASK;
        tiles_.cellOutline = layout_.cellOutline();
        tiles_.cell = builder_.rasteriseCell(tiles_.cellOutline);
        TileLayer occluders{.tileImages = occluderImages_, .hasCells = false};
        for (const TilePlacement& placement : tiles_.placements)
            if (!occluderImages_[placement.imageIndex].part.empty())
                occluders.placements.push_back(placement);
        const Box frame = computeFrame();
        builder_.addTiles(std::move(tiles_), frame, pose);
        if (!occluders.placements.empty() && layer_.isEnabled) {
            builder_.beginLayer({.group = occluderGroup(),
                                 .name = key_,
                                 .kind = LayerKind::Image,
                                 .visible = false,
                                 .role = LayerRole(),
                                 .depth = look_.depth(layer_.z),
                                 .fixed = true});
            builder_.addTiles(std::move(occluders), {}, pose);
        }
        return transformBox(frame, node_.toScene);
    }

private:
    /// A tile, its flips, and the fraction of a pixel at which it lies.
    using Variant = std::tuple<const Tile*, bool, bool, bool, int, int>;

    void placeCells() {
        builder_.spendTiles(std::ssize(layer_.cells));
        std::vector<int> zOfVariant;
        std::map<Variant, std::uint32_t> variants;
        tiles_.placements.reserve(layer_.cells.size());
        for (const TileCell& cell : layer_.cells) {
            const Tile* tile = layer_.tileSet->find(cell.tile);
            const Vec2 place = layout_.locate(cell.cell);
            if (tile == nullptr || tile->scene != nullptr)
                continue;
            if (!(place.length() < limits::coordinate)) {
                isOutOfRange_ = true;
                continue;
            }
            const Point at = pixelAt(place);
            const Vec2 fraction = place - toVec(at);
            const Variant variant{tile,
                                  cell.flips.diagonal,
                                  cell.flips.horizontal,
                                  cell.flips.vertical,
                                  qRound(fraction.x * 1024),
                                  qRound(fraction.y * 1024)};
            const auto [found, isNew] =
                variants.try_emplace(variant, static_cast<std::uint32_t>(variants.size()));
            if (isNew) {
                addVariant(*tile, cell.flips, fraction);
                zOfVariant.push_back(tile->z);
            }
            tiles_.placements.push_back({at, found->second, cell.cell});
        }
        std::ranges::stable_sort(tiles_.placements, {}, [&](const TilePlacement& placement) {
            return std::tuple(zOfVariant[placement.imageIndex], placement.at.y, placement.at.x);
        });
    }

    void addVariant(const Tile& tile, Flips flips, Vec2 fraction) {
        builder_.spendDistinctTile();
        builder_.reading().progress().check();
        const Affine toCell = Affine{.shift = fraction} * layout_.placeShapes(tile, flips);
        TileSolid solid;
        std::vector<HitShape> occluders;
        try {
            for (const Hitbox& hitbox : tile.shapes)
                solid.hitboxes.push_back(placeHitbox(hitbox, toCell));
            for (const HitShape& occluder : tile.occluders)
                occluders.push_back(transformed(occluder, toCell));
        } catch (const std::invalid_argument& error) {
            leftOut_[QString::fromUtf8(error.what())] << inQuotes(tile.name);
        }
        std::vector<HitShape> shapes;
        std::ranges::transform(solid.hitboxes, std::back_inserter(shapes), &Hitbox::shape);
        solid.shapes = rasterise(shapes);
        occluderImages_.push_back(rasterise(occluders));
        tiles_.solids.push_back(std::move(solid));
        tiles_.tileImages.push_back(drawTile(tile, flips, fraction));
        tiles_.names << "tile " + tile.name;

        if (!tile.leftOutReason.isEmpty())
            leftOut_[tile.leftOutReason] << inQuotes(tile.name);
        hasUnreadShape_ = hasUnreadShape_ || tile.hasUnreadShape;
        hasOffsetShape_ =
            hasOffsetShape_ || (mapLayers_ && !tile.shapes.empty() && tile.pictureOffset != Vec2());
    }

    Hitbox placeHitbox(const Hitbox& ofTile, const Affine& toCell) const {
        Hitbox hitbox = transformed(ofTile, toCell);
        hitbox.role = role_;
        if (mapLayers_)
            hitbox.layers = mapLayers_;
        else
            // In Godot 4 a one-way tile stops what falls, however it is flipped.
            hitbox.oneWay = ofTile.oneWay;
        if (moves_ && hitbox.layers && hitbox.layers->bodyType == BodyType::Static)
            hitbox.layers->bodyType = BodyType::Animatable;
        return hitbox;
    }

    TileImage rasterise(const std::vector<HitShape>& shapes) {
        std::vector<Ring> polygons;
        std::vector<Ring> paths;
        for (const HitShape& shape : shapes)
            if (shape.isRegion())
                polygons.push_back(shape.ring(0.02));
            else
                paths.push_back(shape.ring(0.02));
        return builder_.rasterise(polygons, paths);
    }

    TileImage drawTile(const Tile& tile, Flips cellFlips, Vec2 fraction) {
        const auto [corner, flips] = layout_.placePicture(tile, cellFlips);
        const Texture& texture = tile.texture;
        if (texture.failure) {
            tiles_.missingArt = texture.failure;
            return builder_.rasteriseCell(layout_.cellOutline());
        }
        if (texture.page.isNull())
            return {};
        TileImage image{texture.page, texture.region.stored,
                        pixelAt(corner + fraction + Vec2{0.5, 0.5} * (1 - 1e-6)),
                        qAlpha(tile.tint)};
        const bool isTinted = (tile.tint | ~RGB_MASK) != 0xffffffff;
        if (texture.region.uprightBox() != Box{0, 0, texture.region.width, texture.region.height}) {
            builder_.spendPixels(texture.region.width, texture.region.height);
            image.image = texture.toImage();
            image.part = toBox(image.image.rect());
        }
        if (flips != Flips() || isTinted)
            builder_.flip(image, flips);
        if (isTinted)
            for (QRgb& texel : std::span(editTexelRow(image.image, 0), image.part.area()))
                texel = tinted(texel, tile.tint);
        return image;
    }

    Box computeFrame() const {
        Box frame;
        for (const TilePlacement& placement : tiles_.placements)
            frame = enclosing(frame, enclosing(tiles_.cell.box(),
                                               tiles_.solids[placement.imageIndex].shapes.box())
                                         .moved(placement.at));
        return frame;
    }

    void reportProblems(bool isSolid) {
        const QString layer = "the tile map " + inQuotes(key_);
        if (!layer_.unreadReason.isEmpty())
            builder_.warnOfUnread(layer + " lacks tiles: " + layer_.unreadReason);
        if (isOutOfRange_)
            builder_.warnOfUnread(layer + " has cells past the limit of ±" +
                                  grouped(limits::coordinate) + " on coordinates");
        if (decompose(node_.toScene).isSkewed)
            builder_.warnOfUnread(layer +
                                  " is skewed or scaled to nothing, which Hitscope cannot show");
        if (tiles_.missingArt)
            builder_.reading().warn(tiles_.missingArt->file, tiles_.missingArt->cause,
                                    tiles_.missingArt->place);
        for (auto& [reason, tiles] : leftOut_) {
            tiles.removeDuplicates();
            const QString cause = "in " + layer + ", a shape of " +
                                  (tiles.size() == 1 ? "the tile " : "each of the tiles ") +
                                  listFirstFew(tiles) + " is left out: " + reason;
            if (hasUnreadShape_)
                builder_.warnOfUnread(cause);
            else
                builder_.warn(cause);
        }
        if (isSolid && hasOffsetShape_)
            builder_.warn("some solid tiles have a tex_offset, which moves their shapes in Godot "
                          "3.6 and not in 3.2; they lie as in 3.2");
        if (isSolid && node_["compatibility_mode"].flagOr(false))
            builder_.warn(layer + " is in compatibility mode, in which the engine may shift "
                                  "flipped tiles otherwise than here");
    }

    LevelBuilder& builder_;
    const NodeTree& tree_;
    const TileMapLayer& layer_;
    const Node& node_;
    const NodeLook& look_;
    TileLayout layout_;
    QString key_;
    HitboxRole role_ = HitboxRole::Body;
    bool moves_ = false;
    /// Set in Godot 3, where layers belong to the tile map.
    std::optional<CollisionLayers> mapLayers_;
    TileLayer tiles_;
    std::vector<TileImage> occluderImages_;
    /// The names of tiles, by the reason why they lack a shape.
    std::map<QString, QStringList> leftOut_;
    bool hasUnreadShape_ = false;
    bool hasOffsetShape_ = false;
    bool isOutOfRange_ = false;
};

} // namespace

QString nameTileLayer(const NodeTree& tree, const TileMapLayer& layer) {
    const QString& path = layer.node == 0 ? tree[0].name : tree[layer.node].path;
    return layer.name.isEmpty() ? path : path + '/' + layer.name;
}

Box addTileLayer(LevelBuilder& builder, const LevelNodes& level, const TileMapLayer& layer) {
    if (layer.tileSet != nullptr)
        return TileLayerReader(builder, level, layer).add();
    if (!layer.unreadReason.isEmpty()) {
        const QString key = nameTileLayer(level.tree, layer);
        builder.beginLayer({.name = key, .role = LayerRole{.collides = true, .blocksSight = true}});
        builder.warnOfUnread("the tile map " + inQuotes(key) +
                             " is left out: " + layer.unreadReason);
    }
    return {};
}

Pose toPose(const Affine& transform, Vec2 origin) {
    const TurnAndScale parts = decompose(transform);
    return {snapped(transform(origin), 1e6), snapped(qRadiansToDegrees(parts.radians), 1e6),
            parts.scale, origin};
}

} // namespace hitscope::godot
