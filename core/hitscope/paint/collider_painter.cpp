#include <hitscope/paint/collider_painter.h>

#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/raster/tile_shapes.h>

#include <QPainter>
#include <QtMath>

namespace hitscope {
namespace {

/// Sides of a tile in view pixels. Below the first its outline would be all that shows, and above
/// the second few enough are in view to draw each on its own.
constexpr double leastOutlinedSide = 7;
constexpr double leastSideDrawnAlone = 96;

/// Draws each different shape once, and copies that to every tile that has it.
void stampTileShapes(QPainter& painter, const Viewport& view, const Collider& collider,
                     const Box& area) {
    constexpr int margin = 10;
    constexpr int maxStampSide = 256;
    const double ratio = painter.device()->devicePixelRatio();
    QHash<const Hitbox*, QImage> stamps;
    collider.anyPartIn(area, [&](const PlacedHitbox& part) {
        const auto [low, high] = transformCorners(part.placed.shape.low(), part.placed.shape.high(),
                                                  part.placed.toWorld);
        const Vec2 size = (high - low) * view.zoom;
        if (std::max(size.x, size.y) > maxStampSide) {
            paintHitboxes(painter, view, {part}, HitboxLook::Filled);
            return false;
        }
        QImage& stamp = stamps[part.hitbox];
        if (stamp.isNull()) {
            const Viewport own{Vec2{-margin, -margin} * (1 / view.zoom),
                               view.zoom,
                               {qCeil(size.x) + 2 * margin, qCeil(size.y) + 2 * margin}};
            stamp = QImage(own.size * ratio, QImage::Format_ARGB32_Premultiplied);
            stamp.setDevicePixelRatio(ratio);
            stamp.fill(0);
            QPainter onStamp(&stamp);
            // Every copy must be alike, whichever tile a repaint meets first.
            PlacedHitbox atOrigin = part;
            atOrigin.placed.toWorld.shift = snapped(part.placed.toWorld.shift - low, 1e4);
            paintHitboxes(onStamp, own, {atOrigin}, HitboxLook::Filled);
        }
        painter.drawImage(view.toView(low).toPoint() - QPoint(margin, margin), stamp);
        return false;
    });
}

/// Far out, a tile with shapes is a patch of colour.
void tintTiles(QPainter& painter, const Viewport& view, const Collider& collider, const Box& area) {
    const QRect shown =
        view.toView(intersection(area, collider.bounds())).intersected(view.rect()).toAlignedRect();
    if (shown.isEmpty())
        return;
    QImage tint(shown.size(), QImage::Format_ARGB32_Premultiplied);
    tint.fill(0);
    auto* const pixels = reinterpret_cast<QRgb*>(tint.bits());
    const QRgb colour = qPremultiply(faded(toColour(HitboxRole::Body), 110).rgba());
    const TileShapes& tiles = *collider.geometry().tiles;
    const Affine toView =
        Affine{{view.zoom, 0}, {0, view.zoom}, view.origin * -view.zoom} * collider.toWorld();
    tiles.anyTileInRuns(
        transformBox(area, collider.toWorld().inverse()), [&](const TilePlacement& tile) {
            const Box patch = intersection(transformBox(tiles.box(tile), toView), toBox(shown))
                                  .moved({-shown.x(), -shown.y()});
            for (int y = patch.y; y < patch.bottom(); ++y)
                std::fill_n(pixels + qsizetype{y} * shown.width() + patch.x, patch.width, colour);
            return false;
        });
    painter.drawImage(shown.topLeft(), tint);
}

} // namespace

void paintCollider(QPainter& painter, const Viewport& view, const Collider& collider,
                   const Box& area) {
    const ColliderGeometry& geometry = collider.geometry();
    const bool isByPixels =
        geometry.picture && geometry.picture->drawnShapes(
                                geometry.kind == ColliderGeometry::Kind::CentreLine) == nullptr;
    if (isByPixels || geometry.kind == ColliderGeometry::Kind::Pixels)
        return;
    const Affine& toWorld = collider.toWorld();
    const double tileSide = geometry.tiles ? geometry.tiles->usualSide() * view.zoom *
                                                 std::min(toWorld.x.length(), toWorld.y.length())
                                           : HUGE_VAL;
    if (tileSide >= leastSideDrawnAlone)
        paintHitboxes(painter, view, collider.listPartsIn(area), HitboxLook::Filled);
    else if (tileSide >= leastOutlinedSide)
        stampTileShapes(painter, view, collider, area);
    else
        tintTiles(painter, view, collider, area);
}

ColliderGeometry chooseShownGeometry(const Sprite& sprite, const Raster& raster) {
    if (!raster.geometry().isPlainBox())
        return raster.geometry();
    if (!isLevelLayer(sprite) || !(sprite.collides || sprite.blocksSight))
        return {};
    const ColliderGeometry geometry = chooseColliderGeometry(sprite, {.test = PairTest::Hitboxes});
    return geometry.tiles ? geometry : ColliderGeometry();
}

} // namespace hitscope
