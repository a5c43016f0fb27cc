#include "still_layer.h"

#include <hitscope/report/art_painter.h>
#include <hitscope/report/mark_painter.h>

#include <QPainter>

namespace hitscope::gui {
namespace {

/// Each part costs a pass over all the boxes, so past this many it is quicker to paint everything once.
constexpr int mostDirtyParts = 12;

/// The options that this layer shows.
auto stillOptions(const StillLayer::Contents& contents) {
    const ViewOptions& options = contents.options;
    return std::tuple(options.look, options.marks, options.greyBackdrop,
                      options.snap == Snap::Grid ? options.gridSize : 0, contents.stale, contents.view,
                      contents.answers.scene().settings().stride, contents.scene.settings().effectiveThreshold(),
                      contents.answers.scene().settings().effectiveThreshold());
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

void StillLayer::touch(const Box& area) {
    const Viewport& view = contents_.view;
    const QRectF shown = view.toView(area).adjusted(-markReach, -markReach, markReach, markReach) & QRectF(view.rect());
    QRect part = shown.toAlignedRect();
    if (part.isEmpty())
        return;
    for (const QRect& other : dirty_)
        if (other.intersects(part))
            part |= other;
    dirty_ += part;
    if (dirty_.rectCount() > mostDirtyParts)
        dirty_ = dirty_.boundingRect();
}

bool StillLayer::touchDifferences(const Contents& next) {
    if (stillOptions(next) != stillOptions(contents_))
        return false;
    // A pair's marks lie within the boxes of both its sprites, so the sprites that changed cover the pairs that did.
    for (const auto& [before, after] : {std::pair(&std::as_const(contents_).scene, &next.scene),
                                        std::pair(&contents_.answers.scene(), &next.answers.scene())}) {
        if (!after->sharesIdsWith(*before) || after->scene().untestedGroups != before->scene().untestedGroups)
            return false;
        const std::vector<int> changed = after->scene().sprites.differences(before->scene().sprites);
        if (changed.size() > 200)
            return false;
        for (const int sprite : changed) {
            touch(shownBox(*before, sprite));
            touch(shownBox(*after, sprite));
        }
    }
    for (const PairFinding* pair : {steppedPair(contents_), steppedPair(next)})
        if (pair != nullptr)
            touch(pair->result.c);
    return next.answers.findings->pairs.empty() == contents_.answers.findings->pairs.empty();
}

void StillLayer::show(const Contents& contents) {
    if (!touchDifferences(contents))
        dirty_ = contents.view.rect();
    contents_ = contents;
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

bool StillLayer::paint(QPainter& painter, const QRect& part, QDeadlineTimer deadline) const {
    const auto& [scene, answers, stale, options, view] = contents_;
    painter.setClipRect(part);
    painter.setOpacity(1);
    painter.fillRect(part, options.look != Look::Art ? QColor(8, 9, 12)
                           : options.greyBackdrop    ? QColor(112, 118, 128)
                                                     : QColor(darkBackdrop));
    ArtPainter art(painter, view, part, options.look, deadline);
    art.paintSprites(scene);
    if (view.zoom >= 8)
        paintGrid(painter, part, 1, QColor(128, 136, 150, 42));
    if (options.snap == Snap::Grid && options.gridSize * view.zoom >= 6)
        paintGrid(painter, part, options.gridSize, QColor(110, 160, 255, 60));
    MarkPainter marks(painter, view, part, options.marks);
    marks.paintBoxes(scene);
    painter.setOpacity(stale ? staleOpacity : 1);
    marks.paintPairs(*answers.findings, steppedPair(contents_));
    return art.complete();
}

const QImage& StillLayer::picture(double pixelRatio) {
    const QSize size = (QSizeF(contents_.view.size) * pixelRatio).toSize();
    if (picture_.size() != size || picture_.devicePixelRatio() != pixelRatio) {
        picture_ = QImage(size, QImage::Format_RGB32);
        picture_.setDevicePixelRatio(pixelRatio);
        dirty_ = contents_.view.rect();
    }
    if (dirty_.isEmpty() || picture_.isNull())
        return picture_;
    // A huge map comes in over several frames, and the window answers meanwhile.
    const QDeadlineTimer deadline(40);
    QPainter painter(&picture_);
    for (const QRect& part : std::exchange(dirty_, {}))
        if (!paint(painter, part, deadline))
            dirty_ += part;
    return picture_;
}

} // namespace hitscope::gui
