#include "miss_map_panel.h"

#include "document/placing.h"
#include "widgets/parts.h"
#include "widgets/reach_box.h"

#include <hitscope/collision/reach.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/paint/pictures.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>
#include <hitscope/studies/offset_map/offset_map_overlay.h>

#include <QCheckBox>
#include <QComboBox>
#include <QPainter>
#include <QShortcut>

namespace hitscope::gui {

MissMapPanel::MissMapPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study),
      onCanvas_(named(new QCheckBox("On canvas"), "mapOnCanvas", "Show the map on the canvas")),
      worst_(textButton("worstMiss", "Worst Miss", [this] { goToWorst(&OffsetMap::missed); })),
      worstPhantom_(
          textButton("worstPhantom", "Worst Phantom", [this] { goToWorst(&OffsetMap::phantom); })),
      advice_(textButton("useStride", "Use Stride",
                         [this] { setStride(found()->bestStride().stride); })),
      map_(named(new PaintBox([this](QPainter& painter, QSize size) { paintMap(painter, size); },
                              {130, 100}),
                 "missMap", "Miss map")),
      focus_(new QWidget), shape_(named(new QComboBox, "mapShape", "Limit the map to one shape")),
      side_(named(new QComboBox, "mapSide", "Limit the map to one side")),
      reach_(new ReachBox(workspace, "mapReach")) {

    onCanvas_->setToolTip("Each pixel is coloured for the second sprite having its middle there");
    map_->setCursor(Qt::CrossCursor);
    map_->onHover = [this](std::optional<QPointF> position) { preview(moveAt(position)); };
    map_->onPress = [this](QPointF position) {
        if (const auto move = moveAt(position))
            goTo({*move}, false);
    };
    addControls({onCanvas_, advice_, worst_, worstPhantom_});
    picture_ = map_;
    map_->setFocusPolicy(Qt::StrongFocus);
    new QShortcut(
        Qt::Key_Escape, map_, this, [this] { workspace_.openStudy({}); }, Qt::WidgetShortcut);
    const auto use = [this](int stride) { setStride(stride); };
    addChart(
        "missRate", "Miss rate by stride", 4, [this] { return missRateChart(*found()); }, use);
    addChart(
        "meanReads", "Mean reads by stride", 4, [this] { return meanReadsChart(*found()); }, use);
    side_->addItems({"All round", "On the right", "On the left", "Above", "Below"});
    shape_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* focus = row({shape_, side_});
    focus->setStretch(0, 1);
    focus_->setLayout(focus);
    addHead(focus_);
    addFoot(reach_);
    for (QComboBox* box : {shape_, side_}) {
        box->setToolTip(box->accessibleName());
        connect(box, &QComboBox::activated, this, [this] { refresh(); });
    }
    connect(onCanvas_, &QCheckBox::toggled, this, [this](bool isOnCanvas) {
        showsPicture_ = !isOnCanvas;
        emit workspace_.layersChanged();
    });
    connect(&workspace.analysis, &Analysis::answered, map_, qOverload<>(&QWidget::update));
    connect(&workspace, &Workspace::layersChanged, map_, qOverload<>(&QWidget::update));
}

void MissMapPanel::setStride(int stride) {
    document_.editSettings(
        "Set Stride", [&](Settings& settings) { settings.stride = stride; },
        document_.runOf("stride"));
}

std::optional<StudyRequest> MissMapPanel::request() const {
    std::optional<StudyRequest> chosen = StudyPanel::request();
    // Moving the two apart keeps the map.
    if (!chosen && found() != nullptr && moveIn(studied(), *found()))
        chosen = requestFor(studied(), asked()->subjects);
    if (!chosen || chosen->scene.settings().test != PairTest::Hitboxes)
        return chosen;
    // Sides and reach are the attacker's, so it stands still and its target moves round it.
    const auto spriteAt = [&](int side) -> const Sprite& {
        return chosen->scene.scene().sprites[chosen->scene.spriteIndex(chosen->subjects[side])];
    };
    if (reachesOf(spriteAt(0)).empty() && !reachesOf(spriteAt(1)).empty() &&
        !spriteAt(0).display.locked)
        chosen->subjects.swapItemsAt(0, 1);
    if (shape_->currentIndex() > 0 && shapesOffered(*chosen).contains(shape_->currentText()))
        chosen->options.add("shape", shape_->currentText());
    if (side_->currentIndex() > 0)
        chosen->options.add("side", sideWords()[side_->currentIndex() - 1]);
    return chosen;
}

QStringList MissMapPanel::shapesOffered(const StudyRequest& request) {
    std::vector<Raster> frames;
    for (const QString& id : request.subjects) {
        const auto object = request.scene.find(id);
        if (!object || !object->isSprite || !request.scene.scene().sprites[object->index].shapes())
            continue;
        try {
            const SpriteFrames own =
                request.options.has("frames")
                    ? animatedFrames(request.scene, object->index, *request.library)
                    : shownFrame(request.scene, object->index);
            frames.insert(frames.end(), own.rasters.begin(), own.rasters.end());
        } catch (const InputError&) {
            // The study itself will say why.
            continue;
        }
    }
    return shapeTitles(frames);
}

QString MissMapPanel::advice() const {
    return StudyPanel::advice().replace("Select",
                                        studied().scene().sprites.size() < 2 ? "Add" : "Select");
}

// The map does not depend on where the two stand, so moving them by whole pixels keeps it.
bool MissMapPanel::serves(const StudyRequest& before, const StudyRequest& now) const {
    const auto inputsOf = [](const StudyRequest& request) {
        const auto shapeOf = [&](const QString& id) {
            const Raster& raster = request.scene.rasters()[request.scene.spriteIndex(id)];
            return raster.moved(-raster.box().topLeft());
        };
        const auto spriteOf = [&](const QString& id) {
            Sprite sprite = asStudied(request.scene.scene().sprites[request.scene.spriteIndex(id)]);
            sprite.pose.position = sprite.velocity = {};
            return sprite;
        };
        return std::tuple(request.subjects, shapeOf(request.subjects[0]),
                          shapeOf(request.subjects[1]),
                          std::max(request.scene.settings().stride, chartedStrides),
                          request.options.has("frames"), request.scene.settings().test,
                          request.options.text("shape"), request.options.text("side"),
                          spriteOf(request.subjects[0]), spriteOf(request.subjects[1]));
    };
    return inputsOf(before) == inputsOf(now);
}

void MissMapPanel::start(const StudyRequest& asked) {
    // The old map, or one still on its way, could move the wrong sprites.
    advise({});
    lane_.cancel();
    shape_->clear();
    shape_->addItems(QStringList("Every shape") + shapesOffered(asked));
    shape_->setCurrentIndex(std::max(shape_->findText(asked.options.text("shape")), 0));
    StudyPanel::start(asked);
}

StudyResultPtr MissMapPanel::adapted(StudyResultPtr found) const {
    OffsetMapDetails shown = *found->details<OffsetMapDetails>();
    shown.showStride(document_.scene().settings.stride);
    shown.tolerance = static_cast<int>(*requestFor(studied()).options.number("tolerance"));
    shown.standing = moveIn(studied(), shown).value_or(Point());
    return std::make_shared<const StudyResult>(makeOffsetMapResult(std::move(shown)));
}

void MissMapPanel::showResult() {
    const PairTest test = document_.scene().settings.test;
    worst_->setEnabled(isFresh() && found()->map->missed.worst);
    worst_->setVisible(test != PairTest::Boxes);
    worstPhantom_->setEnabled(isFresh() && found()->map->phantom.worst);
    worstPhantom_->setVisible(test != PairTest::Sampled);
    advice_->setEnabled(isFresh());
    advice_->setVisible(test == PairTest::Sampled);
    focus_->setVisible(test == PairTest::Hitboxes && asked());
    reach_->setVisible(!focus_->isHidden() &&
                       std::ranges::any_of(asked()->subjects, [&](const QString& id) {
                           return reach_->showSprite(id, asked()->options.text("shape"));
                       }));
    if (isFresh() && found()->test() == PairTest::Sampled)
        advice_->setText(QString("Use Stride %1").arg(found()->bestStride().stride));
}

std::optional<Point> MissMapPanel::moveIn(const PreparedScene& scene,
                                          const OffsetMapDetails& study) {
    const auto offsetIn = [&](const PreparedScene& where) -> std::optional<Point> {
        const auto a = where.find(study.idOfA());
        const auto b = where.find(study.idOfB());
        if (!a || !b || !a->isSprite || !b->isSprite)
            return std::nullopt;
        return where.rasters()[b->index].against(where.rasters()[a->index]).box().topLeft() -
               where.rasters()[a->index].box().topLeft();
    };
    const auto now = offsetIn(scene);
    return now ? std::optional(*now - *offsetIn(study.scene)) : std::nullopt;
}

std::function<void(Scene&)> MissMapPanel::changeTo(const MissCase& wanted, bool withFrames) const {
    const QStringList frames =
        withFrames ? QStringList{found()->a->names[wanted.frameA], found()->b->names[wanted.frameB]}
                   : QStringList{"", ""};
    const Point offset = found()->b->rasters[wanted.frameB].box().topLeft() + wanted.move -
                         found()->a->rasters[wanted.frameA].box().topLeft();
    return [pair = asked()->subjects, frames, offset, library = document_.library()](Scene& scene) {
        const PreparedScene now(scene);
        std::array<Box, 2> boxes;
        for (int side = 0; side < 2; ++side) {
            Sprite& sprite = scene.sprites.edit(now.spriteIndex(pair[side]));
            if (const auto art = framesOf(sprite, *library);
                art && art->frames.size() > 1 && !frames[side].isEmpty())
                setFrame(sprite, *library, frameIndex(*art, frames[side]));
            boxes[side] = limitBroken(sprite).isEmpty()
                              ? Raster(sprite, scene.settings, now.cache()).box()
                              : Box{};
        }
        Sprite& moved = scene.sprites.edit(now.spriteIndex(pair[1]));
        moved.pose.position = positionAfterMove(moved, scene.settings,
                                                offset - (boxes[1].topLeft() - boxes[0].topLeft()));
        // An engine that cuts the offset between the two gives this one only where their fractions
        // are alike.
        if (const Pose& still = scene.sprites[now.spriteIndex(pair[0])].pose;
            Raster(moved, scene.settings, nullptr)
                .shiftAgainst({scene.sprites[now.spriteIndex(pair[0])], scene.settings, nullptr}) !=
            Point{})
            moved.pose.position = still.position - still.origin + toVec(offset) + moved.pose.origin;
    };
}

Viewport MissMapPanel::mapView() const {
    // The legend has the top, and the advice the bottom.
    Viewport view = Viewport::fitting(found()->map->moves,
                                      (map_->size() - QSize(24, 72)).expandedTo({1, 1}), 24, 0.25);
    view.size = map_->size();
    return view.anchored(view.origin, {12, 36});
}

std::optional<Point> MissMapPanel::worldOfMoves() const {
    const PreparedScene& shown = document_.shown();
    const auto move = moveIn(shown, *found());
    return move ? std::optional(shown.eyeOf(shown.object(found()->idOfB())) - *move) : std::nullopt;
}

QPointF MissMapPanel::placeOfMove(Point move) const {
    return mapView().toView(centreOf(*moveIn(document_.prepared(), *found()) + move));
}

std::optional<Point> MissMapPanel::moveAt(std::optional<QPointF> position) const {
    if (found() == nullptr || !position)
        return std::nullopt;
    const Point move = pixelAt(mapView().toWorld(*position + QPointF(0.25, 0.25)));
    return found()->map->moves.contains(move) ? std::optional(move) : std::nullopt;
}

void MissMapPanel::preview(std::optional<Point> move) {
    const auto moved = move ? document_.shown().find(asked()->subjects[1]) : std::nullopt;
    if (!moved || !moved->isSprite ||
        document_.shown().scene().sprites[moved->index].display.locked) {
        document_.setLens(Document::Lens::Preview, nullptr);
    } else {
        // Selecting both keeps the verdict on them wherever the preview takes one.
        workspace_.selection.select(asked()->subjects);
        document_.setLens(Document::Lens::Preview,
                          [change = changeTo({*move}, false)](Scene scene) {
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
    workspace_.selection.select(asked()->subjects);
    document_.edit("Move", changeTo(wanted, withFrames),
                   withFrames ? 0 : document_.runOf("missMap"));
}

void MissMapPanel::goToWorst(WrongMoves OffsetMap::*kind) {
    const auto worst = found() != nullptr ? (*found()->map.*kind).worst : std::nullopt;
    if (!worst)
        return;
    goTo(*worst, true);
    const PreparedScene& scene = document_.shown();
    if (found() != nullptr && moveIn(scene, *found()))
        emit workspace_.revealRequested(
            enclosing(scene.rasters()[scene.spriteIndex(asked()->subjects[0])].box(),
                      scene.rasters()[scene.spriteIndex(asked()->subjects[1])].box()),
            false);
}

void MissMapPanel::openChanged() {
    preview({});
}

void MissMapPanel::paintMap(QPainter& painter, QSize size) const {
    const QRect whole(QPoint(), size);
    painter.fillRect(whole, QColor(darkBackdrop));
    painter.setPen(colourOf(Mark::Box));
    const auto offset = found() != nullptr ? worldOfMoves() : std::nullopt;
    if (!offset)
        return painter.drawText(whole, Qt::AlignCenter | Qt::TextWordWrap, words());
    const PreparedScene& shown = document_.shown();
    const QString& still = found()->idOfA();
    const QString& moving = found()->idOfB();
    painter.drawText(whole.adjusted(8, size.height() - 34, -8, 0),
                     Qt::AlignCenter | Qt::TextWordWrap,
                     QString("Each pixel is a place for the middle of %1, round %2. Point to try "
                             "one, and click to move there.")
                         .arg(moving.left(40), still.left(40)));
    const Viewport view = mapView();
    const OffsetMap& map = *found()->map;
    paintOffsetMap(painter, view, *found());
    Viewport ofWorld = view;
    ofWorld.origin = view.origin + toVec(*offset);
    painter.setClipRect(view.toView(map.moves));
    for (const QString& id : {still, moving}) {
        painter.setOpacity(id == still ? 0.9 : 0.5);
        ArtPainter(painter, ofWorld, whole, workspace_.view().look)
            .paintRaster(shown.rasters()[shown.spriteIndex(id)]);
        paintHitboxes(painter, ofWorld, hitboxesOf(shown.rasters()[shown.spriteIndex(id)]),
                      HitboxLook::Outline);
    }
    painter.setClipRect(whole);
    painter.setOpacity(1);
    paintOffsetMapFaults(painter, view, *found());
    MarkPainter(painter, view, whole).paintCursor(*moveIn(shown, *found()));
    paintLegend(painter, result()->legend, {6, 6}, size.width() - 12);
}

void MissMapPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    const auto offset = worldOfMoves();
    if (!offset)
        return;
    Viewport ofMoves = view;
    ofMoves.origin = view.origin - toVec(*offset);
    painter.setOpacity(0.6);
    paintOffsetMap(painter, ofMoves, *found());
    MarkPainter(painter, ofMoves, view.rect()).paintCursor(*moveIn(document_.shown(), *found()));
    paintLegend(painter, result()->legend, {6, 6}, view.size.width() - 12);
}

} // namespace hitscope::gui
