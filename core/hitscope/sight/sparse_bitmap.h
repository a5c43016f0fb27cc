#pragma once

#include <hitscope/pixel/bitmap.h>

#include <unordered_map>

namespace hitscope {

/// Bits anywhere in the world, kept in square tiles so that empty space costs nothing.
class SparseBitmap {
public:
    static constexpr int tileSide = 256;

    /// The top-left of the tile that holds a pixel.
    static Point toTileOrigin(Point pixel) { return {pixel.x & -tileSide, pixel.y & -tileSide}; }
    static Box tileBox(Point corner) { return {corner.x, corner.y, tileSide, tileSide}; }

    /// Reads pixels that lie near each other quickly. It does not see tiles that are made after it.
    class Reader {
    public:
        explicit Reader(const SparseBitmap& bits) : bits_(bits), tile_(bits.find({})) {}

        bool operator()(Point pixel) const { return moveTo(pixel) && tile_->get(pixel - corner_); }
        std::uint64_t word(Point start) const {
            if (toTileOrigin(start) != toTileOrigin(start + Point{63, 0}))
                return bits_.word(start);
            return moveTo(start) ? tile_->word(start - corner_) : 0;
        }

    private:
        /// False when the pixel has no tile.
        bool moveTo(Point pixel) const {
            if (toTileOrigin(pixel) != corner_) {
                corner_ = toTileOrigin(pixel);
                tile_ = bits_.find(pixel);
            }
            return tile_ != nullptr;
        }

        const SparseBitmap& bits_;
        mutable const Bitmap* tile_;
        mutable Point corner_;
    };

    /// The 64 pixels from `start` rightward, lowest bit first.
    std::uint64_t word(Point start) const;
    Bitmap cropped(const Box& area) const;

    void set(Point pixel) { tile(pixel).set(pixel - toTileOrigin(pixel)); }
    /// The tile that holds a pixel, made if need be. Threads may edit different tiles that are made
    /// already.
    Bitmap& tile(Point pixel);
    /// The top-lefts of the tiles, in reading order.
    std::vector<Point> tiles() const;
    bool hasTile(Point pixel) const { return find(pixel) != nullptr; }
    std::size_t tileCount() const { return tiles_.size(); }

private:
    static std::uint64_t toTileKey(Point pixel) {
        const Point at = toTileOrigin(pixel);
        return std::uint64_t{static_cast<std::uint32_t>(at.y)} << 32 |
               static_cast<std::uint32_t>(at.x);
    }
    const Bitmap* find(Point pixel) const {
        const auto found = tiles_.find(toTileKey(pixel));
        return found == tiles_.end() ? nullptr : &found->second;
    }

    std::unordered_map<std::uint64_t, Bitmap> tiles_;
};

} // namespace hitscope
