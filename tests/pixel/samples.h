#pragma once

#include <hitscope/pixel/bitmap.h>

#include <QString>

#include <random>

namespace hitscope::test {

/// Seeded inputs for the property tests.
class Samples {
public:
    explicit Samples(unsigned seed) : engine_(seed) {}

    /// Both ends are included.
    int between(int low, int high) {
        return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
    }
    Point within(const Box& box) {
        return {between(box.x, box.right() - 1), between(box.y, box.bottom() - 1)};
    }
    /// A length of at most `most`, usually on or next to the edge of a word, vector, cell or strip.
    int edgyLength(int most);
    /// Empty, full, specks, dense noise, boxes, an outline or a diagonal.
    Bitmap pattern(int width, int height);
    /// One pixel in `rarity` is set.
    Bitmap specks(int width, int height, int rarity);

private:
    std::mt19937 engine_;
};

/// For `initTestCase_data`: makes every test of a suite run once for each instruction set of this
/// machine.
void addTargetRows();
/// For `init`: the kernels, and masks built from now on, use the instruction set of the current
/// row.
void useTargetOfRow();
/// For `cleanup`.
void useBestTarget();

QString describe(Point p);
QString describe(const Bitmap& bits);

} // namespace hitscope::test
