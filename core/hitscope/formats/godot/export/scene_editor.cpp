#include <hitscope/formats/godot/export/scene_editor.h>

#include <hitscope/base/phrases.h>

namespace hitscope::godot {
namespace {

QString childPath(const QString& parent, const QString& name) {
    return parent == "." ? name : parent + '/' + name;
}

} // namespace

SceneEditor::SceneEditor(const NodeTree& tree)
    : syntax{tree.version()}, files(tree.version()), tree_(tree) {}

bool SceneEditor::isPlacedHere(int node) const {
    const Section* section = tree_.findLocalSection(node);
    return section != nullptr && (section->attribute("type") || section->attribute("instance"));
}

void SceneEditor::makeEditable(int node) {
    for (int above = node; above > 0 && !isPlacedHere(above); above = tree_[above].parent) {
        if (tree_[above].cell)
            throw InputError(tree_.file().path, {},
                             inQuotes(tree_[node].path) +
                                 " is part of a tile, which only the tile's own scene can change");
        if (const int parent = tree_[above].parent; parent > 0 && tree_[parent].scene != nullptr)
            editableInstances_.insert(tree_[parent].path);
    }
}

QString SceneEditor::addNode(const QString& name, const QByteArray& type, const QString& parent,
                             const std::function<QByteArray(const QString&)>& properties) {
    const auto isTaken = [&](const QString& path) {
        const int node = tree_.find(0, path);
        return addedPaths_.contains(path) || (node >= 0 && !removed_.contains(node));
    };
    QString uniqueName = name;
    for (int number = 2; isTaken(childPath(parent, uniqueName)); ++number)
        uniqueName = name + QString::number(number);
    if (!addedPaths_.contains(parent))
        makeEditable(tree_.find(0, parent));
    addedPaths_ << childPath(parent, uniqueName);
    addedParents_ << parent;
    addedNodes_ += '\n' + Syntax::nodeHeading(uniqueName, type, parent) +
                   (properties ? properties(uniqueName) : QByteArray());
    return childPath(parent, uniqueName);
}

bool SceneEditor::canRemove(int node) const {
    const QString& path = tree_[node].path;
    const auto isConnection = [&](const Section& section) {
        return section.tag == QLatin1String("connection") &&
               (section.attribute("from").word() == path || section.attribute("to").word() == path);
    };
    return node > 0 && isPlacedHere(node) && !addedParents_.contains(path) &&
           std::ranges::all_of(tree_[node].children,
                               [&](int child) { return removed_.contains(child); }) &&
           std::ranges::none_of(tree_.file().sections, isConnection);
}

void SceneEditor::removeNode(int node) {
    resources().removeSection(*tree_.findLocalSection(node));
    removed_.insert(node);
}

void SceneEditor::changeNode(int node, const QStringList& keys, QByteArray lines,
                             const QByteArray& type) {
    const Section* section = tree_.findLocalSection(node);
    // A property that is left out would inherit the base scene's value, so write its default.
    const std::map<QString, QByteArray> defaults{{"position", syntax.vector({})},
                                                 {"rotation", "0.0"},
                                                 {"scale", syntax.vector({1, 1})},
                                                 {"skew", "0.0"},
                                                 {"disabled", "false"},
                                                 {"one_way_collision", "false"},
                                                 {"build_mode", "0"},
                                                 {"collision_layer", "1"},
                                                 {"collision_mask", "1"},
                                                 {"monitoring", "true"},
                                                 {"monitorable", "true"}};
    for (const QString& key : keys) {
        const QByteArray start = key.toUtf8() + " = ";
        const auto isInherited = [&](const Section* base) {
            return base != section && (*base)[key];
        };
        if (defaults.contains(key) && !lines.contains(start) &&
            std::ranges::any_of(tree_[node].sections, isInherited))
            lines += start + defaults.at(key) + '\n';
    }
    makeEditable(node);
    if (section == nullptr) {
        overrides_[node] += lines;
        return;
    }
    for (const Property& attribute : section->attributes)
        if (attribute.key == "type" && !type.isEmpty() && attribute.value.word() != type)
            resources().replace(attribute.span, '"' + type + '"');
    if (!resources().replaceProperties(
            *section, [&](const QString& key) { return keys.contains(key); }, lines))
        resources().appendLines(*section, lines);
}

QByteArray SceneEditor::writeOverrides() const {
    QByteArray text;
    for (const auto& [node, lines] : overrides_)
        text += "\n[node name=" + quoteText(tree_[node].name) +
                " parent=" + quoteText(tree_[tree_[node].parent].path) + "]\n" + lines;
    return text;
}

FileChanges SceneEditor::finish() {
    const std::vector<Section>& sections = tree_.file().sections;
    resources().appendLines(
        *std::ranges::find(sections.rbegin(), sections.rend(), "node", &Section::tag),
        writeOverrides() + addedNodes_);
    for (const Section& section : sections)
        if (section.tag == "editable")
            editableInstances_.erase(section.attribute("path").word());
    QByteArray editable;
    for (const QString& path : editableInstances_)
        editable += "\n[editable path=" + quoteText(path) + "]\n";
    resources().appendLines(sections.back(), editable);

    return files.finish(tree_.file());
}

QByteArray removeUid(const QByteArray& text, const QString& path) {
    const auto file = parseTextResource(text, path);
    const Section& header = file->sections.front();
    const auto uid = std::ranges::find(header.attributes, "uid", &Property::key);
    if (uid == header.attributes.end())
        return text;
    qsizetype begin = file->text.lastIndexOf("uid", uid->span.begin - 1);
    // The space before it goes too, unless the next attribute needs it.
    if (const char next = file->text[uid->span.end];
        file->text[begin - 1] == ' ' && (next == ' ' || next == ']'))
        --begin;
    return spliced(file->text, {{begin, uid->span.end}});
}

} // namespace hitscope::godot
