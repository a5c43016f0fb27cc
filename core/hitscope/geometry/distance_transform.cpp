#include <hitscope/geometry/distance_transform.h>

#include <hitscope/geometry/runs.h>
#include <hitscope/pixel/bit_algebra.h>

#include <utility>

namespace hitscope {
namespace {

/// One row of a chamfer pass. Each pixel is lowered to one more than the least of its three
/// neighbours in the row that the pass came from, and the one before it in its own row.
void relaxChamferRow(std::uint16_t* row, const std::uint16_t* previousRow, int width, int step) {
    const int first = step > 0 ? 0 : width - 1;
    const int last = width - 1 - first;
    int before = row[first];
    int diagonalBefore = previousRow[first];
    for (int x = first; x != last + step; x += step) {
        const int straight = previousRow[x];
        const int diagonalAfter = x == last ? straight : previousRow[x + step];
        const int nearestInPreviousRow =
            std::min(std::min(diagonalBefore, diagonalAfter), straight);
        const int fromPreviousRow = std::min<int>(row[x], nearestInPreviousRow + 1);
        before = std::min(fromPreviousRow, before + 1);
        row[x] = static_cast<std::uint16_t>(before);
        diagonalBefore = straight;
    }
}

} // namespace

EuclideanDistanceTransform::EuclideanDistanceTransform(Bitmap obstacles, int exactBelow)
    : obstacles_(std::move(obstacles)), exactBelow_(std::min(exactBelow, unlimited)),
      columns_(obstacles_.width()), envelope_(obstacles_.width()), row_(obstacles_.width()) {}

std::span<const std::int64_t> EuclideanDistanceTransform::computeRow(int y) {
    std::ranges::fill(row_, 0);
    forEachRunInRow(obstacles_, y, false, [&](int from, int to) { computeRun(y, from, to); });
    return row_;
}

EuclideanDistanceTransform::Column EuclideanDistanceTransform::searchColumn(Point pixel) const {
    const int wordIndex = pixel.x >> 6;
    const std::uint64_t bit = std::uint64_t{1} << (pixel.x & 63);
    const auto isFree = [&](int y) { return (obstacles_.row(y)[wordIndex] & bit) == 0; };
    int above = pixel.y;
    while (above >= 0 && isFree(above))
        --above;
    int below = pixel.y;
    while (below < obstacles_.height() && isFree(below))
        ++below;
    return {above >= 0 ? above : -unlimited, below < obstacles_.height() ? below : 2 * unlimited};
}

/// Of the parabolas of the columns from `from` up to `to`, those that are lowest somewhere.
std::span<const EuclideanDistanceTransform::Parabola>
EuclideanDistanceTransform::buildLowerEnvelope(int y, int from, int to) {
    // The middle one is hidden if it meets the right one no later than it meets the left one.
    const auto isHidden = [](const Parabola& left, const Parabola& middle, const Parabola& right) {
        const std::int64_t leftRise = middle.valueAtZero - left.valueAtZero;
        const std::int64_t rightRise = right.valueAtZero - middle.valueAtZero;
        return rightRise * (middle.column - left.column) <=
               leftRise * (right.column - middle.column);
    };
    std::size_t count = 0;
    for (int x = from; x < to; ++x) {
        Column& column = columns_[x];
        if (column.below < y)
            column = searchColumn({x, y});
        const std::int64_t vertical = std::min(y - column.above, column.below - y);
        if (vertical >= exactBelow_)
            continue;
        const Parabola added{x, vertical * vertical + std::int64_t{x} * x};
        while (count >= 2 && isHidden(envelope_[count - 2], envelope_[count - 1], added))
            --count;
        envelope_[count] = added;
        ++count;
    }
    return std::span(envelope_).first(count);
}

void EuclideanDistanceTransform::computeRun(int y, int from, int to) {
    // No column past the obstacles that end a run of free pixels can be nearer than they are.
    const std::span<const Parabola> envelope =
        buildLowerEnvelope(y, std::max(from - 1, 0), std::min(to + 1, obstacles_.width()));
    if (envelope.empty()) {
        std::fill(row_.begin() + from, row_.begin() + to, infinite);
        return;
    }
    std::size_t lowest = 0;
    for (int x = from; x < to; ++x) {
        std::int64_t least = envelope[lowest].valueAt(x);
        for (; lowest + 1 < envelope.size(); ++lowest) {
            const std::int64_t next = envelope[lowest + 1].valueAt(x);
            if (next > least)
                break;
            least = next;
        }
        row_[x] = least;
    }
}

// Rosenfeld and Pfaltz's two chamfer passes, which are exact for this metric.
DistanceField computeChessboardDistances(const Bitmap& obstacles, std::uint16_t limit,
                                         const std::function<void()>& checkCancelled) {
    const int width = obstacles.width();
    const int height = obstacles.height();
    DistanceField field(width, height);
    if (obstacles.box().empty())
        return field;
    for (int y = 0; y < height; ++y)
        forEachRunInRow(obstacles, y, false, [&](int from, int to) {
            std::fill_n(&field.at({from, y}), to - from, limit);
        });
    const std::vector<std::uint16_t> outside(width, limit);
    for (const int step : {1, -1}) {
        const std::uint16_t* previousRow = outside.data();
        for (int y = step > 0 ? 0 : height - 1; y >= 0 && y < height; y += step) {
            if (checkCancelled)
                checkCancelled();
            std::uint16_t* row = &field.at({0, y});
            relaxChamferRow(row, previousRow, width, step);
            previousRow = row;
        }
    }
    return field;
}

// A binary search for how far the box can grow and stay clear.
int gapTo(const Bitmap& obstacles, const Box& box, int limit) {
    int low = 0;
    int high = limit;
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        const Box searched = intersection(box.grown(middle), obstacles.box());
        if (cropped(obstacles, searched).bounds().empty())
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

Bitmap erodeBitmap(const Bitmap& bits, double margin) {
    Bitmap kept = bits;
    if (margin <= 0)
        return kept;
    const Box area = bits.bounds().grown(1);
    const Bitmap solid = cropped(bits, area);
    const auto reach = static_cast<int>(std::min<double>(area.height, std::ceil(margin)));
    EuclideanDistanceTransform gaps(grown(inverted(solid), 1), reach);
    const double squaredMargin = margin * margin;
    for (int y = 0; y < area.height; ++y) {
        const std::span<const std::int64_t> squaredGaps = gaps.computeRow(y);
        forEachRunInRow(solid, y, true, [&](int from, int to) {
            for (int x = from; x < to; ++x)
                if (static_cast<double>(squaredGaps[x]) < squaredMargin)
                    kept.set(area.topLeft() + Point{x, y}, false);
        });
    }
    return kept;
}

} // namespace hitscope
