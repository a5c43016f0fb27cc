#include <hitscope/studies/gaps/leak_overlays.h>

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/map_painter.h>

#include <QPainter>

namespace hitscope {
namespace {

constexpr int maxRankLabels = 30;
constexpr QRgb closedRoomColour = 0xff35d07f;
constexpr QRgb openRoomColour = 0xffffb23e;

void paintJoin(QPainter& painter, const Viewport& view, const LooseEnd& end, const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const QPointF at = view.toView(end.at), to = view.toView(end.to);
    for (const QPen& pen : {QPen(QColor::fromRgba(darkEdge), 5), QPen(colour, 2.5, Qt::DotLine)}) {
        painter.setPen(pen);
        painter.drawLine(at, to);
    }
    painter.setPen(QPen(QColor::fromRgba(darkEdge), 1.5));
    painter.setBrush(colour);
    painter.drawEllipse(to, 3, 3);
    painter.drawEllipse(at, 4.5, 4.5);
    painter.restore();
}

/// Close up, the walls' thickness would hide how their lines miss each other.
void paintCentreLines(QPainter& painter, const Viewport& view, const std::vector<WallLine>& lines) {
    const Box shown = view.visible();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor::fromRgba(darkEdge), 0));
    for (const WallLine& line : lines)
        for (std::size_t index = 1; index < line.points.size() && line.thickness * view.zoom >= 8;
             ++index)
            if (const Vec2 from = line.points[index - 1], to = line.points[index];
                Box::spanning(pixelAt(from), pixelAt(to)).meets(shown))
                painter.drawLine(view.toView(from), view.toView(to));
    painter.restore();
}

} // namespace

void paintThinWalls(QPainter& painter, const Viewport& view, const GapStudy& study) {
    for (const BitPatch& patch : study.thin)
        paintBits(painter, view, patch.bits, patch.at, toColour(Mark::Obstacle).darker(130));
}

void paintLeaks(QPainter& painter, const Viewport& view, const LeakStudy& study,
                int preferredRank) {
    const Box shown = view.under(view.rect().adjusted(-40, -40, 40, 40));
    MarkPainter marks(painter, view, view.rect(),
                      MarkSet(everyMark).reset(static_cast<std::size_t>(Mark::Crop)));
    // Close up, the opening itself shows, and a cross would only cover it.
    const auto needsCross = [&](const Leak& leak) {
        return leak.end ? leak.width() * view.zoom < 12 : view.zoom < 4;
    };
    if (view.zoom >= 4)
        paintCentreLines(painter, view, study.lines);
    for (const Leak& leak : study.dismissed)
        if (leak.box().meets(shown))
            paintRing(painter, view.toView(leak.middle()), 4, toColour(Mark::Crop));
    for (const Leak& doorway : study.doorways)
        if (doorway.box().meets(shown))
            paintRing(painter, view.toView(doorway.middle()), 7, doorColour);
    for (const Leak& leak : study.leaks) {
        if (!enclosing(leak.gap ? leak.gap->witness.crop() : Box(), leak.box()).meets(shown))
            continue;
        if (leak.end) {
            paintJoin(painter, view, *leak.end, toColour(Mark::Miss));
        } else {
            for (const Point pixel : leak.gap->seal)
                if (shown.contains(pixel))
                    painter.fillRect(view.toView(Box::spanning(pixel, pixel)),
                                     faded(toColour(Mark::Miss), 170));
            marks.paintLine(leak.gap->witness, {}, 1, 0);
        }
        if (needsCross(leak) && leak.end)
            paintRing(painter, view.toView(leak.middle()), 11, toColour(Mark::Miss));
        else if (needsCross(leak))
            marks.stamp(Mark::Miss, leak.gap->at);
    }
    // Turn 0 labels the preferred rank, so that no other label takes its place.
    std::vector<QPointF> labels;
    for (int turn = preferredRank > 0 ? 0 : 1;
         turn <= std::min<qsizetype>(maxRankLabels, std::ssize(study.leaks)); ++turn) {
        const int rank = turn == 0 ? preferredRank : turn;
        const Leak& leak = study.leaks[rank - 1];
        const QPointF at = view.toView(leak.middle()) + QPointF(20, 9);
        const auto isTooNear = [&](QPointF other) { return (other - at).manhattanLength() < 30; };
        const bool wantsLabel =
            shown.contains(pixelAt(leak.middle())) && (leak.end || needsCross(leak));
        if (wantsLabel && std::ranges::none_of(labels, isTooNear)) {
            labels.push_back(at);
            marks.paintLabel(at, QString::number(rank));
        }
    }
}

std::vector<LegendEntry> leakLegend(const LeakStudy& study) {
    std::vector<LegendEntry> legend;
    if (std::ranges::any_of(study.leaks, [](const Leak& leak) { return leak.end.has_value(); }))
        legend.push_back({toColour(Mark::Miss), "Loose end, and its join"});
    if (std::ranges::any_of(study.leaks, [](const Leak& leak) { return !leak.end; }))
        legend.insert(legend.end(), {{{}, "Gap", Mark::Miss},
                                     {faded(toColour(Mark::Miss), 170), "Pixels that seal it"},
                                     {{}, "Test line", Mark::Diagonal}});
    if (!study.doorways.empty())
        legend.push_back({doorColour, "Doorway"});
    if (!study.dismissed.empty())
        legend.push_back({toColour(Mark::Crop), "Intended"});
    if (study.pixels.thinPixels > 0)
        legend.push_back({toColour(Mark::Obstacle).darker(130),
                          QString("Wall that step %1 can skip").arg(study.pixels.step)});
    return legend;
}

void paintRoom(QPainter& painter, const Viewport& view, const LeakStudy& study, const Room& room) {
    if (room.space < 0)
        return;
    // Many runs share a row of the view when it is zoomed out, and the tint must not build up
    // there.
    Bitmap inView(view.size.width(), view.size.height());
    const Box shown = view.visible();
    study.spaces.forEachRun(shown, [&](const Box& run, int space) {
        if (space == room.space)
            inView.fill(toBox(view.toView(intersection(run, shown)).toAlignedRect()));
    });
    paintBits(painter, {{}, 1, view.size}, inView, {},
              faded(room.isClosed() ? closedRoomColour : openRoomColour, 80));
    for (const int leak : room.leaks)
        paintRing(painter, view.toView(study.leaks[leak].middle()),
                  std::max(17.0, study.leaks[leak].width() * view.zoom / 2 + 6), openRoomColour);
    if (room.neck)
        paintRing(painter, view.toView(pixelCentre(*room.neck)),
                  std::max(17.0, room.neckWidth * view.zoom / 2), openRoomColour);
}

Illustration renderLeakCloseUps(const PreparedScene& scene, const LeakStudy& study,
                                const Finding& leak, int side) {
    const Box& place = leak.place;
    const auto rank = static_cast<int>(leak.count("rank"));
    const QSize size(side * 3 / 2, side);
    const Box around = place.grown(static_cast<int>(1.5 * squareOrDefault(scene.scene())));
    Illustration illustration;
    for (const auto& [caption, area] : {std::pair("Surroundings", around), {"Close up", place}}) {
        const Viewport view = Viewport::fitting(area, size, 8);
        illustration.pictures.emplace_back(caption, QImage(size, QImage::Format_RGB32));
        QPainter painter(&illustration.pictures.back().second);
        painter.fillRect(view.rect(), QColor(darkBackdrop));
        paintMap(painter, view, scene);
        paintLeaks(painter, view, study, rank);
    }
    return illustration;
}

} // namespace hitscope
