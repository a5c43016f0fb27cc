#include <hitscope/formats/atlas/atlas.h>

#include <hitscope/base/phrases.h>

#include <QFileInfo>
#include <QPainter>

namespace hitscope {
namespace {

class RegionPicture final : public Picture {
public:
    RegionPicture(QImage page, Region region)
        : Picture(region.width, region.height), page_(std::move(page)), region_(std::move(region)) {
    }

    QImage read(const Box& part) const override {
        QImage image = blankImage(part.width, part.height);
        const Box upright = region_.uprightBox();
        const Box wanted = intersection(part, upright);
        if (wanted.empty())
            return image;
        const Flips flips = region_.flips;
        Box stored{flips.horizontal ? upright.right() - wanted.right() : wanted.x - upright.x,
                   flips.vertical ? upright.bottom() - wanted.bottom() : wanted.y - upright.y,
                   wanted.width, wanted.height};
        if (flips.diagonal)
            stored = {stored.y, stored.x, stored.height, stored.width};
        copyTexels(image, copyFlippedPart(page_, stored.moved(region_.stored.topLeft()), flips),
                   wanted.topLeft() - part.topLeft());
        if (!region_.triangles.isEmpty())
            clipToTriangles(image, part);
        return image;
    }

    bool mayShow(const Box& part) const override { return part.meets(region_.uprightBox()); }

private:
    /// The rectangle of a frame packed as a polygon may hold parts of its neighbours.
    void clipToTriangles(QImage& image, const Box& part) const {
        QImage coverage = blankImage(part.width, part.height);
        QPainter painter(&coverage);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::black);
        painter.translate(-part.x, -part.y);
        for (const QPolygonF& triangle : region_.triangles)
            painter.drawPolygon(triangle);
        painter.end();
        for (int y = 0; y < part.height; ++y)
            std::transform(texelRow(image, y), texelRow(image, y) + part.width,
                           texelRow(coverage, y), editTexelRow(image, y),
                           [](QRgb texel, QRgb covered) { return covered != 0 ? texel : 0; });
    }

    QImage page_;
    Region region_;
};

std::vector<Animation> findNumberedSequences(const std::vector<Frame>& frames) {
    std::vector<Animation> sequences;
    QHash<QString, std::size_t> byName;
    for (int index = 0; index < std::ssize(frames); ++index) {
        const std::optional<QString> name = parseSequenceName(frames[index].name);
        if (!name || name->isEmpty())
            continue;
        if (!byName.contains(*name)) {
            byName.insert(*name, sequences.size());
            sequences.push_back({*name});
        }
        sequences[byName[*name]].frames.push_back(index);
    }
    std::erase_if(sequences, [](const Animation& sequence) { return sequence.frames.size() < 2; });
    return sequences;
}

} // namespace

Box Region::uprightBox() const {
    const Region upright = makeUntrimmedRegion(stored, flips);
    return {offset.x, offset.y, upright.width, upright.height};
}

PicturePtr makeRegionPicture(const QImage& page, Region region) {
    return std::make_shared<RegionPicture>(page, std::move(region));
}

std::optional<QString> parseSequenceName(const QString& frameName) {
    QString name = withoutImageExtension(frameName);
    if (name.isEmpty() || !name.back().isDigit())
        return std::nullopt;
    while (!name.isEmpty() && name.back().isDigit())
        name.chop(1);
    while (!name.isEmpty() && QStringView(u" _-/.:").contains(name.back()))
        name.chop(1);
    return name;
}

void AtlasBuilder::openPage(const QString& reference, const QString& file, QSize statedSize,
                            bool isOnlyPage) {
    QStringList fallbackNames;
    const QFileInfo info(file);
    for (const QString& stem : {info.completeBaseName(), info.baseName()})
        for (const QString& extension :
             QStringList{QFileInfo(reference).suffix(), "png", "webp", "jpg"})
            if (isOnlyPage && !extension.isEmpty() && stem + '.' + extension != info.fileName())
                fallbackNames << stem + '.' + extension;
    fallbackNames.removeDuplicates();

    file_ = file;
    ++pages_;
    page_ = reading_.image(reference, file, fallbackNames);
    art_.hasAlpha = art_.hasAlpha || !isOpaque(*imagePicture(page_));
    if (!statedSize.isEmpty() && statedSize != page_.size())
        reading_.warn(file, QString("it expects a page of %1 px, but %2 is %3 px")
                                .arg(sizeText(statedSize.width(), statedSize.height()),
                                     inQuotes(reference), sizeText(page_.width(), page_.height())));
}

Frame& AtlasBuilder::add(const QString& name, Region region) {
    checkCount(file_, std::ssize(art_.frames) + 1, limits::frames, "frame");
    if (region.width > limits::side || region.height > limits::side)
        throw InputError(
            file_, {},
            QString("the frame %1 is %2 px, and the limit for a side is %3 px")
                .arg(inQuotes(name), sizeText(region.width, region.height), grouped(limits::side)));
    const bool isOnPage = toBox(page_.rect()).encloses(region.stored);
    if (!isOnPage)
        reading_.warn(file_, "the frame " + inQuotes(name) +
                                 " reaches past its page, and is transparent there");
    // Packers store a frame that is wholly transparent with no size at all.
    region.width = std::max(region.width, 1);
    region.height = std::max(region.height, 1);
    const Box frame{0, 0, region.width, region.height};
    const bool isTrimmed =
        !isOnPage || !region.triangles.isEmpty() || !region.uprightBox().encloses(frame);
    return art_.frames.emplace_back(
        Frame{.name = name,
              .picture = makeRegionPicture(page_, region),
              .isTrimmed = isTrimmed,
              .place = std::make_shared<FramePlace>(FramePlace{pages_ - 1, page_.size(), region}),
              .imageFile = reading_.findImagePath(page_)});
}

Art AtlasBuilder::finish(const QString& file) {
    if (art_.frames.empty())
        throw InputError(file, {}, "the atlas has no frames");
    if (art_.animations.empty())
        art_.animations = findNumberedSequences(art_.frames);
    return std::move(art_);
}

} // namespace hitscope
