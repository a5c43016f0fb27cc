#include <hitscope/formats/godot/export/track_editor.h>

#include <hitscope/formats/godot/export/shape_plan.h>

namespace hitscope::godot {
namespace {

struct EditedKey {
    double time = 0;
    QByteArray value{};
    /// A value track's transition, or the four numbers of a Bézier key's handles.
    std::vector<double> curve{1};
};

QByteArray writeValueKeys(const Syntax& syntax, const std::vector<EditedKey>& keys, int update) {
    std::vector<double> times;
    std::vector<double> transitions;
    QByteArrayList values;
    for (const EditedKey& key : keys) {
        times.push_back(key.time);
        transitions.push_back(key.curve.front());
        values << key.value;
    }
    return "{\n\"times\": " + syntax.reals(times) +
           ",\n\"transitions\": " + syntax.reals(transitions) +
           ",\n\"update\": " + QByteArray::number(update) +
           ",\n\"values\": " + syntax.list(values) + "\n}";
}

QByteArray writeBezierKeys(const Syntax& syntax, const std::vector<EditedKey>& keys) {
    std::vector<double> times;
    std::vector<double> points;
    for (const EditedKey& key : keys) {
        times.push_back(key.time);
        points.push_back(key.value.toDouble());
        points.insert(points.end(), key.curve.begin(), key.curve.end());
    }
    const QByteArray freeHandles =
        syntax.numbers("PackedInt32Array", std::vector<double>(keys.size()));
    return "{\n" + (syntax.godot == 3 ? QByteArray() : "\"handle_modes\": " + freeHandles + ",\n") +
           "\"points\": " + syntax.reals(points) + ",\n\"times\": " + syntax.reals(times) + "\n}";
}

std::vector<EditedKey> readKeys(const Track& track, ResourceEditor& editor) {
    std::vector<EditedKey> keys;
    const std::vector<double>& transitions = (*track.keys)["transitions"].numbers;
    for (std::size_t index = 0; index < track.size(); ++index) {
        if (track.isBezier) {
            const auto point = std::span((*track.keys)["points"].numbers).subspan(5 * index, 5);
            keys.push_back(
                {track.times()[index], Syntax::real(point[0]), {point.begin() + 1, point.end()}});
        } else {
            keys.push_back({track.times()[index],
                            editor.syntax.value((*track.keys)["values"].items[index]),
                            {index < transitions.size() ? transitions[index] : 1}});
        }
    }
    return keys;
}

/// N of "tracks/N/…"; -1 for any other key.
int parseTrackNumber(const QString& key) {
    return key.startsWith(QLatin1String("tracks/")) ? key.section('/', 1, 1).toInt() : -1;
}

} // namespace

QByteArray writeDiscreteTrack(const Syntax& syntax, int number, const QString& path,
                              const std::vector<TrackKey>& keys) {
    std::vector<EditedKey> changing;
    for (const TrackKey& key : keys)
        if (changing.empty() || changing.back().value != key.value)
            changing.push_back({key.time, key.value});
    constexpr int discrete = 1;
    const QByteArray prefix = "tracks/" + QByteArray::number(number) + '/';
    return prefix + "type = \"value\"\n" + prefix + "path = NodePath(" + quoteText(path) + ")\n" +
           prefix + "interp = 0\n" + prefix +
           "keys = " + writeValueKeys(syntax, changing, discrete) + '\n';
}

TrackEditor::Changes& TrackEditor::findOrAddChanges(const PlayerAnimation& animation) {
    return changes_.try_emplace(animation.section, Changes{&animation}).first->second;
}

void TrackEditor::addTrack(const PlayerAnimation& animation, const QString& path,
                           const QString& property, const std::vector<TrackKey>& keys) {
    ++addedCount_;
    if (addedCount_ > limits::godotTracks)
        refuseAsTooLarge(tree_, "too many animation tracks", limits::godotTracks);
    // The node may be new, so the path is worked out from the nearest one that the scene has.
    QString known = path;
    while (tree_.find(0, known) < 0)
        known = known.section('/', 0, -2);
    const QString fromRoot = QDir::cleanPath(
        tree_.pathBetween(animation.root, tree_.find(0, known)) + '/' + path.mid(known.size()));
    findOrAddChanges(animation).added.push_back({fromRoot + ':' + property, keys});
}

void TrackEditor::changeTrack(const PlayerAnimation& animation, const Track& track,
                              const std::vector<TrackKey>& steps) {
    // One animation may be in a player under two names.
    if (!findOrAddChanges(animation).changed.insert(track.number).second)
        return;
    ResourceEditor& editor = editor_.files.of(*animation.file);
    std::vector<EditedKey> keys = readKeys(track, editor);
    const auto oldCount = static_cast<std::ptrdiff_t>(keys.size());
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const TrackKey& step = steps[index];
        const auto old =
            std::lower_bound(keys.begin(), keys.begin() + oldCount, step.time - sameTime,
                             [](const EditedKey& key, double time) { return key.time < time; });
        const bool hasKey = old != keys.begin() + oldCount && old->time < step.time + sameTime;
        const bool followsChange =
            !steps[(index + steps.size() - 1) % steps.size()].value.isEmpty() &&
            (index > 0 || animation.loops);
        QByteArray value = step.value;
        if (value.isEmpty() && !hasKey && (track.isContinuous() || followsChange)) {
            const Value now = evaluateTrack(track, animation, step.time, tree_.version());
            if (now.file != nullptr)
                value = editor.retain(now);
        }
        if (value.isEmpty())
            continue;
        if (!hasKey) {
            keys.push_back({step.time, value,
                            track.isBezier ? std::vector<double>(4) : std::vector<double>{1}});
            continue;
        }
        if (!track.isBezier)
            editor.release((*track.keys)["values"].items[old - keys.begin()]);
        old->value = value;
    }
    std::ranges::stable_sort(keys, {}, &EditedKey::time);
    const QByteArray text =
        track.isBezier
            ? writeBezierKeys(editor.syntax, keys)
            : writeValueKeys(editor.syntax, keys, (*track.keys)["update"].integerOr(0, 0, 3));
    const QString name = QString("tracks/%1/keys").arg(track.number);
    // Only the value is replaced, since the track may yet get another number.
    for (const Property& property : animation.section->properties)
        if (property.key == name)
            editor.replace(
                {editor.file().text.indexOf('=', property.span.begin), property.span.end},
                "= " + text + '\n');
}

void TrackEditor::removeTrack(const PlayerAnimation& animation, const Track& track) {
    findOrAddChanges(animation).removed.insert(track.number);
}

void TrackEditor::finish() {
    for (const auto& [section, changes] : changes_) {
        ResourceEditor& editor = editor_.files.of(*changes.animation->file);
        // Godot reads tracks only while their numbers have no gaps.
        for (const Property& property : section->properties) {
            const int number = parseTrackNumber(property.key);
            const auto removedBefore =
                std::distance(changes.removed.begin(), changes.removed.lower_bound(number));
            if (changes.removed.contains(number)) {
                editor.replace(property.span, {});
                editor.release(property.value);
            } else if (removedBefore > 0) {
                const qsizetype start = editor.file().text.indexOf('/', property.span.begin) + 1;
                editor.replace({start, editor.file().text.indexOf('/', start)},
                               QByteArray::number(number - removedBefore));
            }
        }
        QByteArray lines;
        for (int number = changes.animation->trackCount - static_cast<int>(changes.removed.size());
             const NewTrack& track : changes.added) {
            lines += writeDiscreteTrack(editor.syntax, number, track.path, track.keys);
            ++number;
        }
        editor.appendLines(*section, lines);
    }
}

} // namespace hitscope::godot
