#include "study_panel.h"

#include "dialogs/file_prompts.h"
#include "widgets/job_bar.h"
#include "widgets/list_model.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <hitscope/io/files.h>

#include <QCheckBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QPainter>
#include <QScrollArea>
#include <QTreeView>

namespace hitscope::gui {

StudyPanel::StudyPanel(Workspace& workspace, const Study& study)
    : workspace_(workspace), document_(workspace.document), controls_(row({})), study_(study), body_(row({})),
      words_(named(paragraph(), study.id + "Text", {})),
      export_(textButton(study.id + "Export", "Export…", [this] { exportStudy(); })),
      again_(textButton(study.id + "Again", "Run", [this] {
          asked_.reset();
          refresh();
      })) {
    auto* bar = new JobBar(study.id + "Job", lane_);
    jobBar_ = bar;
    words_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    export_->setEnabled(false);
    auto* words = new QScrollArea;
    words->setFrameShape(QFrame::NoFrame);
    words->setWidgetResizable(true);
    words->setWidget(words_);
    words->setAccessibleName("What the study found");
    words->setMinimumSize(150, 20);
    body_->addWidget(words, 4);
    QHBoxLayout* top = row({jobBar_, again_, export_});
    top->insertLayout(0, controls_, 1000);
    top->insertStretch(1, 1);
    controls_->addStretch(1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 4);
    layout->setSpacing(4);
    layout->addLayout(top);
    layout->addLayout(body_, 1);
    again_->hide();
    for (const Option& option : study.options)
        if (option.control)
            addControl(option);
    if (!study.columns.isEmpty())
        addTable();

    workspace.layers.emplace_back([this](QPainter& painter, const Viewport& view) {
        // A result for an earlier scene fades while a new one is slow in coming.
        painter.setOpacity(jobBar_->isVisible() ? 0.3 : 1);
        if (isVisible() && result_)
            paintOverCanvas(painter, view);
    });
    connect(&workspace.analysis, &Analysis::answered, this, &StudyPanel::refresh);
    connect(&document_, &Document::replaced, this, [this] {
        lane_.cancel();
        asked_.reset();
        advise({});
    });
    connect(&lane_, &JobLane::failed, this, [this](const Problem& problem) {
        QString text = problem.text();
        advise(text.replace(0, 1, text.left(1).toUpper()) + (text.endsWith('.') ? "" : "."));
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
        advise("Cancelled.");
        again_->show();
    });
}

void StudyPanel::addControl(const Option& option) {
    const Control& control = *option.control;
    const QString help = option.help.section(" (default", 0, 0).replace(0, 1, option.help.left(1).toUpper());
    const bool isSwitch = option.value.isEmpty();
    auto* on = isSwitch || control.isOptional ? named(new QCheckBox(control.label), option.name + "On", help) : nullptr;
    auto* field =
        isSwitch ? nullptr
                 : new NumberField(option.name, help, {1.0 * control.least, 1.0 * control.most, 0, 1.0 * control.step});
    QWidget* label = on != nullptr ? static_cast<QWidget*>(on) : plainLabel(control.label);
    label->setToolTip(help);
    addControls({label});
    if (field != nullptr) {
        field->setValue(control.initial);
        field->setEnabled(on == nullptr);
        addControls({field});
        connect(field, &NumberField::edited, this, &StudyPanel::refresh);
    }
    if (on != nullptr)
        connect(on, &QCheckBox::toggled, this, [this, field](bool checked) {
            if (field != nullptr)
                field->setEnabled(checked);
            refresh();
        });
    readers_.emplace_back([name = option.name, on, field](Options& options) {
        if (on == nullptr || on->isChecked())
            options.add(name, field != nullptr ? QString::number(field->wholeValue()) : QString());
    });
}

void StudyPanel::addTable() {
    model_ = new ListModel(this, study_.columns, [this](int row, int column, int role) -> QVariant {
        const Finding finding = findings_.at(row);
        if (role == Qt::ToolTipRole)
            return (QStringList(finding.sentence) + finding.notes).join(' ');
        if (column == 0)
            return role == Qt::DisplayRole ? finding.verdict : gradeLook(finding.severity, role);
        const auto figure = std::ranges::find(finding.figures, study_.columns[column], &Figure::label);
        return role == Qt::DisplayRole && figure != finding.figures.end() ? figure->text() : QVariant();
    });
    table_ = named(new QTreeView, study_.id + "List", study_.title);
    makeTable(table_);
    table_->setModel(model_);
    addView(table_, 5);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &StudyPanel::showResult);
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated})
        connect(table_, signal, this, [this](const QModelIndex& index) { choose(index.row(), index.column()); });
}

void StudyPanel::addControls(std::initializer_list<QWidget*> controls) {
    for (QWidget* control : controls)
        controls_->insertWidget(controls_->count() - 1, control);
}

void StudyPanel::addView(QWidget* view, int stretch) {
    body_->insertWidget(body_->count() - 1, view, stretch);
    views_.push_back(view);
    view->hide();
}

void StudyPanel::addChart(const QString& id, const QString& name, int stretch, std::function<Chart()> chart,
                          std::function<void(int)> use) {
    const auto paint = [this, chart](QPainter& painter, QSize size) {
        if (result_)
            paintChart(painter, QRect(QPoint(), size), chart(),
                       {palette().color(QPalette::Text), palette().color(QPalette::Base)});
    };
    auto* box = named(new PaintBox(paint, {170, 100}), id, name);
    box->setToolTip("Click a bar to use its value");
    box->onPress = [this, box, chart = std::move(chart), use = std::move(use)](QPointF position) {
        if (const auto x = result_ ? chartXAt(box->rect(), chart(), position.x()) : std::nullopt)
            use(*x);
    };
    addView(box, stretch);
}

void StudyPanel::putWordsAbove() {
    body_->setDirection(QBoxLayout::BottomToTop);
    body_->setStretch(body_->count() - 1, 1);
}

void StudyPanel::choose(int row, int /*column*/) {
    workspace_.show(findings_.at(row), true);
}

const PreparedScene& StudyPanel::studied() const {
    return document_.hasLens(Document::Lens::Trace) || document_.hasLens(Document::Lens::Sweep) ? document_.shown()
                                                                                                : document_.prepared();
}

QStringList StudyPanel::subjects() const {
    const Selection& selection = workspace_.selection;
    if (study_.subjects == Study::Subjects::Pair) {
        // The sprite that the user handles comes second.
        const Answers& answers = workspace_.analysis.answers();
        QStringList pair = answers.pair ? answers.subject() : QStringList();
        if (!pair.isEmpty() && !selection.ids().isEmpty() && selection.ids().back() == pair[0])
            pair.swapItemsAt(0, 1);
        return pair;
    }
    // Picking up a wall should show what it hides from the same eye, so a wall becomes the eye only for want of one.
    const PreparedScene& scene = studied();
    const std::vector<ObjectRef> selected = selection.objectsIn(scene);
    if (!selected.empty() && (!selected[0].isSprite || !scene.scene().sprites[selected[0].index].blocksSight))
        return {scene.idOf(selected[0])};
    if (asked_ && scene.find(asked_->subjects[0]))
        return asked_->subjects;
    if (!scene.scene().pieces.empty())
        return {scene.scene().pieces[0].id};
    return selected.empty() ? QStringList() : QStringList(scene.idOf(selected[0]));
}

StudyRequest StudyPanel::requestFor(const PreparedScene& scene, const QStringList& subjects) const {
    StudyRequest made{scene, subjects, {}, document_.library()};
    for (const auto& read : readers_)
        read(made.options);
    return made;
}

std::optional<StudyRequest> StudyPanel::request() const {
    if (study_.subjects == Study::Subjects::None)
        return requestFor(studied());
    const QStringList ids = subjects();
    return ids.isEmpty() ? std::nullopt : std::optional(requestFor(studied(), ids));
}

bool StudyPanel::serves(const StudyRequest& before, const StudyRequest& now) const {
    return before.subjects == now.subjects && before.options == now.options &&
           before.scene.scene() == now.scene.scene();
}

void StudyPanel::refresh() {
    if (!isVisible() || document_.hasLens(Document::Lens::Preview) || !workspace_.analysis.isCurrent())
        return;
    const std::optional<StudyRequest> now = request();
    if (!now) {
        lane_.cancel();
        asked_.reset();
        advise(advice());
    } else if (!asked_ || !serves(*asked_, *now)) {
        start(asked_.emplace(*now));
    } else if (isFresh()) {
        if (const StudyResultPtr shown = adapted(result_); shown != result_)
            present(shown);
        workspace_.studies[study_.id] = [kept = result_] { return sectionOf(*kept); };
    }
}

void StudyPanel::start(const StudyRequest& asked) {
    if (!result_)
        advise("Working…");
    lane_.submit([run = study_.run, asked](const Progress& progress) { return run(asked, progress); },
                 [this](StudyResultPtr found) { present(adapted(std::move(found))); });
}

void StudyPanel::present(StudyResultPtr found) {
    const auto replace = [&] {
        result_ = std::move(found);
        findings_ = result_ ? result_->findings() : FindingList();
        return static_cast<int>(findings_.size);
    };
    if (model_ == nullptr) {
        replace();
    } else {
        model_->refresh(replace);
        for (int column = 0; column < study_.columns.size(); ++column)
            table_->setColumnWidth(column, std::max(static_cast<QAbstractItemView*>(table_)->sizeHintForColumn(column),
                                                    table_->header()->sectionSizeHint(column)) +
                                               8);
        if (!table_->currentIndex().isValid())
            table_->setCurrentIndex(model_->index(0, 0));
    }
    words_->setText(result_ ? summaryOf(*result_).join('\n') : QString());
    again_->hide();
    export_->setEnabled(isFresh());
    for (QWidget* view : views_) {
        view->setVisible(bool(result_));
        view->update();
    }
    showResult();
    emit workspace_.layersChanged();
}

void StudyPanel::advise(const QString& text) {
    workspace_.studies.erase(study_.id);
    if (result_)
        present(nullptr);
    again_->hide();
    words_->setText(text);
}

void StudyPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    result_->paintOverlay(painter, view);
    paintLegend(painter, result_->legend(), {6, 6}, view.size.width() - 12);
}

void StudyPanel::showEvent(QShowEvent* /*event*/) {
    showResult();
    refresh();
    emit workspace_.layersChanged();
}

void StudyPanel::hideEvent(QHideEvent* /*event*/) {
    emit workspace_.layersChanged();
}

void StudyPanel::exportStudy() {
    const StudyResultPtr kept = result_;
    std::vector<FileType> types{{"Web page", "html"}, {"JSON", "json"}, {"Text", "txt"}};
    if (study_.hasPictures)
        types.insert(types.begin(), {"Picture", "png"});
    const QString path =
        askFileToWrite(this, "Export Study", QFileInfo(document_.title()).completeBaseName() + '-' + study_.id, types);
    if (!path.isEmpty() && workspace_.attempt([&] {
            writeFile(path, writeStudy(study_, *kept, document_.title(), *reportFormatOf(path)));
        }))
        emit workspace_.noticed("Exported " + QFileInfo(path).fileName() + '.');
}

} // namespace hitscope::gui
