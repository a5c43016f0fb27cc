#pragma once

#include <hitscope/formats/format.h>
#include <hitscope/formats/image/compose.h>
#include <hitscope/formats/level/level.h>
#include <hitscope/formats/level/tile_layer.h>
#include <hitscope/formats/reading.h>
#include <hitscope/scene/walls.h>

namespace hitscope {

/// A number within the limit on coordinates.
double readLength(const JsonField& field, double fallback = 0);
/// The editor's id of a layer or object, from a number or a text; empty when it is neither.
QString readEditorId(const JsonField& field);
/// "#rrggbb" or "#aarrggbb", with or without the sign.
std::optional<QRgb> readHexColour(const JsonField& field);

/// Whether a property or tag of this name marks a tile or a layer as solid.
bool meansSolid(const QString& name);

/// Hands out each name once: "Walls", then "Walls 2".
class UniqueNames {
public:
    QString take(const QString& wanted);

private:
    QSet<QString> taken_;
    QHash<QString, int> repeats_;
};

struct LayerInfo {
    /// The key of its group, if it is in one.
    QString group{};
    QString name{};
    LayerKind kind = LayerKind::Tiles;
    bool visible = true;
    double opacity = 1;
    /// What the file itself says of its role, which then is not guessed.
    std::optional<LayerRole> role{};
    QString editorId{};
    /// How many cells it fills, and what share of the level that is.
    std::size_t cells = 0;
    double filled = 0;
    CollisionFilter filter{};
    /// As in `LevelLayer::depths`, for a layer that is one sprite.
    std::optional<std::int64_t> depth{};
    /// `Physics::fixed` of its sprites.
    std::optional<bool> fixed{};
};

/// What an object in a layer is called, and whether it shows.
struct ObjectInfo {
    QString id{};
    bool visible = true;
    double opacity = 1;
    /// Fixed parts of the level are not tested against each other or its layers.
    bool isFixed = true;
    Door door = Door::None;
    QRgb colour = Shape{}.colour;
    /// Its id in the level's editor; empty where it has none.
    QString editorId{};
    /// Its place in its layer's list in the file.
    int index = 0;
    /// When unset, the object takes its layer's filter.
    std::optional<CollisionFilter> filter{};
    std::optional<std::int64_t> depth{};
    WallRule wall{};
};

/// What the readers of all level formats share. Things are added to the layer that was begun last.
class LevelBuilder {
public:
    /// `level` is what sprites save to find this level again: empty for a file that can hold only
    /// one.
    LevelBuilder(QString path, QString level, ReadContext& reading)
        : path_(std::move(path)), levelName_(std::move(level)), reading_(reading) {}

    ReadContext& reading() { return reading_; }
    void warn(const QString& cause) { reading_.warn(path_, cause); }
    /// Says that the current layer lacks something that could not be read.
    void noteUnread(const Problem& problem);
    /// The same for a cause in the level's own file, with a warning.
    void warnOfUnread(const QString& cause);
    /// Each counts against a limit and throws InputError past it. Call it before allocating.
    void spendCells(std::int64_t count) {
        cells_ += count;
        checkCount(path_, cells_, limits::levelCells, "cell");
    }
    void spendTiles(std::int64_t count) {
        tiles_ += count;
        checkCount(path_, tiles_, limits::levelTiles, "tile");
    }
    void spendDistinctTile() {
        ++distinctTiles_;
        checkCount(path_, distinctTiles_, limits::distinctTiles, "different tile");
    }
    void spendPixels(int width, int height) { reading_.pixels().spend(path_, width, height); }
    /// Replaces the tile's image by a flipped copy.
    void flip(TileImage& tileImage, Flips flips);

    /// Rasterises polygons and paths by pixel centres. Their points are relative to where the tile
    /// is placed.
    TileImage rasterise(const std::vector<Ring>& polygons, const std::vector<Ring>& paths = {});
    /// The same for a cell, which is drawn once for all layers.
    TileImage rasteriseCell(const Ring& outline);

    /// The side of a grid square. Of several, the first counts.
    void setGridSquareIfUnset(double side) { level_.square = level_.square.value_or(side); }
    void beginLayer(const LayerInfo& info);
    const CollisionFilter& layerFilter() const { return layerInfos_.back().filter; }
    /// The layer's one sprite. It covers `frame`, and all its tiles unless they are clipped;
    /// `pose` places the point from which their positions count.
    void addTiles(TileLayer tiles, const Box& frame, Pose pose);
    /// `image`, with its top-left at `offset`, repeated over `area`, which is measured from there.
    void addRepeated(const QImage& image, const Box& area, Vec2 offset, QRgb tint = 0xffffffff);
    void addImage(const PicturePtr& picture, const Pose& pose);
    /// `make` is called once for each `tileName`. Gives the picture's box, for the pose to be
    /// worked out from.
    Box tileBox(const QString& tileName, const std::function<PicturePtr()>& make);
    /// `read` is called once for each `tileName`.
    void setTileObjectShapes(const QString& tileName, const std::function<Hitboxes()>& read);
    void addTileObject(const ObjectInfo& info, const QString& tileName, const Pose& pose);
    /// An object with frames and hitboxes. `pose` has the whole scale.
    void addArtObject(const ObjectInfo& info, const FileArt& source,
                      const std::shared_ptr<const Art>& art, int frame, const Pose& pose);
    /// A rectangle or ellipse, turned about its top-left.
    void addBox(const ObjectInfo& info, ShapeKind kind, Vec2 position, Vec2 size,
                double rotation = 0);
    /// A wall or polygon.
    void addOutline(const ObjectInfo& info, ShapeKind kind, const std::vector<Vec2>& points,
                    double thickness = wallThickness);
    /// `piece` has its size, team and view.
    void addPiece(const ObjectInfo& info, Vec2 position, Piece piece = {});

    /// With no names, the level takes the file's.
    Level finish(const Box& bounds, const QStringList& levelNames = {});

private:
    void addSprite(const ObjectInfo& info, ArtSource art, LoadedArt loaded, const Pose& pose);
    LevelSource registerSource(const ObjectInfo& info);
    bool checkCoordinates(const QString& id, const std::vector<Vec2>& points);

    QString path_;
    QString levelName_;
    ReadContext& reading_;
    Level level_;
    std::vector<LayerInfo> layerInfos_;
    UniqueNames keys_;
    UniqueNames editorIds_;
    std::vector<std::pair<Ring, TileImage>> cellImages_;
    std::int64_t cells_ = 0;
    std::int64_t tiles_ = 0;
    std::int64_t points_ = 0;
    int distinctTiles_ = 0;
    int sprites_ = 0;
    int pieces_ = 0;
};

/// Fills in each layer's guess. `infos` are theirs, in the same order. A shape that covers most
/// of the `map` and is no wall gets a layer of its own, unless it is alone on its layer.
void guessRoles(std::vector<LevelLayer>& layers, const std::vector<LayerInfo>& infos,
                const Box& map);

/// Throws InputError, with the nearest name, unless `name` is empty or one of `names`.
int findLevelIndex(const QStringList& names, const QString& name, const QString& path);

} // namespace hitscope
