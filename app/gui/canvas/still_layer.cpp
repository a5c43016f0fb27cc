#include "still_layer.h"

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>

#include <QPainter>

namespace hitscope::gui {
namespace {

/// Each part costs a pass over all the boxes, so past this many it is quicker to paint everything once.
constexpr int mostDirtyParts = 12;

/// All but the sprites that the art depends on.
auto artOptions(const StillLayer::Contents& contents) {
    const ViewOptions& options = contents.options;
    return std::tuple(options.look, options.marks, options.greyBackdrop,
                      options.snap == Snap::Grid ? options.gridSize : 0, contents.view,
                      options.look == Look::Mask ? contents.scene.settings().effectiveThreshold() : 0);
}

/// The same for the pairs.
auto pairOptions(const StillLayer::Contents& contents) {
    const Scene& scene = contents.answers.scene().scene();
    return std::tuple(contents.stale, scene.settings.stride, scene.settings.effectiveThreshold(), scene.untestedGroups,
                      contents.answers.findings->pairs.empty());
}

/// The pair that is being stepped through, which the canvas paints itself.
const PairFinding* steppedPair(const StillLayer::Contents& contents) {
    if (!contents.options.taken || !contents.answers.pair)
        return nullptr;
    const std::vector<PairFinding>& pairs = contents.answers.findings->pairs;
    const auto found = std::ranges::find(pairs, *contents.answers.pair);
    return found == pairs.end() ? nullptr : &*found;
}

} // namespace

void StillLayer::touch(QRegion& dirty, const Box& area) const {
    const Viewport& view = contents_.view;
    const QRectF shown = view.toView(area).adjusted(-markReach, -markReach, markReach, markReach) & QRectF(view.rect());
    QRect part = shown.toAlignedRect();
    if (part.isEmpty())
        return;
    for (const QRect& other : dirty)
        if (other.intersects(part))
            part |= other;
    dirty += part;
    if (dirty.rectCount() > mostDirtyParts)
        dirty = dirty.boundingRect();
}

void StillLayer::touchSprites(QRegion& dirty, const PreparedScene& before, const PreparedScene& after) const {
    if (!after.sharesIdsWith(before)) {
        dirty = contents_.view.rect();
        return;
    }
    for (const int sprite : after.scene().sprites.differences(before.scene().sprites)) {
        touch(dirty, shownBox(before, sprite));
        touch(dirty, shownBox(after, sprite));
    }
}

void StillLayer::show(const Contents& contents) {
    const Contents before = std::exchange(contents_, contents);
    if (artOptions(before) != artOptions(contents_)) {
        artDirty_ = contents_.view.rect();
        catchingUp_ = false;
    }
    if (pairOptions(before) != pairOptions(contents_))
        pairsDirty_ = contents_.view.rect();
    touchSprites(artDirty_, before.scene, contents_.scene);
    // A pair's marks lie within the boxes of both its sprites, so the sprites that changed cover the pairs that did.
    touchSprites(pairsDirty_, before.answers.scene(), contents_.answers.scene());
    for (const PairFinding* pair : {steppedPair(before), steppedPair(contents_)})
        if (pair != nullptr)
            touch(pairsDirty_, pair->result.c);
}

void StillLayer::paintGrid(QPainter& painter, const QRect& part, int spacing, QColor colour) const {
    const Viewport& view = contents_.view;
    const Box world = view.under(part);
    const auto firstFrom = [&](int start) { return static_cast<int>(floorDivide(start, spacing)) * spacing; };
    for (int x = firstFrom(world.x); x <= world.right(); x += spacing)
        painter.fillRect(qRound(view.toView(toVec({x, 0})).x()), part.y(), 1, part.height(), colour);
    for (int y = firstFrom(world.y); y <= world.bottom(); y += spacing)
        painter.fillRect(part.x(), qRound(view.toView(toVec({0, y})).y()), part.width(), 1, colour);
}

bool StillLayer::paintArt(QPainter& painter, const QRect& part, QDeadlineTimer deadline) const {
    const auto& [scene, answers, stale, options, view] = contents_;
    painter.setClipRect(part);
    painter.fillRect(part, options.look != Look::Art ? QColor(8, 9, 12)
                           : options.greyBackdrop    ? QColor(112, 118, 128)
                                                     : QColor(darkBackdrop));
    ArtPainter art(painter, view, part, options.look, deadline);
    art.paintSprites(scene);
    if (view.zoom >= 8)
        paintGrid(painter, part, 1, QColor(128, 136, 150, 42));
    if (options.snap == Snap::Grid && options.gridSize * view.zoom >= 6)
        paintGrid(painter, part, options.gridSize, QColor(110, 160, 255, 60));
    MarkPainter(painter, view, part, options.marks).paintBoxes(scene);
    return art.complete();
}

const QImage& StillLayer::picture(double pixelRatio) {
    const QSize size = (QSizeF(contents_.view.size) * pixelRatio).toSize();
    if (picture_.size() != size || picture_.devicePixelRatio() != pixelRatio) {
        for (QImage* image : {&art_, &picture_}) {
            *image = QImage(size, QImage::Format_RGB32);
            image->setDevicePixelRatio(pixelRatio);
        }
        catchingUp_ = false;
        artDirty_ = contents_.view.rect();
    }
    if (complete() || art_.isNull() || picture_.isNull())
        return picture_;
    // A huge map comes in over several frames, and the window answers meanwhile.
    const QDeadlineTimer deadline(40);
    QPainter painter(&art_);
    for (const QRect& part : std::exchange(artDirty_, {})) {
        // What is finished band by band stays finished, even if all its chunks together overflow the cache.
        const int height = catchingUp_ ? 128 : part.height();
        for (int top = part.top(); top <= part.bottom(); top += height) {
            const QRect band = part & QRect(part.x(), top, part.width(), height);
            const bool tried = !catchingUp_ || !deadline.hasExpired();
            if (tried)
                pairsDirty_ += band;
            if (!tried || !paintArt(painter, band, deadline))
                artDirty_ += band;
        }
    }
    catchingUp_ = !artDirty_.isEmpty();
    painter.end();
    painter.begin(&picture_);
    for (const QRect& part : std::exchange(pairsDirty_, {})) {
        painter.setClipRect(part);
        painter.drawImage(0, 0, art_);
        MarkPainter marks(painter, contents_.view, part, contents_.options.marks);
        painter.setOpacity(contents_.stale ? staleOpacity : 1);
        marks.paintPairs(*contents_.answers.findings, steppedPair(contents_));
    }
    return picture_;
}

} // namespace hitscope::gui
