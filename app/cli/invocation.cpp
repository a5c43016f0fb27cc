#include "invocation.h"

#include "terminal.h"

#include <hitscope/analysis/finding.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/series.h>
#include <hitscope/io/files.h>
#include <hitscope/scene/unread.h>
#include <hitscope/scene/words.h>

#include <QDir>

namespace hitscope::cli {
namespace {

/// The long form of an option as typed, without its value.
QString toLongOption(const QString& word) {
    if (word == "-o")
        return "--output";
    if (word == "-h")
        return "--help";
    return word.section('=', 0, 0);
}

/// The format that a file's suffix stands for; nothing for an unknown suffix.
std::optional<QString> findOutputFormat(const QString& path) {
    if (const auto report = reportFormatOf(path))
        return reportFormatWords()[static_cast<int>(*report)];
    QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == "hitscope")
        return "scene";
    if (suffix == "htm")
        return "html";
    const QStringList others{"jpg", "jpeg", "gif", "webp", "bmp", "svg", "pdf", "hitboxes"};
    if (others.contains(suffix))
        return suffix;
    return std::nullopt;
}

/// The paths that an argument stands for, with forward slashes; or the argument itself when it
/// names no file. The shells of Windows leave wildcards to the program.
QStringList expandArgument(const QString& word) {
#ifdef Q_OS_WIN
    const QString path = QDir::fromNativeSeparators(word);
    const QString name = QFileInfo(path).fileName();
    if (!name.contains('*') && !name.contains('?'))
        return {QFileInfo::exists(path) || isSeries(path) ? path : word};
    const QString folder = path.chopped(name.size());
    QStringList paths;
    for (const QString& match :
         QDir(folder).entryList({name}, QDir::AllEntries | QDir::NoDotAndDotDot))
        paths << folder + match;
    if (!paths.isEmpty())
        return paths;
#endif
    return {word};
}

QString normaliseValue(const Option& option, const QString& value) {
    const QStringList kindsOfPath{"FILE", "FOLDER", "PATH", "PATTERN", "PROGRAM", "SCENE"};
    return kindsOfPath.contains(option.value) ? QDir::fromNativeSeparators(value) : value;
}

} // namespace

Invocation::Invocation(const Command& command, const QStringList& words) : command_(command) {
    const std::vector<Option> options = command.allOptions();
    const QString hint = "; see hitscope-cli " + command.name + " --help";
    for (qsizetype index = 0; index < words.size(); ++index) {
        const QString& word = words[index];
        if (word == "--") {
            arguments_ << words.mid(index + 1);
            break;
        }
        // A negative number is an argument, not an option.
        if (word.size() < 2 || !word.startsWith('-') || word[1].isDigit()) {
            arguments_ << expandArgument(word);
            continue;
        }
        const QString typed = toLongOption(word);
        QStringList known;
        for (const Option& option : options)
            known << "--" + option.name;
        if (!known.contains(typed)) {
            const QString nearest = didYouMean(typed, known);
            throw InputError({}, {},
                             command.name + " has no option " + inQuotes(typed) +
                                 (nearest.isEmpty() ? hint : nearest));
        }
        const Option& option = options[known.indexOf(typed)];
        if (option.value.isEmpty() && word.contains('='))
            refuse(option.name, "it takes no value");
        if (!option.value.isEmpty() && !word.contains('=') && index + 1 == words.size())
            refuse(option.name, "it needs a value: " + option.value);
        if (option.value.isEmpty()) {
            add(option.name, QString());
        } else if (word.contains('=')) {
            add(option.name, normaliseValue(option, word.section('=', 1)));
        } else {
            ++index;
            add(option.name, normaliseValue(option, words[index]));
        }
    }
    if (has("help"))
        return;
    if (arguments_.size() < command.minArguments || arguments_.size() > command.maxArguments)
        throw InputError(
            {}, {},
            QString("%1 takes %2, but was given %3")
                    .arg(command.name, command.arguments, counted(arguments_.size(), "argument")) +
                hint);
    // A mistyped value should be refused before any long work.
    applyOverrides({});
    format();
}

QString Invocation::format() const {
    if (has("format"))
        return command_.formats[choice("format", text("format"), command_.formats)];
    if (command_.extraOutput == "any")
        return command_.extraOutput;
    const QString suffix = QFileInfo(text("output")).suffix().toLower();
    const QStringList written = command_.extraOutput.isEmpty()
                                    ? command_.formats
                                    : command_.formats + QStringList(command_.extraOutput);
    const std::optional<QString> bySuffix = findOutputFormat(text("output"));
    const QString named = bySuffix ? *bySuffix : written.front();
    if (!written.contains(named))
        refuse("output", QString("%1 does not write a .%2 file; it writes %3")
                             .arg(command_.name, suffix, listed(written, "or")));
    return named;
}

Settings Invocation::applyOverrides(Settings settings) const {
    if (has("threshold"))
        settings.threshold = integer("threshold", 1, limits::threshold);
    settings.stride = integer("stride", 1, limits::stride).value_or(settings.stride);
    settings.step = integer("step", 1, limits::step).value_or(settings.step);
    if (has("corners"))
        settings.corners = static_cast<Corners>(choice("corners", text("corners"), cornerWords()));
    if (has("engine"))
        settings.engine = static_cast<Engine>(choice("engine", text("engine"), engineKeys()));
    if (has("test"))
        settings.test = static_cast<PairTest>(choice("test", text("test"), pairTestWords()));
    if (has("sight"))
        settings.sight = static_cast<SightTest>(choice("sight", text("sight"), sightTestWords()));
    return settings;
}

FileArt Invocation::art(const QString& path, const QString& frame) const {
    // Not within the braces, where g++ 12 would free the path twice if these throw.
    const std::optional<Grid> cells = grid();
    const bool lastOneFrame = sliceKeysLastOneFrame();
    return {{path}, frame, cells, text("layer"), lastOneFrame};
}

bool Invocation::sliceKeysLastOneFrame() const {
    return has("slice-keys") && choice("slice-keys", text("slice-keys"), sliceKeyWords()) == 1;
}

std::optional<Grid> Invocation::grid() const {
    const std::vector<int> cell = integers("cell", 2);
    if (cell.empty()) {
        for (const QString option : {"margin", "spacing"})
            if (has(option))
                refuse(option, "this needs --cell");
        return std::nullopt;
    }
    if (std::min(cell[0], cell[1]) < 1 || std::max(cell[0], cell[1]) > limits::side)
        refuse("cell", "each side must be within the limit of 1 to " + grouped(limits::side));
    return Grid{cell[0], cell[1], integer("margin", 0, limits::side).value_or(0),
                integer("spacing", 0, limits::side).value_or(0)};
}

LoadedScene Invocation::loadedScene(const QString& path, ArtLibrary& library) const {
    LoadedScene loaded = loadScene(path, library, terminalProgress("Reading " + path));
    // As in the window, the answers are for the level as it now is.
    if (const auto level = library.importedLevel(loaded.scene);
        level && isOutdated(loaded.scene, *level)) {
        loaded.scene =
            importLevel(library, level->files.front(), level->savedName, {}, loaded.scene).scene;
        std::erase_if(loaded.problems,
                      [](const Problem& problem) { return problem.severity == Severity::Error; });
        for (const Sprite& sprite : loaded.scene.sprites)
            if (const Problem* problem = unreadArt(sprite))
                loaded.problems.push_back(
                    {Severity::Error, path, {}, unreadFinding(*problem, sprite.id).sentence});
        for (const UnreadLevelPart& part : loaded.scene.unreadLevelParts)
            loaded.problems.push_back(part.problem);
    }
    loaded.scene.settings = applyOverrides(loaded.scene.settings);
    return loaded;
}

PreparedScene Invocation::scene(const QString& path, ArtLibrary& library,
                                std::optional<Question> question) const {
    LoadedScene loaded = loadedScene(path, library);
    std::erase_if(loaded.scene.unreadLevelParts, [&](const UnreadLevelPart& part) {
        const bool matters =
            !question || (question == Question::Touch ? part.collides : part.blocksSight);
        return !matters && std::erase(loaded.problems, part.problem) > 0;
    });
    reportProblems(loaded.problems);
    return PreparedScene(std::move(loaded.scene));
}

PreparedScene Invocation::scene(const QString& path) const {
    ArtLibrary library;
    return scene(path, library);
}

void Invocation::deliver(const QByteArray& result) const {
    if (has("output") && text("output") != "-")
        reportProblems(writeFile(text("output"), result,
                                 {.isDispensable = isReport(result) ? isReport : nullptr}));
    else if (result.startsWith("\x89PNG") && outputIsTerminal())
        refuse("output", "a picture cannot be shown on a terminal; name a file for it");
    else
        printResult(result);
}

void reportProblems(const Problems& problems) {
    const Problem* error = nullptr;
    for (const Problem& problem : problems) {
        if (problem.severity != Severity::Error) {
            printProblem(problem);
            continue;
        }
        if (error != nullptr)
            printProblem(*error);
        error = &problem;
    }
    if (error != nullptr)
        throw InputError(*error);
}

} // namespace hitscope::cli
