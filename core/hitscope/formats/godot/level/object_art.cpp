#include <hitscope/formats/godot/level/object_art.h>

#include <hitscope/formats/godot/physics.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/raster/shape_picture.h>
#include <hitscope/raster/shape_placing.h>

namespace hitscope::godot {
namespace {

/// The colour of collision shapes in Godot's editor.
constexpr QRgb shapeColour = 0xff0099b3;

/// Whether a level that sets this property of an instance's node changes its frames or shapes.
/// Transforms are compared instead.
bool changesCharacter(const QString& key) {
    static const QSet<QString> keys{
        "collision_layer", "collision_mask", "monitoring", "monitorable",
        "freeze",          "freeze_mode",    "mode",       "shape",
        "polygon",         "build_mode",     "disabled",   "one_way_collision",
        "texture",         "hframes",        "vframes",    "region_enabled",
        "region_rect",     "centered",       "offset",     "flip_h",
        "flip_v",          "sprite_frames",  "frames",     "animation",
        "libraries",       "root_node"};
    return keys.contains(key) || key.startsWith("anims/") || key.startsWith("libraries/");
}

bool canShowSprite(LevelNodes& level, int sprite) {
    const SceneState saved(level.tree);
    const SpriteFrame frame =
        level.sprites.read(saved, sprite, level.sprites.findShownCell(saved, sprite));
    return frame.art.picture && !decompose(frame.toScene).isSkewed;
}

/// Makes the texels those of the box round the shapes, turned as the anchor is.
void measureFromShapes(ShapedScene& scene) {
    const Affine& anchor = scene.tree[scene.nodes.anchor].toScene;
    const Affine axes = Affine{.shift = anchor.shift} * turning(decompose(anchor).radians);
    Box bounds;
    for (const Moment& moment : scene.moments)
        for (const PlacedShapeNode& placed : *moment.shapes)
            bounds = enclosing(
                bounds, computeShapeBounds({placed.hitbox}, axes.inverse() * placed.toScene));
    for (Moment& moment : scene.moments)
        moment.sprite.toScene = axes * Affine{.shift = toVec(bounds.topLeft())};
}

PicturePtr drawShapes(const HitboxSheetPtr& sheet, std::size_t frame) {
    const Hitboxes& shapes = sheet->frames[frame].shapes;
    // A body's detection zone would hide the body.
    const bool hasBody = std::ranges::count(shapes, HitboxRole::Body, &Hitbox::role) > 0;
    return drawShapesInFrame({sheet, &shapes}, shapeColour, [hasBody](const Hitbox& hitbox) {
        return !hitbox.isOff && (!hasBody || hitbox.role == HitboxRole::Body);
    });
}

} // namespace

ShapedScene readObjectScene(LevelNodes& level, const CharacterNodes& object) {
    CharacterNodes nodes = object;
    if (nodes.mainSprite >= 0 && !canShowSprite(level, nodes.mainSprite)) {
        nodes.mainSprite = -1;
        nodes.sprites.clear();
    }
    ShapedScene scene(level.tree, nodes, level.sprites);
    if (nodes.mainSprite < 0)
        measureFromShapes(scene);
    return scene;
}

const ObjectArtReader::Character& ObjectArtReader::readCharacter(const TextResource& scene) {
    const auto [known, isNew] = characters_.try_emplace(&scene);
    Character& character = known->second;
    if (!isNew)
        return character;
    character.tree =
        std::make_unique<NodeTree>(level_.tree.project(), scene, RootPosition::AtOrigin);
    character.nodes = findSceneCharacter(*character.tree);
    if (character.nodes.mainSprite < 0)
        return character;
    const ShapedScene shaped(*character.tree, character.nodes, level_.sprites);
    SceneArt built = buildSceneArt(shaped);
    const auto isWithinLimits = [](const HitboxFrame& frame) {
        return describeExceededFrameLimit(frame.shapes).isEmpty();
    };
    const auto lacksPicture = [](const Moment& moment) {
        return moment.animation < 0 && moment.sprite.failure;
    };
    character.savedFrame = built.frameOfMoment[shaped.savedMoment];
    if (std::ranges::any_of(shaped.moments, lacksPicture) ||
        !built.art.frames[character.savedFrame].picture ||
        !std::ranges::all_of(built.art.shapes->frames, isWithinLimits))
        return character;
    character.texelsToSprite = (*character.tree)[character.nodes.mainSprite].toScene.inverse() *
                               shaped.moments[shaped.savedMoment].sprite.toScene;
    markAsEngineFile(built.art, scene.path);
    character.art = std::make_shared<Art>(std::move(built.art));
    return character;
}

bool ObjectArtReader::isUnchangedInstance(const CharacterNodes& object,
                                          const Character& character) const {
    const NodeTree& tree = level_.tree;
    const NodeTree& own = *character.tree;
    const CharacterNodes& nodes = character.nodes;
    if (!character.art || object.mainSprite < 0 || object.shapes.size() != nodes.shapes.size() ||
        decompose(tree[object.mainSprite].toScene).isSkewed)
        return false;
    const auto findInLevel = [&](int node) { return tree.find(object.top, own[node].path); };
    const auto isUnchanged = [&](int node) {
        const int instance = findInLevel(node);
        if (instance < 0 || tree[instance].sections.size() < own[node].sections.size())
            return false;
        for (const Section* section :
             std::span(tree[instance].sections).subspan(own[node].sections.size()))
            if (std::ranges::any_of(section->properties, changesCharacter, &Property::key))
                return false;
        return true;
    };
    if (findInLevel(nodes.mainSprite) != object.mainSprite || !isUnchanged(nodes.mainSprite) ||
        !std::ranges::all_of(nodes.players, isUnchanged))
        return false;
    const Affine ownToSprite = own[nodes.mainSprite].toScene.inverse();
    const Affine levelToSprite = tree[object.mainSprite].toScene.inverse();
    return std::ranges::all_of(nodes.shapes, [&](int shape) {
        const int instance = findInLevel(shape);
        return std::ranges::binary_search(object.shapes, instance) && own[shape].parent >= 0 &&
               isUnchanged(shape) && isUnchanged(own[shape].parent) &&
               isRemovedFromPhysics(tree, tree[instance].parent) ==
                   isRemovedFromPhysics(own, own[shape].parent) &&
               isSameTransform(ownToSprite * own[shape].toScene,
                               levelToSprite * tree[instance].toScene);
    });
}

ObjectArt ObjectArtReader::read(const CharacterNodes& object) {
    const NodeTree& tree = level_.tree;
    const TextResource* scene = object.top > 0 ? tree[object.top].scene : nullptr;
    if (scene == nullptr || object.mainSprite < 0 ||
        !isUnchangedInstance(object, readCharacter(*scene)))
        return readOwnArt(object);
    const Character& character = readCharacter(*scene);
    const bool isDefaultFrame = character.savedFrame == findFrame(*character.art, {});
    return {{{scene->path},
             isDefaultFrame ? QString() : character.art->frames[character.savedFrame].name},
            character.art,
            character.savedFrame,
            tree[object.mainSprite].toScene * character.texelsToSprite};
}

ObjectArt ObjectArtReader::readOwnArt(const CharacterNodes& object) {
    const ShapedScene scene = readObjectScene(level_, object);
    SceneArt built = buildSceneArt(scene);
    leftOut.add(scene.leftOut);
    leftOut.add(built.leftOut);
    unreadAnimations << scene.unreadAnimations;
    Art& art = built.art;
    const QString& path = level_.tree.file().path;
    markAsEngineFile(art, path);
    for (std::size_t frame = 0; frame < art.frames.size(); ++frame)
        if (!art.frames[frame].picture)
            art.frames[frame].picture = drawShapes(art.shapes, frame);
    const int frame = built.frameOfMoment[scene.savedMoment];
    const QString name = frame == findFrame(art, {}) ? QString() : art.frames[frame].name;
    return {{.file = {path}, .frame = name, .node = level_.tree[object.anchor].path},
            std::make_shared<Art>(std::move(art)),
            frame,
            scene.moments[scene.savedMoment].sprite.toScene,
            scene.nodes.mainSprite < 0};
}

} // namespace hitscope::godot
