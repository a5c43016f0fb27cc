#include <hitscope/formats/foundry/foundry_copy.h>

#include <hitscope/formats/foundry/foundry_writer.h>
#include <hitscope/formats/level/stamp.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/files.h>
#include <hitscope/scene/edits.h>

namespace hitscope::foundry {
namespace {

/// Foundry gives a wall that has no id a new one. A wall from a compendium also has its id in
/// `_key`.
void eraseIdentity(Json& record) {
    record.erase("_id");
    record.erase("_key");
}

/// Writes each member on its own line. `Json::dump` cannot write a number that is kept as spelled.
void appendIndented(QByteArray& text, const Json& value, const QByteArray& lineStart,
                    const QByteArray& indent) {
    if (!value.is_structured() || value.empty())
        return appendJson(text, value);
    const QByteArray inner = lineStart + indent;
    text += value.is_array() ? '[' : '{';
    for (auto item = value.begin(); item != value.end(); ++item) {
        text += item == value.begin() ? inner : ',' + inner;
        if (value.is_object()) {
            appendJson(text, item.key());
            text += lineStart.isEmpty() ? ":" : ": ";
        }
        appendIndented(text, *item, inner, indent);
    }
    text += lineStart + (value.is_array() ? ']' : '}');
}

/// Foundry indents by two spaces, and other programs by four, by tabs or not at all.
QByteArray formatLike(const Json& root, const QByteArray& original) {
    const QByteArray text = original.trimmed();
    const QByteArray indented = text.mid(text.indexOf('\n') + 1, 16);
    QByteArray written;
    if (text.contains('\n'))
        appendIndented(written, root, "\n", indented.left(indented.indexOf('"')));
    else
        appendIndented(written, root, {}, {});
    if (original.endsWith('\n'))
        written += '\n';
    return text.contains("\r\n") ? written.replace('\n', "\r\n") : written;
}

class SceneCopier {
public:
    SceneCopier(const Level& level, const Scene& scene, const JsonField& walls)
        : level_(level), scene_(scene), records_(walls.items()), replacements_(records_.size()) {
        for (const JsonField& record : records_) {
            const std::vector<JsonField> ends = record["c"].items();
            lines_.push_back({{ends.at(0).number(), ends.at(1).number()},
                              {ends.at(2).number(), ends.at(3).number()}});
        }
        isLegacy_ = !records_.empty() && records_[0]["sense"] && !records_[0]["sight"];
        // What the scene has imported is written anew, and what it no longer has is thus deleted.
        for (const LevelLayer& layer : level.layers)
            if (holdsWalls(layer) && scene.import->layers.value(layer.key).role.imported)
                for (const int index : layer.objectIndices)
                    replacements_[index].emplace();
    }

    Json write(std::vector<WallLine> walls) {
        addInactiveWalls(walls);
        const auto moved = std::ranges::stable_partition(
            walls, [&](const WallLine& wall) { return isInPlace(wall); });
        const auto keptCount = static_cast<std::size_t>(moved.begin() - walls.begin());
        const std::vector<std::vector<WallSegment>> segments = roundWalls(walls, keptCount);
        for (const WallLine& wall : moved)
            if (const int index = findRecord(wall.sprite); index >= 0)
                lines_[index].isEdited = true;
        for (std::size_t index = 0; index < walls.size(); ++index)
            addWall(walls[index], segments[index], index < keptCount);
        Json all = Json::array();
        for (std::size_t index = 0; index < records_.size(); ++index)
            for (const Json& wall :
                 replacements_[index].value_or(std::vector{records_[index].value()}))
                all.push_back(wall);
        for (Json& wall : added_)
            all.push_back(std::move(wall));
        return all;
    }

private:
    /// Where a record's wall lies in the file.
    struct RecordLine {
        Vec2 from;
        Vec2 to;
        bool isEdited = false;

        bool touches(Point point) const { return distanceToSegment(toVec(point), from, to) < 1; }
    };

    static bool holdsWalls(const LevelLayer& layer) {
        return layer.kind == LayerKind::Walls || layer.kind == LayerKind::Doors;
    }

    /// Its place among the file's walls, or -1.
    int findRecord(int sprite) const {
        if (sprite < 0)
            return -1;
        const LevelSource& source = scene_.sprites[sprite].source;
        const auto layer = std::ranges::find(level_.layers, source.layer, &LevelLayer::key);
        return layer != level_.layers.end() && holdsWalls(*layer)
                   ? layer->objectIndices.value(source.object, -1)
                   : -1;
    }

    bool isInPlace(const WallLine& wall) const {
        if (findRecord(wall.sprite) < 0)
            return false;
        const Sprite& sprite = scene_.sprites[wall.sprite];
        const QString imported =
            scene_.import->layers[sprite.source.layer].stamps[sprite.source.object];
        return extractGeometryDigest(imported) == extractGeometryDigest(computeImportStamp(sprite));
    }

    /// Foundry keeps a wall that blocks nothing.
    void addInactiveWalls(std::vector<WallLine>& walls) const {
        for (int index = 0; index < scene_.sprites.size(); ++index)
            if (const Sprite& sprite = scene_.sprites[index];
                asWallShape(sprite) != nullptr && !blocksMovement(sprite) && !sprite.blocksSight &&
                findRecord(index) >= 0)
                walls.push_back({.points = computeWallPath(sprite),
                                 .sprite = index,
                                 .collides = false,
                                 .rule = computeWorldRule(sprite)});
    }

    /// The flags in which the Wall Height module keeps the height of a wall at this point.
    Json findHeightFlags(Point point) const {
        Json flags = Json::object();
        for (std::size_t index = 0; index < lines_.size() && flags.empty(); ++index)
            if (lines_[index].touches(point))
                for (const char* key : {"wall-height", "wallHeight"})
                    if (const JsonField height = records_[index]["flags"][key])
                        flags[key] = height.value();
        return flags;
    }

    /// A door, and what remains of a wall beyond it, keep the fields of the wall that was cut. A
    /// wall that joins two of one height gets that height.
    Json makeNewRecord(const WallSegment& segment, const WallState& state) const {
        const auto& [from, to] = segment;
        for (std::size_t index = 0; index < lines_.size(); ++index)
            if (const RecordLine& line = lines_[index];
                (line.isEdited || state.door != Door::None) && line.touches(from) &&
                line.touches(to)) {
                Json record = records_[index].value();
                eraseIdentity(record);
                record["c"] = {from.x, from.y, to.x, to.y};
                writeWallState(record, state, readWallState(records_[index]), isLegacy_);
                return record;
            }
        Json record = makeWallJson(segment, state, isLegacy_);
        if (const Json flags = findHeightFlags(from);
            !flags.empty() && flags == findHeightFlags(to))
            record["flags"] = flags;
        return record;
    }

    void addWall(const WallLine& wall, const std::vector<WallSegment>& segments, bool isInPlace) {
        const WallState state = findWallState(scene_, wall);
        const int index = findRecord(wall.sprite);
        if (index < 0) {
            for (const WallSegment& segment : segments)
                added_.push_back(makeNewRecord(segment, state));
            return;
        }
        Json record = records_[index].value();
        writeWallState(record, state, readWallState(records_[index]), isLegacy_);
        std::vector<Json>& replacement = *replacements_[index];
        if (isInPlace && segments.size() <= 1)
            return replacement.push_back(record);
        for (const auto& [from, to] : segments) {
            record["c"] = {from.x, from.y, to.x, to.y};
            if (!replacement.empty())
                eraseIdentity(record);
            replacement.push_back(record);
        }
    }

    const Level& level_;
    const Scene& scene_;
    std::vector<JsonField> records_;
    std::vector<RecordLine> lines_;
    /// For each record, those that take its place; unset when it stays.
    std::vector<std::optional<std::vector<Json>>> replacements_;
    std::vector<Json> added_;
    bool isLegacy_ = false;
};

} // namespace

QByteArray writeSceneCopy(const Level& level, const Scene& scene, std::vector<WallLine> walls) {
    const QString& path = level.files.front();
    QByteArray original = readFile(path);
    const JsonFile file = parseJson(original, path);
    Json written = SceneCopier(level, scene, JsonField(file)["walls"]).write(std::move(walls));
    Json root = *file.root;
    if (root["walls"] == written)
        return original;
    root["walls"] = std::move(written);
    return formatLike(root, original);
}

} // namespace hitscope::foundry
