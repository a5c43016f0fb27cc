#include "document/shape_edits.h"

#include "document/sheets.h"

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/scene/engine_shapes.h>
#include <hitscope/scene/frames.h>
#include <hitscope/scene/hitbox_edits.h>

namespace hitscope::gui {
namespace {

/// Null for art that is built in, is not a file, or is only a node of one.
const FileArt* findUserArtFile(const Sprite& sprite) {
    const auto* file = std::get_if<FileArt>(&sprite.art);
    return file != nullptr && !file->file.path.startsWith(':') && file->node.isEmpty() ? file
                                                                                       : nullptr;
}

/// The entries that belong to this art. An engine's file may list the shapes of other art too.
std::vector<HitboxFrame> findEntriesForArt(const HitboxSheet& engine, const Art& art) {
    std::vector<HitboxFrame> entries;
    std::ranges::copy_if(engine.frames, std::back_inserter(entries), [&](const HitboxFrame& entry) {
        return findFrame(art, entry.name) >= 0 ||
               (engine.frames.size() == 1 && art.frames.size() == 1);
    });
    return entries;
}

HitboxSheet makeEditableSheet(const Scene& scene, const Document& document, const Sprite& sprite) {
    const FileArt* art = findUserArtFile(sprite);
    const HitboxSheetPtr& own = sprite.sheet();
    if (own && !own->isForeign)
        return *own;
    if (art == nullptr)
        return own ? HitboxSheet{.frames = own->frames} : HitboxSheet();
    ArtLibrary& library = *document.library();
    const SheetsByPath openSheets = collectSheets(scene, document.editedSheets());
    const HitboxSheetPtr known = findSheetForArt(openSheets, library, *art);
    HitboxSheet sheet =
        known ? *known : library.sheets().findOrCreateBeside(*art, openSheets.keys());
    if (!own || !own->hasShapes())
        return sheet;
    // An engine's file is never saved over, so its shapes move to a .hitboxes file beside the art.
    if (sheet.hasShapes() && !haveSameShapes(sheet, *own, sprite.loaded.art.get()))
        throw InputError(sheet.file.path, {},
                         "it already has shapes for this art; click \"Use this image's existing "
                         "hitboxes\" and edit those");
    sheet.frames = findEntriesForArt(*own, *sprite.loaded.art);
    return sheet;
}

/// Lets a later check tell whether the copy or the engine's file has changed.
void noteEngineShapes(HitboxSheet& edited, const HitboxSheet& before, const Sprite& sprite) {
    const HitboxSheetPtr& engine = sprite.loaded.engineShapes;
    const Art* art = sprite.loaded.art.get();
    if (!engine || !sprite.sheet() || edited.file.path.isEmpty() ||
        (art != nullptr && engine == art->shapes && !hasCollisionShapes(*art)))
        return;
    HitboxSheet marked = before;
    if (sprite.sheet()->isForeign)
        recordCopySource(marked, *engine);
    else
        refreshCopySource(marked, *engine, art);
    if (edited.copySource == before.copySource)
        edited.copySource = marked.copySource;
}

bool editShapes(Workspace& workspace, const QString& label,
                const std::function<void(Hitboxes&)>& change, Gesture gesture = 0) {
    Document& document = workspace.document;
    if (chosenShape(workspace) == nullptr)
        return false;
    const auto changeScene = [&](Scene& scene) {
        changeShapes(scene, document, *editedSprite(workspace), change);
    };
    return document.edit(label, changeScene, gesture);
}

} // namespace

bool isEditingShapes(const Workspace& workspace) {
    return workspace.view().study == hitboxEditor;
}

const Sprite* editedSprite(const Workspace& workspace) {
    const PreparedScene& shown = workspace.document.shown();
    for (const QString& id : workspace.selection.ids())
        if (const auto object = shown.find(id);
            object && object->isSprite && shown.scene().sprites[object->index].loaded.picture)
            return &shown.scene().sprites[object->index];
    return nullptr;
}

const Hitboxes& currentShapes(const Sprite& sprite) {
    static const Hitboxes none;
    return sprite.sheet()
               ? sprite.sheet()->shapesForFrame(sprite.loaded.art.get(), sprite.loaded.frame)
               : none;
}

const Hitbox* chosenShape(const Workspace& workspace) {
    const ShapeEditing& editing = workspace.view().shapes;
    if (!isEditingShapes(workspace) || editing.isFitting)
        return nullptr;
    const Sprite* sprite = editedSprite(workspace);
    if (sprite == nullptr)
        return nullptr;
    const Hitboxes& shapes = currentShapes(*sprite);
    if (editing.shape < 0 || editing.shape >= std::ssize(shapes))
        return nullptr;
    return &shapes[editing.shape];
}

void chooseShape(Workspace& workspace, int shape, int vertex) {
    workspace.changeView([&](ViewOptions& view) {
        view.shapes.shape = shape;
        view.shapes.vertex = vertex;
    });
}

void changeSheet(Scene& scene, Document& document, const QString& id,
                 const std::function<void(HitboxSheet&)>& change) {
    const auto index = static_cast<int>(
        std::distance(scene.sprites.begin(), std::ranges::find(scene.sprites, id, &Sprite::id)));
    if (index == scene.sprites.size())
        return;
    const Sprite sprite = scene.sprites[index];
    const HitboxSheet before = makeEditableSheet(scene, document, sprite);
    const auto sheet = std::make_shared<HitboxSheet>(before);
    try {
        change(*sheet);
    } catch (const std::logic_error& error) {
        throw InputError({}, {}, QString("Invalid shape: ") + error.what() + '.');
    }
    if (*sheet == before)
        return;
    for (const HitboxFrame& frame : sheet->frames)
        if (const QString limit = describeExceededFrameLimit(frame.shapes); !limit.isEmpty())
            throw InputError({}, {}, "That would exceed " + limit + " on a frame.");
    sheet->usesFormat2 = before.usesFormat2 || needsHitboxFormat2(before);
    noteEngineShapes(*sheet, before, sprite);
    document.library()->sheets().noteEdited(before);
    if ((!sprite.hitboxes || sprite.hitboxes->isForeign) && findUserArtFile(sprite) != nullptr)
        shareSheet(scene, sprite, sheet);
    assignHitboxSheet(scene, index, sheet);
    document.markSheetEdited(sheet);
}

void reloadEngineShapes(Document& document, const QString& id) {
    document.edit("Reload Shapes", [&](Scene& scene) {
        const Sprite sprite = scene.sprites[document.prepared().spriteIndex(id)];
        const HitboxSheet* engine = replacedEngineShapes(sprite);
        if (engine == nullptr)
            return;
        const Art* art = sprite.loaded.art.get();
        changeSheet(scene, document, id, [&](HitboxSheet& sheet) {
            sheet.frames = art != nullptr ? findEntriesForArt(*engine, *art) : engine->frames;
            recordCopySource(sheet, *engine);
        });
    });
}

void changeShapes(Scene& scene, Document& document, const Sprite& shown,
                  const std::function<void(Hitboxes&)>& change) {
    changeSheet(scene, document, shown.id, [&](HitboxSheet& sheet) {
        Hitboxes shapes = sheet.shapesForFrame(shown.loaded.art.get(), shown.loaded.frame);
        change(shapes);
        setShapes(sheet, shown.loaded.art.get(), shown.loaded.frame, std::move(shapes));
    });
}

bool editChosenShape(Workspace& workspace, const QString& label,
                     const std::function<void(Hitbox&)>& change, Gesture gesture) {
    return editShapes(
        workspace, label,
        [&](Hitboxes& shapes) { change(shapes.at(workspace.view().shapes.shape)); }, gesture);
}

void removeChosenShape(Workspace& workspace) {
    const Hitbox* chosen = chosenShape(workspace);
    if (chosen == nullptr)
        return emit workspace.noticed("Click a shape or a vertex to delete it. To delete the "
                                      "sprite, switch to the Select tool.");
    const int shape = workspace.view().shapes.shape;
    const int vertex = workspace.view().shapes.vertex;
    Ring corners = chosen->shape.isListOfPoints() ? chosen->shape.ring(0) : Ring();
    if (vertex >= 0 && vertex < std::ssize(corners)) {
        corners.erase(corners.begin() + vertex);
        if (editChosenShape(workspace, "Delete Vertex", [&](Hitbox& hitbox) {
                hitbox.shape = hitbox.shape.withPoints(corners);
            }))
            chooseShape(workspace, shape);
    } else if (editShapes(workspace, "Delete Shape",
                          [&](Hitboxes& shapes) { shapes.erase(shapes.begin() + shape); })) {
        chooseShape(workspace, -1);
    }
}

void duplicateChosenShape(Workspace& workspace) {
    int added = -1;
    const auto duplicate = [&](Hitboxes& shapes) {
        Hitbox copy = shapes.at(workspace.view().shapes.shape);
        copy.name = makeUniqueHitboxName(shapes, hitboxTitle(copy));
        copy.shape = copy.shape.moved({2, 2});
        added = static_cast<int>(shapes.size());
        shapes.push_back(std::move(copy));
    };
    if (editShapes(workspace, "Duplicate Shape", duplicate))
        chooseShape(workspace, added);
}

void copyShapes(Workspace& workspace, int first, int last, bool onlyChosen) {
    if (editedSprite(workspace) == nullptr || (onlyChosen && chosenShape(workspace) == nullptr))
        return;
    const Sprite sprite = *editedSprite(workspace);
    const Art* art = sprite.loaded.art.get();
    const Hitboxes copied = onlyChosen ? Hitboxes{*chosenShape(workspace)} : currentShapes(sprite);
    const auto copy = [&](HitboxSheet& sheet) {
        for (int frame = first; art != nullptr && frame <= last && frame < std::ssize(art->frames);
             ++frame) {
            if (frame == sprite.loaded.frame)
                continue;
            Hitboxes shapes = onlyChosen ? sheet.shapesForFrame(art, frame) : Hitboxes();
            for (const Hitbox& hitbox : copied) {
                const auto sameName =
                    onlyChosen ? std::ranges::find(shapes, hitboxTitle(hitbox), hitboxTitle)
                               : shapes.end();
                if (sameName != shapes.end())
                    *sameName = hitbox;
                else
                    shapes.push_back(hitbox);
            }
            setShapes(sheet, art, frame, std::move(shapes));
        }
    };
    workspace.document.edit("Copy Shapes to Frames", [&](Scene& scene) {
        changeSheet(scene, workspace.document, sprite.id, copy);
    });
}

} // namespace hitscope::gui
