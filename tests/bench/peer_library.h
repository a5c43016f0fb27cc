#pragma once

#include <QLibrary>

namespace hitscope::bench {

template <class Function>
bool resolve(QLibrary& library, const char* name, Function*& function) {
    function = reinterpret_cast<Function*>(library.resolve(name));
    return function != nullptr;
}

} // namespace hitscope::bench
