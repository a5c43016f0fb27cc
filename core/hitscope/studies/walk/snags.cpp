// The edges of all solids are sorted by direction, and joined where they lie on one line. The end
// of such a surface is a step when a parallel one goes on just below it. The body is then slid
// against the step, which tells whether it stops, and whether the step is exposed at all.
#include <hitscope/studies/walk/snags.h>

#include <hitscope/geometry/rings.h>

#include <map>

namespace hitscope {
namespace {

/// Less than this is the rounding of a curve or of a file.
constexpr double leastHeight = 0.01;
/// The widest crack between a step and the lower surface.
constexpr double maxCrack = 2;

/// How long a surface must be to count as straight. Pixels make steps of every slope and curve.
constexpr double leastLength = 4;
constexpr double leastLengthOfPixels = 16;

struct SolidPart {
    const WalkSolid* solid;
    PlacedHitbox part;
};

/// It lies at `offset` along its normal, and spans `from` to `to` along the surface.
struct Surface {
    double offset;
    double from;
    double to;
    /// The parts at its two ends.
    int firstPart;
    int lastPart;
};

struct ParallelSurfaces {
    Vec2 normal;
    std::vector<Surface> surfaces{};

    Vec2 tangent() const { return {-normal.y, normal.x}; }
};

class SnagFinder {
public:
    explicit SnagFinder(const Walk& walk)
        : walk_(walk), level_(walk.level()), hull_(level_.body().findConvexHull()) {}

    std::vector<Snag> run(const Progress& progress) {
        const Box positions = walk_.reached().bounds().moved(walk_.space().area.topLeft());
        if (positions.empty())
            return {};
        level_.anyPartIn(level_.body().cover(positions).grown(4),
                         [&](const WalkSolid& solid, const PlacedHitbox& part) {
                             progress.check();
                             addPart({&solid, part});
                             return false;
                         });
        for (auto& [key, parallel] : surfaces_) {
            joinSurfaces(parallel.surfaces);
            for (const Surface& high : parallel.surfaces) {
                progress.check();
                if (snags_.size() < maxSnags)
                    findStepsUpTo(parallel, high);
            }
        }
        std::ranges::stable_sort(snags_, {},
                                 [](const Snag& snag) { return std::pair(snag.at.y, snag.at.x); });
        return std::move(snags_);
    }

private:
    void addPart(const SolidPart& added) {
        const PlacedShape& placed = added.part.placed;
        const HitShapeKind kind = placed.shape.kind();
        if (kind == HitShapeKind::Circle || kind == HitShapeKind::Ellipse)
            return;
        parts_.push_back(added);
        const Ring ring = placed.ring(leastHeight);
        if (kind != HitShapeKind::Line) {
            addRing(ring);
        } else {
            for (std::size_t index = 0; index + 1 < ring.size(); ++index)
                addRing({ring[index], ring[index + 1]});
        }
        for (Ring hole : placed.shape.holes()) {
            std::ranges::transform(hole, hole.begin(), placed.toWorld);
            hole = clockwise(std::move(hole));
            std::ranges::reverse(hole);
            addRing(hole);
        }
    }

    /// Of the last part. The solid lies to the right of each edge.
    void addRing(const Ring& ring) {
        const auto part = static_cast<int>(parts_.size()) - 1;
        const Vec2 oneWay = parts_.back().part.oneWay;
        for (Vec2 from = ring.back(); const Vec2 to : ring) {
            const Vec2 edge = to - from;
            const double length = std::sqrt(dot(edge, edge));
            const Vec2 normal = Vec2{edge.y, -edge.x} * (1 / length);
            // Nothing slides along a ceiling under gravity.
            const bool isCeiling = walk_.jumps() != nullptr && normal.y > 0.1;
            if (length >= 1 && !isCeiling && (oneWay == Vec2() || dot(oneWay, normal) < 0)) {
                const std::pair key(qRound(normal.x * 1e7), qRound(normal.y * 1e7));
                ParallelSurfaces& parallel = surfaces_.try_emplace(key, normal).first->second;
                parallel.surfaces.push_back({snapped(dot(from, parallel.normal), 1e4),
                                             dot(from, parallel.tangent()),
                                             dot(to, parallel.tangent()), part, part});
            }
            from = to;
        }
    }

    void joinSurfaces(std::vector<Surface>& surfaces) const {
        std::ranges::sort(surfaces, [](const Surface& one, const Surface& other) {
            return std::tie(one.offset, one.from, one.firstPart) <
                   std::tie(other.offset, other.from, other.firstPart);
        });
        std::vector<Surface> joined;
        for (const Surface& surface : surfaces) {
            if (joined.empty() || joined.back().offset != surface.offset ||
                surface.from > joined.back().to + leastHeight) {
                joined.push_back(surface);
            } else if (surface.to > joined.back().to) {
                joined.back().to = surface.to;
                joined.back().lastPart = surface.lastPart;
            }
        }
        std::erase_if(joined, [&](const Surface& surface) {
            return surface.to - surface.from < findLeastLength(surface);
        });
        surfaces = std::move(joined);
    }

    double findLeastLength(const Surface& surface) const {
        const ColliderGeometry& geometry = parts_[surface.firstPart].solid->collider.geometry();
        return geometry.kind == ColliderGeometry::Kind::Pixels ? leastLengthOfPixels : leastLength;
    }

    void findStepsUpTo(const ParallelSurfaces& parallel, const Surface& high) {
        const std::vector<Surface>& all = parallel.surfaces;
        auto line =
            std::ranges::lower_bound(all, high.offset - maxSnagHeight - 1e-6, {}, &Surface::offset);
        while (line->offset <= high.offset - leastHeight) {
            const auto end =
                std::ranges::upper_bound(line, all.end(), line->offset, {}, &Surface::offset);
            const auto findCovering = [&](double place) {
                const auto low = std::ranges::lower_bound(line, end, place, {}, &Surface::to);
                return low != end && low->from <= place ? &*low : nullptr;
            };
            const double length = findLeastLength(high);
            if (const Surface* low = findCovering(high.from - length);
                low != nullptr && low->to >= high.from - maxCrack)
                tryStep(parallel, high, *low, 1);
            if (const Surface* low = findCovering(high.to + length);
                low != nullptr && low->from <= high.to + maxCrack)
                tryStep(parallel, high, *low, -1);
            line = end;
        }
    }

    double findExtent(Vec2 direction) const {
        double extent = -HUGE_VAL;
        for (const Vec2 corner : hull_)
            extent = std::max(extent, dot(corner, direction));
        return extent;
    }

    bool isNearReached(Vec2 position) const {
        const Point corner = pixelAt(position) - walk_.space().area.topLeft();
        constexpr std::uint64_t fourPixels = 0xf;
        for (int y = corner.y - 1; y <= corner.y + 2; ++y)
            if ((walk_.reached().word({corner.x - 1, y}) & fourPixels) != 0)
                return true;
        return false;
    }

    /// How far the body slides from a position before it meets the part.
    double measureSlide(const PlacedHitbox& part, Vec2 position, Vec2 along) const {
        std::vector<Span> times;
        for (const PlacedHitbox& bodyPart : level_.body().parts())
            addMeetingTimes(part.placed, moved(bodyPart.placed, position), along, times);
        std::erase_if(times, [](Span span) { return span.to <= 0; });
        return times.empty() ? HUGE_VAL : std::ranges::min(times, {}, &Span::from).from;
    }

    /// The same, if the contact is steeper than 45°. A round body rides over a low step, and any
    /// body up a bevel.
    std::optional<double> measureStoppedSlide(const PlacedHitbox& part, Vec2 position,
                                              const Snag& step) {
        const Affine& place = part.placed.toWorld;
        const Vec2 offset = snapped(position - place.shift, 1e4);
        const auto [known, isNew] =
            slides_.try_emplace({part.hitbox,
                                 {offset.x, offset.y, step.along.x, step.along.y, place.x.x,
                                  place.x.y, place.y.x, place.y.y}});
        if (isNew) {
            const double lift = step.height / 10;
            const double slide = measureSlide(part, position, step.along);
            if (measureSlide(part, position + step.normal * lift, step.along) - slide < 0.98 * lift)
                known->second = slide;
        }
        return known->second;
    }

    SolidName nameSolidAt(Vec2 point, const SolidPart& otherwise) const {
        constexpr double radius = 0.05;
        const PlacedShape probe{HitShape(HitShapeKind::Circle, {0, 0, 1}),
                                {{radius, 0}, {0, radius}, point}};
        SolidName name = nameSolid(*otherwise.solid, otherwise.part, point);
        level_.anyPartIn(probe.box(), [&](const WalkSolid& solid, const PlacedHitbox& part) {
            const bool isThere = meet(part.placed, probe);
            if (isThere)
                name = nameSolid(solid, part, point);
            return isThere;
        });
        return name;
    }

    /// With a `sign` of 1, the body slides along the tangent.
    void tryStep(const ParallelSurfaces& parallel, const Surface& high, const Surface& low,
                 int sign) {
        const SolidPart& raised = parts_[sign > 0 ? high.firstPart : high.lastPart];
        Snag step{.height = snapped(high.offset - low.offset, 1e3),
                  .normal = parallel.normal,
                  .along = parallel.tangent() * sign};
        step.at = step.normal * high.offset + parallel.tangent() * (sign > 0 ? high.from : high.to);
        const Vec2 over = step.at + step.normal * (findExtent(step.normal * -1) + leastHeight / 2) -
                          step.along * findExtent(step.along);
        const Vec2 before = over - step.normal * step.height - step.along * step.height;
        if (raised.part.oneWay != Vec2() || !isNearReached(before))
            return;
        const std::optional<double> slide = measureStoppedSlide(raised.part, before, step);
        if (!slide || level_.findSolidAt(before) ||
            level_.findSolidAt(over + step.along * leastLength))
            return;
        step.position = before + step.along * *slide;
        step.at = snapped(step.at, 1e3);
        step.high = nameSolid(*raised.solid, raised.part, step.at);
        step.low = nameSolidAt(step.at - step.normal * step.height - step.along * (maxCrack + 0.5),
                               parts_[sign > 0 ? low.lastPart : low.firstPart]);
        snags_.push_back(step);
    }

    const Walk& walk_;
    const WalkLevel& level_;
    Ring hull_;
    std::vector<SolidPart> parts_;
    /// By their normal, rounded.
    std::map<std::pair<int, int>, ParallelSurfaces> surfaces_;
    /// The same two tiles meet in many places.
    std::map<std::pair<const Hitbox*, std::array<double, 8>>, std::optional<double>> slides_;
    std::vector<Snag> snags_;
};

} // namespace

std::vector<Snag> findSnags(const Walk& walk, const Progress& progress) {
    return SnagFinder(walk).run(progress);
}

} // namespace hitscope
