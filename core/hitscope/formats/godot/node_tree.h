#pragma once

#include <hitscope/formats/godot/project.h>
#include <hitscope/geometry/overlap.h>

#include <ranges>

namespace hitscope::godot {

/// What a node does to the transforms of its children. One that is no canvas item restarts them.
enum class NodeKind { Plain, Node2D, Control };

struct Node {
    QString name{};
    /// From the root, which is ".".
    QString path{};
    QString type{};
    int parent = -1;
    int depth = 0;
    std::vector<int> children{};
    /// The section that creates the node, then the sections of outer scenes that override it.
    std::vector<const Section*> sections{};
    /// Whether it is made by a scene that this one instances or inherits.
    bool isInstanced = false;
    /// The scene that is instanced or inherited here; null where there is none.
    const TextResource* scene = nullptr;
    /// That scene's path, when it is missing or binary.
    QString unreadScene{};
    /// For the root of a scene that is a tile: from the cell to the tile map.
    std::optional<Affine> cell{};
    NodeKind kind = NodeKind::Plain;
    /// Into the coordinates of the whole scene, as it is saved.
    Affine toScene{};

    const Value& operator[](const auto& key) const {
        for (const Section* section : std::views::reverse(sections))
            if (const Value& value = (*section)[key]; value.file != nullptr)
                return value;
        return nullValue();
    }
    bool is(const char* wanted) const { return type == QLatin1String(wanted); }
    bool isArea() const { return is("Area2D"); }
    bool isPhysicsBody() const {
        return type.endsWith(QLatin1String("Body2D")) || is("PhysicalBone2D");
    }
    /// Whether it can hold shapes.
    bool isCollisionObject() const { return isArea() || isPhysicsBody(); }
    bool isShape() const { return is("CollisionShape2D") || is("CollisionPolygon2D"); }
    bool isTileMap() const { return is("TileMap") || is("TileMapLayer"); }
};

/// A character is measured from its root, wherever that was left in the editor.
enum class RootPosition { AsSaved, AtOrigin };

/// A scene's nodes, with those of the scenes that it instances. Parents come first.
class NodeTree {
public:
    NodeTree(Project& project, const TextResource& file, RootPosition rootPosition);

    Project& project() const { return project_; }
    const TextResource& file() const { return file_; }
    /// Of Godot. A converted project is of Godot 4, while its files still say 3.
    int version() const { return version_; }
    RootPosition rootPosition() const { return rootPosition_; }
    const std::vector<Node>& nodes() const { return nodes_; }
    const Node& operator[](int node) const { return nodes_[node]; }
    int size() const { return static_cast<int>(nodes_.size()); }
    Resource resource(const Value& reference) const { return project_.resource(reference); }

    /// The node that `path` leads to from another, or -1.
    int find(int from, const QString& path) const;
    /// The reverse of `find`.
    QString pathBetween(int from, int to) const;
    bool isAncestorOrSelf(int ancestor, int node) const;
    /// The node and all below it, parents first.
    std::vector<int> listSubtree(int top) const;
    /// The node's section in the scene's own file; null when it has none there.
    const Section* findLocalSection(int node) const;
    /// "line 12", of that section; or nothing.
    QString describeLocation(int node) const;

    /// Instances the scene that `reference` names as a child of a tile map, which moves the nodes
    /// in memory.
    void addSceneTile(int tileMap, const Value& reference, Point cell, const Affine& toTileMap);

private:
    void addScene(const TextResource& scene, int root, int depth);
    void instantiate(const Value& reference, int node, int depth);
    int findOrAddNode(const Section& section, int root);
    int addChild(int parent, const QString& name, const Value& place);
    int findByUniqueId(int top, double id) const;
    void placeNodes(int first);

    Project& project_;
    const TextResource& file_;
    int version_;
    RootPosition rootPosition_;
    std::vector<Node> nodes_;
    QHash<std::pair<int, QString>, int> byParentAndName_;
    QMultiHash<QString, int> byUniqueName_;
    QMultiHash<double, int> byUniqueId_;
    std::int64_t sectionsUsed_ = 0;
};

/// Warns, once, of the instanced scenes that could not be read, and gives that as an error.
std::optional<Problem> reportUnreadScenes(const NodeTree& tree, const std::vector<int>& nodes);

} // namespace hitscope::godot
