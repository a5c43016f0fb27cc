#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/raster/box_index.h>
#include <hitscope/scene/walls.h>

#include <map>

namespace hitscope {

/// A vertex of a wall that stops short of another.
struct LooseEnd {
    Vec2 at{};
    /// The nearest point that would close it.
    Vec2 to{};
    /// Indices of the lines that the two lie on.
    int line = 0;
    int otherLine = 0;
    /// It is a bend or a joint, and no end. Only the walls' thickness closes it.
    bool isSeam = false;

    double width() const { return (to - at).length(); }

    friend bool operator==(const LooseEnd&, const LooseEnd&) = default;
};

/// How wall lines meet. It serves one thread.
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
    struct Stop {
        int segment = 0;
        Vec2 at{};
        double distance = 0;
    };

    template <typename Visit>
    void forEachMeeting(Vec2 from, Vec2 to, double margin, const Visit& visit) const;
    const std::vector<Stop>& contactsOf(int segment) const;
    /// By segment, every way onto it that is no longer than `limit`.
    std::multimap<int, Stop> walkFrom(const Stop& start, double limit) const;
    std::optional<LooseEnd> closingOf(int segment, Vec2 vertex, double reach, bool isSeam) const;

    std::vector<WallLine> lines_;
    std::vector<Segment> segments_;
    BoxIndex index_;
    mutable std::map<int, std::vector<Stop>> contacts_;
    mutable std::int64_t work_ = 0;
};

} // namespace hitscope
