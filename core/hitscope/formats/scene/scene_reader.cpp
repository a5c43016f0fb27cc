#include <hitscope/formats/scene/scene_reader.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/scene/board_keys.h>
#include <hitscope/formats/scene/collider_keys.h>
#include <hitscope/formats/scene/expectation_reader.h>
#include <hitscope/formats/scene/scene_context.h>
#include <hitscope/formats/scene/sight_keys.h>
#include <hitscope/formats/scene/sprite_reader.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

#include <QSet>

namespace hitscope {
namespace {

std::vector<GroupPair> readGroupPairs(const std::vector<JsonField>& items) {
    std::vector<GroupPair> pairs;
    for (const JsonField& item : items) {
        const auto [one, other] = readTwoItems(item, "the names of two groups");
        pairs.emplace_back(one.text(), other.text());
    }
    return pairs;
}

class SceneReader {
public:
    SceneValues read(QByteArray bytes, const QString& path) {
        const JsonFile file = parseJson(
            bytes, path, [this](const Problem& repeat) { context_.warnings.push_back(repeat); });
        bytes.clear();
        const JsonField root(file);
        readFormat(root);
        values_.format = context_.format;
        Scene& scene = values_.scene;
        scene.unknown =
            context_.collectUnknownKeys(root, {"hitscope", "$schema", "settings", "sprites",
                                               "pieces", "lines", "expect", "untestedGroups"});
        for (const JsonField& settings : findAllValues(root, "settings"))
            readSettings(settings, scene.settings);
        if (context_.format >= 2 && root["import"])
            scene.import = readImport(root);
        readSprites(findAllValues(root, "sprites"));
        for (const JsonField& piece :
             readLimitedItems(findAllValues(root, "pieces"), limits::pieces, "piece"))
            scene.pieces.push_back(readPiece(piece));

        if (const std::vector<JsonField> lines = findAllValues(root, "lines"); !lines.empty()) {
            scene.lines.emplace();
            for (const JsonField& line : readLimitedItems(lines, limits::lines, "line"))
                scene.lines->push_back({context_.readKnownId(line["from"]),
                                        context_.readKnownId(line["to"]),
                                        context_.collectUnknownKeys(line, {"from", "to"})});
        } else if (scene.lineCount() > limits::lines) {
            root["pieces"].fail(
                QString("a line between every two pieces makes %1, and the limit is %2; list the "
                        "ones you want in \"lines\"")
                    .arg(counted(scene.lineCount(), "line"), grouped(limits::lines)));
        }
        for (const JsonField& expectation :
             readLimitedItems(findAllValues(root, "expect"), limits::lines, "expectation"))
            scene.expectations.push_back(readExpectation(expectation, context_));
        scene.untestedGroups = readGroupPairs(readLimitedItems(
            findAllValues(root, "untestedGroups"), limits::untestedGroups, "pair"));
        if (context_.format >= 2 && root["testedGroups"])
            readTestedGroups(root, scene);
        if (context_.format >= 2)
            readBoardKeys(root, scene);
        values_.warnings = std::move(context_.warnings);
        return std::move(values_);
    }

private:
    void readSprites(const std::vector<JsonField>& lists) {
        const std::vector<JsonField> sprites = readLimitedItems(lists, limits::sprites, "sprite");
        context_.reserveIds(std::ssize(sprites));
        SceneSpriteReader reader(context_);
        for (const JsonField& sprite : sprites)
            values_.scene.sprites.push_back(reader.read(sprite));
        for (const JsonField& list : lists)
            for (int index = 0; const int line : list.itemLines()) {
                values_.places.push_back({line, index});
                ++index;
            }
    }

    void readFormat(const JsonField& root) {
        if (!root.isObject() || !root["hitscope"])
            root.fail("this is not a Hitscope scene: it lacks \"hitscope\": 1");
        context_.format = root["hitscope"].integer(1, std::numeric_limits<int>::max());
        if (context_.format > sceneFormat)
            root["hitscope"].fail(
                QString("format %1 is from a newer Hitscope; this one reads up to format %2")
                    .arg(context_.format)
                    .arg(sceneFormat));
    }

    void readTestedGroups(const JsonField& root, Scene& scene) {
        const std::vector<JsonField> items =
            readLimitedItems(findAllValues(root, "testedGroups"), limits::untestedGroups, "pair");
        scene.testedGroups = readGroupPairs(items);
        QSet<QString> known{QString()};
        for (const Sprite& sprite : scene.sprites)
            known << sprite.group;
        // Warn about unknown groups, since a typo in this list would silently switch tests off.
        for (std::size_t index = 0; const auto& [one, other] : *scene.testedGroups) {
            for (const QString& group : {one, other})
                if (!known.contains(group)) {
                    QStringList names = known.values();
                    names.sort();
                    context_.warnings.push_back(items[index].warning(
                        "no sprite is in the group " + inQuotes(group) + didYouMean(group, names)));
                    known << group;
                }
            ++index;
        }
    }

    /// Merging two versions of a scene can leave it with a key twice.
    std::vector<JsonField> findAllValues(const JsonField& root, const char* key) {
        std::vector<JsonField> values = root.all(key);
        std::erase_if(values, std::logical_not());
        if (values.size() > 1)
            context_.warnings.push_back(values[1].warning("the key " + inQuotes(key) +
                                                          " is repeated; what each holds counts"));
        return values;
    }

    void readSettings(const JsonField& field, Settings& settings) {
        if (field["threshold"])
            settings.threshold = readThreshold(field["threshold"]);
        settings.stride = field["stride"].integerOr(settings.stride, 1, limits::stride);
        settings.step = field["step"].integerOr(settings.step, 1, limits::step);
        if (field["corners"])
            settings.corners = static_cast<Corners>(field["corners"].choice(cornerWords()));
        if (field["engine"])
            settings.engine = static_cast<Engine>(field["engine"].choice(engineKeys()));
        if (context_.format >= 2 && field["test"])
            settings.test = static_cast<PairTest>(field["test"].choice(pairTestWords()));
        if (context_.format >= 2 && field["sight"])
            settings.sight = static_cast<SightTest>(field["sight"].choice(sightTestWords()));
        if (context_.format >= 3)
            readColliderKeys(field, settings);
        const UnknownKeys more = context_.collectUnknownKeys(
            field, {"threshold", "stride", "step", "corners", "engine"});
        if (more.isEmpty())
            return;
        // Both are the text of a JSON object, so joining them drops one brace of each.
        if (settings.unknown.isEmpty())
            settings.unknown = more;
        else
            settings.unknown = settings.unknown.chopped(1) + ", " + more.mid(1);
    }

    LevelImport readImport(const JsonField& root) {
        LevelImport record{context_.readPath(root["import"]["file"]),
                           root["import"]["level"].textOr({})};
        for (const JsonField& field :
             readLimitedItems(findAllValues(root, "importedLayers"), limits::layers, "layer")) {
            ImportedLayer& layer = record.layers[field["layer"].text()];
            layer.role = {!field["skipped"].flagOr(false), field["collides"].flagOr(false),
                          field["blocksSight"].flagOr(false), readSolidBy(field)};
            layer.editorId = field["id"].textOr({});
            layer.chosen = field["chosen"].flagOr(false);
            for (const auto& [object, stamp] : field["objects"].members())
                layer.stamps.insert(object, stamp.text());
        }
        return record;
    }

    Piece readPiece(const JsonField& field) {
        Piece piece{context_.readNewId(field, false)};
        piece.position = {readCoordinateOrZero(field["x"]), readCoordinateOrZero(field["y"])};
        piece.unknown = context_.collectUnknownKeys(field, {"id", "x", "y"});
        piece.source = context_.readLevelSource(field);
        if (context_.format >= 2)
            readBoardKeys(field, piece);
        if (context_.format >= 3)
            readSightKeys(field, piece);
        return piece;
    }

    SceneValues values_;
    SceneContext context_;
};

} // namespace

extern const Format hitscopeFormat{
    .title = "a scene",
    .kinds = {FileKind::Scene},
    .sniff =
        [](const FileSample& file) {
            return file.has("hitscope") || (file.has("sprites", "pieces") &&
                                            !file.has("tick", "frames", "textures", "layers"));
        },
    .suffixes = "hitscope"};

SceneValues readSceneValues(QByteArray bytes, const QString& path) {
    return SceneReader().read(std::move(bytes), path);
}

} // namespace hitscope
