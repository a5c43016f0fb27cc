#include <hitscope/report/studies/gaps.h>

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/phrases.h>

#include <QPainter>

namespace hitscope {
namespace {

constexpr int rankedGaps = 30;
constexpr int gapsShownClose = 8;

/// Paints the obstacle layer alone, whatever is hidden or lies over it, because that is what was studied.
void paintWalls(QPainter& painter, const Viewport& view, const PreparedScene& scene) {
    ArtPainter art(painter, view, view.rect(), Look::Mask);
    scene.obstacles().forEachMeeting(view.visible(),
                                     [&](const BoxIndex::Item& item) { art.paintRaster(scene.rasters()[item.id]); });
}

} // namespace

QString gapName(const Gap& gap) {
    if (gap.cracks == 0)
        return QString("%1 px gap").arg(gap.width);
    return gap.cracks == 1 ? "Diagonal crack" : grouped(gap.cracks) + " diagonal cracks";
}

QString sentence(const Gap& gap) {
    return QString("%1 at %2, exposing %3: %4 sees %5.")
        .arg(gapName(gap), pointText(gap.at), counted(gap.exposed, "pixel"), pointText(gap.witness.from),
             pointText(gap.witness.to));
}

QStringList sentences(const GapStudy& study) {
    if (study.walls.empty())
        return {
            "Nothing in this scene blocks sight. Add a wall, or set blocksSight on a sprite that has solid pixels."};
    const auto count = static_cast<std::int64_t>(study.gaps.size());
    return {QString("%1 at most %2 px wide %3 sight through a wall.")
                .arg(count == 0 ? "No gap" : counted(count, "gap"), QString::number(study.maxWidth),
                     count > 1 ? "let" : "lets"),
            study.thinPixels == 0 ? QString("No wall is thin enough for step %1 to jump.").arg(study.step)
                                  : QString("Step %1 can jump the walls where they are thinner than that: %2.")
                                        .arg(QString::number(study.step), counted(study.thinPixels, "pixel"))};
}

QByteArray studyJson(const PreparedScene& scene, const GapStudy& study) {
    Json::Array gaps;
    for (const Gap& gap : study.gaps)
        gaps.emplace_back(Json::Object{{"at", gap.at},
                                       {"width", gap.width},
                                       {"witness", Json::Array{gap.witness.from, gap.witness.to}},
                                       {"exposed", gap.exposed},
                                       {"cracks", gap.cracks},
                                       {"seal", Json::Array(gap.seal.begin(), gap.seal.end())}});
    return studyDocument("gaps", scene.settings(),
                         {{"maxWidth", study.maxWidth},
                          {"walls", study.walls.empty() ? Json() : Json(study.walls)},
                          {"thinPixels", study.thinPixels},
                          {"gaps", gaps}});
}

void paintThinWalls(QPainter& painter, const Viewport& view, const GapStudy& study) {
    for (const BitPatch& patch : study.thin)
        paintBits(painter, view, patch.bits, patch.at, colourOf(Mark::Obstacle).darker(130));
}

void paintGaps(QPainter& painter, const Viewport& view, const GapStudy& study) {
    const Box shown = view.under(view.rect().adjusted(-40, -40, 40, 40));
    MarkPainter marks(painter, view, view.rect(), MarkSet(everyMark).reset(static_cast<std::size_t>(Mark::Crop)));
    // Close up, the opening itself shows, and a cross would only cover it.
    const bool farOut = view.zoom < 4;
    for (const Gap& gap : study.gaps) {
        if (!enclosing(gap.witness.crop(), gap.sealBox()).meets(shown))
            continue;
        for (const Point pixel : gap.seal)
            if (shown.contains(pixel))
                painter.fillRect(view.toView(Box::spanning(pixel, pixel)), tintOf(Mark::Miss, 170));
        marks.paintLine(gap.witness, {}, 1, 0);
        if (farOut)
            marks.stamp(Mark::Miss, gap.at);
    }
    std::vector<QPointF> labels;
    for (int rank = 1; farOut && rank <= std::min<qsizetype>(rankedGaps, std::ssize(study.gaps)); ++rank) {
        const QPointF at = view.toView(centreOf(study.gaps[rank - 1].at)) + QPointF(18, 7);
        if (std::ranges::none_of(labels, [&](QPointF other) { return (other - at).manhattanLength() < 30; }))
            marks.paintLabel(labels.emplace_back(at), QString::number(rank));
    }
}

std::vector<LegendEntry> gapLegend(const GapStudy& study) {
    return {{{}, "Gap", Mark::Miss},
            {tintOf(Mark::Miss, 170), "Pixels that seal it"},
            {{}, "Witness line", Mark::Diagonal},
            {colourOf(Mark::Obstacle).darker(130), QString("Wall that step %1 can jump").arg(study.step)}};
}

StudySection studySection(const PreparedScene& scene, const GapStudy& study) {
    StudySection section{"Gaps", sentences(study)};
    if (study.walls.empty())
        return section;
    const auto picture = [&](const QString& caption, const Viewport& view, const std::vector<LegendEntry>& legend) {
        section.pictures.push_back(captionedPicture(caption, view, legend, [&](QPainter& painter) {
            paintWalls(painter, view, scene);
            paintThinWalls(painter, view, study);
            paintGaps(painter, view, study);
        }));
    };
    picture("The walls, with the gaps by rank", studyViewport(study.walls.grown(6), fullPictureWidth),
            gapLegend(study));
    const int count = static_cast<int>(study.gaps.size());
    for (int rank = 1; rank <= std::min(count, gapsShownClose); ++rank) {
        const Gap& gap = study.gaps[rank - 1];
        section.sentences << QString("#%1: ").arg(rank) + sentence(gap);
        picture(QString("#%1: %2").arg(QString::number(rank), gapName(gap)),
                Viewport::fitting(gap.witness.crop().grown(3), {244, 200}, 8), {});
    }
    if (count > gapsShownClose)
        section.sentences << QString("The other %1 expose less.").arg(grouped(count - gapsShownClose));
    return section;
}

} // namespace hitscope
