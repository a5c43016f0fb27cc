#include "selection.h"

namespace hitscope::gui {

std::vector<ObjectRef> Selection::objectsIn(const PreparedScene& scene) const {
    std::vector<ObjectRef> objects;
    for (const QString& id : ids_)
        if (const auto object = scene.find(id))
            objects.push_back(*object);
    return objects;
}

std::vector<int> Selection::spritesIn(const PreparedScene& scene) const {
    std::vector<int> sprites;
    for (const ObjectRef object : objectsIn(scene))
        if (object.isSprite)
            sprites.push_back(object.index);
    return sprites;
}

void Selection::assign(QStringList ids, bool isLine) {
    ids.removeDuplicates();
    if (ids == ids_ && isLine == isLine_)
        return;
    ids_ = std::move(ids);
    set_ = {ids_.cbegin(), ids_.cend()};
    isLine_ = isLine;
    emit changed();
}

void Selection::select(QStringList ids) {
    assign(std::move(ids), false);
}

void Selection::selectLine(const QString& from, const QString& to) {
    assign({from, to}, from != to);
}

void Selection::toggle(const QString& id) {
    QStringList ids = ids_;
    if (ids.removeAll(id) == 0)
        ids << id;
    select(ids);
}

void Selection::pickPixel(std::optional<Point> pixel) {
    if (pixel_ == pixel)
        return;
    pixel_ = pixel;
    emit pixelChanged();
}

} // namespace hitscope::gui
