#pragma once

#include "document/job_lane.h"

#include <QWidget>

namespace hitscope::gui {

/// Progress and a cancel button for a lane. It shows only once a job has taken long enough to be
/// noticed.
class JobBar : public QWidget {
    Q_OBJECT

public:
    JobBar(const QString& id, JobLane& lane);

signals:
    void cancelled();
};

} // namespace hitscope::gui
