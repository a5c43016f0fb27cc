#include <hitscope/analysis/cover_sentences.h>

#include <hitscope/scene/words.h>

namespace hitscope {

QString describeVisibleShare(const VisibleShare& share) {
    const int percent = qRound(100 * share.visible());
    if (percent == 0 && share.seen > 0)
        return "under 1%";
    return percent == 100 && share.seen < share.total ? "over 99%" : QString::number(percent) + '%';
}

QString describeCover(Cover cover) {
    return (cover == Cover::None ? "no" : coverWords()[static_cast<int>(cover)]) + " cover";
}

QString coverSentence(const QString& target, const LineResult& result) {
    if (!result.share || result.share->seen == (result.game() ? 0 : result.share->total))
        return {};
    const VisibleShare& share = *result.share;
    if (share.seen == 0)
        return "None of " + target + " is visible.";
    QString start = "Of " + target + ", ";
    if (result.game() && share.cover() < Cover::ThreeQuarters)
        start = "Yet much of " + target + " shows: ";
    else if (!result.game() && share.cover() >= Cover::Half)
        start = "Yet little of " + target + " shows: ";
    return start + describeVisibleShare(share) + " is visible, which is " +
           describeCover(share.cover()) + '.';
}

QString anyPixelSentence(const QString& viewer, const QString& target, const VisibleShare& share) {
    if (share.seen == 0)
        return QString("The game hides %2 from %1: none of it is visible.").arg(viewer, target);
    return QString("The game lets %1 see %2: %3 of it is visible, which is %4.")
        .arg(viewer, target, describeVisibleShare(share), describeCover(share.cover()));
}

QString coverPinPhrase(const Expectation& pin) {
    return pin.b + " should have " + describeCover(*pin.cover) + " from " + pin.a;
}

QString failedCoverPinSentence(const PreparedScene& scene, const Expectation& pin) {
    const std::optional<VisibleShare> share =
        testLine(scene, lineBetween(scene, scene.object(pin.a), scene.object(pin.b))).share;
    if (!share)
        return coverPinPhrase(pin) + ", but it has no size.";
    return coverPinPhrase(pin) + ", but now it has " + describeCover(share->cover()) + ", with " +
           describeVisibleShare(*share) + " visible.";
}

} // namespace hitscope
