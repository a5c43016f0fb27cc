#include "verdict_panel.h"

#include "panels/settings_box.h"
#include "widgets/parts.h"
#include "widgets/terms.h"
#include "widgets/theme.h"
#include "widgets/transport.h"

#include <hitscope/analysis/hitbox_sentences.h>
#include <hitscope/analysis/scene_findings.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/maps/modules.h>
#include <hitscope/paint/pictures.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/unread.h>
#include <hitscope/studies/study.h>

#include <QEvent>
#include <QGridLayout>
#include <QPainter>

namespace hitscope::gui {
namespace {

constexpr int captionHeight = 17;
using FigureTexts = std::array<std::pair<QString, QString>, 4>;

/// Whether the subject touches at a moment between two ticks, where the stride is not to blame for
/// anything.
bool touchesUntested(const Workspace& workspace) {
    const auto& pair = workspace.analysis.answers().pair;
    return workspace.view().betweenTicks && pair &&
           (pair->result.first || !pair->result.met.empty());
}

/// The open study, when there is no pair or line to give a verdict on.
const Study* studyAlone(const Workspace& workspace) {
    const bool hasSubject = !workspace.analysis.answers().subject().isEmpty();
    return hasSubject ? nullptr : findStudy(workspace.view().study);
}

/// Why the subject has no verdict, or with no subject, why the scene's lists may be wrong. Empty
/// when all was read.
QString doubtToShow(const Answers& answers) {
    if (answers.pair || answers.line)
        return answers.doubt();
    const QString ofWalls = whyUntestable(answers.scene().scene(), Question::Sight);
    return ofWalls.isEmpty() ? whyUntestable(answers.scene().scene(), Question::Touch) : ofWalls;
}

void paintHeading(QPainter& painter, QSize size, const Workspace& workspace) {
    const Answers& answers = workspace.analysis.answers();
    const bool has = (answers.pair || answers.line) && answers.doubt().isEmpty();
    const Scene& scene = answers.scene().scene();
    const bool neverTested =
        has && answers.pair &&
        !scene.testsPair(scene.sprites[answers.pair->a], scene.sprites[answers.pair->b]);
    const Verdict verdict = neverTested                  ? Verdict::Clear
                            : touchesUntested(workspace) ? Verdict::Missed
                            : answers.pair               ? answers.pair->result.verdict()
                            : answers.line               ? answers.line->result.verdict()
                                                         : Verdict::Clear;
    const bool isUndecided = !doubtToShow(answers).isEmpty();
    QString words = "No verdict";
    if (isUndecided)
        words = "Undecided";
    else if (neverTested)
        words = "Game never tests these";
    else if (touchesUntested(workspace))
        words = "Game skips this moment";
    else if (has)
        words = gamePhrase(answers.question(), verdict);
    else if (const Study* study = studyAlone(workspace))
        words = study->title;
    else if (workspace.view().study == obstacleEditor)
        words = "Obstacles";
    const QRect room(has ? 24 : 0, 0, size.width() - (has ? 24 : 0), size.height());
    QFont font = painter.font();
    font.setBold(true);
    font.setPointSizeF(
        font.pointSizeF() *
        std::min(1.3, 0.97 * room.width() / QFontMetricsF(font).horizontalAdvance(words)));
    painter.setFont(font);
    painter.setPen(isUndecided ? errorInk() : verdictInk(verdict));
    if (has)
        verdictIcon(verdict).paint(&painter, 0, size.height() / 2 - 10, 20, 20);
    painter.drawText(room, Qt::AlignVCenter, words);
}

QRect sliceRect(QSize size, int index, int count) {
    const int width = (size.width() - 4 * (count - 1)) / count;
    return {index * (width + 4), 0, width, size.height() - captionHeight};
}

FigureTexts figureTexts(const PairResult& result, int stride) {
    const QString reads = counted(result.reads, "read");
    return {{{"Boxes", result.c.empty() ? "apart"
                                        : "C is " + sizeText(result.c.width, result.c.height) +
                                              " at " + pointText(result.c.topLeft())},
             {"Full test", counted(result.c.area(), "read")},
             {result.unsampled ? "The game" : QString("Stride %1").arg(stride),
              result.unsampled ? (result.game() ? "hit, by boxes" : "no hit, by boxes")
              : result.hit     ? "hit " + pointText(*result.hit) + ", " + reads
                               : "no hit, " + reads},
             {"Exact", result.first ? grouped(result.area) + " px from " + pointText(*result.first)
                                    : "no contact"}}};
}

FigureTexts figureTexts(const PreparedScene& scene, const PairFinding& pair) {
    FigureTexts texts = figureTexts(pair.result, scene.settings().stride);
    if (scene.settings().test != PairTest::Hitboxes)
        return texts;
    const auto [ofA, ofB] = shapesThatMeet(scene.rasters()[pair.a], scene.rasters()[pair.b]);
    QStringList met;
    for (qsizetype index = 0; index < ofA.size(); ++index)
        met << ofA[index] + " and " + ofB[index];
    texts[1] = {"Shapes", met.isEmpty() ? "none meet" : met.join("; ")};
    texts[2].second = pair.result.game() ? "hit, by hitboxes" : "no hit, by hitboxes";
    if (pair.result.gap)
        texts[3].second += ", " + decimal(*pair.result.gap, 1) + " px apart";
    return texts;
}

FigureTexts figureTexts(const LineFinding& line, int step) {
    const LineResult& result = line.result;
    const QString reads = counted(result.reads, "read");
    const Box crop = line.line.crop();
    if (result.outOfView != OutOfView::No)
        return {{{"Distance", decimal(toVec(line.line.to - line.line.from).length(), 1) + " px"},
                 {"In view", result.outOfView == OutOfView::ByRange ? "no: out of range"
                                                                    : "no: outside the cone"},
                 {"The game", "tests no line"},
                 {"In the way",
                  result.first ? "an obstacle at " + pointText(*result.first) : "nothing"}}};
    return {{{"Box test", !result.boxTest ? "clear"
                          : result.first  ? "blocked"
                                          : "blocked, wrongly"},
             {"Full bitmap",
              counted(crop.area(), "read") + (crop.area() < 1'000'000
                                                  ? " (" + sizeText(crop.width, crop.height) + ')'
                                                  : QString())},
             {result.unsampled ? "The game" : QString("Step %1").arg(step),
              result.unsampled ? "tests the exact line"
                               : (result.hit     ? "blocked, "
                                  : result.first ? "clear, wrongly, "
                                                 : "clear, ") +
                                     reads},
             {"Exact", result.first ? "blocked at " + pointText(*result.first) : "clear"}}};
}

} // namespace

VerdictPanel::VerdictPanel(Workspace& workspace)
    : workspace_(workspace),
      heading_(new PaintBox(
          [this](QPainter& painter, QSize size) { paintHeading(painter, size, workspace_); },
          {120, 26})),
      pin_(iconButton("pinButton", "pin", "Pin this verdict (Ctrl+P)",
                      [this] { emit pinRequested(); })),
      sentence_(named(paragraph(), "sentence", {})),
      slices_(
          named(new PaintBox([this](QPainter& painter, QSize size) { paintSlices(painter, size); },
                             {200, 76 + captionHeight}),
                "slices", "Offscreen slices")),
      stepper_(new Transport("samples", "sample")),
      step_(named(quiet(plainLabel()), "stepText", {})), notes_(named(paragraph(), "notes", {})),
      sliceTerm_(new TermLabel(Term::C, {})), sliceMeaning_(quiet(plainLabel())),
      details_(new QWidget),
      smooth_(linkButton("useSmoothing", "Switch to Smoothed canvas", [this] {
          workspace_.document.editSettings(
              "Set Engine", [](Settings& settings) { settings.engine = Engine::CanvasSmooth; });
      })) {
    smooth_->hide();
    fitOffer_ = linkButton("hitboxesOffer", "Fit hitboxes", [this] {
        workspace_.changeView([](ViewOptions& view) { view.shapes.isFitting = true; });
        emit workspace_.panelRequested(hitboxEditor);
    });
    fitOffer_->setToolTip("Hitboxes (H)\nFit shapes to the art, or draw them.");
    setAccessibleName("Verdict");
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(270);
    setFocusPolicy(Qt::NoFocus);
    // A sentence that grew a line would shift the slider out from under the pointer.
    sentence_->setFixedHeight(4 * fontMetrics().lineSpacing() + 2);
    pin_->setCheckable(true);
    pin_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    notes_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    slices_->onPress = [this](QPointF position) { pickInSlices(position); };

    auto* figures = new QGridLayout;
    figures->setVerticalSpacing(2);
    figures->setColumnStretch(1, 1);
    for (int line = 0; auto& [name, value] : figures_) {
        figures->addWidget(name = quiet(plainLabel()), line, 0);
        figures->addWidget(value = named(plainLabel(), QString("figure%1").arg(line), {}), line, 1);
        value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        ++line;
    }
    QHBoxLayout* offers = row({});
    QHBoxLayout* moreOffers = row({fitOffer_});
    offers->setSpacing(0);
    moreOffers->setSpacing(0);
    for (const Study& study : allStudies()) {
        const QString id = study.id.name();
        QToolButton* offer = linkButton(id + "Offer", study.offer,
                                        [this, id] { emit workspace_.panelRequested(id); });
        offer->setToolTip(study.title + " (" +
                          QKeySequence(study.shortcut).toString(QKeySequence::NativeText) + ")\n" +
                          study.summary);
        // They give up their padding when a scroll bar takes its room.
        offer->setMinimumWidth(offer->fontMetrics().horizontalAdvance(study.offer));
        QHBoxLayout* offerRow = study.isOfferedInSecondRow ? moreOffers : offers;
        offerRow->addWidget(offer);
        offers_.push_back(offer);
    }
    offers->addStretch(1);
    moreOffers->addWidget(obstaclesOffer_ = linkButton("obstaclesOffer", "Make obstacles", [this] {
                              emit workspace_.panelRequested(obstacleEditor);
                          }));
    moreOffers->addWidget(sightOffer_ =
                              linkButton("sightOffer", "In sight?", [this] { askAboutSight(); }));
    sightOffer_->setToolTip(
        "Sight line (Ctrl+L)\nWhether the two see each other past the obstacles.");
    moreOffers->addStretch(1);
    sliceMeaning_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout* sliceHeading = row({sliceTerm_});
    sliceHeading->addWidget(sliceMeaning_, 1);
    QVBoxLayout* details = column({slices_, smooth_, notes_});
    details->setSpacing(4);
    details->insertLayout(0, sliceHeading);
    details->insertLayout(2, row({stepper_, step_}));
    details->insertLayout(3, figures);
    details->insertLayout(4, offers);
    details->insertLayout(5, moreOffers);
    details->addStretch(1);
    details_->setLayout(details);

    QHBoxLayout* top = row({pin_});
    top->insertWidget(0, heading_, 1);
    layout_ = column({sentence_, new SettingsBox(workspace)});
    layout_->setContentsMargins(8, 4, 8, 4);
    layout_->setSpacing(4);
    layout_->insertLayout(0, top);
    layout_->addSpacing(2);
    layout_->addWidget(details_, 1);
    auto* body = new QWidget;
    body->setLayout(layout_);
    setWidget(body);

    connect(&workspace, &Workspace::viewChanged, this, [this](const ViewOptions& before) {
        details_->setVisible(workspace_.view().study.isEmpty());
        if (before.study != workspace_.view().study)
            showAnswers();
    });
    connect(&workspace.analysis, &Analysis::answered, this, &VerdictPanel::showAnswers);
    auto* overdue = new QTimer(this);
    overdue->setSingleShot(true);
    connect(overdue, &QTimer::timeout, this, [this] { sentence_->setText("Testing the scene…"); });
    connect(&workspace.analysis, &Analysis::answered, overdue, &QTimer::stop);
    connect(&workspace.document, &Document::changed, overdue, [overdue] {
        if (!overdue->isActive())
            overdue->start(300);
    });
    connect(&workspace.analysis, &Analysis::explained, this, &VerdictPanel::showNotes);
    connect(&workspace, &Workspace::viewChanged, this, &VerdictPanel::showStep);
    connect(stepper_, &Transport::moved, this, [this](int taken) {
        workspace_.changeView([&](ViewOptions& view) { view.taken = taken; });
    });
    showAnswers();
}

void VerdictPanel::addStudy(QWidget* panel) {
    layout_->addWidget(panel, 1);
}

void VerdictPanel::askAboutSight() {
    const QStringList ends = workspace_.analysis.answers().subject();
    if (ends.size() == 2 && workspace_.document.edit("Add Sight Line", [&](Scene& scene) {
            if (!hasLine(scene, ends[0], ends[1]))
                addLine(scene, {ends[0], ends[1]});
        }))
        workspace_.selection.selectLine(ends[0], ends[1]);
}

void VerdictPanel::showOffers() {
    const Answers& answers = workspace_.analysis.answers();
    // With no verdict yet, a level's walls are what there is to ask about.
    const bool aboutSight =
        answers.line || (!answers.pair && !answers.scene().obstacles().bounds().empty());
    for (std::size_t index = 0; const Study& study : allStudies())
        offers_[index++]->setVisible(study.about == Question::Sight ? aboutSight
                                                                    : answers.pair.has_value());
    fitOffer_->setVisible(answers.pair.has_value());
    sightOffer_->setVisible(answers.pair && answers.pair->result.place().empty() &&
                            !answers.scene().obstacles().bounds().empty());
    obstaclesOffer_->setVisible(!answers.pair &&
                                std::ranges::any_of(answers.scene().scene().sprites, isModule));
    slices_->setVisible(answers.pair || answers.line);
    stepper_->setVisible(answers.reads() > 0);
    sliceTerm_->setTerm(answers.line ? Term::Crop : Term::C);
    const bool shapesMeet = answers.pair && !answers.pair->result.met.empty();
    sliceTerm_->setVisible((answers.line || answers.pair) && !shapesMeet);
    sliceTerm_->setText(answers.line ? "Crop" : answers.pair ? "C" : "");
    sliceMeaning_->setText(answers.line   ? "is the rectangle between the two"
                           : shapesMeet   ? "Where their shapes meet"
                           : answers.pair ? "is where their two boxes meet"
                                          : "");
}

void VerdictPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        heading_->update();
    QScrollArea::changeEvent(event);
}

void VerdictPanel::showAnswers() {
    const Answers& answers = workspace_.analysis.answers();
    const Scene& scene = answers.scene().scene();
    const QStringList subject = answers.subject();
    if (workspace_.view().study == obstacleEditor && subject.isEmpty())
        sentence_->setText(
            "Turn parts of a map's pictures into obstacles, and trace those into walls.");
    else if (touchesUntested(workspace_))
        sentence_->setText(
            QString("The game tests nothing between two ticks, and that is when %1 and %2 touch.")
                .arg(subject[0], subject[1]));
    else if (answers.pair)
        sentence_->setText(sentence(*answers.findings, *answers.pair));
    else if (answers.line)
        sentence_->setText(sentence(*answers.findings, *answers.line));
    else if (const auto& failure = workspace_.analysis.failure())
        sentence_->setText("The scene cannot be tested: " + failure->text() + '.');
    else if (!workspace_.analysis.isCurrent())
        sentence_->setText("Testing the scene…");
    else if (const QString doubt = doubtToShow(answers); !doubt.isEmpty())
        sentence_->setText("Some answers are undecided: " + doubt +
                           ". The Problems panel says why.");
    else if (const Study* study = studyAlone(workspace_))
        sentence_->setText(study->summary);
    else if (workspace_.view().study == hitboxEditor)
        sentence_->setText(
            "Drag another sprite against this one to see what the game makes of its shapes.");
    else if (hasBoard(scene))
        sentence_->setText(
            answers.scene().obstacles().bounds().empty()
                ? "Nothing on this map blocks sight yet. Make obstacles from its pictures (U), or "
                  "draw walls (W)."
                : "Ask where its walls leak, or press P to place pieces that look at each other.");
    else
        sentence_->setText(scene.sprites.empty() && scene.pieces.empty()
                               ? "Drop two images on the canvas to begin."
                               : "Drag two sprites together, select any two objects, or press P to "
                                 "place pieces that "
                                 "look at each other.");
    sentence_->setToolTip(plainTip(sentence_->text()));

    showPin();
    showFigures();
    showOffers();
    showStep();
    heading_->update();
}

void VerdictPanel::showPin() {
    const Answers& answers = workspace_.analysis.answers();
    const Scene& scene = answers.scene().scene();
    const QStringList subject = answers.subject();
    const int pinned =
        subject.isEmpty() ? -1 : findExpectation(scene, answers.question(), subject[0], subject[1]);
    const bool judged = pinned >= 0 && pinned < std::ssize(answers.findings->judgements);
    pin_->setEnabled(!subject.isEmpty());
    pin_->setChecked(pinned >= 0);
    const QString alarm =
        judged && !answers.findings->judgements[pinned].holds
            ? "QToolButton { background: #b02525; color: white; border-radius: 4px; padding: 3px; }"
            : "";
    if (pin_->styleSheet() != alarm)
        pin_->setStyleSheet(alarm);
    if (judged) {
        const Finding pin = pinFinding(*answers.findings, pinned);
        pin_->setText((scene.expectations[pinned].byGame ? "Game pin " : "Exact pin ") +
                      pin.verdict);
        pin_->setToolTip(plainTip(pin.sentence));
        return;
    }
    const bool pinsGame = answers.pair && scene.settings.test != PairTest::Sampled;
    pin_->setText("Pin");
    pin_->setToolTip(
        QString("Ctrl+P pins %1 answer.\nCtrl+Alt+P pins that the game gives the exact answer.")
            .arg(pinsGame ? "the game's" : "the exact"));
}

void VerdictPanel::showFigures() {
    const Answers& answers = workspace_.analysis.answers();
    const Settings& settings = answers.scene().settings();
    const FigureTexts texts = !answers.doubt().isEmpty() ? FigureTexts()
                              : answers.pair ? figureTexts(answers.scene(), *answers.pair)
                              : answers.line ? figureTexts(*answers.line, settings.step)
                                             : FigureTexts();
    for (std::size_t line = 0; line < texts.size(); ++line) {
        figures_[line].first->setText(texts[line].first);
        figures_[line].second->setText(texts[line].second);
        figures_[line].second->setToolTip(texts[line].second);
    }
}

void VerdictPanel::showNotes() {
    QString text;
    for (const QString& note :
         touchesUntested(workspace_)
             ? QStringList("If they touch on neither tick, they have tunnelled. The cause is "
                           "then their speed, and no stride would help.")
             : workspace_.analysis.explanation().notes)
        text += "<p style='margin: 0 0 6px 0'>" + note.toHtmlEscaped() + "</p>";
    smooth_->setVisible(workspace_.analysis.explanation().smoothingDecides);
    notes_->setTextFormat(Qt::RichText);
    notes_->setText(text);
}

void VerdictPanel::showStep() {
    const auto reads = static_cast<int>(std::min<std::int64_t>(
        workspace_.analysis.answers().reads(), std::numeric_limits<int>::max()));
    const std::optional<std::int64_t> taken = workspace_.view().taken;
    if (!taken)
        stepper_->setPlaying(false);
    stepper_->setRange(0, reads);
    stepper_->setPosition(static_cast<int>(taken.value_or(reads)));
    // Any test plays in about ten seconds at most.
    stepper_->setPace(std::clamp(6000 / std::max(reads, 1), 20, 300), std::max(reads / 500, 1));
    step_->setText(reads == 0 ? QString() : grouped(stepper_->position()) + '/' + grouped(reads));
    step_->setMinimumWidth(fontMetrics().horizontalAdvance(grouped(reads) + '/' + grouped(reads)));
    slices_->update();
}

void VerdictPanel::paintSlices(QPainter& painter, QSize size) const {
    const Answers& answers = workspace_.analysis.answers();
    const ViewOptions& options = workspace_.view();
    const QStringList subject = answers.subject();
    const bool isPair = answers.pair && !answers.pair->result.place().empty();
    const char* within = isPair && answers.pair->result.met.empty() ? " in C" : "";
    const QStringList captions = isPair
                                     ? QStringList{subject[0] + within, subject[1] + within, "both"}
                                     : QStringList{answers.line   ? "obstacles in the crop"
                                                   : answers.pair ? "there is no C to draw"
                                                                  : ""};
    // The crop of a huge map comes in over several frames.
    const QDeadlineTimer deadline(15);
    for (int index = 0; index < captions.size(); ++index) {
        const QRect area = sliceRect(size, index, static_cast<int>(captions.size()));
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(QRect(area.x(), area.bottom() + 1, area.width(), captionHeight),
                         Qt::AlignCenter,
                         fontMetrics().elidedText(captions[index], Qt::ElideMiddle, area.width()));
        painter.save();
        painter.setClipRect(area);
        painter.translate(area.topLeft());
        bool complete = true;
        if (isPair)
            complete =
                paintPairSlice(painter, area.size(), answers.scene(), *answers.pair,
                               static_cast<Slice>(index), options.look, options.taken, deadline);
        else if (answers.line)
            complete = paintCrop(painter, area.size(), answers.scene(), *answers.line, options.look,
                                 options.taken, deadline);
        else
            painter.fillRect(QRect(QPoint(), area.size()),
                             palette().color(QPalette::AlternateBase));
        painter.restore();
        if (!complete)
            QTimer::singleShot(0, slices_, qOverload<>(&QWidget::update));
    }
}

void VerdictPanel::pickInSlices(QPointF position) {
    const Answers& answers = workspace_.analysis.answers();
    const auto area = answers.pair   ? sliceArea(answers.pair->result)
                      : answers.line ? answers.line->line.crop()
                                     : hitscope::Box{};
    const int count = answers.pair ? 3 : 1;
    for (int index = 0; index < count && !area.empty(); ++index) {
        const QRect slice = sliceRect(slices_->size(), index, count);
        const Point pixel =
            pixelAt(sliceViewport(area, slice.size()).toWorld(position - slice.topLeft()));
        if (slice.contains(position.toPoint()) && area.contains(pixel))
            workspace_.selection.pickPixel(pixel);
    }
}

} // namespace hitscope::gui
