#include <hitscope/report/map_export.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/foundry/foundry_writer.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/tiled/map_writer.h>
#include <hitscope/formats/universal_vtt/universal_vtt.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/tracing.h>
#include <hitscope/io/files.h>
#include <hitscope/paint/flatten.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/raster/board.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/limits.h>
#include <hitscope/scene/phrases.h>
#include <hitscope/sight/leaks.h>
#include <hitscope/sight/wall_tracing.h>

#include <QFileInfo>
#include <QSet>

namespace hitscope {

extern const Format tiledMapFormat;
extern const Format universalVttFormat;

namespace {

void checkImageSize(const Box& box) {
    if (std::max(box.width, box.height) > limits::side)
        throw InputError({}, {},
                         "its picture would be " + sizeText(box.width, box.height) + " px, and the limit is " +
                             grouped(limits::side) + " a side");
}

QImage whiteWhere(const Bitmap& bits) {
    QImage image = blankImage(bits.width(), bits.height());
    RunRegions(bits, true, false).forEachRun(bits.box(), [&](const Box& run, int) {
        std::fill_n(editTexelRow(image, run.y) + run.x, run.width, 0xffffffff);
    });
    return image;
}

/// Along the middle of its frame, the long way.
std::vector<Vec2> doorLineOf(const Sprite& door) {
    const Vec2 size = toVec({door.loaded.picture->box().width, door.loaded.picture->box().height});
    const Vec2 half = size.x >= size.y ? Vec2{size.x / 2, 0} : Vec2{0, size.y / 2};
    return {door.pose.toWorld(size * 0.5 - half), door.pose.toWorld(size * 0.5 + half)};
}

/// Polygons with no holes that cover just the solid pixels.
std::vector<Ring> polygonsOf(const Bitmap& solid, Point at) {
    // Cut along the top of a hole, a piece falls into parts that have none.
    std::set<int> cuts{0, solid.height()};
    for (const Ring& ring : outlinesOf(solid))
        if (signedArea(ring) < 0)
            cuts.insert(static_cast<int>(cornersOf(ring).first.y));
    std::vector<Ring> polygons;
    for (int top = 0; const int bottom : cuts) {
        for (Ring ring : outlinesOf(cropped(solid, Box::fromEdges(0, top, solid.width(), bottom)))) {
            for (Vec2& corner : ring)
                corner = corner + toVec(at + Point{0, top});
            polygons.push_back(std::move(ring));
        }
        top = bottom;
    }
    return polygons;
}

/// "a Tiled map", or nothing for a scene that was not imported or whose level is gone.
QString originOf(const Scene& scene) {
    const QByteArray bytes = scene.import ? peekAtFile(scene.import->file.path) : QByteArray();
    return bytes.isEmpty() ? QString() : formatOf(bytes, scene.import->file.path).title;
}

class MapExporter {
public:
    MapExporter(const PreparedScene& scene, const QString& path, ArtLibrary& library, const Progress& progress)
        : prepared_(scene), scene_(scene.scene()), path_(path), library_(library), progress_(progress) {}

    QByteArray uvtt() {
        const bool isCopy = originOf(scene_) == universalVttFormat.title;
        if (isCopy && std::ranges::none_of(scene_.sprites, &Sprite::isModule))
            return vtt::withWalls(*level(), scene_, walls(), path_);
        if (isCopy)
            note("a map with modules is made anew, so it lacks the lights and settings of " +
                 QFileInfo(scene_.import->file.path).fileName());
        if (!scene_.board.square)
            note("the scene has no grid, so its squares are " + decimal(squareOrDefault(scene_)) + " px");
        const double square = squareOrDefault(scene_);
        const auto inWholeSquares = [&](int side) { return qRound(std::ceil(side / square - 0.01) * square); };
        Box map = mapBox();
        map = {map.x, map.y, inWholeSquares(map.width), inWholeSquares(map.height)};
        return vtt::newMap(artOf(map), toVec(map.topLeft()), square, walls());
    }

    QByteArray foundry() {
        if (scene_.board.square.value_or(0) < foundry::leastSquare)
            note(scene_.board.square
                     ? QString("Foundry takes no grid under %1 px, so the scene has none").arg(foundry::leastSquare)
                     : "the scene has no grid");
        return foundry::sceneWithWalls(QFileInfo(path_).completeBaseName(), mapBox(), scene_.board.square, walls());
    }

    QByteArray tiled() {
        if (originOf(scene_) != tiledMapFormat.title)
            throw InputError({}, {}, "it was not imported from a Tiled map that can be read, so there is none to copy");
        const auto source = level();
        std::vector<tiled::Fix> fixes;
        QStringList changed, leftOut;
        for (int index = 0; index < scene_.sprites.size(); ++index) {
            const Sprite& sprite = scene_.sprites[index];
            if (isAsImported(scene_, sprite))
                continue;
            if (!sprite.source.empty() && !sprite.hasOwnMask())
                changed << sprite.id;
            if (sprite.isObstacle())
                addFixes(fixes, index);
            else if (sprite.source.empty() && wallLineOf(scene_, index))
                leftOut << sprite.id;
        }
        if (!changed.isEmpty())
            note("the map's own " + someOf(changed) +
                 " stays as it was; where the scene's blocks sight, it is among the fixes");
        if (const int count = deletedCount(); count > 0)
            note("the map keeps " + counted(count, "object") + " that the scene has deleted");
        if (!leftOut.isEmpty())
            note("it lacks " + someOf(leftOut) + ", since windows and open doors block no sight");
        return tiled::withFixes(source->files.front(), path_, fixes);
    }

    QByteArray mask() {
        const Box map = mapBox();
        checkImageSize(map);
        return encodePng(whiteWhere(obstacleBits(prepared_, map, {}, progress_)));
    }

    QByteArray picture() { return encodePng(artOf(mapBox())); }

    Problems notes;

private:
    static QString someOf(const QStringList& ids) {
        return inQuotes(ids.front()) + (ids.size() > 1 ? " and " + counted(ids.size() - 1, "other") : QString());
    }

    void note(const QString& cause) { notes.push_back({Severity::Warning, path_, {}, cause}); }

    std::shared_ptr<const Level> level() const {
        auto found = library_.level(scene_.import->file.path, scene_.import->level, progress_);
        if (isOutdated(scene_, *found))
            throw InputError(scene_.import->file.path, {},
                             "it has changed since it was imported; import it onto the scene again");
        return found;
    }

    /// Without the wall lines, and without the tokens: the sprites that see or are seen.
    QImage artOf(const Box& map) {
        checkImageSize(map);
        QSet<QString> ends;
        for (const Line& line : scene_.lines.value_or(SharedList<Line>()))
            ends << line.from << line.to;
        QStringList tokens;
        Scene art{scene_.settings};
        for (const Sprite& sprite : scene_.sprites)
            if (ends.contains(sprite.id) && !sprite.blocksSight && !sprite.isModule)
                tokens << sprite.id;
            else if (wallShapeOf(sprite) == nullptr && !std::holds_alternative<RowsArt>(sprite.art))
                art.sprites.push_back(sprite);
        if (!tokens.isEmpty())
            note("its picture lacks " + someOf(tokens) + ", since a sprite with a sight line is taken for a token");
        return flatten(PreparedScene(art, prepared_.cache()), map);
    }

    /// Loose walls keep their coordinates where they can.
    Box mapBox() {
        Box loose = prepared_.obstacles().bounds();
        for (const WallLine& line : wallLinesOf(scene_))
            loose = enclosing(loose, prepared_.rasters()[line.sprite].box());
        if (std::min(loose.x, loose.y) >= 0 && std::max(loose.right(), loose.bottom()) <= limits::side)
            loose = enclosing(loose, {0, 0, 1, 1});
        const Box map = mapBoxOf(prepared_).value_or(loose);
        if (map.topLeft() != Point())
            note("its top-left is the scene's " + pointText(map.topLeft()));
        return map;
    }

    /// The wall lines, and lines round every other obstacle.
    std::vector<WallLine> walls() const {
        std::vector<WallLine> lines = wallLinesOf(scene_);
        std::erase_if(lines, [&](const WallLine& line) { return isPaintedWall(scene_.sprites[line.sprite]); });
        std::vector<int> pictures;
        for (int index = 0; index < scene_.sprites.size(); ++index) {
            const Sprite& sprite = scene_.sprites[index];
            if (!sprite.blocksSight || (wallShapeOf(sprite) != nullptr && !isPaintedWall(sprite)) ||
                !sprite.loaded.picture)
                continue;
            if (sprite.door == Door::None)
                pictures.push_back(index);
            else
                lines.push_back({sprite.door == Door::Open ? WallKind::OpenDoor : WallKind::Door, doorLineOf(sprite),
                                 wallThickness, index});
        }
        // Near enough to the pixels that the doors and walls which end on them still do.
        constexpr double tolerance = 1;
        for (std::vector<Vec2>& path : tracedPaths(prepared_, pictures, tolerance, progress_))
            lines.push_back({.points = std::move(path)});
        return lines;
    }

    void addFixes(std::vector<tiled::Fix>& fixes, int index) const {
        const Sprite& sprite = scene_.sprites[index];
        const auto add = [&](std::vector<Vec2> points, std::optional<double> thickness = {}) {
            fixes.push_back({sprite.id, std::move(points), thickness, sprite.door != Door::None, sprite.collides});
        };
        if (const auto line = wallLineOf(scene_, index); line && !sprite.hasOwnMask() && line->points.size() > 1)
            return add(line->points, line->thickness);
        const Raster& raster = prepared_.rasters()[index];
        checkImageSize(raster.box());
        Bitmap solid = raster.bits(raster.box());
        // Of a layer or tile that has been painted on, only the paint is new.
        if (!sprite.source.empty() && sprite.hasOwnMask()) {
            Sprite unpainted = sprite;
            unpainted.mask = {};
            takeAway(solid, raster.showing(library_.load(unpainted).collision).bits(raster.box()));
        }
        for (Ring& polygon : polygonsOf(solid, raster.box().topLeft()))
            add(std::move(polygon));
    }

    int deletedCount() const {
        qsizetype count = 0;
        for (const ImportedLayer& layer : scene_.import->layers)
            count += layer.stamps.size();
        const auto isOfLevel = [&](const auto& thing) {
            return scene_.import->layers.value(thing.source.layer).stamps.contains(thing.source.object);
        };
        return static_cast<int>(count - std::ranges::count_if(scene_.sprites, isOfLevel) -
                                std::ranges::count_if(scene_.pieces, isOfLevel));
    }

    const PreparedScene& prepared_;
    const Scene& scene_;
    QString path_;
    ArtLibrary& library_;
    const Progress& progress_;
};

} // namespace

QStringList mapFormatWords() {
    return {"uvtt", "foundry", "tiled", "mask", "picture"};
}

QStringList suffixesOf(MapFormat format, const Scene& scene) {
    const QString own = scene.import ? QFileInfo(scene.import->file.path).suffix().toLower() : QString();
    QStringList tabletop{"uvtt", "dd2vtt", "df2vtt"};
    switch (format) {
    case MapFormat::Uvtt:
        // What an open portal means goes by the suffix.
        tabletop.swapItemsAt(0, std::max<qsizetype>(tabletop.indexOf(own), 0));
        return tabletop << "json";
    case MapFormat::Tiled:
        return own == "tmx" || own == "xml"    ? QStringList{"tmx", "xml"}
               : own == "tmj" || own == "json" ? QStringList{own, own == "tmj" ? "json" : "tmj"}
                                               : QStringList();
    case MapFormat::Foundry:
        return {"json"};
    case MapFormat::Mask:
    case MapFormat::Picture:
        break;
    }
    return {"png"};
}

ExportedMap exportMap(const PreparedScene& scene, MapFormat format, const QString& path, ArtLibrary& library,
                      const Progress& progress) {
    if (const int unread = scene.unreadObstacle(); unread >= 0)
        throw InputError({}, {},
                         "the art of " + inQuotes(scene.idOf({true, unread})) +
                             " could not be read, so its walls would be missing");
    if (scene.obstacles().bounds().empty() && wallLinesOf(scene.scene()).empty() && !scene.scene().import)
        throw InputError({}, {}, "nothing in the scene blocks sight, so there are no walls to export");
    MapExporter exporter(scene, path, library, progress);
    constexpr std::array writers{&MapExporter::uvtt, &MapExporter::foundry, &MapExporter::tiled, &MapExporter::mask,
                                 &MapExporter::picture};
    QByteArray bytes = (exporter.*writers.at(static_cast<std::size_t>(format)))();
    return {std::move(bytes), std::move(exporter.notes)};
}

QImage maskOf(const PreparedScene& scene, const std::vector<int>& sprites) {
    Box all;
    for (const int sprite : sprites)
        all = enclosing(all, scene.rasters()[sprite].box());
    checkImageSize(all);
    Bitmap solid(all.width, all.height);
    for (const int sprite : sprites)
        if (const Raster& raster = scene.rasters()[sprite]; !raster.box().empty())
            solid.draw(raster.bits(raster.box()), raster.box().topLeft() - all.topLeft());
    return whiteWhere(solid);
}

} // namespace hitscope
