#include "targets.h"

#include <support/fixtures.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/godot/export/scene_export.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/physics_editor/body_writer.h>
#include <hitscope/formats/tiled/tileset_writer.h>
#include <hitscope/formats/trace/trace_parser.h>
#include <hitscope/formats/unity/meta_writer.h>
#include <hitscope/io/text.h>
#include <hitscope/paint/flatten.h>
#include <hitscope/studies/audit/accepted.h>
#include <hitscope/studies/audit/frame_audit.h>

#include <QFile>

#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/geometry/coverage.h>
#include <hitscope/geometry/overlap.h>
#include <hitscope/scene/hitbox_edits.h>

#include <hitscope/formats/godot/text_resource.h>
#include <hitscope/maps/map_export.h>
#include <hitscope/studies/record/recording.h>
#include <hitscope/studies/replay/trace_file.h>
#include <stdexcept>

namespace hitscope::test {
namespace {

/// Of an input's frames or sprites, only the first are drawn, to keep each run short.
constexpr int mostDrawn = 12;

void demand(bool holds, const char* promise) {
    if (!holds)
        throw std::logic_error(promise);
}

void readCorners(const Picture& picture) {
    const Box& box = picture.box();
    for (const Box& corner : {Box{0, 0, 24, 24}, Box{box.width - 24, box.height - 24, 24, 24}}) {
        const Box part = intersection(corner, box);
        if (part.empty())
            continue;
        const QImage image = picture.read(part);
        demand(image.format() == QImage::Format_ARGB32 && image.size() == toRect(part).size(),
               "a part has its size");
        for (int y = 0; y < part.height && !picture.mayShow(part); ++y)
            demand(std::none_of(texelRow(image, y), texelRow(image, y) + part.width,
                                [](QRgb texel) { return qAlpha(texel) != 0; }),
                   "mayShow hides nothing");
    }
}

void exerciseArt(const QString& path, const QByteArray& /*input*/) {
    classifyFile(path);
    const Art art = readArt(path);
    demand(!art.frames.empty(), "art has a frame");
    for (int index = 0; index < std::min<int>(mostDrawn, std::ssize(art.frames)); ++index) {
        demand(frameIndex(art, art.frames[index].name) == index, "a frame is found by its name");
        readCorners(*art.frames[index].picture);
        if (art.frames[index].picture->box().area() <= 4096)
            auditFrame(art.frames[index], ArtUse::Sprite, {});
    }
    for (const Animation& animation : art.animations)
        for (const int frame : animation.frames)
            demand(frame >= 0 && frame < std::ssize(art.frames), "an animation's frames exist");
}

void useScene(const Scene& scene, const QString& path, ArtLibrary& library) {
    const QByteArray saved = sceneText(scene, path);
    try {
        demand(sceneText(parseScene(saved, path, library).scene, path) == saved,
               "a scene saves as it opened");
    } catch (const InputError& error) {
        throw std::logic_error(std::string("a saved scene opens again: ") + error.what());
    }
    const PreparedScene prepared(scene);
    for (int index = 0; index < std::min(mostDrawn, scene.sprites.size()); ++index)
        if (const Raster& raster = prepared.rasters()[index]; raster.picture()) {
            readCorners(*raster.picture());
            raster.texelAt(raster.box().centre());
        }
}

void exerciseLevel(const QString& path, const QByteArray& input) {
    if (classifyFile(path) != FileKind::Level)
        return exerciseArt(path, input);
    ArtLibrary library;
    useScene(importLevel(library, path).scene, path, library);
}

/// A scene is imported, moved about and exported. A TileSet is read as art.
void exerciseGodotLevel(const QString& path, const QByteArray& input) {
    if (!input.contains("[node"))
        return exerciseArt(path, input);
    ArtLibrary library;
    Scene scene = importLevel(library, path).scene;
    useScene(scene, path, library);
    for (int index = 0; index < std::min(mostDrawn, scene.sprites.size()); ++index)
        scene.sprites.edit(index).pose.position.x /= 2;
    const ExportedMap moved =
        exportMap(PreparedScene(scene), godot::godotLevelWriter, path, library);
    try {
        godot::parseTextResource(moved.bytes, path);
    } catch (const InputError& error) {
        throw std::logic_error(std::string("an exported level parses: ") + error.what());
    }
}

QByteArray withGodotShapes(const QByteArray& text, const QString& path, NewShapes& shapes) {
    return godot::godot3Writer.withShapes(text, path, shapes);
}

void exerciseScene(const QString& path, const QByteArray& input) {
    ArtLibrary library;
    useScene(parseScene(input, path, library).scene, path, library);
}

void exerciseHitboxes(const QString& path, const QByteArray& input) {
    Problems warnings;
    const HitboxSheet sheet = parseHitboxes(input, path, warnings);
    try {
        const QByteArray saved = hitboxesText(sheet);
        demand(hitboxesText(parseHitboxes(saved, path, warnings)) == saved,
               "hitboxes save as they opened");
    } catch (const InputError& error) {
        throw std::logic_error(std::string("saved hitboxes open again: ") + error.what());
    }
    Bitmap solid(8, 8);
    solid.fill({1, 1, 5, 5});
    for (const HitboxFrame& frame :
         std::span(sheet.frames).first(std::min<std::size_t>(sheet.frames.size(), mostDrawn))) {
        demand(
            std::isfinite(measureCoverage(solid, collectShapesForArt(frame.shapes, true)).wrong()),
            "shapes can be measured");
        if (!frame.shapes.empty())
            meet({frame.shapes.front().shape}, {frame.shapes.back().shape});
    }
}

/// Shapes are read from it, and put back: its own, none, and others.
template <QByteArray (*withShapes)(const QByteArray&, const QString&, NewShapes&)>
void exerciseEngineFile(const QString& path, const QByteArray& input) {
    Problems warnings;
    const HitboxSheet sheet = readHitboxes(path, warnings);
    if (sheet.hasShapes() && std::ssize(sheet.frames) <= mostDrawn) {
        NewShapes others{.frames = sheet.frames};
        others.frames.front().shapes = {{HitShape(HitShapeKind::Circle, {1, 2, 3}), "new"}};
        for (NewShapes shapes :
             {NewShapes{.frames = sheet.frames}, NewShapes{.clears = true}, others})
            try {
                withShapes(input, path, shapes);
            } catch (const std::invalid_argument&) {
                // `exportShapes` makes a refusal of this.
                continue;
            } catch (const InputError& error) {
                demand(!error.problem().cause.isEmpty(), "a refusal gives its cause");
            }
    }
    exerciseArt(path, input);
}

void exerciseAccepted(const QString& path, const QByteArray& /*input*/) {
    const ArtFinding finding{
        path + ".png", "run", {.kind = ArtFaultKind::Stray, .at = Box{1, 2, 3, 4}}};
    acceptFindings(path, {&finding, 1}, {});
    demand(AcceptedFindings(path, {}).holds(finding), "what is accepted is held");
    restoreFinding(path, finding, {});
    demand(!AcceptedFindings(path, {}).holds(finding), "what is restored is not held");
}

void exerciseTrace(const QString& path, const QByteArray& input) {
    const QByteArray bytes = toUtf8(input);
    const std::string_view text(bytes.constData(), bytes.size());
    TraceParser whole(path);
    whole.feed(text);
    const Trace trace = whole.finished();
    for (const TraceRow& row : trace.rows)
        demand(row.id < trace.ids.size() && row.frame < trace.frames.size() &&
                   row.hitList < trace.hitLists.size() &&
                   std::isfinite(row.position.x + row.position.y),
               "a row is whole");
    try {
        TraceParser inPieces(path);
        const std::size_t step = text.size() / 5 + 1;
        for (std::size_t at = 0; at < text.size(); at += step)
            inPieces.feed(text.substr(at, step));
        demand(inPieces.finished().rows.size() == trace.rows.size(),
               "a trace reads the same in pieces");
    } catch (const InputError& error) {
        throw std::logic_error(std::string("a trace is read in pieces too: ") + error.what());
    }
}

void exerciseGameLog(const QString& path, const QByteArray& /*input*/) {
    const QTemporaryDir folder;
    const RecordingSummary summary = convertGameLog(path, {folder.path()});
    try {
        ArtLibrary library;
        const LoadedScene loaded = loadScene(summary.scenes.front().path, library);
        const auto replay = TraceFile(summary.trace).update(loaded.scene, library);
        demand(replay->trace().rows.size() == summary.rows, "a recording has all its rows");
    } catch (const InputError& error) {
        throw std::logic_error(std::string("a recording opens: ") + error.what());
    }
}

} // namespace

QStringList FuzzTarget::names() {
    return {"images", "atlases",  "tiled",    "levels",       "scenes",
            "traces", "hitboxes", "godot",    "unity",        "gamemaker",
            "bodies", "tilesets", "accepted", "godot-levels", "game-logs"};
}

FuzzTarget::FuzzTarget(const QString& name)
    : exercise_(std::array{exerciseArt, exerciseArt, exerciseLevel, exerciseLevel, exerciseScene,
                           exerciseTrace, exerciseHitboxes, exerciseEngineFile<withGodotShapes>,
                           exerciseEngineFile<unity::withShapes>, exerciseArt,
                           exerciseEngineFile<physics_editor::withShapes>,
                           exerciseEngineFile<tiled::withShapes>, exerciseAccepted,
                           exerciseGodotLevel, exerciseGameLog}
                    .at(names().indexOf(name))) {
    copyFixtures(name, folder_);
    // A .meta file is named after its image.
    path_ = folder_.path(name == "unity" ? "tiles.png.meta" : "input");
    if (name == "godot-levels")
        path_ += ".tscn";
}

bool FuzzTarget::accepts(const QByteArray& input) const {
    // Not through writeFile, which waits for the disk.
    QFile file(path_);
    demand(file.open(QIODevice::WriteOnly) && file.write(input) == input.size() && file.flush(),
           "the input is written");
    file.close();
    try {
        exercise_(path_, input);
        return true;
    } catch (const InputError& error) {
        demand(!error.problem().cause.isEmpty(), "a refusal gives its cause");
        return false;
    }
}

} // namespace hitscope::test
