#include <hitscope/maps/leak_fixes.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/maps/modules.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/scene/edits.h>

#include <numbers>

namespace hitscope {
namespace {

constexpr QRgb joinColour = 0xff7dffa8;

int effectiveSightStep(const Settings& settings) {
    return settings.sight != SightTest::Stepped ? 1 : settings.step;
}

/// Flood-fills the seal through the passage, so that it is as deep as the wall and no easier to
/// step over. Pixels in a free square wider than the gap are not filled.
Gap fillPassage(const PreparedScene& scene, Gap gap) {
    constexpr int maxDepth = 64;
    const int side = gap.width + 1;
    if (side == 1)
        return gap;
    const Box reach = gap.sealBox().grown(maxDepth);
    Bitmap unfilled = findThinPixels(inverted(obstacleBits(scene, reach.grown(side))), side);
    for (const Point at : gap.seal)
        unfilled.set(at - reach.topLeft(), false);
    for (std::size_t next = 0; next < gap.seal.size(); ++next)
        for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
            if (const Point at = gap.seal[next] + step; unfilled.get(at - reach.topLeft())) {
                unfilled.set(at - reach.topLeft(), false);
                gap.seal.push_back(at);
            }
    return gap;
}

/// Squares that thicken the seal where it and its wall are thinner than the step, so that every
/// stepped line through the gap samples a solid pixel.
std::vector<Box> computeSealPadding(const PreparedScene& scene, const Gap& gap) {
    const int step = effectiveSightStep(scene.settings());
    const Box box = enclosing(gap.sealBox(), Box::spanning(gap.at, gap.at));
    const Box around = box.grown(step);
    Bitmap solid = obstacleBits(scene, around);
    for (const Point at : gap.seal)
        solid.set(at - around.topLeft());
    const Bitmap thin = findThinPixels(solid, step);
    std::vector<Box> squares;
    for (const Point at : gap.width == 0 ? gap.seal : std::vector{gap.at})
        if (thin.get(at - box.topLeft()))
            squares.push_back(Box::spanning(at, at).grown(step / 2 + gap.width / 2));
    return squares;
}

/// The wall line that a solid pixel belongs to, and the nearest point of its centre line.
std::optional<std::pair<int, Vec2>> findCentreLineAt(const PreparedScene& scene,
                                                     const LeakStudy& study, Point pixel) {
    std::optional<int> first;
    scene.obstacles().forEachMeeting(Box::spanning(pixel, pixel), [&](const BoxIndex::Item& item) {
        // The lines are in the order of their sprites.
        const auto found = std::ranges::lower_bound(study.lines, item.id, {}, &WallLine::sprite);
        const auto line = static_cast<int>(found - study.lines.begin());
        if (found != study.lines.end() && found->sprite == item.id &&
            scene.rasters()[item.id].solidAt(pixel))
            first = std::min(line, first.value_or(line));
    });
    if (!first)
        return std::nullopt;
    return std::pair(*first,
                     findNearestPointOnPath(study.lines[*first].points, pixelCentre(pixel)).first);
}

std::optional<LooseEnd> findJoinAcrossGap(const PreparedScene& scene, const LeakStudy& study,
                                          const Gap& gap) {
    const auto one = findCentreLineAt(scene, study, gap.sides[0]);
    const auto other = findCentreLineAt(scene, study, gap.sides[1]);
    if (gap.width == 0 || !one || !other ||
        !segmentsCross(one->second, other->second, pixelCentre(gap.witness.from),
                       pixelCentre(gap.witness.to)))
        return std::nullopt;
    return LooseEnd{one->second, other->second, one->first, other->first};
}

Sprite makeJoinSprite(const PreparedScene& scene, const LeakStudy& study, const LooseEnd& end) {
    const WallLine& line = study.lines[end.line];
    const Vec2 direction = end.to - end.at;
    // A step covers more ground along a diagonal.
    const double slant = direction.x == 0 || direction.y == 0 ? 1 : std::numbers::sqrt2;
    const int step = effectiveSightStep(scene.settings());
    Sprite join = makeWallSprite({end.at, end.to},
                                 std::max({line.thickness, wallThickness, std::ceil(step * slant)}),
                                 joinColour);
    join.collides = scene.scene().sprites[line.sprite].collides;
    join.group = scene.scene().sprites[line.sprite].group;
    join.map.wall.isTerrain = line.rule.isTerrain;
    return join;
}

} // namespace

Sprite makeSealSprite(const PreparedScene& scene, const Gap& found) {
    const Gap gap = fillPassage(scene, found);
    const std::vector<Box> padding = computeSealPadding(scene, gap);
    Box box = gap.sealBox();
    for (const Box& square : padding)
        box = enclosing(box, square);
    QStringList rows(box.height, QString(box.width, '.'));
    for (const Point at : gap.seal)
        rows[at.y - box.y][at.x - box.x] = '#';
    for (const Box& square : padding)
        for (int y = square.y; y < square.bottom(); ++y)
            std::fill_n(rows[y - box.y].begin() + (square.x - box.x), square.width, '#');
    const PicturePtr picture = rowsPicture(rows);
    return {.art = RowsArt{rows},
            .loaded = {picture, picture},
            .pose = {.position = toVec(box.topLeft())},
            .collides = false,
            .blocksSight = true};
}

Sprite makeLeakFixSprite(const PreparedScene& scene, const LeakStudy& study, const Leak& leak) {
    const std::optional<LooseEnd> end =
        leak.end ? leak.end : findJoinAcrossGap(scene, study, *leak.gap);
    return end ? makeJoinSprite(scene, study, *end) : makeSealSprite(scene, *leak.gap);
}

QString addDoorAcross(Scene& scene, const LeakStudy& study, const Leak& opening) {
    if (const std::optional<LooseEnd>& end = opening.end)
        return addDoor(scene, end->at, end->to, study.lines[end->line].thickness);
    return addDoor(scene, pixelCentre(opening.gap->sides[0]), pixelCentre(opening.gap->sides[1]),
                   wallThickness);
}

QStringList addLeakFixes(Scene& scene, std::vector<Sprite> fixes) {
    if (scene.sprites.size() + std::ssize(fixes) > limits::sprites)
        throw InputError({}, {},
                         "fixing every leak would exceed the limit of " +
                             counted(limits::sprites, "sprite"));
    UniqueIdGenerator idSource(scene);
    QStringList ids;
    for (Sprite& fix : fixes) {
        fix.id = idSource.take(asWallShape(fix) != nullptr ? "join" : "seal");
        ids << fix.id;
        // It overlaps the walls that it joins, which must not count as a hit.
        if (fix.collides && scene.testsGroups(fix.group, fix.group))
            fix.collides = false;
        scene.sprites.push_back(std::move(fix));
    }
    return ids;
}

Scene fixAllLeaks(const PreparedScene& scene, const LeakOptions& options,
                  const Progress& progress) {
    PreparedScene current = scene;
    for (double done = 0;; done = (1 + done) / 2) {
        const LeakStudy study = findLeaks(current, options, progress.stage(done, (1 + done) / 2));
        if (!study.whyUndecided.isEmpty())
            throw InputError({}, {}, "its leaks cannot be fixed: " + study.whyUndecided);
        Scene next = current.scene();
        if (study.leaks.empty()) {
            updateModuleAttachments(scene.scene(), next);
            return next;
        }
        // Joins come first, since they close gaps too.
        const bool hasLooseEnds =
            std::ranges::any_of(study.leaks, [](const Leak& leak) { return leak.end.has_value(); });
        std::vector<Sprite> fixes;
        for (const Leak& leak : study.leaks)
            if (leak.end || !hasLooseEnds)
                fixes.push_back(makeLeakFixSprite(current, study, leak));
        addLeakFixes(next, std::move(fixes));
        current = current.updated(std::move(next));
    }
}

} // namespace hitscope
