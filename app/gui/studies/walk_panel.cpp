#include "walk_panel.h"

#include "movement_form.h"
#include "widgets/parts.h"

#include <hitscope/analysis/walk_pins.h>
#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/studies/walk/walk_bodies.h>

#include <QComboBox>
#include <QMenu>
#include <QTreeView>

namespace hitscope::gui {
namespace {

/// In the order of the box's entries.
constexpr std::array<std::optional<bool>, 3> solidChoices{std::nullopt, true, false};

const WalkTarget* findTarget(const WalkResults& results, const QString& id) {
    const std::optional<ObjectRef> object = results.walk->level().scene().find(id);
    const auto target = std::ranges::find(results.targets, object, &WalkTarget::object);
    return target != results.targets.end() ? &*target : nullptr;
}

/// The row that is about a target, or -1.
int findTargetRow(const WalkDetails& details, const QString& id) {
    const auto row = std::ranges::find_if(details.findings, [&](const WalkFinding& each) {
        return each.finding.subjects.value(1) == id;
    });
    return row != details.findings.end() ? static_cast<int>(row - details.findings.begin()) : -1;
}

/// Removes the pin if the scene has it, and otherwise adds it in place of its opposite.
void toggleWalkPin(Workspace& workspace, const Expectation& pin, bool isPinned) {
    const auto change = [&](Scene& scene) {
        scene.expectations.removeIf([&](const Expectation& other) {
            return other.walk == pin.walk && other.a == pin.a && other.b == pin.b;
        });
        if (!isPinned)
            scene.expectations.push_back(pin);
    };
    if (workspace.document.edit(isPinned ? "Unpin Walk" : "Pin Walk", change))
        emit workspace.noticed((isPinned ? "Unpinned: " : "Pinned: ") +
                               walkPinSentence(pin, {.holds = true}));
}

} // namespace

WalkPanel::WalkPanel(Workspace& workspace, const Study& study)
    : StudyPanel(workspace, study), bodies_(named(new QComboBox, "walkBody", "Body")),
      movement_(new MovementForm(document_)),
      addStart_(textButton("addStart", "Add Start", [this] { addStart(); })),
      clearStarts_(linkButton("clearStarts", {},
                              [this] {
                                  movement_->edit("Remove Starts", [](Movement& movement) {
                                      movement.starts.clear();
                                  });
                              })),
      wayLabel_(named(paragraph(), "walkWayText", {})),
      unmodelledLabel_(quiet(paragraph(unmodelledMoves))), selectedLabel_(plainLabel()),
      solid_(named(new QComboBox, "walkSolid", "Whether the selection stops the body")) {
    bodies_->setToolTip("The sprite that walks");
    bodies_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    addStart_->setToolTip("Also sets out from the clicked place, such as the top of a ladder or "
                          "the far end of a teleport");
    wayLabel_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    selectedLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    solid_->addItems({"Automatic", "Solid", "Passable"});
    solid_->setToolTip("Whether the selected sprites stop the body. Automatic goes by their layers "
                       "and by whether they are fixed.");

    auto* pin = named(new QPushButton("Pin"), "walkPin", "Pin");
    pin->setToolTip("Saves what must hold with the scene, so that a check fails when it does not");
    auto* pins = new QMenu(pin);
    pin->setMenu(pins);
    addControls({pin, addStart_, clearStarts_});
    addView(wayLabel_, 0);

    QHBoxLayout* bodyRow = row({plainLabel("Body"), bodies_});
    bodyRow->setStretch(1, 1);
    QHBoxLayout* selectedRow = row({selectedLabel_, solid_});
    selectedRow->setStretch(0, 1);
    QVBoxLayout* headerRows = column({movement_});
    headerRows->insertLayout(0, bodyRow);
    headerRows->addLayout(selectedRow);
    headerRows->setSpacing(4);
    auto* header = new QWidget;
    header->setLayout(headerRows);
    addHeader(header);
    addFooter(unmodelledLabel_);

    connect(pins, &QMenu::aboutToShow, this, [this, pins] { fillPinMenu(pins); });
    connect(bodies_, &QComboBox::textActivated, this, &WalkPanel::setBody);
    connect(solid_, &QComboBox::activated, this, [this](int index) {
        workspace_.editSprites("Set Solid in Walk", [&](Sprite& sprite) {
            if (sprite.id != body_)
                sprite.physics.solidInWalk = solidChoices[index];
        });
    });
    connect(&document_, &Document::replaced, this, [this] { body_.clear(); });
    connect(&document_, &Document::edited, this, &WalkPanel::showBodies);
    connect(&workspace.selection, &Selection::changed, this, [this] {
        showSelection();
        if (isOpen() && findSelectedTarget() != nullptr)
            setGoal(workspace_.selection.ids().front());
    });
    connect(&workspace, &Workspace::canvasClicked, this, [this](Vec2 world) {
        if (isOpen())
            setGoal(findSelectedTarget() != nullptr ? Goal(workspace_.selection.ids().front())
                                                    : Goal(world));
    });
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (table_->hasFocus() && isFresh())
            setGoal({});
    });
}

void WalkPanel::openChanged() {
    goal_ = {};
    way_ = {};
    wayRequest_ = {};
    if (isOpen())
        chooseBody();
}

void WalkPanel::chooseBody() {
    const Scene& scene = document_.scene();
    const std::vector<int> selected = workspace_.selection.spritesIn(document_.prepared());
    // A wall is more often selected by chance than meant to walk.
    const auto isWall = [](const Sprite& sprite) {
        return isLevelLayer(sprite) || (isFixed(sprite) && sprite.blocksSight);
    };
    const bool usesSelection = selected.size() == 1 && !isWall(scene.sprites[selected[0]]);
    setBody(usesSelection ? scene.sprites[selected[0]].id : body_);
}

void WalkPanel::setBody(const QString& id) {
    body_ = id;
    movement_->setSprite(id);
    showBodies();
    refresh();
}

void WalkPanel::showBodies() {
    if (!workspace_.view().isOnCanvas(walkStudyId))
        return;
    if (const auto body = document_.prepared().find(body_); !body || !body->isSprite) {
        body_ = guessWalkBody(document_.scene());
        movement_->setSprite(body_);
    }
    QStringList ids = listWalkBodies(document_.scene());
    if (!body_.isEmpty() && !ids.contains(body_))
        ids.prepend(body_);
    if (std::exchange(listedBodies_, ids) != ids) {
        bodies_->clear();
        bodies_->addItems(ids);
    }
    bodies_->setCurrentIndex(static_cast<int>(ids.indexOf(body_)));
    movement_->setEnabled(!body_.isEmpty());
    const Movement movement = movement_->movement();
    unmodelledLabel_->setVisible(movement.jump.has_value());
    clearStarts_->setText("Remove " + counted(std::ssize(movement.starts), "start"));
    clearStarts_->setVisible(!movement.starts.empty());
    showSelection();
}

void WalkPanel::showSelection() {
    if (!isOpen())
        return;
    const Scene& scene = document_.scene();
    std::vector<int> selected = workspace_.selection.spritesIn(document_.prepared());
    std::erase_if(selected, [&](int index) { return scene.sprites[index].id == body_; });
    solid_->setEnabled(!selected.empty());
    selectedLabel_->setEnabled(!selected.empty());
    if (selected.empty()) {
        selectedLabel_->setText("Selected sprite");
        return solid_->setCurrentIndex(0);
    }
    const Sprite& first = scene.sprites[selected[0]];
    selectedLabel_->setText(selected.size() == 1 ? first.id
                                                 : counted(std::ssize(selected), "sprite"));
    solid_->setCurrentIndex(static_cast<int>(
        std::ranges::find(solidChoices, first.physics.solidInWalk) - solidChoices.begin()));
}

std::optional<StudyRequest> WalkPanel::request() const {
    const PreparedScene scene = sceneToStudy();
    return scene.find(body_) ? std::optional(requestFor(scene, {body_})) : std::nullopt;
}

const WalkTarget* WalkPanel::findSelectedTarget() const {
    const QStringList& ids = workspace_.selection.ids();
    return result() != nullptr && ids.size() == 1
               ? findTarget(details<WalkDetails>()->results, ids[0])
               : nullptr;
}

void WalkPanel::showResult() {
    addStart_->setEnabled(result() != nullptr && std::holds_alternative<Vec2>(goal_));
    if (result() == nullptr) {
        way_ = {};
        return;
    }
    table_->setVisible(!details<WalkDetails>()->findings.empty());
    findWay();
}

void WalkPanel::setGoal(const Goal& goal) {
    goal_ = goal;
    showResult();
}

void WalkPanel::findWay() {
    const auto found = std::any_cast<std::shared_ptr<const WalkDetails>>(result()->computed);
    const auto* target = std::get_if<QString>(&goal_);
    const int row =
        target != nullptr ? findTargetRow(*found, *target) : table_->currentIndex().row();
    if (const auto& [lastFound, lastGoal, lastRow] = wayRequest_;
        lastFound.lock() == found && lastGoal == goal_ && lastRow == row)
        return;
    wayRequest_ = {found, goal_, row};
    const auto explain = [found, goal = goal_,
                          row](const Progress& /*progress*/) -> std::pair<WalkView, QString> {
        const WalkResults& results = found->results;
        if (const auto* place = std::get_if<Vec2>(&goal))
            return explainWayTo(results, *place);
        if (row >= 0 && row < std::ssize(found->findings))
            return {completeView(*results.walk, found->findings[row]),
                    found->findings[row].finding.sentence};
        const auto* id = std::get_if<QString>(&goal);
        if (const WalkTarget* reached = id != nullptr ? findTarget(results, *id) : nullptr)
            return explainWayTo(*results.walk, *reached);
        return {{}, "Click anywhere to see a way there."};
    };
    wayLane_.submit(explain, [this](std::pair<WalkView, QString> explained) {
        way_ = std::move(explained.first);
        wayLabel_->setText(explained.second);
        emit workspace_.layersChanged();
    });
}

void WalkPanel::activateRow(int row, int /*column*/) {
    const Finding finding = details<WalkDetails>()->findings[row].finding;
    workspace_.selection.select(finding.subjects.mid(1));
    setGoal({});
    // The body's surroundings show why it is stopped.
    emit workspace_.revealRequested(finding.place.grown(std::max(finding.place.height, 32)), true);
}

void WalkPanel::addStart() {
    if (std::ssize(movement_->movement().starts) >= limits::walkStarts)
        return emit workspace_.noticed("The limit is " + counted(limits::walkStarts, "start") +
                                       '.');
    const WalkBody& body = details<WalkDetails>()->results.walk->level().body();
    const Vec2 start = body.toSpritePosition(snapped(std::get<Vec2>(goal_) - body.size() * 0.5, 1));
    movement_->edit("Add Start", [&](Movement& movement) { movement.starts.push_back(start); });
}

void WalkPanel::fillPinMenu(QMenu* menu) {
    menu->clear();
    const auto addPin = [&](QString text, WalkPin kind, const QString& other, bool answer) {
        const Expectation pin{.a = body_, .b = other, .answer = answer, .walk = kind};
        const bool isPinned =
            std::ranges::any_of(document_.scene().expectations, [&](const Expectation& each) {
                return each.walk == kind && each.a == body_ && each.b == other &&
                       each.answer == answer;
            });
        QAction* action = menu->addAction(text.replace('&', "&&"), this, [this, pin, isPinned] {
            toggleWalkPin(workspace_, pin, isPinned);
        });
        action->setCheckable(true);
        action->setChecked(isPinned);
    };
    if (body_.isEmpty())
        return;
    const QStringList& selected = workspace_.selection.ids();
    if (selected.size() == 1 && selected[0] != body_ && document_.prepared().find(selected[0])) {
        addPin(body_ + " reaches " + selected[0], WalkPin::Reaches, selected[0], true);
        addPin(body_ + " cannot reach " + selected[0], WalkPin::Reaches, selected[0], false);
    } else {
        menu->addAction("Select a target to pin whether it is reached")->setEnabled(false);
    }
    menu->addSeparator();
    addPin(body_ + " cannot leave the map", WalkPin::Escapes, body_, false);
    if (movement_->movement().jump)
        addPin(body_ + " cannot fall out of the map", WalkPin::Falls, body_, false);
}

void WalkPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    StudyPanel::paintOverCanvas(painter, view);
    if (isOpen())
        paintWalkView(painter, view, *details<WalkDetails>()->results.walk, way_);
}

} // namespace hitscope::gui
