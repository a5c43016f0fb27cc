#include <hitscope/studies/audit/levels/tile_look.h>

#include <hitscope/analysis/frame_pixels.h>

namespace hitscope {

TileLook::TileLook(const QImage& cell)
    : thumbnail_(cell.convertToFormat(QImage::Format_ARGB32_Premultiplied)
                     .scaled(8, 8, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)) {
    QHash<QRgb, int> counts;
    for (int y = 0; y < cell.height(); ++y)
        for (const QRgb texel : std::span(texelRow(cell, y), cell.width()))
            if (qAlpha(texel) > maxInvisibleAlpha)
                ++counts[texel];
    const std::int64_t area = toBox(cell.rect()).area();
    std::int64_t seen = 0;
    QList<QRgb> colours = counts.keys();
    // The order of a QHash differs from run to run, and that of a sum changes its last digit.
    std::ranges::sort(colours);
    for (const QRgb colour : colours) {
        const int count = counts[colour];
        seen += count;
        digest_ = digest_ * 1'000'003 + quint64{colour} * static_cast<quint64>(count);
        // Each colour is shared among the eight bins round it, so that near colours overlap.
        const std::array channels{qRed(colour), qGreen(colour), qBlue(colour)};
        for (unsigned corner = 0; corner < 8; ++corner) {
            std::size_t bin = 0;
            double weight = ratio(count, area);
            for (unsigned channel = 0; channel < 3; ++channel) {
                const double level = channels[channel] / 256.0 * (levelsPerChannel - 1);
                const double fraction = level - std::floor(level);
                const unsigned step = (corner >> channel) & 1;
                bin = bin * levelsPerChannel + static_cast<std::size_t>(level) + step;
                weight *= step == 1 ? fraction : 1 - fraction;
            }
            bins_[bin] += static_cast<float>(weight);
        }
    }
    coverage_ = ratio(seen, area);
}

double TileLook::similarityTo(const TileLook& other) const {
    double shared = 0;
    for (std::size_t bin = 0; bin < bins_.size(); ++bin)
        shared += std::min(bins_[bin], other.bins_[bin]);
    return shared / std::max({coverage_, other.coverage_, 1e-9});
}

bool TileLook::isShadeOf(const TileLook& other) const {
    constexpr int maxMeanDifference = 12;
    if (coverage_ < 0.9 || other.coverage_ < 0.9)
        return false;
    int sum = 0;
    for (int y = 0; y < thumbnail_.height(); ++y)
        for (int x = 0; x < thumbnail_.width(); ++x) {
            const QRgb own = texelRow(thumbnail_, y)[x];
            const QRgb theirs = texelRow(other.thumbnail_, y)[x];
            sum += std::abs(qRed(own) - qRed(theirs)) + std::abs(qGreen(own) - qGreen(theirs)) +
                   std::abs(qBlue(own) - qBlue(theirs));
        }
    return sum <= 3 * maxMeanDifference * thumbnail_.width() * thumbnail_.height();
}

} // namespace hitscope
