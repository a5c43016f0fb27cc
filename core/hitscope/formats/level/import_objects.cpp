#include <hitscope/formats/level/import_objects.h>

#include <hitscope/formats/level/level_builder.h>

namespace hitscope {
namespace {

/// An open portal of a tabletop map is a window in this role, and an open door in any other.
bool isWindowRole(const LayerRole& role) {
    return role.collides && !role.blocksSight;
}

} // namespace

bool hasArtOfLevel(const Sprite& sprite) {
    return std::holds_alternative<LayerArt>(sprite.art) ||
           std::holds_alternative<Shape>(sprite.art);
}

void storeImportObjects(Scene& scene, const std::vector<ImportObject>& entries) {
    scene.sprites = {};
    scene.pieces = {};
    for (const ImportObject& entry : entries) {
        if (!entry.isPiece) {
            scene.sprites.push_back(entry.sprite);
            continue;
        }
        Piece piece = entry.piece;
        piece.id = entry.sprite.id;
        piece.position = entry.sprite.pose.position;
        piece.unknown = entry.sprite.unknown;
        piece.source = entry.sprite.source;
        piece.onModule = entry.sprite.map.onModule;
        scene.pieces.push_back(std::move(piece));
    }
}

std::vector<ImportObject> collectImportObjects(const Level& level, const LevelImport& record) {
    std::vector<ImportObject> entries;
    UniqueNames ids;
    for (const LevelLayer& layer : level.layers) {
        const LayerRole role = record.layers.value(layer.key).role;
        const std::size_t first = entries.size();
        if (role.imported)
            appendImportObjects(entries, layer.sprites, layer.pieces);
        for (std::size_t index = 0; first + index < entries.size(); ++index) {
            ImportObject& entry = entries[first + index];
            entry.sprite.id = ids.take(entry.sprite.id);
            entry.sprite.collides = role.collides;
            entry.sprite.blocksSight = blocksSightInRole(entry.sprite, role);
            if (!level.hasSeeThroughDoors && isWindowRole(role) &&
                entry.sprite.map.door == Door::Open)
                entry.sprite.map.door = Door::None;
            // A backdrop is left to its pixels, so that nothing is drawn over it.
            if (role.solidBy != SolidBy::Pixels && !layer.ways.empty() &&
                (role.collides || role.blocksSight)) {
                std::get<LayerArt>(entry.sprite.art).solidBy = role.solidBy;
                entry.sprite.loaded = {entry.sprite.loaded.picture,
                                       getLayerSolidPicture(level, layer.key, role.solidBy)};
            }
            entry.stamp = layer.stamps.value(entry.sprite.source.object);
            if (index < layer.depths.size())
                entry.depth = layer.depths[index];
        }
    }
    std::ranges::stable_sort(entries, {}, &ImportObject::depth);
    return entries;
}

} // namespace hitscope
