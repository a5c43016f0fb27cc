#pragma once

#include <hitscope/formats/tiled/map_changes.h>

namespace hitscope::tiled {

/// The map at `original` with these changes, for a file at `copy`. New objects, and those with a
/// new role, go into one more object layer for each role. Nothing else changes but the next ids,
/// and in another folder the paths to its tilesets, images and templates.
QByteArray withChanges(const QString& original, const QString& copy, const MapChanges& changes);

} // namespace hitscope::tiled
