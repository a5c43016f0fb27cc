#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/collision/shape_rules.h>

/// Which shapes of two colliders overlap, at rest and in motion, and what the game makes of that.
namespace hitscope {

/// How far B has moved against A since the two were last tested, which is what one-way shapes go
/// by. Nothing in a still scene, where they meet like any other.
using Travel = std::optional<Vec2>;

Travel findTravel(const Raster& a, const Raster& b);

/// A value for each relation but `FilteredByRoles`.
template <typename T>
struct ByRelation {
    std::array<T, 4> values{};

    T& operator[](ShapeRelation relation) { return values[static_cast<std::size_t>(relation)]; }
    const T& operator[](ShapeRelation relation) const {
        return values[static_cast<std::size_t>(relation)];
    }
};

/// The bounding box of the places where shapes overlap; empty where none do.
using ShapeContact = ByRelation<Box>;

ShapeContact findShapeContact(const Collider& a, const Collider& b, Travel travel = {},
                              const Progress& progress = {});
/// Whether any shapes that are `Tested` overlap. It stops at the first.
bool testedShapesMeet(const Collider& a, const Collider& b, Travel travel = {});

/// Whether they meet, only sensors detect, or layers or a one-way shape leave the overlap out.
enum class ShapeAnswer { Apart, Meet, Detected, Filtered };

ShapeAnswer decideShapeAnswer(const Collider& a, const Collider& b, const ShapeContact& contact,
                              bool boxesMeet, bool pixelsTouch);

struct ShapeOverlap {
    PlacedHitbox a;
    PlacedHitbox b;

    Box place() const { return intersection(a.placed.box(), b.placed.box()); }
};

struct ShapeOverlaps {
    static constexpr std::size_t maxListed = 100;
    /// The first few, with attacks before the rest. They point into the colliders' forms.
    std::vector<ShapeOverlap> listed{};
    std::int64_t count = 0;
};

ByRelation<ShapeOverlaps> listShapeOverlaps(const Collider& a, const Collider& b,
                                            Travel travel = {});

/// The time intervals in which shapes overlap as `b` moves by `velocity` each tick from time 0,
/// merged and sorted. They are those that overlap `within`, which is finite if either is a level.
ByRelation<std::vector<Span>> findShapeContactTimes(const Collider& a, const Collider& b,
                                                    Vec2 velocity, Span within);

} // namespace hitscope
