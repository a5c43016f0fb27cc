#include <hitscope/analysis/hitbox_sentences.h>

#include <hitscope/base/phrases.h>
#include <hitscope/collision/hitboxes.h>

namespace hitscope {
namespace {

QString describeShortfall(const std::optional<double>& gap) {
    if (!gap)
        return {};
    return *gap == 0 ? ", with the art only side by side"
                     : ", " + decimal(*gap, 1) + " px short of the art";
}

/// Names that count up by one read as a range.
QString describePinnedFrames(const QStringList& frames) {
    bool isRange = frames.size() > 2;
    for (qsizetype index = 0; index < frames.size(); ++index)
        isRange = isRange && frames[index] == QString::number(frames.front().toLongLong() + index);
    return isRange ? frames.front() + " to " + frames.back() : listed(frames);
}

} // namespace

std::array<QStringList, 2> listMeetingShapeTitles(const Raster& a, const Raster& b) {
    const PlacedHitboxes hitboxesA = placeRasterHitboxes(a);
    const PlacedHitboxes hitboxesB = placeRasterHitboxes(b.against(a));
    std::array<QStringList, 2> titles;
    for (const ShapePair pair : findOverlappingShapePairs(hitboxesA, hitboxesB)) {
        titles[0] << pair.a->title();
        titles[1] << pair.b->title();
    }
    return titles;
}

QString meetingPhrase(const QStringList& ids, const Raster& a, const Raster& b, Vec2 glide) {
    const PlacedHitboxes hitboxesA = placeRasterHitboxes(a);
    const PlacedHitboxes hitboxesB = shifted(placeRasterHitboxes(b.against(a)), glide);
    const std::vector<ShapePair> pairs = findOverlappingShapePairs(hitboxesA, hitboxesB);
    if (pairs.empty())
        return {};
    QStringList both{pairs.front().a->phrase(ids[0]), pairs.front().b->phrase(ids[1])};
    if (pairs.front().b->role() == HitboxRole::Hit)
        both.swapItemsAt(0, 1);
    QString phrase = both.join(" meets ");
    if (pairs.size() > 1)
        phrase += " (one of " + grouped(std::ssize(pairs)) + " pairs of shapes)";
    return phrase;
}

QString hitboxSentence(const QStringList& ids, const Raster& a, const Raster& b,
                       const PairResult& result) {
    const QString both = ids.join(" and ");
    const QString touch = " touch by " + grouped(result.area) + " px";
    switch (result.verdict()) {
    case Verdict::Found:
        return "The game sees a hit: " + meetingPhrase(ids, a, b) + ", and their pixels" + touch +
               '.';
    case Verdict::Phantom:
        return "The game sees a hit, yet " + both + " do not touch: " + meetingPhrase(ids, a, b) +
               describeShortfall(result.gap) + '.';
    case Verdict::Missed:
        return "The game sees no hit, yet " + both + touch +
               (listTestedShapePairs(placeRasterHitboxes(a), placeRasterHitboxes(b)).empty()
                    ? ": they have no shapes that are tested against each other."
                    : ": no shapes that it tests meet.");
    case Verdict::Clear:
        break;
    }
    return "The game sees no hit, and " + both + " do not touch: neither shapes nor pixels meet.";
}

QString shapesNote(const Sprite& sprite, const Settings& settings) {
    const auto shapes = sprite.shapes();
    if (settings.test != PairTest::Hitboxes)
        return shapes ? sprite.id + " has hitboxes, which count only when the game tests hitboxes."
                      : QString();
    if (!shapes)
        return sprite.loaded.picture ? sprite.id + " has no shapes, so its box is its body."
                                     : QString();
    return shapes->empty()
               ? sprite.id + " has no shape on this frame, so it neither hits nor is hit."
               : QString();
}

QString areaPhrase(double area, const Coverage& coverage) {
    const QString number = area < 999.95 ? decimal(area, 1) : grouped(std::llround(area));
    QString phrase = number + " px²";
    if (coverage.solid > 0)
        phrase += " (" + decimal(100 * area / coverage.solid, 1) + "%)";
    return phrase;
}

QString reachPhrase(double pixels, Side toward) {
    constexpr std::array directions{" px to the right", " px to the left", " px up", " px down"};
    return decimal(pixels) + directions[static_cast<std::size_t>(toward)];
}

QString reachPinPhrase(const QString& id, const ReachPin& pin) {
    const QString where =
        (pin.frames.size() > 1 ? " on frames " : " on frame ") + describePinnedFrames(pin.frames);
    return id + " should reach " + reachPhrase(pin.pixels, pin.toward) +
           (pin.frames.isEmpty() ? QString() : where);
}

QString reachPinSentence(const Sprite& sprite, const ReachPin& pin) {
    const QString expected = reachPinPhrase(sprite.id, pin);
    const std::optional<QString> frame = findFrameFailingPin(sprite, pin);
    if (!frame)
        return expected + '.';
    const QString where = frame->isEmpty() ? QString() : " on " + inQuotes(*frame);
    const std::optional<FrameReach> reach = measureFrameReach(sprite, *frame, pin.toward);
    return expected +
           (reach ? ", but it reaches " + decimal(reach->pixels) + " px"
                  : ", but it has no hit shape") +
           where + '.';
}

} // namespace hitscope
