#pragma once

#include <hitscope/paint/marks.h>

#include <QRect>

namespace hitscope {

struct ChartBar {
    int x = 0;
    double value = 0;
};

/// One bar for each stride or step.
struct Chart {
    QString title{};
    /// What x counts, such as "stride".
    QString xName{};
    /// Follows each value, such as "%".
    QString unit{};
    std::vector<ChartBar> bars{};
    QColor colour{};
    /// The x whose bar is bright and has its value written out, and the x whose label is circled.
    std::optional<int> highlighted{};
    std::optional<int> recommended{};
};

struct ChartColours {
    QColor ink = toColour(Mark::Name);
    QColor background = QColor(darkBackdrop);
};

/// Fills `area`, which should be at least 220 x 110.
void paintChart(QPainter& painter, const QRect& area, const Chart& chart,
                const ChartColours& colours = {});
/// The x of the bar whose column holds `position`, in the painter's coordinates.
std::optional<int> chartXAt(const QRect& area, const Chart& chart, double position);

} // namespace hitscope
