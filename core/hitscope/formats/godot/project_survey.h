#pragma once

#include <hitscope/formats/godot/script_hints.h>

/// The bodies, areas and layers of all the scenes of a project, read without their images.
namespace hitscope::godot {

/// A node as one scene file knows it.
struct NodeAddress {
    QString file{};
    QString path{};

    friend bool operator==(const NodeAddress&, const NodeAddress&) = default;
    friend size_t qHash(const NodeAddress& address, size_t seed = 0) {
        return qHashMulti(seed, address.file, address.path);
    }
};

struct SurveyedObject {
    enum class Type { Area, Character, RigidBody, FixedBody, TileMap, Ray };

    Type type = Type::Area;
    /// In the scene that makes it, and then in each that instances or inherits that one.
    std::vector<NodeAddress> addresses{};
    QString name{};
    /// Names the body that it belongs to, alike for all instances of that.
    QString owner{};
    HitboxRole role = HitboxRole::Body;
    CollisionLayers layers{};
    /// Whether its mask is written in a file, and is not just the default.
    bool statesMask = false;
    bool hasShape = false;
    bool hasScript = false;
    bool hasSprite = false;
    /// Of its own script and signals, and of the scripts of its owner.
    ScriptHints hints{};
    /// In the scene.
    Box place{};
};

/// How a character, or a body or an area of a level, is drawn.
struct ObjectLook {
    bool hasSprite = false;
    /// It shows several sprites, so no one of them stands for its shapes.
    bool isComposite = false;
    /// Seen from above, its shapes may lie on that and not on its art.
    bool hasShadow = false;
    /// By a script, or by nodes that Hitscope does not draw.
    bool mayDrawItself = false;
    /// A character whose scripts never move it against walls.
    bool ignoresWalls = false;
    /// It is made in this scene, and is no instance of another.
    bool isOwn = false;
    /// It is made or instanced by this scene, and not by one inside that.
    bool isPlacedHere = false;

    friend bool operator==(const ObjectLook&, const ObjectLook&) = default;
};

/// What the audit of one scene's file needs to know beforehand.
struct SceneOutline {
    bool isLevel = false;
    /// Of the scene as one character.
    ObjectLook whole{};
    /// Of its bodies and areas, by node path.
    QHash<QString, ObjectLook> looks{};
    /// The keys of the tile layers that were painted in a scene which this one instances.
    QSet<QString> instancedLayers{};
    /// And of those whose node has a script.
    QSet<QString> scriptedLayers{};

    friend bool operator==(const SceneOutline&, const SceneOutline&) = default;
};

struct SurveyedScene {
    SceneOutline outline{};
    std::vector<SurveyedObject> objects{};
};

struct ProjectSurvey {
    /// By absolute path. Those that cannot be read are left out.
    std::map<QString, SurveyedScene> scenes{};
    ProjectHints hints{};
    LayerNames layerNames{};
    Engine engine = Engine::Godot;
    /// False when there may be objects that it lacks: in scenes that are binary or cannot be read,
    /// or in a project whose project.godot is not there.
    bool isComplete = false;
};

/// The scenes and scripts that a survey of the project reads, as absolute paths.
QStringList listSurveyedFiles(const QString& projectFolder);
/// `projectFolder` is empty for scenes that are in no project. It adds every file that it reads to
/// `inputs`, and throws only Cancelled.
ProjectSurvey surveyProject(const QString& projectFolder, const QStringList& files,
                            QSet<QString>& inputs, const Progress& progress);

} // namespace hitscope::godot
