#include "pixel_panel.h"

#include "widgets/list_model.h"
#include "widgets/parts.h"

#include <hitscope/base/phrases.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/pictures.h>

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace hitscope::gui {
namespace {

/// Makes rows tall enough for wrapped text. A tree view otherwise measures them as one line.
class WrappingRows final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem within = option;
        within.rect = {0, 0, static_cast<QTreeView*>(parent())->columnWidth(index.column()), 1};
        return QStyledItemDelegate::sizeHint(within, index);
    }
};

} // namespace

PixelPanel::PixelPanel(Workspace& workspace)
    : workspace_(workspace),
      loupe_(
          named(new PaintBox([this](QPainter& painter, QSize) { paintLoupe(painter); }, {176, 96}),
                "loupe", "Loupe")),
      title_(named(plainLabel(), "pixelTitle", {})),
      model_(new ListModel(this, {"Sprite or test", "At this pixel"},
                           [this](int row, int column, int role) -> QVariant {
                               if (role != Qt::DisplayRole)
                                   return {};
                               return column == 0 ? entries_[row].subject : entries_[row].account;
                           })) {
    auto* table = named(new QTreeView, "pixelHistory", "What happens at this pixel");
    makeTable(table);
    table->setModel(model_);
    table->setColumnWidth(0, 170);
    table->setUniformRowHeights(false);
    table->setWordWrap(true);
    table->setItemDelegate(new WrappingRows(table));
    connect(table->header(), &QHeaderView::sectionResized, table, &QTreeView::doItemsLayout,
            Qt::QueuedConnection);
    loupe_->setFocusPolicy(Qt::StrongFocus);

    auto* words = new QVBoxLayout;
    words->addWidget(title_);
    words->addWidget(table);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(loupe_);
    layout->addLayout(words, 1);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(&workspace.selection, &Selection::pixelChanged, this, &PixelPanel::refresh);
    connect(&workspace.analysis, &Analysis::answered, this, &PixelPanel::refresh);
    connect(&workspace, &Workspace::viewChanged, this, &PixelPanel::refresh);
}

void PixelPanel::refresh() {
    if (!isVisible())
        return;
    const Findings& findings = *workspace_.analysis.answers().findings;
    const std::optional<Point> pixel = workspace_.selection.pixel();
    model_->refresh([&] {
        entries_ = pixel ? describePixelHistory(findings, pixelHistory(findings, *pixel))
                         : std::vector<HistoryEntry>();
        return static_cast<int>(entries_.size());
    });
    if (!pixel)
        title_->setText(
            "Inspect a pixel (I) on the canvas or in a slice to see why it is or is not solid.");
    else if (entries_.empty())
        title_->setText("Pixel " + pointText(*pixel) + ": no sprite or sight line is here.");
    else
        title_->setText("Pixel " + pointText(*pixel) + ". The arrow keys move it.");
    loupe_->update();
}

void PixelPanel::keyPressEvent(QKeyEvent* event) {
    const Point arrow = arrowKeyOffset(*event);
    if (const auto pixel = workspace_.selection.pixel(); pixel && arrow != Point{})
        workspace_.selection.pickPixel(*pixel + arrow);
    else
        QWidget::keyPressEvent(event);
}

void PixelPanel::paintLoupe(QPainter& painter) const {
    paintChequers(painter, loupe_->rect());
    const std::optional<Point> pixel = workspace_.selection.pixel();
    if (!pixel)
        return;
    const Answers& answers = workspace_.analysis.answers();
    const Viewport view = Viewport{{}, 16, loupe_->size()}.anchored(
        pixelCentre(*pixel), QRectF(loupe_->rect()).center());
    ArtPainter(painter, view, view.rect(), workspace_.view().look).paintSprites(answers.scene());
    MarkPainter marks(painter, view, view.rect(), workspace_.view().marks);
    marks.paintPairs(*answers.findings, SpriteClusters(*answers.findings));
    marks.paintLines(*answers.findings);
    marks.paintCursor(*pixel);
}

} // namespace hitscope::gui
