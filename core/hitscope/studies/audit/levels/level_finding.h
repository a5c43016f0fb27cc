#pragma once

#include <hitscope/studies/audit/art_finding.h>

namespace hitscope {

/// One cause in one level or scene, with all its places.
struct LevelFault {
    /// Which rule found it, as JSON has it: "missing", "seam", …
    const char* check = "";
    ArtFaultKind kind = ArtFaultKind::Collider;
    Severity severity = Severity::Warning;
    QString layer{};
    /// The tile, object or node to fix.
    QString subject{};
    /// The first place, in the world.
    Box at{};
    /// Of a fault in tiles. The first is at that place.
    std::vector<Point> cells{};
    /// Of any other fault.
    std::int64_t places = 1;
    QString sentence{};
    QString suggestedFix{};
    std::vector<Figure> figures{};
    /// Alike for the faults of other levels that the same edit fixes. Empty when there is none.
    QString sharedCause{};
};

/// `level` is its name in a file that may hold several.
ArtFinding makeLevelFinding(const QString& file, const QString& level, LevelFault fault);

/// Revises the findings whose cause turns up again and again among all the levels.
void reviseRecurringCauses(std::vector<ArtFinding>& findings);

} // namespace hitscope
