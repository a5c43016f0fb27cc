#include <hitscope/studies/gaps/gaps_study.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/raster/board.h>
#include <hitscope/studies/gaps/leak_findings.h>

#include <QPainter>

namespace hitscope {
namespace {

constexpr int leaksShownClose = 8;

StudyResultPtr runGaps(const StudyRequest& request, const Progress& progress) {
    const std::vector<int> at = request.options.integers("room", 2);
    const auto study = std::make_shared<const LeakStudy>(
        findLeaks(request.scene, leakOptionsOf(request.options), progress));
    const auto result = std::make_shared<GapsResult>(request.scene, study);
    if (!at.empty())
        result->room = roomAt(*study, {at[0], at[1]}, progress);
    return result;
}

} // namespace

std::vector<Option> leakOptions() {
    return {{"max-width", "N", "the widest opening, in pixels, that counts as a gap (default 2)",
             Control{"Widest gap", 1, limits::gapWidth, defaultGapWidth}},
            {"reach", "PX",
             "how far from a wall's loose end another is sought (default: a grid square, or 64)",
             Control{"Reach", 0, limits::looseReach, 64, 8, true}}};
}

LeakOptions leakOptionsOf(const Options& options) {
    const std::optional<double> reach = options.number("reach");
    if (reach && (*reach < 0 || *reach > limits::looseReach))
        Options::refuse("reach",
                        "it must be within the limit of 0 to " + grouped(limits::looseReach));
    return {options.integer("max-width", 1, limits::gapWidth).value_or(defaultGapWidth), reach};
}

std::shared_ptr<const LeakStudy>
leaksForReport(const PreparedScene& scene, const Progress& progress, const LeakOptions& options) {
    try {
        return isMap(scene) ? std::make_shared<LeakStudy>(findLeaks(scene, options, progress))
                            : nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
}

Study gapsStudy() {
    std::vector<Option> options = leakOptions();
    options.push_back({"room", "X,Y",
                       "also say whether the room round this pixel is closed, and where it opens"});
    return {.command = "gaps",
            .id = "gaps",
            .title = "Gaps",
            .shortcut = "Ctrl+Shift+P",
            .summary = "Find the slits, cracks and loose ends that let sight through walls.",
            .offer = "Where do walls leak?",
            .about = Question::Sight,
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

QStringList GapsResult::sentences() const {
    if (!study->whyUndecided.isEmpty())
        return {leakSummary(*study)};
    if (isIdle())
        return {"Nothing in this scene blocks sight. Add a wall, or set blocksSight on a sprite "
                "that has solid pixels."};
    const GapStudy& pixels = study->pixels;
    QStringList all{
        leakSummary(*study),
        scene.settings().sight == SightTest::Exact
            ? QString("The game tests the exact line, which jumps no wall.")
        : pixels.thinPixels == 0
            ? QString("No wall is thin enough for step %1 to jump.").arg(pixels.step)
            : QString("Step %1 can jump the walls where they are thinner than that: %2.")
                  .arg(QString::number(pixels.step), counted(pixels.thinPixels, "pixel"))};
    return room ? all << roomSentence(*study, *room) : all;
}

std::vector<Figure> GapsResult::figures() const {
    if (scene.settings().sight == SightTest::Exact)
        return {};
    return {{nullptr, study->pixels.thinPixels, "Wall that the step jumps", " px"}};
}

void GapsResult::addJson(JsonDocumentWriter& document) const {
    document.addMembers({{"maxWidth", study->pixels.maxWidth},
                         {"reach", study->reach},
                         {"walls", isIdle() ? Json() : Json(study->pixels.walls)},
                         {"thinPixels", study->pixels.thinPixels}});
    if (!room)
        return;
    Json ranks = Json::array();
    for (const int leak : room->leaks)
        ranks.push_back(leak + 1);
    document.add(
        "room", {{"at", room->at},
                 {"closed", room->isClosed()},
                 {"box", room->space < 0 ? Json() : Json(study->spaces.regions()[room->space].box)},
                 {"leaks", ranks},
                 {"outdoors", room->isOutdoors},
                 {"neck", room->neck}});
}

FindingList GapsResult::findings() const {
    return leakList(scene, *study);
}

std::vector<FindingList> GapsResult::jsonLists() const {
    return leakArrays(scene, *study);
}

Illustration GapsResult::illustrate(const Finding& finding, int side) const {
    return closeUpsOf(scene, *study, finding, side);
}

void GapsResult::paintOverlay(QPainter& painter, const Viewport& view) const {
    if (room)
        paintRoom(painter, view, *study, *room);
    paintLeaks(painter, view, *study);
}

std::vector<QImage> GapsResult::pictures() const {
    std::vector<QImage> all;
    if (isIdle())
        return all;
    const auto picture = [&](const QString& caption, const Viewport& view,
                             const std::vector<LegendEntry>& legend) {
        all.push_back(captionedPicture(caption, view, legend, [&](QPainter& painter) {
            paintMap(painter, view, scene);
            paintThinWalls(painter, view, study->pixels);
            paintOverlay(painter, view);
        }));
    };
    picture("The map, with its leaks by rank",
            studyViewport(study->area.grown(6), fullPictureWidth), legend());
    for (int rank = 1; rank <= std::min<qsizetype>(std::ssize(study->leaks), leaksShownClose);
         ++rank) {
        const Leak& leak = study->leaks[rank - 1];
        picture(
            QString("#%1: %2").arg(QString::number(rank), leakName(leak)),
            Viewport::fitting(leak.end ? leak.box().grown(24) : leak.gap->witness.crop().grown(3),
                              {244, 200}, 8),
            {});
    }
    return all;
}

} // namespace hitscope
