#include "panels/layer_rows.h"

#include "widgets/layer_field.h"
#include "widgets/parts.h"

#include <QComboBox>
#include <QGridLayout>

namespace hitscope::gui {
namespace {

QStringList listGroupTitles(const std::vector<ShapeGroup>& groups) {
    QStringList titles;
    for (const ShapeGroup& group : groups) {
        const QString title = group.title.isEmpty() ? "Shapes without layers" : group.title;
        titles << (titles.contains(title) ? title + ' ' + QString::number(titles.size() + 1)
                                          : title);
    }
    return titles;
}

} // namespace

LayerRows::LayerRows(Workspace& workspace, int labelWidth)
    : workspace_(workspace), groupLabel_(quiet(plainLabel("Shapes"))),
      group_(named(new QComboBox, "shapeGroup", "The shapes whose layers are shown")) {
    const auto edit = [this](const LayerChange& change) {
        // The edit refreshes these rows, and with them the list.
        editLayers(workspace_.document, std::vector(edited_), change);
    };
    layer_ = new LayerField("collisionLayer", LayerField::Bits::Layer, edit);
    mask_ = new LayerField("collisionMask", LayerField::Bits::Mask, edit);
    group_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    grid->setColumnMinimumWidth(0, labelWidth);
    grid->setColumnStretch(1, 1);
    grid->addWidget(groupLabel_, 0, 0);
    grid->addWidget(group_, 0, 1);
    grid->addWidget(quiet(plainLabel("Layer")), 1, 0);
    grid->addWidget(layer_, 1, 1);
    grid->addWidget(quiet(plainLabel("Mask")), 2, 0);
    grid->addWidget(mask_, 2, 1);
    connect(group_, &QComboBox::activated, this, &LayerRows::refresh);
}

void LayerRows::refresh() {
    const PreparedScene& saved = workspace_.document.prepared();
    const std::vector<int> sprites = workspace_.selection.spritesIn(saved);
    const bool isShown = !sprites.empty() && saved.settings().test != PairTest::Sampled;
    setVisible(isShown);
    edited_.clear();
    if (!isShown)
        return;
    QStringList titles;
    for (const int index : sprites) {
        const Sprite& sprite = saved.scene().sprites[index];
        const std::vector<ShapeGroup> groups = listShapeGroups(sprite, saved.settings().test);
        if (sprites.size() == 1)
            titles = listGroupTitles(groups);
        const int chosen =
            std::clamp(group_->currentIndex(), 0, std::max(static_cast<int>(titles.size()) - 1, 0));
        edited_.push_back({sprite.id, groups[chosen]});
    }
    const int current = group_->currentIndex();
    group_->clear();
    group_->addItems(titles);
    group_->setCurrentIndex(std::min(std::max(current, 0), group_->count() - 1));
    groupLabel_->setVisible(titles.size() > 1);
    group_->setVisible(titles.size() > 1);

    std::vector<std::optional<CollisionLayers>> values;
    bool canEdit = false;
    for (const SpriteShapeGroup& one : edited_) {
        values.push_back(one.group.layers);
        canEdit = canEdit || one.group.owner != ShapeGroup::Owner::Tiles;
    }
    const LayerNames names = collectLayerNames(saved.scene());
    for (LayerField* field : {layer_, mask_}) {
        field->showLayers(values, names);
        field->setEnabled(canEdit);
    }
}

} // namespace hitscope::gui
