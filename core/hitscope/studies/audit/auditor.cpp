#include <hitscope/studies/audit/auditor.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/formats/name_words.h>
#include <hitscope/io/files.h>

#include <QColor>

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

/// Each file once, however many paths and links lead to it.
std::vector<FileToAudit> collectFilesToAudit(const QStringList& paths, Problems& problems,
                                             const Progress& progress) {
    const QStringList suffixes = listSuffixes(FileKind::Art) + listSuffixes(FileKind::Hitboxes) +
                                 QStringList{"tmx", "tmj", "ldtk"};
    std::vector<FileToAudit> files;
    QSet<QString> seen;
    for (const QString& path : paths) {
        const bool isFolder = QFileInfo(path).isDir();
        for (const QString& file :
             isFolder ? listFilesRecursively(path, suffixes, problems) : QStringList(path)) {
            progress.check();
            const QString real = QFileInfo(file).canonicalFilePath();
            if (!real.isEmpty() && seen.contains(real))
                continue;
            seen << real;
            files.push_back({file, guessUseFromPath(file, isFolder ? path : QFileInfo(path).path()),
                             !isFolder});
        }
    }
    return files;
}

PicturePtr tryReadFirstFrame(const QString& path) {
    try {
        return readArt(path).frames.front().picture;
    } catch (const InputError&) {
        return nullptr;
    }
}

/// Numbered images beside each other, such as walk_1.png and walk_2.png, are an animation.
void auditSeries(const QStringList& paths, std::vector<AuditedFrame>& stills,
                 const Progress& progress) {
    static const QRegularExpression number(R"(\d{1,18})");
    const auto forEachNumber = [&](int index, const auto& visit) {
        const QString& path = paths[index];
        for (const QRegularExpressionMatch& match :
             number.globalMatch(path, path.lastIndexOf('/') + 1))
            visit(QString(path).replace(match.capturedStart(), match.capturedLength(), "#"),
                  match.captured().toLongLong());
    };
    QHash<QString, int> sizes;
    for (int index = 0; index < paths.size(); ++index)
        forEachNumber(index, [&](const QString& name, qlonglong) { ++sizes[name]; });
    std::map<QString, std::vector<std::pair<qlonglong, int>>> series;
    for (int index = 0; index < paths.size(); ++index) {
        // Of the numbers in "orc2_walk7_64x64", the last that varies counts the frames.
        std::optional<std::pair<QString, qlonglong>> counter;
        forEachNumber(index, [&](const QString& name, qlonglong value) {
            if (sizes[name] > 1)
                counter = {name, value};
        });
        if (counter)
            series[counter->first].emplace_back(counter->second, index);
    }
    for (auto& [name, members] : series) {
        std::ranges::sort(members);
        std::vector<int> order;
        std::ranges::transform(members, std::back_inserter(order),
                               &std::pair<qlonglong, int>::second);
        auditAnimation(stills, order, name.section('/', -2), [&](int index) {
            progress.check();
            return tryReadFirstFrame(paths[index]);
        });
    }
}

/// Lowers opaque faults to notes in folders where most images are opaque: those are tiles, or use a
/// colour key. White backgrounds are not taken for a colour key.
void downgradeOpaqueFolders(const QStringList& paths, std::vector<AuditedFrame>& stills) {
    struct Counts {
        int all = 0;
        int opaque = 0;
        int onWhite = 0;
    };
    const auto isOnWhite = [](const ArtFault& fault) {
        return fault.kind == ArtFaultKind::Opaque &&
               QColor(fault.figures.front().text()).lightness() > 245;
    };
    QHash<QString, Counts> folders;
    for (int index = 0; index < paths.size(); ++index) {
        const FrameMeasures& measures = stills[index].measures;
        Counts& counts = folders[QFileInfo(paths[index]).path()];
        ++counts.all;
        if (measures.area == std::int64_t{measures.size.x} * measures.size.y)
            ++counts.opaque;
        if (std::ranges::any_of(stills[index].faults, isOnWhite))
            ++counts.onWhite;
    }
    for (int index = 0; index < paths.size(); ++index)
        for (ArtFault& fault : stills[index].faults) {
            if (fault.kind != ArtFaultKind::Opaque)
                continue;
            const auto [all, opaque, onWhite] = folders[QFileInfo(paths[index]).path()];
            const bool isMostlyOpaque = opaque >= 12 && opaque * 3 >= all * 2;
            if (isMostlyOpaque && onWhite * 2 < opaque) {
                fault.severity = Severity::Note;
                fault.sentence += " Most pictures in its folder are opaque too.";
            }
        }
}

void addFindingsOfStills(Audit& audit, const QStringList& paths, std::vector<AuditedFrame> stills,
                         const Progress& progress) {
    auditSeries(paths, stills, progress);
    downgradeOpaqueFolders(paths, stills);
    for (int index = 0; index < paths.size(); ++index)
        for (ArtFault& fault : stills[index].faults) {
            const QFileInfo file(paths[index]);
            ArtFinding finding{paths[index],
                               file.completeBaseName(),
                               std::move(fault),
                               {{file.absoluteFilePath()}}};
            if (finding.fault.kind == ArtFaultKind::Jitter)
                finding.neighbour = {
                    {QFileInfo(paths[stills[index].neighbour]).absoluteFilePath()}};
            if (finding.fault.kind != ArtFaultKind::Hitbox)
                finding.pixels = file.canonicalFilePath();
            audit.findings.push_back(std::move(finding));
        }
}

void sortAndDeduplicate(std::vector<ArtFinding>& findings) {
    std::ranges::stable_sort(findings, std::greater(), [](const ArtFinding& finding) {
        return std::pair(finding.fault.severity, finding.fault.harm);
    });
    // When two files have a fault in the same pixels, only the more severe finding is kept.
    std::set<std::tuple<QString, ArtFaultKind, QString>> seen;
    std::erase_if(findings, [&](const ArtFinding& finding) {
        const Box at = finding.fault.at.value_or(Box());
        const QString place = finding.pixels.isEmpty()
                                  ? finding.file + '\n' + finding.frame + pointText(at.topLeft()) +
                                        sizeText(at.width, at.height)
                                  : finding.pixels;
        return !seen.emplace(place, finding.fault.kind, finding.fault.sentence).second;
    });
}

} // namespace

QString ArtFinding::title() const {
    return frame.isEmpty() || frame == QFileInfo(file).completeBaseName()
               ? file
               : file + ", frame " + frame;
}

std::vector<const Auditor::CachedFile*> Auditor::refresh(const std::vector<FileToAudit>& files,
                                                         const Progress& progress) {
    std::vector<const CachedFile*> all;
    std::vector<CachedFile*> stale;
    for (const FileToAudit& file : files) {
        CachedFile& cached = cache_[file.path];
        all.push_back(&cached);
        if (cached.audit && cached.file == file && cached.audit->isCurrent())
            continue;
        cached = {file};
        stale.push_back(&cached);
        last_ = nullptr;
    }
    const auto folders = std::make_shared<FolderIndex>();
    // With few files, the frames within each file are audited in parallel too.
    const Progress fileProgress{.stop = progress.stop,
                                .threads = stale.size() < 8 ? progress.threads : 1};
    if (!stale.empty())
        parallelFor(stale.size(), progress, [&](std::size_t index) {
            stale[index]->audit = auditFile(stale[index]->file, settings_, folders, fileProgress);
        });
    return all;
}

std::shared_ptr<const Audit> Auditor::run(const QStringList& paths, const AuditSettings& settings,
                                          const Progress& progress) {
    if (settings_ != settings)
        cache_.clear();
    settings_ = settings;
    Audit audit{settings};
    std::vector<FileToAudit> images = collectFilesToAudit(paths, audit.problems, progress);
    const QStringList suffixes = imageSuffixes();
    const auto rest = std::ranges::stable_partition(images, [&](const FileToAudit& file) {
        return suffixes.contains(QFileInfo(file.path).suffix(), Qt::CaseInsensitive);
    });
    const std::vector<FileToAudit> others(rest.begin(), rest.end());
    images.erase(rest.begin(), rest.end());

    // The others come first, since they say which images are pages and tiles.
    const double share =
        static_cast<double>(others.size()) / static_cast<double>(others.size() + images.size() + 1);
    std::vector<const CachedFile*> all = refresh(others, progress.stage(0, share));
    QHash<QString, ImageUsage> imageUsages;
    for (const CachedFile* other : all)
        for (const ImageUsage& usage : other->audit->imageUsages) {
            ImageUsage& joined = imageUsages[usage.image];
            joined.isPage = joined.isPage || usage.isPage;
            joined.isTile = joined.isTile || usage.isTile;
            if (usage.roles)
                joined.roles = usage.roles;
        }
    imageUsages.remove({});
    const auto findUsage = [&](const QString& path) {
        return imageUsages.isEmpty() ? ImageUsage()
                                     : imageUsages.value(QFileInfo(path).canonicalFilePath());
    };
    std::erase_if(images, [&](const FileToAudit& image) { return findUsage(image.path).isPage; });
    for (FileToAudit& image : images)
        if (image.use == ArtUse::Sprite && findUsage(image.path).isTile)
            image.use = ArtUse::Tile;
    std::ranges::copy(refresh(images, progress.stage(share, 1)), std::back_inserter(all));

    const std::set<const CachedFile*> present(all.begin(), all.end());
    const auto removed =
        std::erase_if(cache_, [&](const auto& entry) { return !present.contains(&entry.second); });
    if (removed > 0)
        last_ = nullptr;
    for (const CachedFile* cached : all)
        std::ranges::copy(cached->audit->failures, std::back_inserter(audit.problems));
    if (last_ && last_->problems == audit.problems && last_->settings == settings)
        return last_;

    QStringList stillPaths;
    std::vector<AuditedFrame> stills;
    for (const CachedFile* cached : all) {
        if (cached->audit->isArt)
            ++audit.files;
        audit.frames += cached->audit->frames;
        std::ranges::copy(cached->audit->findings, std::back_inserter(audit.findings));
        if (cached->audit->still) {
            stillPaths << cached->file.path;
            stills.push_back(*cached->audit->still);
            stills.back().measures.roles = findUsage(cached->file.path).roles;
        }
    }
    addFindingsOfStills(audit, stillPaths, std::move(stills), progress);
    sortAndDeduplicate(audit.findings);
    last_ = std::make_shared<Audit>(std::move(audit));
    return last_;
}

} // namespace hitscope
