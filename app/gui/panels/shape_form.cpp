#include "panels/shape_form.h"

#include "dialogs/copy_shapes_dialog.h"
#include "document/shape_edits.h"
#include "widgets/layer_field.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>

namespace hitscope::gui {
namespace {

QIcon roleIcon(HitboxRole role) {
    QPixmap picture(32, 32);
    picture.setDevicePixelRatio(2);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paintRoleIcon(painter, role, {8, 8});
    painter.end();
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

QStringList numberNames(HitShapeKind kind) {
    if (kind == HitShapeKind::Polygon || kind == HitShapeKind::Line)
        return {"x", "y", "Vertex"};
    if (kind == HitShapeKind::HalfPlane)
        return {"x", "y", "Normal", "y"};
    if (kind == HitShapeKind::Capsule)
        return {"x", "y", "To x", "y", "Radius"};
    return kind == HitShapeKind::Circle ? QStringList{"x", "y", "Radius"}
                                        : QStringList{"x", "y", "Width", "Height"};
}

/// In the order of the One-way box, after its first entry.
constexpr std::array<Vec2, 4> oneWayDirections{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};

void setShapeData(Hitbox& hitbox, const QString& text) {
    hitbox.data.clear();
    if (!text.trimmed().isEmpty())
        appendJson(hitbox.data, *parseJson(text.toUtf8(), "The data must be JSON").root);
}

} // namespace

ShapeForm::ShapeForm(Workspace& workspace)
    : workspace_(workspace), list_(named(new QListWidget, "shapeList", "Shapes of this frame")),
      advice_(quiet(paragraph())), details_(new QWidget),
      name_(textField("shapeName", "Shape Name",
                      [](Hitbox& hitbox, const QString& text) { hitbox.name = text; })),
      role_(named(new QComboBox, "shapeRole", "Role")),
      oneWay_(named(new QComboBox, "shapeOneWay", "One-way")),
      data_(textField("shapeData", "Shape Data", setShapeData)),
      remove_(textButton("deleteShape", "Delete", [this] { removeChosenShape(workspace_); })),
      copy_(textButton("copyShapes", "Copy to Frames…",
                       [this] { copyShapesToFrames(this, workspace_); })) {
    for (int role = 0; const QString& word : roleWords()) {
        role_->addItem(roleIcon(static_cast<HitboxRole>(role)), word);
        ++role;
    }
    role_->setToolTip(
        "A hit is tested against a hurt, and a body against a body.\nOn a frame with no hurt "
        "shape, the body is used instead.\nA sensor detects, and blocks nothing.");
    name_->setPlaceholderText("Name");
    data_->setPlaceholderText(R"(Your data: {"damage": 3})");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* grid = new QGridLayout(details_);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    grid->addLayout(row({name_, role_}), 0, 0, 1, 4);
    for (std::size_t index = 0; index < numbers_.size(); ++index) {
        auto& [label, field] = numbers_[index];
        field = new NumberField(QString("shapeNumber%1").arg(index), "Number",
                                {-limits::hitboxCoordinate, limits::hitboxCoordinate, 4});
        label = quiet(plainLabel());
        // Two pairs of label and field to a row.
        const int gridRow = 1 + static_cast<int>(index / 2);
        const int labelColumn = 2 * static_cast<int>(index % 2);
        grid->addWidget(label, gridRow, labelColumn);
        grid->addWidget(field, gridRow, labelColumn + 1);
        grid->setColumnStretch(labelColumn + 1, 1);
        connect(field, &NumberField::edited, this,
                [this, index](double value) { setNumber(index, value); });
    }
    addPhysicsRows(grid);
    grid->addWidget(data_, grid->rowCount(), 0, 1, 4);

    QVBoxLayout* layout = column({list_, advice_, details_});
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(4);
    layout->addLayout(row({copy_, nullptr, remove_}));
    layout->addStretch(1);
    setLayout(layout);

    connect(list_, &QListWidget::currentRowChanged, this,
            [this](int shape) { chooseShape(workspace_, shape); });
    connect(role_, &QComboBox::activated, this, [this](int role) {
        editFrom(role_, "Set Role",
                 [&](Hitbox& hitbox) { hitbox.role = static_cast<HitboxRole>(role); });
    });
    connect(&workspace.document, &Document::changed, this, &ShapeForm::refresh);
    connect(&workspace.selection, &Selection::changed, this, &ShapeForm::refresh);
    connect(&workspace, &Workspace::viewChanged, this, &ShapeForm::refresh);
}

void ShapeForm::addPhysicsRows(QGridLayout* grid) {
    const auto editLayersOfShape = [this](const LayerChange& change) {
        editLayersOfChosenShape(workspace_, change);
    };
    layer_ = new LayerField("shapeLayer", LayerField::Bits::Layer, editLayersOfShape);
    mask_ = new LayerField("shapeMask", LayerField::Bits::Mask, editLayersOfShape);
    oneWay_->addItems({"Blocks from all sides", "One-way: blocks from above",
                       "One-way: blocks from below", "One-way: blocks from the left",
                       "One-way: blocks from the right"});
    oneWay_->setPlaceholderText("One-way: at an angle");
    oneWay_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(oneWay_, &QComboBox::activated, this, [this](int index) {
        editFrom(oneWay_, "Set One-Way", [&](Hitbox& hitbox) {
            hitbox.oneWay = index == 0 ? std::nullopt : std::optional(oneWayDirections[index - 1]);
        });
    });
    const int line = grid->rowCount();
    grid->addWidget(quiet(plainLabel("Layer")), line, 0);
    grid->addWidget(layer_, line, 1);
    grid->addWidget(quiet(plainLabel("Mask")), line, 2);
    grid->addWidget(mask_, line, 3);
    grid->addWidget(oneWay_, line + 1, 0, 1, 4);
}

void ShapeForm::showPhysics(const Hitbox& hitbox) {
    const LayerNames names = collectLayerNames(workspace_.document.scene());
    layer_->showLayers({hitbox.layers}, names);
    mask_->showLayers({hitbox.layers}, names);
    int entry = 0;
    if (hitbox.oneWay) {
        const auto* const direction = std::ranges::find(oneWayDirections, *hitbox.oneWay);
        entry = direction == oneWayDirections.end()
                    ? -1
                    : 1 + static_cast<int>(direction - oneWayDirections.begin());
    }
    oneWay_->setCurrentIndex(entry);
    oneWay_->setVisible(hitbox.oneWay || hitbox.role == HitboxRole::Body);
}

QLineEdit* ShapeForm::textField(const QString& id, const QString& name,
                                void (*set)(Hitbox&, const QString&)) {
    auto* field = named(new QLineEdit, id, name);
    connect(field, &QLineEdit::editingFinished, this, [this, field, name, set] {
        if (!field->isModified())
            return;
        field->setModified(false);
        editFrom(field, "Set " + name,
                 [&, text = field->text()](Hitbox& hitbox) { set(hitbox, text); });
    });
    return field;
}

void ShapeForm::editFrom(QWidget* field, const QString& label,
                         const std::function<void(Hitbox&)>& change) {
    Document& document = workspace_.document;
    const auto connection = connect(&document, &Document::refused, field,
                                    [field](const QString& why) { showRefusal(field, why); });
    const bool isAccepted =
        editChosenShape(workspace_, label, change, document.continueGesture(field->objectName()));
    // Refused data stays in its field, so that the user can correct it.
    if (isAccepted || field != data_)
        refresh();
    disconnect(connection);
}

void ShapeForm::setNumber(std::size_t field, double value) {
    const Hitbox* chosen = chosenShape(workspace_);
    if (chosen == nullptr)
        return;
    const bool hasVertices = chosen->shape.isListOfPoints();
    if (hasVertices && field == 2)
        return chooseShape(workspace_, workspace_.view().shapes.shape, static_cast<int>(value) - 1);
    std::size_t index = field;
    if (hasVertices) {
        // A polygon's numbers are x and y for each vertex. The third field has the vertex, counted
        // from 1.
        const int vertex = numbers_[2].second->wholeValue() - 1;
        index += 2 * static_cast<std::size_t>(vertex);
    }
    editFrom(numbers_[field].second, "Reshape", [&](Hitbox& hitbox) {
        std::vector<double> numbers = hitbox.shape.numbers();
        numbers.at(index) = value;
        hitbox.shape = hitbox.shape.withNumbers(std::move(numbers));
    });
}

void ShapeForm::listShapes(const Hitboxes& shapes) {
    const QSignalBlocker blocker(list_);
    while (list_->count() > std::ssize(shapes))
        delete list_->takeItem(0);
    for (int index = 0; const Hitbox& hitbox : shapes) {
        QListWidgetItem* item =
            index < list_->count() ? list_->item(index) : new QListWidgetItem(list_);
        item->setText(hitbox.name.isEmpty()
                          ? hitboxTitle(hitbox) + (hitbox.isOff ? " (off)" : "")
                          : hitbox.name + "  ·  " +
                                hitShapeWords()[static_cast<int>(hitbox.shape.kind())]);
        item->setToolTip("<qt>" + item->text().toHtmlEscaped() + "</qt>");
        item->setIcon(role_->itemIcon(static_cast<int>(hitbox.role)));
        ++index;
    }
    list_->setCurrentRow(chosenShape(workspace_) != nullptr ? workspace_.view().shapes.shape : -1);
    list_->setFixedHeight(std::clamp(list_->count(), 2, 5) * list_->sizeHintForRow(0) +
                          2 * list_->frameWidth() + 2);
    list_->setVisible(!shapes.empty());
}

void ShapeForm::showNumbers(const HitShape& shape) {
    const QStringList names = numberNames(shape.kind());
    std::vector<double> values = shape.numbers();
    const bool hasVertices = shape.isListOfPoints();
    const auto corners = static_cast<int>(values.size() / 2);
    if (hasVertices) {
        const int vertex = std::clamp(workspace_.view().shapes.vertex, 0, corners - 1);
        values = {shape.point(vertex).x, shape.point(vertex).y, vertex + 1.0};
    }
    numbers_[2].second->setLimits(hasVertices ? 1 : -limits::hitboxCoordinate,
                                  hasVertices ? corners : limits::hitboxCoordinate);
    for (int index = 0; const auto& [label, field] : numbers_) {
        label->setText(names.value(index));
        field->setAccessibleName(names.value(index));
        label->setVisible(index < names.size());
        field->setVisible(index < names.size());
        if (index < names.size())
            field->setValue(values[index]);
        ++index;
    }
}

void ShapeForm::refresh() {
    if (!isVisible())
        return;
    const Sprite* sprite = editedSprite(workspace_);
    const Hitbox* chosen = chosenShape(workspace_);
    listShapes(sprite != nullptr ? currentShapes(*sprite) : Hitboxes());
    advice_->setText(
        list_->count() > 0
            ? "Click a shape to edit it."
            : "This frame has no shapes. Draw one with the tools above the canvas, or use Fit.");
    advice_->setVisible(chosen == nullptr);
    details_->setVisible(chosen != nullptr);
    remove_->setEnabled(chosen != nullptr);
    copy_->setVisible(sprite != nullptr && sprite->loaded.hasFrames());
    copy_->setEnabled(list_->count() > 0);
    if (chosen == nullptr)
        return;
    const bool hasSelectedVertex =
        chosen->shape.isListOfPoints() && workspace_.view().shapes.vertex >= 0;
    remove_->setText(hasSelectedVertex ? "Delete Vertex" : "Delete");
    for (const auto& [field, text] :
         {std::pair(name_, chosen->name), std::pair(data_, QString(chosen->data))})
        if (!field->isModified() && field->text() != text) {
            field->setText(text);
            field->setCursorPosition(0);
        }
    role_->setCurrentIndex(static_cast<int>(chosen->role));
    showNumbers(chosen->shape);
    showPhysics(*chosen);
}

} // namespace hitscope::gui
