#include <hitscope/io/files.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/output_record.h>

#include <QDeadlineTimer>
#include <QDir>
#include <QOperatingSystemVersion>
#include <QProcess>
#include <QSaveFile>
#include <QThread>

#include <filesystem>
#include <mutex>
#include <set>

namespace hitscope {
namespace {

namespace fs = std::filesystem;

constexpr bool isWindows =
    QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

/// The files that this process has read. It holds paths and not inodes, so an input stays protected
/// when its editor saves it by renaming.
class InputFileRegistry {
public:
    void add(const QFileInfo& file) {
        const std::scoped_lock lock(mutex_);
        paths_.insert(file.filesystemCanonicalFilePath().native());
    }

    bool contains(const QFileInfo& file) const {
        const fs::path real = file.filesystemCanonicalFilePath();
        std::error_code ignoredError;
        const std::scoped_lock lock(mutex_);
        return paths_.contains(real.native()) ||
               std::ranges::any_of(paths_, [&](const auto& input) {
                   return fs::equivalent(input, real, ignoredError);
               });
    }

private:
    mutable std::mutex mutex_;
    std::set<fs::path::string_type> paths_;
};

InputFileRegistry& inputFileRegistry() {
    static InputFileRegistry registry;
    return registry;
}

QString describeMissingFile(const QString& path) {
    return path.contains(QChar::ReplacementCharacter)
               ? "its path is not UTF-8, so it cannot be opened; rename it"
               : "there is no such file";
}

InputError writeFailure(const QString& path, const QString& cause) {
    return {path, {}, "it could not be written: " + cause};
}

void writeAll(QFileDevice& file, const QByteArray& bytes,
              QIODevice::OpenMode mode = QIODevice::WriteOnly) {
    if (!file.open(mode | QIODevice::Unbuffered))
        throw writeFailure(file.fileName(), file.errorString());
    // After a short write Qt says only "Unknown error".
    if (file.write(bytes) != bytes.size())
        throw writeFailure(file.fileName(), qt_error_string());
}

/// Windows refuses to replace a file while any program has it open, which a virus scanner or an
/// engine's editor does for a moment.
void commitWhenFree(QSaveFile& file, const QByteArray& bytes) {
    const QDeadlineTimer patience(2000);
    while (!file.commit()) {
        if (!isWindows || file.error() != QFileDevice::RenameError)
            throw writeFailure(file.fileName(), file.errorString());
        if (patience.hasExpired())
            throw writeFailure(file.fileName(),
                               "another program has it open, or you may not replace it");
        QThread::msleep(100);
        writeAll(file, bytes);
    }
}

struct OldFile {
    bool needsBackup = false;
    /// Whether it holds anything that no command could make again.
    bool mayHoldWork = false;
};

/// `isUpdate` says that the new bytes were made from the old ones.
OldFile examineOldFile(const QString& path, const QByteArray& bytes, bool isUpdate,
                       const WriteOptions& options) {
    const qint64 size = QFileInfo(path).size();
    if (size == 0)
        return {};
    const QByteArray old = peekAtFile(path);
    if (old.size() != size)
        return {.needsBackup = true, .mayHoldWork = true};
    const Output recorded = recordedOutput(path, old);
    if (recorded == Output::Generated)
        return {};
    const bool losesNothing = old == bytes || (isUpdate && recorded == Output::Merged) ||
                              (options.isDispensable && options.isDispensable(old));
    return {.needsBackup = !losesNothing, .mayHoldWork = true};
}

/// Copies the file to NAME.bak, or NAME.2.bak and so on, unless one of those is already a copy.
/// Returns its path.
QString makeBackup(const QString& path) {
    QFile file(path);
    for (int number = 1;; ++number) {
        QString backup =
            number == 1 ? path + ".bak" : path + '.' + QString::number(number) + ".bak";
        const QFileInfo existing(backup);
        if (!existing.exists() && !existing.isSymLink()) {
            if (!file.copy(backup))
                throw writeFailure(path, "no backup of the old file could be made: " +
                                             file.errorString());
            return backup;
        }
        if (existing.isSymLink() || existing.size() != file.size())
            continue;
        if (const QByteArray kept = peekAtFile(backup);
            kept.size() == file.size() && kept == peekAtFile(path))
            return backup;
    }
}

} // namespace

std::unique_ptr<QFile> openFile(const QString& path, std::int64_t byteLimit) {
    const QFileInfo info(path);
    if (!info.exists())
        throw InputError(path, {}, describeMissingFile(path));
    if (!info.isFile())
        throw InputError(
            path, {}, info.isDir() ? "this is a folder, not a file" : "this is not a regular file");
    inputFileRegistry().add(info);
    if (info.size() > byteLimit)
        throw InputError(path, {},
                         QString("it has %1, and the limit is %2 MB")
                             .arg(counted(info.size(), "byte"), grouped(byteLimit >> 20)));
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw InputError(path, {}, "it cannot be read: " + file->errorString());
    return file;
}

QByteArray readFile(const QString& path, std::int64_t byteLimit) {
    const auto file = openFile(path, byteLimit);
    const QByteArray bytes = file->readAll();
    if (file->error() != QFileDevice::NoError)
        throw InputError(path, {}, "it cannot be read: " + file->errorString());
    return bytes;
}

QByteArray peekAtFile(const QString& path) {
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly)
               ? file.read(std::min<qint64>(file.size(), limits::fileBytes))
               : QByteArray();
}

Problems writeFile(const QString& path, const QByteArray& bytes, const WriteOptions& options) {
    const QFileInfo info(path);
    if (info.isDir())
        throw writeFailure(path, "this is a folder");
    const bool isInput = info.isFile() && inputFileRegistry().contains(info);
    if (isInput && !options.mayReplaceInput)
        throw InputError(path, {},
                         "it was not written, because it is one of the files that were read; "
                         "choose another name");
    // A device or a pipe must be written to, not replaced.
    const bool isNul = isWindows && info.fileName().compare("nul", Qt::CaseInsensitive) == 0;
    if (isNul || (info.exists() && !info.isFile())) {
        QFile device(isNul ? QProcess::nullDevice() : path);
        writeAll(device, bytes);
        return {};
    }

    QSaveFile file(path);
    writeAll(file, bytes);
    Problems notes;
    const OldFile old = examineOldFile(path, bytes, isInput, options);
    if (old.needsBackup) {
        const QString backup = QFileInfo(makeBackup(path)).fileName();
        notes.push_back(
            {Severity::Note, path, {}, "it was replaced, and the old file is kept as " + backup});
    }
    commitWhenFree(file, bytes);
    const Output output = isInput && old.mayHoldWork ? Output::Merged : Output::Generated;
    recordOutput(path, bytes, options.holdsUsersWork ? Output::Unknown : output);
    return notes;
}

void appendToFile(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    writeAll(file, bytes, QIODevice::Append | QIODevice::ExistingOnly);
}

QStringList listFilesRecursively(const QString& folder, const QStringList& suffixes,
                                 Problems& problems) {
    QStringList found;
    std::set<fs::path> visited;
    // Qt's own listing passes over names that are not UTF-8, and folders that it may not read.
    const std::function<void(const fs::path&, const QString&)> visit = [&](const fs::path& real,
                                                                           const QString& shown) {
        std::error_code error;
        if (!visited.insert(fs::canonical(real, error)).second && !error)
            return;
        std::set<fs::path::string_type> entries;
        for (fs::directory_iterator entry(real, error); !error && entry != fs::end(entry);
             entry.increment(error))
            entries.insert(entry->path().filename().native());
        if (error)
            problems.push_back({Severity::Error,
                                shown,
                                {},
                                "it cannot be listed: " + QString::fromLocal8Bit(error.message())});
        for (const auto& listed : entries) {
            const fs::path entry = real / listed;
            const QString name = QFileInfo(entry.filename()).filePath();
            if (name.startsWith('.'))
                continue;
            if (fs::is_directory(entry, error))
                visit(entry, QDir(shown).filePath(name));
            else if (suffixes.contains(QFileInfo(name).suffix(), Qt::CaseInsensitive))
                found << QDir(shown).filePath(name);
            else if (error)
                problems.push_back(
                    {Severity::Warning, QDir(shown).filePath(name), {}, "this link leads nowhere"});
        }
    };
    visit(QFileInfo(folder).filesystemFilePath(), folder);
    found.sort();
    return found;
}

} // namespace hitscope
