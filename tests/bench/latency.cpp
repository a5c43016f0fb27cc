#include "latency.h"

#include <QApplication>

namespace hitscope::bench {

void addLatency(Run& run, const std::string& name, test::WindowDriver& user, int count,
                const std::function<void(int)>& input) {
    std::vector<double> milliseconds;
    for (int index = 1; index <= count; ++index) {
        QElapsedTimer clock;
        clock.start();
        input(index);
        while (!user.window.canvas().isUpToDate())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        milliseconds.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(milliseconds);
    run.addFigure(name + ".median", milliseconds[count / 2], "ms");
    run.addFigure(name + ".p99", milliseconds[count * 99 / 100], "ms");
}

} // namespace hitscope::bench
