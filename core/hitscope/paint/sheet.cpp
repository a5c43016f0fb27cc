#include <hitscope/paint/sheet.h>

#include <QPainter>

namespace hitscope {
namespace {

constexpr int captionHeight = 30;
constexpr int legendRowHeight = 22;

QFont fontOf(int pixels, bool bold = false) {
    QFont font;
    font.setPixelSize(pixels);
    font.setBold(bold);
    return font;
}

/// The top-left of each item when they run on in rows of `width`, and the height that they take.
std::pair<std::vector<QPoint>, int> flowed(const std::vector<QSize>& sizes, int width, QSize spacing) {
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

} // namespace

Viewport studyViewport(const Box& area, int width, int leastHeight) {
    const QSize room(width - 24, std::min(width, 900) - 24);
    // Between one and two times, whole steps alone would leave up to half the width empty.
    const bool halfStep = area.width * 1.5 <= room.width() && area.height * 1.5 <= room.height();
    const double zoom = std::max(Viewport::fitting(area, room, 24).zoom, halfStep ? 1.5 : 0);
    const QSize size(width, std::max(qRound(area.height * zoom) + 24, leastHeight));
    return Viewport{.zoom = zoom, .size = size}.anchored({area.x + area.width / 2.0, area.y + area.height / 2.0},
                                                         {size.width() / 2.0, size.height() / 2.0});
}

QImage captionedPicture(const QString& caption, const Viewport& view, const std::vector<LegendEntry>& legend,
                        const std::function<void(QPainter&)>& paint) {
    const int textWidth = view.size.width() - 16;
    std::vector<QSize> sizes;
    sizes.reserve(legend.size());
    for (const LegendEntry& entry : legend)
        sizes.emplace_back(22 + QFontMetrics(fontOf(12)).horizontalAdvance(entry.text), legendRowHeight);
    const auto [places, legendHeight] = flowed(sizes, textWidth, {18, 0});

    QImage image(view.size + QSize(0, captionHeight + legendHeight + 8), QImage::Format_RGB32);
    image.fill(QColor(darkBackdrop));
    QPainter painter(&image);
    painter.setPen(colourOf(Mark::Name));
    painter.setFont(fontOf(12, true));
    painter.drawText(QRect(8, 0, textWidth, captionHeight), Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(caption.simplified(), Qt::ElideRight, textWidth));
    painter.setFont(fontOf(12));
    for (std::size_t index = 0; index < legend.size(); ++index) {
        const QPoint at = places[index] + QPoint(8, captionHeight + view.size.height() + 4);
        if (legend[index].symbol)
            paintSymbol(painter, *legend[index].symbol, at + QPoint(8, 11));
        else
            painter.fillRect(QRect(at + QPoint(2, 5), QSize(12, 12)), legend[index].colour);
        painter.drawText(QRect(at + QPoint(22, 0), sizes[index]), Qt::AlignVCenter, legend[index].text);
    }
    painter.translate(0, captionHeight);
    painter.setClipRect(view.rect());
    paint(painter);
    return image;
}

QImage chartPicture(const Chart& chart, int width) {
    QImage image(width, 210, QImage::Format_RGB32);
    QPainter painter(&image);
    paintChart(painter, image.rect(), chart);
    return image;
}

QColor tintOf(Mark mark, int alpha) {
    QColor colour = colourOf(mark);
    colour.setAlpha(alpha);
    return colour;
}

QImage studySheet(const QString& title, const QStringList& sentences, const std::vector<QImage>& pictures) {
    constexpr int margin = 16;
    constexpr int titleHeight = 30;
    std::vector<QSize> sizes;
    sizes.reserve(pictures.size());
    for (const QImage& picture : pictures)
        sizes.push_back(picture.size());
    const int gutter = fullPictureWidth - 2 * halfPictureWidth;
    const auto [places, picturesHeight] = flowed(sizes, fullPictureWidth, {gutter, gutter});
    const QString text = sentences.join('\n');
    const int textHeight =
        QFontMetrics(fontOf(13)).boundingRect({0, 0, fullPictureWidth, 0}, Qt::TextWordWrap, text).height();
    const QPoint picturesAt(margin, margin + titleHeight + textHeight + gutter);

    QImage image(fullPictureWidth + 2 * margin, picturesAt.y() + picturesHeight + margin, QImage::Format_RGB32);
    image.fill(QColor(darkBackdrop).darker(160));
    QPainter painter(&image);
    painter.setPen(colourOf(Mark::Name));
    painter.setFont(fontOf(17, true));
    painter.drawText(QRect(margin, margin, fullPictureWidth, titleHeight), Qt::AlignTop,
                     painter.fontMetrics().elidedText(title.simplified(), Qt::ElideRight, fullPictureWidth));
    painter.setFont(fontOf(13));
    painter.drawText(QRect(margin, margin + titleHeight, fullPictureWidth, textHeight), Qt::TextWordWrap, text);
    for (std::size_t index = 0; index < places.size(); ++index)
        painter.drawImage(picturesAt + places[index], pictures[index]);
    return image;
}

} // namespace hitscope
