#include <hitscope/formats/godot/level/tile_set.h>

#include <hitscope/formats/godot/physics.h>

namespace hitscope::godot {
namespace {

/// N of a key's part such as "polygon_N"; -1 when it begins otherwise.
int parseKeyIndex(QStringView part, QStringView start) {
    bool isNumber = false;
    const int index = part.startsWith(start) ? part.mid(start.size()).toInt(&isNumber) : -1;
    return isNumber ? index : -1;
}

Point readPoint(const Value& value, Point fallback) {
    const Vec2 point = value.vectorOr(toVec(fallback));
    if (std::max(std::abs(point.x), std::abs(point.y)) > limits::side)
        value.fail("this is past the limit on a side");
    return {qRound(point.x), qRound(point.y)};
}

class AtlasSourceReader {
public:
    AtlasSourceReader(TileSet& tileSet, int source, const Section& section, Project& project)
        : tileSet_(tileSet), source_(source), section_(section), project_(project) {}

    void read(TextureReader& textures, const std::set<int>& occlusionLayers) {
        for (const Property& property : section_.properties) {
            const QList<QStringView> parts = QStringView(property.key).split(u'/');
            const qsizetype colon = parts.front().indexOf(u':');
            if (colon < 0 || parts.size() < 2)
                continue;
            const Point atlas{parts.front().left(colon).toInt(),
                              parts.front().mid(colon + 1).toInt()};
            bool isAlternative = false;
            const int alternative = parts[1].toInt(&isAlternative);
            findOrAddTile(atlas, 0);
            if (parts[1] == u"size_in_atlas")
                sizes_[{source_, atlas}] = readPoint(property.value, {1, 1});
            if (isAlternative)
                readTileProperty({source_, atlas, alternative}, parts.mid(2), property.value,
                                 occlusionLayers);
        }
        addPolygons();
        addPictures(textures.read(section_["texture"]));
    }

private:
    struct Polygon {
        const Value* points = &nullValue();
        bool isOneWay = false;
    };

    Tile& findOrAddTile(Point atlas, int alternative) {
        const auto [found, isNew] = tileSet_.tiles.try_emplace({source_, atlas, alternative});
        Tile& tile = found->second;
        if (isNew) {
            checkCount(section_.properties.front().value.file->path, std::ssize(tileSet_.tiles),
                       limits::frames, QStringLiteral("tile"));
            const QString place = QString::asprintf("%d:%d", atlas.x, atlas.y);
            tile.name = QString::number(source_) + '/' + place +
                        (alternative == 0 ? QString() : '/' + QString::number(alternative));
            tile.section = &section_;
            tile.keyPrefix = place + '/' + QString::number(alternative) + '/';
        }
        return tile;
    }

    void readTileProperty(TileId id, const QList<QStringView>& parts, const Value& value,
                          const std::set<int>& occlusionLayers) {
        Tile& tile = findOrAddTile(id.atlas, id.alternative);
        const QStringView key = parts.value(0);
        if (key == u"flip_h") {
            tile.pictureFlips.horizontal = value.flagOr(false);
        } else if (key == u"flip_v") {
            tile.pictureFlips.vertical = value.flagOr(false);
        } else if (key == u"transpose") {
            tile.pictureFlips.diagonal = value.flagOr(false);
        } else if (key == u"texture_origin" || key == u"texture_offset") {
            tile.pictureOffset = toVec(-readPoint(value, {}));
        } else if (key == u"modulate") {
            tile.tint = readColour(value);
        } else if (key == u"z_index") {
            tile.z = value.integerOr(0, -limits::coordinate, limits::coordinate);
        } else if (const int layer = parseKeyIndex(key, u"physics_layer_");
                   tileSet_.physicsLayers.contains(layer) && parts.size() == 3) {
            Polygon& polygon = polygons_[{id, {layer, parseKeyIndex(parts[1], u"polygon_")}}];
            if (parts[2] == u"points")
                polygon.points = &value;
            else if (parts[2] == u"one_way")
                polygon.isOneWay = value.flagOr(false);
        } else if (occlusionLayers.contains(parseKeyIndex(key, u"occlusion_layer_")) &&
                   parts.back() == u"polygon") {
            std::ranges::copy(readOccluderShapes(project_.resource(value)),
                              std::back_inserter(tile.occluders));
        }
    }

    void addPolygons() {
        for (const auto& [place, polygon] : polygons_) {
            project_.reading().progress().check();
            const auto& [id, slot] = place;
            const Ring points = polygon.points->points();
            tileSet_.tiles[id].addShapes(slot, tileSet_.physicsLayers[slot.physicsLayer],
                                         polygon.isOneWay,
                                         [&] { return makeFilledPolygon(points); });
        }
    }

    void addPictures(const Texture& texture) {
        const Point margins = readPoint(section_["margins"], {});
        const Point gap = readPoint(section_["separation"], {});
        const Point cell = readPoint(section_["texture_region_size"], {16, 16});
        const auto measure = [](int count, int side, int gapBetween, int limit) {
            return static_cast<int>(
                std::clamp<std::int64_t>(std::int64_t{count} * (side + gapBetween), 0, limit));
        };
        for (auto entry = tileSet_.tiles.lower_bound({source_, {INT_MIN, INT_MIN}, INT_MIN});
             entry != tileSet_.tiles.end() && entry->first.source == source_; ++entry) {
            const Point atlas = entry->first.atlas;
            const auto stated = sizes_.find({source_, atlas});
            const Point cells = stated != sizes_.end() ? stated->second : Point{1, 1};
            const Box region{
                margins.x + measure(atlas.x, cell.x, gap.x, limits::coordinate),
                margins.y + measure(atlas.y, cell.y, gap.y, limits::coordinate),
                std::clamp(measure(cells.x, cell.x, gap.x, limits::side) - gap.x, 1, limits::side),
                std::clamp(measure(cells.y, cell.y, gap.y, limits::side) - gap.y, 1, limits::side)};
            entry->second.texture = texture;
            entry->second.texture.region = cropRegion(texture.region, region);
        }
    }

    TileSet& tileSet_;
    int source_;
    const Section& section_;
    Project& project_;
    std::map<TileId, Point> sizes_;
    std::map<std::pair<TileId, TileShapeSlot>, Polygon> polygons_;
};

void readSceneSource(TileSet& tileSet, int source, const Section& section) {
    for (const auto& [key, value, span] : section.properties)
        if (key.startsWith("scenes/") && key.endsWith("/scene") && value)
            tileSet.tiles[{source, {}, key.section('/', 1, 1).toInt()}].scene = &value;
}

} // namespace

TileSet readGodot4TileSet(const Section& section, Project& project, TextureReader& textures) {
    TileSet tileSet{4, &section};
    std::set<int> occlusionLayers;
    for (const Property& property : section.properties) {
        const QString start = property.key.section('/', 0, 0);
        if (const int layer = parseKeyIndex(start, u"physics_layer_");
            layer >= 0 && !tileSet.physicsLayers.contains(layer))
            tileSet.physicsLayers[layer] = {
                .layer = readLayerBits(section[start + "/collision_layer"]),
                .mask = readLayerBits(section[start + "/collision_mask"]),
                .bodyType = BodyType::Static};
        else if (const int occlusion = parseKeyIndex(start, u"occlusion_layer_"); occlusion >= 0)
            occlusionLayers.insert(occlusion);
        checkCount(property.value.file->path, std::ssize(tileSet.physicsLayers), limits::layers,
                   QStringLiteral("layer"));
    }
    for (const auto& [key, value, span] : section.properties) {
        const int id = parseKeyIndex(key, u"sources/");
        const Resource source = id >= 0 ? project.resource(value) : Resource();
        if (source.isUnread())
            tileSet.unreadSources.insert(id);
        if (source.section == nullptr)
            continue;
        project.spendAnimatedValues(value.file->path, std::ssize(source.section->properties));
        if (source.type == "TileSetScenesCollectionSource")
            readSceneSource(tileSet, id, *source.section);
        else
            AtlasSourceReader(tileSet, id, *source.section, project)
                .read(textures, occlusionLayers);
    }
    return tileSet;
}

} // namespace hitscope::godot
