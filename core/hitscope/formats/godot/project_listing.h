#pragma once

#include <hitscope/base/problem.h>
#include <hitscope/base/progress.h>

#include <QStringList>

/// What a Godot project has for Hitscope to open.
namespace hitscope {

struct GodotProjectListing {
    QString folder{};
    QString name{};
    /// As the project names it; empty when it names none.
    QString mainScene{};
    /// Absolute paths, in order.
    QStringList levels{};
    QStringList characters{};
    /// The scenes that could not be read, and why.
    QStringList unread{};
    Problems warnings{};

    /// The main scene if that is a level, as a menu is not; or else the first level, if any. A
    /// scene that could not be read may be one, and opening it says what is wrong.
    QString firstLevel() const {
        const QStringList candidates = levels + unread;
        return candidates.contains(mainScene) ? mainScene : candidates.value(0);
    }
};

/// Whether the path is a project.godot, or a folder that has one.
bool isGodotProject(const QString& path);
/// Throws InputError.
GodotProjectListing listGodotProject(const QString& path, const Progress& progress = {});
/// Whether the file is a Godot scene that is a level, and not one character. It never throws.
bool isGodotLevel(const QString& path);

} // namespace hitscope
