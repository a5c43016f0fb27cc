#include <hitscope/paint/pictures.h>

#include <hitscope/analysis/explanation.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/collider_painter.h>
#include <hitscope/paint/cover_painter.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/paint/map_painter.h>

#include <QPainter>

namespace hitscope {
namespace {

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

QImage renderAnnotatedScene(const Findings& findings, const QString& title,
                            const SceneOverlay* overlay) {
    const FindingList unread = unreadInputs(findings.scene.scene());
    const int unreadLines = static_cast<int>(std::min<std::size_t>(unread.size, 4));
    const int titleHeight = title.isEmpty() ? 0 : 52;
    const int header = titleHeight + 6 + 20 * unreadLines;
    constexpr int footer = 62;
    constexpr int margin = 28;
    // Walls far off a map would leave it a speck in the picture.
    const bool showsMapOnly =
        overlay != nullptr && overlay->map && findings.pairs.empty() && findings.lines.empty();
    const Box bounds = (showsMapOnly ? *overlay->map : findings.scene.bounds()).grown(8);
    const bool large = std::max(bounds.width, bounds.height) > 700;
    const double zoom =
        Viewport::fitting(bounds, large ? QSize(2400, 2400) : QSize(1500, 1400), 24).zoom;
    const QSize size(std::max(qRound(bounds.width * zoom) + 2 * margin, 900),
                     qRound(bounds.height * zoom) + 2 * margin);
    const Viewport view = Viewport::fitting(bounds, size, zoom);

    QImage image(size + QSize(0, header + footer), QImage::Format_RGB32);
    image.fill(QColor(darkBackdrop));
    QPainter painter(&image);
    const auto write = [&](int top, int pixels, QFont::Weight weight, const QString& text) {
        QFont font = painter.font();
        font.setPixelSize(pixels);
        font.setWeight(weight);
        painter.setFont(font);
        painter.drawText(
            QRect(16, top, size.width() - 32, 22), Qt::AlignVCenter,
            painter.fontMetrics().elidedText(text, Qt::ElideMiddle, size.width() - 32));
    };
    painter.setPen(toColour(Mark::Name));
    if (!title.isEmpty()) {
        write(8, 15, QFont::Bold,
              title.simplified() + "  ·  " + settingsPhrase(findings.scene.settings()));
        write(30, 13, QFont::Normal,
              overlay != nullptr ? overlay->summary : summarySentence(findings));
    }
    std::vector<LegendEntry> legend =
        overlay != nullptr ? overlay->legend : std::vector<LegendEntry>();
    const MarkSet used = listUsedMarks(findings.scene.settings());
    for (const MarkInfo& facts : allMarks)
        if (used[static_cast<std::size_t>(facts.mark)] && facts.mark != Mark::Name &&
            facts.mark != Mark::Hitbox && !showsMapOnly)
            legend.push_back({{}, facts.title, facts.mark});
    if (findings.scene.settings().test == PairTest::Hitboxes)
        std::ranges::copy(hitboxLegend(false), std::back_inserter(legend));
    paintLegend(painter, legend, {16, header + size.height() + 9}, size.width() - 32);

    painter.setPen(QColor(255, 140, 140));
    for (int index = 0; index < unreadLines; ++index)
        write(titleHeight + 20 * index, 13, QFont::Normal,
              index == 3 && unread.size > 4
                  ? counted(unread.size - 3, "more input") + " could not be read."
                  : unread.at(index).sentence.simplified());

    painter.translate(0, header);
    painter.setClipRect(view.rect());
    painter.fillRect(view.rect(), QColor(darkBackdrop));
    if (showsMapOnly) {
        paintMap(painter, view, findings.scene);
    } else {
        ArtPainter(painter, view, view.rect(), Look::Art).paintSprites(findings.scene);
        MarkPainter(painter, view, view.rect(), used).paintAll(findings);
    }
    if (overlay != nullptr)
        overlay->paint(painter, view);
    return image;
}

Illustration illustrateFinding(const PreparedScene& scene, const Finding& finding, int side) {
    Illustration illustration;
    const auto add = [&](const QString& caption, QSize size, const auto& paint) {
        illustration.pictures.emplace_back(caption, QImage(size, QImage::Format_RGB32));
        QPainter painter(&illustration.pictures.back().second);
        paint(painter, size);
    };
    std::vector<Cause> causes;
    if (const QStringList& ids = finding.subjects; finding.kind == QLatin1String("pair")) {
        const PairFinding pair =
            evaluatePair(scene, scene.spriteIndex(ids[0]), scene.spriteIndex(ids[1]));
        causes = findCauses(scene, pair, computeThresholdLimits(scene, pair));
        for (const PairSlice slice : {PairSlice::A, PairSlice::B, PairSlice::Both}) {
            QString caption = "Both";
            if (slice != PairSlice::Both)
                caption = ids[static_cast<int>(slice)];
            add(caption, {side, side}, [&](QPainter& painter, QSize size) {
                paintPairSlice(painter, size, scene, pair, slice);
            });
        }
    } else if (finding.kind == QLatin1String("line")) {
        const LineFinding line = evaluateLine(scene, scene.object(ids[0]), scene.object(ids[1]));
        causes = findCauses(scene, line);
        add("Obstacles in the line's bounding box", {3 * side + 16, side},
            [&](QPainter& painter, QSize size) { paintCrop(painter, size, scene, line); });
    }
    for (const Cause& cause : causes)
        illustration.notes << cause.sentence;
    return illustration;
}

void paintChequers(QPainter& painter, const QRectF& area) {
    QImage tile(12, 12, QImage::Format_RGB32);
    for (int y = 0; y < tile.height(); ++y)
        for (int x = 0; x < tile.width(); ++x)
            tile.setPixel(x, y, (x < 6) == (y < 6) ? 0xff262a33 : 0xff2f343f);
    painter.fillRect(area, QBrush(tile));
}

Box sliceArea(const PairResult& result) {
    if (!result.met.empty())
        return result.met.grown(10);
    return result.c.empty() ? result.otherOverlaps : result.c;
}

Viewport sliceViewport(const Box& area, QSize size) {
    Viewport view = Viewport::fitting(area, (size - QSize(8, 8)).expandedTo({1, 1}), 24, 0.25);
    view.origin = view.origin - Vec2{4, 4} * (1 / view.zoom);
    view.size = size;
    return view;
}

bool paintPairSlice(QPainter& painter, QSize size, const PreparedScene& scene,
                    const PairFinding& pair, PairSlice slice, Look look,
                    std::optional<std::int64_t> taken, QDeadlineTimer deadline) {
    const Viewport view = sliceViewport(sliceArea(pair.result), size);
    const Raster& a = scene.rasters()[pair.a];
    const Raster b = scene.rasters()[pair.b].against(a);
    ArtPainter art(painter, view, beginSlice(painter, view, sliceArea(pair.result)), look,
                   deadline);
    painter.setOpacity(slice == PairSlice::Both ? 0.55 : 1);
    if (slice != PairSlice::B)
        art.paintRaster(a);
    if (slice != PairSlice::A)
        art.paintRaster(b);
    painter.setOpacity(1);
    if (slice != PairSlice::B)
        paintCollider(painter, view, Collider(a), view.visible());
    if (slice != PairSlice::A)
        paintCollider(painter, view, Collider(b), view.visible());
    painter.restore();
    MarkPainter marks(painter, view, view.rect());
    if (slice == PairSlice::Both)
        marks.paintPair(a, b, pair.result, scene.settings().stride, taken);
    else if (taken && *taken > 0)
        marks.paintCursor(pairSample(pair.result.c, scene.settings().stride,
                                     std::min(*taken, pair.result.reads) - 1));
    return art.complete();
}

bool paintCrop(QPainter& painter, QSize size, const PreparedScene& scene, const LineFinding& line,
               Look look, std::optional<std::int64_t> taken, QDeadlineTimer deadline) {
    const Box crop = line.line.bounds();
    const Viewport view = sliceViewport(crop, size);
    std::vector<int> obstacles;
    scene.obstacles().forEachMeeting(crop, [&](const BoxIndex::Item& item) {
        if (line.line.isBlockedBy(item.id))
            obstacles.push_back(item.id);
    });
    std::ranges::sort(obstacles);
    ArtPainter art(painter, view, beginSlice(painter, view, crop), look, deadline);
    for (const int sprite : obstacles)
        art.paintRaster(scene.obstacle(sprite));
    if (line.result.share)
        paintCover(painter, view, line.line.from, computeCoverField(scene, line.line));
    painter.restore();
    MarkPainter(painter, view, view.rect())
        .paintLine(line.line, line.result, scene.settings().step, taken);
    return art.complete();
}

} // namespace hitscope
