#include "real_art.h"

#include "shapes.h"

#include <hitscope/formats/art_file.h>

#include <QDirIterator>
#include <QPainter>

namespace hitscope::bench {

std::vector<Art> corpusArt() {
    const QString corpus = qEnvironmentVariable("HITSCOPE_CORPUS");
    QStringList paths;
    for (const auto& [folder, patterns] :
         {std::pair("/sprites", "*.png"), std::pair("/atlas", "*.json *.xml *.atlas *.atlas.txt")})
        for (QDirIterator it(corpus + folder, QString(patterns).split(' '), QDir::Files,
                             QDirIterator::Subdirectories);
             !corpus.isEmpty() && it.hasNext();)
            paths << it.next();
    paths.sort();
    std::vector<Art> all;
    for (const QString& path : paths) {
        try {
            all.push_back(readArt(path));
        } catch (const InputError&) {
            // The corpus also has files that are there to be refused.
            continue;
        }
    }
    return all;
}

std::vector<QImage> corpusFrames() {
    std::vector<QImage> images;
    for (const Art& art : corpusArt())
        for (const Frame& frame : art.frames)
            images.push_back(frame.picture->read(frame.picture->box()));
    return images;
}

std::vector<QImage> isometricTiles() {
    std::vector<QImage> tiles;
    const QDir real(qEnvironmentVariable("HITSCOPE_CORPUS") + "/tiled/excalibur-json/tile-images");
    for (const QString& name : real.entryList({"*.png"}, QDir::Files, QDir::Name))
        tiles.push_back(QImage(real.filePath(name)).convertToFormat(QImage::Format_ARGB32));
    for (Dice dice(3); tiles.size() < 200;) {
        const int width = dice.between(100, 130), height = dice.between(100, 130),
                  top = std::max(dice.between(-20, 30), 0);
        const double rise = width / 4.0;
        QPainter painter(&tiles.emplace_back(blankImage(width, height)));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::darkGreen);
        painter.drawPolygon(QPolygonF({{width / 2.0, 1.0 * top},
                                       {1.0 * width, top + rise},
                                       {1.0 * width, height - rise},
                                       {width / 2.0, 1.0 * height},
                                       {0, height - rise},
                                       {0, top + rise}}));
        for (int trees = top > 10 ? dice.between(0, 2) : 0; trees > 0; --trees)
            painter.drawEllipse(dice.between(10, width - 26), 0, 16, top + 30);
    }
    return tiles;
}

} // namespace hitscope::bench
