#include <hitscope/studies/audit/sheet_faults.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/atlas/atlas.h>

namespace hitscope {
namespace {

/// The connected pieces of what can be seen in a cell.
RunRegions findVisiblePieces(const Frame& frame) {
    return {solidBits(frame.picture->read(frame.picture->box()), maxInvisibleAlpha + 1), true,
            true};
}

/// The box, in the next cell, of a small piece that is joined across the border to a much larger
/// one. Two figures that both fill their cells touch there too, and are of one size.
std::optional<Box> findSpiltPiece(const Frame& frame, const Frame& next, Point step) {
    const RunRegions own = findVisiblePieces(frame);
    const RunRegions others = findVisiblePieces(next);
    const Box box = frame.picture->box();
    const Point shift{step.x * box.width, step.y * box.height};
    const Box edge = intersection(box, box.moved(shift - step));
    Box spilt;
    for (int y = edge.y; y < edge.bottom(); ++y)
        for (int x = edge.x; x < edge.right(); ++x) {
            const int source = own.at({x, y});
            const int piece = others.at(Point{x, y} + step - shift);
            if (source < 0 || piece < 0)
                continue;
            const RunRegions::Region& region = others.regions()[piece];
            const std::int64_t sourceArea = own.regions()[source].area;
            // Some sheets fill their unused cells with a solid colour.
            if (region.area * 4 > sourceArea || ratio(sourceArea, box.area()) > 0.9)
                return std::nullopt;
            spilt = enclosing(spilt, region.box);
        }
    const bool isShallow = 3 * (step.x != 0 ? spilt.width : spilt.height) <= longerSide(box);
    return spilt.empty() || !isShallow ? std::nullopt : std::optional(spilt);
}

ArtFault makeSpillFault(const Box& at, Point step, const Frame& next) {
    const char* side = step.x > 0 ? "right" : "left";
    if (step.x == 0)
        side = step.y > 0 ? "bottom" : "top";
    const std::int64_t depth = step.x != 0 ? at.width : at.height;
    return {.kind = ArtFaultKind::Spill,
            .at = at,
            .sentence = QString("Its art crosses the %1 border of its cell by %2 px. That part is "
                                "cut off, and shows in frame %3.")
                            .arg(side, grouped(depth), next.name),
            .suggestedFix = "Make the cells larger, or move the art into its cell.",
            .figures = {{"depth", depth}, {"into", next.name}},
            .probe = at,
            .harm = ratio(depth, longerSide(next.picture->box()))};
}

bool isPlainCell(const Frame& frame) {
    return frame.picture && isCutFromPage(frame) && !frame.isTrimmed && frame.variantOf < 0;
}

} // namespace

void ignoreUnusedCells(std::vector<AuditedFrame>& cells, const Art& art) {
    const auto isUsed = [](const AuditedFrame& cell) { return cell.measures.area > 0; };
    const auto isEmptyFault = [](const ArtFault& fault) {
        return fault.kind == ArtFaultKind::Empty;
    };
    const auto sharesRow = [&](std::size_t one, std::size_t other) {
        return other < cells.size() &&
               art.frames[one].place->region.stored.y == art.frames[other].place->region.stored.y;
    };
    if (std::ranges::none_of(cells, isUsed))
        return;
    for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
        end = first + 1;
        if (isUsed(cells[first]))
            continue;
        while (sharesRow(first, end) && !isUsed(cells[end]))
            ++end;
        const bool isAtRowEnd = !sharesRow(first, first - 1) || !sharesRow(first, end);
        for (AuditedFrame& cell : std::span(cells).subspan(first, end - first)) {
            if (isAtRowEnd) {
                std::erase_if(cell.faults, isEmptyFault);
            } else if (end - first > 1) {
                const auto fault = std::ranges::find_if(cell.faults, isEmptyFault);
                if (fault != cell.faults.end())
                    fault->severity = Severity::Note;
            }
        }
    }
}

void addSpillFaults(std::vector<AuditedFrame>& cells, const Art& art) {
    const auto locate = [&](std::size_t index, Point step) {
        const FramePlace& place = *art.frames[index].place;
        const Box& box = place.region.stored;
        return std::array{place.page, box.x + step.x * box.width, box.y + step.y * box.height,
                          box.width, box.height};
    };
    std::map<std::array<int, 5>, std::size_t> byPlace;
    for (std::size_t index = 0; index < cells.size(); ++index)
        if (isPlainCell(art.frames[index]) && cells[index].measures.area > 0 &&
            cells[index].use == ArtUse::Sprite)
            byPlace.try_emplace(locate(index, {}), index);
    for (const auto& [place, index] : byPlace)
        for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            const Box box = art.frames[index].picture->box();
            const auto next = byPlace.find(locate(index, step));
            const bool touchesBorder = !box.encloses(cells[index].measures.bounds.moved(step));
            if (next == byPlace.end() || !touchesBorder || cells[index].measures.isInPieces() ||
                cells[next->second].measures.isInPieces())
                continue;
            const Frame& nextFrame = art.frames[next->second];
            const std::optional<Box> piece = findSpiltPiece(art.frames[index], nextFrame, step);
            if (!piece)
                continue;
            const Point shift{step.x * box.width, step.y * box.height};
            cells[index].faults.push_back(makeSpillFault(piece->moved(shift), step, nextFrame));
            std::erase_if(cells[next->second].faults, [&](const ArtFault& fault) {
                return fault.kind == ArtFaultKind::Stray && piece->encloses(*fault.at);
            });
        }
}

void lowerFaultsOfDetectedSheet(std::vector<AuditedFrame>& cells, const Art& art) {
    constexpr std::size_t maxFramesOfOneAnimation = 12;
    const std::vector<Animation> rows = listRowsAsAnimations(art);
    for (const Animation& row : rows) {
        const bool isLong = rows.size() > 1 && row.frames.size() > maxFramesOfOneAnimation;
        const auto isEmpty = [&](int cell) { return cells[cell].measures.area == 0; };
        const bool isSparse = rows.size() > 1 && std::ranges::count_if(row.frames, isEmpty) > 1;
        for (const int cell : row.frames)
            for (ArtFault& fault : cells[cell].faults)
                if ((fault.kind == ArtFaultKind::Jitter && isLong) ||
                    (fault.kind == ArtFaultKind::Empty && (isLong || isSparse)))
                    fault.severity = Severity::Note;
    }
}

std::vector<Animation> listRowsAsAnimations(const Art& art) {
    std::map<int, Animation> byTop;
    Animation all;
    for (int index = 0; index < std::ssize(art.frames); ++index) {
        byTop[art.frames[index].place->region.stored.y].frames.push_back(index);
        all.frames.push_back(index);
    }
    // A single column is one animation.
    if (byTop.size() == art.frames.size())
        return {all};
    std::vector<Animation> rows;
    rows.reserve(byTop.size());
    for (auto& [top, row] : byTop)
        rows.push_back(std::move(row));
    return rows;
}

} // namespace hitscope
