#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/report/findings.h>

namespace hitscope {

/// What could not be read, then the pairs, the lines and the expectations. A new kind of finding is
/// one more list here.
std::vector<FindingList> makeFindingLists(const Findings& findings);

Finding makeFinding(const Findings& findings, const PairFinding& pair);
Finding makeFinding(const Findings& findings, const LineFinding& line);
/// For the scene's expectation with this index.
Finding pinFinding(const Findings& findings, int index);

/// The "settings" and the "summary" of a report in JSON.
std::vector<Figure> settingsFigures(const Settings& settings);
std::vector<Figure> summaryFigures(const Findings& findings);

} // namespace hitscope
