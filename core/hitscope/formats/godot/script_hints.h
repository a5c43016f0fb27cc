#pragma once

#include <hitscope/formats/godot/project.h>

/// What a project's scripts may do to collision, guessed from their text. They are never run.
namespace hitscope::godot {

struct ScriptHints {
    bool setsFilter = false;
    bool makesShapes = false;
    bool movesBody = false;
    bool appliesGravity = false;
    bool listensToBodies = false;
    bool listensToAreas = false;

    void add(const ScriptHints& more);
};

/// What any script or animation may do to objects other than its own.
struct ProjectHints {
    /// The layers that something is put on.
    std::uint32_t layers = 0;
    /// Something is put on a layer that the text does not tell.
    bool setsUnknownLayers = false;
    bool switchesMonitoring = false;
    /// The variables whose layer or mask is set, as `toBareName` spells them.
    QSet<QString> filteredNames{};

    void add(const ProjectHints& more);
};

/// In lower case and with letters only, so that "hit_box" equals "HitBox2".
QString toBareName(const QString& name);
/// Of the built-in scripts and the animation tracks in a scene's text.
ProjectHints readSceneHints(const TextResource& scene);

/// The GDScript and C# files of a project. Any thread may read it.
class ScriptIndex {
public:
    /// A file that cannot be read adds nothing.
    ScriptIndex(const QString& projectFolder, const QStringList& files, ReadContext& reading);

    const ProjectHints& project() const { return project_; }
    /// Of the script and those that it extends.
    ScriptHints find(const Resource& script) const;

private:
    struct Script {
        ScriptHints hints{};
        /// A path in the project, or the name of a class.
        QString base{};
    };

    Script parse(const QString& text) const;

    QString folder_;
    /// By absolute path, and by class name.
    QHash<QString, Script> scripts_;
    ProjectHints project_;
};

} // namespace hitscope::godot
