#include <hitscope/studies/replay/shape_changes.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/scene/words.h>

#include <QRegularExpression>

namespace hitscope {
namespace {

QStringList listShapeNames(const Sprite& sprite) {
    QStringList names;
    if (const HitboxSheetPtr& sheet = sprite.sheet())
        for (const HitboxFrame& frame : sheet->frames)
            for (const Hitbox& hitbox : frame.shapes)
                names << hitbox.name;
    return names;
}

void switchShapes(Hitboxes& shapes, const Sprite& sprite, const QByteArray& list, bool isOff) {
    static const QRegularExpression separators(R"([|;,\[\]'"\n])");
    const QStringList names = listShapeNames(sprite);
    for (const QString& item : QString::fromUtf8(list).split(separators)) {
        const QString word = item.trimmed();
        if (word.isEmpty())
            continue;
        const bool isName = names.contains(word);
        if (!isName && !roleWords().contains(word))
            throw InputError({}, {},
                             inQuotes(sprite.id) + " has no shape called " + inQuotes(word) +
                                 didYouMean(word, names + roleWords()));
        for (Hitbox& hitbox : shapes)
            if (word == (isName ? hitbox.name : roleWords()[static_cast<int>(hitbox.role)]))
                hitbox.isOff = isOff;
    }
}

} // namespace

Sprite applyShapeChanges(Sprite sprite, const ShapeChanges& changes) {
    const HitboxSheetPtr sheet = sprite.sheet();
    Hitboxes shapes;
    if (sheet)
        shapes = sheet->shapesForFrame(sprite.loaded.art.get(), sprite.loaded.frame);
    for (Hitbox& hitbox : shapes)
        hitbox.isOff = hitbox.isOff && !sprite.physics.shapesOn.contains(hitbox.name);
    switchShapes(shapes, sprite, changes.on, false);
    switchShapes(shapes, sprite, changes.off, true);
    if (shapes.empty() || !sprite.loaded.picture)
        return sprite;

    const Box& frame = sprite.loaded.picture->box();
    const Affine mirror{
        {changes.mirrorsX ? -1.0 : 1.0, 0},
        {0, changes.mirrorsY ? -1.0 : 1.0},
        toVec({changes.mirrorsX ? frame.width : 0, changes.mirrorsY ? frame.height : 0})};
    if (changes.mirrorsX || changes.mirrorsY)
        for (Hitbox& hitbox : shapes) {
            try {
                hitbox.shape = transformed(hitbox.shape, mirror);
            } catch (const std::invalid_argument& error) {
                throw InputError({}, {},
                                 "a shape of " + inQuotes(sprite.id) +
                                     " cannot be mirrored: " + error.what());
            }
            if (hitbox.oneWay)
                hitbox.oneWay = mirror(*hitbox.oneWay) - mirror.shift;
        }
    sprite.hitboxes =
        std::make_shared<HitboxSheet>(HitboxSheet{.frames = {{.shapes = std::move(shapes)}}});
    sprite.physics.shapesOn.clear();
    return sprite;
}

} // namespace hitscope
