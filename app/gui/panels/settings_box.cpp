#include "settings_box.h"

#include "panels/sight_blockers_row.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"
#include "widgets/scene_slider.h"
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
    return "samples every " + (settings.stride == 1 ? QString() : ordinal(settings.stride) + ' ') +
           "pixel";
}

QString stepMeaning(const Settings& settings) {
    return "samples sight lines every " +
           (settings.step == 1 ? "pixel" : grouped(settings.step) + " px");
}

/// Whether the threshold decides what some obstacle blocks.
bool hasObstacleByAlpha(const Scene& scene) {
    return !scene.settings.sightLayers &&
           std::ranges::any_of(scene.sprites, [](const Sprite& sprite) {
               const auto* layer = std::get_if<LayerArt>(&sprite.art);
               const bool hasHardEdges = std::holds_alternative<Shape>(sprite.art) ||
                                         std::holds_alternative<RowsArt>(sprite.art) ||
                                         sprite.solid.obstacles ||
                                         (layer != nullptr && layer->solidBy != SolidBy::Pixels);
               return sprite.blocksSight && !hasHardEdges;
           });
}

} // namespace

template <typename Choice>
QComboBox* SettingsBox::makeComboBox(const QString& id, const QString& name,
                                     const QStringList& entries, Choice Settings::*setting) {
    Document& document = workspace_.document;
    auto* box = named(new QComboBox, id, name);
    box->addItems(entries);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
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
      threshold_(makeSliderRow(
          {"threshold", "Threshold", Term::Threshold, limits::threshold, limits::threshold,
           [](const Settings& s) { return s.effectiveThreshold(); },
           [](Settings& s, int value) { s.threshold = value; }, thresholdMeaning},
          histogram_)),
      stride_(makeSliderRow({"stride", "Stride", Term::Stride, 32, limits::stride,
                             [](const Settings& s) { return s.stride; },
                             [](Settings& s, int value) { s.stride = value; }, strideMeaning})),
      step_(makeSliderRow({"step", "Step", Term::Step, 64, limits::step,
                           [](const Settings& s) { return s.step; },
                           [](Settings& s, int value) { s.step = value; }, stepMeaning})),
      sightBlockers_(new SightBlockersRow(workspace)), sightTest_(makeSightRow()),
      pairTest_(labelledRow(
          plainLabel("Collision test"),
          {makeComboBox("pairTest", "Collision Test",
                        {"Sampled pixels", "Bounding boxes", "Hitboxes"}, &Settings::test)})),
      engine_(makeEngineRow()) {
    setObjectName("settings");
    setStyleSheet("#settings { border-top: 1px solid palette(mid); }");
    pairTest_->setToolTip("How your game decides that two sprites collide");
    histogram_->setToolTip(makeTermToolTip(Term::AlphaHistogram));
    // The box grows upward, so what a choice shows or hides lies above that choice.
    QVBoxLayout* rows =
        column({threshold_, stride_, step_, sightBlockers_, sightTest_, pairTest_, engine_});
    rows->setSpacing(3);
    rows->setContentsMargins(8, 5, 8, 3);
    setLayout(rows);
    connect(&workspace.analysis, &Analysis::explained, histogram_, qOverload<>(&QWidget::update));
    connect(&workspace.analysis, &Analysis::answered, this, &SettingsBox::showRelevantSettings);
    connect(&workspace, &Workspace::viewChanged, this, &SettingsBox::showRelevantSettings);
    showRelevantSettings();
}

void SettingsBox::showRelevantSettings() {
    const ViewOptions& view = workspace_.view();
    const PreparedScene& scene = workspace_.document.prepared();
    const Settings& settings = scene.settings();
    const bool isSprites = view.kind == WorkspaceKind::Sprites;
    const bool isMap = view.kind == WorkspaceKind::Map;
    bool aboutPairs = !isMap;
    bool aboutSight =
        isSprites || isMap || settings.sightLayers || !scene.obstacles().bounds().empty();
    if (!view.study.isEmpty()) {
        const Study* study = findStudy(view.study);
        aboutSight = study != nullptr && study->about == Question::Sight;
        aboutPairs = !aboutSight && view.study != obstacleEditor;
    }
    const bool samplesPairs = aboutPairs && settings.test == PairTest::Sampled;
    const bool usesAlpha = isSprites || samplesPairs || view.study == hitboxEditor ||
                           (aboutSight && hasObstacleByAlpha(scene.scene()));
    threshold_->setVisible(usesAlpha);
    histogram_->setVisible(view.study.isEmpty() && !isMap);
    stride_->setVisible(samplesPairs);
    step_->setVisible(aboutSight && settings.sight == SightTest::Stepped);
    sightBlockers_->setVisible(aboutSight && settings.sightLayers);
    sightTest_->setVisible(aboutSight);
    pairTest_->setVisible(aboutPairs);
    engine_->setVisible(aboutPairs);
}

QWidget* SettingsBox::makeSliderRow(const SliderSpec& spec, QWidget* above) {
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
    if (above != nullptr)
        grid->addWidget(above, 1, 0);
    grid->addWidget(slider, 2, 0);
    grid->addWidget(field, 2, 1);

    const auto set = [&document, spec](double value, Gesture gesture) {
        document.editSettings(
            "Set " + spec.name,
            [&](Settings& settings) { spec.set(settings, static_cast<int>(value)); }, gesture);
    };
    bindSlider(document, slider, field,
               {1, spec.sliderMaximum,
                [&document, spec] { return spec.get(document.scene().settings); }, set});
    const auto showMeaning = [&document, spec, meaning] {
        meaning->setText(spec.meaning(document.scene().settings));
    };
    showMeaning();
    connect(&document, &Document::edited, this, showMeaning);
    return container;
}

QWidget* SettingsBox::makeEngineRow() {
    Document& document = workspace_.document;
    QStringList titles;
    for (const EngineTraits& facts : engines)
        titles << facts.title;
    QComboBox* engine = makeComboBox("engine", "Engine", titles, &Settings::engine);
    engine->setToolTip(makeTermToolTip(Term::Engine));
    QToolButton* reset = iconButton(
        "engineThreshold", "undo", "Reset the threshold to the engine's default", [&document] {
            document.editSettings("Reset Threshold",
                                  [](Settings& settings) { settings.threshold.reset(); });
        });
    const auto show = [&document, reset] {
        reset->setEnabled(document.scene().settings.threshold.has_value());
    };
    show();
    connect(&document, &Document::edited, this, show);
    return labelledRow(new TermLabel(Term::Engine, "Engine"), {engine, reset});
}

QWidget* SettingsBox::makeSightRow() {
    Document& document = workspace_.document;
    auto* box = named(new QComboBox, "sightTest", "Sight test");
    // In the order of SightTest, for each rule for corners.
    box->addItems({"Stepped line", "Exact line", "Any pixel", "Stepped, open corners",
                   "Exact, open corners", "Any pixel, open corners"});
    box->setMinimumWidth(90);
    box->setToolTip("How your game decides that a wall blocks sight");
    connect(box, &QComboBox::activated, this, [&document](int index) {
        document.editSettings("Set Sight Test", [&](Settings& settings) {
            settings.sight = static_cast<SightTest>(index % 3);
            settings.corners = index < 3 ? Corners::Closed : Corners::Open;
        });
    });
    connect(&document, &Document::edited, this, [&document, box] {
        const Settings& settings = document.scene().settings;
        box->setCurrentIndex(static_cast<int>(settings.sight) +
                             (settings.corners == Corners::Open ? 3 : 0));
    });
    return labelledRow(new TermLabel(Term::SightTest, "Sight test"), {box});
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
    painter.drawText(axis, Qt::AlignLeft, "1");
    painter.drawText(axis, Qt::AlignHCenter, "Alpha histogram");
    painter.drawText(axis, Qt::AlignRight, "255");
}

} // namespace hitscope::gui
