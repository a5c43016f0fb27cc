#pragma once

#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/godot/export/syntax.h>
#include <hitscope/io/file_changes.h>
#include <map>

namespace hitscope::godot {

/// Changes to the text of one .tscn or .tres, which leave every other byte as it is.
class ResourceEditor {
public:
    ResourceEditor(const TextResource& file, int version);

    const Syntax syntax;

    const TextResource& file() const { return file_; }
    /// Adds a sub-resource, and returns the SubResource(…) text that refers to it. A shape comes
    /// before all other resources, so that any of them may use it.
    QByteArray addResource(const QByteArray& type, const QByteArray& properties);
    /// Like `addResource`, but overwrites the resource that `existing` refers to if nothing else
    /// uses it.
    QByteArray replaceResource(const Value& existing, const QByteArray& type,
                               const QByteArray& properties);
    /// Returns the text of one more reference to a resource of this file.
    QByteArray retain(const Value& reference);
    /// Drops the references in a value. A resource with none left is removed.
    void release(const Value& value);
    /// Null for a resource of another file.
    const Section* findSubResource(const Value& reference) const;

    void replace(Span span, const QByteArray& text) {
        splices_.push_back({span.begin, span.end, text});
    }
    void appendLines(const Section& section, const QByteArray& lines);
    /// Takes out the properties that `isReplaced` accepts, and puts `lines` where the first was.
    /// Returns false, and adds nothing, when there is none.
    bool replaceProperties(const Section& section,
                           const std::function<bool(const QString& key)>& isReplaced,
                           const QByteArray& lines);
    void removeSection(const Section& section);

    /// Call it once.
    QByteArray finish();

private:
    const TextResource& file_;
    QHash<const Section*, int> referenceCounts_;
    std::vector<Splice> splices_;
    QByteArray shapes_;
    QByteArray otherResources_;
    int lastId_ = 0;
    int addedLoadSteps_ = 0;
};

/// The files that one export changes.
class EditedFiles {
public:
    explicit EditedFiles(int version) : version_(version) {}

    ResourceEditor& of(const TextResource& file) {
        return files_.try_emplace(&file, file, version_).first->second;
    }
    /// `main` comes first, whether it changes or not. Call it once.
    FileChanges finish(const TextResource& main);

private:
    int version_;
    std::map<const TextResource*, ResourceEditor> files_;
};

} // namespace hitscope::godot
