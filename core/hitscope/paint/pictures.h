#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/paint/sheet.h>

#include <QDeadlineTimer>

/// Finished pictures of findings, for reports and panels. Those with text need a QGuiApplication.
namespace hitscope {

/// What a study of the walls adds to the picture of a whole scene.
struct SceneOverlay {
    /// In place of the scene's own summary.
    QString summary{};
    std::vector<LegendEntry> legend{};
    /// A scene with no pair or line is shown as a map, and only this much of it.
    std::optional<Box> map{};
    std::function<void(QPainter&, const Viewport&)> paint{};
};

/// The whole scene with its overlays and the legend below. Unless the title is empty, it stands
/// above with a summary.
QImage renderAnnotatedScene(const Findings& findings, const QString& title,
                            const SceneOverlay* overlay = nullptr);

/// A finding's likely causes and captioned pictures. They are slow to make, so are made on demand.
struct Illustration {
    QStringList notes{};
    std::vector<std::pair<QString, QImage>> pictures{};
};

/// With pictures `side` high. It is empty for a kind of finding that has none.
Illustration illustrateFinding(const PreparedScene& scene, const Finding& finding, int side);

/// The grey chequers that stand for transparency.
void paintChequers(QPainter& painter, const QRectF& area);

enum class PairSlice { A, B, Both };

/// What the sampled test draws offscreen, fitted into `size`. `Both` has the overlays.
/// This and `paintCrop` return false when the deadline left art out, which painting again will add.
bool paintPairSlice(QPainter& painter, QSize size, const PreparedScene& scene,
                    const PairFinding& pair, PairSlice slice, Look look = Look::Art,
                    std::optional<std::int64_t> taken = {},
                    QDeadlineTimer deadline = QDeadlineTimer::Forever);
/// The obstacle layer within the line's crop, fitted into `size`, with the overlays.
bool paintCrop(QPainter& painter, QSize size, const PreparedScene& scene, const LineFinding& line,
               Look look = Look::Art, std::optional<std::int64_t> taken = {},
               QDeadlineTimer deadline = QDeadlineTimer::Forever);

/// C, or where hitboxes meet with enough round it to show how far the art is.
Box sliceArea(const PairResult& result);
/// Where `paintPairSlice` and `paintCrop` put `area` within `size`.
Viewport sliceViewport(const Box& area, QSize size);

} // namespace hitscope
