#include <hitscope/paint/repaint_region.h>

namespace hitscope {
namespace {

constexpr int exposedTileSide = 16;

} // namespace

RepaintRegion::RepaintRegion(const Viewport& view, const QRegion& region, int margin)
    : view_(view), whole_(region.boundingRect().adjusted(-margin, -margin, margin, margin)) {
    bounds_ = view.under(whole_);
    if (region.rectCount() < 2)
        return;
    columns_ = tilesUnder(whole_).width();
    tiles_.resize(static_cast<std::size_t>(columns_) * tilesUnder(whole_).height());
    for (const QRect& part : region) {
        const QRect tiles = tilesUnder(part.adjusted(-margin, -margin, margin, margin));
        for (int y = tiles.top(); y <= tiles.bottom(); ++y)
            std::fill_n(&tiles_[y * columns_ + tiles.left()], tiles.width(), 1);
    }
}

QRect RepaintRegion::tilesUnder(const QRect& part) const {
    const auto findTile = [&](QPoint at) {
        return QPoint(std::clamp(at.x() - whole_.x(), 0, whole_.width() - 1) / exposedTileSide,
                      std::clamp(at.y() - whole_.y(), 0, whole_.height() - 1) / exposedTileSide);
    };
    return {findTile(part.topLeft()), findTile(part.bottomRight())};
}

bool RepaintRegion::meetsTile(const Box& box) const {
    const QRectF exact = view_.toView(intersection(box, bounds_));
    const QRect tiles =
        tilesUnder({QPoint(static_cast<int>(exact.left()) - 1, static_cast<int>(exact.top()) - 1),
                    QPoint(static_cast<int>(exact.right()), static_cast<int>(exact.bottom()))});
    for (int y = tiles.top(); y <= tiles.bottom(); ++y)
        for (int x = tiles.left(); x <= tiles.right(); ++x)
            if (tiles_[y * columns_ + x] != 0)
                return true;
    return false;
}

} // namespace hitscope
