#pragma once

#include <hitscope/formats/godot/animation.h>
#include <hitscope/formats/godot/export/scene_editor.h>

namespace hitscope::godot {

struct TrackKey {
    double time = 0;
    /// As it is written. Empty keeps the value that the track has at this time.
    QByteArray value{};
};

/// The lines of a value track that holds each key until the next.
QByteArray writeDiscreteTrack(const Syntax& syntax, int number, const QString& path,
                              const std::vector<TrackKey>& keys);

/// Changes to the tracks of a scene's animations, in whichever file each is.
class TrackEditor {
public:
    TrackEditor(const NodeTree& tree, SceneEditor& editor) : tree_(tree), editor_(editor) {}

    /// `path` is the node's from the scene's root.
    void addTrack(const PlayerAnimation& animation, const QString& path, const QString& property,
                  const std::vector<TrackKey>& keys);
    /// `steps` has every time at which the animation is looked at, in order. The track goes on
    /// giving its old value at those that have no new one.
    void changeTrack(const PlayerAnimation& animation, const Track& track,
                     const std::vector<TrackKey>& steps);
    void removeTrack(const PlayerAnimation& animation, const Track& track);

    /// Call it before the scene editor's.
    void finish();

private:
    struct NewTrack {
        QString path;
        std::vector<TrackKey> keys;
    };
    struct Changes {
        const PlayerAnimation* animation = nullptr;
        std::vector<NewTrack> added{};
        std::set<int> removed{};
        std::set<int> changed{};
    };

    Changes& findOrAddChanges(const PlayerAnimation& animation);

    const NodeTree& tree_;
    SceneEditor& editor_;
    std::map<const Section*, Changes> changes_;
    int addedCount_ = 0;
};

} // namespace hitscope::godot
