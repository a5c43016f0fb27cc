#pragma once

#include <hitscope/maps/room.h>
#include <hitscope/studies/study.h>

namespace hitscope {

struct GapsDetails {
    PreparedScene scene{};
    std::shared_ptr<const LeakStudy> study{};
    /// The one that was asked about.
    std::optional<Room> room{};
};

/// The details of its result are GapsDetails.
constexpr StudyId gapsStudyId{"gaps"};
Study gapsStudy();

/// --max-width and --reach, which `check` and `mend` take too.
std::vector<Option> leakOptions();
LeakOptions readLeakOptions(const Options& options);

/// Searches the scene's walls, for `SceneReport::leaks`. Throws InputError past a limit.
std::shared_ptr<const LeakReport> reportLeaks(const Findings& findings, const LeakOptions& options,
                                              const Progress& progress);
/// For a report that did not ask for them: null for a scene that is no map, or is past a limit.
std::shared_ptr<const LeakReport>
reportLeaksIfMap(const Findings& findings, const LeakOptions& options, const Progress& progress);

} // namespace hitscope
