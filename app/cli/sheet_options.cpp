#include "sheet_options.h"

#include <hitscope/scene/limits.h>
#include <hitscope/scene/phrases.h>

namespace hitscope::cli {

std::vector<Option> gridOptions() {
    return {{"cell", "W,H", "cut the image into cells of this size, named 0, 1, … in reading order"},
            {"margin", "N", "the pixels above and left of the first cell"},
            {"spacing", "N", "the pixels between cells"}};
}

std::optional<Grid> gridOption(const Invocation& invocation) {
    const std::vector<int> cell = invocation.integers("cell", 2);
    if (cell.empty()) {
        for (const QString option : {"margin", "spacing"})
            if (invocation.has(option))
                Options::refuse(option, "this needs --cell");
        return std::nullopt;
    }
    if (std::min(cell[0], cell[1]) < 1 || std::max(cell[0], cell[1]) > limits::side)
        Options::refuse("cell", "each side must be within the limit of 1 to " + grouped(limits::side));
    return Grid{cell[0], cell[1], invocation.integer("margin", 0, limits::side).value_or(0),
                invocation.integer("spacing", 0, limits::side).value_or(0)};
}

} // namespace hitscope::cli
