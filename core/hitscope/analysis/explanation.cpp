#include <hitscope/analysis/explanation.h>

#include <hitscope/analysis/hitbox_sentences.h>
#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>

namespace hitscope {
namespace {

/// Why the scene's report leaves these two out whatever their pixels do; empty when it does not.
QString explainUntestedPair(const Scene& scene, const Sprite& a, const Sprite& b) {
    for (const Sprite* sprite : {&a, &b}) {
        if (!sprite->loaded.collision)
            return "The art of " + sprite->id + " could not be read.";
        if (!sprite->isCollider())
            return sprite->collides
                       ? "They are not tested, because the door " + inQuotes(sprite->id) +
                             " is open."
                       : "They are not tested, because Collides is off for " + sprite->id + '.';
    }
    if (scene.testsPair(a, b))
        return {};
    return "They are not tested, because their groups do not collide.";
}

/// Fills in `parting` for sprites that touch, or else `clearance`, and returns a sentence on it.
QString measureSeparation(Explanation& explanation, const PreparedScene& scene,
                          const PairFinding& pair, const Progress& progress) {
    const Raster& a = scene.rasters()[pair.a];
    const Raster b = scene.rasters()[pair.b].against(a);
    if (pair.result.first) {
        explanation.parting = parting(a, b, progress);
        if (!explanation.parting)
            return "They are too large, or overlap too deeply, to find the move that separates "
                   "them.";
        const auto& [move, normal] = *explanation.parting;
        return QString("Moving %1 by %2 separates them: %3 px, normal (%4, %5).")
            .arg(scene.objectId({true, pair.b}), pointText(move), decimal(toVec(move).length(), 1),
                 decimal(normal.x), decimal(normal.y));
    }
    try {
        explanation.clearance = clearance(a, b, progress);
    } catch (const InputError&) {
        return "Both are too large to measure the gap between them.";
    }
    if (!explanation.clearance)
        return "One of them has no solid pixel at this threshold.";
    const Clearance& gap = *explanation.clearance;
    const QString pixels =
        QString("The nearest solid pixels, %1 and %2,").arg(pointText(gap.ofA), pointText(gap.ofB));
    return pixels + (gap.distance == 0 ? " are adjacent."
                                       : " have a gap of " + decimal(gap.distance, 1) + " px.");
}

void addNote(Explanation& explanation, const QString& note) {
    if (!note.isEmpty())
        explanation.notes << note;
}

template <typename Found>
void noteApproximation(Explanation& explanation, const PreparedScene& scene, const Found& found,
                       Question question) {
    const std::optional<Verdict> smoothed = Findings{scene}.smoothedVerdict(found);
    explanation.smoothingDecides = smoothed.has_value();
    const QString why =
        smoothed ? smoothingReason(question, smoothed) : Findings{scene}.approximationOf(found);
    if (!why.isEmpty())
        explanation.notes << "Approximate: " + why + '.';
}

/// For two that touch only because GameMaker lays a sprite's frames over each other.
QString describeOtherFramesContact(const PreparedScene& scene, const PairFinding& pair) {
    for (const auto& [one, other] : {std::pair(pair.a, pair.b), std::pair(pair.b, pair.a)}) {
        Sprite alone = scene.scene().sprites[one];
        if (!pair.result.first ||
            alone.testedPicture(scene.settings().engine) == alone.loaded.collision)
            continue;
        alone.solid.maskPerFrame = true;
        if (!touches({alone, scene.settings(), scene.cache()}, scene.rasters()[other]))
            return "The current frame of " + alone.id +
                   " does not touch. GameMaker tests one mask combined from all its frames, unless "
                   "it has a mask per frame.";
    }
    return {};
}

} // namespace

PairFinding evaluatePair(const PreparedScene& scene, int one, int other, const Progress& progress) {
    const int a = std::min(one, other);
    const int b = std::max(one, other);
    return {
        a, b,
        testPairWithSettings(scene.rasters()[a], scene.rasters()[b], scene.settings(), progress)};
}

LineFinding evaluateLine(const PreparedScene& scene, ObjectRef from, ObjectRef to) {
    const SightLine line = lineBetween(scene, from, to);
    return {from, to, line, testLine(scene, line)};
}

Explanation explain(const PreparedScene& scene, const PairFinding& pair, const Progress& progress) {
    Explanation explanation{computeThresholdLimits(scene, pair, progress)};
    explanation.causes = findCauses(scene, pair, explanation.limits);
    addNote(explanation, explainUntestedPair(scene.scene(), scene.scene().sprites[pair.a],
                                             scene.scene().sprites[pair.b]));
    addNote(explanation, describeOtherFramesContact(scene, pair));
    for (const int sprite : {pair.a, pair.b})
        addNote(explanation, shapesNote(scene.scene().sprites[sprite], scene.settings()));
    for (const Cause& cause : explanation.causes)
        addNote(explanation, cause.sentence);
    const QString separation = measureSeparation(explanation, scene, pair, progress);
    addNote(explanation, separation);
    if (!pair.result.c.empty())
        addNote(explanation,
                thresholdSentence(explanation.limits, scene.settings().effectiveThreshold(),
                                  Question::Touch));
    noteApproximation(explanation, scene, pair, Question::Touch);
    // Of a tile layer, only the part near the other sprite says anything about this pair.
    for (const auto& [one, other] : {std::pair(pair.a, pair.b), std::pair(pair.b, pair.a)}) {
        const Raster& raster = scene.rasters()[one];
        const Point middle = scene.rasters()[other].box().centre();
        addToHistogram(explanation.histogram, raster,
                       raster.isOneChunk() ? raster.box()
                                           : Box::spanning(middle, middle).grown(512),
                       progress);
    }
    return explanation;
}

Explanation explain(const PreparedScene& scene, const LineFinding& line, const Progress& progress) {
    Explanation explanation{computeThresholdLimits(scene, line, progress), findCauses(scene, line)};
    for (const Cause& cause : explanation.causes)
        addNote(explanation, cause.sentence);
    addNote(explanation, thresholdSentence(explanation.limits,
                                           scene.settings().effectiveThreshold(), Question::Sight));
    noteApproximation(explanation, scene, line, Question::Sight);
    if (const auto first = line.result.first)
        addToHistogram(explanation.histogram, scene.obstacle(line.result.blocker),
                       Box::spanning(*first, *first).grown(256), progress);
    return explanation;
}

} // namespace hitscope
