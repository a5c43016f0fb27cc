#include <hitscope/studies/gaps/gaps_study.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/paint/map_painter.h>
#include <hitscope/raster/board.h>
#include <hitscope/report/writers.h>
#include <hitscope/studies/gaps/leak_findings.h>
#include <hitscope/studies/gaps/leak_overlays.h>

#include <QPainter>

namespace hitscope {
namespace {

constexpr int maxLeakCloseUps = 8;

QString thinWallSentence(const PreparedScene& scene, const GapStudy& pixels) {
    if (scene.settings().sight != SightTest::Stepped)
        return "The game tests the exact line, which skips no wall.";
    if (pixels.thinPixels == 0)
        return QString("No wall is thin enough for step %1 to skip.").arg(pixels.step);
    return QString("Step %1 can skip the walls where they are thinner than that: %2.")
        .arg(QString::number(pixels.step), counted(pixels.thinPixels, "pixel"));
}

/// Terrain walls are not among the pixels.
bool hasWalls(const LeakStudy& study) {
    return !study.pixels.walls.empty() ||
           std::ranges::any_of(study.lines,
                               [](const WallLine& line) { return line.rule.isTerrain; });
}

QStringList gapsSentences(const GapsDetails& gaps) {
    const LeakStudy& study = *gaps.study;
    if (!study.whyUndecided.isEmpty())
        return {summariseLeaks(study)};
    if (!hasWalls(study))
        return {"Nothing in this scene blocks sight. Add a wall, or set blocksSight on a sprite "
                "that has solid pixels."};
    QStringList all{summariseLeaks(study), thinWallSentence(gaps.scene, study.pixels)};
    if (gaps.room)
        all << roomSentence(study, *gaps.room);
    return all;
}

Json roomJson(const LeakStudy& study, const Room& room) {
    Json ranks = Json::array();
    for (const int leak : room.leaks)
        ranks.push_back(leak + 1);
    return {{"at", room.at},
            {"closed", room.isClosed()},
            {"box", room.space < 0 ? Json() : Json(study.spaces.regions()[room.space].box)},
            {"leaks", ranks},
            {"outdoors", room.isOutdoors},
            {"neck", room.neck}};
}

void addGapsJson(JsonDocumentWriter& document, const GapsDetails& gaps) {
    const LeakStudy& study = *gaps.study;
    document.addMembers({{"maxWidth", study.pixels.maxWidth},
                         {"reach", study.reach},
                         {"walls", study.pixels.walls.empty() ? Json() : Json(study.pixels.walls)},
                         {"thinPixels", study.pixels.thinPixels}});
    if (gaps.room)
        document.add("room", roomJson(study, *gaps.room));
    for (const FindingList& list : leakArrays(gaps.scene, study))
        addFindings(document, list);
}

void paintGaps(QPainter& painter, const Viewport& view, const GapsDetails& gaps) {
    if (gaps.room)
        paintRoom(painter, view, *gaps.study, *gaps.room);
    paintLeaks(painter, view, *gaps.study);
}

std::vector<QImage> gapsPictures(const GapsDetails& gaps) {
    const LeakStudy& study = *gaps.study;
    std::vector<QImage> all;
    if (study.pixels.walls.empty())
        return all;
    const auto addPicture = [&](const QString& caption, const Viewport& view,
                                const std::vector<LegendEntry>& legend) {
        all.push_back(renderCaptionedPicture(caption, view, legend, [&](QPainter& painter) {
            paintMap(painter, view, gaps.scene);
            paintThinWalls(painter, view, study.pixels);
            paintGaps(painter, view, gaps);
        }));
    };
    addPicture("The map, with its leaks by rank",
               fitStudyViewport(study.area.grown(6), fullPictureWidth), leakLegend(study));
    for (int rank = 1; rank <= std::min<qsizetype>(std::ssize(study.leaks), maxLeakCloseUps);
         ++rank) {
        const Leak& leak = study.leaks[rank - 1];
        const Box area = leak.end ? leak.box().grown(24) : leak.gap->witness.crop().grown(3);
        addPicture(QString("#%1: %2").arg(QString::number(rank), leakName(leak)),
                   Viewport::fitting(area, {244, 200}, 8), {});
    }
    return all;
}

StudyResult runGaps(const StudyRequest& request, const Progress& progress) {
    const std::vector<int> at = request.options.integers("room", 2);
    const auto study = std::make_shared<const LeakStudy>(
        findLeaks(request.scene, readLeakOptions(request.options), progress));
    std::optional<Room> room;
    if (!at.empty())
        room = findRoomAt(*study, {at[0], at[1]}, progress);
    const auto gaps =
        std::make_shared<const GapsDetails>(GapsDetails{request.scene, study, std::move(room)});

    StudyResult result{.scene = request.scene, .title = "Gaps", .computed = gaps};
    result.sentences = gapsSentences(*gaps);
    if (request.scene.settings().sight == SightTest::Stepped)
        result.figures.push_back(
            {nullptr, study->pixels.thinPixels, "Wall that the step skips", " px"});
    result.legend = leakLegend(*study);
    result.findings = leakList(gaps->scene, *study);
    result.isIdle = !hasWalls(*study);
    result.addJson = [gaps](JsonDocumentWriter& document) { addGapsJson(document, *gaps); };
    result.pictures = [gaps] { return gapsPictures(*gaps); };
    result.paintOverlay = [gaps](QPainter& painter, const Viewport& view) {
        paintGaps(painter, view, *gaps);
    };
    result.illustrate = [gaps](const Finding& finding, int side) {
        return renderLeakCloseUps(gaps->scene, *gaps->study, finding, side);
    };
    return result;
}

} // namespace

std::vector<Option> leakOptions() {
    return {{"max-width", "N", "the widest opening, in pixels, that counts as a gap (default 2)",
             OptionControl{"Widest gap", 1, limits::gapWidth, defaultGapWidth}},
            {"reach", "PX",
             "how far from a wall's loose end to look for another (default: a grid square, or 64)",
             OptionControl{"Reach", 0, limits::looseReach, 64, 8, true}}};
}

LeakOptions readLeakOptions(const Options& options) {
    const std::optional<double> reach = options.number("reach");
    if (reach && (*reach < 0 || *reach > limits::looseReach))
        Options::refuse("reach",
                        "it must be within the limit of 0 to " + grouped(limits::looseReach));
    return {options.integer("max-width", 1, limits::gapWidth).value_or(defaultGapWidth), reach};
}

Study gapsStudy() {
    std::vector<Option> options = leakOptions();
    options.push_back(
        {"room", "X,Y",
         "also say whether the room around this pixel is closed, and where it opens"});
    return {.id = gapsStudyId,
            .command = "gaps",
            .title = "Gaps and Leaks",
            .shortcut = "Ctrl+Shift+P",
            .summary = "Find the slits, cracks and loose ends that let sight through walls.",
            .offer = "Find leaks",
            .about = Question::Sight,
            .readsOnlyWalls = true,
            .advice = "Draw a wall (W), open a level, or mark a sprite as blocking sight, to "
                      "search the walls for gaps.",
            .options = options,
            .faults = {"gaps", "leaks"},
            .columns = {"Rank", "Leak", "Where"},
            .examples = {"gaps level.hitscope --fail-on leaks",
                         "gaps level.hitscope --reach 16 --room 300,200",
                         "gaps level.hitscope --corners open -o gaps.png"},
            .run = runGaps};
}

} // namespace hitscope
