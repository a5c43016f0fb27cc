#include <hitscope/studies/safe_step/safe_step_overlay.h>

#include <hitscope/paint/map_painter.h>
#include <hitscope/paint/mark_painter.h>

namespace hitscope {

void paintSafeStep(QPainter& painter, const Viewport& view, const SafeStep& safe) {
    if (!safe.witness)
        return;
    MarkPainter marks(painter, view, view.rect(),
                      MarkSet(everyMark).reset(static_cast<std::size_t>(Mark::Crop)));
    marks.paintLine(*safe.witness, {.first = safe.at, .reads = 2}, safe.step + 1);
    paintRing(painter, view.toView(pixelCentre(safe.at)),
              std::max(17.0, (safe.step + 3) * view.zoom), toColour(Mark::Miss));
}

} // namespace hitscope
