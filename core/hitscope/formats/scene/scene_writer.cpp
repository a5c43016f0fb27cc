#include <hitscope/formats/scene_file.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/scene/board_keys.h>
#include <hitscope/formats/scene/collider_keys.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/io/paths.h>
#include <hitscope/io/reader_limits.h>
#include <hitscope/scene/frames.h>
#include <hitscope/scene/words.h>

#include <QColor>
#include <QDir>

#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/scene/scale_key.h>
#include <hitscope/formats/scene/sight_keys.h>
#include <hitscope/formats/scene/walk_keys.h>
#include <map>
#include <set>

namespace hitscope {
namespace {

/// Users may keep their own data under any key. Such a key is renamed if it is one of the
/// `reservedKeys` of the format being written.
Json withUnknownKeys(Json members, const UnknownKeys& unknown,
                     const std::set<std::string>& reservedKeys = {}) {
    return withMembers(std::move(members), unknown, reservedKeys, " (format 1)");
}

/// Defaults are left out, so that a file shows what its author chose.
template <typename T>
void addUnlessDefault(Json& members, const char* key, const T& value, const T& defaultValue) {
    if (!(value == defaultValue))
        members[key] = value;
}

void addShape(Json& members, const Shape& shape) {
    members["shape"] = shapeWords()[static_cast<int>(shape.kind)];
    members["size"] = Point{shape.width, shape.height};
    if (!shape.points.empty())
        members["points"] = shape.points;
    addUnlessDefault(members, "thickness", shape.thickness, Shape().thickness);
    addUnlessDefault(members, "colour", QColor(shape.colour).name(), QColor(Shape().colour).name());
}

QString findImageLayer(const ArtSource& source) {
    const auto* file = std::get_if<FileArt>(&source);
    return file != nullptr ? file->layer : QString();
}

SolidBy findSolidBy(const Sprite& sprite) {
    const auto* layer = std::get_if<LayerArt>(&sprite.art);
    return layer != nullptr ? layer->solidBy : SolidBy::Pixels;
}

void addSolidBy(Json& members, SolidBy solidBy) {
    if (solidBy != SolidBy::Pixels)
        members["solidBy"] = solidByWords()[static_cast<int>(solidBy)];
}

bool needsFormat2(const Scene& scene) {
    const Settings& settings = scene.settings;
    return scene.import || scene.testedGroups || needsBoardKeys(scene) ||
           settings.test != PairTest::Sampled || settings.sight != SightTest::Stepped ||
           settings.engine >= Engine::CanvasSmooth ||
           std::ranges::any_of(scene.expectations,
                               [](const Expectation& pin) { return pin.byGame || pin.reach; }) ||
           std::ranges::any_of(scene.sprites, [](const Sprite& sprite) {
               return sprite.solid.maskPerFrame || sprite.ownMask.isSheet ||
                      !sprite.ownMask.frames.isEmpty() || sprite.hitboxes ||
                      !findImageLayer(sprite.art).isEmpty() ||
                      !findImageLayer(sprite.ownMask.source).isEmpty() ||
                      findSolidBy(sprite) != SolidBy::Pixels;
           });
}

int chooseSceneFormat(const Scene& scene) {
    if (needsSceneFormat3(scene))
        return 3;
    return needsFormat2(scene) ? 2 : 1;
}

using ReservedKeys = std::set<std::string>;

void addGroupPairs(JsonDocumentWriter& document, const char* key,
                   const std::vector<GroupPair>& pairs) {
    document.beginArray(key);
    for (const auto& [one, other] : pairs)
        document.addItem(Json::array({one, other}));
}

class SceneWriter {
public:
    SceneWriter(const QString& path, const Scene& scene)
        : folder_(path.isEmpty() ? std::nullopt : std::optional(findReferenceFolder(path))),
          keepsSources_(scene.import.has_value()), format_(chooseSceneFormat(scene)) {}

    int format() const { return format_; }
    /// The keys that the format being written has added.
    ReservedKeys reservedKeys(ReservedKeys format2Keys,
                              const ReservedKeys& format3Keys = {}) const {
        if (format_ >= 3)
            format2Keys.insert(format3Keys.begin(), format3Keys.end());
        return format_ >= 2 ? format2Keys : ReservedKeys();
    }

    Json spriteJson(const Sprite& sprite) {
        Json members{{"id", sprite.id}};
        addArt(members, sprite.art);
        if (sprite.solid.alpha.colourKey)
            members["colourKey"] = QColor(*sprite.solid.alpha.colourKey).name();
        addUnlessDefault(members, "brightnessAsAlpha", sprite.solid.alpha.brightness, false);
        addUnlessDefault(members, "mask", imageText(sprite.ownMask.source), QString());
        addUnlessDefault(members, "maskLayer", findImageLayer(sprite.ownMask.source), QString());
        const Pose& pose = sprite.pose;
        members["x"] = pose.position.x;
        members["y"] = pose.position.y;
        addUnlessDefault(members, "rotation", pose.rotation, 0.0);
        if (const Vec2 scale = computeSavedScale(sprite, format_); scale.x == scale.y)
            addUnlessDefault(members, "scale", scale.x, 1.0);
        else
            members["scale"] = scale;
        addUnlessDefault(members, "origin", pose.origin, Vec2());
        addUnlessDefault(members, "threshold", sprite.solid.threshold, std::optional<int>());
        addUnlessDefault(members, "velocity", sprite.velocity, Vec2());
        addUnlessDefault(members, "collides", sprite.collides, true);
        addUnlessDefault(members, "blocksSight", sprite.blocksSight, false);
        if (sprite.map.door != Door::None)
            members["door"] = doorWords()[static_cast<int>(sprite.map.door) - 1];
        addUnlessDefault(members, "group", sprite.group, QString());
        addUnlessDefault(members, "locked", sprite.display.locked, false);
        addUnlessDefault(members, "hidden", sprite.display.hidden, false);
        addUnlessDefault(members, "opacity", sprite.display.opacity, 1.0);
        addUnlessDefault(members, "maskPerFrame", sprite.solid.maskPerFrame, false);
        addUnlessDefault(members, "maskIsSheet", sprite.ownMask.isSheet, false);
        for (const auto& [frame, mask] : sprite.ownMask.frames.asKeyValueRange())
            members["frameMasks"][frame.toStdString()] = imageText(mask);
        if (const HitboxSheetPtr& sheet = sprite.hitboxes)
            members["hitboxes"] = sheet->file.path.isEmpty()
                                      ? inlineHitboxesJson(*sheet, format_ >= 3)
                                      : Json(pathText(sheet->file));
        addBoardKeys(members, sprite);
        addColliderKeys(members, sprite);
        return withSource(std::move(members), sprite.source, sprite.unknown, spriteKeysOfFormat2(),
                          spriteKeysOfFormat3());
    }

    Json pieceJson(const Piece& piece) const {
        Json members{{"id", piece.id}, {"x", piece.position.x}, {"y", piece.position.y}};
        addBoardKeys(members, piece);
        addSightKeys(members, piece);
        return withSource(std::move(members), piece.source, piece.unknown, pieceKeysOfFormat2(),
                          pieceKeysOfFormat3());
    }

    Json withSource(Json members, const LevelSource& source, const UnknownKeys& unknown,
                    const ReservedKeys& format2Keys, const ReservedKeys& format3Keys = {}) const {
        if (keepsSources_ && !source.empty()) {
            members["source"]["layer"] = source.layer;
            addUnlessDefault(members["source"], "object", source.object, QString());
        }
        return unknown.isEmpty() ? members
                                 : withUnknownKeys(std::move(members), unknown,
                                                   reservedKeys(format2Keys, format3Keys));
    }

    void addImport(JsonDocumentWriter& document, const LevelImport& record) const {
        Json level{{"file", pathText(record.file)}};
        addUnlessDefault(level, "level", record.level, QString());
        document.add("import", level);
        document.beginArray("importedLayers");
        for (const auto& [key, layer] : record.layers.asKeyValueRange()) {
            Json members{{"layer", key}};
            addUnlessDefault(members, "id", layer.editorId, QString());
            addUnlessDefault(members, "skipped", !layer.role.imported, false);
            addUnlessDefault(members, "collides", layer.role.collides, false);
            addUnlessDefault(members, "blocksSight", layer.role.blocksSight, false);
            addSolidBy(members, layer.role.solidBy);
            addUnlessDefault(members, "chosen", layer.chosen, false);
            Json::object_t stamps;
            for (const auto& [object, stamp] : layer.stamps.asKeyValueRange())
                stamps.emplace_back(object.toStdString(), stamp);
            members["objects"] = std::move(stamps);
            document.addItem(members);
        }
    }

private:
    QString pathText(const FilePath& file) const {
        if (file.savedAbsolute || !folder_)
            return file.path;
        const QString relative = makeRelativeReference(file.path, *folder_);
        return relative.startsWith("data:") ? "./" + relative : relative;
    }

    QString imageText(const ArtSource& source) {
        if (const auto* file = std::get_if<FileArt>(&source))
            return pathText(file->file);
        const auto* embedded = std::get_if<EmbeddedArt>(&source);
        if (embedded == nullptr)
            return {};
        if (!embedded->uri.isEmpty())
            return embedded->uri;
        QString& uri = uris_[embedded->image.cacheKey()];
        if (uri.isEmpty())
            uri = pngDataUri(embedded->image);
        return uri;
    }

    void addArt(Json& members, const ArtSource& art) {
        addUnlessDefault(members, "image", imageText(art), QString());
        if (const auto* file = std::get_if<FileArt>(&art)) {
            if (file->grid)
                members["grid"] = gridJson(*file->grid);
            addUnlessDefault(members, "frame", file->frame, QString());
            addUnlessDefault(members, "imageLayer", file->layer, QString());
        } else if (const auto* rows = std::get_if<RowsArt>(&art)) {
            members["rows"] = rows->rows;
        } else if (const auto* shape = std::get_if<Shape>(&art)) {
            addShape(members, *shape);
        } else if (const auto* layer = std::get_if<LayerArt>(&art)) {
            members["levelFile"] = pathText(layer->file);
            addUnlessDefault(members, "level", layer->level, QString());
            members["layer"] = layer->layer;
            addSolidBy(members, layer->solidBy);
        }
    }

    std::optional<QDir> folder_;
    bool keepsSources_;
    int format_;
    std::map<qint64, QString> uris_;
};

Json settingsJson(const Settings& settings, const ReservedKeys& reservedKeys) {
    Json members;
    addUnlessDefault(members, "threshold", settings.threshold, std::optional<int>());
    members.update({{"stride", settings.stride},
                    {"step", settings.step},
                    {"corners", cornerWords()[static_cast<int>(settings.corners)]},
                    {"engine", engineTraits(settings.engine).key}});
    addUnlessDefault(members, "test", pairTestWords()[static_cast<int>(settings.test)],
                     pairTestWords()[0]);
    addUnlessDefault(members, "sight", sightTestWords()[static_cast<int>(settings.sight)],
                     sightTestWords()[0]);
    addColliderKeys(members, settings);
    return withUnknownKeys(std::move(members), settings.unknown, reservedKeys);
}

Json pinJson(const Expectation& pin) {
    if (pin.walk)
        return walkPinJson(pin);
    if (pin.cover)
        return {{"line", Json::array({pin.a, pin.b})},
                {"cover", coverWords()[static_cast<int>(*pin.cover)]}};
    if (const auto& reach = pin.reach) {
        Json members{{"reach", pin.a}, {"pixels", reach->pixels}};
        addUnlessDefault(members, "frames", reach->frames, QStringList());
        addUnlessDefault(members, "toward", sideWords()[static_cast<int>(reach->toward)],
                         sideWords()[0]);
        return members;
    }
    const bool isPair = pin.question == Question::Touch;
    Json members{{isPair ? "pair" : "line", Json::array({pin.a, pin.b})},
                 {isPair ? "touch" : "sees", pin.answer}};
    if (pin.byGame)
        members["by"] = judgeWords()[1];
    return members;
}

/// The shapes to store in the scene when only the shown frame of the art is embedded. That frame
/// comes first, and the others are kept because reach pins may name them.
HitboxSheet makeInlineSheet(const Sprite& sprite) {
    const Art* art = sprite.loaded.art.get();
    const HitboxSheet& sheet = *sprite.sheet();
    if (art == nullptr)
        return {.frames = sheet.frames};
    HitboxSheet kept{
        .frames = {{sprite.loaded.frameName(), sheet.shapesForFrame(art, sprite.loaded.frame)}}};
    for (int frame = 0; frame < std::ssize(art->frames); ++frame)
        if (const Hitboxes& shapes = sheet.shapesForFrame(art, frame);
            frame != sprite.loaded.frame && !shapes.empty())
            kept.frames.push_back({art->frames[frame].name, shapes});
    return kept;
}

Problems writeScene(const Scene& scene, const QString& path, const WriteOptions& options) {
    // Refuse to write a scene that would exceed the reader's limits.
    PixelBudget pixels;
    std::set<qint64> countedImages;
    const auto count = [&](const EmbeddedArt* art) {
        if (art != nullptr && !art->image.isNull() &&
            countedImages.insert(art->image.cacheKey()).second)
            pixels.spend(path, art->image.width(), art->image.height());
    };
    for (const Sprite& sprite : scene.sprites) {
        count(std::get_if<EmbeddedArt>(&sprite.art));
        count(std::get_if<EmbeddedArt>(&sprite.ownMask.source));
        for (const EmbeddedArt& mask : sprite.ownMask.frames)
            count(&mask);
    }
    const QByteArray text = sceneText(scene, path);
    if (text.size() > limits::fileBytes)
        throw InputError(path, {},
                         "it was not written: it would be past the limit of " +
                             grouped(limits::fileBytes >> 20) + " MB and not open again");
    return writeFile(path, text, options);
}

QByteArray writeSceneText(const Scene& scene, const QString& path) {
    JsonDocumentWriter document;
    SceneWriter writer(path, scene);
    document.add("hitscope", writer.format());
    document.add("settings", settingsJson(scene.settings,
                                          writer.reservedKeys({"test", "sight"},
                                                              {layerNamesKey, sightLayersKey})));
    document.beginArray("sprites");
    for (const Sprite& sprite : scene.sprites)
        document.addItem(writer.spriteJson(sprite));
    document.beginArray("pieces");
    for (const Piece& piece : scene.pieces)
        document.addItem(writer.pieceJson(piece));
    if (scene.lines) {
        document.beginArray("lines");
        for (const Line& line : *scene.lines)
            document.addItem(withUnknownKeys({{"from", line.from}, {"to", line.to}}, line.unknown));
    }
    if (scene.testedGroups)
        addGroupPairs(document, "testedGroups", *scene.testedGroups);
    if (!scene.untestedGroups.empty())
        addGroupPairs(document, "untestedGroups", scene.untestedGroups);
    if (!scene.expectations.empty())
        document.beginArray("expect");
    for (const Expectation& expected : scene.expectations)
        document.addItem(withUnknownKeys(pinJson(expected), expected.unknown,
                                         expected.reach || expected.walk || expected.cover
                                             ? ReservedKeys()
                                             : writer.reservedKeys({"by"}, {"cover"})));
    addBoardKeys(document, scene);
    if (scene.import)
        writer.addImport(document, *scene.import);
    document.addMembers(
        withUnknownKeys(Json::object(), scene.unknown, writer.reservedKeys(rootKeysOfFormat2())));
    return document.finish();
}

} // namespace

QByteArray sceneText(const Scene& scene, const QString& path) {
    return writeSceneText(markCentreLines(scene), path);
}

Problems saveScene(const Scene& scene, const QString& path) {
    return writeScene(scene, path, {.mayReplaceInput = classifyFile(path) == FileKind::Scene});
}

Problems saveEditedScene(const Scene& scene, const QString& path, const Scene& earlier) {
    return writeScene(
        scene, path,
        {.mayReplaceInput = classifyFile(path) == FileKind::Scene,
         .holdsUsersWork = true,
         .isDispensable = [&](const QByteArray& old) { return old == sceneText(earlier, path); }});
}

Problems saveUpdatedScene(const Scene& scene, const QString& path, const Scene& earlier) {
    // Without a record of the import, the user's changes to the level's objects were reset.
    const bool wasReset = !earlier.import && !earlier.testsGroups(levelGroup(), levelGroup());
    const auto holdsJustEarlier = [&](const QByteArray& old) {
        return !wasReset && old == sceneText(earlier, path);
    };
    return writeScene(scene, path,
                      {.mayReplaceInput = classifyFile(path) == FileKind::Scene,
                       .isDispensable = holdsJustEarlier});
}

Problems exportScene(const Scene& scene, const QString& path) {
    return writeScene(scene, path, {});
}

Scene selfContained(const Scene& scene) {
    if (!scene.unreadLevelParts.empty())
        throw InputError(scene.unreadLevelParts.front().problem);
    Scene copy = scene;
    copy.import.reset();
    const bool usesOwnShapes = scene.settings.test == PairTest::Hitboxes ||
                               std::ranges::any_of(scene.expectations, [](const Expectation& pin) {
                                   return pin.reach.has_value();
                               });
    std::map<const Picture*, EmbeddedArt> embedded;
    PixelBudget pixels;
    for (int index = 0; index < copy.sprites.size(); ++index) {
        Sprite& sprite = copy.sprites.edit(index);
        const auto refusal = [&](const QString& why) {
            return InputError({}, "sprite " + inQuotes(sprite.id), "it cannot be embedded: " + why);
        };
        const auto embed = [&](const Picture& picture) {
            if (std::max(picture.box().width, picture.box().height) > limits::side)
                throw refusal("a side is past the limit of " + grouped(limits::side) +
                              " px for an image");
            EmbeddedArt& art = embedded[&picture];
            if (art.image.isNull()) {
                pixels.spend("a self-contained copy", picture.box().width, picture.box().height);
                art.image = picture.box().empty() ? blankImage(1, 1) : picture.read(picture.box());
            }
            return art;
        };
        if (sprite.loaded.failure)
            throw refusal(sprite.loaded.failure->text());
        keepColliderGeometry(sprite, scene.settings);
        if (sprite.loaded.engineShapes && usesOwnShapes) {
            LayerNames names = sprite.loaded.engineShapes->layerNames;
            names.insert(copy.settings.layerNames);
            copy.settings.layerNames = names;
        }
        const bool hasFileMask =
            findSolidBy(sprite) != SolidBy::Pixels ||
            (sprite.loaded.art && sprite.loaded.art->frames[sprite.loaded.frame].mask);
        if (sprite.hitboxes || (sprite.sheet() && usesOwnShapes))
            sprite.hitboxes = std::make_shared<HitboxSheet>(makeInlineSheet(sprite));
        if (isFromFile(sprite.art)) {
            sprite.art = embed(*sprite.loaded.picture);
            // An embedded picture has no scale of its own.
            sprite.fileScale = {};
            sprite.solid.alpha = {};
        }
        // Only one frame is embedded, so also embed the mask that GameMaker builds from all frames.
        const PicturePtr& tested = sprite.testedPicture(scene.settings.engine);
        if (hasFileMask || std::holds_alternative<FileArt>(sprite.ownMask.source) ||
            tested != sprite.loaded.collision ||
            sprite.ownMask.frames.contains(sprite.loaded.frameName()))
            sprite.ownMask.source = tested ? ArtSource(embed(*tested)) : ArtSource();
        sprite.ownMask.frames.clear();
        sprite.ownMask.isSheet = false;
    }
    return copy;
}

} // namespace hitscope
