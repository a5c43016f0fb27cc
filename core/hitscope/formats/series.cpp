#include <hitscope/formats/series.h>

#include <hitscope/formats/reading.h>

#include <QDir>
#include <QRegularExpression>

#include <set>

namespace hitscope {
namespace {

/// A file name, split into the text before and after its number.
struct SeriesName {
    QString before;
    QString after;
    /// As written. Both are empty for a #.
    QString first{};
    QString last{};

    QString with(qlonglong number, qsizetype digits) const {
        return before + QString::number(number).rightJustified(digits, '0') + after;
    }
};

std::optional<SeriesName> parseSeriesName(const QString& path, FolderIndex& folders) {
    // A missing "enemy#2.png" must not find "enemy12.png".
    static const QRegularExpression spelling(
        R"(^(.*)(?:(?<![\d#])#+(?![\d#])|\{(\d{1,9})\.\.(\d{1,9})\})(.*)$)");
    const QRegularExpressionMatch match = spelling.match(QFileInfo(path).fileName());
    if (!match.hasMatch() || !folders.existingPath(path).isEmpty())
        return std::nullopt;
    return SeriesName{match.captured(1), match.captured(4), match.captured(2), match.captured(3)};
}

QStringList listFilesInRange(const SeriesName& name, const QString& path) {
    const int first = name.first.toInt();
    const int last = name.last.toInt();
    const int count = std::abs(last - first) + 1;
    checkCount(path, count, limits::referencedFiles, "file");
    const auto padding = [](const QString& number) {
        return number.startsWith('0') ? number.size() : 0;
    };
    const qsizetype digits = std::max(padding(name.first), padding(name.last));
    const QDir folder = QFileInfo(path).absoluteDir();
    QStringList files;
    for (int index = 0; index < count; ++index)
        files << folder.filePath(name.with(first < last ? first + index : first - index, digits));
    return files;
}

QStringList listFilesWithAnyNumber(const SeriesName& name, const QString& path,
                                   ReadContext& reading) {
    const auto composed = [](const QString& text) {
        return text.normalized(QString::NormalizationForm_C);
    };
    const QRegularExpression member('^' + QRegularExpression::escape(composed(name.before)) +
                                        R"((\d{1,18}))" +
                                        QRegularExpression::escape(composed(name.after)) + '$',
                                    QRegularExpression::CaseInsensitiveOption);
    const QString stated = QFileInfo(path).absolutePath();
    const QString found = reading.folders().existingPath(stated);
    const QDir folder(found.isEmpty() ? stated : found);
    std::set<std::tuple<qlonglong, qsizetype, QString>> members;
    for (const QString& file : folder.entryList(QDir::Files | QDir::Hidden, QDir::NoSort))
        if (const QString digits = member.match(composed(file)).captured(1); !digits.isEmpty())
            members.emplace(digits.toLongLong(), digits.size(), file);
    checkCount(path, std::ssize(members), limits::referencedFiles, "file");
    if (members.empty()) {
        for (const int number : {0, 1})
            reading.note(folder.filePath(name.with(number, 1)));
        throw InputError(path, {},
                         "there is no such file, and none with a number in place of the #");
    }
    // The folder itself changes whenever anything is saved in it, so only the numbers next to these
    // are watched.
    const qsizetype digits = std::get<1>(*members.begin());
    QStringList files;
    for (const auto& [number, width, file] : members) {
        files << folder.filePath(file);
        for (const qlonglong near : {std::max(number - 1, 0LL), number + 1})
            reading.note(folder.filePath(name.with(near, digits)));
    }
    return files;
}

QStringList seriesFilesOrNone(const QString& path) {
    try {
        ReadContext reading;
        return seriesFiles(path, reading);
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

QStringList seriesFiles(const QString& path, ReadContext& reading) {
    const std::optional<SeriesName> name = parseSeriesName(path, reading.folders());
    if (!name)
        return {};
    reading.note(QFileInfo(path).absoluteFilePath());
    return name->first.isEmpty() ? listFilesWithAnyNumber(*name, path, reading)
                                 : listFilesInRange(*name, path);
}

bool isSeries(const QString& path) {
    const QStringList files = seriesFilesOrNone(path);
    return !files.isEmpty() && !FolderIndex().existingFile(files.front()).isEmpty();
}

QString artName(const QString& path) {
    FolderIndex folders;
    const std::optional<SeriesName> name = parseSeriesName(path, folders);
    if (!name)
        return QFileInfo(path).completeBaseName();
    static const QRegularExpression edgePunctuation(R"(^[ _.-]+|[ _.(-]+\)?$)");
    const QString stem = QString(name->before + name->after.left(name->after.lastIndexOf('.')))
                             .remove(edgePunctuation);
    return stem.isEmpty() ? QFileInfo(path).absoluteDir().dirName() : stem;
}

std::optional<SeriesMember> findSeriesContaining(const QString& file) {
    const QFileInfo found(FolderIndex().existingFile(file));
    const QString stem = found.completeBaseName();
    std::optional<SeriesMember> member;
    // Of the numbers in "orc2_walk7@2x", the last that varies counts the frames.
    for (const QRegularExpressionMatch& number : QRegularExpression(R"(\d+)").globalMatch(stem)) {
        const QString series = found.dir().filePath(
            found.fileName().replace(number.capturedStart(), number.capturedLength(), "#"));
        if (const QStringList files = seriesFilesOrNone(series);
            files.size() > 1 && files.contains(found.absoluteFilePath()))
            member = {series, stem, static_cast<int>(files.size())};
    }
    return member;
}

} // namespace hitscope
