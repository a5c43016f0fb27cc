#pragma once

#include <hitscope/collision/walk/walk_body.h>
#include <hitscope/geometry/move_grid.h>

#include <deque>
#include <unordered_map>

namespace hitscope {

/// The positions at which a body meets one shape: its Minkowski difference, on whole pixels.
struct ContactStamp {
    /// The last position above the shape in one column.
    struct Top {
        Point position{};
        /// How far below that the body touches it.
        double gap = 0;
    };

    std::vector<Box> inside{};
    /// By direction, the positions from which a move is stopped: by a one-way shape, or by a corner
    /// or a line that lies between two positions.
    std::array<std::vector<Point>, 4> stops{};
    /// Where the contact is within 45° of level, and where it is steeper. Only for a side view.
    std::vector<Top> floors{};
    std::vector<Top> steeps{};
};

/// Finds where a body meets the parts of colliders, by their exact geometry. A shape that recurs,
/// as a tile's does, is worked out once.
class ContactMarker {
public:
    /// Whether a part of the collider is tested against a part of the body.
    using Filter = std::function<bool(const PlacedHitbox& part, const PlacedHitbox& bodyPart)>;
    /// The stamp lives as long as the marker. `shift` takes it to the area's own coordinates.
    using Visit = std::function<void(const ContactStamp&, Point shift, bool isOneWay)>;

    /// The body must outlive it.
    explicit ContactMarker(const WalkBody& body, bool isSideView = false);

    void forEachStamp(const Collider& collider, const Box& area, const Filter& isTested,
                      const Visit& visit);
    /// For a collider of whole pixels, the positions of `area` at which the body meets them.
    Bitmap markPixels(const Raster& pixels, const Box& area) const;
    /// The positions of `area` at which the body meets any part.
    Bitmap markContacts(const Collider& collider, const Box& area);
    /// The pixels that the body overlaps at any of the positions.
    Bitmap markCovered(const Bitmap& positions) const;

private:
    struct Key {
        const void* shape;
        /// Its axes, the fraction of its place, and its one-way direction.
        std::array<double, 8> numbers;
        std::uint64_t testedGroups;

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };

    ContactStamp makeStamp(const PlacedShape& shape, Vec2 oneWay, std::uint64_t testedGroups,
                           const Box& area) const;

    const WalkBody& body_;
    bool isSideView_;
    /// The body's parts are grouped by their layers. These are each part's group, and one part of
    /// each group.
    std::vector<std::size_t> groupOfPart_;
    std::vector<const PlacedHitbox*> groups_;
    /// The pixels that the body overlaps at the position (0, 0).
    Bitmap bodyPixels_;
    std::unordered_map<Key, ContactStamp, KeyHash> stamps_;
    /// Keeps the shapes alive whose addresses the keys hold.
    std::vector<HitShape> keyedShapes_;
    std::deque<ContactStamp> unsharedStamps_;
};

} // namespace hitscope
