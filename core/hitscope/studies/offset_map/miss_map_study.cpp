#include <hitscope/studies/offset_map/miss_map_study.h>

#include <hitscope/base/phrases.h>
#include <hitscope/collision/separation.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/io/json.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/words.h>
#include <hitscope/studies/offset_map/hitbox_map_study.h>

#include <QPainter>

namespace hitscope {
namespace {

Json strideJson(const MissMapStudy& study, const StrideMisses& stride) {
    Json worst;
    if (const auto& at = stride.worst) {
        worst["move"] = at->move;
        if (study.a.names.size() > 1 || study.b.names.size() > 1)
            worst.update(
                {{"frameA", study.a.names[at->frameA]}, {"frameB", study.b.names[at->frameB]}});
    }
    return {{"stride", stride.stride},
            {"missed", stride.missed},
            {"largestMissed", stride.largestMissed},
            {"missRate", stride.missRate},
            {"meanReads", stride.meanReads},
            {"worst", worst}};
}

void findWorstPhantom(MissMapStudy& study, const Progress& progress) {
    for (int a = 0; a < std::ssize(study.a.rasters); ++a)
        for (int b = 0; b < std::ssize(study.b.rasters); ++b)
            if (const auto gap =
                    widestGapWithinBoxes(study.a.rasters[a], study.b.rasters[b], progress);
                gap && (!study.worstPhantom || gap->distance > study.widestGap)) {
                study.worstPhantom = {gap->move, a, b};
                study.widestGap = gap->distance;
            }
}

/// The map goes by the offset that the engine tests, so a fraction that it would cut off must not
/// count again.
void dropFractions(SpriteFrames& moved, const Raster& still) {
    for (Raster& frame : moved.rasters)
        frame = frame.against(still);
}

StudyResultPtr runMissMap(const StudyRequest& request, const Progress& progress) {
    const auto& [scene, ids, options, library] = request;
    const int tolerance = options.integer("tolerance", 0, 1'000'000'000).value_or(0);
    const std::array sprites{scene.spriteIndex(ids[0]), scene.spriteIndex(ids[1])};
    if (sprites[0] == sprites[1])
        throw InputError({}, {},
                         "a miss map needs two different sprites; add or name a second one");
    const QString animation = options.text("animation");
    QStringList known;
    std::vector<SpriteFrames> frames;
    for (const int sprite : sprites) {
        const QStringList own = animationsOf(scene.scene().sprites[sprite], *library);
        const bool plays =
            options.has("frames") || (options.has("animation") && own.contains(animation));
        frames.push_back(plays ? animatedFrames(scene, sprite, *library, animation)
                               : shownFrame(scene, sprite));
        known << own;
    }
    if (options.has("animation") && !known.contains(animation))
        Options::refuse("animation", "neither sprite has an animation called " +
                                         inQuotes(animation) + didYouMean(animation, known));
    dropFractions(frames[1], scene.rasters()[sprites[0]]);
    if (scene.settings().test == PairTest::Hitboxes)
        return mapHitboxes(scene, {frames[0], frames[1]}, options, tolerance, progress);
    for (const QString option : {"shape", "side"})
        if (options.has(option))
            Options::refuse(option, "this needs a scene that tests hitboxes, or --test hitboxes");
    MissMapStudy study{
        frames[0], frames[1],
        missMap(frames[0].rasters, frames[1].rasters, scene.settings().stride, progress)};
    if (scene.settings().test == PairTest::Boxes)
        findWorstPhantom(study, progress);
    return std::make_shared<MissMapResult>(scene, std::move(study), tolerance);
}

} // namespace

Study missMapStudy() {
    return {
        .command = "missmap",
        .id = "missMap",
        .title = "Miss Map",
        .shortcut = "Ctrl+Shift+M",
        .summary = "Try B at every position round A, and count where the game is wrong.",
        .offer = "Where else?",
        .subjects = Study::Subjects::Pair,
        .advice = "Select two sprites to map every position at which the game is wrong about them.",
        .options = {{"tolerance", "N",
                     "the largest overlap, in pixels, that the advised stride may miss, and that "
                     "--fail-on lets "
                     "pass; for a phantom hit, the widest gap (default 0)",
                     Control{"Tolerate (px)", 0, 1'000'000, 4}},
                    {"frames",
                     {},
                     "try every frame of each sprite's animation",
                     Control{"Whole animation"}},
                    {"animation", "NAME", "try every frame of this animation"},
                    {"shape", "NAME",
                     "for hitboxes: only this shape, and the art that lies nearest to it"},
                    {"side", "SIDE",
                     "for hitboxes: only with B on this side of A: " + listed(sideWords(), "or")}},
        .faults = {"missed", "phantom"},
        .examples = {"missmap level.hitscope ship laser --tolerance 4",
                     "missmap level.hitscope hero spike --animation walk -o misses.png",
                     "missmap fight.hitscope hero dummy --frames --shape foot --side right"},
        .run = runMissMap};
}

QString MissMapResult::title() const {
    return "Miss map of " + scene.idOf({true, study->a.sprite}) + " and " +
           scene.idOf({true, study->b.sprite});
}

void MissMapResult::paintMap(QPainter& painter, const Viewport& view) const {
    paintMissMap(painter, view, study->map, wrongMoves(), worst(), byBoxes());
}

void MissMapResult::paintFaults(QPainter& painter, const Viewport& view) const {
    if (!byBoxes())
        paintBits(painter, view, wrongMoves(), study->map.moves.topLeft(), colourOf(Mark::Miss));
    if (worst())
        MarkPainter(painter, view, view.rect()).stamp(Mark::Miss, worst()->move);
}

QString MissMapResult::casePhrase(const MissCase& at) const {
    QStringList shown;
    for (const auto& [frames, index] :
         {std::pair(&study->a, at.frameA), std::pair(&study->b, at.frameB)})
        if (frames->names.size() > 1)
            shown << scene.idOf({true, frames->sprite}) + " in frame " +
                         inQuotes(frames->names[index]);
    return "when " + scene.idOf({true, study->b.sprite}) + " is moved by " +
           pointText(at.move - standing) +
           (shown.isEmpty() ? QString() : ", with " + shown.join(" and "));
}

QImage MissMapResult::casePicture(const MissCase& at, const QString& caption, QSize size) const {
    const Raster& a = study->a.rasters[at.frameA];
    const Raster b = study->b.rasters[at.frameB].moved(at.move);
    const PairResult result = judgePair(a, b, {.stride = stride, .test = scene.settings().test});
    const Box overlap = result.first
                            ? overlapBits(a, b, result.c).bounds().moved(result.c.topLeft())
                        : result.met.empty() ? result.c
                                             : result.met;
    const Viewport view = Viewport::fitting(
        intersection(overlap.grown(28), enclosing(a.reach(), b.reach()).grown(2)), size, 24);
    std::vector<LegendEntry> legend =
        bySampling() || byBoxes() ? std::vector<LegendEntry>{{{}, "Sampled pixel", Mark::Sample},
                                                             {{}, "C, where boxes meet", Mark::C}}
                                  : hitboxLegend(false);
    legend.insert(legend.begin(), {{}, "True overlap", Mark::Overlap});
    return captionedPicture(caption, view, legend, [&](QPainter& painter) {
        ArtPainter art(painter, view, view.rect(), Look::Art);
        painter.setOpacity(0.6);
        art.paintRaster(a);
        art.paintRaster(b);
        painter.setOpacity(1);
        for (const Raster* raster : {&a, &b})
            paintHitboxes(painter, view, hitboxesOf(*raster), HitboxLook::Filled);
        MarkPainter(painter, view, view.rect()).paintPair(a, b, result, stride);
    });
}

QString MissMapResult::approximation() const {
    const auto reasonFor = [&](int sprite) {
        return approximationNearby(scene.scene().sprites[sprite], scene.settings().engine);
    };
    const QString ofA = reasonFor(study->a.sprite);
    return ofA.isEmpty() ? reasonFor(study->b.sprite) : ofA;
}

FindingList MissMapResult::faults() const {
    // A sprite with no solid pixel has no gap to measure, and all its hits are phantoms.
    const bool fails = !byBoxes() ? shown().largestMissed > tolerance
                       : worst()  ? tolerance == 0 || study->widestGap > tolerance
                                  : study->map.cases > study->map.touching;
    return {.size = fails ? 1U : 0U, .at = [this](std::size_t) {
                return Finding{.severity = Severity::Warning,
                               .fault = byBoxes() ? "phantom" : "missed",
                               .sentence = sentences().mid(0, 2).join(' ')};
            }};
}

std::vector<QStringList> MissMapResult::table() const {
    if (byBoxes())
        return {};
    std::vector<QStringList> rows{
        {"stride", "missed", "miss rate", "largest missed", "at move", "mean reads"}};
    for (const StrideMisses& each : study->map.strides)
        rows.push_back({QString::number(each.stride), grouped(each.missed),
                        QString::number(100 * each.missRate, 'f', 2) + '%',
                        grouped(each.largestMissed), each.worst ? pointText(each.worst->move) : "-",
                        QString::number(each.meanReads, 'f', 1)});
    return rows;
}

QStringList MissMapResult::sentences() const {
    const StrideMisses& shown = this->shown();
    const MissMap& map = study->map;
    const QString& a = scene.idOf({true, study->a.sprite});
    const QString& b = scene.idOf({true, study->b.sprite});
    if (map.touching == 0)
        return {QString("%1 and %2 touch nowhere, because one has no solid pixel. Add art that is "
                        "not transparent, or "
                        "lower the threshold.")
                    .arg(a, b)};
    const qsizetype framePairs = study->a.names.size() * study->b.names.size();
    const QString contacts =
        QString("%1 in which %2 touches %3%4")
            .arg(counted(map.touching, "position"), b, a,
                 framePairs > 1 ? ", over " + grouped(framePairs) + " pairs of frames" : "");
    QStringList all;
    if (byBoxes()) {
        all << QString("The game invents a hit in %1 (%2%) of the %3 in which the boxes of %4 and "
                       "%5 meet.")
                   .arg(grouped(map.cases - map.touching),
                        decimal(100.0 * static_cast<double>(map.cases - map.touching) /
                                static_cast<double>(map.cases)),
                        counted(map.cases, "position"), a, b);
        if (const auto& at = study->worstPhantom)
            all << QString("The farthest from contact has a gap of %1 px, %2.")
                       .arg(decimal(study->widestGap, 1), casePhrase(*at));
    } else if (!shown.worst) {
        all << QString("Stride %1 misses none of the %2.")
                   .arg(QString::number(shown.stride), contacts);
    } else {
        all << QString("Stride %1 misses %2 (%3%) of the %4.")
                   .arg(QString::number(shown.stride), grouped(shown.missed),
                        shown.missRate < 0.0001 ? "under 0.01" : decimal(100 * shown.missRate),
                        contacts);
        all << QString("The largest overlap that it misses is %1 px, %2.")
                   .arg(grouped(shown.largestMissed), casePhrase(*shown.worst));
    }
    const StrideMisses& best = map.cheapestWithin(tolerance);
    if (!byBoxes())
        all << QString(
                   "The cheapest stride that misses %1 is %2, with %3 reads a test on average%4.")
                   .arg(tolerance == 0 ? "nothing"
                                       : "no overlap above " + grouped(tolerance) + " px",
                        QString::number(best.stride), decimal(best.meanReads, 1),
                        best.stride == shown.stride ? QString()
                                                    : QString("; stride %1 takes %2")
                                                          .arg(shown.stride)
                                                          .arg(decimal(shown.meanReads, 1)));
    if (const QString reason = approximation(); !reason.isEmpty())
        all << "Approximate: " + reason + '.';
    return all;
}

std::vector<Figure> MissMapResult::figures() const {
    const StrideMisses& best = study->map.cheapestWithin(tolerance);
    std::vector<Figure> all{
        {nullptr, shown().largestMissed, "Worst miss", " px"},
        {nullptr,
         QString("%1, at %2 reads a test").arg(best.stride).arg(decimal(best.meanReads, 1)),
         "Best stride"}};
    if (byBoxes())
        all = {{nullptr, study->map.cases - study->map.touching, "Phantom hits"},
               {nullptr, study->map.touching, "True hits"},
               {nullptr, decimal(study->widestGap, 1) + " px", "Widest gap"}};
    if (const QString reason = approximation(); !reason.isEmpty())
        all.push_back({nullptr, reason, "Approximate"});
    return all;
}

void MissMapResult::addJson(JsonDocumentWriter& document) const {
    Json strides;
    for (int each = 1; each <= chartedStrides; ++each)
        strides.push_back(strideJson(*study, *study->map.find(each)));
    document.addMembers(
        {{"a", scene.idOf({true, study->a.sprite})},
         {"b", scene.idOf({true, study->b.sprite})},
         {"frames", {study->a.names.size(), study->b.names.size()}},
         {"moves", study->map.moves},
         {"positions", study->map.cases},
         {"touching", study->map.touching},
         {"strides", strides},
         {"sceneStride", strideJson(*study, *study->map.find(scene.settings().stride))},
         {"tolerance", tolerance},
         {"recommended", study->map.cheapestWithin(tolerance).stride},
         {"boxesOnly", study->map.cases - study->map.touching}});
    if (const auto& at = study->worstPhantom)
        document.add("worstPhantom", {{"move", at->move},
                                      {"gap", study->widestGap},
                                      {"frameA", study->a.names[at->frameA]},
                                      {"frameB", study->b.names[at->frameB]}});
    if (const QString reason = approximation(); !reason.isEmpty())
        document.addMembers({{"approximate", true}, {"reason", reason}});
}

std::vector<QImage> MissMapResult::pictures() const {
    const StrideMisses& shown = this->shown();
    const MissMap& map = study->map;
    const QString& b = scene.idOf({true, study->b.sprite});
    std::vector<QImage> all;
    const bool halved =
        worst() && std::max(map.moves.width, map.moves.height) <= halfPictureWidth - 24;
    const Viewport view =
        studyViewport(map.moves, halved ? halfPictureWidth : fullPictureWidth, 300);
    all.push_back(captionedPicture(
        "Every move of " + b +
            (byBoxes() ? ", by boxes" : QString(", at stride %1").arg(shown.stride)),
        view, legend(), [&](QPainter& painter) { paintMap(painter, view); }));
    if (worst())
        all.push_back(casePicture(*worst(),
                                  byBoxes()
                                      ? "The worst phantom hit"
                                      : "The worst miss: " + grouped(shown.largestMissed) + " px",
                                  halved ? view.size : QSize(fullPictureWidth, 420)));
    if (byBoxes())
        return all;
    all.push_back(chartPicture(missRateChart(map, shown, tolerance), halfPictureWidth));
    all.push_back(chartPicture(meanReadsChart(map, shown, tolerance), halfPictureWidth));
    return all;
}

} // namespace hitscope
