#include <hitscope/formats/godot/shaped_scene.h>

#include <hitscope/base/phrases.h>

namespace hitscope::godot {
namespace {

struct Track {
    int node = -1;
    QString property{};
    const Value* keys = &nullValue();
    /// Of its path, for messages.
    const Value* path = &nullValue();
    bool isEnabled = true;

    std::size_t size() const {
        return std::min((*keys)["times"].numbers.size(), (*keys)["values"].items.size());
    }
    double time(std::size_t key) const { return (*keys)["times"].numbers[key]; }
    const Value& value(std::size_t key) const { return (*keys)["values"].items[key]; }
    /// Null before the first key.
    const Value& valueAt(double moment) const {
        std::size_t low = 0;
        for (std::size_t high = size(); low < high;)
            if (const std::size_t middle = (low + high) / 2; time(middle) <= moment + 1e-4)
                low = middle + 1;
            else
                high = middle;
        return low == 0 ? nullValue() : value(low - 1);
    }
};

std::vector<std::pair<QString, Resource>> animationsOfPlayer(NodeTree& tree, const Node& player) {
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

class TrackFollower {
public:
    TrackFollower(ShapedScene& scene, Reading& reading) : scene_(scene), reading_(reading) {
        for (int frame = 0; const SpriteFrame& own : scene.sprite.frames)
            frames_.insert({own.animation, own.index}, frame++);
        for (ShapeNode& shape : scene.shapes)
            shapes_.insert(shape.node, &shape);
    }

    void follow(int player) {
        const Node& node = scene_.tree.nodes()[player];
        const int root =
            scene_.tree.find(player, node["root_node"] ? node["root_node"].word() : "..");
        for (const auto& [name, animation] : animationsOfPlayer(scene_.tree, node))
            if (name != "RESET" && animation.section != nullptr && root >= 0)
                follow(name, tracksOf(*animation.section, root), node.name == ownPlayer);
    }

private:
    void spend(std::size_t steps) {
        checkCount(scene_.tree.file().path, steps_ += static_cast<std::int64_t>(steps),
                   limits::jsonValues, "animated value");
    }

    std::vector<Track> tracksOf(const Section& animation, int root) {
        spend(animation.properties.size());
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

    /// When the sprite comes to each frame that the animation shows.
    std::vector<std::pair<double, int>> momentsOf(const std::vector<Track>& tracks) {
        const auto trackOf = [&](const char* property) {
            const auto found = std::ranges::find_if(tracks, [&](const Track& one) {
                return one.node == scene_.sprite.node && one.property == property;
            });
            return found != tracks.end() ? *found : Track();
        };
        const Track indices =
            trackOf("frame").size() > 0 ? trackOf("frame") : trackOf("frame_coords");
        const Track names = trackOf("animation");
        const auto indexAt = [&](std::size_t key) {
            const Value& value = indices.value(key);
            const double columns = scene_.tree.nodes()[indices.node]["hframes"].numberOr(1);
            const double index = value.kind == Value::Kind::Call
                                     ? value.vectorOr({}).x + value.vectorOr({}).y * columns
                                     : value.numberOr(0);
            return static_cast<int>(
                std::clamp<double>(index, 0, static_cast<double>(frames_.size())));
        };
        std::vector<std::pair<double, int>> moments;
        for (std::size_t key = 0; key < indices.size(); ++key) {
            // A continuous track passes through the frames between its keys.
            const bool glides =
                key + 1 < indices.size() && (*indices.keys)["update"].numberOr(0) == 0;
            const int steps = glides ? std::max(indexAt(key + 1) - indexAt(key), 1) : 1;
            spend(steps);
            for (int step = 0; step < steps; ++step) {
                const double moment =
                    indices.time(key) +
                    (step == 0 ? 0 : (indices.time(key + 1) - indices.time(key)) * step / steps);
                const Value& name = names.valueAt(moment);
                const QString animation =
                    name ? name.word() : scene_.sprite.frames[scene_.sprite.shown].animation;
                if (const int frame = frames_.value({animation, indexAt(key) + step}, -1);
                    frame >= 0)
                    moments.emplace_back(moment, frame);
            }
        }
        return moments;
    }

    void follow(const QString& name, const std::vector<Track>& tracks, bool isOwn) {
        const std::vector<std::pair<double, int>> moments = momentsOf(tracks);
        if (!moments.empty() && !isOwn) {
            Animation& played = scene_.played.emplace_back(Animation{name});
            std::ranges::transform(moments, std::back_inserter(played.frames),
                                   &std::pair<double, int>::second);
            for (std::size_t index = 0; index < moments.size() && moments.size() > 1; ++index) {
                const std::size_t from = std::min(index, moments.size() - 2);
                const double seconds = moments[from + 1].first - moments[from].first;
                if (seconds > 0 && seconds < 1000)
                    scene_.sprite.frames[moments[index].second].art.milliseconds =
                        qRound(1000 * seconds);
            }
        }
        for (const Track& track : tracks) {
            spend(moments.size() + (isOwn ? 0 : scene_.shapes.size()));
            ShapeNode* shape = shapes_.value(track.node);
            const bool switches =
                shape != nullptr && track.property == "disabled" && !moments.empty();
            for (const auto& [moment, frame] :
                 switches ? moments : std::vector<std::pair<double, int>>())
                if (const Value& disabled = track.valueAt(moment))
                    shape->isOn[frame] = !disabled.flagOr(false);
            if (!isOwn && changesShapes(track))
                reading_.warn(track.path->file->path,
                              "the animation " + inQuotes(name) + " has a track for " +
                                  inQuotes(track.path->word()) +
                                  (switches ? "; each frame has the shapes that are on as it begins"
                                            : ", which is not followed"),
                              QString("line %1").arg(track.path->line));
        }
    }

    bool changesShapes(const Track& track) const {
        static const QStringList moves{"position", "rotation", "rotation_degrees",
                                       "scale",    "skew",     "transform"};
        static const QStringList ofShape{"disabled", "shape", "polygon"};
        static const QStringList ofSprite{"texture", "region_rect", "offset", "flip_h",
                                          "flip_v",  "hframes",     "vframes"};
        const int sprite = scene_.sprite.node;
        const bool movesSprite = sprite >= 0 && scene_.tree.holds(track.node, sprite);
        return (track.node == sprite && ofSprite.contains(track.property)) ||
               std::ranges::any_of(scene_.shapes, [&](const ShapeNode& shape) {
                   return (shape.node == track.node && ofShape.contains(track.property)) ||
                          (moves.contains(track.property) &&
                           scene_.tree.holds(track.node, shape.node) != movesSprite);
               });
    }

    ShapedScene& scene_;
    Reading& reading_;
    QHash<std::pair<QString, int>, int> frames_;
    QHash<int, ShapeNode*> shapes_;
    std::int64_t steps_ = 0;
};

} // namespace

void followTracks(ShapedScene& scene, Reading& reading) {
    TrackFollower follower(scene, reading);
    for (int index = 0; index < std::ssize(scene.tree.nodes()); ++index)
        if (scene.tree.nodes()[index].type == "AnimationPlayer")
            follower.follow(index);
}

} // namespace hitscope::godot
