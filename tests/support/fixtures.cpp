#include "fixtures.h"

#include <hitscope/base/phrases.h>
#include <hitscope/io/files.h>
#include <hitscope/paint/flatten.h>
#include <hitscope/scene/words.h>

#include <QDirIterator>

namespace hitscope::test {

QString fixturePath(const QString& name) {
    return HITSCOPE_SOURCE_DIR "/tests/fixtures/" + name;
}

QByteArray fixtureBytes(const QString& name) {
    return readFile(fixturePath(name));
}

void copyFixtures(const QString& folder, const Sandbox& sandbox) {
    const QDir from(fixturePath(folder));
    for (QDirIterator files(from.path(), QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString file = files.next();
        const QString copy = sandbox.path(from.relativeFilePath(file));
        QDir().mkpath(QFileInfo(copy).path());
        QFile::copy(file, copy);
    }
}

QString writeShapedMap(const Sandbox& sandbox, const QByteArray& layer, const QByteArray& cells) {
    copyFixtures("tilesets", sandbox);
    const QByteArray head = "<map width='2' height='1' tilewidth='2' tileheight='2'><tileset "
                            "firstgid='1' source='shaped.tsx'/>";
    return sandbox.write("map.tmx",
                         QByteArray(head + "<layer name='" + layer + "'><data encoding='csv'>" +
                                    cells + "</data></layer></map>"));
}

QString letters(const QImage& image) {
    const QHash<QRgb, char> known{{0xffff0000, 'r'},
                                  {0xff00ff00, 'g'},
                                  {0xff0000ff, 'b'},
                                  {0xffffffff, 'w'},
                                  {0xff000000, 'k'}};
    QStringList rows(image.height());
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            rows[y] += qAlpha(image.pixel(x, y)) == 0 ? '.' : known.value(image.pixel(x, y), '?');
    return rows.join('/');
}

QString letters(const Picture& picture) {
    return letters(picture.read(picture.box()));
}

QStringList listFrames(const Art& art) {
    QStringList all;
    for (const Frame& frame : art.frames)
        all << frame.name + '=' + letters(*frame.picture);
    return all;
}

QStringList describeAnimations(const Art& art) {
    QStringList all;
    for (const Animation& animation : art.animations) {
        QStringList frames;
        for (const int frame : animation.frames)
            frames << QString::number(frame);
        all << animation.name + '=' + frames.join(',');
    }
    return all;
}

QStringList describeSheetShapes(const HitboxSheet& sheet) {
    QStringList all;
    for (const HitboxFrame& frame : sheet.frames) {
        QStringList shapes;
        for (const Hitbox& hitbox : frame.shapes) {
            QStringList words{roleWords()[static_cast<int>(hitbox.role)],
                              hitShapeWords()[static_cast<int>(hitbox.shape.kind())], hitbox.name};
            words.removeAll(QString());
            for (const double number : hitbox.shape.numbers())
                words << decimal(number, 3);
            shapes << words.join(' ');
        }
        all << frame.name + ": " + shapes.join("; ");
    }
    return all;
}

QString joinProblems(const Problems& problems) {
    QStringList lines;
    for (const Problem& problem : problems)
        lines << problem.text();
    return lines.join('\n');
}

QImage renderedLevel(const QString& path, const QString& level) {
    const Level read = readLevel(path, level);
    return flatten(PreparedScene(collectLevelArt(read)), read.bounds);
}

} // namespace hitscope::test
