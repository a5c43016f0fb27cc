#include "document/layer_edits.h"

#include "document/shape_edits.h"

namespace hitscope::gui {

bool editLayers(Document& document, const std::vector<SpritePart>& parts,
                const LayerChange& change) {
    return document.edit("Set Collision Layers", [&](Scene& scene) {
        for (const SpritePart& one : parts) {
            const std::optional<CollisionLayers> layers = change(one.part.layers);
            if (one.part.owner == LayeredPart::Owner::Sprite)
                scene.sprites.edit(document.prepared().spriteIndex(one.sprite)).physics.layers =
                    layers;
            else if (one.part.owner == LayeredPart::Owner::Shapes)
                changeSheet(scene, document, one.sprite,
                            [&](HitboxSheet& sheet) { setPartLayers(sheet, one.part, layers); });
        }
    });
}

} // namespace hitscope::gui
