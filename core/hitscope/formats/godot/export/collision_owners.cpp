#include <hitscope/formats/godot/export/collision_owners.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/scene/words.h>

namespace hitscope::godot {

void CollisionOwners::writeLayers(const std::vector<PlannedShape>& plan) {
    std::map<int, std::vector<QByteArray>> wanted;
    for (const PlannedShape& shape : plan) {
        const int owner = shape.existing >= 0 && !shape.wanted.empty()
                              ? scene_.findOwner(scene_.shapes[shape.existing])
                              : -1;
        if (owner < 0)
            continue;
        keptOwners_.insert(owner);
        wanted[owner].push_back(shape.newLayers
                                    ? writeLayerLines(*shape.newLayers, nodes_[owner].isArea())
                                    : currentLayerLines(owner));
    }
    for (const auto& [owner, lines] : wanted) {
        const QByteArray old = currentLayerLines(owner);
        const auto changed =
            std::ranges::find_if(lines, [&](const QByteArray& one) { return one != old; });
        if (changed == lines.end())
            continue;
        if (std::ranges::count(lines, *changed) != std::ssize(lines))
            shapes_.note("the shapes of " + inQuotes(nodes_[owner].name) +
                         " share its layers, so all of them change");
        setLayers(owner, *changed);
    }
}

void CollisionOwners::setLayers(int owner, const QByteArray& lines) {
    editor_.changeNode(owner, listLayerProperties(), lines);
    changedLayers_[owner] = lines;
}

QByteArray CollisionOwners::currentLayerLines(int owner) const {
    const Node& node = nodes_[owner];
    const auto changed = changedLayers_.find(owner);
    return changed != changedLayers_.end()
               ? changed->second
               : writeLayerLines(readOwnerLayers(SceneState(scene_.tree), owner, HitboxRole::Body),
                                 node.isArea());
}

/// Whether a new shape can go into this body or area. All of a sprite's body shapes share one.
bool CollisionOwners::canOwn(int owner, const Hitbox& hitbox) const {
    if (owner < 0 || !nodes_[owner].isCollisionObject())
        return false;
    const bool isArea = nodes_[owner].isArea();
    if (hitbox.role == HitboxRole::Sensor && !isArea)
        return false;
    return !isArea || !hitbox.layers ||
           currentLayerLines(owner) == writeLayerLines(*hitbox.layers, true);
}

std::optional<int> CollisionOwners::findOwner(const Hitbox& hitbox, const QString& name) const {
    std::vector<int> candidates;
    for (const ShapeNode& shape : scene_.shapes)
        if (shape.role == hitbox.role)
            candidates.push_back(nodes_[shape.node].parent);
    for (int above = std::max(scene_.nodes.mainSprite, scene_.nodes.anchor);
         hitbox.role == HitboxRole::Body && above >= top_; above = nodes_[above].parent)
        candidates.push_back(above);
    candidates.push_back(scene_.tree.find(top_, name));
    const auto found =
        std::ranges::find_if(candidates, [&](int owner) { return canOwn(owner, hitbox); });
    return found != candidates.end() ? std::optional(*found) : findAreaLeftEmpty(hitbox);
}

/// The area of the shape that this one replaces, if it keeps no other. The game's signals are
/// connected to it.
std::optional<int> CollisionOwners::findAreaLeftEmpty(const Hitbox& hitbox) const {
    for (const ShapeNode& shape : scene_.shapes) {
        const int owner = std::max(nodes_[shape.node].parent, 0);
        const bool isNamedForRole = roleWords().contains(nodes_[owner].name.toLower());
        const bool isReplaced =
            shape.role == hitbox.role || (shape.name == hitbox.name && !isNamedForRole);
        if (isReplaced && hitbox.role != HitboxRole::Body && nodes_[owner].isArea() &&
            !keptOwners_.contains(owner))
            return owner;
    }
    return std::nullopt;
}

CollisionOwner CollisionOwners::findOrAdd(const Hitbox& hitbox) {
    const HitboxRole role = hitbox.role;
    const bool isBody = role == HitboxRole::Body;
    const QByteArray layerLines =
        hitbox.layers ? writeLayerLines(*hitbox.layers, !isBody) : QByteArray();
    const std::pair key(role, layerLines);
    if (owners_.contains(key))
        return owners_[key];
    const QString name = QStringList{"Body", "Hit", "Hurt", "Sensor"}[static_cast<int>(role)];
    if (const std::optional<int> owner = findOwner(hitbox, name)) {
        const bool isArea = nodes_[*owner].isArea();
        if (hitbox.layers && currentLayerLines(*owner) != writeLayerLines(*hitbox.layers, isArea))
            setLayersUnlessShared(*owner, writeLayerLines(*hitbox.layers, isArea));
        if (isBody && isArea)
            shapes_.note(inQuotes(nodes_[*owner].name) +
                         " is an area, so a body shape in it only detects");
        keptOwners_.insert(*owner);
        owners_[key] = {nodes_[*owner].path, *owner};
        return owners_[key];
    }
    const bool isAttackOrTarget = role == HitboxRole::Hit || role == HitboxRole::Hurt;
    const HitboxRole opposite = role == HitboxRole::Hit ? HitboxRole::Hurt : HitboxRole::Hit;
    const auto isOnDefaultLayers = [&](const ShapeNode& shape) {
        return shape.role == opposite &&
               currentLayerLines(std::max(nodes_[shape.node].parent, 0)).isEmpty();
    };
    if (isAttackOrTarget && !hitbox.layers &&
        (owners_.contains({opposite, {}}) || std::ranges::any_of(scene_.shapes, isOnDefaultLayers)))
        shapes_.note("its hit shapes also meet its own hurt shapes; in area_entered, ignore an "
                     "area whose owner is this scene, or give the areas their collision layers");
    if (isBody)
        shapes_.note("the sprite has no body, so it gets a StaticBody2D, which other bodies "
                     "will run into");
    const auto writeProperties = [&](const QString&) { return QByteArray(layerLines); };
    owners_[key] = {editor_.addNode(name, isBody ? "StaticBody2D" : "Area2D", nodes_[top_].path,
                                    writeProperties),
                    top_};
    return owners_[key];
}

void CollisionOwners::setLayersUnlessShared(int owner, const QByteArray& lines) {
    if (keptOwners_.contains(owner))
        shapes_.note("the shapes of " + inQuotes(nodes_[owner].name) +
                     " share its layers, so the other layers of a new one are not written");
    else
        setLayers(owner, lines);
}

} // namespace hitscope::godot
