#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/scene/scene.h>

#include <map>

namespace hitscope {

class ReadContext;

enum class LayerKind { Tiles, IntGrid, Image, Objects, Walls, Doors };

/// "tiles", "IntGrid", …
QString layerKindName(LayerKind kind);
/// "its tiles' shapes", …
QString solidByPhrase(SolidBy way);

struct LevelLayer {
    /// Unique in its level: its name after those of its groups, as in "Town/Walls".
    QString key{};
    QString name{};
    LayerKind kind = LayerKind::Tiles;
    bool visible = true;
    /// Its role, as guessed from its name, its kind and the other layers.
    LayerRole guess{};
    /// Placed and loaded, but with no role yet, and with ids that may repeat.
    std::vector<Sprite> sprites{};
    std::vector<Piece> pieces{};
    /// Both as `ImportedLayer` keeps them.
    QMap<QString, QString> stamps{};
    QString editorId{};
    /// The ways in which it can be solid. Empty for all but tile layers.
    std::vector<SolidBy> ways{};
    /// Neither its name nor the file tells what it is for.
    bool isUnsure = false;
    /// Why it lacks something that its file gives it, such as objects whose image is missing.
    std::optional<Problem> unreadPart{};
    /// Its place among the file's layers, and that of each object in the file's layer, by
    /// `LevelSource::object`.
    int index = 0;
    QHash<QString, int> objectIndices{};
    /// Where a level draws its layers' sprites mixed: one for each sprite, larger for those in
    /// front. Otherwise empty.
    std::vector<std::int64_t> depths{};
};

/// A ray that the game casts, whose mask may be the layers that block sight.
struct LevelRay {
    QString name{};
    std::uint32_t mask = 0;
    /// Whether its name says so.
    bool isForSight = false;
};

/// One level of a Tiled, LDtk, Universal VTT or Godot file.
struct Level {
    /// The names of all the file's levels. A single unnamed level takes the file's name.
    QStringList levelNames{};
    QString name{};
    /// What a scene saves to find it again: the name, or nothing for a file that can hold only one
    /// level.
    QString savedName{};
    /// The picture that the level's own editor exports.
    Box bounds{};
    /// Back to front.
    std::vector<LevelLayer> layers{};
    /// By `LayerArt::layer`: a layer's key, or the name of a tile that objects show.
    QHash<QString, PicturePtr> pictures{};
    /// Every file that was read for it, as absolute paths.
    QStringList files{};
    Problems warnings{};
    /// What is solid of a tile layer in every way but by pixels, in the box of its picture.
    QHash<QString, std::map<SolidBy, PicturePtr>> solids{};
    /// The shapes of the tiles that objects show, by their names in `pictures`. Null for one that
    /// has none.
    QHash<QString, HitboxSheetPtr> tileObjectShapes{};
    /// By layer key: why its pixels are not the level's, and cannot be tested.
    QHash<QString, Problem> missingArt{};
    /// The side of a grid square.
    std::optional<double> square{};
    /// An open door stays one on a layer that blocks no sight, where otherwise it is a window.
    bool hasSeeThroughDoors = false;
    /// How the programs that load it test sight, where the format tells.
    std::optional<SightTest> sight{};
    /// The engine whose file it is. Its shapes then decide what collides and what blocks sight.
    std::optional<Engine> engine{};
    LayerNames layerNames{};
    /// One for each mask.
    std::vector<LevelRay> rays{};
    /// By `FileArt::node`. A tile layer's is its tile set, and is also found by the layer's key.
    QHash<QString, std::shared_ptr<const Art>> nodeArt{};
};

/// The keys of the layers of light occluders begin with this.
inline QString occluderGroup() {
    return "Light occluders";
}
inline QString movingBodiesLayer() {
    return "Moving bodies";
}

/// Each sprite of the level with its layer, back to front.
std::vector<std::pair<const LevelLayer*, const Sprite*>> listBackToFront(const Level& level);

/// For a layer whose tiles' image is missing: the plain cells that show in their place, with no
/// solid pixel.
LoadedArt makePlaceholderArt(const PicturePtr& cells, const Problem& missing);
/// What is solid of a layer in any way but by pixels. Throws InputError for what is no tile layer.
PicturePtr getLayerSolidPicture(const Level& level, const QString& key, SolidBy way);

/// An empty `name` means the file's first level. Throws InputError. `ArtLibrary::level` keeps the
/// result.
Level readLevel(const QString& path, const QString& name = {}, const Progress& progress = {});
Level readLevel(const QString& path, const QString& name, ReadContext& reading);

/// Whether it blocks sight on a layer with this role. A sensor never does.
inline bool blocksSightInRole(const Sprite& sprite, const LayerRole& role) {
    return role.blocksSight && !sprite.physics.filter.isSensor;
}

} // namespace hitscope
