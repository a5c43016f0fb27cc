#include "document/source_edits.h"

#include "document/sheets.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/series.h>
#include <hitscope/maps/modules.h>

#include <QFileInfo>

namespace hitscope::gui {
namespace {

/// A `.hitboxes` file belongs to the art that it was made for. Other shapes stay with the sprite.
bool keepsSheetWithArt(const HitboxSheetPtr& sheet, const FileArt& art) {
    return sheet && (sheet->file.path.isEmpty() || sheet->isForeign || isSheetFor(*sheet, art));
}

/// Edits the selected sprites' sources and loads them again, unless that fails.
void changeSources(Workspace& workspace, const QString& label,
                   const std::function<void(Sprite&)>& change) {
    const Document& document = workspace.document;
    workspace.editSprites(label, [&](Sprite& sprite) {
        const bool wasLoaded = !sprite.loaded.failure;
        const ArtSource before = sprite.art;
        change(sprite);
        const auto* art = std::get_if<FileArt>(&sprite.art);
        if (art != nullptr && sprite.art != before && !keepsSheetWithArt(sprite.hitboxes, *art))
            sprite.hitboxes = findSheetForArt(document.openSheets(), *document.library(), *art);
        document.loadArt(sprite);
        leaveBoardIfCutOut(sprite);
        if (sprite.loaded.failure && wasLoaded) {
            emit workspace.problemFound(*sprite.loaded.failure);
            throw InputError(*sprite.loaded.failure);
        }
    });
}

bool hasSameMask(const Sprite& one, const Sprite& other) {
    return one.ownMask.source == other.ownMask.source &&
           one.ownMask.frames == other.ownMask.frames && one.loaded.art == other.loaded.art;
}

} // namespace

void readThenEdit(Workspace& workspace, JobLane& lane, const std::vector<ArtSource>& sources,
                  std::function<void()> edit) {
    lane.submit(
        [sources, library = workspace.document.library()](const Progress& progress) {
            library->read(sources, progress);
            return library;
        },
        [&workspace, edit = std::move(edit),
         selected = workspace.selection.ids()](const std::shared_ptr<ArtLibrary>& library) {
            if (library != workspace.document.library())
                return;
            workspace.selection.select(selected);
            edit();
        });
}

void replaceArt(Workspace& workspace, const FileArt& art) {
    changeSources(workspace, "Replace Image", [&](Sprite& sprite) { sprite.art = art; });
}

void sliceSheet(Workspace& workspace, const FilePath& file, const Grid& grid) {
    changeSources(workspace, "Slice Sheet", [&](Sprite& sprite) {
        const auto* art = std::get_if<FileArt>(&sprite.art);
        if (art != nullptr && art->file == file)
            sprite.art = FileArt{file, "0", grid, art->layer};
    });
}

void useLayers(Workspace& workspace, const QString& id, const FileArt& art, const ArtSource& mask) {
    workspace.selection.select({id});
    changeSources(workspace, "Choose Layer or Slice", [&](Sprite& sprite) {
        sprite.art = art;
        if (sprite.ownMask.source != mask)
            sprite.ownMask = {.source = mask};
    });
}

void setSliceKeysLastOneFrame(Workspace& workspace, bool on) {
    changeSources(workspace, "Set Slice Keys", [&](Sprite& sprite) {
        auto* file = std::get_if<FileArt>(&sprite.art);
        if (file != nullptr && sprite.loaded.art && sprite.loaded.art->slices)
            file->sliceKeysLastOneFrame = on;
    });
    emit workspace.noticed(on ? "A slice key now lasts for its own frame only."
                              : "A slice key now lasts until the next one.");
}

QString numberedImagePath(const Sprite& sprite) {
    const auto* file = std::get_if<FileArt>(&sprite.art);
    if (file == nullptr || file->grid || !file->frame.isEmpty() || !sprite.loaded.picture)
        return {};
    const QString name = QFileInfo(file->file.path).completeBaseName();
    const bool hasDigit = std::ranges::any_of(name, [](QChar letter) { return letter.isDigit(); });
    return hasDigit ? file->file.path : QString();
}

bool playNumberedFiles(Workspace& workspace, JobLane& lane) {
    const PreparedScene& shown = workspace.document.shown();
    std::map<QString, std::optional<SeriesMember>> members;
    std::vector<ArtSource> sources;
    for (const int index : workspace.selection.spritesIn(shown)) {
        const QString path = numberedImagePath(shown.scene().sprites[index]);
        if (path.isEmpty() || members.contains(path))
            continue;
        const std::optional<SeriesMember> member = findSeriesContaining(path);
        members[path] = member;
        if (member)
            sources.emplace_back(FileArt{{member->series}});
    }
    if (sources.empty())
        return false;
    readThenEdit(workspace, lane, sources, [&workspace, members] {
        changeSources(workspace, "Load Image Sequence", [&](Sprite& sprite) {
            const auto found = members.find(numberedImagePath(sprite));
            if (found == members.end() || !found->second)
                return;
            auto& file = std::get<FileArt>(sprite.art);
            file.file.path = found->second->series;
            file.frame = found->second->frame;
        });
        emit workspace.panelRequested("frames");
    });
    return true;
}

void setBrightnessAsAlpha(Workspace& workspace, bool on) {
    changeSources(workspace, "Set Brightness as Alpha",
                  [on](Sprite& sprite) { sprite.solid.alpha.brightness = on; });
}

void removeColourKeys(Workspace& workspace) {
    changeSources(workspace, "Remove Colour Key",
                  [](Sprite& sprite) { sprite.solid.alpha.colourKey.reset(); });
}

void useMaskImage(Workspace& workspace, const FileArt& mask) {
    changeSources(workspace, "Load Mask Image",
                  [&](Sprite& sprite) { sprite.ownMask = {.source = mask}; });
}

void removeFrameMasks(Workspace& workspace) {
    changeSources(workspace, "Remove Mask",
                  [](Sprite& sprite) { sprite.ownMask.frames.remove(sprite.loaded.frameName()); });
}

void removeOwnMasks(Workspace& workspace) {
    changeSources(workspace, "Remove Masks", [](Sprite& sprite) { sprite.ownMask = {}; });
}

void linkMask(Workspace& workspace, const Sprite& exported, const QStringList& paths) {
    Document& document = workspace.document;
    const auto object = document.prepared().find(exported.id);
    const bool isUnchanged = object && object->isSprite &&
                             hasSameMask(document.scene().sprites[object->index], exported);
    if (!isUnchanged)
        return emit workspace.noticed("The art of " + exported.id +
                                      " has changed since its mask was exported. Export it again.");
    for (const QString& path : paths)
        document.library()->forget(path);
    const FileArt mask{{paths.front()}};
    document.edit("Link Mask", [&](Scene& scene) {
        Sprite& sprite = scene.sprites.edit(object->index);
        sprite.ownMask = {.source = mask, .isSheet = sprite.loaded.hasFrames()};
        document.loadArt(sprite);
        if (sprite.loaded.failure)
            throw InputError(*sprite.loaded.failure);
    });
}

void useHitboxFile(Workspace& workspace, const QString& path, const QString& lostPath) {
    Document& document = workspace.document;
    HitboxSheetPtr sheet = document.openSheets().value(path);
    if (!sheet || sheet->failure) {
        auto& files = document.library()->sheets();
        if (!workspace.attempt([&] { files.readAgain(path); }))
            return;
        sheet = files.sheet(path);
    }
    const auto getsSheet = [&](const Sprite& sprite) {
        if (lostPath.isEmpty())
            return workspace.selection.contains(sprite.id);
        return sprite.hitboxes && sprite.hitboxes->file.path == lostPath;
    };
    document.edit("Load Hitboxes", [&](Scene& scene) {
        for (int index = 0; index < scene.sprites.size(); ++index) {
            if (!getsSheet(scene.sprites[index]))
                continue;
            Sprite& sprite = scene.sprites.edit(index);
            sprite.hitboxes = sheet;
            document.loadArt(sprite);
        }
    });
}

void stopUsingHitboxes(Workspace& workspace) {
    changeSources(workspace, "Remove Hitboxes", removeHitboxes);
}

} // namespace hitscope::gui
