#include <hitscope/studies/visibility/watch.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/studies/visibility/visibility_overlay.h>

#include <QPainter>

namespace hitscope {
namespace {

QStringList watchSentences(const PreparedScene& scene, const Watch& watch) {
    QStringList all{QString("None of the %1 sees %2 of the %3 area at %4.")
                        .arg(counted(std::ssize(watch.fields), "eye"),
                             counted(watch.unseen.count(), "free pixel"),
                             sizeText(watch.area.width, watch.area.height),
                             pointText(watch.area.topLeft()))};
    if (watch.unseen.count() == 0)
        all.front() = QString("Between them, the %1 see every free pixel.")
                          .arg(counted(std::ssize(watch.fields), "eye"));
    for (const VisibleField& field : watch.fields)
        if (field.buried)
            all << scene.idOf(field.viewer) + " stands inside an obstacle and sees nothing.";
    return all;
}

std::vector<Figure> watchFigures(const PreparedScene& scene, const Watch& watch) {
    constexpr qsizetype mostListed = 8;
    QStringList each;
    for (std::size_t index = 0; index < watch.fields.size() && each.size() < mostListed; ++index)
        each << QString("%1: %2 px, %3 alone")
                    .arg(scene.idOf(watch.fields[index].viewer),
                         grouped(watch.fields[index].visible.count()), grouped(watch.alone[index]));
    return {{nullptr, each.join('\n'), "Seen by"},
            {nullptr, watch.unseen.count(), "By none", " px"}};
}

void addWatchJson(JsonDocumentWriter& document, const PreparedScene& scene, const Watch& watch) {
    Json eyes = Json::array();
    for (std::size_t index = 0; const VisibleField& field : watch.fields)
        eyes.push_back({{"id", scene.idOf(field.viewer)},
                        {"eye", field.eye},
                        {"range", field.cone.range},
                        {"facing", field.cone.facing},
                        {"cone", field.cone.angle},
                        {"visible", field.visible.count()},
                        {"alone", watch.alone[index++]}});
    document.addMembers({{"area", watch.area}, {"unseen", watch.unseen.count()}, {"eyes", eyes}});
}

std::vector<QStringList> watchTable(const PreparedScene& scene, const Watch& watch) {
    std::vector<QStringList> rows{{"eye", "sees", "alone"}};
    for (std::size_t index = 0; const VisibleField& field : watch.fields)
        rows.push_back({scene.idOf(field.viewer), grouped(field.visible.count()),
                        grouped(watch.alone[index++])});
    return rows;
}

std::vector<QImage> watchPictures(const PreparedScene& scene, const Watch& watch) {
    const Viewport view = studyViewport(watch.area, fullPictureWidth);
    return {
        captionedPicture("What each sees, and what none does", view, watchLegend(scene, watch),
                         [&](QPainter& painter) {
                             ArtPainter(painter, view, view.rect(), Look::Art).paintSprites(scene);
                             paintWatch(painter, view, watch);
                             MarkPainter marks(painter, view, view.rect());
                             marks.paintPieces(scene);
                             marks.paintNames({scene});
                         })};
}

} // namespace

StudyResult makeWatchResult(const PreparedScene& scene, Watch found) {
    const auto watch = std::make_shared<const Watch>(std::move(found));
    StudyResult result{.scene = scene};
    result.title = "Visibility from " + counted(std::ssize(watch->fields), "eye");
    result.sentences = watchSentences(scene, *watch);
    result.figures = watchFigures(scene, *watch);
    result.legend = watchLegend(scene, *watch);
    result.addJson = [scene, watch](JsonDocumentWriter& document) {
        addWatchJson(document, scene, *watch);
    };
    result.table = [scene, watch] { return watchTable(scene, *watch); };
    result.pictures = [scene, watch] { return watchPictures(scene, *watch); };
    result.paintOverlay = [watch](QPainter& painter, const Viewport& view) {
        paintWatch(painter, view, *watch);
    };
    return result;
}

} // namespace hitscope
