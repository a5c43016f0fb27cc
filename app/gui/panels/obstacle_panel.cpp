#include "panels/obstacle_panel.h"

#include "floor_form.h"
#include "widgets/job_bar.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/maps/floor/floor_image.h>
#include <hitscope/maps/modules.h>
#include <hitscope/maps/wall_tracing.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/scene/obstacle_rule.h>

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QPainter>
#include <QSlider>

namespace hitscope::gui {
namespace {

constexpr int swatchSide = 20;
/// The last entry among the methods.
constexpr int floorMethod = 4;

/// Paints the obstacles with a much stronger tint than the canvas's usual one.
void paintObstacles(QPainter& painter, const Viewport& view, const PreparedScene& scene) {
    scene.obstacles().forEachMeeting(view.visible(), [&](const BoxIndex::Item& item) {
        const Box part = intersection(item.box, view.visible());
        if (scene.scene().sprites[item.id].solid.obstacles)
            paintBits(painter, view, scene.rasters()[item.id].bits(part), part.topLeft(),
                      faded(toColour(Mark::Obstacle), 120));
    });
}

} // namespace

ObstaclePanel::ObstaclePanel(Workspace& workspace)
    : workspace_(workspace), title_(named(paragraph(), "obstaclesText", {})),
      method_(named(new QComboBox, "obstacleWay", "What is an obstacle")), form_(new QFormLayout),
      inverted_(named(new QCheckBox("Invert"), "obstaclesInverted", "Invert")),
      traceTolerance_(
          new NumberField("traceTolerance", "Tracing tolerance, in pixels", {0.5, 32, 1, 0.5})),
      trace_(textButton("traceWalls", "Trace Walls", [this] { addTrace(); })),
      advice_(named(quiet(paragraph()), "obstaclesAdvice", {})),
      traceCount_(named(plainLabel(), "traceCount", {})), traceRow_(new QWidget),
      floor_(new FloorForm(workspace)) {
    named(this, QString(obstacleEditor) + "Panel", "Obstacles");
    method_->addItems(
        {"None (background)", "Dark areas", "Light areas", "Picked colours", "Round the floor"});
    form_->setVerticalSpacing(4);
    form_->addRow(quiet(plainLabel("Obstacles")), method_);
    level_ = addSliderRow("obstacleLevel", "Brightness", 255, 255, &ObstacleRule::level);
    auto* swatches = new PaintBox(
        [this](QPainter& painter, QSize) {
            painter.setPen(palette().color(QPalette::Text));
            for (int left = 0; const QRgb colour : rule_.value_or(ObstacleRule()).colours) {
                painter.setBrush(QColor(colour));
                painter.drawRect(left, 1, swatchSide - 4, swatchSide - 4);
                left += swatchSide;
            }
        },
        {swatchSide, swatchSide});
    swatches->onPress = [this](QPointF position) {
        if (const auto index = static_cast<int>(position.x()) / swatchSide;
            rule_ && index < std::ssize(rule_->colours))
            pickColour({}, rule_->colours[index], true);
    };
    swatches->setToolTip("Click a colour to remove it");
    swatches->setFixedHeight(swatchSide);
    swatches_ = named(swatches, "wandColours", "Picked colours");
    form_->addRow(quiet(plainLabel("Colours")), swatches_);
    tolerance_ = addSliderRow("wandTolerance", "Tolerance", 255, 128, &ObstacleRule::tolerance);
    specks_ =
        addSliderRow("obstacleSpecks", "Despeckle", limits::speckArea, 1000, &ObstacleRule::specks);
    specks_->setToolTip("Specks and pinholes of at most this many pixels");
    form_->addRow(quiet(plainLabel()), inverted_);
    traceTolerance_->setValue(defaultTraceTolerance);
    trace_->setToolTip("Replaces the obstacles with wall outlines, for doors and tabletop export");

    QVBoxLayout* all = column({});
    all->setSpacing(6);
    all->addWidget(title_);
    all->addLayout(form_);
    all->addWidget(floor_);
    QVBoxLayout* traceRows = column({traceCount_});
    traceRows->insertLayout(0, row({trace_, quiet(plainLabel("within")), traceTolerance_,
                                    quiet(plainLabel("px")), nullptr}));
    traceRow_->setLayout(traceRows);
    all->addWidget(traceRow_);
    all->addWidget(advice_);
    all->addWidget(new JobBar("tracing", traceLane_));
    all->addLayout(row({linkButton("obstacleGaps", "Find leaks",
                                   [this] { emit workspace_.panelRequested("gaps"); }),
                        nullptr}));
    all->addStretch(1);
    setLayout(all);
    hide();

    connect(method_, &QComboBox::activated, this, &ObstaclePanel::chooseMethod);
    connect(inverted_, &QCheckBox::clicked, this, [this](bool on) {
        if (rule_)
            rule_->inverted = on;
        applyRule("inverted");
    });
    connect(traceTolerance_, &NumberField::edited, this, &ObstaclePanel::refresh);
    connect(&workspace.document, &Document::replaced, this,
            [this] { workspace_.changeView([](ViewOptions& view) { view.marksFloor = false; }); });
    connect(&workspace, &Workspace::colourPicked, this, &ObstaclePanel::pickColour);
    connect(&workspace, &Workspace::viewChanged, this, [this](const ViewOptions& before) {
        const auto paint = [this](QPainter& painter, const Viewport& view) {
            paintObstacles(painter, view, workspace_.document.prepared());
            if (workspace_.view().marksFloor)
                floor_->paintPreview(painter, view);
        };
        if (const bool isOpen = workspace_.view().study == obstacleEditor;
            isOpen != (before.study == obstacleEditor))
            workspace_.setLayer(obstacleEditor, isOpen ? Workspace::Layer(paint) : nullptr);
        refresh();
    });
    connect(&workspace.document, &Document::edited, this, &ObstaclePanel::refresh);
    connect(&workspace.selection, &Selection::changed, this, &ObstaclePanel::refresh);
    // Cancel the job after an undo, since its edit would clear the redo history.
    connect(&workspace.document.history(), &History::changed, this, [this] {
        if (workspace_.document.history().canRedo() && ruleLane_.busy()) {
            ruleLane_.cancel();
            refresh();
        }
    });
    for (JobLane* lane : {&ruleLane_, &traceLane_}) {
        connect(lane, &JobLane::busyChanged, this, &ObstaclePanel::refresh);
        connect(lane, &JobLane::failed, &workspace, &Workspace::problemFound);
        connect(&workspace.document, &Document::replaced, lane, &JobLane::cancel);
    }
}

QWidget* ObstaclePanel::addSliderRow(const QString& id, const QString& label, int most,
                                     int sliderMost, int ObstacleRule::*value) {
    auto* slider = named(new QSlider(Qt::Horizontal), id + "Slider", label);
    auto* field = new NumberField(id, label, {0, 1.0 * most});
    slider->setRange(0, sliderMost);
    field->setFixedWidth(58);
    auto* whole = new QWidget;
    whole->setLayout(row({slider, field}));
    form_->addRow(quiet(plainLabel(label)), whole);
    const auto set = [this, id, value](double number) {
        if (rule_)
            (*rule_).*value = static_cast<int>(number);
        applyRule(id);
    };
    connect(slider, &QSlider::valueChanged, this, set);
    connect(field, &NumberField::edited, this, set);
    refreshers_.emplace_back([this, slider, field, value] {
        const QSignalBlocker blocker(slider);
        slider->setValue(rule_.value_or(ObstacleRule()).*value);
        field->setValue(rule_.value_or(ObstacleRule()).*value);
    });
    return whole;
}

std::vector<int> ObstaclePanel::findTargetSprites() const {
    const auto& sprites = workspace_.document.scene().sprites;
    std::vector<int> chosen = workspace_.selection.spritesIn(workspace_.document.prepared());
    std::erase_if(chosen, [&](int index) { return !takesObstacleRule(sprites[index]); });
    if (!chosen.empty())
        return chosen;
    // With no picture selected, use those that have an obstacle rule, or if none has, all modules.
    const bool anyHasRule = std::ranges::any_of(
        sprites, [](const Sprite& sprite) { return bool(sprite.solid.obstacles); });
    for (int index = 0; index < sprites.size(); ++index) {
        const Sprite& sprite = sprites[index];
        const bool isCandidate = anyHasRule ? bool(sprite.solid.obstacles) : sprite.map.isModule;
        if (isCandidate && takesObstacleRule(sprite))
            chosen.push_back(index);
    }
    if (!chosen.empty())
        return chosen;
    // An imported map's only picture is no module until it gets a rule.
    for (int index = 0; index < sprites.size(); ++index)
        if (isMapArt(sprites[index]) && isLevelLayer(sprites[index]) &&
            takesObstacleRule(sprites[index]))
            chosen.push_back(index);
    return chosen.size() == 1 ? chosen : std::vector<int>();
}

void ObstaclePanel::chooseMethod(int index) {
    // Read first, since marking the floor clears the rule that is shown.
    const bool hadRule = rule_.has_value();
    workspace_.changeView([&](ViewOptions& view) { view.marksFloor = index == floorMethod; });
    if (index == floorMethod) {
        if (hadRule)
            applyRule("way");
        return;
    }
    ObstacleRule rule = rule_.value_or(ObstacleRule());
    std::vector<PicturePtr> art;
    for (const int sprite : findTargetSprites())
        art.push_back(workspace_.document.scene().sprites[sprite].loaded.picture);
    if (!rule_ || rule.by == ObstaclesBy::Wand)
        rule.level = computeOtsuThreshold(art);
    rule.by = static_cast<ObstaclesBy>(std::max(index - 1, 0));
    rule_ = index == 0 ? std::nullopt : std::optional(rule);
    applyRule("way");
}

void ObstaclePanel::pickColour(const QString& sprite, QRgb colour, bool removes) {
    if (const auto object = workspace_.document.prepared().find(sprite);
        object && std::ranges::count(findTargetSprites(), object->index) == 0)
        workspace_.selection.select({sprite});
    ObstacleRule rule = rule_.value_or(ObstacleRule());
    const auto distance = [&](QRgb other) {
        return std::max({std::abs(qRed(other) - qRed(colour)),
                         std::abs(qGreen(other) - qGreen(colour)),
                         std::abs(qBlue(other) - qBlue(colour))});
    };
    if (removes && !rule.colours.empty())
        rule.colours.erase(std::ranges::min_element(rule.colours, {}, distance));
    else if (!removes && rule.colours.size() < limits::wandColours &&
             std::ranges::count(rule.colours, colour) == 0)
        rule.colours.push_back(colour);
    rule.by = ObstaclesBy::Wand;
    rule_ = rule;
    applyRule("colour " + QString::number(colour));
}

void ObstaclePanel::applyRule(const QString& key) {
    Document& document = workspace_.document;
    std::vector<Sprite> sprites;
    for (const int index : findTargetSprites())
        sprites.push_back(document.scene().sprites[index]);
    const auto rule = rule_ ? std::make_shared<const ObstacleRule>(*rule_) : nullptr;
    const auto find = [sprites, rule,
                       library = document.library()](const Progress& progress) mutable {
        parallelFor(sprites.size(), progress, [&](std::size_t index) {
            sprites[index].solid.obstacles = rule;
            sprites[index].setLoaded(library->load(sprites[index]));
            // Reading one pixel makes the lazy picture compute its obstacles here, off the GUI
            // thread.
            if (const PicturePtr& solid = sprites[index].loaded.collision;
                solid && !solid->box().empty())
                solid->read({0, 0, 1, 1});
        });
        return sprites;
    };
    ruleLane_.submit(find, [&document, rule,
                            gesture = document.continueGesture("obstacles " + key)](
                               const std::vector<Sprite>& found) {
        const auto change = [&](Scene& scene) {
            for (const Sprite& ruled : found)
                if (const auto now = document.prepared().find(ruled.id); now && now->isSprite) {
                    makeModule(scene, now->index, rule);
                    Sprite& module = scene.sprites.edit(now->index);
                    if (module.art == ruled.art && module.ownMask.source == ruled.ownMask.source &&
                        module.solid.alpha == ruled.solid.alpha &&
                        module.loaded.art == ruled.loaded.art)
                        module.loaded = ruled.loaded;
                    else
                        document.loadArt(module);
                }
        };
        document.edit("Set Obstacles", change, gesture);
    });
    refresh();
}

void ObstaclePanel::prepareTrace() {
    const Document& document = workspace_.document;
    std::vector<int> sprites = findTargetSprites();
    std::erase_if(sprites, [&](int index) { return !document.scene().sprites[index].blocksSight; });
    const bool isWanted = !isHidden() && !sprites.empty() && !ruleLane_.busy();
    const auto input = isWanted ? std::tuple(document.scene(), sprites, traceTolerance_->value())
                                : decltype(traceInput_)();
    if (std::exchange(traceInput_, input) == input)
        return;
    traced_.reset();
    traceCount_->clear();
    if (!isWanted)
        return traceLane_.cancel();
    traceLane_.submit(
        [scene = document.prepared(), sprites,
         tolerance = traceTolerance_->value()](const Progress& progress) {
            return withTracedWalls(scene, sprites, tolerance, progress);
        },
        [this, before = document.scene()](const Scene& traced) {
            if (before != std::get<Scene>(traceInput_))
                return;
            std::int64_t segments = 0;
            for (int index = before.sprites.size(); index < traced.sprites.size(); ++index)
                segments += std::ssize(computeWallPath(traced.sprites[index])) - 1;
            traced_ = traced;
            traceCount_->setText(
                counted(traced.sprites.size() - before.sprites.size(), "closed wall") + ", with " +
                counted(segments, "segment") + " in all");
            refresh();
        });
}

void ObstaclePanel::addTrace() {
    const QString notice = "Traced " + traceCount_->text() + '.';
    if (workspace_.document.edit("Trace Walls",
                                 [traced = *traced_](Scene& scene) { scene = traced; }))
        emit workspace_.noticed(notice);
}

void ObstaclePanel::refresh() {
    setVisible(workspace_.view().study == obstacleEditor);
    prepareTrace();
    if (isHidden())
        return;
    const auto& sprites = workspace_.document.scene().sprites;
    const std::vector<int> chosen = findTargetSprites();
    const auto anyHas = [&](const auto& test) {
        return std::ranges::any_of(
            chosen, [&](int index) { return bool(std::invoke(test, sprites[index])); });
    };
    if (!ruleLane_.busy()) {
        const auto ruled = std::ranges::find_if(
            chosen, [&](int index) { return bool(sprites[index].solid.obstacles); });
        rule_ =
            ruled == chosen.end() ? std::nullopt : std::optional(*sprites[*ruled].solid.obstacles);
    }
    if (chosen.empty())
        title_->setText("Drop map images on the canvas, or select an image.");
    else if (chosen.size() == 1)
        title_->setText("For " + sprites[chosen[0]].id);
    else
        title_->setText("For " + counted(std::ssize(chosen), "picture") + " at once");
    method_->setEnabled(!chosen.empty());
    const bool marksFloor = workspace_.view().marksFloor;
    if (marksFloor)
        rule_.reset();
    const int ruleMethod = rule_ ? 1 + static_cast<int>(rule_->by) : 0;
    method_->setCurrentIndex(marksFloor ? floorMethod : ruleMethod);
    floor_->setVisible(marksFloor);
    traceRow_->setVisible(!marksFloor);
    const bool isWand = rule_ && rule_->by == ObstaclesBy::Wand;
    form_->setRowVisible(level_, rule_ && !isWand);
    for (QWidget* part : {swatches_, tolerance_})
        form_->setRowVisible(part, isWand);
    for (QWidget* part : {specks_, static_cast<QWidget*>(inverted_)})
        form_->setRowVisible(part, rule_.has_value());
    inverted_->setChecked(rule_ && rule_->inverted);
    swatches_->update();
    for (const auto& refresher : refreshers_)
        refresher();
    trace_->setEnabled(traced_ && !traceLane_.busy());
    QString advice;
    if (anyHas(&Sprite::hasOwnMask))
        advice = "A painted mask overrides this. To remove it, use Object › Mask.";
    else if (rule_ && !anyHas(&Sprite::blocksSight))
        advice = "The image is now a background, and the walls block sight. Changing a setting "
                 "here makes the image block sight again.";
    else if (isWand)
        advice = "Click each colour of the walls. Shift-click removes a colour.";
    else if (rule_)
        advice = "Obstacles are shown in orange.";
    else if (!marksFloor && !chosen.empty())
        advice = "For a painted map, choose Round the floor. The other methods suit a mask or a "
                 "plain plan.";
    advice_->setText(advice);
}

} // namespace hitscope::gui
