#include <hitscope/maps/wall_tracing.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/geometry/tracing.h>
#include <hitscope/maps/leak_fixes.h>
#include <hitscope/scene/edits.h>

namespace hitscope {
namespace {

/// Tracing both faces of a thin wall leaves a corridor between them, which shows as a gap up to
/// this wide.
constexpr int widestFalseGap = 4;

void closeFalseGaps(std::vector<std::vector<Vec2>>& paths, const PreparedScene& pictures,
                    const Progress& progress) {
    Scene lines{.settings = {.corners = pictures.settings().corners, .sight = SightTest::Exact}};
    // The traced walls' thickness can narrow a wide opening into a gap that the pictures do not
    // have.
    std::optional<LeakStudy> pictureLeaks;
    const auto isNarrowed = [&](const Leak& leak) {
        if (leak.gap->width > defaultGapWidth)
            return false;
        if (!pictureLeaks)
            pictureLeaks = findLeaks(pictures, {}, progress);
        return std::ranges::none_of(pictureLeaks->leaks, [&](const Leak& real) {
            return real.box().grown(2 * widestFalseGap).meets(leak.box());
        });
    };
    for (std::size_t added = 0; added < paths.size();) {
        for (; added < paths.size(); ++added) {
            Sprite wall = makeWallSprite(paths[added]);
            wall.id = QString::number(added);
            lines.sprites.push_back(std::move(wall));
        }
        const PreparedScene traced(lines, pictures.cache());
        const LeakStudy study = findLeaks(traced, {widestFalseGap}, progress);
        for (const Leak& leak : study.leaks)
            if (!leak.gap || testLine(pictures, leak.gap->witness).first || isNarrowed(leak))
                if (const Sprite fix = makeLeakFixSprite(traced, study, leak);
                    asWallShape(fix) != nullptr)
                    paths.push_back(computeWallPath(fix));
    }
}

} // namespace

std::vector<std::vector<Vec2>> traceWallPaths(const PreparedScene& scene,
                                              const std::vector<int>& sprites, double tolerance,
                                              const Progress& progress) {
    Scene selection{scene.settings()};
    for (const int index : sprites) {
        Sprite sprite = scene.scene().sprites[index];
        sprite.blocksSight = true;
        sprite.map.door = Door::None;
        selection.sprites.push_back(std::move(sprite));
    }
    const PreparedScene pictures(selection, scene.cache());
    const Box box = pictures.obstacles().bounds();
    if (const int maxSide = limits::side - 8; std::max(box.width, box.height) > maxSide)
        throw InputError({}, {},
                         "the obstacles span " + sizeText(box.width, box.height) +
                             " px, and the limit for tracing is " + grouped(maxSide) + " a side");
    std::vector<Ring> paths = tracePixelOutlines(obstacleBits(pictures, box, {}, progress));
    parallelFor(paths.size(), progress.stage(0, 0.7), [&](std::size_t index) {
        Ring& path = paths[index];
        path = simplifyOutline(path, {0, 0, box.width, box.height}, tolerance);
        for (Vec2& corner : path)
            corner = corner + toVec(box.topLeft());
        path.push_back(path.front());
    });
    closeFalseGaps(paths, pictures, progress.stage(0.7, 1));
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
