#pragma once

#include <hitscope/base/progress.h>

#include <QProcessEnvironment>

namespace hitscope {

enum class GameKind { Pygame, Godot, SavedLog };

/// Throws InputError, which says what can be recorded.
GameKind classifyGame(const QString& path);

/// The script that a canvas game loads with one tag.
QByteArray canvasRecorderScript();

struct GameChoice {
    /// A pygame script; or a Godot project's folder, its project.godot, or one of its scenes.
    QString path{};
    /// The Python or Godot to run it with. Empty, one that fits is looked for.
    QString program{};
    /// Where a script runs. Empty stands for its own folder.
    QString workingFolder{};
    /// For the script, or for Godot.
    QStringList arguments{};
};

struct GameCommand {
    QString program{};
    QStringList arguments{};
    QString workingFolder{};
    QProcessEnvironment environment{};
};

/// The command that runs the game under its recorder, which it writes into `scratch`. So does a
/// Godot project that the engine has yet to import, as a copy. Throws InputError.
GameCommand prepareGameCommand(const GameChoice& game, const QString& scratch,
                               const Progress& progress);

} // namespace hitscope
