#pragma once

#include <hitscope/report/findings.h>

#include <map>

namespace hitscope {

class Walk;

struct WalkJudgement {
    Judgement judgement{};
    WalkPinNote note{};
};

/// Judges the pinned walks of one scene. Each body is walked once.
class WalkPinJudge {
public:
    explicit WalkPinJudge(const PreparedScene& scene) : scene_(scene) {}

    WalkJudgement judge(const Expectation& pin, const Progress& progress);

private:
    WalkJudgement judgeWithOwnShapes(const Expectation& pin, const Progress& progress);

    PreparedScene scene_;
    std::map<QString, std::shared_ptr<const Walk>> walks_;
    /// For the scene with the shapes that the game loads. It holds null when those are the same.
    std::optional<std::shared_ptr<WalkPinJudge>> inGame_;
};

/// Whether all that a walk depends on is the same in both.
bool haveSameWalks(const Scene& one, const Scene& other);
/// "hero should be able to reach exit, but now it cannot."
QString walkPinSentence(const Expectation& pin, const Judgement& judgement);

} // namespace hitscope
