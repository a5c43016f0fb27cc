#include <hitscope/raster/board.h>

#include <hitscope/scene/edits.h>

namespace hitscope {

std::optional<Box> computeMapBounds(const PreparedScene& scene) {
    Box stated = scene.scene().board.box.value_or(Box());
    Box backdrop;
    const Box walls = scene.obstacles().bounds();
    for (int index = 0; index < scene.rasters().size(); ++index) {
        const Sprite& sprite = scene.scene().sprites[index];
        const Box& box = scene.rasters()[index].box();
        const bool isBackdrop =
            !sprite.collides && !sprite.blocksSight && !std::holds_alternative<Shape>(sprite.art);
        if (sprite.map.isModule)
            stated = enclosing(stated, box);
        else if (isBackdrop && box.area() > backdrop.area())
            backdrop = box;
    }
    if (!stated.empty())
        return stated;
    const bool coversMostWalls = 2 * intersection(backdrop, walls).area() > walls.area();
    return coversMostWalls ? std::optional(backdrop) : std::nullopt;
}

bool isMap(const PreparedScene& scene) {
    if (scene.obstacles().bounds().empty())
        return false;
    const auto belongsToMap = [](const Sprite& sprite) {
        if (sprite.map.isModule)
            return true;
        return sprite.blocksSight &&
               (asWallShape(sprite) != nullptr || std::holds_alternative<LayerArt>(sprite.art));
    };
    return scene.scene().board.box || std::ranges::any_of(scene.scene().sprites, belongsToMap);
}

std::optional<Point> squareAt(const Board& board, const std::optional<Box>& map, Vec2 world) {
    if (!board.square || *board.square < 1)
        return std::nullopt;
    return pixelAt((world - toVec(map.value_or(Box()).topLeft())) * (1 / *board.square));
}

} // namespace hitscope
