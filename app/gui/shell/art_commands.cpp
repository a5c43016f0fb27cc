#include "art_commands.h"

#include "dialogs/file_prompts.h"
#include "dialogs/layer_dialog.h"
#include "dialogs/slice_dialog.h"
#include "document/placing.h"
#include "document/sheets.h"
#include "shell/hitbox_exporting.h"
#include "shell/mask_exporting.h"
#include "widgets/parts.h"

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/series.h>
#include <hitscope/maps/modules.h>
#include <hitscope/scene/hitbox_edits.h>

#include <QDir>
#include <QMenu>

namespace hitscope::gui {
namespace {

QString askArtFile(QWidget* window, const QString& title) {
    return askFilesToOpen(window, title,
                          QString("Images, atlases and levels (%1 %2)")
                              .arg(patternsOf(FileKind::Art), patternsOf(FileKind::Level)))
        .value(0);
}

/// The path of a sprite's whole image, if there is a digit in its name; otherwise empty.
QString numberedImageOf(const Sprite& sprite) {
    const auto* file = std::get_if<FileArt>(&sprite.art);
    if (file == nullptr || file->grid || !file->frame.isEmpty() || !sprite.loaded.picture)
        return {};
    const QString name = QFileInfo(file->file.path).completeBaseName();
    return std::ranges::any_of(name, [](QChar letter) { return letter.isDigit(); })
               ? file->file.path
               : QString();
}

} // namespace

ArtCommands::ArtCommands(QWidget* window, Workspace& workspace, JobLane& reading, Banner& banner)
    : window_(window), workspace_(workspace), reading_(reading), banner_(banner),
      menu_(new QMenu("&Image and Mask", window)) {
    const auto add = [&](const ActionSpec& spec, bool (*applies)(const Sprite&),
                         std::function<void()> run) {
        actions_.emplace_back(makeAction(window, spec, std::move(run)), applies);
        menu_->addAction(actions_.back().first);
    };
    const auto hasArt = [](const Sprite& sprite) { return bool(sprite.loaded.picture); };
    add(
        {"locateImage", "&Locate…"},
        [](const Sprite& sprite) { return bool(sprite.loaded.failure); },
        [this] { locate(QString(chosen()->id)); });
    add(
        {"replaceImage", "&Replace Image…"}, [](const Sprite&) { return true; },
        [this] { chooseSource("Replace Image", Source::Art); });
    add(
        {"slice", "&Slice Sheet…", {}, {{"Ctrl+Shift+G"}}, "Cut the image into a grid of frames"},
        [](const Sprite& sprite) {
            return sprite.loaded.picture && std::holds_alternative<FileArt>(sprite.art);
        },
        [this] { slice(); });
    add(
        {"chooseLayers",
         "Use a La&yer or Slice…",
         {},
         {},
         "Of an Aseprite file: a layer as the art or the mask, or a slice as the sprite"},
        [](const Sprite& sprite) {
            return sprite.loaded.art &&
                   (!sprite.loaded.art->layers.isEmpty() || sprite.loaded.art->slices);
        },
        [this] { chooseLayers(); });
    add(
        {"playSeries",
         "Play &Numbered Files as Animation",
         {},
         {},
         "Make alien1.png, alien2.png and so on the frames of this sprite"},
        [](const Sprite& sprite) { return !numberedImageOf(sprite).isEmpty(); },
        [this] { playSeries(); });
    menu_->addSeparator();
    add({"brightness",
         "Toggle &Brightness as Alpha",
         {},
         {},
         "For white-on-black masks and other images with no alpha"},
        hasArt, [this] {
            changeSources("Set Brightness as Alpha",
                          [on = !chosen()->solid.alpha.brightness](Sprite& sprite) {
                              sprite.solid.alpha.brightness = on;
                          });
        });
    add(
        {"removeColourKey", "Remove Colour &Key"},
        [](const Sprite& sprite) { return sprite.solid.alpha.colourKey.has_value(); },
        [this] {
            changeSources("Remove Colour Key",
                          [](Sprite& sprite) { sprite.solid.alpha.colourKey.reset(); });
        });
    menu_->addSeparator();
    add({"chooseMask",
         "Use a &Mask Image…",
         {},
         {},
         "Its alpha, or its brightness if it has none, decides what is solid"},
        hasArt, [this] { chooseSource("Use a Mask Image", Source::Mask); });
    add(
        {"removeFrameMask", "Remove the Mask of This &Frame"},
        [](const Sprite& sprite) {
            return sprite.ownMask.frames.contains(sprite.loaded.frameName());
        },
        [this] {
            changeSources("Remove Mask", [](Sprite& sprite) {
                sprite.ownMask.frames.remove(sprite.loaded.frameName());
            });
        });
    add(
        {"removeMask", "Remove All &Own Masks"},
        [](const Sprite& sprite) { return sprite.hasOwnMask(); },
        [this] { changeSources("Remove Masks", [](Sprite& sprite) { setMask(sprite, {}); }); });
    add({"exportMask",
         "&Export Mask as PNG…",
         {},
         {},
         "With alpha; for an atlas, sheet or animation, every frame in its layout; for several "
         "sprites, all as they "
         "lie"},
        hasArt, [this] {
            if (workspace_.selection.spritesIn(workspace_.document.shown()).size() > 1)
                exportSelectionMask(window_, workspace_);
            else
                exportMask(window_, workspace_, banner_, *chosen(), true);
        });
    add(
        {"exportFrameMask", "Export the Mask of &This Frame…"},
        [](const Sprite& sprite) { return sprite.loaded.hasFrames(); },
        [this] { exportMask(window_, workspace_, banner_, *chosen(), false); });
    menu_->addSeparator();
    add({"chooseHitboxes",
         "Use a &Hitboxes File…",
         {},
         {},
         "A .hitboxes file, or an engine's file that holds shapes"},
        hasArt, [this] { chooseSheet(); });
    add(
        {"removeHitboxes", "Stop &Using Its Hitboxes", {}, {}, "Their file stays as it is"},
        [](const Sprite& sprite) { return sprite.hitboxes || sprite.shapes(); },
        [this] {
            // Only an empty list keeps the shapes in the art's own file from applying.
            changeSources("Remove Hitboxes", [](Sprite& sprite) {
                sprite.hitboxes = sprite.hitboxes || !sprite.shapes()
                                      ? nullptr
                                      : std::make_shared<HitboxSheet>(HitboxSheet{.frames = {{}}});
            });
        });
    add(
        {"exportHitboxes",
         "Export Hitbo&xes…",
         {},
         {{"Ctrl+Alt+E"}},
         "For Godot, Tiled, Phaser, Unity, or Box2D, LÖVE and pymunk"},
        [](const Sprite& sprite) { return bool(sprite.shapes()); },
        [this] {
            const PreparedScene scene = workspace_.document.shownWithoutPreviews();
            if (const Sprite& sprite = scene.scene().sprites[scene.spriteIndex(chosen()->id)];
                sprite.shapes())
                exportHitboxes(window_, workspace_, sprite);
            else
                emit workspace_.noticed(
                    "These shapes are only a preview. Apply the fit, and then export them.");
        });
    exportHitboxes_ = actions_.back().first;
    connect(&workspace, &Workspace::shapeExportRequested, this, [this] {
        if (exportHitboxes_->isEnabled())
            exportHitboxes_->trigger();
        else
            emit workspace_.noticed("Select a sprite that has hitboxes to export them.");
    });

    connect(&workspace.selection, &Selection::changed, this, &ArtCommands::enableActions);
    connect(&workspace.document, &Document::changed, this, &ArtCommands::enableActions);
    enableActions();
}

const Sprite* ArtCommands::chosen() const {
    const std::vector<int> sprites = workspace_.selection.spritesIn(workspace_.document.shown());
    return sprites.empty() ? nullptr
                           : &workspace_.document.shown().scene().sprites[sprites.front()];
}

void ArtCommands::enableActions() {
    const Sprite* sprite = chosen();
    for (const auto& [action, applies] : actions_)
        action->setEnabled(sprite != nullptr && applies(*sprite));
}

void ArtCommands::changeSources(const QString& label, const std::function<void(Sprite&)>& change) {
    workspace_.editSprites(label, [&](Sprite& sprite) {
        const bool wasWhole = !sprite.loaded.failure;
        const ArtSource before = sprite.art;
        change(sprite);
        // A file's shapes belong to the art that they were made for.
        if (const auto* art = std::get_if<FileArt>(&sprite.art);
            art != nullptr && sprite.art != before &&
            (!sprite.hitboxes ||
             (!sprite.hitboxes->file.path.isEmpty() && !sprite.hitboxes->isForeign &&
              !isSheetFor(*sprite.hitboxes, *art))))
            sprite.hitboxes =
                sheetFor(workspace_.document.scene(), *workspace_.document.library(), *art);
        workspace_.document.loadArt(sprite);
        leaveBoardIfCutOut(sprite);
        if (sprite.loaded.failure && wasWhole) {
            emit workspace_.problemFound(*sprite.loaded.failure);
            throw InputError(*sprite.loaded.failure);
        }
    });
}

void ArtCommands::locate(const QString& id) {
    Document& document = workspace_.document;
    const auto object = document.prepared().find(id);
    if (!object || !object->isSprite || !document.scene().sprites[object->index].loaded.failure)
        return;
    Sprite lacking = document.scene().sprites[object->index];
    if (lacking.hitboxes && lacking.hitboxes->failure == *lacking.loaded.failure)
        return chooseSheet(lacking.hitboxes->file.path);
    FilePath* mask = pathIn(lacking.ownMask.source);
    FilePath* lost =
        mask != nullptr && mask->path == lacking.loaded.failure->file ? mask : pathIn(lacking.art);
    if (lost == nullptr) {
        workspace_.selection.select({id});
        chooseSource("Replace Image", Source::Art);
        return;
    }
    const QString name = QFileInfo(lost->path).fileName();
    QString found = askArtFile(window_, "Locate " + name);
    if (found.isEmpty())
        return;
    // A dialog can show only the files of a series, so any of them stands for it.
    if (const QString series = QFileInfo(found).dir().filePath(name); isSeries(series))
        found = series;
    document.library()->forget(found);
    const QString oldPath = std::exchange(lost->path, found);
    afterReading({lacking.art, lacking.ownMask.source},
                 [this, oldPath, found] { relocate(oldPath, found); });
}

void ArtCommands::relocate(const QString& lost, const QString& found) {
    const auto moved = [&](const QString& path) {
        return QDir::cleanPath(
            QFileInfo(found).dir().filePath(QFileInfo(lost).dir().relativeFilePath(path)));
    };
    workspace_.document.edit("Locate Image", [&](Scene& scene) {
        relocateSheets(scene, *workspace_.document.library(), moved);
        if (scene.import && scene.import->file.path == lost)
            scene.import->file.path = found;
        for (int index = 0; index < scene.sprites.size(); ++index) {
            if (!scene.sprites[index].loaded.failure)
                continue;
            Sprite& sprite = scene.sprites.edit(index);
            for (FilePath* file : {pathIn(sprite.art), pathIn(sprite.ownMask.source)}) {
                if (file == nullptr)
                    continue;
                if (file->path == lost)
                    file->path = found;
                else if (!artExists(file->path) && artExists(moved(file->path)))
                    file->path = moved(file->path);
            }
            workspace_.document.loadArt(sprite);
        }
    });
}

void ArtCommands::afterReading(const std::vector<ArtSource>& sources, std::function<void()> edit) {
    reading_.submit(
        [sources, library = workspace_.document.library()](const Progress& progress) {
            library->read(sources, progress);
            return library;
        },
        [this, edit = std::move(edit),
         selected = workspace_.selection.ids()](const std::shared_ptr<ArtLibrary>& library) {
            if (library != workspace_.document.library())
                return;
            workspace_.selection.select(selected);
            edit();
        });
}

void ArtCommands::chooseSource(const QString& title, Source source) {
    const FileArt file{{askArtFile(window_, title)}};
    if (!file.file.path.isEmpty())
        afterReading({file}, [this, title, source, file] {
            changeSources(title, [&](Sprite& sprite) {
                if (source == Source::Mask)
                    setMask(sprite, file);
                else
                    sprite.art = file;
            });
        });
}

void ArtCommands::slice() {
    const FileArt source = std::get<FileArt>(chosen()->art);
    workspace_.attempt([&] {
        SliceDialog dialog(window_,
                           *workspace_.document.library()
                                ->art({.file = source.file, .layer = source.layer})
                                ->frames.front()
                                .picture,
                           source.grid);
        if (dialog.exec() == QDialog::Accepted)
            changeSources("Slice Sheet", [&](Sprite& sprite) {
                if (const auto* file = std::get_if<FileArt>(&sprite.art);
                    file != nullptr && file->file == source.file)
                    sprite.art = FileArt{source.file, "0", dialog.grid(), file->layer};
            });
    });
}

void ArtCommands::chooseLayers() {
    const Sprite sprite = *chosen();
    workspace_.attempt([&] {
        const auto& own = std::get<FileArt>(sprite.art);
        const auto whole =
            workspace_.document.library()->art({.file = own.file, .layer = own.layer});
        if (const std::optional<ArtAndMask> choice = askForLayers(window_, sprite, *whole))
            afterReading({choice->art, choice->mask}, [this, id = sprite.id, sources = *choice] {
                workspace_.selection.select({id});
                changeSources("Use a Layer or Slice", [&](Sprite& changed) {
                    changed.art = sources.art;
                    if (changed.ownMask.source != sources.mask)
                        setMask(changed, sources.mask);
                });
            });
    });
}

void ArtCommands::playSeries() {
    const PreparedScene& shown = workspace_.document.shown();
    std::map<QString, std::optional<SeriesMember>> members;
    std::vector<ArtSource> sources;
    for (const int index : workspace_.selection.spritesIn(shown)) {
        const QString path = numberedImageOf(shown.scene().sprites[index]);
        if (path.isEmpty() || members.contains(path))
            continue;
        if (const auto& member = members[path] = seriesWith(path))
            sources.emplace_back(FileArt{{member->series}});
    }
    if (sources.empty()) {
        emit workspace_.noticed("No file beside the image of " + chosen()->id +
                                " differs from it only in a number.");
        return;
    }
    afterReading(sources, [this, members] {
        changeSources("Play Numbered Files", [&](Sprite& sprite) {
            const auto found = members.find(numberedImageOf(sprite));
            if (found == members.end() || !found->second)
                return;
            auto& file = std::get<FileArt>(sprite.art);
            file.file.path = found->second->series;
            file.frame = found->second->frame;
        });
        emit workspace_.panelRequested("frames");
    });
}

void ArtCommands::chooseSheet(const QString& lost) {
    const QString path = askFilesToOpen(window_, "Use a Hitboxes File",
                                        "Files that hold shapes (*.hitboxes *.tscn *.tsx *.tsj "
                                        "*.meta *.yy *.json *.ase *.aseprite)")
                             .value(0);
    Document& document = workspace_.document;
    HitboxShelf& shelf = document.library()->sheets();
    HitboxSheetPtr sheet = sheetsOf(document.scene()).value(path);
    if (path.isEmpty() ||
        ((!sheet || sheet->failure) && !workspace_.attempt([&] { shelf.readAgain(path); })))
        return;
    sheet = sheet && !sheet->failure ? sheet : shelf.sheet(path);
    document.edit("Use a Hitboxes File", [&](Scene& scene) {
        for (int index = 0; index < scene.sprites.size(); ++index) {
            const HitboxSheetPtr old = scene.sprites[index].hitboxes;
            if (lost.isEmpty() ? !workspace_.selection.contains(scene.sprites[index].id)
                               : !old || old->file.path != lost)
                continue;
            scene.sprites.edit(index).hitboxes = sheet;
            document.loadArt(scene.sprites.edit(index));
        }
    });
}

} // namespace hitscope::gui
