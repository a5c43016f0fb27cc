#include <hitscope/collision/layered_parts.h>

#include <hitscope/raster/tile_shapes.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

using PartOwner = LayeredPart::Owner;

bool belongsTo(const Hitbox& hitbox, const LayeredPart& part) {
    return hitbox.role == part.role && hitbox.layers == part.layers;
}

void addPartOf(std::vector<LayeredPart>& parts, const Hitbox& hitbox, PartOwner owner) {
    const auto hasShape = [&](const LayeredPart& one) { return belongsTo(hitbox, one); };
    const auto part = std::ranges::find_if(parts, hasShape);
    if (part == parts.end())
        parts.push_back({owner, describeHitbox(hitbox), hitbox.role, hitbox.layers});
    else if (part->title != describeHitbox(hitbox))
        part->title = roleWords()[static_cast<int>(hitbox.role)] + " shapes";
}

} // namespace

PlacedHitbox LayeredPart::representative() const {
    static const HitShape square(HitShapeKind::Rect, {0, 0, 1, 1});
    static const std::array<Hitbox, 4> byRole{{{square, {}, HitboxRole::Body},
                                               {square, {}, HitboxRole::Hit},
                                               {square, {}, HitboxRole::Hurt},
                                               {square, {}, HitboxRole::Sensor}}};
    return {.placed = {square},
            .hitbox = &byRole[static_cast<std::size_t>(role)],
            .layers = isLevel ? asLayersOfLevel(layers, role) : layers};
}

std::vector<LayeredPart> listLayeredParts(const Sprite& sprite, PairTest test) {
    const ColliderForm form = chooseColliderForm(
        sprite, {.test = test == PairTest::Boxes ? PairTest::Boxes : PairTest::Hitboxes});
    // Layers that are set on the shapes of an art file can be exported with them.
    const bool takesLayersOnShapes =
        std::holds_alternative<FileArt>(sprite.art) && !sprite.physics.layers;
    std::vector<LayeredPart> parts;
    bool usesLayersOfSprite = false;
    if (form.shapes) {
        for (const HitboxFrame& frame : sprite.sheet()->frames)
            for (const Hitbox& hitbox : frame.shapes) {
                if (hitbox.layers || takesLayersOnShapes)
                    addPartOf(parts, hitbox, PartOwner::Shapes);
                else
                    usesLayersOfSprite = true;
            }
    } else if (form.tiles) {
        for (const Hitbox& hitbox : form.tiles->representatives()) {
            if (hitbox.layers)
                addPartOf(parts, hitbox, PartOwner::Tiles);
            else
                usesLayersOfSprite = true;
        }
    }
    if (usesLayersOfSprite || parts.empty())
        parts.insert(parts.begin(), {.layers = sprite.physics.layers});
    for (LayeredPart& part : parts)
        part.isLevel = form.isLevel();
    return parts;
}

void setPartLayers(HitboxSheet& sheet, const LayeredPart& part,
                   const std::optional<CollisionLayers>& layers) {
    for (HitboxFrame& frame : sheet.frames)
        for (Hitbox& hitbox : frame.shapes)
            if (belongsTo(hitbox, part))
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
