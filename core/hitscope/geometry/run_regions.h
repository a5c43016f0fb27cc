#pragma once

#include <hitscope/pixel/bitmap.h>

#include <functional>

namespace hitscope {

/// Connected-component labelling, by union-find over the runs of each row. Time and memory follow
/// the length of the regions' edges and not their area.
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
    /// Numbers the regions, in reading order. Call it after the last run and before the first
    /// query.
    void finish();

    std::size_t runCount() const { return runs_.size(); }
    const std::vector<Region>& regions() const { return regions_; }
    /// -1 for a pixel in no region.
    int at(Point pixel) const;

    /// Calls `visit(box, region)` for each run that meets `area`.
    template <typename Visit>
    void forEachRun(const Box& area, const Visit& visit) const {
        for (std::size_t index = findBand(area.y); index < bands_.size(); ++index) {
            const Band& band = bands_[index];
            if (band.top >= area.bottom())
                break;
            for (const Run& run : runsInBand(index)) {
                const Box box{run.from, band.top, run.to - run.from, band.height};
                if (box.meets(area))
                    visit(box, run.region);
            }
        }
    }

    /// A bitmap of `area`, set in each region for which `isWanted(region)`.
    template <typename IsWanted>
    Bitmap toBitmap(const Box& area, const IsWanted& isWanted) const {
        Bitmap bits(area.width, area.height);
        forEachRun(area, [&](const Box& run, int region) {
            if (isWanted(region))
                bits.fill(run.moved(-area.topLeft()));
        });
        return bits;
    }

private:
    struct Run {
        int from = 0;
        int to = 0;
        /// Until `finish`, its union-find parent: an earlier run of its region, or itself.
        int region = 0;
    };
    /// Consecutive rows that have the same runs.
    struct Band {
        int top = 0;
        int height = 0;
        std::size_t firstRun = 0;
    };

    /// The band that holds row `y`, or else the next one below it.
    std::size_t findBand(int y) const;
    std::span<const Run> runsInBand(std::size_t band) const;
    int findRoot(int run);
    void uniteWithBandAbove(std::size_t band);
    void numberRegions();

    bool byCorners_;
    std::vector<Band> bands_;
    std::vector<Run> runs_;
    std::vector<Region> regions_;
};

/// The connected regions of set pixels, numbered from the largest down.
class PixelPieces {
public:
    /// With `byCorners`, pixels that meet only at a corner are one piece.
    PixelPieces(const Bitmap& bits, bool byCorners);

    const std::vector<int>& sizes() const { return sizes_; }
    /// -1 for a clear pixel.
    int at(Point pixel) const;
    Bitmap bits(const std::function<bool(int piece)>& wanted) const;
    Bitmap largest() const;

private:
    Box box_;
    RunRegions regions_;
    /// Each region's number as a piece.
    std::vector<int> ranks_;
    std::vector<int> sizes_;
};

/// Removes the regions, set or clear, of at most `area` pixels. A clear region at the edge may
/// continue outside the bitmap, and is kept.
Bitmap withoutSpecks(Bitmap bits, std::int64_t area);

} // namespace hitscope
