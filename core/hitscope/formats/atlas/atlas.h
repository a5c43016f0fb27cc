#pragma once

#include <hitscope/formats/format.h>
#include <hitscope/formats/image/compose.h>
#include <hitscope/formats/reading.h>
#include <hitscope/scene/frames.h>

#include <QPolygonF>

namespace hitscope {

/// Where one frame lies on a page, and how it was trimmed and turned to get there.
struct Region {
    /// On the page, as it is stored.
    Box stored{};
    /// The flips that turn the stored texels upright.
    Flips flips{};
    /// The position of the upright texels in the untrimmed frame.
    Point offset{};
    int width = 0;
    int height = 0;
    /// For a frame packed as a polygon, the triangles that are its own, in the untrimmed frame.
    QList<QPolygonF> triangles{};

    /// The part of the untrimmed frame that the stored texels cover.
    Box uprightBox() const;
};

struct FramePlace {
    int page = 0;
    QSize pageSize{};
    Region region{};
};

constexpr Flips undoClockwise{.diagonal = true, .vertical = true};
constexpr Flips undoCounterClockwise{.diagonal = true, .horizontal = true};

/// The region of a frame that was not trimmed.
inline Region makeUntrimmedRegion(const Box& stored, Flips flips = {}) {
    const Point size =
        flips.diagonal ? Point{stored.height, stored.width} : Point{stored.width, stored.height};
    return {stored, flips, {}, size.x, size.y};
}

/// A view of the page: it copies no texel until it is read.
PicturePtr makeRegionPicture(const QImage& page, Region region);

/// Gathers the frames of an atlas, page by page.
class AtlasBuilder {
public:
    explicit AtlasBuilder(ReadContext& reading) : reading_(reading) {}

    /// `reference` is written in `file`, and `statedSize` is empty when that gives none.
    void openPage(const QString& reference, const QString& file, QSize statedSize, bool isOnlyPage);
    Frame& add(const QString& name, Region region);
    Art& art() { return art_; }
    /// When the file names no animations, frames such as "walk_1" and "walk_2" make them.
    Art finish(const QString& file);

private:
    ReadContext& reading_;
    QString file_;
    QImage page_;
    int pages_ = 0;
    Art art_{.hasAlpha = false};
};

/// "walk" for "walk_02.png"; nothing for a name that does not end in a number.
std::optional<QString> parseSequenceName(const QString& frameName);

} // namespace hitscope
