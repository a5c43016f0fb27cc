#include "command.h"

namespace hitscope::cli {
namespace {

/// As one line of text for roff.
QString roffLine(const QString& text) {
    QString line = text.startsWith('.') || text.startsWith('\'') ? "\\&" : "";
    for (const QChar letter : text) {
        if (letter == '\\')
            line += "\\e";
        else if (letter == '-')
            line += "\\-";
        else if (letter.unicode() > 127)
            line += QString("\\[u%1]").arg(QString::number(letter.unicode(), 16).toUpper(), 4, '0');
        else
            line += letter;
    }
    return line + '\n';
}

QString commandSection(const Command& command) {
    QString text =
        ".SS " + roffLine(command.name + ' ' + command.arguments) + roffLine(command.summary);
    for (const Option& option : command.allOptions())
        text += ".TP\n.B " + roffLine((spellOption(option) + ' ' + option.value).trimmed()) +
                roffLine(option.help);
    text += ".PP\n.EX\n";
    for (const QString& example : command.examples)
        text += roffLine("hitscope-cli " + example);
    return text + ".EE\n";
}

} // namespace

QString programManual() {
    QString text = ".TH HITSCOPE\\-CLI 1 \"\" \"hitscope " HITSCOPE_VERSION "\" \"User Commands\"\n"
                   ".SH NAME\n"
                   "hitscope\\-cli \\- compare a game's sampled collision and sight tests with the "
                   "exact answer\n"
                   ".SH SYNOPSIS\n"
                   ".B hitscope\\-cli\n.I COMMAND\n.RI [ ARGUMENT ...]\n.RI [ OPTION ...]\n.br\n"
                   ".B hitscope\\-cli\n.BR \\-\\-help \" | \" \\-\\-version \" | \" \\-\\-manual\n"
                   ".SH DESCRIPTION\n"
                   "Answers the questions of\n.BR hitscope (1)\nwithout a display.\n"
                   "Results go to standard output, and messages and progress to standard error.\n"
                   ".B \\-\\-manual\nprints the source of this page.\n"
                   ".SH COMMANDS\n";
    for (const Command& command : allCommands())
        text += commandSection(command);
    return text + ".SH EXIT STATUS\n"
                  ".TP\n.B 0\nDone.\n"
                  ".TP\n.B 1\nAn expectation or\n.B \\-\\-fail\\-on\nfailed.\n"
                  ".TP\n.B 2\nBad usage or input.\n"
                  ".SH SEE ALSO\n.BR hitscope (1)\n";
}

} // namespace hitscope::cli
