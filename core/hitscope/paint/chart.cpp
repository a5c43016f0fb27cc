#include <hitscope/paint/chart.h>

#include <hitscope/base/phrases.h>

#include <QPainter>

namespace hitscope {
namespace {

QRectF computePlotRect(const QRect& area) {
    return area.adjusted(44, 32, -8, -24);
}

/// 1, 2 or 5 times a power of ten, so that four of them reach `highest`.
double computeGridSpacing(double highest) {
    const double minSpacing = highest > 0 ? highest / 4 : 1;
    const double power = std::pow(10, std::floor(std::log10(minSpacing)));
    if (minSpacing <= power)
        return power;
    if (minSpacing <= 2 * power)
        return power * 2;
    if (minSpacing <= 5 * power)
        return power * 5;
    return power * 10;
}

QString formatAxisNumber(double value) {
    if (value >= 1e6)
        return decimal(value / 1e6, 1) + 'M';
    if (value >= 1e3)
        return decimal(value / 1e3, 1) + 'k';
    return decimal(value, 3);
}

/// How many bars apart the labels are, when the bars are `pitch` pixels apart.
int computeLabelInterval(double pitch, int labelWidth) {
    constexpr int gap = 4;
    int interval = 1;
    while (interval * pitch < labelWidth + gap)
        interval *= 2;
    return interval;
}

/// Returns the value at the top of the plot.
double paintGrid(QPainter& painter, const QRectF& plot, const Chart& chart, QColor ink) {
    const double highest = std::ranges::max(chart.bars, {}, &ChartBar::value).value;
    const bool whole = std::ranges::all_of(
        chart.bars, [](ChartBar bar) { return bar.value == std::floor(bar.value); });
    const double spacing = std::max(computeGridSpacing(highest), whole ? 1.0 : 0.001);
    const int lines = std::max(static_cast<int>(std::ceil(highest / spacing)), 1);
    painter.setPen(faded(ink, 175));
    for (int line = 0; line <= lines; ++line) {
        const double y = std::round(plot.bottom() - plot.height() * line / lines);
        painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), faded(ink, line == 0 ? 120 : 30));
        if (plot.height() / lines >= 13 || line % lines == 0)
            painter.drawText(QRectF(plot.left() - 44, y - 8, 39, 16),
                             Qt::AlignRight | Qt::AlignVCenter,
                             formatAxisNumber(line * spacing) + (chart.unit == "%" ? "%" : ""));
    }
    return lines * spacing;
}

void paintHeading(QPainter& painter, const QRect& line, const Chart& chart, QColor ink) {
    QString reading = "by " + chart.xName;
    if (const auto bar = std::ranges::find(chart.bars, chart.highlighted, &ChartBar::x);
        bar != chart.bars.end())
        reading =
            QString("%1 %2: %3%4")
                .arg(chart.xName, QString::number(bar->x),
                     bar->value >= 100 ? grouped(std::llround(bar->value)) : decimal(bar->value),
                     chart.unit);
    painter.setPen(ink);
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, reading);
    const int titleWidth = line.width() - painter.fontMetrics().horizontalAdvance(reading) - 10;
    QFont font = painter.font();
    font.setBold(true);
    painter.setFont(font);
    painter.drawText(line, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(chart.title, Qt::ElideRight, titleWidth));
}

} // namespace

void paintChart(QPainter& painter, const QRect& area, const Chart& chart,
                const ChartColours& colours) {
    painter.fillRect(area, colours.background);
    const QRectF plot = computePlotRect(area);
    if (chart.bars.empty() || plot.isEmpty())
        return;
    painter.save();
    painter.setClipRect(area, Qt::IntersectClip);
    QFont font = painter.font();
    font.setPixelSize(11);
    font.setBold(false);
    painter.setFont(font);
    const double top = paintGrid(painter, plot, chart, colours.ink);
    // The marks' colours are made for a dark ground.
    const bool light = colours.background.lightness() > 128;
    const QColor fill = light ? chart.colour.darker(140) : chart.colour;
    const int count = static_cast<int>(chart.bars.size());
    const double pitch = plot.width() / count;
    const auto isMarked = [&](const ChartBar& bar) {
        return bar.x == chart.highlighted || bar.x == chart.recommended;
    };
    const int widestLabel =
        painter.fontMetrics().horizontalAdvance(QString::number(chart.bars.back().x));
    const int labelEvery = computeLabelInterval(pitch, widestLabel);
    for (int index = 0; index < count; ++index) {
        const ChartBar& bar = chart.bars[index];
        const bool isHighlighted = bar.x == chart.highlighted;
        const double left = std::round(plot.left() + index * pitch);
        const QRectF column(left, plot.top(), std::round(plot.left() + (index + 1) * pitch) - left,
                            plot.height());
        if (isHighlighted)
            painter.fillRect(column, faded(colours.ink, 24));
        // A value above zero is at least 2 px high, so that it can be told from zero.
        const double height =
            bar.value > 0 ? std::max(std::round(plot.height() * bar.value / top), 2.0) : 0;
        const double inset = std::floor(pitch / 7);
        painter.fillRect(column.adjusted(inset + 1, plot.height() - height, -inset, 0),
                         faded(fill, isHighlighted ? 255 : 165));

        const bool isNearMarkedBar = std::ranges::any_of(chart.bars, [&](const ChartBar& other) {
            return isMarked(other) && std::abs(&other - &bar) < labelEvery;
        });
        const QRectF label(column.center().x() - 20, plot.bottom() + 4, 40, 17);
        painter.setPen(faded(colours.ink, isMarked(bar) ? 255 : 175));
        if (isMarked(bar) || (!isNearMarkedBar && (index + chart.bars.front().x) % labelEvery == 0))
            painter.drawText(label, Qt::AlignCenter, QString::number(bar.x));
        if (bar.x == chart.recommended) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(QPen(toColour(Mark::Hit).darker(light ? 160 : 100), 1.5));
            painter.setBrush(Qt::NoBrush);
            painter.drawEllipse(label.center(), 9, 9);
            painter.setRenderHint(QPainter::Antialiasing, false);
        }
    }
    paintHeading(painter, {area.x() + 8, area.y() + 4, area.width() - 16, 20}, chart, colours.ink);
    painter.restore();
}

std::optional<int> chartXAt(const QRect& area, const Chart& chart, double position) {
    const QRectF plot = computePlotRect(area);
    const double fraction = (position - plot.left()) / plot.width();
    if (chart.bars.empty() || !(fraction >= 0 && fraction < 1))
        return std::nullopt;
    return chart.bars[static_cast<std::size_t>(fraction * static_cast<double>(chart.bars.size()))]
        .x;
}

} // namespace hitscope
