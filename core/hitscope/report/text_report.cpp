#include <hitscope/report/writers.h>

#include <hitscope/base/phrases.h>

namespace hitscope {
namespace {

class TextWriter final : public ReportWriter {
public:
    explicit TextWriter(bool colour) : colour_(colour) {}

    void add(const ReportPart& part, const Progress& progress) override {
        if (!text_.isEmpty())
            text_ += '\n';
        text_ += styled(part.name, "1");
        if (!part.settings.isEmpty())
            text_ += " (" + part.settings.toUtf8() + ')';
        text_ += '\n';
        for (const QString& line : part.notes.split('\n', Qt::SkipEmptyParts))
            text_ += printable(line).toUtf8() + '\n';
        for (const FindingList& list : part.lists) {
            if (list.size > 0 && !part.failure)
                text_ += '\n' + styled(list.title, "1") + '\n';
            formatInParallel(list, progress, std::bind_front(&TextWriter::writeFinding, this),
                             [&](const QByteArray& lines) {
                                 if (spill && text_.size() > spillBytes)
                                     spill(std::exchange(text_, {}));
                                 text_ += lines;
                             });
        }
        if (!part.summary.isEmpty())
            text_ += '\n' + part.summary.toUtf8() + '\n';
    }

    QByteArray finish() override { return text_; }

private:
    /// `style` is an ANSI SGR code: "1" is bold, "2" is dim, and "31" to "36" are colours.
    QByteArray styled(const QString& words, const QByteArray& style) const {
        const QByteArray plain = printable(words).toUtf8();
        return colour_ ? "\x1b[" + style + 'm' + plain + "\x1b[0m" : plain;
    }

    void writeFinding(const Finding& finding, QByteArray& text) const {
        constexpr std::array styles{"36", "32", "1;35", "1;31", "1;31"};
        const QString word =
            finding.severity >= Severity::Error ? finding.verdict.toUpper() : finding.verdict;
        text += "  " +
                styled(word.leftJustified(8) + ' ',
                       styles[static_cast<std::size_t>(finding.severity)]) +
                printable(finding.sentence).toUtf8() + '\n';
        QStringList figures;
        for (const Figure& figure : finding.figures)
            if (figure.label != nullptr && figure.value.index() != 0)
                figures << figure.label + (": " + figure.text());
        for (const QString& detail : QStringList(figures.join("; ")) + finding.notes)
            if (!detail.isEmpty())
                text += QByteArray(11, ' ') + styled(detail, "2") + '\n';
    }

    bool colour_;
    QByteArray text_;
};

} // namespace

std::unique_ptr<ReportWriter> makeTextWriter(const ReportOptions& options) {
    return std::make_unique<TextWriter>(options.colour);
}

} // namespace hitscope
