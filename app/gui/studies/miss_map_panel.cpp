#include "miss_map_panel.h"

#include "document/placing.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/paint/chart.h>
#include <hitscope/paint/pictures.h>

#include <QCheckBox>
#include <QPainter>

namespace hitscope::gui {

MissMapPanel::MissMapPanel(Workspace& workspace)
    : StudyPanel(workspace, "missMap"),
      tolerance_(new NumberField("tolerance", "The largest overlap that may be missed", {0, 1'000'000})),
      allFrames_(named(new QCheckBox("All frames"), "allFrames", "Over all frames of the animation")),
      onCanvas_(named(new QCheckBox("On canvas"), "mapOnCanvas", "Show the map on the canvas")),
      worst_(textButton("worstMiss", "Worst Miss", [this] { goToWorst(); })),
      advice_(textButton("useStride", "Use Stride",
                         [this] { setStride(study_->map.cheapestWithin(tolerance_->wholeValue()).stride); })),
      map_(named(new PaintBox([this](QPainter& painter, QSize size) { paintMap(painter, size); }, {130, 100}),
                 "missMap", "Miss map")) {
    tolerance_->setValue(4);
    onCanvas_->setToolTip("Each pixel is coloured for the second sprite having its middle there");
    map_->setCursor(Qt::CrossCursor);
    map_->setToolTip(
        "Green is hit, magenta is missed, dark is clear. Hover to preview a position; click to move there.");
    map_->onHover = [this](std::optional<QPointF> position) { preview(moveAt(position)); };
    map_->onPress = [this](QPointF position) {
        if (const auto move = moveAt(position))
            goTo({*move}, false);
    };
    arrange({plainLabel("Tolerate"), tolerance_, plainLabel("px"), advice_, worst_, allFrames_, onCanvas_},
            {{map_, 3},
             {chartBox("missRate", "Miss rate by stride", missRateChart), 4},
             {chartBox("meanReads", "Mean reads by stride", meanReadsChart), 4}});
    connect(tolerance_, &NumberField::edited, this, &MissMapPanel::showStudy);
    connect(allFrames_, &QCheckBox::toggled, this, &MissMapPanel::refresh);
    connect(onCanvas_, &QCheckBox::toggled, &workspace, &Workspace::layersChanged);
    showStudy();
}

PaintBox* MissMapPanel::chartBox(const QString& id, const QString& name,
                                 Chart (*make)(const MissMap&, const StrideMisses&, std::int64_t)) {
    const auto chart = [this, make] {
        return study_ ? make(study_->map, shownStride(), tolerance_->wholeValue()) : Chart();
    };
    auto* box =
        named(new PaintBox([this, chart](QPainter& painter, QSize size) { paintChartIn(painter, size, chart()); },
                           {170, 100}),
              id, name);
    box->setToolTip("Click a bar to use that stride");
    box->onPress = [this, box, chart](QPointF position) {
        if (const auto stride = chartXAt(box->rect(), chart(), position.x()))
            setStride(*stride);
    };
    return box;
}

void MissMapPanel::setStride(int stride) {
    document_.editSettings(
        "Set Stride", [&](Settings& settings) { settings.stride = stride; }, document_.runOf("stride"));
}

void MissMapPanel::forget() {
    inputs_.reset();
    study_.reset();
    pair_.clear();
    showStudy();
}

void MissMapPanel::follow() {
    const PreparedScene& scene = studied();
    QStringList pair = chosenPair(workspace_);
    if (pair.isEmpty() && study_ && presentMove(scene))
        pair = pair_;
    if (pair.isEmpty()) {
        lane_.cancel();
        forget();
        advise(scene.scene().sprites.size() < 2
                   ? "Add two sprites to map every position at which sampling misses their contact."
                   : "Select two sprites to map every position at which sampling misses their contact.");
        return;
    }
    const int a = scene.spriteIndex(pair[0]);
    const int b = scene.spriteIndex(pair[1]);
    const auto shapeOf = [&](int sprite) {
        return scene.rasters()[sprite].moved(-scene.rasters()[sprite].box().topLeft());
    };
    const Inputs inputs{pair, shapeOf(a), shapeOf(b), std::max(scene.settings().stride, chartedStrides),
                        allFrames_->isChecked()};
    if (std::exchange(inputs_, inputs) == inputs) {
        if (study_ && !busy())
            showStudy();
        return;
    }
    study_.reset();
    showStudy();
    advise("Trying every position…");
    lane_.submit(
        [scene, a, b, library = document_.library(), animated = allFrames_->isChecked()](const Progress& progress) {
            const auto framesFor = [&](int sprite) {
                return animated ? animatedFrames(scene, sprite, *library) : shownFrame(scene, sprite);
            };
            return std::make_shared<const MissMapStudy>(studyMisses(scene, framesFor(a), framesFor(b), progress));
        },
        [this, pair](std::shared_ptr<const MissMapStudy> study) {
            study_ = std::move(study);
            pair_ = pair;
            showStudy();
        });
}

const StrideMisses& MissMapPanel::shownStride() const {
    const StrideMisses* found = study_->map.find(document_.scene().settings.stride);
    return found != nullptr ? *found : study_->sceneStride();
}

void MissMapPanel::showStudy() {
    worst_->setEnabled(study_ && shownStride().worst);
    advice_->setEnabled(bool(study_));
    if (!study_)
        return;
    const std::int64_t tolerance = tolerance_->wholeValue();
    advice_->setText(QString("Use Stride %1").arg(study_->map.cheapestWithin(tolerance).stride));
    // The study counts moves from where the sprite stood then, and the user from where it stands now.
    StrideMisses fromHere = shownStride();
    if (fromHere.worst)
        fromHere.worst->move = fromHere.worst->move - presentMove(studied()).value_or(Point());
    present(
        sentences(*study_, fromHere, tolerance),
        [study = study_, stride = &shownStride(), tolerance] { return studySection(*study, *stride, tolerance); },
        [study = study_, tolerance] { return studyJson(*study, tolerance); });
}

std::optional<Point> MissMapPanel::presentMove(const PreparedScene& scene) const {
    const auto offsetIn = [this](const PreparedScene& where) -> std::optional<Point> {
        const auto a = where.find(pair_[0]);
        const auto b = where.find(pair_[1]);
        if (!a || !b || !a->isSprite || !b->isSprite)
            return std::nullopt;
        return where.rasters()[b->index].box().topLeft() - where.rasters()[a->index].box().topLeft();
    };
    const auto now = offsetIn(scene);
    return now ? std::optional(*now - *offsetIn(study_->scene)) : std::nullopt;
}

std::function<void(Scene&)> MissMapPanel::changeTo(const MissCase& wanted, bool withFrames) const {
    const QStringList frames =
        withFrames ? QStringList{study_->a.names[wanted.frameA], study_->b.names[wanted.frameB]} : QStringList{"", ""};
    const Point offset = study_->b.rasters[wanted.frameB].box().topLeft() + wanted.move -
                         study_->a.rasters[wanted.frameA].box().topLeft();
    return [pair = pair_, frames, offset, library = document_.library()](Scene& scene) {
        const PreparedScene now(scene);
        std::array<Box, 2> boxes;
        for (int side = 0; side < 2; ++side) {
            Sprite& sprite = scene.sprites.edit(now.spriteIndex(pair[side]));
            if (const auto art = framesOf(sprite, *library); art && art->frames.size() > 1 && !frames[side].isEmpty())
                setFrame(sprite, *library, frameIndex(*art, frames[side]));
            boxes[side] = limitBroken(sprite).isEmpty() ? Raster(sprite, scene.settings, now.cache()).box() : Box{};
        }
        Sprite& moved = scene.sprites.edit(now.spriteIndex(pair[1]));
        moved.pose.position =
            positionAfterMove(moved, scene.settings, offset - (boxes[1].topLeft() - boxes[0].topLeft()));
    };
}

QPointF MissMapPanel::placeOfMove(Point move) const {
    return sliceViewport(study_->map.moves, map_->size()).toView(centreOf(*presentMove(document_.prepared()) + move));
}

std::optional<Point> MissMapPanel::moveAt(std::optional<QPointF> position) const {
    if (!study_ || !position)
        return std::nullopt;
    const Point move = pixelAt(sliceViewport(study_->map.moves, map_->size()).toWorld(*position + QPointF(0.25, 0.25)));
    return study_->map.moves.contains(move) ? std::optional(move) : std::nullopt;
}

void MissMapPanel::preview(std::optional<Point> move) {
    if (!move) {
        document_.setLens(Document::Lens::Preview, nullptr);
    } else {
        // Selecting both keeps the verdict on them wherever the preview takes one.
        workspace_.selection.select(pair_);
        document_.setLens(Document::Lens::Preview, [change = changeTo({*move}, false)](Scene scene) {
            change(scene);
            return scene;
        });
    }
    map_->update();
}

void MissMapPanel::goTo(const MissCase& wanted, bool withFrames) {
    preview({});
    // A position is meant as it is seen, which a sweep's tick would carry elsewhere.
    document_.setLens(Document::Lens::Sweep, nullptr);
    workspace_.selection.select(pair_);
    document_.edit("Move", changeTo(wanted, withFrames), withFrames ? 0 : document_.runOf("missMap"));
}

void MissMapPanel::goToWorst() {
    if (!study_ || !shownStride().worst)
        return;
    goTo(*shownStride().worst, true);
    const PreparedScene& scene = document_.shown();
    if (presentMove(scene))
        emit workspace_.revealRequested(enclosing(scene.rasters()[scene.spriteIndex(pair_[0])].box(),
                                                  scene.rasters()[scene.spriteIndex(pair_[1])].box()),
                                        false);
}

void MissMapPanel::hideEvent(QHideEvent* event) {
    preview({});
    StudyPanel::hideEvent(event);
}

void MissMapPanel::paintMap(QPainter& painter, QSize size) const {
    painter.fillRect(QRect(QPoint(), size), QColor(darkBackdrop));
    if (!study_)
        return;
    const Viewport view = sliceViewport(study_->map.moves, size);
    paintMissMap(painter, view, study_->map, shownStride());
    if (const auto move = presentMove(document_.shown()))
        MarkPainter(painter, view, view.rect()).paintCursor(*move);
}

void MissMapPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    const PreparedScene& shown = document_.shown();
    const auto move = study_ && onCanvas_->isChecked() ? presentMove(shown) : std::nullopt;
    if (!move)
        return;
    Viewport ofMoves = view;
    ofMoves.origin = view.origin - toVec(shown.eyeOf(shown.object(pair_[1])) - *move);
    painter.setOpacity(0.6);
    paintMissMap(painter, ofMoves, study_->map, shownStride());
    MarkPainter(painter, ofMoves, view.rect()).paintCursor(*move);
    paintLegendOnCanvas(painter, missMapLegend());
}

} // namespace hitscope::gui
