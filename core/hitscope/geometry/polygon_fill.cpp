#include <hitscope/geometry/polygon_fill.h>

namespace hitscope {
namespace {

/// It crosses the scanlines from its top up to, but not including, its bottom.
struct PolygonEdge {
    Vec2 from;
    Vec2 to;

    double top() const { return std::min(from.y, to.y); }
    double bottom() const { return std::max(from.y, to.y); }
    double crossingAt(double y) const {
        const double fraction = (y - from.y) / (to.y - from.y);
        return from.x + fraction * (to.x - from.x);
    }
};

/// The edges that may cross a scanline of `area`, sorted by their tops.
std::vector<PolygonEdge> buildEdgeTable(std::span<const Vec2> polygon, const Box& area) {
    std::vector<PolygonEdge> edges;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const PolygonEdge edge{polygon[index], polygon[(index + 1) % polygon.size()]};
        const bool isHorizontal = edge.from.y == edge.to.y;
        if (!isHorizontal && edge.bottom() > area.y && edge.top() < area.bottom())
            edges.push_back(edge);
    }
    std::ranges::sort(edges, {}, &PolygonEdge::top);
    return edges;
}

} // namespace

// The active edge table keeps a row's cost to the edges that cross it.
void forEachPolygonSpan(std::span<const Vec2> polygon, const Box& area,
                        const std::function<void(int y, int from, int to)>& visit) {
    const std::vector<PolygonEdge> edges = buildEdgeTable(polygon, area);
    auto nextEdge = edges.begin();
    std::vector<PolygonEdge> active;
    std::vector<int> crossings;
    for (int y = 0; y < area.height; ++y) {
        const double scanline = area.y + y + pixelSampleOffset;
        for (; nextEdge != edges.end() && nextEdge->top() <= scanline; ++nextEdge)
            active.push_back(*nextEdge);
        std::erase_if(active, [&](const PolygonEdge& edge) { return edge.bottom() <= scanline; });

        crossings.clear();
        for (const PolygonEdge& edge : active)
            crossings.push_back(firstSampledColumn(edge.crossingAt(scanline), area));
        std::ranges::sort(crossings);
        for (std::size_t index = 0; index + 1 < crossings.size(); index += 2)
            if (crossings[index] < crossings[index + 1])
                visit(y, crossings[index], crossings[index + 1]);
    }
}

Bitmap fillPolygon(std::span<const Vec2> polygon, const Box& area) {
    Bitmap inside(area.width, area.height);
    forEachPolygonSpan(polygon, area, [&](int y, int from, int to) {
        inside.fill(Box::fromEdges(from, y, to, y + 1));
    });
    return inside;
}

} // namespace hitscope
