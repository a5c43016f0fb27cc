#include <hitscope/scene/obstacle_rule.h>

#include <hitscope/geometry/run_regions.h>

#include <array>
#include <mutex>

namespace hitscope {
namespace {

/// Calls `visit(y, texels)` for each row, reading a band of rows at a time so that a large picture
/// is not copied whole.
template <typename Visit>
void forEachTexelRow(const Picture& art, const Visit& visit) {
    constexpr int rowsAtOnce = 64;
    for (int top = 0; top < art.box().height; top += rowsAtOnce) {
        const QImage rows =
            art.read(intersection({0, top, art.box().width, rowsAtOnce}, art.box()));
        for (int y = 0; y < rows.height(); ++y)
            visit(top + y, std::span(texelRow(rows, y), rows.width()));
    }
}

template <typename Predicate>
Bitmap selectTexels(const Picture& art, bool inverted, const Predicate& matches) {
    Bitmap bits(art.box().width, art.box().height);
    forEachTexelRow(art, [&](int y, std::span<const QRgb> texels) {
        const std::span<std::uint64_t> words = bits.row(y);
        for (std::size_t x = 0; x < texels.size(); ++x) {
            const bool isObstacle = qAlpha(texels[x]) >= 128 && matches(texels[x]) != inverted;
            words[x / 64] |= std::uint64_t{isObstacle} << x % 64;
        }
    });
    return bits;
}

class ObstaclePicture final : public Picture {
public:
    ObstaclePicture(PicturePtr art, ObstacleRule rule)
        : Picture(art->box().width, art->box().height), art_(std::move(art)),
          rule_(std::move(rule)) {}

    QImage read(const Box& part) const override {
        std::call_once(computeOnce_, [this] { solid_ = findObstacleTexels(*art_, rule_); });
        QImage image = art_->read(part);
        for (int y = 0; y < part.height; ++y) {
            QRgb* row = editTexelRow(image, y);
            std::uint64_t word = 0;
            for (int x = 0; x < part.width; ++x, word >>= 1) {
                if (x % 64 == 0)
                    word = solid_.word({part.x + x, part.y + y});
                row[x] = (word & 1) != 0 ? row[x] | ~RGB_MASK : row[x] & RGB_MASK;
            }
        }
        return image;
    }

private:
    PicturePtr art_;
    ObstacleRule rule_;
    mutable std::once_flag computeOnce_;
    mutable Bitmap solid_;
};

} // namespace

Bitmap findObstacleTexels(const Picture& art, const ObstacleRule& rule) {
    if (rule.by != ObstaclesBy::Wand) {
        const int least = rule.by == ObstaclesBy::Darkness ? 0 : rule.level;
        const int most = rule.by == ObstaclesBy::Darkness ? rule.level : 255;
        const auto isWithin = [=](QRgb texel) {
            return qGray(texel) >= least && qGray(texel) <= most;
        };
        return withoutSpecks(selectTexels(art, rule.inverted, isWithin), rule.specks);
    }
    // Lookup table: bit i of near[channel][value] is set when the value is within the tolerance of
    // colour i in that channel.
    std::array<std::array<std::uint64_t, 256>, 3> near{};
    for (std::size_t index = 0; index < rule.colours.size(); ++index)
        for (std::size_t channel = 0; channel < near.size(); ++channel) {
            const auto target = static_cast<int>((rule.colours[index] >> (8 * channel)) & 0xff);
            for (int value = 0; value < 256; ++value)
                if (std::abs(value - target) <= rule.tolerance)
                    near[channel][value] |= std::uint64_t{1} << index % 64;
        }
    const auto isNear = [&](QRgb texel) {
        return (near[0][qBlue(texel)] & near[1][qGreen(texel)] & near[2][qRed(texel)]) != 0;
    };
    return withoutSpecks(selectTexels(art, rule.inverted, isNear), rule.specks);
}

PicturePtr withObstacleRule(PicturePtr art, const ObstacleRule& rule) {
    return std::make_shared<ObstaclePicture>(std::move(art), rule);
}

int computeOtsuThreshold(const std::vector<PicturePtr>& pictures) {
    std::array<double, 256> histogram{};
    for (const PicturePtr& picture : pictures)
        for (int y = 0; y < picture->box().height; y += 1 + picture->box().height / 128) {
            const QImage row = picture->read({0, y, picture->box().width, 1});
            for (const QRgb texel : std::span(texelRow(row, 0), row.width()))
                if (qAlpha(texel) >= 128)
                    histogram[qGray(texel)] += 1;
        }
    double totalCount = 0, totalSum = 0;
    for (int level = 0; level < 256; ++level) {
        totalCount += histogram[level];
        totalSum += level * histogram[level];
    }
    // Otsu's method maximises the between-class variance. A gap in the histogram gives a range of
    // equally good levels, and its middle leaves most room for noise.
    int firstBest = ObstacleRule().level, lastBest = firstBest;
    double darkCount = 0, darkSum = 0, bestVariance = 0;
    for (int level = 0; level < 255; ++level) {
        darkCount += histogram[level];
        darkSum += level * histogram[level];
        double variance = 0;
        if (darkCount > 0 && darkCount < totalCount)
            variance = std::pow(darkSum * totalCount - totalSum * darkCount, 2) / darkCount /
                       (totalCount - darkCount);
        if (variance > bestVariance)
            firstBest = level;
        if (variance >= bestVariance && variance > 0)
            lastBest = level;
        bestVariance = std::max(bestVariance, variance);
    }
    return (firstBest + lastBest) / 2;
}

} // namespace hitscope
