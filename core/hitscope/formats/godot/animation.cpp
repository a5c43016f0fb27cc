#include <hitscope/formats/godot/animation.h>

#include <QFileInfo>

#include <numbers>

namespace hitscope::godot {
namespace {

/// A Bézier key is its value, and the time and value of its in and out handles.
constexpr std::size_t numbersInBezierKey = 5;

std::vector<Track> readTracks(const NodeTree& tree, PlayerAnimation& animation) {
    tree.project().spendAnimatedValues(tree.file().path, std::ssize(animation.section->properties));
    std::map<int, Track> tracks;
    for (const auto& [key, value, span] : animation.section->properties) {
        if (!key.startsWith(QLatin1String("tracks/")))
            continue;
        const qsizetype slash = key.lastIndexOf('/');
        const int number = QStringView(key).mid(7, slash - 7).toInt();
        const QStringView field = QStringView(key).mid(slash + 1);
        Track& track = tracks[number];
        track.number = number;
        if (field == u"keys") {
            track.keys = &value;
        } else if (field == u"enabled") {
            track.isEnabled = value.flagOr(true);
        } else if (field == u"type") {
            track.isBezier = value.word() == "bezier";
        } else if (field == u"interp") {
            track.interpolation = value.integerOr(1, 0, 100);
        } else if (field == u"loop_wrap") {
            track.wrapsInLoop = value.flagOr(true);
        } else if (field == u"path") {
            track.node = tree.find(animation.root, value.word().section(':', 0, 0));
            track.property = value.word().section(':', 1);
        }
    }
    animation.trackCount = static_cast<int>(tracks.size());
    std::vector<Track> all;
    for (const auto& [number, track] : tracks)
        if (track.node >= 0 && !track.property.isEmpty())
            all.push_back(track);
    return all;
}

/// The easing curve of a key's transition.
double ease(double share, double curve) {
    if (curve > 0)
        return curve < 1 ? 1 - std::pow(1 - share, 1 / curve) : std::pow(share, curve);
    if (curve == 0)
        return 0;
    return share < 0.5 ? std::pow(2 * share, -curve) / 2 : 1 - std::pow(2 - 2 * share, -curve) / 2;
}

/// A Catmull–Rom spline between the middle two of four values, by the Barry–Goldman method.
double interpolateCubic(const std::array<double, 4>& values, const std::array<double, 4>& times,
                        double time) {
    const auto mix = [&](double a, double b, int from, int to, double shareIfSameTime) {
        return std::lerp(a, b,
                         times[from] == times[to]
                             ? shareIfSameTime
                             : (time - times[from]) / (times[to] - times[from]));
    };
    const double middle = mix(values[1], values[2], 1, 2, 0.5);
    return mix(mix(mix(values[0], values[1], 0, 1, 0), middle, 0, 2, 0),
               mix(middle, mix(values[2], values[3], 2, 3, 1), 1, 3, 1), 1, 2, 0.5);
}

double evaluateBezier(const Track& track, std::size_t key, double time) {
    const std::span<const double> points =
        std::span((*track.keys)["points"].numbers).subspan(key * numbersInBezierKey);
    if (key + 1 == track.size() || time <= track.times()[key])
        return points[0];
    const std::span<const double> next = points.subspan(numbersInBezierKey);
    const Vec2 start{track.times()[key], points[0]};
    const Vec2 end{track.times()[key + 1], next[0]};
    const auto at = [&](double t) {
        const double u = 1 - t;
        return start * (u * u * u) + (start + Vec2{points[3], points[4]}) * (3 * u * u * t) +
               (end + Vec2{next[1], next[2]}) * (3 * u * t * t) + end * (t * t * t);
    };
    double low = 0;
    double high = 1;
    for (int halving = 0; halving < 40; ++halving) {
        const double middle = (low + high) / 2;
        if (at(middle).x < time)
            low = middle;
        else
            high = middle;
    }
    return at(low).y;
}

/// The four keys round a time. In a loop they may belong to the turn before or after.
struct KeyWindow {
    std::array<std::size_t, 4> keys{};
    std::array<double, 4> times{};
};

KeyWindow findKeyWindow(const Track& track, std::ptrdiff_t previous, std::ptrdiff_t count,
                        double loopLength) {
    KeyWindow window;
    for (std::size_t slot = 0; slot < window.keys.size(); ++slot) {
        const std::ptrdiff_t wanted = previous - 1 + static_cast<std::ptrdiff_t>(slot);
        const std::ptrdiff_t turns = loopLength > 0 ? floorDivide(wanted, count) : 0;
        window.keys[slot] = std::clamp<std::ptrdiff_t>(wanted - turns * count, 0, count - 1);
        window.times[slot] =
            track.times()[window.keys[slot]] + static_cast<double>(turns) * loopLength;
    }
    return window;
}

Value interpolateKeys(const Track& track, const KeyWindow& window, double time, int version) {
    const std::vector<Value>& values = (*track.keys)["values"].items;
    Value result = values[window.keys[1]];
    const double span = window.times[2] - window.times[1];
    const auto isLikeResult = [&](std::size_t key) {
        return values[key].kind == result.kind &&
               values[key].numbers.size() == result.numbers.size();
    };
    const bool isResource = result.text.endsWith(QLatin1String("Resource"));
    const bool isHeldFlag = result.kind == Value::Kind::Flag && version == 3;
    if (!(span > 0) || isResource || isHeldFlag || !std::ranges::all_of(window.keys, isLikeResult))
        return result;
    const std::vector<double>& curves = (*track.keys)["transitions"].numbers;
    const double share = ease(std::clamp((time - window.times[1]) / span, 0.0, 1.0),
                              window.keys[1] < curves.size() ? curves[window.keys[1]] : 1);
    const auto blend = [&](const auto& readNumber) {
        std::array<double, 4> numbers{};
        for (std::size_t slot = 0; slot < numbers.size(); ++slot)
            numbers[slot] = readNumber(values[window.keys[slot]]);
        if (track.interpolation >= 3) {
            const auto turnToward = [&](int slot, int from) {
                numbers[slot] = numbers[from] +
                                std::remainder(numbers[slot] - numbers[from], 2 * std::numbers::pi);
            };
            turnToward(0, 1);
            turnToward(2, 1);
            turnToward(3, 2);
        }
        if (track.interpolation % 2 == 1)
            return std::lerp(numbers[1], numbers[2], share);
        // Godot 3 takes the keys as evenly spaced.
        return version == 3
                   ? interpolateCubic(numbers, {-1, 0, 1, 2}, share)
                   : interpolateCubic(numbers, window.times, window.times[1] + share * span);
    };
    result.number = blend([](const Value& value) { return value.number; });
    if (result.kind == Value::Kind::Flag)
        result.number = result.number >= 0.5 ? 1 : 0;
    for (std::size_t index = 0; index < result.numbers.size(); ++index)
        result.numbers[index] = blend([&](const Value& value) { return value.numbers[index]; });
    return result;
}

} // namespace

std::size_t Track::size() const {
    return std::min(times().size(), isBezier ? (*keys)["points"].numbers.size() / numbersInBezierKey
                                             : (*keys)["values"].items.size());
}

bool Track::isContinuous() const {
    constexpr int discrete = 1;
    return isBezier || (interpolation != 0 && (*keys)["update"].number != discrete);
}

std::vector<PlayerAnimation> readPlayerAnimations(const NodeTree& tree, int player,
                                                  QStringList& unreadFiles) {
    const Node& node = tree[player];
    const int root = tree.find(player, node["root_node"] ? node["root_node"].word() : "..");
    std::vector<PlayerAnimation> all;
    const auto read = [&](const Value& reference) {
        Resource found = tree.resource(reference);
        if (found.isUnread())
            unreadFiles << QFileInfo(found.path).fileName();
        return found;
    };
    const auto addAnimation = [&](const QString& name, const Value& reference) {
        const Resource found = read(reference);
        // A scene that inherits this one may replace an animation.
        std::erase_if(all, [&](const PlayerAnimation& other) { return other.name == name; });
        if (found.section == nullptr || found.section->properties.empty() || root < 0)
            return;
        checkCount(tree.file().path, std::ssize(all) + 1, limits::layers,
                   QStringLiteral("animation"));
        PlayerAnimation& animation = all.emplace_back(PlayerAnimation{
            name, player, root, found.section, found.section->properties.front().value.file,
            found["length"].numberOr(1),
            found["loop"].flagOr(false) || found["loop_mode"].numberOr(0) == 1});
        animation.tracks = readTracks(tree, animation);
    };
    const auto addLibrary = [&](const QString& library, const Value& reference) {
        const std::vector<Value>& items = read(reference)["_data"].items;
        for (std::size_t index = 0; index + 1 < items.size(); index += 2)
            addAnimation((library.isEmpty() ? library : library + '/') + items[index].word(),
                         items[index + 1]);
    };
    for (const Section* section : node.sections)
        for (const auto& [key, value, span] : section->properties) {
            if (key.startsWith(QLatin1String("anims/"))) {
                addAnimation(key.mid(6), value);
            } else if (key.startsWith(QLatin1String("libraries/"))) {
                addLibrary(key.mid(10), value);
            } else if (key == QLatin1String("libraries")) {
                all.clear();
                for (std::size_t index = 0; index + 1 < value.items.size(); index += 2)
                    addLibrary(value.items[index].word(), value.items[index + 1]);
            }
        }
    return all;
}

Value evaluateTrack(const Track& track, const PlayerAnimation& animation, double time,
                    int version) {
    const auto first = track.times().begin();
    const auto countKeysUpTo = [&](double limit) {
        return std::upper_bound(first, first + static_cast<std::ptrdiff_t>(track.size()),
                                limit + 1e-4) -
               first;
    };
    const std::ptrdiff_t count = countKeysUpTo(animation.length);
    if (count == 0 || !track.isEnabled)
        return {};
    const std::ptrdiff_t previous = std::min(countKeysUpTo(time), count) - 1;
    if (track.isBezier)
        return {.kind = Value::Kind::Number,
                .line = track.keys->line,
                .file = track.keys->file,
                .number = evaluateBezier(track, std::max<std::ptrdiff_t>(previous, 0), time)};
    const bool isDiscrete = (*track.keys)["update"].number == 1;
    if (previous < 0 && !animation.loops && (isDiscrete || version == 3))
        return {};
    const bool wraps = animation.loops && (track.wrapsInLoop || isDiscrete);
    KeyWindow window = findKeyWindow(track, previous, count, wraps ? animation.length : 0);
    if (version == 3) {
        // In Godot 3 the outer keys of a cubic curve do not wrap round a loop.
        window.keys[0] = std::max<std::size_t>(window.keys[1], 1) - 1;
        window.keys[3] = std::min<std::size_t>(window.keys[2] + 1, count - 1);
    }
    return track.isContinuous() ? interpolateKeys(track, window, time, version)
                                : (*track.keys)["values"].items[window.keys[1]];
}

} // namespace hitscope::godot
