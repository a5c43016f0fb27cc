#pragma once

#include <hitscope/pixel/geometry.h>

#include <cmath>
#include <numbers>

namespace hitscope {

/// A position, move or scale that may lie between pixels.
struct Vec2 {
    double x = 0;
    double y = 0;

    double length() const { return std::hypot(x, y); }

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
};

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Rounds to the nearest multiple of 1 / `parts`. Adding 0.0 turns -0 into 0.
inline double snapped(double value, double parts) {
    return std::round(value * parts) / parts + 0.0;
}
inline Vec2 snapped(Vec2 v, double parts) {
    return {snapped(v.x, parts), snapped(v.y, parts)};
}

/// Clockwise from the right, from -180 to 180.
inline double toHeadingDegrees(Vec2 direction) {
    return std::atan2(direction.y, direction.x) * 180 / std::numbers::pi;
}

constexpr Vec2 toVec(Point p) {
    return {static_cast<double>(p.x), static_cast<double>(p.y)};
}

constexpr Vec2 pixelCentre(Point pixel) {
    return {pixel.x + 0.5, pixel.y + 0.5};
}

/// The pixel that holds a position.
inline Point pixelAt(Vec2 v) {
    return {static_cast<int>(std::floor(v.x)), static_cast<int>(std::floor(v.y))};
}

double distanceToSegment(Vec2 p, Vec2 a, Vec2 b);

} // namespace hitscope
