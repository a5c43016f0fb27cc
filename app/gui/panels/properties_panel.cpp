#include "properties_panel.h"

#include "document/placing.h"
#include "document/wall_types.h"
#include "panels/layer_rows.h"
#include "panels/off_shape_rows.h"
#include "panels/piece_rows.h"
#include "panels/property_grid.h"
#include "widgets/parts.h"

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/level/level.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/obstacle_rule.h>
#include <hitscope/scene/walls.h>

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace hitscope::gui {
namespace {

constexpr NumberField::Range anyCoordinate{-limits::coordinate, limits::coordinate, 6};
constexpr NumberField::Range anyScale{-limits::side, limits::side, 6, 0.25};

bool hasWallShape(const Sprite& sprite) {
    return asWallShape(sprite) != nullptr;
}

bool isDrawnShape(const Sprite& sprite) {
    return std::holds_alternative<Shape>(sprite.art);
}

QString describeSolidSource(const Sprite& sprite) {
    const auto* layer = std::get_if<LayerArt>(&sprite.art);
    if (layer != nullptr && layer->solidBy != SolidBy::Pixels && !sprite.hasOwnMask())
        return ", solid by " + solidByPhrase(layer->solidBy);
    if (sprite.solid.obstacles && !sprite.hasOwnMask())
        return sprite.blocksSight ? ", with obstacles" : "";
    return sprite.loaded.collision != sprite.loaded.picture ? ", own mask" : "";
}

/// The image's size and what makes it solid, or why there is none.
QString describeSpriteArt(const Sprite& sprite) {
    if (sprite.hitboxes && sprite.hitboxes->failure)
        return "hitboxes not read";
    const PicturePtr& picture = sprite.loaded.picture;
    if (!picture)
        return "no image";
    return sizeText(picture->box().width, picture->box().height) + describeSolidSource(sprite);
}

/// Whether to show the "Map module" check box: for a module, or a picture large enough to be one.
bool canBeMapModule(const Sprite& sprite) {
    if (sprite.map.isModule)
        return true;
    if (!takesObstacleRule(sprite))
        return false;
    const Box box = sprite.loaded.picture->box();
    return std::min(box.width, box.height) >= 128;
}

/// Runs `change`. If it flips or rotates a module, the module's centre is kept in place: its origin
/// is its corner, so it would otherwise swing off the map.
void changeKeepingModuleCentre(Sprite& sprite, const std::function<void()>& change) {
    const Pose before = sprite.pose;
    change();
    const bool turns = sprite.pose.rotation != before.rotation ||
                       sprite.pose.scale.x == -before.scale.x ||
                       sprite.pose.scale.y == -before.scale.y;
    if (sprite.map.isModule && sprite.loaded.picture && turns) {
        const Vec2 middle =
            toVec({sprite.loaded.picture->box().width, sprite.loaded.picture->box().height}) * 0.5;
        sprite.pose.position =
            sprite.pose.position + before.toWorld(middle) - sprite.pose.toWorld(middle);
    }
}

} // namespace

template <typename Get>
auto PropertiesPanel::commonValue(Get get) const
    -> std::optional<decltype(get(std::declval<const Sprite&>()))> {
    const auto& all = workspace_.document.shown().scene().sprites;
    if (sprites_.empty() || std::ranges::any_of(sprites_, [&](int index) {
            return get(all[index]) != get(all[sprites_[0]]);
        }))
        return std::nullopt;
    return get(all[sprites_[0]]);
}

PropertiesPanel::PropertiesPanel(Workspace& workspace, const QList<QAction*>& artActions)
    : workspace_(workspace), title_(named(paragraph(), "propertiesTitle", {})),
      position_(new QWidget), pieceOnly_(new PieceRows(workspace)), spriteOnly_(new QWidget) {
    setAccessibleName("Properties");
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(212);
    setFocusPolicy(Qt::NoFocus);
    addPropertyRow(propertyGrid(position_), "x, y", positionField("x", "X", &Vec2::x),
                   positionField("y", "Y", &Vec2::y));

    QGridLayout* grid = propertyGrid(spriteOnly_);
    auto* offShapes = new OffShapeRows(workspace);
    grid->addWidget(offShapes, grid->rowCount(), 0, 1, 3);
    refreshers_.emplace_back([offShapes] { offShapes->refresh(); });
    addKindRow(grid);
    addSideRow(grid);
    addThicknessRow(grid);
    addPoseRows(grid);
    addThresholdRow(grid);
    showLastRowIf(grid, [this] { return !isOnMap() && commonValue(isDrawnShape) != true; });
    addGroupRow(grid);
    showLastRowIf(grid, [this] { return !isOnMap(); });
    auto* layers = new LayerRows(workspace, grid->columnMinimumWidth(0));
    grid->addWidget(layers, grid->rowCount(), 0, 1, 3);
    refreshers_.emplace_back([this, layers] {
        layers->refresh();
        if (isOnMap())
            layers->hide();
    });
    addFlagRows(grid);
    addArtButtons(grid, artActions);

    auto* body = new QWidget;
    auto* layout = new QVBoxLayout(body);
    layout->setContentsMargins(8, 6, 4, 6);
    layout->setSpacing(3);
    layout->addWidget(title_);
    layout->addWidget(position_);
    layout->addWidget(pieceOnly_);
    layout->addWidget(spriteOnly_);
    layout->addStretch(1);
    setWidget(body);
    connect(&workspace.selection, &Selection::changed, this, &PropertiesPanel::refresh);
    connect(&workspace.document, &Document::changed, this, &PropertiesPanel::refresh);
    connect(&workspace, &Workspace::viewChanged, this, [this](const ViewOptions& before) {
        if (before.kind != workspace_.view().kind)
            refresh();
    });
    refresh();
}

void PropertiesPanel::showLastRowIf(QGridLayout* grid, std::function<bool()> isShown) {
    refreshers_.emplace_back([grid, line = grid->rowCount() - 1, isShown = std::move(isShown)] {
        for (int column = 0; column < grid->columnCount(); ++column)
            grid->itemAtPosition(line, column)->widget()->setVisible(isShown());
    });
}

void PropertiesPanel::addArtButtons(QGridLayout* grid, const QList<QAction*>& actions) {
    auto* buttons = new QWidget;
    auto* layout = new QGridLayout(buttons);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (int index = 0; index < actions.size(); ++index) {
        auto* button =
            named(new QToolButton, QString("artButton%1").arg(index), actions[index]->iconText());
        button->setDefaultAction(actions[index]);
        button->setPopupMode(QToolButton::InstantPopup);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        layout->addWidget(button, index / 2, index % 2);
    }
    grid->addWidget(buttons, grid->rowCount(), 0, 1, 3);
    showLastRowIf(grid, [this] { return !isOnMap() || commonValue(isDrawnShape) != true; });
}

void PropertiesPanel::addFlagRows(QGridLayout* grid) {
    QWidget* collides = flagBox(
        "collides", "Collides", [](const Sprite& s) { return s.collides; },
        [](Sprite& s, bool on) { s.collides = on; });
    QWidget* blocksSight = flagBox(
        "blocksSight", "Blocks sight", [](const Sprite& s) { return s.blocksSight; },
        [](Sprite& s, bool on) { s.blocksSight = on; });
    QWidget* locked = flagBox(
        "locked", "Locked", [](const Sprite& s) { return s.display.locked; },
        [](Sprite& s, bool on) { s.display.locked = on; });
    QWidget* hidden = flagBox(
        "hidden", "Hidden", [](const Sprite& s) { return s.display.hidden; },
        [](Sprite& s, bool on) { s.display.hidden = on; });

    QWidget* perFrame = flagBox(
        "maskPerFrame", "Mask per frame", [](const Sprite& s) { return s.solid.maskPerFrame; },
        [](Sprite& s, bool on) { s.solid.maskPerFrame = on; });
    perFrame->setToolTip("Without this, GameMaker tests one mask combined from all frames");
    refreshers_.emplace_back([this, perFrame] {
        perFrame->setVisible(
            workspace_.document.scene().settings.engine == Engine::GameMaker &&
            commonValue([](const Sprite& s) { return bool(s.loaded.allFrames); }).value_or(true));
    });

    QWidget* mapModule = flagBox(
        "isModule", "Map module", [](const Sprite& s) { return s.map.isModule; },
        [](Sprite& s, bool on) { s.map.isModule = on; });
    mapModule->setToolTip("Snaps to other modules, and carries the objects on it when it moves");
    refreshers_.emplace_back(
        [this, mapModule] { mapModule->setVisible(commonValue(canBeMapModule).value_or(false)); });

    QWidget* fixed = flagBox("fixed", "Part of the level", isFixed, [](Sprite& s, bool on) {
        s.physics.fixed.reset();
        if (isFixed(s) != on)
            s.physics.fixed = on;
    });
    fixed->setToolTip(
        "Static level geometry. An image with no shapes collides by its solid pixels");
    QWidget* sensor = flagBox(
        "isSensor", "Sensor", [](const Sprite& s) { return s.physics.filter.isSensor; },
        [](Sprite& s, bool on) {
            s.physics.filter.isSensor = on;
            s.blocksSight = s.blocksSight && !on;
        });
    sensor->setToolTip("Detects overlaps, and blocks nothing");
    QWidget* oneWay = flagBox(
        "isOneWay", "One-way", [](const Sprite& s) { return s.physics.filter.isOneWay; },
        [](Sprite& s, bool on) { s.physics.filter.isOneWay = on; });
    oneWay->setToolTip("Blocks only from above");
    refreshers_.emplace_back([this, fixed, sensor, oneWay] {
        for (QWidget* box : {fixed, sensor, oneWay})
            box->setVisible(!isOnMap() &&
                            workspace_.document.scene().settings.test != PairTest::Sampled);
    });
    auto* flags = new QGridLayout;
    flags->addWidget(collides, 0, 0);
    flags->addWidget(blocksSight, 0, 1);
    flags->addWidget(locked, 1, 0);
    flags->addWidget(hidden, 1, 1);
    flags->addWidget(perFrame, 3, 0, 1, 2);
    flags->addWidget(mapModule, 4, 0, 1, 2);
    flags->addWidget(fixed, 5, 0, 1, 2);
    flags->addWidget(sensor, 6, 0);
    flags->addWidget(oneWay, 6, 1);
    grid->addLayout(flags, grid->rowCount(), 0, 1, 3);
}

void PropertiesPanel::editFrom(QWidget* field, const std::function<void()>& edit) {
    const auto connection = connect(&workspace_.document, &Document::refused, field,
                                    [field](const QString& why) { showRefusal(field, why); });
    edit();
    disconnect(connection);
    refresh();
}

NumberField* PropertiesPanel::positionField(const QString& id, const QString& name,
                                            double Vec2::*axis) {
    auto* field = new NumberField(id, name, anyCoordinate);
    Document& document = workspace_.document;
    // A sweep shows sprites away from where they are saved, and the saved place is the one to edit.
    const auto readCoordinate = [&document, axis](ObjectRef object) {
        const Scene& scene = document.hasOverride(Document::SceneOverride::Trace)
                                 ? document.shown().scene()
                                 : document.scene();
        return objectPosition(scene, object).*axis;
    };
    refreshers_.emplace_back([this, field, readCoordinate] {
        const bool same = std::ranges::all_of(objects_, [&](ObjectRef object) {
            return readCoordinate(object) == readCoordinate(objects_[0]);
        });
        field->setValue(same ? std::optional(readCoordinate(objects_[0])) : std::nullopt);
    });
    connect(field, &NumberField::edited, this, [this, &document, field, axis](double value) {
        const auto change = [&](Scene& scene) {
            for (const ObjectRef object : objects_)
                editPosition(scene, object).*axis = value;
        };
        editFrom(field, [&] {
            document.edit("Set Position", change, document.continueGesture(field->objectName()));
        });
    });
    return field;
}

NumberField* PropertiesPanel::spriteField(const QString& id, const QString& name,
                                          const NumberField::Range& range, Access access) {
    auto* field = new NumberField(id, name, range);
    refreshers_.emplace_back([this, field, access] {
        field->setValue(commonValue([&](const Sprite& sprite) {
            Sprite numbers{.pose = sprite.pose, .velocity = sprite.velocity};
            return double{access(numbers)};
        }));
    });
    connect(field, &NumberField::edited, this, [this, field, name, access](double value) {
        editFrom(field, [&] {
            workspace_.editSprites(
                "Set " + name,
                [&](Sprite& sprite) {
                    changeKeepingModuleCentre(sprite, [&] { access(sprite) = value; });
                },
                workspace_.document.continueGesture(name));
        });
    });
    return field;
}

QWidget* PropertiesPanel::flagBox(const QString& id, const QString& text,
                                  bool (*get)(const Sprite&), void (*set)(Sprite&, bool)) {
    auto* box = named(new QCheckBox(text), id, text);
    refreshers_.emplace_back([this, box, get] {
        const std::optional<bool> on = commonValue(get);
        if (on.has_value())
            box->setCheckState(*on ? Qt::Checked : Qt::Unchecked);
        else
            box->setCheckState(Qt::PartiallyChecked);
    });
    connect(box, &QCheckBox::clicked, this, [this, box, text, get, set] {
        const bool on = commonValue(get) != true;
        editFrom(box, [&] {
            workspace_.editSprites("Set " + text, [&](Sprite& sprite) { set(sprite, on); });
        });
    });
    return box;
}

void PropertiesPanel::addPoseRows(QGridLayout* grid) {
    auto* flips = new QWidget;
    const auto flipButton = [this](const QString& icon, const QString& name, double Vec2::*axis) {
        return iconButton(icon, icon, name + " about the origin", [this, name, axis] {
            workspace_.editSprites(name, [&](Sprite& sprite) {
                changeKeepingModuleCentre(sprite, [&] { sprite.pose.scale.*axis *= -1; });
            });
        });
    };
    flips->setLayout(row({flipButton("flip-horizontal", "Flip X", &Vec2::x),
                          flipButton("flip-vertical", "Flip Y", &Vec2::y), nullptr}));
    addPropertyRow(grid, "Rotation",
                   spriteField("rotation", "Rotation", {-3600, 3600, 6},
                               [](Sprite& s) -> double& { return s.pose.rotation; }),
                   flips);
    addPropertyRow(grid, "Scale",
                   spriteField("scaleX", "Scale X", anyScale,
                               [](Sprite& s) -> double& { return s.pose.scale.x; }),
                   spriteField("scaleY", "Scale Y", anyScale,
                               [](Sprite& s) -> double& { return s.pose.scale.y; }));
    addPropertyRow(grid, "Origin",
                   spriteField("originX", "Origin X", anyCoordinate,
                               [](Sprite& s) -> double& { return s.pose.origin.x; }),
                   spriteField("originY", "Origin Y", anyCoordinate,
                               [](Sprite& s) -> double& { return s.pose.origin.y; }));
    showLastRowIf(grid, [this] { return !isOnMap(); });
    addPropertyRow(grid, "Velocity",
                   spriteField("velocityX", "Velocity X", anyCoordinate,
                               [](Sprite& s) -> double& { return s.velocity.x; }),
                   spriteField("velocityY", "Velocity Y", anyCoordinate,
                               [](Sprite& s) -> double& { return s.velocity.y; }));
    showLastRowIf(grid, [this] { return !isOnMap(); });
}

void PropertiesPanel::addThresholdRow(QGridLayout* grid) {
    auto* own = named(new QCheckBox("Own threshold"), "hasOwnThreshold", "Override the threshold");
    auto* field = new NumberField("ownThreshold", "The sprite's threshold", {1, limits::threshold});
    const int line = grid->rowCount();
    grid->addWidget(own, line, 0, 1, 2);
    grid->addWidget(field, line, 2);
    const auto sceneThreshold = [this] {
        return workspace_.document.scene().settings.effectiveThreshold();
    };
    refreshers_.emplace_back([this, own, field, sceneThreshold] {
        const auto hasThreshold = [](const Sprite& sprite) {
            return sprite.solid.threshold.has_value();
        };
        own->setChecked(commonValue(hasThreshold).value_or(true));
        field->setEnabled(own->isChecked());
        field->setValue(commonValue([&](const Sprite& sprite) {
            return double(sprite.solid.threshold.value_or(sceneThreshold()));
        }));
    });
    const auto set = [this, field](std::optional<int> threshold) {
        editFrom(field, [&] {
            workspace_.editSprites(
                "Set Sprite Threshold", [&](Sprite& sprite) { sprite.solid.threshold = threshold; },
                workspace_.document.continueGesture("ownThreshold"));
        });
    };
    connect(own, &QCheckBox::clicked, this, [set, sceneThreshold](bool on) {
        set(on ? std::optional(sceneThreshold()) : std::nullopt);
    });
    connect(field, &NumberField::edited, this,
            [set](double value) { set(static_cast<int>(value)); });
}

void PropertiesPanel::addThicknessRow(QGridLayout* grid) {
    QLabel* label = quiet(plainLabel("Wall thickness"));
    auto* field = new NumberField("thickness", "Wall thickness", {1, 1024, 2});
    const int line = grid->rowCount();
    grid->addWidget(label, line, 0, 1, 2);
    grid->addWidget(field, line, 2);
    refreshers_.emplace_back([this, label, field] {
        const bool anyWall = commonValue(hasWallShape).value_or(!sprites_.empty());
        label->setVisible(anyWall);
        field->setVisible(anyWall);
        field->setValue(commonValue([](const Sprite& sprite) {
            return asWallShape(sprite) != nullptr ? asWallShape(sprite)->thickness : 0.0;
        }));
    });
    connect(field, &NumberField::edited, this, [this, field](double thickness) {
        const auto thicken = [&](Sprite& sprite) {
            if (setWallThickness(sprite, thickness))
                workspace_.document.loadArt(sprite);
        };
        editFrom(field, [&] {
            workspace_.editSprites("Set Thickness", thicken,
                                   workspace_.document.continueGesture("thickness"));
        });
    });
}

void PropertiesPanel::addKindRow(QGridLayout* grid) {
    auto* kind = named(new QComboBox, "wallKind", "Wall type");
    for (const WallType& type : wallTypes) {
        kind->addItem(type.name);
        kind->setItemData(kind->count() - 1, type.help, Qt::ToolTipRole);
    }
    kind->setMinimumWidth(60);
    QWidget* open = flagBox(
        "doorOpen", "Open", [](const Sprite& s) { return s.map.door == Door::Open; },
        [](Sprite& s, bool on) {
            if (s.map.door != Door::None)
                s.map.door = on ? Door::Open : Door::Closed;
        });
    addPropertyRow(grid, "Type", kind, open);
    const auto hasDoor = [this] {
        return commonValue([](const Sprite& s) { return s.map.door != Door::None; }) != false;
    };
    showLastRowIf(grid, [this, hasDoor] {
        return !sprites_.empty() && (commonValue(hasWallShape) == true || hasDoor());
    });
    refreshers_.emplace_back([this, kind, open, hasDoor] {
        kind->setCurrentIndex(commonValue(findWallType).value_or(-1));
        kind->setEnabled(commonValue(hasWallShape) == true);
        open->setEnabled(hasDoor());
    });
    connect(kind, &QComboBox::activated, this, [this](int index) {
        workspace_.editSprites("Set Wall Type", [&](Sprite& wall) {
            if (findWallType(wall) != index)
                setWallType(wall, index);
        });
    });
}

void PropertiesPanel::addSideRow(QGridLayout* grid) {
    auto* side = named(new QComboBox, "wallSide", "The side that the wall blocks from");
    side->addItems({"From both sides", "From its left", "From its right"});
    side->setToolTip(
        "A one-way wall has an arrow, which points the way that sight and movement pass");
    side->setMinimumWidth(60);
    addPropertyRow(grid, "Blocks", side);
    showLastRowIf(grid, [this] { return commonValue(hasWallShape) == true; });
    refreshers_.emplace_back([this, side] {
        side->setCurrentIndex(commonValue([](const Sprite& s) {
                                  return static_cast<int>(s.map.wall.blocksFrom);
                              }).value_or(-1));
    });
    connect(side, &QComboBox::activated, this, [this](int index) {
        workspace_.editSprites("Set Wall Side", [&](Sprite& wall) {
            if (hasWallShape(wall))
                wall.map.wall.blocksFrom = static_cast<BlockingSide>(index);
        });
    });
}

void PropertiesPanel::addGroupRow(QGridLayout* grid) {
    auto* group = named(new QLineEdit, "group", "Collision group");
    group->setToolTip("Object › Collision Groups sets which groups collide");
    addPropertyRow(grid, "Group", group);
    refreshers_.emplace_back([this, group] {
        const std::optional<QString> name =
            commonValue([](const Sprite& sprite) { return sprite.group; });
        group->setPlaceholderText(name ? "none" : "mixed");
        if (!group->isModified())
            group->setText(name.value_or(QString()));
    });
    connect(group, &QLineEdit::editingFinished, this, [this, group] {
        if (!group->isModified())
            return;
        group->setModified(false);
        editFrom(group, [&, name = group->text()] {
            workspace_.editSprites("Set Group", [&](Sprite& sprite) { sprite.group = name; });
        });
    });
}

void PropertiesPanel::refresh() {
    const PreparedScene& shown = workspace_.document.shown();
    objects_ = workspace_.selection.objectsIn(shown);
    sprites_ = workspace_.selection.spritesIn(shown);
    QString title = "Select an object to edit it.";
    if (objects_.size() > 1) {
        title = counted(std::ssize(objects_), "object");
    } else if (objects_.size() == 1) {
        title = shown.objectId(objects_[0]);
        if (!sprites_.empty())
            title += "  ·  " + describeSpriteArt(shown.scene().sprites[sprites_[0]]);
    }
    title_->setText(title);
    title_->setForegroundRole(objects_.empty() ? QPalette::PlaceholderText : QPalette::WindowText);
    position_->setVisible(!objects_.empty());
    pieceOnly_->showPieces(sprites_.empty() ? objects_ : std::vector<ObjectRef>());
    spriteOnly_->setVisible(!sprites_.empty());
    if (!objects_.empty())
        for (const auto& refresher : refreshers_)
            refresher();
}

} // namespace hitscope::gui
