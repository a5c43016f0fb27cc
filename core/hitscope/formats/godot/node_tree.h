#pragma once

#include <hitscope/formats/godot/text_resource.h>
#include <hitscope/formats/reading.h>
#include <hitscope/geometry/overlap.h>

#include <map>

namespace hitscope::godot {

struct Node {
    QString name{};
    /// From the root, which is ".".
    QString path{};
    QString type{};
    int parent = -1;
    int depth = 0;
    /// The section that creates the node, then the sections of outer scenes that override it.
    std::vector<const Section*> sections{};
    /// Whether it is made by a scene that this one instances or inherits.
    bool isInstanced = false;
    Affine toRoot{};

    const Value& operator[](const QString& key) const;
    bool isBody() const {
        return type.endsWith("Body2D") || type == "Area2D" || type == "PhysicalBone2D";
    }
};

/// What ExtResource(…) or SubResource(…) stands for.
struct Resource {
    QString type{};
    /// Null for a file that is not Godot's text, and for no resource at all.
    const Section* section = nullptr;
    /// The path of a file that is not Godot's text. The file may be missing.
    QString path{};

    const Value& operator[](const QString& key) const {
        return section != nullptr ? (*section)[key] : nullValue();
    }
};

/// The folder with project.godot, in or above this one; empty when there is none.
QString findProjectFolder(const QString& folder);

/// A scene's nodes, with those of the scenes that it instances. Parents come first.
class NodeTree {
public:
    NodeTree(const QByteArray& bytes, const QString& path, ReadContext& reading);

    const TextResource& file() const { return *mainFile_; }
    const std::vector<Node>& nodes() const { return nodes_; }
    /// The node that `path` leads to from another, or -1.
    int find(int from, const QString& path) const;
    bool isAncestorOrSelf(int ancestor, int node) const;
    Resource resource(const Value& reference);
    /// "line 12", of the node's last section in the scene's own file; empty when it has none there.
    QString describeLocation(int node) const;

private:
    void addScene(const TextResource& scene, int root, int depth);
    int addNode(const Section& section, int root);
    QString resolveResourcePath(const Section& external, const TextResource& referrer);
    const TextResource* loadTextResource(const QString& path);

    ReadContext& reading_;
    std::unique_ptr<const TextResource> mainFile_;
    std::map<QString, std::unique_ptr<const TextResource>> loadedFiles_;
    std::vector<Node> nodes_;
    QHash<QString, int> byPath_;
    QHash<QString, int> byUniqueName_;
    QHash<const Section*, QString> paths_;
    std::int64_t sectionsUsed_ = 0;
};

} // namespace hitscope::godot
