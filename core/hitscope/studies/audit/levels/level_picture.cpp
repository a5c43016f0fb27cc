#include <hitscope/studies/audit/levels/level_picture.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/collider_painter.h>

#include <QPainter>

namespace hitscope {

Box addSurroundings(const Box& place) {
    return place.grown(std::clamp(2 * longerSide(place), 32, 160));
}

void paintLevelWithColliders(QPainter& painter, const Viewport& view, const PreparedScene& level) {
    ArtPainter(painter, view, view.rect(), Look::Art).paintSprites(level);
    const Box visible = view.visible();
    for (int index = 0; index < level.rasters().size(); ++index) {
        const Sprite& sprite = level.scene().sprites[index];
        if (sprite.isCollider() && sprite.loaded.collision && level.reaches()[index].meets(visible))
            paintCollider(painter, view, Collider(level.rasters()[index]), visible);
    }
}

} // namespace hitscope
