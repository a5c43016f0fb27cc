#pragma once

#include <hitscope/motion/path.h>

namespace hitscope {

/// The longest step such that it, and every shorter one, lands in one of `runs` wherever the steps begin.
/// That is at least the longest run, and more when the steps cannot fit the gaps. The runs are in order.
double longestSafeStep(const std::vector<Span>& runs);

} // namespace hitscope
