#pragma once

#include <hitscope/pixel/mask.h>
#include <hitscope/raster/collider_geometry.h>

#include <functional>

namespace hitscope {

class Placement;
class RasterCache;

/// How the canvas shows pixels: as drawn, alpha as grey, or solid against clear.
enum class Look { Art, Alpha, Mask };

/// A sprite as world pixels. Making one renders nothing: its box is cut in chunks, and each is
/// rendered when it is first asked for. All boxes and points here are in world pixels.
class Raster {
public:
    static constexpr int chunkSide = 512;

    Raster() = default;
    /// The sprite's collision pixels. The sprite is within the limits (see `describeBrokenLimit`).
    Raster(const Sprite& sprite, const Settings& settings, std::shared_ptr<RasterCache> cache);

    /// The same placing of another picture of the same size, such as the sprite's art.
    Raster showing(PicturePtr picture) const;
    Raster moved(Point by) const;
    Raster withThreshold(int threshold) const;
    void setThreshold(int threshold) { threshold_ = threshold; }
    /// Where the engine puts it to test it against `other`. Only Flixel, which truncates their
    /// offset to whole pixels, moves it.
    Raster against(const Raster& other) const;
    Point shiftAgainst(const Raster& other) const;

    const Box& box() const { return box_; }
    int threshold() const { return threshold_; }
    const PicturePtr& picture() const { return picture_; }

    /// What the game collides with, when it does not sample.
    const ColliderGeometry& geometry() const { return extras().geometry; }
    /// As in `Sprite`, when the game does not sample.
    const std::optional<Vec2>& travel() const { return extras().travel; }
    /// The shapes of its frame, when that is what the game tests; otherwise null.
    const Hitboxes* shapes() const { return extras_ ? extras_->geometry.shapes.get() : nullptr; }
    /// What places its geometry: the sprite's own pose, which no engine rounds.
    Pose shapePose() const;
    /// The pixels that block sight: its own, or those of its shapes on the scene's sight layers.
    const Raster& obstacle() const {
        return extras_ && extras_->obstacle ? *extras_->obstacle : *this;
    }
    /// The bounding box of its pixels and its geometry, apart from half-planes.
    Box reach() const { return extras_ ? boxWithShapes() : box_; }
    /// The same with them.
    Box broadPhaseBox() const;
    /// Its picture at (0, 0), neither turned nor scaled, so that pixels are texels.
    Raster unposed() const;
    /// Whether both have the same solid pixels in their boxes. A false answer may be wrong; a true
    /// one never is.
    bool hasSamePixels(const Raster& other) const {
        return picture_ == other.picture_ && threshold_ == other.threshold_ &&
               ((isOneToOne_ && other.isOneToOne_) ||
                (pose_ == other.pose_ && engine_ == other.engine_));
    }
    /// The texel that the pixel shows, if it shows one.
    std::optional<Point> texelAt(Point pixel) const;
    QRgb colourAt(Point pixel) const;
    bool solidAt(Point pixel) const { return qAlpha(colourAt(pixel)) >= threshold_; }
    /// What drawing the sprite into a cleared image over `area` gives, as Format_ARGB32.
    QImage slice(const Box& area) const;
    /// The solid pixels of `area`.
    Bitmap bits(const Box& area) const;

    /// Visits the chunks that may hold pixels. `wanted` is asked about groups of chunks before
    /// single ones.
    void forEachChunk(const std::function<bool(const Box&)>& wanted,
                      const std::function<void(const Box&)>& visit) const;
    void forEachChunkIn(const Box& area, const std::function<void(const Box&)>& visit) const;
    bool isOneChunk() const { return box_.width <= chunkSide && box_.height <= chunkSide; }

    QImage image(const Box& chunk) const;
    std::shared_ptr<const Mask> mask(const Box& chunk) const;
    std::shared_ptr<const SightMap> sightMap(const Box& chunk) const;
    /// The chunk ready to paint, `halvings` times halved. Null when it is not cached and
    /// `mayRender` is false.
    std::shared_ptr<const QImage> display(const Box& chunk, Look look, int halvings,
                                          bool mayRender = true) const;

    friend bool operator==(const Raster& a, const Raster& b);

private:
    /// Fields that most sprites do not need, allocated apart to keep a Raster small.
    struct Extras {
        /// The fraction of its top-left, for an engine that goes by offsets.
        std::optional<Vec2> topLeftFraction;
        ColliderGeometry geometry;
        /// From the anchor to the sprite's own position, unless its geometry is a box.
        Vec2 shapeOffset;
        std::optional<Vec2> travel;
        std::shared_ptr<const Raster> obstacle{};

        friend bool operator==(const Extras&, const Extras&) = default;
    };

    const Extras& extras() const;
    void setExtras(Extras extras);
    Placement placement() const;
    Box boxWithShapes() const;
    Box texelsUnder(const Box& area) const;
    /// The threshold in the cache key of a chunk's solid pixels. Thresholds that give the same
    /// pixels share a key, so hard-edged art is not rebuilt when the threshold changes. It is
    /// worked out at a threshold of 1 too, or the slider's first step would have to read the whole
    /// map.
    int cacheKeyThreshold(const Box& chunk) const;
    void render(QImage& target, Point targetAt, const Box& area) const;

    PicturePtr picture_;
    std::shared_ptr<RasterCache> cache_;
    /// Its position is the fraction only; the whole pixels are in `anchor_`.
    Pose pose_;
    Point anchor_;
    Box box_;
    int threshold_ = 1;
    /// Pixels and texels correspond one to one, whatever the fraction.
    bool isOneToOne_ = false;
    Engine engine_ = Engine::Canvas;
    std::shared_ptr<const Extras> extras_;

    template <typename T, typename Make>
    std::shared_ptr<const T> findOrMakeCached(const Box& chunk, int product, int variant,
                                              Make make) const;
};

/// The alpha bytes of a Format_ARGB32 image.
AlphaView toAlphaView(const QImage& image);
/// A Format_ARGB32 image in the given look, premultiplied for painting.
QImage convertToLook(const QImage& image, Look look, int threshold);

} // namespace hitscope
