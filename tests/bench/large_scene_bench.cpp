#include "driver/window_driver.h"
#include "latency.h"
#include "program_cost.h"
#include "section.h"
#include "timing.h"

#include <hitscope/formats/scene_file.h>

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QSlider>

#include <random>

namespace hitscope::bench {
namespace {

constexpr int mapSide = 4096;

/// Sixteen kinds of 32 px sprite with soft edges, and a map of 256 px rooms with 4 px walls and
/// doors.
void drawLargeSceneArt(const QTemporaryDir& folder) {
    for (int kind = 0; kind < 16; ++kind) {
        QImage image = blankImage(32, 32);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(16, 16);
        painter.rotate(kind * 23);
        painter.setPen(QPen(QColor::fromHsv(kind * 22, 180, 230), 2 + kind % 3));
        painter.setBrush(kind % 2 == 0 ? painter.pen().brush() : QBrush());
        painter.drawEllipse(QPointF(), 13, 5 + kind / 2.0);
        image.save(folder.filePath(QString("%1.png").arg(kind)));
    }
    QImage map = blankImage(mapSide, mapSide);
    QPainter painter(&map);
    for (int across = 0; across < mapSide; across += 256)
        for (int along = 0; along < mapSide; along += 256) {
            painter.fillRect(across, along, 4, 200, Qt::gray);
            painter.fillRect(along, across, 200, 4, Qt::gray);
        }
    map.save(folder.filePath("map.png"), nullptr, 90);
}

/// The density is that of 10,000 sprites on the map, whatever their number.
QString writeLargeScene(const QTemporaryDir& folder, int sprites, bool withSight) {
    std::mt19937 random(1);
    const auto side = static_cast<unsigned>(mapSide * std::sqrt(sprites / 10'000.0));
    const auto anywhere = [&] {
        return Vec2{static_cast<double>(random() % side), static_cast<double>(random() % side)};
    };
    Scene scene{.lines = SharedList<Line>()};
    if (withSight)
        scene.sprites.push_back({.id = "map",
                                 .art = FileArt{{folder.filePath("map.png")}},
                                 .collides = false,
                                 .blocksSight = true,
                                 .display = {.locked = true}});
    for (int index = 0; index < sprites; ++index)
        scene.sprites.push_back(
            {.id = QString("s%1").arg(index),
             .art = FileArt{{folder.filePath(QString("%1.png").arg(index % 16))}},
             .pose = {anywhere()}});
    for (int index = 0; withSight && index < 200; ++index) {
        scene.pieces.push_back({QString("from%1").arg(index), anywhere()});
        scene.pieces.push_back({QString("to%1").arg(index), anywhere()});
        scene.lines->push_back({QString("from%1").arg(index), QString("to%1").arg(index)});
    }
    QString path = folder.filePath(QString("%1-%2.hitscope").arg(sprites).arg(withSight));
    saveScene(scene, path);
    return path;
}

void measureDragStep(Run& run, const QString& path) {
    Scene scene = loadScene(path).scene;
    Findings kept = findAll(PreparedScene(scene));
    int step = 0;
    const std::vector<double> seconds =
        race(run, {[&] { return std::ssize(findAll(PreparedScene(scene), {.threads = 1}).pairs); },
                   [&] {
                       scene.sprites.edit(5000).pose.position.x += ++step % 200 < 100 ? 1 : -1;
                       kept = findAll(kept.scene.updated(scene), {.threads = 1}, &kept);
                       return std::ssize(kept.pairs);
                   }});
    run.addFigure("largeScene.afresh", seconds[0] * 1e3, "ms");
    run.addRatio("dragStepVsAfresh", seconds[0] / seconds[1]);
}

void measureWindow(Run& run, const QString& path) {
    test::WindowDriver user({path}, {1920, 1080});
    gui::Canvas& canvas = user.window.canvas();
    const auto dragFrom = [&](const std::string& name, Point pixel) {
        const QPoint from = user.screenPoint(pixelCentre(pixel));
        user.dragOnScreen(from, from + QPoint(6, 0), {}, false);
        if (!user.document.isModified())
            run.addFailure("the drag on the large scene moved nothing");
        addLatency(run, name, user, run.quick ? 40 : 500, [&](int index) {
            test::WindowDriver::movePointer(
                canvas.viewport(), from + QPoint(8 + 2 * (index % 60), index % 60), Qt::LeftButton);
        });
        user.press("Escape");
    };
    for (const std::string view : {"whole", "close"}) {
        const Point sprite = user.document.shown().eyePixel({true, 10'000});
        if (view == "close")
            canvas.showView(Viewport{{}, 1}.anchored(toVec(sprite), {600, 400}));
        dragFrom("largeScene." + view + ".dragSprite", sprite);
        auto* slider = user.find<QSlider>("thresholdSlider");
        addLatency(run, "largeScene." + view + ".slider", user, run.quick ? 8 : 100,
                   [&](int index) { slider->setValue(view == "close" ? 110 + index : 1 + index); });
        user.document.history().setIndex(0);
        if (view == "whole")
            dragFrom("largeScene.whole.dragPiece", user.document.shown().eyePixel({false, 399}));
    }
}

/// 316 sprites in one spot make 49,770 pairs, and 316 pieces as many lines.
void measureCrowds(Run& run) {
    const QTemporaryDir folder;
    drawLargeSceneArt(folder);
    std::mt19937 random(1);
    const auto within = [&](unsigned side) {
        return Vec2{static_cast<double>(random() % side), static_cast<double>(random() % side)};
    };
    Scene pile;
    Scene lines{
        .sprites = {
            {.id = "map", .art = FileArt{{folder.filePath("map.png")}}, .blocksSight = true}}};
    for (int index = 0; index < 316; ++index) {
        pile.sprites.push_back({.id = QString("s%1").arg(index),
                                .art = FileArt{{folder.filePath("14.png")}},
                                .pose = {within(16), 0, {2, 2}}});
        lines.pieces.push_back({QString("p%1").arg(index), within(mapSide)});
    }
    for (const auto& [name, scene] :
         {std::pair<std::string, Scene>("pile", pile), {"lines", lines}}) {
        const QString path = folder.filePath(QString::fromStdString(name) + ".hitscope");
        saveScene(scene, path);
        test::WindowDriver user({path}, {1920, 1080});
        gui::Canvas& canvas = user.window.canvas();
        addLatency(run, name + ".zoom", user, run.quick ? 4 : 100, [&](int index) {
            canvas.zoomBySteps(index % 8 < 4 ? 1 : -1, canvas.rect().center());
        });
        if (run.quick)
            continue;
        const ProgramCost text = measureCost(run, "hitscope-cli", {"check", path});
        for (const std::string format : {"png", "html"}) {
            const ProgramCost cost =
                measureCost(run, "hitscope-cli", {"check", path, "--format", format.c_str()});
            const std::string figure = std::string(name).append(".").append(format);
            run.addFigure(figure + ".time", cost.seconds, "s");
            run.addFigure(figure + ".overText", cost.seconds / text.seconds, "x");
            run.addFigure(figure + ".memory", cost.megabytes, "MB");
        }
    }
}

void measureLargeScenes(Run& run) {
    const QTemporaryDir folder;
    drawLargeSceneArt(folder);
    const QString path = writeLargeScene(folder, 10'000, true);
    measureDragStep(run, path);
    measureWindow(run, path);
    if (!run.quick)
        run.addFigure(
            "largeScene.windowMemory",
            measureCost(run, "hitscope", {path, "--screenshot", folder.filePath("window.png")})
                .megabytes,
            "MB");

    const ProgramCost few = measureCost(
        run, "hitscope-cli", {"check", writeLargeScene(folder, 10'000, false), "--format", "json"});
    const ProgramCost many =
        measureCost(run, "hitscope-cli",
                    {"check", writeLargeScene(folder, 100'000, false), "--format", "json"});
    if (few.megabytes == 0)
        return;
    run.addFigure("check.100000.time", many.seconds, "s");
    run.addFigure("check.100000.memory", many.megabytes, "MB");
    run.addFigure("check.tenTimesTheSprites.time", many.seconds / few.seconds, "x");
    run.addFigure("check.tenTimesTheSprites.memory", many.megabytes / few.megabytes, "x");
}

} // namespace

HITSCOPE_BENCH_SECTION("window.crowds", measureCrowds)
HITSCOPE_BENCH_SECTION("window.largeScenes", measureLargeScenes)

} // namespace hitscope::bench
