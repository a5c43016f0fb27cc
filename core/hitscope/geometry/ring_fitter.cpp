#include <hitscope/geometry/ring_fitter.h>

#include <hitscope/geometry/rings.h>

#include <numeric>

namespace hitscope {
namespace {

constexpr double minEdgeDistance = 0.5;
/// The cosine of 15°.
constexpr double sharpestCosine = 0.9659;
constexpr double finestStep = 0.25;
constexpr double forbiddenAreaWeight = 1e8;
/// Swapping corners stops once each row has been measured this often. A time limit would make the
/// result vary.
constexpr double maxMeasurementsPerRow = 3000;

bool areSegmentsApart(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const auto apartAlong = [&](double Vec2::*axis) {
        return std::min(a.*axis, b.*axis) >= std::max(c.*axis, d.*axis) + minEdgeDistance ||
               std::min(c.*axis, d.*axis) >= std::max(a.*axis, b.*axis) + minEdgeDistance;
    };
    if (apartAlong(&Vec2::x) || apartAlong(&Vec2::y))
        return true;
    if (segmentsCross(a, b, c, d))
        return false;
    return std::min({squaredDistanceToSegment(a, c, d), squaredDistanceToSegment(b, c, d),
                     squaredDistanceToSegment(c, a, b), squaredDistanceToSegment(d, a, b)}) >=
           minEdgeDistance * minEdgeDistance;
}

/// Multiplicative hashing: the high bits are the ones to use.
std::uint64_t hashEdge(Vec2 from, Vec2 to) {
    std::uint64_t hash = 0;
    for (const double coordinate : {from.x, from.y, to.x, to.y}) {
        const auto steps = static_cast<std::int64_t>(coordinate / finestStep);
        hash = (hash + static_cast<std::uint64_t>(steps)) * 0x9E3779B97F4A7C15;
    }
    return hash;
}

bool isCornerBlunt(Vec2 back, Vec2 ahead) {
    return std::min(dot(back, back), dot(ahead, ahead)) >= minEdgeDistance * minEdgeDistance &&
           dot(back, ahead) <= sharpestCosine * std::sqrt(dot(back, back) * dot(ahead, ahead));
}

} // namespace

RingFitter::RingFitter(const SolidArea& area, const Ring& start, bool staysConvex, const Ring& held)
    : area_(&area), staysConvex_(staysConvex) {
    for (const Vec2 at : start)
        corners_.push_back({.at = at, .held = std::ranges::count(held, at) > 0});
    setWeights(FitMode::Best, 1);
}

Ring RingFitter::ring() const {
    Ring all;
    std::ranges::transform(corners_, std::back_inserter(all), &Corner::at);
    // Two frames with much the same ring then list it alike, which diffs well.
    std::ranges::rotate(
        all, std::ranges::min_element(all, {}, [](Vec2 v) { return std::pair(v.y, v.x); }));
    return all;
}

SolidArea::Sums RingFitter::integrateEdge(Vec2 from, Vec2 to) const {
    constexpr double fewestRowsWorthCaching = 12;
    if (std::abs(to.y - from.y) < fewestRowsWorthCaching)
        return area_->integrateEdge(from, to);
    if (!measured_)
        measured_ = std::make_shared<EdgeCache>();
    MeasuredEdge& cached = (*measured_)[hashEdge(from, to) >> (64 - edgeCacheBits)];
    if (cached.from != from || cached.to != to)
        cached = {from, to, area_->integrateEdge(from, to)};
    return cached.sums;
}

double RingFitter::edgeCost(Vec2 from, Vec2 to) const {
    rowsMeasured_ += std::abs(to.y - from.y) + 2;
    const auto [area, solid] = integrateEdge(from, to);
    return emptyWeight_ * (area - solid) - uncoveredWeight_ * solid;
}

double RingFitter::cost() const {
    return std::accumulate(corners_.begin(), corners_.end(), 0.0,
                           [](double sum, const Corner& each) { return sum + each.cost; });
}

void RingFitter::setWeights(FitMode mode, double weight) {
    emptyWeight_ = mode == FitMode::Inside ? weight : 1;
    uncoveredWeight_ = mode == FitMode::Cover ? weight : 1;
    for (std::size_t index = 0; index < corners_.size(); ++index) {
        Corner& each = corners_[index];
        each = {.at = each.at, .cost = edgeCost(each.at, corner(index + 1).at), .held = each.held};
    }
}

double RingFitter::computeGain(const Edit& edit) const {
    const std::size_t before = edit.first + corners_.size() - 1;
    double gain = 0;
    for (std::size_t edge = 0; edge <= edit.removed; ++edge)
        gain += corner(before + edge).cost;
    Vec2 from = corner(before).at;
    for (const Vec2 to : std::span(edit.points).first(edit.added)) {
        gain -= edgeCost(from, to);
        from = to;
    }
    return gain - edgeCost(from, corner(edit.first + edit.removed).at);
}

bool RingFitter::isValidRing(const Corners& corners, std::size_t firstEdge,
                             std::size_t edges) const {
    const std::size_t count = corners.size();
    const auto at = [&](std::size_t index) { return corners[index % count].at; };
    for (std::size_t index = firstEdge; index <= firstEdge + edges; ++index) {
        const Vec2 back = at(index + count - 1) - at(index);
        const Vec2 ahead = at(index + 1) - at(index);
        if (!isCornerBlunt(back, ahead) || (staysConvex_ && cross(ahead, back) < 0))
            return false;
    }
    double twiceArea = 0;
    for (std::size_t other = 0, before = count - 1; other < count; before = other++)
        twiceArea += cross(corners[before].at, corners[other].at);
    for (std::size_t edge = firstEdge; edge < firstEdge + edges; ++edge) {
        const Vec2 from = at(edge);
        const Vec2 to = at(edge + 1);
        for (std::size_t left = count - 3, other = (edge + 2) % count; left > 0; --left) {
            const std::size_t next = other + 1 == count ? 0 : other + 1;
            if (!areSegmentsApart(from, to, corners[other].at, corners[next].at))
                return false;
            other = next;
        }
    }
    return twiceArea > 0;
}

bool RingFitter::apply(const Edit& edit) {
    if (corners_.size() + edit.added < edit.removed + 3)
        return false;
    Corners next = corners_;
    std::size_t first = edit.first % next.size();
    if (edit.added > edit.removed)
        next.insert(next.begin() + static_cast<std::ptrdiff_t>(first), Corner());
    else if (edit.added < edit.removed)
        next.erase(next.begin() + static_cast<std::ptrdiff_t>(first));
    const std::size_t count = next.size();
    for (std::size_t index = 0; index < edit.added; ++index)
        next[(first + index) % count] = {edit.points[index]};
    first += count - 1;
    if (!isValidRing(next, first, edit.added + 1))
        return false;
    corners_ = std::move(next);
    for (std::size_t index = first; index <= first + edit.added + 1; ++index) {
        Corner& own = corners_[index % count];
        own = {.at = own.at, .cost = edgeCost(own.at, corner(index + 1).at), .held = own.held};
    }
    return true;
}

bool RingFitter::nudge(std::size_t first, std::size_t count, double step) {
    if (corner(first).held || corner(first + count - 1).held)
        return false;
    bool moved = false;
    const auto tryMove = [&](Vec2 one, Vec2 other) {
        for (double distance = step;; distance *= 2) {
            const Edit edit{
                first,
                count,
                count,
                {corner(first).at + one * distance, corner(first + 1).at + other * distance}};
            if (computeGain(edit) <= minGain() || !apply(edit))
                return;
            moved = true;
        }
    };
    for (const Vec2 direction :
         {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}})
        tryMove(direction, direction);
    // Also slide a corner along an adjacent edge. That edge then keeps its fit, which any other
    // move may spoil.
    const auto slide = [&](std::size_t index, std::size_t toward) {
        const Vec2 along = corner(toward).at - corner(index).at;
        return snapped(along * (2 * step / along.length()), 1 / finestStep) * (1 / step);
    };
    const std::size_t before = first + corners_.size() - 1;
    for (const double sign : {1, -1}) {
        if (count == 1)
            tryMove(slide(first, first + 1) * sign, {});
        tryMove(slide(first, before) * sign, slide(first + 1, first + 2) * sign);
    }
    return moved;
}

void RingFitter::relaxCorners() {
    // Two edges that constrain each other can converge very slowly, for almost no gain.
    constexpr int maxRounds = 8;
    bool unsettled = true;
    for (int round = 0; round < maxRounds && unsettled; ++round) {
        unsettled = false;
        for (std::size_t index = 0; index < corners_.size(); ++index) {
            if (corners_[index].settled)
                continue;
            corners_[index].settled = true;
            unsettled = true;
            const double reach =
                (corner(index + 1).at - corner(index + corners_.size() - 1).at).length() / 8;
            for (const double step : {4.0, 1.0, finestStep})
                if (step <= std::max(reach, 1.0) && (step >= 1 || !isRough_)) {
                    const bool hasMovedCorner = nudge(index, 1, step);
                    if (!hasMovedCorner && step <= 1)
                        nudge(index, 2, step);
                }
        }
    }
}

bool RingFitter::removeCheapestCorner(double maxLoss) {
    std::vector<std::pair<double, std::size_t>> losses;
    for (std::size_t index = 0; Corner & each : corners_) {
        if (!each.removalGain)
            each.removalGain = computeGain({index, 1, 0});
        if (-*each.removalGain <= maxLoss)
            losses.emplace_back(-*each.removalGain * (each.held ? 4 : 1), index);
        ++index;
    }
    for (auto cheapest = losses.begin(); cheapest != losses.end(); ++cheapest) {
        std::iter_swap(cheapest, std::min_element(cheapest, losses.end()));
        if (apply({cheapest->second, 1, 0}))
            return true;
    }
    return false;
}

bool RingFitter::reduceTo(std::size_t count) {
    while (corners_.size() > count) {
        // Relaxed corners show better which of them matter. Relaxing is slow, so it starts only
        // near the target count.
        if (corners_.size() <= count + (isRough_ ? 1 : count / 2 + 2))
            relaxCorners();
        if (!removeCheapestCorner(HUGE_VAL))
            return false;
    }
    return true;
}

std::vector<RingFitter::Edit> RingFitter::findInsertions() const {
    std::vector<std::pair<double, Edit>> found;
    for (std::size_t index = 0; index < corners_.size(); ++index) {
        if (corner(index).held && corner(index + 1).held)
            continue;
        const Vec2 along = corner(index + 1).at - corner(index).at;
        const Vec2 out = Vec2{along.y, -along.x} * (1 / along.length());
        auto& [most, best] = found.emplace_back(-HUGE_VAL, Edit());
        for (const double fraction : {0.5, 0.25, 0.75})
            for (const double sideOffset :
                 {0.0, 0.5, -0.5, 1.5, -1.5, along.length() / 6, along.length() / -6}) {
                if (sideOffset < 0 && staysConvex_)
                    continue;
                const Edit edit{index + 1,
                                0,
                                1,
                                {snapped(corner(index).at + along * fraction + out * sideOffset,
                                         1 / finestStep)}};
                if (const double gain = computeGain(edit); gain > most) {
                    most = gain;
                    best = edit;
                }
            }
    }
    std::ranges::stable_sort(found, std::greater(), &std::pair<double, Edit>::first);
    std::vector<Edit> edits;
    std::ranges::transform(found, std::back_inserter(edits), &std::pair<double, Edit>::second);
    return edits;
}

bool RingFitter::swapCorner(std::size_t count) {
    constexpr std::size_t maxTries = 5;
    const std::vector<Edit> edits = findInsertions();
    for (const Edit& edit : std::span(edits).first(std::min(edits.size(), maxTries))) {
        if (corners_.size() >= count &&
            rowsMeasured_ > maxMeasurementsPerRow * std::max(area_->height(), 128))
            break;
        RingFitter tried = *this;
        if (!tried.apply(edit))
            continue;
        tried.relaxCorners();
        if (tried.corners_.size() > count && tried.removeCheapestCorner(HUGE_VAL))
            tried.relaxCorners();
        rowsMeasured_ = tried.rowsMeasured_;
        if (tried.corners_.size() <= count && tried.cost() < cost() - 4 * minGain()) {
            *this = std::move(tried);
            return true;
        }
    }
    return false;
}

void RingFitter::improve(std::size_t count) {
    relaxCorners();
    for (std::size_t round = 0; round < count && !isRough_ && swapCorner(count); ++round)
        continue;
    while (removeCheapestCorner(minGain()))
        continue;
}

void RingFitter::improveForMode(FitMode mode, std::size_t count) {
    for (const double weight : {4.0, 16.0, 64.0, 1e3, 1e5}) {
        if (mode == FitMode::Best)
            break;
        setWeights(mode, weight);
        if (weight == 16)
            improve(count);
        else
            relaxCorners();
    }
    enforceMode(mode);
    improve(count);
}

void RingFitter::enforceMode(FitMode mode) {
    if (mode != FitMode::Best)
        setWeights(mode, forbiddenAreaWeight);
}

} // namespace hitscope
