#pragma once

#include <hitscope/collision/walk/walk.h>
#include <hitscope/geometry/run_regions.h>

/// Names the places of a walk, and finds what keeps the body from one.
namespace hitscope {

/// "cell (3, 4) of Walls", or a sprite's id.
QString describeSolid(const PreparedScene& scene, const SolidName& solid);
/// "cell (3, 4) and cell (3, 6) of Walls"
QString describeSolids(const PreparedScene& scene, const std::array<SolidName, 2>& solids);
/// "4 px too narrow"
QString describeShortfall(const Passage& passage);

/// Says what lies at the point and does not stop the body, though it looks as if it should.
QString describeFalseWall(const Walk& walk, Vec2 point);

/// Why the body does not get to something.
struct Obstruction {
    /// A clause: "the way is blocked by cell (3, 4) of Walls".
    QString reason{};
    /// The reached position from which the way is blocked, and the place that blocks it.
    std::optional<Point> from{};
    std::optional<Vec2> at{};
};

class ObstructionFinder {
public:
    /// The walk must outlive it.
    explicit ObstructionFinder(const Walk& walk);

    /// For what the body does not reach.
    Obstruction find(const Collider& goal) const;

private:
    void addDoors();

    const Walk& walk_;
    /// The free positions that no move leads to, even without gravity.
    Bitmap cutOff_;
    RunRegions regions_;
    /// For the regions right behind a pinch or a closed door.
    std::map<int, Obstruction> byRegion_;
};

} // namespace hitscope
