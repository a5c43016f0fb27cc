#include <hitscope/analysis/hitbox_sentences.h>

#include <hitscope/base/phrases.h>

namespace hitscope {
namespace {

/// Names that count up by one read as a range.
QString describePinnedFrames(const QStringList& frames) {
    bool isRange = frames.size() > 2;
    for (qsizetype index = 0; index < frames.size(); ++index)
        isRange = isRange && frames[index] == QString::number(frames.front().toLongLong() + index);
    return isRange ? frames.front() + " to " + frames.back() : listed(frames);
}

} // namespace

QString shapesNote(const Sprite& sprite, const Settings& settings) {
    const auto shapes = sprite.shapes();
    if (settings.test != PairTest::Hitboxes)
        return shapes ? "The hitboxes of " + sprite.id +
                            " apply only when the collision test is Hitboxes."
                      : QString();
    if (!shapes) {
        const bool usesBox =
            sprite.loaded.picture &&
            chooseColliderGeometry(sprite, settings).kind == ColliderGeometry::Kind::Box;
        return usesBox ? "There are no shapes on " + sprite.id + ", so its bounding box is used."
                       : QString();
    }
    if (!sprite.sheet()->hasShapes())
        return "The file of " + sprite.id +
               " has no enabled collision shape, so nothing collides with it.";
    return shapes->empty()
               ? "This frame of " + sprite.id + " has no shapes, so it cannot hit or be hit."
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
