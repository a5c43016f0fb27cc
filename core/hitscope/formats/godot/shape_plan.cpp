#include <hitscope/formats/godot/shape_plan.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/geometry/shape_forms.h>

namespace hitscope::godot {
namespace {

/// A node that is scaled to nothing has no shape in the root, but must still be removable.
HitShape inRootOrAsIs(const HitShape& shape, const Node& node) {
    try {
        return transformed(shape, node.toRoot);
    } catch (const std::invalid_argument&) {
        return shape;
    }
}

} // namespace

void refuseAsTooLarge(const ShapedScene& scene, const QString& needs, int limit) {
    throw InputError(
        scene.tree.file().path, {},
        "it would need " + needs + ", and the limit is " + grouped(limit) +
            "; export fewer frames, or give the frames of an animation the same shapes");
}

ShapePlan::ShapePlan(const ShapedScene& scene) : scene_(scene) {
    for (const ShapeNode& shape : scene.shapes)
        if (scene.tree.nodes()[shape.node].type != "LightOccluder2D")
            shapes_.push_back({shape.hitbox, std::vector<bool>(shape.isOn.size()), &shape, false});
}

bool ShapePlan::isCalled(const PlannedShape& shape, const QString& name) const {
    if (shape.old == nullptr)
        return shape.hitbox.name == name;
    // Its name is its node's or its path, as namesakes come and go.
    const Node& node = scene_.tree.nodes()[shape.old->node];
    const auto isNodes = [&](const QString& one) { return one == node.name || one == node.path; };
    return shape.hitbox.name == name || (isNodes(shape.hitbox.name) && isNodes(name));
}

void ShapePlan::keep(int frame) {
    for (PlannedShape& shape : shapes_)
        shape.isOn[frame] = shape.old != nullptr && shape.old->isOn[frame];
}

void ShapePlan::put(int frame, const Hitboxes& wanted) {
    for (const Hitbox& hitbox : wanted) {
        Hitbox inRoot = hitbox;
        inRoot.shape = transformed(hitbox.shape, scene_.sprite.frames[frame].toRoot);
        auto same = std::ranges::find_if(shapes_, [&](const PlannedShape& shape) {
            if (shape.isOn[frame] || !isCalled(shape, hitbox.name))
                return false;
            Hitbox own = shape.hitbox;
            own.name = hitbox.name;
            if (shape.old != nullptr)
                own.shape = transformed(own.shape, scene_.toFrame(*shape.old, frame));
            return isSameHitbox(own, shape.old != nullptr ? hitbox : inRoot);
        });
        if (same == shapes_.end())
            same = shapes_.insert(same, {inRoot, std::vector<bool>(scene_.sprite.frames.size())});
        same->isOn[frame] = true;
        if (std::ssize(shapes_) - std::ssize(scene_.shapes) > limits::godotShapes)
            refuseAsTooLarge(scene_, "too many different shapes", limits::godotShapes);
    }
}

void ShapePlan::useOnEveryFrame(int frame) {
    for (PlannedShape& shape : shapes_)
        shape.isOn.assign(shape.isOn.size(), bool(shape.isOn[frame]));
}

std::vector<PlannedShape> ShapePlan::finish() {
    std::vector<std::pair<PlannedShape*, HitShape>> spares;
    for (PlannedShape& shape : shapes_)
        if (shape.old != nullptr && !isEver(shape.isOn) && isEver(shape.old->isOn))
            spares.emplace_back(
                &shape, inRootOrAsIs(shape.hitbox.shape, scene_.tree.nodes()[shape.old->node]));
    for (PlannedShape& made : shapes_) {
        const auto spare = nearestOld(spares, made.hitbox.shape, [&](const auto& item) {
            const PlannedShape& other = *item.first;
            return made.isChanged && isCalled(other, made.hitbox.name) &&
                           other.hitbox.role == made.hitbox.role &&
                           other.hitbox.data == made.hitbox.data
                       ? &item.second
                       : nullptr;
        });
        if (spare != spares.end()) {
            made.old = std::exchange(spare->first->old, nullptr);
            spares.erase(spare);
        }
    }
    std::erase_if(shapes_, [](const PlannedShape& shape) {
        return !isEver(shape.isOn) && (shape.old == nullptr || !isEver(shape.old->isOn));
    });
    return std::move(shapes_);
}

} // namespace hitscope::godot
