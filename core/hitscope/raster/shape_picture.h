#pragma once

#include <hitscope/raster/collider_geometry.h>

#include <functional>

namespace hitscope {

struct PlacedPicture {
    /// Null when there is nothing to draw.
    PicturePtr picture{};
    Point corner{};
};

/// The shapes that `isDrawn` accepts, as opaque pixels from (0, 0) to their far corner. A line is
/// as wide as a wall, and a half-plane is not drawn. Only the parts that are read are drawn.
PicturePtr drawShapesInFrame(std::shared_ptr<const Hitboxes> shapes, QRgb colour,
                             std::function<bool(const Hitbox&)> isDrawn);

/// What blocks sight of a sprite when `Settings::sightLayers` decides that; otherwise nothing.
std::optional<PlacedPicture> drawSightShapes(const Sprite& sprite, const Settings& settings);

} // namespace hitscope
