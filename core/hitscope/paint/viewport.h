#pragma once

#include <hitscope/geometry/vec2.h>

#include <QRectF>

namespace hitscope {

/// Which part of the world a widget or picture shows. Painters map by hand and leave QPainter
/// unscaled, so that lines stay crisp and coordinates stay small however far the scene lies from
/// the origin.
struct Viewport {
    /// The world point at the top-left.
    Vec2 origin{};
    /// View pixels to a world pixel.
    double zoom = 1;
    QSize size{};

    QPointF toView(Vec2 world) const {
        return {(world.x - origin.x) * zoom, (world.y - origin.y) * zoom};
    }
    QRectF toView(const Box& box) const {
        return {toView(toVec(box.topLeft())), QSizeF(box.width * zoom, box.height * zoom)};
    }
    Vec2 toWorld(QPointF view) const {
        return {origin.x + view.x() / zoom, origin.y + view.y() / zoom};
    }
    /// Every world pixel that shows in `part` of the view.
    Box under(const QRectF& part) const {
        const Point low = pixelAt(toWorld(part.topLeft()));
        const Point high = -pixelAt(toWorld(part.bottomRight()) * -1);
        return Box::fromEdges(low.x, low.y, high.x, high.y);
    }
    QRect rect() const { return {QPoint(), size}; }
    Box visible() const { return under(rect()); }

    /// With `world` at the view point `at`, rounded so that world pixels align with view pixels.
    Viewport anchored(Vec2 world, QPointF at) const {
        return {{std::round(world.x * zoom - at.x()) / zoom,
                 std::round(world.y * zoom - at.y()) / zoom},
                zoom,
                size};
    }
    /// `area` in the middle of `size`, as large as fits; enlarged by whole numbers, up to
    /// `maxZoom`. Below 3, where a whole step wastes much of the room, it goes by `lowStep`.
    static Viewport fitting(const Box& area, QSize size, double maxZoom, double lowStep = 1) {
        const double fit = std::min(double(size.width()) / std::max(area.width, 1),
                                    double(size.height()) / std::max(area.height, 1));
        const double step = fit < 3 ? lowStep : 1;
        const double snappedZoom = fit < 1 ? std::max(fit, 1e-6) : std::floor(fit / step) * step;
        const Viewport view{{}, std::min(snappedZoom, maxZoom), size};
        return view.anchored({area.x + area.width / 2.0, area.y + area.height / 2.0},
                             {size.width() / 2.0, size.height() / 2.0});
    }

    friend bool operator==(const Viewport&, const Viewport&) = default;
};

} // namespace hitscope
