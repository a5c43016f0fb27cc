// Divides the art among several shapes.
#include <hitscope/geometry/fit_one.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/run_regions.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

/// Some of the solid pixels, and the shape for them.
struct FitPart {
    Bitmap solid;
    int vertices;
    HitShape shape;
    /// The best split into two parts, once it has been computed.
    std::optional<std::vector<FitPart>> halves{};
};

HitShape fitSingleShape(const Bitmap& solid, const FitOptions& options, FitEffort effort) {
    if (options.hasVertices())
        return fitPolygon(solid, options, effort);
    const Box box = options.kind == FitKind::Rect ? fitRect(solid, options.mode) : Box();
    if (box.empty())
        return fitCircleOrCapsule(solid, options.mode, options.kind == FitKind::Capsule, effort);
    return HitShape(HitShapeKind::Rect,
                    {1.0 * box.x, 1.0 * box.y, 1.0 * box.width, 1.0 * box.height});
}

FitPart fitPart(Bitmap solid, int vertices, FitOptions options, FitEffort effort) {
    options.vertices = vertices;
    HitShape shape = fitSingleShape(solid, options, effort);
    return {std::move(solid), vertices, std::move(shape)};
}

std::vector<HitShape> collectShapes(const std::vector<FitPart>& parts) {
    std::vector<HitShape> shapes;
    std::ranges::transform(parts, std::back_inserter(shapes), &FitPart::shape);
    return shapes;
}

/// Grows with the area that a shape of this kind would need for such pixels.
double estimateShapeSize(const PixelMoments& pixels, FitKind kind) {
    const auto [x, y] = pixels.variances();
    if (kind == FitKind::Circle)
        return x + y;
    const double squaredCovariance = kind == FitKind::Rect ? 0 : std::pow(pixels.covariance(), 2);
    return std::sqrt(std::max(x * y - squaredCovariance, 0.0));
}

/// The pixels on one side of the most promising straight cut across `direction`; none when there is
/// no cut.
Bitmap findBestCutSide(const Bitmap& solid, Vec2 direction, FitKind kind) {
    Ring centres = listSolidCentres(solid);
    std::ranges::stable_sort(centres, {}, [&](Vec2 at) { return dot(at, direction); });
    PixelMoments before;
    PixelMoments after;
    for (const Vec2 centre : centres)
        after.add(centre);
    std::size_t best = 0;
    double least = HUGE_VAL;
    for (std::size_t cut = 1; cut < centres.size(); ++cut) {
        before.add(centres[cut - 1]);
        after.add(centres[cut - 1], -1);
        const bool areLevel = dot(centres[cut] - centres[cut - 1], direction) == 0;
        if (areLevel)
            continue;
        if (const double size = estimateShapeSize(before, kind) + estimateShapeSize(after, kind);
            size < least) {
            least = size;
            best = cut;
        }
    }
    Bitmap side(solid.width(), solid.height());
    for (const Vec2 centre : std::span(centres).first(best))
        side.set(pixelAt(centre));
    return side;
}

/// Fits one part to each bitmap. Each gets three vertices, and the rest are shared in proportion to
/// the cube root of the area.
std::vector<FitPart> fitWithVertexBudget(const std::vector<Bitmap>& solids, int vertices,
                                         const FitOptions& options, FitEffort effort) {
    std::vector<int> vertexCounts(solids.size(), 3);
    std::vector<double> priorities;
    priorities.reserve(solids.size());
    for (const Bitmap& solid : solids)
        priorities.push_back(std::cbrt(static_cast<double>(solid.count())));
    for (int left = vertices - 3 * static_cast<int>(solids.size()); left > 0; --left) {
        const auto chosen = std::ranges::max_element(priorities) - priorities.begin();
        priorities[chosen] *= (vertexCounts[chosen] - 2.0) / (vertexCounts[chosen] - 1.0);
        ++vertexCounts[chosen];
    }
    std::vector<FitPart> parts;
    parts.reserve(solids.size());
    for (std::size_t index = 0; index < solids.size(); ++index)
        parts.push_back(fitPart(solids[index], vertexCounts[index], options, effort));
    return parts;
}

/// Rough fits misjudge small art, and shapes that must cover the art or stay inside it.
FitEffort chooseEffortForSplits(const Bitmap& solid, FitMode mode) {
    const bool isLarge = std::max(solid.width(), solid.height()) > 80;
    return isLarge && mode == FitMode::Best ? FitEffort::Rough : FitEffort::Full;
}

std::vector<FitPart> findBestSplit(const FitPart& part, int vertices, const FitOptions& options,
                                   const FitCheck& check) {
    const PixelPieces pieces(part.solid, options.mode != FitMode::Inside);
    std::vector<Bitmap> sides{pieces.largest()};
    if (pieces.sizes().size() > 2)
        sides.push_back(pieces.bits([](int piece) { return piece == 1; }));
    for (const Vec2 direction : {Vec2{1, 0}, {0, 1}, {1, 1}, {1, -1}})
        if (options.kind != FitKind::Rect || direction.x * direction.y == 0)
            sides.push_back(findBestCutSide(part.solid, direction, options.kind));
    std::vector<FitPart> best;
    double least = HUGE_VAL;
    for (const Bitmap& side : sides) {
        check();
        Bitmap rest = part.solid;
        subtractBitmap(rest, side);
        if (side.count() == 0 || rest.count() == 0)
            continue;
        std::vector<FitPart> halves = fitWithVertexBudget(
            {side, rest}, vertices, options, chooseEffortForSplits(part.solid, options.mode));
        if (const double wrong = measureCoverage(part.solid, collectShapes(halves)).wrong();
            wrong < least) {
            least = wrong;
            best = std::move(halves);
        }
    }
    return best;
}

/// Splits the part that gains most by it. False when none can be split.
bool splitBestPart(std::vector<FitPart>& parts, const FitOptions& options, const FitCheck& check) {
    auto chosen = parts.end();
    double most = -HUGE_VAL;
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        if (!part->halves)
            part->halves = findBestSplit(*part, part->vertices, options, check);
        const double gain = measureCoverage(part->solid, {part->shape}).wrong() -
                            measureCoverage(part->solid, collectShapes(*part->halves)).wrong();
        if (!part->halves->empty() && gain > most) {
            most = gain;
            chosen = part;
        }
    }
    if (chosen == parts.end())
        return false;
    const std::vector<FitPart> halves = *chosen->halves;
    parts.insert(parts.erase(chosen), halves.begin(), halves.end());
    return true;
}

/// The connected pieces with at least 2% of the solid area, from the largest down.
std::vector<Bitmap> findMainPieces(const Bitmap& solid) {
    const PixelPieces pieces(solid, true);
    const std::int64_t least = solid.count() / 50;
    std::vector<Bitmap> found;
    for (int index = 0; index < std::ssize(pieces.sizes()) && pieces.sizes()[index] >= least;
         ++index)
        found.push_back(pieces.bits([index](int piece) { return piece == index; }));
    return found;
}

/// Keeps the best of several sets of parts.
class BestDivision {
public:
    BestDivision(const SolidArea& area, std::size_t pieceCount, std::vector<FitPart> first)
        : area_(area), pieceCount_(pieceCount), parts_(std::move(first)),
          error_(area.measureCoverage(collectShapes(parts_)).wrong()) {}

    const std::vector<FitPart>& parts() const { return parts_; }
    bool isExact() const { return error_ == 0; }

    void offer(std::vector<FitPart> parts, FitMode mode) {
        // Each part beyond one for each piece must lower the error by 1% of the solid area, which
        // rules out slivers.
        const std::size_t freeParts = std::max(parts_.size(), pieceCount_);
        const auto extraParts = static_cast<double>(std::max(parts.size(), freeParts) - freeParts);
        const Coverage found = area_.measureCoverage(collectShapes(parts));
        if (found.wrong() < error_ - found.solid / 100 * extraParts &&
            satisfiesFitMode(mode, found)) {
            error_ = found.wrong();
            parts_ = std::move(parts);
        }
    }

private:
    const SolidArea& area_;
    std::size_t pieceCount_;
    std::vector<FitPart> parts_;
    double error_;
};

std::vector<Bitmap> collectSolids(const std::vector<FitPart>& parts) {
    std::vector<Bitmap> solids;
    std::ranges::transform(parts, std::back_inserter(solids), &FitPart::solid);
    return solids;
}

} // namespace

// Where the art is divided by rough fits, only the best division is then fitted in full.
std::vector<HitShape> fitInParts(const Bitmap& solid, const FitOptions& options,
                                 const FitCheck& check) {
    const auto fit = [&](const std::vector<Bitmap>& solids, FitEffort chosen) {
        return fitWithVertexBudget(solids, options.vertices, options, chosen);
    };
    const std::vector<FitPart> single = fit({solid}, FitEffort::Full);
    const int most =
        options.hasVertices() ? std::min(options.parts, options.vertices / 3) : options.parts;
    if (most == 1)
        return collectShapes(single);
    const SolidArea area(solid);
    const std::vector<Bitmap> pieces = findMainPieces(solid);
    BestDivision best(area, pieces.size(), single);

    const FitEffort effort = chooseEffortForSplits(solid, options.mode);
    std::vector<FitPart> parts = single;
    std::optional<BestDivision> rough;
    // A split that does not help may lead to one that does.
    while (std::ssize(parts) < most && !best.isExact() && splitBestPart(parts, options, check)) {
        const bool sharesVerticesAnew = options.hasVertices() && parts.size() > 2;
        std::vector<FitPart> division =
            sharesVerticesAnew ? fit(collectSolids(parts), effort) : parts;
        if (effort == FitEffort::Full)
            best.offer(std::move(division), options.mode);
        else if (rough)
            rough->offer(std::move(division), options.mode);
        else
            rough.emplace(area, pieces.size(), std::move(division));
    }
    if (rough)
        best.offer(fit(collectSolids(rough->parts()), FitEffort::Full), options.mode);
    // Repeated splitting can miss the simplest answer: one part for each piece.
    if (pieces.size() > 1 && std::ssize(pieces) <= most && !best.isExact())
        best.offer(fit(pieces, FitEffort::Full), options.mode);
    return collectShapes(best.parts());
}

} // namespace hitscope
