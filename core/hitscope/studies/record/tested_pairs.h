#pragma once

#include <hitscope/studies/record/game_log.h>

#include <map>
#include <set>

namespace hitscope {

/// The game's own names for two kinds of object, the lesser first.
using KindPair = std::pair<QString, QString>;

/// The pairs that a game tests in one way.
struct TestedPairSet {
    PygameTest test{};
    std::set<KindPair> pairs{};
    std::int64_t hits = 0;
};

/// Learns from a log which kinds the game tests against each other, and how. Where it tests a pair
/// in two ways, the coarser is taken for a broad phase.
class TestedPairs {
public:
    void add(const LoggedTest& logged);
    /// Counts a hit of this test, and returns false if the test is only a broad phase.
    bool countHit(int test);
    /// The set with the most hits comes first, and takes the pairs that the game tests by a
    /// function of its own.
    std::vector<TestedPairSet> listSets() const;

private:
    struct Decision {
        PygameTest test;
        std::int64_t hits = 0;
    };

    std::map<int, std::pair<KindPair, PygameTest>> tests_;
    std::map<KindPair, Decision> decisions_;
};

} // namespace hitscope
