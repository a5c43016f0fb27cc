// Patience diff. Its time does not grow with the square of a change, as that of Myers's does, and
// an export may add thousands of tracks.
#include <hitscope/io/line_diff.h>

#include <QHash>
#include <QList>

#include <algorithm>
#include <vector>

namespace hitscope {
namespace {

/// A line's index in each of the two texts.
struct LinePair {
    qsizetype before = 0;
    qsizetype after = 0;
};

/// The lines from `begin` up to `end` in both texts.
struct LineRange {
    LinePair begin;
    LinePair end;
};

QByteArrayList splitLines(QByteArray text) {
    QByteArrayList lines = text.replace("\r\n", "\n").split('\n');
    if (lines.back().isEmpty())
        lines.pop_back();
    return lines;
}

/// The lines that each text has just once in the range, in the order of `before`.
std::vector<LinePair> findUniqueLines(const QByteArrayList& before, const QByteArrayList& after,
                                      const LineRange& range) {
    static constexpr qsizetype repeated = -1;
    const auto indexLines = [](const QByteArrayList& lines, qsizetype from, qsizetype to) {
        QHash<QByteArray, qsizetype> places;
        for (qsizetype line = from; line < to; ++line)
            places.insert(lines[line], places.contains(lines[line]) ? repeated : line);
        return places;
    };
    const auto inBefore = indexLines(before, range.begin.before, range.end.before);
    const auto inAfter = indexLines(after, range.begin.after, range.end.after);
    std::vector<LinePair> unique;
    for (qsizetype line = range.begin.before; line < range.end.before; ++line) {
        const qsizetype partner = inAfter.value(before[line], repeated);
        if (partner != repeated && inBefore.value(before[line]) != repeated)
            unique.push_back({line, partner});
    }
    return unique;
}

/// The longest subsequence that rises in `after` too, last first.
std::vector<LinePair> keepLongestRise(const std::vector<LinePair>& pairs) {
    std::vector<int> lastOfLength;
    std::vector<int> previous;
    for (const LinePair& pair : pairs) {
        const auto place = std::ranges::lower_bound(lastOfLength, pair.after, {},
                                                    [&](int index) { return pairs[index].after; });
        const auto index = static_cast<int>(previous.size());
        previous.push_back(place == lastOfLength.begin() ? -1 : *std::prev(place));
        if (place == lastOfLength.end())
            lastOfLength.push_back(index);
        else
            *place = index;
    }
    std::vector<LinePair> kept;
    for (int index = pairs.empty() ? -1 : lastOfLength.back(); index >= 0; index = previous[index])
        kept.push_back(pairs[index]);
    return kept;
}

/// The ranges that differ, in order.
std::vector<LineRange> findChangedRanges(const QByteArrayList& before,
                                         const QByteArrayList& after) {
    std::vector<LineRange> changed;
    std::vector<LineRange> waiting{{{}, {before.size(), after.size()}}};
    while (!waiting.empty()) {
        LineRange range = waiting.back();
        waiting.pop_back();
        LinePair& begin = range.begin;
        LinePair& end = range.end;
        const auto hasBoth = [&] { return begin.before < end.before && begin.after < end.after; };
        while (hasBoth() && before[begin.before] == after[begin.after])
            begin = {begin.before + 1, begin.after + 1};
        while (hasBoth() && before[end.before - 1] == after[end.after - 1])
            end = {end.before - 1, end.after - 1};
        if (begin.before == end.before && begin.after == end.after)
            continue;
        const std::vector<LinePair> anchors =
            keepLongestRise(findUniqueLines(before, after, range));
        for (const LinePair& anchor : anchors) {
            waiting.push_back({{anchor.before + 1, anchor.after + 1}, end});
            end = anchor;
        }
        if (anchors.empty())
            changed.push_back(range);
        else
            waiting.push_back(range);
    }
    return changed;
}

QByteArray formatLineSpan(qsizetype from, qsizetype to) {
    return QByteArray::number(from < to ? from + 1 : from) + ',' + QByteArray::number(to - from);
}

} // namespace

QByteArray formatHunks(const QByteArray& before, const QByteArray& after) {
    constexpr qsizetype context = 3;
    const QByteArrayList oldLines = splitLines(before);
    const QByteArrayList newLines = splitLines(after);
    const std::vector<LineRange> changed = findChangedRanges(oldLines, newLines);
    QByteArray text;
    const auto addLines = [&](char mark, const QByteArrayList& lines, qsizetype from,
                              qsizetype to) {
        for (qsizetype line = from; line < to; ++line)
            text += mark + lines[line] + '\n';
    };
    const auto areApart = [](const LineRange& one, const LineRange& next) {
        return next.begin.before - one.end.before > 2 * context;
    };
    for (auto first = changed.begin(); first != changed.end();) {
        const auto last =
            std::min(std::adjacent_find(first, changed.end(), areApart), std::prev(changed.end()));
        const qsizetype above = std::min(context, first->begin.before);
        const qsizetype below = std::min(context, oldLines.size() - last->end.before);
        text += "@@ -" + formatLineSpan(first->begin.before - above, last->end.before + below) +
                " +" + formatLineSpan(first->begin.after - above, last->end.after + below) +
                " @@\n";
        qsizetype shown = first->begin.before - above;
        for (; first <= last; ++first) {
            addLines(' ', oldLines, shown, first->begin.before);
            addLines('-', oldLines, first->begin.before, first->end.before);
            addLines('+', newLines, first->begin.after, first->end.after);
            shown = first->end.before;
        }
        addLines(' ', oldLines, shown, shown + below);
    }
    return text;
}

} // namespace hitscope
