#include <hitscope/formats/ldtk/project.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/atlas/atlas.h>

#include <QFileInfo>

namespace hitscope::ldtk {
namespace {

int computePivotShift(const JsonField& pivot, int room) {
    return qRound(std::clamp(readLength(pivot), 0.0, 1.0) * room);
}

Ring makeSquareOutline(double side) {
    return {{}, {side, 0}, {side, side}, {0, side}};
}

/// The ids of the tiles that are tagged with an enum value such as "Solid".
QSet<int> findSolidTileIds(const JsonField& tileset) {
    QSet<int> ids;
    for (const JsonField& tag : tileset["enumTags"].items())
        if (meansSolid(tag["enumValueId"].textOr({})))
            for (const JsonField& id : tag["tileIds"].items())
                ids << id.integer(0, limits::coordinate);
    return ids;
}

class LevelReader {
public:
    LevelReader(const JsonField& root, const JsonField& level, LevelBuilder& builder)
        : projectPath_(root.file()), project_(root, builder.reading()), level_(level),
          builder_(builder), frame_{0, 0, level["pxWid"].integer(1, limits::coordinate),
                                    level["pxHei"].integer(1, limits::coordinate)} {}

    Level read(const QStringList& levelNames) {
        addBackground();
        if (!level_["layerInstances"])
            level_.fail("the level has no layerInstances, and names no file that holds them");
        const std::vector<JsonField> layers = level_["layerInstances"].items();
        for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
            builder_.reading().progress().report(static_cast<double>(layer - layers.rbegin()) /
                                                 static_cast<double>(layers.size()));
            addLayer(*layer);
        }
        return builder_.finish(frame_, levelNames);
    }

private:
    void addBackground() {
        const QString path = level_["bgRelPath"].textOr({});
        if (path.isEmpty())
            return;
        builder_.beginLayer({.name = "background", .kind = LayerKind::Image});
        if (const auto lack = builder_.reading().findMissingImage(path, projectPath_))
            return builder_.warnOfUnread(lack->cause + ", so the background is left out");
        const QImage image = builder_.reading().image(path, projectPath_);
        const JsonField placing = level_["__bgPos"];
        if (level_["bgPos"].textOr({}) == "Repeat") {
            const Point start{
                computePivotShift(level_["bgPivotX"], frame_.width - image.width()),
                computePivotShift(level_["bgPivotY"], frame_.height - image.height())};
            builder_.addRepeated(image, frame_.moved(-start), toVec(start));
        } else if (placing) {
            const std::vector<double> crop = readNumberList(placing["cropRect"], 4);
            const Box part = intersection(
                toBox(QRectF(crop[0], crop[1], crop[2], crop[3]).toRect()), toBox(image.rect()));
            if (!part.empty())
                builder_.addImage(makeRegionPicture(image, makeUntrimmedRegion(part)),
                                  {readVec2(placing["topLeftPx"]), 0, readVec2(placing["scale"])});
        } else {
            builder_.addImage(imagePicture(image), {});
        }
    }

    void addLayer(const JsonField& layer) {
        const QString type = layer["__type"].text();
        const Vec2 offset{readLength(layer["__pxTotalOffsetX"]),
                          readLength(layer["__pxTotalOffsetY"])};
        const JsonField& definition = project_.layer(layer["layerDefUid"]);
        LayerInfo info{.name = layer["__identifier"].text(),
                       .visible = layer["visible"].flagOr(true),
                       .opacity = readLength(layer["__opacity"], 1),
                       .editorId = readEditorId(layer["layerDefUid"])};
        if (definition["parallaxFactorX"].numberOr(0) != 0 ||
            definition["parallaxFactorY"].numberOr(0) != 0)
            builder_.warn("the parallax of " + inQuotes(info.name) + " is not applied");
        if (type == "Entities") {
            info.kind = LayerKind::Objects;
            builder_.beginLayer(info);
            addEntities(layer, offset, project_, builder_);
        } else if (type == "IntGrid") {
            // A game tests the values and shows the tiles that rules make of them.
            const bool hasTiles = bool(layer["__tilesetDefUid"]);
            addValues(layer, definition, info, hasTiles, offset);
            if (hasTiles)
                addTiles(layer, definition,
                         {info.name, "tiles", LayerKind::Tiles, info.visible, info.opacity,
                          LayerRole(), info.editorId},
                         offset);
        } else if (type == "Tiles" || type == "AutoLayer") {
            addTiles(layer, definition, info, offset);
        } else {
            builder_.warn("the layer " + inQuotes(info.name) + " is of the unknown kind " +
                          inQuotes(type));
        }
    }

    /// Each value is a layer of its own, since water and walls play different parts.
    void addValues(const JsonField& layer, const JsonField& definition, LayerInfo info,
                   bool hasTiles, Vec2 offset) {
        const int side = layer["__gridSize"].integer(1, limits::side);
        const int columns = layer["__cWid"].integer(1, limits::coordinate / side + 1);
        const int rows = layer["__cHei"].integer(1, limits::coordinate / side + 1);
        if (!layer["intGridCsv"])
            layer.fail("it has no intGridCsv; save the project with LDtk 0.8 or later");
        const std::vector<JsonField> cells = layer["intGridCsv"].items();
        if (std::ssize(cells) != std::int64_t{columns} * rows)
            layer["intGridCsv"].fail(QString("it holds %1, and its size calls for %2")
                                         .arg(counted(std::ssize(cells), "cell"),
                                              grouped(std::int64_t{columns} * rows)));
        builder_.spendTiles(std::ssize(cells));

        struct Value {
            QString name{};
            QRgb colour = Shape{}.colour;
            std::vector<TilePlacement> cells{};
        };
        std::map<int, Value> values;
        int number = 0;
        for (const JsonField& value : definition["intGridValues"].items()) {
            number = value["value"].integerOr(number + 1, 0, limits::coordinate);
            values[number] = {value["identifier"].textOr({}),
                              readHexColour(value["color"]).value_or(Shape{}.colour) | ~RGB_MASK};
        }
        for (int index = 0; index < std::ssize(cells); ++index)
            if (const int value = cells[index].integer(0, limits::coordinate); value != 0) {
                values[value].cells.push_back({{index % columns * side, index / columns * side},
                                               0,
                                               {index % columns, index / columns}});
                checkCount(layer.file(), std::ssize(values), limits::layers, "IntGrid value");
            }

        info.kind = LayerKind::IntGrid;
        info.visible = info.visible && !hasTiles;
        info.group = info.name;
        for (auto& [key, value] : values) {
            info.name = value.name.isEmpty() ? QString::number(key) : value.name;
            info.editorId = readEditorId(layer["layerDefUid"]) + ':' + QString::number(key);
            setFilled(info, value.cells.size(), side);
            builder_.beginLayer(info);
            builder_.spendPixels(side, side);
            QImage square = blankImage(side, side);
            square.fill(value.colour);
            TileLayer squares{{{square, toBox(square.rect())}}, std::move(value.cells)};
            squares.cellOutline = makeSquareOutline(side);
            builder_.addTiles(std::move(squares), frame_, {offset});
        }
    }

    void addTiles(const JsonField& layer, const JsonField& definition, LayerInfo info,
                  Vec2 offset) {
        std::vector<JsonField> tiles = layer["autoLayerTiles"].items();
        std::ranges::copy(layer["gridTiles"].items(), std::back_inserter(tiles));
        const int cellSide = tiles.empty() ? 1 : layer["__gridSize"].integer(1, limits::side);
        setFilled(info, tiles.size(), cellSide);
        builder_.beginLayer(info);
        if (tiles.empty())
            return builder_.addTiles({}, frame_, {offset});
        const JsonField& tileset = project_.tileset(layer["__tilesetDefUid"]);
        const QImage sheet = project_.image(tileset);
        // LDtk draws nothing outside the level.
        TileLayer result{.clip = frame_.moved(-pixelAt(offset)),
                         .missingArt = project_.findMissingImage(tileset)};
        if (sheet.isNull() && !result.missingArt)
            return;
        const int side = tileset["tileGridSize"].integer(1, limits::side);
        const int room = cellSide - side;
        const Point pivot{computePivotShift(definition["tilePivotX"], room),
                          computePivotShift(definition["tilePivotY"], room)};
        result.cellOutline = makeSquareOutline(cellSide);
        result.cell = builder_.rasteriseCell(result.cellOutline);
        const QSet<int> flagged = findSolidTileIds(tileset);

        builder_.spendTiles(std::ssize(tiles));
        Box covered = frame_;
        std::map<std::array<int, 4>, std::uint32_t> indices;
        for (const JsonField& tile : tiles) {
            const Point from = pixelAt(readVec2(tile["src"]));
            const int bits = tile["f"].integerOr(0, 0, 3);
            const int opacity = qRound(255 * std::clamp(tile["a"].numberOr(1), 0.0, 1.0));
            const auto [index, isNew] =
                indices.try_emplace({from.x, from.y, bits, opacity}, result.tileImages.size());
            const Vec2 at = readVec2(tile["px"]);
            result.placements.push_back(
                {pixelAt(at), index->second, pixelAt({at.x / cellSide, at.y / cellSide})});
            // Saved scenes have the top-left of this box as the layer's origin.
            covered = enclosing(covered, Box{0, 0, side, side}.moved(pixelAt(at) + pivot));
            if (!isNew)
                continue;
            builder_.spendDistinctTile();
            result.names << QString("tile %1 of %2")
                                .arg(tile["t"].isNumber() ? decimal(tile["t"].number())
                                                          : "at " + pointText(from),
                                     inQuotes(tileset["identifier"].textOr({})));
            result.solids.push_back(
                {.isFlagged = tile["t"].isNumber() &&
                              flagged.contains(tile["t"].integer(0, limits::coordinate))});
            // A tile mirrors about its cell, not about itself.
            const Flips flips{.horizontal = (bits & 1) != 0, .vertical = (bits & 2) != 0};
            const Point corner{flips.horizontal ? room - pivot.x : pivot.x,
                               flips.vertical ? room - pivot.y : pivot.y};
            TileImage& tileImage = result.tileImages.emplace_back(
                sheet.isNull() ? result.cell
                               : TileImage{sheet, {from.x, from.y, side, side}, corner, opacity});
            if (bits != 0 && !sheet.isNull())
                builder_.flip(tileImage, flips);
        }
        builder_.addTiles(std::move(result), covered, {offset});
    }

    void setFilled(LayerInfo& info, std::size_t cells, int side) {
        if (cells > 0)
            builder_.setGridSquareIfUnset(side);
        info.cells = cells;
        info.filled = static_cast<double>(cells) * side * side / static_cast<double>(frame_.area());
    }

    QString projectPath_;
    Project project_;
    JsonField level_;
    LevelBuilder& builder_;
    Box frame_;
};

/// LDtk keeps separate level files in a folder with the project's name, beside the project.
QString findProjectFile(const QString& levelPath, ReadContext& reading) {
    const QString folder = QFileInfo(linkTarget(levelPath)).absolutePath();
    for (const char* extension : {".ldtk", ".json"})
        if (QString found = reading.folders().existingFile(folder + extension); !found.isEmpty())
            return found;
    throw InputError(levelPath, {},
                     "this is one level of an LDtk project, and the project " + folder +
                         ".ldtk is missing");
}

} // namespace
} // namespace hitscope::ldtk

namespace hitscope {

static Level readLdtk(const QByteArray& bytes, const QString& path, const QString& level,
                      ReadContext& reading) {
    const JsonFile file = reading.json(bytes, path);
    const JsonField root(file);
    if (!root["defs"] && root["layerInstances"]) {
        const QString projectPath = ldtk::findProjectFile(path, reading);
        const JsonFile project = reading.json(reading.bytes(projectPath), projectPath);
        const QStringList names(root["identifier"].text());
        LevelBuilder builder(path, names[findLevelIndex(names, level, path)], reading);
        return ldtk::LevelReader(JsonField(project), root, builder).read(names);
    }

    std::vector<JsonField> worlds = root["worlds"].items();
    worlds.insert(worlds.begin(), root);
    std::vector<JsonField> levels;
    QStringList names;
    UniqueNames unique;
    for (const JsonField& world : worlds)
        for (const JsonField& item : world["levels"].items()) {
            levels.push_back(item);
            names << unique.take(item["identifier"].text());
        }
    const int index = findLevelIndex(names, level, path);
    LevelBuilder builder(path, names[index], reading);
    if (levels[index]["layerInstances"] || !levels[index]["externalRelPath"])
        return ldtk::LevelReader(root, levels[index], builder).read(names);
    const QString levelPath =
        reading.locate(levels[index]["externalRelPath"].text(), path, "level");
    const JsonFile separate = reading.json(reading.bytes(levelPath), levelPath);
    return ldtk::LevelReader(root, JsonField(separate), builder).read(names);
}

extern const Format ldtkFormat{.title = "an LDtk project",
                               .kinds = {FileKind::Level},
                               .sniff =
                                   [](const FileSample& file) {
                                       return file.has("__header__", "jsonVersion",
                                                       "layerInstances");
                                   },
                               .suffixes = "ldtk ldtkl",
                               .readLevel = readLdtk};

} // namespace hitscope
