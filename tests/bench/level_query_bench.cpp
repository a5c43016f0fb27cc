// Whether a body meets a level of 256×256 tiles with shapes, against Box2D.

#include "timing.h"

#include <hitscope/collision/shape_contact.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/raster/tile_shapes.h>

#include <random>

#ifdef HITSCOPE_HAS_BOX2D
#include <box2d/box2d.h>
#endif

namespace hitscope::bench {
namespace {

#ifdef HITSCOPE_HAS_BOX2D
constexpr int queryLevelSide = 256;
constexpr int queryTileSide = 16;
constexpr int queryCount = 20'000;

/// A block, a half block, two slopes and a thin ledge.
std::vector<Hitboxes> makeQueryTileShapes() {
    return {{{HitShape(HitShapeKind::Rect, {0, 0, 16, 16})}},
            {{HitShape(HitShapeKind::Rect, {0, 8, 16, 8})}},
            {{HitShape(Ring{{0, 16}, {16, 0}, {16, 16}})}},
            {{HitShape(Ring{{0, 0}, {16, 16}, {0, 16}})}},
            {{HitShape(HitShapeKind::Rect, {0, 0, 16, 3.5})}}};
}

b2Vec2 toBox2d(Vec2 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// Without Box2D's skin, so that both test the same geometry.
b2PolygonShape makeBox2dPolygon(const Ring& ring, Vec2 at, double radius) {
    std::vector<b2Vec2> corners;
    for (const Vec2 corner : ring)
        corners.push_back(toBox2d(corner + at));
    b2PolygonShape polygon;
    polygon.Set(corners.data(), static_cast<int>(corners.size()));
    polygon.m_radius = static_cast<float>(radius);
    return polygon;
}

class Box2dQuery : public b2QueryCallback {
public:
    Box2dQuery(const b2World& world, const b2Shape& shape) : world_(world), shape_(shape) {}

    bool meetsAt(Vec2 at) {
        placed_.Set(toBox2d(at), 0);
        meets_ = false;
        b2AABB bounds{};
        shape_.ComputeAABB(&bounds, placed_, 0);
        world_.QueryAABB(this, bounds);
        return meets_;
    }

    bool ReportFixture(b2Fixture* fixture) override {
        meets_ = b2TestOverlap(&shape_, 0, fixture->GetShape(), 0, placed_,
                               fixture->GetBody()->GetTransform());
        return !meets_;
    }

private:
    const b2World& world_;
    const b2Shape& shape_;
    b2Transform placed_{};
    bool meets_ = false;
};

void measureLevelQuery(Run& run) {
    std::mt19937 random(7);
    const std::vector<Hitboxes> shapes = makeQueryTileShapes();
    b2World world({0, 0});
    const b2BodyDef definition;
    b2Body* ground = world.CreateBody(&definition);
    std::vector<TilePlacement> placements;
    for (int index = 0; index < queryLevelSide * queryLevelSide; ++index) {
        if (random() % 100 >= 30)
            continue;
        const Point cell{index % queryLevelSide, index / queryLevelSide};
        const Point at{cell.x * queryTileSide, cell.y * queryTileSide};
        const auto kind = static_cast<std::uint32_t>(random() % shapes.size());
        placements.push_back({at, kind, cell});
        const b2PolygonShape polygon =
            makeBox2dPolygon(shapes[kind][0].shape.ring(0), toVec(at), 0);
        ground->CreateFixture(&polygon, 0);
    }
    const std::vector reaches(shapes.size(), Box{0, 0, queryTileSide, queryTileSide});
    const auto tiles = std::make_shared<TileShapes>(
        std::make_shared<PlacedTiles>(std::move(placements), reaches, QStringList()), shapes,
        Point());
    const Collider level({.kind = ColliderGeometry::Kind::Tiles, .tiles = tiles}, {}, {});

    std::uniform_real_distribution<double> anywhere(0, queryLevelSide * queryTileSide);
    std::vector<Vec2> places(queryCount);
    for (Vec2& place : places)
        place = {anywhere(random), anywhere(random)};

    // Box2D 2.4 has no capsule, but an edge with a radius is one.
    const HitShape rectangle(HitShapeKind::Rect, {0, 0, 14, 22});
    const b2PolygonShape theirRectangle = makeBox2dPolygon(rectangle.ring(0), {}, 0);
    b2EdgeShape theirCapsule;
    theirCapsule.SetTwoSided({7, 7}, {7, 15});
    theirCapsule.m_radius = 7;
    const std::array<std::tuple<const char*, HitShape, const b2Shape*>, 2> bodies{
        {{"Rect", rectangle, &theirRectangle},
         {"Capsule", HitShape(HitShapeKind::Capsule, {7, 7, 7, 15, 7}), &theirCapsule}}};
    std::vector<double> ratios;
    for (const auto& [name, shape, theirs] : bodies) {
        const Collider body({.kind = ColliderGeometry::Kind::Shapes,
                             .shapes = std::make_shared<Hitboxes>(Hitboxes{{shape}})},
                            {}, {});
        Box2dQuery query(world, *theirs);
        const auto byPeer = [&](Vec2 at) { return query.meetsAt(at); };
        const auto byUs = [&](Vec2 at) { return testedShapesMeet(level, body.shifted(at)); };
        // Box2D's floats may decide a graze otherwise.
        if (std::ranges::count_if(places, [&](Vec2 at) { return byPeer(at) != byUs(at); }) >
            queryCount / 2000)
            run.addFailure("levelQuery differs from Box2D");
        const std::vector<double> seconds =
            race(run, {[&] { return std::ranges::count_if(places, byPeer); },
                       [&] { return std::ranges::count_if(places, byUs); }});
        ratios.push_back(seconds[0] / seconds[1]);
        run.addRatio(std::string("levelQuery") + name, ratios.back());
        run.addFigure(std::string("levelQuery") + name, seconds[1] / queryCount * 1e9, "ns");
    }
    run.addRatio("levelQuery", geometricMean(ratios));
}
#else
void measureLevelQuery(Run& run) {
    run.addMissing("Box2D 2.4");
}
#endif

} // namespace

HITSCOPE_BENCH_SECTION("level.query", measureLevelQuery)

} // namespace hitscope::bench
