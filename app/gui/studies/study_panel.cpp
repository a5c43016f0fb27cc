#include "study_panel.h"

#include "dialogs/file_prompts.h"
#include "widgets/job_bar.h"
#include "widgets/parts.h"

#include <hitscope/formats/image/images.h>
#include <hitscope/io/files.h>
#include <hitscope/paint/chart.h>
#include <hitscope/paint/sheet.h>

#include <QFileInfo>
#include <QPainter>
#include <QScrollArea>

namespace hitscope::gui {

StudyPanel::StudyPanel(Workspace& workspace, const QString& id)
    : workspace_(workspace), document_(workspace.document), id_(id), words_(named(paragraph(), id + "Text", {})),
      export_(textButton(id + "Export", "Export…", [this] { exportStudy(); })),
      again_(textButton(id + "Again", "Run", [this] {
          forget();
          refresh();
      })) {
    auto* bar = new JobBar(id + "Job", lane_);
    jobBar_ = bar;
    words_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    export_->setToolTip("As a picture or as JSON");
    workspace.layers.emplace_back([this](QPainter& painter, const Viewport& view) {
        painter.setOpacity(isStale() ? 0.3 : 1);
        if (isVisible() && section_)
            paintOverCanvas(painter, view);
    });
    connect(&workspace.analysis, &Analysis::answered, this, &StudyPanel::refresh);
    connect(&document_, &Document::replaced, this, [this] {
        lane_.cancel();
        forget();
        advise({});
    });
    connect(&lane_, &JobLane::failed, this, [this](const Problem& problem) {
        QString text = problem.text();
        advise(text.replace(0, 1, text.left(1).toUpper()) + (text.endsWith('.') ? "" : "."));
    });
    connect(&lane_, &JobLane::busyChanged, this, [this](bool busy) {
        export_->setEnabled(isFresh());
        enableButtons();
        if (!busy && section_ && isVisible() && workspace_.analysis.isCurrent())
            workspace_.studies[id_] = section_;
        if (!busy)
            emit workspace_.layersChanged();
    });
    connect(bar, &JobBar::cancelled, this, [this] {
        advise("Cancelled.");
        again_->show();
    });
}

void StudyPanel::arrange(std::initializer_list<QWidget*> controls,
                         std::initializer_list<std::pair<QWidget*, int>> pictures) {
    QHBoxLayout* top = row(controls);
    top->addLayout(row({nullptr, jobBar_, again_, export_}), 1);
    auto* words = new QScrollArea;
    words->setFrameShape(QFrame::NoFrame);
    words->setWidgetResizable(true);
    words->setWidget(words_);
    words->setAccessibleName("What the study found");
    words->setMinimumSize(150, 40);
    QHBoxLayout* body = row({});
    for (const auto& [picture, stretch] : pictures) {
        body->addWidget(picture, stretch);
        pictures_.push_back(picture);
    }
    body->addWidget(words, 4);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 4);
    layout->setSpacing(4);
    layout->addLayout(top);
    layout->addLayout(body, 1);
    advise({});
}

void StudyPanel::refresh() {
    if (!isVisible() || document_.hasLens(Document::Lens::Preview) || !workspace_.analysis.isCurrent())
        return;
    follow();
    if (section_ && !busy())
        workspace_.studies[id_] = section_;
}

void StudyPanel::present(const QStringList& sentences, std::function<StudySection()> section,
                         std::function<QByteArray()> json) {
    section_ = std::move(section);
    json_ = std::move(json);
    words_->setText(sentences.join('\n'));
    again_->hide();
    export_->setEnabled(isFresh());
    enableButtons();
    for (QWidget* picture : pictures_) {
        picture->setVisible(bool(section_));
        picture->update();
    }
    emit workspace_.layersChanged();
}

void StudyPanel::advise(const QString& text) {
    workspace_.studies.erase(id_);
    present({text}, nullptr, nullptr);
}

bool StudyPanel::isStale() const {
    return jobBar_->isVisible();
}

const PreparedScene& StudyPanel::studied() const {
    return document_.hasLens(Document::Lens::Trace) || document_.hasLens(Document::Lens::Sweep) ? document_.shown()
                                                                                                : document_.prepared();
}

void StudyPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
    emit workspace_.layersChanged();
}

void StudyPanel::hideEvent(QHideEvent* /*event*/) {
    emit workspace_.layersChanged();
}

void StudyPanel::paintChartIn(QPainter& painter, QSize size, const Chart& chart) const {
    paintChart(painter, QRect(QPoint(), size), chart,
               {palette().color(QPalette::Text), palette().color(QPalette::Base)});
}

void StudyPanel::paintLegendOnCanvas(QPainter& painter, const std::vector<LegendEntry>& legend) {
    QFont font = painter.font();
    font.setPixelSize(11);
    painter.setFont(font);
    painter.setOpacity(1);
    painter.setPen(colourOf(Mark::Name));
    for (int left = 6; const LegendEntry& entry : legend) {
        const QRect tag(left, 6, painter.fontMetrics().horizontalAdvance(entry.text) + 30, 20);
        painter.fillRect(tag, QColor(10, 12, 18, 215));
        if (entry.symbol)
            paintSymbol(painter, *entry.symbol, QPointF(left + 11, 16));
        else
            painter.fillRect(left + 6, 11, 10, 10, entry.colour);
        painter.drawText(tag.adjusted(23, 0, 0, 0), Qt::AlignVCenter, entry.text);
        left += tag.width();
    }
}

void StudyPanel::exportStudy() {
    const auto section = section_;
    const auto json = json_;
    const QString path =
        askFileToWrite(this, "Export Study", QFileInfo(document_.title()).completeBaseName() + '-' + id_,
                       {{"Picture", "png"}, {"JSON", "json"}});
    const auto write = [&] {
        writeFile(path, path.endsWith(".json", Qt::CaseInsensitive) ? json() : encodePng(studySheet(section())));
    };
    if (!path.isEmpty() && workspace_.mayWrite(path) && workspace_.attempt(write))
        emit workspace_.noticed("Exported " + QFileInfo(path).fileName() + '.');
}

QStringList chosenPair(const Workspace& workspace) {
    const Answers& answers = workspace.analysis.answers();
    QStringList pair = answers.pair ? answers.subject() : QStringList();
    if (!pair.isEmpty() && !workspace.selection.ids().isEmpty() && workspace.selection.ids().back() == pair[0])
        pair.swapItemsAt(0, 1);
    return pair;
}

} // namespace hitscope::gui
