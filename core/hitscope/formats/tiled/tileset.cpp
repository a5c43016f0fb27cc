#include <hitscope/formats/tiled/tileset.h>

#include <hitscope/formats/atlas/atlas.h>

#include <hitscope/base/phrases.h>

#include <numeric>

namespace hitscope::tiled {
namespace {

constexpr int highestTileId = 0x0fffffff;

std::optional<Vec2> readAlignment(const JsonField& field) {
    const QStringList words{"topleft", "top",        "topright", "left",       "center",
                            "right",   "bottomleft", "bottom",   "bottomright"};
    if (field.textOr("unspecified") == "unspecified")
        return std::nullopt;
    const auto [row, column] = std::div(field.choice(words), 3);
    return toVec({column, row}) * 0.5;
}

Point readTileOffset(const JsonField& field) {
    return {field["x"].integerOr(0, -limits::side, limits::side),
            field["y"].integerOr(0, -limits::side, limits::side)};
}

} // namespace

Gid readGid(const JsonField& field) {
    // Some exporters write the flip bits as a sign.
    return {static_cast<std::uint32_t>(
        static_cast<std::int64_t>(field.number(-2147483648.0, 4294967295.0)))};
}

QImage readReferencedImage(const JsonField& owner, ReadContext& reading) {
    const QString reference = owner["imagedata"] ? "data:;base64," + owner["imagedata"].text()
                                                 : owner["image"].textOr({});
    if (reference.isEmpty())
        return {};
    QImage image = reading.image(reference, owner.file());
    const std::optional<QRgb> key = readHexColour(owner["transparentcolor"]);
    if (!key)
        return image;
    reading.pixels().spend(owner.file(), image.width(), image.height());
    return withAlphaRule(imagePicture(image), {.colourKey = key})->read(toBox(image.rect()));
}

std::optional<Problem> findImageProblem(const JsonField& owner, ReadContext& reading) {
    const QString reference = owner["imagedata"] ? QString() : owner["image"].textOr({});
    return reference.isEmpty() ? std::nullopt : reading.findMissingImage(reference, owner.file());
}

Tileset::Tileset(const JsonField& definition, ReadContext& reading)
    : name(definition["name"].textOr({})), offset(readTileOffset(definition["tileoffset"])),
      alignment(readAlignment(definition["objectalignment"])),
      fitsGrid(definition["tilerendersize"].textOr({}) == "grid"),
      keepsAspect(definition["fillmode"].textOr({}) == "preserve-aspect-fit"),
      definition_(definition), reading_(reading),
      imageProblem_(findImageProblem(definition, reading)),
      sheet_(imageProblem_ ? QImage() : readReferencedImage(definition, reading)) {
    if (definition["tilesets"] || (!definition["tilewidth"] && !definition["tiles"]))
        definition.fail("this is not a Tiled tileset");
    if (!sheet_.isNull() || imageProblem_) {
        grid_ = {definition["tilewidth"].integer(1, limits::side),
                 definition["tileheight"].integer(1, limits::side),
                 definition["margin"].integerOr(0, 0, limits::side),
                 definition["spacing"].integerOr(0, 0, limits::side)};
        columns_ = grid_.columnsIn(sheet_.width());
        rows_ = grid_.rowsIn(sheet_.height());
        if (const double stated = readLength(definition["imagewidth"]);
            stated > 0 && !imageProblem_ && grid_.columnsIn(qRound(stated)) != columns_)
            reading.warn(
                definition.file(),
                QString("the image of %1 is %2 px wide, not %3, so its tiles may be mixed up")
                    .arg(inQuotes(name), grouped(sheet_.width()), decimal(stated)));
    }
    // Before Tiled 1.2, JSON kept tiles in an object with their ids as keys.
    if (definition["tiles"].isObject())
        for (const auto& [id, tile] : definition["tiles"].members())
            details_.insert_or_assign(id.toInt(), tile);
    else
        for (const JsonField& tile : definition["tiles"].items())
            details_.insert_or_assign(tile["id"].integer(0, highestTileId), tile);
}

const std::optional<TileImage>& Tileset::tile(int id) const {
    if (!used_.contains(id))
        used_.emplace(id, readTile(id));
    return used_.at(id);
}

JsonField Tileset::tileEntry(int id) const {
    const auto details = details_.find(id);
    return details != details_.end() ? details->second : definition_["no such tile"];
}

int Tileset::shownTile(int id) const {
    const std::vector<JsonField> frames = tileEntry(id)["animation"].items();
    return frames.empty() ? id : frames.front()["tileid"].integer(0, highestTileId);
}

std::optional<Problem> Tileset::findMissingImage(int id) const {
    return imageProblem_ || !sheet_.isNull() ? imageProblem_
                                             : findImageProblem(tileEntry(shownTile(id)), reading_);
}

std::optional<TileImage> Tileset::readTile(int id) const {
    if (!tileEntry(id)["animation"].items().empty() && !reading_.onlyShapes)
        reading_.warn(definition_.file(),
                      "the animated tiles of " + inQuotes(name) + " stay on their first frame");
    const int shown = shownTile(id);
    const JsonField own = tileEntry(shown);
    if (imageProblem_)
        return TileImage{{}, grid_.cell(0, 0)};
    if (shown >= 0 && shown < columns_ * rows_)
        return TileImage{sheet_, grid_.cell(shown % columns_, shown / columns_)};
    const Box part{own["x"].integerOr(0, 0, limits::side), own["y"].integerOr(0, 0, limits::side),
                   own["width"].integerOr(0, 0, limits::side),
                   own["height"].integerOr(0, 0, limits::side)};
    if (findImageProblem(own, reading_)) {
        const auto side = [&](std::string_view key) {
            return std::clamp(qRound(readLength(own[key])), 1, limits::side);
        };
        return TileImage{{},
                         part.empty() ? Box{0, 0, side("imagewidth"), side("imageheight")} : part};
    }
    const QImage image = readReferencedImage(own, reading_);
    if (image.isNull())
        return std::nullopt;
    return TileImage{image, part.empty() ? toBox(image.rect()) : part};
}

int Tileset::tileImageHeight(int id) const {
    return tile(id).value_or(TileImage()).part.height;
}

std::vector<TileObject> Tileset::readCollisionObjects(int id, ShapeCollector& shapes) const {
    return readTileObjects(definition_, tileEntry(id), id, tileImageHeight(id), shapes);
}

bool Tileset::isFlagged(int id) const {
    // Before Tiled 1.2, JSON kept them apart from the tiles.
    const std::string key = std::to_string(id);
    const JsonField own = tileEntry(id)["properties"];
    return findBoolProperty(own ? own : definition_["tileproperties"][key], meansSolid)
        .value_or(meansSolid(tileClassName(id)));
}

std::vector<int> Tileset::tileIds() const {
    checkCount(reading_.files().value(0), std::int64_t{columns_} * rows_, limits::frames, "tile");
    std::vector<int> ids(static_cast<std::size_t>(columns_) * rows_);
    std::iota(ids.begin(), ids.end(), 0);
    for (const auto& [id, details] : details_)
        if (id >= columns_ * rows_)
            ids.push_back(id);
    return ids;
}

QString Tileset::tileClassName(int id) const {
    return tileEntry(id)["type"].textOr(tileEntry(id)["class"].textOr({}));
}

static HitboxSheetPtr readTilesetShapes(const Tileset& tileset, const QString& path,
                                        ReadContext& reading) {
    ShapeCollector shapes(path, reading);
    bool hasAny = false;
    for (const int id : tileset.tileIds()) {
        Hitboxes own;
        for (const TileObject& object : tileset.readCollisionObjects(id, shapes))
            if (object)
                own.push_back(*object);
        hasAny = hasAny || !own.empty();
        if (!own.empty())
            shapes.addFrame(std::move(own), QString::number(id));
    }
    return hasAny || reading.onlyShapes ? shapes.sheet() : nullptr;
}

Art readTilesetArt(const QByteArray& bytes, const QString& path, ReadContext& reading) {
    const JsonFile file = parseDocument(bytes, path, reading);
    const Tileset tileset(JsonField(file), reading);
    if (const auto imageProblem = findImageProblem(JsonField(file), reading);
        imageProblem && !reading.onlyShapes)
        throw InputError(*imageProblem);
    Art art;
    FrameFactory pages(reading);
    for (const int id : tileset.tileIds()) {
        if (const auto imageProblem = tileset.findMissingImage(id);
            imageProblem && !reading.onlyShapes)
            throw InputError(*imageProblem);
        if (const std::optional<TileImage>& tile = tileset.tile(id))
            art.frames.push_back(
                pages.frame(QString::number(id), tile->image, makeUntrimmedRegion(tile->part)));
    }
    if (art.frames.empty() && !reading.onlyShapes)
        throw InputError(path, {}, "the tileset has no tiles");
    checkCount(path, std::ssize(art.frames), limits::frames, "tile");
    readShapesLeniently(reading, [&] { art.shapes = readTilesetShapes(tileset, path, reading); });
    return art;
}

JsonField TilesetCache::document(const JsonField& reference, const QString& noun) {
    const QString path = reading_.locate(reference.text(), reference.file(), noun);
    if (!documents_.contains(path))
        documents_.emplace(path, parseDocument(reading_.bytes(path), path, reading_));
    return JsonField(documents_.at(path));
}

TilesetCache::Tilesets TilesetCache::tilesets(const std::vector<JsonField>& entries) {
    Tilesets found;
    for (const JsonField& entry : entries) {
        const int first = entry["firstgid"].integer(1, highestTileId);
        if (const QString source = entry["source"].textOr({});
            source.startsWith(":/") || source.startsWith("qrc:")) {
            reading_.warn(entry.file(), "the tileset " + inQuotes(source) +
                                            " is built into Tiled, and is left out");
            found[first] = nullptr;
            continue;
        }
        const JsonField definition = entry["source"] ? document(entry["source"], "tileset") : entry;
        checkCount(entry.file(), std::ssize(tilesets_) + 1, limits::referencedFiles, "tileset");
        const auto [tileset, isNew] =
            tilesets_.try_emplace(&definition.value(), definition, reading_);
        if (isNew)
            tileset->second.name = names_.take(tileset->second.name);
        found[first] = &tileset->second;
    }
    return found;
}

std::pair<const Tileset*, int> TilesetCache::find(const Tilesets& tilesets, Gid gid) {
    const auto next = tilesets.upper_bound(gid.number());
    if (next == tilesets.begin())
        return {};
    return {std::prev(next)->second, gid.number() - std::prev(next)->first};
}

} // namespace hitscope::tiled
