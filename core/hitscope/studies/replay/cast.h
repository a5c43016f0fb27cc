#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/collision/swept/stencil.h>
#include <hitscope/formats/trace/trace.h>
#include <hitscope/raster/prepared_scene.h>

namespace hitscope {

/// The sprite with another frame of its art loaded. Throws InputError when there is no such frame.
using FrameLoader = std::function<Sprite(const Sprite& sprite, const QByteArray& frame)>;

/// Ties a trace to a scene. An actor is a number for anything that a trace can name: first the
/// scene's sprites, then its pieces, then instances. A plain value that is cheap to copy.
class Cast {
public:
    /// `Still`: no row names it. `Template`: rows name only its instances.
    enum class Role : char { Still, Moved, Template };

    /// A sprite showing one of its frames.
    struct Costume {
        Sprite sprite{};
        std::shared_ptr<const Stencil> stencil{};
        /// Those that the game tests.
        std::shared_ptr<const Hitboxes> shapes{};
    };

    /// An actor on one tick.
    struct Presence {
        int actor = 0;
        /// Null while the scene's own pose stands.
        const TraceRow* row = nullptr;
        /// Whether the row is of this very tick.
        bool named = false;
    };

    explicit Cast(PreparedScene scene);

    /// Takes in a trace that begins with the one it has. Throws InputError with the line of a row
    /// that does not fit the scene, after which this copy is of no use.
    void extend(Trace trace, const FrameLoader& loadFrame, const Progress& progress);

    const PreparedScene& scene() const { return scene_; }
    const Trace& trace() const { return trace_; }
    /// Of each sprite and piece of the scene.
    const std::vector<Role>& roles() const { return roles_; }

    /// Why the real engine might give some row other pixels; empty when it would not.
    const QString& approximation() const { return approximation_; }

    int actorOf(ObjectRef object) const {
        return object.isSprite ? object.index : sprites_ + object.index;
    }
    bool isInstance(int actor) const { return actor >= std::ssize(roles_); }
    const QString& idOf(int actor) const;
    /// The index of the sprite that it is, or is an instance of; -1 for a piece.
    int spriteOf(int actor) const;
    /// Orders actors as a tick's scene does: an instance comes after its sprite and that sprite's
    /// earlier instances.
    std::pair<int, int> placeOf(int actor) const {
        return {isInstance(actor) ? spriteOf(actor) : actor, actor};
    }
    /// The actors that a row's `hit` names.
    const std::vector<int>& claimOf(const TraceRow& row) const { return claims_[row.claim]; }

    /// All actors on the tick but the still ones, in order of number. The rows live as long as this
    /// value.
    std::vector<Presence> presentAt(Tick tick) const;
    /// For sprites and instances only.
    const Costume& costumeOf(const Presence& presence) const;
    Pose poseOf(const Presence& presence) const;
    Vec2 positionOf(const Presence& presence) const;

private:
    struct Instance {
        QString id;
        int sprite;
    };

    void takeRow(int index, const FrameLoader& loadFrame);
    void noteApproximation(int actor, const Sprite& sprite, const Pose& pose);
    /// The parser compares bytes, so it cannot see that a tick names an actor in two spellings.
    void refuseRespelledRepeats(int firstNewRow) const;
    std::optional<ObjectRef> find(const QByteArray& id) const;
    std::optional<int> enlist(const QByteArray& id);
    int enlistOrRefuse(const QByteArray& id, const char* column);
    std::vector<int> readClaim(const QByteArray& text);

    PreparedScene scene_;
    int sprites_;
    Trace trace_;
    std::vector<Role> roles_;
    /// The actors whose role is `Moved`, in order, and for each object of the scene the rows that
    /// name it.
    std::vector<int> moved_;
    std::vector<SharedList<int>> rowsOf_;
    SharedList<Instance> instances_;
    QHash<QByteArray, int> instanceActors_;
    /// The scene's ids that are not ASCII, by their composed form in UTF-8 and in Latin-1.
    QHash<QByteArray, QString> otherSpellings_;
    /// Whether two of the trace's ids may be one actor.
    bool respellsIds_ = false;
    /// Parallel to the trace's lists.
    SharedList<int> actors_;
    SharedList<std::vector<int>> claims_;
    Stencils stencils_;
    /// The scene's sprites as they are come first. The others are found by sprite and frame.
    SharedList<Costume> costumes_;
    QHash<std::pair<int, int>, int> costumeIndex_;
    QString approximation_;
    /// For each sprite, the last pose found exact, with 1 for a position that has a fraction.
    QHash<int, Pose> exactPoses_;
};

} // namespace hitscope
