#include <hitscope/studies/audit/shape_faults.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/base/phrases.h>
#include <hitscope/geometry/coverage.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

Box computeShapePixelBounds(const HitShape& shape) {
    return pixelsBetween(shape.low(), shape.high());
}

QString describeFaultyShape(const Hitbox& hitbox) {
    return hitbox.name.isEmpty()
               ? QString("A %1 shape").arg(roleWords()[static_cast<int>(hitbox.role)])
               : "The shape " + inQuotes(hitbox.name);
}

/// A small square within the shape and, if there is room, off the art.
Box findProbeInShape(const HitShape& shape, const Bitmap& solid) {
    const Ring ring = shape.ring(0.25);
    const Box box = computeShapePixelBounds(shape);
    constexpr int tries = 16;
    Box best;
    double deepest = 0;
    for (int at = 0; at < tries * tries; ++at) {
        const Point pixel{box.x + box.width * (at % tries) / tries,
                          box.y + box.height * (at / tries) / tries};
        const Box square =
            Box{pixel.x, pixel.y, 1, 1}.grown(std::max(solid.width(), solid.height()) / 32 + 1);
        if (const double depth = -signedDistance(ring, toVec(pixel));
            depth > deepest && cropped(solid, square).count() == 0) {
            deepest = depth;
            best = square;
        }
    }
    return best;
}

ArtFault makeMisplacedShapeFault(const HitShape& shape, const Box& at, const Bitmap& solid,
                                 const QString& sentence, double harm) {
    return {.kind = ArtFaultKind::Hitbox,
            .at = at,
            .sentence = sentence,
            .suggestedFix = "Move the shapes onto the art, or refit them with hitscope-cli fit.",
            .probe = findProbeInShape(shape, solid),
            .harm = harm};
}

} // namespace

std::vector<ArtFault> findShapeFaults(const Bitmap& solid, const Hitboxes& shapes) {
    const Box art = solid.bounds();
    if (art.empty())
        return {};
    std::vector<ArtFault> faults;
    std::vector<HitShape> bodies;
    Box bodiesBox;
    for (const Hitbox& hitbox : shapes) {
        // An attack may reach far past the art, and feet may lie just outside it.
        const int leeway = hitbox.role == HitboxRole::Hit
                               ? std::max({art.width, art.height, 16}) / 2
                               : std::max({art.width, art.height, 16}) / 8;
        const Box box = computeShapePixelBounds(hitbox.shape);
        if (const int gap = gapTo(solid, box, 2 * limits::hitboxCoordinate); gap >= leeway) {
            faults.push_back(makeMisplacedShapeFault(
                hitbox.shape, box, solid,
                describeFaultyShape(hitbox) +
                    QString(" lies %1 px from the nearest of the art.").arg(gap),
                1));
            faults.back().figures = {{"distance", std::int64_t{gap}}};
        } else if (hitbox.role != HitboxRole::Hit) {
            bodies.push_back(hitbox.shape);
            bodiesBox = enclosing(bodiesBox, box);
        }
    }
    if (bodies.empty())
        return faults;
    // Covering little of the art, or reaching far outside it, is often intended (feet, a head, a
    // pickup range), so it takes both to make a fault.
    const Coverage coverage = measureCoverage(solid, bodies);
    const double uncovered = coverage.uncovered / coverage.solid;
    const double empty = coverage.empty / (coverage.empty + coverage.solid - coverage.uncovered);
    const bool isPart = bodiesBox.area() * 2 < art.area();
    const double maxEmpty = isPart ? 0.8 : 0.4;
    if (uncovered > 0.4 && empty > maxEmpty) {
        faults.push_back(makeMisplacedShapeFault(
            bodies.front(), bodiesBox, solid,
            QString("Its shapes leave %1% of the art uncovered, while %2% of their area is off it.")
                .arg(decimal(100 * uncovered, 0), decimal(100 * empty, 0)),
            (uncovered + empty) / 2));
        faults.back().figures = {{"uncovered", coverage.uncovered}, {"empty", coverage.empty}};
    } else if (bodiesBox.area() > 6 * art.area() && longerSide(bodiesBox) > 2.5 * longerSide(art)) {
        faults.push_back(makeMisplacedShapeFault(
            bodies.front(), bodiesBox, solid,
            QString("Its shapes span %1, and its art only %2.")
                .arg(sizeText(bodiesBox.width, bodiesBox.height), sizeText(art.width, art.height)),
            empty));
        faults.back().severity = shapes.size() == 1 ? Severity::Warning : Severity::Note;
    }
    return faults;
}

ArtFault makeInvalidShapeFault(const Problem& problem) {
    QString sentence =
        problem.cause + (problem.place.isEmpty() ? "" : " (" + problem.place + ')') + '.';
    sentence.front() = sentence.front().toUpper();
    return {.kind = ArtFaultKind::Hitbox,
            .severity = problem.severity == Severity::Error ? Severity::Error : Severity::Warning,
            .sentence = sentence,
            .suggestedFix = "Fix the shape in its file, or refit it with hitscope-cli fit.",
            .harm = 1};
}

} // namespace hitscope
