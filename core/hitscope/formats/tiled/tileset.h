#pragma once

#include <hitscope/formats/level/level_builder.h>
#include <hitscope/formats/tiled/tile_shapes.h>

#include <map>

namespace hitscope::tiled {

/// A map, tileset or template. XML comes back in the shape of Tiled's JSON, so that one reader
/// serves both.
JsonFile parseDocument(const QByteArray& bytes, const QString& path, ReadContext& reading);

/// A tile's number in a map, with its flips in the top four bits.
struct Gid {
    std::uint32_t bits = 0;

    int number() const { return static_cast<int>(bits & 0x0fffffff); }
    Flips flips() const { return {(bits >> 29 & 1) != 0, bits >> 31 != 0, (bits >> 30 & 1) != 0}; }
    /// On a hexagonal map the diagonal bit and the one below it turn the tile instead.
    int hexDegrees() const {
        return static_cast<int>(60 * (bits >> 29 & 1) + 120 * (bits >> 28 & 1));
    }
};

Gid readGid(const JsonField& field);

/// The image of a tileset, a tile or an image layer, with its transparent colour applied. Null when
/// there is none.
QImage readReferencedImage(const JsonField& owner, ReadContext& reading);
/// Why the image that it names is not there; nothing when it is, or it names none.
std::optional<Problem> findImageProblem(const JsonField& owner, ReadContext& reading);

class Tileset {
public:
    /// `definition` must outlive it.
    Tileset(const JsonField& definition, ReadContext& reading);

    /// Its image and part, or those of its animation's first frame. Nothing when the tileset has no
    /// such tile. The image is null when it is missing.
    const std::optional<TileImage>& tile(int id) const;
    std::vector<int> tileIds() const;
    /// The tile's class, which a tile object without a class inherits.
    QString tileClassName(int id) const;
    /// Why the tile's image is missing.
    std::optional<Problem> findMissingImage(int id) const;
    /// The tile's entry in the "tiles" list; an absent field if it has none.
    JsonField tileEntry(int id) const;
    std::vector<TileObject> readCollisionObjects(int id, ShapeCollector& shapes) const;
    /// Whether a property such as "collides" is set on it.
    bool isFlagged(int id) const;
    int tileImageHeight(int id) const;
    const JsonField& definition() const { return definition_; }

    QString name;
    Point offset;
    /// Where a tile object's position lies, as a share of its size. Unset, the map's orientation
    /// decides.
    std::optional<Vec2> alignment;
    bool fitsGrid = false;
    bool keepsAspect = false;

private:
    std::optional<TileImage> readTile(int id) const;

    int shownTile(int id) const;

    JsonField definition_;
    ReadContext& reading_;
    std::optional<Problem> imageProblem_;
    QImage sheet_;
    Grid grid_;
    int columns_ = 0;
    int rows_ = 0;
    std::map<int, JsonField> details_;
    /// A collection's images are read only when a tile is used.
    mutable std::map<int, std::optional<TileImage>> used_;
};

/// A tileset's file as art, with a frame for each tile.
Art readTilesetArt(const QByteArray& bytes, const QString& path, ReadContext& reading);

/// The tilesets and templates of one map, each read once.
class TilesetCache {
public:
    /// By first gid.
    using Tilesets = std::map<int, const Tileset*>;

    explicit TilesetCache(ReadContext& reading) : reading_(reading) {}

    /// Each entry holds a first gid, and a tileset or its path.
    Tilesets tilesets(const std::vector<JsonField>& entries);
    JsonField document(const JsonField& reference, const QString& noun);
    /// The gid's tileset, or null, and its tile's id there.
    static std::pair<const Tileset*, int> find(const Tilesets& tilesets, Gid gid);

private:
    ReadContext& reading_;

    std::map<QString, JsonFile> documents_;
    std::map<const Json*, Tileset> tilesets_;
    UniqueNames names_;
};

} // namespace hitscope::tiled
