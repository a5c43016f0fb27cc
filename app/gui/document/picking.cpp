#include "picking.h"

#include <hitscope/paint/art_painter.h>
#include <hitscope/scene/edits.h>

namespace hitscope::gui {

std::optional<int> findSpriteAt(const PreparedScene& scene, Vec2 world, double zoom,
                                bool evenLocked) {
    const Box pixel = Box::spanning(pixelAt(world), pixelAt(world));
    const Box reach = pixel.grown(static_cast<int>(std::ceil(4 / zoom - 0.5)));
    std::optional<int> near;
    for (int index = scene.rasters().size() - 1; index >= 0; --index) {
        if (!shownBox(scene, index).meets(reach) ||
            (scene.scene().sprites[index].display.locked && !evenLocked))
            continue;
        if (drawsIn(scene, index, pixel)) {
            // A wall or a small sprite is hard to click, so a near miss of it wins over the large
            // sprite under it.
            const bool nearWins =
                near && (asWallShape(scene.scene().sprites[*near]) != nullptr ||
                         shownBox(scene, *near).area() * 4 < shownBox(scene, index).area());
            return nearWins ? near : index;
        }
        if (!near && drawsIn(scene, index, reach))
            near = index;
    }
    return near;
}

QStringList findObjectsDrawnIn(const PreparedScene& scene, const Box& area) {
    QStringList ids;
    for (int index = 0; index < scene.rasters().size(); ++index) {
        const Box box = shownBox(scene, index);
        const Sprite& sprite = scene.scene().sprites[index];
        if (!sprite.display.locked && !sprite.display.hidden && box.meets(area) &&
            (area.encloses(box) || (!sprite.map.isModule && drawsIn(scene, index, area))))
            ids << sprite.id;
    }
    for (const Piece& piece : scene.scene().pieces)
        if (area.contains(pixelAt(piece.position)))
            ids << piece.id;
    return ids;
}

} // namespace hitscope::gui
