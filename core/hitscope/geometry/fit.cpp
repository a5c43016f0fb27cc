// Brings art of any size within what the fitters take.
#include <hitscope/geometry/fit.h>

#include <hitscope/geometry/distance_transform.h>
#include <hitscope/geometry/fit_one.h>
#include <hitscope/geometry/fit_targets.h>
#include <hitscope/geometry/split_box.h>
#include <hitscope/geometry/tracing.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

/// Art with a larger area, or a longer edge, is fitted on a coarser copy.
constexpr double largestArea = 512 * 512;
constexpr std::size_t longestEdge = 12'000;

struct CoarseCopy {
    Bitmap bits{};
    /// Of the square of the art that each pixel stands for.
    int side = 1;
};

CoarseCopy coarseCopyOf(const Bitmap& art, FitMode mode, const FitCheck& check) {
    const auto least =
        static_cast<int>(std::ceil(std::sqrt(static_cast<double>(art.box().area()) / largestArea)));
    for (int side = least;; side *= 2) {
        check();
        const int all = side * side;
        Bitmap coarse = downsampleBitmap(art, side, mode == FitMode::Inside ? all : 1);
        // Thin art would vanish by a vote.
        if (Bitmap voted =
                mode == FitMode::Best && side > 1 ? downsampleBitmap(art, side, all / 2) : Bitmap();
            voted.count() * all > art.count() / 2)
            coarse = std::move(voted);
        if (boundaryPoints(coarse).size() <= longestEdge)
            return {std::move(coarse), side};
    }
}

/// Each side of each rectangle, moved by whole pixels for as long as that helps.
std::vector<HitShape> withSidesSettled(std::vector<HitShape> rects, const SolidArea& area,
                                       FitMode mode) {
    double least = area.coverageOf(rects).wrong();
    const auto helps = [&](std::size_t part, std::size_t side, double outward) {
        std::vector<double> numbers = rects[part].numbers();
        numbers[side % 2] -= side < 2 ? outward : 0;
        numbers[2 + side % 2] += outward;
        if (numbers[2 + side % 2] < 1)
            return false;
        std::vector<HitShape> tried = rects;
        tried[part] = HitShape(HitShapeKind::Rect, numbers);
        const Coverage found = area.coverageOf(tried);
        if (found.wrong() >= least || !keepsTo(mode, found))
            return false;
        least = found.wrong();
        rects = std::move(tried);
        return true;
    };
    for (std::size_t part = 0; part < rects.size(); ++part)
        for (std::size_t side = 0; side < 4; ++side)
            while (helps(part, side, -1) || helps(part, side, 1))
                continue;
    return rects;
}

std::vector<HitShape> fitAnySize(const Bitmap& wanted, const FitOptions& options,
                                 const FitCheck& check);

/// A part is smaller than the whole, so on its own it is fitted more finely.
std::vector<HitShape> refittedSingly(const std::vector<HitShape>& shapes, const Bitmap& art,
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
    const Coverage found = area.coverageOf(finer);
    return found.wrong() < area.coverageOf(shapes).wrong() && keepsTo(options.mode, found) ? finer
                                                                                           : shapes;
}

/// No square of a fine lattice is all solid, but what lies inside a half of it lies inside the
/// whole.
Bitmap fullerHalfOf(Bitmap art) {
    const auto [first, second] = splitBox(art.box());
    art.fill(cropped(art, first).count() < cropped(art, second).count() ? first : second, false);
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
    const CoarseCopy copy = coarseCopyOf(art, options.mode, check);
    std::vector<HitShape> shapes = copy.bits.count() > 0
                                       ? fitCoarsely(copy, options, check)
                                       : fitAnySize(fullerHalfOf(art), options, check);
    if (copy.side == 1)
        return shapes;
    if (shapes.size() > 1)
        shapes = refittedSingly(shapes, art, options, check);
    return options.kind == FitKind::Rect ? withSidesSettled(shapes, SolidArea(art), options.mode)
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
