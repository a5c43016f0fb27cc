#pragma once

#include "document/workspace.h"

/// Editing the hitboxes of the selected sprite, for the tool, the panel and the commands alike.

namespace hitscope::gui {

bool isEditingShapes(const Workspace& workspace);
/// The first selected sprite that has art, as it is shown; null when there is none.
const Sprite* editedSprite(const Workspace& workspace);
/// The hitboxes of the sprite's current frame.
const Hitboxes& currentShapes(const Sprite& sprite);
/// Null when none is chosen.
const Hitbox* chosenShape(const Workspace& workspace);
void chooseShape(Workspace& workspace, int shape, int vertex = -1);

/// Changes the hitbox sheet of the sprite with this id. A sprite without one gets a new sheet: a
/// file beside its art file, or else one stored in the scene. Throws InputError for an invalid
/// shape. Call it within an edit of `document`.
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
/// Copies the frame's shapes over those of the frames from `first` to `last`. With `onlyChosen`,
/// only the chosen shape is copied, and replaces the one of the same name.
void copyShapes(Workspace& workspace, int first, int last, bool onlyChosen);

/// Puts the shapes of the engine's file in place of the sprite's copy of them, as one undo step.
void reloadEngineShapes(Document& document, const QString& id);

} // namespace hitscope::gui
