#include "movement_form.h"

#include "widgets/parts.h"
#include "widgets/scene_slider.h"

#include <hitscope/base/limits.h>

#include <QComboBox>
#include <QGridLayout>
#include <QSlider>

namespace hitscope::gui {

MovementForm::MovementForm(Document& document)
    : document_(document), view_(named(new QComboBox, "walkView", "View of the level")),
      sliders_(new QWidget), grid_(new QGridLayout(sliders_)) {
    view_->addItems({"Seen from above", "Side view, with jumps"});
    grid_->setContentsMargins({});
    grid_->setVerticalSpacing(2);
    grid_->setColumnStretch(1, 1);
    addSlider({"walkRun", "Run", "Sideways speed, in px/s", 1, 600, limits::walkSpeed,
               [](const Movement& m) { return m.run; },
               [](Movement& m, double value) { m.run = value; }});
    addSlider({"walkJump", "Jump", "Upward speed at take-off, in px/s", 0, 1000, limits::walkSpeed,
               [](const Movement& m) { return m.jump.value_or(0); },
               [](Movement& m, double value) { m.jump = value; }});
    addSlider({"walkGravity", "Gravity", "In px/s²", 100, 3000, limits::walkSpeed,
               [](const Movement& m) { return m.gravity; },
               [](Movement& m, double value) { m.gravity = value; }});
    addSlider({"walkAirJumps", "Air jumps", "How often the body can jump again before it lands", 0,
               limits::airJumps, limits::airJumps,
               [](const Movement& m) { return 1.0 * m.airJumps; },
               [](Movement& m, double value) { m.airJumps = qRound(value); }});
    QVBoxLayout* rows = column({view_, sliders_});
    rows->setSpacing(4);
    setLayout(rows);
    connect(view_, &QComboBox::activated, this, [this](int index) { setSideView(index == 1); });
    connect(&document, &Document::edited, this, &MovementForm::showView);
    connect(&document, &Document::replaced, this, [this] { lastJump_ = firstJump; });
    showView();
}

void MovementForm::addSlider(const SliderSpec& spec) {
    const bool isCount = spec.most == limits::airJumps;
    auto* slider = named(new QSlider(Qt::Horizontal), spec.id + QString("Slider"), spec.name);
    slider->setPageStep(isCount ? 1 : 20);
    auto* field = new NumberField(
        spec.id, spec.name, {std::min<double>(spec.least, 1), 1.0 * spec.most, isCount ? 0 : 2});
    const int line = static_cast<int>(sliderUpdates_.size());
    for (int place = 0;
         QWidget * part : std::array<QWidget*, 3>{plainLabel(spec.name), slider, field}) {
        part->setToolTip(spec.help);
        grid_->addWidget(part, line, place++);
    }
    const auto set = [this, spec](double value, Gesture gesture) {
        edit(
            QString("Set ") + spec.name, [&](Movement& changed) { spec.set(changed, value); },
            gesture);
    };
    sliderUpdates_.push_back(bindSlider(
        document_, slider, field,
        {spec.least, spec.usualMost, [this, spec] { return spec.get(movement()); }, set}));
}

void MovementForm::setSprite(const QString& id) {
    if (std::exchange(sprite_, id) == id)
        return;
    lastJump_ = firstJump;
    for (const auto& update : sliderUpdates_)
        update();
    showView();
}

Movement MovementForm::movement() const {
    const std::optional<ObjectRef> object = document_.prepared().find(sprite_);
    return object && object->isSprite ? document_.scene().sprites[object->index].physics.movement
                                      : Movement();
}

void MovementForm::edit(const QString& label, const std::function<void(Movement&)>& change,
                        Gesture gesture) {
    if (const auto object = document_.prepared().find(sprite_); object && object->isSprite)
        document_.edit(
            label,
            [&](Scene& scene) { change(scene.sprites.edit(object->index).physics.movement); },
            gesture);
    showView();
}

void MovementForm::setSideView(bool isSideView) {
    constexpr double firstRun = 120;
    edit("Set View", [&](Movement& changed) {
        lastJump_ = changed.jump.value_or(lastJump_);
        changed.jump = isSideView ? std::optional(lastJump_) : std::nullopt;
        if (isSideView && changed.run < 1)
            changed.run = firstRun;
    });
}

void MovementForm::showView() {
    const bool isSideView = movement().jump.has_value();
    view_->setCurrentIndex(isSideView ? 1 : 0);
    sliders_->setVisible(isSideView);
}

} // namespace hitscope::gui
