#include <hitscope/report/studies/gaps.h>

#include <hitscope/io/json.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/scene/phrases.h>

#include <QPainter>

namespace hitscope {
namespace {

constexpr int gapsShownClose = 8;

/// Paints the obstacle layer alone, whatever is hidden or lies over it, because that is what was studied.
void paintWalls(QPainter& painter, const Viewport& view, const PreparedScene& scene) {
    ArtPainter art(painter, view, view.rect(), Look::Mask);
    scene.obstacles().forEachMeeting(view.visible(),
                                     [&](const BoxIndex::Item& item) { art.paintRaster(scene.rasters()[item.id]); });
}

QString gapName(const Gap& gap) {
    if (gap.cracks == 0)
        return QString("%1 px gap").arg(gap.width);
    return gap.cracks == 1 ? "Diagonal crack" : grouped(gap.cracks) + " diagonal cracks";
}

StudyResultPtr runGaps(const StudyRequest& request, const Progress& progress) {
    const int maxWidth = request.options.integer("max-width", 1, limits::gapWidth).value_or(defaultGapWidth);
    return std::make_shared<GapsResult>(request.scene, findGaps(request.scene, maxWidth, progress));
}

} // namespace

Study gapsStudy() {
    return {.command = "gaps",
            .id = "gaps",
            .title = "Gaps",
            .shortcut = "Ctrl+Shift+P",
            .summary = "Find the slits and cracks that let sight through walls.",
            .offer = "Where do walls leak?",
            .about = Question::Sight,
            .advice =
                "Draw a wall (W), open a level, or mark a sprite as blocking sight, to search the walls for gaps.",
            .options = {{"max-width", "N", "the widest opening, in pixels, that is a gap and not a doorway (default 2)",
                         Control{"Widest gap (px)", 1, limits::gapWidth, defaultGapWidth}}},
            .faults = {"gaps"},
            .columns = {"Rank", "Gap", "At", "Exposes"},
            .examples = {"gaps level.hitscope --fail-on gaps", "gaps level.hitscope --corners open -o gaps.png"},
            .run = runGaps};
}

QStringList GapsResult::sentences() const {
    if (study.walls.empty())
        return {
            "Nothing in this scene blocks sight. Add a wall, or set blocksSight on a sprite that has solid pixels."};
    const auto count = static_cast<std::int64_t>(study.gaps.size());
    return {QString("%1 at most %2 px wide %3 sight through a wall.")
                .arg(count == 0 ? "No gap" : counted(count, "gap"), QString::number(study.maxWidth),
                     count > 1 ? "let" : "lets"),
            scene.settings().sight == SightTest::Exact ? QString("The game tests the exact line, which jumps no wall.")
            : study.thinPixels == 0 ? QString("No wall is thin enough for step %1 to jump.").arg(study.step)
                                    : QString("Step %1 can jump the walls where they are thinner than that: %2.")
                                          .arg(QString::number(study.step), counted(study.thinPixels, "pixel"))};
}

std::vector<Figure> GapsResult::figures() const {
    if (scene.settings().sight == SightTest::Exact)
        return {};
    return {{nullptr, study.thinPixels, "Wall that the step jumps", " px"}};
}

void GapsResult::addJson(JsonDocumentWriter& document) const {
    document.addMembers({{"maxWidth", study.maxWidth},
                         {"walls", study.walls.empty() ? Json() : Json(study.walls)},
                         {"thinPixels", study.thinPixels}});
}

FindingList GapsResult::findings() const {
    const auto describe = [this](std::size_t index) {
        const Gap& gap = study.gaps[index];
        return Finding{.kind = "gap",
                       .severity = Grade::Missed,
                       .verdict = QString("#%1").arg(index + 1),
                       .fault = "gaps",
                       .place = gap.sealBox().grown(14),
                       .at = gap.at,
                       .figures = {{nullptr, gapName(gap), "Gap"},
                                   {"at", gap.at, "At"},
                                   {"width", gap.width},
                                   {"witness", std::vector{gap.witness.from, gap.witness.to}},
                                   {"exposed", gap.exposed, "Exposes", " px"},
                                   {"cracks", gap.cracks},
                                   {"seal", gap.seal}},
                       .sentence = QString("%1 at %2, exposing %3: %4 sees %5.")
                                       .arg(gapName(gap), pointText(gap.at), counted(gap.exposed, "pixel"),
                                            pointText(gap.witness.from), pointText(gap.witness.to))};
    };
    return {"gaps", "Gaps", "let sight through", study.gaps.size(), describe};
}

std::vector<QImage> GapsResult::pictures() const {
    std::vector<QImage> all;
    if (study.walls.empty())
        return all;
    const auto picture = [&](const QString& caption, const Viewport& view, const std::vector<LegendEntry>& legend) {
        all.push_back(captionedPicture(caption, view, legend, [&](QPainter& painter) {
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

        picture(QString("#%1: %2").arg(QString::number(rank), gapName(gap)),
                Viewport::fitting(gap.witness.crop().grown(3), {244, 200}, 8), {});
    }
    return all;
}

} // namespace hitscope
