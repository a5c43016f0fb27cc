#include <hitscope/formats/godot/shaped_scene.h>

#include <hitscope/base/phrases.h>

namespace hitscope::godot {
namespace {

struct Track {
    int node = -1;
    QString property{};
    const Value* keys = &nullValue();
    /// The track's node path, for messages.
    const Value* path = &nullValue();
    bool isEnabled = true;

    std::size_t size() const {
        return std::min((*keys)["times"].numbers.size(), (*keys)["values"].items.size());
    }
    double time(std::size_t key) const { return (*keys)["times"].numbers[key]; }
    const Value& value(std::size_t key) const { return (*keys)["values"].items[key]; }
    /// The value of the last key at or before the time, by binary search. Null before the first.
    const Value& valueAt(double timeInSeconds) const {
        std::size_t low = 0;
        std::size_t high = size();
        while (low < high) {
            const std::size_t middle = (low + high) / 2;
            if (time(middle) <= timeInSeconds + 1e-4)
                low = middle + 1;
            else
                high = middle;
        }
        return low == 0 ? nullValue() : value(low - 1);
    }
};

std::vector<std::pair<QString, Resource>> listPlayerAnimations(NodeTree& tree, const Node& player) {
    std::vector<std::pair<QString, Resource>> found;
    const auto addLibrary = [&](const Value& reference) {
        const std::vector<Value>& items = tree.resource(reference)["_data"].items;
        for (std::size_t index = 0; index + 1 < items.size(); index += 2)
            found.emplace_back(items[index].word(), tree.resource(items[index + 1]));
        checkCount(tree.file().path, std::ssize(found), limits::layers, "animation");
    };
    for (const Section* section : player.sections)
        for (const auto& [key, value, span] : section->properties)
            if (key.startsWith("anims/"))
                found.emplace_back(key.mid(6), tree.resource(value));
            else if (key.startsWith("libraries/"))
                addLibrary(value);
            else if (key == "libraries")
                std::ranges::for_each(value.items, addLibrary);
    return found;
}

class TrackEvaluator {
public:
    TrackEvaluator(ShapedScene& scene, ReadContext& reading) : scene_(scene), reading_(reading) {
        for (int frame = 0; frame < std::ssize(scene.sprite.frames); ++frame) {
            const SpriteFrame& spriteFrame = scene.sprite.frames[frame];
            frames_.insert({spriteFrame.animation, spriteFrame.index}, frame);
        }
        for (ShapeNode& shape : scene.shapes)
            shapes_.insert(shape.node, &shape);
    }

    void applyPlayer(int player) {
        const Node& node = scene_.tree.nodes()[player];
        const int root =
            scene_.tree.find(player, node["root_node"] ? node["root_node"].word() : "..");
        for (const auto& [name, animation] : listPlayerAnimations(scene_.tree, node))
            if (name != "RESET" && animation.section != nullptr && root >= 0)
                applyAnimation(name, readTracks(*animation.section, root),
                               node.name == exportedPlayerName);
    }

private:
    void chargeSteps(std::size_t steps) {
        steps_ += static_cast<std::int64_t>(steps);
        checkCount(scene_.tree.file().path, steps_, limits::jsonValues, "animated value");
    }

    std::vector<Track> readTracks(const Section& animation, int root) {
        chargeSteps(animation.properties.size());
        std::map<int, Track> tracks;
        for (const auto& [key, value, span] : animation.properties) {
            if (!key.startsWith("tracks/"))
                continue;
            Track& track = tracks[key.section('/', 1, 1).toInt()];
            if (key.endsWith("/keys")) {
                track.keys = &value;
            } else if (key.endsWith("/enabled")) {
                track.isEnabled = value.flagOr(true);
            } else if (key.endsWith("/path")) {
                track.path = &value;
                track.node = scene_.tree.find(root, value.word().section(':', 0, 0));
                track.property = value.word().section(':', 1, 1);
            }
        }
        std::vector<Track> all;
        for (const auto& [number, track] : tracks)
            if (track.node >= 0 && track.isEnabled)
                all.push_back(track);
        return all;
    }

    /// The start time and the index of each sprite frame that the animation shows.
    std::vector<std::pair<double, int>> computeFrameTimes(const std::vector<Track>& tracks) {
        const auto findSpriteTrack = [&](const char* property) {
            const auto found = std::ranges::find_if(tracks, [&](const Track& one) {
                return one.node == scene_.sprite.node && one.property == property;
            });
            return found != tracks.end() ? *found : Track();
        };
        const Track indices = findSpriteTrack("frame").size() > 0 ? findSpriteTrack("frame")
                                                                  : findSpriteTrack("frame_coords");
        const Track names = findSpriteTrack("animation");
        const auto indexAt = [&](std::size_t key) {
            const Value& value = indices.value(key);
            const double columns = scene_.tree.nodes()[indices.node]["hframes"].numberOr(1);
            const double index = value.kind == Value::Kind::Call
                                     ? value.vectorOr({}).x + value.vectorOr({}).y * columns
                                     : value.numberOr(0);
            return static_cast<int>(
                std::clamp<double>(index, 0, static_cast<double>(frames_.size())));
        };
        std::vector<std::pair<double, int>> frameTimes;
        for (std::size_t key = 0; key < indices.size(); ++key) {
            // A continuous track passes through the frames between its keys.
            const bool isContinuous =
                key + 1 < indices.size() && (*indices.keys)["update"].numberOr(0) == 0;
            const int steps = isContinuous ? std::max(indexAt(key + 1) - indexAt(key), 1) : 1;
            chargeSteps(steps);
            for (int step = 0; step < steps; ++step) {
                const double timeInSeconds =
                    indices.time(key) +
                    (step == 0 ? 0 : (indices.time(key + 1) - indices.time(key)) * step / steps);
                const Value& name = names.valueAt(timeInSeconds);
                const QString animation =
                    name ? name.word() : scene_.sprite.frames[scene_.sprite.shown].animation;
                if (const int frame = frames_.value({animation, indexAt(key) + step}, -1);
                    frame >= 0)
                    frameTimes.emplace_back(timeInSeconds, frame);
            }
        }
        return frameTimes;
    }

    void applyAnimation(const QString& name, const std::vector<Track>& tracks,
                        bool isExportedPlayer) {
        const std::vector<std::pair<double, int>> frameTimes = computeFrameTimes(tracks);
        if (!frameTimes.empty() && !isExportedPlayer) {
            Animation& played = scene_.played.emplace_back(Animation{name});
            std::ranges::transform(frameTimes, std::back_inserter(played.frames),
                                   &std::pair<double, int>::second);
            for (std::size_t index = 0; index < frameTimes.size() && frameTimes.size() > 1;
                 ++index) {
                const std::size_t from = std::min(index, frameTimes.size() - 2);
                const double seconds = frameTimes[from + 1].first - frameTimes[from].first;
                if (seconds > 0 && seconds < 1000)
                    scene_.sprite.frames[frameTimes[index].second].art.milliseconds =
                        qRound(1000 * seconds);
            }
        }
        for (const Track& track : tracks) {
            chargeSteps(frameTimes.size() + (isExportedPlayer ? 0 : scene_.shapes.size()));
            ShapeNode* shape = shapes_.value(track.node);
            const bool switches =
                shape != nullptr && track.property == "disabled" && !frameTimes.empty();
            if (switches) {
                for (const auto& [timeInSeconds, frame] : frameTimes)
                    if (const Value& disabled = track.valueAt(timeInSeconds))
                        shape->isOn[frame] = !disabled.flagOr(false);
            }
            if (!isExportedPlayer && changesShapes(track))
                reading_.warn(track.path->file->path,
                              "the animation " + inQuotes(name) + " has a track for " +
                                  inQuotes(track.path->word()) +
                                  (switches ? "; each frame has the shapes that are on as it begins"
                                            : ", which is not followed"),
                              QString("line %1").arg(track.path->line));
        }
    }

    bool changesShapes(const Track& track) const {
        static const QStringList transformProperties{"position", "rotation", "rotation_degrees",
                                                     "scale",    "skew",     "transform"};
        static const QStringList shapeProperties{"disabled", "shape", "polygon"};
        static const QStringList spriteProperties{"texture", "region_rect", "offset", "flip_h",
                                                  "flip_v",  "hframes",     "vframes"};
        const int sprite = scene_.sprite.node;
        const bool movesSprite = sprite >= 0 && scene_.tree.isAncestorOrSelf(track.node, sprite);
        if (track.node == sprite && spriteProperties.contains(track.property))
            return true;
        return std::ranges::any_of(scene_.shapes, [&](const ShapeNode& shape) {
            if (shape.node == track.node && shapeProperties.contains(track.property))
                return true;
            // Moving the shape and the sprite together changes nothing between them.
            return transformProperties.contains(track.property) &&
                   scene_.tree.isAncestorOrSelf(track.node, shape.node) != movesSprite;
        });
    }

    ShapedScene& scene_;
    ReadContext& reading_;
    QHash<std::pair<QString, int>, int> frames_;
    QHash<int, ShapeNode*> shapes_;
    std::int64_t steps_ = 0;
};

} // namespace

void applyAnimationTracks(ShapedScene& scene, ReadContext& reading) {
    TrackEvaluator evaluator(scene, reading);
    for (int index = 0; index < std::ssize(scene.tree.nodes()); ++index)
        if (scene.tree.nodes()[index].type == "AnimationPlayer")
            evaluator.applyPlayer(index);
}

} // namespace hitscope::godot
