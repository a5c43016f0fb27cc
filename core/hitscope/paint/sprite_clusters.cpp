#include <hitscope/paint/sprite_clusters.h>

#include <hitscope/pixel/bit_algebra.h>

#include <map>

namespace hitscope {
namespace {

constexpr int clusterPairThreshold = 12;

/// The pixels of `area` that are solid in two of the sprites whose groups are tested against each
/// other.
Bitmap findSharedPixels(const PreparedScene& scene, const std::vector<int>& sprites,
                        const Box& area) {
    const Scene& objects = scene.scene();
    Bitmap shared(area.width, area.height);
    std::map<QString, Bitmap> solidByGroup;
    for (const int sprite : sprites) {
        const Box part = intersection(scene.rasters()[sprite].box(), area).moved(-area.topLeft());
        const Bitmap own = scene.rasters()[sprite].bits(part.moved(area.topLeft()));
        const QString group =
            objects.hasSameGroupRules({}) ? QString() : objects.sprites[sprite].group;
        for (const auto& [other, solid] : solidByGroup)
            if (objects.testsGroups(group, other)) {
                Bitmap both = cropped(solid, part);
                intersectBitmap(both, own);
                shared.draw(both, part.topLeft());
            }
        const auto entry = solidByGroup.try_emplace(group, area.width, area.height).first;
        entry->second.draw(own, part.topLeft());
    }
    return shared;
}

} // namespace

SpriteClusters::SpriteClusters(const Findings& findings) {
    const int count = findings.scene.rasters().size();
    std::vector<int> pairs(count);
    for (const PairFinding& pair : findings.pairs) {
        ++pairs[pair.a];
        ++pairs[pair.b];
    }
    std::vector<int> densePairs(count);
    for (const PairFinding& pair : findings.pairs)
        if (std::min(pairs[pair.a], pairs[pair.b]) > clusterPairThreshold) {
            ++densePairs[pair.a];
            ++densePairs[pair.b];
        }
    for (int sprite = 0; sprite < count; ++sprite)
        if (densePairs[sprite] > clusterPairThreshold) {
            isClustered_.resize(count);
            isClustered_[sprite] = true;
        }
}

void SpriteClusters::forEachOverlap(const PreparedScene& scene, const Box& area,
                                    const std::function<void(const Bitmap&, Point)>& visit) const {
    constexpr int side = Raster::chunkSide;
    std::map<std::pair<int, int>, std::vector<int>> bySquare;
    for (int sprite = 0; sprite < std::ssize(isClustered_); ++sprite) {
        const auto enter = [&](const Box& chunk) {
            const Box part = intersection(chunk, area);
            for (auto y = floorDivide(part.y, side); y * side < part.bottom(); ++y)
                for (auto x = floorDivide(part.x, side); x * side < part.right(); ++x)
                    if (std::vector<int>& sprites = bySquare[{x, y}];
                        sprites.empty() || sprites.back() != sprite)
                        sprites.push_back(sprite);
        };
        if (isClustered_[sprite])
            scene.rasters()[sprite].forEachChunkIn(area, enter);
    }
    for (const auto& [square, sprites] : bySquare)
        if (const Box part =
                intersection({square.first * side, square.second * side, side, side}, area);
            sprites.size() > 1)
            visit(findSharedPixels(scene, sprites, part), part.topLeft());
}

} // namespace hitscope
