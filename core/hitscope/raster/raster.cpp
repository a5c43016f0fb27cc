#include <hitscope/raster/raster.h>

#include <hitscope/geometry/split_box.h>
#include <hitscope/raster/placement.h>
#include <hitscope/raster/raster_cache.h>
#include <hitscope/raster/reduction.h>
#include <hitscope/raster/shape_placing.h>

#include <bit>
#include <cstring>
#include <hitscope/raster/shape_picture.h>

namespace hitscope {
namespace {

using Product = RasterCache::Product;

constexpr int alphaByte = std::endian::native == std::endian::little ? 3 : 0;

bool containsPoint(const Box& texels, Vec2 at) {
    return at.x >= texels.x && at.x < texels.right() && at.y >= texels.y && at.y < texels.bottom();
}

/// The range of an image's alphas other than 0 and 255.
struct PartialAlphas {
    explicit PartialAlphas(const QImage& image) {
        // All the bytes of four texels at a time, which the compiler turns into vectors.
        using Lanes = std::array<std::uint8_t, 4 * sizeof(QRgb)>;
        Lanes below{}, above{};
        below.fill(254);
        above.fill(1);
        const auto take = [&](const QRgb* texels, int count) {
            Lanes lanes{};
            std::memcpy(lanes.data(), texels, count * sizeof(QRgb));
            // Subtracting 1 wraps alpha 0 to 255, and adding 1 wraps alpha 255 to 0, so that
            // neither affects the result.
            for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
                below[lane] = std::min(below[lane], static_cast<std::uint8_t>(lanes[lane] - 1));
                above[lane] = std::max(above[lane], static_cast<std::uint8_t>(lanes[lane] + 1));
            }
        };
        const int rest = image.width() % 4;
        for (int y = 0; y < image.height(); ++y) {
            const QRgb* texels = texelRow(image, y);
            for (const QRgb* end = texels + image.width() - rest; texels != end; texels += 4)
                take(texels, 4);
            take(texels, rest);
        }
        for (std::size_t lane = alphaByte; lane < below.size(); lane += sizeof(QRgb)) {
            lowest = std::min(lowest, below[lane] + 1);
            highest = std::max(highest, above[lane] - 1);
        }
    }

    /// The lowest threshold, or else the highest, that makes the same pixels solid.
    int equivalentThreshold(int threshold) const {
        if (threshold <= lowest)
            return 1;
        if (threshold > highest)
            return 255;
        return threshold;
    }
    static std::size_t bytes() { return sizeof(PartialAlphas); }

    int lowest = 255;
    int highest = 0;
};

} // namespace

Raster::Raster(const Sprite& sprite, const Settings& settings, std::shared_ptr<RasterCache> cache)
    : picture_(sprite.testedPicture(settings.engine)), cache_(std::move(cache)), pose_(sprite.pose),
      threshold_(sprite.solid.threshold.value_or(settings.effectiveThreshold())),
      engine_(settings.engine) {
    const Placement placed = placement();
    const auto [anchor, fraction] = placed.splitPosition(pose_.position);
    Extras newExtras{.topLeftFraction = {},
                     .geometry = chooseColliderGeometry(sprite, settings),
                     .shapeOffset = {},
                     .travel = settings.test == PairTest::Sampled ? std::nullopt : sprite.travel};
    if (placed.truncatesPairOffset())
        newExtras.topLeftFraction = pose_.position + placed.reference() - toVec(anchor);
    if (newExtras.geometry.kind != ColliderGeometry::Kind::Box)
        newExtras.shapeOffset = pose_.position - toVec(anchor);
    if (const std::optional<PlacedPicture> drawn = drawSightShapes(sprite, settings))
        newExtras.obstacle = std::make_shared<Raster>(
            Sprite{.loaded = {drawn->picture, drawn->picture}, .pose = {toVec(drawn->corner)}},
            Settings(), cache_);
    setExtras(std::move(newExtras));
    anchor_ = anchor;
    pose_.position = fraction;
    const Box own = placed.box(fraction);
    box_ = own.moved(anchor);
    const bool isUntransformed = picture_ && placed.turn() == Vec2{1, 0} &&
                                 pose_.scale == Vec2{1, 1} &&
                                 own.moved(-own.topLeft()) == picture_->box();
    if (!isUntransformed)
        return;
    if (placed.sampler() == Placement::Sampler::Smooth)
        isOneToOne_ = fraction + placed.corner() == toVec(own.topLeft());
    else
        isOneToOne_ = pixelAt(placed.texelUnder(own.topLeft(), fraction)) == Point{};
}

bool operator==(const Raster& a, const Raster& b) {
    const auto parts = [](const Raster& raster) {
        return std::tie(raster.picture_, raster.cache_, raster.pose_, raster.anchor_, raster.box_,
                        raster.threshold_, raster.isOneToOne_, raster.engine_, raster.extras());
    };
    return parts(a) == parts(b);
}

const Raster::Extras& Raster::extras() const {
    static const Extras none{};
    return extras_ ? *extras_ : none;
}

void Raster::setExtras(Extras extras) {
    if (extras != this->extras())
        extras_ = std::make_shared<Extras>(std::move(extras));
}

Placement Raster::placement() const {
    return {pose_, picture_ ? picture_->box() : Box{}, engine_};
}

Raster Raster::against(const Raster& other) const {
    if (!extras().topLeftFraction || !other.extras().topLeftFraction)
        return *this;
    const Point shift = shiftAgainst(other);
    Raster placed = moved(shift);
    const bool isBox = geometry().kind == ColliderGeometry::Kind::Box;
    placed.setExtras({other.extras().topLeftFraction, geometry(),
                      isBox ? Vec2() : extras().shapeOffset - toVec(shift), travel()});
    return placed;
}

Point Raster::shiftAgainst(const Raster& other) const {
    const std::optional<Vec2>& own = extras().topLeftFraction;
    const std::optional<Vec2>& others = other.extras().topLeftFraction;
    if (!own || !others)
        return {};
    const Point whole = box_.topLeft() - other.box_.topLeft();
    return truncateOffset(toVec(whole) + *own - *others) - whole;
}

Raster Raster::showing(PicturePtr picture) const {
    Raster other = *this;
    other.picture_ = std::move(picture);
    return other;
}

Raster Raster::moved(Point by) const {
    Raster other = *this;
    other.anchor_ = anchor_ + by;
    other.box_ = box_.moved(by);
    return other;
}

Raster Raster::withThreshold(int threshold) const {
    Raster other = *this;
    other.threshold_ = threshold;
    return other;
}

Pose Raster::shapePose() const {
    return {toVec(anchor_) + extras().shapeOffset, pose_.rotation, pose_.scale, pose_.origin};
}

Box Raster::boxWithShapes() const {
    return enclosing(box_, geometry().bounds(toAffine(shapePose())));
}

Box Raster::broadPhaseBox() const {
    return extras_ ? enclosing(box_, geometry().boundsWithHalfPlanes(toAffine(shapePose()))) : box_;
}

Raster Raster::unposed() const {
    Raster plain;
    plain.picture_ = picture_;
    plain.cache_ = cache_;
    plain.box_ = picture_->box();
    plain.threshold_ = threshold_;
    plain.isOneToOne_ = true;
    return plain;
}

std::optional<Point> Raster::texelAt(Point pixel) const {
    if (!box_.contains(pixel))
        return std::nullopt;
    const Placement placed = placement();
    const Vec2 at = placed.texelUnder(pixel - anchor_, pose_.position);
    const Box& frame = picture_->box();
    // A soft edge shows the outermost texels a little beyond the frame.
    if (!containsPoint(frame, at) &&
        (placed.sampler() != Placement::Sampler::Smooth ||
         placed.blendAt(pixel - anchor_, pose_.position).coverage == 0))
        return std::nullopt;
    return pixelAt(
        {std::clamp(at.x, 0.0, frame.width - 1.0), std::clamp(at.y, 0.0, frame.height - 1.0)});
}

QRgb Raster::colourAt(Point pixel) const {
    if (!box_.contains(pixel))
        return 0;
    const Point local = pixel - box_.topLeft();
    const Box chunk{pixel.x - local.x % chunkSide, pixel.y - local.y % chunkSide, chunkSide,
                    chunkSide};
    return texelRow(image(intersection(chunk, box_)), local.y % chunkSide)[local.x % chunkSide];
}

QImage Raster::slice(const Box& area) const {
    QImage scratch = blankImage(area.width, area.height);
    forEachChunkIn(area, [&](const Box& chunk) {
        copyTexels(scratch, image(chunk), chunk.topLeft() - area.topLeft());
    });
    return scratch;
}

Bitmap Raster::bits(const Box& area) const {
    Bitmap solid(area.width, area.height);
    forEachChunkIn(area, [&](const Box& chunk) {
        solid.draw(mask(chunk)->toBitmap(), chunk.topLeft() - area.topLeft());
    });
    return solid;
}

void Raster::forEachChunk(const std::function<bool(const Box&)>& wanted,
                          const std::function<void(const Box&)>& visit) const {
    const auto descend = [&](const auto& self, const Box& area) -> void {
        if (!wanted(area))
            return;
        if (!isOneChunk())
            if (const Box texels = texelsUnder(area); texels.empty() || !picture_->mayShow(texels))
                return;
        if (area.width <= chunkSide && area.height <= chunkSide)
            return visit(area);
        const auto [first, second] = splitBox(area, chunkSide);
        self(self, first);
        self(self, second);
    };
    if (!box_.empty())
        descend(descend, box_);
}

void Raster::forEachChunkIn(const Box& area, const std::function<void(const Box&)>& visit) const {
    forEachChunk([&](const Box& chunks) { return chunks.meets(area); }, visit);
}

Box Raster::texelsUnder(const Box& area) const {
    return placement().texelsUnder(area.moved(-anchor_), pose_.position);
}

void Raster::render(QImage& target, Point targetAt, const Box& area) const {
    const Placement placed = placement();
    std::shared_ptr<const QImage> reducedCopy;
    if (placed.isReduced()) {
        const Point size = placed.blendedSize();
        reducedCopy = findOrMakeCached<QImage>(box_, int(Product::Reduced), size.x + size.y, [&] {
            return std::make_shared<QImage>(downsamplePicture(*picture_, size));
        });
    }
    const QImage* whole = reducedCopy ? reducedCopy.get() : picture_->whole();
    const Box texels = whole != nullptr ? toBox(whole->rect()) : texelsUnder(area);
    if (texels.empty() || (!reducedCopy && !picture_->mayShow(texels)))
        return;
    // A chunk of a much reduced tile layer covers more texels than fit an image.
    if (whole == nullptr && texels.area() > 2048 * 2048) {
        const auto [first, second] = splitBox(area, 1);
        render(target, targetAt, first);
        render(target, targetAt, second);
        return;
    }
    const QImage source = whole != nullptr ? *whole : picture_->read(texels);
    const QRgb* first = texelRow(source, 0);
    const qsizetype pitch = source.bytesPerLine() / 4;
    const auto readTexel = [&](Point texel) {
        return first[(texel.y - texels.y) * pitch + (texel.x - texels.x)];
    };
    for (int y = area.y; y < area.bottom(); ++y) {
        QRgb* row = editTexelRow(target, y - targetAt.y);
        for (int x = area.x; x < area.right(); ++x) {
            const Point pixel = Point{x, y} - anchor_;
            if (placed.sampler() == Placement::Sampler::Smooth)
                row[x - targetAt.x] = placed.blendAt(pixel, pose_.position).colour(readTexel);
            else if (const Vec2 at = placed.texelUnder(pixel, pose_.position);
                     containsPoint(texels, at))
                row[x - targetAt.x] = readTexel({int(at.x), int(at.y)});
        }
    }
}

template <typename T, typename Make>
std::shared_ptr<const T> Raster::findOrMakeCached(const Box& chunk, int product, int variant,
                                                  Make make) const {
    const bool ignoresPose = isOneToOne_ || static_cast<Product>(product) == Product::Reduced;
    const RasterCache::Key key{picture_.get(),
                               ignoresPose ? Pose{} : pose_,
                               chunk.topLeft() - box_.topLeft(),
                               static_cast<Product>(product),
                               variant,
                               ignoresPose ? Engine::Canvas : engine_};
    if (auto found = cache_->find(key))
        return std::static_pointer_cast<const T>(found);
    const std::shared_ptr<const T> made = make();
    if constexpr (std::is_same_v<T, QImage>) {
        if (made)
            cache_->insert(key, picture_, made, made->sizeInBytes());
    } else {
        cache_->insert(key, picture_, made, made->bytes());
    }
    return made;
}

QImage Raster::image(const Box& chunk) const {
    const Box texels = chunk.moved(-box_.topLeft());
    if (const QImage* whole = picture_->whole(); isOneToOne_ && whole != nullptr) {
        if (texels == picture_->box())
            return *whole;
        // A view, not a copy: it keeps the picture alive for as long as it is used.
        return {whole->constScanLine(texels.y) + 4 * texels.x,
                texels.width,
                texels.height,
                whole->bytesPerLine(),
                QImage::Format_ARGB32,
                [](void* owner) { delete static_cast<PicturePtr*>(owner); },
                new PicturePtr(picture_)};
    }
    return *findOrMakeCached<QImage>(chunk, int(Product::Image), 0, [&] {
        if (isOneToOne_)
            return std::make_shared<QImage>(picture_->read(texels));
        auto rendered = std::make_shared<QImage>(blankImage(chunk.width, chunk.height));
        render(*rendered, chunk.topLeft(), chunk);
        return rendered;
    });
}

int Raster::cacheKeyThreshold(const Box& chunk) const {
    if (chunk.area() < 128 * 128)
        return threshold_;
    const auto alphas = findOrMakeCached<PartialAlphas>(chunk, int(Product::PartialAlphas), 0, [&] {
        return std::make_shared<PartialAlphas>(image(chunk));
    });
    return alphas->equivalentThreshold(threshold_);
}

std::shared_ptr<const Mask> Raster::mask(const Box& chunk) const {
    return findOrMakeCached<Mask>(chunk, int(Product::Mask), cacheKeyThreshold(chunk), [&] {
        return std::make_shared<Mask>(Mask::fromAlpha(toAlphaView(image(chunk)), threshold_));
    });
}

std::shared_ptr<const SightMap> Raster::sightMap(const Box& chunk) const {
    return findOrMakeCached<SightMap>(chunk, int(Product::SightMap), cacheKeyThreshold(chunk), [&] {
        return std::make_shared<SightMap>(Bitmap::fromAlpha(toAlphaView(image(chunk)), threshold_));
    });
}

std::shared_ptr<const QImage> Raster::display(const Box& chunk, Look look, int halvings,
                                              bool mayRender) const {
    const int keyThreshold = look == Look::Mask ? threshold_ : 0;
    const int variant = (keyThreshold * 4 + int(look)) * 32 + halvings;
    return findOrMakeCached<QImage>(
        chunk, int(Product::Display), variant, [&]() -> std::shared_ptr<QImage> {
            if (!mayRender)
                return nullptr;
            const QImage full = convertToLook(image(chunk), look, threshold_);
            const QSize size(std::max(chunk.width >> halvings, 1),
                             std::max(chunk.height >> halvings, 1));
            return std::make_shared<QImage>(
                full.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        });
}

AlphaView toAlphaView(const QImage& image) {
    if (image.isNull())
        return {};
    return {image.constBits() + alphaByte, image.width(), image.height(), 4, image.bytesPerLine()};
}

QImage convertToLook(const QImage& image, Look look, int threshold) {
    if (look == Look::Art)
        return image.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    // The mask is a little see-through, so that two solid layers show brighter than one.
    constexpr QRgb solidColour = 0xb0a0a4acU;
    QImage shown(image.size(), QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < shown.height(); ++y) {
        const QRgb* texel = texelRow(image, y);
        QRgb* row = editTexelRow(shown, y);
        for (int x = 0, width = shown.width(); x < width; ++x) {
            const int alpha = qAlpha(texel[x]);
            if (look == Look::Alpha)
                row[x] = alpha * 0x01010101U;
            else
                row[x] = alpha >= threshold ? solidColour : 0;
        }
    }
    return shown;
}

} // namespace hitscope
