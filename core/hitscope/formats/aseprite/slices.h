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
    /// By first frame. Each key applies until the next one.
    std::map<int, Key> keys{};
    /// Its user data.
    QString text{};
};

/// Fills in the art's pivots, shapes and slice frames. `paddings` is empty, or has the offset of
/// the canvas within each frame.
void addSlices(Art& art, const std::vector<Slice>& slices, const std::vector<Point>& paddings,
               const QString& path, ReadContext& reading);

} // namespace hitscope
