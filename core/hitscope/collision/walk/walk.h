#pragma once

#include <hitscope/collision/walk/jump_paths.h>
#include <hitscope/collision/walk/pinches.h>
#include <hitscope/collision/walk/walk_exits.h>
#include <hitscope/geometry/grid_paths.h>

namespace hitscope {

class ContactMarker;

struct WalkTarget {
    ObjectRef object{};
    /// Unset when it is not reached, and something that is not modelled might get the body there.
    std::optional<bool> reached{};
    /// Where the body meets it, if it does.
    Point position{};
    /// Why it is undecided, or else empty.
    QString doubt{};
};

constexpr double defaultSlack = 2;

/// Everywhere that one body can go. Points are positions in the coordinates of `space()`. It never
/// changes, and any thread may read it.
class Walk {
public:
    /// Throws InputError for a sprite that cannot be a body, and past a limit.
    Walk(const PreparedScene& scene, int sprite, double slack = defaultSlack,
         const Progress& progress = {});
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;

    const WalkLevel& level() const { return level_; }
    const Movement& movement() const { return movement_; }
    const WalkSpace& space() const { return space_; }
    const Bitmap& reached() const { return jumps_ ? jumps_->reached : connected_; }
    /// What it would reach with no gravity.
    const Bitmap& connected() const { return connected_; }
    /// Null unless it is seen from the side.
    const JumpReach* jumps() const { return jumps_ ? &*jumps_ : nullptr; }
    const JumpPaths* jumpPaths() const { return jumpPaths_ ? &*jumpPaths_ : nullptr; }

    /// What the body starts more than a pixel inside of.
    const std::optional<SolidName>& embeddedIn() const { return embeddedIn_; }
    /// The free positions that it sets out from.
    const std::vector<Point>& starts() const { return starts_; }
    const std::vector<WalkExit>& exits() const { return exits_; }
    const std::vector<WalkPinch>& pinches() const { return pinches_; }

    /// Any sprite or piece may be asked about. A solid is reached when the body can touch it.
    std::vector<WalkTarget> judgeTargets(const std::vector<ObjectRef>& objects,
                                         const Progress& progress = {}) const;
    /// Why the body might reach a free position that it does not reach here; otherwise empty.
    QString findDoubt(Point position) const;
    /// The same for leaving the map by a fall, or in another way.
    QString findDoubtAboutExits(bool isFall) const;
    /// From a start. Empty when the position is not reached.
    std::vector<Point> findPath(Point goal) const;
    /// In a side view: the widest sensor that the body meets as it falls from there, or -1.
    int findSensorInFall(const WalkExit& fall) const;

private:
    /// Positions that the body might reach, and why.
    struct Doubt {
        Bitmap positions;
        QString reason;
    };

    void addStart(Vec2 position, bool isOwn);
    void addDoubtOfPinches(const Progress& progress);
    void addDoubtOfMovingSprites(const Progress& progress);
    WalkTarget judgeTarget(ObjectRef object, ContactMarker& marker) const;
    bool meetsInFall(const Collider& collider, Vec2 from) const;

    WalkLevel level_;
    Movement movement_;
    WalkSpace space_;
    std::optional<SolidName> embeddedIn_;
    std::vector<Point> starts_;
    Bitmap connected_;
    std::optional<JumpReach> jumps_;
    std::optional<JumpPaths> jumpPaths_;
    std::vector<WalkExit> exits_;
    std::vector<WalkPinch> pinches_;
    std::vector<Doubt> doubts_;
    mutable std::once_flag gridPathsMade_;
    mutable std::optional<GridPaths> gridPaths_;
};

/// The part of `among` at which the body meets the collider, and of that the position nearest to
/// its middle. With `touches`, a position next to such a one counts too.
std::optional<Point> findMeetingPosition(const Collider& collider, const WalkBody& body,
                                         ContactMarker& marker, const Box& area,
                                         const Bitmap& among, bool touches = false);

} // namespace hitscope
