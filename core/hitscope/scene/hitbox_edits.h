#pragma once

#include <hitscope/scene/scene.h>

/// Changes to hitboxes. A file's shapes are one value, which every sprite that uses the file shares.
namespace hitscope {

/// Its name, or else its role and kind: "hit circle".
QString titleOf(const Hitbox& hitbox);
/// "body", then "body 2" and so on.
QString freeName(const Hitboxes& shapes, const QString& wanted);
/// Those that a fit is measured against: all but the `hit` shapes.
std::vector<HitShape> bodyAndHurt(const Hitboxes& shapes);
/// With `fitted` in place of the shapes that have this role, whose names and data they take over in order.
Hitboxes withFitted(const Hitboxes& shapes, HitboxRole role, const std::vector<HitShape>& fitted);

/// Entries stay in the art's order, and one that says nothing goes. `art` may be null, as for `shapesOf`.
void setShapes(HitboxSheet& sheet, const Art* art, int frame, Hitboxes shapes);

/// The scene's own state of each `.hitboxes` file that it uses or has edited, by path.
QMap<QString, HitboxSheetPtr> sheetsOf(const Scene& scene);
/// Gives the sheet to this sprite and, if it is a file's, to every other that uses the file.
void putSheet(Scene& scene, int sprite, const HitboxSheetPtr& sheet);

} // namespace hitscope
