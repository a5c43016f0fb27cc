#include "job_lane.h"

#include <QTimer>

namespace hitscope::gui {
namespace {

constexpr int slowJobMilliseconds = 120;

} // namespace

JobLane::~JobLane() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
        stop_ = true;
    }
    wake_.notify_one();
    if (worker_.joinable())
        worker_.join();
}

void JobLane::enqueue(Job job) {
    const bool wasBusy = busy();
    {
        const std::scoped_lock lock(mutex_);
        waiting_ = std::move(job);
        ++submitted_;
        waitingNumber_ = submitted_;
    }
    if (!worker_.joinable())
        worker_ = std::thread([this] { runWorkerLoop(); });
    wake_.notify_one();
    if (!wasBusy) {
        emit busyChanged(true);
    } else if (policy_ != Running::Finishes) {
        const int timeout = policy_ == Running::StopsIfSlow ? slowJobMilliseconds : 1000;
        QTimer::singleShot(timeout, Qt::PreciseTimer, this, [this, timeout] {
            const std::scoped_lock lock(mutex_);
            if (waiting_ && runningFor_.isValid() && runningFor_.elapsed() >= timeout - 1)
                stop_ = true;
        });
    }
}

void JobLane::cancel() {
    {
        const std::scoped_lock lock(mutex_);
        waiting_ = nullptr;
        stop_ = true;
    }
    const bool wasBusy = busy();
    delivered_ = submitted_;
    if (wasBusy)
        emit busyChanged(false);
}

bool JobLane::finish(QEventLoop::ProcessEventsFlags flags) {
    QEventLoop waiting;
    bool hasFailed = false;
    connect(this, &JobLane::busyChanged, &waiting, &QEventLoop::quit);
    connect(this, &JobLane::failed, &waiting, [&hasFailed] { hasFailed = true; });
    if (busy())
        waiting.exec(flags);
    return !hasFailed && !busy();
}

JobLane::Delivery JobLane::runJob(const Job& job, std::uint64_t number) {
    int percent = 0;
    const auto reportProgress = [&](double done) {
        if (const int now = static_cast<int>(done * 100);
            now > percent && runningFor_.elapsed() > slowJobMilliseconds) {
            percent = now;
            post([this, number, now] {
                if (number > delivered_)
                    emit progressed(now);
            });
        }
    };
    try {
        return job({&stop_, reportProgress});
    } catch (const Cancelled&) {
        return [] {};
    } catch (...) {
        return [this, problem = currentProblem()] { emit failed(problem); };
    }
}

void JobLane::runWorkerLoop() {
    std::unique_lock lock(mutex_);
    for (;;) {
        wake_.wait(lock, [this] { return closing_ || waiting_; });
        if (closing_)
            return;
        Job job = std::exchange(waiting_, nullptr);
        const std::uint64_t number = waitingNumber_;
        stop_ = false;
        runningFor_.start();
        lock.unlock();
        post([this, number, deliver = runJob(job, number)] {
            if (number <= delivered_)
                return;
            delivered_ = number;
            try {
                deliver();
            } catch (...) {
                emit failed(currentProblem());
            }
            if (!busy())
                emit busyChanged(false);
        });
        job = nullptr;
        lock.lock();
    }
}

// Results cross threads under our own mutex, where ThreadSanitizer can see it. Qt's queued call
// only wakes the window's thread.
void JobLane::post(Delivery delivery) {
    {
        const std::scoped_lock lock(mutex_);
        outbox_.push_back(std::move(delivery));
    }
    // By name, since a functor would cross threads inside Qt, which ThreadSanitizer takes for a
    // race.
    QMetaObject::invokeMethod(this, "drain", Qt::QueuedConnection);
}

void JobLane::drain() {
    std::vector<Delivery> deliveries;
    {
        const std::scoped_lock lock(mutex_);
        deliveries.swap(outbox_);
    }
    for (const Delivery& deliver : deliveries)
        deliver();
}

} // namespace hitscope::gui
