#include <hitscope/scene/obstacle_rule.h>

#include <hitscope/geometry/run_regions.h>

#include <array>
#include <mutex>

namespace hitscope {
namespace {

/// Calls `visit(y, texels)` for each row, and never holds a large picture twice.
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

template <typename Takes>
Bitmap texelsWhere(const Picture& art, bool inverted, const Takes& takes) {
    Bitmap bits(art.box().width, art.box().height);
    forEachTexelRow(art, [&](int y, std::span<const QRgb> texels) {
        const std::span<std::uint64_t> words = bits.row(y);
        for (std::size_t x = 0; x < texels.size(); ++x)
            words[x / 64] |= std::uint64_t{qAlpha(texels[x]) >= 128 && takes(texels[x]) != inverted}
                             << x % 64;
    });
    return bits;
}

class ObstaclePicture final : public Picture {
public:
    ObstaclePicture(PicturePtr art, ObstacleRule rule)
        : Picture(art->box().width, art->box().height), art_(std::move(art)),
          rule_(std::move(rule)) {}

    QImage read(const Box& part) const override {
        std::call_once(found_, [this] { solid_ = obstaclesIn(*art_, rule_); });
        QImage image = art_->read(part);
        for (int y = 0; y < part.height; ++y) {
            QRgb* row = editTexelRow(image, y);
            std::uint64_t word = 0;
            for (int x = 0; x < part.width; ++x, word >>= 1) {
                word = x % 64 == 0 ? solid_.word({part.x + x, part.y + y}) : word;
                row[x] = (word & 1) != 0 ? row[x] | ~RGB_MASK : row[x] & RGB_MASK;
            }
        }
        return image;
    }

private:
    PicturePtr art_;
    ObstacleRule rule_;
    mutable std::once_flag found_;
    mutable Bitmap solid_;
};

} // namespace

Bitmap obstaclesIn(const Picture& art, const ObstacleRule& rule) {
    if (rule.by != ObstaclesBy::Wand) {
        const int least = rule.by == ObstaclesBy::Darkness ? 0 : rule.level;
        const int most = rule.by == ObstaclesBy::Darkness ? rule.level : 255;
        const auto isWithin = [=](QRgb texel) {
            return qGray(texel) >= least && qGray(texel) <= most;
        };
        return withoutSpecks(texelsWhere(art, rule.inverted, isWithin), rule.specks);
    }
    // For each value of each channel, a bit for each colour that it is near.
    std::array<std::array<std::uint64_t, 256>, 3> near{};
    for (std::size_t index = 0; index < rule.colours.size(); ++index)
        for (std::size_t channel = 0; channel < near.size(); ++channel)
            for (int value = 0; value < 256; ++value)
                if (std::abs(value - static_cast<int>(rule.colours[index] >> 8 * channel & 0xff)) <=
                    rule.tolerance)
                    near[channel][value] |= std::uint64_t{1} << index % 64;
    const auto isNear = [&](QRgb texel) {
        return (near[0][qBlue(texel)] & near[1][qGreen(texel)] & near[2][qRed(texel)]) != 0;
    };
    return withoutSpecks(texelsWhere(art, rule.inverted, isNear), rule.specks);
}

PicturePtr withObstacleRule(PicturePtr art, const ObstacleRule& rule) {
    return std::make_shared<ObstaclePicture>(std::move(art), rule);
}

int partingLevel(const std::vector<PicturePtr>& pictures) {
    std::array<double, 256> counts{};
    for (const PicturePtr& picture : pictures)
        for (int y = 0; y < picture->box().height; y += 1 + picture->box().height / 128) {
            const QImage row = picture->read({0, y, picture->box().width, 1});
            for (const QRgb texel : std::span(texelRow(row, 0), row.width()))
                counts[qGray(texel)] += qAlpha(texel) >= 128 ? 1 : 0;
        }
    double all = 0, sum = 0;
    for (int level = 0; level < 256; ++level) {
        all += counts[level];
        sum += level * counts[level];
    }
    // Levels that no texel has all part them equally well, and the middle one leaves most room for
    // noise.
    int first = ObstacleRule().level, last = first;
    double dark = 0, darkSum = 0, best = 0;
    for (int level = 0; level < 255; ++level) {
        dark += counts[level];
        darkSum += level * counts[level];
        const double apart = dark > 0 && dark < all
                                 ? std::pow(darkSum * all - sum * dark, 2) / dark / (all - dark)
                                 : 0;
        first = apart > best ? level : first;
        last = apart >= best && apart > 0 ? level : last;
        best = std::max(best, apart);
    }
    return (first + last) / 2;
}

} // namespace hitscope
