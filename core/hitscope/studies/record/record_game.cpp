#include <hitscope/studies/record/record_game.h>

#include <hitscope/base/phrases.h>

#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

namespace hitscope {
namespace {

constexpr int millisecondsBetweenWrites = 250;

/// A recorder writes 0.hitlog, 1.hitlog and so on. Each is removed once it is read, so that a long
/// game does not fill the disk.
class LogFollower {
public:
    explicit LogFollower(QString folder) : folder_(std::move(folder)) {}

    /// Returns whether there was anything new.
    bool feed(Recording& recording) {
        bool hasRead = false;
        while (!recording.isFull()) {
            // Asked first, since the file is complete only if the next was there before the read.
            const bool hasNext = QFileInfo::exists(makePath(number_ + 1));
            QFile file(makePath(number_));
            const QByteArray bytes = file.open(QIODevice::ReadOnly) && file.seek(offset_)
                                         ? file.read(1 << 20)
                                         : QByteArray();
            if (!bytes.isEmpty()) {
                offset_ += bytes.size();
                recording.feed(bytes);
                hasRead = true;
            } else if (hasNext) {
                file.remove();
                ++number_;
                offset_ = 0;
            } else {
                break;
            }
        }
        return hasRead;
    }

private:
    QString makePath(int number) const {
        return folder_ + '/' + QString::number(number) + ".hitlog";
    }

    QString folder_;
    int number_ = 0;
    qint64 offset_ = 0;
};

void endGame(QProcess& process) {
    process.terminate();
    if (!process.waitForFinished(1000)) {
        process.kill();
        process.waitForFinished();
    }
}

/// Empty for a game that ended by itself and without an error.
QString describeGameFailure(const QProcess& process, const QByteArray& lastOutput) {
    if (process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0)
        return {};
    if (process.exitStatus() == QProcess::CrashExit)
        return "the game crashed or was killed";
    const QString lastLine = QString::fromUtf8(lastOutput).trimmed().section('\n', -1).trimmed();
    return QString("the game ended with status %1").arg(process.exitCode()) +
           (lastLine.isEmpty() ? "" : " (" + lastLine + ')');
}

RecordingSummary runGame(const GameChoice& game, const RecordingOptions& options,
                         const RecordingListener& listener, const Progress& progress) {
    const QTemporaryDir scratch;
    if (!scratch.isValid())
        throw InputError(game.path, {},
                         "no temporary folder could be made for it: " + scratch.errorString());
    GameCommand command = prepareGameCommand(game, scratch.path(), progress);
    command.environment.insert("HITSCOPE_LOG", scratch.path());
    command.environment.insert("HITSCOPE_TICKS", QString::number(options.ticks.value_or(0)));

    QProcess process;
    const auto endOnError = qScopeGuard([&] {
        if (process.state() != QProcess::NotRunning)
            endGame(process);
    });
    process.setProcessEnvironment(command.environment);
    process.setWorkingDirectory(command.workingFolder);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setInputChannelMode(QProcess::ForwardedInputChannel);
    process.start(command.program, command.arguments);
    if (!process.waitForStarted())
        throw InputError(command.program, {}, "it could not be started: " + process.errorString());

    Recording recording(game.path, options);
    LogFollower log(scratch.path());
    QByteArray lastOutput;
    bool wasStopped = false;
    for (bool isRunning = true; isRunning;) {
        isRunning = !process.waitForFinished(millisecondsBetweenWrites);
        wasStopped = progress.stop != nullptr && *progress.stop;
        if (wasStopped && isRunning) {
            endGame(process);
            isRunning = false;
        }
        const QByteArray output = process.readAll();
        listener.gamePrinted(output);
        lastOutput = (lastOutput + output).right(1000);
        if (isRunning && log.feed(recording))
            if (const RecordingSummary summary = recording.write(false); !summary.scenes.empty())
                listener.updated(summary);
    }
    while (log.feed(recording))
        recording.write(false);
    RecordingSummary summary = recording.write(true);
    const QString failure = wasStopped ? QString() : describeGameFailure(process, lastOutput);
    if (summary.scenes.empty()) {
        const QString wanted = classifyGame(game.path) == GameKind::Pygame
                                   ? "showed no object that has a rect"
                                   : "had no body, area or tile map";
        throw InputError(game.path, {},
                         "nothing was recorded: " +
                             (failure.isEmpty() ? "the game " + wanted : failure));
    }
    if (!failure.isEmpty())
        summary.problems.push_back(
            {Severity::Warning, game.path, {}, failure + "; what came before is kept"});
    return summary;
}

} // namespace

RecordingSummary recordGame(const GameChoice& game, const RecordingOptions& options,
                            const RecordingListener& listener, const Progress& progress) {
    if (QFileInfo(options.folder).isFile())
        throw InputError(options.folder, {}, "this is a file, and a recording needs a folder");
    try {
        return classifyGame(game.path) == GameKind::SavedLog
                   ? convertGameLog(game.path, options, progress)
                   : runGame(game, options, listener, progress);
    } catch (const Cancelled&) {
        throw InputError(game.path, {}, "it was stopped before it was recorded");
    }
}

QStringList describeRecording(const RecordingSummary& summary) {
    QStringList lines{QString("Recorded ticks %1 to %2: %3 and %4, of %5.")
                          .arg(QString::number(summary.firstTick),
                               QString::number(summary.lastTick), counted(summary.rows, "row"),
                               counted(summary.hits, "hit"), listFirstFew(summary.kinds))};
    for (const RecordedSceneFile& scene : summary.scenes) {
        QStringList pairs;
        for (const auto& [a, b] : scene.pairs)
            pairs << a + " against " + b;
        if (!pairs.isEmpty())
            lines << QString("The game tests %1%2. That is %3.")
                         .arg(listFirstFew(pairs), scene.test.isEmpty() ? "" : " by " + scene.test,
                              QFileInfo(scene.path).fileName());
    }
    return lines;
}

} // namespace hitscope
