#include <hitscope/analysis/contact_sentences.h>

#include <hitscope/base/phrases.h>

namespace hitscope {
namespace {

QString describeShortfall(const std::optional<double>& gap) {
    if (!gap)
        return {};
    return *gap == 0 ? ", and the art is only adjacent"
                     : ", " + decimal(*gap, 1) + " px short of the art";
}

QString appendedSentence(const QString& lead, const QString& phrase) {
    return phrase.isEmpty() ? QString() : ' ' + lead + phrase + '.';
}

/// "hero's foot", "the ledge of tile 3 of "dungeon" in cell (4, 2) of Walls"
QString nameShape(const QString& id, const Collider& collider, const PlacedHitbox& shape,
                  const Box& place) {
    const QString title = (shape.oneWay != Vec2() ? "one-way " : "") + shape.describe();
    const std::optional<PlacedTile> tile = collider.findTile(shape, place);
    if (!tile)
        return collider.geometry().kind == ColliderGeometry::Kind::Pixels
                   ? "the " + title + " of " + id
                   : id + "'s " + title;
    QString name = "cell " + pointText(tile->cell) + " of " + id;
    if (!tile->name.isEmpty())
        name = tile->name + " in " + name;
    return title == "cell" ? name : "the " + title + " of " + name;
}

QString describeMissingLayer(const QString& scanner, const QString& target, std::uint32_t layer,
                             const LayerNames& names) {
    if (layer == 0)
        return target + "'s collision layer is empty";
    return scanner + "'s mask lacks " + layersPhrase(layer, names);
}

bool reactsTo(const PlacedHitbox& one, const PlacedHitbox& other, Engine engine) {
    return findLayerRefusal(one, other, engine) == LayerRefusal::None;
}

} // namespace

QString layersPhrase(std::uint32_t bits, const LayerNames& names) {
    if (bits == allCollisionLayers)
        return "all layers";
    QStringList layers;
    for (int number = 1; number <= collisionLayerCount; ++number) {
        if (((bits >> (number - 1)) & 1) == 0)
            continue;
        const QString name = names.value(number);
        layers << QString::number(number) + (name.isEmpty() ? QString() : " (" + name + ')');
    }
    if (layers.isEmpty())
        return "no layer";
    return (layers.size() == 1 ? "layer " : "layers ") + listed(layers);
}

QString describeLayerRefusal(const QStringList& ids, const PlacedHitbox& one,
                             const PlacedHitbox& other, Engine engine, const LayerNames& names) {
    switch (findLayerRefusal(one, other, engine)) {
    case LayerRefusal::MaskLacksLayer:
        return describeMissingLayer(ids[0], ids[1], other.layers->layer, names);
    case LayerRefusal::OtherMaskLacksLayer:
        return describeMissingLayer(ids[1], ids[0], one.layers->layer, names);
    case LayerRefusal::SameGroup:
        return QString("both are in the filter group %1").arg(one.layers->group);
    case LayerRefusal::NotMonitoring:
        return ids[0] + "'s area is not monitoring";
    case LayerRefusal::OtherNotMonitorable:
        return ids[1] + "'s area is not monitorable";
    case LayerRefusal::NotMonitorable:
        return ids[0] + "'s area is not monitorable, so it misses static bodies";
    case LayerRefusal::None:
    case LayerRefusal::BodyTypeExcludes:
        break;
    }
    return {};
}

ContactDescription::ContactDescription(QStringList ids, Collider a, Collider b,
                                       const Settings& settings, Travel travel)
    : ids_(std::move(ids)), a_(std::move(a)), b_(std::move(b)), engine_(settings.engine),
      layerNames_(b_.geometry().layerNames), overlaps_(listShapeOverlaps(a_, b_, travel)) {
    layerNames_.insert(a_.geometry().layerNames);
    layerNames_.insert(settings.layerNames);
}

ContactDescription::ContactDescription(const QStringList& ids, const Raster& a, const Raster& b,
                                       const Settings& settings)
    : ContactDescription(ids, Collider(a), Collider(b.against(a)), settings, findTravel(a, b)) {}

std::array<QString, 2> ContactDescription::nameShapes(const ShapeOverlap& overlap) const {
    return {nameShape(ids_[0], a_, overlap.a, overlap.place()),
            nameShape(ids_[1], b_, overlap.b, overlap.place())};
}

QString ContactDescription::describeMeeting(const ShapeOverlap& overlap) const {
    const auto [nameA, nameB] = nameShapes(overlap);
    const bool isLevelA = a_.geometry().isLevel() && !b_.geometry().isLevel();
    const bool startsWithB =
        overlap.b.role == HitboxRole::Hit || (isLevelA && overlap.a.role != HitboxRole::Hit);
    QString text = (startsWithB ? nameB + " and " + nameA : nameA + " and " + nameB) + " overlap";
    if (!overlap.a.layers || !overlap.b.layers)
        return text;

    const bool reactsA = reactsTo(overlap.a, overlap.b, engine_);
    const bool reactsB = reactsTo(overlap.b, overlap.a, engine_);
    const PlacedHitbox& reacting = reactsA ? overlap.a : overlap.b;
    const bool detects = isArea(reacting.role, *reacting.layers);
    if (reactsA && reactsB)
        return text + (detects ? ", so each detects the other" : ", so each blocks the other");
    const QString& one = ids_[reactsA ? 0 : 1];
    const QString& other = ids_[reactsA ? 1 : 0];
    return text + ", so " + one + (detects ? " can detect " : " will be blocked by ") + other;
}

QString ContactDescription::describeSensing(const ShapeOverlap& overlap) const {
    const auto [nameA, nameB] = nameShapes(overlap);
    const bool hasLayers = overlap.a.layers && overlap.b.layers;
    const bool detectsA =
        hasLayers ? reactsTo(overlap.a, overlap.b, engine_) : overlap.a.role == HitboxRole::Sensor;
    const bool detectsB =
        hasLayers ? reactsTo(overlap.b, overlap.a, engine_) : overlap.b.role == HitboxRole::Sensor;
    if (detectsA && detectsB)
        return nameA + " and " + nameB + " detect each other";
    return detectsA ? nameA + " can detect " + nameB : nameB + " can detect " + nameA;
}

QString ContactDescription::describeRefusals(const ShapeOverlap& overlap) const {
    QStringList reasons{
        describeLayerRefusal(ids_, overlap.a, overlap.b, engine_, layerNames_),
        describeLayerRefusal({ids_[1], ids_[0]}, overlap.b, overlap.a, engine_, layerNames_)};
    reasons.removeAll(QString());
    reasons.removeDuplicates();
    return reasons.join(", and ");
}

QString ContactDescription::describeOverlap(const ShapeOverlap& overlap,
                                            ShapeRelation relation) const {
    if (relation == ShapeRelation::Tested)
        return describeMeeting(overlap);
    if (relation == ShapeRelation::Sensing)
        return describeSensing(overlap);
    const auto [nameA, nameB] = nameShapes(overlap);
    if (relation == ShapeRelation::FilteredByLayers)
        return nameA + " and " + nameB + " overlap, but " + describeRefusals(overlap);
    return overlap.a.oneWay != Vec2() ? nameB + " can pass through " + nameA
                                      : nameA + " can pass through " + nameB;
}

QString ContactDescription::phrase(ShapeRelation relation) const {
    const ShapeOverlaps& found = overlaps_[relation];
    if (found.listed.empty())
        return {};
    QString text = describeOverlap(found.listed.front(), relation);
    // Solid pixels and the segments of a wall are not shapes that a user would count.
    const auto hasCountableShapes = [](const Collider& collider) {
        return !collider.geometry().picture;
    };
    if (found.count > 1 && hasCountableShapes(a_) && hasCountableShapes(b_))
        text += " (one of " + grouped(found.count) + " pairs of shapes)";
    return text;
}

QStringList ContactDescription::phrases(ShapeRelation relation) const {
    QStringList all;
    for (const ShapeOverlap& overlap : overlaps_[relation].listed)
        all << describeOverlap(overlap, relation);
    all.removeDuplicates();
    return all;
}

QString ContactDescription::filterPhrase() const {
    if (overlaps_[ShapeRelation::PassesOneWay].count > 0)
        return phrase(ShapeRelation::PassesOneWay);
    if (const ShapeOverlaps& ignored = overlaps_[ShapeRelation::FilteredByLayers];
        ignored.count > 0)
        return describeRefusals(ignored.listed.front());
    const PlacedHitboxes shapesOfB = b_.listRepresentatives();
    for (const PlacedHitbox& one : a_.listRepresentatives())
        for (const PlacedHitbox& other : shapesOfB)
            if (relateShapes(one, other, engine_) == ShapeRelation::FilteredByLayers)
                return describeRefusals({one, other});
    return {};
}

std::optional<PlacedTile> ContactDescription::findTile(ShapeRelation relation) const {
    if (overlaps_[relation].listed.empty())
        return std::nullopt;
    const ShapeOverlap& first = overlaps_[relation].listed.front();
    const std::optional<PlacedTile> tile = a_.findTile(first.a, first.place());
    return tile ? tile : b_.findTile(first.b, first.place());
}

QString ContactDescription::mainSentence(const PairResult& result) const {
    const QString both = ids_.join(" and ");
    const QString touch = " touch by " + grouped(result.area) + " px";
    switch (result.verdict()) {
    case Verdict::Found:
        return "The game sees a hit: " + phrase(ShapeRelation::Tested) + ", and their pixels" +
               touch + '.';
    case Verdict::Phantom:
        return "The game sees a hit, yet " + both +
               " do not touch: " + phrase(ShapeRelation::Tested) + describeShortfall(result.gap) +
               '.';
    case Verdict::Detected:
        return "The game detects an overlap, and blocks nothing: " +
               phrase(ShapeRelation::Sensing) + '.';
    case Verdict::Filtered:
        if (overlaps_[ShapeRelation::PassesOneWay].count > 0)
            return "The game lets them overlap: " + filterPhrase() +
                   ", which blocks only in the direction of its arrow.";
        return "The game does not test " + ids_.join(" against ") + ": " + filterPhrase() + '.';
    case Verdict::Missed: {
        const PossibleRelations possible = findPossibleRelations(a_, b_);
        return "The game sees no hit, yet " + both + touch +
               (possible.hasTested || possible.hasSensing
                    ? ": none of the tested shapes overlap."
                    : ": they have no shapes that are tested against each other.");
    }
    case Verdict::Clear:
        break;
    }
    return "The game sees no hit, and " + both + " do not touch: " +
           (result.otherOverlaps.empty() ? "neither shapes nor pixels overlap."
                                         : "neither their pixels nor their tested shapes overlap.");
}

QString ContactDescription::sentence(const PairResult& result) const {
    QString text = mainSentence(result);
    if (const std::vector<ShapeOverlap>& met = overlaps_[ShapeRelation::Tested].listed;
        !met.empty()) {
        // An engine would put the one without layers on layer 1.
        const auto ignoresLayer1 = [](const PlacedHitbox& one, const PlacedHitbox& other) {
            return one.layers && !other.layers && (one.layers->mask & 1) == 0;
        };
        if (ignoresLayer1(met[0].a, met[0].b) || ignoresLayer1(met[0].b, met[0].a))
            text += " Masks are ignored, since no layers are set on " +
                    ids_[met[0].a.layers ? 1 : 0] + '.';
    }
    if (!result.isDetected)
        text += appendedSentence("Also, ", phrase(ShapeRelation::Sensing));
    // Once the game sees a hit, what it leaves out is only listed.
    if (!result.game() && !result.isFiltered)
        text += appendedSentence("Layers filter out an overlap: ",
                                 phrase(ShapeRelation::FilteredByLayers));
    return text;
}

} // namespace hitscope
