#include <hitscope/formats/level/tile_layer.h>

#include <hitscope/formats/image/compose.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/raster/tile_shapes.h>

#include <span>

namespace hitscope {
namespace {

class TileLayerPicture final : public Picture {
public:
    TileLayerPicture(std::shared_ptr<const PlacedTiles> tiles, std::vector<TileImage> tileImages,
                     std::vector<Hitboxes> shapes, const TileLayer& layer, const Box& frame)
        : Picture(frame.width, frame.height), tiles_(std::move(tiles)),
          tileImages_(std::move(tileImages)), clip_(layer.clip.value_or(frame)),
          corner_(frame.topLeft()), tint_(layer.tint), hasCells_(layer.hasCells) {
        if (!shapes.empty())
            shapes_.emplace(tiles_, std::move(shapes), corner_);
    }

    QImage read(const Box& part) const override {
        const Box area = intersection(part.moved(corner_), clip_);
        QImage image = blankImage(part.width, part.height);
        for (const int run : tiles_->findRunsIn(area))
            for (const TilePlacement& placement : tiles_->run(run)) {
                const TileImage& tileImage = tileImages_[placement.imageIndex];
                const Box box = placedBox(placement);
                if (const Box shown = intersection(box, area); !shown.empty())
                    drawOver(image, tileImage.image,
                             shown.moved(tileImage.part.topLeft() - box.topLeft()),
                             shown.topLeft() - corner_ - part.topLeft(), tileImage.opacity);
            }
        if (tint_ != 0xffffffff)
            for (QRgb& texel : std::span(editTexelRow(image, 0), part.area()))
                texel = tinted(texel, tint_);
        return image;
    }

    bool mayShow(const Box& part) const override {
        const Box area = intersection(part.moved(corner_), clip_);
        bool found = false;
        tiles_->runs().search([&](const Box& box) { return !found && box.meets(area); },
                              [&](const BoxIndex::Item& run) {
                                  found = std::ranges::any_of(
                                      tiles_->run(run.id), [&](const TilePlacement& placement) {
                                          return placedBox(placement).meets(area);
                                      });
                              });
        return found;
    }

    std::optional<PlacedTile> tileAt(Point texel) const override {
        const Point at = texel + corner_;
        // Prefer a tile that is not transparent at this pixel, and among equals the frontmost.
        std::optional<std::pair<bool, const TilePlacement*>> best;
        tiles_->runs().forEachMeeting(Box::spanning(at, at), [&](const BoxIndex::Item& run) {
            for (const TilePlacement& placement : tiles_->run(run.id)) {
                const TileImage& tileImage = tileImages_[placement.imageIndex];
                const Point from = at - placedBox(placement).topLeft() + tileImage.part.topLeft();
                if (!tileImage.part.contains(from) || !tileImage.image.valid(from.x, from.y))
                    continue;
                const bool isVisible = qAlpha(tileImage.image.pixel(from.x, from.y)) > 0;
                best = std::max(best, std::optional(std::pair(isVisible, &placement)));
            }
        });
        return best && hasCells_ ? std::optional(tiles_->describeTile(*best->second))
                                 : std::nullopt;
    }

    const TileShapes* tileShapes() const override { return shapes_ ? &*shapes_ : nullptr; }

private:
    Box placedBox(const TilePlacement& placement) const {
        return tileImages_[placement.imageIndex].box().moved(placement.at);
    }

    std::shared_ptr<const PlacedTiles> tiles_;
    std::vector<TileImage> tileImages_;
    Box clip_;
    Point corner_;
    QRgb tint_;
    bool hasCells_;
    std::optional<TileShapes> shapes_;
};

std::optional<Hitbox> makeCellHitbox(const Ring& outline) {
    try {
        const HitShape cell(outline);
        return Hitbox{cell, "cell"};
    } catch (const std::invalid_argument&) {
        // A hexagonal grid can be given sides that leave its cells no area.
        return std::nullopt;
    }
}

/// For each way to be solid, the shapes of each different tile.
std::map<SolidBy, std::vector<Hitboxes>> collectTileShapes(const TileLayer& layer) {
    std::map<SolidBy, std::vector<Hitboxes>> shapes;
    const std::optional<Hitbox> cell = makeCellHitbox(layer.cellOutline);
    for (const TileSolid& solid : layer.solids) {
        Hitboxes whole = cell ? Hitboxes{*cell} : Hitboxes();
        if (cell && solid.isOneWay)
            whole.front().oneWay = Vec2{0, 1};
        const Hitboxes flagged = solid.isFlagged ? whole : Hitboxes();
        Hitboxes& own = shapes[SolidBy::Shapes].emplace_back(solid.hitboxes);
        if (solid.shapes.part.empty())
            own.insert(own.end(), flagged.begin(), flagged.end());
        shapes[SolidBy::Property].push_back(flagged);
        shapes[SolidBy::Cells].push_back(whole);
        shapes[SolidBy::Pixels].push_back(whole);
    }
    return shapes;
}

} // namespace

std::map<SolidBy, PicturePtr> makeTileLayerPictures(TileLayer layer, const Box& frame) {
    layer.solids.resize(layer.tileImages.size());
    std::map<SolidBy, std::vector<TileImage>> tileImages{{SolidBy::Shapes, {}},
                                                         {SolidBy::Property, {}}};
    std::map<SolidBy, std::vector<Hitboxes>> shapes;
    if (layer.hasCells)
        shapes = collectTileShapes(layer);
    std::vector<Box> reaches;
    for (const TileSolid& solid : layer.solids) {
        const TileImage& flagged =
            tileImages[SolidBy::Property].emplace_back(solid.isFlagged ? layer.cell : TileImage());
        tileImages[SolidBy::Shapes].push_back(solid.shapes.part.empty() ? flagged : solid.shapes);
        const Box drawn = enclosing(layer.tileImages[reaches.size()].box(),
                                    enclosing(solid.shapes.box(), layer.cell.box()));
        reaches.push_back(enclosing(drawn, computeShapeBounds(solid.hitboxes, {})));
    }
    tileImages[SolidBy::Cells].assign(layer.tileImages.size(), layer.cell);
    if (!layer.hasCells)
        tileImages.clear();
    tileImages[SolidBy::Pixels] = std::move(layer.tileImages);
    const auto tiles = std::make_shared<const PlacedTiles>(std::move(layer.placements), reaches,
                                                           std::move(layer.names));
    std::map<SolidBy, PicturePtr> pictures;
    for (auto& [way, own] : tileImages)
        pictures[way] = std::make_shared<TileLayerPicture>(tiles, std::move(own),
                                                           std::move(shapes[way]), layer, frame);
    return pictures;
}

} // namespace hitscope
