#include "layer_matrix_dialog.h"

#include "document/layer_edits.h"
#include "widgets/parts.h"

#include <hitscope/analysis/contact_sentences.h>
#include <hitscope/base/phrases.h>

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QTableWidget>

namespace hitscope::gui {
namespace {

constexpr int mostMatrixRows = 60;

/// Groups with the same role, layers and hitbox file, as the copies of one enemy have.
struct MatrixRow {
    HitboxSheetPtr sheet{};
    std::vector<SpriteShapeGroup> members{};

    const ShapeGroup& group() const { return members.front().group; }
    QString title() const {
        QString text = members.front().sprite;
        if (members.size() > 1)
            text += " and " + grouped(std::ssize(members) - 1) + " more";
        return group().title.isEmpty() ? text : text + ": " + group().title;
    }
};

/// Stops one row past the limit.
std::vector<MatrixRow> listMatrixRows(const Scene& scene) {
    std::vector<MatrixRow> rows;
    for (const Sprite& sprite : scene.sprites) {
        if (!sprite.collides)
            continue;
        for (const ShapeGroup& group : listShapeGroups(sprite, scene.settings.test)) {
            const auto alike = std::ranges::find_if(rows, [&](const MatrixRow& row) {
                return row.sheet == sprite.sheet() && row.group().owner == group.owner &&
                       row.group().role == group.role && row.group().layers == group.layers;
            });
            if (alike != rows.end())
                alike->members.push_back({sprite.id, group});
            else if (group.layers && std::ssize(rows) <= mostMatrixRows)
                rows.push_back({sprite.sheet(), {{sprite.id, group}}});
        }
    }
    return rows;
}

class LayerMatrixDialog : public QDialog {
public:
    LayerMatrixDialog(QWidget* parent, Document& document);

private:
    void refresh();
    void showCell(int row, int column, const LayerNames& names);
    void setScanned(const QTableWidgetItem* cell);
    void rename(const QTableWidgetItem* name);

    Document& document_;
    QLabel* advice_;
    QTableWidget* matrix_;
    QTableWidget* names_;
    std::vector<MatrixRow> rows_;
};

LayerMatrixDialog::LayerMatrixDialog(QWidget* parent, Document& document)
    : QDialog(parent), document_(document), advice_(named(paragraph(), "layerAdvice", {})),
      matrix_(named(new QTableWidget, "layerMatrix", "Who detects or is blocked by whom")),
      names_(named(new QTableWidget(collisionLayerCount, 1), "layerNames", "Layer names")) {
    setObjectName("layerMatrixDialog");
    setWindowTitle("Collision Layers");
    matrix_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    matrix_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    matrix_->horizontalHeader()->setMaximumSectionSize(220);
    matrix_->verticalHeader()->setMaximumWidth(220);
    names_->setHorizontalHeaderLabels({"Layer name"});
    names_->horizontalHeader()->setStretchLastSection(true);
    names_->setFixedWidth(180);
    for (int row = 0; row < collisionLayerCount; ++row)
        names_->setItem(row, 0, new QTableWidgetItem);
    for (QTableWidget* table : {matrix_, names_})
        table->setTabKeyNavigation(false);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(advice_);
    layout->addLayout(row({matrix_, names_}), 1);
    layout->addWidget(buttons);
    resize(860, 420);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(matrix_, &QTableWidget::itemChanged, this, &LayerMatrixDialog::setScanned);
    connect(names_, &QTableWidget::itemChanged, this, &LayerMatrixDialog::rename);
    // Queued, since a refresh may delete the cell whose signal led to the edit.
    connect(&document, &Document::edited, this, &LayerMatrixDialog::refresh, Qt::QueuedConnection);
    connect(
        &document, &Document::refused, this,
        [this](const QString& why) {
            refresh();
            advice_->setText(why);
        },
        Qt::QueuedConnection);
    refresh();
}

void LayerMatrixDialog::refresh() {
    const Scene& scene = document_.scene();
    rows_ = listMatrixRows(scene);
    QString advice = "Each row detects, or is blocked by, the ticked columns. Ticking a cell "
                     "changes the row's mask. Hover over an empty cell to see why it is off. "
                     "Sprites without layers are not listed; they use their shapes' roles.";
    if (rows_.empty())
        advice = "Nothing in this scene has layers, so roles decide what is tested. Give a sprite "
                 "a layer and a mask in Properties.";
    if (std::ssize(rows_) > mostMatrixRows) {
        rows_.pop_back();
        advice += QString(" Only the first %1 rows are shown.").arg(mostMatrixRows);
    }
    if (scene.settings.test == PairTest::Sampled)
        advice += " Layers apply only when the collision test is Bounding boxes or Hitboxes.";
    advice_->setText(advice);

    const QSignalBlocker matrixBlocker(matrix_);
    const QSignalBlocker namesBlocker(names_);
    const LayerNames names = collectLayerNames(scene);
    for (int number = 1; number <= collisionLayerCount; ++number)
        names_->item(number - 1, 0)->setText(names.value(number));
    const auto count = static_cast<int>(rows_.size());
    QStringList rowTitles;
    QStringList columnTitles;
    for (const MatrixRow& row : rows_) {
        rowTitles << row.title();
        columnTitles << row.title() + '\n' + layersPhrase(row.group().layers->layer, names);
    }
    matrix_->setRowCount(count);
    matrix_->setColumnCount(count);
    matrix_->setVerticalHeaderLabels(rowTitles);
    matrix_->setHorizontalHeaderLabels(columnTitles);
    for (int row = 0; row < count; ++row)
        for (int column = 0; column < count; ++column)
            showCell(row, column, names);
}

void LayerMatrixDialog::showCell(int row, int column, const LayerNames& names) {
    const MatrixRow& one = rows_[row];
    const MatrixRow& other = rows_[column];
    const PlacedHitbox shape = one.group().representative();
    const PlacedHitbox otherShape = other.group().representative();
    const Engine engine = document_.scene().settings.engine;
    const LayerRefusal refusal = findLayerRefusal(shape, otherShape, engine);
    if (matrix_->item(row, column) == nullptr)
        matrix_->setItem(row, column, new QTableWidgetItem);
    QTableWidgetItem* cell = matrix_->item(row, column);

    const QString verb =
        isArea(one.group().role, *one.group().layers) ? "detects" : "is blocked by";
    QString tip = one.title() + ' ' + verb + ' ' + other.title();
    if (refusal == LayerRefusal::BodyTypeExcludes)
        tip = "A body detects no area, and a static body is not blocked by one that moves";
    else if (refusal != LayerRefusal::None)
        tip = describeLayerRefusal({one.members.front().sprite, other.members.front().sprite},
                                   shape, otherShape, engine, names);
    cell->setText(refusal == LayerRefusal::None ? verb : QString());
    cell->setToolTip(escapeToolTip(tip));
    cell->setData(Qt::AccessibleTextRole, tip);
    const bool hasTick = refusal != LayerRefusal::BodyTypeExcludes;
    const Qt::CheckState tick = refusal == LayerRefusal::None ? Qt::Checked : Qt::Unchecked;
    cell->setData(Qt::CheckStateRole, hasTick ? QVariant(tick) : QVariant());
    const bool canEdit = hasTick && other.group().layers->layer != 0 &&
                         one.group().owner != ShapeGroup::Owner::Tiles;
    cell->setFlags(canEdit ? Qt::ItemIsEnabled | Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

void LayerMatrixDialog::setScanned(const QTableWidgetItem* cell) {
    const std::uint32_t bits = rows_[cell->column()].group().layers->layer;
    const bool scans = cell->checkState() == Qt::Checked;
    editLayers(document_, rows_[cell->row()].members, [&](std::optional<CollisionLayers> layers) {
        layers->mask = scans ? layers->mask | bits : layers->mask & ~bits;
        return layers;
    });
    // The mask may not have been the cause, and then the tick goes back.
    QMetaObject::invokeMethod(this, &LayerMatrixDialog::refresh, Qt::QueuedConnection);
}

void LayerMatrixDialog::rename(const QTableWidgetItem* name) {
    document_.editSettings("Rename Layer", [&](Settings& settings) {
        if (const QString text = name->text().trimmed(); text.isEmpty())
            settings.layerNames.remove(name->row() + 1);
        else
            settings.layerNames.insert(name->row() + 1, text);
    });
}

} // namespace

void editLayerMatrix(QWidget* parent, Document& document) {
    LayerMatrixDialog(parent, document).exec();
}

} // namespace hitscope::gui
