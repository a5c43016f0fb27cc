#include "shape_listing.h"
#include "terminal.h"

#include <hitscope/base/error_context.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/export/shape_export.h>
#include <hitscope/formats/format.h>
#include <hitscope/io/files.h>
#include <hitscope/maps/map_export.h>

#include <QFileInfo>
#include <hitscope/formats/export/map_source.h>

namespace hitscope::cli {
namespace {

constexpr auto standardOutput = "standard output";

/// Standard output counts as a file in the current folder, from which the export's paths start.
QString findOutputPath(const Invocation& invocation, bool toFile) {
    return QFileInfo(toFile ? invocation.text("output") : standardOutput).absoluteFilePath();
}

void reportNotes(Problems notes) {
    for (Problem& note : notes)
        if (note.file == QFileInfo(standardOutput).absoluteFilePath())
            note.file = standardOutput;
    reportProblems(notes);
}

template <typename Writer>
const Writer& chooseWriter(const Invocation& invocation,
                           const std::vector<const Writer*>& writers) {
    return *writers[Options::choice("to", invocation.text("to"), writerWords(writers))];
}

QString chooseOriginalFile(const Invocation& invocation, const ShapeExport& request,
                           ArtLibrary& library) {
    const QStringList ways{"into", "replace", "fresh"};
    const auto given =
        std::ranges::count_if(ways, [&](const QString& option) { return invocation.has(option); });
    if (given > 1)
        throw InputError({}, {}, "give only one of --into, --replace and --fresh");
    if (!request.to->canChangeFiles() && (invocation.has("into") || invocation.has("replace")))
        Options::refuse("to", request.to->newFilesOnlyMessage);
    if (invocation.has("into"))
        return QFileInfo(invocation.text("into")).absoluteFilePath();
    if (invocation.has("replace") && QFileInfo::exists(request.path))
        return request.path;
    return invocation.has("fresh") ? QString() : findOriginal(request.sheet, *request.to, library);
}

/// Refuses the suffix of another known format. An unknown one, as in hero.tscn.new, is allowed.
void checkSuffix(const Invocation& invocation, const QStringList& own) {
    const QString suffix = QFileInfo(invocation.text("output")).suffix().toLower();
    const QString known =
        "tscn tres tsx tsj tmx tmj uvtt dd2vtt df2vtt meta hitboxes hitscope json xml "
        "html csv png jpg jpeg gif webp svg";
    if (!own.isEmpty() && !own.contains(suffix) && known.split(' ').contains(suffix))
        Options::refuse("output", "export does not write a ." + suffix + " file; it writes " +
                                      own.front() + " for " + invocation.text("to"));
}

/// Prints the changes, or writes them into the files themselves.
void deliverChanges(const Invocation& invocation, const FileChanges& changes) {
    if (invocation.has("diff"))
        return printResult(formatDiff(changes));
    reportProblems(writeChanges(changes));
    QStringList names;
    for (const FileChange& change : changes)
        if (change.after != change.before)
            names << printable(QFileInfo(change.path).fileName());
    printMessage(names.isEmpty() ? "There was nothing to change."
                                 : "Changed " + listed(names) + '.');
}

const MapWriter& chooseMapWriter(const Invocation& invocation, const Scene& scene) {
    // A level knows which Godot it is for.
    if (QStringList{"godot3", "godot4"}.contains(invocation.text("to")) &&
        importedSuffix(scene) == "tscn")
        return *findWriter(allMapWriters(), "godot");
    return chooseWriter(invocation, allMapWriters());
}

Exit runMapExport(const Invocation& invocation) {

    for (const QString option : {"frame", "image", "into", "fresh", "cell", "slice-keys"})
        if (invocation.has(option))
            Options::refuse(option, "this is for hitboxes, and the file is a scene");
    const std::optional<int> square = invocation.integer("square", 1, limits::side);
    const QString& path = invocation.arguments().front();
    ArtLibrary library;
    Scene scene = invocation.scene(path, library).scene();
    const MapWriter& writer = chooseMapWriter(invocation, scene);
    for (const QString option : {"replace", "diff"})
        if (invocation.has(option) && !writer.changesOwnFiles)
            Options::refuse(option, "this is for hitboxes and for Godot levels");
    if (square)
        scene.board.square = *square;
    checkSuffix(invocation, writer.suffixes(scene));
    const bool toFile = invocation.has("output") && invocation.text("output") != "-";
    const QString output = findOutputPath(invocation, toFile);
    const ExportedMap exported = withFileInErrors(path, [&] {
        return exportMap(PreparedScene(scene), writer, output, library,
                         terminalProgress("Exporting"));
    });
    if (invocation.has("replace") && toFile &&
        QFileInfo(output) != QFileInfo(exported.changes.front().path))
        Options::refuse("output", "--replace writes into the level that the scene was imported "
                                  "from, and this is another file");
    if (invocation.has("replace") || invocation.has("diff")) {
        deliverChanges(invocation, exported.changes);
    } else {
        refuseCopyOfSeveralFiles(
            std::span(exported.changes).subspan(exported.changes.empty() ? 0 : 1));
        invocation.deliver(exported.bytes);
        reportProblems(exported.writeCompanions());
    }
    reportNotes(exported.notes);
    return Exit::Done;
}

Exit runExport(const Invocation& invocation) {
    const bool isScene = classifyFile(invocation.arguments().front()) == FileKind::Scene;
    const QStringList mapWords = writerWords(allMapWriters());
    const QStringList shapeWords = writerWords(allShapeWriters());
    if (!invocation.has("to"))
        Options::refuse("to", "this option is required: " +
                                  listed(isScene ? mapWords : shapeWords, "or"));
    if (isScene)
        return runMapExport(invocation);
    if (const QString to = invocation.text("to"); mapWords.contains(to) && !shapeWords.contains(to))
        refuseFile(readFile(invocation.arguments().front()), invocation.arguments().front(),
                   FileKind::Scene);
    if (invocation.has("square"))
        Options::refuse("square", "this is for a scene");
    const bool toFile = invocation.has("output") && invocation.text("output") != "-";
    if (invocation.has("replace") && !toFile)
        Options::refuse("replace", "this needs the file's name as --output");
    ArtLibrary library;
    ShapeExport request{.to = &chooseWriter(invocation, allShapeWriters())};
    checkSuffix(invocation, request.to->suffixList());
    request.sheet = loadRequestedSheet(invocation, library);
    request.path = findOutputPath(invocation, toFile);
    request.frame = invocation.text("frame");
    if (invocation.has("image")) {
        request.sheet.image = {QFileInfo(invocation.text("image")).absoluteFilePath()};
        library.art({request.sheet.image});
    }
    if (const std::optional<Grid> grid = invocation.grid())
        request.sheet.grid = grid;
    request.original = chooseOriginalFile(invocation, request, library);

    if (invocation.has("diff") && request.original.isEmpty())
        Options::refuse("diff", "this needs a file of yours to compare with; name it with --into");
    if (invocation.has("diff") && !toFile)
        request.path = request.original;

    const ExportedShapes exported = exportShapes(request, library, terminalProgress("Exporting"));
    if (invocation.has("diff")) {
        deliverChanges(invocation, exported.changes);
        reportNotes(exported.notes);
        return Exit::Done;
    }
    if (!toFile && !exported.image.isNull())
        Options::refuse(
            "output",
            "the engine needs a sheet of the frames beside the export, so it must be a file");
    if (toFile && !invocation.has("replace") && wouldReplaceOwnFile(request, exported)) {
        QString cause =
            "it was not written, because it holds more than these shapes; choose another name";
        if (request.to->canChangeFiles())
            cause += " for a copy, or give --replace to change its shapes and keep a backup";
        throw InputError(request.path, {}, cause);
    }
    if (!toFile)
        invocation.deliver(exported.text);
    else
        reportProblems(writeExport(request, exported));
    if (toFile && !request.original.isEmpty())
        printMessage(invocation.has("replace")
                         ? "Changed the shapes of " + printable(invocation.text("output")) + '.'
                         : "Wrote a copy of " + printable(QFileInfo(request.original).fileName()) +
                               " with only its shapes changed.");
    reportNotes(exported.notes);
    return Exit::Done;
}

} // namespace

Command exportCommand() {
    return {
        .name = "export",
        .arguments = "FILE",
        .summary =
            "Write hitboxes as an engine loads them, or a scene for a tabletop, Tiled or Godot.",
        .options = {{"to", "FORMAT",
                     listed(writerWords(allShapeWriters()), "or") + "; for a scene, " +
                         listed(writerWords(allMapWriters()), "or")},
                    {"square", "PX", "the size of a grid square, overriding the scene's"},
                    {"frame", "NAME", "only the shapes of this frame"},
                    {"image", "PATH",
                     "the art that the shapes are for, and not the one that the file names"},
                    {"into", "FILE",
                     "copy this file with only its shapes changed; the default is the art's own, "
                     "if it has one"},
                    {"replace", "",
                     "change the shapes of the file that --output names, or a scene's Godot "
                     "project, and keep a backup"},
                    {"diff", "", "print what would change in your own files, and write nothing"},
                    {"fresh", "", "make a new file, even where the art has its own"},
                    sliceKeysOption()},
        .extraOutput = "any",
        .takesGridOptions = true,
        .examples = {"export hero.hitboxes --to godot4 -o hero.tscn",
                     "export tiles.hitboxes --to tiled --replace -o tiles.tsx",
                     "export level.hitscope --to godot --diff",
                     "export hero.hitboxes --to convex -o hero-parts.hitboxes",
                     "export mended.hitscope --to uvtt -o crypt-closed.dd2vtt"},
        .run = runExport};
}

} // namespace hitscope::cli
