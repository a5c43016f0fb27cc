#include <hitscope/formats/godot/export/animated_shape_writer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/export/shape_node_writer.h>

namespace hitscope::godot {
namespace {

bool haveSameKeys(const std::map<QString, PropertyValue>& a,
                  const std::map<QString, PropertyValue>& b) {
    return std::ranges::equal(
        a, b, [](const auto& one, const auto& other) { return one.first == other.first; });
}

bool changesAnyValue(const PropertyPlan& property) {
    return std::ranges::any_of(property.wanted, [&](const auto& entry) {
        return !entry.second.isAlike(property.current.at(entry.first));
    });
}

} // namespace

AnimatedShapeWriter::AnimatedShapeWriter(const ShapePlan& plan, SceneEditor& editor,
                                         KeyWriter& keys)
    : plan_(plan), scene_(plan.scene()), editor_(editor), keys_(keys) {}

/// A sub-resource must come before the animations that use it.
QByteArray AnimatedShapeWriter::findUsableReference(int node) {
    const Value& reference = scene_.tree[node]["shape"];
    if (!reference || reference.file != &scene_.tree.file())
        return {};
    const Section* section = editor_.resources().findSubResource(reference);
    const auto comesEarlier = [&](const PlayerAnimation& animation) {
        return animation.file == reference.file && animation.section->line < section->line;
    };
    return section != nullptr && std::ranges::any_of(scene_.animations, comesEarlier)
               ? QByteArray()
               : editor_.syntax.value(reference);
}

void AnimatedShapeWriter::writeSavedValue(PropertyPlan& property) {
    const PropertyValue chosen = keys_.chooseSavedValue(property);
    const bool isChanged = !chosen.isAlike(property.saved);
    const bool isShape = chosen.kind == PropertyValue::Kind::Shape && chosen.shape;
    property.saved = chosen;
    if (isShape && !isChanged)
        property.savedReference = findUsableReference(property.node);
    if (!isChanged && (!isShape || !property.savedReference.isEmpty()))
        return;

    const Value& old = scene_.tree[property.node][property.property];
    const auto isChosen = [&](const auto& entry) { return entry.second.isAlike(chosen); };
    QByteArray value;
    if (isShape && std::ranges::all_of(property.wanted, isChosen) &&
        !keys_.isAnimated(property.node, {"shape"})) {
        const auto [type, lines] = writeShapeResource(*chosen.shape, editor_.syntax);
        value = editor_.resources().replaceResource(old, type, lines);
    } else {
        editor_.resources().release(old);
        value = keys_.writeValue(chosen, scene_.tree.file());
    }
    QStringList replaced{property.property};
    if (property.property == "rotation")
        replaced << "rotation_degrees";
    const QByteArray line = property.property.toUtf8() + " = " + value + '\n';
    editor_.changeNode(property.node, replaced, line == "disabled = false\n" ? QByteArray() : line);
    if (isChanged)
        keys_.writeResetKeys(property);
}

void AnimatedShapeWriter::writeProperty(PropertyPlan property) {
    if (!changesAnyValue(property))
        return;
    // A resource's own properties may serve other nodes too, so they are only keyed.
    if (property.node >= 0 && !property.property.contains(':'))
        writeSavedValue(property);
    keys_.writeKeys(property);
}

std::set<int> AnimatedShapeWriter::writeGeometry(const TargetNode& target,
                                                 const PlannedShape& shape,
                                                 const std::map<int, Hitbox>& inParent) {
    const int version = scene_.tree.version();
    const bool isNew = target.node < 0;
    if (!isNew &&
        (scene_.tree[target.node]["transform"] || keys_.isAnimated(target.node, {"transform"})))
        throw InputError(
            scene_.tree.file().path, scene_.tree.describeLocation(target.node),
            "the whole transform of " + inQuotes(target.path) +
                " is one value, which cannot be given keys; give it a position and a rotation");
    // Where the game animates a resource's size, swapping the resource would undo that.
    const bool byDimensions = !isNew && keys_.hasTrackStartingWith(target.node, "shape:");
    const auto saved =
        listPropertyValues(isNew ? target.form : readNodeForm(SceneState(scene_.tree), target.node),
                           version, byDimensions);
    std::map<QString, PropertyPlan> properties;
    for (const auto& [name, value] : saved)
        properties[name] = {.node = target.node,
                            .path = target.path,
                            .property = name,
                            .saved = value,
                            .savedReference =
                                name == "shape" ? target.shapeReference : QByteArray()};

    std::set<int> misfits;
    for (const auto& [moment, hitbox] : inParent) {
        const NodeForm now = isNew ? target.form : readNodeForm(plan_.stateAt(moment), target.node);
        const std::optional<NodeForm> fitted =
            shape.wanted.at(moment).isChanged ? fitNode(now, hitbox) : now;
        const auto current = listPropertyValues(now, version, byDimensions);
        const auto wanted = fitted ? listPropertyValues(*fitted, version, byDimensions) : current;
        if (!fitted || !haveSameKeys(wanted, saved) || !haveSameKeys(current, saved)) {
            if (shape.wanted.at(moment).isChanged)
                misfits.insert(moment);
            continue;
        }
        for (auto& [name, property] : properties) {
            property.wanted.emplace(moment, wanted.at(name));
            property.current.emplace(moment, current.at(name));
        }
    }
    for (auto& [name, property] : properties)
        writeProperty(std::move(property));
    return misfits;
}

void AnimatedShapeWriter::writeMonitoring() {
    std::map<int, PropertyPlan> areas;
    for (const PlannedShape& shape : plan_.shapes) {
        if (shape.existing < 0 || !scene_.shapes[shape.existing].followsMonitoring)
            continue;
        const int area = scene_.findOwner(scene_.shapes[shape.existing]);
        PropertyPlan& property =
            areas
                .try_emplace(area, PropertyPlan{area, scene_.tree[area].path, "monitoring",
                                                PropertyValue::flag(
                                                    scene_.tree[area]["monitoring"].flagOr(true))})
                .first->second;
        for (const int moment : plan_.moments()) {
            const bool monitors = plan_.stateAt(moment).value(area, "monitoring").flagOr(true);
            if (shape.isOn(moment) && !monitors)
                newlyMonitoring_.emplace(area, moment);
            property.current[moment] = PropertyValue::flag(monitors);
            property.wanted[moment] =
                PropertyValue::flag(monitors || newlyMonitoring_.contains({area, moment}));
        }
    }
    for (auto& [area, property] : areas)
        writeProperty(std::move(property));
}

bool AnimatedShapeWriter::startsDisabled(const PlannedShape& shape) const {
    // Where the moments disagree, it is safest off until an animation switches it on.
    PropertyPlan property{.property = "disabled", .saved = PropertyValue::flag(true)};
    for (const int moment : plan_.moments())
        property.wanted.emplace(moment, PropertyValue::flag(!shape.isOn(moment)));
    return keys_.chooseSavedValue(property).numbers.front() != 0;
}

PropertyPlan AnimatedShapeWriter::planSwitching(const TargetNode& target,
                                                const PlannedShape& shape) const {
    const bool isNew = target.node < 0;
    PropertyPlan property{
        target.node, target.path, "disabled",
        PropertyValue::flag(isNew ? startsDisabled(shape)
                                  : scene_.tree[target.node]["disabled"].flagOr(false))};
    for (const int moment : plan_.moments()) {
        const bool isDisabled =
            isNew ? property.saved.numbers.front() != 0
                  : plan_.stateAt(moment).value(target.node, "disabled").flagOr(false);
        // A shape that is off for another reason need not be disabled too.
        const bool staysOff = !isNew && !shape.wasOn.contains(moment) &&
                              !newlyMonitoring_.contains({scene_.tree[target.node].parent, moment});
        property.current.emplace(moment, PropertyValue::flag(isDisabled));
        property.wanted.emplace(
            moment, PropertyValue::flag(!shape.isOn(moment) && (isDisabled || !staysOff)));
    }
    return property;
}

void AnimatedShapeWriter::writeSwitching(const TargetNode& target, const PlannedShape& shape) {
    if (target.node < 0 || shape.changesSwitching() || !newlyMonitoring_.empty())
        writeProperty(planSwitching(target, shape));
}

} // namespace hitscope::godot
