#pragma once

#include <hitscope/formats/reading.h>
#include <hitscope/scene/art.h>

#include <map>

namespace hitscope {

/// A named box of an Aseprite file, or of the JSON that it exports.
struct Slice {
    struct Key {
        /// Empty hides the slice.
        Box bounds{};
        /// From the top-left of `bounds`.
        std::optional<Vec2> pivot{};
    };

    QString name{};
    /// By frame. Each holds until the next.
    std::map<int, Key> keys{};
    /// Its user data.
    QString text{};
};

/// Gives the art its pivots, its shapes, and its slices as frames. `paddings` is empty, or has for
/// each frame where the canvas lies in it.
void addSlices(Art& art, const std::vector<Slice>& slices, const std::vector<Point>& paddings,
               const QString& path, Reading& reading);

} // namespace hitscope
