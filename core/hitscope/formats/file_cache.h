#pragma once

#include <hitscope/formats/reading.h>

#include <condition_variable>
#include <map>
#include <mutex>

namespace hitscope {

/// Keeps what was read from files, failures included. Any thread may use it. It holds no lock while
/// it reads, so only a thread that wants the same key waits, and that one can still be cancelled.
template <typename Key, typename Value>
class FileCache {
public:
    struct Entry {
        std::shared_ptr<const Value> value;
        std::optional<Problem> failure;
        QStringList files;
        std::int64_t pixels = 0;

        bool isReady() const { return value || failure; }
    };

    /// On a cache miss, calls `read(reading)` for the value. Throws InputError.
    template <typename Read>
    std::shared_ptr<const Value> get(const Key& key, ReadContext reading, const Read& read) {
        std::unique_lock lock(mutex_);
        for (auto found = entries_.find(key); found != entries_.end(); found = entries_.find(key)) {
            if (found->second->isReady())
                return valueOrThrow(*found->second);
            reading.progress().check();
            changed_.wait_for(lock, std::chrono::milliseconds(20));
        }
        const auto entry = std::make_shared<Entry>();
        entries_[key] = entry;
        lock.unlock();

        Entry result;

        try {
            result.value = std::make_shared<const Value>(read(reading));
            result.pixels = reading.pixels().spent();
        } catch (const InputError& error) {
            result.failure = error.problem();
        } catch (...) {
            lock.lock();
            std::erase_if(entries_, [&](const auto& item) { return item.second == entry; });
            throw;
        }
        result.files = result.value ? result.value->files : reading.files();
        lock.lock();
        *entry = result;
        pixels_ += result.pixels;
        changed_.notify_all();
        return valueOrThrow(result);
    }

    /// Null unless it has been read.
    std::shared_ptr<const Value> find(const Key& key) const {
        const std::scoped_lock lock(mutex_);
        const auto found = entries_.find(key);
        return found == entries_.end() ? nullptr : found->second->value;
    }

    QStringList files() const {
        const std::scoped_lock lock(mutex_);
        QStringList all;
        for (const auto& [key, entry] : entries_)
            all << entry->files;
        return all;
    }

    /// Drops the entries that used the file. Failures and unfinished reads are dropped too, since
    /// either may depend on it.
    void forget(const QString& path) {
        const std::scoped_lock lock(mutex_);
        std::erase_if(entries_, [&](const auto& item) {
            return !item.second->value || item.second->files.contains(path);
        });
        pixels_ = 0;
        for (const auto& [key, entry] : entries_)
            pixels_ += entry->pixels;
    }

    /// The total of decoded pixels in all entries.
    std::int64_t pixels() const { return pixels_; }

private:
    static std::shared_ptr<const Value> valueOrThrow(const Entry& entry) {
        if (entry.failure)
            throw InputError(*entry.failure);
        return entry.value;
    }

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<std::int64_t> pixels_ = 0;
    std::map<Key, std::shared_ptr<Entry>> entries_;
};

} // namespace hitscope
