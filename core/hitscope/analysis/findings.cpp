#include <hitscope/analysis/findings.h>

#include <hitscope/collision/reach.h>
#include <hitscope/raster/placement.h>
#include <hitscope/scene/limits.h>
#include <hitscope/scene/phrases.h>

#include <set>

namespace hitscope {
namespace {

/// Past this many edited sprites, the broad phase beats scanning every box once for each.
constexpr std::size_t fewEdits = 24;

bool inSceneOrder(const PairFinding& p, const PairFinding& q) {
    return std::pair(p.a, p.b) < std::pair(q.a, q.b);
}

void checkPairCount(std::size_t count) {
    if (count > limits::pairs)
        throw InputError({}, {},
                         "the sprites' boxes overlap in more than the limit of " + counted(limits::pairs, "pair"));
}

void addPair(std::vector<PairFinding>& pairs, int one, int other) {
    checkPairCount(pairs.size() + 1);
    pairs.push_back({std::min(one, other), std::max(one, other)});
}

/// Colliders that all follow the same rules on groups.
struct Crowd {
    std::vector<BoxIndex::Item> colliders;
    BoxIndex index;
    std::set<std::size_t> untested;
    /// Those that `testedGroups` pairs it with.
    std::set<std::size_t> listed;
};

/// One for each group that a rule names, after one for all the rest.
std::vector<Crowd> crowdsOf(const PreparedScene& scene) {
    const Scene& rules = scene.scene();
    std::vector<Crowd> crowds(1);
    QHash<QString, std::size_t> numbers;
    const auto link = [&](const std::vector<GroupPair>& pairs, std::set<std::size_t> Crowd::*links) {
        for (const auto& [one, other] : pairs) {
            for (const QString& group : {one, other})
                if (!numbers.contains(group)) {
                    numbers.insert(group, crowds.size());
                    crowds.emplace_back();
                }
            (crowds[numbers[one]].*links).insert(numbers[other]);
            (crowds[numbers[other]].*links).insert(numbers[one]);
        }
    };
    link(rules.untestedGroups, &Crowd::untested);
    if (rules.testedGroups)
        link(*rules.testedGroups, &Crowd::listed);
    for (int index = 0; index < scene.rasters().size(); ++index)
        if (const Sprite& sprite = scene.scene().sprites[index]; sprite.isCollider())
            crowds[numbers.value(sprite.group)].colliders.push_back({scene.rasters()[index].reach(), index});
    for (Crowd& crowd : crowds)
        crowd.index = BoxIndex(std::move(crowd.colliders));
    return crowds;
}

// Crowds that are not tested are never searched, so a parked pool of bullets costs nothing.
std::vector<PairFinding> allPairs(const PreparedScene& scene, const Progress& progress) {
    const std::vector<Crowd> crowds = crowdsOf(scene);
    const int reach = pairReach(scene.settings().engine);
    std::vector<PairFinding> pairs;
    for (std::size_t first = 0; first < crowds.size(); ++first)
        for (std::size_t second = first; second < crowds.size(); ++second) {
            if (crowds[first].untested.contains(second) ||
                (scene.scene().testedGroups && !crowds[first].listed.contains(second)))
                continue;
            // Asking in the tree's own order keeps the nodes that neighbours share in the processor's cache.
            crowds[first].index.forEachMeeting(
                crowds[second].index.bounds().grown(reach), [&](const BoxIndex::Item& one) {
                    progress.check();
                    crowds[second].index.forEachMeeting(one.box.grown(reach), [&](const BoxIndex::Item& other) {
                        if (first != second || other.id > one.id)
                            addPair(pairs, one.id, other.id);
                    });
                });
        }
    std::ranges::sort(pairs, inSceneOrder);
    return pairs;
}

void testPairs(std::vector<PairFinding>& pairs, const PreparedScene& scene, const Progress& progress) {
    parallelFor(pairs.size(), progress, [&](std::size_t index) {
        PairFinding& pair = pairs[index];
        pair.result = judgePair(scene.rasters()[pair.a], scene.rasters()[pair.b], scene.settings(), progress);
    });
    std::erase_if(pairs, [](const PairFinding& pair) { return pair.result.place().empty(); });
}

std::vector<PairFinding> updatedPairs(const PreparedScene& scene, const Findings& earlier,
                                      const std::vector<int>& edited, const Progress& progress) {
    const auto isEdited = [&](int sprite) { return std::ranges::find(edited, sprite) != edited.end(); };
    std::vector<PairFinding> fresh;
    for (const int one : edited) {
        const Box box = scene.rasters()[one].reach().grown(pairReach(scene.settings().engine));
        for (int other = 0, count = scene.rasters().size(); other < count; ++other)
            if (box.meets(scene.rasters()[other].reach()) && (other > one || !isEdited(other)) &&
                scene.scene().testsPair(scene.scene().sprites[one], scene.scene().sprites[other]))
                addPair(fresh, one, other);
    }
    std::ranges::sort(fresh, inSceneOrder);
    testPairs(fresh, scene, progress);

    std::vector<PairFinding> pairs;
    pairs.reserve(earlier.pairs.size() + fresh.size());
    auto next = fresh.begin();
    for (const PairFinding& pair : earlier.pairs) {
        for (; next != fresh.end() && inSceneOrder(*next, pair); ++next)
            pairs.push_back(*next);
        if (!isEdited(pair.a) && !isEdited(pair.b))
            pairs.push_back(pair);
    }
    pairs.insert(pairs.end(), next, fresh.end());
    checkPairCount(pairs.size());
    return pairs;
}

std::vector<LineFinding> listLines(const PreparedScene& scene) {
    if (scene.scene().lineCount() > limits::lines)
        throw InputError({}, {},
                         "the scene has " + counted(scene.scene().lineCount(), "sight line") + ", and the limit is " +
                             grouped(limits::lines));
    std::vector<LineFinding> lines;
    for (const Line& line : scene.scene().allLines())
        lines.push_back({scene.object(line.from), scene.object(line.to)});
    return lines;
}

/// The boxes, old and new, of the obstacles among the edited sprites.
std::vector<Box> obstacleChanges(const PreparedScene& now, const PreparedScene& before,
                                 const std::vector<int>& edited) {
    std::vector<Box> boxes;
    for (const PreparedScene* scene : {&now, &before})
        for (const int sprite : edited)
            if (scene->scene().sprites[sprite].isObstacle())
                boxes.push_back(scene->rasters()[sprite].box());
    return boxes;
}

Judgement judge(const PreparedScene& scene, const Expectation& expectation, const Progress& progress) {
    if (expectation.reach)
        return {!frameBreaking(scene.scene().sprites[scene.spriteIndex(expectation.a)], *expectation.reach)};
    const ObjectRef a = scene.object(expectation.a);
    const ObjectRef b = scene.object(expectation.b);
    Judgement judgement;
    bool answer = false;
    if (expectation.question == Question::Touch) {
        const auto [earlier, later] = std::minmax({scene.spriteIndex(expectation.a), scene.spriteIndex(expectation.b)});
        PairResult result = judgePair(scene.rasters()[earlier], scene.rasters()[later], scene.settings(), progress);
        if (!scene.scene().testsPair(scene.scene().sprites[earlier], scene.scene().sprites[later]))
            result.unsampled = false;
        judgement = {.first = result.first, .area = result.area};
        answer = expectation.byGame ? result.game() : result.first.has_value();
    } else {
        const LineResult line = testLine(scene, lineBetween(scene, a, b));
        judgement = {.first = line.first};
        answer = !(expectation.byGame ? line.game() : line.exact());
    }
    judgement.holds =
        answer == expectation.answer && doubtAbout(scene, expectation.question, a, b, judgement.first).isEmpty();
    return judgement;
}

template <typename Finding>
Tally tallyOf(const std::vector<Finding>& findings) {
    Tally tally;
    for (const Finding& finding : findings) {
        const Verdict verdict = finding.result.verdict();
        ++(verdict == Verdict::Found     ? tally.found
           : verdict == Verdict::Missed  ? tally.missed
           : verdict == Verdict::Phantom ? tally.phantom
                                         : tally.clear);
    }
    return tally;
}

} // namespace

QString doubtAbout(const PreparedScene& scene, Question question, ObjectRef a, ObjectRef b,
                   std::optional<Point> first) {
    const auto isUnread = [&](int sprite) { return sprite >= 0 && scene.scene().sprites[sprite].loaded.failure; };
    int unread = isUnread(a.sprite()) ? a.index : isUnread(b.sprite()) ? b.index : -1;
    // Nobody knows how far unread art reaches, but it cannot clear a line that something else blocks.
    if (unread < 0 && question == Question::Sight && !first)
        unread = scene.unreadObstacle();
    return unread < 0 ? QString() : "the art of " + scene.idOf({true, unread}) + " could not be read";
}

Findings findAll(const PreparedScene& scene, const Progress& progress, const Findings* earlier) {
    const Scene& now = scene.scene();
    std::vector<int> edited;
    bool samePixels = earlier != nullptr && scene.sharesIdsWith(earlier->scene) &&
                      now.settings.effectiveThreshold() == earlier->scene.settings().effectiveThreshold();
    if (samePixels) {
        edited = now.sprites.differences(earlier->scene.scene().sprites);
        samePixels = edited.size() <= fewEdits;
    }
    const Scene* before = samePixels ? &earlier->scene.scene() : nullptr;
    const bool keepPairs = samePixels && before->settings.stride == now.settings.stride &&
                           before->settings.test == now.settings.test && before->hasGroupRulesOf(now);
    const bool keepLines = samePixels && before->settings.step == now.settings.step &&
                           before->settings.corners == now.settings.corners &&
                           before->settings.sight == now.settings.sight && before->lines == now.lines;

    Findings findings{scene};
    findings.lines = keepLines ? earlier->lines : listLines(scene);
    if (keepPairs) {
        findings.pairs = updatedPairs(scene, *earlier, edited, progress.stage(0, 0.5));
    } else {
        // The threshold and the stride move no box.
        const bool sameBoxes = earlier != nullptr && scene.sharesIdsWith(earlier->scene) &&
                               earlier->scene.scene().hasGroupRulesOf(now) &&
                               now.sprites.differences(earlier->scene.scene().sprites).empty();
        findings.pairs = sameBoxes ? earlier->pairs : allPairs(scene, progress);
        testPairs(findings.pairs, scene, progress.stage(0, 0.5));
    }

    const std::vector<Box> changes = keepLines ? obstacleChanges(scene, earlier->scene, edited) : std::vector<Box>();
    std::vector<LineFinding*> stale;
    for (LineFinding& finding : findings.lines) {
        const SightLine line = lineBetween(scene, finding.from, finding.to);
        if (!keepLines || line != finding.line ||
            std::ranges::any_of(changes, [&](const Box& box) { return box.meets(line.crop()); }))
            stale.push_back(&finding);
        finding.line = line;
    }
    parallelFor(stale.size(), progress.stage(0.5, 1),
                [&](std::size_t index) { stale[index]->result = testLine(scene, stale[index]->line); });

    for (const Expectation& expectation : now.expectations)
        findings.judgements.push_back(judge(scene, expectation, progress));
    return findings;
}

Tally Findings::pairTally() const {
    return tallyOf(pairs);
}

Tally Findings::lineTally() const {
    return tallyOf(lines);
}

int Findings::failedExpectations() const {
    return static_cast<int>(std::ranges::count(judgements, false, &Judgement::holds));
}

QString Findings::whyUndecided(int expectation) const {
    const Expectation& pin = scene.scene().expectations[expectation];
    return doubtAbout(scene, pin.question, scene.object(pin.a), scene.object(pin.b), judgements[expectation].first);
}

} // namespace hitscope
