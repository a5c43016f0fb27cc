#include <hitscope/studies/audit/auditor.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/io/paths.h>
#include <hitscope/studies/audit/art_audit.h>
#include <hitscope/studies/audit/audit_files.h>
#include <hitscope/studies/audit/levels/level_finding.h>

#include <QColor>

namespace hitscope {
namespace {

bool isImageFile(const FileToAudit& file) {
    static const QStringList suffixes = imageSuffixes();
    return suffixes.contains(file.path.section('.', -1), Qt::CaseInsensitive);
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
/// colour key. White backgrounds are not taken for a colour key. Several pictures on one ordinary
/// colour are a set of icons.
void downgradeOpaqueFolders(const QStringList& paths, std::vector<AuditedFrame>& stills) {
    struct Counts {
        int all = 0;
        int opaque = 0;
        int onWhite = 0;
        QHash<QString, int> byBackground{};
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
        for (const ArtFault& fault : stills[index].faults)
            if (fault.kind == ArtFaultKind::Opaque && !hasColourOfNoBackground(fault))
                ++counts.byBackground[fault.figures.front().text()];
    }
    for (int index = 0; index < paths.size(); ++index)
        for (ArtFault& fault : stills[index].faults) {
            if (fault.kind != ArtFaultKind::Opaque)
                continue;
            const auto& [all, opaque, onWhite, byBackground] =
                folders[QFileInfo(paths[index]).path()];
            const bool isMostlyOpaque = opaque >= 12 && opaque * 3 >= all * 2;
            if (isMostlyOpaque && onWhite * 2 < opaque) {
                fault.severity = Severity::Note;
                fault.sentence += " Most pictures in its folder are opaque too.";
            } else if (byBackground.value(fault.figures.front().text()) >= 3) {
                fault.severity = Severity::Note;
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
            const QString name = file.completeBaseName();
            finding.cause = nameCauseInFrames(
                file.path() + '/' + parseSequenceName(name).value_or(name), finding.fault);
            if (finding.fault.kind != ArtFaultKind::Hitbox)
                finding.pixels = fileKey(file.filePath());
            audit.findings.push_back(std::move(finding));
        }
}

/// Godot collides by shapes, so no image there can give an error, and one that no scene with shapes
/// shows gives only notes.
void lowerFaultOfGodotImage(ArtFault& fault, const FileToAudit& image) {
    const bool matters = image.hasShapesInScene && !isUnseenFault(fault);
    fault.severity = std::min(fault.severity, matters ? Severity::Warning : Severity::Note);
}

void joinUsage(ImageUsage& joined, const ImageUsage& usage) {
    joined.isPage = joined.isPage || usage.isPage;
    joined.isTile = joined.isTile || usage.isTile;
    joined.isOneFrame = joined.isOneFrame || usage.isOneFrame;
    joined.hasShapesInScene = joined.hasShapesInScene || usage.hasShapesInScene;
    if (usage.roles)
        joined.roles = usage.roles;
}

ImageUsage findUsage(const QHash<QString, ImageUsage>& usages, const QString& path) {
    return usages.isEmpty() ? ImageUsage() : usages.value(fileKey(path));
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

std::vector<const Auditor::CachedFile*> Auditor::refresh(const std::vector<FileToAudit>& files,
                                                         const Progress& progress) {
    std::vector<const CachedFile*> all;
    std::vector<CachedFile*> stale;
    for (const FileToAudit& file : files) {
        CachedFile& cached = cache_[file.path];
        all.push_back(&cached);
        if (cached.audit && cached.file == file && areCurrent(cached.audit->inputs))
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

void Auditor::addResults(Audit& audit, const std::vector<const CachedFile*>& files,
                         const QHash<QString, ImageUsage>& usages, const Progress& progress) {
    QStringList stillPaths;
    std::vector<AuditedFrame> stills;
    QHash<QString, const FileToAudit*> godotImages;
    QHash<QString, QStringList> scenesByInput;
    for (const CachedFile* cached : files) {
        const FileAudit& result = *cached->audit;
        const QString& path = cached->file.path;
        if (result.isArt)
            ++audit.files;
        audit.frames += result.frames;
        audit.levels += result.levels;
        std::ranges::copy(result.findings, std::back_inserter(audit.findings));
        if (cached->file.isGodotScene())
            for (const auto& [input, stamp] : result.inputs)
                scenesByInput[input] << path;
        if (result.detectedGrid)
            audit.sheets.push_back({path, *result.detectedGrid, result.frames});
        if (result.still) {
            stillPaths << path;
            stills.push_back(*result.still);
            stills.back().measures.roles = findUsage(usages, path).roles;
        }
        if (cached->file.isInGodotGame && isImageFile(cached->file))
            godotImages.insert(path, &cached->file);
    }
    addFindingsOfStills(audit, stillPaths, std::move(stills), progress);
    for (ArtFinding& finding : audit.findings) {
        if (const FileToAudit* image = godotImages.value(finding.file))
            lowerFaultOfGodotImage(finding.fault, *image);
        if (finding.file.endsWith(".tscn"))
            finding.otherScenes = scenesByInput.value(finding.image);
    }
}

std::shared_ptr<const Audit> Auditor::run(const QStringList& paths, const AuditSettings& settings,
                                          const Progress& progress) {
    if (settings_ != settings)
        cache_.clear();
    settings_ = settings;
    FilesToAudit found = collectFilesToAudit(paths, settings.exclusions, progress);
    Audit audit{.settings = settings, .excluded = found.excluded, .problems = found.problems};
    std::vector<FileToAudit> images = std::move(found.files);
    // A survey that is cancelled half-way may have changed some projects.
    std::shared_ptr<const Audit> earlier = std::exchange(last_, nullptr);
    if (!projects_.update(images, progress.stage(0, 0)))
        last_ = std::move(earlier);
    const auto rest = std::ranges::stable_partition(images, isImageFile);
    const std::vector<FileToAudit> others(rest.begin(), rest.end());
    images.erase(rest.begin(), rest.end());

    // The others come first, since they say which images are pages and tiles.
    const double share =
        static_cast<double>(others.size()) / static_cast<double>(others.size() + images.size() + 1);
    std::vector<const CachedFile*> all = refresh(others, progress.stage(0, share));
    QHash<QString, ImageUsage> usages;
    for (const CachedFile* other : all)
        for (const ImageUsage& usage : other->audit->imageUsages)
            joinUsage(usages[usage.image], usage);
    usages.remove({});
    std::erase_if(images,
                  [&](const FileToAudit& image) { return findUsage(usages, image.path).isPage; });
    for (FileToAudit& image : images) {
        const ImageUsage usage = findUsage(usages, image.path);
        if (image.use == ArtUse::Sprite && usage.isTile)
            image.use = ArtUse::Tile;
        image.isOneFrame = usage.isOneFrame;
        image.hasShapesInScene = usage.hasShapesInScene;
    }
    std::ranges::copy(refresh(images, progress.stage(share, 1)), std::back_inserter(all));

    const std::set<const CachedFile*> present(all.begin(), all.end());
    const auto removed =
        std::erase_if(cache_, [&](const auto& entry) { return !present.contains(&entry.second); });
    if (removed > 0)
        last_ = nullptr;
    for (const CachedFile* cached : all)
        for (const Problem& problem : cached->audit->problems)
            if (problem.severity == Severity::Error ||
                std::ranges::count(audit.problems, problem) == 0)
                audit.problems.push_back(problem);
    if (last_ && last_->problems == audit.problems && last_->settings == settings &&
        last_->excluded == audit.excluded)
        return last_;

    addResults(audit, all, usages, progress);
    std::ranges::move(projects_.listFindings(others), std::back_inserter(audit.findings));
    reviseRecurringCauses(audit.findings);
    sortAndDeduplicate(audit.findings);
    last_ = std::make_shared<Audit>(std::move(audit));
    return last_;
}

} // namespace hitscope
