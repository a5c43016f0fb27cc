#pragma once

#include "document/layer_edits.h"

#include <QPushButton>

namespace hitscope::gui {

/// Shows the layers of a shape, or its mask, and opens a menu in which to tick them.
class LayerField : public QPushButton {
public:
    enum class Bits { Layer, Mask };

    /// `edit` is called for each tick.
    LayerField(const QString& id, Bits bits, std::function<void(const LayerChange&)> edit);

    /// One value for each selected part.
    void showLayers(const std::vector<std::optional<CollisionLayers>>& values,
                    const LayerNames& names);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { showText(); }

private:
    void fillMenu();
    /// The numbers alone, where the names do not fit.
    void showText();

    std::uint32_t CollisionLayers::*member_;
    std::function<void(const LayerChange&)> edit_;
    /// The bits that all the values have.
    std::uint32_t common_ = 0;
    bool hasLayers_ = false;
    LayerNames names_;
    QString withNames_;
    QString withoutNames_;
};

} // namespace hitscope::gui
