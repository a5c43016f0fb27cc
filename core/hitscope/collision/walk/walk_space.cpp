#include <hitscope/collision/walk/walk_space.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/walk/contact_marker.h>
#include <hitscope/collision/walk/jump_schedule.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

class WalkSpaceBuilder {
public:
    WalkSpaceBuilder(const WalkLevel& level, const Box& area, const WalkSpaceOptions& options)
        : level_(level), options_(options), body_(level.body().shrunk(options.shrink)),
          marker_(body_, options.isSideView), space_{area} {}

    WalkSpace build(const Progress& progress) {
        Bitmap& free = space_.grid.free;
        free = Bitmap(space_.area.width, space_.area.height);
        free.fill(free.box());
        for (const WalkSolid& solid : level_.solids())
            if (options_.hasMovingSolids || !solid.moves)
                addSolid(solid, progress);
        if (options_.isSideView) {
            markSupported();
            markSteep();
        }
        findOpenings();
        const Box all = free.box();
        space_.offMap = free;
        space_.offMap.fill(all.grown(-1), false);
        if (options_.isSideView)
            space_.offMap.fill({0, 0, all.width, 1}, false);
        for (const Box& border : {Box{0, 0, 1, all.height}, Box{all.width - 1, 0, 1, all.height},
                                  Box{0, 0, all.width, 1}, Box{0, all.height - 1, all.width, 1}})
            free.fill(border, false);
        return std::move(space_);
    }

private:
    Bitmap& editStops(Direction direction) {
        Bitmap& stops = space_.grid.stops[static_cast<std::size_t>(direction)];
        if (stops.width() == 0)
            stops = Bitmap(space_.area.width, space_.area.height);
        return stops;
    }

    void addSolid(const WalkSolid& solid, const Progress& progress) {
        progress.check();
        if (const std::optional<Raster> pixels = solid.collider.findWholePixels())
            return addPixels(*pixels, solid.collider.geometry().filter.isOneWay);
        const auto stops = [&](const PlacedHitbox& part, const PlacedHitbox& bodyPart) {
            return level_.stops(solid, part, bodyPart);
        };
        marker_.forEachStamp(solid.collider, space_.area, stops,
                             [&](const ContactStamp& stamp, Point shift, bool isOneWay) {
                                 progress.check();
                                 addStamp(stamp, shift, isOneWay);
                             });
    }

    void addStamp(const ContactStamp& stamp, Point shift, bool isOneWay) {
        if (!isOneWay)
            for (const Box& box : stamp.inside)
                space_.grid.free.fill(box.moved(shift), false);
        for (const Direction direction : allDirections)
            for (const Point position : stamp.stops[static_cast<std::size_t>(direction)])
                editStops(direction).set(position + shift);
        if (options_.isSideView)
            placedStamps_.emplace_back(&stamp, shift);
    }

    void addPixels(const Raster& pixels, bool isOneWay) {
        const Box area = intersection(body_.findPositionsNear(pixels.box()).grown(1), space_.area);
        if (area.empty())
            return;
        const Bitmap contacts = marker_.markPixels(pixels, area);
        const Point at = area.topLeft() - space_.area.topLeft();
        if (!isOneWay)
            return eraseBitmap(space_.grid.free, contacts, at);
        Bitmap above = cropped(contacts, contacts.box().moved({0, 1}));
        subtractBitmap(above, contacts);
        editStops(Direction::Down).draw(above, at);
    }

    void markSupported() {
        const MoveGrid& grid = space_.grid;
        space_.supported = grid.free;
        for (int y = 0; y < grid.free.height(); ++y)
            for (int x = 0; std::uint64_t & word : space_.supported.row(y)) {
                word &= ~grid.findVerticalMoves({x, y}, Direction::Down);
                x += 64;
            }
    }

    /// Where several shapes lie within a pixel under the body, the highest carries it.
    void markSteep() {
        space_.steep = Bitmap(space_.area.width, space_.area.height);
        std::unordered_map<std::int64_t, double> steepGaps;
        const auto toKey = [&](Point at) { return std::int64_t{at.y} * space_.area.width + at.x; };
        for (const auto& [stamp, shift] : placedStamps_)
            for (const auto& [position, gap] : stamp->steeps)
                if (space_.supported.get(position + shift)) {
                    double& least =
                        steepGaps.try_emplace(toKey(position + shift), gap).first->second;
                    least = std::min(least, gap);
                    space_.steep.set(position + shift);
                }
        if (steepGaps.empty())
            return;
        for (const auto& [stamp, shift] : placedStamps_)
            for (const auto& [position, gap] : stamp->floors)
                if (space_.steep.get(position + shift) &&
                    gap < steepGaps[toKey(position + shift)] - 1e-6)
                    space_.steep.set(position + shift, false);
    }

    bool continuesOpening(const MapExit& last, const MapExit& next) const {
        const Point apart = next.from - last.from;
        // A side view lists falls apart from escapes.
        return std::abs(apart.x) + std::abs(apart.y) <= 1 &&
               (!options_.isSideView || last.direction == next.direction);
    }

    void findOpenings() {
        const MoveGrid& grid = space_.grid;
        const Box inner = grid.free.box().grown(-1);
        auto& openings = space_.openings;
        const auto addSide = [&](Point first, Direction along, int length, Direction outward) {
            for (MapExit exit{first, outward}; length > 0; --length) {
                if (grid.free.get(exit.from) && grid.canMove(exit.from, outward)) {
                    if (openings.empty() || !continuesOpening(openings.back().back(), exit))
                        openings.emplace_back();
                    openings.back().push_back(exit);
                }
                exit.from = exit.from + toStep(along);
            }
        };
        const Point last{inner.right() - 1, inner.bottom() - 1};
        if (!options_.isSideView)
            addSide({1, 1}, Direction::Right, inner.width, Direction::Up);
        addSide({last.x, 1}, Direction::Down, inner.height, Direction::Right);
        addSide(last, Direction::Left, inner.width, Direction::Down);
        addSide({1, last.y}, Direction::Up, inner.height, Direction::Left);
        if (openings.size() > 1 && continuesOpening(openings.back().back(), openings[0][0])) {
            openings[0].insert(openings[0].begin(), openings.back().begin(), openings.back().end());
            openings.pop_back();
        }
    }

    const WalkLevel& level_;
    WalkSpaceOptions options_;
    WalkBody body_;
    ContactMarker marker_;
    WalkSpace space_;
    std::vector<std::pair<const ContactStamp*, Point>> placedStamps_;
};

} // namespace

Box findWalkArea(const WalkLevel& level, const Movement& movement) {
    const WalkBody& body = level.body();
    Box inner = body.findPositionsNear(level.map());
    if (movement.jump) {
        double top = std::min<double>(inner.y, body.position().y);
        if (!level.solidBounds().empty())
            top = std::min<double>(top, body.findPositionsNear(level.solidBounds()).y);
        for (const Vec2 start : movement.starts)
            top = std::min(top, body.toBodyPosition(start).y);
        const int headroom = (JumpSchedule(movement).height() + 2) * (1 + movement.airJumps) + 2;
        inner = Box::fromEdges(inner.x, qFloor(top) - headroom, inner.right(), inner.bottom());
    }
    // A row takes at least a word, however narrow the map is.
    const std::int64_t positions =
        std::int64_t{std::max(inner.width, 64)} * std::max(inner.height, 64);
    if (positions > limits::walkPositions)
        throw InputError({}, {},
                         "the body has " + sizeText(inner.width, inner.height) +
                             " positions on this map, and the limit is " +
                             grouped(limits::walkPositions) +
                             "; give the scene a smaller board.box");
    return inner.grown(1);
}

WalkSpace buildWalkSpace(const WalkLevel& level, const Box& area, const WalkSpaceOptions& options,
                         const Progress& progress) {
    return WalkSpaceBuilder(level, area, options).build(progress);
}

} // namespace hitscope
