#pragma once

#include "document/workspace.h"
#include "live_recording.h"

#include <hitscope/studies/replay/replay_summary.h>
#include <hitscope/studies/replay/trace_file.h>

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QTreeView;

namespace hitscope::gui {

class ListModel;
class Timeline;

/// Replays what a game logged: its events on a timeline, and any tick on the canvas.
class ReplayPanel : public QWidget {
    Q_OBJECT

public:
    explicit ReplayPanel(Workspace& workspace);

    /// A trace, or a log that the canvas recorder has saved.
    void open(const QString& path);
    /// Shows the game in place of the scene while it runs, and then opens the recording.
    void record(const RecordRequest& request);
    /// Goes to the next listed event, or with -1 to the one before.
    void jump(int direction);

signals:
    void recordRequested();
    void saveRequested(const hitscope::Scene& tick, const QString& suffix);

private:
    void showControls();
    void showLiveReplay(std::shared_ptr<const Replay> replay,
                        std::vector<FaultGroup> summaryEntries);
    void openRecording(const RecordingSummary& summary);
    void closeTrace();
    void analyse();
    void receive(std::shared_ptr<const Replay> replay, std::vector<FaultGroup> summaryEntries);
    void listEvents();
    QVariant cell(int row, int column, int role) const;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const;
    void showTime(double time);
    void goTo(int row);

    Workspace& workspace_;
    /// Only the lane's thread uses it.
    std::shared_ptr<TraceFile> file_;
    std::shared_ptr<const Replay> replay_;
    std::vector<FaultGroup> summaryEntries_;
    /// Indices of the events that pass the filter. In the summary, each entry's worst event.
    std::vector<int> rows_;
    ReplayOptions options_;
    /// While the window takes the settings of a running game, its recording must not be closed.
    bool isTakingSettings_ = false;
    QWidget* starters_;
    QPushButton* stopButton_;
    QWidget* fileControls_;
    QWidget* controls_;
    QComboBox* filter_;
    QCheckBox* following_;
    Timeline* timeline_;
    QLabel* textLabel_;
    ListModel* model_;
    QTreeView* table_;
    LiveRecording recording_{this};
    QTimer poll_;
    JobLane lane_{JobLane::Running::StopsIfSlow, this};
};

} // namespace hitscope::gui
