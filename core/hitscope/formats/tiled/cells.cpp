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

QByteArray decodeCsvGids(const JsonField& data, std::int64_t count) {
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

QByteArray decodeBase64Gids(const JsonField& data, const JsonField& compression,
                            std::int64_t count) {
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

QByteArray decodeGids(const JsonField& layer, const JsonField& data, std::int64_t count) {
    QByteArray gids;
    if (!data.isText())
        for (const JsonField& item : data.items())
            appendGid(gids, readGid(item).bits);
    else if (layer["encoding"] && layer["encoding"].choice({"csv", "base64"}) == 1)
        gids = decodeBase64Gids(data, layer["compression"], count);
    else
        gids = decodeCsvGids(data, count);
    // An infinite map's layer has no data while it has no chunks.
    if (gids.size() != 4 * count && !gids.isEmpty())
        data.fail(QString("it holds %1 than the %2 that its size calls for")
                      .arg(gids.size() > 4 * count ? "more" : "fewer", counted(count, "cell")));
    return gids;
}

void fitToGrid(TileImage& tileImage, const Tileset& tileset, Point cell, LevelBuilder& builder) {
    const QSize own(tileImage.part.width, tileImage.part.height);
    const QSize size = own.scaled(cell.x, cell.y,
                                  tileset.keepsAspect ? Qt::KeepAspectRatio : Qt::IgnoreAspectRatio)
                           .expandedTo({1, 1});
    builder.spendPixels(size.width(), size.height());
    builder.spendPixels(own.width(), own.height());
    const auto scaleOffset = [](int offset, int newSide, int oldSide) {
        const double scaled = 1.0 * offset * newSide / oldSide;
        return qRound(std::clamp<double>(scaled, -limits::side, limits::side));
    };
    const Point scaledOffset{scaleOffset(tileImage.offset.x, size.width(), own.width()),
                             scaleOffset(tileImage.offset.y, size.height(), own.height())};
    tileImage.offset =
        scaledOffset + Point{(cell.x - size.width()) / 2, (size.height() - cell.y) / 2};
    tileImage.image = copyFlippedPart(tileImage.image, tileImage.part, {})
                          .scaled(size)
                          .convertToFormat(QImage::Format_ARGB32);
    tileImage.part = toBox(tileImage.image.rect());
}

void rotateTileImage(TileImage& tileImage, int degrees, LevelBuilder& builder) {
    const QRectF upright(0, 0, tileImage.part.width, tileImage.part.height);
    const QPointF centre = upright.center();
    const QTransform turning = QTransform::fromTranslate(centre.x(), centre.y())
                                   .rotate(degrees)
                                   .translate(-centre.x(), -centre.y());
    const QRect reach = turning.mapRect(upright).toAlignedRect();
    builder.spendPixels(reach.width(), reach.height());
    QImage turned = blankImage(reach.width(), reach.height());
    QPainter painter(&turned);
    painter.setTransform(turning * QTransform::fromTranslate(-reach.x(), -reach.y()));
    painter.drawImage(QPoint(), tileImage.image, toRect(tileImage.part));
    painter.end();
    tileImage = {turned, toBox(turned.rect()), tileImage.offset + toBox(reach).topLeft()};
}

/// `placing` takes the texels of the tile's image to where they are drawn.
void readSolid(MapTile& tile, const Tileset& tileset, int id, const Affine& placing, Map& map) {
    TileSolid& solid = tile.solid;
    tile.unreadShapes = readShapesLeniently(map.builder.reading(), [&] {
        solid.isFlagged = tileset.isFlagged(id);
        solid.isOneWay = isOneWayTile(tileset.tileEntry(id));
        std::vector<Ring> polygons;
        std::vector<Ring> paths;
        for (const std::optional<Hitbox>& hitbox : tileset.readCollisionObjects(id, map.shapes)) {
            if (!hitbox)
                continue;
            const auto placed = map.shapes.shape(
                QString("a shape of tile %1").arg(id), [] { return QString(); },
                [&] { return transformed(hitbox->shape, placing); });
            if (!placed)
                continue;
            // A one-way tile stops what falls, however it is flipped.
            solid.hitboxes.emplace_back(*hitbox).shape = *placed;
            if (hitbox->role != HitboxRole::Body)
                continue;
            Ring& ring =
                (placed->isRegion() ? polygons : paths).emplace_back(hitbox->shape.ring(0.01));
            std::ranges::transform(ring, ring.begin(), placing);
        }
        solid.shapes = map.builder.rasterise(polygons, paths);
    });
}

std::optional<MapTile> makeTile(Gid gid, Map& map) {
    const auto [tileset, id] = TilesetCache::find(map.tilesets, gid);
    const std::optional<TileImage> own = tileset != nullptr ? tileset->tile(id) : std::nullopt;
    if (!own)
        return std::nullopt;
    MapTile tile{*own,
                 {},
                 tileset->findMissingImage(id),
                 QString("tile %1 of %2").arg(QString::number(id), inQuotes(tileset->name))};
    TileImage& tileImage = tile.tileImage;
    tileImage.offset = tileset->offset;
    if (tileset->fitsGrid)
        fitToGrid(tileImage, *tileset, map.geometry.tileSize(), map.builder);
    Affine placing{{1.0 * tileImage.part.width / own->part.width, 0},
                   {0, 1.0 * tileImage.part.height / own->part.height}};
    Flips flips = gid.flips();
    flips.diagonal = flips.diagonal && !map.geometry.turnsTiles();
    if (flips != Flips{})
        map.builder.flip(tileImage, flips);
    tileImage.offset.y -= tileImage.part.height;

    const Vec2 half = toVec({tileImage.part.width, tileImage.part.height}) * 0.5;
    const int degrees = map.geometry.turnsTiles() ? gid.hexDegrees() : 0;
    const Affine mirror{{flips.horizontal ? -1.0 : 1.0, 0}, {0, flips.vertical ? -1.0 : 1.0}};
    const Affine transpose = flips.diagonal ? Affine{{0, 1}, {1, 0}} : Affine();
    const Affine centreToOrigin{.shift = half * -1};
    const Affine originToPlace{.shift = toVec(tileImage.offset) + half};
    placing = originToPlace * turning(qDegreesToRadians(degrees)) * mirror * centreToOrigin *
              transpose * placing;
    readSolid(tile, *tileset, id, placing, map);
    if (degrees != 0)
        rotateTileImage(tileImage, degrees, map.builder);
    if (tile.missingArt) {
        map.builder.reading().warn(tile.missingArt->file,
                                   tile.missingArt->cause + ", so its tiles show as plain cells");
        tileImage = map.builder.rasteriseCell(map.geometry.cellOutline());
    }
    return tile;
}

} // namespace

std::vector<TilePlacement> readCells(const JsonField& layer, Map& map) {
    const auto coordinate = [](const JsonField& field) {
        return field.integerOr(0, -limits::coordinate, limits::coordinate);
    };
    const Point corner{coordinate(layer["x"]), coordinate(layer["y"])};
    const bool hasChunks = bool(layer["chunks"]);
    std::vector<TilePlacement> cells;
    for (const JsonField& block : hasChunks ? layer["chunks"].items() : std::vector{layer}) {
        const Point at =
            hasChunks ? corner + Point{coordinate(block["x"]), coordinate(block["y"])} : corner;
        const Box area{
            at.x, at.y, block["width"].integerOr(map.geometry.cells().width, 0, limits::coordinate),
            block["height"].integerOr(map.geometry.cells().height, 0, limits::coordinate)};
        map.geometry.checkRange(area, block);
        map.builder.spendCells(area.area());
        map.builder.reading().progress().check();
        const QByteArray gids = decodeGids(layer, block["data"], area.area());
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

TileLayer buildTileLayer(std::vector<TilePlacement> cells, Map& map) {
    constexpr std::uint32_t missing = ~std::uint32_t{0};
    map.geometry.sort(cells);
    TileLayer layer;
    QHash<std::uint32_t, std::uint32_t> indices;
    for (TilePlacement& cell : cells) {
        auto index = indices.constFind(cell.imageIndex);
        if (index == indices.cend()) {
            map.builder.spendDistinctTile();
            if (!map.tiles.contains(cell.imageIndex))
                map.tiles.insert(cell.imageIndex, makeTile({cell.imageIndex}, map));
            const std::optional<MapTile>& tile = map.tiles[cell.imageIndex];
            index = indices.insert(cell.imageIndex,
                                   tile ? static_cast<std::uint32_t>(layer.tileImages.size())
                                        : missing);
            if (!tile)
                map.builder.warnOfUnread(QString("no tileset has tile %1, so its cells are empty")
                                             .arg(Gid{cell.imageIndex}.number()));
            if (tile && tile->unreadShapes)
                map.builder.noteUnread(*tile->unreadShapes);
            if (tile) {
                layer.tileImages.push_back(tile->tileImage);
                layer.solids.push_back(tile->solid);
                layer.names << tile->name;
                if (tile->missingArt)
                    layer.missingArt = tile->missingArt;
            }
        }
        cell = {map.geometry.computeTileAnchor(cell.at), *index, cell.at};
    }
    std::erase_if(cells, [](const TilePlacement& cell) { return cell.imageIndex == missing; });
    if (!cells.empty()) {
        layer.cellOutline = map.geometry.cellOutline();
        layer.cell = map.builder.rasteriseCell(layer.cellOutline);
    }
    layer.placements = std::move(cells);
    return layer;
}

} // namespace hitscope::tiled
