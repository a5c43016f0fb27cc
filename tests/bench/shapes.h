#pragma once

#include <hitscope/pixel/bitmap.h>

#include <QImage>

#include <random>
#include <string>

namespace hitscope::bench {

/// Seeded numbers that are the same with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}
    /// Both ends are included.
    int between(int low, int high) {
        return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
    }
    double real(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) / 0x1p32;
    }
    Point within(const Box& box) {
        return {between(box.x, box.right() - 1), between(box.y, box.bottom() - 1)};
    }

private:
    std::mt19937 engine_;
};

/// A blob, a ring and a squiggle, which cover about 48%, 12% and 4% of their images.
std::vector<QImage> spriteShapes(int width, int height);

struct ObstacleMap {
    std::string name;
    Bitmap bits;
};

/// Rooms: 256 px, with 4 px walls and a 32 px door in each. Open: 60 discs. Noise: 0.2% of the
/// pixels.
std::vector<ObstacleMap> obstacleMaps(int width, int height);

/// For an image in one of the ARGB32 formats.
AlphaView toAlphaView(const QImage& image);
/// Opaque where a bit is set, and transparent elsewhere.
QImage renderBitmap(const Bitmap& bits);

} // namespace hitscope::bench
