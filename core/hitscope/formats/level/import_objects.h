#pragma once

#include <hitscope/formats/level/level.h>

namespace hitscope {

/// A sprite, or a piece stored as a sprite, so that the same merge code handles both.
struct ImportObject {
    Sprite sprite;
    bool isPiece = false;
    /// Its import stamp (see stamp.h): the current one, or that of the last import.
    QString stamp{};
    /// The piece's view, size and team.
    Piece piece{};
    std::int64_t depth = 0;
};

bool hasArtOfLevel(const Sprite& sprite);

void appendImportObjects(std::vector<ImportObject>& entries, const auto& sprites,
                         const auto& pieces) {
    for (const Sprite& sprite : sprites)
        entries.push_back({sprite});
    for (const Piece& piece : pieces)
        entries.push_back({.sprite = {.id = piece.id,
                                      .pose = {piece.position},
                                      .map = {.onModule = piece.onModule},
                                      .source = piece.source,
                                      .unknown = piece.unknown},
                           .isPiece = true,
                           .piece = piece});
}

void storeImportObjects(Scene& scene, const std::vector<ImportObject>& entries);
/// The objects of the layers that `record` imports, back to front, with their roles and unique ids.
std::vector<ImportObject> collectImportObjects(const Level& level, const LevelImport& record);

} // namespace hitscope
