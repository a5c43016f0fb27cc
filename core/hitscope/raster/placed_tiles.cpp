#include <hitscope/raster/placed_tiles.h>

namespace hitscope {

PlacedTiles::PlacedTiles(std::vector<TilePlacement> placements, const std::vector<Box>& reaches,
                         QStringList names)
    : all_(std::move(placements)), names_(std::move(names)), uses_(reaches.size()) {
    constexpr int longestRun = 32;
    std::vector<BoxIndex::Item> runs;
    for (int index = 0; index < std::ssize(all_); ++index) {
        const Box box = reaches[all_[index].imageIndex].moved(all_[index].at);
        const bool joins = !runs.empty() && index - runStarts_.back() < longestRun &&
                           enclosing(runs.back().box, box).area() <= 4 * longestRun * box.area();
        if (!joins) {
            runs.push_back({box, static_cast<int>(runs.size())});
            runStarts_.push_back(index);
        }
        runs.back().box = enclosing(runs.back().box, box);
        ++uses_[all_[index].imageIndex];
    }
    runStarts_.push_back(static_cast<int>(all_.size()));
    runs_ = BoxIndex(std::move(runs));
}

std::vector<int> PlacedTiles::findRunsIn(const Box& area) const {
    std::vector<int> found;
    runs_.forEachMeeting(area, [&](const BoxIndex::Item& run) { found.push_back(run.id); });
    std::ranges::sort(found);
    return found;
}

PlacedTile PlacedTiles::describeTile(const TilePlacement& placement) const {
    PlacedTile tile{placement.cell, names_.value(placement.imageIndex)};
    for (qsizetype index = 0; index < names_.size(); ++index)
        if (names_[index] == tile.name)
            tile.uses += uses_[index];
    return tile;
}

} // namespace hitscope
