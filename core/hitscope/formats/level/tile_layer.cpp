#include <hitscope/formats/level/tile_layer.h>

#include <hitscope/formats/image/compose.h>
#include <hitscope/raster/box_index.h>

#include <span>

namespace hitscope {
namespace {

class TileLayerPicture final : public Picture {
public:
    TileLayerPicture(TileLayer layer, const Box& frame)
        : Picture(frame.width, frame.height), layer_(std::move(layer)), corner_(frame.topLeft()) {
        constexpr int longestRun = 32;
        std::vector<BoxIndex::Item> runs;
        for (int index = 0; index < std::ssize(layer_.placements); ++index) {
            const Box box = layer_.boxOf(layer_.placements[index]);
            const bool joins = !runs.empty() && index - runStarts_.back() < longestRun &&
                               enclosing(runs.back().box, box).area() <= 4 * longestRun * box.area();
            if (!joins) {
                runs.push_back({box, static_cast<int>(runs.size())});
                runStarts_.push_back(index);
            }
            runs.back().box = enclosing(runs.back().box, box);
        }
        runStarts_.push_back(static_cast<int>(layer_.placements.size()));
        runs_ = BoxIndex(std::move(runs));
    }

    QImage read(const Box& part) const override {
        const Box area = part.moved(corner_);
        std::vector<int> runs;
        runs_.forEachMeeting(area, [&](const BoxIndex::Item& run) { runs.push_back(run.id); });
        std::ranges::sort(runs);
        QImage image = blankImage(part.width, part.height);
        for (const int run : runs)
            for (const Placement& placement : placementsOf(run)) {
                const Stamp& stamp = layer_.stamps[placement.stamp];
                if (const Box box = layer_.boxOf(placement); box.meets(area))
                    drawOver(image, stamp.image, stamp.part, box.topLeft() - area.topLeft(), stamp.opacity);
            }
        if (layer_.tint != 0xffffffff)
            for (QRgb& texel : std::span(editTexelRow(image, 0), part.area()))
                texel = tinted(texel, layer_.tint);
        return image;
    }

    bool mayShow(const Box& part) const override {
        const Box area = part.moved(corner_);
        bool found = false;
        runs_.search([&](const Box& box) { return !found && box.meets(area); },
                     [&](const BoxIndex::Item& run) {
                         found = std::ranges::any_of(placementsOf(run.id), [&](const Placement& placement) {
                             return layer_.boxOf(placement).meets(area);
                         });
                     });
        return found;
    }

    std::optional<Point> cellAt(Point texel) const override {
        const Point at = texel + corner_;
        const Placement* front = nullptr;
        runs_.forEachMeeting(Box::spanning(at, at), [&](const BoxIndex::Item& run) {
            for (const Placement& placement : placementsOf(run.id)) {
                const Stamp& stamp = layer_.stamps[placement.stamp];
                const Point from = at - layer_.boxOf(placement).topLeft() + stamp.part.topLeft();
                if (stamp.part.contains(from) && stamp.image.valid(from.x, from.y) &&
                    qAlpha(stamp.image.pixel(from.x, from.y)) > 0 && (front == nullptr || front < &placement))
                    front = &placement;
            }
        });
        return front != nullptr && layer_.hasCells ? std::optional(front->cell) : std::nullopt;
    }

private:
    std::span<const Placement> placementsOf(int run) const {
        return std::span(layer_.placements).subspan(runStarts_[run], runStarts_[run + 1] - runStarts_[run]);
    }

    TileLayer layer_;
    Point corner_;
    /// Neighbours in drawing order are indexed together, which keeps the index small and the order easy to restore.
    std::vector<int> runStarts_;
    BoxIndex runs_;
};

} // namespace

PicturePtr tileLayerPicture(TileLayer layer, const Box& frame) {
    return std::make_shared<TileLayerPicture>(std::move(layer), frame);
}

} // namespace hitscope
