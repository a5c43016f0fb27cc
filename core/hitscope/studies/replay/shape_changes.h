#pragma once

#include <hitscope/scene/scene.h>

namespace hitscope {

/// What a row of a trace says of a sprite's shapes.
struct ShapeChanges {
    /// Lists of names or roles, as the trace has them.
    QByteArray on{};
    QByteArray off{};
    /// The shapes are mirrored within the frame, which undoes a flip of the whole sprite.
    bool mirrorsX = false;
    bool mirrorsY = false;
};

/// The sprite with the shapes of its frame so changed, as shapes of its own. Throws InputError for
/// a name that no frame has.
Sprite applyShapeChanges(Sprite sprite, const ShapeChanges& changes);

} // namespace hitscope
