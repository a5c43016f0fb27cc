#pragma once

#include <hitscope/sight/line.h>

#include <map>

namespace hitscope {

struct PairFinding {
    /// Indices of sprites; `a` is the earlier.
    int a = 0;
    int b = 0;
    PairResult result{};

    friend bool operator==(const PairFinding&, const PairFinding&) = default;
};

struct LineFinding {
    ObjectRef from{};
    ObjectRef to{};
    SightLine line{};
    LineResult result{};

    friend bool operator==(const LineFinding&, const LineFinding&) = default;
};

/// Whether an expectation holds, by the test that it names. One that is undecided does not hold.
struct Judgement {
    bool holds = false;
    /// The first pixel in contact, or the first obstacle pixel.
    std::optional<Point> first{};
    std::int64_t area = 0;

    friend bool operator==(const Judgement&, const Judgement&) = default;
};

/// What only the walk itself can tell about a pinned walk that does not hold.
struct WalkPinNote {
    /// Empty unless it is undecided.
    QString doubt{};
    bool failsInEngineFile = false;
};

struct Tally {
    int found = 0;
    int missed = 0;
    int clear = 0;
    int phantom = 0;
    int detected = 0;
    int filtered = 0;

    int total() const { return found + missed + clear + phantom + detected + filtered; }
};

/// Every answer for one state of a scene.
struct Findings {
    PreparedScene scene{};
    /// By the scene's order of `a`, then of `b`.
    std::vector<PairFinding> pairs{};
    std::vector<LineFinding> lines{};
    /// One for each of the scene's expectations.
    std::vector<Judgement> judgements{};
    /// By the index of the expectation, for each pinned walk.
    std::map<int, WalkPinNote> walkNotes{};

    Tally pairTally() const;
    Tally lineTally() const;
    /// How many expectations do not hold.
    int failedExpectations() const;
    /// Empty unless the expectation with this index depends on something that could not be read or
    /// is not modelled.
    QString whyUndecided(int expectation) const;
    /// Whether it would hold with the scene's shapes, and fails with those in an engine's file,
    /// which the game loads.
    bool failsInEngineFile(int expectation) const;
    /// Why the scene's engine might answer otherwise; empty when it would not.
    QString approximationOf(const PairFinding& pair) const;
    QString approximationOf(const LineFinding& line) const;
    /// Under `canvas`, the verdict with smoothing on, where that is another.
    std::optional<Verdict> smoothedVerdict(const PairFinding& pair) const;
    std::optional<Verdict> smoothedVerdict(const LineFinding& line) const;
};

/// Names what could not be read and might change the answer for these two; empty when nothing
/// might. `first` is the first solid pixel that the test found.
QString doubtAbout(const PreparedScene& scene, Question question, ObjectRef a, ObjectRef b,
                   std::optional<Point> first);

/// Tests every pair and line. Answers in `earlier` that the edits since cannot have changed are
/// kept. Throws InputError past the limit on pairs or lines.
Findings findAll(const PreparedScene& scene, const Progress& progress = {},
                 const Findings* earlier = nullptr);

} // namespace hitscope
