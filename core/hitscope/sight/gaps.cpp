// A gap is a pinch that a clear line crosses between two roomy pixels. Pinches are tried narrowest first, and each
// gap is sealed as it is found, so the other pinches of the same opening have no line left and it is reported once.
#include <hitscope/sight/gaps.h>

#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/scene/limits.h>
#include <hitscope/scene/phrases.h>
#include <hitscope/sight/gap_witness.h>

#include <bit>
#include <map>

namespace hitscope {
namespace {

constexpr int tileSide = SparseBitmap::tileSide;
/// How far from a gap's mouth its exposure is counted.
constexpr int exposureReach = 256;
/// Keeps a seal small enough for a sprite of rows, in pixels along a passage or a cracked wall.
constexpr int longestSeal = 512;

Box tileBox(Point corner) {
    return {corner.x, corner.y, tileSide, tileSide};
}

SparseBitmap wallsOf(const PreparedScene& scene, const Progress& progress) {
    SparseBitmap walls;
    const auto everywhere = [](const Box&) { return true; };
    scene.obstacles().search(everywhere, [&](const BoxIndex::Item& item) {
        scene.rasters()[item.id].forEachChunk(everywhere, [&](const Box& chunk) {
            const Point first = SparseBitmap::tileOf(chunk.topLeft());
            for (int y = first.y; y < chunk.bottom(); y += tileSide)
                for (int x = first.x; x < chunk.right(); x += tileSide)
                    walls.tile({x, y});
            if (walls.tileCount() > limits::gapTiles)
                throw InputError({}, {},
                                 QString("the walls reach into more squares of %1 pixels than the limit of %2 for "
                                         "finding gaps; study a part of the map")
                                     .arg(sizeText(tileSide, tileSide), grouped(limits::gapTiles)));
        });
    });
    const std::vector<Point> tiles = walls.tiles();
    parallelFor(tiles.size(), progress, [&](std::size_t index) {
        walls.tile(tiles[index]) = obstacleBits(scene, tileBox(tiles[index]), {}, progress);
    });
    return walls;
}

/// How many pixels are free from `start` to the left (side -1) or right (side 1), up to `most`.
int freeRun(const Bitmap& bits, Point start, int side, int most) {
    const auto within64 = [&](Point at) {
        return side > 0 ? std::countr_zero(bits.word(at)) : std::countl_zero(bits.word(at - Point{63, 0}));
    };
    const int run = within64(start);
    return std::min(run < 64 ? run : run + within64(start + Point{64 * side, 0}), most);
}

/// Adds the pinches from wall pixel `p` to the right of it and below it.
void addPinchesFrom(const Bitmap& bits, Point p, int maxWidth, std::vector<Pinch>& pinches) {
    // In a straight corridor every pinch has the same lines, so the first stands for all.
    const auto repeats = [&](Point q, Point back) {
        const Point step{-back.y, -back.x};
        Point at = p + back + step;
        while (at != q + back && !bits.get(at))
            at = at + step;
        return at == q + back && bits.get(p + back) && bits.get(q + back);
    };
    for (const int side : {1, -1}) {
        int columns = 1 + freeRun(bits, p + Point{side, 0}, side, maxWidth + 1);
        if (const Point q{p.x + columns, p.y};
            side > 0 && columns > 1 && columns <= maxWidth + 1 && !repeats(q, {0, -1}))
            pinches.push_back({p, q});
        for (int rows = 1; rows <= maxWidth + 1 && columns > 0; ++rows) {
            const int run = freeRun(bits, {p.x, p.y + rows}, side, columns);
            const Point q{p.x + side * run, p.y + rows};
            if (run < columns && (run > 0 || (side > 0 && rows > 1 && !repeats(q, {-1, 0}))))
                pinches.push_back({p, q});
            columns = run;
        }
    }
}

std::vector<Pinch> pinchesIn(const SparseBitmap& walls, Point tile, int maxWidth, Corners corners) {
    const int margin = maxWidth + 2;
    const Box area = tileBox(tile).grown(margin);
    const Bitmap bits = walls.cropped(area);
    std::vector<Pinch> pinches;
    for (int y = margin; y < margin + tileSide; ++y)
        for (int x = margin; x < margin + tileSide; x += 64)
            for (std::uint64_t edge = bits.word({x, y}) & ~(bits.word({x + 1, y}) & bits.word({x, y + 1})); edge != 0;
                 edge &= edge - 1)
                addPinchesFrom(bits, {x + std::countr_zero(edge), y}, maxWidth, pinches);
    std::erase_if(pinches, [&](const Pinch& pinch) { return pinch.width() == 0 && corners == Corners::Closed; });
    for (Pinch& pinch : pinches)
        pinch = {pinch.p + area.topLeft(), pinch.q + area.topLeft()};
    return pinches;
}

std::vector<Pinch> allPinches(const SparseBitmap& walls, int maxWidth, Corners corners, const Progress& progress) {
    const std::vector<Point> tiles = walls.tiles();
    std::vector<std::vector<Pinch>> ofTile(tiles.size());
    std::atomic<std::size_t> count = 0;
    parallelFor(tiles.size(), progress, [&](std::size_t index) {
        ofTile[index] = pinchesIn(walls, tiles[index], maxWidth, corners);
        if ((count += ofTile[index].size()) > limits::gapPinches)
            throw InputError({}, {},
                             "the walls have more narrow places than the limit of " + grouped(limits::gapPinches) +
                                 " for finding gaps; lower the width, or raise the threshold to drop specks");
    });
    std::vector<Pinch> pinches;
    for (const std::vector<Pinch>& some : ofTile)
        pinches.insert(pinches.end(), some.begin(), some.end());
    std::ranges::sort(pinches, {}, [](const Pinch& pinch) {
        return std::tuple(pinch.width(), pinch.p.y, pinch.p.x, pinch.q.y, pinch.q.x);
    });
    return pinches;
}

/// A gap, with the pinch and the shortest witness that it was found by.
struct Opening {
    Pinch pinch{};
    SightLine mouths{};
    Gap gap{};
};

/// Finds openings one pinch at a time, and seals each.
class Sealer {
public:
    Sealer(const SparseBitmap& walls, int maxWidth, Corners corners)
        : walls_(walls), finder_(walls, seals_, maxWidth, corners), maxWidth_(maxWidth) {}

    std::optional<Opening> close(const Pinch& pinch) {
        const std::vector<Point> plug = pixelsAlong(pinch.p, pinch.q, Corners::Closed);
        if (std::all_of(plug.begin() + 1, plug.end() - 1, [&](Point at) { return seals_.get(at); }))
            return std::nullopt;
        const std::optional<SightLine> mouths = finder_.witnessOf(pinch);
        if (!mouths)
            return std::nullopt;
        const std::vector<Point> passage = passageOf(pinch, *mouths);
        Gap gap{.at = passage[passage.size() / 2],
                .width = pinch.width(),
                .witness = finder_.lengthened(*mouths),
                .cracks = pinch.width() == 0 ? 1 : 0,
                .seal = {plug.begin() + 1, plug.end() - 1}};
        for (const Point at : passage) {
            addNarrowRun(at, {1, 0}, gap.seal);
            addNarrowRun(at, {0, 1}, gap.seal);
        }
        for (const Point at : gap.seal)
            seals_.set(at);
        return Opening{pinch, *mouths, std::move(gap)};
    }

private:
    /// The witness's pixels from the pinch to just short of the room on either side.
    std::vector<Point> passageOf(const Pinch& pinch, const SightLine& witness) const {
        const std::vector<Point> path = pixelsAlong(witness.from, witness.to, Corners::Open);
        const auto middle =
            std::ranges::min_element(path, {}, [&](Point at) { return toVec(at + at - pinch.p - pinch.q).length(); });
        auto first = middle, end = middle + 1;
        while (first != path.begin() && middle - first < longestSeal && !finder_.isRoomy(first[-1]))
            --first;
        while (end != path.end() && end - middle < longestSeal && !finder_.isRoomy(*end))
            ++end;
        return {first, end};
    }

    /// Adds the free run through `at` if walls end it within the widest gap.
    void addNarrowRun(Point at, Point step, std::vector<Point>& seal) const {
        std::vector<Point> run{at};
        for (const Point by : {step, -step})
            for (Point next = at + by; !walls_.get(next) && std::ssize(run) <= maxWidth_; next = next + by)
                run.push_back(next);
        if (std::ssize(run) <= maxWidth_)
            seal.insert(seal.end(), run.begin(), run.end());
    }

    const SparseBitmap& walls_;
    SparseBitmap seals_;
    WitnessFinder finder_;
    int maxWidth_;
};

std::vector<Opening> openingsIn(const SparseBitmap& walls, int maxWidth, Corners corners, const Progress& progress) {
    if (maxWidth < 1 || maxWidth > limits::gapWidth)
        throw InputError({}, {}, QString("the widest gap must be within the limit of 1 to %1").arg(limits::gapWidth));
    const std::vector<Pinch> pinches = allPinches(walls, maxWidth, corners, progress.stage(0, 0.2));
    Sealer sealer(walls, maxWidth, corners);
    std::vector<Opening> openings;
    for (std::size_t index = 0; index < pinches.size(); ++index) {
        if (index % 1024 == 0)
            progress.report(0.2 + 0.8 * static_cast<double>(index) / static_cast<double>(pinches.size()));
        progress.check();
        if (std::optional<Opening> opening = sealer.close(pinches[index]))
            openings.push_back(std::move(*opening));
    }
    return openings;
}

/// What the two mouths see that they would not with the pinch plugged.
std::int64_t exposureOf(const Opening& opening, const SparseBitmap& walls, Corners corners) {
    const Box area = opening.mouths.crop().grown(exposureReach);
    const Bitmap bits = walls.cropped(area);
    std::int64_t exposed = 0;
    for (const Point mouth : {opening.mouths.from, opening.mouths.to}) {
        Bitmap sealed = bits;
        // The plug may cover the mouth itself. Laid from its other end, it goes round it.
        std::vector<Point> plug = pixelsAlong(opening.pinch.p, opening.pinch.q, Corners::Closed);
        if (std::ranges::find(plug, mouth) != plug.end())
            plug = pixelsAlong(opening.pinch.q, opening.pinch.p, Corners::Closed);
        for (const Point at : plug)
            sealed.set(at - area.topLeft(), at != mouth);
        const Point eye = mouth - area.topLeft();
        exposed += visibility(bits, eye, corners).count() - visibility(sealed, eye, corners).count();
    }
    return exposed;
}

/// Joins the cracks that share a wall pixel into one gap, which is shown by the middle one.
std::vector<Gap> gapsOf(const std::vector<Opening>& openings) {
    std::vector<std::vector<const Gap*>> runs;
    std::map<std::pair<int, int>, std::size_t> runEndingAt;
    for (const Opening& opening : openings) {
        const Pinch& pinch = opening.pinch;
        const auto before = pinch.width() == 0 ? runEndingAt.find({pinch.p.x, pinch.p.y}) : runEndingAt.end();
        const bool joins = before != runEndingAt.end() && runs[before->second].size() < longestSeal;
        const std::size_t run = joins ? before->second : runs.size();
        if (!joins)
            runs.emplace_back();
        runs[run].push_back(&opening.gap);
        if (pinch.width() == 0)
            runEndingAt[{pinch.q.x, pinch.q.y}] = run;
    }
    std::vector<Gap> gaps;
    for (const std::vector<const Gap*>& run : runs) {
        const Gap* middle = run[run.size() / 2];
        Gap& gap = gaps.emplace_back(*middle);
        for (const Gap* other : run)
            if (other != middle) {
                gap.cracks += other->cracks;
                gap.exposed += other->exposed;
                gap.seal.insert(gap.seal.end(), other->seal.begin(), other->seal.end());
            }
        std::ranges::sort(gap.seal, readsBefore);
        gap.seal.erase(std::unique(gap.seal.begin(), gap.seal.end()), gap.seal.end());
    }
    return gaps;
}

/// The thin pixels of `solid` without its margin of `step` all round.
Bitmap thinWithin(const Bitmap& solid, int step) {
    Bitmap squares = solid;
    const auto doubling = [step](const auto& apply) {
        for (int covered = 1; covered < step; covered *= 2) {
            apply(Point{std::min(covered, step - covered), 0});
            apply(Point{0, std::min(covered, step - covered)});
        }
    };
    doubling([&](Point by) { keepOnly(squares, cropped(squares, squares.box().moved(by))); });
    doubling([&](Point by) { squares.draw(squares, by); });
    Bitmap thin = solid;
    takeAway(thin, squares);
    return cropped(thin, thin.box().grown(-step));
}

Sprite spriteOfSeal(const PreparedScene& scene, const Gap& gap, int& lastNumber) {
    const Box box = gap.sealBox();
    QStringList rows(box.height, QString(box.width, '.'));
    for (const Point at : gap.seal)
        rows[at.y - box.y][at.x - box.x] = '#';
    QString id;
    do
        id = QString("seal%1").arg(++lastNumber);
    while (scene.find(id));
    const PicturePtr picture = rowsPicture(rows);
    return {.id = id,
            .art = RowsArt{rows},
            .loaded = {picture, picture},
            .pose = {.position = toVec(box.topLeft())},
            .collides = false,
            .blocksSight = true};
}

} // namespace

Box Gap::sealBox() const {
    Box box;
    for (const Point pixel : seal)
        box = enclosing(box, Box::spanning(pixel, pixel));
    return box;
}

GapStudy findGaps(const PreparedScene& scene, int maxWidth, const Progress& progress) {
    const Corners corners = scene.settings().corners;
    const SparseBitmap walls = wallsOf(scene, progress.stage(0, 0.2));
    std::vector<Opening> openings = openingsIn(walls, maxWidth, corners, progress.stage(0.2, 0.7));
    parallelFor(openings.size(), progress.stage(0.7, 0.9),
                [&](std::size_t index) { openings[index].gap.exposed = exposureOf(openings[index], walls, corners); });
    GapStudy study{.maxWidth = maxWidth, .gaps = gapsOf(openings), .step = scene.settings().step};
    std::ranges::stable_sort(study.gaps, {},
                             [](const Gap& gap) { return std::tuple(-gap.exposed, gap.at.y, gap.at.x); });

    const std::vector<Point> tiles = walls.tiles();
    std::vector<Box> solidBoxes(tiles.size());
    study.thin.resize(tiles.size());
    parallelFor(tiles.size(), progress.stage(0.9, 1), [&](std::size_t index) {
        progress.check();
        const Box tile = tileBox(tiles[index]);
        solidBoxes[index] = walls.cropped(tile).bounds().moved(tile.topLeft());
        if (solidBoxes[index].empty())
            return;
        const Bitmap thin = thinWithin(walls.cropped(tile.grown(study.step)), study.step);
        study.thin[index] = {tile.topLeft() + thin.bounds().topLeft(), cropped(thin, thin.bounds())};
    });
    std::erase_if(study.thin, [](const BitPatch& patch) { return patch.bits.box().empty(); });
    for (const BitPatch& patch : study.thin)
        study.thinPixels += patch.bits.count();
    for (const Box& box : solidBoxes)
        study.walls = enclosing(box, study.walls);
    return study;
}

Bitmap thinWalls(const PreparedScene& scene, const Box& area, int step, const Progress& progress) {
    return thinWithin(obstacleBits(scene, area.grown(step), {}, progress), step);
}

Sprite sealingSprite(const PreparedScene& scene, const Gap& gap) {
    int lastNumber = 0;
    return spriteOfSeal(scene, gap, lastNumber);
}

std::vector<Sprite> sealAllGaps(const PreparedScene& scene, int maxWidth, const Progress& progress) {
    SparseBitmap walls = wallsOf(scene, progress.stage(0, 0.2));
    std::vector<Sprite> seals;
    int lastNumber = 0;
    for (double done = 0.2;; done = (1 + done) / 2) {
        const std::vector<Gap> gaps =
            gapsOf(openingsIn(walls, maxWidth, scene.settings().corners, progress.stage(done, (1 + done) / 2)));
        if (gaps.empty())
            return seals;
        if (std::ssize(seals) + std::ssize(gaps) + scene.scene().sprites.size() > limits::sprites)
            throw InputError({}, {}, "sealing every gap would pass the limit of " + counted(limits::sprites, "sprite"));
        for (const Gap& gap : gaps) {
            seals.push_back(spriteOfSeal(scene, gap, lastNumber));
            for (const Point at : gap.seal)
                walls.set(at);
        }
    }
}

} // namespace hitscope
