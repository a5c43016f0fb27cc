#pragma once

#include "document/document.h"
#include "widgets/number_field.h"

class QSlider;

namespace hitscope::gui {

/// A number of the scene that a slider and a field both edit.
struct SliderBinding {
    /// The slider covers the values in common use; the field takes all.
    int least = 0;
    int usualMost = 0;
    std::function<double()> get{};
    /// Edits the document. One drag is one gesture.
    std::function<void(double, Gesture)> set{};
};

/// Keeps both up to date after each edit. Returns a function that does so at other times.
std::function<void()> bindSlider(Document& document, QSlider* slider, NumberField* field,
                                 const SliderBinding& binding);

} // namespace hitscope::gui
