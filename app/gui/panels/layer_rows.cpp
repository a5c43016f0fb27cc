#include "panels/layer_rows.h"

#include "widgets/layer_field.h"
#include "widgets/parts.h"

#include <QComboBox>
#include <QGridLayout>

namespace hitscope::gui {
namespace {

QStringList listPartTitles(const std::vector<LayeredPart>& parts) {
    QStringList titles;
    for (const LayeredPart& part : parts) {
        const QString title = part.title.isEmpty() ? "Those without own layers" : part.title;
        titles << (titles.contains(title) ? title + ' ' + QString::number(titles.size() + 1)
                                          : title);
    }
    return titles;
}

} // namespace

LayerRows::LayerRows(Workspace& workspace, int labelWidth)
    : workspace_(workspace), partLabel_(quiet(plainLabel("Shapes"))),
      part_(named(new QComboBox, "layeredPart", "The shapes whose layers are shown")) {
    const auto edit = [this](const LayerChange& change) {
        // The edit refreshes these rows, and with them the list.
        editLayers(workspace_.document, std::vector(edited_), change);
    };
    layer_ = new LayerField("collisionLayer", LayerField::Bits::Layer, edit);
    mask_ = new LayerField("collisionMask", LayerField::Bits::Mask, edit);
    part_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    grid->setColumnMinimumWidth(0, labelWidth);
    grid->setColumnStretch(1, 1);
    grid->addWidget(partLabel_, 0, 0);
    grid->addWidget(part_, 0, 1);
    grid->addWidget(quiet(plainLabel("Layer")), 1, 0);
    grid->addWidget(layer_, 1, 1);
    grid->addWidget(quiet(plainLabel("Mask")), 2, 0);
    grid->addWidget(mask_, 2, 1);
    connect(part_, &QComboBox::activated, this, &LayerRows::refresh);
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
        const std::vector<LayeredPart> parts = listLayeredParts(sprite, saved.settings().test);
        if (sprites.size() == 1)
            titles = listPartTitles(parts);
        const int chosen =
            std::clamp(part_->currentIndex(), 0, std::max(static_cast<int>(titles.size()) - 1, 0));
        edited_.push_back({sprite.id, parts[chosen]});
    }
    const int current = part_->currentIndex();
    part_->clear();
    part_->addItems(titles);
    part_->setCurrentIndex(std::min(std::max(current, 0), part_->count() - 1));
    partLabel_->setVisible(titles.size() > 1);
    part_->setVisible(titles.size() > 1);

    std::vector<std::optional<CollisionLayers>> values;
    bool canEdit = false;
    for (const SpritePart& one : edited_) {
        values.push_back(one.part.layers);
        canEdit = canEdit || one.part.owner != LayeredPart::Owner::Tiles;
    }
    const LayerNames names = collectLayerNames(saved.scene());
    for (LayerField* field : {layer_, mask_}) {
        field->showLayers(values, names);
        field->setEnabled(canEdit);
    }
}

} // namespace hitscope::gui
