#pragma once

#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/scene/scene.h>

#include <set>

/// The keys that scene format 3 adds. The readers throw InputError.
namespace hitscope {

const std::set<std::string>& spriteKeysOfFormat3();
constexpr const char* layerNamesKey = "layerNames";
constexpr const char* sightLayersKey = "sightLayers";

void readColliderKeys(const JsonField& field, Sprite& sprite, Problems& warnings);
void readColliderKeys(const JsonField& field, Settings& settings);
void addColliderKeys(Json& members, const Sprite& sprite);
void addColliderKeys(Json& members, const Settings& settings);
bool needsSceneFormat3(const Scene& scene);

/// For a sprite whose art is about to be embedded, or parted from its level: writes into it what
/// the game collides with, where that would otherwise change.
void keepColliderGeometry(Sprite& sprite, const Settings& settings);

/// Sources are saved only with an import. Without one, this marks the walls that collide by their
/// centre line because of their source.
Scene markCentreLines(Scene scene);

} // namespace hitscope
