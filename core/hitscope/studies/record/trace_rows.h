#pragma once

#include <hitscope/studies/record/draw_tracker.h>
#include <hitscope/studies/record/recorded_trace.h>
#include <hitscope/studies/record/tested_pairs.h>

#include <unordered_map>

namespace hitscope {

/// Turns the ticks of a log into rows of a trace, in the columns of `RecordedTrace::header`.
class TraceRowWriter {
public:
    explicit TraceRowWriter(const LogHeader& header)
        : isCanvas_(header.isCanvas()), isGodot_(header.isGodot()),
          reportsAllHits_(header.reportsHits) {}

    /// Returns the ticks that are now complete. One with a sudden move waits for the next, which
    /// tells a dash from a teleport.
    std::vector<TickRows> writeTick(LoggedTick& tick, RecordedArt& art);
    /// The tick that is waiting, if any.
    std::optional<TickRows> takeWaitingTick() { return std::exchange(waiting_, {}); }

    TestedPairs& testedPairs() { return testedPairs_; }
    /// The kinds that have a row on this tick or a later one.
    std::vector<int> listKindsSince(Tick tick) const;
    std::int64_t countUnplacedHits() const { return unplacedHits_; }

private:
    struct Instance {
        int kind = 0;
        int frame = 0;
        QByteArray id{};
        Pose pose{};
        Box box{};
        /// Unset while the game has said nothing of its hits.
        std::optional<QByteArrayList> hits{};
    };

    /// One object of the game. A tile map has an instance for each layer.
    struct Object {
        std::vector<Instance> instances{};
        QString kind{};
        Vec2 position{};
        /// Its last move, and the longer of its last two.
        Vec2 move{};
        std::optional<double> speed{};
        bool isTeleported = false;
        bool hasMovedSuddenly = false;
        /// Where its `teleported` cells are in the text of a tick that waits.
        std::vector<qsizetype> teleportCells{};
    };

    struct KindUse {
        int instances = 0;
        Tick lastTick = -1;
    };

    Object placeObject(const LoggedRow& row, Tick tick, RecordedArt& art);
    void unmarkDashes(TickRows& rows) const;
    void addHit(const LoggedHit& hit, const RecordedArt& art);

    bool isCanvas_;
    bool isGodot_;
    bool reportsAllHits_;
    DrawTracker tracker_;
    TestedPairs testedPairs_;
    std::unordered_map<int, Object> before_;
    std::unordered_map<int, Object> now_;
    std::vector<KindUse> kindUses_;
    std::optional<TickRows> waiting_;
    int hits_ = 0;
    std::int64_t unplacedHits_ = 0;
};

} // namespace hitscope
