#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/raster/prepared_scene.h>

namespace hitscope {

constexpr int maxSweepTicks = 1'000'000;

/// `Caught`: the pair touches, and the game sees a hit on some tick. `Missed`: only the exact test
/// does. `Tunnelled`: it touches only between ticks; for hitboxes, the shapes do, and `Missed`
/// means that they never meet. `Phantom`: the game sees a hit before it touches, if it ever does.
/// `Detected`: only a sensor meets the other. `Filtered`: layers or a one-way shape let it pass.
enum class SweepKind { Caught, Missed, Tunnelled, Phantom, Detected, Filtered };

constexpr bool isSweepFault(SweepKind kind) {
    return kind == SweepKind::Missed || kind == SweepKind::Tunnelled || kind == SweepKind::Phantom;
}

/// The first tick on which one of the tests sees a pair.
struct Detection {
    int tick = 0;
    /// In pixels along the heading, where first contact is 1 deep. 0 when the two touch from the
    /// start.
    double depth = 0;
    /// The pixels solid in both.
    std::int64_t area = 0;

    friend bool operator==(const Detection&, const Detection&) = default;
};

/// A pair that touches at some time, or that the game takes for touching.
struct SweepEvent {
    /// Indices of sprites; `a` is the earlier.
    int a = 0;
    int b = 0;
    /// The first contact on the continuous path. `sceneAtTick(scene, time)` shows it.
    double time = 0;
    Point pixel{};
    std::optional<Detection> exact{};
    std::optional<Detection> sampled{};
    /// Whether that first contact is over before a tick falls in it, whatever a later one shows.
    bool passesUnseen = false;
    /// The relative speed, in pixels a tick.
    double speed = 0;
    /// Up to this speed, on the same paths, some tick finds them touching wherever the ticks fall.
    /// Unset when they touch from the start or keep their distance.
    std::optional<double> safeSpeed{};
    /// The first tick on which the scene's own test reports a hit.
    std::optional<Detection> game{};
    /// When true, `time` and `pixel` are when and where its boxes or shapes first meet.
    bool neverTouches = false;
    /// Whether the game compares shapes, and when they first meet on the continuous path.
    bool byShapes = false;
    std::optional<double> shapesTime{};
    /// It goes through the first part of a level between two ticks, whatever a later part does.
    bool passesFirstPart = false;
    bool isDetected = false;
    /// A time at which they overlap and the game lets them.
    std::optional<double> filteredTime{};

    SweepKind kind() const {
        if (filteredTime)
            return SweepKind::Filtered;
        if (isDetected)
            return SweepKind::Detected;
        if (byShapes && (!game || passesFirstPart))
            return shapesTime ? SweepKind::Tunnelled : SweepKind::Missed;
        const bool isSeenEarly = game && game->area == 0 && game->tick < time;
        if (neverTouches || isSeenEarly)
            return SweepKind::Phantom;
        if (game)
            return SweepKind::Caught;
        return exact ? SweepKind::Missed : SweepKind::Tunnelled;
    }

    friend bool operator==(const SweepEvent&, const SweepEvent&) = default;
};

struct Sweep {
    PreparedScene scene{};
    int ticks = 0;
    /// By the scene's order of `a`, then of `b`.
    std::vector<SweepEvent> events{};

    int count(SweepKind kind) const;
};

/// The scene once each sprite has moved by its velocity for `tick` ticks. Unmoved sprites stay
/// shared.
Scene sceneAtTick(const Scene& scene, double tick);

/// Follows every pair from tick 0 to `ticks`. Throws InputError when a sprite moves past the limit
/// on coordinates, or too many pairs meet.
Sweep sweep(const PreparedScene& scene, int ticks, const Progress& progress = {});

} // namespace hitscope
