#include "command.h"

#include <hitscope/scene/engine.h>

namespace hitscope::cli {
namespace {

QString helpRow(const QString& term, const QString& meaning, int termWidth) {
    constexpr int lineWidth = 100;
    QString text = "  " + term.leftJustified(termWidth);
    qsizetype column = text.size();
    for (const QString& word : meaning.split(' ')) {
        if (column + 1 + word.size() > lineWidth) {
            column = termWidth + 2;
            text += '\n' + QString(column, ' ');
        }
        text += ' ' + word;
        column += 1 + word.size();
    }
    return text + '\n';
}

} // namespace

QString spellOption(const Option& option) {
    if (option.name == "output")
        return "-o, --" + option.name;
    if (option.name == "help")
        return "-h, --" + option.name;
    return "--" + option.name;
}

std::vector<Option> Command::allOptions() const {
    std::vector<Option> all = options;
    if (takesGridOptions)
        all.insert(all.end(),
                   {{"cell", "W,H",
                     "cut the image into cells of this size, named 0, 1, … in reading order"},
                    {"margin", "N", "the pixels above and left of the first cell"},
                    {"spacing", "N", "the pixels between cells"}});
    if (overridesSettings)
        all.insert(
            all.end(),
            {{"threshold", "N", "the lowest solid alpha, 1 to 255"},
             {"stride", "N", "a pair is read at every Nth pixel, 1 to 1024"},
             {"step", "N", "a sight line is read at every Nth pixel, 1 to 1024"},
             {"corners", "RULE", "closed or open: whether a line is stopped at a pixel's corner"},
             {"engine", "NAME", engineKeys().join(", ")},
             {"test", "TEST", "sampled, boxes or hitboxes: how the game tests a pair"},
             {"sight", "TEST", "stepped, exact or any: how the game tests a line"}});
    if (!formats.isEmpty())
        all.push_back({"format", "NAME",
                       formats.join(", ") +
                           "; the default is that of the output's suffix, or else " +
                           formats.front()});
    all.push_back({"output", "FILE", "write the result to FILE"});
    all.push_back({"help", {}, "show this help"});
    return all;
}

QString programHelp() {
    QString text =
        "Shows where a game's sampled collision and sight tests differ from the exact answer.\n\n"
        "usage: hitscope-cli COMMAND [ARGUMENT...] [OPTION...]\n"
        "       hitscope-cli COMMAND --help\n"
        "       hitscope-cli --version\n\nCommands:\n";
    for (const Command& command : allCommands())
        text += helpRow(command.name, command.summary, 11);
    return text +
           "\nExamples:\n  hitscope-cli check level.hitscope\n  hitscope-cli pair ship.png "
           "laser.png --offset 12,-4\n\n"
           "Exit status: 0 done, 1 an expectation or --fail-on failed, 2 bad usage or input.\n";
}

QString commandHelp(const Command& command) {
    QString text = QString("%1\n\nusage: hitscope-cli %2 %3 [OPTION...]\n\nOptions:\n")
                       .arg(command.summary, command.name, command.arguments);
    for (const Option& option : command.allOptions())
        text += helpRow(spellOption(option) + ' ' + option.value, option.help, 24);
    text += "\nExamples:\n";
    for (const QString& example : command.examples)
        text += "  hitscope-cli " + example + '\n';
    return text;
}

} // namespace hitscope::cli
