#include <hitscope/geometry/coverage.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/runs.h>

#include <utility>

namespace hitscope {

SolidArea::SolidArea(const Bitmap& bits) {
    const auto addKnot = [this](double x, double slope) {
        const Knot last = knots_.back();
        knots_.push_back({x, last.lengthAt(x), last.integralAt(x), slope});
    };
    for (int y = 0; y < bits.height(); ++y) {
        rowStarts_.push_back(knots_.size());
        knots_.push_back({});
        forEachRunInRow(bits, y, true, [&](int from, int to) {
            addKnot(from, 1);
            addKnot(to, 0);
        });
        total_ += knots_.back().length;
    }
    rowStarts_.push_back(knots_.size());
}

inline double SolidArea::meanLength(int row, double low, double high) const {
    const Knot* first = &knots_[rowStarts_[row]];
    const Knot* end = first + (rowStarts_[row + 1] - rowStarts_[row]);
    while (first + 1 != end && first[1].x <= low)
        ++first;
    const Knot* last = first;
    while (last + 1 != end && last[1].x < high)
        ++last;
    return first == last || high - low < 1e-6
               ? first->lengthAt((low + high) / 2)
               : (last->integralAt(high) - first->integralAt(low)) / (high - low);
}

SolidArea::Sums SolidArea::integrateEdge(Vec2 from, Vec2 to) const {
    const double area = (from.x + to.x) / 2 * (to.y - from.y);
    const double sign = to.y > from.y ? 1 : -1;
    if (sign < 0)
        std::swap(from, to);
    double y = std::max(from.y, 0.0);
    const double bottom = std::min(to.y, 1.0 * height());
    if (y >= bottom)
        return {area, 0};
    const double xPerY = (to.x - from.x) / (to.y - from.y);
    double x = from.x + (y - from.y) * xPerY;
    double solid = 0;
    for (auto row = static_cast<int>(y); y < bottom; ++row) {
        const double nextY = std::min(row + 1.0, bottom);
        const double nextX = from.x + (nextY - from.y) * xPerY;
        solid += (nextY - y) * meanLength(row, std::min(x, nextX), std::max(x, nextX));
        x = nextX;
        y = nextY;
    }
    return {area, sign * solid};
}

Coverage SolidArea::coverage(const std::vector<Ring>& rings) const {
    Sums all;
    for (const Ring& ring : rings)
        for (Vec2 from = ring.back(); const Vec2 to : ring) {
            const Sums edge = integrateEdge(from, to);
            from = to;
            all = {all.area + edge.area, all.solid + edge.solid};
        }
    const auto dropRoundingError = [](double area) { return area < 1e-6 ? 0 : area; };
    return {total_, dropRoundingError(total_ - all.solid), dropRoundingError(all.area - all.solid)};
}

Coverage SolidArea::measureCoverage(const std::vector<HitShape>& shapes) const {
    std::vector<Ring> rings;
    rings.reserve(shapes.size());
    for (const HitShape& shape : shapes) {
        if (shape.holes().empty())
            rings.push_back(shape.ring(0.0002));
        else
            std::ranges::copy(shape.cores(), std::back_inserter(rings));
    }
    return coverage(uniteRings(std::move(rings)));
}

Coverage measureCoverage(const Bitmap& solid, const std::vector<HitShape>& shapes) {
    return SolidArea(solid).measureCoverage(shapes);
}

} // namespace hitscope
