#include "samples.h"

#include <QTest>

#include <hwy/targets.h>

namespace hitscope::test {

int Samples::edgyLength(int most) {
    constexpr std::array edges{1, 4, 8, 16, 32, 64, 128, 192, 256, 320, 512};
    if (between(0, 3) == 0)
        return between(1, most);
    for (;;)
        if (const int length = edges[between(0, edges.size() - 1)] + between(-1, 1);
            length >= 1 && length <= most)
            return length;
}

Bitmap Samples::specks(int width, int height, int rarity) {
    Bitmap bits(width, height);
    for (std::int64_t left = bits.box().area() / rarity + 1; left > 0; --left)
        bits.set(within(bits.box()));
    return bits;
}

Bitmap Samples::pattern(int width, int height) {
    Bitmap bits(width, height);
    switch (between(0, 9)) {
    case 0:
        return bits;
    case 1:
        bits.fill(bits.box());
        return bits;
    case 2:
        return specks(width, height, 2);
    case 3:
    case 4:
        for (int count = between(1, 6); count > 0; --count)
            bits.fill(Box::spanning(within(bits.box()), within(bits.box())), count != 2);
        return bits;
    case 5:
        bits.fill(bits.box());
        bits.fill(bits.box().grown(-1), false);
        return bits;
    case 6:
        for (int i = 0, flip = between(0, 1); i < std::max(width, height); ++i)
            bits.set({flip != 0 ? width - 1 - i % width : i % width, i % height});
        return bits;
    case 7:
        return specks(width, height, between(10, 400));
    default:
        // Opposite corners make the solid bounds as large as the bitmap.
        bits = specks(width, height, between(10, 400));
        bits.set({0, 0});
        bits.set({width - 1, height - 1});
        return bits;
    }
}

void addTargetRows() {
    QTest::addColumn<qint64>("target");
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
        QTest::newRow(hwy::TargetName(target)) << qint64{target};
}

void useTargetOfRow() {
    QFETCH_GLOBAL(const qint64, target);
    hwy::SetSupportedTargetsForTest(target);
}

void useBestTarget() {
    hwy::SetSupportedTargetsForTest(0);
}

QString describe(Point p) {
    return QString("(%1, %2)").arg(p.x).arg(p.y);
}

QString describe(const Bitmap& bits) {
    return QString("%1x%2").arg(bits.width()).arg(bits.height());
}

} // namespace hitscope::test
