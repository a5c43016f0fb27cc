#include <hitscope/studies/audit/file_audit.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/formats/level/level.h>
#include <hitscope/io/files.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/studies/audit/shape_faults.h>

#include <numeric>

namespace hitscope {
namespace {

/// Empty cells at either end of a grid's row are unused, and so no fault. Several in the middle of
/// a row may separate two animations, and become notes.
void ignoreUnusedCells(std::vector<AuditedFrame>& cells, const Art& art) {
    const auto isUsed = [](const AuditedFrame& cell) { return cell.measures.area > 0; };
    const auto isEmptyFault = [](const ArtFault& fault) {
        return fault.kind == ArtFaultKind::Empty;
    };
    const auto sharesRow = [&](std::size_t one, std::size_t other) {
        return other < cells.size() &&
               art.frames[one].place->region.stored.y == art.frames[other].place->region.stored.y;
    };
    if (std::ranges::none_of(cells, isUsed))
        return;
    for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
        end = first + 1;
        if (isUsed(cells[first]))
            continue;
        while (sharesRow(first, end) && !isUsed(cells[end]))
            ++end;
        const bool isAtRowEnd = !sharesRow(first, first - 1) || !sharesRow(first, end);
        for (AuditedFrame& cell : std::span(cells).subspan(first, end - first)) {
            if (isAtRowEnd) {
                std::erase_if(cell.faults, isEmptyFault);
            } else if (end - first > 1) {
                const auto fault = std::ranges::find_if(cell.faults, isEmptyFault);
                if (fault != cell.faults.end())
                    fault->severity = Severity::Note;
            }
        }
    }
}

/// Whether the frames cover over 60% of the image that `one` is on. An engine's file may use only a
/// corner, and the rest must still be audited.
bool coversMostOfImage(const Art& art, const Frame& one) {
    std::int64_t coveredArea = 0;
    for (const Frame& frame : art.frames)
        if (frame.place && frame.imageFile == one.imageFile)
            coveredArea += frame.place->region.stored.area();
    return coveredArea * 5 > toBox(QRect({}, one.place->pageSize)).area() * 3;
}

/// Throws for a JSON or XML file that does not parse and has a PNG of the same name, since it is
/// probably a broken atlas.
void refuseIfBrokenAtlas(const QString& path) {
    const QFileInfo file(path);
    const QString suffix = file.suffix().toLower();
    if ((suffix != "json" && suffix != "xml") ||
        !file.dir().exists(file.completeBaseName() + ".png"))
        return;
    const QByteArray bytes = readFile(path);
    if (suffix == "json" || !looksLikeXml(bytes))
        parseJson(bytes, path);
}

std::vector<Animation> listAnimationsToAudit(const Art& art, bool isGrid) {
    // The frames of an atlas play only where it says so.
    const bool allPlay = isGrid || art.frames.front().milliseconds > 0 || !art.frames.front().place;
    if (!art.animations.empty() || !allPlay)
        return art.animations;
    Animation all{.frames = std::vector<int>(art.frames.size())};
    std::iota(all.frames.begin(), all.frames.end(), 0);
    return {all};
}

/// If every frame starts with a fault of this kind, the whole file was exported wrongly: keeps the
/// fault on the first frame only, and returns true.
bool mergeIfOnAllFrames(std::vector<AuditedFrame>& frames, ArtFaultKind kind) {
    const auto has = [&](const AuditedFrame& frame) {
        return !frame.faults.empty() && frame.faults.front().kind == kind;
    };
    if (frames.size() < 2 || !std::ranges::all_of(frames, has))
        return false;
    ArtFault& first = frames.front().faults.front();
    if (kind == ArtFaultKind::Empty)
        first.severity = Severity::Error;
    first.sentence += " The same applies to " + counted(std::ssize(frames) - 1, "more frame") +
                      ", which is the whole file.";
    for (AuditedFrame& frame : std::span(frames).subspan(1))
        frame.faults.erase(frame.faults.begin());
    return true;
}

class FileAuditor {
public:
    FileAuditor(const FileToAudit& file, const AuditSettings& settings,
                const std::shared_ptr<FolderIndex>& folders, const Progress& progress)
        : file_(file), settings_(settings), reading_(progress, folders) {}

    FileAudit run() {
        const QDateTime started = QDateTime::currentDateTime();
        result_.inputs = {{file_.path, FileStamp::of(file_.path)}};
        try {
            read();
        } catch (const InputError& error) {
            const Problem& problem = error.problem();
            const bool isOwn = QFileInfo(problem.file) == QFileInfo(file_.path);
            result_.failures = {{Severity::Error, file_.path, isOwn ? problem.place : QString(),
                                 isOwn ? problem.cause : problem.text()}};
        } catch (const Cancelled&) {
            throw;
        } catch (...) {
            result_.failures = {currentProblem(file_.path)};
        }
        for (const QString& other : reading_.files())
            if (other != QFileInfo(file_.path).absoluteFilePath()) {
                // A file that was saved during the audit gets no stamp, so it is read again.
                const FileStamp stamp = FileStamp::of(other);
                result_.inputs.emplace_back(other,
                                            stamp.isOlderThan(started) ? stamp : FileStamp());
            }
        return std::move(result_);
    }

private:
    /// Which frames have their pixels audited with this file, and not with their own image.
    enum class AuditedPixels { All, CutFromPages, None };

    void read() {
        const QString suffix = QFileInfo(file_.path).suffix().toLower();
        static const QStringList images = imageSuffixes();
        if (images.contains(suffix))
            return readOwnArt(ArtContent::Frames);
        // Projects are full of JSON, XML, scenes and metadata that are about other things.
        const bool mustBeArt = file_.isNamed || suffix == "hitboxes" || suffix == "atlas";
        if (!mustBeArt &&
            (classifyFile(file_.path) == FileKind::Unknown && QFileInfo(file_.path).isReadable()))
            return refuseIfBrokenAtlas(file_.path);
        const QByteArray bytes = readFile(file_.path);
        const Format& format = detectFormat(bytes, mustBeArt ? file_.path : QString());
        if (format.canBeReadAs(FileKind::Hitboxes))
            readSheet(bytes);
        else if (format.usualKind() == FileKind::Level && !file_.isNamed)
            markLevelTiles();
        else if (mustBeArt || (format.canBeReadAs(FileKind::Art) &&
                               (suffix != "meta" || bytes.contains("TextureImporter"))))
            readOwnArt(format.holds);
    }

    void readOwnArt(ArtContent holds) {
        // A scene may have shapes and no sprite, or neither.
        reading_.onlyShapes = QFileInfo(file_.path).suffix().toLower() == "tscn" && !file_.isNamed;
        const Art art = readArt(file_.path, reading_);
        std::ranges::for_each(reading_.invalidShapes(),
                              [&](const Problem& problem) { addInvalid(problem); });
        const FileArt source{{QFileInfo(file_.path).absoluteFilePath()}};
        const ArtUse use = holds == ArtContent::Tiles ? ArtUse::Tile : file_.use;
        result_.isArt = true;
        if (art.frames.size() == 1 && art.files.size() == 1 && !art.shapes &&
            holds == ArtContent::Frames) {
            result_.frames = 1;
            result_.still = auditFrame(art.frames.front(), use, settings_);
        } else {
            auditFrames(art, source, art.shapes.get(), use,
                        holds == ArtContent::Frames ? AuditedPixels::All
                                                    : AuditedPixels::CutFromPages);
        }
    }

    /// An invalid shape is a finding, and gives no sheet. Any other fault throws.
    std::optional<HitboxSheet> parseSheet(const QByteArray& bytes) {
        const QString path = QFileInfo(file_.path).absoluteFilePath();
        Problems ignored;
        bool hasInvalidShape = false;
        try {
            return parseHitboxes(bytes, path, ignored, &hasInvalidShape);
        } catch (const InputError& error) {
            if (!hasInvalidShape)
                throw;
            addInvalid(error.problem());
            result_.findings.back().fault.suggestedFix +=
                " Until then, none of the file's shapes can be read.";
            return std::nullopt;
        }
    }

    void readSheet(const QByteArray& bytes) {
        result_.isArt = true;
        const std::optional<HitboxSheet> parsed = parseSheet(bytes);
        if (!parsed)
            return;
        const HitboxSheet& sheet = *parsed;
        const QString image = sheet.image.path.isEmpty() ? findArtBeside() : sheet.image.path;
        if (image.isEmpty()) {
            addInvalid({.severity = Severity::Warning,
                        .cause = "it names no image, and none of its name lies beside it, so its "
                                 "shapes cannot be checked"});
            result_.findings.back().fault.suggestedFix =
                "Give it an \"image\", or name it after its art.";
            return;
        }
        const Art whole = readArt(image, reading_);
        const Art art = sheet.grid ? sliceArt(whole, *sheet.grid) : whole;
        for (const Problem& stray : findStrayFrameWarnings(sheet, art))
            addInvalid(stray);
        shapesFile_ = sheet.file.path;
        auditFrames(art, {.file = {image}, .grid = sheet.grid}, &sheet, file_.use,
                    sheet.grid ? AuditedPixels::All : AuditedPixels::None);
        if (art.frames.size() == 1 && !sheet.grid)
            result_.imageUsages.push_back(
                {.image = QFileInfo(image).canonicalFilePath(),
                 .roles = collectHitboxRoles(sheet.shapesForFrame(&art, 0))});
    }

    QString findArtBeside() {
        const QString stem = QFileInfo(file_.path)
                                 .absoluteFilePath()
                                 .chopped(QFileInfo(file_.path).suffix().size() + 1);
        for (const QString& suffix : QStringList("") + imageSuffixes()) {
            QString path = suffix.isEmpty() ? stem : stem + '.' + suffix;
            if (QFileInfo(path).isFile())
                return path;
            result_.inputs.emplace_back(path, FileStamp::of(path));
        }
        return {};
    }

    void markLevelTiles() {
        reading_.onlyMeasures = true;
        try {
            readLevel(file_.path, {}, reading_);
        } catch (const InputError&) {
            // Levels are not audited, so a broken one just marks no images as tiles.
            return;
        }
        for (const QString& used : reading_.files())
            result_.imageUsages.push_back(
                {.image = QFileInfo(used).canonicalFilePath(), .isTile = true});
    }

    void auditFrames(const Art& art, const FileArt& source, const HitboxSheet* sheet, ArtUse use,
                     AuditedPixels pixels) {
        const auto ownsPixels = [&](const Frame& frame) {
            return pixels == AuditedPixels::All ||
                   (pixels == AuditedPixels::CutFromPages && isCutFromPage(frame));
        };
        std::vector<AuditedFrame> frames(art.frames.size());
        // Sensors are passed over, unless they are all that stands for the art.
        const bool hasOnlySensors = sheet != nullptr && sheet->hasOnlySensors();
        parallelFor(frames.size(), reading_.progress(), [&](std::size_t index) {
            const Frame& frame = art.frames[index];
            if (!frame.picture)
                return;
            const ArtUse named = use == ArtUse::Sprite ? guessArtUse({frame.name}) : use;
            frames[index] = auditFrame(frame, named, settings_);
            if (!ownsPixels(frame))
                frames[index].faults.clear();
            if (sheet == nullptr || !sheet->hasShapes())
                return;
            Hitboxes shapes = sheet->shapesForFrame(&art, static_cast<int>(index));
            // Aseprite's slices also mark sprites, anchors and the borders of panels.
            if (art.slices && sheet == art.shapes.get())
                std::erase_if(shapes,
                              [](const Hitbox& slice) { return !suggestsHitbox(slice.name); });
            for (Hitbox& hitbox : shapes)
                if (hasOnlySensors)
                    hitbox.role = HitboxRole::Body;
            frames[index].measures.roles = collectHitboxRoles(shapes);
            std::erase_if(shapes, [](const Hitbox& hitbox) {
                return hitbox.role == HitboxRole::Sensor || hitbox.isApproximate ||
                       !hitbox.shape.isRegion();
            });
            if (!shapes.empty())
                std::ranges::move(
                    findShapeFaults(extractBodyMask(frame.picture->read(frame.picture->box())),
                                    shapes),
                    std::back_inserter(frames[index].faults));
        });
        for (const Animation& animation : listAnimationsToAudit(art, source.grid.has_value()))
            auditAnimation(frames, animation.frames,
                           animation.name.isEmpty() ? QFileInfo(file_.path).completeBaseName()
                                                    : animation.name,
                           [&](int index) { return art.frames[index].picture; });

        if (source.grid)
            ignoreUnusedCells(frames, art);
        const bool isOfWholeFile = mergeIfOnAllFrames(frames, ArtFaultKind::Empty) ||
                                   mergeIfOnAllFrames(frames, ArtFaultKind::Opaque);
        const std::size_t firstFinding = result_.findings.size();

        QSet<QString> recordedImages;
        for (std::size_t index = 0; index < frames.size(); ++index) {
            const Frame& frame = art.frames[index];
            const bool owns = ownsPixels(frame);
            if (owns && frame.picture)
                ++result_.frames;
            if (!frame.imageFile.isEmpty() && (owns || use == ArtUse::Tile) &&
                !recordedImages.contains(frame.imageFile)) {
                recordedImages << frame.imageFile;
                const bool isPage =
                    owns && (pixels == AuditedPixels::All || coversMostOfImage(art, frame));
                result_.imageUsages.push_back(
                    {QFileInfo(frame.imageFile).canonicalFilePath(), isPage, use == ArtUse::Tile});
            }
            for (ArtFault& fault : frames[index].faults)
                if (pixels != AuditedPixels::None || fault.kind == ArtFaultKind::Hitbox)
                    add(art, source, index, frames[index].neighbour, std::move(fault));
        }
        if (isOfWholeFile)
            result_.findings[firstFinding].frame.clear();
    }

    void add(const Art& art, const FileArt& source, std::size_t index, int neighbour,
             ArtFault fault) {
        const Frame& frame = art.frames[index];
        ArtFinding finding{file_.path, frame.name, std::move(fault), source, shapesFile_};
        finding.art.frame = frame.name;
        if (finding.fault.kind == ArtFaultKind::Jitter) {
            finding.neighbour = source;
            finding.neighbour.frame = art.frames[neighbour].name;
            finding.neighbourAt = pixelAt(frame.pivot.value_or(Vec2()) -
                                          art.frames[neighbour].pivot.value_or(Vec2()));
        }
        if (finding.fault.kind != ArtFaultKind::Hitbox && !frame.imageFile.isEmpty())
            finding.pixels = QFileInfo(frame.imageFile).canonicalFilePath() +
                             (isCutFromPage(frame) ? pointText(frame.place->region.stored.topLeft())
                                                   : QString());
        result_.findings.push_back(std::move(finding));
    }

    void addInvalid(const Problem& problem) {
        result_.isArt = true;
        result_.findings.push_back({.file = file_.path, .fault = makeInvalidShapeFault(problem)});
    }

    const FileToAudit& file_;
    AuditSettings settings_;
    ReadContext reading_;
    QString shapesFile_;
    FileAudit result_;
};

} // namespace

bool FileAudit::isCurrent() const {
    return std::ranges::all_of(
        inputs, [](const auto& input) { return FileStamp::of(input.first) == input.second; });
}

FileAudit auditFile(const FileToAudit& file, const AuditSettings& settings,
                    const std::shared_ptr<FolderIndex>& folders, const Progress& progress) {
    return FileAuditor(file, settings, folders, progress).run();
}

} // namespace hitscope
