#include <hitscope/studies/offset_map/hitbox_map.h>

#include <hitscope/base/phrases.h>
#include <hitscope/collision/hitboxes.h>
#include <hitscope/collision/separation.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/pixel/bit_algebra.h>

#include <mutex>

namespace hitscope {
namespace {

struct ShapedFrame {
    Box box;
    PlacedHitboxes shapes;
    Mask mask;
    /// The part of it that the focus is on.
    Mask studied;
};

/// The solid pixels that are at least as near to a shape with this title as to any other.
Bitmap artNearest(const Raster& raster, const PlacedHitboxes& shapes, const QString& title) {
    std::vector<std::pair<Ring, bool>> rings;
    for (const PlacedHitbox& shape : shapes)
        rings.emplace_back(shape.placed.ring(0.1), shape.title() == title);
    Bitmap bits = raster.bits(raster.box());
    for (int y = 0; y < bits.height(); ++y)
        for (int x = 0; x < bits.width(); ++x) {
            if (!bits.get({x, y}))
                continue;
            std::array nearest{HUGE_VAL, HUGE_VAL};
            for (const auto& [ring, isOwn] : rings)
                nearest[isOwn ? 0 : 1] = std::min(
                    nearest[isOwn ? 0 : 1],
                    std::max(signedDistance(ring, centreOf(raster.box().topLeft() + Point{x, y})),
                             0.0));
            bits.set({x, y}, nearest[0] <= nearest[1] && nearest[0] < HUGE_VAL);
        }
    return bits;
}

std::vector<ShapedFrame> shapedFrames(const std::vector<Raster>& rasters, const QString& title,
                                      const Progress& progress) {
    std::vector<ShapedFrame> frames(rasters.size());
    parallelFor(rasters.size(), progress, [&](std::size_t index) {
        const Raster& raster = rasters[index];
        ShapedFrame& frame =
            frames[index] = {raster.box(), hitboxesOf(raster), Mask(raster.bits(raster.box())), {}};
        frame.studied =
            title.isEmpty() ? frame.mask : Mask(artNearest(raster, frame.shapes, title));
    });
    return frames;
}

constexpr std::int64_t mostPointPairs = 1 << 24;

std::int64_t pointsOn(const std::vector<Raster>& frames) {
    std::int64_t points = 0;
    for (const Raster& frame : frames)
        for (const PlacedHitbox& shape : hitboxesOf(frame))
            points += std::ssize(shape.placed.shape.numbers()) / 2;
    return points;
}

Bitmap movesOnSide(const Box& moves, Point between, std::optional<Side> side) {
    Bitmap wanted(moves.width, moves.height);
    const Point level = -between - moves.topLeft();
    const Box all = wanted.box();
    wanted.fill(Box::fromEdges(
        side == Side::Right ? level.x + 1 : 0, side == Side::Down ? level.y + 1 : 0,
        side == Side::Left ? level.x : all.width, side == Side::Up ? level.y : all.height));
    return wanted;
}

/// `titles` has the focus's for its owner, and nothing for the other.
OffsetMap mapOfFrames(const ShapedFrame& a, const ShapedFrame& b, const Box& moves,
                      const Bitmap& wanted, const std::array<QString, 2>& titles,
                      const Progress& progress) {
    const Point firstContact = a.box.topLeft() - Point{b.box.right() - 1, b.box.bottom() - 1};
    const auto contactsOf = [&](const Mask& ofA, const Mask& ofB) {
        return cropped(contactMap(ofA, ofB), moves.moved(-firstContact));
    };
    const Bitmap touching = contactsOf(a.mask, b.mask);
    Bitmap game(moves.width, moves.height);
    Bitmap byFocus = game;
    for (const ShapePair pair : testedPairs(a.shapes, b.shapes)) {
        progress.check();
        const bool isStudied = (titles[0].isEmpty() || pair.a->title() == titles[0]) &&
                               (titles[1].isEmpty() || pair.b->title() == titles[1]);
        markMeetingMoves(pair.a->placed, pair.b->placed, isStudied ? byFocus : game,
                         moves.topLeft());
    }
    game.draw(byFocus, {});
    keepOnly(byFocus, wanted);

    OffsetMap map{moves, byFocus, 0, {contactsOf(a.studied, b.studied)}, {byFocus}};
    keepOnly(map.hitMoves, touching);
    takeAway(map.phantom.moves, touching);
    keepOnly(map.missed.moves, wanted);
    takeAway(map.missed.moves, game);
    if (const auto gap = widestGapAmong(map.phantom.moves, touching, progress)) {
        map.phantom.size = gap->distance;
        map.phantom.worst = {gap->move + moves.topLeft()};
    }
    for (int y = 0; y < moves.height; ++y) {
        progress.check();
        for (int x = 0; x < moves.width; ++x) {
            const Point move = Point{x, y} + moves.topLeft();
            const Point offset = b.box.topLeft() + move - a.box.topLeft();
            if (const double area =
                    map.missed.moves.get({x, y})
                        ? static_cast<double>(overlapArea(a.studied, b.studied, offset))
                        : 0;
                area > map.missed.size) {
                map.missed.size = area;
                map.missed.worst = {move};
            }
        }
    }
    return map;
}

void addWrongMoves(WrongMoves& all, const WrongMoves& some, int frameA, int frameB) {
    all.moves.draw(some.moves, {});
    all.count += some.moves.count();
    if (some.worst &&
        (!all.worst || std::tuple(-some.size, frameA, frameB) <
                           std::tuple(-all.size, all.worst->frameA, all.worst->frameB))) {
        all.size = some.size;
        all.worst = {some.worst->move, frameA, frameB};
    }
}

} // namespace

QStringList shapeTitles(const std::vector<Raster>& frames) {
    QStringList titles;
    for (const Raster& frame : frames)
        for (const PlacedHitbox& shape :
             frame.shapes() != nullptr ? hitboxesOf(frame) : PlacedHitboxes())
            titles << shape.title();
    titles.removeDuplicates();
    return titles;
}

OffsetMap mapHitboxTest(const std::vector<Raster>& framesOfA, const std::vector<Raster>& framesOfB,
                        const HitboxFocus& focus, const Progress& progress) {
    const QStringList known = shapeTitles(framesOfA) + shapeTitles(framesOfB);
    if (!focus.shape.isEmpty() && !known.contains(focus.shape))
        throw InputError({}, {},
                         "neither sprite has a shape called " + inQuotes(focus.shape) +
                             " on the frames that are tried" + didYouMean(focus.shape, known));
    std::array<QString, 2> titles;
    titles[shapeTitles(framesOfA).contains(focus.shape) ? 0 : 1] = focus.shape;

    const Box moves = movesWithinLimits(framesOfA, framesOfB);
    if (const std::int64_t work = pointsOn(framesOfA) * pointsOn(framesOfB); work > mostPointPairs)
        throw InputError({}, {},
                         "the points of one's shapes times the other's make " + grouped(work) +
                             ", and the limit is " + grouped(mostPointPairs) +
                             "; try fewer frames");
    const Bitmap none(moves.width, moves.height);
    OffsetMap map{moves, none, 0, {none}, {none}};
    const std::vector<ShapedFrame> a = shapedFrames(framesOfA, titles[0], progress.stage(0, 0.05));
    const std::vector<ShapedFrame> b =
        shapedFrames(framesOfB, titles[1], progress.stage(0.05, 0.1));
    const Bitmap wanted =
        movesOnSide(moves, b.front().box.centre() - a.front().box.centre(), focus.side);
    std::mutex mapMutex;
    parallelFor(a.size() * b.size(), progress.stage(0.1, 1), [&](std::size_t index) {
        const auto frameA = static_cast<int>(index / b.size());
        const auto frameB = static_cast<int>(index % b.size());
        const OffsetMap part = mapOfFrames(a[frameA], b[frameB], moves, wanted, titles, progress);
        const std::scoped_lock lock(mapMutex);
        map.hitMoves.draw(part.hitMoves, {});
        map.hits += part.hitMoves.count();
        addWrongMoves(map.missed, part.missed, frameA, frameB);
        addWrongMoves(map.phantom, part.phantom, frameA, frameB);
    });
    return map;
}

} // namespace hitscope
