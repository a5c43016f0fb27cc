#pragma once

#include <hitscope/scene/scene.h>

/// Edited shapes live in a `.hitboxes` copy, while the game goes on loading the engine's own file.
/// This compares the two.
namespace hitscope {

enum class CopyState {
    /// Also for a sprite whose shapes are no copy.
    Same,
    /// Only the copy has changed since the two were the same.
    NotExported,
    /// The engine's file has changed since then.
    EngineFileChanged,
    /// Nothing records which of them has changed.
    Differs,
};

/// Whether an export of the copy would leave the engine's shapes as they are.
bool haveSameShapes(const HitboxSheet& copy, const HitboxSheet& engine, const Art* art);
/// The engine's shapes, when the sprite has others in their place. Otherwise null.
const HitboxSheet* replacedEngineShapes(const Sprite& sprite);
CopyState copyState(const Sprite& sprite);
/// Which file to export or to reload, as a sentence. Empty while the two are the same.
QString describeCopyMismatch(const Sprite& sprite);

/// Records in a new or reloaded copy that it starts from the engine's shapes.
void recordCopySource(HitboxSheet& copy, const HitboxSheet& engine);
/// For a copy that is about to be edited: renews that record if the engine's file has the same
/// shapes by now.
void refreshCopySource(HitboxSheet& copy, const HitboxSheet& engine, const Art* art);

/// The sprite as the game loads it.
Sprite withEngineShapes(Sprite sprite);
/// The scene as the game loads it. Nothing when its test for hits would go by the same shapes.
std::optional<Scene> withEngineShapes(const Scene& scene);
/// The indices of the sprites whose shapes differ from the engine's: one for each copy.
std::vector<int> spritesWithDifferingCopies(const Scene& scene);

} // namespace hitscope
