#include <hitscope/studies/visibility/visibility_study.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/raster/board.h>
#include <hitscope/studies/safe_step/safe_step_study.h>
#include <hitscope/studies/visibility/sight_coverage.h>
#include <hitscope/studies/visibility/visibility_overlay.h>

#include <QPainter>

namespace hitscope {
namespace {

/// Nothing for a map too large to search whole, which need not stop the study of a part of it.
std::optional<SafeStep> tryFindSafeStep(const PreparedScene& scene, const Progress& progress) {
    try {
        if (scene.settings().sight != SightTest::Stepped)
            return std::nullopt;
        return findSafeStep(scene, progress);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

ViewCone readViewConeOptions(const Options& options, const ViewCone& own) {
    const ViewCone cone{options.has("range") ? options.number("range") : own.range,
                        options.number("facing").value_or(own.facing),
                        options.number("cone").value_or(own.angle)};
    if (cone.range.value_or(0) < 0)
        Options::refuse("range", "it cannot be negative");
    if (cone.angle <= 0 || cone.angle > 360)
        Options::refuse("cone", "it must be above 0 and within the limit of 360 degrees");
    if (options.has("facing") && !options.has("cone") && own.angle >= 360)
        Options::refuse("facing", "it needs --cone as well");
    return cone;
}

std::vector<QStringList> leakTable(const VisibilityStudy& study) {
    if (std::ranges::all_of(study.chart, [](StepLeak at) { return at.leaked == 0; }))
        return {};
    std::vector<QStringList> rows{{"step", "leaked"}};
    for (const StepLeak& at : study.chart)
        rows.push_back({QString::number(at.step), grouped(at.leaked)});
    return rows;
}

QStringList visibilitySentences(const VisibilityDetails& details) {
    const auto& [scene, study, safe] = details;
    const VisibleField& field = study.field;
    const QString& eye = scene.objectId(field.viewer);
    if (field.buried)
        return {
            QString(
                "%1 cannot see anything from inside the obstacle at %2. Move it to open ground.")
                .arg(eye, pointText(field.eye))};
    if (field.area.empty())
        return {"The area lies out of the range of " + eye + '.'};
    QStringList all{QString("%1 can see %2 of the %3 area at %4.")
                        .arg(eye, counted(field.visible.count(), "pixel"),
                             sizeText(field.area.width, field.area.height),
                             pointText(field.area.topLeft()))};
    if (scene.obstacles().bounds().empty())
        return all
               << "Nothing in this scene blocks sight. Add a wall, or set blocksSight on a sprite.";
    if (scene.settings().sight != SightTest::Stepped)
        return all << "The game tests the exact line, so " + eye + " cannot see through any wall.";
    if (study.example)
        all << QString("Step %1 sees %2 more through walls, such as %3, behind the obstacle at %4.")
                   .arg(QString::number(study.step), grouped(study.leaked.count()),
                        pointText(*study.example),
                        pointText(testLine(scene, exampleLine(study)).first.value_or(Point{})));
    else
        all << QString("Step %1 leaks nowhere.").arg(study.step);
    if (safe)
        all << safeStepSentence(scene, *safe);
    return all;
}

std::vector<Figure> visibilityFigures(const VisibilityDetails& details) {
    const auto& [scene, study, safe] = details;
    if (scene.settings().sight != SightTest::Stepped)
        return {{nullptr, study.field.visible.count(), "Visible", " px"}};
    return {{nullptr, study.field.visible.count(), "Visible", " px"},
            {nullptr, study.leaked.count(), "Seen through walls", " px"},
            {nullptr, safe ? safeStepText(*safe) : "not computed", "Safe step for the map"}};
}

QString visibilityConclusion(const VisibilityDetails& details, const QStringList& sentences) {
    const VisibilityStudy& study = details.study;
    if (!study.example)
        return sentences.value(1, sentences.front());
    return QString("The game lets %1 see %2 that a wall hides, since a step of %3 skips it.")
        .arg(details.scene.objectId(study.field.viewer), counted(study.leaked.count(), "pixel"),
             QString::number(study.step));
}

std::vector<LegendEntry> legendForSightTest(SightTest test) {
    std::vector<LegendEntry> legend = visibilityLegend();
    // The exact line sees through no wall.
    if (test != SightTest::Stepped)
        legend.pop_back();
    return legend;
}

void addVisibilityJson(JsonDocumentWriter& document, const VisibilityDetails& details) {
    const auto& [scene, study, safe] = details;
    const VisibleField& field = study.field;
    Json steps = Json::array();
    for (const StepLeak& at : study.chart)
        steps.push_back({{"step", at.step}, {"leaked", at.leaked}});
    document.addMembers({{"id", scene.objectId(field.viewer)},
                         {"eye", field.eye},
                         {"area", field.area},
                         {"range", field.cone.range},
                         {"facing", field.cone.facing},
                         {"cone", field.cone.angle},
                         {"visible", field.visible.count()},
                         {"leaked", study.leaked.count()},
                         {"example", study.example},
                         {"largestSafeStep", study.largestSafeStep()},
                         {"safeUpTo", study.safeUpTo()},
                         {"safeStep", safe ? Json(safe->step) : Json()},
                         {"steps", steps}});
}

std::vector<QImage> visibilityPictures(const VisibilityDetails& details) {
    const PreparedScene& scene = details.scene;
    const VisibilityStudy& study = details.study;
    const VisibleField& field = study.field;
    const QString& eye = scene.objectId(field.viewer);
    std::vector<QImage> all;
    const Viewport view = fitStudyViewport(
        enclosing(field.area, Box::spanning(field.eye, field.eye)), fullPictureWidth);
    std::vector<LegendEntry> legend = legendForSightTest(scene.settings().sight);
    if (study.example)
        legend.insert(legend.end(), {{{}, "A line that leaks", Mark::Diagonal},
                                     {{}, "The obstacle that it skips", Mark::Miss}});
    const auto paint = [&](QPainter& painter) {
        ArtPainter(painter, view, view.rect(), Look::Art).paintSprites(scene);
        paintVisibility(painter, view, study);
        MarkPainter marks(painter, view, view.rect(),
                          MarkSet(everyMark).reset(static_cast<std::size_t>(Mark::Crop)));
        marks.paintOutline(field.area, faded(toColour(Mark::Crop), 150), Qt::DashLine);
        marks.paintPieces(scene);
        if (study.example)
            marks.paintLine(exampleLine(study), testLine(scene, exampleLine(study)), study.step);
        marks.paintCursor(field.eye);
        marks.paintNames({scene});
    };
    all.push_back(renderCaptionedPicture(
        QString("Visible from %1, at step %2").arg(eye, QString::number(study.step)), view, legend,
        paint));
    if (!study.chart.empty())
        all.push_back(renderChart(leakChart(study, details.advisedStep()), fullPictureWidth));
    return all;
}

StudyResult runVisibility(const StudyRequest& request, const Progress& progress) {
    const PreparedScene& scene = request.scene;
    const auto eyes = listRequestedEyes(request);
    if (eyes.size() > 1)
        return makeCoverageResult(
            scene, studySightCoverage(scene, eyes, readVisibilityArea(request), progress));
    VisibilityStudy study =
        studyVisibility(scene, eyes[0].first, readVisibilityArea(request), eyes[0].second,
                        LeakChart::With, progress.stage(0, 0.7));
    const std::optional<SafeStep> safe = tryFindSafeStep(scene, progress.stage(0.7, 1));
    const auto found =
        std::make_shared<const VisibilityDetails>(VisibilityDetails{scene, std::move(study), safe});

    StudyResult result{.scene = scene, .computed = found};
    result.title = "Visibility from " + scene.objectId(found->study.field.viewer);
    result.sentences = visibilitySentences(*found);
    result.figures = visibilityFigures(*found);
    result.conclusion = visibilityConclusion(*found, result.sentences);
    result.legend = legendForSightTest(scene.settings().sight);
    result.addJson = [found](JsonDocumentWriter& document) { addVisibilityJson(document, *found); };
    result.table = [found] { return leakTable(found->study); };
    result.pictures = [found] { return visibilityPictures(*found); };
    result.paintOverlay = [found](QPainter& painter, const Viewport& view) {
        paintVisibility(painter, view, found->study);
    };
    return result;
}

} // namespace

Study visibilityStudy() {
    return {.id = visibilityStudyId,
            .command = "visibility",
            .title = "Visibility",
            .shortcut = "Ctrl+Shift+V",
            .summary = "Show what a piece or sprite can see, what the step sees through walls, and "
                       "the map's safe step.",
            .offer = "Visibility",
            .about = Question::Sight,
            .subjects = Study::Subjects::Viewers,
            .advice = "Place a piece (P) and draw a wall (W) to show what the piece can see.",
            .options = {{"area", "X,Y,W,H",
                         "the pixels to look at (default: the scene and 32 px around it)"},
                        {"range", "PIXELS", "how far it sees (default: the piece's own)",
                         OptionControl{"Range", 1, 8000, 200, 10, true}},
                        {"cone", "DEGREES", "how wide its view is",
                         OptionControl{"Cone", 1, 360, 360, 5}},
                        {"facing", "DEGREES",
                         "the middle of the cone, clockwise from the right (default 0)",
                         OptionControl{"Facing", -360, 360, 0, 15}}},
            .examples =
                {"visibility level.hitscope guard --area 0,0,640,360",
                 "visibility level.hitscope guard1 guard2 guard3 -o watch.png",
                 "visibility level.hitscope guard --range 200 --cone 90 --facing 45 -o view.png"},
            .run = runVisibility};
}

std::vector<std::pair<ObjectRef, ViewCone>> listRequestedEyes(const StudyRequest& request) {
    QStringList ids = request.subjects;
    if (ids.isEmpty())
        for (const Piece& piece : request.scene.scene().pieces)
            ids << piece.id;
    if (ids.isEmpty())
        throw InputError({}, {}, "it has no piece to look from; add one, or name a sprite");
    ids.removeDuplicates();
    std::vector<std::pair<ObjectRef, ViewCone>> eyes;
    for (const QString& id : ids)
        eyes.emplace_back(
            request.scene.object(id),
            readViewConeOptions(request.options,
                                findViewCone(request.scene, request.scene.object(id))));
    return eyes;
}

Box readVisibilityArea(const StudyRequest& request) {
    const std::vector<int> sides = request.options.integers("area", 4);
    if (sides.empty()) {
        const std::optional<Box> map =
            request.subjects.size() == 1 ? std::nullopt : computeMapBounds(request.scene);
        return map.value_or(request.scene.bounds().grown(32));
    }
    if (sides[2] < 1 || sides[3] < 1)
        Options::refuse("area", "its width and height must be at least 1");
    return {sides[0], sides[1], sides[2], sides[3]};
}

SightLine exampleLine(const VisibilityStudy& study) {
    return {study.field.eye, *study.example, study.field.viewer.sprite()};
}

} // namespace hitscope
