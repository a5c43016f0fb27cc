// Fits art of any size, by downsampling what is too large for the fitters.
#include <hitscope/geometry/fit.h>

#include <hitscope/geometry/distance_transform.h>
#include <hitscope/geometry/fit_one.h>
#include <hitscope/geometry/fit_targets.h>
#include <hitscope/geometry/split_box.h>
#include <hitscope/geometry/tracing.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

/// Art with a larger area, or a longer outline, is fitted on a downsampled copy.
constexpr double maxFittedArea = 512 * 512;
constexpr std::size_t maxBoundaryPoints = 12'000;

struct CoarseCopy {
    Bitmap bits{};
    /// Each pixel stands for a square of the art with this side.
    int side = 1;
};

CoarseCopy makeCoarseCopy(const Bitmap& art, FitMode mode, const FitCheck& check) {
    const auto minSide = static_cast<int>(
        std::ceil(std::sqrt(static_cast<double>(art.box().area()) / maxFittedArea)));
    for (int side = minSide;; side *= 2) {
        check();
        const int blockArea = side * side;
        Bitmap coarse = downsampleBitmap(art, side, mode == FitMode::Inside ? blockArea : 1);
        if (mode == FitMode::Best && side > 1) {
            // Majority downsampling is closer, but can erase thin art. It is used only if it keeps
            // over half the area.
            Bitmap majority = downsampleBitmap(art, side, blockArea / 2);
            if (majority.count() * blockArea > art.count() / 2)
                coarse = std::move(majority);
        }
        if (findBoundaryPoints(coarse).size() <= maxBoundaryPoints)
            return {std::move(coarse), side};
    }
}

/// Moves each side of each rectangle by whole pixels for as long as that lowers the error.
std::vector<HitShape> refineRectSides(std::vector<HitShape> rects, const SolidArea& area,
                                      FitMode mode) {
    double minError = area.measureCoverage(rects).wrong();
    const auto tryMoveSide = [&](std::size_t part, std::size_t side, double outward) {
        std::vector<double> numbers = rects[part].numbers();
        numbers[side % 2] -= side < 2 ? outward : 0;
        numbers[2 + side % 2] += outward;
        if (numbers[2 + side % 2] < 1)
            return false;
        std::vector<HitShape> tried = rects;
        tried[part] = HitShape(HitShapeKind::Rect, numbers);
        const Coverage found = area.measureCoverage(tried);
        if (found.wrong() >= minError || !satisfiesFitMode(mode, found))
            return false;
        minError = found.wrong();
        rects = std::move(tried);
        return true;
    };
    for (std::size_t part = 0; part < rects.size(); ++part)
        for (std::size_t side = 0; side < 4; ++side)
            while (tryMoveSide(part, side, -1) || tryMoveSide(part, side, 1))
                continue;
    return rects;
}

std::vector<HitShape> fitAnySize(const Bitmap& wanted, const FitOptions& options,
                                 const FitCheck& check);

/// A part is smaller than the whole, so on its own it is fitted more finely.
std::vector<HitShape> refitEachPart(const std::vector<HitShape>& shapes, const Bitmap& art,
                                    FitOptions options, const FitCheck& check) {
    std::vector<HitShape> finer;
    options.parts = 1;
    for (std::size_t part = 0; part < shapes.size(); ++part) {
        if (options.hasVertices())
            options.vertices = static_cast<int>(shapes[part].ring(0).size());
        std::ranges::copy(fitAnySize(selectPixelsNearestShape(art, shapes, part), options, check),
                          std::back_inserter(finer));
    }
    const SolidArea area(art);
    const Coverage found = area.measureCoverage(finer);
    const bool isBetter = found.wrong() < area.measureCoverage(shapes).wrong() &&
                          satisfiesFitMode(options.mode, found);
    return isBetter ? finer : shapes;
}

/// Clears the half of the art that has fewer solid pixels. An inside fit needs this when
/// downsampling leaves nothing, as for a fine lattice: a shape inside one half is inside the whole.
Bitmap keepFullerHalf(Bitmap art) {
    const auto [first, second] = splitBox(art.box());
    const bool isFirstEmptier = cropped(art, first).count() < cropped(art, second).count();
    art.fill(isFirstEmptier ? first : second, false);
    return art;
}

std::vector<HitShape> fitCoarsely(const CoarseCopy& copy, const FitOptions& options,
                                  const FitCheck& check) {
    const auto& [coarse, side] = copy;
    constexpr int border = 2;
    std::vector<HitShape> shapes =
        fitInParts(cropped(coarse, coarse.box().grown(border)), options, check);
    for (HitShape& shape : shapes) {
        std::vector<double> numbers = shape.numbers();
        for (double& number : numbers)
            number *= side;
        shape = HitShape(shape.kind(), numbers).moved(Vec2{-1, -1} * (border * side));
    }
    return shapes;
}

/// `art` has a solid pixel on each of its sides.
std::vector<HitShape> fitTightArt(const Bitmap& art, const FitOptions& options,
                                  const FitCheck& check) {
    const CoarseCopy copy = makeCoarseCopy(art, options.mode, check);
    std::vector<HitShape> shapes = copy.bits.count() > 0
                                       ? fitCoarsely(copy, options, check)
                                       : fitAnySize(keepFullerHalf(art), options, check);
    if (copy.side == 1)
        return shapes;
    if (shapes.size() > 1)
        shapes = refitEachPart(shapes, art, options, check);
    return options.kind == FitKind::Rect ? refineRectSides(shapes, SolidArea(art), options.mode)
                                         : shapes;
}

std::vector<HitShape> fitAnySize(const Bitmap& wanted, const FitOptions& options,
                                 const FitCheck& check) {
    const Box bounds = wanted.bounds();
    if (bounds.empty())
        return {};
    std::vector<HitShape> shapes = fitTightArt(cropped(wanted, bounds), options, check);
    for (HitShape& shape : shapes)
        shape = shape.moved(toVec(bounds.topLeft()));
    return shapes;
}

} // namespace

std::vector<HitShape> fitShapes(const Bitmap& solid, const FitOptions& options,
                                const FitCheck& check) {
    return fitAnySize(options.mode == FitMode::Inside ? erodeBitmap(solid, options.margin) : solid,
                      options, check);
}

} // namespace hitscope
