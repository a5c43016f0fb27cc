#include <hitscope/formats/godot/timeline.h>

namespace hitscope::godot {
namespace {

class StepCollector {
public:
    StepCollector(const PlayerAnimation& animation, const NodeTree& tree)
        : animation_(animation), tree_(tree) {}

    void addPictureKeys(const Track& track, double columns) {
        const bool isFrameNumber =
            track.nodeProperty() == "frame" || track.nodeProperty() == "frame_coords";
        const auto frameAt = [&](std::size_t key) {
            const Value& value = (*track.keys)["values"].items[key];
            return value.numbers.size() == 2 ? value.vectorOr({}).x + value.vectorOr({}).y * columns
                                             : value.numberOr(0);
        };
        for (std::size_t key = 0; key < track.size(); ++key) {
            add({track.times()[key], true});
            if (!isFrameNumber || track.isBezier || !track.isContinuous() ||
                key + 1 == track.size())
                continue;
            // A continuous track passes through the frames between its keys.
            const auto count = static_cast<int>(
                std::min<double>(std::abs(frameAt(key + 1) - frameAt(key)), limits::frames));
            for (int step = 1; step < count; ++step)
                add({std::lerp(track.times()[key], track.times()[key + 1], 1.0 * step / count),
                     true});
        }
    }

    void addShapeKeys(const Track& track) {
        // What is switched at the very end is never seen, but the end of a swing is.
        const bool showsEnd = track.isContinuous() && !animation_.loops;
        for (std::size_t key = 0; key < track.size(); ++key)
            if (const double time = track.times()[key];
                showsEnd || time < std::max(animation_.length - sameTime, sameTime))
                add({time});
    }

    /// For shapes that move while the picture stays.
    void addEvenSteps() {
        constexpr double usualInterval = 0.05;
        constexpr int mostSteps = 32;
        const double interval = std::max(usualInterval, animation_.length / mostSteps);
        for (int step = 0; step * interval < animation_.length - sameTime; ++step)
            add({step * interval});
    }

    void addSpriteAnimation(const SpriteAnimation& played, double from, double to) {
        double time = from;
        for (std::size_t frame = 0;
             frame < played.frames->size() && (frame == 0 || time < to - sameTime); ++frame) {
            add({time, true, SpriteCell{played.name, static_cast<int>(frame)}});
            time += played.seconds(frame);
            if (played.seconds(frame) == 0)
                return;
        }
    }

    std::vector<AnimationStep> finish() {
        std::ranges::stable_sort(steps_, {}, &AnimationStep::time);
        std::vector<AnimationStep> merged;
        double groupStart = 0;
        for (AnimationStep step : steps_) {
            if (!merged.empty() && !step.cell)
                step.cell = merged.back().cell;
            if (!merged.empty() && step.time - groupStart < sameTime) {
                step.setsPicture = step.setsPicture || merged.back().setsPicture;
                merged.back() = step;
            } else {
                groupStart = step.time;
                merged.push_back(step);
            }
        }
        return merged;
    }

private:
    void add(const AnimationStep& step) {
        tree_.project().spendAnimatedValues(tree_.file().path, 1);
        if (step.time >= 0 && step.time < animation_.length + sameTime)
            steps_.push_back(step);
    }

    const PlayerAnimation& animation_;
    const NodeTree& tree_;
    std::vector<AnimationStep> steps_;
};

/// An animated sprite plays by itself what the `animation` track names. Without that track, games
/// play the sprite's animation of the same name beside the player's.
void addSelfPlayedFrames(StepCollector& steps, const PlayerAnimation& animation, const Track* names,
                         const std::vector<SpriteAnimation>& ofSprite) {
    const auto add = [&](const QString& name, Qt::CaseSensitivity sensitivity, double from,
                         double to) {
        const auto played = std::ranges::find_if(ofSprite, [&](const SpriteAnimation& one) {
            return one.name.compare(name, sensitivity) == 0;
        });
        if (played != ofSprite.end())
            steps.addSpriteAnimation(*played, from, to);
    };
    if (names == nullptr || names->isBezier)
        return add(animation.name.section('/', -1), Qt::CaseInsensitive, 0, animation.length);
    for (std::size_t key = 0; key < names->size(); ++key)
        add((*names->keys)["values"].items[key].word(), Qt::CaseSensitive, names->times()[key],
            key + 1 < names->size() ? names->times()[key + 1] : animation.length);
}

} // namespace

TrackClassifier::TrackClassifier(const NodeTree& tree, const CharacterNodes& character)
    : sprites_(character.sprites.begin(), character.sprites.end()),
      shapes_(character.shapes.begin(), character.shapes.end()) {
    for (const int sprite : character.sprites)
        for (int node = sprite; node > character.top; node = tree[node].parent)
            aboveSprites_ << node;
    for (const int shape : character.shapes) {
        owners_ << tree[shape].parent;
        for (int node = shape; node > character.top; node = tree[node].parent)
            aboveShapes_ << node;
    }
}

TrackEffect TrackClassifier::classify(const Track& track) const {
    static const QStringList ofTransform{"position", "rotation", "rotation_degrees",
                                         "scale",    "skew",     "transform"};
    static const QStringList ofShape{"disabled", "shape", "polygon", "one_way_collision"};
    static const QStringList ofOwner{"monitoring", "monitorable", "collision_layer",
                                     "collision_mask"};
    static const QStringList ofPicture{"frame",       "frame_coords",  "animation", "texture",
                                       "region_rect", "sprite_frames", "frames"};
    static const QStringList ofPlacement{"offset",  "flip_h",  "flip_v",        "centered",
                                         "hframes", "vframes", "region_enabled"};
    if (!track.isEnabled || track.size() == 0)
        return TrackEffect::None;
    const QString property = track.nodeProperty();
    const bool isTransform = ofTransform.contains(property);
    if ((isTransform && aboveShapes_.contains(track.node)) ||
        (shapes_.contains(track.node) && ofShape.contains(property)) ||
        (owners_.contains(track.node) && ofOwner.contains(property)))
        return TrackEffect::Shape;
    if (sprites_.contains(track.node) && ofPicture.contains(track.property.section(':', 0, 0)))
        return TrackEffect::Picture;
    const bool placesSprite =
        (aboveSprites_.contains(track.node) && (isTransform || property == "visible")) ||
        (sprites_.contains(track.node) && ofPlacement.contains(property));
    return placesSprite ? TrackEffect::Placement : TrackEffect::None;
}

std::vector<AnimationStep> listAnimationSteps(const PlayerAnimation& animation,
                                              const TrackClassifier& classifier,
                                              const SceneState& atStart, int sprite,
                                              SpriteReader& sprites) {
    StepCollector steps(animation, atStart.tree());
    const Track* names = nullptr;
    bool setsFrame = false;
    bool changesShape = false;
    bool movesShape = false;
    for (const Track& track : animation.tracks) {
        const TrackEffect effect = classifier.classify(track);
        if (effect == TrackEffect::Picture && track.node == sprite) {
            steps.addPictureKeys(track, atStart.value(sprite, "hframes").numberOr(1));
            if (track.property == "animation")
                names = &track;
            else
                setsFrame = true;
        } else if (effect == TrackEffect::Shape) {
            steps.addShapeKeys(track);
            changesShape = true;
            const bool isNumeric =
                track.isBezier || (*track.keys)["values"].items.front().kind != Value::Kind::Flag;
            movesShape = movesShape || (track.isContinuous() && track.size() > 1 && isNumeric);
        }
    }
    if (!setsFrame && sprite >= 0 && (names != nullptr || changesShape))
        addSelfPlayedFrames(steps, animation, names, sprites.listAnimations(atStart, sprite));
    if (movesShape && std::ranges::count(steps.finish(), true, &AnimationStep::setsPicture) < 2)
        steps.addEvenSteps();
    return steps.finish();
}

} // namespace hitscope::godot
