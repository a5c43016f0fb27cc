#include <hitscope/paint/flatten.h>

#include <hitscope/formats/image/compose.h>
#include <hitscope/formats/png/png_writer.h>

namespace hitscope {

QImage flatten(const PreparedScene& scene, const Box& area, const Progress& progress) {
    QImage canvas;
    const int count = scene.rasters().size();
    for (int index = 0; index < count; ++index) {
        progress.report(static_cast<double>(index) / count);
        const Sprite& sprite = scene.scene().sprites[index];
        if (sprite.display.hidden || sprite.map.door == Door::Open || !sprite.loaded.picture)
            continue;
        const Raster art = scene.rasters()[index].showing(sprite.loaded.picture);
        // A lone image may be a gigabyte, so it is not copied.
        if (const QImage* whole = art.picture()->whole();
            count == 1 && whole != nullptr && sprite.pose == Pose{} &&
            sprite.display.opacity == 1 && art.box().encloses(area))
            return area == art.box() ? *whole : whole->copy(toRect(area));
        if (canvas.isNull())
            canvas = blankImage(area.width, area.height);
        // Rounded as QPainter does it, and so as the canvas and Tiled do.
        const int opacity = static_cast<int>(sprite.display.opacity * 256) * 255 / 256;
        art.forEachChunkIn(area, [&](const Box& chunk) {
            progress.check();
            drawOver(canvas, art.image(chunk), chunk.topLeft() - area.topLeft(), opacity);
        });
    }
    return canvas.isNull() ? blankImage(area.width, area.height) : canvas;
}

QByteArray flattenToPng(const PreparedScene& scene, const Box& area, const Progress& progress) {
    return encodePngInStrips(
        area, [&](const Box& strip) { return flatten(scene, strip); }, progress);
}

Box shownBounds(const PreparedScene& scene) {
    Box bounds;
    for (int index = 0; index < scene.rasters().size(); ++index)
        if (!scene.scene().sprites[index].display.hidden)
            bounds = enclosing(bounds, scene.rasters()[index].box());
    return bounds;
}

Scene collectLevelArt(const Level& level) {
    Scene art;
    Scene shapes;
    for (const auto& [layer, listed] : listBackToFront(level)) {
        Sprite sprite = *listed;
        Scene& scene = std::holds_alternative<Shape>(sprite.art) ? shapes : art;
        sprite.id = QString::number(scene.sprites.size());
        scene.sprites.push_back(std::move(sprite));
    }
    return art.sprites.empty() ? shapes : art;
}

} // namespace hitscope
