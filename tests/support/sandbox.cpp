#include "sandbox.h"

#include <hitscope/formats/image/images.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>

#include <QProcess>
#include <QSaveFile>

namespace hitscope::test {

QString Sandbox::path(const QString& name) const {
    return name.isEmpty() ? folder_.path() : folder_.filePath(name);
}

QString Sandbox::write(const QString& name, const QByteArray& bytes) const {
    QDir().mkpath(QFileInfo(path(name)).absolutePath());
    // As another program would.
    QSaveFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit())
        throw std::runtime_error("A test's file could not be written: " + name.toStdString());
    return path(name);
}

QString Sandbox::write(const QString& name, const QImage& image) const {
    return write(name, encodePng(image));
}

bool linkFile(const QString& file, const QString& link) {
#ifdef Q_OS_WIN
    std::filesystem::create_hard_link(file.toStdWString(), link.toStdWString());
    return true;
#else
    return QFile::link(file, link);
#endif
}

QString pygamePython() {
#ifdef Q_OS_WIN
    const QString usual;
#else
    const QString usual = "/usr/bin/python3";
#endif
    return qEnvironmentVariable("HITSCOPE_PYGAME_PYTHON", usual);
}

ProgramRun runProgram(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    const bool ended =
        process.waitForFinished(600'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

ProgramRun runCli(const QStringList& arguments) {
    return runProgram(HITSCOPE_BIN_DIR "/hitscope-cli", arguments);
}

QByteArray jsonAt(const QByteArray& document, const QString& path) {
    const JsonFile file = parseJson(document, "output");
    const Json::json_pointer pointer(
        (path.startsWith('/') || path.isEmpty() ? path : '/' + path).toStdString());
    if (!file.root->contains(pointer))
        return {};
    QByteArray text;
    appendJson(text, file.root->at(pointer));
    return text;
}

QString catchRefusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.problem().text();
    }
    return {};
}

QString examplePath(const QString& name) {
    return HITSCOPE_SOURCE_DIR "/resources/examples/" + name;
}

QString corpusPath(const QString& name) {
    const QString corpus = qEnvironmentVariable("HITSCOPE_CORPUS");
    return corpus.isEmpty() ? QString() : corpus + '/' + name;
}

} // namespace hitscope::test
