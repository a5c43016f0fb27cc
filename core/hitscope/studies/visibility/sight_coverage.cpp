#include <hitscope/studies/visibility/sight_coverage.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/studies/visibility/visibility_overlay.h>

#include <QPainter>

namespace hitscope {
namespace {

QStringList coverageSentences(const PreparedScene& scene, const SightCoverage& coverage) {
    QStringList all{QString("%2 of the %3 area at %4 cannot be seen by any of the %1.")
                        .arg(counted(std::ssize(coverage.fields), "viewer"),
                             counted(coverage.unseen.count(), "free pixel"),
                             sizeText(coverage.area.width, coverage.area.height),
                             pointText(coverage.area.topLeft()))};
    if (coverage.unseen.count() == 0)
        all.front() = QString("Between them, the %1 see every free pixel.")
                          .arg(counted(std::ssize(coverage.fields), "viewer"));
    for (const VisibleField& field : coverage.fields)
        if (field.buried)
            all << scene.objectId(field.viewer) + " cannot see anything from inside an obstacle.";
    return all;
}

std::vector<Figure> coverageFigures(const PreparedScene& scene, const SightCoverage& coverage) {
    constexpr qsizetype maxListed = 8;
    QStringList each;
    for (std::size_t index = 0; index < coverage.fields.size() && each.size() < maxListed; ++index)
        each << QString("%1: %2 px, %3 alone")
                    .arg(scene.objectId(coverage.fields[index].viewer),
                         grouped(coverage.fields[index].visible.count()),
                         grouped(coverage.alone[index]));
    return {{nullptr, each.join('\n'), "Seen by"},
            {nullptr, coverage.unseen.count(), "By none", " px"}};
}

void addCoverageJson(JsonDocumentWriter& document, const PreparedScene& scene,
                     const SightCoverage& coverage) {
    Json eyes = Json::array();
    for (std::size_t index = 0; index < coverage.fields.size(); ++index) {
        const VisibleField& field = coverage.fields[index];
        eyes.push_back({{"id", scene.objectId(field.viewer)},
                        {"viewer", field.eye},
                        {"range", field.cone.range},
                        {"facing", field.cone.facing},
                        {"cone", field.cone.angle},
                        {"visible", field.visible.count()},
                        {"alone", coverage.alone[index]}});
    }
    document.addMembers(
        {{"area", coverage.area}, {"unseen", coverage.unseen.count()}, {"eyes", eyes}});
}

std::vector<QStringList> coverageTable(const PreparedScene& scene, const SightCoverage& coverage) {
    std::vector<QStringList> rows{{"viewer", "sees", "alone"}};
    for (std::size_t index = 0; index < coverage.fields.size(); ++index) {
        const VisibleField& field = coverage.fields[index];
        rows.push_back({scene.objectId(field.viewer), grouped(field.visible.count()),
                        grouped(coverage.alone[index])});
    }
    return rows;
}

std::vector<QImage> coveragePictures(const PreparedScene& scene, const SightCoverage& coverage) {
    const Viewport view = fitStudyViewport(coverage.area, fullPictureWidth);
    return {renderCaptionedPicture(
        "What each piece can see", view, coverageLegend(scene, coverage), [&](QPainter& painter) {
            ArtPainter(painter, view, view.rect(), Look::Art).paintSprites(scene);
            paintSightCoverage(painter, view, coverage);
            MarkPainter marks(painter, view, view.rect());
            marks.paintPieces(scene);
            marks.paintNames({scene});
        })};
}

} // namespace

StudyResult makeCoverageResult(const PreparedScene& scene, SightCoverage found) {
    const auto coverage = std::make_shared<const SightCoverage>(std::move(found));
    StudyResult result{.scene = scene};
    result.title = "Visibility from " + counted(std::ssize(coverage->fields), "viewer");
    result.sentences = coverageSentences(scene, *coverage);
    result.figures = coverageFigures(scene, *coverage);
    result.legend = coverageLegend(scene, *coverage);
    result.addJson = [scene, coverage](JsonDocumentWriter& document) {
        addCoverageJson(document, scene, *coverage);
    };
    result.table = [scene, coverage] { return coverageTable(scene, *coverage); };
    result.pictures = [scene, coverage] { return coveragePictures(scene, *coverage); };
    result.paintOverlay = [coverage](QPainter& painter, const Viewport& view) {
        paintSightCoverage(painter, view, *coverage);
    };
    return result;
}

} // namespace hitscope
