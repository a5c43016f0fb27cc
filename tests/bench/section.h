#pragma once

#include <string>
#include <vector>

namespace hitscope::bench {

struct Figure {
    std::string name;
    double value = 0;
    std::string unit;
};

/// One run of the benchmark: what was asked for, and what the sections have found.
struct Run {
    /// All sections together must end within 45 s.
    bool quick = false;

    std::vector<Figure> ratios;
    std::vector<Figure> figures;
    std::vector<std::string> missing;
    std::vector<std::string> failures;

    /// The peer's time over ours, or our error over the peer's.
    void addRatio(const std::string& name, double value) { ratios.push_back({name, value, "x"}); }
    void addFigure(const std::string& name, double value, const std::string& unit) {
        figures.push_back({name, value, unit});
    }
    /// A peer or an input that this machine lacks.
    void addMissing(const std::string& what);
    /// Such as an answer that differs from the peer's. The program then exits with 1.
    void addFailure(const std::string& what) { failures.push_back(what); }
};

struct Section {
    std::string name;
    void (*measure)(Run&) = nullptr;
};

bool registerSection(const char* name, void (*measure)(Run&)) noexcept;
/// In the order of their names.
std::vector<Section> sections();

} // namespace hitscope::bench

/// Makes `void function(Run&)` a section, which `--filter` selects by `name`.
#define HITSCOPE_BENCH_SECTION(name, function)                                                     \
    [[maybe_unused]] static const bool function##Registered =                                      \
        hitscope::bench::registerSection(name, function);
