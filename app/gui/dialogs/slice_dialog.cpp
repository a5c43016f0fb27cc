#include "slice_dialog.h"

#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/paint/pictures.h>
#include <hitscope/studies/audit/sheet_cells.h>

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPainter>

namespace hitscope::gui {
namespace {

/// The cells that its frames show. Failing that, square ones: as tall as the sheet if it is a
/// strip, or else of the first common size that divides it.
Grid guessGrid(const QImage& image) {
    if (const std::optional<Grid> evident = detectSheetCells(image))
        return *evident;
    const QSize sheet = image.size();
    const int shorter = std::min(sheet.width(), sheet.height());
    const bool isStrip = sheet.width() != sheet.height() && shorter <= 256;
    const int firstGuess = isStrip ? shorter : 32;
    for (const int side : {firstGuess, 32, 16, 24, 8})
        if (sheet.width() % side == 0 && sheet.height() % side == 0)
            return {side, side};
    return {std::min(shorter, 16), std::min(shorter, 16)};
}

} // namespace

SliceDialog::SliceDialog(QWidget* parent, const Picture& sheet, std::optional<Grid> current)
    : QDialog(parent), sheet_(sheet.read(sheet.box())),
      preview_(
          named(new PaintBox([this](QPainter& painter, QSize size) { paintPreview(painter, size); },
                             {420, 340}),
                "slicePreview", "Preview")),
      count_(named(paragraph(), "cellCount", {})) {
    setObjectName("sliceDialog");
    setWindowTitle("Slice Sheet");
    const Grid start = current ? *current : guessGrid(sheet_);
    auto* form = new QFormLayout;
    const std::array<std::tuple<QString, QString, int, int>, 4> specs{
        {{"cellWidth", "Cell width", 1, start.cellWidth},
         {"cellHeight", "Cell height", 1, start.cellHeight},
         {"margin", "Margin", 0, start.margin},
         {"spacing", "Spacing", 0, start.spacing}}};
    for (std::size_t index = 0; index < specs.size(); ++index) {
        const auto& [id, name, least, value] = specs[index];
        fields_[index] = new NumberField(id, name, {static_cast<double>(least), limits::side});
        fields_[index]->setValue(value);
        fields_[index]->emitWhileTyping();
        form->addRow(name, fields_[index]);
        connect(fields_[index], &NumberField::edited, this, &SliceDialog::refresh);
    }
    form->addRow(count_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton("Slice", QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QGridLayout(this);
    layout->addWidget(preview_, 0, 0);
    layout->addLayout(form, 0, 1);
    layout->addWidget(buttons, 1, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    resize(760, 520);
    refresh();
}

Grid SliceDialog::grid() const {
    return {fields_[0]->wholeValue(), fields_[1]->wholeValue(), fields_[2]->wholeValue(),
            fields_[3]->wholeValue()};
}

void SliceDialog::refresh() {
    try {
        cells_ = gridCells(grid(), sheet_.width(), sheet_.height());
        count_->setText(counted(std::ssize(cells_), "cell") + " in a sheet of " +
                        sizeText(sheet_.width(), sheet_.height()) + " px");
    } catch (const InputError& error) {
        cells_.clear();
        count_->setText(error.problem().cause);
    }
    accept_->setEnabled(!cells_.empty());
    preview_->update();
}

void SliceDialog::paintPreview(QPainter& painter, QSize size) const {
    const Box whole = toBox(sheet_.rect());
    const Viewport view = sliceViewport(whole, size);
    painter.fillRect(view.rect(), QColor(darkBackdrop));
    paintChequers(painter, view.toView(whole));
    painter.setRenderHint(QPainter::SmoothPixmapTransform, view.zoom < 1);
    painter.drawImage(view.toView(whole), sheet_);
    MarkPainter marks(painter, view, view.rect());
    for (const Box& cell : cells_)
        marks.paintOutline(cell, QColor(0xf0, 0xe4, 0x42, 170));
}

} // namespace hitscope::gui
