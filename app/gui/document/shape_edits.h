#pragma once

#include "document/workspace.h"

/// Editing the hitboxes of the selected sprite, for the tool, the panel and the commands alike.

namespace hitscope::gui {

bool isEditingShapes(const Workspace& workspace);
/// The first selected sprite that has art, as it is shown; null when there is none.
const Sprite* editedSprite(const Workspace& workspace);
/// Those of the frame that it shows.
const Hitboxes& shapesShown(const Sprite& sprite);
/// Null when none is chosen.
const Hitbox* chosenShape(const Workspace& workspace);
void chooseShape(Workspace& workspace, int shape, int vertex = -1);

/// Changes the sheet of the sprite with this id. Art that has none gets one: a file beside it where
/// it is a file, and otherwise shapes that the scene keeps. Throws InputError for a shape that
/// cannot be. Call it within an edit of `document`.
void changeSheet(Scene& scene, Document& document, const QString& id,
                 const std::function<void(HitboxSheet&)>& change);
/// The same for the frame that `shown` shows.
void changeShapes(Scene& scene, Document& document, const Sprite& shown,
                  const std::function<void(Hitboxes&)>& change);
/// Changes the chosen shape, as one undo step.
bool editChosenShape(Workspace& workspace, const QString& label,
                     const std::function<void(Hitbox&)>& change, Gesture gesture = 0);

/// The chosen vertex if there is one, and otherwise the shape.
void removeChosenShape(Workspace& workspace);
void duplicateChosenShape(Workspace& workspace);
/// All the frame's shapes replace those of the frames from `first` to `last`; or the chosen one
/// replaces its namesake.
void copyShapes(Workspace& workspace, int first, int last, bool onlyChosen);

/// Puts the shapes of the engine's file in place of the sprite's copy of them, as one undo step.
void reloadEngineShapes(Document& document, const QString& id);

} // namespace hitscope::gui
