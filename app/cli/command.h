#pragma once

#include <hitscope/studies/options.h>

#include <functional>

namespace hitscope::cli {

class Invocation;

enum class Exit { Done = 0, Failed = 1, BadInput = 2 };

/// "--stride", "-o, --output"
QString spellOption(const Option& option);

struct Command {
    QString name{};
    /// As the usage line shows them: "SCENE A B".
    QString arguments{};
    int minArguments = 1;
    int maxArguments = 1;
    QString summary{};
    /// Besides --output and --help, which every command has.
    std::vector<Option> options{};
    /// The values of --format, the default first. Empty when the command has no such option.
    QStringList formats{};
    /// An output type that --format does not offer: "png", "scene" or "hitboxes"; or "any" if every
    /// suffix is allowed.
    QString extraOutput{};
    /// Whether it takes --cell, --margin and --spacing.
    bool takesGridOptions = false;
    /// Whether it takes --threshold, --stride, --step, --corners and --engine.
    bool overridesSettings = false;
    /// Whether its result is a report, which then is written for an error too.
    bool writesReport = false;
    /// Each is what follows "hitscope-cli ".
    QStringList examples{};
    /// Throws InputError for bad usage or input.
    std::function<Exit(const Invocation&)> run{};

    std::vector<Option> allOptions() const;
};

/// In the order that the help lists them.
std::vector<Command> allCommands();

QString programHelp();
/// The man page, in roff.
QString programManual();
QString commandHelp(const Command& command);

} // namespace hitscope::cli
