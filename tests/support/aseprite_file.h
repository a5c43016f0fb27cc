#pragma once

#include <hitscope/pixel/geometry.h>

#include <QImage>

#include <map>

namespace hitscope::test {

struct AsepriteLayer {
    QString name;
    bool isShown;
    /// The same on every frame.
    QImage image;
};

/// An RGBA file. Each slice has a name, and its box from each key's frame on.
QByteArray asepriteFile(int frames, const std::vector<AsepriteLayer>& layers,
                        const std::vector<std::pair<QString, std::map<int, Box>>>& slices = {});

} // namespace hitscope::test
