#include "verdict_panel.h"

#include "panels/verdict_text.h"
#include "widgets/parts.h"
#include "widgets/playback_bar.h"
#include "widgets/terms.h"
#include "widgets/theme.h"

#include <hitscope/analysis/scene_findings.h>
#include <hitscope/base/phrases.h>
#include <hitscope/maps/modules.h>
#include <hitscope/paint/pictures.h>
#include <hitscope/scene/edits.h>
#include <hitscope/studies/study.h>

#include <QEvent>
#include <QGridLayout>
#include <QPainter>
#include <hitscope/base/short_names.h>
#include <hitscope/studies/walk/walk_bodies.h>

namespace hitscope::gui {
namespace {

constexpr int captionHeight = 17;
/// One line if the text fits in `width`, and otherwise two. What still does not fit is elided.
QStringList wrapHeadline(const QString& text, const QFontMetrics& metrics, int width) {
    QStringList words = text.split(' ');
    QString firstLine = words.takeFirst();
    while (!words.isEmpty() && metrics.horizontalAdvance(firstLine + ' ' + words.front()) <= width)
        firstLine += ' ' + words.takeFirst();
    QStringList lines{firstLine};
    if (!words.isEmpty())
        lines << words.join(' ');
    for (QString& line : lines)
        if (metrics.horizontalAdvance(line) > width)
            line = metrics.elidedText(line, Qt::ElideRight, width);
    return lines;
}

void paintHeading(QPainter& painter, QSize size, const Workspace& workspace) {
    const Headline headline = composeHeadline(workspace);
    const int textLeft = headline.hasIcon ? 24 : 0;
    const int textWidth = size.width() - textLeft;

    // The text shrinks to fit on one line, but never below the size of the body font.
    QFont font = painter.font();
    font.setBold(true);
    const double scaleToFit =
        0.97 * textWidth / QFontMetricsF(font).horizontalAdvance(headline.text);
    font.setPointSizeF(font.pointSizeF() * std::clamp(scaleToFit, 1.0, 1.3));
    painter.setFont(font);
    painter.setPen(headline.isUndecided ? errorTextColour() : verdictTextColour(headline.verdict));
    if (headline.hasIcon)
        verdictIcon(headline.verdict).paint(&painter, 0, size.height() / 2 - 10, 20, 20);

    QStringList lines{headline.text};
    if (scaleToFit < 1)
        lines = wrapHeadline(headline.text, painter.fontMetrics(), textWidth);
    const int lineHeight = size.height() / static_cast<int>(lines.size());
    for (int line = 0; line < lines.size(); ++line)
        painter.drawText(QRect(textLeft, line * lineHeight, textWidth, lineHeight),
                         Qt::AlignVCenter | Qt::TextDontClip, lines[line]);
}

/// One caption for each slice that is drawn.
QStringList listSliceCaptions(const Answers& answers) {
    if (answers.pair && !answers.pair->result.place().empty()) {
        const QStringList subject = answers.subject();
        return shortenPaths(subject) << "both";
    }
    if (answers.line)
        return {"obstacles"};
    return QStringList(QString(answers.pair ? "the boxes do not overlap" : ""));
}

QRect sliceRect(QSize size, int index, int count) {
    const int width = (size.width() - 4 * (count - 1)) / count;
    return {index * (width + 4), 0, width, size.height() - captionHeight};
}

} // namespace

VerdictPanel::VerdictPanel(Workspace& workspace)
    : workspace_(workspace), studyTitle_(named(heading({}), "studyTitle", {})),
      verdict_(named(new QWidget, "verdict", "Verdict")),
      heading_(new PaintBox(
          [this](QPainter& painter, QSize size) { paintHeading(painter, size, workspace_); },
          {120, 26})),
      pin_(iconButton("pinButton", "pin", "Pin this verdict (Ctrl+P)",
                      [this] { emit pinRequested(); })),
      sentence_(named(paragraph(), "sentence", {})),
      slices_(
          named(new PaintBox([this](QPainter& painter, QSize size) { paintSlices(painter, size); },
                             {200, 68 + captionHeight}),
                "slices", "Offscreen slices")),
      stepper_(new PlaybackBar("samples", "sample")),
      step_(named(quiet(plainLabel()), "stepText", {})), notes_(named(paragraph(), "notes", {})),
      sliceTerm_(new TermLabel(Term::C, {})), details_(new QWidget),
      smoothingLink_(linkButton("useSmoothing", "Switch to Smoothed canvas", [this] {
          workspace_.document.editSettings(
              "Set Engine", [](Settings& settings) { settings.engine = Engine::CanvasSmooth; });
      })) {
    smoothingLink_->hide();
    setAccessibleName("Verdict");
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(270);
    setFocusPolicy(Qt::NoFocus);
    // Room for a headline that wraps onto two lines.
    heading_->setMinimumHeight(std::max(heading_->minimumHeight(), 2 * fontInfo().pixelSize() + 2));

    pin_->setCheckable(true);
    pin_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    notes_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    slices_->onPress = [this](QPointF position) { pickInSlices(position); };

    QHBoxLayout* headlineRow = row({});
    headlineRow->addWidget(heading_, 1);
    headlineRow->addWidget(pin_);

    QVBoxLayout* verdict = column({sentence_});
    verdict->setSpacing(4);
    verdict->insertLayout(0, headlineRow);
    verdict_->setLayout(verdict);
    // Room for a usual sentence, so that what follows seldom moves.
    sentence_->setMinimumHeight(3 * fontMetrics().lineSpacing() + 2);

    QVBoxLayout* details = column({});
    details->setSpacing(3);
    details->addWidget(sliceTerm_);
    details->addWidget(slices_);
    details->addLayout(row({stepper_, step_}));
    details->addLayout(makeFigureGrid());
    addOfferRows(details);
    details->addWidget(smoothingLink_);
    details->addWidget(notes_);
    details->addStretch(1);
    details_->setLayout(details);

    layout_ = column({studyTitle_, verdict_});
    layout_->setContentsMargins(8, 4, 8, 4);
    layout_->setSpacing(4);
    layout_->addWidget(details_, 1);
    auto* body = new QWidget;
    body->setLayout(layout_);
    setWidget(body);

    connect(&workspace, &Workspace::viewChanged, this, [this](const ViewOptions& before) {
        if (before.study != workspace_.view().study)
            showAnswers();
    });
    connect(&workspace.analysis, &Analysis::answered, this, &VerdictPanel::showAnswers);
    auto* slowTestTimer = new QTimer(this);
    slowTestTimer->setSingleShot(true);
    connect(slowTestTimer, &QTimer::timeout, this,
            [this] { sentence_->setText("Testing the scene…"); });
    connect(&workspace.analysis, &Analysis::answered, slowTestTimer, &QTimer::stop);
    connect(&workspace.document, &Document::changed, slowTestTimer, [slowTestTimer] {
        if (!slowTestTimer->isActive())
            slowTestTimer->start(300);
    });
    connect(&workspace.analysis, &Analysis::explained, this, &VerdictPanel::showNotes);
    connect(&workspace, &Workspace::viewChanged, this, &VerdictPanel::showStep);
    connect(stepper_, &PlaybackBar::moved, this, [this](int taken) {
        workspace_.changeView([&](ViewOptions& view) { view.taken = taken; });
    });
    showAnswers();
}

QLayout* VerdictPanel::makeFigureGrid() {
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(1);
    grid->setHorizontalSpacing(10);
    grid->setColumnStretch(1, 1);
    for (int line = 0; line < std::ssize(figures_); ++line) {
        QLabel* name = quiet(plainLabel());
        QLabel* value = named(paragraph(), QString("figure%1").arg(line), {});
        grid->addWidget(name, line, 0, Qt::AlignTop);
        grid->addWidget(value, line, 1);
        figures_[line] = {name, value};
    }
    return grid;
}

void VerdictPanel::addOfferRows(QBoxLayout* layout) {
    fitOffer_ = linkButton("hitboxesOffer", "Fit shapes", [this] {
        workspace_.changeView([](ViewOptions& view) { view.shapes.isFitting = true; });
        emit workspace_.panelRequested(hitboxEditor);
    });
    fitOffer_->setMinimumWidth(fontMetrics().horizontalAdvance(fitOffer_->text()));
    fitOffer_->setToolTip("Hitboxes (H)\nFit shapes to the art, or draw them.");
    obstaclesOffer_ = linkButton("obstaclesOffer", "Obstacles from image",
                                 [this] { emit workspace_.panelRequested(obstacleEditor); });
    sightOffer_ = linkButton("sightOffer", "Add sight line", [this] { addSightLineForSubject(); });
    sightOffer_->setToolTip(
        "Sight line (Ctrl+L)\nWhether the two see each other past the obstacles.");

    QHBoxLayout* firstRow = row({});
    QHBoxLayout* secondRow = row({});
    for (const Study& study : allStudies()) {
        if (study.partOf)
            continue;
        const QString id = study.id.name();
        QToolButton* offer = linkButton(id + "Offer", study.offer,
                                        [this, id] { emit workspace_.panelRequested(id); });
        const QString shortcut = QKeySequence(study.shortcut).toString(QKeySequence::NativeText);
        offer->setToolTip(study.title + " (" + shortcut + ")\n" + study.summary);
        // The link may lose its padding when a scroll bar narrows the panel.
        offer->setMinimumWidth(offer->fontMetrics().horizontalAdvance(study.offer));
        (study.subjects == Study::Subjects::Body ? secondRow : firstRow)->addWidget(offer);
        offers_.emplace_back(&study, offer);
    }
    firstRow->addWidget(fitOffer_);
    secondRow->addWidget(obstaclesOffer_);
    secondRow->addWidget(sightOffer_);
    for (QHBoxLayout* offerRow : {firstRow, secondRow}) {
        offerRow->setSpacing(0);
        offerRow->addStretch(1);
        layout->addLayout(offerRow);
    }
}

void VerdictPanel::addStudy(QWidget* panel) {
    layout_->insertWidget(layout_->indexOf(verdict_), panel, 1);
}

void VerdictPanel::addSightLineForSubject() {
    const QStringList ends = workspace_.analysis.answers().subject();
    if (ends.size() != 2)
        return;
    const auto addSightLine = [&](Scene& scene) {
        if (!hasLine(scene, ends[0], ends[1]))
            addLine(scene, {ends[0], ends[1]});
    };
    if (workspace_.document.edit("Add Sight Line", addSightLine))
        workspace_.selection.selectLine(ends[0], ends[1]);
}

void VerdictPanel::showOffers() {
    const Answers& answers = workspace_.analysis.answers();
    // With no pair or line, the sight studies are offered if the scene has obstacles.
    const bool aboutSight =
        answers.line || (!answers.pair && !answers.scene().obstacles().bounds().empty());
    for (const auto& [study, offer] : offers_) {
        if (study->subjects == Study::Subjects::Body)
            offer->setVisible(hasBodyAndLevel(answers.scene().scene()));
        else
            offer->setVisible(study->about == Question::Sight ? aboutSight
                                                              : answers.pair.has_value());
    }
    fitOffer_->setVisible(answers.pair.has_value());
    sightOffer_->setVisible(answers.pair && answers.pair->result.place().empty() &&
                            !answers.scene().obstacles().bounds().empty());
    obstaclesOffer_->setVisible(!answers.pair &&
                                std::ranges::any_of(answers.scene().scene().sprites, isModule));
    slices_->setVisible(answers.pair || answers.line);
    stepper_->setVisible(answers.reads() > 0);
    sliceTerm_->setTerm(answers.line ? Term::Crop : Term::C);
    const bool shapesMeet = answers.pair && !answers.pair->result.met.empty();
    sliceTerm_->setVisible(answers.line || answers.pair);
    if (answers.line)
        sliceTerm_->setText(answers.line->result.unsampled ? "Close-up" : "Line's bounding box");
    else if (shapesMeet || answers.scene().settings().test == PairTest::Hitboxes)
        sliceTerm_->setText("Close-up");
    else
        sliceTerm_->setText("Overlap box (C)");
}

void VerdictPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        heading_->update();
    QScrollArea::changeEvent(event);
}

void VerdictPanel::showSections() {
    const QString& open = workspace_.view().study;
    const Answers& answers = workspace_.analysis.answers();
    const Study* study = findStudy(open);
    QString title = open == hitboxEditor ? "Hitboxes" : "Obstacles from Image";
    bool isRelated = open == hitboxEditor && answers.pair;
    if (study != nullptr) {
        title = study->title;
        isRelated = !answers.subject().isEmpty() && !study->readsOnlyWalls &&
                    study->subjects != Study::Subjects::Body && study->about == answers.question();
    }
    studyTitle_->setText(title);
    studyTitle_->setVisible(!open.isEmpty());
    verdict_->setVisible(open.isEmpty() || isRelated);
    details_->setVisible(open.isEmpty());
}

void VerdictPanel::showAnswers() {
    showSections();
    sentence_->setText(composeVerdictSentence(workspace_));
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
    // An undecided verdict cannot be pinned, but its existing pin can be removed.
    const bool canPin = !subject.isEmpty() && answers.doubt().isEmpty();
    pin_->setEnabled(canPin || pinned >= 0);
    pin_->setChecked(pinned >= 0);
    const QString failureStyle =
        judged && !answers.findings->judgements[pinned].holds
            ? "QToolButton { background: #b02525; color: white; border-radius: 4px; padding: 3px; }"
            : "";
    if (pin_->styleSheet() != failureStyle)
        pin_->setStyleSheet(failureStyle);
    if (judged) {
        const Finding pin = pinFinding(*answers.findings, pinned);
        pin_->setText((scene.expectations[pinned].byGame ? "Game pin " : "Exact pin ") +
                      pin.verdict);
        pin_->setToolTip(escapeToolTip(pin.sentence));
        return;
    }
    const bool pinsGame = answers.pair && scene.settings.test != PairTest::Sampled;
    pin_->setText("Pin");
    pin_->setToolTip(
        QString("Ctrl+P pins %1 result.\nCtrl+Alt+P requires the game to give the exact result.")
            .arg(pinsGame ? "the game's" : "the exact"));
}

void VerdictPanel::showFigures() {
    const Answers& answers = workspace_.analysis.answers();
    const FigureTexts texts = composeFigures(answers);
    for (std::size_t line = 0; line < texts.size(); ++line) {
        for (QLabel* label : {figures_[line].first, figures_[line].second})
            label->setVisible(!texts[line].first.isEmpty());
        figures_[line].first->setText(texts[line].first);
        figures_[line].second->setText(texts[line].second);
    }
}

void VerdictPanel::showNotes() {
    const Explanation& explanation = workspace_.analysis.explanation();
    // The notes explain a verdict, and an undecided subject has none.
    const bool isDecided = workspace_.analysis.answers().doubt().isEmpty();
    QStringList notes;
    if (isDecided && touchesBetweenTicks(workspace_))
        notes << "If they touch on neither tick, they tunnel. The cause is their speed, so a lower "
                 "stride does not help.";
    else if (isDecided)
        notes = explanation.notes;

    QString text;
    for (const QString& note : notes)
        text += "<p style='margin: 0 0 4px 0'>" + note.toHtmlEscaped() + "</p>";
    smoothingLink_->setVisible(isDecided && explanation.smoothingDecides);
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
    stepper_->setPlaybackRate(std::clamp(6000 / std::max(reads, 1), 20, 300),
                              std::max(reads / 500, 1));
    step_->setText(reads == 0 ? QString() : grouped(stepper_->position()) + '/' + grouped(reads));
    step_->setMinimumWidth(fontMetrics().horizontalAdvance(grouped(reads) + '/' + grouped(reads)));
    slices_->update();
}

void VerdictPanel::paintSlices(QPainter& painter, QSize size) const {
    const Answers& answers = workspace_.analysis.answers();
    const ViewOptions& options = workspace_.view();
    const bool isPair = answers.pair && !answers.pair->result.place().empty();
    const QStringList captions = listSliceCaptions(answers);
    // A huge crop is painted in parts: past the deadline, another repaint is scheduled.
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
            complete = paintPairSlice(painter, area.size(), answers.scene(), *answers.pair,
                                      static_cast<PairSlice>(index), options.look, options.taken,
                                      deadline);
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
    hitscope::Box area{};
    if (answers.pair)
        area = sliceArea(answers.pair->result);
    else if (answers.line)
        area = answers.line->line.crop();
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
