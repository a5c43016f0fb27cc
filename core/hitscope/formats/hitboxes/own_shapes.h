#pragma once

#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/scene/hitbox.h>

#include <stdexcept>
#include <variant>

/// What the readers of shapes in engines' and editors' files share.
namespace hitscope {

/// Infers a role for each of the shapes that belong together. "hitbox" means an attack only when
/// another name says body or hurt, since alone it mostly means the body.
std::vector<HitboxRole> inferRoles(const QStringList& names);
/// Where the engine says whether a shape only detects: a name can make it `hit` or `hurt`, and no
/// more.
HitboxRole settleRole(HitboxRole byName, bool onlyDetects);
/// Whether a reader could take this name for another role than `body`.
bool suggestsRole(const QString& name);
/// Whether the name says that it is for collision at all.
bool suggestsHitbox(const QString& name);

/// Whether the art's own shapes are meant for collision. Aseprite's slices may only mark pivots and
/// panels.
bool hasCollisionShapes(const Art& art);

/// A shape, or the reason why Hitscope cannot test something that the engine accepts.
using ShapeOrReason = std::variant<HitShape, QString>;

/// Collects one file's shapes frame by frame, and enforces the limits on them.
class ShapeCollector {
public:
    ShapeCollector(QString path, ReadContext& reading)
        : path_(std::move(path)), reading_(reading) {}

    /// The shape that `make` gives. If it gives a reason, or throws std::invalid_argument for an
    /// invalid shape, the result is a warning instead. `place` is asked only then.
    std::optional<HitShape> shape(const QString& title, const std::function<QString()>& place,
                                  const std::function<ShapeOrReason()>& make);
    /// An entry without a name is for the art's frame of the same index.
    void addFrame(Hitboxes shapes, const QString& name = {});
    /// For `Art::shapes`.
    std::shared_ptr<HitboxSheet> sheet() {
        return std::make_shared<HitboxSheet>(HitboxSheet{.frames = std::move(frames_)});
    }

private:
    QString path_;
    ReadContext& reading_;
    std::vector<HitboxFrame> frames_;
    std::int64_t shapeCount_ = 0;
    std::int64_t pointCount_ = 0;
    int skippedCount_ = 0;
};

/// Runs `read`, and turns an InputError into a warning, unless only the shapes are wanted. For
/// files that are useful without their shapes. Returns the error, if any.
std::optional<Problem> readShapesLeniently(ReadContext& reading, const std::function<void()>& read);

/// Makes frames of parts of images.
class FrameFactory {
public:
    explicit FrameFactory(ReadContext& reading) : reading_(reading) {}

    /// Null when it is missing and only shapes are wanted.
    QImage image(const QString& reference, const QString& referrer);
    /// It has no picture when the page is null.
    Frame frame(const QString& name, const QImage& page, const Region& region);

private:
    ReadContext& reading_;
    QHash<qint64, int> pages_;
};

} // namespace hitscope
