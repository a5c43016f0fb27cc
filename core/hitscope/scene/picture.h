#pragma once

#include <hitscope/pixel/geometry.h>

#include <QImage>
#include <QStringList>

#include <memory>
#include <optional>
#include <vector>

namespace hitscope {

struct Hitbox;
class TileShapes;

/// A tile at its place in a layer.
struct PlacedTile {
    Point cell{};
    /// Such as "tile 12 of dungeon". Empty where cells hold only a value.
    QString name{};
    /// How many cells of the layer hold it, flipped or not.
    int uses = 0;
};

/// The texels of one frame, shape or tile layer. It never changes, and any thread may read it.
/// A picture can be far larger than an image, so callers ask for parts.
class Picture {
public:
    Picture(int width, int height) : box_{0, 0, width, height} {}
    virtual ~Picture() = default;

    const Box& box() const { return box_; }
    /// The texels of `part`, which lies within `box()`, as Format_ARGB32 (not premultiplied).
    virtual QImage read(const Box& part) const = 0;
    /// All texels, when they are in memory anyway.
    virtual const QImage* whole() const { return nullptr; }
    /// False only when `part` is surely transparent, so that empty space costs nothing.
    virtual bool mayShow(const Box& /*part*/) const { return true; }
    /// In a tile layer, the tile that shows at this texel, or else the one that is transparent
    /// there.
    virtual std::optional<PlacedTile> tileAt(Point /*texel*/) const { return std::nullopt; }
    /// In a tile layer, the geometry of what this picture shows as solid. Where that is the tiles'
    /// own pixels, it is their cells.
    virtual const TileShapes* tileShapes() const { return nullptr; }
    /// The geometry of a drawn shape, or a wall's centre line. Null when it has none, as a polygon
    /// that crosses itself.
    virtual const std::vector<Hitbox>* drawnShapes(bool /*asCentreLine*/) const { return nullptr; }

private:
    Box box_;
};

using PicturePtr = std::shared_ptr<const Picture>;

constexpr QRect toRect(const Box& box) {
    return {box.x, box.y, box.width, box.height};
}
constexpr Box toBox(const QRect& rect) {
    return {rect.x(), rect.y(), rect.width(), rect.height()};
}

/// A transparent Format_ARGB32 image. Throws std::bad_alloc where QImage would come back null.
QImage blankImage(int width, int height);
/// Overwrites texels without blending, so that every channel stays exact. Both images are
/// Format_ARGB32.
void copyTexels(QImage& target, const QImage& source, Point at);
inline const QRgb* texelRow(const QImage& image, int y) {
    return reinterpret_cast<const QRgb*>(image.constScanLine(y));
}
inline QRgb* editTexelRow(QImage& image, int y) {
    return reinterpret_cast<QRgb*>(image.scanLine(y));
}

PicturePtr imagePicture(QImage image);
/// `#` is opaque and `.` is transparent; short rows are padded.
PicturePtr rowsPicture(const QStringList& rows);

/// How art without an alpha channel gets one.
struct AlphaRule {
    /// Texels of this colour become transparent.
    std::optional<QRgb> colourKey{};
    /// Alpha is multiplied by brightness, so black is clear and white is solid.
    bool brightness = false;

    friend bool operator==(const AlphaRule&, const AlphaRule&) = default;
};

PicturePtr withAlphaRule(PicturePtr art, const AlphaRule& rule);
/// The colours of `art` under the alpha of `mask`, top-left on top-left.
PicturePtr withMask(PicturePtr art, PicturePtr mask);
/// The most opaque texel of the frames at each place, within `box`. Nothing is read until it is
/// asked for.
PicturePtr overlayFrames(std::vector<PicturePtr> frames, const Box& box);
/// Whether every texel has alpha 255. Pictures too large to look through count as not opaque.
bool isOpaque(const Picture& picture);

} // namespace hitscope
