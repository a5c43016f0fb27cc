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
    : spell{tree.file().godot}, tree_(tree), file_(tree.file()) {
    for (const Section& section : file_.sections)
        for (const Property& property : section.properties)
            forEachReference(property.value,
                             [&](const Value& reference) { ++uses_[resourceOf(reference)]; });
    for (const Node& node : tree.nodes())
        paths_ << node.path;
}

const Section* SceneEditor::resourceOf(const Value& reference) const {
    const int index = reference.file == &file_ && reference.text == "SubResource"
                          ? file_.internal.value(reference.word(), -1)
                          : -1;
    return index >= 0 ? &file_.sections[index] : nullptr;
}

const Section& SceneEditor::ownSection(int node) const {
    const Node& own = tree_.nodes()[node];
    if (tree_.placeOf(node).isEmpty())
        throw InputError(
            file_.path, {},
            inQuotes(own.path) + " comes from " +
                QFileInfo(own.sections.front()->attributes.front().value.file->path).fileName() +
                "; export into that scene");
    return *own.sections.back();
}

QByteArray SceneEditor::addResource(const QByteArray& type, const QByteArray& properties) {
    QString id;
    while (id.isEmpty() || file_.internal.contains(id))
        id = (spell.godot == 3 ? QString() : type + "_hs") + QString::number(++lastId_);
    resources_ += '\n' + spell.subResourceHeading(type, id) + properties;
    ++moreSteps_;
    return spell.subResource(id);
}

QByteArray SceneEditor::replaceResource(const Value& old, const QByteArray& type,
                                        const QByteArray& properties) {
    const Section* section = resourceOf(old);
    if (section == nullptr || uses_[section] > 1 || section->attribute("type").word() != type) {
        release(old);
        return addResource(type, properties);
    }
    for (const Property& property : section->properties)
        if (QStringList{"size", "extents", "radius", "height"}.contains(property.key))
            splices_.push_back({property.span.begin, property.span.end});
    splices_.push_back({section->span.end, section->span.end, properties});
    return spell.subResource(old.word());
}

void SceneEditor::release(const Value& reference) {
    if (const Section* section = resourceOf(reference);
        section != nullptr && --uses_[section] == 0) {
        removeSection(*section);
        --moreSteps_;
    }
}

void SceneEditor::removeSection(const Section& section) {
    const QByteArrayView before(file_.text.constData(), section.span.begin);
    const int blankLine = before.endsWith("\n\n") ? 1 : before.endsWith("\n\r\n") ? 2 : 0;
    splices_.push_back({section.span.begin - blankLine, section.span.end});
    for (const Property& property : section.properties)
        forEachReference(property.value, [&](const Value& reference) { release(reference); });
}

QString SceneEditor::addNode(const QString& name, const QByteArray& type, const QString& parent,
                             const std::function<QByteArray(const QString&)>& properties) {
    QString free = name;
    for (int number = 2; paths_.contains(childPath(parent, free)); ++number)
        free = name + QString::number(number);
    paths_ << childPath(parent, free);
    nodes_ += '\n' + Spelling::nodeHeading(free, type, parent) +
              (properties ? properties(free) : QByteArray());
    return childPath(parent, free);
}

void SceneEditor::removeNode(int node) {
    removeSection(ownSection(node));
    paths_.remove(tree_.nodes()[node].path);
}

bool SceneEditor::isLeaf(int node) const {
    const QString& path = tree_.nodes()[node].path;
    return node > 0 &&
           std::ranges::none_of(paths_,
                                [&, inside = path + '/'](const QString& other) {
                                    return other.startsWith(inside);
                                }) &&
           std::ranges::none_of(file_.sections, [&](const Section& section) {
               return section.tag == "connection" && (section.attribute("from").word() == path ||
                                                      section.attribute("to").word() == path);
           });
}

void SceneEditor::changeNode(int node, const QStringList& keys, QByteArray lines,
                             const QByteArray& type) {
    const Section& section = ownSection(node);
    // Without its line, a property would have the value of the scene that the node comes from.
    const std::map<QString, QByteArray> defaults{{"position", spell.vector({})},
                                                 {"rotation", "0.0"},
                                                 {"scale", spell.vector({1, 1})},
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
    for (const Property& property : section.properties)
        if (keys.contains(property.key))
            splices_.push_back({property.span.begin, property.span.end,
                                std::exchange(isPlaced, true) ? QByteArray() : lines});
    if (!isPlaced && !lines.isEmpty())
        splices_.push_back({section.span.end, section.span.end,
                            (file_.text[section.span.end - 1] == '\n' ? "" : "\n") + lines});
}

QByteArray SceneEditor::text() {
    const auto firstNode = std::ranges::find(file_.sections, "node", &Section::tag);
    const auto lastNode =
        std::ranges::find(file_.sections.rbegin(), file_.sections.rend(), "node", &Section::tag);
    for (const auto& [at, text] :
         {std::pair(std::prev(firstNode)->span.end, resources_), {lastNode->span.end, nodes_}})
        if (!text.isEmpty())
            splices_.push_back({at, at, text});
    for (const Property& attribute : file_.sections.front().attributes)
        if (attribute.key == "load_steps" && moreSteps_ != 0)
            splices_.push_back({attribute.span.begin, attribute.span.end,
                                numberText(attribute.value.numberOr(1) + moreSteps_)});
    return spliced(file_.text, std::move(splices_));
}

} // namespace hitscope::godot
