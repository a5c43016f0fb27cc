#pragma once

#include <hitscope/scene/scene.h>

#include <list>
#include <mutex>
#include <unordered_map>

namespace hitscope {

/// An LRU cache of rendered chunks and their masks, keyed by content and bounded in bytes. Any
/// thread may use it. No key holds a whole-pixel position, so dragging renders nothing and undo
/// finds its pixels again.
class RasterCache {
public:
    enum class Product { Image, Mask, SightMap, Display, Reduced, PartialAlphas };

    struct Key {
        const Picture* picture = nullptr;
        Pose pose{};
        Point chunk{};
        Product product = Product::Image;
        /// What else the product depends on, such as the threshold.
        int variant = 0;
        Engine engine = Engine::Canvas;

        friend bool operator==(const Key&, const Key&) = default;
    };

    explicit RasterCache(std::size_t byteLimit = std::size_t{256} << 20) : byteLimit_(byteLimit) {}

    std::shared_ptr<const void> find(const Key& key);
    void insert(const Key& key, const PicturePtr& picture, std::shared_ptr<const void> value,
                std::size_t bytes);
    std::size_t bytes() const;

private:
    struct Entry {
        Key key;
        /// Tells a picture from a later one at the same address.
        std::weak_ptr<const Picture> picture;
        std::shared_ptr<const void> value;
        std::size_t bytes;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const;
    };
    using Queue = std::list<Entry>;

    /// Full-size images are large and quick to make again, so they have LRU lists of their own and
    /// cannot evict masks.
    struct Partition {
        Queue newestFirst;
        std::size_t bytes = 0;
    };
    Partition& partitionFor(const Key& key);
    void remove(Queue::iterator entry);

    mutable std::mutex mutex_;
    std::size_t byteLimit_;
    std::array<Partition, 3> partitions_;
    std::unordered_map<Key, Queue::iterator, Hash> index_;
};

} // namespace hitscope
