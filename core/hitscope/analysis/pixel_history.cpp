#include <hitscope/analysis/pixel_history.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/raster/board.h>

namespace hitscope {
namespace {

Sampling classifySample(std::int64_t number, int interval, std::int64_t reads) {
    if (number % interval != 0)
        return Sampling::Skipped;
    return number / interval < reads ? Sampling::Read : Sampling::Unreached;
}

QString describeTestAtPixel(const TestAtPixel& test, const QString& place, const QString& method,
                            int interval, bool hitHere) {
    const QString sample = "sample " + grouped(test.number / interval + 1);
    if (test.sampling == Sampling::Skipped)
        return QString("%1: skipped by %2 %3").arg(place, method).arg(interval);
    if (test.sampling == Sampling::Unreached)
        return QString("%1: would be %2, but the test had already hit").arg(place, sample);
    return QString("%1: read as %2%3").arg(place, sample, hitHere ? ", which is the hit" : "");
}

/// Says where the tested texel comes from, when that is not simply the sprite's art.
const char* describeTexelSource(const Sprite& sprite, Engine engine) {
    if (sprite.ownMask.source.index() != 0)
        return " of its mask";
    if (sprite.solid.obstacles)
        return " by its obstacle rule";
    if (engine == Engine::CanvasSmooth && isAffectedBySmoothing(sprite))
        return " blended with its neighbours";
    if (sprite.testedPicture(engine) != sprite.loaded.collision)
        return " of all its frames at once";
    return "";
}

QString describeTexel(const SpriteAtPixel& at, const Sprite& sprite, Engine engine) {
    if (!at.texel)
        return "inside its box but outside its frame: not solid";
    return QString("texel %1%2, alpha %3 %4 threshold %5: %6")
        .arg(pointText(*at.texel), describeTexelSource(sprite, engine), QString::number(at.alpha()),
             at.solid() ? "≥" : "<", QString::number(at.threshold),
             at.solid() ? "solid" : "not solid");
}

} // namespace

PixelHistory pixelHistory(const Findings& findings, Point pixel) {
    const PreparedScene& scene = findings.scene;
    PixelHistory history{pixel};
    for (int index = 0; index < scene.rasters().size(); ++index)
        if (const Raster& raster = scene.rasters()[index]; raster.box().contains(pixel))
            history.sprites.push_back(
                {index, raster.texelAt(pixel), raster.colourAt(pixel), raster.threshold()});
    for (int index = 0; index < std::ssize(findings.pairs); ++index)
        if (const PairResult& result = findings.pairs[index].result;
            result.c.contains(pixel) && !result.unsampled) {
            const std::int64_t k = indexInOverlapBox(result.c, pixel);
            history.pairs.push_back(
                {index, k, classifySample(k, scene.settings().stride, result.reads)});
        }
    for (int index = 0; index < std::ssize(findings.lines); ++index)
        if (const SightLine& line = findings.lines[index].line;
            line.mayTouchBox(Box::spanning(pixel, pixel)) &&
            !findings.lines[index].result.unsampled) {
            const Point reach = pixel - line.from;
            const int i = std::abs(line.crop().width >= line.crop().height ? reach.x : reach.y);
            Sampling sampling = Sampling::Skipped;
            if (line.at(i) == pixel)
                sampling =
                    classifySample(i, scene.settings().step, findings.lines[index].result.reads);
            history.lines.push_back({index, i, sampling});
        }
    return history;
}

std::vector<HistoryEntry> describePixelHistory(const Findings& findings,
                                               const PixelHistory& history) {
    const PreparedScene& scene = findings.scene;
    std::vector<HistoryEntry> entries;
    for (const SpriteAtPixel& at : history.sprites) {
        const Sprite& sprite = scene.scene().sprites[at.sprite];
        QString text = describeTexel(at, sprite, scene.settings().engine);
        if (!sprite.isCollider() && !sprite.isObstacle())
            text += "; it is not tested";
        if (!sprite.source.empty())
            text += "; from " + sourcePhrase(scene, at.sprite, history.pixel);
        entries.push_back({sprite.id, text});
    }
    if (const auto square =
            squareAt(scene.scene().board, computeMapBounds(scene), pixelCentre(history.pixel)))
        entries.push_back({"The map", "grid square " + pointText(*square)});
    for (const TestAtPixel& test : history.pairs) {
        const PairFinding& pair = findings.pairs[test.finding];
        entries.push_back(
            {scene.objectId({true, pair.a}) + " and " + scene.objectId({true, pair.b}),
             describeTestAtPixel(test, "k = " + grouped(test.number) + " in the overlap box",
                                 "stride", scene.settings().stride,
                                 pair.result.hit == history.pixel)});
    }
    for (const TestAtPixel& test : history.lines) {
        const LineFinding& line = findings.lines[test.finding];
        entries.push_back(
            {scene.objectId(line.from) + " to " + scene.objectId(line.to),
             describeTestAtPixel(test, "i = " + grouped(test.number) + " on the line", "step",
                                 scene.settings().step, line.result.hit == history.pixel) +
                 (line.result.first == history.pixel ? "; it is the first obstacle pixel" : "")});
    }
    return entries;
}

} // namespace hitscope
