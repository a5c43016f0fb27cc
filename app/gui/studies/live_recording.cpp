#include "live_recording.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/studies/replay/trace_file.h>

namespace hitscope::gui {
namespace {

/// Keeps the scene and the trace of a recording between its updates.
class RecordingReader {
public:
    std::shared_ptr<const Replay> update(const RecordingSummary& summary,
                                         const Progress& progress) {
        if (!summary.changedFiles.isEmpty()) {
            library_ = std::make_unique<ArtLibrary>();
            scene_ = loadScene(summary.scenes.front().path, *library_, progress).scene;
        }
        if (!trace_)
            trace_.emplace(summary.trace);
        return trace_->update(scene_, *library_, {}, progress);
    }

private:
    std::unique_ptr<ArtLibrary> library_;
    Scene scene_;
    std::optional<TraceFile> trace_;
};

} // namespace

LiveRecording::LiveRecording(QObject* owner) : QObject(owner) {
    connect(&lane_, &JobLane::failed, this, [this](const Problem& problem) {
        isStopped_.reset();
        emit failed(problem);
    });
}

LiveRecording::~LiveRecording() {
    stop();
}

void LiveRecording::stop() {
    if (isStopped_)
        *isStopped_ = true;
}

void LiveRecording::abandon() {
    stop();
    isStopped_.reset();
    lane_.cancel();
}

void LiveRecording::start(const RecordRequest& request) {
    abandon();
    isStopped_ = std::make_shared<std::atomic<bool>>(false);
    const auto record = [this, request, isStopped = isStopped_](const Progress&) {
        const Progress untilStopped{isStopped.get()};
        RecordingReader reader;
        bool isFollowing = true;
        const auto follow = [&](const RecordingSummary& summary) {
            if (!isFollowing)
                return;
            try {
                auto replay = reader.update(summary, untilStopped);
                QMetaObject::invokeMethod(
                    this,
                    [this, isStopped, replay, groups = groupReplayFaults(*replay, untilStopped)] {
                        if (isStopped == isStopped_)
                            emit replayed(replay, groups);
                    });
            } catch (const std::exception&) {
                // The recording matters more than the live view. Opening it reports any error.
                isFollowing = false;
            }
        };
        return recordGame(request.game, request.options, {.updated = follow}, untilStopped);
    };
    lane_.submit(record, [this](const RecordingSummary& summary) {
        isStopped_.reset();
        emit finished(summary);
    });
}

} // namespace hitscope::gui
