#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/collision/swept/texel_mask.h>
#include <hitscope/formats/trace/trace.h>
#include <hitscope/raster/prepared_scene.h>

namespace hitscope {

/// The sprite with another frame of its art loaded. Throws InputError when there is no such frame.
using FrameLoader = std::function<Sprite(const Sprite& sprite, const QByteArray& frame)>;

/// Resolves the ids and frames of a trace against a scene. An actor is the index of anything that a
/// trace can name: first the scene's sprites, then its pieces, then instances such as "bullet#2". A
/// plain value that is cheap to copy.
class TraceBinding {
public:
    /// `Still`: no row names it. `Template`: rows name only its instances.
    enum class Role : char { Still, Moved, Template };

    /// A sprite with one of its frames loaded.
    struct SpriteFrame {
        Sprite sprite{};
        std::shared_ptr<const TexelMask> texelMask{};
        ColliderGeometry geometry{};
    };

    /// An actor on one tick.
    struct ActorState {
        int actor = 0;
        /// The actor's latest row; null before its first, when it has the scene's pose.
        const TraceRow* row = nullptr;
        /// Whether the row is of this tick, and not carried over from an earlier one.
        bool hasOwnRow = false;

        bool isTeleported() const { return hasOwnRow && row->isTeleported; }
    };

    explicit TraceBinding(PreparedScene scene);

    /// Binds the new rows of `trace`, which must begin with the current trace. Throws InputError
    /// with the line of a row that does not fit the scene, after which this copy must be discarded.
    void extend(Trace trace, const FrameLoader& loadFrame, const Progress& progress);

    const PreparedScene& scene() const { return scene_; }
    const Trace& trace() const { return trace_; }
    /// One for each sprite and piece of the scene.
    const std::vector<Role>& roles() const { return roles_; }

    /// Why the real engine might give some row other pixels; empty when it would not.
    const QString& approximation() const { return approximation_; }

    int toActor(ObjectRef object) const {
        return object.isSprite ? object.index : spriteCount_ + object.index;
    }
    bool isInstance(int actor) const { return actor >= std::ssize(roles_); }
    const QString& actorId(int actor) const;
    /// The index of the sprite that it is, or is an instance of; -1 for a piece.
    int toSpriteIndex(int actor) const;
    /// Sorts actors in the order of a tick's scene: an instance comes after its sprite and that
    /// sprite's earlier instances.
    std::pair<int, int> sceneOrderKey(int actor) const {
        return {isInstance(actor) ? toSpriteIndex(actor) : actor, actor};
    }
    /// The actors that a row's `hit` names.
    const std::vector<int>& reportedHits(const TraceRow& row) const {
        return hitActors_[row.hitList];
    }

    /// The moved actors and the instances that exist on the tick, sorted by actor. The row pointers
    /// live as long as this binding.
    std::vector<ActorState> findActorStates(Tick tick) const;
    /// For sprites and instances only.
    const SpriteFrame& findSpriteFrame(const ActorState& state) const;
    Pose computePose(const ActorState& state) const;
    Vec2 findPosition(const ActorState& state) const;

private:
    struct Instance {
        QString id;
        int sprite;
    };

    void bindRow(int index, const FrameLoader& loadFrame);
    /// Tells apart the rows that need sprite frames of their own.
    using FrameKey = std::pair<quint64, quint64>;
    /// Nothing for a row that shows the sprite as the scene has it.
    static std::optional<FrameKey> makeFrameKey(int sprite, const TraceRow& row);
    void addSpriteFrame(int sprite, const TraceRow& row, const FrameLoader& loadFrame);
    void noteApproximation(int actor, const Sprite& sprite, const Pose& pose);
    /// Throws if a tick names one actor in two encodings, which the parser misses because it
    /// compares bytes.
    void refuseDuplicateActors(int firstNewRow) const;
    std::optional<ObjectRef> findObject(const QByteArray& id) const;
    /// Registers an instance the first time that its id is seen.
    std::optional<int> resolveActor(const QByteArray& id);
    int requireActor(const QByteArray& id, const char* column);
    std::vector<int> parseHitList(const QByteArray& text);

    PreparedScene scene_;
    int spriteCount_;
    Trace trace_;
    std::vector<Role> roles_;
    /// The actors whose role is `Moved`, in order, and for each object of the scene the rows that
    /// name it.
    std::vector<int> moved_;
    std::vector<SharedList<int>> rowsByActor_;
    SharedList<Instance> instances_;
    QHash<QByteArray, int> instanceActors_;
    /// The scene's ids that are not ASCII, by their composed form in UTF-8 and in Latin-1.
    QHash<QByteArray, QString> idsBySpelling_;
    /// Whether two of the trace's ids may be one actor.
    bool hasAliasedIds_ = false;
    /// Parallel to the trace's `ids` and `hitLists`.
    SharedList<int> actors_;
    SharedList<std::vector<int>> hitActors_;
    TexelMaskCache texelMasks_;
    /// First the scene's sprites, unchanged; then those with other frames or shapes.
    SharedList<SpriteFrame> spriteFrames_;
    QHash<FrameKey, int> spriteFrameIndex_;
    QString approximation_;
    /// For each sprite, the last pose that was checked for approximation. Its x is 1 if the
    /// position had a fraction, and otherwise 0.
    QHash<int, Pose> checkedPoses_;
};

} // namespace hitscope
