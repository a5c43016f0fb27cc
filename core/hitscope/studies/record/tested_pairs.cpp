#include <hitscope/studies/record/tested_pairs.h>

namespace hitscope {

void TestedPairs::add(const LoggedTest& logged) {
    const KindPair pair = std::minmax(logged.a, logged.b);
    tests_[logged.number] = {pair, logged.test};
    const auto [known, isNew] = decisions_.try_emplace(pair, Decision{logged.test});
    const auto fineness = [](const PygameTest& test) { return std::pair(test.by, -test.ratio); };
    if (fineness(logged.test) > fineness(known->second.test))
        known->second = {logged.test};
}

bool TestedPairs::countHit(int test) {
    const auto found = tests_.find(test);
    if (found == tests_.end())
        throw InputError({}, {}, QString("no earlier line defines the test %1").arg(test));
    Decision& decision = decisions_.at(found->second.first);
    if (decision.test != found->second.second)
        return false;
    ++decision.hits;
    return true;
}

std::vector<TestedPairSet> TestedPairs::listSets() const {
    std::map<PygameTest, TestedPairSet> byTest;
    for (const auto& [pair, decision] : decisions_) {
        TestedPairSet& set = byTest[decision.test];
        set.test = decision.test;
        set.pairs.insert(pair);
        set.hits += decision.hits;
    }
    auto own = byTest.extract({PygameTest::By::Other});
    std::vector<TestedPairSet> sets;
    sets.reserve(byTest.size());
    for (auto& [test, set] : byTest)
        sets.push_back(std::move(set));
    std::ranges::stable_sort(sets, std::greater(), &TestedPairSet::hits);
    if (own && sets.empty())
        sets.push_back(std::move(own.mapped()));
    else if (own)
        sets.front().pairs.merge(own.mapped().pairs);
    return sets;
}

} // namespace hitscope
