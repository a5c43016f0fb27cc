#include <hitscope/formats/tiled/map_edits.h>

#include <hitscope/formats/tiled/xml_text.h>

namespace hitscope::tiled {
namespace {

void rebaseJson(Json& value, const QString& prefix) {
    if (!value.is_structured())
        return;
    const bool isFileProperty =
        value.is_object() && value.contains("type") && value["type"] == "file";
    for (auto member = value.begin(); member != value.end(); ++member) {
        const std::string key = value.is_object() ? member.key() : "";
        const bool isPath = key == "source" || key == "image" || key == "template" ||
                            key == "target" || (isFileProperty && key == "value");
        if (isPath && member->is_string() && isRelativeReference(QString::fromStdString(*member)))
            *member = prefix.toStdString() + member->get<std::string>();
        // What a property holds is the user's, whatever its keys are called.
        else if (key != "value" && (key != "properties" || member->is_array()))
            rebaseJson(*member, prefix);
    }
}

void flattenJsonLayers(Json& group, std::vector<Json*>& layers) {
    if (!group.contains("layers"))
        return;
    for (Json& layer : group["layers"]) {
        if (layer["type"] == "group")
            flattenJsonLayers(layer, layers);
        else if (isKnownLayerType(QString::fromStdString(layer["type"])))
            layers.push_back(&layer);
    }
}

void editJsonProperties(Json& owner, const PropertyEdit& edit) {
    if (edit.isEmpty() || (edit.added.empty() && !owner.contains("properties")))
        return;
    const Json old = std::exchange(owner["properties"], Json::array());
    Json& properties = owner["properties"];
    // Before Tiled 1.2 they were an object, with their names as keys.
    if (old.is_object()) {
        properties = Json::object();
        for (const auto& [name, value] : old.items())
            if (!edit.isReplaced(QString::fromStdString(name)))
                properties[name] = value;
        for (const Json& property : edit.added)
            properties[property["name"].get<std::string>()] = property["value"];
        return;
    }
    for (const Json& property : old)
        if (!edit.isReplaced(QString::fromStdString(property.value("name", ""))))
            properties.push_back(property);
    properties.insert(properties.end(), edit.added.begin(), edit.added.end());
}

void editJsonObjects(Json& layer, const std::map<int, ObjectEdit>& edits,
                     std::vector<Json>& newLayers) {
    Json kept = Json::array();
    for (int index = 0; Json & object : layer["objects"]) {
        const auto found = edits.find(index);
        ++index;
        if (found == edits.end()) {
            kept.push_back(std::move(object));
            continue;
        }
        const ObjectEdit& edit = found->second;
        if (edit.isRemoved)
            continue;
        if (edit.values.contains("polygon") || edit.values.contains("polyline")) {
            for (const char* key : {"polygon", "polyline", "ellipse", "capsule"})
                object.erase(key);
            object.update({{"width", 0}, {"height", 0}});
        }
        object.update(edit.values);
        editJsonProperties(object, edit.properties);
        Json& destination = edit.newLayer < 0 ? kept : newLayers[edit.newLayer]["objects"];
        destination.push_back(std::move(object));
    }
    layer["objects"] = std::move(kept);
}

} // namespace

QByteArray applyJsonEdits(Json map, const MapEdits& edits) {
    if (!edits.pathPrefix.isEmpty())
        rebaseJson(map, edits.pathPrefix);
    // Tiled's JSON has no defaults.
    std::vector<Json> newLayers = edits.newLayers;
    for (Json& layer : newLayers) {
        layer.update({{"type", "objectgroup"},
                      {"draworder", "topdown"},
                      {"opacity", 1},
                      {"visible", true},
                      {"x", 0},
                      {"y", 0}});
        for (Json& object : layer["objects"])
            object = withObjectDefaults(object);
    }
    std::vector<Json*> layers;
    flattenJsonLayers(map, layers);
    for (const auto& [index, edit] : edits.layers) {
        Json& layer = *layers.at(index);
        layer.update(edit.values);
        editJsonProperties(layer, edit.properties);
        if (!edit.objects.empty())
            editJsonObjects(layer, edit.objects, newLayers);
    }
    for (Json& layer : newLayers)
        map["layers"].push_back(std::move(layer));
    if (!newLayers.empty())
        map.update({{"nextlayerid", edits.nextLayerId}, {"nextobjectid", edits.nextObjectId}});
    return jsonDocument(map);
}

} // namespace hitscope::tiled
