#pragma once

#include <hitscope/paint/chart.h>
#include <hitscope/paint/viewport.h>

#include <functional>

/// What the studies' reports share. Pictures have text, so they need a QGuiApplication.
namespace hitscope {

struct LegendEntry {
    QColor colour{};
    QString text{};
    /// Shown in place of a patch of the colour.
    std::optional<Mark> symbol{};
};

/// On dark tags, in rows of `width`.
void paintLegend(QPainter& painter, const std::vector<LegendEntry>& legend, QPoint at, int width);

/// A picture as wide as the sheet, and one of two that stand side by side.
constexpr int fullPictureWidth = 1012;
constexpr int halfPictureWidth = 500;

/// A view of `area` as large as fits the width and a pleasant height.
Viewport fitStudyViewport(const Box& area, int width, int leastHeight = 120);
/// What `paint` draws in the view, under a caption and over a legend.
QImage renderCaptionedPicture(const QString& caption, const Viewport& view,
                              const std::vector<LegendEntry>& legend,
                              const std::function<void(QPainter&)>& paint);
QImage renderChart(const Chart& chart, int width);
/// The title, sentences and pictures as one picture, for export.
QImage renderStudySheet(const QString& title, const QStringList& sentences,
                        const std::vector<QImage>& pictures);

} // namespace hitscope
