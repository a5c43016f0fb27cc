#pragma once

#include <hitscope/geometry/overlap.h>
#include <hitscope/scene/scene.h>

#include <map>

/// Changes to hitboxes. A file's shapes are one value, which every sprite that uses the file
/// shares.
namespace hitscope {

/// Its name, or else its role and kind: "hit circle".
QString hitboxTitle(const Hitbox& hitbox);
/// Its title for use in a sentence. A default Godot name, such as "CollisionShape2D", gives way to
/// its role and kind.
QString describeHitbox(const Hitbox& hitbox);
/// "body", then "body 2" and so on.
QString makeUniqueHitboxName(const Hitboxes& shapes, const QString& wanted);
/// Whether it counts when shapes are measured against the art: a `body` or a `hurt` shape that has
/// an area, or a sensor of a sheet that has nothing else.
bool standsForArt(const Hitbox& hitbox, bool sheetHasOnlySensors);
std::vector<HitShape> collectShapesForArt(const Hitboxes& shapes, bool sheetHasOnlySensors);
/// The role of the shapes that a fit for `wanted` replaces.
HitboxRole chooseFittedRole(const HitboxSheet& sheet, HitboxRole wanted);
/// A new shape, with the layers that the sheet's shapes of this role have.
Hitbox makeHitbox(const HitboxSheet& sheet, const Hitboxes& frame, const HitShape& shape,
                  HitboxRole role);
/// With its shape and its one-way direction transformed.
Hitbox transformed(Hitbox hitbox, const Affine& by);
/// Whether both are one-way in the same direction, or neither is.
bool haveSameOneWay(const Hitbox& a, const Hitbox& b);

/// Entries stay in the art's order, and an empty one is removed where that changes nothing. `art`
/// may be null, as for `shapesForFrame`.
void setShapes(HitboxSheet& sheet, const Art* art, int frame, Hitboxes shapes);
/// Puts each frame's fitted shapes in place of those that have this role. Each takes over the name
/// and data of the one in whose place it lies. The result warns of a name or data that none took
/// over.
Problems applyFittedShapes(HitboxSheet& sheet, const Art* art, HitboxRole role,
                           const std::map<int, std::vector<HitShape>>& fitted);

/// The shapes of `.hitboxes` files, by the file's path.
using SheetsByPath = QMap<QString, HitboxSheetPtr>;

/// `sheets`, and the sheet of every other file that a sprite uses.
SheetsByPath collectSheets(const Scene& scene, SheetsByPath sheets = {});
/// Gives the sheet to this sprite and, if it is a file's, to every other that uses the file.
void assignHitboxSheet(Scene& scene, int sprite, const HitboxSheetPtr& sheet);
/// Takes away the sprite's own sheet or, if it has none, turns off the shapes in its art's file.
void removeHitboxes(Sprite& sprite);

} // namespace hitscope
