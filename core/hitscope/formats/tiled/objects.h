#pragma once

#include <hitscope/formats/tiled/geometry.h>
#include <hitscope/formats/tiled/tileset.h>

namespace hitscope::tiled {

/// What an object layer is read with.
struct ObjectContext {
    const Geometry& geometry;
    const Sources::Tilesets& tilesets;
    Sources& sources;
    LevelBuilder& builder;
    Vec2 offset;
};

/// Adds the layer's objects, back to front, to the layer that the builder has begun.
void addObjects(const JsonField& layer, const ObjectContext& context);

} // namespace hitscope::tiled
