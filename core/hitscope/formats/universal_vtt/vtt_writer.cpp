#include <hitscope/formats/universal_vtt/universal_vtt.h>

#include <hitscope/formats/image/images.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>

namespace hitscope::vtt {
namespace {

/// From the world's pixels to the file's grid.
struct GridUnits {
    Vec2 corner{};
    double square = 1;
    Vec2 origin{};

    Json point(Vec2 world) const {
        const Vec2 at = snapped((world - corner) * (1 / square) + origin, 1e8);
        return {{"x", at.x}, {"y", at.y}};
    }

    Json path(const std::vector<Vec2>& points) const {
        Json list = Json::array();
        for (const Vec2 world : points)
            list.push_back(point(world));
        return list;
    }

    void place(Json& portal, Vec2 from, Vec2 to) const {
        portal["position"] = point((from + to) * 0.5);
        portal["bounds"] = path({from, to});
        portal["rotation"] = snapped(std::atan2(to.y - from.y, to.x - from.x), 1e6);
    }
};

/// Other programs read `closed: false` as a window, so a door is always written as closed. They
/// ignore the keys "window" and "open", which only Hitscope reads.
void setPortalKind(Json& portal, WallKind kind) {
    portal["closed"] = kind != WallKind::Window;
    portal.erase("window");
    portal.erase("open");
    if (kind == WallKind::Window)
        portal["window"] = true;
    if (kind == WallKind::OpenDoor)
        portal["open"] = true;
}

void setPicture(Json& map, const GridPicture& picture) {
    const Vec2 squares = snapped(picture.size * (1 / picture.square), 1);
    map["resolution"]["map_origin"] = {{"x", 0}, {"y", 0}};
    map["resolution"]["map_size"] = {{"x", squares.x}, {"y", squares.y}};
    map["resolution"]["pixels_per_grid"] = picture.square;
    map["image"] = picture.png.toBase64().toStdString();
}

/// Rewrites every point in or below `value`, so that it stays at its place in the world.
void convertPoints(Json& value, const GridUnits& from, const GridUnits& to) {
    if (value.is_object() && value.contains("x") && value.contains("y")) {
        const JsonFile own{{}, std::make_shared<const Json>(value)};
        const Vec2 point{JsonField(own)["x"].number(), JsonField(own)["y"].number()};
        value.update(to.point((point - from.origin) * from.square + from.corner));
    } else if (value.is_structured()) {
        for (Json& item : value)
            convertPoints(item, from, to);
    }
}

void addNewWall(Json& map, const WallLine& wall, const GridUnits& units) {
    if (wall.kind == WallKind::Wall)
        return map["line_of_sight"].push_back(units.path(wall.points));
    for (std::size_t index = 1; index < wall.points.size(); ++index) {
        Json portal;
        units.place(portal, wall.points[index - 1], wall.points[index]);
        setPortalKind(portal, wall.kind);
        portal["freestanding"] = false;
        map["portals"].push_back(std::move(portal));
    }
}

class VttPatch {
public:
    VttPatch(const JsonField& root, const Level& level, const Scene& scene,
             const std::vector<WallLine>& walls)
        : root_(root), scene_(scene), map_(root.value()), walls_(walls) {
        const JsonField origin = root["resolution"]["map_origin"];
        units_ = {{}, level.square.value_or(1), {origin["x"].numberOr(0), origin["y"].numberOr(0)}};
        for (int index = 0; index < scene.sprites.size(); ++index)
            if (const LevelSource& source = scene.sprites[index].source; !source.empty())
                sprites_.try_emplace({source.layer, source.object}, index);
    }

    QByteArray write(const QString& copy, const std::optional<GridPicture>& picture) {
        for (const WallList& list : wallLists)
            if (root_[list.key])
                map_[list.key] = patchWalls(list);
        if (root_["portals"])
            map_["portals"] =
                patchPortals(isNamedByDungeondraft(copy) != isNamedByDungeondraft(root_.file()));
        for (const WallLine& wall : walls_)
            if (!written_.contains(wall.sprite))
                addNewWall(map_, wall, units_);
        if (picture)
            replacePicture(*picture);
        return jsonDocument(map_);
    }

private:
    void replacePicture(const GridPicture& picture) {
        for (const char* key : {"line_of_sight", "objects_line_of_sight", "portals", "lights"})
            if (map_.contains(key))
                convertPoints(map_[key], units_, {picture.corner, picture.square});
        for (std::size_t index = 0; const JsonField& light : root_["lights"].items()) {
            if (light["range"].isNumber() && picture.square != units_.square)
                map_["lights"][index]["range"] =
                    snapped(light["range"].number() * units_.square / picture.square, 1e8);
            ++index;
        }
        setPicture(map_, picture);
    }

    bool isSkipped(const QString& layer) const {
        return !scene_.import->layers.value(layer).role.imported;
    }

    /// The sprite for the next object of a layer; -1 when it has been deleted.
    int takeNextSprite(const QString& layer) {
        ++counts_[layer];
        const auto found = sprites_.find({layer, '#' + QString::number(counts_[layer])});
        return found == sprites_.end() ? -1 : found->second;
    }

    Json patchWalls(const WallList& list) {
        Json patched = Json::array();
        for (const JsonField& old : root_[list.key].items()) {
            const bool isKept = isSkipped(list.layer) || old.items().empty();
            const int sprite = isKept ? -1 : takeNextSprite(list.layer);
            if (sprite >= 0 && isPaintedWall(scene_.sprites[sprite]))
                continue;
            const std::optional<WallLine> now =
                sprite < 0 ? std::nullopt : toWallLine(scene_, sprite);
            if (isKept || (now && now->kind == WallKind::Wall && isSamePath(old, now->points)))
                patched.push_back(old.value());
            else if (now && now->kind == WallKind::Wall)
                patched.push_back(units_.path(now->points));
            else
                continue;
            if (sprite >= 0)
                written_.insert(sprite);
        }
        return patched;
    }

    Json patchPortals(bool suffixChangesMeaning) {
        Json patched = Json::array();
        for (const JsonField& old : root_["portals"].items()) {
            const QString layer = choosePortalLayer(old);
            const int sprite = takeNextSprite(layer);
            const std::optional<WallLine> now =
                sprite < 0 ? std::nullopt : toWallLine(scene_, sprite);
            Json portal = old.value();
            // An earlier export of Hitscope's, or another suffix, would have an open door taken for
            // a window.
            if (!old["closed"].flagOr(true) && (suffixChangesMeaning || old["window"]))
                setPortalKind(portal, layer == windowLayer ? WallKind::Window : WallKind::OpenDoor);
            if (now && now->kind != WallKind::Wall && now->points.size() == 2) {
                if (!isSamePath(old["bounds"], now->points))
                    units_.place(portal, now->points[0], now->points[1]);
                const bool wasClosed = isClosedDoor(old);
                const bool isAsItWas = isAsImported(scene_, scene_.sprites[sprite]) &&
                                       wasClosed == (now->kind == WallKind::Door);
                if (!isAsItWas && (!wasClosed || now->kind != WallKind::Door))
                    setPortalKind(portal, now->kind);
            } else if (!isSkipped(layer) &&
                       (!now || !isAsImported(scene_, scene_.sprites[sprite]))) {
                continue;
            }
            if (sprite >= 0)
                written_.insert(sprite);
            patched.push_back(std::move(portal));
        }
        return patched;
    }

    bool isSamePath(const JsonField& old, const std::vector<Vec2>& path) const {
        return std::ranges::equal(old.items(), path, [&](const JsonField& point, Vec2 world) {
            const Vec2 at =
                (Vec2{point["x"].number(), point["y"].number()} - units_.origin) * units_.square;
            return (at - world).length() < 1e-6;
        });
    }

    JsonField root_;
    const Scene& scene_;
    Json map_;
    const std::vector<WallLine>& walls_;
    GridUnits units_;
    std::map<std::pair<QString, QString>, int> sprites_;
    QHash<QString, int> counts_;
    std::set<int> written_;
};

} // namespace

QByteArray newMap(const GridPicture& picture, const std::vector<WallLine>& walls) {
    Json map{{"format", 0.3},
             {"resolution", Json::object()},
             {"line_of_sight", Json::array()},
             {"objects_line_of_sight", Json::array()},
             {"portals", Json::array()},
             {"environment", {{"baked_lighting", true}, {"ambient_light", "ffffffff"}}},
             {"lights", Json::array()}};
    setPicture(map, picture);
    for (const WallLine& wall : walls)
        addNewWall(map, wall, {picture.corner, picture.square});
    return jsonDocument(map);
}

QByteArray withWalls(const Level& level, const Scene& scene, const std::vector<WallLine>& walls,
                     const QString& copy, const std::optional<GridPicture>& picture) {
    const QString& path = level.files.front();
    const JsonFile file = parseJson(readFile(path), path);
    return VttPatch(JsonField(file), level, scene, walls).write(copy, picture);
}

} // namespace hitscope::vtt
