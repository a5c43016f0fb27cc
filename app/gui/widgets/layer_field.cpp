#include "widgets/layer_field.h"

#include "widgets/parts.h"

#include <hitscope/analysis/contact_sentences.h>

#include <QMenu>

namespace hitscope::gui {
namespace {

/// Later layers are in a submenu, unless they are named or in use.
constexpr int layersAlwaysListed = 8;

QString escapeMnemonics(QString text) {
    return text.replace('&', "&&");
}

} // namespace

LayerField::LayerField(const QString& id, Bits bits, std::function<void(const LayerChange&)> edit)
    : member_(bits == Bits::Layer ? &CollisionLayers::layer : &CollisionLayers::mask),
      edit_(std::move(edit)) {
    named(this, id,
          bits == Bits::Layer ? "Collision layer: the layers it is on"
                              : "Collision mask: the layers it scans");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &LayerField::fillMenu);
}

void LayerField::showLayers(const std::vector<std::optional<CollisionLayers>>& values,
                            const LayerNames& names) {
    names_ = names;
    common_ = values.empty() ? 0 : ~std::uint32_t{0};
    std::uint32_t any = 0;
    std::size_t withLayers = 0;
    for (const std::optional<CollisionLayers>& value : values) {
        const std::uint32_t bits = value ? (*value).*member_ : 0;
        common_ &= bits;
        any |= bits;
        withLayers += value ? 1 : 0;
    }
    hasLayers_ = withLayers > 0;
    QString text = layersPhrase(common_, names);
    if (!hasLayers_)
        text = "not set";
    else if (any != common_ || withLayers < values.size())
        text = "mixed";
    setToolTip(escapeToolTip(accessibleName() + ": " + text));
    const bool isList = text.startsWith("layer");
    withNames_ = isList ? text.section(' ', 1) : text;
    withoutNames_ = isList ? layersPhrase(common_, {}).section(' ', 1).replace(" and", ",") : text;
    showText();
}

void LayerField::showText() {
    constexpr int padding = 24;
    const int room = width() - padding;
    const bool namesFit = fontMetrics().horizontalAdvance(withNames_) <= room;
    setText(escapeMnemonics(
        namesFit ? withNames_ : fontMetrics().elidedText(withoutNames_, Qt::ElideRight, room)));
}

void LayerField::fillMenu() {
    qDeleteAll(menu()->findChildren<QMenu*>());
    menu()->clear();
    auto* more = new QMenu("More", menu());
    for (int number = 1; number <= collisionLayerCount; ++number) {
        const std::uint32_t bit = std::uint32_t{1} << (number - 1);
        const bool isSet = (common_ & bit) != 0;
        QMenu* parent =
            number <= layersAlwaysListed || isSet || names_.contains(number) ? menu() : more;
        QAction* action = parent->addAction(
            QString("%1  %2")
                .arg(QString::number(number), escapeMnemonics(names_.value(number)))
                .trimmed());
        action->setCheckable(true);
        action->setChecked(isSet);
        connect(action, &QAction::triggered, this, [this, bit](bool on) {
            edit_([&](std::optional<CollisionLayers> before) {
                // The other field starts as a new body's does in Godot.
                CollisionLayers layers = before.value_or(CollisionLayers{1, 1});
                const std::uint32_t bits = before ? layers.*member_ : 0;
                layers.*member_ = on ? bits | bit : bits & ~bit;
                return layers;
            });
        });
    }
    if (!more->isEmpty())
        menu()->addMenu(more);
    menu()->addSeparator();
    QAction* clear = menu()->addAction("Clear Layers", this, [this] {
        edit_([](std::optional<CollisionLayers>) { return std::nullopt; });
    });
    clear->setEnabled(hasLayers_);
}

} // namespace hitscope::gui
