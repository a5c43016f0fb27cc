#pragma once

#include "driver/window_driver.h"
#include "section.h"

namespace hitscope::bench {

/// From sending the input to the painted frame that holds its answers, on the clock.
void addLatency(Run& run, const std::string& name, test::WindowDriver& user, int count,
                const std::function<void(int)>& input);

} // namespace hitscope::bench
