#include <hitscope/io/file_changes.h>

#include <hitscope/io/files.h>
#include <hitscope/io/line_diff.h>

#include <QFileInfo>

namespace hitscope {

QByteArray formatDiff(const FileChanges& changes) {
    QByteArray text;
    for (const FileChange& change : changes) {
        const QByteArray hunks = formatHunks(change.before, change.after);
        const QByteArray name = QFileInfo(change.path).fileName().toUtf8();
        if (!hunks.isEmpty())
            text += "--- " + name + "\n+++ " + name + '\n' + hunks;
    }
    return text;
}

Problems writeChanges(const FileChanges& changes) {
    for (const FileChange& change : changes)
        if (peekAtFile(change.path) != change.before)
            throw InputError(change.path, {},
                             "it has changed on disk, so nothing was written; export again");
    Problems notes;
    for (const FileChange& change : changes)
        if (change.after != change.before)
            append(notes, writeFile(change.path, change.after, {.mayReplaceInput = true}));
    return notes;
}

void refuseCopyOfSeveralFiles(std::span<const FileChange> others) {
    if (!others.empty())
        throw InputError(others.front().path, {},
                         "this file must change too, which a copy cannot do; export into the "
                         "original, as --replace does");
}

} // namespace hitscope
