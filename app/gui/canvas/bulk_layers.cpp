#include "bulk_layers.h"

#include "document/picking.h"

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>

#include <QPainter>

namespace hitscope::gui {
namespace {

/// All but the sprites that the art depends on.
auto artOptions(const Showing& showing) {
    const ViewOptions& options = showing.options;
    return std::tuple(options.look, options.greyBackdrop,
                      options.snap == Snap::Grid ? gridOf(showing.scene, options) : SnapGrid(),
                      options.look == Look::Mask ? showing.scene.settings().effectiveThreshold() : 0);
}

bool samePairRules(const Showing& before, const Showing& now) {
    const Scene& one = before.answers.scene().scene();
    const Scene& other = now.answers.scene().scene();
    return one.settings == other.settings && one.hasGroupRulesOf(other) && before.piles == now.piles &&
           before.options.look == now.options.look &&
           before.answers.findings->pairs.empty() == now.answers.findings->pairs.empty();
}

} // namespace

ArtLayer::ArtLayer(const Showing& showing) : Layer(showing, Depth::Art) {
    setCacheMode(DeviceCoordinateCache);
    catchUp_.setSingleShot(true);
    QObject::connect(&catchUp_, &QTimer::timeout, &catchUp_, [this] {
        // What is finished band by band stays finished, even if all its chunks together overflow the cache.
        unfinished_ &= showing_.view.rect();
        if (const QRect next = unfinished_.isEmpty() ? QRect() : *unfinished_.begin(); !next.isEmpty())
            damage(QRect(next.topLeft(), QSize(next.width(), std::min(next.height(), 128))));
    });
}

std::optional<Target> ArtLayer::targetAt(const ToolEvent& event) const {
    const auto sprite = spriteAt(showing_.scene, event.world, event.view.zoom);
    return sprite ? std::optional(Target{showing_.scene.idOf({true, *sprite})}) : std::nullopt;
}

void ArtLayer::damageChanges(const Showing& before) {
    if (artOptions(before) != artOptions(showing_))
        damageAll();
    else
        damageSprites(before.scene, showing_.scene);
}

void ArtLayer::paintGrid(QPainter& painter, const QRect& part, const SnapGrid& grid, QColor colour) const {
    const Viewport& view = showing_.view;
    const Point first = pixelAt((view.toWorld(part.topLeft()) - grid.origin) * (1 / grid.size));
    const auto lineAt = [&](int number) {
        return view.toView(grid.origin + Vec2{1, 1} * (number * grid.size)).toPoint();
    };
    for (int column = first.x; lineAt(column).x() <= part.right(); ++column)
        painter.fillRect(lineAt(column).x(), part.y(), 1, part.height(), colour);
    for (int row = first.y; lineAt(row).y() <= part.bottom(); ++row)
        painter.fillRect(part.x(), lineAt(row).y(), part.width(), 1, colour);
}

void ArtLayer::paintPart(QPainter& painter, const QRect& part) {
    const ViewOptions& options = showing_.options;
    const Viewport& view = showing_.view;
    painter.fillRect(part, options.look != Look::Art ? QColor(8, 9, 12)
                           : options.greyBackdrop    ? QColor(112, 118, 128)
                                                     : QColor(darkBackdrop));
    ArtPainter art(painter, view, part, options.look, QDeadlineTimer(40));
    art.paintSprites(showing_.scene);
    if (view.zoom >= 8)
        paintGrid(painter, part, {}, QColor(128, 136, 150, 42));
    if (const SnapGrid grid = gridOf(showing_.scene, options); options.snap == Snap::Grid && grid.size * view.zoom >= 6)
        paintGrid(painter, part, grid, QColor(110, 160, 255, 60));
    const QRegion painted = painter.hasClipping() ? painter.clipRegion() & part : QRegion(part);
    unfinished_ = art.complete() ? unfinished_ - painted : unfinished_ + painted;
    if (!complete())
        catchUp_.start(0);
}

PairLayer::PairLayer(const Showing& showing) : Layer(showing, Depth::Pairs) {
    setCacheMode(DeviceCoordinateCache);
}

void PairLayer::damageChanges(const Showing& before) {
    dimIfStale();
    // Which crosses stand for a pile's misses can change far from the sprite that moved.
    if (!samePairRules(before, showing_) ||
        (!showing_.piles.empty() && before.answers.findings != showing_.answers.findings))
        return damageAll();
    // A pair's marks lie within the reach of both its sprites, so the sprites that changed cover the pairs that did.
    damageSprites(before.answers.scene(), showing_.answers.scene());
    if (before.answers.subject() != showing_.answers.subject() ||
        before.answers.question() != showing_.answers.question())
        for (const Answers* answers : {&before.answers, &showing_.answers})
            if (answers->pair)
                damage(answers->pair->result.place());
}

void PairLayer::paintPart(QPainter& painter, const QRect& part) {
    const Answers& answers = showing_.answers;
    MarkPainter marks(painter, showing_.view, part, showing_.options.marks);
    if (showing_.options.look == Look::Art)
        marks.paintOwnMasks(answers.scene());
    marks.paintBoxes(answers.scene(), showing_.piles);
    marks.paintShapes(answers.scene(), showing_.piles);
    marks.paintPairs(*answers.findings, showing_.piles, answers.pair ? &*answers.pair : nullptr);
}

} // namespace hitscope::gui
