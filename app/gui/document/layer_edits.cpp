#include "document/layer_edits.h"

#include "document/shape_edits.h"

namespace hitscope::gui {

bool editLayers(Document& document, const std::vector<SpriteShapeGroup>& groups,
                const LayerChange& change) {
    return document.edit("Set Collision Layers", [&](Scene& scene) {
        for (const SpriteShapeGroup& one : groups) {
            const std::optional<CollisionLayers> layers = change(one.group.layers);
            if (one.group.owner == ShapeGroup::Owner::Sprite)
                scene.sprites.edit(document.prepared().spriteIndex(one.sprite))
                    .physics.filter.layers = layers;
            else if (one.group.owner == ShapeGroup::Owner::Shapes)
                changeSheet(scene, document, one.sprite,
                            [&](HitboxSheet& sheet) { setGroupLayers(sheet, one.group, layers); });
        }
    });
}

void editLayersOfChosenShape(Workspace& workspace, const LayerChange& change) {
    if (chosenShape(workspace) == nullptr)
        return;
    const Hitbox chosen = *chosenShape(workspace);
    const QString id = editedSprite(workspace)->id;
    const auto changeOnEveryFrame = [&](HitboxSheet& sheet) {
        for (HitboxFrame& frame : sheet.frames)
            for (Hitbox& hitbox : frame.shapes)
                if (hitbox == chosen || (!chosen.name.isEmpty() && hitbox.name == chosen.name))
                    hitbox.layers = change(chosen.layers);
    };
    workspace.document.edit("Set Collision Layers", [&](Scene& scene) {
        changeSheet(scene, workspace.document, id, changeOnEveryFrame);
    });
}

} // namespace hitscope::gui
