#include "naive.h"

#include <numbers>

namespace hitscope::test::naive {
namespace {

std::pair<double, double> cosineAndSine(double degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    const bool quarter = std::fmod(degrees, 90) == 0;
    return {quarter ? std::round(std::cos(radians)) : std::cos(radians),
            quarter ? std::round(std::sin(radians)) : std::sin(radians)};
}

std::vector<Point> pixelsOn(const SightLine& line, Corners corners) {
    const std::int64_t dx = std::abs(line.to.x - line.from.x);
    const std::int64_t dy = std::abs(line.to.y - line.from.y);
    const auto at = [&](int x, int y) {
        return line.from +
               Point{line.to.x < line.from.x ? -x : x, line.to.y < line.from.y ? -y : y};
    };
    std::vector<Point> pixels{line.from};
    for (int x = 0, y = 0; x < dx || y < dy;) {
        // The next upright edge is crossed at (x + ½) / dx of the way, and the next level one at (y
        // + ½) / dy.
        const std::int64_t order = (2 * x + 1) * dy - (2 * y + 1) * dx;
        if (order == 0 && corners == Corners::Closed)
            pixels.insert(pixels.end(), {at(x + 1, y), at(x, y + 1)});
        x += order <= 0 ? 1 : 0;
        y += order >= 0 ? 1 : 0;
        pixels.push_back(at(x, y));
    }
    return pixels;
}

} // namespace

Box box(const Sprite& sprite) {
    const Pose& pose = sprite.pose;
    const auto [cosine, sine] = cosineAndSine(pose.rotation);
    std::vector<double> xs;
    std::vector<double> ys;
    for (const int x : {0, sprite.loaded.collision->box().width})
        for (const int y : {0, sprite.loaded.collision->box().height}) {
            const double u = (x - pose.origin.x) * pose.scale.x;
            const double v = (y - pose.origin.y) * pose.scale.y;
            xs.push_back(u * cosine - v * sine + pose.position.x);
            ys.push_back(u * sine + v * cosine + pose.position.y);
        }
    const auto side = [](double v) { return static_cast<int>(std::floor(v + 0.5 + 1e-7)); };
    return Box::fromEdges(side(std::ranges::min(xs)), side(std::ranges::min(ys)),
                          side(std::ranges::max(xs)), side(std::ranges::max(ys)));
}

int alpha(const Sprite& sprite, Point pixel) {
    const Pose& pose = sprite.pose;
    const auto [cosine, sine] = cosineAndSine(pose.rotation);
    const double x = pixel.x + 0.5 - 1e-7 - pose.position.x;
    const double y = pixel.y + 0.5 - 1e-7 - pose.position.y;
    const Point texel = pixelAt({(x * cosine + y * sine) / pose.scale.x + pose.origin.x,
                                 (-x * sine + y * cosine) / pose.scale.y + pose.origin.y});
    const Picture& picture = *sprite.loaded.collision;
    if (!picture.box().contains(texel))
        return 0;
    return qAlpha(picture.whole() != nullptr ? picture.whole()->pixel(texel.x, texel.y)
                                             : picture.read({texel.x, texel.y, 1, 1}).pixel(0, 0));
}

bool solid(const Scene& scene, int sprite, Point pixel) {
    const Sprite& which = scene.sprites[sprite];
    return alpha(which, pixel) >=
               which.solid.threshold.value_or(scene.settings.effectiveThreshold()) &&
           box(which).contains(pixel);
}

PairResult pair(const Scene& scene, int a, int b) {
    PairResult result{intersection(box(scene.sprites[a]), box(scene.sprites[b]))};
    const Box& c = result.c;
    const auto cutSlice = [&](const Sprite& sprite) {
        std::vector<bool> slice;
        for (int y = c.y; y < c.bottom(); ++y)
            for (int x = c.x; x < c.right(); ++x)
                slice.push_back(alpha(sprite, {x, y}) >= sprite.solid.threshold.value_or(
                                                             scene.settings.effectiveThreshold()));
        return slice;
    };
    const std::vector<bool> ofA = cutSlice(scene.sprites[a]);
    const std::vector<bool> ofB = cutSlice(scene.sprites[b]);
    for (int k = 0; k < c.area(); ++k) {
        const bool both = ofA[k] && ofB[k];
        const Point pixel{c.x + k % c.width, c.y + k / c.width};
        if (both && result.area++ == 0)
            result.first = pixel;
        if (k % scene.settings.stride == 0 && !result.hit) {
            ++result.reads;
            result.hit = both ? std::optional(pixel) : std::nullopt;
        }
    }
    return result;
}

std::vector<PairFinding> pairs(const Scene& scene) {
    std::vector<PairFinding> found;
    for (int a = 0; a < scene.sprites.size(); ++a)
        for (int b = a + 1; b < scene.sprites.size(); ++b)
            if (scene.sprites[a].collides && scene.sprites[b].collides &&
                box(scene.sprites[a]).meets(box(scene.sprites[b])))
                found.push_back({a, b, pair(scene, a, b)});
    return found;
}

LineResult line(const Scene& scene, const SightLine& line) {
    LineResult result;
    std::vector<int> blockers;
    for (int index = 0; index < scene.sprites.size(); ++index)
        if (scene.sprites[index].blocksSight && index != line.fromSprite &&
            index != line.toSprite) {
            blockers.push_back(index);
            result.boxTest |= box(scene.sprites[index]).meets(Box::spanning(line.from, line.to));
        }
    const auto blockerAt = [&](Point pixel) {
        const auto found =
            std::ranges::find_if(blockers, [&](int index) { return solid(scene, index, pixel); });
        return found == blockers.end() ? -1 : *found;
    };
    for (const Point pixel : pixelsOn(line, scene.settings.corners))
        if (const int blocker = result.first ? -1 : blockerAt(pixel); blocker >= 0) {
            result.first = pixel;
            result.blocker = blocker;
        }
    const Point d = line.to - line.from;
    const int n = std::max(std::abs(d.x), std::abs(d.y));
    for (int i = 0; i <= n && !result.hit; i += scene.settings.step) {
        const auto along = [&](int length) {
            return n == 0 ? 0 : static_cast<int>(std::floor((2.0 * i * length + n) / (2.0 * n)));
        };
        const Point pixel = line.from + Point{along(d.x), along(d.y)};
        ++result.reads;
        result.hit = blockerAt(pixel) >= 0 ? std::optional(pixel) : std::nullopt;
    }
    return result;
}

} // namespace hitscope::test::naive
