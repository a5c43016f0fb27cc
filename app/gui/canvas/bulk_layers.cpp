#include "bulk_layers.h"

#include "document/picking.h"

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>

#include <QPainter>

namespace hitscope::gui {
namespace {

/// Everything that the art layer depends on, except the sprites.
auto collectArtInputs(const CanvasState& state) {
    const ViewOptions& options = state.options;
    const SnapGrid grid =
        options.snap == Snap::Grid ? computeSnapGrid(state.scene, options) : SnapGrid();
    const int threshold =
        options.look == Look::Mask ? state.scene.settings().effectiveThreshold() : 0;
    return std::tuple(options.look, options.greyBackdrop, grid, threshold);
}

QColor chooseBackdropColour(const ViewOptions& options) {
    if (options.look != Look::Art)
        return QColor(8, 9, 12);
    return options.greyBackdrop ? QColor(112, 118, 128) : QColor(darkBackdrop);
}

/// Whether pairs are tested and drawn the same way in both states, ignoring the threshold.
bool hasSamePairRules(const CanvasState& before, const CanvasState& now) {
    const Scene& one = before.answers.scene().scene();
    const Scene& other = now.answers.scene().scene();
    Settings settings = one.settings;
    settings.threshold = other.settings.threshold;
    return settings == other.settings && one.hasSameGroupRules(other) &&
           before.clusters == now.clusters && before.options.look == now.options.look &&
           before.answers.findings->pairs.empty() == now.answers.findings->pairs.empty();
}

} // namespace

ArtLayer::ArtLayer(const CanvasState& state) : Layer(state, Depth::Art) {
    resumeTimer_.setSingleShot(true);
    QObject::connect(&resumeTimer_, &QTimer::timeout, &resumeTimer_, [this] {
        // Paint one band at a time: a finished band stays finished even if the chunks of the whole
        // view overflow the cache.
        unfinished_ &= state_.view.rect();
        if (const QRect next = unfinished_.isEmpty() ? QRect() : *unfinished_.begin();
            !next.isEmpty())
            damage(QRect(next.topLeft(), QSize(next.width(), std::min(next.height(), 128))));
    });
}

std::optional<Target> ArtLayer::targetAt(const ToolEvent& event) const {
    const auto sprite = findSpriteAt(state_.scene, event.world, event.view.zoom);
    return sprite ? std::optional(Target{state_.scene.objectId({true, *sprite})}) : std::nullopt;
}

void ArtLayer::damageChanges(const CanvasState& before) {
    // An empty scene, as shown while the first one is read, is not worth caching.
    if (const CacheMode mode = state_.scene.rasters().empty() ? NoCache : DeviceCoordinateCache;
        mode != cacheMode())
        setCacheMode(mode);
    if (collectArtInputs(before) != collectArtInputs(state_))
        damageAll();
    else
        damageSprites(before.scene, state_.scene);
}

void ArtLayer::paintGrid(QPainter& painter, const QRect& part, const SnapGrid& grid,
                         QColor colour) const {
    const Viewport& view = state_.view;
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
    const ViewOptions& options = state_.options;
    const Viewport& view = state_.view;
    painter.fillRect(part, chooseBackdropColour(options));
    ArtPainter art(painter, view, part, options.look, QDeadlineTimer(40));
    art.paintSprites(state_.scene);
    if (view.zoom >= 8)
        paintGrid(painter, part, {}, QColor(128, 136, 150, 42));
    if (const SnapGrid grid = computeSnapGrid(state_.scene, options);
        options.snap == Snap::Grid && grid.size * view.zoom >= 6)
        paintGrid(painter, part, grid, QColor(110, 160, 255, 60));
    const QRegion painted = painter.hasClipping() ? painter.clipRegion() & part : QRegion(part);
    unfinished_ = art.complete() ? unfinished_ - painted : unfinished_ + painted;
    if (!complete())
        resumeTimer_.start(0);
}

PairLayer::PairLayer(const CanvasState& state) : Layer(state, Depth::Pairs) {
    setCacheMode(DeviceCoordinateCache);
}

void PairLayer::damageChanges(const CanvasState& before) {
    dimIfStale();
    setVisible(!state_.answers.scene().rasters().empty());
    // The markers that summarise a cluster's misses can change far from the sprite that moved.
    if (!hasSamePairRules(before, state_) ||
        (!state_.clusters.empty() && before.answers.findings != state_.answers.findings))
        return damageAll();
    if (before.answers.scene().settings() != state_.answers.scene().settings())
        damageByThreshold(*before.answers.findings);
    // A pair's marks lie within the reach of both its sprites, so the sprites that changed cover
    // the pairs that did.
    damageSprites(before.answers.scene(), state_.answers.scene());
    if (before.answers.subject() != state_.answers.subject() ||
        before.answers.question() != state_.answers.question())
        for (const Answers* answers : {&before.answers, &state_.answers})
            if (answers->pair)
                damage(answers->pair->result.place());
}

void PairLayer::damageByThreshold(const Findings& before) {
    constexpr std::size_t maxPatches = 200;
    const Findings& now = *state_.answers.findings;
    const SharedList<Sprite>& sprites = now.scene.scene().sprites;
    if (sprites != before.scene.scene().sprites || now.pairs.size() != before.pairs.size())
        return damageAll();
    const bool spritesChanged = indexedSprites_ != sprites;
    indexedSprites_ = sprites;
    if (spritesChanged) {
        ownMaskIndices_.clear();
        for (int index = 0; index < sprites.size(); ++index)
            if (sprites[index].loaded.collision != sprites[index].loaded.picture)
                ownMaskIndices_.push_back(index);
    }
    const Box visible = state_.view.under(
        state_.view.rect().adjusted(-markReach, -markReach, markReach, markReach));
    std::vector<Box> changed;
    for (const int sprite : ownMaskIndices_)
        if (const Box& box = now.scene.rasters()[sprite].box(); box.meets(visible))
            changed.push_back(box);
    for (std::size_t index = 0; index < now.pairs.size() && changed.size() <= maxPatches; ++index)
        if (const PairFinding& pair = now.pairs[index];
            pair.result.place().meets(visible) &&
            !looksTheSame(now.scene, state_.view, pair, before.pairs[index].result))
            changed.push_back(pair.result.place());
    if (changed.size() > maxPatches)
        return damageAll();
    for (const Box& box : changed)
        damage(box);
}

void PairLayer::paintPart(QPainter& painter, const QRect& part) {
    const Answers& answers = state_.answers;
    MarkPainter marks(painter, state_.view, part, state_.options.marks);
    if (state_.options.look == Look::Art &&
        (!ownMaskIndices_.empty() || indexedSprites_ != answers.scene().scene().sprites))
        marks.paintOwnMasks(answers.scene());
    marks.paintBoxes(answers.scene(), state_.clusters);
    marks.paintShapes(answers.scene(), state_.clusters);
    marks.paintPairs(*answers.findings, state_.clusters, answers.pair ? &*answers.pair : nullptr);
}

} // namespace hitscope::gui
