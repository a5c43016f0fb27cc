#pragma once

#include <hitscope/base/problem.h>
#include <hitscope/base/progress.h>
#include <hitscope/io/json_field.h>
#include <hitscope/io/paths.h>
#include <hitscope/io/reader_limits.h>
#include <hitscope/scene/picture.h>

#include <QHash>
#include <QSet>

namespace hitscope {

/// One pass over an art or level file and all that it refers to: what was opened, what it cost, and
/// the warnings.
class ReadContext {
public:
    explicit ReadContext(Progress progress = {},
                         std::shared_ptr<FolderIndex> folders = std::make_shared<FolderIndex>())
        : progress_(std::move(progress)), folders_(std::move(folders)) {}

    /// Counts the pixels of images in `pixels`, and decodes none.
    bool onlyMeasures = false;
    /// Only the file's shapes are wanted, so art that is missing gives frames without pictures.
    bool onlyShapes = false;
    /// Each JSON file is parsed once, for reading one level after another from it.
    bool keepsJson = false;
    /// The art that the shapes are for, where their file does not name it.
    QString standIn;
    /// Both as in `FileArt`.
    QString layer;
    bool sliceKeysLastOneFrame = false;

    const Progress& progress() const { return progress_; }
    PixelBudget& pixels() { return pixels_; }
    FolderIndex& folders() { return *folders_; }
    /// Every file that was read or looked for.
    const QStringList& files() const { return files_; }
    const Problems& warnings() const { return warnings_; }
    /// The subset of `warnings` about shapes that their engine cannot test as written.
    const Problems& invalidShapes() const { return invalidShapes_; }
    /// The first reason why shapes that the game has could not be read.
    const std::optional<Problem>& unreadShapes() const { return unreadShapes_; }
    void noteUnreadShapes(const Problem& problem) {
        unreadShapes_ = unreadShapes_.value_or(problem);
    }

    /// Adds an absolute path to `files`, whether or not there is such a file.
    void note(const QString& path);
    QByteArray bytes(const QString& path);
    /// Parses JSON, with a warning for each repeated key.
    JsonFile json(const QByteArray& bytes, const QString& path);
    /// The first frame of the image that `locate` finds, or of a data URI. It is decoded once,
    /// however often it is named.
    QImage image(const QString& reference, const QString& referrer,
                 const QStringList& otherNames = {});
    /// The file that `reference`, written in `referrer`, stands for. One that has moved is looked
    /// for nearby, under its own name and then under `otherNames`, with a warning. Throws
    /// InputError, which calls it a `noun`.
    QString locate(const QString& reference, const QString& referrer, const QString& noun,
                   const QStringList& otherNames = {});
    /// Why there is no such image; nothing when there is one.
    std::optional<Problem> findMissingImage(const QString& reference, const QString& referrer);
    /// The file that `image` read the pixels from; empty for any others.
    QString findImagePath(const QImage& image) const { return imageFiles_.value(image.cacheKey()); }
    /// Repeats are dropped, and past a hundred one last warning says that there are more.
    void warn(const QString& file, const QString& cause, const QString& place = {});
    void warnOfInvalidShape(const QString& file, const QString& cause, const QString& place = {});

private:
    QString search(const QString& reference, const QString& referrer, const QString& noun,
                   const QStringList& otherNames);

    Progress progress_;
    std::shared_ptr<FolderIndex> folders_;
    PixelBudget pixels_;
    QStringList files_;
    QSet<QString> noted_;
    QHash<std::pair<QString, QString>, QString> located_;
    QHash<QString, QImage> images_;
    QHash<qint64, QString> imageFiles_;
    QHash<QString, JsonFile> keptJson_;
    Problems warnings_;
    Problems invalidShapes_;
    std::optional<Problem> unreadShapes_;
};

} // namespace hitscope
