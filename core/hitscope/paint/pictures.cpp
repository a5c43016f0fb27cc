#include <hitscope/paint/pictures.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/paint/art_painter.h>

#include <QPainter>

namespace hitscope {
namespace {

void paintLegend(QPainter& painter, const QRect& area) {
    constexpr int columns = 5;
    for (const MarkFacts& facts : allMarks) {
        if (facts.mark == Mark::Name)
            continue;
        const int index = static_cast<int>(facts.mark);
        const QPoint at =
            area.topLeft() + QPoint(index % columns * std::min(area.width() / columns, 190), index / columns * 22);
        paintSymbol(painter, facts.mark, at + QPoint(10, 11));
        painter.drawText(QRect(at + QPoint(26, 0), QSize(160, 22)), Qt::AlignVCenter, facts.title);
    }
}

/// Fills the backdrop, and leaves the painter clipped to the slice.
QRect beginSlice(QPainter& painter, const Viewport& view, const Box& area) {
    const QRect shown = view.toView(area).toAlignedRect() & view.rect();
    painter.fillRect(view.rect(), QColor(darkBackdrop));
    paintChequers(painter, shown);
    painter.save();
    painter.setClipRect(shown, Qt::IntersectClip);
    return shown;
}

} // namespace

QImage annotatedScene(const Findings& findings, const QString& title) {
    constexpr int header = 58;
    constexpr int footer = 62;
    constexpr int margin = 28;
    const Box bounds = findings.scene.bounds().grown(8);
    const bool large = std::max(bounds.width, bounds.height) > 700;
    const double zoom = Viewport::fitting(bounds, large ? QSize(2400, 2400) : QSize(1500, 1400), 24).zoom;
    const QSize size(std::max(qRound(bounds.width * zoom) + 2 * margin, 900),
                     qRound(bounds.height * zoom) + 2 * margin);
    const Viewport view = Viewport::fitting(bounds, size, zoom);

    QImage image(size + QSize(0, header + footer), QImage::Format_RGB32);
    image.fill(QColor(darkBackdrop).darker(140));
    QPainter painter(&image);
    const auto write = [&](int top, int pixels, QFont::Weight weight, const QString& text) {
        QFont font = painter.font();
        font.setPixelSize(pixels);
        font.setWeight(weight);
        painter.setFont(font);
        painter.drawText(QRect(16, top, size.width() - 32, 22), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, size.width() - 32));
    };
    painter.setPen(colourOf(Mark::Name));
    write(8, 15, QFont::Bold, title.simplified() + "  ·  " + settingsPhrase(findings.scene.settings()));
    write(30, 13, QFont::Normal, summarySentence(findings));
    paintLegend(painter, {16, header + size.height() + 9, size.width() - 32, footer});

    painter.translate(0, header);
    painter.setClipRect(view.rect());
    painter.fillRect(view.rect(), QColor(darkBackdrop));
    ArtPainter(painter, view, view.rect(), Look::Art).paintSprites(findings.scene);
    MarkPainter(painter, view, view.rect()).paintAll(findings);
    return image;
}

void paintChequers(QPainter& painter, const QRectF& area) {
    QImage tile(12, 12, QImage::Format_RGB32);
    for (int y = 0; y < tile.height(); ++y)
        for (int x = 0; x < tile.width(); ++x)
            tile.setPixel(x, y, (x < 6) == (y < 6) ? 0xff262a33 : 0xff2f343f);
    painter.fillRect(area, QBrush(tile));
}

Viewport sliceViewport(const Box& area, QSize size) {
    Viewport view = Viewport::fitting(area, (size - QSize(8, 8)).expandedTo({1, 1}), 24, 0.25);
    view.origin = view.origin - Vec2{4, 4} * (1 / view.zoom);
    view.size = size;
    return view;
}

bool paintPairSlice(QPainter& painter, QSize size, const PreparedScene& scene, const PairFinding& pair, Slice slice,
                    Look look, std::optional<std::int64_t> taken, QDeadlineTimer deadline) {
    const Viewport view = sliceViewport(pair.result.c, size);
    const Raster& a = scene.rasters()[pair.a];
    const Raster& b = scene.rasters()[pair.b];
    ArtPainter art(painter, view, beginSlice(painter, view, pair.result.c), look, deadline);
    painter.setOpacity(slice == Slice::Both ? 0.55 : 1);
    if (slice != Slice::B)
        art.paintRaster(a);
    if (slice != Slice::A)
        art.paintRaster(b);
    painter.restore();
    MarkPainter marks(painter, view, view.rect());
    if (slice == Slice::Both)
        marks.paintPair(a, b, pair.result, scene.settings().stride, taken);
    else if (taken && *taken > 0)
        marks.paintCursor(pairSample(pair.result.c, scene.settings().stride, std::min(*taken, pair.result.reads) - 1));
    return art.complete();
}

bool paintCrop(QPainter& painter, QSize size, const PreparedScene& scene, const LineFinding& line, Look look,
               std::optional<std::int64_t> taken, QDeadlineTimer deadline) {
    const Box crop = line.line.crop();
    const Viewport view = sliceViewport(crop, size);
    std::vector<int> obstacles;
    scene.obstacles().forEachMeeting(crop, [&](const BoxIndex::Item& item) {
        if (line.line.isBlockedBy(item.id))
            obstacles.push_back(item.id);
    });
    std::ranges::sort(obstacles);
    ArtPainter art(painter, view, beginSlice(painter, view, crop), look, deadline);
    for (const int sprite : obstacles)
        art.paintRaster(scene.rasters()[sprite]);
    painter.restore();
    MarkPainter(painter, view, view.rect()).paintLine(line.line, line.result, scene.settings().step, taken);
    return art.complete();
}

} // namespace hitscope
