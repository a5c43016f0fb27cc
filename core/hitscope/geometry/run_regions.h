#pragma once

#include <hitscope/pixel/bitmap.h>

namespace hitscope {

/// Connected pixels, kept as runs along rows, so that time and memory follow their edges and not
/// their area.
class RunRegions {
public:
    struct Region {
        std::int64_t area = 0;
        Box box{};
    };

    /// With `byCorners`, pixels that meet only at a corner are connected.
    explicit RunRegions(bool byCorners) : byCorners_(byCorners) {}
    /// Of the pixels that are `set`, or of those that are not.
    RunRegions(const Bitmap& bits, bool set, bool byCorners);

    /// Begins `height` rows that are all alike, right under the last. Their runs follow from the
    /// left.
    void addRows(int top, int height);
    void addRun(int from, int to);
    /// Adds the runs of a row of `bits`, whose left edge is at `left`.
    void addRuns(const Bitmap& bits, int row, int left, bool set);
    /// Numbers the regions, in reading order. It comes between the last run and the first question.
    void finish();

    std::size_t runCount() const { return runs_.size(); }
    const std::vector<Region>& regions() const { return regions_; }
    /// -1 for a pixel in no region.
    int at(Point pixel) const;

    /// Calls `visit(box, region)` for each run that meets `area`.
    template <typename Visit>
    void forEachRun(const Box& area, const Visit& visit) const {
        for (std::size_t band = bandOf(area.y);
             band < bands_.size() && bands_[band].top < area.bottom(); ++band)
            for (const Run& run : runsOf(band))
                if (const Box box{run.from, bands_[band].top, run.to - run.from,
                                  bands_[band].height};
                    box.meets(area))
                    visit(box, run.region);
    }

private:
    struct Run {
        int from = 0;
        int to = 0;
        /// Until `finish`, an earlier run of its region, or itself.
        int region = 0;
    };
    struct Band {
        int top = 0;
        int height = 0;
        std::size_t firstRun = 0;
    };

    /// The first that reaches below this row's top.
    std::size_t bandOf(int y) const;
    std::span<const Run> runsOf(std::size_t band) const;
    int rootOf(int run);

    bool byCorners_;
    std::vector<Band> bands_;
    std::vector<Run> runs_;
    std::vector<Region> regions_;
};

/// Without the regions, set or clear, of at most `area` pixels. A clear one at the bitmap's edge
/// may lead on, and stays.
Bitmap withoutSpecks(Bitmap bits, std::int64_t area);

} // namespace hitscope
