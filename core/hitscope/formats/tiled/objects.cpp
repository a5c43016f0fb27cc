#include <hitscope/formats/tiled/map.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/scene/hitbox_edits.h>

#include <numbers>
#include <numeric>

namespace hitscope::tiled {
namespace {

/// One object. Fields that it lacks come from its template.
class MapObject {
public:
    MapObject(const JsonField& own, int index, Vec2 offset, QRgb colour, Map& map)
        : map_(map), own_(own),
          template_(own["template"] ? map.sources.document(own["template"], "template")
                                    : own["template"]),
          base_(template_["object"]), size_{std::abs(readLength(field("width"))),
                                            std::abs(readLength(field("height")))},
          pose_{map.geometry.project({readLength(own["x"]), readLength(own["y"])}) + offset,
                readLength(field("rotation"))},
          info_{.id = field("name").textOr({}),
                .visible = field("visible").flagOr(true),
                .opacity = readLength(field("opacity"), 1),
                .colour = colour,
                .editorId = readEditorId(own["id"]),
                .index = index} {
        if (template_ && !base_)
            template_.fail("this is not a Tiled template: it has no object");
        info_.filter =
            readCollisionFilter(own, readCollisionFilter(base_, map.builder.layerFilter()));
    }

    void add() {
        if (field("gid") && readGid(field("gid")).number() != 0)
            return addTile();
        name({});
        LevelBuilder& builder = map_.builder;
        // Opaque shapes would hide the art that they outline.
        info_.opacity *= 0.5;
        const bool hasOwnShape = own_["polygon"] || own_["polyline"] || own_["ellipse"] ||
                                 own_["point"] || own_["capsule"];
        const JsonField shape = hasOwnShape || !base_ ? own_ : base_;
        const bool isEllipse = shape["ellipse"].flagOr(false);
        if (field("text"))
            builder.warn("text objects are left out");
        else if (shape["polygon"])
            addPath(ShapeKind::Polygon, shape["polygon"]);
        else if (shape["polyline"])
            addPath(ShapeKind::Wall, shape["polyline"]);
        else if (shape["point"].flagOr(false) || size_ == Vec2{})
            builder.addPiece(info_, pose_.position);
        else if (size_.x == 0 || size_.y == 0)
            addOutline(ShapeKind::Wall, {{}, size_});
        else if (shape["capsule"].flagOr(false))
            addRounded(Vec2{1, 1} * (std::min(size_.x, size_.y) / 2));
        else if (!map_.geometry.isSkewed())
            builder.addBox(info_, isEllipse ? ShapeKind::Ellipse : ShapeKind::Rectangle,
                           pose_.position, size_, pose_.rotation);
        else if (isEllipse)
            addRounded(size_ * 0.5);
        else
            addOutline(ShapeKind::Polygon, {{}, {size_.x, 0}, size_, {0, size_.y}});
    }

private:
    JsonField field(std::string_view key) const {
        return own_[key] || !base_ ? own_[key] : base_[key];
    }

    /// An object without a name takes its class and its number.
    void name(const QString& tileClass) {
        if (!info_.id.isEmpty())
            return;
        for (const QString& word :
             {field("type").textOr({}), field("class").textOr({}), tileClass, QString("object")})
            if (info_.id.isEmpty())
                info_.id = word;
        if (own_["id"])
            info_.id += ' ' + decimal(own_["id"].number());
    }

    void addTile() {
        const Gid gid = readGid(field("gid"));
        const auto [tileset, id] = TilesetCache::find(
            own_["gid"] ? map_.tilesets : map_.sources.tilesets({template_["tileset"]}), gid);
        const std::optional<TileImage> tile = tileset != nullptr ? tileset->tile(id) : std::nullopt;
        name(tile ? tileset->tileClassName(id) : QString());
        if (!tile)
            return map_.builder.warnOfUnread(QString("no tileset has tile %1, so %2 is left out")
                                                 .arg(grouped(gid.number()), inQuotes(info_.id)));

        if (const std::optional<Problem> missing = tileset->findMissingImage(id)) {
            map_.builder.noteUnread(*missing);
            return map_.builder.warn("objects that show tiles of " + inQuotes(tileset->name) +
                                     " are left out");
        }
        const Flips flips = gid.flips();
        const QString tileName =
            QString("tile:%1:%2%3")
                .arg(tileset->name, QString::number(id), flips.diagonal ? ":diagonal" : "");
        const Box box = map_.builder.tileBox(tileName, [&] {
            return makeRegionPicture(tile->image,
                                     makeUntrimmedRegion(tile->part, {.diagonal = flips.diagonal}));
        });
        readTileShapes(*tileset, id, tileName, flips.diagonal);
        const Vec2 own = toVec({tile->part.width, tile->part.height});
        const Vec2 size{size_.x > 0 ? size_.x : own.x, size_.y > 0 ? size_.y : own.y};
        Vec2 scale{size.x / own.x, size.y / own.y};
        if (tileset->keepsAspect)
            scale.x = scale.y = std::min(scale.x, scale.y);

        // From the object's position to the tile's top-left, in pixels.
        const Vec2 share =
            tileset->alignment.value_or(Vec2{map_.geometry.isIsometric() ? 0.5 : 0, 1});
        Vec2 corner{(size.x - own.x * scale.x) / 2 - share.x * size.x + tileset->offset.x * scale.x,
                    (size.y - own.y * scale.y) / 2 - share.y * size.y +
                        tileset->offset.y * scale.y};
        if (flips.diagonal) {
            corner.y += own.y * scale.y - own.x * scale.x;
            std::swap(scale.x, scale.y);
        }
        const Vec2 origin = Vec2{} - Vec2{corner.x / scale.x, corner.y / scale.y};
        pose_.origin = {flips.horizontal ? box.width - origin.x : origin.x,
                        flips.vertical ? box.height - origin.y : origin.y};
        pose_.scale = {flips.horizontal ? -scale.x : scale.x, flips.vertical ? -scale.y : scale.y};
        info_.isFixed = false;
        map_.builder.addTileObject(info_, tileName, pose_);
    }

    void readTileShapes(const Tileset& tileset, int id, const QString& tileName,
                        bool isTransposed) {
        const std::optional<Problem> unread = readShapesLeniently(map_.builder.reading(), [&] {
            map_.builder.setTileObjectShapes(tileName, [&] {
                Hitboxes shapes;
                for (const TileObject& object : tileset.readCollisionObjects(id, map_.shapes))
                    if (object)
                        shapes.push_back(isTransposed ? transformed(*object, {{0, 1}, {1, 0}})
                                                      : *object);
                return shapes;
            });
        });
        if (unread)
            map_.builder.noteUnread(*unread);
    }

    void addPath(ShapeKind kind, const JsonField& list) {
        std::vector<Vec2> points;
        for (const JsonField& point : list.items())
            points.push_back({readLength(point["x"]), readLength(point["y"])});
        addOutline(points.size() < 3 ? ShapeKind::Wall : kind, points);
    }

    /// The object's box with corners of this radius, as a polygon.
    void addRounded(Vec2 radius) {
        constexpr int steps = 16;
        std::vector<Vec2> points;
        for (int quarter = 0; quarter < 4; ++quarter) {
            const bool isRight = quarter == 0 || quarter == 3;
            const bool isBottom = quarter < 2;
            const Vec2 centre{isRight ? size_.x - radius.x : radius.x,
                              isBottom ? size_.y - radius.y : radius.y};
            for (int step = 0; step <= steps; ++step) {
                const double angle =
                    (quarter + static_cast<double>(step) / steps) * std::numbers::pi / 2;
                points.push_back(centre +
                                 Vec2{radius.x * std::cos(angle), radius.y * std::sin(angle)});
            }
        }
        addOutline(ShapeKind::Polygon, points);
    }

    /// `points` are measured from the object's position, on the map's axes.
    void addOutline(ShapeKind kind, std::vector<Vec2> points) {
        for (Vec2& point : points)
            point = pose_.toWorld(map_.geometry.project(point) - map_.geometry.project({}));
        map_.builder.addOutline(info_, kind, points,
                                kind == ShapeKind::Wall ? thickness() : wallThickness);
    }

    double thickness() const {
        if (field("properties").kind() == JsonField::Kind::List)
            for (const JsonField& property : field("properties").items())
                if (property["name"].isText() && property["name"].text() == thicknessProperty) {
                    const JsonField value = property["value"];
                    double number = 0;
                    if (value.isNumber())
                        number = value.number();
                    else if (value.isText())
                        number = value.text().toDouble();
                    return number >= 1 && number <= limits::step * 2 ? number : wallThickness;
                }
        return wallThickness;
    }

    Map& map_;
    JsonField own_;
    JsonField template_;
    JsonField base_;
    Vec2 size_;
    Pose pose_;
    ObjectInfo info_;
};

} // namespace

void addObjects(const JsonField& layer, Vec2 offset, Map& map) {
    const std::vector<JsonField> objects = layer["objects"].items();
    checkCount(layer.file(), std::ssize(objects), limits::sprites + limits::pieces, "object");
    std::vector<int> order(objects.size());
    std::iota(order.begin(), order.end(), 0);
    if (layer["draworder"].textOr({}) != "index")
        std::ranges::stable_sort(order, {},
                                 [&](int index) { return readLength(objects[index]["y"]); });
    const QRgb colour = readHexColour(layer["color"]).value_or(Shape{}.colour) | ~RGB_MASK;
    for (const int index : order) {
        map.builder.reading().progress().check();
        MapObject(objects[index], index, offset, colour, map).add();
    }
}

} // namespace hitscope::tiled
