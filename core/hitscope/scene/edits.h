#pragma once

#include <hitscope/scene/scene.h>

#include <QSet>

/// Changes to a scene that must keep its lines and expectations pointing at things that exist.
namespace hitscope {

/// Hands out ids that a scene does not use: "ship", then "ship 2", and so on.
class UniqueIdGenerator {
public:
    explicit UniqueIdGenerator(const Scene& scene);
    QString take(const QString& wanted);

private:
    QSet<QString> used_;
    QHash<QString, int> nextNumber_;
};

void removeObjects(Scene& scene, const QSet<QString>& ids);
/// Throws InputError when the new id is empty or taken.
void renameObject(Scene& scene, const QString& from, const QString& to);

/// Points every line, expectation and object on a module at the new ids, which `renamed` gives by
/// the old ones.
void redirectLinks(Scene& scene, const QHash<QString, QString>& renamed);

/// The named sprites and pieces, and the lines and expectations among them.
Scene extract(const Scene& scene, const QSet<QString>& ids);
/// Adds all of `part`, moved, under free ids, which it returns.
QStringList insert(Scene& scene, const Scene& part, Vec2 move = {});
/// Adds the lines and expectations that `earlier` had between one of `ids` and something else that
/// `scene` has.
void restoreLinks(Scene& scene, const Scene& earlier, const QSet<QString>& ids);

/// Where the scene lists its lines, the piece is joined to the nearest one, since it would be of no
/// use alone.
QString addPiece(Scene& scene, Vec2 position);

/// Drawn obstacles share a group that is tested against neither itself nor a level, or every joint
/// of two walls would be a finding. This gives its name, and sets those rules while nothing is in
/// it.
QString ensureWallGroup(Scene& scene);
QString addObstacle(Scene& scene, Sprite obstacle, const QString& name);

/// Null when the sprite's art is no wall line.
const Shape* asWallShape(const Sprite& sprite);
/// Keeps the wall's path where it is; its art must then be loaded again. False for any other
/// sprite.
bool setWallThickness(Sprite& sprite, double thickness);

enum class Restack { Front, Forward, Backward, Back };
void restack(Scene& scene, const QSet<QString>& ids, Restack where);

/// In either direction.
bool hasLine(const Scene& scene, const QString& one, const QString& other);
void addLine(Scene& scene, const Line& line);
void removeLine(Scene& scene, const QString& one, const QString& other);

/// The index of the expectation about the two, in either order; -1 when there is none.
int findExpectation(const Scene& scene, Question question, const QString& one,
                    const QString& other);

/// Rounds to 9 decimals, so that 31.999999999999996 is saved as 32. The change is far smaller than
/// the 1e-7 by which sampling breaks ties.
Vec2 roundToNineDecimals(Vec2 v);
/// Mirrors the pose about the vertical (or horizontal) line through `about`.
Pose flipPose(Pose pose, bool leftToRight, Vec2 about);
Pose rotatePose(Pose pose, double degrees, Vec2 about);
/// With another origin, and the position that leaves the art where it is.
Pose withOrigin(Pose pose, Vec2 origin);

} // namespace hitscope
