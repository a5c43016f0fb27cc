#pragma once

#include <hitscope/paint/viewport.h>
#include <hitscope/raster/prepared_scene.h>

#include <QDeadlineTimer>

class QPainter;

namespace hitscope {

/// Paints sprites from the same rendered pixels that the tests read.
class ArtPainter {
public:
    /// Paints only what shows in `exposed`. Past `deadline`, chunks that are not yet rendered are
    /// left out.
    ArtPainter(QPainter& painter, const Viewport& view, const QRect& exposed, Look look,
               QDeadlineTimer deadline = QDeadlineTimer::Forever);

    void paintRaster(const Raster& raster);
    /// The sprites that are not hidden, back to front, with a placeholder for art that is missing.
    void paintSprites(const PreparedScene& scene);
    /// False when the deadline left something out, which another painting will add.
    bool complete() const { return complete_; }

private:
    void paintPictures(const PreparedScene& scene);
    void paintChunk(const Raster& raster, const Box& chunk);
    void paintDoor(const Sprite& door);
    void paintThinWall(const Shape& wall, const Pose& pose);
    void paintPlaceholder(const Box& box);

    QPainter& painter_;
    Viewport view_;
    Box exposed_;
    Look look_;
    QDeadlineTimer deadline_;
    int mipLevel_;
    bool complete_ = true;
};

/// The sprite's box, or its placeholder's when it has no pixels to show.
Box shownBox(const PreparedScene& scene, int sprite);

/// Whether the sprite shows anything in `area`: a pixel that is not all but transparent, or its
/// placeholder.
bool drawsIn(const PreparedScene& scene, int sprite, const Box& area);

/// Paints the set pixels of `bits`, whose top-left is the world pixel `at`. Zoomed out, a view
/// pixel is painted if any pixel under it is set.
void paintBits(QPainter& painter, const Viewport& view, const Bitmap& bits, Point at,
               QColor colour);

} // namespace hitscope
