#include "scene_slider.h"

#include <QSlider>

namespace hitscope::gui {

std::function<void()> bindSlider(Document& document, QSlider* slider, NumberField* field,
                                 const SliderBinding& binding) {
    const auto dragging = std::make_shared<Gesture>();
    const auto set = [&document, binding, slider, field, dragging](double value) {
        binding.set(value, slider->isSliderDown() ? *dragging
                                                  : document.continueGesture(field->objectName()));
    };
    auto show = [binding, slider, field] {
        const double value = binding.get();
        const QSignalBlocker blocker(slider);
        if (!slider->isSliderDown())
            slider->setRange(binding.least, std::max(binding.usualMost, qRound(value)));
        slider->setValue(qRound(value));
        field->setValue(value);
    };
    show();
    QObject::connect(slider, &QSlider::sliderPressed, slider,
                     [&document, dragging] { *dragging = document.newGesture(); });
    QObject::connect(slider, &QSlider::valueChanged, slider, set);
    QObject::connect(field, &NumberField::edited, slider, set);
    QObject::connect(&document, &Document::edited, slider, show);
    return show;
}

} // namespace hitscope::gui
