#pragma once

#include "invocation.h"

namespace hitscope::cli {

/// --cell, --margin and --spacing.
std::vector<Option> gridOptions();
std::optional<Grid> gridOption(const Invocation& invocation);

} // namespace hitscope::cli
