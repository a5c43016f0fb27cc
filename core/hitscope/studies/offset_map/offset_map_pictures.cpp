#include <hitscope/studies/offset_map/offset_map_pictures.h>

#include <hitscope/base/phrases.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/collider_painter.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/studies/offset_map/offset_map_overlay.h>

#include <QPainter>

namespace hitscope {
namespace {

/// The overlap, or else where the shapes or the boxes meet.
Box contactArea(const Raster& a, const Raster& b, const PairResult& result) {
    if (result.first)
        return overlapBits(a, b, result.c).bounds().moved(result.c.topLeft());
    return result.met.empty() ? result.c : result.met;
}

/// The two as they stand in that case, with the marks of their pair.
QImage casePicture(const OffsetMapDetails& details, const MissCase& at, const QString& caption,
                   QSize size) {
    const Raster& a = details.a->rasters[at.frameA];
    const Raster b = details.b->rasters[at.frameB].moved(at.move);
    const PairResult result =
        testPairWithSettings(a, b, {.stride = details.stride, .test = details.test()});
    const Box overlap = contactArea(a, b, result);
    const Viewport view = Viewport::fitting(
        intersection(overlap.grown(28), enclosing(a.reach(), b.reach()).grown(2)), size, 24);
    std::vector<LegendEntry> legend{{{}, "Sampled pixel", Mark::Sample},
                                    {{}, "Overlap box (C)", Mark::C}};
    if (details.test() == PairTest::Hitboxes)
        legend = hitboxLegend(false);
    legend.insert(legend.begin(), {{}, "Pixel overlap", Mark::Overlap});
    return renderCaptionedPicture(caption, view, legend, [&](QPainter& painter) {
        ArtPainter art(painter, view, view.rect(), Look::Art);
        painter.setOpacity(0.6);
        art.paintRaster(a);
        art.paintRaster(b);
        painter.setOpacity(1);
        for (const Raster* raster : {&a, &b})
            paintCollider(painter, view, Collider(*raster), view.visible());
        MarkPainter(painter, view, view.rect()).paintPair(a, b, result, details.stride);
    });
}

QString offsetMapCaption(const OffsetMapDetails& details) {
    const QString moves = "Every move of " + details.idOfB();
    if (details.test() == PairTest::Sampled)
        return moves + QString(", at stride %1").arg(details.stride);
    return moves +
           (details.scene.settings().test == PairTest::Boxes ? ", by boxes" : ", by hitboxes");
}

} // namespace

std::vector<QImage> offsetMapPictures(const OffsetMapDetails& details) {
    const OffsetMap& map = *details.map;
    const bool byHitboxes = details.test() == PairTest::Hitboxes;
    // A small map stands beside its worst case. Hitboxes have two cases, which share a row.
    const bool isSmall = std::max(map.moves.width, map.moves.height) <= halfPictureWidth - 24;
    const bool isHalved = !byHitboxes && isSmall && (map.missed.worst || map.phantom.worst);
    const Viewport view =
        fitStudyViewport(map.moves, isHalved ? halfPictureWidth : fullPictureWidth, 300);
    QSize caseSize(fullPictureWidth, 420);
    if (isHalved)
        caseSize = view.size;
    else if (byHitboxes)
        caseSize = {halfPictureWidth, 380};

    std::vector<QImage> all;
    all.push_back(
        renderCaptionedPicture(offsetMapCaption(details), view, offsetMapLegend(details),
                               [&](QPainter& painter) { paintOffsetMap(painter, view, details); }));
    if (map.missed.worst) {
        const QString area =
            byHitboxes ? decimal(map.missed.size) : grouped(details.shownStride().largestMissed);
        all.push_back(
            casePicture(details, *map.missed.worst, "The worst miss: " + area + " px", caseSize));
    }
    if (map.phantom.worst) {
        QString caption = "The worst false hit";
        if (byHitboxes)
            caption += ": " + decimal(map.phantom.size, 1) + " px short";
        all.push_back(casePicture(details, *map.phantom.worst, caption, caseSize));
    }
    if (details.test() == PairTest::Sampled) {
        all.push_back(renderChart(missRateChart(details), halfPictureWidth));
        all.push_back(renderChart(meanReadsChart(details), halfPictureWidth));
    }
    return all;
}

} // namespace hitscope
