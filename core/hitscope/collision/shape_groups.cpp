#include <hitscope/collision/shape_groups.h>

#include <hitscope/raster/tile_shapes.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

using GroupOwner = ShapeGroup::Owner;

bool belongsTo(const Hitbox& hitbox, const ShapeGroup& group) {
    return hitbox.role == group.role && hitbox.layers == group.layers;
}

void addToGroups(std::vector<ShapeGroup>& groups, const Hitbox& hitbox, GroupOwner owner) {
    const auto hasShape = [&](const ShapeGroup& one) { return belongsTo(hitbox, one); };
    const auto group = std::ranges::find_if(groups, hasShape);
    if (group == groups.end())
        groups.push_back({owner, describeHitbox(hitbox), hitbox.role, hitbox.layers});
    else if (group->title != describeHitbox(hitbox))
        group->title = roleWords()[static_cast<int>(hitbox.role)] + " shapes";
}

} // namespace

PlacedHitbox ShapeGroup::representative() const {
    static const HitShape square(HitShapeKind::Rect, {0, 0, 1, 1});
    return {.placed = {square},
            .role = role,
            .layers = isLevel ? asLayersOfLevel(layers, role) : layers};
}

std::vector<ShapeGroup> listShapeGroups(const Sprite& sprite, PairTest test) {
    const ColliderGeometry geometry = chooseColliderGeometry(
        sprite, {.test = test == PairTest::Boxes ? PairTest::Boxes : PairTest::Hitboxes});
    const CollisionFilter& filter = sprite.physics.filter;
    // Layers that are set on the shapes of an art file can be exported with them.
    const bool takesLayersOnShapes = std::holds_alternative<FileArt>(sprite.art) && !filter.layers;
    std::vector<ShapeGroup> groups;
    bool usesLayersOfSprite = false;
    if (geometry.shapes) {
        for (const HitboxFrame& frame : sprite.sheet()->frames)
            for (const Hitbox& hitbox : frame.shapes) {
                if (hitbox.layers || takesLayersOnShapes)
                    addToGroups(groups, hitbox, GroupOwner::Shapes);
                else
                    usesLayersOfSprite = true;
            }
    } else if (geometry.tiles) {
        for (const Hitbox& hitbox : geometry.tiles->representatives()) {
            if (hitbox.layers)
                addToGroups(groups, hitbox, GroupOwner::Tiles);
            else
                usesLayersOfSprite = true;
        }
    }
    if (usesLayersOfSprite || groups.empty())
        groups.insert(groups.begin(),
                      {.role = filter.isSensor ? HitboxRole::Sensor : HitboxRole::Body,
                       .layers = filter.layers});
    for (ShapeGroup& group : groups)
        group.isLevel = geometry.isLevel();
    return groups;
}

void setGroupLayers(HitboxSheet& sheet, const ShapeGroup& group,
                    const std::optional<CollisionLayers>& layers) {
    for (HitboxFrame& frame : sheet.frames)
        for (Hitbox& hitbox : frame.shapes)
            if (belongsTo(hitbox, group))
                hitbox.layers = layers;
}

LayerNames collectLayerNames(const Scene& scene) {
    LayerNames names;
    for (const Sprite& sprite : scene.sprites)
        if (sprite.loaded.engineShapes)
            names.insert(sprite.loaded.engineShapes->layerNames);
    names.insert(scene.settings.layerNames);
    return names;
}

} // namespace hitscope
