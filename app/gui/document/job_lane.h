#pragma once

#include <hitscope/base/problem.h>
#include <hitscope/base/progress.h>

#include <QElapsedTimer>
#include <QEventLoop>
#include <QObject>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace hitscope::gui {

/// A worker thread with one running job and one waiting job. The newest request replaces the
/// waiting one, so the window never queues work that nobody wants any more. Use it only from the
/// window's thread.
class JobLane : public QObject {
    Q_OBJECT

public:
    /// What a new request does to the running job.
    enum class Running {
        Finishes,
        /// It may finish if it is quick, so that results keep coming during a drag.
        StopsIfSlow,
        /// The same, with a much longer timeout.
        StopsIfVerySlow,
    };

    /// A panel that makes itself the `owner` lets the window know that it is not yet settled.
    explicit JobLane(Running policy = Running::StopsIfSlow, QObject* owner = nullptr)
        : QObject(owner), policy_(policy) {}
    /// Stops the running job and waits for it.
    ~JobLane() override;

    /// Runs `work(progress)` on the worker, which must use only values of its own, and then
    /// `done(result)` here.
    template <typename Work, typename Done>
    void submit(Work work, Done done) {
        enqueue([work = std::move(work),
                 done = std::move(done)](const Progress& progress) mutable -> Delivery {
            auto result = std::make_shared<decltype(work(progress))>(work(progress));
            return [done = std::move(done), result]() mutable { done(std::move(*result)); };
        });
    }

    /// No job submitted so far will deliver a result or a failure.
    void cancel();
    /// Runs the event loop until the lane is idle. False when a job has failed meanwhile.
    bool finish(QEventLoop::ProcessEventsFlags flags = {});
    bool busy() const { return delivered_ != submitted_; }
    /// Whether another request might replace one that has not started.
    bool hasWaiting() const { return submitted_ - delivered_ > 1; }

signals:
    void busyChanged(bool busy);
    void progressed(int percent);
    /// When the work or its `done` threw anything but Cancelled.
    void failed(const hitscope::Problem& problem);

private:
    using Delivery = std::function<void()>;
    using Job = std::function<Delivery(const Progress&)>;

    void enqueue(Job job);
    void runWorkerLoop();
    Delivery runJob(const Job& job, std::uint64_t number);
    void post(Delivery delivery);
    Q_INVOKABLE void drain();

    Running policy_;
    std::uint64_t submitted_ = 0;
    std::uint64_t delivered_ = 0;

    std::mutex mutex_;
    std::condition_variable wake_;
    Job waiting_;
    std::uint64_t waitingNumber_ = 0;
    QElapsedTimer runningFor_;
    std::vector<Delivery> outbox_;
    bool closing_ = false;
    std::atomic<bool> stop_ = false;
    std::thread worker_;
};

} // namespace hitscope::gui
