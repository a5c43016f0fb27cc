#include <hitscope/analysis/pixel_history.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/raster/board.h>

namespace hitscope {
namespace {

Sampling samplingOf(std::int64_t number, int interval, std::int64_t reads) {
    return number % interval != 0      ? Sampling::Skipped
           : number / interval < reads ? Sampling::Read
                                       : Sampling::Unreached;
}

QString testAccount(const TestAtPixel& test, const QString& place, const QString& method,
                    int interval, bool hitHere) {
    const QString sample = "sample " + grouped(test.number / interval + 1);
    if (test.sampling == Sampling::Skipped)
        return QString("%1: skipped by %2 %3").arg(place, method).arg(interval);
    if (test.sampling == Sampling::Unreached)
        return QString("%1: would be %2, but the test had already hit").arg(place, sample);
    return QString("%1: read as %2%3").arg(place, sample, hitHere ? ", which is the hit" : "");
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
            const std::int64_t k = numberInC(result.c, pixel);
            history.pairs.push_back(
                {index, k, samplingOf(k, scene.settings().stride, result.reads)});
        }
    for (int index = 0; index < std::ssize(findings.lines); ++index)
        if (const SightLine& line = findings.lines[index].line;
            line.nears(Box::spanning(pixel, pixel)) && !findings.lines[index].result.unsampled) {
            const Point reach = pixel - line.from;
            const int i = std::abs(line.crop().width >= line.crop().height ? reach.x : reach.y);
            history.lines.push_back(
                {index, i,
                 line.at(i) == pixel
                     ? samplingOf(i, scene.settings().step, findings.lines[index].result.reads)
                     : Sampling::Skipped});
        }
    return history;
}

std::vector<HistoryEntry> historyInWords(const Findings& findings, const PixelHistory& history) {
    const PreparedScene& scene = findings.scene;
    std::vector<HistoryEntry> entries;
    for (const SpriteAtPixel& at : history.sprites) {
        const Sprite& sprite = scene.scene().sprites[at.sprite];
        const QString account =
            !at.texel ? "inside its box but outside its frame: not solid"
                      : QString("texel %1%2, alpha %3 %4 threshold %5: %6")
                            .arg(pointText(*at.texel),
                                 sprite.ownMask.source.index() != 0 ? " of its mask"
                                 : sprite.solid.obstacles           ? " by its obstacle rule"
                                 : scene.settings().engine == Engine::CanvasSmooth &&
                                         smoothingShows(sprite)
                                     ? " blended with its neighbours"
                                 : sprite.testedPicture(scene.settings().engine) !=
                                         sprite.loaded.collision
                                     ? " of all its frames at once"
                                     : "",
                                 QString::number(at.alpha()), at.solid() ? "≥" : "<",
                                 QString::number(at.threshold), at.solid() ? "solid" : "not solid");
        entries.push_back(
            {sprite.id,
             account +
                 (sprite.isCollider() || sprite.isObstacle() ? "" : "; it takes part in no test") +
                 (sprite.source.empty()
                      ? ""
                      : "; from " + sourcePhrase(scene, at.sprite, history.pixel))});
    }
    if (const auto square = squareAt(scene.scene().board, mapBoxOf(scene), centreOf(history.pixel)))
        entries.push_back({"The map", "grid square " + pointText(*square)});
    for (const TestAtPixel& test : history.pairs) {
        const PairFinding& pair = findings.pairs[test.finding];
        entries.push_back({scene.idOf({true, pair.a}) + " and " + scene.idOf({true, pair.b}),
                           testAccount(test, "k = " + grouped(test.number) + " in C", "stride",
                                       scene.settings().stride, pair.result.hit == history.pixel)});
    }
    for (const TestAtPixel& test : history.lines) {
        const LineFinding& line = findings.lines[test.finding];
        entries.push_back(
            {scene.idOf(line.from) + " to " + scene.idOf(line.to),
             testAccount(test, "i = " + grouped(test.number) + " on the line", "step",
                         scene.settings().step, line.result.hit == history.pixel) +
                 (line.result.first == history.pixel ? "; it is the first true obstacle" : "")});
    }
    return entries;
}

} // namespace hitscope
