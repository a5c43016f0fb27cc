#pragma once

#include <hitscope/formats/godot/export/node_fit.h>
#include <hitscope/formats/godot/export/shape_plan.h>
#include <hitscope/formats/godot/export/track_editor.h>

namespace hitscope::godot {

/// One property of one node, over all of a character's moments.
struct PropertyPlan {
    /// -1 for a node that is being added.
    int node = -1;
    QString path{};
    QString property{};
    /// What the node has with no animation playing.
    PropertyValue saved{};
    /// By moment, and only for those at which the value matters.
    std::map<int, PropertyValue> wanted{};
    /// For the same moments: what the scene gives now.
    std::map<int, PropertyValue> current{};
    /// For a shape: the text that refers to `saved` in the scene's file, if every animation there
    /// can use it.
    QByteArray savedReference{};
};

/// Gives properties their wanted values through keys in the scene's own animations.
class KeyWriter {
public:
    KeyWriter(const ShapePlan& plan, SceneEditor& editor);

    /// The value that the node itself should have: the one that all moments without a track want,
    /// or else `saved`.
    PropertyValue chooseSavedValue(const PropertyPlan& property) const;
    /// Adds and changes keys wherever `saved` and the present keys do not give what is wanted.
    void writeKeys(const PropertyPlan& property);
    /// For a saved value that has changed. Godot applies the animation RESET before it saves.
    void writeResetKeys(const PropertyPlan& property);
    QByteArray writeValue(const PropertyValue& value, const TextResource& file);

    /// Whether an animation has a track for one of these properties of the node, or for a part of
    /// one.
    bool isAnimated(int node, const QStringList& properties) const;
    bool hasTrackStartingWith(int node, const QString& start) const;
    /// All of them when `properties` is empty.
    void removeTracks(int node, const QStringList& properties,
                      const std::function<bool(const PlayerAnimation&)>& isEdited);

    /// The moments whose values could not be written, since no animation shows them.
    const std::set<int>& unplayedMoments() const { return unplayed_; }
    void finish() { tracks_.finish(); }

private:
    /// A track that sets the property or a part of it, and which of the value's numbers that is.
    struct Channel {
        const Track* track = nullptr;
        QString property{};
        std::optional<std::size_t> component{};
        double factor = 1;
    };

    std::vector<Channel> listChannels(int animation, const PropertyPlan& property) const;
    /// Returns whether it added a track.
    bool writeChannel(int animation, const Channel& channel, const PropertyPlan& property);
    QByteArray writeKey(int animation, const Channel& channel, const PropertyPlan& property,
                        const PropertyValue& value);
    void addRestoringTracks(const PropertyPlan& property, const std::set<int>& keyedAnimations);

    const ShapedScene& scene_;
    int savedTwin_;
    SceneEditor& editor_;
    TrackEditor tracks_;
    std::map<int, std::vector<int>> momentsByAnimation_;
    /// By animation and node.
    std::multimap<std::pair<int, int>, const Track*> tracksByNode_;
    std::map<std::pair<const TextResource*, QByteArray>, QByteArray> shapeResources_;
    std::set<int> unplayed_;
};

} // namespace hitscope::godot
