#include <hitscope/formats/godot/export/key_writer.h>

#include <hitscope/formats/godot/export/shape_node_writer.h>

#include <QtMath>

namespace hitscope::godot {
namespace {

/// The value that all of these have, if there are any and they agree.
std::optional<PropertyValue> findCommonValue(const std::vector<const PropertyValue*>& values) {
    const auto isLikeFirst = [&](const PropertyValue* value) {
        return value->isAlike(*values.front());
    };
    return !values.empty() && std::ranges::all_of(values, isLikeFirst)
               ? std::optional(*values.front())
               : std::nullopt;
}

PropertyValue extractComponent(const PropertyValue& value, std::optional<std::size_t> component) {
    return component ? PropertyValue::number(value.numbers[*component]) : value;
}

} // namespace

KeyWriter::KeyWriter(const ShapePlan& plan, SceneEditor& editor)
    : scene_(plan.scene()), savedTwin_(plan.savedTwin), editor_(editor),
      tracks_(scene_.tree, editor) {
    for (const int moment : plan.moments())
        if (const int animation = scene_.moments[moment].animation; animation >= 0)
            momentsByAnimation_[animation].push_back(moment);
    for (int animation = 0; animation < std::ssize(scene_.animations); ++animation)
        for (const Track& track : scene_.animations[animation].tracks)
            tracksByNode_.emplace(std::pair(animation, track.node), &track);
}

bool KeyWriter::hasTrackStartingWith(int node, const QString& start) const {
    for (int animation = 0; animation < std::ssize(scene_.animations); ++animation) {
        const auto [first, last] = tracksByNode_.equal_range({animation, node});
        if (std::any_of(first, last, [&](const auto& entry) {
                return entry.second->isEnabled && entry.second->property.startsWith(start);
            }))
            return true;
    }
    return false;
}

bool KeyWriter::isAnimated(int node, const QStringList& properties) const {
    return std::ranges::any_of(
        properties, [&](const QString& property) { return hasTrackStartingWith(node, property); });
}

void KeyWriter::removeTracks(int node, const QStringList& properties,
                             const std::function<bool(const PlayerAnimation&)>& isEdited) {
    for (int animation = 0; animation < std::ssize(scene_.animations); ++animation) {
        const auto [first, last] = tracksByNode_.equal_range({animation, node});
        for (auto entry = first; entry != last && isEdited(scene_.animations[animation]); ++entry)
            if (properties.isEmpty() || properties.contains(entry->second->nodeProperty()))
                tracks_.removeTrack(scene_.animations[animation], *entry->second);
    }
}

std::vector<KeyWriter::Channel> KeyWriter::listChannels(int animation,
                                                        const PropertyPlan& property) const {
    const auto findTrack = [&](const QString& name) {
        const Track* found = nullptr;
        const auto [first, last] = tracksByNode_.equal_range({animation, property.node});
        for (auto entry = first; entry != last; ++entry)
            if (entry->second->property == name && entry->second->isEnabled &&
                entry->second->size() > 0)
                found = entry->second;
        return found;
    };
    const QString& name = property.property;
    if (const Track* degrees = name == "rotation" ? findTrack("rotation_degrees") : nullptr)
        return {{degrees, degrees->property, std::nullopt, qRadiansToDegrees(1.0)}};
    const Track* x = findTrack(name + ":x");
    const Track* y = findTrack(name + ":y");
    if (property.saved.kind == PropertyValue::Kind::Vector && (x != nullptr || y != nullptr))
        return {{x, name + ":x", 0}, {y, name + ":y", 1}};
    return {{findTrack(name), name}};
}

PropertyValue KeyWriter::chooseSavedValue(const PropertyPlan& property) const {
    std::vector<const PropertyValue*> unplayed;
    std::vector<const PropertyValue*> withoutTrack;
    for (const auto& [moment, value] : property.wanted) {
        const int animation = scene_.moments[moment].animation;
        if (animation < 0)
            unplayed.push_back(&value);
        else if (std::ranges::none_of(listChannels(animation, property), &Channel::track))
            withoutTrack.push_back(&value);
    }
    // What an export has added shows the sprite's saved frame while nothing plays.
    if (const auto twin = property.wanted.find(savedTwin_);
        unplayed.empty() && twin != property.wanted.end()) {
        const int player = scene_.animations[scene_.moments[savedTwin_].animation].player;
        if (property.node < 0 || scene_.tree[player].name == exportedPlayerName)
            return twin->second;
    }
    return findCommonValue(unplayed.empty() ? withoutTrack : unplayed).value_or(property.saved);
}

QByteArray KeyWriter::writeValue(const PropertyValue& value, const TextResource& file) {
    const Syntax& syntax = editor_.syntax;
    switch (value.kind) {
    case PropertyValue::Kind::Flag:
        return value.numbers.front() != 0 ? "true" : "false";
    case PropertyValue::Kind::Number:
        return Syntax::real(value.numbers.front());
    case PropertyValue::Kind::Vector:
        return syntax.numbers("Vector2", value.numbers);
    case PropertyValue::Kind::Points:
        return syntax.numbers(syntax.godot == 3 ? "PoolVector2Array" : "PackedVector2Array",
                              value.numbers);
    case PropertyValue::Kind::Shape:
        break;
    }
    if (!value.shape)
        return "null";
    const auto [type, properties] = writeShapeResource(*value.shape, syntax);
    QByteArray& reference = shapeResources_[{&file, type + properties}];
    if (reference.isEmpty())
        reference = editor_.files.of(file).addResource(type, properties);
    return reference;
}

QByteArray KeyWriter::writeKey(int animation, const Channel& channel, const PropertyPlan& property,
                               const PropertyValue& value) {
    const TextResource& file = *scene_.animations[animation].file;
    if (!property.savedReference.isEmpty() && &file == &scene_.tree.file() &&
        value.isAlike(property.saved))
        return property.savedReference;
    PropertyValue part = extractComponent(value, channel.component);
    if (channel.factor != 1)
        part.numbers.front() *= channel.factor;
    return writeValue(part, file);
}

bool KeyWriter::writeChannel(int animation, const Channel& channel, const PropertyPlan& property) {
    const auto isChanged = [&](int moment) {
        const auto wanted = property.wanted.find(moment);
        if (wanted == property.wanted.end())
            return false;
        const PropertyValue& given =
            channel.track != nullptr ? property.current.at(moment) : property.saved;
        return !extractComponent(wanted->second, channel.component)
                    .isAlike(extractComponent(given, channel.component));
    };
    const std::vector<int>& moments = momentsByAnimation_.at(animation);
    if (std::ranges::none_of(moments, isChanged))
        return false;
    std::vector<TrackKey> keys;
    for (const int moment : moments) {
        // A new track gives the saved value wherever nothing else is wanted, so that none is left
        // over.
        QByteArray value;
        if (isChanged(moment))
            value = writeKey(animation, channel, property, property.wanted.at(moment));
        else if (channel.track == nullptr)
            value = writeKey(animation, channel, property, property.saved);
        keys.push_back({scene_.moments[moment].time, value});
    }
    if (channel.track != nullptr) {
        tracks_.changeTrack(scene_.animations[animation], *channel.track, keys);
        return false;
    }
    keys.front().time = 0;
    tracks_.addTrack(scene_.animations[animation], property.path, channel.property, keys);
    return true;
}

/// A value that one animation sets stays when another begins, unless that sets it too.
void KeyWriter::addRestoringTracks(const PropertyPlan& property,
                                   const std::set<int>& keyedAnimations) {
    std::set<int> players;
    for (const int animation : keyedAnimations)
        players.insert(scene_.animations[animation].player);
    const auto isWanted = [&](int moment) { return property.wanted.contains(moment); };
    for (int animation = 0; animation < std::ssize(scene_.animations); ++animation) {
        const PlayerAnimation& other = scene_.animations[animation];
        const auto moments = momentsByAnimation_.find(animation);
        const bool dependsOnValue =
            other.isReset() || (moments != momentsByAnimation_.end() &&
                                std::ranges::any_of(moments->second, isWanted));
        if (!players.contains(other.player) || keyedAnimations.contains(animation) ||
            !dependsOnValue)
            continue;
        for (const Channel& channel : listChannels(animation, property))
            if (channel.track == nullptr)
                tracks_.addTrack(other, property.path, channel.property,
                                 {{0, writeKey(animation, channel, property, property.saved)}});
    }
}

void KeyWriter::writeKeys(const PropertyPlan& property) {
    for (const auto& [moment, value] : property.wanted)
        if (scene_.moments[moment].animation < 0 && !value.isAlike(property.saved))
            unplayed_.insert(moment);
    std::set<int> keyedAnimations;
    for (const auto& [animation, moments] : momentsByAnimation_)
        for (const Channel& channel : listChannels(animation, property))
            if (writeChannel(animation, channel, property))
                keyedAnimations.insert(animation);
    if (!keyedAnimations.empty())
        addRestoringTracks(property, keyedAnimations);
}

void KeyWriter::writeResetKeys(const PropertyPlan& property) {
    for (int animation = 0; animation < std::ssize(scene_.animations); ++animation) {
        if (!scene_.animations[animation].isReset())
            continue;
        for (const Channel& channel : listChannels(animation, property))
            if (channel.track != nullptr)
                tracks_.changeTrack(scene_.animations[animation], *channel.track,
                                    {{channel.track->times().front(),
                                      writeKey(animation, channel, property, property.saved)}});
    }
}

} // namespace hitscope::godot
