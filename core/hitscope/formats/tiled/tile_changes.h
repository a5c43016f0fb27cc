#pragma once

#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/tiled/xml_text.h>

#include <map>

namespace hitscope::tiled {

/// What becomes of one tile's collision objects. New ones are as Tiled's JSON has them.
struct TileChange {
    /// By index among the old ones. Null takes one out, and those that are not here stay as they
    /// are. One that is edited keeps whatever else the old one has, but for the keys of its shape.
    std::map<int, Json> replaced{};
    std::vector<Json> added{};
    /// Whether no object is left.
    bool isEmpty = false;
};

inline bool isKeyOfShape(const QString& key) {
    static const QStringList keys{"name", "x",       "y",       "width",   "height",  "rotation",
                                  "gid",  "ellipse", "capsule", "polygon", "polyline"};
    return keys.contains(key);
}

/// By tile id, for the tiles that change.
using TileChanges = std::map<int, TileChange>;

/// Changes no byte but those of the objects, and of the groups and tiles that come or go with them.
QByteArray applyXmlTileChanges(const QByteArray& text, const QString& path,
                               const TileChanges& changes);

} // namespace hitscope::tiled
