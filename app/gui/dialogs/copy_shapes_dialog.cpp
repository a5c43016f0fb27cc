#include "dialogs/copy_shapes_dialog.h"

#include "document/shape_edits.h"
#include "widgets/parts.h"

#include <hitscope/base/phrases.h>
#include <hitscope/scene/hitbox_edits.h>

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

namespace hitscope::gui {

void copyShapesToFrames(QWidget* parent, Workspace& workspace) {
    const Sprite* sprite = editedSprite(workspace);
    if (sprite == nullptr || !sprite->loaded.hasFrames())
        return;
    const Art& art = *sprite->loaded.art;
    QDialog dialog(parent);
    dialog.setObjectName("copyShapesDialog");
    dialog.setWindowTitle("Copy Shapes to Frames");
    auto* what = named(new QComboBox, "copyWhat", "What to copy");
    what->addItem("All shapes, replacing existing ones");
    if (const Hitbox* chosen = chosenShape(workspace))
        what->addItem("Only " + inQuotes(hitboxTitle(*chosen)) + ", keeping existing shapes");
    what->setCurrentIndex(what->count() - 1);
    auto* first = named(new QComboBox, "copyFirst", "First frame");
    auto* last = named(new QComboBox, "copyLast", "Last frame");
    for (const Frame& frame : art.frames)
        for (QComboBox* box : {first, last})
            box->addItem(frame.name);
    // To the end of its animation, which is where an attack's shapes are wanted next.
    const int own = sprite->loaded.frame;
    const auto animation = std::ranges::find_if(art.animations, [&](const Animation& one) {
        return std::ranges::count(one.frames, own) > 0;
    });
    first->setCurrentIndex(own);
    last->setCurrentIndex(animation != art.animations.end() ? std::ranges::max(animation->frames)
                                                            : last->count() - 1);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* form = new QFormLayout(&dialog);
    form->addRow("Copy", what);
    form->addRow("From frame", first);
    form->addRow("to", last);
    form->addRow(buttons);
    buttons->addButton("Copy", QDialogButtonBox::AcceptRole)->setDefault(true);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const auto [from, to] = std::minmax({first->currentIndex(), last->currentIndex()});
    copyShapes(workspace, from, to, what->currentIndex() == 1);
}

} // namespace hitscope::gui
