#include "miss_map_panel.h"

#include "document/placing.h"
#include "widgets/parts.h"
#include "widgets/reach_box.h"

#include <hitscope/collision/reach.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/collider_painter.h>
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
      worstPhantom_(textButton("worstPhantom", "Worst False Hit",
                               [this] { goToWorst(&OffsetMap::phantom); })),
      useStride_(textButton("useStride", "Use Stride",
                            [this] { setStride(found()->bestStride().stride); })),
      map_(named(new PaintBox([this](QPainter& painter, QSize size) { paintMap(painter, size); },
                              {130, 100}),
                 "missMap", "Miss map")),
      filterRow_(new QWidget),
      shape_(named(new QComboBox, "mapShape", "Limit the map to one shape")),
      side_(named(new QComboBox, "mapSide", "Limit the map to one side")),
      reach_(new ReachBox(workspace, "mapReach")) {

    onCanvas_->setToolTip("Each pixel shows the result with the second sprite centred there");
    map_->setCursor(Qt::CrossCursor);
    map_->onHover = [this](std::optional<QPointF> position) { preview(moveAt(position)); };
    map_->onPress = [this](QPointF position) {
        if (const auto move = moveAt(position))
            goTo({*move}, false);
    };
    addControls({onCanvas_, useStride_, worst_, worstPhantom_});
    picture_ = map_;
    map_->setFocusPolicy(Qt::StrongFocus);
    new QShortcut(
        Qt::Key_Escape, map_, this, [this] { workspace_.openStudy({}); }, Qt::WidgetShortcut);
    const auto use = [this](int stride) { setStride(stride); };
    addChart(
        "missRate", "Miss rate by stride", 4, [this] { return missRateChart(*found()); }, use);
    addChart(
        "meanReads", "Mean reads by stride", 4, [this] { return meanReadsChart(*found()); }, use);
    side_->addItems({"All sides", "On the right", "On the left", "Above", "Below"});
    shape_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* filterLayout = row({shape_, side_});
    filterLayout->setStretch(0, 1);
    filterRow_->setLayout(filterLayout);
    addHeader(filterRow_);
    addFooter(reach_);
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
        document_.continueGesture("stride"));
}

std::optional<StudyRequest> MissMapPanel::request() const {
    std::optional<StudyRequest> chosen = StudyPanel::request();
    // Moving the two apart keeps the map.
    if (!chosen && found() != nullptr && findMove(sceneToStudy(), *found()))
        chosen = requestFor(sceneToStudy(), lastRequest()->subjects);
    if (!chosen || chosen->scene.settings().test != PairTest::Hitboxes)
        return chosen;
    // Side and reach are measured from the attacker, so it is made the first sprite, which stays
    // still.
    const auto findSpriteAt = [&](int side) -> const Sprite& {
        return chosen->scene.scene().sprites[chosen->scene.spriteIndex(chosen->subjects[side])];
    };
    if (measureFrameReaches(findSpriteAt(0)).empty() &&
        !measureFrameReaches(findSpriteAt(1)).empty() && !findSpriteAt(0).display.locked)
        chosen->subjects.swapItemsAt(0, 1);
    if (shape_->currentIndex() > 0 && listShapeChoices(*chosen).contains(shape_->currentText()))
        chosen->options.add("shape", shape_->currentText());
    if (side_->currentIndex() > 0)
        chosen->options.add("side", sideWords()[side_->currentIndex() - 1]);
    return chosen;
}

QStringList MissMapPanel::listShapeChoices(const StudyRequest& request) {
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
    const char* verb = sceneToStudy().scene().sprites.size() < 2 ? "Add" : "Select";
    return StudyPanel::advice().replace("Select", verb);
}

// The map does not depend on where the two stand, so moving them by whole pixels keeps it.
bool MissMapPanel::canReuseResult(const StudyRequest& before, const StudyRequest& now) const {
    const auto collectInputs = [](const StudyRequest& request) {
        const auto rasterAtOrigin = [&](const QString& id) {
            const Raster& raster = request.scene.rasters()[request.scene.spriteIndex(id)];
            return raster.moved(-raster.box().topLeft());
        };
        const auto spriteAtOrigin = [&](const QString& id) {
            Sprite sprite =
                resetDisplaySettings(request.scene.scene().sprites[request.scene.spriteIndex(id)]);
            sprite.pose.position = {};
            sprite.velocity = {};
            return sprite;
        };
        return std::tuple(request.subjects, rasterAtOrigin(request.subjects[0]),
                          rasterAtOrigin(request.subjects[1]),
                          std::max(request.scene.settings().stride, chartedStrides),
                          request.options.has("frames"), request.scene.settings().test,
                          request.options.text("shape"), request.options.text("side"),
                          spriteAtOrigin(request.subjects[0]), spriteAtOrigin(request.subjects[1]));
    };
    return collectInputs(before) == collectInputs(now);
}

void MissMapPanel::start(const StudyRequest& asked) {
    // The old map, or one still on its way, could move the wrong sprites.
    showMessage({});
    lane_.cancel();
    shape_->clear();
    shape_->addItems(QStringList("All shapes") + listShapeChoices(asked));
    shape_->setCurrentIndex(std::max(shape_->findText(asked.options.text("shape")), 0));
    StudyPanel::start(asked);
}

StudyResultPtr MissMapPanel::adaptResult(StudyResultPtr found) const {
    OffsetMapDetails shown = *found->details<OffsetMapDetails>();
    shown.showStride(document_.scene().settings.stride);
    shown.tolerance = static_cast<int>(*requestFor(sceneToStudy()).options.number("tolerance"));
    shown.standing = findMove(sceneToStudy(), shown).value_or(Point());
    return std::make_shared<const StudyResult>(makeOffsetMapResult(std::move(shown)));
}

void MissMapPanel::showResult() {
    const PairTest test = document_.scene().settings.test;
    worst_->setEnabled(isFresh() && found()->map->missed.worst);
    worst_->setVisible(test != PairTest::Boxes);
    worstPhantom_->setEnabled(isFresh() && found()->map->phantom.worst);
    worstPhantom_->setVisible(test != PairTest::Sampled);
    useStride_->setEnabled(isFresh());
    useStride_->setVisible(test == PairTest::Sampled);
    filterRow_->setVisible(test == PairTest::Hitboxes && lastRequest());
    // The chart is of the first of the two sprites that has a `hit` shape.
    const auto tryShowReach = [&](const QString& id) {
        return reach_->showSprite(id, lastRequest()->options.text("shape"));
    };
    const bool showsReach =
        !filterRow_->isHidden() && std::ranges::any_of(lastRequest()->subjects, tryShowReach);
    reach_->setVisible(showsReach);
    if (isFresh() && found()->test() == PairTest::Sampled)
        useStride_->setText(QString("Use Stride %1").arg(found()->bestStride().stride));
}

std::optional<Point> MissMapPanel::findMove(const PreparedScene& scene,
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

std::function<void(Scene&)> MissMapPanel::makeMoveEdit(const MissCase& wanted,
                                                       bool withFrames) const {
    const QStringList frames =
        withFrames ? QStringList{found()->a->names[wanted.frameA], found()->b->names[wanted.frameB]}
                   : QStringList{"", ""};
    const Point offset = found()->b->rasters[wanted.frameB].box().topLeft() + wanted.move -
                         found()->a->rasters[wanted.frameA].box().topLeft();
    return [pair = lastRequest()->subjects, frames, offset,
            library = document_.library()](Scene& scene) {
        const PreparedScene now(scene);
        std::array<Box, 2> boxes;
        for (int side = 0; side < 2; ++side) {
            Sprite& sprite = scene.sprites.edit(now.spriteIndex(pair[side]));
            if (const auto art = findSpriteArt(sprite, *library);
                art && art->frames.size() > 1 && !frames[side].isEmpty())
                setFrame(sprite, *library, frameIndex(*art, frames[side]));
            boxes[side] = describeBrokenLimit(sprite).isEmpty()
                              ? Raster(sprite, scene.settings, now.cache()).box()
                              : Box{};
        }
        Sprite& moved = scene.sprites.edit(now.spriteIndex(pair[1]));
        moved.pose.position = positionAfterMove(moved, scene.settings,
                                                offset - (boxes[1].topLeft() - boxes[0].topLeft()));
        // An engine that truncates the offset between two sprites gives the wanted one only when
        // their positions have the same fractional part.
        const Sprite& still = scene.sprites[now.spriteIndex(pair[0])];
        const Point shift =
            Raster(moved, scene.settings, nullptr).shiftAgainst({still, scene.settings, nullptr});
        if (shift != Point{})
            moved.pose.position =
                still.pose.position - still.pose.origin + toVec(offset) + moved.pose.origin;
    };
}

Viewport MissMapPanel::mapView() const {
    // Leave room for the legend at the top, and for the hint at the bottom.
    Viewport view = Viewport::fitting(found()->map->moves,
                                      (map_->size() - QSize(24, 72)).expandedTo({1, 1}), 24, 0.25);
    view.size = map_->size();
    return view.anchored(view.origin, {12, 36});
}

std::optional<Point> MissMapPanel::mapOriginInWorld() const {
    const PreparedScene& shown = document_.shown();
    const auto move = findMove(shown, *found());
    return move ? std::optional(shown.eyePixel(shown.object(found()->idOfB())) - *move)
                : std::nullopt;
}

QPointF MissMapPanel::moveToMapPosition(Point move) const {
    return mapView().toView(pixelCentre(*findMove(document_.prepared(), *found()) + move));
}

std::optional<Point> MissMapPanel::moveAt(std::optional<QPointF> position) const {
    if (found() == nullptr || !position)
        return std::nullopt;
    const Point move = pixelAt(mapView().toWorld(*position + QPointF(0.25, 0.25)));
    return found()->map->moves.contains(move) ? std::optional(move) : std::nullopt;
}

void MissMapPanel::preview(std::optional<Point> move) {
    const auto moved = move ? document_.shown().find(lastRequest()->subjects[1]) : std::nullopt;
    if (!moved || !moved->isSprite ||
        document_.shown().scene().sprites[moved->index].display.locked) {
        document_.setOverride(Document::SceneOverride::Preview, nullptr);
    } else {
        // Selecting both keeps the verdict on them wherever the preview takes one.
        workspace_.selection.select(lastRequest()->subjects);
        document_.setOverride(Document::SceneOverride::Preview,
                              [change = makeMoveEdit({*move}, false)](Scene scene) {
                                  change(scene);
                                  return scene;
                              });
    }
    map_->update();
}

void MissMapPanel::goTo(const MissCase& wanted, bool withFrames) {
    preview({});
    // Leave the sweep's tick, which would show the sprite away from the chosen position.
    document_.setOverride(Document::SceneOverride::Sweep, nullptr);
    workspace_.selection.select(lastRequest()->subjects);
    document_.edit("Move", makeMoveEdit(wanted, withFrames),
                   withFrames ? 0 : document_.continueGesture("missMap"));
}

void MissMapPanel::goToWorst(WrongMoves OffsetMap::*kind) {
    const auto worst = found() != nullptr ? (*found()->map.*kind).worst : std::nullopt;
    if (!worst)
        return;
    goTo(*worst, true);
    const PreparedScene& scene = document_.shown();
    if (found() != nullptr && findMove(scene, *found()))
        emit workspace_.revealRequested(
            enclosing(scene.rasters()[scene.spriteIndex(lastRequest()->subjects[0])].box(),
                      scene.rasters()[scene.spriteIndex(lastRequest()->subjects[1])].box()),
            false);
}

void MissMapPanel::openChanged() {
    preview({});
}

void MissMapPanel::paintMap(QPainter& painter, QSize size) const {
    const QRect whole(QPoint(), size);
    painter.fillRect(whole, QColor(darkBackdrop));
    painter.setPen(toColour(Mark::Box));
    const auto offset = found() != nullptr ? mapOriginInWorld() : std::nullopt;
    if (!offset)
        return painter.drawText(whole, Qt::AlignCenter | Qt::TextWordWrap, messageText());
    const PreparedScene& shown = document_.shown();
    const QString& still = found()->idOfA();
    const QString& moving = found()->idOfB();
    painter.drawText(whole.adjusted(8, size.height() - 34, -8, 0),
                     Qt::AlignCenter | Qt::TextWordWrap,
                     QString("Each pixel is a position for the centre of %1 around %2. Hover to "
                             "preview it, or click to move there.")
                         .arg(moving.left(40), still.left(40)));
    const Viewport view = mapView();
    const OffsetMap& map = *found()->map;
    paintOffsetMap(painter, view, *found());
    Viewport worldView = view;
    worldView.origin = view.origin + toVec(*offset);
    painter.setClipRect(view.toView(map.moves));
    for (const QString& id : {still, moving}) {
        painter.setOpacity(id == still ? 0.9 : 0.5);
        ArtPainter(painter, worldView, whole, workspace_.view().look)
            .paintRaster(shown.rasters()[shown.spriteIndex(id)]);
        paintCollider(painter, worldView, Collider(shown.rasters()[shown.spriteIndex(id)]),
                      worldView.visible());
    }
    painter.setClipRect(whole);
    painter.setOpacity(1);
    paintOffsetMapFaults(painter, view, *found());
    MarkPainter(painter, view, whole).paintCursor(*findMove(shown, *found()));
    paintLegend(painter, result()->legend, {6, 6}, size.width() - 12);
}

void MissMapPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    const auto offset = mapOriginInWorld();
    if (!offset)
        return;
    Viewport moveView = view;
    moveView.origin = view.origin - toVec(*offset);
    painter.setOpacity(0.6);
    paintOffsetMap(painter, moveView, *found());
    MarkPainter(painter, moveView, view.rect()).paintCursor(*findMove(document_.shown(), *found()));
    paintLegend(painter, result()->legend, {6, 6}, view.size.width() - 12);
}

} // namespace hitscope::gui
