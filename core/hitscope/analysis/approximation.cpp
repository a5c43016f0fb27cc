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
std::vector<int> obstaclesNear(const PreparedScene& scene, const SightLine& line) {
    std::vector<int> sprites;
    scene.obstacles().search([&](const Box& box) { return line.nears(box.grown(1)); },
                             [&](const BoxIndex::Item& item) {
                                 if (line.isBlockedBy(item.id))
                                     sprites.push_back(item.id);
                             });
    std::ranges::sort(sprites);
    return sprites;
}

QString firstReason(const PreparedScene& scene, const std::vector<int>& sprites) {
    for (const int sprite : sprites)
        if (QString why = approximation(scene.scene().sprites[sprite], scene.settings().engine);
            !why.isEmpty())
            return why;
    return {};
}

} // namespace

QString smoothingReason(Question question, std::optional<Verdict> smoothed) {
    return smoothed ? QString("a canvas smooths unless it is told not to, and under the engine "
                              "canvas-smooth this is %1")
                          .arg(verdictWord(question, *smoothed))
                    : QString();
}

std::optional<Verdict> Findings::smoothedVerdict(const PairFinding& pair) const {
    const Sprite& a = scene.scene().sprites[pair.a];
    const Sprite& b = scene.scene().sprites[pair.b];
    if (scene.settings().engine != Engine::Canvas || !(smoothingShows(a) || smoothingShows(b)))
        return std::nullopt;
    const Settings smooth = withSmoothing(scene.settings());
    const Verdict verdict =
        judgePair({a, smooth, scene.cache()}, {b, smooth, scene.cache()}, smooth).verdict();
    return verdict != pair.result.verdict() ? std::optional(verdict) : std::nullopt;
}

std::optional<Verdict> Findings::smoothedVerdict(const LineFinding& line) const {
    if (scene.settings().engine != Engine::Canvas || line.result.outOfView != OutOfView::No)
        return std::nullopt;
    const std::vector<int> near = obstaclesNear(scene, line.line);
    // A drawn wall stands for geometry, which no canvas draws from an image.
    if (std::ranges::none_of(near, [&](int index) {
            const Sprite& sprite = scene.scene().sprites[index];
            return smoothingShows(sprite) && !std::holds_alternative<Shape>(sprite.art);
        }))
        return std::nullopt;
    Scene passed{withSmoothing(scene.settings())};
    for (const int index : near)
        passed.sprites.push_back(scene.scene().sprites[index]);
    const Verdict verdict =
        testLine(PreparedScene(passed, scene.cache()), {line.line.from, line.line.to}).verdict();
    return verdict != line.result.verdict() ? std::optional(verdict) : std::nullopt;
}

QString Findings::approximationOf(const PairFinding& pair) const {
    // Smoothing means rendering both again, so it is tried only when nothing else has settled it.
    const QString why = firstReason(scene, {pair.a, pair.b});
    return why.isEmpty() ? smoothingReason(Question::Touch, smoothedVerdict(pair)) : why;
}

QString Findings::approximationOf(const LineFinding& line) const {
    std::vector<int> involved = obstaclesNear(scene, line.line);
    for (const ObjectRef end : {line.from, line.to})
        if (end.isSprite && scene.settings().engine != Engine::Canvas)
            involved.push_back(end.index);
    const QString why = firstReason(scene, involved);
    return why.isEmpty() ? smoothingReason(Question::Sight, smoothedVerdict(line)) : why;
}

} // namespace hitscope
