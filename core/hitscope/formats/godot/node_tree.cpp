#include <hitscope/formats/godot/node_tree.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/scene_state.h>

#include <QFileInfo>

namespace hitscope::godot {
namespace {

NodeKind classifyNode(const Node& node) {
    static const QRegularExpression controls("^(Control|Panel|Tree|ItemList|Tabs|\\w*(Container|"
                                             "Rect|Button|Label|Bar|Edit|Slider|Box|Separator))$");
    static const QStringList nodes2D{
        "Sprite",      "AnimatedSprite", "YSort",         "TileMap",        "TileMapLayer",
        "CanvasGroup", "CanvasModulate", "ParallaxLayer", "BackBufferCopy", "TouchScreenButton"};
    if (node.type.endsWith(QLatin1String("2D")))
        return node.is("NavigationAgent2D") ? NodeKind::Plain : NodeKind::Node2D;
    // An unread scene and an extension's class show what they are only by their position.
    if (node.type.isEmpty() || nodes2D.contains(node.type) || node["position"].numbers.size() == 2)
        return NodeKind::Node2D;
    return node.type.contains(controls) && !node["transform"] ? NodeKind::Control : NodeKind::Plain;
}

} // namespace

NodeTree::NodeTree(Project& project, const TextResource& file, RootPosition rootPosition)
    : project_(project), file_(file), version_(std::max(file.godot, project.version())),
      rootPosition_(rootPosition) {
    addScene(file, -1, 0);
    if (nodes_.empty())
        throw InputError(file.path, {}, "it has no nodes; open the .tscn of a scene");
    placeNodes(0);
}

void NodeTree::placeNodes(int first) {
    const SceneState saved(*this);
    for (int index = first; index < size(); ++index) {
        Node& node = nodes_[index];
        node.kind = classifyNode(node);
        const int above = saved.findTransformParent(index);
        node.toScene = (above < 0 ? Affine() : nodes_[above].toScene) * saved.toParent(index);
        if (node["unique_name_in_owner"].flagOr(false))
            byUniqueName_.insert(node.name, index);
    }
}

int NodeTree::addChild(int parent, const QString& name, const Value& place) {
    if (parent >= 0 && nodes_[parent].depth >= limits::nesting)
        place.fail(QString("its nodes are nested deeper than the limit of %1 levels")
                       .arg(limits::nesting));
    const int index = size();
    Node node{.name = name, .path = ".", .parent = parent};
    if (parent >= 0) {
        node.path = parent == 0 ? name : nodes_[parent].path + '/' + name;
        node.depth = nodes_[parent].depth + 1;
        nodes_[parent].children.push_back(index);
    }
    byParentAndName_.insert({parent, name}, index);
    nodes_.push_back(std::move(node));
    return index;
}

int NodeTree::findByUniqueId(int top, double id) const {
    int nearest = -1;
    // The latest nodes come first, and those of an instance follow its root.
    const auto [first, last] = byUniqueId_.equal_range(id);
    for (auto found = first; found != last && *found > top; ++found)
        if (isAncestorOrSelf(top, *found) &&
            (nearest < 0 || nodes_[*found].depth < nodes_[nearest].depth))
            nearest = *found;
    return nearest;
}

int NodeTree::findOrAddNode(const Section& section, int root) {
    const Value& parentPath = section.attribute("parent");
    if (!parentPath && root >= 0)
        return root;
    int parent = parentPath && root >= 0 ? find(root, parentPath.word()) : -1;
    if (const Value& ids = section.attribute("parent_id_path");
        parent < 0 && root >= 0 && !ids.numbers.empty()) {
        parent = root;
        for (const double id : ids.numbers)
            parent = parent < 0 ? -1 : findByUniqueId(parent, id);
    }
    if (parentPath && parent < 0)
        return -1;
    const QString name = section.attribute("name").word().left(limits::nameLength);
    if (const int known = byParentAndName_.value({parent, name}, -1); known >= 0)
        return known;
    const Value& id = section.attribute("unique_id");
    const bool isOverride = !section.attribute("type") && !section.attribute("instance");
    if (const int renamed =
            id && isOverride && parent >= 0 ? findByUniqueId(parent, id.number) : -1;
        renamed >= 0) {
        byParentAndName_.insert({parent, name}, renamed);
        return renamed;
    }
    return addChild(parent, name, parentPath);
}

void NodeTree::instantiate(const Value& reference, int node, int depth) {
    constexpr int maxDepth = 16;
    if (depth == maxDepth)
        reference.fail(
            QString("its scenes instance each other, or are nested deeper than the limit of %1")
                .arg(maxDepth));
    const QString path = resource(reference).path;
    const TextResource* inner = project_.load(path);
    if (inner != nullptr)
        addScene(*inner, node, depth + 1);
    else
        nodes_[node].unreadScene = path.isEmpty() ? reference.word() : path;
    nodes_[node].scene = inner;
}

void NodeTree::addScene(const TextResource& scene, int root, int depth) {
    ReadContext& reading = project_.reading();
    for (const Section& section : scene.sections) {
        if (section.tag != QLatin1String("node"))
            continue;
        reading.progress().check();
        if (!section.attribute("name"))
            throw InputError(scene.path, QString("line %1").arg(section.line),
                             "this node has no name");
        ++sectionsUsed_;
        checkCount(file_.path, sectionsUsed_, limits::sceneNodes, QStringLiteral("node"));
        const int index = findOrAddNode(section, root);
        if (index < 0) {
            reading.warn(scene.path,
                         "the node " + inQuotes(section.attribute("name").word()) +
                             " is left out: there is no " +
                             inQuotes(section.attribute("parent").word()) + " for it to be in",
                         QString("line %1").arg(section.line));
            continue;
        }
        if (root < 0)
            root = index;
        if (const Value& instance = section.attribute("instance"))
            instantiate(instance, index, depth);
        Node& node = nodes_[index];
        node.sections.push_back(&section);
        if (const Value& id = section.attribute("unique_id"))
            byUniqueId_.insert(id.number, index);
        if (const Value& type = section.attribute("type")) {
            node.type = type.word();
            node.isInstanced = depth > 0;
        }
    }
}

void NodeTree::addSceneTile(int tileMap, const Value& reference, Point cell,
                            const Affine& toTileMap) {
    ++sectionsUsed_;
    checkCount(file_.path, sectionsUsed_, limits::sceneNodes, QStringLiteral("node"));
    QString name = QFileInfo(resource(reference).path).completeBaseName() + ' ' + pointText(cell);
    // The layers of one TileMap share their cells.
    while (byParentAndName_.contains({tileMap, name}))
        name += '+';
    const int root = addChild(tileMap, name, reference);
    nodes_[root].cell = toTileMap;
    instantiate(reference, root, 0);
    placeNodes(root);
}

int NodeTree::find(int from, const QString& path) const {
    for (const QString& step : path.split('/', Qt::SkipEmptyParts)) {
        if (from < 0 || step == QLatin1String("."))
            continue;
        if (step == QLatin1String("..")) {
            from = nodes_[from].parent;
        } else if (!step.startsWith('%')) {
            from = byParentAndName_.value({from, step}, -1);
        } else {
            // A unique name counts within the nearest scene that has it.
            const QList<int> named = byUniqueName_.values(step.mid(1));
            auto found = named.end();
            for (int top = from; top >= 0 && found == named.end(); top = nodes_[top].parent)
                found = std::ranges::find_if(named,
                                             [&](int node) { return isAncestorOrSelf(top, node); });
            from = found == named.end() ? -1 : *found;
        }
    }
    return from;
}

QString NodeTree::pathBetween(int from, int to) const {
    QStringList steps;
    for (; !isAncestorOrSelf(from, to); from = nodes_[from].parent)
        steps << "..";
    for (const qsizetype at = steps.size(); to != from; to = nodes_[to].parent)
        steps.insert(at, nodes_[to].name);
    return steps.isEmpty() ? "." : steps.join('/');
}

bool NodeTree::isAncestorOrSelf(int ancestor, int node) const {
    while (node > ancestor)
        node = nodes_[node].parent;
    return node == ancestor;
}

std::vector<int> NodeTree::listSubtree(int top) const {
    std::vector<int> all{top};
    for (std::size_t next = 0; next < all.size(); ++next) {
        const std::vector<int>& children = nodes_[all[next]].children;
        all.insert(all.end(), children.begin(), children.end());
    }
    std::ranges::sort(all);
    return all;
}

const Section* NodeTree::findLocalSection(int node) const {
    const std::vector<const Section*>& sections = nodes_[node].sections;
    return !sections.empty() && sections.back()->attribute("name").file == &file_ ? sections.back()
                                                                                  : nullptr;
}

QString NodeTree::describeLocation(int node) const {
    const Section* section = findLocalSection(node);
    return section != nullptr ? QString("line %1").arg(section->line) : QString();
}

std::optional<Problem> reportUnreadScenes(const NodeTree& tree, const std::vector<int>& nodes) {
    QStringList names;
    QString place;
    for (const int node : nodes) {
        if (tree[node].unreadScene.isEmpty())
            continue;
        if (names.isEmpty())
            place = tree.describeLocation(node);
        names << inQuotes(QFileInfo(tree[node].unreadScene).fileName());
    }
    names.removeDuplicates();
    if (names.isEmpty())
        return std::nullopt;
    const bool isOne = names.size() == 1;
    const QString cause = (isOne ? "the scene " : "the scenes ") + listFirstFew(names) +
                          (isOne ? " is" : " are") + " missing or not text";
    tree.project().reading().warn(
        tree.file().path, cause + (isOne ? ", so its" : ", so their") + " nodes are left out",
        place);
    return Problem{Severity::Error, tree.file().path, place, cause};
}

} // namespace hitscope::godot
