#pragma once

#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/scene/hitbox.h>

#include <stdexcept>
#include <variant>

/// What the readers of shapes in engines' and editors' files share.
namespace hitscope {

/// Of the shapes that belong together, in order. "hitbox" is a blow only beside a name that says
/// body or hurt, since alone it mostly means the body.
std::vector<HitboxRole> rolesOfNames(const QStringList& names);
/// Whether a reader could take this name for another role than `body`.
bool suggestsRole(const QString& name);
/// Whether the name says that it is for collision at all.
bool suggestsHitbox(const QString& name);

/// Whether the art's own shapes are meant for collision. Aseprite's slices may only mark pivots and
/// panels.
bool hasCollisionShapes(const Art& art);

/// A shape, or else why Hitscope does not test something that its engine takes.
using ShapeOrReason = std::variant<HitShape, QString>;

/// One file's shapes, frame by frame, within the limits.
class OwnShapes {
public:
    OwnShapes(QString path, Reading& reading) : path_(std::move(path)), reading_(reading) {}

    /// The shape that `make` gives. If it gives a reason, or throws std::invalid_argument for an
    /// invalid shape, the result is a warning instead. `place` is asked only then.
    std::optional<HitShape> shape(const QString& title, const std::function<QString()>& place,
                                  const std::function<ShapeOrReason()>& make);
    /// An entry without a name is for the art's frame of the same index.
    void addFrame(Hitboxes shapes, const QString& name = {});
    /// For `Art::shapes`.
    HitboxSheetPtr sheet() {
        return std::make_shared<HitboxSheet>(HitboxSheet{.frames = std::move(frames_)});
    }

private:
    QString path_;
    Reading& reading_;
    std::vector<HitboxFrame> frames_;
    std::int64_t shapes_ = 0;
    std::int64_t points_ = 0;
    int faults_ = 0;
};

/// For files that are of use without their shapes: a fault in those is a warning, unless only they
/// are wanted. Returns that fault.
std::optional<Problem> readShapesLeniently(Reading& reading, const std::function<void()>& read);

/// Makes frames of parts of images.
class FramePages {
public:
    explicit FramePages(Reading& reading) : reading_(reading) {}

    /// Null when it is missing and only shapes are wanted.
    QImage image(const QString& reference, const QString& referrer);
    /// It has no picture when the page is null.
    Frame frame(const QString& name, const QImage& page, const Region& region);

private:
    Reading& reading_;
    QHash<qint64, int> pages_;
};

} // namespace hitscope
