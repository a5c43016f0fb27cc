#include "recovery.h"

#include "document/example_art.h"
#include "document/sheet_recovery.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace hitscope::gui {
namespace {

// A copy is a scene file whose first line is a comment: the scene's own path, if it has one, and
// that file's size and time when it was last read or written. Further comments hold unsaved
// hitboxes.
constexpr QByteArrayView originMark = "// ";

QDir recoveryFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

struct Origin {
    QString path;
    FileStamp stamp;
};

QByteArray formatOriginLine(const Origin& origin) {
    return originMark.toByteArray() + origin.path.toUtf8().toPercentEncoding("/") + ' ' +
           origin.stamp.toText() + '\n';
}

Origin readOrigin(const QString& copy) {
    QFile file(copy);
    const QByteArray line =
        file.open(QIODevice::ReadOnly) ? file.readLine(65'536).trimmed() : QByteArray();
    const QByteArrayList parts =
        line.startsWith(originMark) ? line.mid(originMark.size()).split(' ') : QByteArrayList();
    return {QString::fromUtf8(QByteArray::fromPercentEncoding(parts.value(0))),
            FileStamp::fromText(parts.mid(1).join(' '))};
}

} // namespace

Recovery::Recovery(Document& document)
    : document_(document),
      copy_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".hitscope")),
      lock_(copy_ + ".lock") {
    recoveryFolder().mkpath(".");
    lock_.tryLock();
    timer_.setSingleShot(true);
    timer_.setInterval(500);
    const auto schedule = [this] {
        // Writing a large scene would cost a drag some frames, so it waits for a pause, but not for
        // ever.
        if (!timer_.isActive())
            pendingFor_.start();
        if (pendingFor_.elapsed() < 10'000)
            timer_.start();
    };
    connect(&document, &Document::edited, this, schedule);
    connect(&document, &Document::statusChanged, this, schedule);
    connect(&document, &Document::saved, this, &Recovery::write);
    connect(&timer_, &QTimer::timeout, this, &Recovery::write);
    connect(writing_.get(), &JobLane::failed, this, [this](Problem problem) {
        problem.severity = Severity::Warning;
        problem.cause += ". Unsaved work would not survive a crash";
        emit failed(problem);
    });
}

Recovery::~Recovery() {
    writing_.reset();
    QFile::remove(copy_);
}

void Recovery::write() {
    writing_->submit(
        [scene = document_.scene(), editedSheets = document_.editedSheets(),
         origin = document_.path(), stamp = document_.stamp(), modified = document_.isModified(),
         copy = copy_, library = document_.library()](const Progress&) {
            if (!modified)
                return QFile::remove(copy);
            const QString anchor =
                origin.isEmpty() ? recoveryFolder().filePath("untitled") : origin;
            const SheetsByPath sheets = collectSheets(scene, editedSheets);
            const QByteArray text = formatOriginLine({origin, stamp}) +
                                    writeSheetComments(sheets, *library) +
                                    sceneText(withExampleArtEmbedded(scene), anchor);
            // Each copy takes the place of an older state of the same work.
            const auto always = [](const QByteArray&) { return true; };
            return writeFile(copy, text, {.holdsUsersWork = true, .isDispensable = always}).empty();
        },
        [](bool /*done*/) {});
}

QStringList Recovery::findOrphanedCopies() {
    QStringList found;
    for (const QFileInfo& copy :
         recoveryFolder().entryInfoList({"*.hitscope"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0);
        if (lock.tryLock())
            found << copy.filePath();
    }
    return found;
}

QString Recovery::readSceneTitle(const QString& copy) {
    const QString origin = readOrigin(copy).path;
    return origin.isEmpty() ? "an untitled scene" : QFileInfo(origin).fileName();
}

Document::Contents Recovery::read(const QString& copy, const Progress& progress) {
    const auto [origin, stamp] = readOrigin(copy);
    const auto library = std::make_shared<ArtLibrary>();
    const QByteArray text = readFile(copy);
    LoadedScene loaded = parseScene(text, origin.isEmpty() ? copy : origin, *library, progress);
    SheetsByPath editedSheets = restoreSheets(text, loaded.scene, *library);
    return {.scene = std::move(loaded.scene),
            .path = origin,
            .title = "Recovered",
            .library = library,
            .warnings = std::move(loaded.problems),
            .unsaved = true,
            .stamp = stamp,
            .editedSheets = std::move(editedSheets)};
}

void Recovery::adopt(const QString& copy) {
    QFile::remove(copy_);
    QFile::rename(copy, copy_);
}

} // namespace hitscope::gui
