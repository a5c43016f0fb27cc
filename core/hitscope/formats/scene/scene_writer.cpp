#include <hitscope/formats/scene_file.h>

#include <hitscope/formats/image/images.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/io/reader_limits.h>
#include <hitscope/scene/phrases.h>
#include <hitscope/scene/words.h>

#include <QColor>
#include <QDir>

#include <map>
#include <set>

namespace hitscope {
namespace {

Json::Object withUnknown(Json::Object members, const UnknownKeys& unknown) {
    if (!unknown.isEmpty()) {
        Json kept = parseJson(unknown, {});
        std::ranges::move(*kept.as<Json::Object>(), std::back_inserter(members));
    }
    return members;
}

/// Defaults are left out, so that a file shows what its author chose.
template <typename T>
void addUnless(Json::Object& members, const char* key, const T& value, const T& standard) {
    if (!(value == standard))
        members.emplace_back(key, value);
}

void addShape(Json::Object& members, const Shape& shape) {
    members.emplace_back("shape", shapeWords()[static_cast<int>(shape.kind)]);
    members.emplace_back("size", Point{shape.width, shape.height});
    if (!shape.points.empty())
        members.emplace_back("points", Json::Array(shape.points.begin(), shape.points.end()));
    addUnless(members, "thickness", shape.thickness, Shape().thickness);
    addUnless(members, "colour", QColor(shape.colour).name(), QColor(Shape().colour).name());
}

class SceneWriter {
public:
    explicit SceneWriter(const QString& path)
        : folder_(path.isEmpty() ? std::nullopt : std::optional(QFileInfo(path).absoluteDir())) {}

    Json::Object spriteJson(const Sprite& sprite) {
        Json::Object members{{"id", sprite.id}};
        addArt(members, sprite.art);
        if (sprite.alphaRule.colourKey)
            members.emplace_back("colourKey", QColor(*sprite.alphaRule.colourKey).name());
        addUnless(members, "brightnessAsAlpha", sprite.alphaRule.brightness, false);
        addUnless(members, "mask", imageText(sprite.mask), QString());
        const Pose& pose = sprite.pose;
        members.emplace_back("x", pose.position.x);
        members.emplace_back("y", pose.position.y);
        addUnless(members, "rotation", pose.rotation, 0.0);
        if (pose.scale.x == pose.scale.y)
            addUnless(members, "scale", pose.scale.x, 1.0);
        else
            members.emplace_back("scale", pose.scale);
        addUnless(members, "origin", pose.origin, Vec2());
        addUnless(members, "threshold", sprite.threshold, std::optional<int>());
        addUnless(members, "velocity", sprite.velocity, Vec2());
        addUnless(members, "collides", sprite.collides, true);
        addUnless(members, "blocksSight", sprite.blocksSight, false);
        if (sprite.door != Door::None)
            members.emplace_back("door", doorWords()[static_cast<int>(sprite.door) - 1]);
        addUnless(members, "group", sprite.group, QString());
        addUnless(members, "locked", sprite.locked, false);
        addUnless(members, "hidden", sprite.hidden, false);
        addUnless(members, "opacity", sprite.opacity, 1.0);
        return withUnknown(std::move(members), sprite.unknown);
    }

private:
    QString pathText(const FilePath& file) const {
        if (file.savedAbsolute || !folder_)
            return file.path;
        QString relative = folder_->relativeFilePath(file.path);
        // ".." leads out of the folder where the scene really is, which a link to that folder would hide.
        if (const QString real = relative.startsWith("../") ? folder_->canonicalPath() : QString(); !real.isEmpty())
            relative = QDir(real).relativeFilePath(file.path);
        return relative.startsWith("data:") ? "./" + relative : relative;
    }

    QString imageText(const ArtSource& source) {
        if (const auto* file = std::get_if<FileArt>(&source))
            return pathText(file->file);
        const auto* embedded = std::get_if<EmbeddedArt>(&source);
        if (embedded == nullptr || !embedded->uri.isEmpty())
            return embedded != nullptr ? embedded->uri : QString();
        QString& uri = uris_[embedded->image.cacheKey()];
        return uri.isEmpty() ? uri = pngDataUri(embedded->image) : uri;
    }

    void addArt(Json::Object& members, const ArtSource& art) {
        addUnless(members, "image", imageText(art), QString());
        if (const auto* file = std::get_if<FileArt>(&art)) {
            if (const auto& grid = file->grid)
                members.emplace_back("grid", Json::Object{{"cell", Point{grid->cellWidth, grid->cellHeight}},
                                                          {"margin", grid->margin},
                                                          {"spacing", grid->spacing}});
            addUnless(members, "frame", file->frame, QString());
        } else if (const auto* rows = std::get_if<RowsArt>(&art)) {
            members.emplace_back("rows", Json::Array(rows->rows.begin(), rows->rows.end()));
        } else if (const auto* shape = std::get_if<Shape>(&art)) {
            addShape(members, *shape);
        } else if (const auto* layer = std::get_if<LayerArt>(&art)) {
            members.emplace_back("levelFile", pathText(layer->file));
            addUnless(members, "level", layer->level, QString());
            members.emplace_back("layer", layer->layer);
        }
    }

    std::optional<QDir> folder_;
    std::map<qint64, QString> uris_;
};

Json::Object settingsJson(const Settings& settings) {
    Json::Object members;
    addUnless(members, "threshold", settings.threshold, std::optional<int>());
    members.insert(members.end(), {{"stride", settings.stride},
                                   {"step", settings.step},
                                   {"corners", cornerWords()[static_cast<int>(settings.corners)]},
                                   {"engine", factsOf(settings.engine).key}});
    return withUnknown(std::move(members), settings.unknown);
}

} // namespace

QByteArray sceneText(const Scene& scene, const QString& path) {
    JsonDocumentWriter document;
    document.add("hitscope", sceneFormat);
    document.add("settings", settingsJson(scene.settings));
    SceneWriter writer(path);
    document.beginArray("sprites");
    for (const Sprite& sprite : scene.sprites)
        document.addItem(writer.spriteJson(sprite));
    document.beginArray("pieces");
    for (const Piece& piece : scene.pieces)
        document.addItem(
            withUnknown({{"id", piece.id}, {"x", piece.position.x}, {"y", piece.position.y}}, piece.unknown));
    if (scene.lines) {
        document.beginArray("lines");
        for (const Line& line : *scene.lines)
            document.addItem(withUnknown({{"from", line.from}, {"to", line.to}}, line.unknown));
    }
    if (!scene.untestedGroups.empty()) {
        document.beginArray("untestedGroups");
        for (const auto& [one, other] : scene.untestedGroups)
            document.addItem(Json::Array{one, other});
    }
    if (!scene.expectations.empty())
        document.beginArray("expect");
    for (const Expectation& expected : scene.expectations) {
        const bool isPair = expected.question == Question::Touch;
        document.addItem(withUnknown({{isPair ? "pair" : "line", Json::Array{expected.a, expected.b}},
                                      {isPair ? "touch" : "sees", expected.answer}},
                                     expected.unknown));
    }
    for (const auto& [key, value] : withUnknown({}, scene.unknown))
        document.add(key, value);
    return document.finish();
}

void saveScene(const Scene& scene, const QString& path) {
    // What could not be opened again is not written.
    PixelBudget pixels;
    std::set<qint64> counted;
    for (const Sprite& sprite : scene.sprites)
        for (const ArtSource* source : {&sprite.art, &sprite.mask})
            if (const auto* art = std::get_if<EmbeddedArt>(source);
                art != nullptr && !art->image.isNull() && counted.insert(art->image.cacheKey()).second)
                pixels.spend(path, art->image.width(), art->image.height());
    const QByteArray text = sceneText(scene, path);
    if (text.size() > limits::fileBytes)
        throw InputError(path, {},
                         "it was not written: it would be past the limit of " + grouped(limits::fileBytes >> 20) +
                             " MB and not open again");
    writeFile(path, text);
}

Scene selfContained(const Scene& scene) {
    Scene copy = scene;
    std::map<const Picture*, EmbeddedArt> embedded;
    PixelBudget pixels;
    for (int index = 0; index < copy.sprites.size(); ++index) {
        Sprite& sprite = copy.sprites.edit(index);
        const auto refusal = [&](const QString& why) {
            return InputError({}, "sprite " + inQuotes(sprite.id), "it cannot be embedded: " + why);
        };
        const auto embed = [&](const Picture& picture) {
            if (std::max(picture.box().width, picture.box().height) > limits::side)
                throw refusal("a side is past the limit of " + grouped(limits::side) + " px for an image");
            EmbeddedArt& art = embedded[&picture];
            if (art.image.isNull()) {
                pixels.spend("a self-contained copy", picture.box().width, picture.box().height);
                art.image = picture.box().empty() ? blankImage(1, 1) : picture.read(picture.box());
            }
            return art;
        };
        if (sprite.loaded.failure)
            throw refusal(sprite.loaded.failure->text());
        if (std::holds_alternative<FileArt>(sprite.art) || std::holds_alternative<LayerArt>(sprite.art)) {
            sprite.art = embed(*sprite.loaded.picture);
            sprite.alphaRule = {};
        }
        if (std::holds_alternative<FileArt>(sprite.mask))
            sprite.mask = sprite.loaded.collision ? ArtSource(embed(*sprite.loaded.collision)) : ArtSource();
    }
    return copy;
}

} // namespace hitscope
