#pragma once

#include <hitscope/paint/viewport.h>
#include <hitscope/studies/safe_step/safe_step.h>

class QPainter;

namespace hitscope {

/// The jump that limits the step, and a ring round the wall that it crosses.
void paintSafeStep(QPainter& painter, const Viewport& view, const SafeStep& safe);

} // namespace hitscope
