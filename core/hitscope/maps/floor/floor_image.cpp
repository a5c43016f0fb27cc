#include <hitscope/maps/floor/floor_image.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/paint/flatten.h>

namespace hitscope {
namespace {

/// The median by brightness of up to 5×5 pixels, in which a grid line or a crack is lost.
QRgb findMedianColour(const QImage& art, const Box& cell) {
    constexpr int mostPerSide = 5;
    std::array<QRgb, static_cast<std::size_t>(mostPerSide) * mostPerSide> samples{};
    const int columns = std::min(cell.width, mostPerSide);
    const int rows = std::min(cell.height, mostPerSide);
    auto* end = samples.begin();
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            *end++ = texelRow(
                art,
                cell.y + (2 * row + 1) * cell.height /
                             (2 * rows))[cell.x + (2 * column + 1) * cell.width / (2 * columns)];
    auto* const middle = samples.begin() + columns * rows / 2;
    std::nth_element(samples.begin(), middle, end,
                     [](QRgb a, QRgb b) { return qGray(a) < qGray(b); });
    return *middle;
}

} // namespace

bool isMapArt(const Sprite& sprite) {
    const bool isBackdrop = !sprite.collides && !std::holds_alternative<Shape>(sprite.art) &&
                            !std::holds_alternative<RowsArt>(sprite.art);
    return sprite.loaded.picture && !sprite.display.hidden &&
           (isBackdrop || sprite.map.isModule || isLevelLayer(sprite));
}

FloorImage makeFloorImage(const PreparedScene& scene, const Progress& progress) {
    Scene art{scene.settings()};
    for (const Sprite& sprite : scene.scene().sprites)
        if (isMapArt(sprite))
            art.sprites.push_back(sprite);
    if (art.sprites.empty())
        throw InputError({}, {}, "the scene has no map image to find a floor in");
    const PreparedScene pictures(art, scene.cache());
    FloorImage floor{pictures.bounds()};
    const int longer = std::max(floor.map.width, floor.map.height);
    if (longer > limits::side)
        throw InputError({}, {},
                         "the map spans " + sizeText(floor.map.width, floor.map.height) +
                             " px, and the limit for tracing is " + grouped(limits::side) +
                             " a side");
    constexpr double usualSquares = 30;
    constexpr double mostCells = 2048;
    floor.hasGrid = scene.scene().board.square.has_value();
    floor.square = scene.scene().board.square.value_or(longer / usualSquares);
    floor.cellSide = std::max({floor.square / FloorImage::cellsPerSquare, longer / mostCells, 1.0});

    const QImage whole = flatten(pictures, floor.map, progress);
    const int width = qCeil(floor.map.width / floor.cellSide - 1e-6);
    const int height = qCeil(floor.map.height / floor.cellSide - 1e-6);
    floor.cells = blankImage(width + 2 * FloorImage::margin, height + 2 * FloorImage::margin);
    const auto toPixels = [&](int cell) { return static_cast<int>(cell * floor.cellSide); };
    for (int y = 0; y < height; ++y) {
        progress.check();
        for (int x = 0; x < width; ++x)
            editTexelRow(floor.cells, y + FloorImage::margin)[x + FloorImage::margin] =
                findMedianColour(whole,
                                 intersection(toBox(whole.rect()),
                                              Box::fromEdges(toPixels(x), toPixels(y),
                                                             toPixels(x + 1), toPixels(y + 1))));
    }
    return floor;
}

} // namespace hitscope
