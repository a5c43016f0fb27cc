#pragma once

#include <hitscope/formats/image/decoders.h>

#include <map>

/// An Aseprite file's chunks as values. Pixels stay compressed, and point into the file's bytes.
namespace hitscope::aseprite {

struct Layer {
    QString name{};
    bool shown = true;
    bool isBackground = false;
    bool isGroup = false;
    int opacity = 255;
    int blendMode = 0;
    std::optional<quint32> tileset{};
    std::vector<int> children{};
    /// Its name after those of its groups, as in "Body/Arm".
    QString path{};
};

/// The size of a tilemap entry, and the bit masks of its fields.
struct TileMasks {
    int bytes = 4;
    quint32 id = 0;
    quint32 horizontal = 0;
    quint32 vertical = 0;
    quint32 diagonal = 0;
};

/// The size is in pixels, or in tiles for a tilemap cel, which has `masks`.
struct CelData {
    int width = 0;
    int height = 0;
    QByteArrayView bytes{};
    bool compressed = false;
    std::optional<TileMasks> masks{};
};

struct Cel {
    Point position{};
    int opacity = 255;
    int zIndex = 0;
    CelData data{};
};

struct Tileset {
    std::int64_t count = 0;
    int width = 0;
    int height = 0;
    QByteArrayView bytes{};
};

using Palette = std::array<QRgb, 256>;

struct Frame {
    int milliseconds = 0;
    /// By layer. A linked cel is a copy of the one that it links to.
    std::map<int, Cel> cels{};
    std::shared_ptr<const Palette> palette{};
};

struct Document {
    int width = 0;
    int height = 0;
    int pixelBytes = 4;
    int transparentIndex = 0;
    /// Whether a group is flattened and then given its own opacity.
    bool composesGroups = false;
    std::vector<Layer> layers{};
    std::vector<int> topLayers{};
    std::map<quint32, Tileset> tilesets{};
    std::vector<Frame> frames{};
    std::vector<Animation> tags{};
    std::vector<Slice> slices{};
};

/// Reads as many frames as `source.checkLimits` allows. Throws InputError.
Document readDocument(const EncodedImage& source);

} // namespace hitscope::aseprite
