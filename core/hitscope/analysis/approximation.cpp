// Where the real engine might answer otherwise than a finding does.
#include <hitscope/report/findings.h>

#include <hitscope/analysis/sentences.h>

namespace hitscope {
namespace {

Settings withSmoothing(Settings settings) {
    settings.engine = Engine::CanvasSmooth;
    return settings;
}

/// The obstacles that the line passes or nearly passes, in the scene's order.
std::vector<int> findObstaclesNearLine(const PreparedScene& scene, const SightLine& line) {
    std::vector<int> sprites;
    scene.obstacles().search([&](const Box& box) { return line.mayTouchBox(box.grown(1)); },
                             [&](const BoxIndex::Item& item) {
                                 // Shapes are no engine's pixels.
                                 const bool isByPixels =
                                     &scene.obstacle(item.id) == &scene.rasters()[item.id];
                                 if (line.isBlockedBy(item.id) && isByPixels)
                                     sprites.push_back(item.id);
                             });
    std::ranges::sort(sprites);
    return sprites;
}

QString findFirstApproximation(const PreparedScene& scene, const std::vector<int>& sprites) {
    for (const int sprite : sprites)
        if (QString why = approximation(scene.scene().sprites[sprite], scene.settings().engine);
            !why.isEmpty())
            return why;
    return {};
}

} // namespace

QString smoothingReason(Question question, std::optional<Verdict> smoothed) {
    if (!smoothed)
        return {};
    return QString("a canvas smooths unless it is told not to, and under the engine canvas-smooth "
                   "this is %1")
        .arg(verdictWord(question, *smoothed));
}

std::optional<Verdict> Findings::smoothedVerdict(const PairFinding& pair) const {
    const Sprite& a = scene.scene().sprites[pair.a];
    const Sprite& b = scene.scene().sprites[pair.b];
    if (scene.settings().engine != Engine::Canvas ||
        !(isAffectedBySmoothing(a) || isAffectedBySmoothing(b)))
        return std::nullopt;
    const Settings smooth = withSmoothing(scene.settings());
    const Verdict verdict =
        testPairWithSettings({a, smooth, scene.cache()}, {b, smooth, scene.cache()}, smooth)
            .verdict();
    return verdict != pair.result.verdict() ? std::optional(verdict) : std::nullopt;
}

std::optional<Verdict> Findings::smoothedVerdict(const LineFinding& line) const {
    if (scene.settings().engine != Engine::Canvas || line.result.outOfView != OutOfView::No)
        return std::nullopt;
    const std::vector<int> near = findObstaclesNearLine(scene, line.line);
    // A drawn wall stands for geometry, which no canvas draws from an image.
    const auto isSmoothedImage = [&](int index) {
        const Sprite& sprite = scene.scene().sprites[index];
        return isAffectedBySmoothing(sprite) && !std::holds_alternative<Shape>(sprite.art);
    };
    if (std::ranges::none_of(near, isSmoothedImage))
        return std::nullopt;
    Scene nearbyScene{withSmoothing(scene.settings())};
    for (const int index : near)
        nearbyScene.sprites.push_back(scene.scene().sprites[index]);
    const Verdict verdict =
        testLine(PreparedScene(nearbyScene, scene.cache()), {line.line.from, line.line.to})
            .verdict();
    return verdict != line.result.verdict() ? std::optional(verdict) : std::nullopt;
}

QString Findings::approximationOf(const PairFinding& pair) const {
    for (const int sprite : {pair.a, pair.b})
        if (QString why =
                describeApproximateShapes(scene.scene().sprites[sprite], scene.settings());
            !why.isEmpty())
            return why;
    // Smoothing means rendering both again, so it is tried only when nothing else has settled it.
    const QString why = findFirstApproximation(scene, {pair.a, pair.b});
    return why.isEmpty() ? smoothingReason(Question::Touch, smoothedVerdict(pair)) : why;
}

QString Findings::approximationOf(const LineFinding& line) const {
    std::vector<int> involved = findObstaclesNearLine(scene, line.line);
    for (const ObjectRef end : {line.from, line.to})
        if (end.isSprite && scene.settings().engine != Engine::Canvas)
            involved.push_back(end.index);
    const QString why = findFirstApproximation(scene, involved);
    return why.isEmpty() ? smoothingReason(Question::Sight, smoothedVerdict(line)) : why;
}

} // namespace hitscope
