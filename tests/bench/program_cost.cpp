#include "program_cost.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QProcess>

namespace hitscope::bench {

ProgramCost measureCost(Run& run, const QString& program, const QStringList& arguments,
                        int rounds) {
    ProgramCost best;
    for (int round = 0; round < (run.quick ? 1 : rounds); ++round) {
        QProcess process;
        process.setStandardOutputFile(QProcess::nullDevice());
        QElapsedTimer clock;
        clock.start();
        process.start(QCoreApplication::applicationDirPath() + '/' + program, arguments);
        if (!process.waitForStarted()) {
            run.addMissing(program.toStdString());
            return {};
        }
        do {
            QFile status(QString("/proc/%1/status").arg(process.processId()));
            const QString peak =
                status.open(QIODevice::ReadOnly)
                    ? QString(status.readAll()).section("VmHWM:", 1).section("kB", 0, 0)
                    : QString();
            best.megabytes = std::max(best.megabytes, peak.toDouble() / 1024);
        } while (!process.waitForFinished(2));
        if (process.exitCode() != 0)
            run.addFailure((program + ' ' + arguments.join(' ')).toStdString());
        best.seconds = std::min(best.seconds, static_cast<double>(clock.nsecsElapsed()) / 1e9);
    }
    return best;
}

} // namespace hitscope::bench
