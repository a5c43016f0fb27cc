#include <hitscope/formats/level/tile_layer.h>

#include <hitscope/formats/image/compose.h>
#include <hitscope/raster/box_index.h>

#include <span>

namespace hitscope {
namespace {

/// Where a layer's tiles lie, whatever is drawn for them.
class PlacedTiles {
public:
    /// `reaches` has for each stamp the box round all that may be drawn for it.
    PlacedTiles(std::vector<PlacedStamp> placements, const std::vector<Box>& reaches,
                QStringList names)
        : all_(std::move(placements)), names_(std::move(names)), uses_(reaches.size()) {
        constexpr int longestRun = 32;
        std::vector<BoxIndex::Item> runs;
        for (int index = 0; index < std::ssize(all_); ++index) {
            const Box box = reaches[all_[index].stamp].moved(all_[index].at);
            const bool joins =
                !runs.empty() && index - runStarts_.back() < longestRun &&
                enclosing(runs.back().box, box).area() <= 4 * longestRun * box.area();
            if (!joins) {
                runs.push_back({box, static_cast<int>(runs.size())});
                runStarts_.push_back(index);
            }
            runs.back().box = enclosing(runs.back().box, box);
            ++uses_[all_[index].stamp];
        }
        runStarts_.push_back(static_cast<int>(all_.size()));
        runs_ = BoxIndex(std::move(runs));
    }

    /// Neighbours in drawing order are indexed together, which keeps the index small and the order
    /// easy to restore.
    const BoxIndex& runs() const { return runs_; }
    std::span<const PlacedStamp> run(int index) const {
        return std::span(all_).subspan(runStarts_[index],
                                       runStarts_[index + 1] - runStarts_[index]);
    }

    PlacedTile described(const PlacedStamp& placement) const {
        PlacedTile tile{placement.cell, names_.value(placement.stamp)};
        for (qsizetype stamp = 0; stamp < names_.size(); ++stamp)
            tile.uses += names_[stamp] == tile.name ? uses_[stamp] : 0;
        return tile;
    }

private:
    std::vector<PlacedStamp> all_;
    QStringList names_;
    std::vector<int> uses_;
    std::vector<int> runStarts_;
    BoxIndex runs_;
};

class TileLayerPicture final : public Picture {
public:
    TileLayerPicture(std::shared_ptr<const PlacedTiles> tiles, std::vector<Stamp> stamps,
                     const TileLayer& layer, const Box& frame)
        : Picture(frame.width, frame.height), tiles_(std::move(tiles)), stamps_(std::move(stamps)),
          clip_(layer.clip.value_or(frame)), corner_(frame.topLeft()), tint_(layer.tint),
          hasCells_(layer.hasCells) {}

    QImage read(const Box& part) const override {
        const Box area = intersection(part.moved(corner_), clip_);
        std::vector<int> runs;
        tiles_->runs().forEachMeeting(area,
                                      [&](const BoxIndex::Item& run) { runs.push_back(run.id); });
        std::ranges::sort(runs);
        QImage image = blankImage(part.width, part.height);
        for (const int run : runs)
            for (const PlacedStamp& placement : tiles_->run(run)) {
                const Stamp& stamp = stamps_[placement.stamp];
                const Box box = boxOf(placement);
                if (const Box shown = intersection(box, area); !shown.empty())
                    drawOver(image, stamp.image, shown.moved(stamp.part.topLeft() - box.topLeft()),
                             shown.topLeft() - corner_ - part.topLeft(), stamp.opacity);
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
                                      tiles_->run(run.id), [&](const PlacedStamp& placement) {
                                          return boxOf(placement).meets(area);
                                      });
                              });
        return found;
    }

    std::optional<PlacedTile> tileAt(Point texel) const override {
        const Point at = texel + corner_;
        // Whether it shows there counts first, and then how far in front it is.
        std::optional<std::pair<bool, const PlacedStamp*>> best;
        tiles_->runs().forEachMeeting(Box::spanning(at, at), [&](const BoxIndex::Item& run) {
            for (const PlacedStamp& placement : tiles_->run(run.id)) {
                const Stamp& stamp = stamps_[placement.stamp];
                const Point from = at - boxOf(placement).topLeft() + stamp.part.topLeft();
                if (stamp.part.contains(from) && stamp.image.valid(from.x, from.y))
                    best = std::max(
                        best, std::optional(std::pair(qAlpha(stamp.image.pixel(from.x, from.y)) > 0,
                                                      &placement)));
            }
        });
        return best && hasCells_ ? std::optional(tiles_->described(*best->second)) : std::nullopt;
    }

private:
    Box boxOf(const PlacedStamp& placement) const {
        return stamps_[placement.stamp].box().moved(placement.at);
    }

    std::shared_ptr<const PlacedTiles> tiles_;
    std::vector<Stamp> stamps_;
    Box clip_;
    Point corner_;
    QRgb tint_;
    bool hasCells_;
};

} // namespace

std::map<SolidBy, PicturePtr> tileLayerPictures(TileLayer layer, const Box& frame) {
    layer.solids.resize(layer.stamps.size());
    std::map<SolidBy, std::vector<Stamp>> stamps{{SolidBy::Shapes, {}}, {SolidBy::Property, {}}};
    std::vector<Box> reaches;
    for (const TileSolid& solid : layer.solids) {
        const Stamp& flagged =
            stamps[SolidBy::Property].emplace_back(solid.isFlagged ? layer.cell : Stamp());
        stamps[SolidBy::Shapes].push_back(solid.shapes.part.empty() ? flagged : solid.shapes);
        reaches.push_back(enclosing(
            enclosing(layer.stamps[reaches.size()].box(), solid.shapes.box()), layer.cell.box()));
    }
    stamps[SolidBy::Cells].assign(layer.stamps.size(), layer.cell);
    if (!layer.hasCells)
        stamps.clear();
    stamps[SolidBy::Pixels] = std::move(layer.stamps);
    const auto tiles = std::make_shared<const PlacedTiles>(std::move(layer.placements), reaches,
                                                           std::move(layer.names));
    std::map<SolidBy, PicturePtr> pictures;
    for (auto& [way, own] : stamps)
        pictures[way] = std::make_shared<TileLayerPicture>(tiles, std::move(own), layer, frame);
    return pictures;
}

} // namespace hitscope
