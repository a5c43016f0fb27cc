#pragma once

#include <hitscope/formats/godot/node_tree.h>

/// The animations of an AnimationPlayer, and what their tracks give at any time.
namespace hitscope::godot {

/// Keys nearer to each other than this, in seconds, are at the same time.
constexpr double sameTime = 0.002;

struct Track {
    /// N in "tracks/N/keys".
    int number = 0;
    int node = -1;
    /// Such as "position", "position:x" or "shape:radius".
    QString property{};
    const Value* keys = &nullValue();
    bool isBezier = false;
    bool isEnabled = true;
    /// Godot's own numbers: 0 holds each key, 2 and 4 are cubic, and 3 and 4 are for angles.
    int interpolation = 1;
    bool wrapsInLoop = true;

    /// The node's own property, without the part of it.
    QString nodeProperty() const { return property.section(':', 0, 0); }
    const std::vector<double>& times() const { return (*keys)["times"].numbers; }
    std::size_t size() const;
    /// Whether its value passes through those between its keys.
    bool isContinuous() const;
};

struct PlayerAnimation {
    /// With its library's, as the player knows it.
    QString name{};
    int player = -1;
    /// The node that the tracks' paths start from.
    int root = -1;
    const Section* section = nullptr;
    const TextResource* file = nullptr;
    double length = 1;
    bool loops = false;
    /// The value and Bézier tracks whose nodes exist.
    std::vector<Track> tracks{};
    /// Of all kinds.
    int trackCount = 0;

    /// Godot applies it before saving, and it is not played.
    bool isReset() const { return name == "RESET"; }
};

/// Adds the names of libraries and animations that are binary or missing to `unreadFiles`.
std::vector<PlayerAnimation> readPlayerAnimations(const NodeTree& tree, int player,
                                                  QStringList& unreadFiles);

/// Null where the track has not yet set anything.
Value evaluateTrack(const Track& track, const PlayerAnimation& animation, double time, int version);

} // namespace hitscope::godot
