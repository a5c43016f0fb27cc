#include <hitscope/formats/godot/export/shape_plan.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

namespace hitscope::godot {

void refuseAsTooLarge(const NodeTree& tree, const QString& needs, int limit) {
    throw InputError(tree.file().path, {},
                     "it would need " + needs + ", and the limit is " + grouped(limit) +
                         "; export fewer frames, or give a shape the same name on each frame");
}

bool PlannedShape::isOn(int moment) const {
    const auto found = wanted.find(moment);
    return found != wanted.end() && !found->second.hitbox.isOff;
}

bool PlannedShape::changesGeometry() const {
    return std::ranges::any_of(wanted, [](const auto& entry) { return entry.second.isChanged; });
}

bool PlannedShape::changesSwitching() const {
    const auto isAsBefore = [&](const auto& entry) {
        return isOn(entry.first) == wasOn.contains(entry.first);
    };
    return !std::ranges::all_of(wanted, isAsBefore) ||
           !std::ranges::all_of(wasOn, [&](int moment) { return isOn(moment); });
}

ShapePlan::ShapePlan(const ShapedScene& scene) : scene_(scene), saved_(scene.tree) {
    for (int index = 0; index < std::ssize(scene.shapes); ++index)
        shapes.push_back({index});
}

const SceneState& ShapePlan::stateAt(int moment) const {
    return scene_.moments[moment].animation < 0 ? saved_ : states_.at(moment);
}

void ShapePlan::beginMoment(int moment) {
    moments_.push_back(moment);
    if (scene_.moments[moment].animation >= 0)
        states_.emplace(moment, scene_.stateAt(scene_.moments[moment]));
    // Light occluders only stood in for shapes, and stay as they are.
    for (const PlacedShapeNode& placed : *scene_.moments[moment].shapes)
        if (scene_.tree[scene_.shapes[placed.shape].node].isShape())
            shapes[placed.shape].wasOn.insert(moment);
}

Hitboxes ShapePlan::placeInScene(int moment, int shape) const {
    Hitboxes parts;
    try {
        for (const PlacedShapeNode& placed : scene_.place(stateAt(moment), shape))
            parts.push_back(transformed(placed.hitbox, placed.toScene));
    } catch (const std::invalid_argument&) {
        // An invalid shape, or one that is scaled to nothing, may still be replaced.
        parts.clear();
    }
    return parts;
}

void ShapePlan::keepShapes(int moment) {
    beginMoment(moment);
    for (PlannedShape& shape : shapes) {
        if (!shape.wasOn.contains(moment))
            continue;
        const Hitboxes parts = placeInScene(moment, shape.existing);
        if (parts.empty())
            shape.wasOn.erase(moment);
        else
            shape.wanted.emplace(moment, WantedShape{parts.front(), false});
    }
}

/// A role is only Hitscope's label for a shape in an area, to which the game's signals are
/// connected. The shape changes its area only if that is named for the old role.
bool ShapePlan::mayTakeRole(const ShapeNode& shape, HitboxRole role) const {
    if (shape.role == role)
        return true;
    const int owner = scene_.findOwner(shape);
    return role != HitboxRole::Body && owner >= 0 && scene_.tree[owner].isArea() &&
           !roleWords().contains(scene_.tree[owner].name.toLower());
}

bool ShapePlan::isFreeFor(const PlannedShape& shape, int moment, const Hitbox& hitbox) const {
    if (shape.wanted.contains(moment))
        return false;
    if (shape.existing < 0) {
        const Hitbox& first = shape.firstHitbox();
        return first.name == hitbox.name && first.role == hitbox.role && first.data == hitbox.data;
    }
    // A shape is named by its node's name, or by its path while another node has that name.
    const ShapeNode& own = scene_.shapes[shape.existing];
    const auto isNodeNameOrPath = [&](const QString& name) {
        return name == scene_.tree[own.node].name ||
               name == scene_.tree.pathBetween(scene_.nodes.top, own.node);
    };
    return scene_.tree[own.node].isShape() && mayTakeRole(own, hitbox.role) &&
           own.data == hitbox.data &&
           (own.name == hitbox.name ||
            (isNodeNameOrPath(hitbox.name) && isNodeNameOrPath(own.name)));
}

void ShapePlan::assign(PlannedShape& shape, int moment, const Hitbox& hitbox, bool isChanged) {
    shape.wanted.emplace(moment, WantedShape{hitbox, isChanged});
    if (!hitbox.layers)
        return;
    if (shape.existing < 0) {
        shape.newLayers = hitbox.layers;
        return;
    }
    const ShapeNode& own = scene_.shapes[shape.existing];
    const int owner = scene_.findOwner(own);
    if (owner < 0)
        return;
    // What an animation switches is not the saved value.
    const CollisionLayers now = readOwnerLayers(stateAt(moment), owner, own.role);
    CollisionLayers saved = readOwnerLayers(saved_, owner, own.role);
    const CollisionLayers before = saved;
    const auto takeIfChanged = [&](auto member) {
        if ((*hitbox.layers).*member != now.*member)
            saved.*member = (*hitbox.layers).*member;
    };
    takeIfChanged(&CollisionLayers::layer);
    takeIfChanged(&CollisionLayers::mask);
    takeIfChanged(&CollisionLayers::isMonitorable);
    if (!own.followsMonitoring)
        takeIfChanged(&CollisionLayers::isMonitoring);
    if (saved != before)
        shape.newLayers = saved;
}

/// Gives the node those of `unassigned` that it holds already, if all that it holds is wanted.
void ShapePlan::keepIfUnchanged(int index, int moment, Hitboxes& unassigned) {
    PlannedShape& shape = shapes[index];
    const auto isFree = [&](const Hitbox& hitbox) { return isFreeFor(shape, moment, hitbox); };
    if (std::ranges::none_of(unassigned, isFree))
        return;
    Hitboxes rest = unassigned;
    std::optional<Hitbox> kept;
    for (Hitbox& part : placeInScene(moment, index)) {
        const auto same = std::ranges::find_if(rest, [&](const Hitbox& hitbox) {
            part.name = hitbox.name;
            part.role = hitbox.role;
            return isFree(hitbox) && isSameHitbox(part, hitbox);
        });
        if (same == rest.end())
            return;
        kept = *same;
        rest.erase(same);
    }
    if (!kept)
        return;
    assign(shape, moment, *kept, false);
    unassigned = std::move(rest);
}

void ShapePlan::assignChanged(int moment, const Hitbox& hitbox) {
    // The lowest rank wins: a node that is on now, then one that is off, then a new one.
    std::optional<std::tuple<int, double, int>> best;
    for (int index = 0; index < std::ssize(shapes); ++index) {
        const PlannedShape& shape = shapes[index];
        if (!isFreeFor(shape, moment, hitbox))
            continue;
        const Hitboxes old = shape.existing >= 0 ? placeInScene(moment, index)
                                                 : Hitboxes{shape.wanted.rbegin()->second.hitbox};
        // A node with several chains of segments cannot take one of them.
        if (old.size() > 1)
            continue;
        const double distance = old.empty()
                                    ? 0
                                    : (old.front().shape.low() - hitbox.shape.low()).length() +
                                          (old.front().shape.high() - hitbox.shape.high()).length();
        const std::tuple rank(shape.wasOn.contains(moment) ? 0 : 1 + (shape.existing < 0 ? 1 : 0),
                              distance, index);
        best = best ? std::min(*best, rank) : rank;
    }
    assign(best ? shapes[std::get<2>(*best)] : shapes.emplace_back(), moment, hitbox, true);
    if (std::ssize(shapes) - std::ssize(scene_.shapes) > limits::godotShapes)
        refuseAsTooLarge(scene_.tree, "too many different shapes", limits::godotShapes);
}

void ShapePlan::setShapes(int moment, const Hitboxes& wanted, const Affine& toScene) {
    beginMoment(moment);
    Hitboxes unassigned;
    for (const Hitbox& hitbox : wanted)
        unassigned.push_back(transformed(hitbox, toScene));
    for (const bool isOnNow : {true, false})
        for (int index = 0; index < std::ssize(scene_.shapes) && !unassigned.empty(); ++index)
            if (shapes[index].wasOn.contains(moment) == isOnNow)
                keepIfUnchanged(index, moment, unassigned);
    for (const Hitbox& hitbox : unassigned)
        assignChanged(moment, hitbox);
    // What the frame did not show, the user has not removed.
    for (int index = 0; index < std::ssize(scene_.shapes); ++index)
        if (PlannedShape& shape = shapes[index]; shape.wasOn.contains(moment) &&
                                                 !shape.wanted.contains(moment) &&
                                                 placeInScene(moment, index).empty())
            shape.wasOn.erase(moment);
}

} // namespace hitscope::godot
