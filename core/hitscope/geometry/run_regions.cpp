#include <hitscope/geometry/run_regions.h>

#include <bit>
#include <utility>

namespace hitscope {

RunRegions::RunRegions(const Bitmap& bits, bool set, bool byCorners) : byCorners_(byCorners) {
    bands_.reserve(bits.height());
    for (int y = 0; y < bits.height(); ++y) {
        addRows(y, 1);
        addRuns(bits, y, 0, set);
    }
    finish();
}

void RunRegions::addRows(int top, int height) {
    bands_.push_back({top, height, runs_.size()});
}

void RunRegions::addRun(int from, int to) {
    if (runs_.size() > bands_.back().firstRun && runs_.back().to == from)
        runs_.back().to = to;
    else if (from < to)
        runs_.push_back({from, to, static_cast<int>(runs_.size())});
}

void RunRegions::addRuns(const Bitmap& bits, int row, int left, bool set) {
    int start = 0;
    std::uint64_t inRun = 0;
    for (int x = 0; const std::uint64_t stored : bits.row(row)) {
        const std::uint64_t word = set ? stored : ~stored;
        for (std::uint64_t turns = word ^ (word << 1 | inRun); turns != 0; turns &= turns - 1) {
            const int at = std::min(x + std::countr_zero(turns), bits.width());
            if ((word & turns & -turns) != 0)
                start = at;
            else
                addRun(left + start, left + at);
        }
        inRun = word >> 63;
        x += 64;
    }
    if (inRun != 0)
        addRun(left + start, left + bits.width());
}

int RunRegions::rootOf(int run) {
    while (runs_[run].region != run)
        run = runs_[run].region = runs_[runs_[run].region].region;
    return run;
}

void RunRegions::finish() {
    const int slack = byCorners_ ? 1 : 0;
    for (std::size_t band = 1; band < bands_.size(); ++band) {
        const auto middle = static_cast<int>(bands_[band].firstRun);
        const auto end = middle + static_cast<int>(runsOf(band).size());
        for (int above = static_cast<int>(bands_[band - 1].firstRun), below = middle;
             above < middle && below < end; ++(runs_[above].to < runs_[below].to ? above : below))
            if (runs_[above].from < runs_[below].to + slack &&
                runs_[below].from < runs_[above].to + slack) {
                const auto [first, second] = std::minmax({rootOf(above), rootOf(below)});
                runs_[second].region = first;
            }
    }
    for (std::size_t band = 0, index = 0; band < bands_.size(); ++band)
        for (const std::size_t end = index + runsOf(band).size(); index < end; ++index) {
            Run& run = runs_[index];
            // The earlier run that it points to has its region's number by now.
            if (std::cmp_equal(run.region, index)) {
                run.region = static_cast<int>(regions_.size());
                regions_.emplace_back();
            } else {
                run.region = runs_[run.region].region;
            }
            const Box box{run.from, bands_[band].top, run.to - run.from, bands_[band].height};
            regions_[run.region] = {regions_[run.region].area + box.area(),
                                    enclosing(regions_[run.region].box, box)};
        }
}

std::size_t RunRegions::bandOf(int y) const {
    return std::ranges::upper_bound(bands_, y, {},
                                    [](const Band& band) { return band.top + band.height; }) -
           bands_.begin();
}

std::span<const RunRegions::Run> RunRegions::runsOf(std::size_t band) const {
    const std::size_t end = band + 1 < bands_.size() ? bands_[band + 1].firstRun : runs_.size();
    return std::span(runs_).subspan(bands_[band].firstRun, end - bands_[band].firstRun);
}

int RunRegions::at(Point pixel) const {
    const std::size_t band = bandOf(pixel.y);
    if (band == bands_.size() || bands_[band].top > pixel.y)
        return -1;
    const std::span<const Run> runs = runsOf(band);
    const auto run = std::ranges::upper_bound(runs, pixel.x, {}, &Run::to);
    return run != runs.end() && run->from <= pixel.x ? run->region : -1;
}

Bitmap withoutSpecks(Bitmap bits, std::int64_t area) {
    if (area <= 0)
        return bits;
    const Box inner = bits.box().grown(-1);
    for (const bool set : {true, false}) {
        const RunRegions found(bits, set, set);
        found.forEachRun(bits.box(), [&](const Box& run, int number) {
            const RunRegions::Region& region = found.regions()[number];
            if (region.area <= area && (set || inner.encloses(region.box)))
                bits.fill(run, !set);
        });
    }
    return bits;
}

} // namespace hitscope
