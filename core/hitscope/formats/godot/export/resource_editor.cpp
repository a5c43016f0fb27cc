#include <hitscope/formats/godot/export/resource_editor.h>

namespace hitscope::godot {
namespace {

void forEachReference(const Value& value, const std::function<void(const Value&)>& visit) {
    if (value.kind == Value::Kind::Call && value.text == QLatin1String("SubResource"))
        visit(value);
    for (const Value& item : value.items)
        forEachReference(item, visit);
}

} // namespace

ResourceEditor::ResourceEditor(const TextResource& file, int version)
    : syntax{version}, file_(file) {
    for (const Section& section : file_.sections)
        for (const Property& property : section.properties)
            forEachReference(property.value, [&](const Value& reference) {
                ++referenceCounts_[findSubResource(reference)];
            });
}

const Section* ResourceEditor::findSubResource(const Value& reference) const {
    if (reference.file != &file_ || reference.text != QLatin1String("SubResource"))
        return nullptr;
    const int index = file_.internal.value(reference.word(), -1);
    return index >= 0 ? &file_.sections[index] : nullptr;
}

QByteArray ResourceEditor::addResource(const QByteArray& type, const QByteArray& properties) {
    QString id;
    while (id.isEmpty() || file_.internal.contains(id)) {
        ++lastId_;
        id = (syntax.godot == 3 ? QString() : type + "_hs") + QString::number(lastId_);
    }
    (type.endsWith("Shape2D") ? shapes_ : otherResources_) +=
        '\n' + syntax.subResourceHeading(type, id) + properties;
    ++addedLoadSteps_;
    return syntax.subResource(id);
}

QByteArray ResourceEditor::replaceResource(const Value& existing, const QByteArray& type,
                                           const QByteArray& properties) {
    const Section* section = findSubResource(existing);
    if (section == nullptr || referenceCounts_[section] > 1 ||
        section->attribute("type").word() != type) {
        release(existing);
        return addResource(type, properties);
    }
    static const QStringList geometry{"size", "extents", "radius", "height",   "points", "segments",
                                      "a",    "b",       "normal", "distance", "d"};
    if (!replaceProperties(
            *section, [](const QString& key) { return geometry.contains(key); }, properties))
        appendLines(*section, properties);
    return syntax.subResource(existing.word());
}

QByteArray ResourceEditor::retain(const Value& reference) {
    forEachReference(reference,
                     [&](const Value& one) { ++referenceCounts_[findSubResource(one)]; });
    return syntax.value(reference);
}

void ResourceEditor::release(const Value& value) {
    forEachReference(value, [&](const Value& reference) {
        const Section* section = findSubResource(reference);
        if (section == nullptr)
            return;
        --referenceCounts_[section];
        // A shape may yet be retained, and holds no references itself.
        if (referenceCounts_[section] == 0 &&
            !section->attribute("type").word().endsWith("Shape2D")) {
            removeSection(*section);
            --addedLoadSteps_;
        }
    });
}

void ResourceEditor::appendLines(const Section& section, const QByteArray& lines) {
    if (!lines.isEmpty())
        splices_.push_back({section.span.end, section.span.end,
                            (file_.text[section.span.end - 1] == '\n' ? "" : "\n") + lines});
}

bool ResourceEditor::replaceProperties(const Section& section,
                                       const std::function<bool(const QString& key)>& isReplaced,
                                       const QByteArray& lines) {
    bool isPlaced = false;
    for (const Property& property : section.properties)
        if (isReplaced(property.key))
            replace(property.span, std::exchange(isPlaced, true) ? QByteArray() : lines);
    return isPlaced;
}

void ResourceEditor::removeSection(const Section& section) {
    const QByteArrayView before(file_.text.constData(), section.span.begin);
    // The blank line before the section is removed with it.
    int blankLineBytes = 0;
    if (before.endsWith("\n\n"))
        blankLineBytes = 1;
    else if (before.endsWith("\n\r\n"))
        blankLineBytes = 2;
    splices_.push_back({section.span.begin - blankLineBytes, section.span.end});
    for (const Property& property : section.properties)
        release(property.value);
}

QByteArray ResourceEditor::finish() {
    for (const Section& section : file_.sections)
        if (referenceCounts_.value(&section, 1) <= 0 &&
            section.attribute("type").word().endsWith("Shape2D")) {
            removeSection(section);
            --addedLoadSteps_;
        }
    if (splices_.empty() && shapes_.isEmpty() && otherResources_.isEmpty())
        return file_.bytes;
    const auto insertBefore = [&](const QStringList& tags, const QByteArray& text) {
        const auto next =
            std::find_if(file_.sections.begin() + 1, file_.sections.end(),
                         [&](const Section& section) { return tags.contains(section.tag); });
        appendLines(*std::prev(next), text);
    };
    insertBefore({"sub_resource", "node", "resource"}, shapes_);
    insertBefore({"node", "resource"}, otherResources_);
    for (const Property& attribute : file_.sections.front().attributes)
        if (attribute.key == "load_steps" && addedLoadSteps_ != 0)
            replace(attribute.span, numberText(attribute.value.numberOr(1) + addedLoadSteps_));
    return spliced(file_.text, std::move(splices_));
}

FileChanges EditedFiles::finish(const TextResource& main) {
    FileChanges changes{{main.path, main.bytes, of(main).finish()}};
    for (auto& [file, editor] : files_)
        if (QByteArray text = file != &main ? editor.finish() : file->bytes; text != file->bytes)
            changes.push_back({file->path, file->bytes, std::move(text)});
    std::ranges::sort(changes.begin() + 1, changes.end(), {}, &FileChange::path);
    return changes;
}

} // namespace hitscope::godot
