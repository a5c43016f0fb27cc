#include "section.h"

#include <algorithm>

namespace hitscope::bench {
namespace {

std::vector<Section>& registeredSections() {
    static std::vector<Section> all;
    return all;
}

} // namespace

void Run::addMissing(const std::string& what) {
    if (std::ranges::find(missing, what) == missing.end())
        missing.push_back(what);
}

bool registerSection(const char* name, void (*measure)(Run&)) noexcept {
    registeredSections().push_back({name, measure});
    return true;
}

std::vector<Section> sections() {
    std::vector<Section> sorted = registeredSections();
    std::ranges::sort(sorted, {}, &Section::name);
    return sorted;
}

} // namespace hitscope::bench
