#include <hitscope/formats/godot/project.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/files.h>
#include <hitscope/io/text.h>

#include <QFileInfo>
#include <QRegularExpression>

namespace hitscope::godot {
namespace {

/// Add-ons put sections of every kind into these files, so only plain lines are read.
SettingValues parseSettings(const QByteArray& bytes) {
    static const QRegularExpression entry(
        R"re((*ANYCRLF)^([\w/]+) *= *(?:"((?:[^"\\\n]|\\.){0,1000})"|([\w.+-]+)))re",
        QRegularExpression::MultilineOption);
    static const QRegularExpression escape(R"(\\(.))");
    SettingValues settings;
    for (const QRegularExpressionMatch& match : entry.globalMatch(QString::fromUtf8(toUtf8(bytes))))
        settings.insert(match.captured(1),
                        match.captured(2).replace(escape, "\\1") + match.captured(3));
    return settings;
}

/// From the header of a scene or resource, or from the .import file of any other.
QString readUid(const QString& path) {
    static const QRegularExpression uid(
        R"re((?:\[gd_\w+ [^\]]*|\[remap\][^\[]*)\buid="(uid://\w+)")re");
    const bool isText = path.endsWith(".tscn") || path.endsWith(".tres");
    QFile file(isText ? path : path + ".import");
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly))
        return {};
    return uid.match(QString::fromUtf8(toUtf8(file.read(1024), u'['))).captured(1);
}

} // namespace

QString findProjectFolder(const QString& folder) {
    for (QString path = QDir::cleanPath(QDir(folder).absolutePath());;
         path = QFileInfo(path).path()) {
        if (QFileInfo::exists(path + "/project.godot"))
            return path;
        if (QFileInfo(path).path() == path)
            return {};
    }
}

QStringList listProjectFiles(const QString& folder, const QStringList& suffixes) {
    Problems unlisted;
    QStringList files = listFilesRecursively(folder, suffixes, unlisted);
    QHash<QString, bool> ignoredFolders{{folder, false}};
    const std::function<bool(const QString&)> isIgnored = [&](const QString& inner) {
        if (!ignoredFolders.contains(inner)) {
            const bool isInside = inner.size() > folder.size();
            const bool isMarked = QFileInfo::exists(inner + "/.gdignore") ||
                                  QFileInfo::exists(inner + "/project.godot");
            const bool ignored = isInside && (isMarked || isIgnored(QFileInfo(inner).path()));
            ignoredFolders.insert(inner, ignored);
        }
        return ignoredFolders[inner];
    };
    files.removeIf([&](const QString& file) { return isIgnored(QFileInfo(file).path()); });
    return files;
}

Project::Project(const QString& file, ReadContext& reading)
    : reading_(reading), folder_(findProjectFolder(QFileInfo(file).absolutePath())) {
    try {
        if (!folder_.isEmpty())
            settings_ = parseSettings(reading.bytes(folder_ + "/project.godot"));
    } catch (const InputError& error) {
        reading.warn(error.problem().file, error.problem().cause + ", so the layers have no names");
    }
    version_ = settings_.value("config_version").toInt() >= 5 ? 4 : 3;
}

QString Project::mainScene() {
    const QString written = settings_.value("run/main_scene");
    return written.isEmpty() ? QString() : resolve({}, written, folder_ + "/project.godot");
}

LayerNames Project::layerNames() const {
    LayerNames names;
    for (int number = 1; number <= collisionLayerCount; ++number)
        if (const QString name = settings_.value("2d_physics/layer_" + QString::number(number));
            !name.isEmpty())
            names.insert(number, name.left(200));
    return names;
}

const TextResource& Project::parse(const QByteArray& bytes, const QString& path) {
    std::unique_ptr<const TextResource>& file = files_[path];
    file = parseTextResource(bytes, path);
    return *file;
}

const TextResource* Project::load(const QString& path) {
    if (const auto known = files_.find(path); known != files_.end() && known->second)
        return known->second.get();
    if (!path.endsWith(".tres") && !path.endsWith(".tscn"))
        return nullptr;
    reading_.note(path);
    return reading_.folders().existingFile(path).isEmpty() ? nullptr
                                                           : &parse(reading_.bytes(path), path);
}

Resource Project::resource(const Value& reference) {
    const bool isExternal = reference.text == QLatin1String("ExtResource");
    if (reference.kind != Value::Kind::Call ||
        (!isExternal && reference.text != QLatin1String("SubResource")))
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
        paths_.insert(&section, resolve(section.attribute("uid").word(),
                                        section.attribute("path").word(), file.path));
    const QString path = paths_[&section];
    const TextResource* text = path.endsWith(".tres") ? load(path) : nullptr;
    if (text == nullptr || text->sections.back().tag != "resource")
        return {section.attribute("type").word(), nullptr, path};
    return {text->sections.front().attribute("type").word(), &text->sections.back()};
}

SettingValues Project::readImportSettings(const QString& image) {
    const QString path = image + ".import";
    return QFileInfo(path).isFile() ? parseSettings(reading_.bytes(path)) : SettingValues();
}

void Project::spendAnimatedValues(const QString& file, std::int64_t count) {
    animatedValues_ += count;
    checkCount(file, animatedValues_, limits::animatedValues, QStringLiteral("animated value"));
}

QString Project::resolve(const QString& uid, const QString& written, const QString& referrer) {
    const bool isUid = written.startsWith("uid://");
    QString byPath = isUid ? written : findByPath(written, referrer);
    const QString wanted = isUid ? written : uid;
    // The search does not cover scripts, whose uids are in files of their own.
    if (written.endsWith(".gd") || written.endsWith(".cs"))
        return byPath;
    // The project is searched only when the path has gone stale.
    if (wanted.isEmpty() || folder_.isEmpty() || (!isUid && readUid(byPath) == wanted))
        return byPath;
    const QString byUid = findByUid(wanted);
    return byUid.isEmpty() ? byPath : byUid;
}

QString Project::findByPath(const QString& written, const QString& referrer) const {
    if (!written.startsWith("res://"))
        return resolvePath(written, referrer);
    const QString inProject = written.mid(6);
    if (!folder_.isEmpty())
        return QDir::cleanPath(folder_ + '/' + inProject);
    // Files copied out of a project have no project.godot, so try each folder above.
    const QString folder = QFileInfo(referrer).absolutePath();
    for (QString above = folder; QFileInfo(above).path() != above; above = QFileInfo(above).path())
        if (QFileInfo::exists(above + '/' + inProject))
            return QDir::cleanPath(above + '/' + inProject);
    return QDir::cleanPath(folder + '/' + inProject);
}

QString Project::findByUid(const QString& uid) {
    if (!pathsByUid_) {
        pathsByUid_.emplace();
        for (QString path : listProjectFiles(folder_, {"tscn", "tres", "import"})) {
            reading_.progress().check();
            if (path.endsWith(".import"))
                path.chop(7);
            // Godot deletes an .import file whose image has gone.
            if (const QString own = readUid(path);
                !pathsByUid_->contains(own) && QFileInfo::exists(path))
                pathsByUid_->insert(own, path);
        }
    }
    return pathsByUid_->value(uid);
}

} // namespace hitscope::godot
