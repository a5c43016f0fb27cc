#include "import_dialog.h"

#include "widgets/parts.h"

#include <hitscope/scene/phrases.h>

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QTreeWidget>

namespace hitscope::gui {
namespace {

enum LayerColumn { LayerName, LayerContents, LayerImported, LayerCollides, LayerBlocks };

QString contentsOf(const LevelLayer& layer) {
    QStringList parts;
    if (layer.kind == LayerKind::Objects || layer.kind == LayerKind::Doors) {
        if (!layer.sprites.empty() || layer.pieces.empty())
            parts << counted(std::ssize(layer.sprites), layer.kind == LayerKind::Doors ? "door" : "sprite");
        if (!layer.pieces.empty())
            parts << counted(std::ssize(layer.pieces), "piece");
    } else {
        parts << layerKindName(layer.kind);
    }
    return parts.join(", ") + (layer.visible ? "" : ", hidden");
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, const QString& path, const Level& level)
    : QDialog(parent), levels_(named(new QComboBox, "levels", "Level")),
      layers_(named(new QTreeWidget, "layers", "Layers")) {
    setObjectName("importDialog");
    setWindowTitle("Import " + QFileInfo(path).fileName());
    levels_->addItems(level.levelNames);
    levels_->setCurrentText(level.name);
    makeTable(layers_);
    layers_->setFrameShape(QFrame::StyledPanel);
    layers_->setSelectionBehavior(QAbstractItemView::SelectItems);
    layers_->setAllColumnsShowFocus(false);
    layers_->setHeaderLabels({"Layer", "Holds", "Import", "Collides", "Blocks sight"});
    layers_->header()->setStretchLastSection(false);
    layers_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    layers_->header()->setSectionResizeMode(LayerName, QHeaderView::Stretch);
    for (const LevelLayer& layer : level.layers) {
        auto* item = new QTreeWidgetItem({layer.key, contentsOf(layer)});
        item->setCheckState(LayerImported, layer.guess.imported ? Qt::Checked : Qt::Unchecked);
        item->setCheckState(LayerCollides, layer.guess.collides ? Qt::Checked : Qt::Unchecked);
        item->setCheckState(LayerBlocks, layer.guess.blocksSight ? Qt::Checked : Qt::Unchecked);
        layers_->insertTopLevelItem(0, item);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* confirm = buttons->addButton("Import", QDialogButtonBox::AcceptRole);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(levels_, 0, Qt::AlignLeft);
    levels_->setVisible(level.levelNames.size() > 1);
    layout->addWidget(paragraph("The ticks are guesses from the layers' names. A layer that neither collides nor "
                                "blocks sight is a backdrop. You can change all this afterwards."));
    layout->addWidget(layers_, 1);
    layout->addWidget(buttons);
    confirm->setDefault(true);
    confirm->setFocus();
    resize(620, 340);

    connect(layers_, &QTreeWidget::itemChanged, this, [](QTreeWidgetItem* item, int column) {
        if (column > LayerImported && item->checkState(column) == Qt::Checked)
            item->setCheckState(LayerImported, Qt::Checked);
    });
    connect(levels_, &QComboBox::activated, this, [this] { done(OtherLevel); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QString ImportDialog::levelName() const {
    return levels_->currentIndex() <= 0 ? QString() : levels_->currentText();
}

LayerRoles ImportDialog::roles() const {
    LayerRoles roles;
    for (int index = 0; index < layers_->topLevelItemCount(); ++index) {
        const QTreeWidgetItem& item = *layers_->topLevelItem(index);
        const auto ticked = [&](int column) { return item.checkState(column) == Qt::Checked; };
        roles.insert(item.text(LayerName), {ticked(LayerImported), ticked(LayerCollides), ticked(LayerBlocks)});
    }
    return roles;
}

} // namespace hitscope::gui
