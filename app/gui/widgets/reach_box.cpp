#include "widgets/reach_box.h"

#include "document/placing.h"
#include "widgets/parts.h"

#include <hitscope/analysis/hitbox_sentences.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/scene/frames.h>

namespace hitscope::gui {

ReachBox::ReachBox(Workspace& workspace, const QString& id)
    : workspace_(workspace), picture_(named(new PaintBox(
                                                [this](QPainter& painter, QSize size) {
                                                    paintChart(painter, {QPoint(), size}, chart_,
                                                               {palette().color(QPalette::Text),
                                                                palette().color(QPalette::Base)});
                                                },
                                                {170, 96}),
                                            id + "Chart", "Reach by frame")),
      words_(named(paragraph(), id + "Text", {})),
      pin_(textButton(id + "Pin", "Pin", [this] { togglePin(); })) {
    picture_->setMaximumHeight(140);
    picture_->setToolTip(
        "From the sprite's origin. Frames count from 0.\nClick a bar to go to its frame.");
    pin_->setToolTip("hitscope-cli check then fails when this reach changes");
    QHBoxLayout* foot = row({words_, pin_});
    foot->setStretch(0, 1);
    QVBoxLayout* layout = column({picture_});
    layout->setSpacing(4);
    layout->addLayout(foot);
    setLayout(layout);
    picture_->onPress = [this](QPointF position) {
        Document& document = workspace_.document;
        const auto frame = chartXAt(picture_->rect(), chart_, position.x());
        if (frame && sprite() != nullptr && sprite()->loaded.hasFrames())
            document.edit(
                "Set Frame",
                [&](Scene& scene) {
                    setFrame(scene.sprites.edit(document.prepared().spriteIndex(sprite_)),
                             *document.library(), *frame);
                },
                document.runOf("frame"));
    };
}

const Sprite* ReachBox::sprite() const {
    const auto object = workspace_.document.prepared().find(sprite_);
    return object && object->isSprite ? &workspace_.document.scene().sprites[object->index]
                                      : nullptr;
}

int ReachBox::pinned() const {
    const SharedList<Expectation>& pins = workspace_.document.scene().expectations;
    for (int index = 0; sprite() != nullptr && index < pins.size(); ++index)
        if (const auto& reach = pins[index].reach;
            reach && pins[index].a == sprite_ &&
            (reach->frames.isEmpty() || reach->frames.contains(sprite()->loaded.frameName())))
            return index;
    return -1;
}

bool ReachBox::showSprite(const QString& sprite, const QString& shape) {
    sprite_ = sprite;
    const Sprite* own = this->sprite();
    chart_ = {
        .title = "Reach", .xName = "frame", .unit = " px", .colour = colourOf(HitboxRole::Hit)};
    std::optional<FrameReach> shown;
    if (own != nullptr) {
        for (const FrameReach& reach : reachesOf(*own, shape))
            chart_.bars.push_back({own->loaded.art ? findFrame(*own->loaded.art, reach.frame) : 0,
                                   std::max(reach.pixels, 0.0)});
        chart_.highlighted = own->loaded.frame;
        shown = reachOn(*own, own->loaded.frameName(), {}, shape);
    }
    const int pin = pinned();
    words_->setText(
        pin >= 0 ? reachPinSentence(*own, *workspace_.document.scene().expectations[pin].reach)
        : shown  ? sprite + "'s " + shown->shape + " reaches " +
                      reachPhrase(shown->pixels, shown->toward) + '.'
        : chart_.bars.empty() ? "Give a shape the role hit to see how far it reaches."
                              : "This frame has no hit shape.");
    pin_->setText(pin >= 0 ? "Unpin" : "Pin");
    pin_->setEnabled(pin >= 0 || shown);
    picture_->setVisible(!chart_.bars.empty());
    picture_->update();
    return !chart_.bars.empty();
}

void ReachBox::togglePin() {
    Document& document = workspace_.document;
    if (const int old = pinned(); old >= 0) {
        const Expectation unpinned = document.scene().expectations[old];
        document.edit("Unpin Reach", [&](Scene& scene) {
            scene.expectations.removeIf([&](const Expectation& each) { return each == unpinned; });
        });
    } else if (const auto pin = sprite() != nullptr ? reachPinFor(*sprite()) : std::nullopt;
               pin && document.edit("Pin Reach",
                                    [&](Scene& scene) { scene.expectations.push_back(*pin); })) {
        emit workspace_.noticed("Pinned: " + reachPinPhrase(pin->a, *pin->reach) + '.');
    }
}

} // namespace hitscope::gui
