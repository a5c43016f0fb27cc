#pragma once

#include <hitscope/base/problem.h>
#include <hitscope/base/progress.h>

namespace hitscope {

/// Runs `work`. Any exception except Cancelled is rethrown as an InputError, which names `file`
/// unless the exception already names a file.
template <typename Work>
auto withFileInErrors(const QString& file, const Work& work) {
    try {
        return work();
    } catch (const Cancelled&) {
        throw;
    } catch (...) {
        throw InputError(currentProblem(file));
    }
}

} // namespace hitscope
