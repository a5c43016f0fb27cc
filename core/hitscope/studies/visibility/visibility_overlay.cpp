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
                .colour = toColour(Mark::Miss),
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
    return {{faded(toColour(Mark::Sample), 112), "Visible"},
            {faded(toColour(Mark::Miss), 190), "Seen through a wall"}};
}

void paintSightCoverage(QPainter& painter, const Viewport& view, const SightCoverage& coverage) {
    paintBits(painter, view, coverage.unseen, coverage.area.topLeft(),
              QColor::fromRgba(unseenShade));
    for (const VisibleField& field : coverage.fields)
        paintBits(painter, view, field.visible, field.area.topLeft(),
                  faded(pieceColour(field.viewer.index), 112));
}

std::vector<LegendEntry> coverageLegend(const PreparedScene& scene, const SightCoverage& coverage) {
    constexpr std::size_t maxNamed = 12;
    std::vector<LegendEntry> legend;
    for (const VisibleField& field :
         std::span(coverage.fields).first(std::min(coverage.fields.size(), maxNamed)))
        legend.push_back({pieceColour(field.viewer.index), scene.objectId(field.viewer)});
    legend.push_back({QColor(58, 60, 66), "Seen by none"});
    return legend;
}

} // namespace hitscope
