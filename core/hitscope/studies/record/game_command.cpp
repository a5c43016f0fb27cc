#include <hitscope/studies/record/game_command.h>

#include <hitscope/formats/format.h>
#include <hitscope/formats/godot/export/syntax.h>
#include <hitscope/formats/godot/project.h>
#include <hitscope/io/files.h>

#include <recorder_assets.h>

#include <QDir>
#include <QDirIterator>
#include <QProcess>
#include <QStandardPaths>

namespace hitscope {
namespace {

bool hasDisplay() {
#if defined(Q_OS_WIN) || defined(Q_OS_MACOS)
    return true;
#else
    return !qEnvironmentVariableIsEmpty("DISPLAY") ||
           !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
#endif
}

/// What the program prints; nothing when it cannot be started, or has not ended in time.
std::optional<QByteArray> askProgram(const QString& program, const QStringList& arguments,
                                     int seconds, const Progress& progress) {
    QProcess process;
    process.setStandardErrorFile(QProcess::nullDevice());
    process.start(program, arguments);
    if (!process.waitForStarted())
        return std::nullopt;
    for (int tenth = 0; tenth < 10 * seconds; ++tenth) {
        if (process.waitForFinished(100))
            return process.readAllStandardOutput();
        progress.check();
    }
    return std::nullopt;
}

/// The program that the user named, or else each of these names in each folder of PATH.
QStringList listPrograms(const QString& chosen, QStringList folders, const QStringList& names) {
    if (!chosen.isEmpty()) {
        const QString path = QFileInfo(chosen).isFile() ? QFileInfo(chosen).absoluteFilePath()
                                                        : QStandardPaths::findExecutable(chosen);
        if (!QFileInfo(path).isExecutable())
            throw InputError(chosen, {}, "there is no such program");
        return {path};
    }
    folders += qEnvironmentVariable("PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts);
    QStringList programs;
    for (const QString& name : names)
        for (const QString& folder : folders)
            programs << QStandardPaths::findExecutable(name, {folder});
    programs.removeAll(QString());
    programs.removeDuplicates();
    return programs;
}

QString writeRecorder(const QString& scratch, const char* name, const QByteArray& text) {
    const QString path = scratch + '/' + name;
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(text) < 0)
        throw InputError(path, {}, "it could not be written: " + file.errorString());
    return path;
}

GameCommand preparePygame(const GameChoice& game, const QString& scratch,
                          const Progress& progress) {
    const QFileInfo script(game.path);
    QStringList environments;
    for (const char* folder : {"/.venv", "/venv", "/../.venv", "/../venv"})
        environments << script.absolutePath() + folder + "/bin"
                     << script.absolutePath() + folder + "/Scripts";
    const QStringList programs =
        listPrograms(game.program, environments, {"python3", "python", "py"});
    const auto python = std::ranges::find_if(programs, [&](const QString& program) {
        const QString question = "import importlib.util as u; print(bool(u.find_spec('pygame')))";
        return askProgram(program, {"-c", question}, 20, progress).value_or("").contains("True");
    });
    if (python == programs.end())
        throw InputError(game.program.isEmpty() ? game.path : game.program, {},
                         game.program.isEmpty()
                             ? "no Python with pygame was found; name the one that runs the game"
                             : "this is no Python that has pygame");
    GameCommand command{
        *python,
        {writeRecorder(scratch, "pygame_recorder.py", pygameRecorder), script.absoluteFilePath()},
        game.workingFolder.isEmpty() ? script.absolutePath() : game.workingFolder,
        QProcessEnvironment::systemEnvironment()};
    command.environment.insert("PYTHONDONTWRITEBYTECODE", "1");
    // On Windows a pipe would get an encoding in which printing most of Unicode ends the game.
    command.environment.insert("PYTHONIOENCODING", "utf-8");
    for (const char* driver : {"SDL_VIDEODRIVER", "SDL_AUDIODRIVER"})
        if (!hasDisplay() && !command.environment.contains(driver))
            command.environment.insert(driver, "dummy");
    return command;
}

QString findGodot(const GameChoice& game, int version, const Progress& progress) {
    const QString number = QString::number(version);
    QStringList names{"godot" + number, "godot", "Godot"};
    names.insert(hasDisplay() ? names.size() : 0, "godot" + number + "-server");
    for (const QString& program : listPrograms(game.program, {}, names)) {
        const QString answer = askProgram(program, {"--version"}, 60, progress).value_or("");
        if (answer.trimmed().section('\n', -1).startsWith(number + '.'))
            return program;
    }
    if (!game.program.isEmpty())
        throw InputError(game.program, {},
                         "this is not Godot " + number + ", which the project is for");
    throw InputError(game.path, {},
                     "no Godot " + number + " was found; name the program that runs the project");
}

/// Importing writes into a project, so it is done in a copy.
QString importCopy(const QString& project, const QString& godot, int version,
                   const QString& scratch, const Progress& progress) {
    const QDir copy(scratch + "/project");
    for (QDirIterator files(project, QDir::Files | QDir::Hidden,
                            QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
         files.hasNext();) {
        progress.check();
        const QString relative = QDir(project).relativeFilePath(files.next());
        if (relative.startsWith('.'))
            continue;
        const QString target = copy.filePath(relative);
        if (!copy.mkpath(QFileInfo(target).path()) || !QFile::copy(files.filePath(), target))
            throw InputError(files.filePath(), {}, "it could not be copied for Godot to import");
        QFile::setPermissions(target, QFile::permissions(target) | QFile::WriteOwner);
    }
    QStringList arguments{"--path", copy.path(), "--headless", "--import"};
    // Godot 3 waits for its import only before an export, which here then fails for want of a
    // preset.
    if (version == 3)
        arguments = QStringList{"--path",        copy.path(), "--no-window",
                                "--export-pack", "none",      scratch + "/none.pck"};
    if (!askProgram(godot, arguments, 600, progress))
        throw InputError(project, {},
                         "Godot did not finish importing it; open it once in Godot's editor");
    return copy.path();
}

/// Godot would run on for ever after an error in the script.
constexpr auto godot4Starter = R"(extends SceneTree
func _initialize() -> void:
	var recorder: GDScript = load(OS.get_environment("HITSCOPE_LOG") + "/recorder.gd")
	if recorder != null and recorder.can_instantiate():
		recorder.new().start(self)
	else:
		quit(1)
)";

/// A scene that inherits the game's own, and holds the recorder.
QByteArray makeGodot3Starter(const QString& scene, const QString& recorder) {
    return QString(R"([gd_scene format=2]
[ext_resource path=%1 type="PackedScene" id=1]
[ext_resource path=%2 type="Script" id=2]
[sub_resource type="Resource" id=1]
resource_local_to_scene = true
script = ExtResource( 2 )
[node name="Main" instance=ExtResource( 1 )]
hitscope = SubResource( 1 )
)")
        .arg(QString(godot::quoteText(scene)), QString(godot::quoteText(recorder)))
        .toUtf8();
}

GameCommand prepareGodot(const GameChoice& game, const QString& scratch, const Progress& progress) {
    const QFileInfo chosen(game.path);
    ReadContext reading;
    godot::Project project(chosen.isDir() ? chosen.absoluteFilePath() + "/project.godot"
                                          : chosen.absoluteFilePath(),
                           reading);
    const QString scene =
        chosen.suffix().endsWith("scn") ? chosen.absoluteFilePath() : project.mainScene();
    if (scene.isEmpty())
        throw InputError(game.path, {},
                         "the project has no main scene; record one of its scenes instead");
    const int version = project.version();
    const QString godot = findGodot(game, version, progress);
    const bool isImported =
        QFileInfo::exists(project.folder() + (version == 3 ? "/.import" : "/.godot/imported"));
    const QString folder = isImported
                               ? project.folder()
                               : importCopy(project.folder(), godot, version, scratch, progress);

    writeRecorder(scratch, "godot_recorder.gd", godotRecorder);
    writeRecorder(scratch, "recorder.gd", version == 3 ? godot3Recorder : godot4Recorder);
    const QString resource = "res://" + QDir(project.folder()).relativeFilePath(scene);
    GameCommand command{
        godot, {"--path", folder}, folder, QProcessEnvironment::systemEnvironment()};
    if (version == 3)
        command.arguments << writeRecorder(scratch, "main.tscn",
                                           makeGodot3Starter(resource, scratch + "/recorder.gd"));
    else
        command.arguments << "--script" << writeRecorder(scratch, "main.gd", godot4Starter);
    if (version == 4 && !hasDisplay())
        command.arguments << "--headless";
    command.environment.insert("HITSCOPE_SCENE", resource);
    return command;
}

} // namespace

GameKind classifyGame(const QString& path) {
    const QFileInfo file(path);
    if (!file.exists())
        throw InputError(path, {}, "there is no such file");
    const QString suffix = file.suffix().toLower();
    if (file.isFile() && (suffix == "py" || suffix == "pyw"))
        return GameKind::Pygame;
    const bool isOfGodot = suffix == "godot" || suffix == "tscn" || suffix == "scn";
    if (file.isDir() ? QFileInfo::exists(path + "/project.godot")
                     : isOfGodot && !godot::findProjectFolder(file.absolutePath()).isEmpty())
        return GameKind::Godot;
    if (classifyFile(path) == FileKind::GameLog)
        return GameKind::SavedLog;
    throw InputError(path, {},
                     suffix.startsWith("htm")
                         ? "a page is recorded in the browser: load hitscope-recorder.js with a "
                           "script tag, play, press F9, and record the file that it saves"
                         : "this is no pygame script, Godot project or log of the canvas recorder");
}

QByteArray canvasRecorderScript() {
    return canvasRecorder;
}

GameCommand prepareGameCommand(const GameChoice& game, const QString& scratch,
                               const Progress& progress) {
    const bool isPygame = classifyGame(game.path) == GameKind::Pygame;
    GameCommand command =
        isPygame ? preparePygame(game, scratch, progress) : prepareGodot(game, scratch, progress);
    command.arguments += game.arguments;
    return command;
}

} // namespace hitscope
