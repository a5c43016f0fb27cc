#include <hitscope/report/findings.h>

#include <hitscope/analysis/walk_pins.h>
#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/pair_tester.h>
#include <hitscope/collision/reach.h>
#include <hitscope/raster/placement.h>
#include <hitscope/scene/engine_shapes.h>
#include <hitscope/scene/unread.h>

#include <set>

namespace hitscope {
namespace {

/// Past this many edited sprites, the broad phase beats scanning every box once for each.
constexpr std::size_t maxIncrementalEdits = 24;

bool inSceneOrder(const PairFinding& p, const PairFinding& q) {
    return std::pair(p.a, p.b) < std::pair(q.a, q.b);
}

void checkPairCount(std::size_t count) {
    if (count > limits::pairs)
        throw InputError({}, {},
                         "the sprites' boxes overlap in more than the limit of " +
                             counted(limits::pairs, "pair"));
}

/// Pairs of sprite indices: far smaller than PairFinding, and so quicker to gather and sort.
using CandidatePairs = std::vector<std::pair<int, int>>;

void addPair(CandidatePairs& pairs, int one, int other) {
    checkPairCount(pairs.size() + 1);
    pairs.emplace_back(std::min(one, other), std::max(one, other));
}

std::vector<PairFinding> makeSortedPairs(CandidatePairs candidates) {
    std::ranges::sort(candidates);
    std::vector<PairFinding> pairs;
    pairs.reserve(candidates.size());
    for (const auto& [a, b] : candidates)
        pairs.push_back({a, b});
    return pairs;
}

/// Colliders that all follow the same rules on groups.
struct ColliderBucket {
    std::vector<BoxIndex::Item> colliders;
    BoxIndex index;
    /// The buckets that `untestedGroups` pairs it with.
    std::set<std::size_t> untested;
    /// Those that `testedGroups` pairs it with.
    std::set<std::size_t> tested;
};

/// One for each group that a rule names, after one for all the rest.
std::vector<ColliderBucket> bucketCollidersByGroup(const PreparedScene& scene) {
    const Scene& rules = scene.scene();
    std::vector<ColliderBucket> buckets(1);
    QHash<QString, std::size_t> bucketByGroup;
    const auto link = [&](const std::vector<GroupPair>& pairs,
                          std::set<std::size_t> ColliderBucket::*links) {
        for (const auto& [one, other] : pairs) {
            for (const QString& group : {one, other})
                if (!bucketByGroup.contains(group)) {
                    bucketByGroup.insert(group, buckets.size());
                    buckets.emplace_back();
                }
            const std::size_t first = bucketByGroup[one];
            const std::size_t second = bucketByGroup[other];
            (buckets[first].*links).insert(second);
            (buckets[second].*links).insert(first);
        }
    };
    link(rules.untestedGroups, &ColliderBucket::untested);
    if (rules.testedGroups)
        link(*rules.testedGroups, &ColliderBucket::tested);
    for (int index = 0; index < scene.rasters().size(); ++index)
        if (const Sprite& sprite = scene.scene().sprites[index]; sprite.isCollider())
            buckets[bucketByGroup.value(sprite.group)].colliders.push_back(
                {scene.reaches()[index], index});
    for (ColliderBucket& bucket : buckets)
        bucket.index = BoxIndex(std::move(bucket.colliders));
    return buckets;
}

// The broad phase. Two buckets that are not tested against each other are never searched, so a pool
// of overlapping bullets costs nothing.
std::vector<PairFinding> findAllCandidatePairs(const PreparedScene& scene,
                                               const Progress& progress) {
    const std::vector<ColliderBucket> buckets = bucketCollidersByGroup(scene);
    const int reach = pairReach(scene.settings().engine);
    CandidatePairs pairs;
    for (std::size_t first = 0; first < buckets.size(); ++first)
        for (std::size_t second = first; second < buckets.size(); ++second) {
            if (buckets[first].untested.contains(second) ||
                (scene.scene().testedGroups && !buckets[first].tested.contains(second)))
                continue;
            // Asking in the tree's own order keeps the nodes that neighbours share in the
            // processor's cache.
            buckets[first].index.forEachMeeting(
                buckets[second].index.bounds().grown(reach), [&](const BoxIndex::Item& one) {
                    progress.check();
                    buckets[second].index.forEachMeeting(
                        one.box.grown(reach), [&](const BoxIndex::Item& other) {
                            if (first != second || other.id > one.id)
                                addPair(pairs, one.id, other.id);
                        });
                });
        }
    return makeSortedPairs(std::move(pairs));
}

/// With `keepsClear`, those whose results are clear are not tested again.
void testPairs(std::vector<PairFinding>& pairs, const PreparedScene& scene,
               const Progress& progress, bool keepsClear = false) {
    const std::size_t runs = std::min<std::size_t>(pairs.size(), 16);
    parallelFor(runs, progress, [&](std::size_t run) {
        PairTester judge(scene.settings(), progress);
        const std::size_t begin = pairs.size() * run / runs;
        const std::size_t end = pairs.size() * (run + 1) / runs;
        for (std::size_t index = begin; index < end; ++index) {
            PairFinding& pair = pairs[index];
            if (!keepsClear || pair.result.verdict() != Verdict::Clear)
                pair.result = judge(scene.rasters()[pair.a], scene.rasters()[pair.b]);
        }
    });
    std::erase_if(pairs, [](const PairFinding& pair) { return pair.result.place().empty(); });
}

std::vector<PairFinding> retestEditedPairs(const PreparedScene& scene, const Findings& earlier,
                                           const std::vector<int>& edited,
                                           const Progress& progress) {
    std::vector<std::uint8_t> isEdited(scene.rasters().size());
    for (const int sprite : edited)
        isEdited[sprite] = 1;
    CandidatePairs candidates;
    for (const int one : edited) {
        const Box box = scene.reaches()[one].grown(pairReach(scene.settings().engine));
        for (int other = 0, count = scene.rasters().size(); other < count; ++other)
            if (box.meets(scene.reaches()[other]) && (other > one || isEdited[other] == 0) &&
                scene.scene().testsPair(scene.scene().sprites[one], scene.scene().sprites[other]))
                addPair(candidates, one, other);
    }
    std::vector<PairFinding> fresh = makeSortedPairs(std::move(candidates));
    testPairs(fresh, scene, progress);

    std::vector<PairFinding> pairs;
    pairs.reserve(earlier.pairs.size() + fresh.size());
    const auto isStale = [&](const PairFinding& pair) {
        return isEdited[pair.a] != 0 || isEdited[pair.b] != 0;
    };
    auto next = earlier.pairs.begin();
    // Copying the unchanged pairs takes most of the time of a drag step, so they are copied in runs
    // that fit the L1 cache.
    const auto keepUpTo = [&](auto end) {
        while (next != end) {
            const auto stale =
                std::find_if(next, next + std::min<std::ptrdiff_t>(end - next, 128), isStale);
            pairs.insert(pairs.end(), next, stale);
            next = std::find_if_not(stale, end, isStale);
        }
    };
    for (const PairFinding& pair : fresh) {
        keepUpTo(std::lower_bound(next, earlier.pairs.end(), pair, inSceneOrder));
        pairs.push_back(pair);
    }
    keepUpTo(earlier.pairs.end());
    checkPairCount(pairs.size());
    return pairs;
}

std::vector<LineFinding> listLines(const PreparedScene& scene) {
    if (scene.scene().lineCount() > limits::lines)
        throw InputError({}, {},
                         "the scene has " + counted(scene.scene().lineCount(), "sight line") +
                             ", and the limit is " + grouped(limits::lines));
    std::vector<LineFinding> lines;
    for (const Line& line : scene.scene().allLines())
        lines.push_back({scene.object(line.from), scene.object(line.to)});
    return lines;
}

/// The boxes, old and new, of the obstacles among the edited sprites.
std::vector<Box> findChangedObstacleBoxes(const PreparedScene& now, const PreparedScene& before,
                                          const std::vector<int>& edited) {
    std::vector<Box> boxes;
    for (const PreparedScene* scene : {&now, &before})
        for (const int sprite : edited)
            if (scene->scene().sprites[sprite].isObstacle())
                boxes.push_back(scene->obstacle(sprite).box().grown(1));
    return boxes;
}

/// For scenes that differ only in the threshold. It gives up after `mostChunks`, where testing the
/// lines is quicker.
bool haveSameObstacles(const PreparedScene& now, const PreparedScene& before,
                       std::size_t mostChunks) {
    std::vector<std::pair<int, Box>> chunks;
    const auto hasRoom = [&](const Box&) { return chunks.size() <= mostChunks; };
    now.obstacles().search(hasRoom, [&](const BoxIndex::Item& item) {
        now.obstacle(item.id).forEachChunk(
            hasRoom, [&](const Box& chunk) { chunks.emplace_back(item.id, chunk); });
    });
    // The cache gives one map for all thresholds that make the same pixels solid.
    const auto hasSameSightMap = [&](const std::pair<int, Box>& entry) {
        const auto& [sprite, chunk] = entry;
        return now.obstacle(sprite).sightMap(chunk) == before.obstacle(sprite).sightMap(chunk);
    };
    return chunks.size() <= mostChunks && std::ranges::all_of(chunks, hasSameSightMap);
}

Judgement judgeAnswer(const PreparedScene& scene, const Expectation& expectation,
                      const Progress& progress) {
    if (expectation.reach)
        return {!findFrameFailingPin(scene.scene().sprites[scene.spriteIndex(expectation.a)],
                                     *expectation.reach)};
    const ObjectRef a = scene.object(expectation.a);
    const ObjectRef b = scene.object(expectation.b);
    Judgement judgement;
    bool answer = false;
    if (expectation.question == Question::Touch) {
        const auto [earlier, later] =
            std::minmax({scene.spriteIndex(expectation.a), scene.spriteIndex(expectation.b)});
        PairResult result = testPairWithSettings(scene.rasters()[earlier], scene.rasters()[later],
                                                 scene.settings(), progress);
        if (!scene.scene().testsPair(scene.scene().sprites[earlier], scene.scene().sprites[later]))
            result.unsampled = false;
        judgement = {.first = result.first, .area = result.area};
        answer = expectation.byGame ? result.game() : result.first.has_value();
    } else {
        const LineResult line = testLine(scene, lineBetween(scene, a, b));
        judgement = {.first = line.findDecidingObstacle()};
        if (expectation.cover)
            return {line.share && line.share->cover() == expectation.cover};
        answer = !(expectation.byGame ? line.game() : line.exact());
    }
    judgement.holds = answer == expectation.answer;
    return judgement;
}

bool dependsOnShapes(const Expectation& pin, const Settings& settings) {
    return pin.reach ||
           (pin.question == Question::Touch && pin.byGame && settings.test == PairTest::Hitboxes);
}

QString describeGoneSubject(const PreparedScene& scene, const Expectation& pin) {
    const Scene& values = scene.scene();
    for (const QString& id : {pin.a, pin.b}) {
        const ObjectRef object = scene.object(id);
        if (values.isGoneFromLevel(object.isSprite ? values.sprites[object.index].source
                                                   : values.pieces[object.index].source))
            return "the level no longer has " + id;
    }
    return {};
}

QString describePinDoubt(const PreparedScene& scene, const Expectation& pin,
                         std::optional<Point> first) {
    if (QString gone = describeGoneSubject(scene, pin); !gone.isEmpty())
        return gone;
    if (pin.reach) {
        const Sprite& sprite = scene.scene().sprites[scene.spriteIndex(pin.a)];
        if (unreadShapes(sprite) != nullptr)
            return "the shapes of " + sprite.id + " could not be read";
    }
    return doubtAbout(scene, pin.question, scene.object(pin.a), scene.object(pin.b), first);
}

bool holdsWithEngineShapes(const PreparedScene& scene, const Expectation& pin,
                           const Progress& progress) {
    std::optional<Scene> inGame;
    for (const int index : {scene.spriteIndex(pin.a), scene.spriteIndex(pin.b)}) {
        const Sprite& sprite = scene.scene().sprites[index];
        if (replacedEngineShapes(sprite) == nullptr)
            continue;
        if (!inGame)
            inGame = scene.scene();
        inGame->sprites.edit(index) = withEngineShapes(sprite);
    }
    return !inGame || judgeAnswer(scene.updated(std::move(*inGame)), pin, progress).holds;
}

Judgement judgeExpectation(const PreparedScene& scene, const Expectation& pin,
                           const Progress& progress) {
    Judgement judgement = judgeAnswer(scene, pin, progress);
    judgement.holds = judgement.holds && describePinDoubt(scene, pin, judgement.first).isEmpty();
    if (judgement.holds && dependsOnShapes(pin, scene.settings()))
        judgement.holds = holdsWithEngineShapes(scene, pin, progress);
    return judgement;
}

template <typename Finding>
Tally countVerdicts(const std::vector<Finding>& findings) {
    Tally tally;
    for (const Finding& finding : findings) {
        switch (finding.result.verdict()) {
        case Verdict::Found:
            ++tally.found;
            break;
        case Verdict::Missed:
            ++tally.missed;
            break;
        case Verdict::Phantom:
            ++tally.phantom;
            break;
        case Verdict::Detected:
            ++tally.detected;
            break;
        case Verdict::Filtered:
            ++tally.filtered;
            break;
        case Verdict::Clear:
            ++tally.clear;
            break;
        }
    }
    return tally;
}

} // namespace

QString doubtAbout(const PreparedScene& scene, Question question, ObjectRef a, ObjectRef b,
                   std::optional<Point> first) {
    const Scene& values = scene.scene();
    for (const ObjectRef end : {a, b}) {
        if (!end.isSprite)
            continue;
        QString cause = whyUntestable(values, values.sprites[end.index], question);
        if (!cause.isEmpty())
            return cause;
    }
    if (question == Question::Touch)
        return {};
    // Nobody knows how far unread art reaches, but it cannot clear a line that something else
    // blocks.
    if (scene.unreadObstacle() >= 0 && !first)
        return whyUntestable(values, values.sprites[scene.unreadObstacle()], question);
    return whyLevelIsUntestable(values, question);
}

Findings findAll(const PreparedScene& scene, const Progress& progress, const Findings* earlier) {
    const Scene& now = scene.scene();
    // The earlier scene, or null when none of its answers can be kept.
    const Scene* before = nullptr;
    std::vector<int> edited;
    if (earlier != nullptr && scene.sharesIdsWith(earlier->scene)) {
        edited = now.sprites.differences(earlier->scene.scene().sprites);
        if (edited.size() <= maxIncrementalEdits)
            before = &earlier->scene.scene();
    }
    int thresholdChange = 0;
    if (before != nullptr)
        thresholdChange = now.settings.effectiveThreshold() - before->settings.effectiveThreshold();
    const bool sameGroups = before != nullptr && before->hasSameGroupRules(now);
    const bool samePairRules = sameGroups && before->settings.stride == now.settings.stride &&
                               before->settings.test == now.settings.test;
    const bool sameLineRules = before != nullptr && before->settings.step == now.settings.step &&
                               before->settings.corners == now.settings.corners &&
                               before->settings.sight == now.settings.sight &&
                               before->lines == now.lines;
    const bool keepLines =
        sameLineRules &&
        (thresholdChange == 0 ||
         (edited.empty() && haveSameObstacles(scene, earlier->scene, earlier->lines.size())));

    Findings findings{scene};
    // A const operand would make the result const, and so copy a fresh list as well.
    findings.lines = keepLines ? std::vector(earlier->lines) : listLines(scene);
    if (samePairRules && thresholdChange == 0) {
        findings.pairs = retestEditedPairs(scene, *earlier, edited, progress.stage(0, 0.5));
    } else {
        // The threshold and the stride move no box, and a higher threshold makes no pixel solid.
        const bool sameBoxes = sameGroups && edited.empty();
        findings.pairs =
            sameBoxes ? std::vector(earlier->pairs) : findAllCandidatePairs(scene, progress);
        testPairs(findings.pairs, scene, progress.stage(0, 0.5),
                  sameBoxes && samePairRules && thresholdChange > 0);
    }

    const std::vector<Box> changes =
        keepLines ? findChangedObstacleBoxes(scene, earlier->scene, edited) : std::vector<Box>();
    std::vector<LineFinding*> stale;
    for (LineFinding& finding : findings.lines) {
        const SightLine line = lineBetween(scene, finding.from, finding.to);
        const bool hasNewPixels =
            line.toSprite >= 0 &&
            (thresholdChange != 0 || std::ranges::count(edited, line.toSprite) > 0);
        if (!keepLines || line != finding.line || hasNewPixels ||
            std::ranges::any_of(changes, [&](const Box& box) { return box.meets(line.bounds()); }))
            stale.push_back(&finding);
        finding.line = line;
    }
    parallelFor(stale.size(), progress.stage(0.5, 1), [&](std::size_t index) {
        stale[index]->result = testLine(scene, stale[index]->line);
    });

    WalkPinJudge walks(scene);
    for (int index = 0; index < now.expectations.size(); ++index) {
        const Expectation& pin = now.expectations[index];
        if (!pin.walk) {
            findings.judgements.push_back(judgeExpectation(scene, pin, progress));
            continue;
        }
        const bool isKept = before != nullptr && index < before->expectations.size() &&
                            before->expectations[index] == pin && haveSameWalks(now, *before);
        WalkJudgement walk;
        if (const QString gone = describeGoneSubject(scene, pin); !gone.isEmpty())
            walk = {.note = {gone}};
        else if (isKept)
            walk = {earlier->judgements[index], earlier->walkNotes.at(index)};
        else
            walk = walks.judge(pin, progress);
        findings.judgements.push_back(walk.judgement);
        findings.walkNotes[index] = walk.note;
    }
    return findings;
}

Tally Findings::pairTally() const {
    return countVerdicts(pairs);
}

Tally Findings::lineTally() const {
    return countVerdicts(lines);
}

int Findings::failedExpectations() const {
    return static_cast<int>(std::ranges::count(judgements, false, &Judgement::holds));
}

bool Findings::failsInEngineFile(int expectation) const {
    const Expectation& pin = scene.scene().expectations[expectation];
    if (pin.walk)
        return walkNotes.at(expectation).failsInEngineFile;
    return !judgements[expectation].holds && dependsOnShapes(pin, scene.settings()) &&
           whyUndecided(expectation).isEmpty() && judgeAnswer(scene, pin, {}).holds;
}

QString Findings::whyUndecided(int expectation) const {
    if (scene.scene().expectations[expectation].walk)
        return walkNotes.at(expectation).doubt;
    return describePinDoubt(scene, scene.scene().expectations[expectation],
                            judgements[expectation].first);
}

} // namespace hitscope
