#include <hitscope/scene/picture.h>

#include <cstring>

namespace hitscope {
namespace {

constexpr QRgb plainTexel = 0xff8a94a6;

class ImagePicture final : public Picture {
public:
    explicit ImagePicture(QImage image)
        : Picture(image.width(), image.height()), image_(std::move(image)) {}

    QImage read(const Box& part) const override {
        return part == box() ? image_ : image_.copy(toRect(part));
    }
    const QImage* whole() const override { return &image_; }

private:
    QImage image_;
};

class RowsPicture final : public Picture {
public:
    RowsPicture(const QStringList& rows, int width)
        : Picture(width, static_cast<int>(rows.size())), rows_(rows) {}

    QImage read(const Box& part) const override {
        QImage image = blankImage(part.width, part.height);
        for (int y = 0; y < part.height; ++y) {
            const QString& row = rows_[part.y + y];
            for (int x = part.x; x < std::min<qsizetype>(part.right(), row.size()); ++x)
                if (row[x] == '#')
                    editTexelRow(image, y)[x - part.x] = plainTexel;
        }
        return image;
    }
    bool mayShow(const Box& part) const override {
        return std::any_of(rows_.begin() + part.y, rows_.begin() + part.bottom(),
                           [&](const QString& row) { return row.size() > part.x; });
    }

private:
    QStringList rows_;
};

QRgb withAlpha(QRgb colour, int alpha) {
    return (colour & RGB_MASK) | static_cast<QRgb>(alpha) << 24;
}

class AlphaRulePicture final : public Picture {
public:
    AlphaRulePicture(PicturePtr art, const AlphaRule& rule)
        : Picture(art->box().width, art->box().height), art_(std::move(art)), rule_(rule) {}

    QImage read(const Box& part) const override {
        QImage image = art_->read(part);
        for (int y = 0; y < part.height; ++y)
            for (QRgb *texel = editTexelRow(image, y), *end = texel + part.width; texel != end;
                 ++texel) {
                if (rule_.colourKey && ((*texel ^ *rule_.colourKey) & RGB_MASK) == 0)
                    *texel = 0;
                if (rule_.brightness)
                    *texel = withAlpha(*texel, qAlpha(*texel) * qGray(*texel) / 255);
            }
        return image;
    }
    bool mayShow(const Box& part) const override { return art_->mayShow(part); }
    std::optional<PlacedTile> tileAt(Point texel) const override { return art_->tileAt(texel); }
    const TileShapes* tileShapes() const override { return art_->tileShapes(); }

private:
    PicturePtr art_;
    AlphaRule rule_;
};

class MaskedPicture final : public Picture {
public:
    MaskedPicture(PicturePtr art, PicturePtr mask)
        : Picture(art->box().width, art->box().height), art_(std::move(art)),
          mask_(std::move(mask)) {}

    QImage read(const Box& part) const override {
        QImage image = blankImage(part.width, part.height);
        const Box covered = intersection(part, mask_->box());
        if (covered.empty())
            return image;
        const QImage colours = art_->read(covered);
        const QImage alphas = mask_->read(covered);
        for (int y = 0; y < covered.height; ++y) {
            QRgb* row = editTexelRow(image, y);
            const QRgb* colour = texelRow(colours, y);
            const QRgb* alpha = texelRow(alphas, y);
            for (int x = 0; x < covered.width; ++x) {
                const QRgb shown = qAlpha(colour[x]) == 0 ? plainTexel : colour[x];
                row[x] = withAlpha(shown, qAlpha(alpha[x]));
            }
        }
        return image;
    }

private:
    PicturePtr art_;
    PicturePtr mask_;
};

} // namespace

QImage blankImage(int width, int height) {
    QImage image(width, height, QImage::Format_ARGB32);
    if (image.isNull() && width > 0 && height > 0)
        throw std::bad_alloc();
    image.fill(0);
    return image;
}

void copyTexels(QImage& target, const QImage& source, Point at) {
    const Box shared = intersection(toBox(target.rect()), toBox(source.rect()).moved(at));
    for (int y = shared.y; y < shared.bottom(); ++y)
        std::memcpy(editTexelRow(target, y) + shared.x,
                    texelRow(source, y - at.y) + (shared.x - at.x), shared.width * sizeof(QRgb));
}

PicturePtr imagePicture(QImage image) {
    image.convertTo(QImage::Format_ARGB32);
    // Qt reads "@2x" in a name as a request to draw at half size.
    image.setDevicePixelRatio(1);
    return std::make_shared<ImagePicture>(std::move(image));
}

PicturePtr rowsPicture(const QStringList& rows) {
    qsizetype width = 0;
    qsizetype letters = 0;
    for (const QString& row : rows) {
        width = std::max(width, row.size());
        letters += row.size();
    }
    const auto text = std::make_shared<RowsPicture>(rows, static_cast<int>(width));
    // One long row pads thousands of short ones, so a few kilobytes of text can stand for a
    // gigabyte of texels.
    const bool isMostlyPadding = text->box().area() > 4 * letters + 256;
    return isMostlyPadding ? text : imagePicture(text->read(text->box()));
}

PicturePtr withAlphaRule(PicturePtr art, const AlphaRule& rule) {
    return rule == AlphaRule{} ? std::move(art)
                               : std::make_shared<AlphaRulePicture>(std::move(art), rule);
}

PicturePtr withMask(PicturePtr art, PicturePtr mask) {
    return std::make_shared<MaskedPicture>(std::move(art), std::move(mask));
}

PicturePtr overlayFrames(std::vector<PicturePtr> frames, const Box& box) {
    struct OverlayPicture final : Picture {
        std::vector<PicturePtr> frames;

        OverlayPicture(std::vector<PicturePtr> all, const Box& size)
            : Picture(size.width, size.height), frames(std::move(all)) {}

        QImage read(const Box& part) const override {
            QImage image = blankImage(part.width, part.height);
            for (const PicturePtr& frame : frames) {
                const Box own = intersection(part, frame->box());
                const QImage texels = own.empty() ? QImage() : frame->read(own);
                for (int y = 0; y < own.height; ++y) {
                    QRgb* row = editTexelRow(image, own.y - part.y + y) + own.x - part.x;
                    // Alpha is the top byte, so the larger value is the more opaque.
                    std::transform(row, row + own.width, texelRow(texels, y), row,
                                   std::ranges::max);
                }
            }
            return image;
        }
    };
    return std::make_shared<OverlayPicture>(std::move(frames), box);
}

bool isOpaque(const Picture& picture) {
    const Box& box = picture.box();
    if (box.empty() || (picture.whole() == nullptr && box.area() > 4096 * 4096))
        return false;
    // Most art has a clear corner, which settles it without reading the rest.
    if (qAlpha(texelRow(picture.read({0, 0, 1, 1}), 0)[0]) != 255)
        return false;
    const QImage image = picture.read(box);
    for (int y = 0; y < box.height; ++y)
        if (std::any_of(texelRow(image, y), texelRow(image, y) + box.width,
                        [](QRgb texel) { return qAlpha(texel) != 255; }))
            return false;
    return true;
}

} // namespace hitscope
