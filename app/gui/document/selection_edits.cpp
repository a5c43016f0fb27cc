#include "document/selection_edits.h"

#include "document/placing.h"
#include "document/shape_edits.h"
#include <hitscope/base/phrases.h>

namespace hitscope::gui {
namespace {

void toggleSpriteFlag(Workspace& workspace, const QString& label, bool* (*flag)(Sprite&)) {
    const PreparedScene& shown = workspace.document.shown();
    const auto isSet = [&](int index) {
        Sprite sprite = shown.scene().sprites[index];
        return *flag(sprite);
    };
    const bool on = !std::ranges::all_of(workspace.selection.spritesIn(shown), isSet);
    workspace.editSprites(label, [&](Sprite& sprite) { *flag(sprite) = on; });
}

void transformSelection(Workspace& workspace, const QString& label,
                        const std::function<Pose(const Pose&, Vec2 middle)>& transform) {
    const PreparedScene& prepared = workspace.document.prepared();
    Box bounds;
    for (const int index : workspace.selection.spritesIn(prepared))
        if (!prepared.scene().sprites[index].display.locked)
            bounds = enclosing(bounds, prepared.rasters()[index].box());
    const Vec2 middle{bounds.x + bounds.width / 2.0, bounds.y + bounds.height / 2.0};
    workspace.editSprites(label, [&](Sprite& sprite) {
        if (!sprite.display.locked)
            sprite.pose = transform(sprite.pose, middle);
    });
}

} // namespace

void duplicateSelection(Workspace& workspace) {
    if (chosenShape(workspace) != nullptr)
        return duplicateChosenShape(workspace);
    QStringList added;
    const bool done = workspace.document.edit("Duplicate", [&](Scene& scene) {
        const Scene copies = extract(scene, workspace.selection.idSet());
        added = insertObjects(scene, workspace.document, copies, {8, 8});
    });
    if (done)
        workspace.selection.select(added);
}

void deleteSelection(Workspace& workspace) {
    if (isEditingShapes(workspace))
        return removeChosenShape(workspace);
    Document& document = workspace.document;
    Selection& selection = workspace.selection;
    const int pinCount = document.scene().expectations.size();
    if (selection.isLine())
        document.edit("Remove Sight Line", [&](Scene& scene) {
            removeLine(scene, selection.ids()[0], selection.ids()[1]);
        });
    else
        document.edit("Delete", [&](Scene& scene) { removeObjects(scene, selection.idSet()); });
    if (const int removed = pinCount - document.scene().expectations.size(); removed > 0)
        emit workspace.noticed("Also removed " + counted(removed, "pin") + '.');
    if (selection.isLine())
        selection.select({});
}

void selectAllObjects(Workspace& workspace) {
    const Scene& scene = workspace.document.shown().scene();
    QStringList ids;
    for (const Sprite& sprite : scene.sprites)
        if (!sprite.display.locked)
            ids << sprite.id;
    for (const Piece& piece : scene.pieces)
        ids << piece.id;
    workspace.selection.select(ids);
}

void toggleBlocksSight(Workspace& workspace) {
    toggleSpriteFlag(workspace, "Set Blocks Sight",
                     [](Sprite& sprite) { return &sprite.blocksSight; });
}

void toggleCollides(Workspace& workspace) {
    toggleSpriteFlag(workspace, "Set Collides", [](Sprite& sprite) { return &sprite.collides; });
}

void toggleLocked(Workspace& workspace) {
    toggleSpriteFlag(workspace, "Lock or Unlock",
                     [](Sprite& sprite) { return &sprite.display.locked; });
}

void toggleHidden(Workspace& workspace) {
    toggleSpriteFlag(workspace, "Hide or Show",
                     [](Sprite& sprite) { return &sprite.display.hidden; });
}

void toggleDoors(Workspace& workspace) {
    workspace.editSprites("Open or Close Door", [](Sprite& sprite) {
        sprite.map.door = sprite.map.door == Door::Open ? Door::Closed : Door::Open;
    });
}

void flipSelection(Workspace& workspace, Flip flip) {
    transformSelection(workspace, "Flip", [flip](const Pose& pose, Vec2 middle) {
        return flipPose(pose, flip == Flip::LeftToRight, middle);
    });
}

void turnSelection(Workspace& workspace, double degrees) {
    transformSelection(workspace, "Rotate", [degrees](const Pose& pose, Vec2 middle) {
        return rotatePose(pose, degrees, toVec(pixelAt(middle)));
    });
}

void centreOrigins(Workspace& workspace) {
    workspace.editSprites("Set Origin", [](Sprite& sprite) {
        if (!sprite.loaded.picture)
            return;
        const Box frame = sprite.loaded.picture->box();
        sprite.pose = withOrigin(sprite.pose, {frame.width / 2.0, frame.height / 2.0});
    });
}

void restackSelection(Workspace& workspace, Restack where) {
    workspace.document.edit(
        "Change Order", [&](Scene& scene) { restack(scene, workspace.selection.idSet(), where); });
}

} // namespace hitscope::gui
