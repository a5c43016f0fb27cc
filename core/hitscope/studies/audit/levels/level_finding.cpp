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

void reviseRecurringCauses(std::vector<ArtFinding>& findings) {
    constexpr int leastRecurrences = 3;
    constexpr int leastLevelsOfHabit = 5;
    const auto findTileset = [](const ArtFinding& seam) { return seam.cause.section('\n', 0, -2); };
    QHash<QString, int> counts;
    QHash<QString, QSet<QString>> seamsByTileset;
    QHash<QString, QSet<QString>> levelsByCheck;
    for (const ArtFinding& finding : findings) {
        if (!finding.isInLevel)
            continue;
        const QString check = finding.check();
        if (check == "seam")
            seamsByTileset[findTileset(finding)] << finding.cause;
        else if (finding.cause.isEmpty() && finding.fault.severity > Severity::Note)
            levelsByCheck[check] << finding.title();
        else if (!finding.cause.isEmpty() && (check == "embedded" || check == "shapeless"))
            ++counts[finding.cause];
    }
    for (ArtFinding& finding : findings) {
        if (!finding.isInLevel)
            continue;
        // What is done time after time is how the game works, as with an enemy that lives in walls.
        const bool isHabit = finding.cause.isEmpty()
                                 ? levelsByCheck.value(finding.check()).size() >= leastLevelsOfHabit
                                 : counts.value(finding.cause) >= leastRecurrences;
        if (isHabit)
            finding.fault.severity = Severity::Note;
        // A tileset that was traced by hand is out of line all over, which is one cause.
        if (finding.check() == "seam" &&
            seamsByTileset[findTileset(finding)].size() >= leastRecurrences)
            finding.cause = findTileset(finding);
    }
}

} // namespace hitscope
