#include "settings_box.h"

#include "widgets/number_field.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <hitscope/scene/limits.h>

#include <QComboBox>
#include <QGridLayout>
#include <QPainter>
#include <QSlider>

namespace hitscope::gui {

SettingsBox::SettingsBox(Workspace& workspace) : workspace_(workspace) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(1, 1);
    auto* histogram =
        named(new PaintBox([this](QPainter& painter, QSize size) { paintHistogram(painter, size); }, {60, 26}),
              "histogram", "Alpha histogram");
    histogram->setToolTip(
        "How many pixels have each alpha, on a log scale.\nThe strip beneath shows the verdict at each threshold.");
    grid->addWidget(quiet(plainLabel("Alphas")), 0, 0, Qt::AlignBottom);
    grid->addWidget(histogram, 0, 1);
    connect(&workspace.analysis, &Analysis::explained, histogram, qOverload<>(&QWidget::update));

    addDial(grid, {"threshold", "Threshold", limits::threshold, limits::threshold,
                   [](const Settings& s) { return s.effectiveThreshold(); },
                   [](Settings& s, int value) { s.threshold = value; }});
    addDial(grid, {"stride", "Stride", 32, limits::stride, [](const Settings& s) { return s.stride; },
                   [](Settings& s, int value) { s.stride = value; }});
    addDial(grid, {"step", "Step", 64, limits::step, [](const Settings& s) { return s.step; },
                   [](Settings& s, int value) { s.step = value; }});
    addRules(grid);
}

void SettingsBox::addDial(QGridLayout* grid, const Dial& dial) {
    Document& document = workspace_.document;
    auto* slider = named(new QSlider(Qt::Horizontal), dial.id + "Slider", dial.name);
    auto* field = new NumberField(dial.id, dial.name, {1, static_cast<double>(dial.most)});
    const int line = grid->rowCount();
    grid->addWidget(plainLabel(dial.name), line, 0);
    grid->addWidget(slider, line, 1);
    grid->addWidget(field, line, 2);

    const auto dragging = std::make_shared<Gesture>();
    const auto set = [&document, dial, slider, dragging](int value) {
        document.editSettings(
            "Set " + dial.name, [&](Settings& settings) { dial.set(settings, value); },
            slider->isSliderDown() ? *dragging : document.runOf(dial.id));
    };
    const auto show = [&document, dial, slider, field] {
        const int value = dial.get(document.scene().settings);
        const QSignalBlocker silence(slider);
        if (!slider->isSliderDown())
            slider->setRange(1, std::max(dial.usualMost, value));
        slider->setValue(value);
        field->setValue(value);
    };
    show();
    connect(slider, &QSlider::sliderPressed, this, [&document, dragging] { *dragging = document.newGesture(); });
    connect(slider, &QSlider::valueChanged, this, set);
    connect(field, &NumberField::edited, this, [set](double value) { set(static_cast<int>(value)); });
    connect(&document, &Document::edited, this, show);
}

void SettingsBox::addRules(QGridLayout* grid) {
    Document& document = workspace_.document;
    auto* corners = named(new QComboBox, "corners", "Corners");
    corners->addItems({"Closed corners", "Open corners"});
    corners->setToolTip("Whether a sight line is stopped where it passes exactly between two solid pixels' corners");
    auto* engine = named(new QComboBox, "engine", "Engine");
    for (const EngineFacts& facts : engines)
        engine->addItem(facts.title);
    QLabel* notation = named(quiet(plainLabel()), "notation", "The threshold in the engine's notation");
    notation->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton* reset = iconButton("engineThreshold", "undo", "Use the engine's own threshold", [&document] {
        document.editSettings("Reset Threshold", [](Settings& settings) { settings.threshold.reset(); });
    });
    grid->addWidget(reset, 0, 2, Qt::AlignRight | Qt::AlignBottom);
    const int line = grid->rowCount();
    grid->addLayout(row({engine, corners}), line, 0, 1, 3);
    grid->addWidget(notation, line + 1, 0, 1, 3);

    connect(corners, &QComboBox::activated, this, [&document](int index) {
        document.editSettings("Set Corners",
                              [&](Settings& settings) { settings.corners = static_cast<Corners>(index); });
    });
    connect(engine, &QComboBox::activated, this, [&document](int index) {
        document.editSettings("Set Engine", [&](Settings& settings) { settings.engine = static_cast<Engine>(index); });
    });
    const auto show = [&document, corners, engine, notation, reset] {
        const Settings& settings = document.scene().settings;
        corners->setCurrentIndex(static_cast<int>(settings.corners));
        engine->setCurrentIndex(static_cast<int>(settings.engine));
        notation->setText("Solid where " + thresholdNotation(settings.engine, settings.effectiveThreshold()));
        reset->setVisible(settings.threshold.has_value());
    };
    show();
    connect(&document, &Document::edited, this, show);
}

void SettingsBox::paintHistogram(QPainter& painter, QSize size) const {
    const Explanation& explanation = workspace_.analysis.explanation();
    const int threshold = workspace_.document.scene().settings.effectiveThreshold();
    // Inset by half a slider handle, so that each alpha stands right above its place on the slider.
    const QRect plot(7, 0, size.width() - 14, size.height() - 5);
    const double tallest = std::log1p(
        static_cast<double>(*std::max_element(explanation.histogram.begin() + 1, explanation.histogram.end())));
    painter.fillRect(plot.x(), plot.bottom() + 2, plot.width(), 3, palette().color(QPalette::Mid));
    for (int alpha = 1; alpha <= 255 && tallest > 0; ++alpha) {
        const int x = plot.x() + (alpha - 1) * (plot.width() - 2) / 254;
        const int height =
            qRound(std::log1p(static_cast<double>(explanation.histogram[alpha])) / tallest * plot.height());
        painter.fillRect(x, plot.bottom() + 1 - height, 2, height,
                         palette().color(alpha >= threshold ? QPalette::Highlight : QPalette::Mid));
        if (const Verdict verdict = explanation.limits.verdictAt(alpha); verdict != Verdict::Clear)
            painter.fillRect(x, plot.bottom() + 2, 2, 3, verdictInk(verdict));
    }
}

} // namespace hitscope::gui
