#pragma once

#include <algorithm>
#include <cstdint>

namespace hitscope {

/// A pixel, or a whole-pixel move. x grows right and y grows down.
struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
};

/// A half-open box: `right()` and `bottom()` lie just outside it, so boxes that share an edge do
/// not meet.
struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static constexpr Box fromEdges(int left, int top, int right, int bottom) {
        return {left, top, right - left, bottom - top};
    }
    /// The smallest box that holds both pixels.
    static constexpr Box spanning(Point a, Point b) {
        return fromEdges(std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + 1,
                         std::max(a.y, b.y) + 1);
    }

    constexpr int right() const { return x + width; }
    constexpr int bottom() const { return y + height; }
    constexpr Point topLeft() const { return {x, y}; }
    constexpr Point centre() const { return {x + width / 2, y + height / 2}; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr std::int64_t area() const { return empty() ? 0 : std::int64_t{width} * height; }
    constexpr bool contains(Point p) const {
        return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
    }
    /// True of any empty `other`.
    constexpr bool encloses(const Box& other) const {
        return other.empty() || (other.x >= x && other.y >= y && other.right() <= right() &&
                                 other.bottom() <= bottom());
    }
    constexpr bool meets(const Box& other) const {
        return std::max(x, other.x) < std::min(right(), other.right()) &&
               std::max(y, other.y) < std::min(bottom(), other.bottom());
    }
    constexpr Box moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
    constexpr Box grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// The pixels in both boxes; `Box{}` when there are none.
constexpr Box intersection(const Box& a, const Box& b) {
    return a.meets(b)
               ? Box::fromEdges(std::max(a.x, b.x), std::max(a.y, b.y),
                                std::min(a.right(), b.right()), std::min(a.bottom(), b.bottom()))
               : Box{};
}

/// The smallest box that holds both. An empty box adds nothing.
constexpr Box enclosing(const Box& a, const Box& b) {
    if (a.empty() || b.empty())
        return a.empty() ? b : a;
    return Box::fromEdges(std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.right(), b.right()),
                          std::max(a.bottom(), b.bottom()));
}

/// Whether `a` comes before `b` when rows are read from the top, each from the left.
constexpr bool readsBefore(Point a, Point b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

/// Division that rounds down, also for a negative dividend. The divisor is positive.
constexpr std::int64_t floorDivide(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

} // namespace hitscope
