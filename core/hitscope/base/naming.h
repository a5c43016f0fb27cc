#pragma once

#include <hitscope/base/problem.h>
#include <hitscope/base/progress.h>

namespace hitscope {

/// Runs `work`. Whatever it throws, but for Cancelled, becomes an InputError that names `file` or a
/// file of its own.
template <typename Work>
auto naming(const QString& file, const Work& work) {
    try {
        return work();
    } catch (const Cancelled&) {
        throw;
    } catch (...) {
        throw InputError(currentProblem(file));
    }
}

} // namespace hitscope
