#include <hitscope/raster/tile_shapes.h>

#include <hitscope/raster/shape_placing.h>

#include <bit>
#include <numeric>

namespace hitscope {

TileShapes::TileShapes(std::shared_ptr<const PlacedTiles> tiles, std::vector<Hitboxes> shapes,
                       Point corner)
    : tiles_(std::move(tiles)), shapes_(std::move(shapes)), corner_(corner),
      bounds_(tiles_->runs().bounds().moved(-corner)) {
    std::vector<int> sides;
    for (const Hitboxes& own : shapes_) {
        const Box& box = boxes_.emplace_back(computeShapeBounds(own, {}));
        if (!box.empty())
            sides.push_back(std::max(box.width, box.height));
        for (const Hitbox& hitbox : own) {
            const auto isAlike = [&](const Hitbox& other) {
                return other.role == hitbox.role && other.layers == hitbox.layers;
            };
            if (std::ranges::none_of(representatives_, isAlike))
                representatives_.push_back(hitbox);
        }
    }
    if (sides.empty()) {
        bounds_ = {};
        return;
    }

    // A bucket is about a tile, but no tile is in very many, and there are not very many blocks.
    constexpr int maxBucketsAcrossTile = 4;
    constexpr int maxBlocks = 4096;
    std::ranges::sort(sides);
    usualSide_ = sides[sides.size() / 2];
    const int side = std::max({usualSide_, sides.back() / maxBucketsAcrossTile, 8});
    bucketShift_ = static_cast<int>(std::bit_width(static_cast<unsigned>(side - 1)));
    while (findBuckets(bounds_).grown(blockSide).area() > std::int64_t{maxBlocks} * bucketsInBlock)
        ++bucketShift_;
    const Box buckets = findBuckets(bounds_);
    blockColumns_ = buckets.width / blockSide + 1;
    slots_ = std::vector<BlockSlot>(static_cast<std::size_t>(blockColumns_) *
                                    (buckets.height / blockSide + 1));
}

const TileShapes::Block* TileShapes::makeBlock(Point blockAt) const {
    const std::scoped_lock lock(mutex_);
    BlockSlot& slot = slots_[blockAt.y * blockColumns_ + blockAt.x];
    if (slot.owned)
        return slot.owned.get();

    const Box own{blockAt.x * blockSide, blockAt.y * blockSide, blockSide, blockSide};
    const int side = blockSide << bucketShift_;
    const Box area = Box{blockAt.x * side, blockAt.y * side, side, side}.moved(bounds_.topLeft());
    std::vector<std::pair<int, Entry>> listed;
    anyTileInRuns(area, [&](const TilePlacement& placement) {
        const Box spanned = findBuckets(box(placement));
        const Box inBlock = intersection(spanned, own);
        const auto index = static_cast<std::uint32_t>(&placement - tiles_->all().data());
        for (int y = inBlock.y; y < inBlock.bottom(); ++y)
            for (int x = inBlock.x; x < inBlock.right(); ++x)
                listed.emplace_back((y - own.y) * blockSide + x - own.x,
                                    Entry{box(placement), index, x == spanned.x, y == spanned.y});
        return false;
    });

    auto block = std::make_unique<Block>();
    std::ranges::stable_sort(listed, {}, &std::pair<int, Entry>::first);
    block->entries.reserve(listed.size());
    for (const auto& [bucketIndex, entry] : listed) {
        block->entries.push_back(entry);
        ++block->starts[bucketIndex + 1];
    }
    std::partial_sum(block->starts.begin(), block->starts.end(), block->starts.begin());
    slot.owned = std::move(block);
    slot.ready.store(slot.owned.get(), std::memory_order_release);
    return slot.owned.get();
}

} // namespace hitscope
