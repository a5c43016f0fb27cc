#include "chromium.h"

#include <QFileInfo>
#include <QProcess>
#include <QUrl>

namespace hitscope::test {

QByteArray loadInChromium(const QString& chromium, const QString& page) {
    QStringList arguments =
        QString("--headless --disable-gpu --no-first-run --disable-background-networking "
                "--disable-component-update --disable-sync --dump-dom")
            .split(' ');
    // It refuses to start for root otherwise.
    if (QFileInfo(page).ownerId() == 0)
        arguments << "--no-sandbox";
    arguments << "--user-data-dir=" + QFileInfo(page).path() + "/profile"
              << QUrl::fromLocalFile(page).toString();
    QProcess process;
    process.start(chromium, arguments);
    process.waitForFinished(300'000);
    return process.readAllStandardOutput();
}

} // namespace hitscope::test
