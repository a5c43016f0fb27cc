#include <hitscope/studies/audit/file_audit.h>

#include <hitscope/formats/art_file.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/level/level.h>
#include <hitscope/io/files.h>
#include <hitscope/io/paths.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/studies/audit/art_audit.h>
#include <hitscope/studies/audit/levels/collider_faults.h>
#include <hitscope/studies/audit/shape_faults.h>
#include <hitscope/studies/audit/sheet_cells.h>

namespace hitscope {
namespace {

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

/// An empty tileset, or a game's own list of animations whose items have "frames".
bool onlyResemblesArt(const QByteArray& bytes, const Format& format) {
    if (format.holds == ArtContent::Tiles)
        return bytes.contains(R"(tilecount="0")") && !bytes.contains("<image");
    return format.isAtlas && bytes.left(100).trimmed().startsWith('[');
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
            result_.problems = {{Severity::Error, file_.path, isOwn ? problem.place : QString(),
                                 isOwn ? problem.cause : problem.text()}};
        } catch (const Cancelled&) {
            throw;
        } catch (...) {
            result_.problems = {currentProblem(file_.path)};
        }
        QStringList others = reading_.files();
        others.removeAll(QFileInfo(file_.path).absoluteFilePath());
        std::ranges::copy(stampInputs(others, started), std::back_inserter(result_.inputs));
        return std::move(result_);
    }

private:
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
        const QStringView name = mustBeArt ? QStringView(file_.path) : QStringView();
        const Format& format = detectFormat(bytes, name);
        if (!mustBeArt && onlyResemblesArt(bytes, format))
            return;
        if (format.canBeReadAs(FileKind::Hitboxes))
            readSheet(bytes);
        else if (format.usualKind() == FileKind::Level || file_.outline.isLevel)
            readLevels();
        else if (mustBeArt || (format.canBeReadAs(FileKind::Art) &&
                               (suffix != "meta" || bytes.contains("TextureImporter"))))
            readOwnArt(format.holds);
    }

    void readOwnArt(ArtContent holds) {
        // A scene may have shapes and no sprite, or neither.
        reading_.onlyShapes = file_.isGodotScene();
        const Art art = readArt(file_.path, reading_);
        for (const Problem& problem : reading_.invalidShapes()) {
            addInvalid(problem);
            // With no body or area in the scene, a shape only marks something in the editor.
            if (file_.isGodotScene() && file_.outline.looks.isEmpty())
                result_.findings.back().fault.severity = Severity::Note;
        }
        const FileArt source{{QFileInfo(file_.path).absoluteFilePath()}};
        const ArtUse use = holds == ArtContent::Tiles ? ArtUse::Tile : file_.use;
        result_.isArt = true;
        if (art.frames.size() == 1 && art.files.size() == 1 && !art.shapes &&
            holds == ArtContent::Frames) {
            auditImage(art, source);
        } else {
            const bool ownsAll = holds == ArtContent::Frames;
            audit(
                {.art = art,
                 .source = source,
                 .sheet = art.shapes.get(),
                 .use = use,
                 .pixels = ownsAll ? AuditedPixels::All : AuditedPixels::CutFromPages,
                 .character = file_.isGodotScene() && art.shapes ? &file_.outline.whole : nullptr});
        }
    }

    void auditImage(const Art& art, FileArt source) {
        const Frame& frame = art.frames.front();
        const bool mayBeSheet =
            !file_.isOneFrame && (file_.use == ArtUse::Sprite || file_.use == ArtUse::Effect);
        if (mayBeSheet)
            source.grid = detectSheetCells(frame.picture->read(frame.picture->box()), frame.name);
        if (source.grid) {
            result_.detectedGrid = source.grid;
            const Art cells = sliceArt(art, *source.grid);
            audit({.art = cells, .source = source, .use = file_.use, .isDetectedSheet = true});
        } else {
            result_.frames = 1;
            result_.still = auditFrame(frame, file_.use, settings_);
        }
    }

    void audit(ArtToAudit art) {
        art.file = file_.path;
        auditArt(art, settings_, reading_.progress(), result_);
    }

    void readSheet(const QByteArray& bytes) {
        result_.isArt = true;
        Problems ignored;
        std::vector<InvalidShape> invalidShapes;
        const HitboxSheet sheet =
            parseHitboxes(bytes, QFileInfo(file_.path).absoluteFilePath(), ignored, &invalidShapes);
        for (const InvalidShape& invalid : invalidShapes) {
            addInvalid(invalid.problem);
            result_.findings.back().fault.suggestedFix +=
                " Until then, a scene cannot use any of the file's shapes.";
        }
        auditSheet(sheet);
        // A frame that lacks a shape because it is invalid already has its finding.
        std::erase_if(result_.findings, [&](const ArtFinding& finding) {
            return findFigure(finding.fault.figures, "lacks") != nullptr &&
                   std::ranges::count(invalidShapes, finding.frame, &InvalidShape::frame) > 0;
        });
    }

    void auditSheet(const HitboxSheet& sheet) {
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
        audit({.art = art,
               .source = {.file = {image}, .grid = sheet.grid},
               .sheet = &sheet,
               .shapesFile = sheet.file.path,
               .use = file_.use,
               .pixels = sheet.grid ? AuditedPixels::All : AuditedPixels::None});
        if (art.frames.size() == 1 && !sheet.grid)
            result_.imageUsages.push_back(
                {.image = fileKey(image),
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

    void readLevels() {
        result_.isArt = true;
        reading_.keepsJson = true;
        QStringList names{QString()};
        for (qsizetype index = 0; index < names.size(); ++index) {
            const Level level = readLevel(file_.path, names[index], reading_);
            names = level.levelNames;
            auditLevel(level);
        }
        if (!file_.isGodotScene())
            for (const QString& used : reading_.files())
                result_.imageUsages.push_back({.image = fileKey(used), .isTile = true});
    }

    void auditLevel(const Level& level) {
        ++result_.levels;
        const LevelContents contents(level, file_.outline, reading_.progress());
        for (const auto find :
             {findMissingColliders, findSeams, findInvisibleColliders, findEmbeddedBodies})
            for (LevelFault& fault : find(contents, reading_.progress()))
                if (!contents.isInherited(fault.layer, fault.subject))
                    result_.findings.push_back(
                        makeLevelFinding(file_.path, level.savedName, std::move(fault)));
        for (const LevelLayer& layer : level.layers) {
            if (layer.unreadPart)
                reportUnread(*layer.unreadPart);
            if (level.missingArt.contains(layer.key))
                reportUnread(level.missingArt[layer.key]);
            for (const Sprite& sprite : layer.sprites)
                auditOwnCharacter(sprite, contents.findLook(sprite));
        }
    }

    /// A character that has a scene of its own is audited there.
    void auditOwnCharacter(const Sprite& sprite, const godot::ObjectLook* look) {
        if (look == nullptr || !look->isOwn || !look->hasSprite)
            return;
        const Art& art = *sprite.loaded.art;
        // A wall's shapes often run on past its sprite.
        godot::ObjectLook own = *look;
        own.isComposite = own.isComposite || isFixed(sprite);
        audit({.art = art,
               .source = std::get<FileArt>(sprite.art),
               .sheet = art.shapes.get(),
               .use = guessArtUse({QFileInfo(file_.path).completeBaseName(), sprite.id}),
               .pixels = AuditedPixels::CutFromPages,
               .character = &own});
    }

    void reportUnread(Problem problem) {
        problem.severity = Severity::Error;
        problem.cause += ", so a part of the level is not audited";
        if (std::ranges::count(result_.problems, problem) == 0)
            result_.problems.push_back(problem);
    }

    void addInvalid(const Problem& problem) {
        result_.isArt = true;
        result_.findings.push_back({.file = file_.path, .fault = makeInvalidShapeFault(problem)});
    }

    const FileToAudit& file_;
    AuditSettings settings_;
    ReadContext reading_;
    FileAudit result_;
};

} // namespace

InputStamps stampInputs(const QStringList& files, const QDateTime& started) {
    InputStamps inputs;
    for (const QString& file : files) {
        const FileStamp stamp = FileStamp::of(file);
        inputs.emplace_back(file, stamp.isOlderThan(started) ? stamp : FileStamp());
    }
    return inputs;
}

bool areCurrent(const InputStamps& inputs) {
    return std::ranges::all_of(
        inputs, [](const auto& input) { return FileStamp::of(input.first) == input.second; });
}

FileAudit auditFile(const FileToAudit& file, const AuditSettings& settings,
                    const std::shared_ptr<FolderIndex>& folders, const Progress& progress) {
    return FileAuditor(file, settings, folders, progress).run();
}

} // namespace hitscope
