#include <hitscope/formats/godot/scene_editor.h>

#include <hitscope/base/phrases.h>

namespace hitscope::godot {
namespace {

void forEachReference(const Value& value, const std::function<void(const Value&)>& visit) {
    if (value.kind == Value::Kind::Call && value.text == "SubResource")
        visit(value);
    for (const Value& item : value.items)
        forEachReference(item, visit);
}

QString childPath(const QString& parent, const QString& name) {
    return parent == "." ? name : parent + '/' + name;
}

} // namespace

SceneEditor::SceneEditor(const NodeTree& tree)
    : syntax{tree.file().godot}, tree_(tree), file_(tree.file()) {
    for (const Section& section : file_.sections)
        for (const Property& property : section.properties)
            forEachReference(property.value, [&](const Value& reference) {
                ++referenceCounts_[findSubResource(reference)];
            });
    for (const Node& node : tree.nodes())
        paths_ << node.path;
}

const Section* SceneEditor::findSubResource(const Value& reference) const {
    if (reference.file != &file_ || reference.text != "SubResource")
        return nullptr;
    const int index = file_.internal.value(reference.word(), -1);
    return index >= 0 ? &file_.sections[index] : nullptr;
}

const Section& SceneEditor::requireLocalSection(int node) const {
    const Node& own = tree_.nodes()[node];
    if (tree_.describeLocation(node).isEmpty())
        throw InputError(
            file_.path, {},
            inQuotes(own.path) + " comes from " +
                QFileInfo(own.sections.front()->attributes.front().value.file->path).fileName() +
                "; export into that scene");
    return *own.sections.back();
}

QByteArray SceneEditor::addResource(const QByteArray& type, const QByteArray& properties) {
    QString id;
    while (id.isEmpty() || file_.internal.contains(id)) {
        ++lastId_;
        id = (syntax.godot == 3 ? QString() : type + "_hs") + QString::number(lastId_);
    }
    resources_ += '\n' + syntax.subResourceHeading(type, id) + properties;
    ++addedLoadSteps_;
    return syntax.subResource(id);
}

QByteArray SceneEditor::replaceResource(const Value& existing, const QByteArray& type,
                                        const QByteArray& properties) {
    const Section* section = findSubResource(existing);
    if (section == nullptr || referenceCounts_[section] > 1 ||
        section->attribute("type").word() != type) {
        release(existing);
        return addResource(type, properties);
    }
    for (const Property& property : section->properties)
        if (QStringList{"size", "extents", "radius", "height"}.contains(property.key))
            splices_.push_back({property.span.begin, property.span.end});
    splices_.push_back({section->span.end, section->span.end, properties});
    return syntax.subResource(existing.word());
}

void SceneEditor::release(const Value& reference) {
    const Section* section = findSubResource(reference);
    if (section == nullptr)
        return;
    --referenceCounts_[section];
    if (referenceCounts_[section] == 0) {
        removeSection(*section);
        --addedLoadSteps_;
    }
}

void SceneEditor::removeSection(const Section& section) {
    const QByteArrayView before(file_.text.constData(), section.span.begin);
    // The blank line before the section is removed with it.
    int blankLineBytes = 0;
    if (before.endsWith("\n\n"))
        blankLineBytes = 1;
    else if (before.endsWith("\n\r\n"))
        blankLineBytes = 2;
    splices_.push_back({section.span.begin - blankLineBytes, section.span.end});
    for (const Property& property : section.properties)
        forEachReference(property.value, [&](const Value& reference) { release(reference); });
}

QString SceneEditor::addNode(const QString& name, const QByteArray& type, const QString& parent,
                             const std::function<QByteArray(const QString&)>& properties) {
    QString uniqueName = name;
    for (int number = 2; paths_.contains(childPath(parent, uniqueName)); ++number)
        uniqueName = name + QString::number(number);
    paths_ << childPath(parent, uniqueName);
    nodes_ += '\n' + Syntax::nodeHeading(uniqueName, type, parent) +
              (properties ? properties(uniqueName) : QByteArray());
    return childPath(parent, uniqueName);
}

void SceneEditor::removeNode(int node) {
    removeSection(requireLocalSection(node));
    paths_.remove(tree_.nodes()[node].path);
}

bool SceneEditor::isLeaf(int node) const {
    const QString& path = tree_.nodes()[node].path;
    if (node <= 0)
        return false;
    const QString childPrefix = path + '/';
    const auto isDescendant = [&](const QString& other) { return other.startsWith(childPrefix); };
    const auto isConnection = [&](const Section& section) {
        return section.tag == "connection" &&
               (section.attribute("from").word() == path || section.attribute("to").word() == path);
    };
    return std::ranges::none_of(paths_, isDescendant) &&
           std::ranges::none_of(file_.sections, isConnection);
}

void SceneEditor::changeNode(int node, const QStringList& keys, QByteArray lines,
                             const QByteArray& type) {
    const Section& section = requireLocalSection(node);
    // A property that is left out would inherit the base scene's value, so write its default.
    const std::map<QString, QByteArray> defaults{{"position", syntax.vector({})},
                                                 {"rotation", "0.0"},
                                                 {"scale", syntax.vector({1, 1})},
                                                 {"skew", "0.0"},
                                                 {"disabled", "false"}};
    const std::vector<const Section*>& sections = tree_.nodes()[node].sections;
    for (const QString& key : keys) {
        const QByteArray start = key.toUtf8() + " = ";
        if (defaults.contains(key) && !lines.contains(start) &&
            std::any_of(sections.begin(), sections.end() - 1,
                        [&](const Section* base) { return bool((*base)[key]); }))
            lines += start + defaults.at(key) + '\n';
    }
    for (const Property& attribute : section.attributes)
        if (attribute.key == "type" && !type.isEmpty())
            splices_.push_back({attribute.span.begin, attribute.span.end, '"' + type + '"'});
    bool isPlaced = false;
    for (const Property& property : section.properties) {
        if (!keys.contains(property.key))
            continue;
        splices_.push_back(
            {property.span.begin, property.span.end, isPlaced ? QByteArray() : lines});
        isPlaced = true;
    }
    if (!isPlaced && !lines.isEmpty())
        splices_.push_back({section.span.end, section.span.end,
                            (file_.text[section.span.end - 1] == '\n' ? "" : "\n") + lines});
}

QByteArray SceneEditor::text() {
    const auto firstNode = std::ranges::find(file_.sections, "node", &Section::tag);
    const auto lastNode =
        std::ranges::find(file_.sections.rbegin(), file_.sections.rend(), "node", &Section::tag);
    const qsizetype resourcesEnd = std::prev(firstNode)->span.end;
    if (!resources_.isEmpty())
        splices_.push_back({resourcesEnd, resourcesEnd, resources_});
    const qsizetype nodesEnd = lastNode->span.end;
    if (!nodes_.isEmpty())
        splices_.push_back({nodesEnd, nodesEnd, nodes_});
    for (const Property& attribute : file_.sections.front().attributes)
        if (attribute.key == "load_steps" && addedLoadSteps_ != 0)
            splices_.push_back({attribute.span.begin, attribute.span.end,
                                numberText(attribute.value.numberOr(1) + addedLoadSteps_)});
    return spliced(file_.text, std::move(splices_));
}

} // namespace hitscope::godot
