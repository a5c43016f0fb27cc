#include <hitscope/paint/level_preview.h>

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/marks.h>

#include <QPainter>

namespace hitscope {
namespace {

QImage renderSprites(const Scene& scene, const Viewport& view, const Progress& progress) {
    const PreparedScene prepared(scene);
    QImage image(view.size, QImage::Format_ARGB32_Premultiplied);
    // Each pass renders more chunks for 100 ms, so that a large level can be cancelled between
    // passes.
    for (bool isComplete = false; !isComplete;) {
        progress.check();
        image.fill(0);
        QPainter painter(&image);
        ArtPainter art(painter, view, view.rect(), Look::Art, QDeadlineTimer(100));
        art.paintSprites(prepared);
        isComplete = art.complete();
    }
    return image;
}

/// Of a very large level, only the middle.
Viewport fitLevelView(const Box& bounds, QSize size) {
    constexpr int maxSide = 8192;
    constexpr double maxZoom = 8;
    return Viewport::fitting(
        intersection(bounds,
                     Box{-maxSide / 2, -maxSide / 2, maxSide, maxSide}.moved(bounds.centre())),
        size, maxZoom, 0.25);
}

} // namespace

QColor toColour(const LayerRole& role) {
    if (!role.blocksSight)
        return toColour(Mark::Sample);
    return toColour(role.collides ? Mark::Obstacle : Mark::Miss);
}

QImage renderLevelPreview(const Level& level, const LayerRoles& roles, QSize size,
                          const Progress& progress) {
    Scene art;
    std::map<QRgb, Scene> solids;
    for (const auto& [layer, listed] : listBackToFront(level)) {
        const LayerRole role = roles.value(layer->key, layer->guess);
        if (!role.imported)
            continue;
        Sprite sprite = *listed;
        sprite.id = QString::number(art.sprites.size());
        art.sprites.push_back(sprite);
        if (!role.collides && !role.blocksSight)
            continue;
        if (role.solidBy != SolidBy::Pixels && !layer->ways.empty())
            sprite.loaded.picture = sprite.loaded.collision =
                getLayerSolidPicture(level, layer->key, role.solidBy);
        sprite.display.hidden = false;
        sprite.display.opacity = 1;
        solids[toColour(role).rgb()].sprites.push_back(std::move(sprite));
    }
    const Viewport view = fitLevelView(level.bounds, size);
    QImage preview(size, QImage::Format_ARGB32_Premultiplied);
    preview.fill(darkBackdrop);
    QPainter painter(&preview);
    painter.setOpacity(0.55);
    painter.drawImage(QPoint(), renderSprites(art, view, progress));
    painter.setOpacity(0.7);
    for (const auto& [colour, scene] : solids) {
        QImage solid = renderSprites(scene, view, progress);
        QPainter tinting(&solid);
        tinting.setCompositionMode(QPainter::CompositionMode_SourceIn);
        tinting.fillRect(solid.rect(), QColor(colour));
        tinting.end();
        painter.drawImage(QPoint(), solid);
    }
    painter.end();
    return preview;
}

QImage renderThumbnail(const Scene& art, const Box& bounds, QSize size, const Progress& progress) {
    return renderSprites(art, fitLevelView(bounds, size), progress);
}

} // namespace hitscope
