#pragma once

#include <QStringList>

#include <vector>

namespace hitscope::cli {

class Invocation;

enum class Exit { Done = 0, Failed = 1, BadInput = 2 };

struct Option {
    QString name{};
    /// What its value stands for, such as "N". Empty for a switch.
    QString value{};
    QString help{};

    /// "--stride", "-o, --output"
    QString spelling() const;
};

struct Command {
    QString name{};
    /// As the usage line shows them: "SCENE A B".
    QString arguments{};
    int fewestArguments = 1;
    int mostArguments = 1;
    QString summary{};
    /// Besides --output and --help, which every command has.
    std::vector<Option> options{};
    /// The values of --format, the default first. Empty when the command has no such option.
    QStringList formats{};
    /// Whether it takes --threshold, --stride, --step, --corners and --engine.
    bool overridesSettings = false;
    /// Each is what follows "hitscope-cli ".
    QStringList examples{};
    /// Throws InputError for bad usage or input.
    Exit (*run)(const Invocation&) = nullptr;

    std::vector<Option> allOptions() const;
};

/// In the order that the help lists them.
std::vector<Command> allCommands();

QString programHelp();
/// The man page, in roff.
QString programManual();
QString commandHelp(const Command& command);

} // namespace hitscope::cli
