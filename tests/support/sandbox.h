#pragma once

#include <hitscope/base/problem.h>

#include <QImage>
#include <QTemporaryDir>

#include <functional>

namespace hitscope::test {

/// A folder that goes when the test ends.
class Sandbox {
public:
    QString path(const QString& name = {}) const;
    /// Each returns the file's path. Folders in `name` are made.
    QString write(const QString& name, const QByteArray& bytes) const;
    QString write(const QString& name, const QImage& image) const;

private:
    QTemporaryDir folder_;
};

/// Another name for a file: a symbolic link, or on Windows, where those need privileges, a hard
/// link.
bool linkFile(const QString& file, const QString& link);

/// The Python that has pygame, if there is one.
QString pygamePython();

struct ProgramRun {
    int status = -1;
    QByteArray out;
    QString err;
};

/// A crash gives the status -1.
ProgramRun runProgram(const QString& program, const QStringList& arguments);
ProgramRun runCli(const QStringList& arguments);

/// The value at a path such as "pairs/0/exact/area", as one line of JSON; empty when there is none.
QByteArray jsonAt(const QByteArray& document, const QString& path);

/// The text of the InputError that `action` throws; empty when it throws none.
QString catchRefusal(const std::function<void()>& action);

/// A file under resources/examples.
QString examplePath(const QString& name);
/// A file under HITSCOPE_CORPUS; empty when that is unset.
QString corpusPath(const QString& name);

} // namespace hitscope::test

#ifdef Q_OS_WIN
#define SKIP_ON_WINDOWS(need) QSKIP("It needs " need ".")
#else
#define SKIP_ON_WINDOWS(need)
#endif

/// Fails with both texts shown.
#define VERIFY_CONTAINS(text, part)                                                                \
    QVERIFY2(QString(text).contains(QString(part)),                                                \
             qPrintable(QString(part) + " is not in: " + QString(text)))
