#include <hitscope/maps/obstacle_names.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/raster/board.h>

namespace hitscope {

int findObstacleAt(const PreparedScene& scene, Point pixel) {
    int front = -1;
    scene.obstacles().forEachMeeting(Box::spanning(pixel, pixel), [&](const BoxIndex::Item& item) {
        if (scene.obstacle(item.id).solidAt(pixel))
            front = std::max(front, item.id);
    });
    return front;
}

std::optional<PlacedTile> findTileAt(const PreparedScene& scene, int sprite, Point pixel) {
    const auto texel = sprite < 0 ? std::nullopt : scene.rasters()[sprite].texelAt(pixel);
    return texel ? scene.scene().sprites[sprite].loaded.picture->tileAt(*texel) : std::nullopt;
}

QString tileLayerName(const Sprite& sprite) {
    const auto* art = std::get_if<LayerArt>(&sprite.art);
    return art != nullptr ? art->layer : sprite.id;
}

QString describeTile(const Sprite& layer, const PlacedTile& tile) {
    return "cell " + pointText(tile.cell) + " of " + tileLayerName(layer) +
           (tile.name.isEmpty() ? QString()
                                : ", " + tile.name + ", used in " + counted(tile.uses, "cell"));
}

QString describeObstacleAt(const PreparedScene& scene, Point pixel) {
    const int sprite = findObstacleAt(scene, pixel);
    if (sprite < 0)
        return "the wall";
    if (const auto tile = findTileAt(scene, sprite, pixel))
        return describeTile(scene.scene().sprites[sprite], *tile) + ',';
    const std::optional<Point> square =
        squareAt(scene.scene().board, computeMapBounds(scene), pixelCentre(pixel));
    return scene.objectId({true, sprite}) +
           (square ? " in grid square " + pointText(*square) : QString());
}

} // namespace hitscope
