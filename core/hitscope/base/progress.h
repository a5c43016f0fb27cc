#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>

namespace hitscope {

/// Thrown out of a long job when its caller has asked it to stop.
struct Cancelled : std::exception {};

/// How a caller follows and stops a long job. The default does neither.
struct Progress {
    const std::atomic<bool>* stop = nullptr;
    /// Called with the fraction done, 0 to 1, on the thread that started the job.
    std::function<void(double)> listener{};
    /// 0 uses every core. Results never depend on it.
    int threads = 0;

    /// Throws Cancelled when asked to stop. Safe on any thread.
    void check() const;
    /// Tells the listener, then checks.
    void report(double done) const;
    /// For a stage of the job that covers `from` to `to` of the whole.
    Progress stage(double from, double to) const;
};

/// Calls `work` for each index below `count`, on several threads, and reports the fraction done.
/// The first exception stops the rest and is thrown here.
void parallelFor(std::size_t count, const Progress& progress,
                 const std::function<void(std::size_t)>& work);

} // namespace hitscope
