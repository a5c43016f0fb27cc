#include "import_dialog.h"

#include "widgets/parts.h"

#include <hitscope/base/phrases.h>
#include <hitscope/paint/level_preview.h>
#include <hitscope/paint/marks.h>

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QPainter>
#include <QTreeWidget>

namespace hitscope::gui {
namespace {

enum LayerColumn {
    LayerName,
    LayerContents,
    LayerImported,
    LayerCollides,
    LayerBlocks,
    LayerSolidBy
};

QString describeLayerContents(const LevelLayer& layer) {
    QStringList parts;
    if (layer.kind == LayerKind::Objects || layer.kind == LayerKind::Doors) {
        if (!layer.sprites.empty() || layer.pieces.empty())
            parts << counted(std::ssize(layer.sprites),
                             layer.kind == LayerKind::Doors ? "door" : "sprite");
        if (!layer.pieces.empty())
            parts << counted(std::ssize(layer.pieces), "piece");
    } else {
        parts << layerKindName(layer.kind);
    }
    return parts.join(", ") + (layer.visible ? "" : ", hidden");
}

QString composeRoleAdvice(const Level& level) {
    QStringList unsure;
    for (const LevelLayer& layer : level.layers)
        if (layer.isUnsure)
            unsure << inQuotes(layer.key);
    QString advice = "These roles were guessed from the layers' names, shapes and properties.";
    if (!unsure.isEmpty()) {
        QStringList names = unsure;
        if (unsure.size() > 4) {
            names = unsure.mid(0, 3);
            names << counted(unsure.size() - 3, "more", "more");
        }
        advice = QString("%1 %2 solid? The file does not say, so check the rows in bold against "
                         "the picture.")
                     .arg(unsure.size() == 1 ? "Is" : "Are", listed(names));
    }
    return advice + " A layer that neither collides nor blocks sight is a backdrop. You can change "
                    "all this afterwards.";
}

QWidget* previewLegend() {
    auto* legend = new PaintBox(
        [](QPainter& painter, QSize size) {
            int x = 0;
            for (const auto& [role, words] :
                 {std::pair(LayerRole{true, true, true}, "Collides and blocks sight"),
                  {LayerRole{true, true, false}, "Only collides"},
                  {LayerRole{true, false, true}, "Only blocks sight"}}) {
                painter.fillRect(x, size.height() / 2 - 5, 10, 10, toColour(role));
                painter.drawText(QRect(x + 15, 0, size.width(), size.height()), Qt::AlignVCenter,
                                 words);
                x += 31 + painter.fontMetrics().horizontalAdvance(words);
            }
        },
        {460, 20});
    legend->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return legend;
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, const QString& path, const Level& level)
    : QDialog(parent), level_(std::make_shared<Level>(level)),
      levels_(named(new QComboBox, "levels", "Level")),
      layers_(named(new QTreeWidget, "layers", "Layers")),
      preview_(
          named(new PaintBox([this](QPainter& painter, QSize size) { paintPreview(painter, size); },
                             {320, 200}),
                "solidPreview", "What will be solid")) {
    setObjectName("importDialog");
    setWindowTitle("Open " + QFileInfo(path).fileName());
    levels_->addItems(level.levelNames);
    levels_->setCurrentText(level.name);
    makeTable(layers_);
    layers_->setFrameShape(QFrame::StyledPanel);
    layers_->setSelectionBehavior(QAbstractItemView::SelectItems);
    layers_->setAllColumnsShowFocus(false);
    layers_->setHeaderLabels(
        {"Layer", "Contents", "Include", "Collides", "Blocks sight", "Solid by"});
    layers_->header()->setStretchLastSection(false);
    layers_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    layers_->header()->setSectionResizeMode(LayerName, QHeaderView::Stretch);
    layers_->header()->setSectionResizeMode(LayerSolidBy, QHeaderView::Fixed);
    layers_->header()->resizeSection(
        LayerSolidBy, fontMetrics().horizontalAdvance(solidByPhrase(SolidBy::Shapes)) + 44);
    layers_->setUniformRowHeights(false);
    layers_->setColumnHidden(LayerSolidBy,
                             std::ranges::all_of(level.layers, [](const LevelLayer& layer) {
                                 return layer.ways.empty();
                             }));
    for (const LevelLayer& layer : level.layers)
        addLayer(layer);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* confirm = buttons->addButton("Open", QDialogButtonBox::AcceptRole);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(levels_, 0, Qt::AlignLeft);
    levels_->setVisible(level.levelNames.size() > 1);
    layout->addWidget(named(paragraph(composeRoleAdvice(level)), "importAdvice", {}));
    layout->addWidget(layers_, level.layers.size() > 5 ? 3 : 2);
    layout->addWidget(preview_, 4);
    layout->addLayout(row({previewLegend(), buttons}));
    confirm->setDefault(true);
    confirm->setFocus();
    resize(760, 620);

    connect(layers_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item, int column) {
        if (column > LayerImported && item->checkState(column) == Qt::Checked)
            item->setCheckState(LayerImported, Qt::Checked);
        updatePreview();
    });
    connect(levels_, &QComboBox::activated, this, [this] { done(OtherLevel); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ImportDialog::addLayer(const LevelLayer& layer) {
    auto* item = new QTreeWidgetItem({layer.key, describeLayerContents(layer)});
    item->setCheckState(LayerImported, layer.guess.imported ? Qt::Checked : Qt::Unchecked);
    item->setCheckState(LayerCollides, layer.guess.collides ? Qt::Checked : Qt::Unchecked);
    item->setCheckState(LayerBlocks, layer.guess.blocksSight ? Qt::Checked : Qt::Unchecked);
    item->setSizeHint(LayerContents,
                      {fontMetrics().horizontalAdvance(item->text(LayerContents)) + 16,
                       levels_->sizeHint().height()});
    item->setData(LayerSolidBy, Qt::UserRole, static_cast<int>(layer.guess.solidBy));
    QFont font = layers_->font();
    font.setBold(layer.isUnsure);
    item->setFont(LayerName, font);
    layers_->insertTopLevelItem(0, item);
    if (layer.ways.empty() || layer.sprites.empty())
        return;
    auto* ways = named(new QComboBox, "solidBy:" + layer.key, layer.key + " is solid by");
    for (const SolidBy way : layer.ways)
        ways->addItem(solidByPhrase(way), static_cast<int>(way));
    // The scene's own choice may be one that the level no longer offers.
    if (const auto own = static_cast<int>(layer.guess.solidBy); ways->findData(own) < 0)
        ways->addItem(solidByPhrase(layer.guess.solidBy), own);
    ways->setCurrentIndex(ways->findData(static_cast<int>(layer.guess.solidBy)));
    layers_->setItemWidget(item, LayerSolidBy, ways);
    connect(ways, &QComboBox::currentIndexChanged, this, [item, ways] {
        item->setData(LayerSolidBy, Qt::UserRole, ways->currentData());
        if (item->checkState(LayerCollides) != Qt::Checked &&
            item->checkState(LayerBlocks) != Qt::Checked)
            for (const int column : {LayerCollides, LayerBlocks})
                item->setCheckState(column, Qt::Checked);
    });
}

void ImportDialog::updatePreview() {
    askedSize_ = preview_->size();
    previewing_.submit(
        [level = level_, now = roles(), size = askedSize_ * devicePixelRatioF()](
            const Progress& progress) { return renderLevelPreview(*level, now, size, progress); },
        [this](QImage picture) {
            picture_ = std::move(picture);
            picture_.setDevicePixelRatio(devicePixelRatioF());
            preview_->update();
        });
}

void ImportDialog::paintPreview(QPainter& painter, QSize size) {
    if (size != askedSize_)
        updatePreview();
    painter.fillRect(QRect({}, size), QColor(darkBackdrop));
    const QSizeF room = (size - picture_.deviceIndependentSize()) / 2;
    painter.drawImage(QPointF(room.width(), room.height()).toPoint(), picture_);
}

QString ImportDialog::levelName() const {
    return levels_->currentIndex() <= 0 ? QString() : levels_->currentText();
}

LayerRoles ImportDialog::roles() const {
    LayerRoles roles;
    for (int index = 0; index < layers_->topLevelItemCount(); ++index) {
        const QTreeWidgetItem& item = *layers_->topLevelItem(index);
        const auto ticked = [&](int column) { return item.checkState(column) == Qt::Checked; };
        roles.insert(item.text(LayerName),
                     {ticked(LayerImported), ticked(LayerCollides), ticked(LayerBlocks),
                      static_cast<SolidBy>(item.data(LayerSolidBy, Qt::UserRole).toInt())});
    }
    return roles;
}

} // namespace hitscope::gui
