#include <hitscope/base/progress.h>

#include <algorithm>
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
        part.listener = [outerListener = listener, from, to](double done) {
            outerListener(from + done * (to - from));
        };
    return part;
}

void parallelFor(std::size_t count, const Progress& progress,
                 const std::function<void(std::size_t)>& work) {
    static const unsigned cores = std::thread::hardware_concurrency();
    const std::size_t batch = std::clamp<std::size_t>(count / 256, 1, 256);
    std::atomic<std::size_t> next = 0;
    // Each thread starts the next, so the caller pays for one start, and a short job ends before
    // there are many.
    const std::function<void(unsigned, bool)> run = [&](unsigned threads, bool reportsProgress) {
        std::size_t first = next.fetch_add(batch);
        std::future<void> nextThread;
        if (threads > 1 && first + batch < count)
            nextThread = std::async(std::launch::async | std::launch::deferred, std::cref(run),
                                    threads - 1, false);
        try {
            for (; first < count; first = next.fetch_add(batch)) {
                progress.check();
                for (std::size_t index = first; index < std::min(first + batch, count); ++index)
                    work(index);
                if (reportsProgress && progress.listener)
                    progress.listener(static_cast<double>(std::min(next.load(), count)) /
                                      static_cast<double>(count));
            }
        } catch (...) {
            next = count;
            throw;
        }
        if (nextThread.valid())
            nextThread.get();
    };
    progress.check();
    run(progress.threads > 0 ? progress.threads : cores, true);
}

} // namespace hitscope
