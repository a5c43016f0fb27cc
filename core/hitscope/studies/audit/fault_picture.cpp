#include <hitscope/studies/audit/fault_picture.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/paint/pictures.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/studies/audit/levels/level_picture.h>

#include <QPainter>
#include <QPainterPath>

namespace hitscope {
namespace {

QImage readAllTexels(const LoadedArt& art) {
    return art.picture ? art.picture->read(art.picture->box()) : QImage();
}

void paintFrame(QPainter& painter, const Viewport& view, const QImage& frame, Point at = {}) {
    const QRectF target = view.toView(toBox(frame.rect()).moved(at));
    const QSize shrunk =
        (target.size() * painter.device()->devicePixelRatioF()).toSize().expandedTo({1, 1});
    painter.drawImage(target, view.zoom < 1 ? frame.scaled(shrunk, Qt::IgnoreAspectRatio,
                                                           Qt::SmoothTransformation)
                                            : frame);
}

void strokeMark(QPainter& painter, const QPainterPath& path, const QColor& colour) {
    painter.strokePath(path, QPen(QColor::fromRgba(darkEdge), 3.5));
    painter.strokePath(path, QPen(colour, 1.5));
}

/// Whatever is small gets a ring, so that one pixel can be found at any size.
void markPlace(QPainter& painter, const QRectF& place) {
    constexpr double ring = 8;
    QPainterPath path;
    if (place.width() < ring && place.height() < ring) {
        painter.fillRect(QRectF(place.center() - QPointF(1, 1), QSizeF(2, 2)).united(place),
                         toColour(Mark::Miss));
        path.addEllipse(place.center(), ring, ring);
    } else {
        path.addRect(place.adjusted(-2.5, -2.5, 2.5, 2.5));
    }
    strokeMark(painter, path, toColour(Mark::Miss));
}

void paintPlaceInLevel(QImage& picture, QSize size, const Level& level, const Box& place) {
    const PreparedScene scene(makeLevelScene(level));
    const Viewport view = Viewport::fitting(addSurroundings(place), size, 8, 0.25);
    QPainter painter(&picture);
    paintLevelWithColliders(painter, view, scene);
    painter.setRenderHint(QPainter::Antialiasing);
    markPlace(painter, view.toView(place));
}

} // namespace

QColor toColour(Severity severity) {
    constexpr std::array marks{Mark::Sample, Mark::C, Mark::Miss};
    return toColour(
        marks.at(static_cast<std::size_t>(severity) - static_cast<std::size_t>(Severity::Note)));
}

std::shared_ptr<ArtLibrary> FaultPictures::findOrCreateLibrary(const QString& file) {
    constexpr std::size_t maxFiles = 4;
    const std::scoped_lock lock(mutex_);
    for (const auto& [path, library] : libraries_)
        if (path == file)
            return library;
    libraries_.resize(std::min(libraries_.size(), maxFiles - 1));
    libraries_.emplace(libraries_.begin(), file, std::make_shared<ArtLibrary>());
    return libraries_.front().second;
}

QImage FaultPictures::picture(const ArtFinding& finding, int threshold, QSize size,
                              double pixelRatio) {
    QImage picture(size * pixelRatio, QImage::Format_RGB32);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(darkBackdrop);
    if (finding.isInLevel) {
        const QString path = QFileInfo(finding.file).absoluteFilePath();
        try {
            paintPlaceInLevel(picture, size, *findOrCreateLibrary(path)->level(path, finding.frame),
                              *finding.fault.at);
        } catch (const InputError&) {
            // The file has changed since the audit, whose next run says what is wrong with it.
            picture.fill(darkBackdrop);
        }
        return picture;
    }
    if (finding.art.file.path.isEmpty())
        return picture;
    const auto library = findOrCreateLibrary(finding.art.file.path);
    Sprite sprite{.art = finding.art};
    sprite.setLoaded(library->load(sprite));
    const QImage frame = readAllTexels(sprite.loaded);
    if (frame.isNull())
        return picture;

    const ArtFault& fault = finding.fault;
    constexpr int margin = 10;
    Viewport view = Viewport::fitting(enclosing(toBox(frame.rect()), fault.at.value_or(Box())),
                                      size.shrunkBy({margin, margin, margin, margin}), 8, 0.25);
    view = {view.toWorld({-margin, -margin}), view.zoom, size};
    QPainter painter(&picture);
    paintChequers(painter, view.toView(toBox(frame.rect())));
    if (fault.kind == ArtFaultKind::Jitter)
        if (const QImage before = readAllTexels(library->load({.art = finding.neighbour}));
            !before.isNull())
            paintBits(painter, view, solidBits(before, maxInvisibleAlpha + 1), finding.neighbourAt,
                      faded(toColour(Mark::Sample), 150));
    paintFrame(painter, view, frame);
    if (fault.kind == ArtFaultKind::Spill)
        if (const QImage next = readAllTexels(library->load({.art = finding.neighbour}));
            !next.isNull())
            paintFrame(painter, view, next, finding.neighbourAt);
    if (fault.kind == ArtFaultKind::Haze) {
        Bitmap haze = solidBits(frame, threshold);
        subtractBitmap(haze, solidBits(frame, maxInvisibleAlpha + 1));
        paintBits(painter, view, haze, {}, faded(toColour(Mark::Miss), 130));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (fault.kind == ArtFaultKind::Hitbox) {
        if (!finding.shapes.isEmpty())
            sprite.hitboxes = library->sheets().sheet(finding.shapes);
        const auto shapes = sprite.shapes();
        for (const Hitbox& hitbox : shapes ? *shapes : Hitboxes()) {
            if (!hitbox.shape.isRegion())
                continue;
            QPolygonF corners;
            for (const Vec2 corner : hitbox.shape.ring(0.25 / view.zoom))
                corners << view.toView(corner);
            QPainterPath path;
            path.addPolygon(corners);
            path.closeSubpath();
            painter.fillPath(path, faded(toColour(hitbox.role), 70));
            strokeMark(painter, path, toColour(hitbox.role));
        }
    }
    if (fault.at && fault.kind != ArtFaultKind::Haze)
        markPlace(painter, view.toView(*fault.at));
    return picture;
}

} // namespace hitscope
