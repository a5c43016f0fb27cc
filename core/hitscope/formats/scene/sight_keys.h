#pragma once

#include <hitscope/io/json_field.h>
#include <hitscope/scene/scene.h>

#include <set>

/// The keys that format 3 has for pieces with a size, and for a tabletop's kinds of wall.
namespace hitscope {

const std::set<std::string>& pieceKeysOfFormat3();
void readSightKeys(const JsonField& field, Piece& piece);
void readSightKeys(const JsonField& field, Sprite& sprite);
void addSightKeys(Json& members, const Piece& piece);
void addSightKeys(Json& members, const Sprite& sprite);
bool needsSightKeys(const Scene& scene);

} // namespace hitscope
