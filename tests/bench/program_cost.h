#pragma once

#include "section.h"

#include <QStringList>

namespace hitscope::bench {

struct ProgramCost {
    double seconds = 1e9;
    double megabytes = 0;
};

/// The best of some runs. The peak memory is the kernel's high-water mark, read while the program
/// runs, on Linux.
ProgramCost measureCost(Run& run, const QString& program, const QStringList& arguments,
                        int rounds = 5);

} // namespace hitscope::bench
