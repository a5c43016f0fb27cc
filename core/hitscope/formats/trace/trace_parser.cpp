#include <hitscope/formats/trace/trace_parser.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>

#include <QRegularExpression>

#include <charconv>

namespace hitscope {
namespace {

constexpr int maxTitleLines = 1000;

[[noreturn]] void refuseRow(const QString& cause) {
    throw InputError({}, {}, cause);
}

QString linePlace(int line) {
    return QString("line %1").arg(line);
}

const char* traceColumnName(TraceColumn column) {
    return traceColumnNames[static_cast<std::size_t>(column)];
}

std::optional<double> parsePlainNumber(std::string_view text) {
#ifdef __cpp_lib_to_chars
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole = error == std::errc() && end == text.data() + text.size();
#else
    bool whole = false;
    const double value = QByteArrayView(text).toDouble(&whole);
#endif
    return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// Removes thousands separators that cannot be decimal marks, as in 1,200.5 or 1.200,5 or 1 200.
std::optional<std::string> removeThousandsSeparators(const std::string& text) {
    static const QRegularExpression spelling(
        "^-?[1-9]\\d{0,2}([,.' \\x{a0}\\x{202f}])\\d{3}(\\1\\d{3})*((?!\\1)[.,]\\d+)?$");
    QString number = QString::fromStdString(text);
    const QRegularExpressionMatch match = spelling.match(number);
    if (!match.hasMatch() ||
        (match.lastCapturedIndex() == 1 && QStringView(u",.").contains(match.captured(1))))
        return std::nullopt;
    return number.remove(match.captured(1)).toStdString();
}

bool parseTraceFlag(std::string_view cell, TraceColumn column) {
    const auto isAmong = [&](std::initializer_list<QByteArrayView> words) {
        return std::ranges::any_of(words, [&](QByteArrayView word) {
            return word.compare(cell, Qt::CaseInsensitive) == 0;
        });
    };
    if (isAmong({"0", "false", "no", "0,0"}))
        return false;
    if (isAmong({"1", "true", "yes", "1,0"}))
        return true;
    const double number = parsePlainNumber(cell).value_or(-1);
    if (number != 0 && number != 1)
        refuseRow(QString("%1 is %2, which is not 1, 0, true or false")
                      .arg(traceColumnName(column), inQuotes(QString::fromUtf8(cell))));
    return number == 1;
}

int internWord(QHash<QByteArray, int>& indices, SharedList<QByteArray>& words,
               std::string_view cell) {
    const QByteArrayView bytes(cell);
    if (const int known = indices.value(QByteArray::fromRawData(bytes.data(), bytes.size()), -1);
        known >= 0)
        return known;
    if (words.size() == limits::traceWords)
        refuseRow("a column has more than the limit of " +
                  counted(limits::traceWords, "different value"));
    indices.insert(bytes.toByteArray(), words.size());
    words.push_back(bytes.toByteArray());
    return words.size() - 1;
}

} // namespace

TraceParser::TraceParser(const QString& file) : trace_{.file = file} {}

void TraceParser::feed(std::string_view text) {
    pending_.append(text);
    std::string_view rest = pending_;
    try {
        while (!rest.empty()) {
            const bool followsCarriageReturn = std::exchange(afterCarriageReturn_, false);
            if (followsCarriageReturn && rest.front() == '\n') {
                rest.remove_prefix(1);
                continue;
            }
            const std::size_t taken = takeRecord(rest);
            if (taken == 0)
                break;
            afterCarriageReturn_ = rest[taken - 1] == '\r';
            rest.remove_prefix(taken);
        }
        if (rest.size() > limits::traceLineBytes)
            refuseRow("it is longer than the limit of 1 MB, or a quote in it never closes");
    } catch (const InputError& error) {
        if (!error.problem().file.isEmpty())
            throw;
        throw InputError(trace_.file, linePlace(line_), error.problem().cause);
    }
    pending_.erase(0, pending_.size() - rest.size());
}

std::size_t TraceParser::takeRecord(std::string_view text) {
    if (line_ > std::numeric_limits<int>::max() / 2)
        refuseRow("the file has too many lines");
    if (syntax_ == Syntax::Csv) {
        const auto record = splitter_.splitRecord(text, delimiter_);
        if (!record)
            return 0;
        takeFields(splitter_.fields());
        line_ += record->lines;
        return record->bytes;
    }
    const auto end =
        std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
    if (end == text.end())
        return 0;
    const std::string_view whole(text.begin(), end + 1);
    const std::string_view line = trimCell(whole.substr(0, whole.size() - 1));
    if (line.starts_with('{'))
        syntax_ = Syntax::JsonLines;
    if (!line.empty() && syntax_ == Syntax::JsonLines) {
        takeRow(splitter_.splitObject(line));
        for (const std::string_view key : splitter_.changedKeys())
            headings_.add(key, line_);
    } else if (!line.empty()) {
        takeHeader(whole);
    }
    ++line_;
    return whole.size();
}

void TraceParser::takeHeader(std::string_view line) {
    if (const std::string_view start = trimCell(line.substr(0, line.size() - 1));
        start == "[" || start.starts_with("[{"))
        refuseRow("this starts a JSON list, but a trace is JSON Lines: one object on each line, "
                  "with no list around them");
    for (const char delimiter : {',', ';', '\t', '|'}) {
        try {
            if (!splitter_.splitRecord(line, delimiter))
                continue;
        } catch (const InputError&) {
            // A title may hold any quotes.
            continue;
        }
        std::vector<std::optional<TraceColumn>> columns;
        std::ranges::transform(splitter_.fields(), std::back_inserter(columns), findTraceColumn);
        QStringList missing;
        for (std::size_t column = 0; column < requiredTraceColumns; ++column)
            if (std::ranges::count(columns, static_cast<TraceColumn>(column)) == 0)
                missing << traceColumnNames[column];
        if (missing.isEmpty()) {
            for (const auto& column : columns)
                if (column && std::ranges::count(columns, column) > 1)
                    refuseRow(
                        QString("the header has two columns for %1").arg(traceColumnName(*column)));
            for (const std::string_view heading : splitter_.fields())
                headings_.add(heading, line_);
            syntax_ = Syntax::Csv;
            delimiter_ = delimiter;
            columns_ = std::move(columns);
            return;
        }
        if (const int score = int(requiredTraceColumns - missing.size());
            score > bestHeaderScore_) {
            bestHeaderScore_ = score;
            headerProblem_ = {Severity::Error, trace_.file, linePlace(line_),
                              "the header has no column " + missing.join(" or ") +
                                  "; a trace needs tick, id, x and y"};
        }
    }
    if (!headerProblem_)
        headerProblem_ = {Severity::Error, trace_.file, linePlace(line_),
                          line.find('\0') != std::string_view::npos
                              ? "this is not a trace, or it is UTF-16 with no byte-order mark"
                              : "this is not a trace: it has no header with the columns tick, id, "
                                "x and y, and no JSON Lines"};
    if (line_ > maxTitleLines)
        throw InputError(*headerProblem_);
}

void TraceParser::takeFields(const std::vector<std::string_view>& fields) {
    if (std::ranges::all_of(fields, &std::string_view::empty))
        return;
    const auto describeCellCount = [&] {
        return QString("it has %1 and the header has %2")
            .arg(counted(std::ssize(fields), "cell"))
            .arg(columns_.size());
    };
    for (std::size_t extra = columns_.size(); extra < fields.size(); ++extra)
        if (!fields[extra].empty())
            refuseRow(describeCellCount() + "; put a cell that holds the delimiter in quotes");
    TraceCells cells;
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        if (!columns_[index])
            continue;
        const auto column = static_cast<std::size_t>(*columns_[index]);
        if (index >= fields.size() && column < requiredTraceColumns)
            refuseRow(describeCellCount() + ", so it lacks " + traceColumnNames[column]);
        cells[column] = index < fields.size() ? fields[index] : std::string_view();
    }
    // Some writers leave out empty cells at the end of every row. Where none did before, this row
    // was cut short.
    if (fields.size() < columns_.size() && isLastLine_ && !hasShortRows_)
        refuseRow(describeCellCount());
    hasShortRows_ = hasShortRows_ || fields.size() < columns_.size();
    // A cell that starts with a digit or a sign is no heading, which spares most rows the lookup.
    const std::string_view tickCell = *cells[std::size_t(TraceColumn::Tick)];
    const bool repeatsHeader = !tickCell.empty() && tickCell.front() > '9' &&
                               findTraceColumn(tickCell) == TraceColumn::Tick;
    if (!repeatsHeader)
        takeRow(cells);
    else if (!std::ranges::equal(fields, columns_, {}, findTraceColumn))
        refuseRow("this is a second header, with other columns than the first");
}

double TraceParser::parseNumber(std::string_view cell, TraceColumn column) {
    const std::optional<double> plain = parsePlainNumber(cell);
    const double value = plain ? *plain : parseLocalisedNumber(cell, column);
    if (plain && pointLine_ == 0 && cell.find('.') != std::string_view::npos)
        pointLine_ = line_;
    if (pointLine_ != 0 && commaLine_ != 0)
        refuseRow(QString("%1 is %2, which is ambiguous: line %3 has a point in a number and line "
                          "%4 a comma; use one decimal mark, and no mark for thousands")
                      .arg(traceColumnName(column), inQuotes(QString::fromUtf8(cell)),
                           QString::number(pointLine_), QString::number(commaLine_)));
    return value;
}

double TraceParser::parseLocalisedNumber(std::string_view cell, TraceColumn column) {
    const auto refuse = [&](const QString& why) {
        refuseRow(QString("%1 is %2, which %3")
                      .arg(traceColumnName(column), inQuotes(QString::fromUtf8(cell)), why));
    };
    std::string text(cell.starts_with('+') ? cell.substr(1) : cell);
    if (constexpr std::string_view minus = "\xe2\x88\x92"; text.starts_with(minus))
        text.replace(0, minus.size(), "-");
    // Only a number with two separators, a space or an apostrophe needs the slow pattern match.
    const auto isSeparator = [](char letter) {
        return (letter < '0' || letter > '9') && letter != '-';
    };
    const bool isSimple = std::ranges::count_if(text, isSeparator) <= 1 &&
                          text.find_first_of(" '") == std::string::npos;
    const std::optional<std::string> withoutThousands =
        isSimple ? std::nullopt : removeThousandsSeparators(text);
    text = withoutThousands.value_or(text);
    if (pointLine_ == 0 && text.find('.') != std::string::npos)
        pointLine_ = line_;
    const std::size_t comma = text.find(',');
    if (comma != std::string::npos)
        text[comma] = '.';
    const std::optional<double> value = parsePlainNumber(text);
    if (!value)
        refuse("is not a number");
    if (comma == std::string::npos)
        return *value;
    const bool mayMarkThousands = !withoutThousands && text.size() == comma + 4 &&
                                  std::abs(*value) >= 1 && std::abs(*value) < 1000;
    if (!mayMarkThousands && decimalCommaLine_ == 0)
        decimalCommaLine_ = line_;
    if (decimalCommaLine_ == 0 && (delimiter_ == ',' || column == TraceColumn::Tick))
        refuse("is ambiguous: the comma may mark decimals or thousands; write decimals with a "
               "point, and no mark for thousands");
    if (commaLine_ == 0)
        commaLine_ = line_;
    return *value;
}

void TraceParser::takeRow(const TraceCells& cells) {
    const auto cell = [&](TraceColumn column) {
        return cells[std::size_t(column)].value_or(std::string_view());
    };
    for (std::size_t column = 0; column < requiredTraceColumns; ++column)
        if (!cells[column] || cells[column]->empty())
            refuseRow(QString("it has no %1; every row needs tick, id, x and y")
                          .arg(traceColumnNames[column]));
    const auto number = [&](TraceColumn column, double limit = HUGE_VAL) {
        const double value =
            cell(column).empty() ? TraceRow::unset : parseNumber(cell(column), column);
        if (std::abs(value) > limit)
            refuseRow(QString("%1 is %2, which is past the limit of ±%3")
                          .arg(traceColumnName(column), QString::fromUtf8(cell(column)),
                               grouped(static_cast<std::int64_t>(limit))));
        return value;
    };
    const auto flag = [&](TraceColumn column) {
        return !cell(column).empty() && parseTraceFlag(cell(column), column);
    };
    const double counter = number(TraceColumn::Tick, limits::tick);
    if (counter != std::floor(counter))
        refuseRow("tick is " + QString::fromUtf8(cell(TraceColumn::Tick)) +
                  ", which is not a whole number");
    TraceRow row{.position = {number(TraceColumn::X, limits::coordinate),
                              number(TraceColumn::Y, limits::coordinate)},
                 .rotation = number(TraceColumn::Rotation),
                 .scale = {number(TraceColumn::ScaleX), number(TraceColumn::ScaleY)},
                 .line = line_,
                 .flipX = flag(TraceColumn::FlipX),
                 .flipY = flag(TraceColumn::FlipY),
                 .artFlipX = flag(TraceColumn::ArtFlipX),
                 .artFlipY = flag(TraceColumn::ArtFlipY),
                 .isTeleported = flag(TraceColumn::Teleported),
                 .areAllHitsLogged = flag(TraceColumn::AllHitsLogged)};
    if (row.scale.x == 0 || row.scale.y == 0)
        refuseRow("a scale must not be 0");

    const auto tick = static_cast<Tick>(counter);
    const int index = trace_.rows.size();
    const TraceTick* latest =
        trace_.ticks.empty() ? nullptr : &trace_.ticks[trace_.ticks.size() - 1];
    if (latest != nullptr && tick < latest->tick)
        refuseRow(QString("tick %1 comes after tick %2; rows must be in order of tick, and a new "
                          "run needs a new file")
                      .arg(tick)
                      .arg(latest->tick));
    if (index == limits::traceRows)
        refuseRow("the trace has more than the limit of " + counted(limits::traceRows, "row"));
    row.id = internWord(ids_, trace_.ids, cell(TraceColumn::Id));
    lastRows_.resize(trace_.ids.size(), -1);
    if (latest == nullptr || tick > latest->tick)
        trace_.ticks.push_back({tick, index});
    else if (lastRows_[row.id] >= latest->firstRow)
        refuseRow(
            QString("%1 is already on tick %2, in line %3; tell instances apart as %4 and so on")
                .arg(inQuotes(trace_.ids[row.id]), QString::number(tick),
                     QString::number(trace_.rows[lastRows_[row.id]].line),
                     inQuotes(QString(trace_.ids[row.id]).section('#', 0, 0) + "#1")));
    lastRows_[row.id] = index;
    if (!cell(TraceColumn::Frame).empty())
        row.frame = internWord(frames_, trace_.frames, cell(TraceColumn::Frame));
    if (!cell(TraceColumn::ShapesOn).empty())
        row.shapesOn = internWord(shapeLists_, trace_.shapeLists, cell(TraceColumn::ShapesOn));
    if (!cell(TraceColumn::ShapesOff).empty())
        row.shapesOff = internWord(shapeLists_, trace_.shapeLists, cell(TraceColumn::ShapesOff));
    trace_.mentionsHits = trace_.mentionsHits || cells[std::size_t(TraceColumn::Hit)];
    if (cells[std::size_t(TraceColumn::Hit)] && cell(TraceColumn::Hit) != "?")
        row.hitList = internWord(hitLists_, trace_.hitLists, cell(TraceColumn::Hit));
    trace_.rows.push_back(row);
}

Trace TraceParser::withEndWarnings() const {
    Trace trace = trace_;
    trace.warnings = headings_.warnings(trace.file);
    if (trace.rows.empty())
        trace.warnings.push_back({Severity::Warning, trace.file, {}, "it has no rows"});
    if (commaLine_ != 0 && decimalCommaLine_ == 0 && delimiter_ != ';')
        trace.warnings.push_back(
            {Severity::Warning, trace.file, linePlace(commaLine_),
             "commas in numbers are read as decimal marks, though all could mark thousands"});
    return trace;
}

Trace TraceParser::withoutLastLine(const QString& cause) const {
    Trace trace = withEndWarnings();
    trace.warnings.push_back({Severity::Warning, trace.file, linePlace(line_),
                              "the last line is half written and is left out: " + cause});
    return trace;
}

Trace TraceParser::finished() const {
    TraceParser ended = *this;
    ended.isLastLine_ = true;
    try {
        ended.feed("\n");
    } catch (const InputError& error) {
        if (ended.syntax_ == Syntax::Unknown)
            throw;
        return withoutLastLine(error.problem().cause);
    }
    if (ended.syntax_ == Syntax::Unknown && ended.headerProblem_)
        throw InputError(*ended.headerProblem_);
    if (!ended.pending_.empty()) {
        if (pending_.find_first_of("\r\n") != std::string::npos)
            throw InputError(trace_.file, linePlace(line_), "a quote in it never closes");
        return withoutLastLine("a quote in it never closes");
    }
    Trace trace = ended.withEndWarnings();
    if (syntax_ == Syntax::Csv && trace.rows.size() > trace_.rows.size())
        trace.warnings.push_back(
            {Severity::Warning, trace.file, linePlace(line_),
             "the last line has no line end, so it may be half written; it is read as it stands"});
    return trace;
}

} // namespace hitscope
