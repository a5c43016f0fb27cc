#include "widgets/reach_box.h"

#include "document/placing.h"
#include "widgets/parts.h"

#include <hitscope/analysis/hitbox_sentences.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/scene/frames.h>

namespace hitscope::gui {

ReachBox::ReachBox(Workspace& workspace, const QString& id)
    : workspace_(workspace),
      chartBox_(named(
          new PaintBox([this](QPainter& painter, QSize size) { paintReachChart(painter, size); },
                       {170, 96}),
          id + "Chart", "Reach by frame")),
      textLabel_(named(paragraph(), id + "Text", {})),
      pin_(textButton(id + "Pin", "Pin", [this] { togglePin(); })) {
    chartBox_->setMaximumHeight(140);
    chartBox_->setToolTip(
        "From the sprite's origin. Frames count from 0.\nClick a bar to go to its frame.");
    pin_->setToolTip("hitscope-cli check fails if this reach changes");
    QHBoxLayout* foot = row({textLabel_, pin_});
    foot->setStretch(0, 1);
    QVBoxLayout* layout = column({chartBox_});
    layout->setSpacing(4);
    layout->addLayout(foot);
    setLayout(layout);
    chartBox_->onPress = [this](QPointF position) {
        Document& document = workspace_.document;
        const auto frame = chartXAt(chartBox_->rect(), chart_, position.x());
        if (frame && sprite() != nullptr && sprite()->loaded.hasFrames())
            document.edit(
                "Set Frame",
                [&](Scene& scene) {
                    setFrame(scene.sprites.edit(document.prepared().spriteIndex(spriteId_)),
                             *document.library(), *frame);
                },
                document.continueGesture("frame"));
    };
}

void ReachBox::paintReachChart(QPainter& painter, QSize size) const {
    paintChart(painter, {QPoint(), size}, chart_,
               {palette().color(QPalette::Text), palette().color(QPalette::Base)});
}

const Sprite* ReachBox::sprite() const {
    const auto object = workspace_.document.prepared().find(spriteId_);
    return object && object->isSprite ? &workspace_.document.scene().sprites[object->index]
                                      : nullptr;
}

int ReachBox::findPinIndex() const {
    const SharedList<Expectation>& pins = workspace_.document.scene().expectations;
    for (int index = 0; sprite() != nullptr && index < pins.size(); ++index)
        if (const auto& reach = pins[index].reach;
            reach && pins[index].a == spriteId_ &&
            (reach->frames.isEmpty() || reach->frames.contains(sprite()->loaded.frameName())))
            return index;
    return -1;
}

bool ReachBox::showSprite(const QString& sprite, const QString& shape) {
    spriteId_ = sprite;
    const Sprite* charted = this->sprite();
    chart_ = {
        .title = "Reach", .xName = "frame", .unit = " px", .colour = toColour(HitboxRole::Hit)};
    std::optional<FrameReach> shown;
    if (charted != nullptr) {
        for (const FrameReach& reach : measureFrameReaches(*charted, shape))
            chart_.bars.push_back(
                {charted->loaded.art ? findFrame(*charted->loaded.art, reach.frame) : 0,
                 std::max(reach.pixels, 0.0)});
        chart_.highlighted = charted->loaded.frame;
        shown = measureFrameReach(*charted, charted->loaded.frameName(), {}, shape);
    }
    const int pin = findPinIndex();
    if (pin >= 0)
        textLabel_->setText(
            reachPinSentence(*charted, *workspace_.document.scene().expectations[pin].reach));
    else if (shown)
        textLabel_->setText("The reach of " + sprite + "'s " + shown->shape + " is " +
                            reachPhrase(shown->pixels, shown->toward) + '.');
    else if (chart_.bars.empty())
        textLabel_->setText("Set a shape's role to hit to see its reach.");
    else
        textLabel_->setText("This frame has no hit shape.");
    pin_->setText(pin >= 0 ? "Unpin" : "Pin");
    pin_->setEnabled(pin >= 0 || shown);
    chartBox_->setVisible(!chart_.bars.empty());
    chartBox_->update();
    return !chart_.bars.empty();
}

void ReachBox::togglePin() {
    Document& document = workspace_.document;
    if (const int old = findPinIndex(); old >= 0) {
        const Expectation unpinned = document.scene().expectations[old];
        document.edit("Unpin Reach", [&](Scene& scene) {
            scene.expectations.removeIf([&](const Expectation& each) { return each == unpinned; });
        });
        return;
    }
    const auto pin = sprite() != nullptr ? makeReachPin(*sprite()) : std::nullopt;
    if (!pin)
        return;
    if (document.edit("Pin Reach", [&](Scene& scene) { scene.expectations.push_back(*pin); }))
        emit workspace_.noticed("Pinned: " + reachPinPhrase(pin->a, *pin->reach) + '.');
}

} // namespace hitscope::gui
