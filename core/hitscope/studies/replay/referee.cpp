#include <hitscope/studies/replay/referee.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/swept/path.h>
#include <hitscope/collision/swept/shape_path.h>
#include <hitscope/sight/line.h>

namespace hitscope {
namespace {

struct Player {
    Cast::Presence presence;
    /// Null for a piece.
    const Cast::Costume* costume = nullptr;
    /// Standing still, and set only when it has pixels.
    Body body{};
    Box box{};

    bool hasPixels() const { return costume != nullptr && costume->stencil; }
    bool claims() const { return presence.named && presence.row->claim >= 0; }
};

/// Something that is true on a tick. `SightLost` stands for a blocked line.
struct Fact {
    EventKind kind;
    int a;
    int b;
    int blocker = -1;
    Point pixel{};

    std::tuple<EventKind, int, int> key() const { return {kind, a, b}; }
};

struct Moment {
    /// In order of actor.
    std::vector<Player> players;
    /// In order of key, once the tick is judged.
    std::vector<Fact> facts;

    const Player* find(int actor) const {
        const auto found =
            std::ranges::lower_bound(players, actor, {}, [](auto& p) { return p.presence.actor; });
        return found != players.end() && found->presence.actor == actor ? &*found : nullptr;
    }
    bool holds(const Fact& fact) const {
        return std::ranges::binary_search(facts, fact.key(), {}, &Fact::key);
    }
};

/// An actor from one tick to the next. `before` is null when it has no path: it is new, or it
/// jumped.
struct Mover {
    int actor;
    const Sprite* sprite;
    const Body* now;
    const Body* before;
};

/// What each test says of a pair on one tick.
struct Tests {
    bool boxes;
    bool shapes;
    Verdict sampled;

    bool exact() const { return sampled != Verdict::Clear; }
    bool of(PairTest test) const {
        return test == PairTest::Sampled ? sampled == Verdict::Found
               : test == PairTest::Boxes ? boxes
                                         : shapes;
    }
};

class Referee {
public:
    Referee(const Cast& cast, const Stage& stage, const ReplayOptions& options,
            const Progress& progress)
        : cast_(cast), stage_(stage), options_(options), progress_(progress),
          scene_(cast.scene().scene()) {}

    /// Learns what is true on a tick without reporting it.
    void beginAfter(Tick tick) {
        judge(tick);
        changes_.clear();
        fit_ = {};
    }

    void judge(Tick tick) {
        progress_.check();
        std::swap(before_, now_);
        tick_ = tick;
        placePlayers();
        judgePairs();
        judgeClaims();
        judgeLines();
        std::ranges::sort(now_.facts, {}, &Fact::key);
        now_.facts.erase(std::ranges::unique(now_.facts, {}, &Fact::key).begin(), now_.facts.end());
        reportChanges();
        hasBefore_ = true;
    }

    Stretch takeChanges() { return {std::move(changes_), fit_}; }

private:
    void placePlayers() {
        now_.players.clear();
        now_.facts.clear();
        for (const Cast::Presence& presence : cast_.presentAt(tick_)) {
            Player& player = now_.players.emplace_back(Player{presence});
            if (cast_.spriteOf(presence.actor) >= 0)
                player.costume = &cast_.costumeOf(presence);
            if (player.hasPixels()) {
                player.body = Body(*player.costume->stencil, cast_.poseOf(presence), {},
                                   scene_.settings.engine, player.costume->shapes.get());
                player.box = player.body.boxAt(0);
            }
        }
    }

    bool exists(int actor) const {
        return now_.find(actor) != nullptr ||
               (!cast_.isInstance(actor) && cast_.roles()[actor] == Cast::Role::Still);
    }

    /// Null when the actor has no pixels on this tick.
    const Body* bodyOf(int actor) const {
        if (const Player* player = now_.find(actor))
            return player->hasPixels() ? &player->body : nullptr;
        const bool isStill =
            exists(actor) && cast_.spriteOf(actor) >= 0 && cast_.costumeOf({actor}).stencil;
        return isStill ? &stage_.bodies[actor] : nullptr;
    }

    void judgePairs() {
        movers_.clear();
        reaches_.clear();
        for (const Player& player : now_.players) {
            if (!player.hasPixels() || !player.costume->sprite.isCollider())
                continue;
            const Player* earlier = before_.find(player.presence.actor);
            const bool hasPath =
                earlier != nullptr && earlier->hasPixels() &&
                (std::isinf(options_.jump) ||
                 (player.body.start() - earlier->body.start()).length() <= options_.jump);
            const Box path =
                hasPath
                    ? player.body.moving(earlier->body.start(), moveOf(earlier->body, player.body))
                          .sweptReach(0, 1)
                    : Box();
            reaches_.push_back(
                {enclosing(path, player.costume->shapes ? player.body.sweptReach(0, 0) : player.box)
                     .grown(pairReach(scene_.settings.engine)),
                 static_cast<int>(movers_.size())});
            movers_.push_back({player.presence.actor, &player.costume->sprite, &player.body,
                               hasPath ? &earlier->body : nullptr});
        }
        std::ranges::sort(reaches_, {}, [](const BoxIndex::Item& reach) { return reach.box.x; });
        for (auto one = reaches_.begin(); one != reaches_.end(); ++one) {
            for (auto other = one + 1; other != reaches_.end() && other->box.x < one->box.right();
                 ++other)
                if (one->box.meets(other->box))
                    judgePair(movers_[one->id], movers_[other->id]);
            stage_.colliders.forEachMeeting(one->box, [&](const BoxIndex::Item& still) {
                const Body* body = &stage_.bodies[still.id];
                judgePair(movers_[one->id], {still.id, &scene_.sprites[still.id], body, body});
            });
            progress_.check();
            if (now_.facts.size() > limits::pairs || changes_.size() > 2 * limits::replayEvents)
                throw InputError(cast_.trace().file, QString("tick %1").arg(tick_),
                                 "it has more than the limit of " + counted(limits::pairs, "pair"));
        }
    }

    static Vec2 moveOf(const Body& before, const Body& now) { return now.start() - before.start(); }

    void judgePair(const Mover& one, const Mover& other) {
        if (!scene_.testsGroups(one.sprite->group, other.sprite->group))
            return;
        const bool inOrder = cast_.placeOf(one.actor) < cast_.placeOf(other.actor);
        const Mover& a = inOrder ? one : other;
        const Mover& b = inOrder ? other : one;
        const Fact contact{EventKind::Contact, a.actor, b.actor};
        const Fact phantom{EventKind::Phantom, a.actor, b.actor};
        const Fact missed{EventKind::Missed, a.actor, b.actor};
        const bool boxesMeet = !sharedBoxAt(*a.now, *b.now, 0).empty();
        const Tests tests{boxesMeet, shapesMeet(*a.now, *b.now),
                          boxesMeet
                              ? verdictAt(*a.now, *b.now, 0, scene_.settings.stride, progress_)
                              : Verdict::Clear};
        const bool game = tests.of(scene_.settings.test);
        if (tests.boxes || tests.shapes)
            compareWithClaims(a.actor, b.actor, tests);
        if (tests.exact())
            now_.facts.push_back(contact);
        if (game != tests.exact())
            now_.facts.push_back(game ? phantom : missed);
        if (game || a.before == nullptr || b.before == nullptr || before_.holds(phantom))
            return;
        if (testsShapes() ? !before_.holds(contact) || before_.holds(missed)
                          : !tests.exact() && !before_.holds(contact))
            judgePaths(a, b);
    }

    bool testsShapes() const { return scene_.settings.test == PairTest::Hitboxes; }
    bool shapesMeet(const Body& a, const Body& b) const {
        return testsShapes() && !shapesPlaceAt(a, b, 0).empty();
    }

    /// For two whose boxes or shapes meet.
    void compareWithClaims(int a, int b, const Tests& tests) {
        if (cast_.trace().claims.empty())
            return;
        const Player* ofA = now_.find(a);
        const Player* ofB = now_.find(b);
        if ((ofA == nullptr || !ofA->claims()) && (ofB == nullptr || !ofB->claims()))
            return;
        const bool hit = names(ofA, b) || names(ofB, a);
        const auto differs = [hit](bool answer) { return answer != hit ? 1 : 0; };
        fit_ += {1, differs(tests.boxes), differs(tests.sampled == Verdict::Found),
                 differs(tests.exact()), differs(tests.shapes)};
        if (!hit && tests.exact())
            now_.facts.push_back({EventKind::GameMissed, a, b});
    }

    bool names(const Player* player, int actor) const {
        return player != nullptr && player->claims() &&
               std::ranges::count(cast_.claimOf(*player->presence.row), actor) > 0;
    }

    /// The first stretch between two ticks in which the pixels, or the shapes that the game tests,
    /// meet.
    std::optional<Span> firstMeeting(const Body& a, const Body& b) const {
        // The ticks themselves have been judged, and rounding must not bring them back.
        constexpr Span between{1e-9, 1 - 1e-9};
        if (!testsShapes())
            return firstTouch(a, b, between, progress_);
        for (const Span run : shapeRuns(a, b, between))
            if (run.from > -between.from && run.to < 1 + between.from)
                return run;
        return std::nullopt;
    }

    void judgePaths(const Mover& a, const Mover& b) {
        const Vec2 moveA = moveOf(*a.before, *a.now);
        const Vec2 moveB = moveOf(*b.before, *b.now);
        if (moveA == Vec2() && moveB == Vec2())
            return;
        const Body pathA = a.before->moving(a.before->start(), moveA);
        const Body pathB = b.before->moving(b.before->start(), moveB);
        const std::optional<Span> touch = firstMeeting(pathA, pathB);
        if (!touch)
            return;
        // Nothing says when a rotation, scale or frame changed, so the touch must not depend on it.
        if ((!a.now->looksLike(pathA) || !b.now->looksLike(pathB)) &&
            !firstMeeting(a.now->moving(pathA.start(), moveA), b.now->moving(pathB.start(), moveB)))
            return;
        const double fraction =
            testsShapes() ? justInsideRun(pathA, pathB, *touch) : justInside(pathA, pathB, *touch);
        const Overlap overlap = overlapAt(pathA, pathB, fraction, progress_);
        changes_.push_back({{.kind = EventKind::Tunnelled,
                             .a = a.actor,
                             .b = b.actor,
                             .tick = tick_ - 1,
                             .lastTick = tick_ - 1,
                             .fraction = fraction,
                             .area = overlap.area,
                             .pixel = testsShapes() ? firstPlaceOfShapes(pathA, pathB, fraction)
                                                    : overlap.first}});
    }

    void judgeClaims() {
        for (const Player& player : now_.players) {
            if (!player.claims())
                continue;
            const int actor = player.presence.actor;
            for (const int other : cast_.claimOf(*player.presence.row)) {
                // When each names the other, the earlier speaks for both.
                if (other == actor ||
                    (cast_.placeOf(other) < cast_.placeOf(actor) && names(now_.find(other), actor)))
                    continue;
                const Body* body = bodyOf(other);
                const bool areThere = player.hasPixels() && body != nullptr;
                const bool byShapes = areThere && shapesMeet(player.body, *body);
                const bool apart =
                    !areThere || (!byShapes && sharedBoxAt(player.body, *body, 0).empty());
                if (apart)
                    fit_ += {1, 1, 1, 1, 1};
                // Where the scene's own test sees the hit too, it is already listed as a phantom.
                if (apart || (verdictAt(player.body, *body, 0, 1, progress_) == Verdict::Clear &&
                              ((scene_.settings.test != PairTest::Boxes && !byShapes) ||
                               !scene_.testsPair(player.costume->sprite,
                                                 scene_.sprites[cast_.spriteOf(other)]))))
                    now_.facts.push_back({EventKind::GameInvented, actor, other});
            }
        }
    }

    Point eyeOf(int actor) const {
        const Player* player = now_.find(actor);
        if (player != nullptr && player->hasPixels())
            return player->box.centre();
        if (cast_.spriteOf(actor) < 0)
            return pixelAt(
                cast_.positionOf(player != nullptr ? player->presence : Cast::Presence{actor}));
        if (player == nullptr)
            return stage_.scenery.eyeOf({true, actor});
        return Raster(posedSprite(*player), scene_.settings, {}).box().centre();
    }

    Sprite posedSprite(const Player& player) const {
        Sprite sprite = player.costume->sprite;
        sprite.pose = cast_.poseOf(player.presence);
        return sprite;
    }

    void judgeLines() {
        if (stage_.lines.empty())
            return;
        std::vector<const Player*> obstacles;
        for (const Player& player : now_.players)
            if (player.hasPixels() && player.costume->sprite.isObstacle())
                obstacles.push_back(&player);
        sceneryAnswers_.resize(stage_.lines.size());
        std::optional<PreparedScene> moving;
        for (std::size_t index = 0; index < stage_.lines.size(); ++index) {
            progress_.check();
            const auto [from, to] = stage_.lines[index];
            const SightLine line{eyeOf(from), eyeOf(to), cast_.spriteOf(from), cast_.spriteOf(to)};
            if (line.fromSprite < 0 && scene_.pieces[from - scene_.sprites.size()].view.misses(
                                           line.to - line.from) != OutOfView::No) {
                now_.facts.push_back({EventKind::SightLost, from, to, -1, line.to});
                continue;
            }
            auto& answer = sceneryAnswers_[index];
            if (!answer || answer->first != line)
                answer.emplace(line, testLine(stage_.scenery, line));
            LineResult result = answer->second;
            if (std::ranges::any_of(obstacles, [&, from = from, to = to](const Player* obstacle) {
                    return obstacle->presence.actor != from && obstacle->presence.actor != to &&
                           line.nears(obstacle->box);
                }))
                addMovingObstacles(result, line, obstacles, moving);
            if (result.first)
                now_.facts.push_back(
                    {EventKind::SightLost, from, to, result.blocker, *result.first});
            if (result.verdict() == Verdict::Missed)
                now_.facts.push_back(
                    {EventKind::SightMissed, from, to, result.blocker, *result.first});
        }
    }

    /// `moving` is the scene of the obstacles alone, made when a tick first needs it.
    void addMovingObstacles(LineResult& result, const SightLine& line,
                            const std::vector<const Player*>& obstacles,
                            std::optional<PreparedScene>& moving) const {
        if (!moving) {
            Scene scene{.settings = scene_.settings};
            for (const Player* obstacle : obstacles)
                scene.sprites.push_back(posedSprite(*obstacle));
            moving.emplace(std::move(scene), cast_.scene().cache());
        }
        const auto placeAmong = [&](int actor) {
            const auto found = std::ranges::find(obstacles, actor,
                                                 [](const Player* p) { return p->presence.actor; });
            return static_cast<int>(found - obstacles.begin());
        };
        const LineResult other = testLine(
            *moving, {line.from, line.to, placeAmong(line.fromSprite), placeAmong(line.toSprite)});
        if (!other.first)
            return;
        const auto order = [&](Point pixel, int blocker) {
            const Point d = pixel - line.from;
            return std::tuple(std::abs(d.x) + std::abs(d.y), std::abs(d.y), cast_.placeOf(blocker));
        };
        const int blocker = obstacles[other.blocker]->presence.actor;
        if (!result.first || order(*other.first, blocker) < order(*result.first, result.blocker)) {
            result.first = other.first;
            result.blocker = blocker;
        }
        if (other.hit)
            result.hit = other.hit;
    }

    ReplayEvent eventOf(EventKind kind, const Fact& fact) const {
        return {.kind = kind, .a = fact.a, .b = fact.b, .tick = tick_, .lastTick = tick_};
    }

    void reportChanges() {
        for (const Fact& fact : before_.facts) {
            if (now_.holds(fact))
                continue;
            if (fact.kind == EventKind::SightLost)
                changes_.push_back({eventOf(EventKind::SightGained, fact)});
            else
                changes_.push_back({eventOf(fact.kind, fact), true});
            if (fact.kind == EventKind::Contact)
                changes_.push_back({eventOf(EventKind::ContactEnd, fact)});
        }
        for (const Fact& fact : now_.facts) {
            if (before_.holds(fact) || (fact.kind == EventKind::SightLost && !hasBefore_))
                continue;
            ReplayEvent event = eventOf(fact.kind, fact);
            if (isAboutSight(fact.kind)) {
                event.blocker = fact.blocker;
                event.pixel = fact.pixel;
            } else if (fact.kind == EventKind::GameInvented) {
                event.absent = !exists(fact.b);
            } else if (fact.kind != EventKind::Phantom) {
                const Overlap overlap = overlapAt(*bodyOf(fact.a), *bodyOf(fact.b), 0, progress_);
                event.area = overlap.area;
                event.pixel = overlap.first;
            }
            changes_.push_back({event});
        }
    }

    const Cast& cast_;
    const Stage& stage_;
    const ReplayOptions& options_;
    const Progress& progress_;
    const Scene& scene_;
    Tick tick_ = 0;
    bool hasBefore_ = false;
    Moment before_;
    Moment now_;
    std::vector<Mover> movers_;
    std::vector<BoxIndex::Item> reaches_;
    /// For each line, what the still obstacles last gave.
    std::vector<std::optional<std::pair<SightLine, LineResult>>> sceneryAnswers_;
    std::vector<Change> changes_;
    GameFit fit_;
};

} // namespace

Stretch judgeTicks(const Cast& cast, const Stage& stage, const ReplayOptions& options, int first,
                   int end, const Progress& progress) {
    const SharedList<TraceTick>& ticks = cast.trace().ticks;
    Referee referee(cast, stage, options, progress);
    if (first > 0)
        referee.beginAfter(ticks[first - 1].tick);
    for (int index = first; index < end; ++index) {
        // All the ticks of a gap are alike, so its first stands for them.
        if (index > 0 && ticks[index].tick > ticks[index - 1].tick + 1)
            referee.judge(ticks[index - 1].tick + 1);
        referee.judge(ticks[index].tick);
    }
    return referee.takeChanges();
}

} // namespace hitscope
