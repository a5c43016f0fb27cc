#include <hitscope/formats/godot/node_tree.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/shape_forms.h>

#include <QtMath>

#include <ranges>

namespace hitscope::godot {
namespace {

Affine readLocalTransform(const Node& node) {
    if (node["transform"].text == "Transform2D") {
        const std::vector<double>& all = node["transform"].requireNumbers(6);
        return {{all[0], all[1]}, {all[2], all[3]}, {all[4], all[5]}};
    }
    // Nodes in three dimensions have keys of the same names.
    if (!node.type.isEmpty() && !node.type.endsWith("2D") &&
        !QStringList{"Sprite", "AnimatedSprite", "YSort", "CanvasGroup"}.contains(node.type))
        return {};
    const double rotation =
        node["rotation"].numberOr(qDegreesToRadians(node["rotation_degrees"].numberOr(0)));
    const Vec2 scale = node["scale"].vectorOr({1, 1});
    return {turning(rotation).x * scale.x, turning(rotation + node["skew"].numberOr(0)).y * scale.y,
            node["position"].vectorOr({})};
}

} // namespace

const Value& Node::operator[](const QString& key) const {
    for (const auto* section : std::views::reverse(sections))
        if (const Value& value = (*section)[key]; value.file != nullptr)
            return value;
    return nullValue();
}

QString findProjectFolder(const QString& folder) {
    for (QString path = QDir::cleanPath(QDir(folder).absolutePath());;
         path = QFileInfo(path).path()) {
        if (QFileInfo::exists(path + "/project.godot"))
            return path;
        if (QFileInfo(path).path() == path)
            return {};
    }
}

NodeTree::NodeTree(const QByteArray& bytes, const QString& path, ReadContext& reading)
    : reading_(reading), mainFile_(parseTextResource(bytes, path)) {
    addScene(*mainFile_, -1, 0);
    if (nodes_.empty())
        throw InputError(path, {}, "it has no nodes; open the .tscn of a scene");
    for (int index = 1; index < std::ssize(nodes_); ++index) {
        Node& node = nodes_[index];
        node.toRoot = nodes_[node.parent].toRoot * readLocalTransform(node);
        if (node["unique_name_in_owner"].flagOr(false))
            byUniqueName_.insert('%' + node.name, index);
    }
}

int NodeTree::addNode(const Section& section, int root) {
    const Value& parentPath = section.attribute("parent");
    if (!parentPath && root >= 0)
        return root;
    const int parent = parentPath && root >= 0 ? find(root, parentPath.word()) : -1;
    // The parent belongs to a missing scene, which has already been warned about.
    if (parentPath && parent < 0)
        return -1;
    const QString name = section.attribute("name").word().left(limits::nameLength);
    QString path = ".";
    if (parent == 0)
        path = name;
    else if (parent > 0)
        path = nodes_[parent].path + '/' + name;
    if (!byPath_.contains(path)) {
        if (parent >= 0 && nodes_[parent].depth >= limits::nesting)
            parentPath.fail(QString("its nodes are nested deeper than the limit of %1 levels")
                                .arg(limits::nesting));
        byPath_.insert(path, static_cast<int>(nodes_.size()));
        nodes_.push_back({.name = name,
                          .path = path,
                          .parent = parent,
                          .depth = parent < 0 ? 0 : nodes_[parent].depth + 1});
    }
    return byPath_[path];
}

void NodeTree::addScene(const TextResource& scene, int root, int depth) {
    for (const Section& section : scene.sections) {
        if (section.tag != "node")
            continue;
        reading_.progress().check();
        ++sectionsUsed_;
        checkCount(mainFile_->path, sectionsUsed_, limits::sceneNodes, "node");
        const int index = addNode(section, root);
        if (index < 0) {
            reading_.warn(scene.path,
                          "the node " + inQuotes(section.attribute("name").word()) +
                              " is left out: there is no " +
                              inQuotes(section.attribute("parent").word()) + " for it to be in",
                          QString("line %1").arg(section.line));
            continue;
        }
        if (root < 0)
            root = index;
        if (const Value& instance = section.attribute("instance")) {
            constexpr int maxDepth = 16;
            if (depth == maxDepth)
                instance.fail(
                    QString(
                        "its scenes instance each other, or are nested deeper than the limit of %1")
                        .arg(maxDepth));
            const QString path = resource(instance).path;
            if (const TextResource* inner = loadTextResource(path)) {
                addScene(*inner, index, depth + 1);
            } else {
                const QString cause =
                    "the scene " + inQuotes(QFileInfo(path).fileName()) + " is missing or not text";
                const QString place = QString("line %1").arg(section.line);
                reading_.warn(scene.path, cause + ", so its nodes are left out", place);
                reading_.noteUnreadShapes({Severity::Error, scene.path, place, cause});
            }
        }
        Node& node = nodes_[index];
        node.sections.push_back(&section);
        if (const Value& type = section.attribute("type")) {
            node.type = type.word();
            node.isInstanced = depth > 0;
        }
    }
}

int NodeTree::find(int from, const QString& path) const {
    for (const QString& step : path.split('/', Qt::SkipEmptyParts)) {
        if (from < 0 || step == ".")
            continue;
        if (step == "..")
            from = nodes_[from].parent;
        else if (step.startsWith('%'))
            from = byUniqueName_.value(step, -1);
        else if (from == 0)
            from = byPath_.value(step, -1);
        else
            from = byPath_.value(nodes_[from].path + '/' + step, -1);
    }
    return from;
}

bool NodeTree::isAncestorOrSelf(int ancestor, int node) const {
    while (node > ancestor)
        node = nodes_[node].parent;
    return node == ancestor;
}

QString NodeTree::describeLocation(int node) const {
    const Section* last = nodes_[node].sections.back();
    return last->attribute("name").file == mainFile_.get() ? QString("line %1").arg(last->line)
                                                           : QString();
}

QString NodeTree::resolveResourcePath(const Section& external, const TextResource& referrer) {
    const QString written = external.attribute("path").word();
    if (!written.startsWith("res://"))
        return resolvePath(written, referrer.path);
    const QString inProject = written.mid(6);
    const QString folder = QFileInfo(referrer.path).absolutePath();
    if (const QString project = findProjectFolder(folder); !project.isEmpty())
        return QDir::cleanPath(project + '/' + inProject);
    // Files copied out of a project have no project.godot, so try each folder above.
    for (QString above = folder; QFileInfo(above).path() != above; above = QFileInfo(above).path())
        if (QFileInfo::exists(above + '/' + inProject))
            return QDir::cleanPath(above + '/' + inProject);
    return QDir::cleanPath(folder + '/' + inProject);
}

const TextResource* NodeTree::loadTextResource(const QString& path) {
    if (!path.endsWith(".tres") && !path.endsWith(".tscn"))
        return nullptr;
    if (!loadedFiles_.contains(path)) {
        reading_.note(path);
        loadedFiles_[path] = reading_.folders().existingFile(path).isEmpty()
                                 ? nullptr
                                 : parseTextResource(reading_.bytes(path), path);
    }
    return loadedFiles_[path].get();
}

Resource NodeTree::resource(const Value& reference) {
    const bool isExternal = reference.text == "ExtResource";
    if (reference.kind != Value::Kind::Call || (!isExternal && reference.text != "SubResource"))
        return {};
    const TextResource& file = *reference.file;
    const int index = (isExternal ? file.external : file.internal).value(reference.word(), -1);
    if (index < 0)
        reference.fail("the file has no " + reference.text + " with the id " +
                       inQuotes(reference.word()));
    const Section& section = file.sections[index];
    if (!isExternal)
        return {section.attribute("type").word(), &section};
    if (!paths_.contains(&section))
        paths_.insert(&section, resolveResourcePath(section, file));
    const QString path = paths_[&section];
    const TextResource* text = path.endsWith(".tres") ? loadTextResource(path) : nullptr;
    if (text == nullptr || text->sections.back().tag != "resource")
        return {section.attribute("type").word(), nullptr, path};
    return {text->sections.front().attribute("type").word(), &text->sections.back()};
}

} // namespace hitscope::godot
