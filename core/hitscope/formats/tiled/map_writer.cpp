#include <hitscope/formats/tiled/map_writer.h>

#include <hitscope/formats/export/map_source.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/tiled/map.h>
#include <hitscope/formats/tiled/map_changes.h>
#include <hitscope/formats/tiled/map_edits.h>
#include <hitscope/formats/tiled/xml_text.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/files.h>
#include <hitscope/io/paths.h>

namespace hitscope::tiled {
namespace {

struct NextIds {
    int layer = 1;
    int object = 1;
};

void skipUsedIds(const JsonField& group, NextIds& next) {
    const auto pass = [](int& id, const JsonField& used) {
        if (!used.isNumber())
            return;
        const int usedId = static_cast<int>(std::clamp(used.number(), 0.0, 1e9));
        id = std::max(id, usedId + 1);
    };
    for (const JsonField& layer : group["layers"].items()) {
        pass(next.layer, layer["id"]);
        for (const JsonField& object : layer["objects"].items())
            pass(next.object, object["id"]);
        skipUsedIds(layer, next);
    }
}

/// Tiled never gives an id twice, so its counters may be ahead of all that are in use.
NextIds findNextIds(const JsonField& map) {
    const auto counter = [&](const char* key) {
        const JsonField field = map[key];
        double stated = 1;
        if (field.isNumber())
            stated = field.number();
        else if (field.isText())
            stated = field.text().toDouble();
        return static_cast<int>(std::clamp(stated, 1.0, 1e9));
    };
    NextIds next{counter("nextlayerid"), counter("nextobjectid")};
    skipUsedIds(map, next);
    return next;
}

struct PlacedLayer {
    JsonField field;
    /// Including the offsets of its groups.
    Vec2 offset;
};

void flattenLayers(const JsonField& group, Vec2 offset, std::vector<PlacedLayer>& layers) {
    for (const JsonField& layer : group["layers"].items()) {
        const Vec2 own = offset + Vec2{readLength(layer["offsetx"]), readLength(layer["offsety"])};
        if (layer["type"].text() == "group")
            flattenLayers(layer, own, layers);
        else if (isKnownLayerType(layer["type"].text()))
            layers.push_back({layer, own});
    }
}

double roundCoordinate(double number) {
    return snapped(number, 1e6);
}

/// The keys that give an object this outline, in a layer with this offset.
Json makeOutlineValues(const Outline& outline, Vec2 offset, const Geometry& geometry) {
    Ring points;
    for (const Vec2 point : outline.points)
        points.push_back(snapped(geometry.unproject(point - offset), 1e6));
    Json values{{"x", points.front().x}, {"y", points.front().y}};
    if (outline.kind != Outline::Kind::Polygon && outline.kind != Outline::Kind::Polyline) {
        values.update({{"width", roundCoordinate(outline.size.x)},
                       {"height", roundCoordinate(outline.size.y)},
                       {"rotation", roundCoordinate(outline.rotation)}});
        return values;
    }
    for (const Vec2 point : points)
        values[outline.kind == Outline::Kind::Polygon ? "polygon" : "polyline"].push_back(
            {{"x", roundCoordinate(point.x - points.front().x)},
             {"y", roundCoordinate(point.y - points.front().y)}});
    return values;
}

/// Games read rectangles more readily than polygons.
Json withRectangleForBox(Json values) {
    if (!values.contains("polygon") || values["polygon"].size() != 4)
        return values;
    Ring corners;
    for (const Json& corner : values["polygon"])
        corners.push_back({corner["x"], corner["y"]});
    const auto [low, high] = computeMinMaxCorners(corners);
    if (std::abs(signedArea(corners)) != (high.x - low.x) * (high.y - low.y))
        return values;
    return {{"x", roundCoordinate(values["x"].get<double>() + low.x)},
            {"y", roundCoordinate(values["y"].get<double>() + low.y)},
            {"width", roundCoordinate(high.x - low.x)},
            {"height", roundCoordinate(high.y - low.y)}};
}

Json makeThicknessProperties(const Outline& outline) {
    if (outline.kind != Outline::Kind::Polyline || outline.thickness == wallThickness)
        return Json::array();
    return Json::array({makeProperty(thicknessProperty, "float", outline.thickness)});
}

Json makeRoleProperties(const LayerRole& role) {
    return Json::array({makeProperty("blocksSight", "bool", role.blocksSight),
                        makeProperty("collides", "bool", role.collides)});
}

/// A flag that is turned off is stated too, since a class or a layer may turn it on.
void editFilterProperties(PropertyEdit& edit, const FilterChange& change) {
    const auto& [now, before] = change;
    if (now.layers || before.layers) {
        Json bits = Json::array();
        if (now.layers)
            bits = {
                makeProperty(layerProperty, "int", static_cast<std::int32_t>(now.layers->layer)),
                makeProperty(maskProperty, "int", static_cast<std::int32_t>(now.layers->mask))};
        edit.replace(
            [](const QString& name) { return name == layerProperty || name == maskProperty; },
            bits);
    }
    if (now.isOneWay || before.isOneWay)
        edit.replace(meansOneWay, Json::array({makeProperty("one_way", "bool", now.isOneWay)}));
    if (now.isSensor || before.isSensor)
        edit.replace(meansSensor, Json::array({makeProperty("sensor", "bool", now.isSensor)}));
}

class EditPlanner {
public:
    explicit EditPlanner(const JsonField& map) : geometry_(map), next_(findNextIds(map)) {
        flattenLayers(map, {}, layers_);
    }

    MapEdits plan(const MapChanges& changes) {
        addLayersForRoles(changes);
        for (const auto& [index, change] : changes.layers)
            edits_.layers[index] = planLayerEdit(layers_.at(index), change);
        for (const NewObject& object : changes.added)
            edits_.newLayers[findLayerForRole(object.role)]["objects"].push_back(newObject(object));
        edits_.nextLayerId = next_.layer;
        edits_.nextObjectId = next_.object;
        return std::move(edits_);
    }

private:
    /// The first has the plain name, whatever its role.
    void addLayersForRoles(const MapChanges& changes) {
        std::vector<LayerRole> used;
        std::ranges::transform(changes.added, std::back_inserter(used), &NewObject::role);
        for (const auto& [index, layer] : changes.layers)
            for (const auto& [object, change] : layer.objects)
                if (change.role)
                    used.push_back(*change.role);
        const std::array<std::pair<LayerRole, const char*>, 4> kinds{
            {{{.collides = true, .blocksSight = true}, ""},
             {{.blocksSight = true}, " (sight only)"},
             {{.collides = true}, " (movement only)"},
             {{}, " (not solid)"}}};
        for (const auto& [role, suffix] : kinds) {
            if (std::ranges::count(used, role) == 0)
                continue;
            edits_.newLayers.push_back({{"id", next_.layer++},
                                        {"name", fixesLayer() + (roles_.empty() ? "" : suffix)},
                                        {"properties", makeRoleProperties(role)},
                                        {"objects", Json::array()}});
            roles_.push_back(role);
        }
    }

    int findLayerForRole(const LayerRole& role) const {
        return static_cast<int>(std::ranges::find(roles_, role) - roles_.begin());
    }

    LayerEdit planLayerEdit(const PlacedLayer& layer, const LayerChange& change) const {
        LayerEdit edit;
        if (change.move != Vec2())
            edit.values = {
                {"offsetx", roundCoordinate(readLength(layer.field["offsetx"]) + change.move.x)},
                {"offsety", roundCoordinate(readLength(layer.field["offsety"]) + change.move.y)}};
        if (change.role)
            edit.properties.replace(
                [](const QString& name) { return meansSolid(name) || meansBlocksSight(name); },
                makeRoleProperties(*change.role));
        if (change.filter)
            editFilterProperties(edit.properties, *change.filter);
        const std::vector<JsonField> objects = layer.field["objects"].items();
        for (const auto& [index, objectUpdate] : change.objects)
            edit.objects[index] = planObjectEdit(objects.at(index), layer.offset, objectUpdate);
        return edit;
    }

    ObjectEdit planObjectEdit(const JsonField& object, Vec2 oldOffset,
                              const ObjectChange& change) const {
        ObjectEdit edit{.isRemoved = change.isRemoved,
                        .newLayer = change.role ? findLayerForRole(*change.role) : -1};
        if (change.filter)
            editFilterProperties(edit.properties, *change.filter);
        const Vec2 offset = change.role ? Vec2() : oldOffset;
        if (change.outline) {
            edit.values = makeOutlineValues(*change.outline, offset, geometry_);
            if (change.outline->kind == Outline::Kind::Polyline)
                edit.properties.replace(
                    [](const QString& name) { return name == thicknessProperty; },
                    makeThicknessProperties(*change.outline));
            // The rotation has been applied to the points.
            if (!edit.values.contains("rotation") && (object["rotation"] || object["template"]))
                edit.values["rotation"] = 0;
        } else if (!change.isRemoved) {
            const Vec2 before =
                geometry_.project({readLength(object["x"]), readLength(object["y"])}) + oldOffset;
            const Vec2 after = geometry_.unproject(before + change.move - offset);
            edit.values = {{"x", roundCoordinate(after.x)}, {"y", roundCoordinate(after.y)}};
        }
        return edit;
    }

    Json newObject(const NewObject& added) {
        Json object{{"id", next_.object++}, {"name", added.name}};
        if (added.door != Door::None)
            object["type"] = "door";
        PropertyEdit properties{.added = makeThicknessProperties(added.outline)};
        if (added.door == Door::Open)
            properties.added.push_back(makeProperty("open", "bool", true));
        editFilterProperties(properties, {added.filter});
        if (!properties.added.empty())
            object["properties"] = properties.added;
        object.update(withRectangleForBox(makeOutlineValues(added.outline, {}, geometry_)));
        return object;
    }

    Geometry geometry_;
    NextIds next_;
    std::vector<PlacedLayer> layers_;
    /// The roles of the new layers.
    std::vector<LayerRole> roles_;
    MapEdits edits_;
};

/// The map at `original` with these changes, for a file at `copy`. New objects, and those with a
/// new role, go into one more object layer for each role. Nothing else changes but the next ids,
/// and in another folder the paths to its tilesets, images and templates.
QByteArray withChanges(const QString& original, const QString& copy, const MapChanges& changes) {
    const QByteArray text = readFile(original);
    ReadContext reading;
    const JsonFile file = parseDocument(text, original, reading);
    const JsonField map(file);
    MapEdits edits = EditPlanner(map).plan(changes);
    edits.pathPrefix = makeRelativeReference(findReferenceFolder(original).absoluteFilePath("map"),
                                             findReferenceFolder(copy))
                           .chopped(3);
    return looksLikeXml(text) ? applyXmlEdits(text, original, edits)
                              : applyJsonEdits(map.value(), edits);
}

QByteArray writeMapCopy(MapSource& map) {
    if (!map.isImportedFrom(tiledMapFormat))
        throw InputError(
            {}, {},
            "it was not imported from a Tiled map that can be read, so there is none to copy");
    const auto level = map.importedLevel();
    const MapChanges changes = findMapChanges(map.prepared(), *level, map.library());
    for (const QString& cause : changes.notes)
        map.note(cause);
    return withChanges(level->files.front(), map.path(), changes);
}

/// A copy is XML or JSON as its original is.
QStringList listCopySuffixes(const Scene& scene) {
    const QString imported = importedSuffix(scene);
    if (imported == "tmx" || imported == "xml")
        return {"tmx", "xml"};
    if (imported == "tmj")
        return {"tmj", "json"};
    if (imported == "json")
        return {"json", "tmj"};
    return {};
}

} // namespace

bool isRelativeReference(const QString& path) {
    static const QRegularExpression absolute(R"(^($|[/\\:]|[A-Za-z][\w+.-]*:))");
    return !path.contains(absolute);
}

const MapWriter mapCopyWriter{.word = "tiled",
                              .order = 30,
                              .suffixes = listCopySuffixes,
                              .write = writeMapCopy,
                              .lacksWallRules = true,
                              .menu = {.order = 40,
                                       .text = "&Tiled Map Copy…",
                                       .hint = "With the scene's walls in place of the map's"},
                              .fileType = "Tiled map",
                              .nameEnding = "-fixed"};

} // namespace hitscope::tiled
