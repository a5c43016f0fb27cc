#include "art_commands.h"

#include "dialogs/file_prompts.h"
#include "dialogs/layer_dialog.h"
#include "dialogs/slice_dialog.h"
#include "document/missing_files.h"
#include "document/source_edits.h"
#include "document/tile_editing.h"
#include "shell/hitbox_exporting.h"
#include "shell/mask_exporting.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>

#include <QFileInfo>
#include <QMenu>

namespace hitscope::gui {
namespace {

QString askArtFile(QWidget* window, const QString& title) {
    return askFilesToOpen(
               window, title,
               QString("Images, atlases and levels (%1 %2)")
                   .arg(makeFilePatterns(FileKind::Art), makeFilePatterns(FileKind::Level)))
        .value(0);
}

bool hasArt(const Sprite& sprite) {
    return bool(sprite.loaded.picture);
}

} // namespace

ArtCommands::ArtCommands(QWidget* window, Workspace& workspace, JobLane& reading, Banner& banner)
    : window_(window), workspace_(workspace), reading_(reading), banner_(banner),
      imageMenu_(named(new QMenu("&Image", window), "imageMenu", "Image")),
      maskMenu_(named(new QMenu("&Mask", window), "maskMenu", "Mask")),
      hitboxMenu_(named(new QMenu("Hit&boxes", window), "hitboxMenu", "Hitboxes")) {
    slice_ = add(
        nullptr,
        {"slice", "Slice Sh&eet…", {}, {{"Ctrl+Shift+G"}}, "Cut the image into a grid of frames"},
        [](const Sprite& sprite) {
            return sprite.loaded.picture && std::holds_alternative<FileArt>(sprite.art);
        },
        [this] { slice(); });
    addImageActions();
    imageMenu_->addSeparator();
    addAlphaActions();
    addMaskActions();
    addHitboxActions();
    connect(&workspace.selection, &Selection::changed, this, &ArtCommands::enableActions);
    connect(&workspace.document, &Document::changed, this, &ArtCommands::enableActions);
    enableActions();
}

QList<QAction*> ArtCommands::listPropertyActions() const {
    return {slice_, imageMenu_->menuAction(), maskMenu_->menuAction(), hitboxMenu_->menuAction()};
}

void ArtCommands::fill(QMenu* menu) const {
    menu->addActions(listPropertyActions());
}

QAction* ArtCommands::add(QMenu* menu, const ActionSpec& spec, bool (*applies)(const Sprite&),
                          std::function<void()> run) {
    QAction* action = makeAction(window_, spec, std::move(run));
    actions_.emplace_back(action, applies);
    if (menu != nullptr)
        menu->addAction(action);
    return action;
}

void ArtCommands::addImageActions() {
    add(
        imageMenu_, {"locateImage", "&Locate…"},
        [](const Sprite& sprite) { return bool(sprite.loaded.failure); },
        [this] { locate(QString(firstSelectedSprite()->id)); });
    add(
        imageMenu_, {"replaceImage", "&Replace Image…"}, [](const Sprite&) { return true; },
        [this] { chooseImage(); });
    add(
        imageMenu_,
        {"chooseLayers",
         "Choose La&yer or Slice…",
         {},
         {},
         "Use an Aseprite layer as the art or the mask, or a slice as the sprite"},
        [](const Sprite& sprite) {
            return sprite.loaded.art &&
                   (!sprite.loaded.art->layers.isEmpty() || sprite.loaded.art->slices);
        },
        [this] { chooseLayers(); });
    add(
        imageMenu_,
        {"sliceKeys",
         "Toggle Per-Frame Slice Keys",
         {},
         {},
         "Some games give an Aseprite slice only to the frames that have a key for it"},
        [](const Sprite& sprite) { return sprite.loaded.art && sprite.loaded.art->slices; },
        [this] {
            setSliceKeysLastOneFrame(
                workspace_, !std::get<FileArt>(firstSelectedSprite()->art).sliceKeysLastOneFrame);
        });
    add(
        imageMenu_,
        {"playSeries",
         "Load as Image Seque&nce",
         {},
         {},
         "Make alien1.png, alien2.png and so on the frames of this sprite"},
        [](const Sprite& sprite) { return !numberedImagePath(sprite).isEmpty(); },
        [this] { playSeries(); });
}

void ArtCommands::addAlphaActions() {
    add(imageMenu_,
        {"brightness",
         "Toggle &Brightness as Alpha",
         {},
         {},
         "For white-on-black masks and other images with no alpha"},
        hasArt, [this] {
            setBrightnessAsAlpha(workspace_, !firstSelectedSprite()->solid.alpha.brightness);
        });
    add(
        imageMenu_, {"removeColourKey", "Remove Colour &Key"},
        [](const Sprite& sprite) { return sprite.solid.alpha.colourKey.has_value(); },
        [this] { removeColourKeys(workspace_); });
}

void ArtCommands::addMaskActions() {
    add(maskMenu_,
        {"chooseMask",
         "Load &Mask Image…",
         {},
         {},
         "Its alpha, or its brightness if it has none, decides what is solid"},
        hasArt, [this] { chooseMask(); });
    add(
        maskMenu_, {"removeFrameMask", "Remove This &Frame's Mask"},
        [](const Sprite& sprite) {
            return sprite.ownMask.frames.contains(sprite.loaded.frameName());
        },
        [this] { removeFrameMasks(workspace_); });
    add(
        maskMenu_, {"removeMask", "Remove &All Masks"},
        [](const Sprite& sprite) { return sprite.hasOwnMask(); },
        [this] { removeOwnMasks(workspace_); });
    add(maskMenu_,
        {"exportMask",
         "&Export Mask as PNG…",
         {},
         {},
         "Exports every frame in the sheet's layout, or several selected sprites as they are "
         "placed"},
        hasArt, [this] {
            if (workspace_.selection.spritesIn(workspace_.document.shown()).size() > 1)
                exportSelectionMask(window_, workspace_);
            else
                exportMask(window_, workspace_, banner_, *firstSelectedSprite(), true);
        });
    add(
        maskMenu_, {"exportFrameMask", "Export &This Frame's Mask…"},
        [](const Sprite& sprite) { return sprite.loaded.hasFrames(); },
        [this] { exportMask(window_, workspace_, banner_, *firstSelectedSprite(), false); });
}

void ArtCommands::addHitboxActions() {
    add(hitboxMenu_,
        {"chooseHitboxes",
         "&Load Hitboxes…",
         {},
         {},
         "A .hitboxes file, or an engine's file that holds shapes"},
        hasArt, [this] { chooseSheet(); });
    add(
        hitboxMenu_, {"removeHitboxes", "&Unlink Hitboxes", {}, {}, "The file is not changed"},
        [](const Sprite& sprite) { return sprite.hitboxes || sprite.shapes(); },
        [this] { stopUsingHitboxes(workspace_); });
    add(hitboxMenu_,
        {"editTileShapes", "Edit &Tile Collision", {}, {}, "For a tile map of a Godot level"},
        isGodotTileLayer, [this] {
            const Sprite& layer = *firstSelectedSprite();
            if (const std::optional<FileArt> tile = findFirstTileArt(workspace_.document, layer))
                editTileShapes(workspace_, *tile, layer.pose.toWorld({}));
        });
    exportHitboxes_ = add(
        hitboxMenu_,
        {"exportHitboxes",
         "Export Hitbo&xes…",
         {},
         {{"Ctrl+Alt+E"}},
         "For Godot, Tiled, Phaser, Unity, or Box2D, LÖVE and pymunk"},
        [](const Sprite& sprite) { return bool(sprite.shapes()); },
        [this] {
            const PreparedScene scene = workspace_.document.shownWithoutPreviews();
            if (const Sprite& sprite =
                    scene.scene().sprites[scene.spriteIndex(firstSelectedSprite()->id)];
                sprite.shapes())
                exportHitboxes(window_, workspace_, sprite);
            else
                emit workspace_.noticed(
                    "These shapes are only a preview. Apply the fit, and then export them.");
        });
    connect(&workspace_, &Workspace::shapeExportRequested, this, [this] {
        if (exportHitboxes_->isEnabled())
            exportHitboxes_->trigger();
        else
            emit workspace_.noticed("Select a sprite that has hitboxes to export them.");
    });
}

const Sprite* ArtCommands::firstSelectedSprite() const {
    const std::vector<int> sprites = workspace_.selection.spritesIn(workspace_.document.shown());
    return sprites.empty() ? nullptr
                           : &workspace_.document.shown().scene().sprites[sprites.front()];
}

void ArtCommands::enableActions() {
    const Sprite* sprite = firstSelectedSprite();
    for (const auto& [action, applies] : actions_)
        action->setEnabled(sprite != nullptr && applies(*sprite));
}

void ArtCommands::locate(const QString& id) {
    const Document& document = workspace_.document;
    const auto object = document.prepared().find(id);
    if (!object || !object->isSprite || !document.scene().sprites[object->index].loaded.failure)
        return;
    Sprite sprite = document.scene().sprites[object->index];
    if (lacksHitboxFile(sprite))
        return chooseSheet(sprite.hitboxes->file.path);
    const FilePath* missing = findMissingFile(sprite);
    if (missing == nullptr) {
        workspace_.selection.select({id});
        chooseImage();
        return;
    }
    const QString found = askArtFile(window_, "Locate " + QFileInfo(missing->path).fileName());
    if (!found.isEmpty())
        relocateMissingFile(workspace_, reading_, sprite, found);
}

void ArtCommands::chooseImage() {
    const FileArt art{{askArtFile(window_, "Replace Image")}};
    if (!art.file.path.isEmpty())
        readThenEdit(workspace_, reading_, {art}, [this, art] { replaceArt(workspace_, art); });
}

void ArtCommands::chooseMask() {
    const FileArt mask{{askArtFile(window_, "Load Mask Image")}};
    if (!mask.file.path.isEmpty())
        readThenEdit(workspace_, reading_, {mask},
                     [this, mask] { useMaskImage(workspace_, mask); });
}

void ArtCommands::slice() {
    const FileArt source = std::get<FileArt>(firstSelectedSprite()->art);
    workspace_.attempt([&] {
        const auto whole =
            workspace_.document.library()->art({.file = source.file, .layer = source.layer});
        SliceDialog dialog(window_, *whole->frames.front().picture, source.grid);
        if (dialog.exec() == QDialog::Accepted)
            sliceSheet(workspace_, source.file, dialog.grid());
    });
}

void ArtCommands::chooseLayers() {
    const Sprite sprite = *firstSelectedSprite();
    workspace_.attempt([&] {
        const auto& own = std::get<FileArt>(sprite.art);
        const auto whole =
            workspace_.document.library()->art({.file = own.file, .layer = own.layer});
        const std::optional<ArtAndMask> choice = askForLayers(window_, sprite, *whole);
        if (!choice)
            return;
        const auto use = [this, id = sprite.id, sources = *choice] {
            useLayers(workspace_, id, sources.art, sources.mask);
        };
        readThenEdit(workspace_, reading_, {choice->art, choice->mask}, use);
    });
}

void ArtCommands::playSeries() {
    if (!playNumberedFiles(workspace_, reading_))
        emit workspace_.noticed("No file beside the image of " + firstSelectedSprite()->id +
                                " differs from it only in a number.");
}

void ArtCommands::chooseSheet(const QString& lost) {
    const QString path = askFilesToOpen(window_, "Load Hitboxes",
                                        "Files that hold shapes (*.hitboxes *.tscn *.tsx *.tsj "
                                        "*.meta *.yy *.json *.ase *.aseprite)")
                             .value(0);
    if (!path.isEmpty())
        useHitboxFile(workspace_, path, lost);
}

} // namespace hitscope::gui
