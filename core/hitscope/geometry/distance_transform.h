#pragma once

#include <hitscope/pixel/bitmap.h>

#include <functional>
#include <limits>

/// How far pixels are from the nearest obstacle. An obstacle is a set pixel, and there are none
/// outside the bitmap. A distance is between pixel centres, so it is 0 on an obstacle. A gap is
/// between the pixels' squares, so it is 0 beside one too: it is the distance to
/// `grown(obstacles, 1)`.
namespace hitscope {

/// The exact Euclidean distance transform, by Felzenszwalb and Huttenlocher's method. It gives one
/// row at a time, so it stores no distance for each pixel.
class EuclideanDistanceTransform {
public:
    /// The squared distance everywhere in a bitmap with no obstacle.
    static constexpr std::int64_t infinite = std::numeric_limits<std::int64_t>::max();
    /// Farther than any bitmap is high.
    static constexpr int unlimited = 1 << 29;

    /// Distances below `exactBelow` are exact. The others may come out too large, which saves time.
    explicit EuclideanDistanceTransform(Bitmap obstacles, int exactBelow = unlimited);

    /// The squared distances of row `y`, valid until the next call. Ask for rows from the top down;
    /// any may be skipped.
    std::span<const std::int64_t> computeRow(int y);

private:
    /// The rows of a column's nearest obstacles; at least `unlimited` away where it has none.
    struct Column {
        int above = -1;
        int below = -1;
    };
    /// The squared distance to one column's nearest obstacle, as a function of x.
    struct Parabola {
        std::int64_t column = 0;
        std::int64_t valueAtZero = 0;

        std::int64_t valueAt(std::int64_t x) const { return valueAtZero + x * (x - 2 * column); }
    };

    Column searchColumn(Point pixel) const;
    std::span<const Parabola> buildLowerEnvelope(int y, int from, int to);
    void computeRun(int y, int from, int to);

    Bitmap obstacles_;
    int exactBelow_;
    std::vector<Column> columns_;
    std::vector<Parabola> envelope_;
    std::vector<std::int64_t> row_;
};

/// A distance for each pixel of a bitmap.
class DistanceField {
public:
    /// All zero.
    DistanceField(int width, int height)
        : width_(width), values_(static_cast<std::size_t>(width) * height) {}

    std::uint16_t& at(Point pixel) { return values_[indexAt(pixel)]; }
    std::uint16_t at(Point pixel) const { return values_[indexAt(pixel)]; }

private:
    std::size_t indexAt(Point pixel) const { return pixel.y * width_ + pixel.x; }

    std::size_t width_;
    std::vector<std::uint16_t> values_;
};

/// The chessboard distance transform, max(|dx|, |dy|), capped at `limit`. `checkCancelled` is
/// called for each row, and may throw.
DistanceField computeChessboardDistances(const Bitmap& obstacles, std::uint16_t limit,
                                         const std::function<void()>& checkCancelled = {});

/// The chessboard gap between `box` and the nearest obstacle, capped at `limit`. For one box, this
/// is cheaper than a transform.
int gapTo(const Bitmap& obstacles, const Box& box, int limit);

/// Erosion by a disc: the set pixels whose Euclidean gap to every clear pixel is at least `margin`.
/// All that lies outside the bitmap counts as clear.
Bitmap erodeBitmap(const Bitmap& bits, double margin);

} // namespace hitscope
