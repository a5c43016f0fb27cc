#include "dialogs/layer_dialog.h"

#include "widgets/parts.h"

#include <hitscope/scene/frames.h>

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

namespace hitscope::gui {

std::optional<ArtAndMask> askForLayers(QWidget* parent, const Sprite& sprite, const Art& whole) {
    ArtAndMask sources{std::get<FileArt>(sprite.art), sprite.ownMask.source};
    const auto* maskFile = std::get_if<FileArt>(&sprite.ownMask.source);
    const bool masksByLayer =
        maskFile != nullptr && maskFile->file == sources.art.file && !maskFile->layer.isEmpty();
    const bool showsSlice = !sources.art.grid && findFrame(whole, sources.art.frame) < 0;

    QDialog dialog(parent);
    dialog.setObjectName("layerDialog");
    dialog.setWindowTitle("Choose Layer or Slice");
    auto* form = new QFormLayout(&dialog);
    const auto addChoice = [&](const char* id, const char* label, const char* none,
                               const QStringList& names, const QString& current) {
        auto* box = named(new QComboBox, id, label);
        box->addItem(none);
        for (const QString& name : names)
            box->addItem(name, name);
        box->setCurrentIndex(std::max(box->findData(current), 0));
        box->setEnabled(!names.isEmpty());
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(26);
        form->addRow(label, box);
        return box;
    };
    const QComboBox* layer =
        addChoice("artLayer", "Art", "All visible layers", whole.layers, sources.art.layer);
    const QComboBox* mask = addChoice("maskLayer", "Mask", "No layer", whole.layers,
                                      masksByLayer ? maskFile->layer : QString());
    const QComboBox* slice = addChoice("artSlice", "Slice", "The whole canvas",
                                       sources.art.grid ? QStringList() : sliceNames(whole),
                                       showsSlice ? sources.art.frame : QString());
    const int sliceBefore = slice->currentIndex();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    form->addRow(buttons);
    buttons->addButton("Use", QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;

    sources.art.layer = layer->currentData().toString();
    if (slice->currentIndex() != sliceBefore)
        sources.art.frame = slice->currentData().toString();
    if (mask->currentIndex() > 0)
        sources.mask = FileArt{.file = sources.art.file, .layer = mask->currentData().toString()};
    else if (masksByLayer)
        sources.mask = {};
    return sources;
}

} // namespace hitscope::gui
