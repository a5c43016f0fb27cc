#include <hitscope/formats/trace/trace_headings.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/trace/trace_cells.h>

#include <QRegularExpression>

namespace hitscope {
namespace {

constexpr std::size_t maxUnusedHeadings = 20;

/// Matches common synonyms of the columns, which a spelling suggestion would not find.
QString guessTraceColumn(const QString& heading) {
    constexpr std::array<std::pair<const char*, const char*>, 7> spellings{{
        {"rotation", "^(r$|rot|ang|deg|rad(ians?)?$|heading|theta)"},
        {"scaleY", "^(sy$|(image)?yscale)"},
        {"scaleX", "^(sx$|(image)?xscale|scale$|zoom)"},
        {"flipY", "^((flip|mirror)(ped|ed)?[yv]|[yv]flip)"},
        {"flipX", "^(flip|mirror|[xh]flip|facing)"},
        {"frame", "^(frame|anim|imageindex)"},
        {"hit", "^(hit(s|ids?)?$|colli|touch)"},
    }};
    const QString letters = heading.toLower().remove(QRegularExpression("[^a-z]"));
    for (const auto& [column, pattern] : spellings)
        if (letters.contains(QRegularExpression(pattern)))
            return column;
    return {};
}

} // namespace

void TraceHeadings::add(std::string_view heading, int line) {
    if (const auto column = findTraceColumn(heading)) {
        if (const char* name = traceColumnNames[static_cast<std::size_t>(*column)];
            !used_.contains(name))
            used_ << name;
        return;
    }
    const QString name = QString::fromUtf8(heading);
    if (!name.isEmpty() && unused_.size() <= maxUnusedHeadings &&
        std::ranges::count(unused_, name, &std::pair<QString, int>::first) == 0)
        unused_.emplace_back(name, line);
}

Problems TraceHeadings::warnings(const QString& file) const {
    // Only absent columns are suggested: "vx" is no typo of "x" in a trace that has "x".
    QStringList absent(traceColumnNames.begin(), traceColumnNames.end());
    absent.removeIf([&](const QString& name) { return used_.contains(name); });
    Problems notes;
    for (const auto& [name, line] : unused_) {
        QString cause = "more columns than these are not used";
        if (notes.size() != maxUnusedHeadings) {
            const QString meant = guessTraceColumn(name);
            const QString suggestion = didYouMean(absent.contains(meant) ? meant : name, absent);
            cause = "the column " + inQuotes(name) + " is not used" + suggestion;
        }
        notes.push_back({Severity::Warning, file, QString("line %1").arg(line), cause});
    }
    return notes;
}

} // namespace hitscope
