#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/raster/box_index.h>
#include <hitscope/scene/walls.h>

namespace hitscope {

/// A vertex of a wall that stops short of another.
struct LooseEnd {
    Vec2 at{};
    /// The nearest point that would close it.
    Vec2 to{};
    /// Indices of the lines that the two lie on.
    int line = 0;
    int otherLine = 0;
    /// The vertex is a bend or a joint, not a free end. Only the walls' thickness closes the gap.
    bool isSeam = false;

    double width() const { return (to - at).length(); }

    friend bool operator==(const LooseEnd&, const LooseEnd&) = default;
};

/// How wall lines meet. It is not thread-safe.
class WallGraph {
public:
    /// Files round their numbers, so points that were drawn together can lie this far apart.
    static constexpr double touching = 0.01;

    struct Segment {
        Vec2 from{};
        Vec2 to{};
        int line = 0;
    };

    explicit WallGraph(std::vector<WallLine> lines);

    /// Without their repeated points.
    const std::vector<WallLine>& lines() const { return lines_; }
    /// Line by line, in order.
    const std::vector<Segment>& segments() const { return segments_; }
    /// The indices of the segments within `reach`. Throws InputError once the walls prove too
    /// tangled to search.
    std::vector<int> segmentsNear(Vec2 point, double reach) const;
    bool isCrossedBy(Vec2 from, Vec2 to) const;

    /// Of the lines that block sight or are doors, narrowest first and one for each opening.
    /// `mayBeLoose` says where a vertex counts at all.
    std::vector<LooseEnd> looseEnds(double reach, const std::function<bool(Vec2)>& mayBeLoose,
                                    const Progress& progress = {}) const;

private:
    /// A point of a segment, and how far along the walls it lies from some start.
    struct WallPoint {
        int segment = 0;
        Vec2 at{};
        double distance = 0;
    };

    template <typename Visit>
    void forEachMeeting(Vec2 from, Vec2 to, double margin, const Visit& visit) const;
    const std::vector<WallPoint>& findContacts(int segment) const;
    /// Dijkstra's algorithm along the walls. Visits the points at which paths no longer than
    /// `limit` enter a segment, until `visit` returns true.
    void visitPathsFrom(const WallPoint& start, double limit,
                        const std::function<bool(const WallPoint&)>& visit) const;
    /// `near` lists the segments that may close the vertex.
    std::optional<LooseEnd> findClosingPoint(int segment, Vec2 vertex, const std::vector<int>& near,
                                             bool isSeam) const;
    std::optional<LooseEnd> findLooseEnd(int segment, Vec2 vertex, double reach) const;

    std::vector<WallLine> lines_;
    std::vector<Segment> segments_;
    BoxIndex index_;
    /// For each segment, once they are needed.
    mutable std::vector<std::optional<std::vector<WallPoint>>> contacts_;
    mutable std::int64_t comparisonCount_ = 0;
};

} // namespace hitscope
