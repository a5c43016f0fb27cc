#pragma once

#include <hitscope/paint/marks.h>
#include <hitscope/paint/repaint_region.h>
#include <hitscope/paint/sprite_clusters.h>
#include <hitscope/paint/viewport.h>
#include <hitscope/report/findings.h>

namespace hitscope {

/// From this zoom on, a world pixel is large enough to be outlined itself.
constexpr double outlineZoom = 6;

/// In view pixels. A piece fills most of a grid cell, and is never smaller than the marks on it.
double pieceRadius(const Scene& scene, int piece, double zoom);
/// An index for `pieceColour`, which the pieces of a team share.
int choosePieceColour(const Scene& scene, int piece);
QColor pieceColour(int index);
/// The scene's piece with this index, about `centre`.
void paintPiece(QPainter& painter, QPointF centre, double radius, double zoom, int index);

/// The bounds, shapes included, of the smaller of the two. All marks of the pair lie near it.
Box smallerBox(const Raster& a, const Raster& b);

/// Whether `paintPairs` shows the same for two results of a pair that differ only by the threshold.
bool looksTheSame(const PreparedScene& scene, const Viewport& view, const PairFinding& pair,
                  const PairResult& before);

/// From the sprite's middle, as long as one tick's move.
void paintVelocity(QPainter& painter, const Viewport& view, const Sprite& sprite);
constexpr QRgb velocityColour = 0xffffd166;

/// The one painter of overlays, for the canvas, the slices and every report. It paints only what
/// shows in `exposed`, and a part looks the same whether it is painted alone or with the rest.
class MarkPainter {
public:
    MarkPainter(QPainter& painter, const Viewport& view, const QRect& exposed,
                MarkSet shown = everyMark);
    ~MarkPainter();
    MarkPainter(const MarkPainter&) = delete;
    MarkPainter& operator=(const MarkPainter&) = delete;

    /// Masks, boxes, shapes, pairs, pieces, lines and names, in that order.
    void paintAll(const Findings& findings);

    /// Sprites in a dense cluster are left out, since their boxes could not be told apart.
    void paintBoxes(const PreparedScene& scene, const SpriteClusters& clusters);
    /// The shapes that the game tests, and what is solid of a level.
    void paintShapes(const PreparedScene& scene, const SpriteClusters& clusters);
    /// Tints where a sprite's own mask differs from its art, which `Look::Art` would not show.
    void paintOwnMasks(const PreparedScene& scene);
    void paintPieces(const PreparedScene& scene);
    void paintNames(const Findings& findings);
    /// Pairs that are small on screen, or in a dense cluster, get reduced marks. `skipped` is left
    /// for the caller.
    void paintPairs(const Findings& findings, const SpriteClusters& clusters,
                    const PairFinding* skipped = nullptr);
    void paintLines(const Findings& findings, const LineFinding* skipped = nullptr);
    /// With `taken`, the sampled test is shown as it stands after that many reads.
    void paintPair(const Raster& a, const Raster& b, const PairResult& result, int stride,
                   std::optional<std::int64_t> taken = {});
    void paintLine(const SightLine& line, const LineResult& result, int step,
                   std::optional<std::int64_t> taken = {});

    /// Text on a dark tag, its top centred on `at`.
    void paintLabel(QPointF at, const QString& text);
    /// `outset` is in view pixels.
    void paintOutline(const Box& box, QColor colour, Qt::PenStyle style = Qt::SolidLine,
                      int outset = 0);
    /// A ring round one pixel.
    void paintCursor(Point pixel, QColor colour = Qt::white);
    void stamp(Mark mark, Point pixel, bool halfSize = false);

    /// More lines than this in view cannot be told apart, and take seconds to paint.
    static constexpr int maxPaintedLines = 2000;

private:
    bool shows(Mark mark) const { return shown_[static_cast<std::size_t>(mark)]; }
    void paintOverlap(const Raster& a, const Raster& b, const PairResult& result);
    void paintSmallPair(const Raster& a, const Raster& b, const PairResult& result);
    void paintPhantom(const Box& c);
    void paintCrossAround(const Box& box);
    void paintPairSamples(const Box& c, int stride, std::int64_t reads);
    void paintLineSamples(const SightLine& line, int step, std::int64_t reads);
    void paintPixel(Point pixel, Mark mark, bool filled);
    void paintSegment(Vec2 from, Vec2 to, QColor colour, bool dashed);

    QPainter& painter_;
    Viewport view_;
    QRect exposedView_;
    RepaintRegion repaintRegion_;
    Box exposed_;
    MarkSet shown_;
    /// With very many lines, each is drawn thin and plain.
    bool drawsThinLines_ = false;
    /// With more still, their bounding boxes and samples are left out.
    bool omitsLineDetails_ = false;
    std::array<QImage, 2 * allMarks.size()> symbols_;
};

} // namespace hitscope
