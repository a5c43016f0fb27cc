#include <hitscope/report/studies/visibility.h>

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/phrases.h>

#include <QPainter>

namespace hitscope {
namespace {

QColor visibleTint() {
    return tintOf(Mark::Sample, 85);
}

QColor leakTint() {
    return tintOf(Mark::Miss, 190);
}

QString safeStepSentence(const VisibilityStudy& study) {
    const QString charted = QString("Of steps 1 to %1").arg(chartedSteps) +
                            (study.step > chartedSteps ? QString(" and %1").arg(study.step) : QString());
    const std::optional<int> largest = study.largestSafeStep();
    if (!largest)
        return charted + QString(", every one leaks from here. Even step 1 slips past the corners of pixels, to %1.")
                             .arg(counted(study.chart.front().leaked, "pixel"));
    if (std::ranges::all_of(study.chart, [](StepLeak at) { return at.leaked == 0; }))
        return charted + ", none leaks from here.";
    const QString found = charted + QString(", the largest with no leak from here is %1").arg(*largest);
    if (study.safeUpTo() == largest)
        return found + '.';
    return found + (study.safeUpTo() ? QString("; every step up to %1 is safe.").arg(*study.safeUpTo())
                                     : QString(", though smaller ones leak."));
}

} // namespace

SightLine exampleLine(const VisibilityStudy& study) {
    return {study.field.eye, *study.example, study.field.viewer.sprite()};
}

QStringList sentences(const PreparedScene& scene, const VisibilityStudy& study) {
    const VisibleField& field = study.field;
    const QString& eye = scene.idOf(field.viewer);
    if (field.buried)
        return {QString("%1 stands inside an obstacle at %2 and sees nothing. Move it into the open.")
                    .arg(eye, pointText(field.eye))};
    if (field.area.empty())
        return {"The area lies out of the range of " + eye + '.'};
    QStringList all{QString("%1 sees %2 of the %3 area at %4.")
                        .arg(eye, counted(field.visible.count(), "pixel"),
                             sizeText(field.area.width, field.area.height), pointText(field.area.topLeft()))};
    if (scene.obstacles().bounds().empty())
        return all << "Nothing in this scene blocks sight. Add a wall, or set blocksSight on a sprite.";
    if (study.example)
        all << QString("Step %1 wrongly sees %2 more, such as %3, behind the obstacle at %4.")
                   .arg(QString::number(study.step), grouped(study.leaked.count()), pointText(*study.example),
                        pointText(testLine(scene, exampleLine(study)).first.value_or(Point{})));
    else
        all << QString("Step %1 leaks nowhere.").arg(study.step);
    if (!study.chart.empty())
        all << safeStepSentence(study);
    return all;
}

QByteArray studyJson(const PreparedScene& scene, const VisibilityStudy& study) {
    const VisibleField& field = study.field;
    Json::Array steps;
    for (const StepLeak& at : study.chart)
        steps.emplace_back(Json::Object{{"step", at.step}, {"leaked", at.leaked}});
    return studyDocument("visibility", scene.settings(),
                         {{"id", scene.idOf(field.viewer)},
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
                          {"steps", steps}});
}

Chart leakChart(const VisibilityStudy& study) {
    Chart chart{.title = "Leak",
                .xName = "step",
                .unit = " px",
                .colour = colourOf(Mark::Miss),
                .highlighted = study.step,
                .recommended = study.largestSafeStep()};
    for (const StepLeak& at : study.chart)
        chart.bars.push_back({at.step, static_cast<double>(at.leaked)});
    return chart;
}

void paintVisibleField(QPainter& painter, const Viewport& view, const VisibleField& field) {
    paintBits(painter, view, field.visible, field.area.topLeft(), visibleTint());
}

void paintLeak(QPainter& painter, const Viewport& view, const VisibilityStudy& study) {
    paintBits(painter, view, study.leaked, study.field.area.topLeft(), leakTint());
}

std::vector<LegendEntry> visibilityLegend() {
    return {{visibleTint(), "Seen"}, {leakTint(), "Wrongly seen by the stepped test"}};
}

StudySection studySection(const PreparedScene& scene, const VisibilityStudy& study) {
    const VisibleField& field = study.field;
    const QString& eye = scene.idOf(field.viewer);
    StudySection section{"Visibility from " + eye, sentences(scene, study)};
    const Viewport view = studyViewport(enclosing(field.area, Box::spanning(field.eye, field.eye)), fullPictureWidth);
    std::vector<LegendEntry> legend = visibilityLegend();
    if (study.example)
        legend.insert(legend.end(),
                      {{{}, "A line that leaks", Mark::Diagonal}, {{}, "The obstacle that it jumps", Mark::Miss}});
    const auto paint = [&](QPainter& painter) {
        ArtPainter(painter, view, view.rect(), Look::Art).paintSprites(scene);
        paintVisibleField(painter, view, field);
        paintLeak(painter, view, study);
        MarkPainter marks(painter, view, view.rect(), MarkSet(everyMark).reset(static_cast<std::size_t>(Mark::Crop)));
        marks.paintOutline(field.area, tintOf(Mark::Crop, 150), Qt::DashLine);
        marks.paintPieces(scene);
        if (study.example)
            marks.paintLine(exampleLine(study), testLine(scene, exampleLine(study)), study.step);
        marks.paintCursor(field.eye);
        marks.paintNames(scene);
    };
    section.pictures.push_back(captionedPicture(
        QString("What %1 sees, at step %2").arg(eye, QString::number(study.step)), view, legend, paint));
    if (!study.chart.empty())
        section.pictures.push_back(chartPicture(leakChart(study), fullPictureWidth));
    return section;
}

} // namespace hitscope
