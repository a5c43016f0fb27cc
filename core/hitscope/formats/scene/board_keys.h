#pragma once

#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/scene/scene.h>

/// The keys of scene format 2 that serve maps, read and written.
namespace hitscope {

/// "#rrggbb"
QRgb readSceneColour(const JsonField& field);

void readBoardKeys(const JsonField& root, Scene& scene);
void readBoardKeys(const JsonField& field, Sprite& sprite);
void readBoardKeys(const JsonField& field, Piece& piece);

bool needsBoardKeys(const Scene& scene);
void addBoardKeys(JsonDocumentWriter& document, const Scene& scene);
void addBoardKeys(Json& members, const Sprite& sprite);
void addBoardKeys(Json& members, const Piece& piece);

/// Every key that format 2 adds to the root, to a sprite and to a piece.
const std::set<std::string>& rootKeysOfFormat2();
const std::set<std::string>& spriteKeysOfFormat2();
const std::set<std::string>& pieceKeysOfFormat2();

} // namespace hitscope
