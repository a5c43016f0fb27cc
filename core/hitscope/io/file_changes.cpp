#include <hitscope/io/file_changes.h>

#include <hitscope/io/files.h>

#include <QFileInfo>

#include <dtl/dtl.hpp>

#include <sstream>

namespace hitscope {
namespace {

std::vector<std::string> splitLines(const QByteArray& text) {
    std::vector<std::string> lines;
    for (const QByteArray& line : (text.endsWith('\n') ? text.chopped(1) : text).split('\n'))
        lines.push_back((line.endsWith('\r') ? line.chopped(1) : line).toStdString());
    return lines;
}

} // namespace

QByteArray formatDiff(const FileChanges& changes) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    for (const FileChange& change : changes) {
        dtl::Diff<std::string> diff(splitLines(change.before), splitLines(change.after));
        diff.compose();
        diff.composeUnifiedHunks();
        if (diff.getUniHunks().empty())
            continue;
        const std::string name = QFileInfo(change.path).fileName().toStdString();
        text << "--- " << name << "\n+++ " << name << '\n';
        diff.printUnifiedFormat(text);
    }
    return QByteArray::fromStdString(text.str());
}

Problems writeChanges(const FileChanges& changes) {
    for (const FileChange& change : changes)
        if (peekAtFile(change.path) != change.before)
            throw InputError(
                change.path, {},
                "it has changed on disk meanwhile, so nothing was written; export again");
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
