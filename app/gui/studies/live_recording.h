#pragma once

#include "dialogs/record_dialog.h"
#include "document/job_lane.h"

#include <hitscope/studies/replay/replay_summary.h>

namespace hitscope::gui {

/// Records a game on a worker thread, and replays what it has so far.
class LiveRecording : public QObject {
    Q_OBJECT

public:
    explicit LiveRecording(QObject* owner);
    ~LiveRecording() override;

    void start(const RecordRequest& request);
    /// Ends the game. `finished` follows.
    void stop();
    /// Ends the game and keeps its files, and no signal follows.
    void abandon();
    bool isRunning() const { return isStopped_ != nullptr; }

signals:
    void replayed(std::shared_ptr<const hitscope::Replay> replay,
                  std::vector<hitscope::FaultGroup> groups);
    void finished(const hitscope::RecordingSummary& summary);
    void failed(const hitscope::Problem& problem);

private:
    /// Of the running recording. The worker has a copy.
    std::shared_ptr<std::atomic<bool>> isStopped_;
    JobLane lane_{JobLane::Running::Finishes, this};
};

} // namespace hitscope::gui
