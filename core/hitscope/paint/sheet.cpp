#include <hitscope/paint/sheet.h>

#include <QPainter>

namespace hitscope {
namespace {

constexpr int captionHeight = 30;
constexpr int legendRowHeight = 22;

QFont makeSheetFont(int pixels, bool bold = false) {
    QFont font;
    font.setPixelSize(pixels);
    font.setBold(bold);
    return font;
}

/// Flow layout: the top-left of each item in rows that wrap at `width`, and the total height.
std::pair<std::vector<QPoint>, int> layOutInRows(const std::vector<QSize>& sizes, int width,
                                                 QSize spacing) {
    std::vector<QPoint> places;
    QPoint next;
    int bottom = 0;
    for (const QSize size : sizes) {
        if (next.x() > 0 && next.x() + size.width() > width)
            next = {0, bottom + spacing.height()};
        places.push_back(next);
        bottom = std::max(bottom, next.y() + size.height());
        next.rx() += size.width() + spacing.width();
    }
    return {places, bottom};
}

QSize tagSize(const LegendEntry& entry) {
    return {30 + QFontMetrics(makeSheetFont(12)).horizontalAdvance(entry.text), legendRowHeight};
}

std::pair<std::vector<QPoint>, int> layOutLegend(const std::vector<LegendEntry>& legend,
                                                 int width) {
    std::vector<QSize> sizes;
    std::ranges::transform(legend, std::back_inserter(sizes), tagSize);
    return layOutInRows(sizes, width, {0, 0});
}

} // namespace

void paintLegend(QPainter& painter, const std::vector<LegendEntry>& legend, QPoint at, int width) {
    painter.setOpacity(1);
    painter.setFont(makeSheetFont(12));
    painter.setPen(toColour(Mark::Name));
    const std::vector<QPoint> places = layOutLegend(legend, width).first;
    for (std::size_t index = 0; const LegendEntry& entry : legend) {
        const QRect tag(at + places[index], tagSize(entry));
        ++index;
        painter.fillRect(tag, faded(darkBackdrop, 225));
        if (entry.symbol)
            paintSymbol(painter, *entry.symbol, tag.topLeft() + QPoint(11, 11));
        else
            painter.fillRect(tag.x() + 5, tag.y() + 5, 12, 12, entry.colour);
        painter.drawText(tag.adjusted(24, 0, 0, 0), Qt::AlignVCenter, entry.text);
    }
}

Viewport fitStudyViewport(const Box& area, int width, int leastHeight) {
    const QSize available(width - 24, std::min(width, 900) - 24);
    // Allow a zoom of 1.5, since a zoom of 1 could leave up to half the width empty.
    const bool halfStep =
        area.width * 1.5 <= available.width() && area.height * 1.5 <= available.height();
    const double zoom = std::max(Viewport::fitting(area, available, 24).zoom, halfStep ? 1.5 : 0);
    const QSize size(width, std::max(qRound(area.height * zoom) + 24, leastHeight));
    return Viewport{.zoom = zoom, .size = size}.anchored(
        {area.x + area.width / 2.0, area.y + area.height / 2.0},
        {size.width() / 2.0, size.height() / 2.0});
}

QImage renderCaptionedPicture(const QString& caption, const Viewport& view,
                              const std::vector<LegendEntry>& legend,
                              const std::function<void(QPainter&)>& paint) {
    const int textWidth = view.size.width() - 16;
    const int legendHeight = layOutLegend(legend, textWidth).second;

    QImage image(view.size + QSize(0, captionHeight + legendHeight + 8), QImage::Format_RGB32);
    image.fill(QColor(darkBackdrop));
    QPainter painter(&image);
    painter.setPen(toColour(Mark::Name));
    painter.setFont(makeSheetFont(12, true));
    painter.drawText(
        QRect(8, 0, textWidth, captionHeight), Qt::AlignVCenter,
        painter.fontMetrics().elidedText(caption.simplified(), Qt::ElideRight, textWidth));
    paintLegend(painter, legend, {8, captionHeight + view.size.height() + 4}, textWidth);
    painter.translate(0, captionHeight);
    painter.setClipRect(view.rect());
    paint(painter);
    return image;
}

QImage renderChart(const Chart& chart, int width) {
    QImage image(width, 210, QImage::Format_RGB32);
    QPainter painter(&image);
    paintChart(painter, image.rect(), chart);
    return image;
}

QImage renderStudySheet(const QString& title, const QStringList& sentences,
                        const std::vector<QImage>& pictures) {
    constexpr int margin = 16;
    constexpr int titleHeight = 30;
    std::vector<QSize> sizes;
    std::ranges::transform(pictures, std::back_inserter(sizes), &QImage::size);
    const int gutter = fullPictureWidth - 2 * halfPictureWidth;
    const auto [places, picturesHeight] = layOutInRows(sizes, fullPictureWidth, {gutter, gutter});
    const QString text = sentences.join('\n');
    const int textHeight = QFontMetrics(makeSheetFont(13))
                               .boundingRect({0, 0, fullPictureWidth, 0}, Qt::TextWordWrap, text)
                               .height();
    const QPoint picturesAt(margin, margin + titleHeight + textHeight + gutter);

    QImage image(fullPictureWidth + 2 * margin, picturesAt.y() + picturesHeight + margin,
                 QImage::Format_RGB32);
    image.fill(QColor(darkBackdrop).darker(160));
    QPainter painter(&image);
    painter.setPen(toColour(Mark::Name));
    painter.setFont(makeSheetFont(17, true));
    painter.drawText(
        QRect(margin, margin, fullPictureWidth, titleHeight), Qt::AlignTop,
        painter.fontMetrics().elidedText(title.simplified(), Qt::ElideRight, fullPictureWidth));
    painter.setFont(makeSheetFont(13));
    painter.drawText(QRect(margin, margin + titleHeight, fullPictureWidth, textHeight),
                     Qt::TextWordWrap, text);
    for (std::size_t index = 0; index < places.size(); ++index)
        painter.drawImage(picturesAt + places[index], pictures[index]);
    return image;
}

} // namespace hitscope
