#pragma once

#include <hitscope/scene/walls.h>

namespace hitscope::tiled {

/// An obstacle that the map lacks, in the world's pixels.
struct Fix {
    QString name{};
    /// A polygon's corners, or with a thickness a wall's path.
    std::vector<Vec2> points{};
    std::optional<double> thickness{};
    bool isDoor = false;
    bool collides = true;
};

/// The map at `original` with the fixes in one more object layer, for a file at `copy`. Nothing else changes but the
/// next ids, and in another folder the paths to its tilesets, images and templates.
QByteArray withFixes(const QString& original, const QString& copy, const std::vector<Fix>& fixes);

} // namespace hitscope::tiled
