#include <hitscope/formats/tiled/map.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/inflate.h>

#include <QPainter>
#include <QtEndian>
#include <QtMath>

#include <charconv>

namespace hitscope::tiled {
namespace {

// Each of these gives gids as the base64 encoding holds them: four bytes each, the lowest first.

void appendGid(QByteArray& gids, std::uint32_t gid) {
    const std::uint32_t stored = qToLittleEndian(gid);
    gids.append(reinterpret_cast<const char*>(&stored), sizeof stored);
}

QByteArray gidsOfCsv(const JsonField& data, std::int64_t count) {
    const std::string& text = data.utf8();
    QByteArray gids;
    for (const char *at = text.data(), *end = at + text.size();
         at != end && gids.size() <= 4 * count;) {
        if (*at == ',' || static_cast<unsigned char>(*at) <= ' ') {
            ++at;
            continue;
        }
        std::uint32_t gid = 0;
        const auto [next, error] = std::from_chars(at, end, gid);
        if (error != std::errc())
            data.fail(QString("cell %1 is not a tile's number: %2")
                          .arg(grouped(gids.size() / 4),
                               inQuotes(QString::fromUtf8(at, std::min<qsizetype>(end - at, 20))
                                            .section(',', 0, 0))));
        appendGid(gids, gid);
        at = next;
    }
    return gids;
}

QByteArray gidsOfBase64(const JsonField& data, const JsonField& compression, std::int64_t count) {
    QByteArray bytes = QByteArray::fromBase64(QByteArray::fromStdString(data.utf8()));
    if (compression.textOr({}).isEmpty())
        return bytes;
    const bool isZstandard = compression.choice({"zlib", "gzip", "zstd"}) == 2;
    try {
        return inflateExactly(bytes, isZstandard ? Compression::Zstandard : Compression::Deflate,
                              4 * count, {}, {});
    } catch (const InputError& error) {
        data.fail(error.problem().cause);
    }
}

QByteArray gidsOf(const JsonField& layer, const JsonField& data, std::int64_t count) {
    QByteArray gids;
    if (!data.isText())
        for (const JsonField& item : data.items())
            appendGid(gids, gidOf(item).bits);
    else if (layer["encoding"] && layer["encoding"].choice({"csv", "base64"}) == 1)
        gids = gidsOfBase64(data, layer["compression"], count);
    else
        gids = gidsOfCsv(data, count);
    // An infinite map's layer has no data while it has no chunks.
    if (gids.size() != 4 * count && !gids.isEmpty())
        data.fail(QString("it holds %1 than the %2 that its size calls for")
                      .arg(gids.size() > 4 * count ? "more" : "fewer", counted(count, "cell")));
    return gids;
}

void fitToGrid(Stamp& stamp, const Tileset& tileset, Point cell, LevelBuilder& builder) {
    const QSize own(stamp.part.width, stamp.part.height);
    const QSize size = own.scaled(cell.x, cell.y,
                                  tileset.keepsAspect ? Qt::KeepAspectRatio : Qt::IgnoreAspectRatio)
                           .expandedTo({1, 1});
    builder.spendPixels(size.width(), size.height());
    builder.spendPixels(own.width(), own.height());
    const Point scaledOffset{
        qRound(std::clamp<double>(1.0 * stamp.offset.x * size.width() / own.width(), -limits::side,
                                  limits::side)),
        qRound(std::clamp<double>(1.0 * stamp.offset.y * size.height() / own.height(),
                                  -limits::side, limits::side))};
    stamp.offset = scaledOffset + Point{(cell.x - size.width()) / 2, (size.height() - cell.y) / 2};
    stamp.image = flippedPart(stamp.image, stamp.part, {})
                      .scaled(size)
                      .convertToFormat(QImage::Format_ARGB32);
    stamp.part = toBox(stamp.image.rect());
}

void turnStamp(Stamp& stamp, int degrees, LevelBuilder& builder) {
    const QRectF upright(0, 0, stamp.part.width, stamp.part.height);
    const QPointF centre = upright.center();
    const QTransform turning = QTransform::fromTranslate(centre.x(), centre.y())
                                   .rotate(degrees)
                                   .translate(-centre.x(), -centre.y());
    const QRect reach = turning.mapRect(upright).toAlignedRect();
    builder.spendPixels(reach.width(), reach.height());
    QImage turned = blankImage(reach.width(), reach.height());
    QPainter painter(&turned);
    painter.setTransform(turning * QTransform::fromTranslate(-reach.x(), -reach.y()));
    painter.drawImage(QPoint(), stamp.image, toRect(stamp.part));
    painter.end();
    stamp = {turned, toBox(turned.rect()), stamp.offset + toBox(reach).topLeft()};
}

/// `placing` takes the texels of the tile's image to where they are drawn.
void readSolid(MapTile& tile, const Tileset& tileset, int id, const Affine& placing, Map& map) {
    TileSolid& solid = tile.solid;
    tile.unreadShapes = readShapesLeniently(map.builder.reading(), [&] {
        solid.isFlagged = tileset.isFlagged(id);
        std::vector<Ring> polygons;
        std::vector<Ring> paths;
        for (const TileObject& object : tileset.objectsOf(id, map.shapes)) {
            const bool isBody = object.hitbox && object.hitbox->role == HitboxRole::Body;
            if (!isBody && object.path.empty())
                continue;
            Ring& ring = (isBody ? polygons : paths)
                             .emplace_back(isBody ? object.hitbox->shape.ring(0.01) : object.path);
            std::ranges::transform(ring, ring.begin(), placing);
        }
        solid.shapes = map.builder.drawn(polygons, paths);
    });
}

std::optional<MapTile> makeTile(Gid gid, Map& map) {
    const auto [tileset, id] = Sources::find(map.tilesets, gid);
    const std::optional<Stamp> own = tileset != nullptr ? tileset->tile(id) : std::nullopt;
    if (!own)
        return std::nullopt;
    MapTile tile{*own,
                 {},
                 tileset->lackOf(id),
                 QString("tile %1 of %2").arg(QString::number(id), inQuotes(tileset->name))};
    Stamp& stamp = tile.stamp;
    stamp.offset = tileset->offset;
    if (tileset->fitsGrid)
        fitToGrid(stamp, *tileset, map.geometry.tileSize(), map.builder);
    Affine placing{{1.0 * stamp.part.width / own->part.width, 0},
                   {0, 1.0 * stamp.part.height / own->part.height}};
    Flips flips = gid.flips();
    flips.diagonal = flips.diagonal && !map.geometry.turnsTiles();
    if (flips != Flips{})
        map.builder.flip(stamp, flips);
    stamp.offset.y -= stamp.part.height;

    const Vec2 half = toVec({stamp.part.width, stamp.part.height}) * 0.5;
    const int degrees = map.geometry.turnsTiles() ? gid.hexDegrees() : 0;
    const Affine mirror{{flips.horizontal ? -1.0 : 1.0, 0}, {0, flips.vertical ? -1.0 : 1.0}};
    placing = Affine{.shift = toVec(stamp.offset) + half} * turning(qDegreesToRadians(degrees)) *
              mirror * Affine{.shift = half * -1} *
              (flips.diagonal ? Affine{{0, 1}, {1, 0}} : Affine()) * placing;
    readSolid(tile, *tileset, id, placing, map);
    if (degrees != 0)
        turnStamp(stamp, degrees, map.builder);
    if (tile.missingArt) {
        map.builder.reading().warn(tile.missingArt->file,
                                   tile.missingArt->cause + ", so its tiles show as plain cells");
        stamp = map.builder.cell(map.geometry.cellOutline());
    }
    return tile;
}

} // namespace

std::vector<PlacedStamp> readCells(const JsonField& layer, Map& map) {
    const auto coordinate = [](const JsonField& field) {
        return field.integerOr(0, -limits::coordinate, limits::coordinate);
    };
    const Point corner{coordinate(layer["x"]), coordinate(layer["y"])};
    const bool hasChunks = bool(layer["chunks"]);
    std::vector<PlacedStamp> cells;
    for (const JsonField& block : hasChunks ? layer["chunks"].items() : std::vector{layer}) {
        const Point at =
            hasChunks ? corner + Point{coordinate(block["x"]), coordinate(block["y"])} : corner;
        const Box area{
            at.x, at.y, block["width"].integerOr(map.geometry.cells().width, 0, limits::coordinate),
            block["height"].integerOr(map.geometry.cells().height, 0, limits::coordinate)};
        map.geometry.checkRange(area, block);
        map.builder.spendCells(area.area());
        map.builder.reading().progress().check();
        const QByteArray gids = gidsOf(layer, block["data"], area.area());
        const auto forEachTile = [&](const auto& visit) {
            for (int index = 0, count = static_cast<int>(gids.size() / 4); index < count; ++index)
                if (const Gid gid{
                        qFromLittleEndian<quint32>(gids.constData() + qsizetype{4} * index)};
                    gid.number() != 0)
                    visit(index, gid);
        };
        std::int64_t tiles = 0;
        forEachTile([&](int, Gid) { ++tiles; });
        map.builder.spendTiles(tiles);
        if (!hasChunks)
            cells.reserve(tiles);
        forEachTile([&](int index, Gid gid) {
            cells.push_back({at + Point{index % area.width, index / area.width}, gid.bits});
        });
    }
    return cells;
}

TileLayer tilesOf(std::vector<PlacedStamp> cells, Map& map) {
    constexpr std::uint32_t missing = ~std::uint32_t{0};
    map.geometry.sort(cells);
    TileLayer layer;
    QHash<std::uint32_t, std::uint32_t> indices;
    for (PlacedStamp& cell : cells) {
        auto index = indices.constFind(cell.stamp);
        if (index == indices.cend()) {
            map.builder.spendStamp();
            if (!map.tiles.contains(cell.stamp))
                map.tiles.insert(cell.stamp, makeTile({cell.stamp}, map));
            const std::optional<MapTile>& tile = map.tiles[cell.stamp];
            index = indices.insert(
                cell.stamp, tile ? static_cast<std::uint32_t>(layer.stamps.size()) : missing);
            if (!tile)
                map.builder.warnOfUnread(QString("no tileset has tile %1, so its cells are empty")
                                             .arg(Gid{cell.stamp}.number()));
            if (tile && tile->unreadShapes)
                map.builder.noteUnread(*tile->unreadShapes);
            if (tile) {
                layer.stamps.push_back(tile->stamp);
                layer.solids.push_back(tile->solid);
                layer.names << tile->name;
                layer.missingArt = tile->missingArt ? tile->missingArt : layer.missingArt;
            }
        }
        cell = {map.geometry.footOf(cell.at), *index, cell.at};
    }
    std::erase_if(cells, [](const PlacedStamp& cell) { return cell.stamp == missing; });
    if (!cells.empty())
        layer.cell = map.builder.cell(map.geometry.cellOutline());
    layer.placements = std::move(cells);
    return layer;
}

} // namespace hitscope::tiled
