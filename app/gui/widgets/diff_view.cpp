#include "widgets/diff_view.h"

#include "widgets/parts.h"

#include <hitscope/base/phrases.h>

#include <QFontDatabase>
#include <QSyntaxHighlighter>

namespace hitscope::gui {
namespace {

class DiffHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        QTextCharFormat format;
        if (line.startsWith("+++ ") || line.startsWith("--- "))
            format.setFontWeight(QFont::Bold);
        else if (line.startsWith('+'))
            format.setBackground(QColor(60, 190, 90, 70));
        else if (line.startsWith('-'))
            format.setBackground(QColor(235, 70, 60, 70));
        else if (line.startsWith("@@"))
            format.setForeground(QPalette().placeholderText());
        setFormat(0, static_cast<int>(line.size()), format);
    }
};

} // namespace

DiffView::DiffView() {
    named(this, "diff", "What will change");
    setReadOnly(true);
    setTabChangesFocus(true);
    setLineWrapMode(NoWrap);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setMinimumSize(620, 240);
    new DiffHighlighter(document());
}

void DiffView::showDiff(const QByteArray& diff) {
    // A level's cells are one line of megabytes, which may stand beside a change.
    constexpr int longestLine = 400;
    constexpr int mostLines = 5000;
    const QByteArrayList all = diff.trimmed().split('\n');
    const auto countLines = [&](const char* mark, const char* header) {
        return std::ranges::count_if(all, [&](const QByteArray& line) {
            return line.startsWith(mark) && !line.startsWith(header);
        });
    };
    QStringList lines{counted(countLines("+", "+++ "), "line") + " added, " +
                      grouped(countLines("-", "--- ")) + " removed"};
    for (const QByteArray& line : all.mid(0, mostLines))
        lines << printable(QString::fromUtf8(line.left(longestLine))) +
                     (line.size() > longestLine ? "…" : "");
    if (all.size() > mostLines)
        lines << "And " + counted(all.size() - mostLines, "more line") + '.';
    setPlainText(diff.isEmpty() ? "Nothing would change." : lines.join('\n'));
}

} // namespace hitscope::gui
