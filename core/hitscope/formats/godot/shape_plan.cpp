#include <hitscope/formats/godot/shape_plan.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/scene/hitbox_edits.h>

namespace hitscope::godot {
namespace {

/// A node that is scaled to nothing has no shape in the root, but must still be removable.
HitShape tryTransformToRoot(const HitShape& shape, const Node& node) {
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

bool ShapePlan::hasName(const PlannedShape& shape, const QString& name) const {
    if (shape.existing == nullptr)
        return shape.hitbox.name == name;
    // A shape is named by its node's name, or by its path while another node has that name.
    const Node& node = scene_.tree.nodes()[shape.existing->node];
    const auto isNodeNameOrPath = [&](const QString& one) {
        return one == node.name || one == node.path;
    };
    return shape.hitbox.name == name ||
           (isNodeNameOrPath(shape.hitbox.name) && isNodeNameOrPath(name));
}

void ShapePlan::keepFrameShapes(int frame) {
    for (PlannedShape& shape : shapes_)
        shape.isOn[frame] = shape.existing != nullptr && shape.existing->isOn[frame];
}

void ShapePlan::setFrameShapes(int frame, const Hitboxes& wanted) {
    for (const Hitbox& hitbox : wanted) {
        const Hitbox inRoot = transformed(hitbox, scene_.sprite.frames[frame].toRoot);
        auto match = std::ranges::find_if(shapes_, [&](const PlannedShape& shape) {
            if (shape.isOn[frame] || !hasName(shape, hitbox.name))
                return false;
            Hitbox candidate = shape.hitbox;
            candidate.name = hitbox.name;
            if (shape.existing != nullptr)
                candidate = transformed(candidate, scene_.toFrame(*shape.existing, frame));
            return isSameHitbox(candidate, shape.existing != nullptr ? hitbox : inRoot);
        });
        if (match == shapes_.end())
            match = shapes_.insert(match, {inRoot, std::vector<bool>(scene_.sprite.frames.size())});
        match->isOn[frame] = true;
        if (hitbox.layers &&
            (match->existing == nullptr || hitbox.layers != match->existing->hitbox.layers))
            match->hitbox.layers = hitbox.layers;
        if (std::ssize(shapes_) - std::ssize(scene_.shapes) > limits::godotShapes)
            refuseAsTooLarge(scene_, "too many different shapes", limits::godotShapes);
    }
}

void ShapePlan::useOnEveryFrame(int frame) {
    for (PlannedShape& shape : shapes_)
        shape.isOn.assign(shape.isOn.size(), bool(shape.isOn[frame]));
}

std::vector<PlannedShape> ShapePlan::finish() {
    std::vector<std::pair<PlannedShape*, HitShape>> unusedNodes;
    for (PlannedShape& shape : shapes_)
        if (shape.existing != nullptr && !isOnAnyFrame(shape.isOn) &&
            isOnAnyFrame(shape.existing->isOn))
            unusedNodes.emplace_back(
                &shape,
                tryTransformToRoot(shape.hitbox.shape, scene_.tree.nodes()[shape.existing->node]));
    for (PlannedShape& planned : shapes_) {
        const auto nearest =
            findNearestOldShape(unusedNodes, planned.hitbox.shape, [&](const auto& item) {
                const PlannedShape& other = *item.first;
                const bool canReuse = planned.isChanged && hasName(other, planned.hitbox.name) &&
                                      other.hitbox.role == planned.hitbox.role &&
                                      other.hitbox.data == planned.hitbox.data;
                return canReuse ? &item.second : nullptr;
            });
        if (nearest != unusedNodes.end()) {
            planned.existing = std::exchange(nearest->first->existing, nullptr);
            unusedNodes.erase(nearest);
        }
    }
    std::erase_if(shapes_, [](const PlannedShape& shape) {
        return !isOnAnyFrame(shape.isOn) &&
               (shape.existing == nullptr || !isOnAnyFrame(shape.existing->isOn));
    });
    return std::move(shapes_);
}

} // namespace hitscope::godot
