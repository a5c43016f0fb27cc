#include <hitscope/studies/offset_map/box_map.h>

#include <hitscope/collision/separation.h>

namespace hitscope {

OffsetMap mapBoxTest(const StrideScan& scan, const std::vector<Raster>& framesOfA,
                     const std::vector<Raster>& framesOfB, const Progress& progress) {
    OffsetMap map{.moves = scan.moves, .hitMoves = scan.touchingMoves, .hits = scan.touching};
    WrongMoves& phantom = map.phantom;
    phantom.moves = scan.boxOnlyMoves;
    phantom.count = scan.cases - scan.touching;
    for (int a = 0; a < std::ssize(framesOfA); ++a)
        for (int b = 0; b < std::ssize(framesOfB); ++b) {
            const auto gap = findWidestGapWithinBoxes(framesOfA[a], framesOfB[b], progress);
            if (gap && (!phantom.worst || gap->distance > phantom.size)) {
                phantom.worst = {gap->move, a, b};
                phantom.size = gap->distance;
            }
        }
    return map;
}

} // namespace hitscope
