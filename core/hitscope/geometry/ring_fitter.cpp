#include <hitscope/geometry/ring_fitter.h>

#include <hitscope/geometry/rings.h>

#include <numeric>

namespace hitscope {
namespace {

constexpr double clearance = 0.5;
/// Of 15°.
constexpr double sharpestCosine = 0.9659;
constexpr double finestStep = 0.25;
constexpr double forbidding = 1e8;
/// Swapping corners ends once each row has been measured this often. A clock would make the result
/// vary.
constexpr double effort = 3000;

bool keepApart(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const auto apartAlong = [&](double Vec2::*axis) {
        return std::min(a.*axis, b.*axis) >= std::max(c.*axis, d.*axis) + clearance ||
               std::min(c.*axis, d.*axis) >= std::max(a.*axis, b.*axis) + clearance;
    };
    if (apartAlong(&Vec2::x) || apartAlong(&Vec2::y))
        return true;
    if (segmentsCross(a, b, c, d))
        return false;
    return std::min({squaredDistanceToSegment(a, c, d), squaredDistanceToSegment(b, c, d),
                     squaredDistanceToSegment(c, a, b), squaredDistanceToSegment(d, a, b)}) >=
           clearance * clearance;
}

bool isBlunt(Vec2 back, Vec2 ahead) {
    return std::min(dot(back, back), dot(ahead, ahead)) >= clearance * clearance &&
           dot(back, ahead) <= sharpestCosine * std::sqrt(dot(back, back) * dot(ahead, ahead));
}

} // namespace

RingFitter::RingFitter(const SolidArea& area, const Ring& start, bool staysConvex, const Ring& held)
    : area_(&area), staysConvex_(staysConvex) {
    for (const Vec2 at : start)
        corners_.push_back({.at = at, .held = std::ranges::count(held, at) > 0});
    weigh(FitMode::Best, 1);
}

Ring RingFitter::ring() const {
    Ring all;
    std::ranges::transform(corners_, std::back_inserter(all), &Corner::at);
    // Two frames with much the same ring then list it alike, which diffs well.
    std::ranges::rotate(
        all, std::ranges::min_element(all, {}, [](Vec2 v) { return std::pair(v.y, v.x); }));
    return all;
}

double RingFitter::edgeCost(Vec2 from, Vec2 to) const {
    rowsMeasured_ += std::abs(to.y - from.y) + 2;
    const auto [area, solid] = area_->along(from, to);
    return ofEmpty_ * (area - solid) - ofUncovered_ * solid;
}

double RingFitter::cost() const {
    return std::accumulate(corners_.begin(), corners_.end(), 0.0,
                           [](double sum, const Corner& each) { return sum + each.cost; });
}

void RingFitter::weigh(FitMode mode, double weight) {
    ofEmpty_ = mode == FitMode::Inside ? weight : 1;
    ofUncovered_ = mode == FitMode::Cover ? weight : 1;
    for (std::size_t index = 0; Corner & each : corners_)
        each = {.at = each.at, .cost = edgeCost(each.at, corner(++index).at), .held = each.held};
}

double RingFitter::gainOf(const Edit& edit) const {
    const std::size_t before = edit.first + corners_.size() - 1;
    double gain = 0;
    for (std::size_t edge = 0; edge <= edit.removed; ++edge)
        gain += corner(before + edge).cost;
    Vec2 from = corner(before).at;
    for (const Vec2 to : std::span(edit.points).first(edit.added))
        gain -= edgeCost(std::exchange(from, to), to);
    return gain - edgeCost(from, corner(edit.first + edit.removed).at);
}

bool RingFitter::isSound(const Corners& corners, std::size_t firstEdge, std::size_t edges) const {
    const std::size_t count = corners.size();
    const auto at = [&](std::size_t index) { return corners[index % count].at; };
    for (std::size_t index = firstEdge; index <= firstEdge + edges; ++index) {
        const Vec2 back = at(index + count - 1) - at(index);
        const Vec2 ahead = at(index + 1) - at(index);
        if (!isBlunt(back, ahead) || (staysConvex_ && cross(ahead, back) < 0))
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
            if (!keepApart(from, to, corners[std::exchange(other, next)].at, corners[next].at))
                return false;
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
    if (!isSound(next, first, edit.added + 1))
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
        for (double far = step;; far *= 2) {
            const Edit edit{first,
                            count,
                            count,
                            {corner(first).at + one * far, corner(first + 1).at + other * far}};
            if (gainOf(edit) <= leastGain() || !apply(edit))
                return;
            moved = true;
        }
    };
    for (const Vec2 way :
         {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}})
        tryMove(way, way);
    // Sliding along one edge keeps what that edge has, where any other move would lose more than it
    // wins.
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

void RingFitter::polish() {
    // Two edges that hold each other back can creep on for very many rounds, and gain next to
    // nothing.
    constexpr int mostRounds = 8;
    bool unsettled = true;
    for (int round = 0; round < mostRounds && std::exchange(unsettled, false); ++round)
        for (std::size_t index = 0; index < corners_.size(); ++index) {
            if (std::exchange(corners_[index].settled, true))
                continue;
            unsettled = true;
            const double reach =
                (corner(index + 1).at - corner(index + corners_.size() - 1).at).length() / 8;
            for (const double step : {4.0, 1.0, finestStep})
                if (step <= std::max(reach, 1.0) && !nudge(index, 1, step) && step <= 1)
                    nudge(index, 2, step);
        }
}

bool RingFitter::dropCheapest(double mostLoss) {
    std::vector<std::pair<double, std::size_t>> losses;
    for (std::size_t index = 0; Corner & each : corners_) {
        if (!each.worth)
            each.worth = gainOf({index, 1, 0});
        if (-*each.worth <= mostLoss)
            losses.emplace_back(-*each.worth * (each.held ? 4 : 1), index);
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
        // Corners that have left the outline show better which of them matter, but moving them all
        // along is slow.
        if (corners_.size() <= count + count / 2 + 2)
            polish();
        if (!dropCheapest(HUGE_VAL))
            return false;
    }
    return true;
}

std::vector<RingFitter::Edit> RingFitter::insertions() const {
    std::vector<std::pair<double, Edit>> found;
    for (std::size_t index = 0; index < corners_.size(); ++index) {
        if (corner(index).held && corner(index + 1).held)
            continue;
        const Vec2 along = corner(index + 1).at - corner(index).at;
        const Vec2 out = Vec2{along.y, -along.x} * (1 / along.length());
        auto& [most, best] = found.emplace_back(-HUGE_VAL, Edit());
        for (const double share : {0.5, 0.25, 0.75})
            for (const double off :
                 {0.0, 0.5, -0.5, 1.5, -1.5, along.length() / 6, along.length() / -6}) {
                const Edit edit{
                    index + 1,
                    0,
                    1,
                    {snapped(corner(index).at + along * share + out * off, 1 / finestStep)}};
                if (const double gain = gainOf(edit); gain > most && (off >= 0 || !staysConvex_)) {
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
    constexpr std::size_t mostTries = 5;
    const std::vector<Edit> edits = insertions();
    for (const Edit& edit : std::span(edits).first(std::min(edits.size(), mostTries))) {
        if (corners_.size() >= count && rowsMeasured_ > effort * std::max(area_->height(), 128))
            break;
        RingFitter tried = *this;
        if (!tried.apply(edit))
            continue;
        tried.polish();
        if (tried.corners_.size() > count && tried.dropCheapest(HUGE_VAL))
            tried.polish();
        rowsMeasured_ = tried.rowsMeasured_;
        if (tried.corners_.size() <= count && tried.cost() < cost() - 4 * leastGain()) {
            *this = std::move(tried);
            return true;
        }
    }
    return false;
}

void RingFitter::improve(std::size_t count) {
    polish();
    for (std::size_t round = 0; round < count && swapCorner(count); ++round)
        continue;
    while (dropCheapest(leastGain()))
        continue;
}

void RingFitter::improveAs(FitMode mode, std::size_t count) {
    for (const double weight : {4.0, 16.0, 64.0, 1e3, 1e5}) {
        if (mode == FitMode::Best)
            break;
        weigh(mode, weight);
        weight == 16 ? improve(count) : polish();
    }
    keepTo(mode);
    improve(count);
}

void RingFitter::keepTo(FitMode mode) {
    if (mode != FitMode::Best)
        weigh(mode, forbidding);
}

} // namespace hitscope
