#include "timing.h"

#include <QFile>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>

namespace hitscope::bench {
namespace {

class TimeCollector : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context&) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs)
            seconds.push_back(run.cpu_accumulated_time / static_cast<double>(run.iterations));
    }

    std::vector<double> seconds;
};

std::vector<double> timeRound(const std::vector<Contender>& contenders,
                              const std::vector<std::int64_t>& calls) {
    for (std::size_t i = 0; i < contenders.size(); ++i)
        benchmark::RegisterBenchmark("contender", [&work = contenders[i]](benchmark::State& state) {
            for ([[maybe_unused]] const auto call : state) {
                std::int64_t answer = work();
                benchmark::DoNotOptimize(answer);
            }
        })->Iterations(calls[i]);
    TimeCollector collector;
    benchmark::RunSpecifiedBenchmarks(&collector, "contender");
    benchmark::ClearRegisteredBenchmarks();
    return collector.seconds;
}

} // namespace

std::vector<double> race(const Run& run, const std::vector<Contender>& contenders) {
    return race(run.quick ? 5 : 21, contenders);
}

std::vector<double> race(int rounds, const std::vector<Contender>& contenders) {
    constexpr double turnSeconds = 0.002;

    std::vector<std::int64_t> calls(contenders.size(), 1);
    std::vector<double> best = timeRound(contenders, calls);
    for (int round = 1; round < rounds; ++round) {
        for (std::size_t i = 0; i < best.size(); ++i)
            calls[i] = 1 + static_cast<std::int64_t>(turnSeconds / std::max(best[i], 1e-7));
        const std::vector<double> seconds = timeRound(contenders, calls);
        for (std::size_t i = 0; i < best.size(); ++i)
            best[i] = std::min(best[i], seconds[i]);
    }
    return best;
}

double geometricMean(const std::vector<double>& values) {
    double logs = 0;
    for (const double value : values)
        logs += std::log(value);
    return std::exp(logs / static_cast<double>(values.size()));
}

std::optional<double> peakMegabytes() {
    QFile status("/proc/self/status");
    const QByteArray text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
    const qsizetype at = text.indexOf("VmHWM:");
    return at < 0
               ? std::nullopt
               : std::optional(text.mid(at + 6, 30).simplified().split(' ')[0].toDouble() / 1024);
}

void resetPeakMemory() {
    if (QFile control("/proc/self/clear_refs");
        control.exists() && control.open(QIODevice::WriteOnly))
        control.write("5");
}

} // namespace hitscope::bench
