#include <hitscope/formats/ldtk/project.h>

#include <hitscope/formats/atlas/atlas.h>

namespace hitscope::ldtk {
namespace {

/// Nine-slice tiling on one axis: maps position `at` in `size` to one of the tile's `length`
/// texels. The borders `before` and `after` are kept, and the middle repeats.
int repeatedTexel(int at, int size, int length, int before, int after) {
    const int middle = length - before - after;
    if (middle <= 0 || at < before)
        return at % length;
    return at >= size - after ? length - (size - at) : before + (at - before) % middle;
}

class Entity {
public:
    Entity(const JsonField& field, Vec2 offset, const Project& project, LevelBuilder& builder)
        : field_(field), definition_(project.entity(field["defUid"])), project_(project),
          builder_(builder), position_(readVec2(field["px"]) + offset),
          pivot_(field["__pivot"] ? readVec2(field["__pivot"]) : Vec2()), size_{side("width"),
                                                                                side("height")},
          info_{.id = field["__identifier"].textOr({}),
                .isFixed = false,
                .colour = readHexColour(definition_["color"]).value_or(Shape{}.colour) | ~RGB_MASK,
                .editorId = readEditorId(field["iid"])} {}

    void add() {
        const QString mode = definition_["renderMode"].textOr({});
        const Vec2 corner = position_ - Vec2{pivot_.x * size_.x, pivot_.y * size_.y};
        if (field_["__tile"] && addTile(field_["__tile"]))
            return;
        info_.opacity = 0.5;
        if (mode == "Cross")
            builder_.addPiece(info_, corner + toVec(size_) * 0.5);
        else
            builder_.addBox(info_, mode == "Ellipse" ? ShapeKind::Ellipse : ShapeKind::Rectangle,
                            corner, toVec(size_));
    }

private:
    int side(std::string_view key) const {
        return (field_[key] ? field_[key] : definition_[key]).integer(1, limits::coordinate);
    }

    static Box readTileRect(const JsonField& tile) {
        // Before LDtk 1.0 the four numbers were a list.
        const std::vector<JsonField> sides =
            tile["srcRect"] ? tile["srcRect"].items()
                            : std::vector{tile["x"], tile["y"], tile["w"], tile["h"]};
        if (sides.size() != 4)
            tile["srcRect"].fail("this must be a list of 4 numbers");
        return {sides[0].integer(0, limits::side), sides[1].integer(0, limits::side),
                sides[2].integer(1, limits::side), sides[3].integer(1, limits::side)};
    }

    bool addTile(const JsonField& tile) {
        const JsonField& tileset = project_.tileset(tile["tilesetUid"]);
        const QImage sheet = project_.image(tileset);
        if (const std::optional<Problem> missing = project_.findMissingImage(tileset))
            builder_.noteUnread(*missing);
        if (sheet.isNull())
            return false;
        Box part = readTileRect(tile);
        const QString mode = definition_["tileRenderMode"].textOr("FitInside");
        const Vec2 stretch{1.0 * size_.x / part.width, 1.0 * size_.y / part.height};
        Vec2 scale{1, 1};
        if (mode == "Stretch")
            scale = stretch;
        else if (mode == "FitInside")
            scale = scale * std::min(stretch.x, stretch.y);
        else if (mode == "Cover")
            scale = scale * std::max(stretch.x, stretch.y);
        if (mode == "Cover" || mode == "FullSizeCropped") {
            const Point kept{std::clamp(qRound(size_.x / scale.x), 1, part.width),
                             std::clamp(qRound(size_.y / scale.y), 1, part.height)};
            part = {part.x + qRound((part.width - kept.x) * std::clamp(pivot_.x, 0.0, 1.0)),
                    part.y + qRound((part.height - kept.y) * std::clamp(pivot_.y, 0.0, 1.0)),
                    kept.x, kept.y};
        }
        QString name =
            QString("tile:%1:").arg(tileset["identifier"].textOr({})) +
            QString("%1,%2,%3,%4").arg(part.x).arg(part.y).arg(part.width).arg(part.height);
        const bool repeats = mode == "Repeat" || mode == "NineSlice";
        if (repeats)
            name += QString(":%1:%2x%3")
                        .arg(info_.id, QString::number(size_.x), QString::number(size_.y));
        const Box box = builder_.tileBox(name, [&] {
            return repeats ? drawRepeatedTile(sheet, part, mode == "NineSlice")
                           : makeRegionPicture(sheet, makeUntrimmedRegion(part));
        });
        info_.opacity = readLength(definition_["tileOpacity"], 1);
        builder_.addTileObject(
            info_, name, {position_, 0, scale, {pivot_.x * box.width, pivot_.y * box.height}});
        return true;
    }

    PicturePtr drawRepeatedTile(const QImage& sheet, const Box& part, bool keepsBorders) const {
        std::array<int, 4> borders{};
        if (const JsonField list = definition_["nineSliceBorders"];
            keepsBorders && !list.items().empty())
            std::ranges::transform(readNumberList(list, 4), borders.begin(),
                                   [](double border) { return qRound(std::max(border, 0.0)); });
        const auto [top, right, bottom, left] = borders;
        builder_.spendPixels(size_.x, size_.y);
        QImage image = blankImage(size_.x, size_.y);
        for (int y = 0; y < size_.y; ++y) {
            QRgb* row = editTexelRow(image, y);
            const int fromY = part.y + repeatedTexel(y, size_.y, part.height, top, bottom);
            for (int x = 0; x < size_.x && fromY < sheet.height(); ++x)
                if (const int fromX = part.x + repeatedTexel(x, size_.x, part.width, left, right);
                    fromX < sheet.width())
                    row[x] = texelRow(sheet, fromY)[fromX];
        }
        return imagePicture(image);
    }

    JsonField field_;
    JsonField definition_;
    const Project& project_;
    LevelBuilder& builder_;
    Vec2 position_;
    Vec2 pivot_;
    Point size_;
    ObjectInfo info_;
};

} // namespace

void addEntities(const JsonField& layer, Vec2 offset, const Project& project,
                 LevelBuilder& builder) {
    for (const JsonField& entity : layer["entityInstances"].items()) {
        builder.reading().progress().check();
        Entity(entity, offset, project, builder).add();
    }
}

} // namespace hitscope::ldtk
