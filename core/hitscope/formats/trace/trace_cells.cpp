#include <hitscope/formats/trace/trace_cells.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/base/problem.h>
#include <hitscope/io/json_field.h>

namespace hitscope {
namespace {

[[noreturn]] void refuseCells(const QString& cause) {
    throw InputError({}, {}, cause);
}

[[noreturn]] void refuseObject(const char* expected, std::string_view rest) {
    const QString found = rest.empty()
                              ? "the line ends"
                              : "it has " + inQuotes(QString::fromUtf8(rest.substr(0, 20)));
    refuseCells(QString("each line must be one whole JSON object, but %1 where %2 should be")
                    .arg(found, expected));
}

void skipBlanks(std::string_view& rest) {
    while (!rest.empty() && (rest.front() == ' ' || rest.front() == '\t'))
        rest.remove_prefix(1);
}

bool takeCharacter(std::string_view& rest, char expected) {
    skipBlanks(rest);
    if (!rest.starts_with(expected))
        return false;
    rest.remove_prefix(1);
    return true;
}

/// A string with its quotes and escapes as written.
std::string_view takeQuoted(std::string_view& rest) {
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != '"')
        end += rest[end] == '\\' ? 2 : 1;
    if (end >= rest.size())
        refuseObject("a closing quote", {});
    const std::string_view quoted = rest.substr(0, end + 1);
    rest.remove_prefix(end + 1);
    return quoted;
}

void skipNested(std::string_view& rest) {
    int depth = 0;
    do {
        if (rest.empty())
            refuseObject("a closing bracket", rest);
        if (rest.front() == '"') {
            takeQuoted(rest);
            continue;
        }
        if (rest.front() == '[' || rest.front() == '{')
            ++depth;
        else if (rest.front() == ']' || rest.front() == '}')
            --depth;
        rest.remove_prefix(1);
        if (depth > limits::nesting)
            refuseCells(QString("it nests deeper than the limit of %1").arg(limits::nesting));
    } while (depth > 0);
}

} // namespace

std::optional<TraceColumn> findTraceColumn(std::string_view heading) {
    QByteArray letters;
    for (const char letter : heading.substr(0, heading.find_first_of("([")))
        if (std::string_view(" \t_-#\xc2\xa0").find(letter) == std::string_view::npos)
            letters += letter;
    for (std::size_t column = 0; column < traceColumnNames.size(); ++column)
        if (letters.compare(traceColumnNames[column], Qt::CaseInsensitive) == 0)
            return static_cast<TraceColumn>(column);
    return std::nullopt;
}

std::string_view trimCell(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\xc2\xa0";
    while (!text.empty() &&
           (text.front() == ' ' || text.front() == '\t' || text.starts_with(noBreakSpace)))
        text.remove_prefix(text.front() == noBreakSpace.front() ? 2 : 1);
    while (!text.empty() &&
           (text.back() == ' ' || text.back() == '\t' || text.ends_with(noBreakSpace)))
        text.remove_suffix(text.back() == noBreakSpace.back() ? 2 : 1);
    return text;
}

std::optional<CellSplitter::Record> CellSplitter::splitRecord(std::string_view text,
                                                              char delimiter) {
    fields_.clear();
    ownedCells_.clear();
    Record record;
    const auto fieldEnd = [&](std::size_t from) {
        while (from < text.size() && text[from] != delimiter && text[from] != '\n' &&
               text[from] != '\r')
            ++from;
        return from;
    };
    for (std::size_t at = 0;; ++at) {
        while (at < text.size() && text[at] == ' ')
            ++at;
        std::size_t start = at;
        std::optional<std::string_view> quoted;
        if (at < text.size() && text[at] == '"') {
            std::size_t close = text.find('"', at + 1);
            while (close != std::string_view::npos && text.substr(close).starts_with("\"\""))
                close = text.find('"', close + 2);
            if (close == std::string_view::npos)
                return std::nullopt;
            quoted = text.substr(at + 1, close - at - 1);
            record.lines += static_cast<int>(std::ranges::count(*quoted, '\n'));
            if (quoted->find('"') != std::string_view::npos)
                quoted = storeCell(
                    QByteArrayView(*quoted).toByteArray().replace("\"\"", "\"").toStdString());
            start = close + 1;
        }
        at = fieldEnd(start);
        if (at == text.size())
            return std::nullopt;
        const std::string_view plain = trimCell(text.substr(start, at - start));
        if (quoted && !plain.empty())
            refuseCells("a quote opens a cell and does not close it at its end; write a quote "
                        "within a cell as two");
        fields_.push_back(quoted ? trimCell(*quoted) : plain);
        if (text[at] != delimiter) {
            record.bytes = at + 1;
            return record;
        }
    }
}

std::string_view CellSplitter::takeString(std::string_view& rest) {
    const std::string_view quoted = takeQuoted(rest);
    if (quoted.find('\\') == std::string_view::npos)
        return quoted.substr(1, quoted.size() - 2);
    try {
        const JsonFile string = parseJson(QByteArrayView(quoted).toByteArray(), {});
        return storeCell(JsonField(string).utf8());
    } catch (const InputError& error) {
        refuseCells(error.problem().cause);
    }
}

std::string_view CellSplitter::takeScalar(std::string_view& rest) {
    skipBlanks(rest);
    if (rest.starts_with('"'))
        return takeString(rest);
    std::size_t end = 0;
    while (end < rest.size() && rest[end] != ',' && rest[end] != '}' && rest[end] != ']' &&
           rest[end] > ' ')
        ++end;
    if (end == 0 || rest.front() == '[' || rest.front() == '{')
        refuseObject("a number or a string", rest);
    const std::string_view word = rest.substr(0, end);
    rest.remove_prefix(end);
    return word == "null" ? std::string_view() : word;
}

std::string_view CellSplitter::takeList(std::string_view& rest) {
    if (takeCharacter(rest, ']'))
        return {};
    std::string items;
    do
        items.append(takeScalar(rest)).push_back('\n');
    while (takeCharacter(rest, ','));
    if (!takeCharacter(rest, ']'))
        refuseObject("a comma or ]", rest);
    return storeCell(std::move(items));
}

TraceCells CellSplitter::splitObject(std::string_view line) {
    ownedCells_.clear();
    changedKeys_.clear();
    TraceCells cells;
    if (!takeCharacter(line, '{'))
        refuseObject("{", line);
    for (std::size_t member = 0; !takeCharacter(line, '}'); ++member) {
        if (member > 0 && !takeCharacter(line, ','))
            refuseObject("a comma or }", line);
        // A game that prints by hand may well leave a comma at the end.
        if (takeCharacter(line, '}'))
            break;
        if (!line.starts_with('"'))
            refuseObject("a key in double quotes", line);
        const std::string_view key = takeString(line);
        keys_.resize(std::max(keys_.size(), member + 1));
        if (keys_[member].first != key) {
            keys_[member] = {std::string(key), findTraceColumn(key)};
            changedKeys_.push_back(key);
        }
        if (!takeCharacter(line, ':'))
            refuseObject("a colon", line);
        skipBlanks(line);
        const std::optional<TraceColumn> column = keys_[member].second;
        if (!column && (line.starts_with('[') || line.starts_with('{'))) {
            skipNested(line);
            continue;
        }
        const bool takesList = column == TraceColumn::Hit || column == TraceColumn::ShapesOn ||
                               column == TraceColumn::ShapesOff;
        const bool isList = takesList && takeCharacter(line, '[');
        const std::string_view value = isList ? takeList(line) : takeScalar(line);
        if (!column)
            continue;
        std::optional<std::string_view>& cell = cells[static_cast<std::size_t>(*column)];
        if (cell)
            refuseCells("it gives " + inQuotes(QString::fromUtf8(key)) + " twice");
        cell = value;
    }
    if (!trimCell(line).empty())
        refuseObject("the line's end", line);
    return cells;
}

} // namespace hitscope
