// The sampled line to a pixel n rows away and d across reads row k·step at round(k·step·d / n).
// That depends on the slope d / n alone, so a solid pixel in such a row hides one range of slopes
// from there on, and the sampled field is found by shadow casting, as the exact one is. Lines that
// are wider than tall are swept on the transposed map.
#include <hitscope/studies/visibility/visibility_field.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/runs.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/sight/conditional_walls.h>
#include <hitscope/sight/view_cone.h>

#include <bit>

namespace hitscope {
namespace {

struct Slope {
    std::int64_t across = 0;
    std::int64_t along = 1;

    /// The first pixel of a row with at least this slope.
    int firstPixel(int distance) const {
        return static_cast<int>(-floorDivide(-across * distance, along));
    }
    /// The pixel that a sample in that row reads, or else the one that is read by slopes just below
    /// this.
    int sample(int distance, bool justBelow) const {
        return static_cast<int>(
            floorDivide(2 * across * distance + along - (justBelow ? 1 : 0), 2 * along));
    }
};

/// Slopes from `low` up to but not including `high`.
struct SampledBeam {
    Slope low;
    Slope high;
};

/// The first pixel from `start` to column `last` whose value is `set`; `last + 1` if there is none.
int findNextPixel(const Bitmap& bits, Point start, int last, bool set) {
    for (; start.x <= last; start.x += 64)
        if (const std::uint64_t word = set ? bits.word(start) : ~bits.word(start); word != 0)
            return std::min(start.x + std::countr_zero(word), last + 1);
    return last + 1;
}

/// Splits the beams round the solid pixels of the sampled row `y`, and clips them to the map.
std::vector<SampledBeam> splitBeamsAtRow(const std::vector<SampledBeam>& beams, const Bitmap& solid,
                                         Point eye, int y) {
    const int distance = std::abs(y - eye.y);
    const auto leftEdge = [&](int x) { return Slope{2 * (x - eye.x) - 1, 2 * distance}; };
    std::vector<SampledBeam> through;
    through.reserve(beams.size());
    for (const SampledBeam& beam : beams) {
        const int first = eye.x + beam.low.sample(distance, false);
        const int last = eye.x + beam.high.sample(distance, true);
        const int end = std::min(last, solid.width() - 1);
        for (int from = findNextPixel(solid, {std::max(first, 0), y}, end, false); from <= end;) {
            const int wall = findNextPixel(solid, {from, y}, end, true);
            through.push_back({from > first ? leftEdge(from) : beam.low,
                               wall <= last ? leftEdge(wall) : beam.high});
            from = findNextPixel(solid, {wall, y}, end, false);
        }
    }
    return through;
}

/// The pixels in the eye's upper and lower quadrants whose line has no solid sample after the
/// first.
Bitmap castSampledBeams(const Bitmap& solid, Point eye, int step, const Progress& progress) {
    Bitmap lit(solid.width(), solid.height());
    constexpr std::int64_t beyondAnyRow = 4 * limits::visibilitySide;
    for (const int direction : {-1, 1}) {
        std::vector<SampledBeam> beams{{{-1, 1}, {beyondAnyRow + 1, beyondAnyRow}}};
        for (int y = eye.y + direction, distance = 1; y >= 0 && y < lit.height() && !beams.empty();
             y += direction, ++distance) {
            progress.check();
            if (distance % step == 0)
                beams = splitBeamsAtRow(beams, solid, eye, y);
            for (const SampledBeam& beam : beams)
                if (const int from = beam.low.firstPixel(distance),
                    to = beam.high.firstPixel(distance);
                    from < to)
                    lit.fill({eye.x + from, y, to - from, 1});
        }
    }
    return lit;
}

/// The obstacles between an eye and its area, and what it sees of them.
struct FieldWithObstacles {
    VisibleField field{};
    Box box{};
    Bitmap solid{};
    /// What terrain walls and one-way walls hide of the field's area, which no step skips.
    std::optional<Bitmap> behindWalls{};

    Bitmap cropToArea(Bitmap bits) const {
        return box == field.area ? std::move(bits)
                                 : cropped(bits, field.area.moved(-box.topLeft()));
    }
};

void checkViewSize(const Box& box) {
    if (box.area() > limits::visibilityPixels ||
        std::max(box.width, box.height) > limits::visibilitySide)
        throw InputError({}, {},
                         QString("the viewer and its area span %1 pixels, past the limit of %2 "
                                 "pixels and %3 a side; choose a smaller area or a range")
                             .arg(sizeText(box.width, box.height),
                                  grouped(limits::visibilityPixels),
                                  grouped(limits::visibilitySide)));
}

FieldWithObstacles computeFieldWithObstacles(const PreparedScene& scene, ObjectRef eye,
                                             const Box& area, const ViewCone& cone,
                                             const Progress& progress) {
    FieldWithObstacles local{
        .field = {.viewer = eye, .eye = scene.eyePixel(eye), .cone = cone, .area = area}};
    VisibleField& field = local.field;
    const Box eyeBox = Box::spanning(field.eye, field.eye);
    if (cone.range)
        field.area =
            intersection(area, eyeBox.grown(static_cast<int>(std::clamp(*cone.range, 0.0, 1e8))));
    local.box = enclosing(field.area, eyeBox);
    const Box& box = local.box;
    checkViewSize(box);
    local.solid = opaqueObstacleBits(scene, box, {.fromSprite = eye.sprite()}, progress);
    field.buried = local.solid.get(field.eye - box.topLeft());
    field.visible = local.cropToArea(
        visibility(local.solid, field.eye - box.topLeft(), scene.settings().corners));
    local.behindWalls =
        markConditionalShadows(scene, {.from = field.eye, .fromSprite = eye.sprite()}, field.area);
    if (local.behindWalls)
        subtractBitmap(field.visible, *local.behindWalls);
    if (cone.range || cone.angle < 360)
        intersectBitmap(field.visible, rasteriseViewCone(cone, field.eye, field.area));
    return local;
}

std::optional<Point> findLongestRunMiddle(const Bitmap& bits) {
    std::optional<Point> middle;
    int longest = 0;
    for (int y = 0; y < bits.height(); ++y)
        forEachRunInRow(bits, y, true, [&](int from, int to) {
            if (to - from > longest) {
                longest = to - from;
                middle = Point{from + longest / 2, y};
            }
        });
    return middle;
}

} // namespace

std::optional<int> VisibilityStudy::largestSafeStep() const {
    const auto found =
        std::find_if(chart.rbegin(), chart.rend(), [](StepLeak at) { return at.leaked == 0; });
    return found == chart.rend() ? std::nullopt : std::optional(found->step);
}

std::optional<int> VisibilityStudy::safeUpTo() const {
    int safe = 0;
    while (safe < std::ssize(chart) && chart[safe] == StepLeak{safe + 1, 0})
        ++safe;
    return safe == 0 ? std::nullopt : std::optional(safe);
}

VisibleField computeVisibleField(const PreparedScene& scene, ObjectRef eye, const Box& area,
                                 const ViewCone& cone, const Progress& progress) {
    return computeFieldWithObstacles(scene, eye, area, cone, progress).field;
}

VisibilityStudy studyVisibility(const PreparedScene& scene, ObjectRef eye, const Box& area,
                                const ViewCone& cone, LeakChart chart, const Progress& progress) {
    const FieldWithObstacles local = computeFieldWithObstacles(scene, eye, area, cone, progress);
    VisibilityStudy study{.field = local.field, .step = scene.settings().step};
    if (scene.settings().sight != SightTest::Stepped) {
        study.leaked = Bitmap(study.field.area.width, study.field.area.height);
        return study;
    }
    Bitmap hidden = study.field.buried ? study.field.visible
                                       : rasteriseViewCone(cone, study.field.eye, study.field.area);
    subtractBitmap(hidden, study.field.visible);
    subtractBitmap(hidden, local.cropToArea(local.solid));
    if (local.behindWalls)
        subtractBitmap(hidden, *local.behindWalls);

    const Point at = study.field.eye - local.box.topLeft();
    const Bitmap solidTransposed = transposed(local.solid);
    const auto findLeakedPixels = [&](int step) {
        Bitmap lit = castSampledBeams(local.solid, at, step, progress);
        lit.draw(transposed(castSampledBeams(solidTransposed, {at.y, at.x}, step, progress)), {});
        lit = local.cropToArea(std::move(lit));
        intersectBitmap(lit, hidden);
        return lit;
    };
    study.leaked = findLeakedPixels(study.step);
    if (const auto middle = findLongestRunMiddle(study.leaked))
        study.example = *middle + study.field.area.topLeft();
    if (chart == LeakChart::With) {
        study.chart.resize(chartedSteps);
        parallelFor(chartedSteps, progress, [&](std::size_t index) {
            const int step = static_cast<int>(index) + 1;
            study.chart[index] = {step, findLeakedPixels(step).count()};
        });
        if (study.step > chartedSteps)
            study.chart.push_back({study.step, study.leaked.count()});
    }
    return study;
}

SightCoverage studySightCoverage(const PreparedScene& scene,
                                 const std::vector<std::pair<ObjectRef, ViewCone>>& eyes,
                                 const Box& area, const Progress& progress) {
    checkViewSize(area);
    if (area.area() * std::ssize(eyes) > limits::coveragePixels)
        throw InputError(
            {}, {},
            counted(std::ssize(eyes), "eye") + " times the area is past the limit of " +
                counted(limits::coveragePixels, "pixel") + "; choose fewer, or a smaller area");
    SightCoverage coverage{area, std::vector<VisibleField>(eyes.size())};
    const Progress quiet{.stop = progress.stop};
    parallelFor(eyes.size(), progress, [&](std::size_t index) {
        coverage.fields[index] =
            computeVisibleField(scene, eyes[index].first, area, eyes[index].second, quiet);
    });
    Bitmap seenOnce(area.width, area.height), seenTwice = seenOnce;
    const auto cropToField = [&](const Bitmap& bits, const VisibleField& field) {
        return cropped(bits, field.area.moved(-area.topLeft()));
    };
    for (const VisibleField& field : coverage.fields) {
        Bitmap again = cropToField(seenOnce, field);
        intersectBitmap(again, field.visible);
        seenTwice.draw(again, field.area.topLeft() - area.topLeft());
        seenOnce.draw(field.visible, field.area.topLeft() - area.topLeft());
    }
    for (const VisibleField& field : coverage.fields) {
        Bitmap own = field.visible;
        subtractBitmap(own, cropToField(seenTwice, field));
        coverage.alone.push_back(own.count());
    }
    coverage.unseen = Bitmap(area.width, area.height);
    coverage.unseen.fill(coverage.unseen.box());
    subtractBitmap(coverage.unseen, seenOnce);
    subtractBitmap(coverage.unseen, obstacleBits(scene, area, {}, quiet));
    return coverage;
}

} // namespace hitscope
