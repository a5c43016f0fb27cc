// The operations on rings that are left to GEOS.
#include <hitscope/geometry/rings.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <array>
#include <map>
#include <stdexcept>

namespace hitscope {
namespace {

thread_local GEOSContextHandle_t geos = nullptr;

/// Sets `geos` for one operation. A context that lasted as long as its thread would need a
/// thread-local destructor, which MinGW runs after it has freed the variable.
class GeosScope {
public:
    GeosScope() { geos = GEOS_init_r(); }
    ~GeosScope() { GEOS_finish_r(geos); }
    GeosScope(const GeosScope&) = delete;
    GeosScope& operator=(const GeosScope&) = delete;
};

struct GeometryDeleter {
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(geos, geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, GeometryDeleter>;

Geometry takeOwnership(GEOSGeometry* made) {
    if (made == nullptr)
        throw std::invalid_argument("its points are too close together to work with");
    return Geometry(made);
}

GEOSCoordSequence* toClosedSequence(const Ring& ring) {
    GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(geos, ring.size() + 1, 2);
    for (std::size_t index = 0; index <= ring.size(); ++index)
        GEOSCoordSeq_setXY_r(geos, sequence, index, ring[index % ring.size()].x,
                             ring[index % ring.size()].y);
    return sequence;
}

Geometry toGeosRing(const Ring& ring) {
    return takeOwnership(GEOSGeom_createLinearRing_r(geos, toClosedSequence(ring)));
}

Geometry toGeosPolygon(const Ring& ring, const std::vector<Ring>& holes = {}) {
    Geometry shell = toGeosRing(ring);
    std::vector<Geometry> owned;
    std::ranges::transform(holes, std::back_inserter(owned), toGeosRing);
    std::vector<GEOSGeometry*> released;
    std::ranges::transform(owned, std::back_inserter(released), &Geometry::release);
    return takeOwnership(
        GEOSGeom_createPolygon_r(geos, shell.release(), released.data(), released.size()));
}

Ring readGeosRing(const GEOSGeometry* closed) {
    const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(geos, closed);
    Ring ring(std::max(GEOSGetNumCoordinates_r(geos, closed) - 1, 0));
    for (std::size_t index = 0; index < ring.size(); ++index)
        GEOSCoordSeq_getXY_r(geos, sequence, index, &ring[index].x, &ring[index].y);
    return clockwise(std::move(ring));
}

std::vector<Ring> readGeosRings(const Geometry& polygons) {
    std::vector<Ring> rings;
    for (int index = 0; index < GEOSGetNumGeometries_r(geos, polygons.get()); ++index) {
        const GEOSGeometry* polygon = GEOSGetGeometryN_r(geos, polygons.get(), index);
        if (GEOSGeomTypeId_r(geos, polygon) != GEOS_POLYGON || GEOSisEmpty_r(geos, polygon) != 0)
            continue;
        rings.push_back(readGeosRing(GEOSGetExteriorRing_r(geos, polygon)));
        for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos, polygon); ++hole) {
            rings.push_back(readGeosRing(GEOSGetInteriorRingN_r(geos, polygon, hole)));
            std::ranges::reverse(rings.back());
        }
    }
    return rings;
}

bool isConvex(const Ring& ring) {
    for (std::size_t index = 0, count = ring.size(); index < count; ++index)
        if (const Vec2 at = ring[(index + 1) % count];
            cross(at - ring[index], ring[(index + 2) % count] - at) < 0)
            return false;
    return true;
}

/// Takes away each edge between two parts that leaves them convex.
std::vector<Ring> mergeConvexParts(std::vector<Ring> parts) {
    using Edge = std::array<double, 4>;
    const auto edge = [](Vec2 from, Vec2 to) { return Edge{from.x, from.y, to.x, to.y}; };
    std::map<Edge, std::size_t> owners;
    const auto registerEdges = [&](std::size_t part) {
        for (Vec2 from = parts[part].back(); const Vec2 to : parts[part]) {
            owners[edge(from, to)] = part;
            from = to;
        }
    };
    for (std::size_t part = 0; part < parts.size(); ++part)
        registerEdges(part);
    for (const auto& [shared, owner] : owners) {
        const Vec2 from{shared[0], shared[1]};
        const Vec2 to{shared[2], shared[3]};
        const auto other = owners.find(edge(to, from));
        if (other == owners.end() || other->first < shared)
            continue;
        Ring merged;
        for (const auto& [part, start] : {std::pair(owner, to), std::pair(other->second, from)}) {
            std::ranges::rotate_copy(parts[part], std::ranges::find(parts[part], start),
                                     std::back_inserter(merged));
            merged.pop_back();
        }
        if (isConvex(merged)) {
            parts[other->second].clear();
            parts[owner] = std::move(merged);
            registerEdges(owner);
        }
    }
    std::erase(parts, Ring());
    return parts;
}

} // namespace

std::optional<Vec2> findSelfIntersection(const Ring& ring, const std::vector<Ring>& holes) {
    const GeosScope scope;
    char* reason = nullptr;
    GEOSGeometry* place = nullptr;
    const bool isValid =
        GEOSisValidDetail_r(geos, toGeosPolygon(ring, holes).get(), 0, &reason, &place) == 1;
    GEOSFree_r(geos, reason);
    if (isValid)
        return std::nullopt;
    const Geometry point = takeOwnership(place);
    Vec2 at;
    GEOSGeomGetX_r(geos, point.get(), &at.x);
    GEOSGeomGetY_r(geos, point.get(), &at.y);
    return at;
}

std::vector<Ring> decomposeIntoConvexParts(const Ring& ring, const std::vector<Ring>& holes) {
    if (Ring whole = clockwise(ring); holes.empty() && isConvex(whole))
        return {std::move(whole)};
    const GeosScope scope;
    return mergeConvexParts(readGeosRings(takeOwnership(
        GEOSConstrainedDelaunayTriangulation_r(geos, toGeosPolygon(ring, holes).get()))));
}

std::vector<Ring> uniteRings(std::vector<Ring> rings) {
    // Rounding leaves the outline of a shape this small with points that coincide or cross, which
    // GEOS refuses.
    constexpr double leastArea = 1e-7;
    std::erase_if(rings, [](Ring ring) {
        const Vec2 origin = ring.front();
        for (Vec2& corner : ring)
            corner = corner - origin;
        return std::abs(signedArea(ring)) < leastArea;
    });
    if (rings.size() < 2)
        return rings.empty() ? rings : std::vector<Ring>{clockwise(rings.front())};
    const GeosScope scope;
    Geometry all = toGeosPolygon(rings.front());
    for (std::size_t index = 1; index < rings.size(); ++index)
        all = takeOwnership(GEOSUnion_r(geos, all.get(), toGeosPolygon(rings[index]).get()));
    return readGeosRings(all);
}

Ring convexHull(const Ring& points) {
    const GeosScope scope;
    const Geometry path =
        takeOwnership(GEOSGeom_createLineString_r(geos, toClosedSequence(points)));
    const std::vector<Ring> hull = readGeosRings(takeOwnership(GEOSConvexHull_r(geos, path.get())));
    return hull.empty() ? Ring() : hull.front();
}

} // namespace hitscope
