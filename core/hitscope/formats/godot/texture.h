#pragma once

#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/formats/godot/project.h>

class QPainter;

namespace hitscope::godot {

struct Texture {
    QImage page{};
    /// It has no size while that is unknown.
    Region region{};
    QString name{};
    /// The same for references to one resource. Empty for no texture at all.
    QString key{};
    /// Why there is no page.
    std::optional<Problem> failure{};

    Vec2 size() const { return toVec({region.width, region.height}); }
    QImage toImage() const;
};

/// Reads each texture once, at the size that its .import file gives it.
class TextureReader {
public:
    explicit TextureReader(Project& project) : project_(project) {}

    Texture read(const Value& reference, int depth = 0);

private:
    Texture readImage(const QString& path, const QString& referrer);
    Texture readAtlasPart(const Resource& atlas, int depth);

    Project& project_;
    QHash<QString, Texture> known_;
};

/// The position and the size of a Rect2; both zero for null.
std::pair<Vec2, Vec2> readRect(const Value& rect);
/// Rounded to whole texels. Throws InputError past the limit on a side.
Box readTexelRect(const Value& rect);
Region cropRegion(const Region& whole, const Box& part);
/// White for null.
QRgb readColour(const Value& colour);

/// A picture that is painted a part at a time, when that is read. Any thread may call `paint`.
PicturePtr makePaintedPicture(const Box& box, std::function<void(QPainter&)> paint);

} // namespace hitscope::godot
