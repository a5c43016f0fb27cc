#pragma once

#include "document/document.h"
#include "document/job_lane.h"

#include <QLockFile>
#include <QTimer>

namespace hitscope::gui {

/// Keeps a copy of unsaved work, written at each pause in editing, for as long as the window lives.
/// A copy whose window is gone was left by a crash.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(Document& document);
    /// Removes this window's copy: its user has saved or chosen not to.
    ~Recovery() override;

    /// The copies left by crashes, newest first.
    static QStringList findOrphanedCopies();
    /// The name of the scene that a copy is of.
    static QString readSceneTitle(const QString& copy);
    /// Throws InputError.
    static Document::Contents read(const QString& copy, const Progress& progress);
    /// Takes over a crash's copy as this window's, so that the work is never without a copy.
    void adopt(const QString& copy);

signals:
    void failed(const hitscope::Problem& problem);

private:
    void write();

    Document& document_;
    QString copy_;
    QLockFile lock_;
    QTimer timer_;
    QElapsedTimer pendingFor_;
    std::unique_ptr<JobLane> writing_ = std::make_unique<JobLane>(JobLane::Running::Finishes);
};

} // namespace hitscope::gui
