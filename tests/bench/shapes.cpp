#include "shapes.h"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

namespace hitscope::bench {
namespace {

/// Sets the pixels whose centres are `inside`, in coordinates that run from -1 to 1.
template <class Inside>
Bitmap plotShape(int width, int height, Inside inside) {
    Bitmap bits(width, height);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            bits.set({x, y}, inside((2 * x + 1.0) / width - 1, (2 * y + 1.0) / height - 1));
    return bits;
}

void stampDisc(Bitmap& bits, Point centre, double radius) {
    for (int y = -static_cast<int>(radius); y <= radius; ++y) {
        const int half = static_cast<int>(std::sqrt(radius * radius - y * y));
        bits.fill({centre.x - half, centre.y + y, 2 * half + 1, 1});
    }
}

Bitmap blobShape(int width, int height, Dice& dice) {
    std::array<double, 4> phases{};
    for (double& phase : phases)
        phase = dice.real(0, 2 * std::numbers::pi);
    return plotShape(width, height, [&](double x, double y) {
        const double angle = std::atan2(y, x);
        double radius = 0.78;
        for (int wave = 2; wave <= 5; ++wave)
            radius += 0.15 / wave * std::sin(wave * angle + phases[wave - 2]);
        return x * x + y * y < radius * radius;
    });
}

Bitmap ringShape(int width, int height, Dice& dice) {
    const double across = dice.real(0.75, 0.9), down = dice.real(0.88, 1);
    const double thickness = std::max(0.085, 2.0 / std::min(width, height));
    return plotShape(width, height, [&](double x, double y) {
        return std::hypot(x / across, y / down) < 1 &&
               std::hypot(x / (across - thickness), y / (down - thickness)) >= 1;
    });
}

/// A smooth stroke: a quadratic spline through the middles of the lines between random points.
Bitmap squiggleShape(int width, int height, Dice& dice) {
    Bitmap bits(width, height);
    std::array<Point, 9> knots{};
    for (Point& knot : knots)
        knot = dice.within(bits.box());
    const int steps = 2 * std::max(width, height);
    for (std::size_t i = 0; i + 2 < knots.size(); ++i)
        for (int step = 0; step < steps; ++step) {
            const double t = static_cast<double>(step) / steps, before = (1 - t) * (1 - t) / 2,
                         after = t * t / 2;
            const auto blend = [&](int Point::*axis) {
                return static_cast<int>(std::lround(before * (knots[i].*axis) +
                                                    after * (knots[i + 2].*axis) +
                                                    (1 - before - after) * (knots[i + 1].*axis)));
            };
            stampDisc(bits, {blend(&Point::x), blend(&Point::y)}, std::min(width, height) / 128.0);
        }
    return bits;
}

} // namespace

std::vector<QImage> spriteShapes(int width, int height) {
    Dice dice(width * 31 + height);
    return {renderBitmap(blobShape(width, height, dice)),
            renderBitmap(ringShape(width, height, dice)),
            renderBitmap(squiggleShape(width, height, dice))};
}

std::vector<ObstacleMap> obstacleMaps(int width, int height) {
    Dice dice(7);
    Bitmap rooms(width, height), open(width, height), noise(width, height);
    for (int y = 0; y < height; y += 256)
        for (int x = 0; x < width; x += 256) {
            rooms.fill({x, y, 256, 4});
            rooms.fill({x, y, 4, 256});
            rooms.fill({x + dice.between(4, 224), y, 32, 4}, false);
            rooms.fill({x, y + dice.between(4, 224), 4, 32}, false);
        }
    for (int disc = 0; disc < 60; ++disc) {
        const Point centre = dice.within(open.box());
        stampDisc(open, centre, width * dice.real(0.005, 0.025));
    }
    for (std::int64_t speck = 0; speck < noise.box().area() / 500; ++speck)
        noise.set(dice.within(noise.box()));
    return {{"Rooms", rooms}, {"Open", open}, {"Noise", noise}};
}

AlphaView toAlphaView(const QImage& image) {
    const int alphaByte = std::endian::native == std::endian::little ? 3 : 0;
    return {image.constBits() + alphaByte, image.width(), image.height(), 4, image.bytesPerLine()};
}

QImage renderBitmap(const Bitmap& bits) {
    QImage image(bits.width(), bits.height(), QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < bits.height(); ++y) {
        auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < bits.width(); ++x)
            pixels[x] = bits.get({x, y}) ? qRgb(200, 120, 40) : 0;
    }
    return image;
}

} // namespace hitscope::bench
