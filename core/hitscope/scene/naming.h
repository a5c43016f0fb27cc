#pragma once

#include <hitscope/scene/problem.h>

namespace hitscope {

/// Runs `work`, and puts `file` into an InputError of its that names none.
template <typename Work>
auto naming(const QString& file, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        const Problem& problem = error.problem();
        throw InputError(problem.file.isEmpty() ? file : problem.file, problem.place, problem.cause);
    }
}

} // namespace hitscope
