#pragma once

#include "document/workspace.h"

namespace hitscope::gui {

bool isGodotTileLayer(const Sprite& sprite);
/// A tile of a Godot level, as a frame of its TileSet.
std::optional<FileArt> findTileArtAt(const Document& document, Point pixel);
/// The same for the first tile with shapes of a tile layer's sprite.
std::optional<FileArt> findFirstTileArt(const Document& document, const Sprite& layer);

/// Shows the tile as a sprite that collides with nothing, over the tile at `centre`, and opens the
/// hitbox editor on it. A TileSet has one such sprite.
void editTileShapes(Workspace& workspace, const FileArt& tile, Vec2 centre);

} // namespace hitscope::gui
