#include "targets.h"

#include <QGuiApplication>

namespace {

std::optional<hitscope::test::FuzzTarget> target;

} // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    using hitscope::test::FuzzTarget;
    const QString name = qEnvironmentVariable("HITSCOPE_FUZZ_TARGET");
    if (!FuzzTarget::names().contains(name))
        qFatal("Set HITSCOPE_FUZZ_TARGET to one of: %s",
               qPrintable(FuzzTarget::names().join(", ")));
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Qt's image plugins complain of nearly every input.
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    // libFuzzer ends with exit(), by which time Qt's own statics have gone, so this is never
    // destroyed.
    [[maybe_unused]] static const auto* const application = new QGuiApplication(*argc, *argv);
    target.emplace(name);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    target->accepts(QByteArray(data, static_cast<qsizetype>(size)));
    return 0;
}
