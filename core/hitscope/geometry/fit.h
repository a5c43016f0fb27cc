#pragma once

#include <hitscope/geometry/coverage.h>

#include <functional>

namespace hitscope {

namespace limits {
constexpr int fittedVertices = 128;
constexpr int fittedParts = 16;
constexpr int fitMargin = 256;
} // namespace limits

enum class FitKind { Rect, Circle, Capsule, Convex, Polygon };
/// `Best` leaves the least wrong area. `Cover` leaves nothing uncovered, and `Inside` nothing
/// empty.
enum class FitMode { Best, Cover, Inside };

struct FitOptions {
    FitKind kind = FitKind::Polygon;
    FitMode mode = FitMode::Best;
    /// At most, for all the parts together. At least 3.
    int vertices = 12;
    /// At most: a part that would not help is left out.
    int parts = 1;
    /// For `Inside`: how far from the art's edge the shapes stay.
    double margin = 0;

    bool hasVertices() const { return kind == FitKind::Convex || kind == FitKind::Polygon; }

    friend bool operator==(const FitOptions&, const FitOptions&) = default;
};

/// Called now and then during a fit, which it may end by throwing.
using FitCheck = std::function<void()>;

/// No shapes for no solid pixels, or none that far inside. Numbers are in quarter pixels.
std::vector<HitShape> fitShapes(
    const Bitmap& solid, const FitOptions& options, const FitCheck& check = [] {});

/// Matches shapes by position: for each of `fresh`, the index of its `old` shape, or -1. No two get
/// the same index. A single fresh shape always matches a single old one.
std::vector<int> matchPreviousShapes(const std::vector<HitShape>& fresh,
                                     const std::vector<HitShape>& old);

struct FittedFrame {
    Bitmap solid{};
    std::vector<HitShape> shapes{};
};

/// Reduces flicker: the shapes of `now`, with the previous frame's geometry kept wherever the art
/// has not changed, as long as that adds little error.
std::vector<HitShape> stabiliseShapes(const FittedFrame& before, const FittedFrame& now,
                                      const FitOptions& options);

} // namespace hitscope
