#include <hitscope/studies/offset_map/hitbox_map.h>

#include <hitscope/base/phrases.h>
#include <hitscope/collision/separation.h>
#include <hitscope/collision/shape_rules.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/scene/hitbox_edits.h>

#include <mutex>

namespace hitscope {
namespace {

struct ShapedFrame {
    Box box;
    std::optional<Collider> collider;
    Mask mask;
    /// The part of it that the focus is on.
    Mask studied;
};

/// The solid pixels that are at least as near to a shape with this title as to any other.
Bitmap findArtNearestShape(const Raster& raster, const QString& title) {
    std::vector<std::pair<Ring, bool>> rings;
    for (const PlacedHitbox& shape : Collider(raster).listPartsIn(Collider::everywhere))
        if (shape.role != HitboxRole::Sensor || shape.title() == title)
            rings.emplace_back(shape.placed.ring(0.1), shape.title() == title);
    Bitmap bits = raster.bits(raster.box());
    for (int y = 0; y < bits.height(); ++y)
        for (int x = 0; x < bits.width(); ++x) {
            if (!bits.get({x, y}))
                continue;
            const Vec2 centre = pixelCentre(raster.box().topLeft() + Point{x, y});
            double toOwn = HUGE_VAL;
            double toOther = HUGE_VAL;
            for (const auto& [ring, isOwn] : rings) {
                const double distance = std::max(signedDistance(ring, centre), 0.0);
                if (isOwn)
                    toOwn = std::min(toOwn, distance);
                else
                    toOther = std::min(toOther, distance);
            }
            bits.set({x, y}, toOwn <= toOther && toOwn < HUGE_VAL);
        }
    return bits;
}

std::vector<ShapedFrame> prepareShapedFrames(const std::vector<Raster>& rasters,
                                             const QString& title, const Progress& progress) {
    std::vector<ShapedFrame> frames(rasters.size());
    parallelFor(rasters.size(), progress, [&](std::size_t index) {
        const Raster& raster = rasters[index];
        ShapedFrame& frame = frames[index];
        frame = {raster.box(), Collider(raster), Mask(raster.bits(raster.box())), {}};
        frame.studied = title.isEmpty() ? frame.mask : Mask(findArtNearestShape(raster, title));
    });
    return frames;
}

constexpr std::int64_t maxPointPairs = 1 << 24;

std::int64_t countShapePoints(const std::vector<Raster>& frames) {
    std::int64_t points = 0;
    for (const Raster& frame : frames)
        Collider(frame).anyPartIn(Collider::everywhere, [&](const PlacedHitbox& shape) {
            points += std::ssize(shape.placed.shape.numbers()) / 2;
            return false;
        });
    return points;
}

constexpr std::int64_t maxLevelWork = 1 << 27;

/// Each part of a level is tried against the outline of each shape of the body, row by row.
void checkLevelWork(const std::vector<Raster>& level, const std::vector<Raster>& body) {
    if (!level.front().geometry().isLevel() || body.front().geometry().isLevel())
        return;
    std::int64_t perPart = 0;
    for (const Raster& frame : body)
        for (const PlacedHitbox& shape : Collider(frame).listPartsIn(Collider::everywhere))
            perPart += std::ssize(shape.placed.ring(0.01)) +
                       std::min(shape.placed.box().height, frame.reach().height);
    if (const std::int64_t work = countShapePoints(level) / 2 * perPart; work > maxLevelWork)
        throw InputError({}, {},
                         "the level's shapes times the size of the body's make " + grouped(work) +
                             ", and the limit is " + grouped(maxLevelWork) +
                             "; try a smaller body or level, or fewer frames");
}

Bitmap selectMovesOnSide(const Box& moves, Point centreOffset, std::optional<Side> side) {
    Bitmap wanted(moves.width, moves.height);
    // The pixel of the move that puts the two centres together.
    const Point aligned = -centreOffset - moves.topLeft();
    const int left = side == Side::Right ? aligned.x + 1 : 0;
    const int top = side == Side::Down ? aligned.y + 1 : 0;
    const int right = side == Side::Left ? aligned.x : wanted.width();
    const int bottom = side == Side::Up ? aligned.y : wanted.height();
    wanted.fill(Box::fromEdges(left, top, right, bottom));
    return wanted;
}

/// The moves at which the game reports something, and those at which it rightly reports nothing.
struct GameMoves {
    Bitmap hits;
    /// The hits of the shapes that the focus is on.
    Bitmap studiedHits;
    Bitmap filtered;
    /// The hits are those of sensors, which are not meant to follow the art.
    bool areDetections = false;
};

GameMoves findGameMoves(const Collider& a, const Collider& b, const Box& moves,
                        const std::array<QString, 2>& titles, const Progress& progress) {
    const PossibleRelations possible = findPossibleRelations(a, b);
    const Bitmap none(moves.width, moves.height);
    GameMoves game{none, none, none, !possible.hasTested};
    if (possible.areAllFiltered()) {
        game.filtered.fill(none.box());
        return game;
    }
    const ShapeRelation deciding =
        possible.hasTested ? ShapeRelation::Tested : ShapeRelation::Sensing;
    const bool hasLevel = a.geometry().isLevel() || b.geometry().isLevel();
    a.anyPartIn(Collider::everywhere, [&](const PlacedHitbox& one) {
        return b.anyPartIn(Collider::everywhere, [&](const PlacedHitbox& other) {
            progress.check();
            const ShapeRelation relation = relateShapes(one, other, a.geometry().engine);
            const bool isStudied = (titles[0].isEmpty() || one.title() == titles[0]) &&
                                   (titles[1].isEmpty() || other.title() == titles[1]);
            if (relation == deciding)
                markMeetingMoves(one.placed, other.placed, isStudied ? game.studiedHits : game.hits,
                                 moves.topLeft());
            else if (relation == ShapeRelation::FilteredByLayers && hasLevel)
                markMeetingMoves(one.placed, other.placed, game.filtered, moves.topLeft());
            return false;
        });
    });
    game.hits.draw(game.studiedHits, {});
    return game;
}

/// `titles` has the focused shape's title for the sprite that owns it, and is empty for the other.
OffsetMap mapFramePair(const ShapedFrame& a, const ShapedFrame& b, const Box& moves,
                       const Bitmap& wanted, const std::array<QString, 2>& titles,
                       const Progress& progress) {
    const Point firstContact = a.box.topLeft() - Point{b.box.right() - 1, b.box.bottom() - 1};
    const auto findTouchingMoves = [&](const Mask& maskA, const Mask& maskB) {
        return cropped(contactMap(maskA, maskB), moves.moved(-firstContact));
    };
    const Bitmap touching = findTouchingMoves(a.mask, b.mask);
    GameMoves game = findGameMoves(*a.collider, *b.collider, moves, titles, progress);
    intersectBitmap(game.studiedHits, wanted);
    const Bitmap mayBePhantom =
        game.areDetections ? Bitmap(moves.width, moves.height) : game.studiedHits;
    OffsetMap map{
        moves, game.studiedHits, 0, {findTouchingMoves(a.studied, b.studied)}, {mayBePhantom}};
    intersectBitmap(map.hitMoves, touching);
    subtractBitmap(map.phantom.moves, touching);
    intersectBitmap(map.missed.moves, wanted);
    subtractBitmap(map.missed.moves, game.hits);
    subtractBitmap(map.missed.moves, game.filtered);
    if (const auto gap = findWidestGapAmong(map.phantom.moves, touching, progress)) {
        map.phantom.size = gap->distance;
        map.phantom.worst = {gap->move + moves.topLeft()};
    }
    for (int y = 0; y < moves.height; ++y) {
        progress.check();
        for (int x = 0; x < moves.width; ++x) {
            const Point move = Point{x, y} + moves.topLeft();
            const Point offset = b.box.topLeft() + move - a.box.topLeft();
            double area = 0;
            if (map.missed.moves.get({x, y}))
                area = static_cast<double>(overlapArea(a.studied, b.studied, offset));
            if (area > map.missed.size) {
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
        if (frame.shapes() != nullptr)
            std::ranges::transform(*frame.shapes(), std::back_inserter(titles), hitboxTitle);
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
    const int owner = shapeTitles(framesOfA).contains(focus.shape) ? 0 : 1;
    titles[owner] = focus.shape;

    const Box moves = computeMoveBounds(framesOfA, framesOfB);
    if (const std::int64_t work = countShapePoints(framesOfA) * countShapePoints(framesOfB);
        work > maxPointPairs)
        throw InputError({}, {},
                         "the points of one's shapes times the other's make " + grouped(work) +
                             ", and the limit is " + grouped(maxPointPairs) + "; try fewer frames");
    checkLevelWork(framesOfA, framesOfB);
    checkLevelWork(framesOfB, framesOfA);
    const Bitmap none(moves.width, moves.height);
    OffsetMap map{moves, none, 0, {none}, {none}};
    const std::vector<ShapedFrame> a =
        prepareShapedFrames(framesOfA, titles[0], progress.stage(0, 0.05));
    const std::vector<ShapedFrame> b =
        prepareShapedFrames(framesOfB, titles[1], progress.stage(0.05, 0.1));
    const Bitmap wanted =
        selectMovesOnSide(moves, b.front().box.centre() - a.front().box.centre(), focus.side);
    std::mutex mapMutex;
    parallelFor(a.size() * b.size(), progress.stage(0.1, 1), [&](std::size_t index) {
        const auto frameA = static_cast<int>(index / b.size());
        const auto frameB = static_cast<int>(index % b.size());
        const OffsetMap part = mapFramePair(a[frameA], b[frameB], moves, wanted, titles, progress);
        const std::scoped_lock lock(mapMutex);
        map.hitMoves.draw(part.hitMoves, {});
        map.hits += part.hitMoves.count();
        addWrongMoves(map.missed, part.missed, frameA, frameB);
        addWrongMoves(map.phantom, part.phantom, frameA, frameB);
    });
    return map;
}

} // namespace hitscope
