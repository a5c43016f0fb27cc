// The audit of a folder of 128 px frames, against only decoding them.
#include "timing.h"

#include <hitscope/formats/art_file.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/studies/audit/auditor.h>

#include <QDir>
#include <QElapsedTimer>
#include <QPainter>
#include <QTemporaryDir>

namespace hitscope::bench {
namespace {

/// A shaded walker with soft edges. One in a hundred has a stray pixel.
QByteArray walkerFrame(int number) {
    QImage frame = blankImage(128, 128);
    QPainter painter(&frame);
    painter.setRenderHint(QPainter::Antialiasing);
    QRadialGradient shade(54, 44, 50);
    shade.setStops({{0, QColor::fromHsv(number * 7 % 360, 120, 250)},
                    {1, QColor::fromHsv(number * 7 % 360, 220, 90)}});
    painter.setBrush(shade);
    painter.drawEllipse(QPointF(64, 56), 30, 36);
    painter.setPen(QPen(shade, 10, Qt::SolidLine, Qt::RoundCap));
    for (const int side : {-1, 1})
        painter.drawLine(QPointF(64, 84), QPointF(64 + side * 22 * std::sin(number * 0.63), 116));
    if (number == 42)
        painter.fillRect(3, 5, 1, 1, Qt::black);
    return encodePng(frame);
}

void measureAudit(Run& run) {
    const int frames = run.quick ? 2'000 : 10'000;
    const QTemporaryDir folder;
    std::vector<QByteArray> pngs(100);
    std::ranges::generate(pngs, [number = 0]() mutable { return walkerFrame(number++); });
    QStringList paths;
    for (int index = 0; index < frames; ++index) {
        const QDir own(folder.filePath(
            QString("%1/actor%2").arg(index < frames / 10 ? "first" : "rest").arg(index / 100)));
        own.mkpath(".");
        // Not through writeFile, which waits for the disk.
        if (QFile file(paths.emplace_back(own.filePath(QString("walk_%1.png").arg(index % 100))));
            file.open(QIODevice::WriteOnly))
            file.write(pngs[index % 100]);
    }
    const auto measureSeconds = [](const std::function<void()>& work) {
        QElapsedTimer clock;
        clock.start();
        work();
        return static_cast<double>(clock.nsecsElapsed()) / 1e9;
    };

    resetPeakMemory();
    Auditor().run({folder.filePath("first")}, {});
    const std::optional<double> tenth = peakMegabytes();
    Auditor auditor;
    std::shared_ptr<const Audit> audit;
    const auto auditAll = [&] { audit = auditor.run({folder.path()}, {}); };
    const double whole = measureSeconds(auditAll);
    if (const std::optional<double> all = peakMegabytes(); all && tenth)
        run.addFigure("audit.memoryForTenTimesTheFiles", *all - *tenth, "MB more");
    if (std::ssize(audit->findings) != frames / 100)
        run.addFailure("the audit did not find just the planted strays");
    run.addFigure("audit.frames" + std::to_string(frames), whole, "s");
    run.addFigure("audit.unchanged", measureSeconds(auditAll), "s");
    run.addRatio("decodingVsAudit", measureSeconds([&] {
                                        parallelFor(paths.size(), {}, [&](std::size_t index) {
                                            readArt(paths[qsizetype(index)]);
                                        });
                                    }) / whole);
}

} // namespace

HITSCOPE_BENCH_SECTION("audit", measureAudit)

} // namespace hitscope::bench
