#pragma once

#include <hitscope/formats/level/level_import.h>

#include <QColor>

namespace hitscope {

/// The tint for the solid pixels of a layer with this role.
QColor toColour(const LayerRole& role);

/// The level's art, dimmed, under what an import with these roles would make solid. It has the
/// middle of a level that is more than 8,192 px a side.
QImage renderLevelPreview(const Level& level, const LayerRoles& roles, QSize size,
                          const Progress& progress = {});

/// The sprites within `bounds`, on a transparent ground.
QImage renderThumbnail(const Scene& art, const Box& bounds, QSize size, const Progress& progress);

} // namespace hitscope
