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
                      options.look == Look::Mask ? showing.scene.settings().effectiveThreshold()
                                                 : 0);
}

/// But for the threshold.
bool samePairRules(const Showing& before, const Showing& now) {
    const Scene& one = before.answers.scene().scene();
    const Scene& other = now.answers.scene().scene();
    Settings settings = one.settings;
    settings.threshold = other.settings.threshold;
    return settings == other.settings && one.hasGroupRulesOf(other) && before.piles == now.piles &&
           before.options.look == now.options.look &&
           before.answers.findings->pairs.empty() == now.answers.findings->pairs.empty();
}

} // namespace

ArtLayer::ArtLayer(const Showing& showing) : Layer(showing, Depth::Art) {
    catchUp_.setSingleShot(true);
    QObject::connect(&catchUp_, &QTimer::timeout, &catchUp_, [this] {
        // What is finished band by band stays finished, even if all its chunks together overflow
        // the cache.
        unfinished_ &= showing_.view.rect();
        if (const QRect next = unfinished_.isEmpty() ? QRect() : *unfinished_.begin();
            !next.isEmpty())
            damage(QRect(next.topLeft(), QSize(next.width(), std::min(next.height(), 128))));
    });
}

std::optional<Target> ArtLayer::targetAt(const ToolEvent& event) const {
    const auto sprite = spriteAt(showing_.scene, event.world, event.view.zoom);
    return sprite ? std::optional(Target{showing_.scene.idOf({true, *sprite})}) : std::nullopt;
}

void ArtLayer::damageChanges(const Showing& before) {
    // A bare backdrop, such as shows while the first scene is read, is not worth a picture.
    if (const CacheMode mode = showing_.scene.rasters().empty() ? NoCache : DeviceCoordinateCache;
        mode != cacheMode())
        setCacheMode(mode);
    if (artOptions(before) != artOptions(showing_))
        damageAll();
    else
        damageSprites(before.scene, showing_.scene);
}

void ArtLayer::paintGrid(QPainter& painter, const QRect& part, const SnapGrid& grid,
                         QColor colour) const {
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
    if (const SnapGrid grid = gridOf(showing_.scene, options);
        options.snap == Snap::Grid && grid.size * view.zoom >= 6)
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
    setVisible(!showing_.answers.scene().rasters().empty());
    // Which crosses stand for a pile's misses can change far from the sprite that moved.
    if (!samePairRules(before, showing_) ||
        (!showing_.piles.empty() && before.answers.findings != showing_.answers.findings))
        return damageAll();
    if (before.answers.scene().settings() != showing_.answers.scene().settings())
        damageByThreshold(*before.answers.findings);
    // A pair's marks lie within the reach of both its sprites, so the sprites that changed cover
    // the pairs that did.
    damageSprites(before.answers.scene(), showing_.answers.scene());
    if (before.answers.subject() != showing_.answers.subject() ||
        before.answers.question() != showing_.answers.question())
        for (const Answers* answers : {&before.answers, &showing_.answers})
            if (answers->pair)
                damage(answers->pair->result.place());
}

void PairLayer::damageByThreshold(const Findings& before) {
    constexpr std::size_t mostPatches = 200;
    const Findings& now = *showing_.answers.findings;
    const SharedList<Sprite>& sprites = now.scene.scene().sprites;
    if (sprites != before.scene.scene().sprites || now.pairs.size() != before.pairs.size())
        return damageAll();
    if (std::exchange(searchedForMasks_, sprites) != sprites) {
        masked_.clear();
        for (int index = 0; index < sprites.size(); ++index)
            if (sprites[index].loaded.collision != sprites[index].loaded.picture)
                masked_.push_back(index);
    }
    const Box visible = showing_.view.under(
        showing_.view.rect().adjusted(-markReach, -markReach, markReach, markReach));
    std::vector<Box> changed;
    for (const int sprite : masked_)
        if (const Box& box = now.scene.rasters()[sprite].box(); box.meets(visible))
            changed.push_back(box);
    for (std::size_t index = 0; index < now.pairs.size() && changed.size() <= mostPatches; ++index)
        if (const PairFinding& pair = now.pairs[index];
            pair.result.place().meets(visible) &&
            !looksTheSame(now.scene, showing_.view, pair, before.pairs[index].result))
            changed.push_back(pair.result.place());
    if (changed.size() > mostPatches)
        return damageAll();
    for (const Box& box : changed)
        damage(box);
}

void PairLayer::paintPart(QPainter& painter, const QRect& part) {
    const Answers& answers = showing_.answers;
    MarkPainter marks(painter, showing_.view, part, showing_.options.marks);
    if (showing_.options.look == Look::Art &&
        (!masked_.empty() || searchedForMasks_ != answers.scene().scene().sprites))
        marks.paintOwnMasks(answers.scene());
    marks.paintBoxes(answers.scene(), showing_.piles);
    marks.paintShapes(answers.scene(), showing_.piles);
    marks.paintPairs(*answers.findings, showing_.piles, answers.pair ? &*answers.pair : nullptr);
}

} // namespace hitscope::gui
