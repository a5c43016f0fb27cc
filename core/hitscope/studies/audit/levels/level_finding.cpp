#include <hitscope/studies/audit/levels/level_finding.h>

namespace hitscope {

ArtFinding makeLevelFinding(const QString& file, const QString& level, LevelFault fault) {
    constexpr std::size_t maxListedCells = 100;
    const std::int64_t places = fault.cells.empty() ? fault.places : std::ssize(fault.cells);
    fault.cells.resize(std::min(fault.cells.size(), maxListedCells));
    std::vector<Figure> figures{
        {"places", places},
        {"check", QString(fault.check)},
        {"subject", fault.subject},
        {"layer", fault.layer.isEmpty() ? Figure::Value() : fault.layer},
        {"cell", fault.cells.empty() ? Figure::Value() : fault.cells.front()}};
    if (!fault.cells.empty())
        figures.push_back({"cells", fault.cells});
    std::ranges::move(fault.figures, std::back_inserter(figures));
    return {.file = file,
            .frame = level,
            .fault = {.kind = fault.kind,
                      .severity = fault.severity,
                      .at = fault.at,
                      .sentence = fault.sentence,
                      .suggestedFix = fault.suggestedFix,
                      .figures = std::move(figures),
                      .harm = 1},
            .cause = fault.sharedCause.isEmpty() ? QString() : fault.check + fault.sharedCause,
            .isInLevel = true};
}

} // namespace hitscope
