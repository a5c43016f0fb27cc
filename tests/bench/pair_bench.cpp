// Overlap, area and first contact beside pygame, and overlap beside the sampled test on QImage
// slices.
#include "pygame.h"
#include "real_art.h"
#include "shapes.h"
#include "timing.h"

#include <hitscope/pixel/mask.h>

#include <QPainter>

#include <map>

namespace hitscope::bench {
namespace {

struct TestSprite {
    QImage image;
    Mask mask;
    Pygame::Owned peer;
};
using TestSprites = std::vector<TestSprite>;

struct PairQuery {
    const TestSprite* a = nullptr;
    const TestSprite* b = nullptr;
    Point offset;
};
using PairQueries = std::vector<PairQuery>;

/// Too many for a branch predictor to learn.
constexpr std::size_t pairQueryCount = 16384;

TestSprites prepareSprites(const std::vector<QImage>& images, const std::optional<Pygame>& pygame) {
    TestSprites sprites;
    for (const QImage& image : images) {
        const Bitmap bits = Bitmap::fromAlpha(toAlphaView(image), 1);
        sprites.push_back({image, Mask(bits), pygame ? pygame->makeCopy(bits) : nullptr});
    }
    return sprites;
}

/// Any two sprites, at any offset where their boxes meet.
PairQueries randomOffsets(const TestSprites& as, const TestSprites& bs) {
    Dice dice(1);
    PairQueries queries(pairQueryCount);
    for (auto& [a, b, offset] : queries) {
        a = &as[dice.between(0, static_cast<int>(as.size()) - 1)];
        b = &bs[dice.between(0, static_cast<int>(bs.size()) - 1)];
        offset = dice.within(Box::fromEdges(1 - b->mask.width(), 1 - b->mask.height(),
                                            a->mask.width(), a->mask.height()));
    }
    return queries;
}

/// Clear, but touching after a move of one pixel along an axis.
PairQueries nearMisses(const TestSprites& as, const TestSprites& bs) {
    Dice dice(2);
    PairQueries queries = randomOffsets(as, bs);
    for (auto& [a, b, offset] : queries) {
        const Box offsets = Box::fromEdges(-b->mask.width(), -b->mask.height(), a->mask.width() + 1,
                                           a->mask.height() + 1);
        for (int tries = 0; tries < 50 && !overlaps(a->mask, b->mask, offset); ++tries)
            offset = dice.within(offsets);
        const Point step =
            std::array<Point, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}[dice.between(0, 3)];
        while (overlaps(a->mask, b->mask, offset))
            offset = offset + step;
    }
    return queries;
}

template <class Ask>
Contender askAll(std::span<const PairQuery> queries, Ask ask) {
    return [queries, ask] {
        std::int64_t sum = 0;
        for (const PairQuery& query : queries)
            sum += ask(query);
        return sum;
    };
}

constexpr auto ourOverlap = [](const PairQuery& q) {
    return overlaps(q.a->mask, q.b->mask, q.offset);
};

/// Records both times and gives their ratio, or 0 without the peer.
template <class Ours, class Theirs>
double comparePairs(Run& run, const std::string& name, const PairQueries& queries, Ours ours,
                    Theirs theirs) {
    std::vector<Contender> contenders{askAll(queries, ours)};
    const bool hasPeer = queries.front().a->peer != nullptr;
    if (hasPeer) {
        contenders.push_back(askAll(queries, theirs));
        if (!std::ranges::all_of(queries, [&](const PairQuery& q) { return ours(q) == theirs(q); }))
            run.addFailure(name + " differs from pygame");
    }
    const std::vector<double> seconds = race(run, contenders);
    run.addFigure(name + ".ours", seconds[0] * 1e9 / pairQueryCount, "ns");
    if (!hasPeer)
        return 0;
    run.addFigure(name + ".pygame", seconds[1] * 1e9 / pairQueryCount, "ns");
    return seconds[1] / seconds[0];
}

/// The ratios of a group of cases, by kernel.
using PairRatios = std::map<std::string, std::vector<double>>;

void measurePairCase(Run& run, const std::optional<Pygame>& pygame, const std::string& name,
                     const TestSprites& as, const TestSprites& bs, PairRatios& random,
                     PairRatios& nearMiss) {
    const Pygame peer = pygame.value_or(Pygame{});
    for (const bool close : {false, true}) {
        const PairQueries queries = close ? nearMisses(as, bs) : randomOffsets(as, bs);
        const std::string suffix = "." + name + (close ? ".nearMiss" : ".random");
        const auto compare = [&](const std::string& kernel, auto ours, auto theirs) {
            (close ? nearMiss : random)[kernel].push_back(
                comparePairs(run, kernel + suffix, queries, ours, theirs));
        };
        compare("overlap", ourOverlap, [call = peer.overlap](const PairQuery& q) {
            return call(q.a->peer.get(), q.b->peer.get(), q.offset.x, q.offset.y) != 0;
        });
        compare(
            "area", [](const PairQuery& q) { return overlapArea(q.a->mask, q.b->mask, q.offset); },
            [call = peer.overlapArea](const PairQuery& q) {
                return call(q.a->peer.get(), q.b->peer.get(), q.offset.x, q.offset.y);
            });
        // pygame's contact is not the first in reading order, so only its presence is compared.
        compare(
            "firstContact",
            [](const PairQuery& q) {
                return firstContact(q.a->mask, q.b->mask, q.offset).has_value();
            },
            [call = peer.overlapPosition](const PairQuery& q) {
                Point at;
                return call(q.a->peer.get(), q.b->peer.get(), q.offset.x, q.offset.y, &at.x,
                            &at.y) != 0;
            });
    }
}

void addPairRatios(Run& run, const PairRatios& ratios, const std::string& suffix) {
    for (const auto& [kernel, values] : ratios)
        if (const double worst = std::ranges::min(values); worst > 0) {
            run.addRatio(kernel + suffix, geometricMean(values));
            if (values.size() > 1)
                run.addRatio(kernel + suffix + "WorstCase", worst);
        }
}

void measurePairs(Run& run) {
    const std::optional<Pygame> pygame = Pygame::load(run);
    const auto shapes = [&](int width, int height) {
        return prepareSprites(spriteShapes(width, height), pygame);
    };
    PairRatios square, mixed;
    for (const int size : {16, 32, 64, 256, 1024}) {
        const TestSprites sprites = shapes(size, size);
        measurePairCase(run, pygame, std::to_string(size), sprites, sprites, square, square);
    }
    measurePairCase(run, pygame, "9x54on99x75", shapes(99, 75), shapes(9, 54), mixed, mixed);
    measurePairCase(run, pygame, "13x11on43x61", shapes(43, 61), shapes(13, 11), mixed, mixed);
    measurePairCase(run, pygame, "120x98on99x75", shapes(99, 75), shapes(120, 98), mixed, mixed);
    measurePairCase(run, pygame, "32on512", shapes(512, 512), shapes(32, 32), mixed, mixed);
    addPairRatios(run, square, "");
    addPairRatios(run, mixed, "Mixed");
}

/// What a game does: hundreds of different masks, paired at random.
void measureRealArt(Run& run) {
    const std::optional<Pygame> pygame = Pygame::load(run);
    for (const auto& [name, images] :
         {std::pair<std::string, std::vector<QImage>>("Corpus", corpusFrames()),
          {"Tiles", isometricTiles()}}) {
        if (images.empty()) {
            run.addMissing("real sprites (under $HITSCOPE_CORPUS)");
            continue;
        }
        const TestSprites sprites = prepareSprites(images, pygame);
        PairRatios random, nearMiss;
        measurePairCase(run, pygame, name, sprites, sprites, random, nearMiss);
        addPairRatios(run, random, name);
        addPairRatios(run, nearMiss, name + "NearMiss");
        run.addFigure("masks" + name, static_cast<double>(sprites.size()), "masks");
    }
}

QImage cutSlice(const QImage& sprite, Point at, const Box& c) {
    QImage slice(c.width, c.height, QImage::Format_ARGB32_Premultiplied);
    slice.fill(0);
    QPainter(&slice).drawImage(at.x - c.x, at.y - c.y, sprite);
    return slice;
}

bool sampledOnSlices(const PairQuery& query) {
    const Box c = intersection(query.a->mask.box(), query.b->mask.box().moved(query.offset));
    const QImage a = cutSlice(query.a->image, {}, c), b = cutSlice(query.b->image, query.offset, c);
    const auto* pixelsA = reinterpret_cast<const QRgb*>(a.constBits());
    const auto* pixelsB = reinterpret_cast<const QRgb*>(b.constBits());
    for (std::int64_t k = 0, end = c.area(); k < end; k += 5)
        if (qAlpha(pixelsA[k]) != 0 && qAlpha(pixelsB[k]) != 0)
            return true;
    return false;
}

void measureSampled(Run& run) {
    std::vector<double> ratios;
    for (const int size : {16, 32, 64, 256, 1024}) {
        const TestSprites sprites = prepareSprites(spriteShapes(size, size), std::nullopt);
        const PairQueries queries = randomOffsets(sprites, sprites);
        // The slices are too slow to be given every query.
        const auto some = std::span(queries).first(std::min<std::size_t>(2048, 131072 / size));
        const std::string name = "sampled." + std::to_string(size);
        if (std::ranges::any_of(
                some, [](const PairQuery& q) { return sampledOnSlices(q) && !ourOverlap(q); }))
            run.addFailure(name + " found a hit that the exact test did not");
        const std::vector<double> seconds =
            race(run, {askAll(queries, ourOverlap), askAll(some, sampledOnSlices)});
        const double slices = seconds[1] / static_cast<double>(some.size());
        run.addFigure(name + ".slices", slices * 1e9, "ns");
        ratios.push_back(slices / (seconds[0] / pairQueryCount));
    }
    run.addRatio("overlapVsSampled", std::ranges::min(ratios));
}

} // namespace

HITSCOPE_BENCH_SECTION("pixel.pairs", measurePairs)
HITSCOPE_BENCH_SECTION("pixel.realArt", measureRealArt)
HITSCOPE_BENCH_SECTION("pixel.sampled", measureSampled)

} // namespace hitscope::bench
