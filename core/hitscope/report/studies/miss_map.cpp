#include <hitscope/report/studies/miss_map.h>

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/phrases.h>

#include <QPainter>

namespace hitscope {
namespace {

constexpr QRgb clearMove = 0xff2b303c;
/// Much darker than the colour of a miss, so that the two differ in brightness as well as hue.
constexpr QRgb hitMove = 0xff14735a;

QString framesPhrase(const MissMapStudy& study, const MissCase& at) {
    QStringList shown;
    for (const auto& [frames, index] : {std::pair(&study.a, at.frameA), std::pair(&study.b, at.frameB)})
        if (frames->names.size() > 1)
            shown << study.scene.idOf({true, frames->sprite}) + " in frame " + inQuotes(frames->names[index]);
    return shown.isEmpty() ? QString() : ", with " + shown.join(" and ");
}

QString approximationOfPair(const MissMapStudy& study) {
    const Scene& scene = study.scene.scene();
    const QString ofA = approximation(scene.sprites[study.a.sprite], scene.settings.engine);
    return ofA.isEmpty() ? approximation(scene.sprites[study.b.sprite], scene.settings.engine) : ofA;
}

Json::Object strideJson(const MissMapStudy& study, const StrideMisses& stride) {
    Json worst;
    if (const auto& at = stride.worst) {
        Json::Object members{{"move", at->move}};
        if (study.a.names.size() > 1 || study.b.names.size() > 1)
            members.insert(members.end(),
                           {{"frameA", study.a.names[at->frameA]}, {"frameB", study.b.names[at->frameB]}});
        worst = members;
    }
    return {{"stride", stride.stride},     {"missed", stride.missed},       {"largestMissed", stride.largestMissed},
            {"missRate", stride.missRate}, {"meanReads", stride.meanReads}, {"worst", worst}};
}

Chart strideChart(Chart chart, const MissMap& map, double StrideMisses::*value, double factor, std::int64_t tolerance) {
    chart.xName = "stride";
    chart.recommended = map.cheapestWithin(tolerance).stride;
    for (const StrideMisses& stride : map.strides)
        chart.bars.push_back({stride.stride, stride.*value * factor});
    return chart;
}

QImage worstMissPicture(const MissMapStudy& study, const StrideMisses& shown, QSize size) {
    const Raster& a = study.a.rasters[shown.worst->frameA];
    const Raster b = study.b.rasters[shown.worst->frameB].moved(shown.worst->move);
    const PairResult result = testPair(a, b, shown.stride);
    const Box overlap = overlapBits(a, b, result.c).bounds().moved(result.c.topLeft());
    const Viewport view =
        Viewport::fitting(intersection(overlap.grown(28), enclosing(a.box(), b.box()).grown(2)), size, 24);
    const std::vector<LegendEntry> legend{
        {{}, "True overlap", Mark::Overlap}, {{}, "Sampled pixel", Mark::Sample}, {{}, "C, where boxes meet", Mark::C}};
    const QString caption = QString("The worst miss: %1 px").arg(grouped(shown.largestMissed));
    return captionedPicture(caption, view, legend, [&](QPainter& painter) {
        ArtPainter art(painter, view, view.rect(), Look::Art);
        painter.setOpacity(0.6);
        art.paintRaster(a);
        art.paintRaster(b);
        painter.setOpacity(1);
        MarkPainter(painter, view, view.rect()).paintPair(a, b, result, shown.stride);
    });
}

} // namespace

MissMapStudy studyMisses(const PreparedScene& scene, SpriteFrames a, SpriteFrames b, const Progress& progress) {
    if (a.sprite == b.sprite)
        throw InputError({}, {}, "a miss map needs two different sprites; add or name a second one");
    MissMap map = missMap(a.rasters, b.rasters, scene.settings().stride, progress);
    return {scene, std::move(a), std::move(b), std::move(map)};
}

QStringList sentences(const MissMapStudy& study, const StrideMisses& shown, std::int64_t tolerance) {
    const MissMap& map = study.map;
    const QString& a = study.scene.idOf({true, study.a.sprite});
    const QString& b = study.scene.idOf({true, study.b.sprite});
    if (map.touching == 0)
        return {QString("%1 and %2 touch nowhere, because one has no solid pixel. Add art that is not transparent, or "
                        "lower the threshold.")
                    .arg(a, b)};
    const qsizetype framePairs = study.a.names.size() * study.b.names.size();
    const QString contacts = QString("%1 in which %2 touches %3%4")
                                 .arg(counted(map.touching, "position"), b, a,
                                      framePairs > 1 ? ", over " + grouped(framePairs) + " pairs of frames" : "");
    QStringList all;
    if (!shown.worst) {
        all << QString("Stride %1 misses none of the %2.").arg(QString::number(shown.stride), contacts);
    } else {
        all << QString("Stride %1 misses %2 (%3%) of the %4.")
                   .arg(QString::number(shown.stride), grouped(shown.missed),
                        shown.missRate < 0.0001 ? "under 0.01" : decimal(100 * shown.missRate), contacts);
        all << QString("The largest overlap that it misses is %1 px, when %2 is moved by %3%4.")
                   .arg(grouped(shown.largestMissed), b, pointText(shown.worst->move),
                        framesPhrase(study, *shown.worst));
    }
    const StrideMisses& best = map.cheapestWithin(tolerance);
    all << QString("The cheapest stride that misses %1 is %2, with %3 reads a test on average%4.")
               .arg(tolerance == 0 ? "nothing" : "no overlap above " + grouped(tolerance) + " px",
                    QString::number(best.stride), decimal(best.meanReads, 1),
                    best.stride == shown.stride
                        ? QString()
                        : QString("; stride %1 takes %2").arg(shown.stride).arg(decimal(shown.meanReads, 1)));
    if (const QString reason = approximationOfPair(study); !reason.isEmpty())
        all << "Approximate: " + reason + '.';
    return all;
}

QByteArray studyJson(const MissMapStudy& study, std::int64_t tolerance) {
    Json::Array strides;
    for (int stride = 1; stride <= chartedStrides; ++stride)
        strides.emplace_back(strideJson(study, *study.map.find(stride)));
    Json::Object members{{"a", study.scene.idOf({true, study.a.sprite})},
                         {"b", study.scene.idOf({true, study.b.sprite})},
                         {"frames", Json::Array{int(study.a.names.size()), int(study.b.names.size())}},
                         {"moves", study.map.moves},
                         {"positions", study.map.cases},
                         {"touching", study.map.touching},
                         {"strides", strides},
                         {"sceneStride", strideJson(study, study.sceneStride())},
                         {"tolerance", tolerance},
                         {"recommended", study.map.cheapestWithin(tolerance).stride}};
    if (const QString reason = approximationOfPair(study); !reason.isEmpty())
        members.insert(members.end(), {{"approximate", true}, {"reason", reason}});
    return studyDocument("missmap", study.scene.settings(), members);
}

Chart missRateChart(const MissMap& map, const StrideMisses& shown, std::int64_t tolerance) {
    return strideChart({.title = "Miss rate", .unit = "%", .colour = colourOf(Mark::Miss), .highlighted = shown.stride},
                       map, &StrideMisses::missRate, 100, tolerance);
}

Chart meanReadsChart(const MissMap& map, const StrideMisses& shown, std::int64_t tolerance) {
    return strideChart({.title = "Mean reads", .colour = colourOf(Mark::Sample), .highlighted = shown.stride}, map,
                       &StrideMisses::meanReads, 1, tolerance);
}

void paintMissMap(QPainter& painter, const Viewport& view, const MissMap& map, const StrideMisses& shown) {
    painter.fillRect(view.toView(map.moves) & QRectF(view.rect()), QColor(clearMove));
    paintBits(painter, view, map.touchingMoves, map.moves.topLeft(), hitMove);
    paintBits(painter, view, shown.missedMoves, map.moves.topLeft(), colourOf(Mark::Miss));
    if (shown.worst)
        MarkPainter(painter, view, view.rect()).stamp(Mark::Miss, shown.worst->move);
}

std::vector<LegendEntry> missMapLegend() {
    return {{clearMove, "Clear"}, {hitMove, "Hit"}, {colourOf(Mark::Miss), "Missed"}, {{}, "Worst miss", Mark::Miss}};
}

StudySection studySection(const MissMapStudy& study, const StrideMisses& shown, std::int64_t tolerance) {
    const MissMap& map = study.map;
    const QString& b = study.scene.idOf({true, study.b.sprite});
    StudySection section{"Miss map of " + study.scene.idOf({true, study.a.sprite}) + " and " + b,
                         sentences(study, shown, tolerance)};
    const bool halved = shown.worst && std::max(map.moves.width, map.moves.height) <= halfPictureWidth - 24;
    const Viewport view = studyViewport(map.moves, halved ? halfPictureWidth : fullPictureWidth, 300);
    section.pictures.push_back(
        captionedPicture(QString("Every move of %1, at stride %2").arg(b, QString::number(shown.stride)), view,
                         missMapLegend(), [&](QPainter& painter) { paintMissMap(painter, view, map, shown); }));
    if (shown.worst)
        section.pictures.push_back(worstMissPicture(study, shown, halved ? view.size : QSize(fullPictureWidth, 420)));
    section.pictures.push_back(chartPicture(missRateChart(map, shown, tolerance), halfPictureWidth));
    section.pictures.push_back(chartPicture(meanReadsChart(map, shown, tolerance), halfPictureWidth));
    return section;
}

} // namespace hitscope
