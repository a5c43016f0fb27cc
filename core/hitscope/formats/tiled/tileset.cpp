#include <hitscope/formats/tiled/tileset.h>

#include <hitscope/formats/atlas/atlas.h>

#include <hitscope/scene/phrases.h>

#include <numeric>

namespace hitscope::tiled {
namespace {

constexpr int highestTileId = 0x0fffffff;

std::optional<Vec2> alignmentOf(const JsonField& field) {
    const QStringList words{"topleft", "top",        "topright", "left",       "center",
                            "right",   "bottomleft", "bottom",   "bottomright"};
    if (field.textOr("unspecified") == "unspecified")
        return std::nullopt;
    const auto [row, column] = std::div(field.choice(words), 3);
    return toVec({column, row}) * 0.5;
}

Point tileOffsetOf(const JsonField& field) {
    return {field["x"].integerOr(0, -limits::side, limits::side), field["y"].integerOr(0, -limits::side, limits::side)};
}

} // namespace

Gid gidOf(const JsonField& field) {
    // Some exporters write the flip bits as a sign.
    return {static_cast<std::uint32_t>(static_cast<std::int64_t>(field.number(-2147483648.0, 4294967295.0)))};
}

QImage imageOf(const JsonField& owner, Reading& reading) {
    const QString reference =
        owner["imagedata"] ? "data:;base64," + owner["imagedata"].text() : owner["image"].textOr({});
    if (reference.isEmpty())
        return {};
    QImage image = reading.image(reference, owner.file());
    const std::optional<QRgb> key = colourIn(owner["transparentcolor"]);
    if (!key)
        return image;
    reading.pixels().spend(owner.file(), image.width(), image.height());
    return withAlphaRule(imagePicture(image), {.colourKey = key})->read(toBox(image.rect()));
}

Tileset::Tileset(const JsonField& definition, Reading& reading)
    : name(definition["name"].textOr({})), offset(tileOffsetOf(definition["tileoffset"])),
      alignment(alignmentOf(definition["objectalignment"])),
      fitsGrid(definition["tilerendersize"].textOr({}) == "grid"),
      keepsAspect(definition["fillmode"].textOr({}) == "preserve-aspect-fit"), reading_(reading),
      sheet_(imageOf(definition, reading)) {
    if (definition["tilesets"] || (!definition["tilewidth"] && !definition["tiles"]))
        definition.fail("this is not a Tiled tileset");
    if (!sheet_.isNull()) {
        grid_ = {definition["tilewidth"].integer(1, limits::side), definition["tileheight"].integer(1, limits::side),
                 definition["margin"].integerOr(0, 0, limits::side),
                 definition["spacing"].integerOr(0, 0, limits::side)};
        columns_ = grid_.columnsIn(sheet_.width());
        rows_ = grid_.rowsIn(sheet_.height());
        if (const double stated = lengthOr(definition["imagewidth"]);
            stated > 0 && grid_.columnsIn(qRound(stated)) != columns_)
            reading.warn(definition.file(),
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

const std::optional<Stamp>& Tileset::tile(int id) const {
    if (!used_.contains(id))
        used_.emplace(id, readTile(id));
    return used_.at(id);
}

std::optional<Stamp> Tileset::readTile(int id) const {
    auto details = details_.find(id);
    if (details != details_.end()) {
        const JsonField& own = details->second;
        if (!own["objectgroup"]["objects"].items().empty())
            reading_.warn(own.file(),
                          "the collision shapes of " + inQuotes(name) + " are not used; its tiles' pixels are");
        if (const std::vector<JsonField> frames = own["animation"].items(); !frames.empty()) {
            reading_.warn(own.file(), "the animated tiles of " + inQuotes(name) + " stay on their first frame");
            id = frames.front()["tileid"].integer(0, highestTileId);
            details = details_.find(id);
        }
    }
    if (id >= 0 && id < columns_ * rows_)
        return Stamp{sheet_, grid_.cell(id % columns_, id / columns_)};
    const QImage image = details == details_.end() ? QImage() : imageOf(details->second, reading_);
    if (image.isNull())
        return std::nullopt;
    const JsonField& own = details->second;
    const Box part{own["x"].integerOr(0, 0, limits::side), own["y"].integerOr(0, 0, limits::side),
                   own["width"].integerOr(0, 0, limits::side), own["height"].integerOr(0, 0, limits::side)};
    return Stamp{image, part.empty() ? toBox(image.rect()) : part};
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

QString Tileset::classOf(int id) const {
    const auto details = details_.find(id);
    return details == details_.end() ? QString() : details->second["type"].textOr(details->second["class"].textOr({}));
}

Art readTilesetArt(const QByteArray& bytes, const QString& path, Reading& reading) {
    const JsonFile file = parseDocument(bytes, path, reading);
    const Tileset tileset(JsonField(file), reading);
    Art art;
    for (const int id : tileset.tileIds())
        if (const std::optional<Stamp>& tile = tileset.tile(id))
            art.frames.push_back({QString::number(id), regionPicture(tile->image, wholeRegion(tile->part))});
    if (art.frames.empty())
        throw InputError(path, {}, "the tileset has no tiles");
    checkCount(path, std::ssize(art.frames), limits::frames, "tile");
    return art;
}

JsonField Sources::document(const JsonField& reference, const QString& noun) {
    const QString path = reading_.locate(reference.text(), reference.file(), noun);
    if (!documents_.contains(path))
        documents_.emplace(path, parseDocument(reading_.bytes(path), path, reading_));
    return JsonField(documents_.at(path));
}

Sources::Tilesets Sources::tilesets(const std::vector<JsonField>& entries) {
    Tilesets found;
    for (const JsonField& entry : entries) {
        const int first = entry["firstgid"].integer(1, highestTileId);
        if (const QString source = entry["source"].textOr({}); source.startsWith(":/") || source.startsWith("qrc:")) {
            reading_.warn(entry.file(), "the tileset " + inQuotes(source) + " is built into Tiled, and is left out");
            found[first] = nullptr;
            continue;
        }
        const JsonField definition = entry["source"] ? document(entry["source"], "tileset") : entry;
        checkCount(entry.file(), std::ssize(tilesets_) + 1, limits::referencedFiles, "tileset");
        const auto [tileset, isNew] = tilesets_.try_emplace(&definition.value(), definition, reading_);
        if (isNew)
            tileset->second.name = names_.take(tileset->second.name);
        found[first] = &tileset->second;
    }
    return found;
}

std::pair<const Tileset*, int> Sources::find(const Tilesets& tilesets, Gid gid) {
    const auto next = tilesets.upper_bound(gid.number());
    if (next == tilesets.begin())
        return {};
    return {std::prev(next)->second, gid.number() - std::prev(next)->first};
}

} // namespace hitscope::tiled
