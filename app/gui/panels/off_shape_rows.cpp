#include "panels/off_shape_rows.h"

#include "document/shape_edits.h"
#include "widgets/parts.h"

#include <QCheckBox>

namespace hitscope::gui {

OffShapeRows::OffShapeRows(Workspace& workspace) : workspace_(workspace) {
    setLayout(column({quiet(paragraph("Disabled until a script enables it:"))}));
    setToolTip("Tick a shape to test it in this scene. Your game is not changed.");
}

void OffShapeRows::addBox() {
    const auto index = std::ssize(boxes_);
    auto* box = named(new QCheckBox, QString("shapeOn%1").arg(index), {});
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout()->addWidget(box);
    boxes_.push_back(box);
    connect(box, &QCheckBox::clicked, this, [this, index](bool on) {
        workspace_.editSprites(on ? "Enable Shape" : "Disable Shape",
                               [on, name = names_[index]](Sprite& sprite) {
                                   sprite.physics.shapesOn.removeAll(name);
                                   if (on)
                                       sprite.physics.shapesOn << name;
                               });
    });
}

void OffShapeRows::refresh() {
    const Sprite* sprite =
        workspace_.selection.ids().size() == 1 ? editedSprite(workspace_) : nullptr;
    names_.clear();
    if (sprite != nullptr)
        for (const Hitbox& hitbox : currentShapes(*sprite))
            if (hitbox.isOff && !names_.contains(hitbox.name))
                names_ << hitbox.name;
    while (std::ssize(boxes_) < names_.size())
        addBox();
    for (qsizetype index = 0; QCheckBox * box : boxes_) {
        box->setVisible(index < names_.size());
        box->setText(names_.value(index).replace('&', "&&"));
        box->setChecked(sprite != nullptr &&
                        sprite->physics.shapesOn.contains(names_.value(index)));
        ++index;
    }
    setVisible(!names_.isEmpty());
}

} // namespace hitscope::gui
