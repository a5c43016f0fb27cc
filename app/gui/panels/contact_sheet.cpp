#include "contact_sheet.h"

#include "widgets/list_model.h"
#include "widgets/parts.h"

#include <hitscope/base/phrases.h>
#include <hitscope/paint/marks.h>
#include <hitscope/studies/audit/fault_picture.h>

#include <QPainter>
#include <QTimer>

namespace hitscope::gui {
namespace {

constexpr QSize cardPicture{144, 104};
constexpr int cardBand = 18;

bool isSameCard(const ContactSheet::Card& a, const ContactSheet::Card& b) {
    return a.finding != nullptr && b.finding != nullptr &&
           a.finding->title() == b.finding->title() &&
           a.finding->fault.kind == b.finding->fault.kind &&
           a.finding->fault.at == b.finding->fault.at;
}

} // namespace

ContactSheet::ContactSheet()
    : model_(new ListModel(this, {"Finding"},
                           [this](int row, int, int role) { return cell(row, role); })) {
    named(this, "contactSheet", "The findings of the audit, the worst first");
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setTextElideMode(Qt::ElideMiddle);
    setVerticalScrollMode(ScrollPerPixel);
    setIconSize(cardPicture + QSize(0, cardBand));
    setGridSize(iconSize() + QSize(10, 2 * fontMetrics().height() + 12));
    setModel(model_);
}

void ContactSheet::showCards(std::shared_ptr<const AuditReport> report, std::vector<Card> cards) {
    const Card before = current();
    const auto same =
        std::ranges::find_if(cards, [&](const Card& card) { return isSameCard(card, before); });
    const auto row = static_cast<int>(same != cards.end() ? same - cards.begin() : -1);
    pathsByFileName_.clear();
    for (const Card& card : cards)
        if (card.finding != nullptr)
            pathsByFileName_[QFileInfo(card.finding->file).fileName()] << card.finding->file;
    drawLane_.cancel();
    pendingRows_.clear();
    if (report != report_) {
        pictureCache_.clear();
        pictures_ = std::make_shared<FaultPictures>();
    }
    model_->refresh([&] {
        cards_ = std::move(cards);
        report_ = std::move(report);
        return static_cast<int>(cards_.size());
    });
    setCurrentIndex(model_->index(row, 0));
    viewport()->update();
}

ContactSheet::Card ContactSheet::current() const {
    const auto row = static_cast<std::size_t>(currentIndex().row());
    return row < cards_.size() ? cards_[row] : Card();
}

void ContactSheet::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    if (!cards_.empty())
        return;
    QPainter painter(viewport());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(
        viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
        report_ ? "No findings. The audit updates when you save a file in the folder."
                : "Frames and levels with collision problems are listed here, worst first.");
}

QVariant ContactSheet::cell(int row, int role) {
    const auto& [finding, unread] = cards_[row];
    const QString& path = finding != nullptr ? finding->file : unread->file;
    const QString fileName = path.section('/', -1);
    const bool isAmbiguous = pathsByFileName_.value(fileName).size() > 1;
    const QString file = isAmbiguous ? path.section('/', -2) : fileName;
    const QString description =
        finding != nullptr ? finding->title() + ": " + finding->describe() : unread->text();
    if (role == Qt::DisplayRole)
        return finding == nullptr || finding->title() == finding->file
                   ? printable(file)
                   : printable(file) + '\n' + printable(finding->frame);
    if (role == Qt::SizeHintRole)
        return gridSize() - QSize(4, 4);
    if (role == Qt::DecorationRole)
        return thumbnail(row);
    if (role == Qt::ToolTipRole)
        return escapeToolTip(description);
    if (role == Qt::AccessibleTextRole)
        return description;
    return {};
}

QPixmap ContactSheet::thumbnail(int row) {
    const ArtFinding* finding = cards_[row].finding;
    QPixmap card(iconSize() * devicePixelRatioF());
    card.setDevicePixelRatio(devicePixelRatioF());
    card.fill(darkBackdrop);
    QPainter painter(&card);
    painter.setFont(font());
    if (finding == nullptr || !finding->canBeShown()) {
        painter.setPen(toColour(Mark::Box));
        painter.drawText(QRect({4, cardBand}, cardPicture - QSize(8, 0)),
                         Qt::AlignCenter | Qt::TextWordWrap,
                         finding == nullptr ? "Cannot be read" : "Invalid shape");
    } else if (const QImage* picture = pictureCache_.object(finding)) {
        painter.drawImage(0, cardBand, *picture);
    } else {
        // The first row that lacks its picture schedules one job for all the rows of this repaint.
        const bool isFirstRequest = pendingRows_.empty();
        pendingRows_.insert(row);
        if (isFirstRequest)
            QTimer::singleShot(0, this, [this] { drawPendingRows(); });
    }
    const QRect band(0, 0, cardPicture.width(), cardBand);
    painter.fillRect(band,
                     toColour(finding != nullptr ? finding->fault.severity : Severity::Error));
    painter.setPen(QColor(darkBackdrop));
    painter.drawText(band.adjusted(5, 0, -5, 0), Qt::AlignVCenter | Qt::AlignRight,
                     finding != nullptr ? severityWord(finding->fault.severity) : "error");
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.drawText(band.adjusted(5, 0, -5, 0), Qt::AlignVCenter,
                     finding != nullptr ? finding->fault.kindWord() : "unread");
    if (finding != nullptr && finding->countPlaces() > 1) {
        const QString count = " ×" + grouped(finding->countPlaces()) + ' ';
        const QRect badge = painter.boundingRect(QRect({0, cardBand}, cardPicture),
                                                 Qt::AlignBottom | Qt::AlignRight, count);
        painter.fillRect(badge, toColour(finding->fault.severity));
        painter.drawText(badge, count);
    }
    return card;
}

void ContactSheet::drawPendingRows() {
    if (drawLane_.busy())
        return;
    std::vector<const ArtFinding*> findings;
    for (const int row : std::exchange(pendingRows_, {}))
        if (visualRect(model_->index(row, 0)).intersects(viewport()->rect()))
            findings.push_back(cards_[row].finding);
    if (findings.empty())
        return;
    drawLane_.submit(
        [findings, report = report_, pictures = pictures_,
         ratio = devicePixelRatioF()](const Progress& progress) {
            std::vector<QImage> images(findings.size());
            parallelFor(findings.size(), progress, [&](std::size_t index) {
                images[index] = pictures->picture(
                    *findings[index], report->audit->settings.threshold, cardPicture, ratio);
            });
            return images;
        },
        [this, findings](const std::vector<QImage>& images) {
            for (std::size_t index = 0; index < images.size(); ++index)
                pictureCache_.insert(findings[index], new QImage(images[index]));
            pendingRows_.clear();
            viewport()->update();
        });
}

} // namespace hitscope::gui
