#include <hitscope/studies/engines/engine_comparison.h>

#include <hitscope/base/phrases.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

/// The union and the intersection of several bitmaps.
class BitmapAgreement {
public:
    explicit BitmapAgreement(const Box& area)
        : union_(area.width, area.height), intersection_(union_) {
        intersection_.fill(intersection_.box());
    }

    void add(const Bitmap& bits) {
        union_.draw(bits, {});
        intersectBitmap(intersection_, bits);
    }
    const Bitmap& inAll() const { return intersection_; }
    Bitmap inSomeOnly() const {
        Bitmap bits = union_;
        subtractBitmap(bits, intersection_);
        return bits;
    }

private:
    Bitmap union_;
    Bitmap intersection_;
};

EngineAnswer placeWithEngine(Engine engine, const PreparedScene& scene, const Sprite& a,
                             const Sprite& b) {
    Settings settings = scene.settings();
    settings.engine = engine;
    EngineAnswer answer{
        .engine = engine, .a = {a, settings, scene.cache()}, .b = {b, settings, scene.cache()}};
    answer.b = answer.b.against(answer.a);
    answer.notation = thresholdNotation(engine, answer.a.threshold());
    if (answer.a.threshold() != answer.b.threshold())
        answer.notation += " and " + thresholdNotation(engine, answer.b.threshold());
    answer.approximation = approximation(a, engine);
    if (answer.approximation.isEmpty())
        answer.approximation = approximation(b, engine);
    return answer;
}

} // namespace

EngineComparison compareEngines(const PreparedScene& scene, int a, int b,
                                const Progress& progress) {
    if (a == b)
        throw InputError({}, {},
                         "engines are compared on two different sprites; add or name a second one");
    EngineComparison comparison{.a = a, .b = b};
    Box& area = comparison.area;
    for (const EngineTraits& facts : engines) {
        comparison.answers.push_back(placeWithEngine(facts.engine, scene, scene.scene().sprites[a],
                                                     scene.scene().sprites[b]));
        area = enclosing(area, intersection(comparison.answers.back().a.box(),
                                            comparison.answers.back().b.box()));
    }
    if (area.area() > limits::comparedPixels)
        throw InputError(
            {}, {},
            QString("the boxes share %1 pixels, past the limit of %2 for comparing engines")
                .arg(sizeText(area.width, area.height), grouped(limits::comparedPixels)));

    BitmapAgreement solidA(area), solidB(area), overlap(area);
    for (EngineAnswer& answer : comparison.answers) {
        progress.report(static_cast<double>(answer.engine) / engines.size());
        answer.result = testPairWithSettings(answer.a, answer.b, scene.settings(), progress);
        Bitmap bits = answer.a.bits(area);
        const Bitmap bitsB = answer.b.bits(area);
        solidA.add(bits);
        solidB.add(bitsB);
        intersectBitmap(bits, bitsB);
        overlap.add(bits);
    }
    comparison.agreed = overlap.inAll();
    comparison.disputed = overlap.inSomeOnly();
    comparison.disputedSolid = solidA.inSomeOnly();
    comparison.disputedSolid.draw(solidB.inSomeOnly(), {});
    if (const Box bounds = comparison.disputed.bounds(); !bounds.empty()) {
        Point first = bounds.topLeft();
        while (!comparison.disputed.get(first))
            ++first.x;
        comparison.firstDisputed = first + area.topLeft();
    }
    EngineAnswer& plain = comparison.answers[static_cast<std::size_t>(Engine::Canvas)];
    if (plain.approximation.isEmpty() &&
        plain.result.verdict() !=
            comparison.answers[static_cast<std::size_t>(Engine::CanvasSmooth)].result.verdict())
        plain.approximation = "a canvas smooths unless it is told not to, which changes this";
    return comparison;
}

} // namespace hitscope
