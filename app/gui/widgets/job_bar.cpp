#include "job_bar.h"

#include "widgets/parts.h"

#include <QProgressBar>
#include <QTimer>

namespace hitscope::gui {

JobBar::JobBar(const QString& id, JobLane& lane) {
    setObjectName(id);
    auto* bar = named(new QProgressBar, id + "Progress", "Progress");
    bar->setTextVisible(false);
    bar->setFixedSize(110, 10);
    setLayout(row({bar, iconButton(id + "Cancel", "close", "Cancel", [this, &lane] {
                       lane.cancel();
                       emit cancelled();
                   })}));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    hide();

    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    connect(delay, &QTimer::timeout, this, [this, &lane] { setVisible(lane.busy()); });
    connect(&lane, &JobLane::busyChanged, this, [this, bar, delay](bool busy) {
        bar->setRange(0, 0);
        delay->stop();
        hide();
        if (busy)
            delay->start(250);
    });
    connect(&lane, &JobLane::progressed, bar, [bar](int percent) {
        bar->setRange(0, 100);
        bar->setValue(percent);
    });
}

} // namespace hitscope::gui
