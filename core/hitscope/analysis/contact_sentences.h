#pragma once

#include <hitscope/collision/pair.h>
#include <hitscope/collision/shape_contact.h>

namespace hitscope {

/// "layer 3 (Enemies)", "layers 1 and 2", "no layer"
QString layersPhrase(std::uint32_t bits, const LayerNames& names);
/// Why `one` is not stopped by `other`, or does not detect it: "Player's mask lacks layer 3
/// (Enemies)". Empty when it is or does, and when that is not its part. Both have layers.
QString describeLayerRefusal(const QStringList& ids, const PlacedHitbox& one,
                             const PlacedHitbox& other, Engine engine, const LayerNames& names);

/// The overlaps of two sprites' shapes, in plain English.
class ContactDescription {
public:
    ContactDescription(QStringList ids, Collider a, Collider b, const Settings& settings,
                       Travel travel = {});
    /// For two that stand still.
    ContactDescription(const QStringList& ids, const Raster& a, const Raster& b,
                       const Settings& settings);

    const ShapeOverlaps& overlaps(ShapeRelation relation) const { return overlaps_[relation]; }
    /// The first overlap of this relation; empty when there is none. "hero's foot meets bee's
    /// body", "gate's zone detects hero's body", "hero's body overlaps gate's body, but hero's mask
    /// lacks layer 2".
    QString phrase(ShapeRelation relation) const;
    /// That of each overlap that is listed.
    QStringList phrases(ShapeRelation relation) const;
    /// Why the game leaves the pair out, also when only their art overlaps.
    QString filterPhrase() const;
    /// The tile of the first overlap of this relation, when either sprite is a tile layer.
    std::optional<PlacedTile> findTile(ShapeRelation relation) const;
    /// What the game does and why, for the still pair that has this result.
    QString sentence(const PairResult& result) const;

private:
    std::array<QString, 2> nameShapes(const ShapeOverlap& overlap) const;
    QString describeOverlap(const ShapeOverlap& overlap, ShapeRelation relation) const;
    QString describeMeeting(const ShapeOverlap& overlap) const;
    QString describeSensing(const ShapeOverlap& overlap) const;
    QString describeRefusals(const ShapeOverlap& overlap) const;
    QString mainSentence(const PairResult& result) const;

    QStringList ids_;
    Collider a_;
    Collider b_;
    Engine engine_;
    LayerNames layerNames_;
    ByRelation<ShapeOverlaps> overlaps_;
};

/// The relation of the shapes that gave this result its answer.
inline ShapeRelation decidingRelation(const PairResult& result) {
    return result.isDetected ? ShapeRelation::Sensing : ShapeRelation::Tested;
}

} // namespace hitscope
