#pragma once

#include <hitscope/io/json.h>

#include <map>

/// Changes to a map in Tiled's own terms, and how each of its two encodings takes them. Values are
/// as its JSON has them.
namespace hitscope::tiled {

struct PropertyEdit {
    /// The old properties whose names one of these accepts are removed before the new ones are
    /// added.
    std::vector<bool (*)(const QString& name)> replaced{};
    Json added = Json::array();

    bool isEmpty() const { return replaced.empty(); }
    bool isReplaced(const QString& name) const {
        return std::ranges::any_of(replaced, [&](auto accepts) { return accepts(name); });
    }
    void replace(bool (*accepts)(const QString& name), const Json& properties) {
        replaced.push_back(accepts);
        added.insert(added.end(), properties.begin(), properties.end());
    }
};

struct ObjectEdit {
    bool isRemoved = false;
    /// With a polygon or a polyline, they replace whatever outline it had.
    Json values = Json::object();
    PropertyEdit properties{};
    /// The index of the new layer that it moves to, or -1.
    int newLayer = -1;
};

struct LayerEdit {
    Json values = Json::object();
    PropertyEdit properties{};
    std::map<int, ObjectEdit> objects{};
};

struct MapEdits {
    /// By their places among the layers, with groups flattened.
    std::map<int, LayerEdit> layers{};
    std::vector<Json> newLayers{};
    int nextLayerId = 1;
    int nextObjectId = 1;
    /// What goes before each relative path.
    QString pathPrefix{};
};

/// Layers of other types are not read, and have no layer index.
inline bool isKnownLayerType(const QString& type) {
    return type == "tilelayer" || type == "imagelayer" || type == "objectgroup";
}

bool isRelativeReference(const QString& path);
/// Changes no byte but those of the edits.
QByteArray applyXmlEdits(const QByteArray& text, const QString& path, const MapEdits& edits);
QByteArray applyJsonEdits(Json map, const MapEdits& edits);

} // namespace hitscope::tiled
