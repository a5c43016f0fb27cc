#include <hitscope/geometry/run_regions.h>

#include <hitscope/geometry/runs.h>

#include <numeric>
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
    forEachRunInRow(bits, row, set, [&](int from, int to) { addRun(left + from, left + to); });
}

void RunRegions::finish() {
    for (std::size_t band = 1; band < bands_.size(); ++band)
        uniteWithBandAbove(band);
    numberRegions();
}

// With path halving.
int RunRegions::findRoot(int run) {
    while (runs_[run].region != run) {
        const int parent = runs_[run].region;
        const int grandparent = runs_[parent].region;
        runs_[run].region = grandparent;
        run = grandparent;
    }
    return run;
}

void RunRegions::uniteWithBandAbove(std::size_t band) {
    const int diagonalReach = byCorners_ ? 1 : 0;
    const auto aboveEnd = static_cast<int>(bands_[band].firstRun);
    const int belowEnd = aboveEnd + static_cast<int>(runsInBand(band).size());
    auto above = static_cast<int>(bands_[band - 1].firstRun);
    int below = aboveEnd;
    while (above < aboveEnd && below < belowEnd) {
        const Run& upper = runs_[above];
        const Run& lower = runs_[below];
        if (upper.from < lower.to + diagonalReach && lower.from < upper.to + diagonalReach) {
            const int upperRoot = findRoot(above);
            const int lowerRoot = findRoot(below);
            runs_[std::max(upperRoot, lowerRoot)].region = std::min(upperRoot, lowerRoot);
        }
        // The run that ends first can touch no later one.
        if (upper.to < lower.to)
            ++above;
        else
            ++below;
    }
}

void RunRegions::numberRegions() {
    std::size_t index = 0;
    for (std::size_t band = 0; band < bands_.size(); ++band)
        for (const std::size_t end = index + runsInBand(band).size(); index < end; ++index) {
            Run& run = runs_[index];
            const bool isRoot = std::cmp_equal(run.region, index);
            if (isRoot) {
                run.region = static_cast<int>(regions_.size());
                regions_.emplace_back();
            } else {
                // Its parent is an earlier run, which has its region's number by now.
                run.region = runs_[run.region].region;
            }
            const Box box{run.from, bands_[band].top, run.to - run.from, bands_[band].height};
            Region& region = regions_[run.region];
            region.area += box.area();
            region.box = enclosing(region.box, box);
        }
}

std::size_t RunRegions::findBand(int y) const {
    return std::ranges::upper_bound(bands_, y, {},
                                    [](const Band& band) { return band.top + band.height; }) -
           bands_.begin();
}

std::span<const RunRegions::Run> RunRegions::runsInBand(std::size_t band) const {
    const std::size_t end = band + 1 < bands_.size() ? bands_[band + 1].firstRun : runs_.size();
    return std::span(runs_).subspan(bands_[band].firstRun, end - bands_[band].firstRun);
}

int RunRegions::at(Point pixel) const {
    const std::size_t band = findBand(pixel.y);
    if (band == bands_.size() || bands_[band].top > pixel.y)
        return -1;
    const std::span<const Run> runs = runsInBand(band);
    const auto run = std::ranges::upper_bound(runs, pixel.x, {}, &Run::to);
    return run != runs.end() && run->from <= pixel.x ? run->region : -1;
}

PixelPieces::PixelPieces(const Bitmap& bits, bool byCorners)
    : box_(bits.box()), regions_(bits, true, byCorners), ranks_(regions_.regions().size()) {
    const auto regionSize = [this](int region) {
        return static_cast<int>(regions_.regions()[region].area);
    };
    std::vector<int> order(ranks_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), regionSize);
    for (const int region : order) {
        ranks_[region] = static_cast<int>(sizes_.size());
        sizes_.push_back(regionSize(region));
    }
}

int PixelPieces::at(Point pixel) const {
    const int region = regions_.at(pixel);
    return region < 0 ? region : ranks_[region];
}

Bitmap PixelPieces::bits(const std::function<bool(int)>& wanted) const {
    return regions_.toBitmap(box_, [&](int region) { return wanted(ranks_[region]); });
}

Bitmap PixelPieces::largest() const {
    return bits([](int piece) { return piece == 0; });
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
