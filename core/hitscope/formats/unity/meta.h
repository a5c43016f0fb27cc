#pragma once

#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/geometry/overlap.h>

/// The .meta that Unity keeps beside an image.
namespace hitscope::unity {

struct MetaSprite {
    /// The object that has, or would have, its physicsShape.
    JsonField owner;
    /// From Unity's coordinates, which have y up and start at the sprite's centre. Unset while its
    /// size is unknown.
    std::optional<Affine> toFrame{};
};

struct Meta {
    std::unique_ptr<JsonFile> file{};
    Art art{};
    /// For each frame of `art`.
    std::vector<MetaSprite> sprites{};
};

Meta readMeta(const QByteArray& bytes, const QString& path, ReadContext& reading);

} // namespace hitscope::unity
