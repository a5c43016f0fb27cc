#pragma once

#include <hitscope/raster/placed_tiles.h>
#include <hitscope/scene/hitbox.h>

#include <array>
#include <atomic>
#include <mutex>

namespace hitscope {

/// The collision geometry of a tile layer: the shapes of each different tile, kept once, and where
/// the tiles lie. Boxes and points are in the layer's frame. Any thread may use it.
class TileShapes {
public:
    /// `shapes` has a list for each different tile, measured from where that is placed. `corner` is
    /// the frame's top-left among the placements.
    TileShapes(std::shared_ptr<const PlacedTiles> tiles, std::vector<Hitboxes> shapes,
               Point corner);

    const PlacedTiles& tiles() const { return *tiles_; }
    const std::vector<Hitboxes>& shapesByTile() const { return shapes_; }
    /// No shape lies outside it.
    const Box& bounds() const { return bounds_; }
    /// One shape of each role and layers that there are.
    const Hitboxes& representatives() const { return representatives_; }
    /// The side that a tile's shapes usually span.
    int usualSide() const { return usualSide_; }

    Point position(const TilePlacement& placement) const { return placement.at - corner_; }
    const Hitboxes& shapes(const TilePlacement& placement) const {
        return shapes_[placement.imageIndex];
    }
    Box box(const TilePlacement& placement) const {
        return boxes_[placement.imageIndex].moved(position(placement));
    }

    /// Calls `visit(placement)` once for each tile whose `box` meets the area, until it returns
    /// true. Returns whether it did.
    template <typename Visit>
    bool anyTileIn(const Box& wanted, const Visit& visit) const {
        const Box area = intersection(wanted, bounds_);
        if (area.empty())
            return false;
        const Box buckets = findBuckets(area);
        if (buckets.area() > bucketsInBlock)
            return anyTileInRuns(area, visit);
        for (int y = buckets.y; y < buckets.bottom(); ++y)
            for (int x = buckets.x; x < buckets.right(); ++x)
                for (const Entry& entry : bucket({x, y})) {
                    // A tile is in every bucket that it meets, and counts in the first of the
                    // area's.
                    const bool isFirst = (entry.startsInColumn || x == buckets.x) &&
                                         (entry.startsInRow || y == buckets.y);
                    if (isFirst && entry.box.meets(area) && visit(tiles_->all()[entry.placement]))
                        return true;
                }
        return false;
    }

    /// The same by a slower index that takes no more memory, for large areas.
    template <typename Visit>
    bool anyTileInRuns(const Box& area, const Visit& visit) const {
        for (const int run : tiles_->findRunsIn(area.moved(corner_)))
            for (const TilePlacement& placement : tiles_->run(run))
                if (box(placement).meets(area) && visit(placement))
                    return true;
        return false;
    }

private:
    // Small areas are looked up in a uniform grid of buckets. It is made a block at a time, when a
    // query first needs it, so a large level pays only for the places that are tested.
    static constexpr int blockSide = 32;
    static constexpr int bucketsInBlock = blockSide * blockSide;

    struct Entry {
        Box box;
        std::uint32_t placement;
        bool startsInColumn;
        bool startsInRow;
    };
    struct Block {
        std::array<std::uint32_t, bucketsInBlock + 1> starts{};
        std::vector<Entry> entries;
    };
    struct BlockSlot {
        std::atomic<const Block*> ready{nullptr};
        std::unique_ptr<const Block> owned;
    };

    Box findBuckets(const Box& area) const {
        const Box local = area.moved(-bounds_.topLeft());
        return Box::spanning(
            {local.x >> bucketShift_, local.y >> bucketShift_},
            {(local.right() - 1) >> bucketShift_, (local.bottom() - 1) >> bucketShift_});
    }
    std::span<const Entry> bucket(Point at) const {
        const Point blockAt{at.x / blockSide, at.y / blockSide};
        const Block* block =
            slots_[blockAt.y * blockColumns_ + blockAt.x].ready.load(std::memory_order_acquire);
        if (block == nullptr)
            block = makeBlock(blockAt);
        const int index = at.y % blockSide * blockSide + at.x % blockSide;
        return {block->entries.data() + block->starts[index],
                block->entries.data() + block->starts[index + 1]};
    }
    const Block* makeBlock(Point blockAt) const;

    std::shared_ptr<const PlacedTiles> tiles_;
    std::vector<Hitboxes> shapes_;
    std::vector<Box> boxes_;
    Hitboxes representatives_;
    Point corner_;
    Box bounds_;
    int usualSide_ = 1;
    int bucketShift_ = 0;
    int blockColumns_ = 0;
    mutable std::vector<BlockSlot> slots_;
    mutable std::mutex mutex_;
};

} // namespace hitscope
