#include <hitscope/maps/map_export.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/export/map_source.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/runs.h>
#include <hitscope/io/files.h>
#include <hitscope/maps/leaks.h>
#include <hitscope/maps/wall_tracing.h>
#include <hitscope/paint/flatten.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/raster/board.h>
#include <hitscope/raster/raster_cache.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/unread.h>

#include <QSet>

namespace hitscope {

namespace {

void checkImageSize(const Box& box) {
    if (std::max(box.width, box.height) > limits::side)
        throw InputError({}, {},
                         "its picture would be " + sizeText(box.width, box.height) +
                             " px, and the limit is " + grouped(limits::side) + " a side");
}

QImage toWhiteMaskImage(const Bitmap& bits) {
    QImage image = blankImage(bits.width(), bits.height());
    for (int y = 0; y < bits.height(); ++y)
        forEachRunInRow(bits, y, true, [&](int from, int to) {
            std::fill_n(editTexelRow(image, y) + from, to - from, 0xffffffff);
        });
    return image;
}

/// The centre line of the door's frame, along its longer side.
std::vector<Vec2> computeDoorLine(const Sprite& door) {
    const Vec2 size = toVec({door.loaded.picture->box().width, door.loaded.picture->box().height});
    const Vec2 half = size.x >= size.y ? Vec2{size.x / 2, 0} : Vec2{0, size.y / 2};
    return {door.pose.toWorld(size * 0.5 - half), door.pose.toWorld(size * 0.5 + half)};
}

class SceneMapSource final : public MapSource {
public:
    using MapSource::MapSource;

    double gridSquare() const override { return squareOrDefault(scene()); }

    QImage drawObstacles(const Box& map) const override {
        checkImageSize(map);
        return toWhiteMaskImage(obstacleBits(prepared(), map, {}, progress()));
    }

    QByteArray drawPicture(const Box& map) override {
        checkImageSize(map);
        QSet<QString> ends;
        for (const Line& line : scene().lines.value_or(SharedList<Line>()))
            ends << line.from << line.to;
        QStringList tokens;
        Scene art{scene().settings};
        for (const Sprite& sprite : scene().sprites)
            if (ends.contains(sprite.id) && !sprite.blocksSight && !sprite.map.isModule)
                tokens << sprite.id;
            else if (asWallShape(sprite) == nullptr && !std::holds_alternative<RowsArt>(sprite.art))
                art.sprites.push_back(sprite);
        for (const Sprite& sprite : art.sprites)
            if (sprite.loaded.failure && !sprite.display.hidden)
                throw InputError(*sprite.loaded.failure);
        if (!tokens.isEmpty())
            note("its picture lacks " + summariseIds(tokens) +
                 ", since a sprite with a sight line is taken for a token");
        if (map.empty())
            throw InputError({}, {}, "the scene has no art, so its picture would be empty");
        // Each chunk is drawn for two strips and then never again, so a small cache will do.
        const PreparedScene pictures(art, std::make_shared<RasterCache>(std::size_t{128} << 20));
        return flattenToPng(pictures, map, progress());
    }

    /// Without a map, the bounds start at the origin if they can, so that walls keep their
    /// coordinates.
    Box findBounds() override {
        Box wallBounds = prepared().obstacles().bounds();
        for (const WallLine& line : collectWallLines(scene()))
            wallBounds = enclosing(wallBounds, prepared().rasters()[line.sprite].box());
        if (std::min(wallBounds.x, wallBounds.y) >= 0 &&
            std::max(wallBounds.right(), wallBounds.bottom()) <= limits::side)
            wallBounds = enclosing(wallBounds, {0, 0, 1, 1});
        const Box map = computeMapBounds(prepared()).value_or(wallBounds);
        if (map.topLeft() != Point())
            note("its top-left is the scene's " + pointText(map.topLeft()));
        return map;
    }

    std::vector<WallLine> listLinesAndDoors() const override {
        std::vector<WallLine> lines = collectWallLines(scene());
        std::erase_if(lines, [&](const WallLine& line) {
            return isPaintedWall(scene().sprites[line.sprite]);
        });
        for (int index = 0; index < scene().sprites.size(); ++index) {
            const Sprite& sprite = scene().sprites[index];
            if (sprite.map.door != Door::None && isSolidPartOfMap(sprite) &&
                asWallShape(sprite) == nullptr && sprite.loaded.picture)
                lines.push_back({classifyWall(sprite), computeDoorLine(sprite), wallThickness,
                                 index, blocksMovement(sprite)});
        }
        return lines;
    }

    std::vector<int> findPictures(bool (*isWanted)(const Sprite&)) const override {
        std::vector<int> pictures;
        for (int index = 0; index < scene().sprites.size(); ++index) {
            const Sprite& sprite = scene().sprites[index];
            const bool isLine = asWallShape(sprite) != nullptr && !isPaintedWall(sprite);
            if (isSolidPartOfMap(sprite) && isWanted(sprite) && !isLine &&
                sprite.map.door == Door::None && sprite.loaded.picture)
                pictures.push_back(index);
        }
        return pictures;
    }

    std::vector<Ring> traceOutlines(const std::vector<int>& pictures) const override {
        // Near enough to the pixels that the doors and walls which end on them still do.
        constexpr double tolerance = 1;
        // Pictures are traced together so that no crack opens between them, unless their picked
        // colours differ: those are rooms, with a wall where they touch.
        std::map<std::vector<QRgb>, std::vector<int>> byColours;
        for (const int picture : pictures) {
            const auto& rule = scene().sprites[picture].solid.obstacles;
            byColours[rule && rule->by == ObstaclesBy::Wand ? rule->colours : std::vector<QRgb>()]
                .push_back(picture);
        }
        std::vector<Ring> paths;
        for (const auto& [colours, group] : byColours)
            std::ranges::move(traceRawOutlines(prepared(), group, tolerance, progress()),
                              std::back_inserter(paths));
        return paths;
    }

    void closeNewLeaks(std::vector<WallLine>& walls, const WallRounding& asInFile) const override {
        if (std::ranges::any_of(walls, [](const WallLine& wall) { return wall.sprite < 0; }))
            closeLeaksOfTracing(walls, prepared(), asInFile, progress());
    }
};

} // namespace

Problems ExportedMap::writeCompanions() const {
    Problems backups;
    for (const auto& [path, content] : companions)
        append(backups, writeFile(path, content));
    return backups;
}

ExportedMap exportMap(const PreparedScene& scene, const MapWriter& writer, const QString& path,
                      ArtLibrary& library, const Progress& progress) {
    for (const Sprite& sprite : scene.scene().sprites)
        if (isSolidPartOfMap(sprite) && unreadArt(sprite) != nullptr && !writer.changesOwnFiles)
            throw InputError({}, {},
                             "the art of " + inQuotes(sprite.id) +
                                 " could not be read, so its walls would be missing");
    // What could not be read stays as it is in the level's own files.
    if (!scene.scene().unreadLevelParts.empty() && !writer.changesOwnFiles)
        throw InputError(scene.scene().unreadLevelParts.front().problem);
    if (scene.obstacles().bounds().empty() && collectWallLines(scene.scene()).empty() &&
        !scene.scene().import)
        throw InputError({}, {},
                         "nothing in the scene blocks sight, so there are no walls to export");
    SceneMapSource source(scene, path, library, progress);
    QByteArray bytes = writer.write(source);
    QStringList conditional;
    for (const Sprite& sprite : scene.scene().sprites)
        if (sprite.map.wall.isConditional())
            conditional << sprite.id;
    if (!conditional.isEmpty() && writer.lacksWallRules)
        source.note("it has no terrain walls or one-way walls, so those are plain walls in it: " +
                    summariseIds(conditional));
    return {std::move(bytes), source.notes(), source.changes, std::move(source.companions)};
}

QImage renderSolidMask(const PreparedScene& scene, const std::vector<int>& sprites) {
    Box all;
    for (const int sprite : sprites)
        all = enclosing(all, scene.rasters()[sprite].box());
    checkImageSize(all);
    Bitmap solid(all.width, all.height);
    for (const int sprite : sprites)
        if (const Raster& raster = scene.rasters()[sprite]; !raster.box().empty())
            solid.draw(raster.bits(raster.box()), raster.box().topLeft() - all.topLeft());
    return toWhiteMaskImage(solid);
}

} // namespace hitscope
