#include "settings_box.h"

#include "panels/sight_blockers_row.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/studies/study.h>

#include <QComboBox>
#include <QGridLayout>
#include <QPainter>
#include <QSlider>

namespace hitscope::gui {
namespace {

constexpr int axisHeight = 12;

QString thresholdMeaning(const Settings& settings) {
    return "solid where " + thresholdNotation(settings.engine, settings.effectiveThreshold());
}

QString strideMeaning(const Settings& settings) {
    return "reads every " + (settings.stride == 1 ? QString() : ordinal(settings.stride) + ' ') +
           "pixel for a hit";
}

QString stepMeaning(const Settings& settings) {
    return "reads a sight line every " +
           (settings.step == 1 ? "pixel" : grouped(settings.step) + " px");
}

} // namespace

template <typename Choice>
QComboBox* SettingsBox::makeComboBox(const QString& id, const QString& name,
                                     const QStringList& entries, Choice Settings::*setting) {
    Document& document = workspace_.document;
    auto* box = named(new QComboBox, id, name);
    box->addItems(entries);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    // Two side by side must still fit when the panel gains a scroll bar.
    box->setMinimumWidth(90);
    connect(box, &QComboBox::activated, this, [&document, name, setting](int index) {
        document.editSettings("Set " + name, [&](Settings& settings) {
            settings.*setting = static_cast<Choice>(index);
        });
    });
    connect(&document, &Document::edited, this, [&document, box, setting] {
        box->setCurrentIndex(static_cast<int>(document.scene().settings.*setting));
    });
    return box;
}

SettingsBox::SettingsBox(Workspace& workspace)
    : workspace_(workspace),
      histogram_(named(
          new PaintBox([this](QPainter& painter, QSize size) { paintHistogram(painter, size); },
                       {60, 22 + axisHeight}),
          "histogram", "Alpha histogram")),
      histogramName_(quiet(new TermLabel(Term::Alphas, "Alphas"))),
      stride_(makeSliderRow({"stride", "Stride", Term::Stride, 32, limits::stride,
                             [](const Settings& s) { return s.stride; },
                             [](Settings& s, int value) { s.stride = value; }, strideMeaning})),
      step_(makeSliderRow({"step", "Step", Term::Step, 64, limits::step,
                           [](const Settings& s) { return s.step; },
                           [](Settings& s, int value) { s.step = value; }, stepMeaning})),
      corners_(makeCornersRow()),
      pairTest_(makeComboBox("pairTest", "Test for Hits",
                             {"Samples for hits", "Boxes for hits", "Hitboxes for hits"},
                             &Settings::test)),
      sightTest_(makeComboBox("sightTest", "Test for Sight", {"Steps for sight", "Exact sight"},
                              &Settings::sight)),
      sightBlockers_(new SightBlockersRow(workspace)) {
    pairTest_->setToolTip("How your game decides that two sprites collide");
    sightTest_->setToolTip("How your game decides that a wall is in the way");
    histogram_->setToolTip(makeTermToolTip(Term::Alphas));
    QWidget* threshold =
        makeSliderRow({"threshold", "Threshold", Term::Threshold, limits::threshold,
                       limits::threshold, [](const Settings& s) { return s.effectiveThreshold(); },
                       [](Settings& s, int value) { s.threshold = value; }, thresholdMeaning},
                      histogram_, histogramName_);
    QVBoxLayout* rows = column({});
    rows->setSpacing(4);
    rows->addWidget(makeEngineRow());
    rows->addLayout(row({pairTest_, sightTest_}));
    rows->addWidget(sightBlockers_);
    rows->addWidget(threshold);
    rows->addWidget(stride_);
    rows->addWidget(step_);
    rows->addWidget(corners_);
    setLayout(rows);
    connect(&workspace.analysis, &Analysis::explained, histogram_, qOverload<>(&QWidget::update));
    connect(&workspace.analysis, &Analysis::answered, this, &SettingsBox::showRelevantSettings);
    connect(&workspace, &Workspace::viewChanged, this, &SettingsBox::showRelevantSettings);
    showRelevantSettings();
}

void SettingsBox::showRelevantSettings() {
    // A slider may change the subject, but must not vanish under the pointer.
    if (std::ranges::any_of(findChildren<QSlider*>(), &QSlider::isSliderDown))
        return;
    if (parentWidget() != nullptr)
        setVisible(workspace_.view().study != obstacleEditor);
    const Answers& answers = workspace_.analysis.answers();
    const Study* study = findStudy(workspace_.view().study);
    const bool studying = !workspace_.view().study.isEmpty();
    const bool all =
        !studying && (workspace_.selection.ids().isEmpty() || answers.subject().isEmpty());
    const bool aboutSight =
        studying ? study != nullptr && study->about == Question::Sight : answers.line.has_value();
    const Settings& settings = workspace_.document.scene().settings;
    pairTest_->setVisible(all || !aboutSight);
    sightTest_->setVisible(all || aboutSight);
    stride_->setVisible(!pairTest_->isHidden() && settings.test == PairTest::Sampled);
    step_->setVisible(!sightTest_->isHidden() && settings.sight == SightTest::Stepped);
    sightBlockers_->setVisible(!sightTest_->isHidden() && settings.sightLayers);
    corners_->setVisible(aboutSight);
    for (QWidget* part : {histogram_, histogramName_})
        part->setVisible(!studying);
}

QWidget* SettingsBox::makeSliderRow(const SliderSpec& spec, QWidget* above, QWidget* beside) {
    Document& document = workspace_.document;
    auto* slider = named(new QSlider(Qt::Horizontal), spec.id + "Slider", spec.name);
    auto* field = new NumberField(spec.id, spec.name, {1, static_cast<double>(spec.most)});
    QLabel* meaning = named(quiet(plainLabel()), spec.id + "Meaning", {});
    meaning->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* container = new QWidget;
    auto* grid = new QGridLayout(container);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(0);
    grid->setColumnStretch(0, 1);
    QHBoxLayout* heading = row({new TermLabel(spec.term, spec.name)});
    heading->addWidget(meaning, 1);
    grid->addLayout(heading, 0, 0, 1, 2);
    if (above != nullptr) {
        grid->addWidget(above, 1, 0);
        grid->addWidget(beside, 1, 1);
    }
    grid->addWidget(slider, 2, 0);
    grid->addWidget(field, 2, 1);

    const auto dragging = std::make_shared<Gesture>();
    const auto set = [&document, spec, slider, dragging](int value) {
        document.editSettings(
            "Set " + spec.name, [&](Settings& settings) { spec.set(settings, value); },
            slider->isSliderDown() ? *dragging : document.continueGesture(spec.id));
    };
    const auto show = [&document, spec, slider, field, meaning] {
        const int value = spec.get(document.scene().settings);
        const QSignalBlocker blocker(slider);
        if (!slider->isSliderDown())
            slider->setRange(1, std::max(spec.sliderMaximum, value));
        slider->setValue(value);
        field->setValue(value);
        meaning->setText(spec.meaning(document.scene().settings));
    };
    show();
    connect(slider, &QSlider::sliderPressed, this,
            [&document, dragging] { *dragging = document.newGesture(); });
    connect(slider, &QSlider::valueChanged, this, set);
    connect(field, &NumberField::edited, this,
            [set](double value) { set(static_cast<int>(value)); });
    connect(&document, &Document::edited, this, show);
    return container;
}

QWidget* SettingsBox::makeEngineRow() {
    Document& document = workspace_.document;
    QStringList titles;
    for (const EngineTraits& facts : engines)
        titles << facts.title;
    QComboBox* engine = makeComboBox("engine", "Engine", titles, &Settings::engine);
    engine->setToolTip(makeTermToolTip(Term::Engine));
    QToolButton* reset =
        iconButton("engineThreshold", "undo", "Use the engine's own threshold", [&document] {
            document.editSettings("Reset Threshold",
                                  [](Settings& settings) { settings.threshold.reset(); });
        });
    const auto show = [&document, reset] {
        reset->setEnabled(document.scene().settings.threshold.has_value());
    };
    show();
    connect(&document, &Document::edited, this, show);
    auto* container = new QWidget;
    container->setLayout(row({new TermLabel(Term::Engine, "Your engine"), engine, reset}));
    return container;
}

QWidget* SettingsBox::makeCornersRow() {
    QComboBox* corners =
        makeComboBox("corners", "Corners", {"Closed: they stop sight", "Open: sight slips through"},
                     &Settings::corners);
    auto* container = new QWidget;
    container->setLayout(row({new TermLabel(Term::Corners, "Corners"), corners}));
    return container;
}

void SettingsBox::paintHistogram(QPainter& painter, QSize size) const {
    const Explanation& explanation = workspace_.analysis.explanation();
    const int threshold = workspace_.document.scene().settings.effectiveThreshold();
    // Inset by half a slider handle, so that each alpha stands right above its place on the slider.
    const QRect plot(7, 1, size.width() - 14, size.height() - 5 - axisHeight);
    const auto alphaToX = [&](int alpha) {
        return plot.x() + (alpha - 1) * (plot.width() - 2) / 254;
    };
    // The scale is logarithmic, and leaves out alpha 0.
    const auto largestCount =
        *std::max_element(explanation.histogram.begin() + 1, explanation.histogram.end());
    const double tallest = std::log1p(static_cast<double>(largestCount));
    painter.fillRect(plot.x(), plot.bottom() + 2, plot.width(), 3, palette().color(QPalette::Mid));
    for (int alpha = 1; alpha <= 255 && tallest > 0; ++alpha) {
        const int height = qRound(std::log1p(static_cast<double>(explanation.histogram[alpha])) /
                                  tallest * plot.height());
        painter.fillRect(alphaToX(alpha), plot.bottom() + 1 - height, 2, height,
                         palette().color(alpha >= threshold ? QPalette::Highlight : QPalette::Mid));
        if (const Verdict verdict = explanation.limits.verdictAt(alpha); verdict != Verdict::Clear)
            painter.fillRect(alphaToX(alpha), plot.bottom() + 2, 2, 3, verdictTextColour(verdict));
    }
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    const QRect axis(plot.x() - 2, size.height() - axisHeight, plot.width() + 4, axisHeight);
    painter.drawText(axis, Qt::AlignLeft, "1 faint");
    painter.drawText(axis, Qt::AlignHCenter, "128");
    painter.drawText(axis, Qt::AlignRight, "opaque 255");
}

} // namespace hitscope::gui
