#include <hitscope/maps/wall_tracing.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/geometry/tracing.h>
#include <hitscope/maps/leak_fixes.h>
#include <hitscope/raster/board.h>
#include <hitscope/scene/edits.h>

namespace hitscope {
namespace {

/// Tracing both faces of a thin wall leaves a corridor between them, which shows as a gap up to
/// this wide.
constexpr int widestFalseGap = 4;
/// Beyond this the outlines are noise, where fitting takes seconds and saves few corners.
constexpr std::size_t maxFittedMapCorners = 10'000;

PreparedScene selectObstacles(const PreparedScene& scene, const std::vector<int>& sprites) {
    Scene selection{scene.settings()};
    for (const int index : sprites) {
        Sprite sprite = scene.scene().sprites[index];
        sprite.blocksSight = true;
        sprite.map.door = Door::None;
        selection.sprites.push_back(std::move(sprite));
    }
    return PreparedScene(selection, scene.cache());
}

/// Makes scenes of traced walls. Walls of the same shape share one picture, so that each shape is
/// rasterised once, however many walls and rounds have it.
class TracedWallScenes {
public:
    explicit TracedWallScenes(const PreparedScene& original) : original_(original) {}

    PreparedScene prepare(const std::vector<WallLine>& walls) {
        Scene lines{
            .settings = {.corners = original_.settings().corners, .sight = SightTest::Exact},
            .board = {computeMapBounds(original_), original_.scene().board.square}};
        for (const WallLine& line : walls) {
            Sprite wall = makeWallSprite(line.points);
            sharePicture(wall);
            wall.id = QString::number(lines.sprites.size());
            wall.blocksSight = line.kind != WallKind::Window;
            wall.map = {.door = line.kind == WallKind::OpenDoor ? Door::Open : Door::None,
                        .wall = line.rule};
            lines.sprites.push_back(std::move(wall));
        }
        return PreparedScene(lines, original_.cache());
    }

private:
    void sharePicture(Sprite& wall) {
        std::vector<double> key;
        for (const Vec2 point : asWallShape(wall)->points)
            key.insert(key.end(), {point.x, point.y});
        const PicturePtr& picture =
            pictures_.try_emplace(std::move(key), wall.loaded.picture).first->second;
        wall.loaded = {picture, picture};
    }

    const PreparedScene& original_;
    std::map<std::vector<double>, PicturePtr> pictures_;
};

} // namespace

std::vector<std::vector<Vec2>> traceRawOutlines(const PreparedScene& scene,
                                                const std::vector<int>& sprites, double tolerance,
                                                const Progress& progress) {
    const PreparedScene pictures = selectObstacles(scene, sprites);
    const Box box = pictures.obstacles().bounds();
    if (const int maxSide = limits::side - 8; std::max(box.width, box.height) > maxSide)
        throw InputError({}, {},
                         "the obstacles span " + sizeText(box.width, box.height) +
                             " px, and the limit for tracing is " + grouped(maxSide) + " a side");
    const std::vector<Ring> outlines =
        tracePixelOutlines(obstacleBits(pictures, box, {}, progress));
    const Box frame{0, 0, box.width, box.height};
    std::vector<Ring> paths;
    std::size_t cornerCount = 0;
    for (const Ring& outline : outlines) {
        progress.check();
        cornerCount += paths.emplace_back(simplifyOutline(outline, frame, tolerance)).size();
    }
    parallelFor(paths.size(), progress, [&](std::size_t index) {
        Ring& path = paths[index];
        if (cornerCount <= maxFittedMapCorners)
            path = fitOutline(outlines[index], frame, tolerance);
        for (Vec2& corner : path)
            corner = corner + toVec(box.topLeft());
        path.push_back(path.front());
    });
    return paths;
}

void closeLeaksOfTracing(
    std::vector<WallLine>& walls, const PreparedScene& original,
    const std::function<std::vector<WallLine>(const std::vector<WallLine>&)>& round,
    const Progress& progress) {
    std::optional<LeakStudy> originalLeaks;
    const auto isNew = [&](const Leak& leak) {
        if (leak.gap && testLine(original, leak.gap->witness).first)
            return true;
        // The traced walls' thickness can also narrow a wide opening into a gap.
        if (leak.gap && !leak.end && leak.gap->width > defaultGapWidth)
            return false;
        if (!originalLeaks)
            originalLeaks = findLeaks(original, {}, progress);
        const auto isSame = [&](const Leak& real) {
            return real.box().grown(2 * widestFalseGap).meets(leak.box());
        };
        return std::ranges::none_of(originalLeaks->leaks, isSame) &&
               std::ranges::none_of(originalLeaks->dismissed, isSame);
    };
    TracedWallScenes scenes(original);
    // Each wall that is added may narrow another opening.
    constexpr int mostRounds = 16;
    for (int count = 0; count < mostRounds; ++count) {
        if (round)
            walls = round(walls);
        const std::size_t before = walls.size();
        const PreparedScene traced = scenes.prepare(walls);
        const LeakStudy study =
            findLeaks(traced, {count == 0 ? widestFalseGap : defaultGapWidth}, progress);
        for (const Leak& leak : study.leaks) {
            if (!isNew(leak))
                continue;
            const Sprite fix = makeLeakFixSprite(traced, study, leak);
            walls.push_back({.points = asWallShape(fix) != nullptr
                                           ? computeWallPath(fix)
                                           : std::vector{pixelCentre(leak.gap->sides[0]),
                                                         pixelCentre(leak.gap->sides[1])}});
        }
        if (walls.size() == before && (count > 0 || study.openingCount() == 0))
            return;
    }
}

std::vector<std::vector<Vec2>> traceWallPaths(const PreparedScene& scene,
                                              const std::vector<int>& sprites, double tolerance,
                                              const Progress& progress) {
    std::vector<WallLine> walls;
    for (Ring& path : traceRawOutlines(scene, sprites, tolerance, progress.stage(0, 0.7)))
        walls.push_back({.points = std::move(path)});
    if (!walls.empty())
        closeLeaksOfTracing(walls, selectObstacles(scene, sprites), {}, progress.stage(0.7, 1));
    std::vector<Ring> paths;
    std::ranges::transform(walls, std::back_inserter(paths), &WallLine::points);
    return paths;
}

void addWallPaths(Scene& scene, const std::vector<std::vector<Vec2>>& paths,
                  const QString& module) {
    UniqueIdGenerator ids(scene);
    const QString group = ensureWallGroup(scene);
    for (const std::vector<Vec2>& path : paths) {
        Sprite wall = makeWallSprite(path);
        wall.id = ids.take("wall");
        wall.group = group;
        wall.map.onModule = module;
        scene.sprites.push_back(std::move(wall));
    }
}

Scene withTracedWalls(const PreparedScene& scene, const std::vector<int>& sprites, double tolerance,
                      const Progress& progress) {
    Scene traced = scene.scene();
    const auto count = static_cast<double>(sprites.size());
    for (int done = 0; const int index : sprites) {
        const Sprite& picture = scene.scene().sprites[index];
        addWallPaths(traced,
                     traceWallPaths(scene, {index}, tolerance,
                                    progress.stage(done / count, (done + 1) / count)),
                     picture.map.isModule ? picture.id : picture.map.onModule);
        Sprite& backdrop = traced.sprites.edit(index);
        backdrop.collides = backdrop.blocksSight = false;
        ++done;
    }
    return traced;
}

} // namespace hitscope
