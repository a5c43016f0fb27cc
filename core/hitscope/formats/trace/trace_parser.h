#pragma once

#include <hitscope/formats/trace/trace.h>
#include <hitscope/formats/trace/trace_cells.h>
#include <hitscope/formats/trace/trace_headings.h>

#include <QHash>

namespace hitscope {

/// Turns the text of a trace, CSV or JSON Lines, into rows, a piece at a time. It is cheap to copy.
class TraceParser {
public:
    /// `file` names it in messages.
    explicit TraceParser(const QString& file = {});

    /// The next piece of text, in UTF-8 or Latin-1, cut anywhere. Throws InputError with the line,
    /// and is then of no more use.
    void feed(std::string_view text);
    /// The rows of the lines that have ended.
    const Trace& trace() const { return trace_; }

    /// The trace if the file ends here: with the unended last line when that makes a row, and
    /// otherwise with a warning. Throws InputError when the text so far is no trace at all.
    Trace finished() const;
    /// The same, with the unended last line left out for this reason.
    Trace withoutLastLine(const QString& cause) const;

private:
    enum class Syntax { Unknown, Csv, JsonLines };

    /// Gives each distinct text its index in one of the trace's lists.
    using WordIndices = QHash<QByteArray, int>;

    std::size_t takeRecord(std::string_view text);
    void takeHeader(std::string_view line);
    void takeFields(const std::vector<std::string_view>& fields);
    void takeRow(const TraceCells& cells);
    double parseNumber(std::string_view cell, TraceColumn column);
    /// For a number with a plus, a Unicode minus, a decimal comma or thousands separators.
    double parseLocalisedNumber(std::string_view cell, TraceColumn column);
    Trace withEndWarnings() const;

    Trace trace_;
    std::string pending_;
    /// Of the first line in `pending_`.
    int line_ = 1;
    bool afterCarriageReturn_ = false;
    bool isLastLine_ = false;
    CellSplitter splitter_;

    Syntax syntax_ = Syntax::Unknown;
    char delimiter_ = ',';
    std::vector<std::optional<TraceColumn>> columns_;
    TraceHeadings headings_;
    /// What is wrong with the line that came nearest to a header, and how many columns it had
    /// right.
    std::optional<Problem> headerProblem_;
    int bestHeaderScore_ = 0;
    bool hasShortRows_ = false;

    /// The first line with a decimal point, with a decimal comma, and with a comma that cannot mark
    /// thousands.
    int pointLine_ = 0;
    int commaLine_ = 0;
    int decimalCommaLine_ = 0;

    WordIndices ids_;
    WordIndices frames_;
    WordIndices hitLists_;
    WordIndices shapeLists_;
    /// For each id, the row that last named it.
    std::vector<int> lastRows_;
};

} // namespace hitscope
