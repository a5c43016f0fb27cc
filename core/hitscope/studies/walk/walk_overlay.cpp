#include <hitscope/studies/walk/walk_overlay.h>

#include <hitscope/collision/walk/contact_marker.h>
#include <hitscope/geometry/runs.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/map_painter.h>
#include <hitscope/paint/mark_painter.h>

#include <QPainter>

#include <set>

namespace hitscope {
namespace {

constexpr QRgb reachedColour = 0xff19e3a1;
constexpr QRgb unreachedColour = 0xffff7a1f;
constexpr QRgb arcColour = 0xfff2f5fa;
constexpr QRgb pathColour = 0xfff0e442;
constexpr int tintAlpha = 70;

/// More than these cannot be told apart in one view.
constexpr std::size_t maxArcsInView = 300;
constexpr int maxLabels = 30;

void paintEdgedLine(QPainter& painter, const QPolygonF& line, const QColor& colour, double width) {
    for (const QPen& pen : {QPen(QColor::fromRgba(darkEdge), width + 2.5), QPen(colour, width)}) {
        painter.setPen(pen);
        painter.drawPolyline(line);
    }
}

QPolygonF toCentreLine(const Viewport& view, const WalkBody& body, const std::vector<Vec2>& path) {
    QPolygonF line;
    for (const Vec2 position : path)
        line << view.toView(position + body.size() * 0.5);
    return line;
}

void paintLedges(QPainter& painter, const Viewport& view, const std::vector<QLineF>& ledges,
                 const QColor& colour) {
    const double thickness = std::clamp(std::round(2 * view.zoom), 2.0, 4.0);
    for (const QLineF& ledge : ledges) {
        const QPointF left = view.toView(Vec2{ledge.x1(), ledge.y1()});
        const QRectF bar(left.x(), left.y() - thickness / 2, std::max(ledge.dx() * view.zoom, 1.0),
                         thickness);
        if (bar.intersects(view.rect()))
            painter.fillRect(bar, colour);
    }
}

void paintArcs(QPainter& painter, const Viewport& view, const WalkBody& body,
               const std::vector<std::vector<Vec2>>& arcs) {
    std::vector<const std::vector<Vec2>*> shown;
    const Box visible = view.visible();
    for (const std::vector<Vec2>& arc : arcs)
        if (visible.contains(pixelAt(arc.front())) || visible.contains(pixelAt(arc.back())))
            shown.push_back(&arc);
    if (shown.size() > maxArcsInView)
        return;
    painter.setPen(QPen(faded(arcColour, 170), 1));
    for (const std::vector<Vec2>* arc : shown)
        painter.drawPolyline(toCentreLine(view, body, *arc));
}

void paintGhost(QPainter& painter, const Viewport& view, const WalkBody& body, Vec2 position,
                const QColor& colour) {
    const auto toOutline = [&](const Ring& ring) {
        QPolygonF outline;
        for (const Vec2 corner : ring)
            outline << view.toView(corner + position);
        return outline << outline.front();
    };
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(colour, 90));
    for (const PlacedHitbox& part : body.parts())
        painter.drawPolygon(toOutline(part.placed.ring(0.2 / view.zoom)));
    paintEdgedLine(painter, toOutline(body.findConvexHull()), colour, 1.5);
}

} // namespace

WalkOverlay makeWalkOverlay(const Walk& walk, const Progress& progress) {
    const WalkSpace& space = walk.space();
    const WalkBody& body = walk.level().body();
    WalkOverlay overlay{ContactMarker(body).markCovered(walk.reached()), space.area.topLeft()};
    if (walk.jumps() == nullptr)
        return overlay;
    for (int y = 0; y < space.area.height; ++y)
        for (const bool isReached : {true, false}) {
            const auto readWord = [&](int x) {
                const std::uint64_t stood = walk.jumps()->stood.word({x, y});
                const std::uint64_t open =
                    space.supported.word({x, y}) & walk.connected().word({x, y});
                return (isReached ? stood : open & ~stood) & ~space.steep.word({x, y});
            };
            forEachRunInWords(space.area.width, readWord, [&](int from, int to) {
                const Vec2 feet =
                    space.toWorld({from, y}) + Vec2{body.size().x / 2 - 0.5, body.size().y};
                (isReached ? overlay.ledges : overlay.unreachedLedges)
                    .emplace_back(feet.x, feet.y, feet.x + to - from, feet.y);
            });
        }
    constexpr std::size_t maxArcs = 20'000;
    // Uneven ground has a ledge every few pixels, and an arc to each would hide it.
    const int spacing = qCeil(1.5 * std::max(body.size().x, body.size().y));
    std::set<std::pair<int, int>> landings;
    for (const std::vector<Point>& arc : walk.jumpPaths()->findArcs(maxArcs, progress)) {
        if (!landings.emplace(arc.back().x / spacing, arc.back().y / spacing).second)
            continue;
        std::vector<Vec2>& positions = overlay.arcs.emplace_back();
        for (const Point position : arc)
            positions.push_back(space.toWorld(position));
    }
    return overlay;
}

void paintWalk(QPainter& painter, const Viewport& view, const WalkResults& results,
               const WalkOverlay& overlay, const std::vector<WalkFinding>& findings) {
    const Walk& walk = *results.walk;
    const WalkBody& body = walk.level().body();
    // The tint alone would not show on bright art.
    painter.fillRect(view.rect(), faded(darkBackdrop, 110));
    paintBits(painter, view, overlay.covered, overlay.corner, faded(reachedColour, tintAlpha));
    paintLedges(painter, view, overlay.unreachedLedges, unreachedColour);
    paintLedges(painter, view, overlay.ledges, reachedColour);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    paintArcs(painter, view, body, overlay.arcs);
    for (const Vec2 start : walk.movement().starts)
        paintGhost(painter, view, body, body.toBodyPosition(start), reachedColour);
    painter.restore();

    MarkPainter marks(painter, view, view.rect());
    const Box visible = view.visible();
    for (const Snag& snag : results.snags)
        if (visible.contains(pixelAt(snag.at)))
            marks.stamp(Mark::Miss, pixelAt(snag.at), true);
    std::vector<QPointF> labels;
    for (int rank = 0; const WalkFinding& each : findings) {
        ++rank;
        if (!visible.grown(1).contains(*each.finding.at))
            continue;
        const QPointF at = view.toView(*each.view.mark);
        const bool isFault = each.finding.severity == Severity::Warning;
        paintRing(painter, at, isFault ? 11 : 8, toColour(isFault ? Mark::Miss : Mark::Crop));
        const auto isTooNear = [&](QPointF other) { return (other - at).manhattanLength() < 30; };
        if (isFault && rank <= maxLabels && std::ranges::none_of(labels, isTooNear)) {
            labels.push_back(at);
            marks.paintLabel(at + QPointF(20, 9), QString::number(rank));
        }
    }
}

void paintWalkView(QPainter& painter, const Viewport& view, const Walk& walk,
                   const WalkView& shown) {
    const WalkBody& body = walk.level().body();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    paintEdgedLine(painter, toCentreLine(view, body, shown.path), pathColour, 2);
    if (shown.ghost)
        paintGhost(painter, view, body, *shown.ghost, pathColour);
    painter.restore();
    if (shown.mark)
        paintRing(painter, view.toView(*shown.mark), 15, pathColour);
}

std::vector<LegendEntry> walkLegend(const Walk& walk) {
    std::vector<LegendEntry> legend{{faded(reachedColour, 2 * tintAlpha), "Reachable"}};
    if (walk.jumps() != nullptr)
        legend.insert(legend.end(), {{reachedColour, "Ledge"},
                                     {unreachedColour, "Ledge out of reach"},
                                     {arcColour, "Jump"}});
    legend.insert(legend.end(), {{pathColour, "Path"}, {toColour(Mark::Miss), "Finding"}});
    return legend;
}

} // namespace hitscope
