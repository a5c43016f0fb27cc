#pragma once

#include <hitscope/formats/godot/text_resource.h>
#include <hitscope/formats/reading.h>
#include <hitscope/scene/hitbox.h>

#include <map>

namespace hitscope::godot {

/// What ExtResource(…) or SubResource(…) stands for.
struct Resource {
    QString type{};
    /// Null for a file that is not Godot's text, and for no resource at all.
    const Section* section = nullptr;
    /// The path of a file that is not Godot's text. The file may be missing.
    QString path{};

    const Value& operator[](const auto& key) const {
        return section != nullptr ? (*section)[key] : nullValue();
    }
    /// Whether the scene names a resource that cannot be read: one that is binary or missing.
    bool isUnread() const { return section == nullptr && !path.isEmpty(); }
};

/// The folder with project.godot, in or above this one; empty when there is none.
QString findProjectFolder(const QString& folder);

/// The values in project.godot or an .import file, as text and by their keys.
using SettingValues = QHash<QString, QString>;

/// The project that a file belongs to: its settings, and its resources, each read once. A file
/// that was copied out of its project has one without settings.
class Project {
public:
    Project(const QString& file, ReadContext& reading);

    ReadContext& reading() const { return reading_; }
    /// Empty without a project.godot.
    const QString& folder() const { return folder_; }
    /// Of Godot. 3 where the project does not say.
    int version() const { return version_; }
    /// For a file that is being written for that Godot, whatever folder it is in.
    void setVersion(int version) { version_ = version; }
    QString name() const { return settings_.value("config/name"); }
    /// Empty when the project names none.
    QString mainScene();
    LayerNames layerNames() const;

    /// Makes these bytes the file's content, whatever is on disk.
    const TextResource& parse(const QByteArray& bytes, const QString& path);
    /// Null for a file that is missing or not text.
    const TextResource* load(const QString& path);
    Resource resource(const Value& reference);
    /// Of the .import file beside an image. Empty when it has none.
    SettingValues readImportSettings(const QString& image);

    /// Counts against `limits::animatedValues`.
    void spendAnimatedValues(const QString& file, std::int64_t count);

private:
    QString resolve(const QString& uid, const QString& written, const QString& referrer);
    QString findByPath(const QString& written, const QString& referrer) const;
    QString findByUid(const QString& uid);

    ReadContext& reading_;
    QString folder_;
    SettingValues settings_;
    int version_ = 3;
    std::map<QString, std::unique_ptr<const TextResource>> files_;
    QHash<const Section*, QString> paths_;
    std::optional<QHash<QString, QString>> pathsByUid_;
    std::int64_t animatedValues_ = 0;
};

/// The files of a project with these suffixes, but for those in folders that Godot ignores.
QStringList listProjectFiles(const QString& folder, const QStringList& suffixes);

} // namespace hitscope::godot
