#pragma once

#include <QObject>

#include <memory>

namespace hitscope::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(const char* sourceFile, SuiteFactory make) noexcept;

/// Runs the suite that the first argument names, or all of them. Other arguments go to QtTest.
int runSuites(QStringList arguments);

} // namespace hitscope::test

/// Registers a QtTest class under the name of its source file, without the extension.
#define HITSCOPE_SUITE(Class)                                                                      \
    [[maybe_unused]] static const bool registered##Class = hitscope::test::registerSuite(          \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
