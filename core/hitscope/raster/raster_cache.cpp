#include <hitscope/raster/raster_cache.h>

#include <bit>

namespace hitscope {
namespace {

constexpr std::size_t entryOverhead = 400;

} // namespace

std::size_t RasterCache::Hash::operator()(const Key& key) const {
    auto hash = static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(key.picture));
    const Pose& pose = key.pose;
    for (const double part :
         {pose.position.x, pose.position.y, pose.rotation, pose.scale.x, pose.scale.y,
          pose.origin.x, pose.origin.y, key.chunk.x + 1e8 * key.chunk.y,
          key.variant * 4.0 + int(key.product)}) {
        // Adding zero turns -0 into 0, which compares equal to it.
        hash = (hash ^ std::bit_cast<std::uint64_t>(part + 0.0)) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return static_cast<std::size_t>(hash);
}

RasterCache::Partition& RasterCache::partitionFor(const Key& key) {
    if (key.product == Product::Image)
        return partitions_[0];
    if (key.product == Product::Display)
        return partitions_[1];
    return partitions_[2];
}

void RasterCache::remove(Queue::iterator entry) {
    Partition& partition = partitionFor(entry->key);
    partition.bytes -= entry->bytes;
    index_.erase(entry->key);
    partition.newestFirst.erase(entry);
}

std::shared_ptr<const void> RasterCache::find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = index_.find(key);
    if (found == index_.end() || found->second->picture.expired())
        return nullptr;
    Queue& queue = partitionFor(key).newestFirst;
    queue.splice(queue.begin(), queue, found->second);
    return found->second->value;
}

void RasterCache::insert(const Key& key, const PicturePtr& picture,
                         std::shared_ptr<const void> value, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    if (const auto old = index_.find(key); old != index_.end())
        remove(old->second);
    Partition& partition = partitionFor(key);
    partition.newestFirst.push_front({key, picture, std::move(value), bytes + entryOverhead});
    partition.bytes += bytes + entryOverhead;
    index_.emplace(key, partition.newestFirst.begin());
    while (partition.bytes > byteLimit_ / partitions_.size())
        remove(std::prev(partition.newestFirst.end()));
}

std::size_t RasterCache::bytes() const {
    const std::scoped_lock lock(mutex_);
    return partitions_[0].bytes + partitions_[1].bytes + partitions_[2].bytes;
}

} // namespace hitscope
