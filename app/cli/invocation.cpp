#include "invocation.h"

#include "terminal.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/files.h>
#include <hitscope/scene/phrases.h>
#include <hitscope/scene/words.h>

#include <QFileInfo>

namespace hitscope::cli {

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
            arguments_ << word;
            continue;
        }
        const QString typed = word == "-o" ? "--output" : word == "-h" ? "--help" : word.section('=', 0, 0);
        QStringList known;
        for (const Option& option : options)
            known << "--" + option.name;
        if (!known.contains(typed)) {
            const QString nearest = didYouMean(typed, known);
            throw InputError({}, {},
                             command.name + " has no option " + inQuotes(typed) + (nearest.isEmpty() ? hint : nearest));
        }
        const Option& option = options[known.indexOf(typed)];
        if (option.value.isEmpty() && word.contains('='))
            refuse(option.name, "it takes no value");
        if (!option.value.isEmpty() && !word.contains('=') && index + 1 == words.size())
            refuse(option.name, "it needs a value: " + option.value);
        values_[option.name] << (option.value.isEmpty() ? QString()
                                 : word.contains('=')   ? word.section('=', 1)
                                                        : words[++index]);
    }
    if (has("help"))
        return;
    if (arguments_.size() < command.fewestArguments || arguments_.size() > command.mostArguments)
        throw InputError({}, {},
                         QString("%1 takes %2, but was given %3")
                                 .arg(command.name, command.arguments, counted(arguments_.size(), "argument")) +
                             hint);
    // A mistyped value should be refused before any long work.
    overridden({});
    format();
}

void Invocation::refuse(const QString& option, const QString& cause) const {
    throw InputError({}, "--" + option, cause);
}

void Invocation::require(const QString& option) const {
    if (!has(option))
        refuse(option, command_.name + " needs this option; see hitscope-cli " + command_.name + " --help");
}

QStringList Invocation::texts(const QString& option) const {
    return has(option) ? values_.at(option) : QStringList();
}

QString Invocation::text(const QString& option) const {
    return has(option) ? values_.at(option).back() : QString();
}

std::optional<int> Invocation::integer(const QString& option, int least, int most) const {
    if (!has(option))
        return std::nullopt;
    bool isNumber = false;
    const int value = text(option).toInt(&isNumber);
    if (!isNumber || value < least || value > most)
        refuse(option, QString("%1 is not a whole number within the limit of %2 to %3")
                           .arg(inQuotes(text(option)), grouped(least), grouped(most)));
    return value;
}

std::vector<double> Invocation::numbers(const QString& option, int count) const {
    std::vector<double> values;
    if (!has(option))
        return values;
    const QStringList parts = text(option).split(',');
    for (const QString& part : parts) {
        bool isNumber = false;
        values.push_back(part.toDouble(&isNumber));
        if (!isNumber || parts.size() != count)
            refuse(option, inQuotes(text(option)) +
                               (count == 1 ? " is not a number"
                                           : QString(" is not %1 numbers with commas between").arg(count)));
        if (!(std::abs(values.back()) <= limits::coordinate))
            refuse(option, inQuotes(part) + " is past the limit of ±" + grouped(limits::coordinate));
    }
    return values;
}

std::vector<int> Invocation::integers(const QString& option, int count) const {
    std::vector<int> values;
    for (const double value : numbers(option, count)) {
        if (value != std::trunc(value))
            refuse(option, decimal(value, 6) + " is not a whole number");
        values.push_back(static_cast<int>(value));
    }
    return values;
}

int Invocation::choice(const QString& option, const QString& value, const QStringList& allowed) const {
    if (!allowed.contains(value))
        refuse(option, inQuotes(value) + " is not one of " + allowed.join(", ") + didYouMean(value, allowed));
    return static_cast<int>(allowed.indexOf(value));
}

QStringList Invocation::choices(const QString& option, const QStringList& allowed) const {
    const QStringList values = has(option) ? texts(option).join(',').split(',') : QStringList();
    for (const QString& value : values)
        choice(option, value, allowed);
    return values;
}

QString Invocation::format() const {
    return command_.formats.value(has("format") ? choice("format", text("format"), command_.formats) : 0);
}

Settings Invocation::overridden(Settings settings) const {
    if (has("threshold"))
        settings.threshold = integer("threshold", 1, limits::threshold);
    settings.stride = integer("stride", 1, limits::stride).value_or(settings.stride);
    settings.step = integer("step", 1, limits::step).value_or(settings.step);
    if (has("corners"))
        settings.corners = static_cast<Corners>(choice("corners", text("corners"), cornerWords()));
    if (has("engine"))
        settings.engine = static_cast<Engine>(choice("engine", text("engine"), engineKeys()));
    return settings;
}

PreparedScene Invocation::scene(const QString& path, ArtLibrary& library) const {
    LoadedScene loaded = loadScene(path, library, terminalProgress("Reading " + path));
    reportProblems(loaded.problems);
    artFiles_ << library.files();
    loaded.scene.settings = overridden(loaded.scene.settings);
    return PreparedScene(std::move(loaded.scene));
}

PreparedScene Invocation::scene(const QString& path) const {
    ArtLibrary library;
    return scene(path, library);
}

void Invocation::deliver(const QByteArray& result) const {
    const QFileInfo target(text("output"));
    const auto isTarget = [&](const QString& input) { return QFileInfo(input) == target; };
    if (target.isFile() && std::ranges::any_of(arguments_ + artFiles_, isTarget))
        refuse("output", inQuotes(text("output")) + " is one of this command's inputs; choose another name");
    if (has("output") && text("output") != "-")
        writeFile(text("output"), result);
    else if (result.startsWith("\x89PNG") && outputIsTerminal())
        refuse("output", "a picture cannot be shown on a terminal; name a file for it");
    else
        printResult(result);
}

bool Invocation::deliversInColour() const {
    return !has("output") && outputTakesColour();
}

void reportProblems(const Problems& problems) {
    const Problem* error = nullptr;
    for (const Problem& problem : problems) {
        const Problem* earlier = problem.severity == Severity::Error ? std::exchange(error, &problem) : &problem;
        if (earlier != nullptr)
            printProblem(*earlier);
    }
    if (error != nullptr)
        throw InputError(*error);
}

} // namespace hitscope::cli
