#include <hitscope/studies/visibility/watch.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/paint/art_painter.h>

#include <QPainter>

namespace hitscope {

QString WatchResult::title() const {
    return "Visibility from " + counted(std::ssize(watch.fields), "eye");
}

QStringList WatchResult::sentences() const {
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

std::vector<Figure> WatchResult::figures() const {
    constexpr qsizetype mostListed = 8;
    QStringList each;
    for (std::size_t index = 0; index < watch.fields.size() && each.size() < mostListed; ++index)
        each << QString("%1: %2 px, %3 alone")
                    .arg(scene.idOf(watch.fields[index].viewer),
                         grouped(watch.fields[index].visible.count()), grouped(watch.alone[index]));
    return {{nullptr, each.join('\n'), "Seen by"},
            {nullptr, watch.unseen.count(), "By none", " px"}};
}

void WatchResult::addJson(JsonDocumentWriter& document) const {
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

std::vector<QStringList> WatchResult::table() const {
    std::vector<QStringList> rows{{"eye", "sees", "alone"}};
    for (std::size_t index = 0; const VisibleField& field : watch.fields)
        rows.push_back({scene.idOf(field.viewer), grouped(field.visible.count()),
                        grouped(watch.alone[index++])});
    return rows;
}

std::vector<QImage> WatchResult::pictures() const {
    const Viewport view = studyViewport(watch.area, fullPictureWidth);
    return {captionedPicture(
        "What each sees, and what none does", view, legend(), [&](QPainter& painter) {
            ArtPainter(painter, view, view.rect(), Look::Art).paintSprites(scene);
            paintOverlay(painter, view);
            MarkPainter marks(painter, view, view.rect());
            marks.paintPieces(scene);
            marks.paintNames({scene});
        })};
}

} // namespace hitscope
