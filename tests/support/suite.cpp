#include "suite.h"

#include <QFileInfo>
#include <QTest>

#include <map>

namespace hitscope::test {
namespace {

std::map<QString, SuiteFactory>& suites() {
    static std::map<QString, SuiteFactory> all;
    return all;
}

} // namespace

bool registerSuite(const char* sourceFile, SuiteFactory make) noexcept {
    return suites().emplace(QFileInfo(sourceFile).baseName(), make).second;
}

int runSuites(QStringList arguments) {
    const QString only =
        arguments.size() > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
    if (!only.isEmpty() && !suites().contains(only)) {
        qCritical("There is no suite called %s", qPrintable(only));
        return 2;
    }
    int failures = 0;
    for (const auto& [name, make] : suites())
        if (only.isEmpty() || only == name)
            failures += QTest::qExec(make().get(), arguments);
    return failures == 0 ? 0 : 1;
}

} // namespace hitscope::test
