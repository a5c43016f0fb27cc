#include <hitscope/formats/godot/export/scene_export.h>
#include <hitscope/formats/godot/level/level_reader.h>
#include <hitscope/formats/godot/level/tile_set.h>
#include <hitscope/formats/godot/scene_art.h>

#include <QRegularExpression>

namespace hitscope {
namespace {

Art readGodotArt(const QByteArray& bytes, const QString& path, ReadContext& reading) {
    godot::Project project(path, reading);
    const godot::TextResource& file = project.parse(bytes, path);
    godot::SpriteReader sprites(project);
    if (const std::optional<godot::TileSet> tileSet =
            godot::readTileSetFile(file, project, sprites.textures()))
        return godot::buildTileSetArt(*tileSet, path, project);
    const godot::NodeTree tree(project, file, godot::RootPosition::AtOrigin);
    const auto hasCells = [](const godot::Node& node) {
        return node.isTileMap() &&
               (node["tile_map_data"] || node["tile_data"] || node["layer_0/tile_data"]);
    };
    if (std::ranges::any_of(tree.nodes(), hasCells)) {
        const QString cause = "it is a level, and as art it has no tiles; open it in the window, "
                              "or use hitscope-cli import";
        if (!reading.onlyShapes && std::ranges::none_of(tree.nodes(), godot::isSprite))
            throw InputError(path, {}, cause);
        reading.warn(path, cause);
    }
    return godot::readCharacterArt(tree, sprites);
}

} // namespace

extern const Format godotFormat{.title = "a Godot scene",
                                .kinds = {FileKind::Art, FileKind::Level},
                                .sniff =
                                    [](const FileSample& file) {
                                        static const QRegularExpression start(
                                            R"(^(;.*\n\s*){0,100}+\[gd_(scene|resource)\b)");
                                        return file.head.contains(start);
                                    },
                                .suffixes = "tscn",
                                .readArt = readGodotArt,
                                .readLevel = godot::readGodotLevel,
                                .holds = ArtContent::Shapes,
                                .shapeWriters = {&godot::godot3Writer, &godot::godot4Writer},
                                .mapWriters = {&godot::godotLevelWriter}};

extern const Format godotProjectFormat{
    .title = "a Godot project",
    .sniff =
        [](const FileSample& file) {
            static const QRegularExpression start(R"(^(;.*\n\s*){0,100}+config_version *=)");
            return file.head.contains(start);
        },
    .advice = "open it in the window, or list its levels with hitscope-cli import --list"};

extern const Format binaryGodotFormat{
    .title = "a binary Godot resource",
    .sniff =
        [](const FileSample& file) {
            return file.bytes.startsWith("RSRC") || file.bytes.startsWith("RSCC");
        },
    .advice = "that is not read, so save it in Godot as a .tscn or .tres"};

} // namespace hitscope
