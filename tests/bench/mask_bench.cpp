// Building masks and contact maps, beside pygame.
#include "pygame.h"
#include "shapes.h"
#include "timing.h"

#include <hitscope/pixel/mask.h>
#include <hitscope/pixel/sight.h>

namespace hitscope::bench {
namespace {

void measureContactMaps(Run& run) {
    const std::optional<Pygame> pygame = Pygame::load(run);
    std::vector<Mask> masks;
    for (const QImage& image : spriteShapes(256, 256))
        masks.push_back(Mask::fromAlpha(toAlphaView(image), 1));
    std::vector<double> ours, theirs;
    for (const Mask& a : masks)
        for (const Mask& b : masks) {
            std::vector<Contender> contenders{[&] { return contactMap(a, b).width(); }};
            if (pygame) {
                const Bitmap expected = contactMap(a, b);
                const Pygame::Owned out =
                    pygame->makeCopy(Bitmap(expected.width(), expected.height()));
                contenders.emplace_back([&pygame, out, peerA = pygame->makeCopy(a.toBitmap()),
                                         peerB = pygame->makeCopy(b.toBitmap())] {
                    pygame->clear(out.get());
                    pygame->convolve(peerA.get(), peerB.get(), out.get(), 0, 0);
                    return out->width;
                });
                contenders.back()();
                if (Pygame::makeBitmap(*out) != expected)
                    run.addFailure("contactMap differs from pygame");
            }
            const std::vector<double> seconds = race(run, contenders);
            ours.push_back(seconds.front());
            if (pygame)
                theirs.push_back(seconds.back());
        }
    run.addFigure("contactMap.ours", geometricMean(ours) * 1e6, "us");
    if (pygame) {
        run.addFigure("contactMap.pygame", geometricMean(theirs) * 1e6, "us");
        run.addRatio("contactMap", geometricMean(theirs) / geometricMean(ours));
    }
}

/// What a step of the threshold slider costs: a mask and a sight map for each 512 px chunk of a
/// 4096 px map.
void measureChunkRebuild(Run& run) {
    const QImage whole = renderBitmap(obstacleMaps(4096, 4096).front().bits);
    std::vector<QImage> chunks;
    for (int y = 0; y < whole.height(); y += 512)
        for (int x = 0; x < whole.width(); x += 512)
            chunks.push_back(whole.copy(x, y, 512, 512));
    const Contender rebuild = [&] {
        std::vector<std::pair<Mask, SightMap>> built;
        for (const QImage& chunk : chunks) {
            const Bitmap bits = Bitmap::fromAlpha(toAlphaView(chunk), 128);
            built.emplace_back(Mask(bits), SightMap(bits));
        }
        return std::ssize(built);
    };
    run.addFigure("build.chunksOf4096.ours", race(run, {rebuild}).front() * 1e3, "ms");
}

void measureBuilding(Run& run) {
    std::vector<QImage> blobs;
    for (const int size : {16, 32, 64, 256, 1024})
        blobs.push_back(spriteShapes(size, size).front());
    const std::optional<Pygame> pygame = Pygame::load(run);
    const auto peerSeconds = pygame ? pygame->buildSeconds(blobs) : std::nullopt;
    if (pygame && !peerSeconds)
        run.addMissing(pygame->python.toStdString() + ", to time pygame's mask building");
    for (std::size_t i = 0; i < blobs.size(); ++i) {
        const AlphaView alpha = toAlphaView(blobs[i]);
        const std::string size = std::to_string(alpha.width);
        const Contender build = [&] {
            return static_cast<std::int64_t>(Mask::fromAlpha(alpha, 128).bytes());
        };
        run.addFigure("build." + size + ".ours", race(run, {build}).front() * 1e6, "us");
        if (peerSeconds)
            run.addFigure("build." + size + ".pygame", (*peerSeconds)[i] * 1e6, "us");
        run.addFigure("bytes." + size + ".ours", static_cast<double>(build()), "B");
        if (pygame)
            run.addFigure("bytes." + size + ".pygame",
                          static_cast<double>(Pygame::countBytes(alpha.width, alpha.height)), "B");
    }
    measureChunkRebuild(run);
}

} // namespace

HITSCOPE_BENCH_SECTION("pixel.build", measureBuilding)
HITSCOPE_BENCH_SECTION("pixel.contactMap", measureContactMaps)

} // namespace hitscope::bench
