#include <hitscope/studies/audit/audit_files.h>

#include <hitscope/formats/format.h>
#include <hitscope/formats/godot/project_listing.h>
#include <hitscope/formats/name_words.h>
#include <hitscope/io/files.h>
#include <hitscope/io/paths.h>

namespace hitscope {
namespace {

/// The name of the given folder counts only if it is one word, since a longer one is likely to be
/// the project's name.
ArtUse guessUseFromPath(const QString& path, const QString& folder) {
    QStringList names = QDir(folder).relativeFilePath(path).split('/');
    names.back() = QFileInfo(path).completeBaseName();
    if (const QString outer = QDir(QDir(folder).absolutePath()).dirName();
        !splitNameIntoWords(outer).trimmed().contains(' '))
        names.prepend(outer);
    return guessArtUse(names);
}

/// A project that is itself an add-on, or a template, has its main scene among them.
bool holdsOnlyAddOns(const QString& folder) {
    const QFileInfo addOns(folder);
    if (!isGodotProject(addOns.path()))
        return false;
    ReadContext reading;
    const QString mainScene = godot::Project(addOns.absoluteFilePath(), reading).mainScene();
    return mainScene.isEmpty() ||
           !toComparablePath(mainScene).startsWith(toComparablePath(folder) + '/');
}

class ExclusionFilter {
public:
    explicit ExclusionFilter(const QStringList& exclusions) {
        for (const QString& exclusion : exclusions)
            if (exclusion.contains('/'))
                paths_.push_back(makeWildcardPattern(exclusion));
            else
                names_.push_back(makeWildcardPattern(exclusion));
    }

    /// The outermost folder below `top` that excludes the file, or the file itself; else empty.
    QString findExcludedPart(const QString& file, const QString& top) {
        const QString folder = file.left(file.lastIndexOf('/'));
        if (folder.size() > top.size()) {
            if (!folders_.contains(folder)) {
                const QString outer = findExcludedPart(folder, top);
                folders_.insert(folder, outer.isEmpty() && isNoPartOfGame(folder) ? folder : outer);
            }
            if (const QString& part = folders_[folder]; !part.isEmpty())
                return part;
        }
        return matches(file) ? file : QString();
    }

private:
    bool matches(const QString& path) const {
        const auto matchesAny = [](const auto& patterns, const QString& text) {
            return std::ranges::any_of(patterns, [&](const QRegularExpression& pattern) {
                return text.contains(pattern);
            });
        };
        return (!names_.empty() && matchesAny(names_, path.section('/', -1))) ||
               (!paths_.empty() && matchesAny(paths_, toComparablePath(path)));
    }

    static bool isNoPartOfGame(const QString& folder) {
        const QString name = folder.section('/', -1).toLower();
        const bool isAddOns = name == "addons" && holdsOnlyAddOns(folder);
        return isAddOns || name == "node_modules" || name == "backup" || name == "backups" ||
               QFileInfo::exists(folder + "/.gdignore");
    }

    std::vector<QRegularExpression> names_;
    std::vector<QRegularExpression> paths_;
    QHash<QString, QString> folders_;
};

} // namespace

QString toComparablePath(const QString& path) {
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath())
        .normalized(QString::NormalizationForm_C);
}

QRegularExpression makeWildcardPattern(const QString& wildcard) {
    return QRegularExpression(QRegularExpression::anchoredPattern(
        QRegularExpression::escape(wildcard).replace("\\*", ".*")));
}

QString resolveExclusion(QString written, const QDir& folder) {
    written.replace('\\', '/');
    while (written.endsWith('/'))
        written.chop(1);
    return written.contains('/') ? toComparablePath(folder.filePath(written)) : written;
}

FilesToAudit collectFilesToAudit(const QStringList& paths, const QStringList& exclusions,
                                 const Progress& progress) {
    const QStringList suffixes = listSuffixes(FileKind::Art) + listSuffixes(FileKind::Hitboxes) +
                                 QStringList{"tmx", "tmj", "ldtk"};
    FilesToAudit found;
    QSet<QString> seen;
    const auto add = [&](const QString& file, const QString& folder, bool isNamed) {
        const QString real = fileKey(file);
        if (real.isEmpty() || !seen.contains(real))
            found.files.push_back({file, guessUseFromPath(file, folder), isNamed});
        seen << real;
    };
    for (const QString& path : paths) {
        const QFileInfo given(path);
        if (!given.isDir() && !(given.exists() && isGodotProject(path))) {
            add(path, given.path(), true);
            continue;
        }
        const QString folder = given.isDir() ? path : given.path();
        ExclusionFilter filter(exclusions);
        for (const QString& file : listFilesRecursively(folder, suffixes, found.problems)) {
            progress.check();
            if (const QString part = filter.findExcludedPart(file, folder); part.isEmpty())
                add(file, folder, false);
            else
                found.excluded << part;
        }
    }
    found.excluded.removeDuplicates();
    return found;
}

} // namespace hitscope
