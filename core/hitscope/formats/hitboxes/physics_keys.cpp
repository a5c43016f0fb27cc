#include <hitscope/formats/hitboxes/physics_keys.h>

#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

HitShape readHoles(const JsonField& field, const HitShape& outline) {
    if (outline.kind() != HitShapeKind::Polygon)
        field.fail("only a polygon can have holes");
    std::vector<Ring> holes;
    for (const JsonField& hole : field.items()) {
        Ring& ring = holes.emplace_back();
        for (const JsonField& corner : hole.items())
            ring.push_back(corner.point(limits::hitboxCoordinate));
    }
    try {
        return HitShape(outline.ring(0), std::move(holes));
    } catch (const std::invalid_argument& error) {
        field.fail(QString::fromUtf8(error.what()));
    }
}

} // namespace

std::uint32_t readLayerNumbers(const JsonField& list) {
    if (list && list.kind() != JsonField::Kind::List)
        list.fail("this must be a list of layer numbers from 1 to 32, such as [1, 3], and not a "
                  "bit mask");
    std::uint32_t bits = 0;
    for (const JsonField& number : list.items())
        bits |= std::uint32_t{1} << (number.integer(1, collisionLayerCount) - 1);
    return bits;
}

Json layerNumbersJson(std::uint32_t bits) {
    Json numbers = Json::array();
    for (int number = 1; number <= collisionLayerCount; ++number)
        if (((bits >> (number - 1)) & 1) != 0)
            numbers.push_back(number);
    return numbers;
}

const QStringList& layerKeys() {
    static const QStringList keys{"layer",    "mask",   "monitoring", "monitorable",
                                  "bodyType", "mutual", "filterGroup"};
    return keys;
}

const QStringList& shapeKeysOfFormat2() {
    static const QStringList keys =
        layerKeys() + QStringList{"line",   "halfPlane", "holes",       "faceted",
                                  "oneWay", "upright",   "approximate", "off"};
    return keys;
}

std::optional<CollisionLayers> readLayerKeys(const JsonField& object) {
    if (!object["layer"] && !object["mask"])
        return std::nullopt;
    CollisionLayers layers{readLayerNumbers(object["layer"]), readLayerNumbers(object["mask"])};
    layers.isMonitoring = object["monitoring"].flagOr(true);
    layers.isMonitorable = object["monitorable"].flagOr(true);
    if (object["bodyType"])
        layers.bodyType = static_cast<BodyType>(1 + object["bodyType"].choice(bodyTypeWords()));
    layers.isMutual = object["mutual"].flagOr(false);
    layers.group = object["filterGroup"].integerOr(0, -1'000'000, 1'000'000);
    return layers;
}

void addLayerKeys(Json& members, const CollisionLayers& layers) {
    members["layer"] = layerNumbersJson(layers.layer);
    members["mask"] = layerNumbersJson(layers.mask);
    if (!layers.isMonitoring)
        members["monitoring"] = false;
    if (!layers.isMonitorable)
        members["monitorable"] = false;
    if (layers.bodyType != BodyType::Unstated)
        members["bodyType"] = bodyTypeWords()[static_cast<int>(layers.bodyType) - 1];
    if (layers.isMutual)
        members["mutual"] = true;
    if (layers.group != 0)
        members["filterGroup"] = layers.group;
}

void readPhysicsKeys(const JsonField& field, Hitbox& hitbox) {
    if (field["holes"])
        hitbox.shape = readHoles(field["holes"], hitbox.shape);
    if (field["faceted"].flagOr(false)) {
        if (hitbox.shape.kind() != HitShapeKind::Circle)
            field["faceted"].fail("only a circle can be faceted");
        hitbox.shape =
            HitShape::facetedCircle(hitbox.shape.point(0), hitbox.shape.numbers().back());
    }
    hitbox.layers = readLayerKeys(field);
    if (field["oneWay"]) {
        if (field["oneWay"].kind() != JsonField::Kind::List)
            field["oneWay"].fail(
                "this must be the direction of the motion that it stops, such as [0, 1]");
        hitbox.oneWay = field["oneWay"].point(limits::hitboxCoordinate);
        if (hitbox.oneWay->length() < 1e-9)
            field["oneWay"].fail("a direction must not be [0, 0]");
    }
    hitbox.isUpright = field["upright"].flagOr(false);
    hitbox.isApproximate = field["approximate"].flagOr(false);
    hitbox.isOff = field["off"].flagOr(false);
}

void addPhysicsKeys(Json& members, const Hitbox& hitbox) {
    if (!hitbox.shape.holes().empty())
        members["holes"] = hitbox.shape.holes();
    if (hitbox.shape.isFaceted())
        members["faceted"] = true;
    if (hitbox.layers)
        addLayerKeys(members, *hitbox.layers);
    if (hitbox.oneWay)
        members["oneWay"] = *hitbox.oneWay;
    if (hitbox.isUpright)
        members["upright"] = true;
    if (hitbox.isApproximate)
        members["approximate"] = true;
    if (hitbox.isOff)
        members["off"] = true;
}

bool needsHitboxFormat2(const Hitbox& hitbox) {
    const HitShape& shape = hitbox.shape;
    return hitbox.role == HitboxRole::Sensor || !shape.isRegion() || !shape.holes().empty() ||
           shape.isFaceted() || hitbox.layers || hitbox.oneWay || hitbox.isUpright ||
           hitbox.isApproximate || hitbox.isOff;
}

} // namespace hitscope
