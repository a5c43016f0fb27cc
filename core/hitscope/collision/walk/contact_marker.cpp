#include <hitscope/collision/walk/contact_marker.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/pixel/blocked_positions.h>

#include <QHash>

namespace hitscope {
namespace {

/// A larger shape is stamped only within the area that is asked for.
constexpr int maxSharedSide = 512;

/// Builds a stamp from one convex set of meeting moves at a time.
class StampBuilder {
public:
    StampBuilder(const Box& area, Vec2 oneWay, bool isSideView)
        : area_(area), oneWay_(oneWay), isSideView_(isSideView) {}

    void add(const MeetingMoves& moves) {
        const Box box = intersection(pixelsBetween(moves.low(), moves.high()), area_);
        for (int y = box.y; y < box.bottom(); ++y)
            if (const auto span = moves.clipRay({0, 1.0 * y}, {1, 0})) {
                const Run run = toRun(*span, area_.x, area_.right());
                addInside({run.from, y, run.to - run.from, 1});
                addStop(Direction::Right, {run.from - 1, y}, run);
                addStop(Direction::Left, {run.to, y}, run);
            }
        for (int x = box.x; x < box.right(); ++x)
            if (const auto span = moves.clipRay({1.0 * x, 0}, {0, 1})) {
                const Run run = toRun(*span, area_.y, area_.bottom());
                addStop(Direction::Down, {x, run.from - 1}, run);
                addStop(Direction::Up, {x, run.to}, run);
                if (isSideView_ && (oneWay_ == Vec2() || stopsOneWay(Direction::Down)))
                    addTop(moves, {x, run.from - 1}, span->from);
            }
    }

    ContactStamp finish(bool hasSeveralParts) {
        // A one-way shape does not stop a body that overlaps it already.
        const auto isInside = [&](Point position) {
            return std::ranges::any_of(stamp_.inside,
                                       [&](const Box& box) { return box.contains(position); });
        };
        if (oneWay_ != Vec2() && hasSeveralParts)
            for (std::vector<Point>& stops : stamp_.stops)
                std::erase_if(stops, isInside);
        return std::move(stamp_);
    }

private:
    /// The whole numbers within an open interval, which is first cut to just beyond the limits.
    static Run toRun(Span span, int least, int most) {
        const auto limit = [&](double value) {
            return std::clamp<double>(value, least - 2, most + 2);
        };
        return {qFloor(limit(span.from)) + 1, qCeil(limit(span.to))};
    }

    void addInside(const Box& row) {
        if (row.empty())
            return;
        Box* last = stamp_.inside.empty() ? nullptr : &stamp_.inside.back();
        if (last != nullptr && last->x == row.x && last->width == row.width &&
            last->bottom() == row.y)
            ++last->height;
        else
            stamp_.inside.push_back(row);
    }

    bool stopsOneWay(Direction direction) const {
        // A tilted platform carries the body, and does not stop it from the side.
        const double least = isSideView_ && direction != Direction::Down ? 0.7 : 1e-6;
        return dot(oneWay_, toVec(toStep(direction))) > least * oneWay_.length();
    }

    void addStop(Direction direction, Point position, Run inside) {
        const bool liesBetweenPositions = inside.from >= inside.to;
        if (oneWay_ == Vec2() ? liesBetweenPositions : stopsOneWay(direction))
            stamp_.stops[static_cast<std::size_t>(direction)].push_back(position);
    }

    void addTop(const MeetingMoves& moves, Point position, double top) {
        constexpr double aside = 0.01;
        constexpr double maxSlope = 1.02;
        const auto isSteepToward = [&](double offset) {
            const auto span = moves.clipRay({position.x + offset, 0}, {0, 1});
            return span && std::abs(span->from - top) > maxSlope * aside;
        };
        const bool isSteep = isSteepToward(-aside) || isSteepToward(aside);
        auto& surfaces = isSteep ? stamp_.steeps : stamp_.floors;
        surfaces.push_back({position, top - position.y});
    }

    Box area_;
    Vec2 oneWay_;
    bool isSideView_;
    ContactStamp stamp_;
};

Bitmap drawBodyPixels(const WalkBody& body) {
    const PlacedShape pixel{HitShape(HitShapeKind::Rect, {0, 0, 1, 1})};
    const Box box = body.cover({0, 0, 1, 1});
    Bitmap bits(box.width, box.height);
    for (const PlacedHitbox& part : body.parts())
        markMeetingMoves(part.placed, pixel, bits, {});
    return bits;
}

} // namespace

std::size_t ContactMarker::KeyHash::operator()(const Key& key) const {
    return qHashBits(&key, sizeof key);
}

ContactMarker::ContactMarker(const WalkBody& body, bool isSideView)
    : body_(body), isSideView_(isSideView), bodyPixels_(drawBodyPixels(body)) {
    constexpr std::size_t maxGroups = 64;
    for (const PlacedHitbox& part : body.parts()) {
        const auto group = static_cast<std::size_t>(
            std::ranges::find(groups_, part.layers, &PlacedHitbox::layers) - groups_.begin());
        if (group == groups_.size() && group < maxGroups)
            groups_.push_back(&part);
        groupOfPart_.push_back(std::min(group, maxGroups - 1));
    }
}

ContactStamp ContactMarker::makeStamp(const PlacedShape& shape, Vec2 oneWay,
                                      std::uint64_t testedGroups, const Box& area) const {
    StampBuilder builder(area, oneWay, isSideView_);
    int count = 0;
    for (std::size_t index = 0; index < body_.parts().size(); ++index)
        if ((testedGroups >> groupOfPart_[index] & 1) != 0)
            for (const MeetingMoves& moves : findMeetingMoves(shape, body_.parts()[index].placed)) {
                builder.add(moves);
                ++count;
            }
    return builder.finish(count > 1);
}

void ContactMarker::forEachStamp(const Collider& collider, const Box& area, const Filter& isTested,
                                 const Visit& visit) {
    collider.anyPartIn(body_.cover(area).grown(1), [&](const PlacedHitbox& part) {
        std::uint64_t testedGroups = 0;
        for (std::size_t group = 0; group < groups_.size(); ++group)
            if (isTested(part, *groups_[group]))
                testedGroups |= std::uint64_t{1} << group;
        if (testedGroups == 0)
            return false;
        const bool isOneWay = part.oneWay != Vec2();
        const Affine& place = part.placed.toWorld;
        const Vec2 side = part.placed.shape.high() - part.placed.shape.low();
        const double reach = side.x * (std::abs(place.x.x) + std::abs(place.x.y)) +
                             side.y * (std::abs(place.y.x) + std::abs(place.y.y));
        if (reach > maxSharedSide) {
            unsharedStamps_.push_back(makeStamp(part.placed, part.oneWay, testedGroups, area));
            visit(unsharedStamps_.back(), -area.topLeft(), isOneWay);
            return false;
        }
        const Point whole = pixelAt(place.shift);
        const Vec2 fraction = snapped(place.shift - toVec(whole), 1e9);
        // Adding zero turns -0 into 0, which has other bits.
        const Key key{part.placed.shape.numbers().data(),
                      {place.x.x + 0.0, place.x.y + 0.0, place.y.x + 0.0, place.y.y + 0.0,
                       fraction.x, fraction.y, part.oneWay.x + 0.0, part.oneWay.y + 0.0},
                      testedGroups};
        auto stamp = stamps_.find(key);
        if (stamp == stamps_.end()) {
            const PlacedShape shape{part.placed.shape, {place.x, place.y, fraction}};
            keyedShapes_.push_back(shape.shape);
            stamp =
                stamps_
                    .emplace(key, makeStamp(shape, part.oneWay, testedGroups, Collider::everywhere))
                    .first;
        }
        visit(stamp->second, whole - area.topLeft(), isOneWay);
        return false;
    });
}

Bitmap ContactMarker::markPixels(const Raster& pixels, const Box& area) const {
    return markBlockedPositions(pixels.bits(body_.cover(area)), bodyPixels_);
}

Bitmap ContactMarker::markContacts(const Collider& collider, const Box& area) {
    if (const std::optional<Raster> pixels = collider.findWholePixels())
        return markPixels(*pixels, area);
    Bitmap contacts(area.width, area.height);
    forEachStamp(
        collider, area, [](const PlacedHitbox&, const PlacedHitbox&) { return true; },
        [&](const ContactStamp& stamp, Point shift, bool /*isOneWay*/) {
            for (const Box& box : stamp.inside)
                contacts.fill(box.moved(shift));
        });
    return contacts;
}

Bitmap ContactMarker::markCovered(const Bitmap& positions) const {
    const Point last{bodyPixels_.width() - 1, bodyPixels_.height() - 1};
    Bitmap mirrored(bodyPixels_.width(), bodyPixels_.height());
    for (int y = 0; y <= last.y; ++y)
        for (int x = 0; x <= last.x; ++x)
            mirrored.set(last - Point{x, y}, bodyPixels_.get({x, y}));
    const Box padded =
        Box::fromEdges(-last.x, -last.y, positions.width() + last.x, positions.height() + last.y);
    return markBlockedPositions(cropped(positions, padded), mirrored);
}

} // namespace hitscope
