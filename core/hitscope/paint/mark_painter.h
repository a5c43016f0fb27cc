#pragma once

#include <hitscope/analysis/findings.h>
#include <hitscope/paint/marks.h>
#include <hitscope/paint/viewport.h>

namespace hitscope {

/// Pieces are drawn this many world pixels wide, but never too small to see.
double pieceRadius(double zoom);

/// From the sprite's middle, as long as one tick's move.
void paintVelocity(QPainter& painter, const Viewport& view, const Sprite& sprite);
constexpr QRgb velocityColour = 0xffffd166;

/// The one painter of overlays, for the canvas, the slices and every report. It paints only what shows in `exposed`,
/// and a part looks the same whether it is painted alone or with the rest.
class MarkPainter {
public:
    MarkPainter(QPainter& painter, const Viewport& view, const QRect& exposed, MarkSet shown = everyMark);
    ~MarkPainter();
    MarkPainter(const MarkPainter&) = delete;
    MarkPainter& operator=(const MarkPainter&) = delete;

    /// Boxes, pairs, pieces, lines and names, in that order.
    void paintAll(const Findings& findings);

    void paintBoxes(const PreparedScene& scene);
    void paintPieces(const PreparedScene& scene);
    /// The name of the sprite `handled` stands lower, clear of its handles.
    void paintNames(const PreparedScene& scene, const QString& handled = {});
    /// One equal to `skipped` is left for the caller to paint in its own way.
    void paintPairs(const Findings& findings, const PairFinding* skipped = nullptr);
    void paintLines(const Findings& findings, const LineFinding* skipped = nullptr);
    /// With `taken`, the sampled test is shown as it stands after that many reads.
    void paintPair(const Raster& a, const Raster& b, const PairResult& result, int stride,
                   std::optional<std::int64_t> taken = {});
    void paintLine(const SightLine& line, const LineResult& result, int step, std::optional<std::int64_t> taken = {});

    /// Text on a dark tag, its top centred on `at`.
    void paintLabel(QPointF at, const QString& text, QColor colour = colourOf(Mark::Name));
    /// `outset` is in view pixels.
    void paintOutline(const Box& box, QColor colour, Qt::PenStyle style = Qt::SolidLine, int outset = 0);
    /// A ring round one pixel.
    void paintCursor(Point pixel, QColor colour = Qt::white);
    void stamp(Mark mark, Point pixel);

    /// How far a name can reach beyond its object, in view pixels.
    static constexpr int nameReach = 90;

private:
    bool shows(Mark mark) const { return shown_[static_cast<std::size_t>(mark)]; }
    void paintOverlap(const Raster& a, const Raster& b, const Box& c);
    void paintPairSamples(const Box& c, int stride, std::int64_t reads);
    void paintLineSamples(const SightLine& line, int step, std::int64_t reads);
    void paintPixel(Point pixel, Mark mark, bool filled);
    void paintSegment(Vec2 from, Vec2 to, QColor colour, bool dashed);

    QPainter& painter_;
    Viewport view_;
    QRect exposedView_;
    Box exposed_;
    MarkSet shown_;
    /// With very many lines, each is drawn thin and plain.
    bool crowded_ = false;
    std::array<QImage, allMarks.size()> symbols_;
};

} // namespace hitscope
