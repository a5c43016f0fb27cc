#pragma once

#include <hitscope/raster/box_index.h>
#include <hitscope/scene/picture.h>

#include <span>

namespace hitscope {

struct TilePlacement {
    Point at{};
    /// Which of the layer's different tiles it is.
    std::uint32_t imageIndex = 0;
    /// Its column and row in the editor.
    Point cell{};
};

/// Where a layer's tiles lie, whatever is drawn or tested for them.
class PlacedTiles {
public:
    /// `reaches` has, for each different tile, the bounding box of its art, its shapes and its
    /// cell. `names` is empty, or has what its editor calls it.
    PlacedTiles(std::vector<TilePlacement> placements, const std::vector<Box>& reaches,
                QStringList names);

    std::span<const TilePlacement> all() const { return all_; }
    const QStringList& names() const { return names_; }
    /// Neighbours in drawing order are indexed together, which keeps the index small and the order
    /// easy to restore.
    const BoxIndex& runs() const { return runs_; }
    std::span<const TilePlacement> run(int index) const {
        return all().subspan(runStarts_[index], runStarts_[index + 1] - runStarts_[index]);
    }
    /// The runs that meet the area, in drawing order.
    std::vector<int> findRunsIn(const Box& area) const;
    PlacedTile describeTile(const TilePlacement& placement) const;

private:
    std::vector<TilePlacement> all_;
    QStringList names_;
    std::vector<int> uses_;
    std::vector<int> runStarts_;
    BoxIndex runs_;
};

} // namespace hitscope
