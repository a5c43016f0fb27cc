#include "faulty_art.h"

#include <hitscope/scene/picture.h>

#include <QPainter>

namespace hitscope::test {

QImage paddedArt(const QString& name, QSize size, QPoint at) {
    QImage frame = blankImage(size.width(), size.height());
    copyTexels(frame,
               QImage(examplePath("art/" + name + ".png")).convertToFormat(QImage::Format_ARGB32),
               {at.x(), at.y()});
    return frame;
}

QString writeFaultyArt(const Sandbox& box) {
    const auto on = [](const QColor& colour, const QImage& art) {
        QImage frame = blankImage(art.width(), art.height());
        frame.fill(colour);
        QPainter(&frame).drawImage(0, 0, art);
        return frame;
    };
    for (const char* name :
         {"asteroid", "bat", "chest", "fighter", "plasma", "raider", "slime", "tree"})
        box.write(QString("art/clean/%1.png").arg(name),
                  QImage(examplePath(QString("art/%1.png").arg(name))));

    QImage stray = paddedArt("slime", {48, 48}, {14, 18});
    stray.setPixel(2, 3, 0xff3a7a40);
    box.write("art/slime.png", stray);
    box.write("art/bat.png", on({255, 255, 255, 3}, paddedArt("bat", {48, 32}, {10, 9})));
    box.write("art/chest.png", on(Qt::white, paddedArt("chest", {40, 36}, {7, 8})));
    box.write("art/coin.png", blankImage(24, 24));

    QImage thin = paddedArt("slime", {40, 56}, {6, 30});
    QPainter(&thin).fillRect(19, 3, 2, 32, QColor(0xffc8d0e0));
    box.write("art/lancer.png", thin);
    for (int frame = 1; frame <= 5; ++frame)
        box.write(QString("art/hero/walk_%1.png").arg(frame),
                  paddedArt("knight", {56, 52}, {10, frame == 3 ? 5 : 9}));
    box.write("art/tree.png", paddedArt("tree", {64, 64}, {4, 4}));
    box.write(
        "art/tree.hitboxes",
        QByteArray(
            R"({"hitboxes": 1, "image": "tree.png", "frames": [{"shapes": [{"rect": [44, 40, 18, 20]}]}]})"));
    return box.path("art");
}

} // namespace hitscope::test
