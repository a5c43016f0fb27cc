#include <hitscope/paint/art_painter.h>

#include <hitscope/geometry/runs.h>
#include <hitscope/paint/marks.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/walls.h>

#include <QPainter>

namespace hitscope {
namespace {

/// The mipmap level for this zoom: how many times an image is halved.
int computeMipLevel(double zoom) {
    return zoom >= 1 ? 0 : std::min(static_cast<int>(std::floor(std::log2(1 / zoom) + 1e-9)), 24);
}

/// At a zoom of 150%, only even world coordinates fall on whole view pixels. With other edges,
/// newer Qt scales an image differently under each clip, and a partial repaint would not match.
Box growToEvenEdges(const Box& box) {
    return Box::fromEdges(box.x & ~1, box.y & ~1, (box.right() + 1) & ~1, (box.bottom() + 1) & ~1);
}

} // namespace

ArtPainter::ArtPainter(QPainter& painter, const Viewport& view, const QRect& exposed, Look look,
                       QDeadlineTimer deadline)
    : painter_(painter), view_(view), exposed_(view.under(exposed.adjusted(-1, -1, 1, 1))),
      look_(look), deadline_(deadline),
      mipLevel_(std::min(computeMipLevel(view.zoom * painter.device()->devicePixelRatio()), 9)) {}

void ArtPainter::paintChunk(const Raster& raster, const Box& chunk) {
    auto image = raster.display(chunk, look_, mipLevel_, false);
    if (!image)
        image = raster.display(chunk, look_, mipLevel_, !deadline_.hasExpired());
    if (!image) {
        complete_ = false;
    } else if (view_.zoom < 1) {
        // Neighbouring chunks must round to the same edge, or seams show.
        const QRectF exact = view_.toView(chunk);
        const auto snap = [](QPointF p) {
            return QPointF(std::floor(p.x() + 0.5), std::floor(p.y() + 0.5));
        };
        painter_.drawImage(QRectF(snap(exact.topLeft()), snap(exact.bottomRight())), *image);
    } else {
        // Qt steps through a scaled image in fixed point, so the farther it starts outside the
        // view, the more it drifts.
        const Box part = intersection(chunk, view_.visible());
        if (!part.empty())
            painter_.drawImage(view_.toView(part), *image, toRect(part.moved(-chunk.topLeft())));
    }
}

void ArtPainter::paintRaster(const Raster& raster) {
    painter_.setRenderHint(QPainter::SmoothPixmapTransform, view_.zoom < 1);
    raster.forEachChunkIn(exposed_, [&](const Box& chunk) { paintChunk(raster, chunk); });
}

void ArtPainter::paintPlaceholder(const Box& box) {
    const QRectF rect = view_.toView(box);
    painter_.setOpacity(1);
    painter_.fillRect(rect, QColor(120, 30, 40, 170));
    painter_.setPen(QPen(QColor(255, 140, 140), 1));
    painter_.setBrush(Qt::NoBrush);
    painter_.drawRect(rect.adjusted(0, 0, -1, -1));
    painter_.drawLine(rect.topLeft(), rect.bottomRight());
    painter_.drawLine(rect.bottomLeft(), rect.topRight());
}

void ArtPainter::paintThinWall(const Shape& wall, const Pose& pose) {
    QPolygonF path;
    for (const Vec2 point : wall.points)
        path << view_.toView(pose.toWorld(point));
    painter_.setPen(QPen(QColor(wall.colour).lighter(130), 2));
    painter_.drawPolyline(path);
}

// A door is drawn wider than its wall, since it would otherwise look like a gap in it.
void ArtPainter::paintDoor(const Sprite& door) {
    QPolygonF path;
    for (const Vec2 point : computeWallPath(door))
        path << view_.toView(point);
    const bool isClosed = door.map.door == Door::Closed;
    const double thickness = asWallShape(door)->thickness * view_.zoom;
    painter_.setOpacity(door.display.opacity);
    painter_.setRenderHint(QPainter::Antialiasing);
    // Close up, its own pixels show it.
    if (constexpr double width = 6; thickness < width) {
        if (isClosed) {
            painter_.setPen(QPen(QColor(darkBackdrop), width + 3, Qt::SolidLine, Qt::FlatCap));
            painter_.drawPolyline(path);
        }
        painter_.setPen(QPen(QColor(doorColour), isClosed ? width : 2,
                             isClosed ? Qt::SolidLine : Qt::DotLine, Qt::FlatCap));
        painter_.drawPolyline(path);
    }
    painter_.setPen(QPen(QColor(darkBackdrop), 1.5));
    painter_.setBrush(QColor(doorColour));
    for (const QPointF end : {path.front(), path.back()})
        painter_.drawEllipse(end, 4, 4);
}

void ArtPainter::paintPictures(const PreparedScene& scene) {
    for (int index = 0, count = scene.rasters().size(); index < count; ++index) {
        const Raster& raster = scene.rasters()[index];
        if (!raster.box().meets(exposed_))
            continue;
        const Sprite& sprite = scene.scene().sprites[index];
        if (sprite.display.hidden)
            continue;
        if (look_ == Look::Art) {
            painter_.setOpacity(sprite.display.opacity * (sprite.map.door == Door::Open ? 0.3 : 1));
            // From afar a wall's own pixels are thinner than the screen's, and would fade away.
            if (const Shape* wall = asWallShape(sprite);
                wall != nullptr && view_.zoom < 1 && wall->thickness * view_.zoom < 2)
                paintThinWall(*wall, sprite.pose);
            else if (sprite.loaded.picture == raster.picture())
                paintRaster(raster);
            else
                paintRaster(raster.showing(sprite.loaded.picture));
        } else if (sprite.isCollider() || sprite.isObstacle()) {
            // Backdrops are skipped: they are not tested, and their solid mask would hide the rest.
            paintRaster(raster);
        }
    }
}

void ArtPainter::paintSprites(const PreparedScene& scene) {
    painter_.save();
    if (const Box visible = growToEvenEdges(view_.visible()); view_.zoom > 1) {
        // Composite at zoom 1 and scale once, so that many overlapping sprites cost no more close
        // up.
        QImage world(visible.width, visible.height, QImage::Format_ARGB32_Premultiplied);
        world.fill(0);
        QPainter onWorld(&world);
        ArtPainter unscaled(onWorld, {toVec(visible.topLeft()), 1, world.size()},
                            toRect(exposed_.moved(-visible.topLeft())), look_, deadline_);
        unscaled.paintPictures(scene);
        onWorld.end();
        complete_ = complete_ && unscaled.complete_;
        painter_.setRenderHint(QPainter::SmoothPixmapTransform, false);
        painter_.drawImage(view_.toView(visible), world);
    } else {
        paintPictures(scene);
    }
    for (int index = 0, count = scene.rasters().size(); index < count; ++index)
        if (!scene.rasters()[index].picture() && shownBox(scene, index).meets(exposed_) &&
            !scene.scene().sprites[index].display.hidden)
            paintPlaceholder(shownBox(scene, index));
    const Box nearby = exposed_.grown(static_cast<int>(std::ceil(markReach / view_.zoom)));
    for (int index = 0, count = scene.rasters().size(); index < count && look_ == Look::Art;
         ++index) {
        if (!scene.rasters()[index].box().meets(nearby))
            continue;
        if (const Sprite& sprite = scene.scene().sprites[index]; sprite.map.door != Door::None &&
                                                                 asWallShape(sprite) != nullptr &&
                                                                 !sprite.display.hidden)
            paintDoor(sprite);
    }
    painter_.restore();
}

Box shownBox(const PreparedScene& scene, int sprite) {
    const Raster& raster = scene.rasters()[sprite];
    const Box& box = raster.box();
    return raster.picture() ? box : Box{box.x, box.y, 32, 32};
}

bool drawsIn(const PreparedScene& scene, int sprite, const Box& area) {
    constexpr int minVisibleAlpha = 16;
    const Sprite& own = scene.scene().sprites[sprite];
    if (!shownBox(scene, sprite).meets(area) || own.display.hidden)
        return false;
    if (!scene.rasters()[sprite].picture())
        return true;
    const Raster art = scene.rasters()[sprite].showing(own.loaded.picture);
    bool found = false;
    art.forEachChunk([&](const Box& chunks) { return !found && chunks.meets(area); },
                     [&](const Box& chunk) {
                         const QImage image = art.image(chunk);
                         const Box part = intersection(chunk, area).moved(-chunk.topLeft());
                         for (int y = part.y; y < part.bottom() && !found; ++y)
                             found = std::ranges::any_of(
                                 std::span(texelRow(image, y) + part.x, part.width),
                                 [](QRgb texel) { return qAlpha(texel) >= minVisibleAlpha; });
                     });
    return found;
}

void paintBits(QPainter& painter, const Viewport& view, const Bitmap& bits, Point at,
               QColor colour) {
    const Box shown = intersection(bits.box().moved(at), view.visible());
    if (shown.empty())
        return;
    const Box part = (view.zoom > 1 ? growToEvenEdges(shown) : shown).moved(-at);
    const int mipLevel = view.zoom >= 1 ? 0 : computeMipLevel(view.zoom / 1.999);
    const int cell = 1 << mipLevel;
    QImage image((part.width + cell - 1) / cell, (part.height + cell - 1) / cell,
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    const QRgb ink = qPremultiply(colour.rgba());
    for (int y = 0; y < part.height; ++y) {
        QRgb* row = editTexelRow(image, y >> mipLevel);
        const auto readWord = [&](int x) { return bits.word({part.x + x, part.y + y}); };
        forEachRunInWords(part.width, readWord, [&](int from, int to) {
            std::fill(row + (from >> mipLevel), row + ((to - 1) >> mipLevel) + 1, ink);
        });
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    painter.drawImage(
        view.toView(Box{at.x + part.x, at.y + part.y, image.width() * cell, image.height() * cell}),
        image);
}

} // namespace hitscope
