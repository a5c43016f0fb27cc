#include <hitscope/formats/godot/level/tile_map.h>

#include <hitscope/base/phrases.h>

#include <QFileInfo>
#include <QtEndian>

namespace hitscope::godot {
namespace {

/// The three 32-bit words of a cell. Godot 3 without a `format` has no third.
using CellRecord = std::array<std::uint32_t, 3>;

Point unpackPoint(std::uint32_t word) {
    return {static_cast<std::int16_t>(word & 0xffff), static_cast<std::int16_t>(word >> 16)};
}

TileCell decodeGodot3Cell(const CellRecord& record) {
    const auto bit = [&](int index) { return ((record[1] >> index) & 1) != 0; };
    return {unpackPoint(record[0]),
            {static_cast<int>(record[1] & 0x1fffffff), unpackPoint(record[2])},
            {.diagonal = bit(31), .horizontal = bit(29), .vertical = bit(30)}};
}

/// Godot 4 takes the flips in an old record for the number of an alternative tile.
TileCell decodeConvertedCell(const CellRecord& record) {
    TileCell cell = decodeGodot3Cell(record);
    cell.tile.alternative = static_cast<int>(record[1] >> 29);
    cell.flips = {};
    return cell;
}

TileCell decodeGodot4Cell(const CellRecord& record) {
    const std::uint32_t alternative = record[2] >> 16;
    return {unpackPoint(record[0]),
            {static_cast<int>(record[1] & 0xffff),
             {static_cast<int>(record[1] >> 16), static_cast<int>(record[2] & 0xffff)},
             static_cast<int>(alternative & 0xfff)},
            {.diagonal = (alternative & 0x4000) != 0,
             .horizontal = (alternative & 0x1000) != 0,
             .vertical = (alternative & 0x2000) != 0}};
}

std::vector<TileCell> decodeIntegers(const Value& data, std::size_t wordsInCell,
                                     TileCell (*decode)(const CellRecord&)) {
    if (data.numbers.size() % wordsInCell != 0 || (data && data.kind != Value::Kind::Call))
        data.fail(QString("the cells are broken: each must have %1 numbers").arg(wordsInCell));
    std::vector<TileCell> cells;
    cells.reserve(data.numbers.size() / wordsInCell);
    for (std::size_t at = 0; at < data.numbers.size(); at += wordsInCell) {
        CellRecord record{};
        for (std::size_t word = 0; word < wordsInCell; ++word) {
            if (!(std::abs(data.numbers[at + word]) < 0x1p32))
                data.fail("the cells are broken: a number has more than 32 bits");
            record[word] =
                static_cast<std::uint32_t>(static_cast<std::int64_t>(data.numbers[at + word]));
        }
        cells.push_back(decode(record));
    }
    return cells;
}

std::vector<TileCell> decodeBytes(const Value& data) {
    constexpr qsizetype headerBytes = 2;
    const auto decoded = QByteArray::fromBase64Encoding(
        data.items.empty() ? QByteArray() : data.items.front().text.toLatin1(),
        QByteArray::AbortOnBase64DecodingErrors);
    QByteArray bytes = *decoded;
    for (const double number : data.numbers)
        bytes += static_cast<char>(number > 0 ? static_cast<int>(std::min(number, 255.0)) : 0);
    if (decoded && bytes.isEmpty())
        return {};
    if (!decoded || bytes.size() % qsizetype{sizeof(CellRecord)} != headerBytes)
        data.fail("the cells are broken: they must be 2 bytes, and 12 for each cell");
    if (qFromLittleEndian<quint16>(bytes.constData()) != 0)
        data.fail("the cells are in a format of a newer Godot");
    std::vector<TileCell> cells;
    cells.reserve(bytes.size() / sizeof(CellRecord));
    for (qsizetype at = headerBytes; at < bytes.size(); at += sizeof(CellRecord)) {
        CellRecord record{};
        qFromLittleEndian<quint32>(bytes.constData() + at, std::ssize(record), record.data());
        cells.push_back(decodeGodot4Cell(record));
    }
    return cells;
}

std::vector<TileMapLayer> readGodot4TileMap(const Node& node, const QString& path) {
    std::set<int> indices{0};
    for (const Section* section : node.sections)
        for (const Property& property : section->properties)
            if (property.key.startsWith("layer_") && property.key.endsWith("/tile_data"))
                indices.insert(property.key.section('/', 0, 0).mid(6).toInt());
    checkCount(path, std::ssize(indices), limits::layers, "layer");
    const int format = node["format"].integerOr(2, 0, 2);
    std::vector<TileMapLayer> layers;
    for (const int index : indices) {
        const QString prefix = QString("layer_%1/").arg(index);
        const Value& data = index == 0 && !node[prefix + "tile_data"] ? node["tile_data"]
                                                                      : node[prefix + "tile_data"];
        const QString name = node[prefix + "name"].word();
        layers.push_back(
            {.name = name.isEmpty() ? QString("Layer %1").arg(index) : name,
             .cells = decodeIntegers(data, format == 0 ? 2 : 3,
                                     format == 2 ? decodeGodot4Cell : decodeConvertedCell),
             .isEnabled = node[prefix + "enabled"].flagOr(true),
             .z = node[prefix + "z_index"].integerOr(0, -limits::coordinate, limits::coordinate),
             .tint = readColour(node[prefix + "modulate"])});
    }
    return layers;
}

QString findUnreadReason(const NodeTree& tree, int node, const TileSet* tileSet) {
    if (const Resource resource = tree.resource(tree[node]["tile_set"]); resource.isUnread())
        return "its TileSet " + inQuotes(QFileInfo(resource.path).fileName()) +
               " is missing or not text";
    if (tileSet != nullptr && tileSet->version < tree.version())
        return "its TileSet is still that of Godot 3; open the scene in Godot 4 and save it";
    if (tileSet != nullptr && !tileSet->unreadSources.empty())
        return "a source of its TileSet is missing or not text";
    return {};
}

} // namespace

const TileSet* TileMapReader::findTileSet(const NodeTree& tree, int node) {
    const Resource resource = tree.resource(tree[node]["tile_set"]);
    if (resource.section == nullptr)
        return nullptr;
    if (!tileSets_.contains(resource.section))
        tileSets_.emplace(resource.section, readTileSet(resource, tree.project(), textures_));
    return &tileSets_.at(resource.section);
}

std::vector<TileMapLayer> TileMapReader::readLayers(const NodeTree& tree, int node) {
    const Node& own = tree[node];
    std::vector<TileMapLayer> layers;
    if (own.is("TileMapLayer"))
        layers.push_back({.cells = decodeBytes(own["tile_map_data"]),
                          .isEnabled = own["enabled"].flagOr(true),
                          .collides = own["collision_enabled"].flagOr(true)});
    else if (tree.version() == 3)
        layers.push_back(
            {.cells = decodeIntegers(own["tile_data"], own["format"].numberOr(0) == 0 ? 2 : 3,
                                     decodeGodot3Cell)});
    else
        layers = readGodot4TileMap(own, tree.file().path);
    std::erase_if(layers, [](const TileMapLayer& layer) { return layer.cells.empty(); });
    for (TileMapLayer& layer : layers) {
        cellCount_ += std::ssize(layer.cells);
        checkCount(tree.file().path, cellCount_, limits::godotCells, "cell");
        layer.node = node;
        layer.tileSet = findTileSet(tree, node);
        layer.unreadReason = findUnreadReason(tree, node, layer.tileSet);
        if (layer.tileSet != nullptr && layer.tileSet->version < tree.version())
            layer.tileSet = nullptr;
        if (layers.size() == 1)
            layer.name.clear();
    }
    return layers;
}

} // namespace hitscope::godot
