#pragma once

#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/scene/hitbox.h>

/// The keys that `.hitboxes` format 2 adds to a shape. The readers throw InputError.
namespace hitscope {

const QStringList& layerKeys();
/// All of them, the layers' too.
const QStringList& shapeKeysOfFormat2();

/// Nothing when the object has neither "layer" nor "mask".
std::optional<CollisionLayers> readLayerKeys(const JsonField& object);
void addLayerKeys(Json& members, const CollisionLayers& layers);

/// `hitbox` has its shape without holes and facets so far.
void readPhysicsKeys(const JsonField& field, Hitbox& hitbox);
void addPhysicsKeys(Json& members, const Hitbox& hitbox);
bool needsHitboxFormat2(const Hitbox& hitbox);

/// Layers as a list of their numbers, from 1.
std::uint32_t readLayerNumbers(const JsonField& list);
Json layerNumbersJson(std::uint32_t bits);

} // namespace hitscope
