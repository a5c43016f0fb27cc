#include <hitscope/scene/progress.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>
#include <vector>

namespace hitscope {

void Progress::check() const {
    if (stop != nullptr && stop->load(std::memory_order_relaxed))
        throw Cancelled();
}

void Progress::report(double done) const {
    if (listener)
        listener(done);
    check();
}

Progress Progress::stage(double from, double to) const {
    Progress part = *this;
    if (listener)
        part.listener = [whole = listener, from, to](double done) { whole(from + done * (to - from)); };
    return part;
}

void parallelFor(std::size_t count, const Progress& progress, const std::function<void(std::size_t)>& work) {
    const std::size_t batch = std::clamp<std::size_t>(count / 256, 1, 256);
    std::atomic<std::size_t> next = 0;
    const auto runBatch = [&] {
        const std::size_t first = next.fetch_add(batch);
        try {
            progress.check();
            for (std::size_t index = first; index < std::min(first + batch, count); ++index)
                work(index);
        } catch (...) {
            next = count;
            throw;
        }
        return first + batch < count;
    };

    // Starting a thread costs more than most drag steps, so others join only once the job has proved long.
    const auto joinAt = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
    std::vector<std::future<void>> others;
    bool alone = true;
    while (runBatch()) {
        if (alone && std::chrono::steady_clock::now() > joinAt) {
            alone = false;
            const unsigned threads = progress.threads > 0 ? progress.threads : std::thread::hardware_concurrency();
            for (unsigned started = 1; started < threads; ++started)
                others.push_back(std::async(std::launch::async, [&] {
                    while (runBatch()) {
                    }
                }));
        }
        if (progress.listener)
            progress.listener(static_cast<double>(std::min(next.load(), count)) / static_cast<double>(count));
    }
    for (auto& other : others)
        other.get();
}

} // namespace hitscope
