#include <hitscope/formats/godot/level/tile_set.h>

#include <hitscope/formats/godot/physics.h>
#include <hitscope/geometry/shape_forms.h>

namespace hitscope::godot {
namespace {

Affine readTransform(const Value& value) {
    if (!value)
        return {};
    const std::vector<double>& all = value.requireNumbers(6);
    return {{all[0], all[1]}, {all[2], all[3]}, {all[4], all[5]}};
}

/// One id of a TileSet: a single tile, or an autotile or atlas with its subtiles.
class Godot3TileReader {
public:
    Godot3TileReader(TileSet& tileSet, int id, const QHash<QString, const Value*>& properties,
                     Project& project)
        : tileSet_(tileSet), id_(id), properties_(properties), project_(project) {}

    void read(TextureReader& textures) {
        Tile tile{.texture = textures.read(value("texture")),
                  .pictureOffset = value("tex_offset").vectorOr({}),
                  .tint = readColour(value("modulate")),
                  .z = value("z_index").integerOr(0, -limits::coordinate, limits::coordinate),
                  .section = tileSet_.section,
                  .keyPrefix = QString::number(id_) + '/'};
        // The engine passes over a tile without a texture.
        if (tile.texture.key.isEmpty())
            return;
        Box region = readTexelRect(value("region"));
        if (region.empty())
            region = {0, 0, tile.texture.region.width, tile.texture.region.height};
        hasSubtiles_ = value("tile_mode").numberOr(0) != 0 || value("is_autotile").flagOr(false);
        if (hasSubtiles_)
            addSubtiles(tile, region);
        else
            addTile(tile, {-1, -1}, region);
        addShapes();
        addOccluders();
    }

private:
    const Value& value(const char* key) const { return *properties_.value(key, &nullValue()); }

    void addTile(Tile tile, Point subtile, const Box& region) {
        tile.name = QString::number(id_) +
                    (hasSubtiles_ ? QString::asprintf("/%d:%d", subtile.x, subtile.y) : QString());
        tile.texture.region = cropRegion(tile.texture.region, region);
        tileSet_.tiles[{id_, subtile}] = std::move(tile);
        checkCount(value("texture").file->path, std::ssize(tileSet_.tiles), limits::frames,
                   QStringLiteral("tile"));
    }

    void addSubtiles(const Tile& tile, const Box& region) {
        const Vec2 size = value("autotile/tile_size").vectorOr({64, 64});
        const Grid grid{std::clamp(qRound(size.x), 1, limits::side),
                        std::clamp(qRound(size.y), 1, limits::side), 0,
                        value("autotile/spacing").integerOr(0, 0, limits::side)};
        // The editor also offers the subtiles that the region only begins.
        for (int row = 0; row == 0 || grid.cell(0, row).y < region.height; ++row)
            for (int column = 0; column == 0 || grid.cell(column, 0).x < region.width; ++column)
                addTile(tile, {column, row}, grid.cell(column, row).moved(region.topLeft()));
    }

    Tile* findTile(const Value& subtile) const {
        const auto found = tileSet_.tiles.find(
            {id_, hasSubtiles_ ? pixelAt(subtile.vectorOr({})) : Point{-1, -1}});
        return found != tileSet_.tiles.end() ? &found->second : nullptr;
    }

    void addShape(int index, const Value& subtile, const Value& reference, const Affine& toTile,
                  bool isOneWay) {
        Tile* tile = findTile(subtile);
        if (tile == nullptr)
            return;
        project_.reading().progress().check();
        const Resource resource = project_.resource(reference);
        if (resource.isUnread()) {
            tile->hasUnreadShape = true;
            tile->leftOutReason = "its file is missing or not text";
        }
        const std::size_t first = tile->shapes.size();
        tile->addShapes({0, index}, std::nullopt, isOneWay, [&] {
            std::vector<HitShape> shapes = readShapeResource(resource, 3);
            for (HitShape& shape : shapes)
                shape = transformed(shape, toTile);
            return shapes;
        });
        for (Hitbox& hitbox : std::span(tile->shapes).subspan(first))
            if (hitbox.oneWay)
                hitbox.oneWay = toTile.y * (1 / toTile.y.length());
    }

    void addShapes() {
        const Affine shared = value("shape_transform")
                                  ? readTransform(value("shape_transform"))
                                  : Affine{.shift = value("shape_offset").vectorOr({})};
        const bool areOneWay = value("shape_one_way").flagOr(false);
        if (!value("shapes"))
            return addShape(0, nullValue(), value("shape"), shared, areOneWay);
        for (int index = 0; const Value& item : value("shapes").items) {
            if (item.kind != Value::Kind::Dictionary) {
                addShape(index, nullValue(), item, shared, areOneWay);
            } else {
                Affine own = item["shape_offset"]
                                 ? Affine{.shift = item["shape_offset"].vectorOr({})}
                                 : shared;
                if (item["shape_transform"])
                    own = readTransform(item["shape_transform"]);
                addShape(index, item["autotile_coord"], item["shape"], own,
                         item["one_way"].flagOr(areOneWay));
            }
            ++index;
        }
    }

    void addOccluder(const Value& subtile, const Value& reference) {
        Tile* tile = findTile(subtile);
        const Vec2 offset = value("occluder_offset").vectorOr({});
        for (const HitShape& shape : readOccluderShapes(project_.resource(reference)))
            if (tile != nullptr &&
                (shape.low() + offset).length() + (shape.high() + offset).length() <
                    limits::hitboxCoordinate / 2.0)
                tile->occluders.push_back(shape.moved(offset));
    }

    void addOccluders() {
        if (!hasSubtiles_)
            return addOccluder(nullValue(), value("occluder"));
        const std::vector<Value>& items = value("autotile/occluder_map").items;
        for (std::size_t index = 0; index + 1 < items.size(); index += 2)
            addOccluder(items[index], items[index + 1]);
    }

    TileSet& tileSet_;
    int id_;
    const QHash<QString, const Value*>& properties_;
    Project& project_;
    bool hasSubtiles_ = false;
};

} // namespace

TileSet readGodot3TileSet(const Section& section, Project& project, TextureReader& textures) {
    TileSet tileSet{3, &section};
    std::map<int, QHash<QString, const Value*>> propertiesById;
    for (const auto& [key, value, span] : section.properties) {
        bool isId = false;
        if (const int id = key.section('/', 0, 0).toInt(&isId); isId)
            propertiesById[id].insert(key.section('/', 1), &value);
    }
    for (const auto& [id, properties] : propertiesById)
        Godot3TileReader(tileSet, id, properties, project).read(textures);
    return tileSet;
}

} // namespace hitscope::godot
