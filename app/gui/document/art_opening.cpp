#include "document/art_opening.h"

#include "document/placing.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/series.h>
#include <hitscope/maps/modules.h>
#include <hitscope/scene/frames.h>

namespace hitscope::gui {
namespace {

/// Switches the sprite to its first frame with shapes, unless the current frame has some.
Sprite selectFrameWithShapes(Sprite sprite, ArtLibrary& library) {
    const auto shapes = sprite.shapes();
    if (shapes && shapes->empty() && sprite.loaded.hasFrames()) {
        const auto first = std::ranges::find_if(
            sprite.sheet()->frames, [](const HitboxFrame& frame) { return !frame.shapes.empty(); });
        setFrame(sprite, library, std::max(findFrame(*sprite.loaded.art, first->name), 0));
    }
    return sprite;
}

/// Whether its file says that the game tests its pixels, as GameMaker's precise masks do.
bool hasPreciseMask(const Sprite& sprite) {
    return sprite.loaded.art && sprite.loaded.art->frames[sprite.loaded.frame].mask;
}

/// A sprite of the art that this `.hitboxes` file was made for.
Sprite loadSpriteForSheet(ArtLibrary& library, const QString& path) {
    if (library.sheets().sheet(path)->failure)
        library.sheets().readAgain(path);
    const HitboxSheetPtr sheet = library.sheets().sheet(path);
    if (sheet->image.path.isEmpty())
        throw InputError(
            path, {},
            "it names no image; select a sprite and choose Object › Hitboxes › Load Hitboxes");
    // The frame tells whether the shapes are those of slices.
    const QString frame = sheet->frames.empty() ? QString() : sheet->frames.front().name;
    Sprite sprite = loadSpriteForFrame(library, {{sheet->image.path}, frame, sheet->grid}, {});
    sprite.hitboxes = sheet;
    return sprite;
}

/// Empty unless one of the sprites is a still image with numbered files beside it.
QString describeNumberedFiles(std::span<const Sprite> sprites) {
    // Each check lists a folder, and thousands of files may be dropped.
    constexpr std::size_t maxChecks = 10;
    for (const Sprite& sprite : sprites.first(std::min(sprites.size(), maxChecks))) {
        const auto& file = std::get<FileArt>(sprite.art);
        if (const auto member =
                file.frame.isEmpty() ? findSeriesContaining(file.file.path) : std::nullopt)
            return QString("The image %1 is one of %2 numbered files. To use them as its frames, "
                           "select it and choose Object › Image › Load as Image Sequence.")
                .arg(member->frame, QString::number(member->files));
    }
    return {};
}

} // namespace

OpenedArt readArtFiles(ArtLibrary& library, const QStringList& paths, const Progress& progress) {
    std::vector<ArtSource> sources;
    QSet<QString> sheets;
    for (const QString& path : paths) {
        if (classifyFile(path) == FileKind::Hitboxes)
            sheets << path;
        else
            sources.emplace_back(FileArt{{path}});
    }
    library.read(sources, progress);

    OpenedArt opened;
    for (const QString& path : paths) {
        try {
            Sprite sprite = sheets.contains(path) ? loadSpriteForSheet(library, path)
                                                  : loadSpriteForFrame(library, {{path}}, {});
            opened.sprites.push_back(selectFrameWithShapes(std::move(sprite), library));
        } catch (const InputError& error) {
            library.forget(path);
            opened.problems.push_back(error.problem());
        }
    }
    opened.notice = describeNumberedFiles(opened.sprites);
    for (Sprite& sprite : opened.sprites) {
        if (!looksLikeMap(sprite))
            continue;
        sprite.map.isModule = true;
        sprite.collides = false;
        opened.notice = "Opened as a map background. Press W to draw walls, or U to make obstacles "
                        "from the image.";
    }
    return opened;
}

bool isTestedByShapes(const Sprite& sprite) {
    return sprite.shapes() && (sprite.hitboxes || !hasPreciseMask(sprite));
}

Vec2 findFreePlace(const PreparedScene& shown, Vec2 middle, const Box& visible, int width) {
    Vec2 candidate = middle;
    for (int index = 0; index < shown.rasters().size(); ++index) {
        const Box& box = shown.rasters()[index].box();
        const Sprite& sprite = shown.scene().sprites[index];
        const bool isLevelAround = isFixed(sprite) && box.width > 4 * width;
        if (!sprite.display.locked && !isLevelAround && box.contains(pixelAt(candidate)))
            candidate.x = box.right() + 8 + width / 2.0;
    }
    return visible.contains(pixelAt(candidate)) ? candidate : middle;
}

bool addOpenedArt(Workspace& workspace, const Scene& part, Vec2 centre) {
    const QString label = "Add Sprites";
    if (!workspace.document.prepared().bounds().empty())
        return place(workspace, label, part, centre);
    return place(workspace, label, part, std::nullopt, [&](Scene& scene, const QStringList&) {
        scene.settings.engine = findEngineOfArt(part).value_or(scene.settings.engine);
        // A tabletop tests the exact line.
        if (std::ranges::any_of(part.sprites, isModule))
            scene.settings.sight = SightTest::Exact;
        if (std::ranges::none_of(part.sprites, hasPreciseMask) &&
            std::ranges::any_of(part.sprites, isTestedByShapes))
            scene.settings.test = PairTest::Hitboxes;
    });
}

void presentOpenedArt(Workspace& workspace, const Scene& part) {
    // With all of them selected, the first drag would move them as one, and the point is to bring
    // them together.
    // A selected map would move with the first drag too.
    if (part.sprites.size() > 1 || part.sprites[0].map.isModule)
        return workspace.selection.select({});
    // A scene that does not test shapes shows them only in their editor.
    const Sprite& sprite = part.sprites[0];
    const bool testsShapes = workspace.document.scene().settings.test == PairTest::Hitboxes;
    if (isTestedByShapes(sprite) && !sprite.hitboxes && !testsShapes)
        workspace.openStudy(hitboxEditor);
}

} // namespace hitscope::gui
