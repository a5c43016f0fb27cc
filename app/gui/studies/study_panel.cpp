#include "study_panel.h"

#include "dialogs/file_prompts.h"
#include "widgets/job_bar.h"
#include "widgets/list_model.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <hitscope/raster/board.h>
#include <hitscope/scene/unread.h>
#include <hitscope/scene/walls.h>

#include <QCheckBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QPainter>
#include <QTreeView>

namespace hitscope::gui {

namespace {

constexpr int mostColumnsInPanel = 4;

bool mayHaveWalls(const Scene& scene) {
    return std::ranges::any_of(scene.sprites, &Sprite::isObstacle) ||
           unreadLevelPart(scene, Question::Sight) != nullptr;
}

bool hasSameWalls(const PreparedScene& before, const PreparedScene& now) {
    const auto collectWallInputs = [](const PreparedScene& scene) {
        std::vector<std::tuple<int, Sprite, Raster>> walls;
        for (int index = 0; index < scene.rasters().size(); ++index)
            if (const Sprite& sprite = scene.scene().sprites[index];
                sprite.isObstacle() || toWallLine(scene.scene(), index))
                walls.emplace_back(index, resetDisplaySettings(sprite), scene.rasters()[index]);
        const Settings& settings = scene.settings();
        return std::tuple(walls, settings.step, settings.corners, settings.sight,
                          computeMapBounds(scene), scene.scene().board);
    };
    return collectWallInputs(before) == collectWallInputs(now);
}

} // namespace

StudyPanel::StudyPanel(Workspace& workspace, const Study& study)
    : workspace_(workspace), document_(workspace.document), study_(study),
      bar_(named(new QWidget, study.id.name() + "Bar", study.title)), controls_(row({})),
      body_(column({})), figures_(new QFormLayout),
      textLabel_(named(paragraph(), study.id.name() + "Text", {})),
      export_(textButton(study.id.name() + "Export", "Export…", [this] { exportStudy(); })),
      runButton_(textButton(study.id.name() + "Again", "Run", [this] {
          lastRequest_.reset();
          refresh();
      })) {
    auto* bar = new JobBar(study.id.name() + "Job", lane_);
    jobBar_ = bar;
    textLabel_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    export_->setEnabled(false);
    // If a press ended some typing, the new run would disable the button before its release.
    export_->setFocusPolicy(Qt::TabFocus);
    QToolButton* closeButton = iconButton(study.id.name() + "Close", "close", "Close the study",
                                          [this] { workspace_.openStudy({}); });
    QHBoxLayout* top = row({});
    top->addLayout(controls_);
    top->addStretch(1);
    top->addWidget(jobBar_);
    top->addWidget(runButton_);
    top->addWidget(export_);
    top->addWidget(closeButton);
    top->setContentsMargins(8, 2, 2, 2);
    bar_->setLayout(top);
    figures_->setVerticalSpacing(2);
    figures_->setObjectName(study.id.name() + "Figures");
    body_->setSpacing(5);
    body_->addLayout(figures_);
    body_->addWidget(textLabel_);
    body_->addStretch(0);
    setLayout(body_);
    named(this, study.id.name() + "Panel", study.title);
    hide();
    bar_->hide();
    runButton_->hide();
    for (const Option& option : study.options)
        if (option.control)
            addControl(option);
    if (!study.columns.isEmpty())
        addTable();

    connect(&workspace, &Workspace::viewChanged, this, &StudyPanel::handleViewChange);
    connect(&workspace.analysis, &Analysis::answered, this, &StudyPanel::refresh);
    connect(&document_, &Document::replaced, this, [this] { discardResult({}); });
    connect(&lane_, &JobLane::failed, this, [this](const Problem& problem) {
        QString text = problem.text();
        text.replace(0, 1, text.left(1).toUpper());
        if (!text.endsWith('.'))
            text += '.';
        showMessage(text);
    });
    connect(&lane_, &JobLane::busyChanged, this, [this](bool busy) {
        export_->setEnabled(isFresh());
        showResult();
        if (!busy) {
            if (result_)
                refresh();
            emit workspace_.layersChanged();
        }
    });
    connect(bar, &JobBar::cancelled, this, [this] {
        showMessage("Cancelled.");
        runButton_->show();
    });
}

StudyPanel::~StudyPanel() {
    for (const QPointer<QWidget>& part : {bar_, list_, picture_})
        delete part;
}

void StudyPanel::handleViewChange(const ViewOptions& before) {
    setVisible(isOpen());
    bar_->setVisible(isOpen());
    const bool isOnCanvas = workspace_.view().isOnCanvas(study_.id);
    if (isOnCanvas == before.isOnCanvas(study_.id))
        return;
    lastSubject_.clear();
    // A closed panel has no progress bar or cancel button, so its job is stopped.
    if (!isOnCanvas && (lane_.busy() || finishLane_.busy()))
        discardResult({});
    openChanged();
    showResult();
    refresh();
    const auto paint = [this](QPainter& painter, const Viewport& view) {
        // A result for an earlier scene fades while a new one is slow in coming.
        painter.setOpacity(jobBar_->isVisible() ? 0.3 : 1);
        if (result_)
            paintOverCanvas(painter, view);
    };
    workspace_.setLayer(study_.id.name(), isOnCanvas ? Workspace::Layer(paint) : nullptr);
}

void StudyPanel::addControl(const Option& option) {
    const OptionControl& control = *option.control;
    const QString help =
        option.help.section(" (default", 0, 0).replace(0, 1, option.help.left(1).toUpper());
    const bool isSwitch = option.value.isEmpty();
    QCheckBox* checkBox = nullptr;
    if (isSwitch || control.isOptional)
        checkBox = named(new QCheckBox(control.label), option.name + "On", help);
    NumberField* field = nullptr;
    if (!isSwitch)
        field = new NumberField(option.name, help,
                                {1.0 * control.least, 1.0 * control.most, 0, 1.0 * control.step});
    QWidget* label =
        checkBox != nullptr ? static_cast<QWidget*>(checkBox) : plainLabel(control.label);
    label->setToolTip(help);
    addControls({label});
    if (field != nullptr) {
        field->setValue(control.initial);
        field->setEnabled(checkBox == nullptr);
        addControls({field});
        connect(field, &NumberField::edited, this, &StudyPanel::refresh);
    }
    if (checkBox != nullptr)
        connect(checkBox, &QCheckBox::toggled, this, [this, field](bool checked) {
            if (field != nullptr)
                field->setEnabled(checked);
            refresh();
        });
    optionReaders_.emplace_back([name = option.name, checkBox, field](Options& options) {
        if (checkBox == nullptr || checkBox->isChecked())
            options.add(name, field != nullptr ? QString::number(field->wholeValue()) : QString());
    });
}

void StudyPanel::addTable() {
    model_ = new ListModel(this, study_.columns, [this](int row, int column, int role) -> QVariant {
        const Finding finding = findings_.at(row);
        if (role == Qt::ToolTipRole)
            return (QStringList(finding.sentence) + finding.notes).join(' ');
        if (column == 0)
            return role == Qt::DisplayRole ? verdictLabel(finding.verdict)
                                           : severityItemData(finding.severity, role);
        const auto figure =
            std::ranges::find(finding.figures, study_.columns[column], &Figure::label);
        return role == Qt::DisplayRole && figure != finding.figures.end() ? figure->text()
                                                                          : QVariant();
    });
    table_ = named(new QTreeView, study_.id.name() + "List", study_.title);
    makeTable(table_);
    table_->setModel(model_);
    if (study_.columns.size() <= mostColumnsInPanel) {
        addView(table_, 5);
    } else {
        list_ = new QWidget;
        listHeader_ = column({});
        QVBoxLayout* listLayout = column({});
        listLayout->addLayout(listHeader_);
        listLayout->addWidget(table_);
        list_->setLayout(listLayout);
    }
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &StudyPanel::showResult);
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated})
        connect(table_, signal, this,
                [this](const QModelIndex& index) { activateRow(index.row(), index.column()); });
}

void StudyPanel::addControls(std::initializer_list<QWidget*> controls) {
    for (QWidget* control : controls)
        controls_->addWidget(control);
}

void StudyPanel::addView(QWidget* view, int stretch, std::function<bool()> isShown) {
    body_->insertWidget(static_cast<int>(views_.size()), view, stretch);
    // A short table ends where its rows do, so that the figures follow it.
    if (auto* table = qobject_cast<QTreeView*>(view)) {
        // It does not shrink while visible, which would move the buttons from under the pointer.
        const auto fit = [table] {
            const int rowCount = std::clamp(table->model()->rowCount(), 2, 100);
            const int rowHeight = std::max(table->sizeHintForRow(0), 16);
            const int wanted = table->header()->sizeHint().height() + rowCount * rowHeight + 2;
            table->setMaximumHeight(table->isVisible() ? std::max(wanted, table->maximumHeight())
                                                       : wanted);
        };
        table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(table->model(), &QAbstractItemModel::dataChanged, table, fit);
        fit();
    }
    views_.push_back({view, std::move(isShown)});
    view->hide();
}

void StudyPanel::addChart(const QString& id, const QString& name, int stretch,
                          std::function<Chart()> chart, std::function<void(int)> use) {
    const auto paint = [this, chart](QPainter& painter, QSize size) {
        if (result_)
            paintChart(painter, QRect(QPoint(), size), chart(),
                       {palette().color(QPalette::Text), palette().color(QPalette::Base)});
    };
    auto* box = named(new PaintBox(paint, {170, 100}), id, name);
    box->setMaximumHeight(190);
    box->setToolTip("Click a bar to use its value");
    box->onPress = [this, box, chart, use = std::move(use)](QPointF position) {
        if (const auto x = result_ ? chartXAt(box->rect(), chart(), position.x()) : std::nullopt)
            use(*x);
    };
    addView(box, stretch, [chart = std::move(chart)] { return !chart().bars.empty(); });
}

void StudyPanel::activateRow(int row, int /*column*/) {
    workspace_.show(findings_.at(row), true);
}

PreparedScene StudyPanel::sceneToStudy() const {
    return document_.shownWithoutPreviews();
}

QStringList StudyPanel::subjects() const {
    // Keep the subjects during a preview, which may separate the pair or bring another together.
    const auto isStillThere = [this](const QString& id) {
        const auto object = sceneToStudy().find(id);
        return object && object->isSprite == lastRequest_->scene.object(id).isSprite;
    };
    if (document_.hasOverride(Document::SceneOverride::Preview) && lastRequest_ &&
        std::ranges::all_of(lastRequest_->subjects, isStillThere))
        return lastRequest_->subjects;
    const Selection& selection = workspace_.selection;
    if (study_.subjects == Study::Subjects::Pair) {
        // The second is the one that moves: the sprite that the user handles, unless it is locked.
        const Answers& answers = workspace_.analysis.answers();
        QStringList pair = answers.pair ? answers.subject() : QStringList();
        if (!pair.isEmpty() && !selection.ids().isEmpty() && selection.ids().back() == pair[0])
            pair.swapItemsAt(0, 1);
        const auto isLocked = [&](const QString& id) {
            return answers.scene().scene().sprites[answers.scene().spriteIndex(id)].display.locked;
        };
        if (!pair.isEmpty() && isLocked(pair[1]) && !isLocked(pair[0]))
            pair.swapItemsAt(0, 1);
        return pair;
    }
    // Selecting a wall keeps the current viewer, to show what the wall hides from it. A wall
    // becomes the viewer only when there is no other.
    const PreparedScene scene = sceneToStudy();
    const std::vector<ObjectRef> selected = selection.objectsIn(scene);
    QStringList pieces;
    for (const ObjectRef object : selected)
        if (!object.isSprite)
            pieces << scene.objectId(object);
    if (pieces.size() > 1 && !selection.isLine())
        return pieces;
    const auto isWallOrModule = [&](ObjectRef object) {
        if (!object.isSprite)
            return false;
        const Sprite& sprite = scene.scene().sprites[object.index];
        return sprite.blocksSight || sprite.map.isModule;
    };
    if (!selected.empty() && !isWallOrModule(selected[0]))
        return {scene.objectId(selected[0])};
    if (scene.find(lastSubject_))
        return {lastSubject_};
    if (const Answers& answers = workspace_.analysis.answers(); answers.line)
        return {answers.subject()[0]};
    if (!scene.scene().pieces.empty())
        return {scene.scene().pieces[0].id};
    return selected.empty() ? QStringList() : QStringList(scene.objectId(selected[0]));
}

StudyRequest StudyPanel::requestFor(const PreparedScene& scene, const QStringList& subjects) const {
    StudyRequest studyRequest{scene, subjects, {}, document_.library()};
    for (const auto& read : optionReaders_)
        read(studyRequest.options);
    return studyRequest;
}

std::optional<StudyRequest> StudyPanel::request() const {
    if (study_.readsOnlyWalls && !mayHaveWalls(sceneToStudy().scene()))
        return std::nullopt;
    if (study_.subjects == Study::Subjects::None)
        return requestFor(sceneToStudy());
    const QStringList ids = subjects();
    return ids.isEmpty() ? std::nullopt : std::optional(requestFor(sceneToStudy(), ids));
}

bool StudyPanel::canReuseResult(const StudyRequest& before, const StudyRequest& now) const {
    if (before.subjects != now.subjects || before.options != now.options)
        return false;
    if (study_.readsOnlyWalls)
        return hasSameWalls(before.scene, now.scene);
    return before.scene.scene() == now.scene.scene();
}

void StudyPanel::refresh() {
    if (!workspace_.view().isOnCanvas(study_.id) || !workspace_.analysis.isCurrent())
        return;
    const std::optional<StudyRequest> now = request();
    lastSubject_ = now ? now->subjects.value(0) : QString();
    if (!now) {
        discardResult(advice());
    } else if (const QString doubt = whyUndecided(study_, *now); !doubt.isEmpty()) {
        discardResult("Undecided: " + doubt + ". See the Problems panel.");
    } else if (!lastRequest_ || !canReuseResult(*lastRequest_, *now)) {
        lastRequest_.emplace(*now);
        start(*lastRequest_);
    } else if (isFresh()) {
        lastRequest_->options = now->options;
        if (const StudyResultPtr shown = adaptResult(result_); shown != result_)
            setResult(shown);
        workspace_.studies[study_.id] = [kept = result_] {
            return makeStudySection(kept->finish ? kept->finish({}) : *kept);
        };
        finishResult();
    }
}

void StudyPanel::finishResult() {
    if (!result_->finish || finishLane_.busy())
        return;
    finishLane_.submit(result_->finish, [this](StudyResult whole) {
        setResult(std::make_shared<const StudyResult>(std::move(whole)));
        refresh();
    });
}

void StudyPanel::start(const StudyRequest& asked) {
    if (!result_)
        showMessage("Working…");
    finishLane_.cancel();
    const Study& study = chooseStudy(asked);
    StudyRequest job = asked;
    if (result_)
        job.earlier = result_->computed;
    lane_.submit(
        [run = study.runFirstPart != nullptr ? study.runFirstPart : study.run,
         job](const Progress& progress) {
            return std::make_shared<const StudyResult>(run(job, progress));
        },
        [this](StudyResultPtr found) { setResult(adaptResult(std::move(found))); });
}

void StudyPanel::setResult(StudyResultPtr found) {
    const auto replace = [&] {
        result_ = std::move(found);
        findings_ = result_ ? result_->findings : FindingList();
        return static_cast<int>(findings_.size);
    };
    if (model_ == nullptr) {
        replace();
    } else {
        model_->refresh(replace);
        for (int column = 0; column < study_.columns.size(); ++column) {
            const int content = static_cast<QAbstractItemView*>(table_)->sizeHintForColumn(column);
            // In the narrow panel there is little room for padding, and the last column takes what
            // is left.
            const bool takesRest = !list_ && column + 1 == study_.columns.size();
            const int headerWidth = table_->header()->sectionSizeHint(column);
            const int padding = list_ ? 8 : 1;
            table_->setColumnWidth(column,
                                   std::max(takesRest ? 0 : content, headerWidth) + padding);
        }
        if (!table_->currentIndex().isValid())
            table_->setCurrentIndex(model_->index(0, 0));
    }
    showFigures();
    runButton_->hide();
    export_->setEnabled(isFresh());
    for (const auto& [view, isShown] : views_) {
        view->setVisible(result_ && (!isShown || isShown()));
        view->update();
    }
    showResult();
    emit workspace_.layersChanged();
}

void StudyPanel::showFigures() {
    const std::vector<Figure> figures = result_ ? result_->figures : std::vector<Figure>();
    while (figures_->rowCount() > std::ssize(figures))
        figures_->removeRow(0);
    while (figures_->rowCount() < std::ssize(figures))
        figures_->addRow(quiet(plainLabel()), paragraph());
    const auto labelAt = [this](int line, QFormLayout::ItemRole role) {
        return static_cast<QLabel*>(figures_->itemAt(line, role)->widget());
    };
    for (int line = 0; line < std::ssize(figures); ++line) {
        labelAt(line, QFormLayout::LabelRole)->setText(figures[line].label);
        labelAt(line, QFormLayout::FieldRole)->setText(figures[line].text());
    }
    const QStringList all = result_ ? result_->sentences : QStringList();
    const bool hasConclusion = result_ && !result_->conclusion.isEmpty();
    textLabel_->setText(hasConclusion ? result_->conclusion : all.value(0));
    textLabel_->setToolTip(result_ ? escapeToolTip(all.join(' ')) : QString());
}

QString StudyPanel::messageText() const {
    return textLabel_->text();
}

void StudyPanel::showMessage(const QString& text) {
    workspace_.studies.erase(study_.id);
    finishLane_.cancel();
    if (result_)
        setResult(nullptr);
    runButton_->hide();
    textLabel_->setText(text);
    emit workspace_.layersChanged();
}

void StudyPanel::discardResult(const QString& text) {
    lastRequest_.reset();
    showMessage(text);
    lane_.cancel();
}

void StudyPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    if (result_->paintOverlay)
        result_->paintOverlay(painter, view);
    paintLegend(painter, result_->legend, {6, 6}, view.size.width() - 12);
}

void StudyPanel::exportStudy() {
    commitFocusedField(window());
    if (!lastRequest_)
        return;
    // Not `request()`, whose subjects come from answers that may lag an edit.
    StudyRequest now = *lastRequest_;
    now.scene = sceneToStudy();
    // A report states the settings, positions and notes, so the result is reused only if the whole
    // scene is unchanged.
    const StudyResultPtr kept =
        isFresh() && !result_->finish && result_->scene.scene() == now.scene.scene() ? result_
                                                                                     : nullptr;
    std::vector<FileType> types{{"Web page", "html"}, {"JSON", "json"}, {"Text", "txt"}};
    if (study_.hasPictures)
        types.insert(types.begin(), {"Image", "png"});
    const QString path =
        askFileToWrite(this, "Export Study",
                       toPortableFileName(QFileInfo(document_.title()).completeBaseName() + '-' +
                                          study_.id.name()),
                       types);
    if (!path.isEmpty())
        workspace_.write(path, [study = chooseStudy(now), kept, now, name = document_.title(),
                                path](const Progress& progress) {
            return writeStudy(study, kept ? *kept : study.run(now, progress), name,
                              *reportFormatOf(path));
        });
}

} // namespace hitscope::gui
