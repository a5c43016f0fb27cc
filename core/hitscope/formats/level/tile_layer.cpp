#include <hitscope/formats/level/tile_layer.h>

#include <hitscope/formats/image/compose.h>
#include <hitscope/raster/box_index.h>

#include <span>

namespace hitscope {
namespace {

/// Where a layer's tiles lie, whatever is drawn for them.
class PlacedTiles {
public:
    /// `reaches` has, for each tile image, the bounding box of its art, its shapes and its cell.
    PlacedTiles(std::vector<TilePlacement> placements, const std::vector<Box>& reaches,
                QStringList names)
        : all_(std::move(placements)), names_(std::move(names)), uses_(reaches.size()) {
        constexpr int longestRun = 32;
        std::vector<BoxIndex::Item> runs;
        for (int index = 0; index < std::ssize(all_); ++index) {
            const Box box = reaches[all_[index].imageIndex].moved(all_[index].at);
            const bool joins =
                !runs.empty() && index - runStarts_.back() < longestRun &&
                enclosing(runs.back().box, box).area() <= 4 * longestRun * box.area();
            if (!joins) {
                runs.push_back({box, static_cast<int>(runs.size())});
                runStarts_.push_back(index);
            }
            runs.back().box = enclosing(runs.back().box, box);
            ++uses_[all_[index].imageIndex];
        }
        runStarts_.push_back(static_cast<int>(all_.size()));
        runs_ = BoxIndex(std::move(runs));
    }

    /// Neighbours in drawing order are indexed together, which keeps the index small and the order
    /// easy to restore.
    const BoxIndex& runs() const { return runs_; }
    std::span<const TilePlacement> run(int index) const {
        return std::span(all_).subspan(runStarts_[index],
                                       runStarts_[index + 1] - runStarts_[index]);
    }

    PlacedTile describeTile(const TilePlacement& placement) const {
        PlacedTile tile{placement.cell, names_.value(placement.imageIndex)};
        for (qsizetype index = 0; index < names_.size(); ++index)
            if (names_[index] == tile.name)
                tile.uses += uses_[index];
        return tile;
    }

private:
    std::vector<TilePlacement> all_;
    QStringList names_;
    std::vector<int> uses_;
    std::vector<int> runStarts_;
    BoxIndex runs_;
};

class TileLayerPicture final : public Picture {
public:
    TileLayerPicture(std::shared_ptr<const PlacedTiles> tiles, std::vector<TileImage> tileImages,
                     const TileLayer& layer, const Box& frame)
        : Picture(frame.width, frame.height), tiles_(std::move(tiles)),
          tileImages_(std::move(tileImages)), clip_(layer.clip.value_or(frame)),
          corner_(frame.topLeft()), tint_(layer.tint), hasCells_(layer.hasCells) {}

    QImage read(const Box& part) const override {
        const Box area = intersection(part.moved(corner_), clip_);
        std::vector<int> runs;
        tiles_->runs().forEachMeeting(area,
                                      [&](const BoxIndex::Item& run) { runs.push_back(run.id); });
        std::ranges::sort(runs);
        QImage image = blankImage(part.width, part.height);
        for (const int run : runs)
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
};

} // namespace

std::map<SolidBy, PicturePtr> makeTileLayerPictures(TileLayer layer, const Box& frame) {
    layer.solids.resize(layer.tileImages.size());
    std::map<SolidBy, std::vector<TileImage>> tileImages{{SolidBy::Shapes, {}},
                                                         {SolidBy::Property, {}}};
    std::vector<Box> reaches;
    for (const TileSolid& solid : layer.solids) {
        const TileImage& flagged =
            tileImages[SolidBy::Property].emplace_back(solid.isFlagged ? layer.cell : TileImage());
        tileImages[SolidBy::Shapes].push_back(solid.shapes.part.empty() ? flagged : solid.shapes);
        reaches.push_back(
            enclosing(enclosing(layer.tileImages[reaches.size()].box(), solid.shapes.box()),
                      layer.cell.box()));
    }
    tileImages[SolidBy::Cells].assign(layer.tileImages.size(), layer.cell);
    if (!layer.hasCells)
        tileImages.clear();
    tileImages[SolidBy::Pixels] = std::move(layer.tileImages);
    const auto tiles = std::make_shared<const PlacedTiles>(std::move(layer.placements), reaches,
                                                           std::move(layer.names));
    std::map<SolidBy, PicturePtr> pictures;
    for (auto& [way, own] : tileImages)
        pictures[way] = std::make_shared<TileLayerPicture>(tiles, std::move(own), layer, frame);
    return pictures;
}

} // namespace hitscope
