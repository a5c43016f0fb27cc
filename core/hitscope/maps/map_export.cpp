#include <hitscope/maps/map_export.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/foundry/foundry_writer.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/level/stamp.h>
#include <hitscope/formats/tiled/map_writer.h>
#include <hitscope/formats/universal_vtt/universal_vtt.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/files.h>
#include <hitscope/maps/leaks.h>
#include <hitscope/maps/wall_tracing.h>
#include <hitscope/paint/flatten.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/raster/board.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/unread.h>

#include <QFileInfo>
#include <QSet>

namespace hitscope {

extern const Format tiledMapFormat;
extern const Format universalVttFormat;

namespace {

void checkImageSize(const Box& box) {
    if (std::max(box.width, box.height) > limits::side)
        throw InputError({}, {},
                         "its picture would be " + sizeText(box.width, box.height) +
                             " px, and the limit is " + grouped(limits::side) + " a side");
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

/// A wall for each segment of these paths. One that is in both lists blocks both sight and
/// movement.
std::vector<WallLine> mergedOutlines(const std::vector<Ring>& ofSight,
                                     const std::vector<Ring>& ofMovement) {
    using Segment = std::array<double, 4>;
    const auto segmentsOf = [](const std::vector<Ring>& paths) {
        std::set<Segment> segments;
        for (const Ring& path : paths)
            for (std::size_t index = 1; index < path.size(); ++index)
                segments.insert(
                    {path[index - 1].x, path[index - 1].y, path[index].x, path[index].y});
        return segments;
    };
    const std::set<Segment> sight = segmentsOf(ofSight);
    const std::set<Segment> movement = segmentsOf(ofMovement);
    std::vector<WallLine> lines;
    for (const Segment& segment : sight)
        lines.push_back({.points = {{segment[0], segment[1]}, {segment[2], segment[3]}},
                         .collides = movement.contains(segment)});
    for (const Segment& segment : movement)
        if (!sight.contains(segment))
            lines.push_back(
                {WallKind::Window, {{segment[0], segment[1]}, {segment[2], segment[3]}}});
    return lines;
}

/// "a Tiled map", or nothing for a scene that was not imported or whose level is gone.
QString originOf(const Scene& scene) {
    const QByteArray bytes = scene.import ? peekAtFile(scene.import->file.path) : QByteArray();
    return bytes.isEmpty() ? QString() : formatOf(bytes, scene.import->file.path).title;
}

class MapExporter {
public:
    MapExporter(const PreparedScene& scene, const QString& path, ArtLibrary& library,
                const Progress& progress)
        : prepared_(scene), scene_(scene.scene()), path_(path), library_(library),
          progress_(progress) {}

    QByteArray uvtt() {
        const std::vector<WallLine> lines = uvttWalls();
        if (originOf(scene_) != universalVttFormat.title)
            return vtt::newMap(gridPicture(), lines);
        const auto source = level();
        const bool keepsPicture =
            std::ranges::none_of(scene_.sprites, isModule) && scene_.board.square == source->square;
        return vtt::withWalls(*source, scene_, lines, path_,
                              keepsPicture ? std::nullopt : std::optional(gridPicture()));
    }

    QByteArray foundry() {
        if (scene_.board.square.value_or(0) < foundry::leastSquare)
            note(scene_.board.square
                     ? QString("Foundry takes no grid under %1 px, so the scene has none")
                           .arg(foundry::leastSquare)
                     : "the scene has no grid");
        const vtt::Lighting lighting = originOf(scene_) == universalVttFormat.title
                                           ? vtt::readLighting(*level())
                                           : vtt::Lighting();
        return foundry::sceneWithWalls(QFileInfo(path_).completeBaseName(), mapBox(),
                                       scene_.board.square, foundryWalls(), lighting);
    }

    QByteArray tiled() {
        if (originOf(scene_) != tiledMapFormat.title)
            throw InputError(
                {}, {},
                "it was not imported from a Tiled map that can be read, so there is none to copy");
        const auto source = level();
        const tiled::MapChanges changes = tiled::findMapChanges(prepared_, *source, library_);
        for (const QString& cause : changes.notes)
            note(cause);
        return tiled::withChanges(source->files.front(), path_, changes);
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
        return inQuotes(ids.front()) +
               (ids.size() > 1 ? " and " + counted(ids.size() - 1, "other") : QString());
    }

    void note(const QString& cause) { notes.push_back({Severity::Warning, path_, {}, cause}); }

    std::shared_ptr<const Level> level() const {
        auto found = library_.level(scene_.import->file.path, scene_.import->level, progress_);
        if (isOutdated(scene_, *found))
            throw InputError(
                scene_.import->file.path, {},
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
            if (ends.contains(sprite.id) && !sprite.blocksSight && !sprite.map.isModule)
                tokens << sprite.id;
            else if (wallShapeOf(sprite) == nullptr && !std::holds_alternative<RowsArt>(sprite.art))
                art.sprites.push_back(sprite);
        for (const Sprite& sprite : art.sprites)
            if (sprite.loaded.failure && !sprite.display.hidden)
                throw InputError(*sprite.loaded.failure);
        if (!tokens.isEmpty())
            note("its picture lacks " + someOf(tokens) +
                 ", since a sprite with a sight line is taken for a token");
        return flatten(PreparedScene(art, prepared_.cache()), map);
    }

    vtt::GridPicture gridPicture() {
        if (!scene_.board.square)
            note("the scene has no grid, so its squares are " + decimal(squareOrDefault(scene_)) +
                 " px");
        const double square = squareOrDefault(scene_);
        const auto inWholeSquares = [&](int side) {
            return qRound(std::ceil(side / square - 0.01) * square);
        };
        Box map = mapBox();
        map = {map.x, map.y, inWholeSquares(map.width), inWholeSquares(map.height)};
        return {artOf(map), toVec(map.topLeft()), square};
    }

    /// Loose walls keep their coordinates where they can.
    Box mapBox() {
        Box loose = prepared_.obstacles().bounds();
        for (const WallLine& line : wallLinesOf(scene_))
            loose = enclosing(loose, prepared_.rasters()[line.sprite].box());
        if (std::min(loose.x, loose.y) >= 0 &&
            std::max(loose.right(), loose.bottom()) <= limits::side)
            loose = enclosing(loose, {0, 0, 1, 1});
        const Box map = mapBoxOf(prepared_).value_or(loose);
        if (map.topLeft() != Point())
            note("its top-left is the scene's " + pointText(map.topLeft()));
        return map;
    }

    /// The wall lines, and a line along each door that is a picture.
    std::vector<WallLine> linesAndDoors() const {
        std::vector<WallLine> lines = wallLinesOf(scene_);
        std::erase_if(lines, [&](const WallLine& line) {
            return isPaintedWall(scene_.sprites[line.sprite]);
        });
        for (int index = 0; index < scene_.sprites.size(); ++index) {
            const Sprite& sprite = scene_.sprites[index];
            if (sprite.map.door != Door::None && isPartOfMap(sprite) &&
                wallShapeOf(sprite) == nullptr && sprite.loaded.picture)
                lines.push_back({wallKindOf(sprite), doorLineOf(sprite), wallThickness, index,
                                 sprite.collides});
        }
        return lines;
    }

    /// The parts of the map that are no lines or doors, and that `isWanted` accepts.
    std::vector<int> picturesWhere(bool (*isWanted)(const Sprite&)) const {
        std::vector<int> pictures;
        for (int index = 0; index < scene_.sprites.size(); ++index) {
            const Sprite& sprite = scene_.sprites[index];
            const bool isLine = wallShapeOf(sprite) != nullptr && !isPaintedWall(sprite);
            if (isPartOfMap(sprite) && isWanted(sprite) && !isLine &&
                sprite.map.door == Door::None && sprite.loaded.picture)
                pictures.push_back(index);
        }
        return pictures;
    }

    std::vector<Ring> traced(const std::vector<int>& pictures) const {
        // Near enough to the pixels that the doors and walls which end on them still do.
        constexpr double tolerance = 1;
        return tracedPaths(prepared_, pictures, tolerance, progress_);
    }

    std::vector<WallLine> uvttWalls() {
        std::vector<WallLine> lines = linesAndDoors();
        for (Ring& path :
             traced(picturesWhere([](const Sprite& sprite) { return sprite.blocksSight; })))
            lines.push_back({.points = std::move(path)});
        for (Ring& path :
             traced(picturesWhere([](const Sprite& sprite) { return !sprite.blocksSight; })))
            lines.push_back({WallKind::Window, std::move(path)});
        QStringList openDoors, onlySight;
        for (const Sprite& sprite : scene_.sprites) {
            if (sprite.map.door == Door::Open && !sprite.source.empty() &&
                isAsImported(scene_, sprite) && isStateAsImported(sprite))
                continue;
            if (sprite.map.door == Door::Open && isPartOfMap(sprite))
                openDoors << sprite.id;
            // A seal is too small for a token to pass anyway.
            else if (sprite.blocksSight && !sprite.collides &&
                     !std::holds_alternative<RowsArt>(sprite.art))
                onlySight << sprite.id;
        }
        if (!openDoors.isEmpty())
            note("Universal VTT has no open doors, so a tabletop will load " + someOf(openDoors) +
                 " as closed");
        if (!onlySight.isEmpty())
            note("every wall in Universal VTT blocks movement, so " + someOf(onlySight) +
                 " will too");
        return lines;
    }

    bool isStateAsImported(const Sprite& sprite) const {
        const QString imported =
            scene_.import->layers.value(sprite.source.layer).stamps.value(sprite.source.object);
        return partOf(imported, StampPart::State) == partOf(stampOf(sprite), StampPart::State);
    }

    std::vector<WallLine> foundryWalls() const {
        const std::vector<int> ofSight =
            picturesWhere([](const Sprite& sprite) { return sprite.blocksSight; });
        const std::vector<int> ofMovement =
            picturesWhere([](const Sprite& sprite) { return sprite.collides; });
        // Each set is traced whole, so that no crack opens where things of different roles meet.
        const std::vector<Ring> sightPaths = traced(ofSight);
        std::vector<WallLine> lines = linesAndDoors();
        std::ranges::move(
            mergedOutlines(sightPaths, ofMovement == ofSight ? sightPaths : traced(ofMovement)),
            std::back_inserter(lines));
        return lines;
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
    const QString own =
        scene.import ? QFileInfo(scene.import->file.path).suffix().toLower() : QString();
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

ExportedMap exportMap(const PreparedScene& scene, MapFormat format, const QString& path,
                      ArtLibrary& library, const Progress& progress) {
    for (const Sprite& sprite : scene.scene().sprites)
        if (isPartOfMap(sprite) && unreadArt(sprite) != nullptr)
            throw InputError({}, {},
                             "the art of " + inQuotes(sprite.id) +
                                 " could not be read, so its walls would be missing");
    if (!scene.scene().unreadLevelParts.empty())
        throw InputError(scene.scene().unreadLevelParts.front().problem);
    if (scene.obstacles().bounds().empty() && wallLinesOf(scene.scene()).empty() &&
        !scene.scene().import)
        throw InputError({}, {},
                         "nothing in the scene blocks sight, so there are no walls to export");
    MapExporter exporter(scene, path, library, progress);
    constexpr std::array writers{&MapExporter::uvtt, &MapExporter::foundry, &MapExporter::tiled,
                                 &MapExporter::mask, &MapExporter::picture};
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
