#include <hitscope/studies/visibility/visibility_overlay.h>

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>

namespace hitscope {
namespace {

constexpr QRgb unseenShade = 0xaa04050a;

} // namespace

Chart leakChart(const VisibilityStudy& study, std::optional<int> safeStep) {
    Chart chart{.title = "Leak",
                .xName = "step",
                .unit = " px",
                .colour = colourOf(Mark::Miss),
                .highlighted = study.step,
                .recommended = safeStep};
    for (const StepLeak& at : study.chart)
        chart.bars.push_back({at.step, static_cast<double>(at.leaked)});
    return chart;
}

void paintVisibility(QPainter& painter, const Viewport& view, const VisibilityStudy& study) {
    const std::vector<LegendEntry> legend = visibilityLegend();
    paintBits(painter, view, study.field.visible, study.field.area.topLeft(), legend[0].colour);
    paintBits(painter, view, study.leaked, study.field.area.topLeft(), legend[1].colour);
}

std::vector<LegendEntry> visibilityLegend() {
    return {{faded(colourOf(Mark::Sample), 85), "Seen"},
            {faded(colourOf(Mark::Miss), 190), "The game sees it through a wall"}};
}

void paintWatch(QPainter& painter, const Viewport& view, const Watch& watch) {
    paintBits(painter, view, watch.unseen, watch.area.topLeft(), QColor::fromRgba(unseenShade));
    for (const VisibleField& field : watch.fields)
        paintBits(painter, view, field.visible, field.area.topLeft(),
                  faded(pieceColour(field.viewer.index), 95));
}

std::vector<LegendEntry> watchLegend(const PreparedScene& scene, const Watch& watch) {
    constexpr std::size_t mostNamed = 12;
    std::vector<LegendEntry> legend;
    for (const VisibleField& field :
         std::span(watch.fields).first(std::min(watch.fields.size(), mostNamed)))
        legend.push_back({pieceColour(field.viewer.index), scene.idOf(field.viewer)});
    legend.push_back({QColor(58, 60, 66), "Seen by none"});
    return legend;
}

} // namespace hitscope
