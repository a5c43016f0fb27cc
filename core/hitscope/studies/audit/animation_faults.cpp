#include <hitscope/studies/audit/animation_faults.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/base/phrases.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/pixel/mask.h>
#include <hitscope/scene/words.h>

#include <numeric>

namespace hitscope {
namespace {

/// Pixel art often bobs by one pixel on purpose.
constexpr int minJitterPixels = 2;
/// How many frames on each side are used to tell how much the animation moves anyway.
constexpr std::size_t comparedFramesPerSide = 6;

Point anchorOrOrigin(const FrameMeasures& frame) {
    return frame.anchor.value_or(Point());
}

Vec2 centroidFromAnchor(const FrameMeasures& frame) {
    return frame.middle - toVec(anchorOrOrigin(frame));
}

int bottomFromAnchor(const FrameMeasures& frame) {
    return frame.bounds.bottom() - anchorOrOrigin(frame).y;
}

/// Without pivots, only the game knows how it aligns frames of different sizes.
bool canCompare(const FrameMeasures& a, const FrameMeasures& b) {
    return a.area > 0 && b.area > 0 && (a.size == b.size || (a.anchor && b.anchor)) &&
           a.area < 1.4 * static_cast<double>(b.area) && b.area < 1.4 * static_cast<double>(a.area);
}

/// The other frames round `index`, from the next one on, as the animation loops.
std::vector<const FrameMeasures*> collectNearbyFrames(const std::vector<FrameMeasures>& frames,
                                                      std::size_t index) {
    std::vector<const FrameMeasures*> others;
    for (std::size_t step = 1; step < frames.size(); ++step) {
        if (step > comparedFramesPerSide)
            step = std::max(step, frames.size() - comparedFramesPerSide);
        others.push_back(&frames[(index + step) % frames.size()]);
    }
    return others;
}

/// The offset of the frame's centroid from the midpoint of its neighbours'; nothing when it is
/// small, or other frames move as much.
std::optional<Point> estimateJitterOffset(const FrameMeasures& frame,
                                          const std::vector<const FrameMeasures*>& others) {
    const FrameMeasures& next = *others.front();
    const FrameMeasures& before = *others.back();
    if (!canCompare(frame, next) || !canCompare(frame, before))
        return std::nullopt;
    const Vec2 between = (centroidFromAnchor(before) + centroidFromAnchor(next)) * 0.5;
    const Vec2 offset = centroidFromAnchor(frame) - between;
    if (offset.length() < minJitterPixels - 0.5 ||
        offset.length() < 2 * (centroidFromAnchor(before) - centroidFromAnchor(next)).length())
        return std::nullopt;
    // One other frame may be off too, but only for a large offset: a walk cycle has two small
    // rises.
    const bool allowsOneOutlier =
        others.size() >= 6 && offset.length() >= std::max(4.0, frame.bounds.height / 12.0);
    const auto isSimilarlyOffset = [&](const FrameMeasures* other) {
        return canCompare(frame, *other) &&
               1.5 * (centroidFromAnchor(*other) - between).length() > offset.length();
    };
    if (std::ranges::count_if(others, isSimilarlyOffset) > (allowsOneOutlier ? 1 : 0))
        return std::nullopt;
    return Point{qRound(offset.x), qRound(offset.y)};
}

/// Whether the whole figure is off the ground line that all the others stand on.
bool isLifted(const FrameMeasures& frame, const std::vector<const FrameMeasures*>& others,
              Point jump) {
    const int ground = bottomFromAnchor(*others.front());
    const int lift = bottomFromAnchor(frame) - ground;
    return others.size() >= 3 && std::abs(lift) >= std::max(3, frame.bounds.height / 24) &&
           std::abs(jump.y - lift) * 2 <= std::abs(lift) &&
           std::ranges::all_of(others, [&](const FrameMeasures* other) {
               return std::abs(bottomFromAnchor(*other) - ground) <= 1;
           });
}

/// The side of one pixel of pixel art that was enlarged; otherwise 1.
int measureArtScale(const Bitmap& body) {
    QSet<int> widths;
    RunRegions(body, true, true).forEachRun(body.box(), [&](const Box& run, int) {
        widths << run.width;
    });
    // A plain block has one width, which says nothing.
    return widths.size() < 4 ? 1
                             : std::accumulate(widths.begin(), widths.end(), 0, std::gcd<int, int>);
}

ArtFault makeJitterFault(const FrameMeasures& frame, Point jump, Box probe, int scale) {
    const auto describeAxis = [](int by, const char* more, const char* less) {
        if (by == 0)
            return QStringList();
        const char* direction = by > 0 ? more : less;
        return QStringList(QString("%1 px %2").arg(std::abs(by)).arg(direction));
    };
    const auto describeMove = [&](Point by) {
        return listed(describeAxis(by.x, "right", "left") + describeAxis(by.y, "down", "up"));
    };
    // A lean or a step moves a figure this far too.
    const bool isSlight = std::max(std::abs(jump.x), std::abs(jump.y)) <= minJitterPixels * scale;
    return {.kind = ArtFaultKind::Jitter,
            .severity = isSlight ? Severity::Note : Severity::Warning,
            .at = frame.bounds,
            .sentence = QString("Its %1 %2 against the frames before and after it.")
                            .arg(jump.x == 0 ? "feet jump" : "body jumps", describeMove(jump)),
            .suggestedFix = frame.anchor ? "Move its pivot " + describeMove(jump) +
                                               ", or its art the other way."
                                         : "Move its art " + describeMove(-jump) + '.',
            .figures = {{"jump", jump}},
            .probe = probe,
            .harm = toVec(jump).length() / std::max(frame.bounds.width, frame.bounds.height)};
}

} // namespace

Bitmap extractBodyMask(const QImage& frame) {
    const Bitmap seen = solidBits(frame, maxInvisibleAlpha + 1);
    const RunRegions parts(seen, true, true);
    const std::int64_t maxSpeckArea = std::min<std::int64_t>(seen.count() / 12, 9);
    Bitmap body = seen;
    parts.forEachRun(seen.box(), [&](const Box& run, int region) {
        if (parts.regions()[region].area <= maxSpeckArea)
            body.fill(run, false);
    });
    return body;
}

FrameMeasures measureFrame(const Bitmap& body, std::optional<Vec2> pivot) {
    FrameMeasures measures{
        .size = {body.width(), body.height()}, .bounds = body.bounds(), .area = body.count()};
    if (pivot)
        measures.anchor = Point{qRound(pivot->x), qRound(pivot->y)};
    const RunRegions pieces(body, true, true);
    for (const RunRegions::Region& piece : pieces.regions())
        measures.largestPiece = std::max(measures.largestPiece, piece.area);
    pieces.forEachRun(body.box(), [&](const Box& run, int /*region*/) {
        const double weight = static_cast<double>(run.area()) / static_cast<double>(measures.area);
        measures.middle =
            measures.middle + Vec2{run.x + run.width / 2.0, run.y + run.height / 2.0} * weight;
    });
    return measures;
}

std::bitset<3> collectHitboxRoles(const Hitboxes& shapes) {
    std::bitset<3> roles;
    for (const Hitbox& hitbox : shapes)
        if (hitbox.role != HitboxRole::Sensor)
            roles.set(static_cast<std::size_t>(hitbox.role));
    return roles;
}

std::vector<FrameFault> findJitterFaults(const std::vector<FrameMeasures>& frames,
                                         const std::function<Bitmap(std::size_t)>& loadBody) {
    std::vector<FrameFault> faults;
    for (std::size_t index = 0; frames.size() >= 3 && index < frames.size(); ++index) {
        const FrameMeasures& frame = frames[index];
        const std::vector<const FrameMeasures*> others = collectNearbyFrames(frames, index);
        const std::optional<Point> suspected = estimateJitterOffset(frame, others);
        if (!suspected)
            continue;
        const auto alignWithFrame = [&](const FrameMeasures* other) {
            return cropped(loadBody(other - frames.data()),
                           Box{0, 0, frame.size.x, frame.size.y}.moved(anchorOrOrigin(*other) -
                                                                       anchorOrOrigin(frame)));
        };
        const Bitmap own = loadBody(index);
        Bitmap around = alignWithFrame(others.back());
        const Bitmap after = alignWithFrame(others.front());
        const std::array masks{Mask(own), Mask(around), Mask(after)};
        // A change of pose shifts the centroid too, but only a displaced frame matches its
        // neighbours much better when it is shifted back. This counts the pixels that differ from
        // them.
        const auto countMismatch = [&](Point jump) {
            const auto total = 2 * frame.area + others.back()->area + others.front()->area;
            const auto shared =
                overlapArea(masks[0], masks[1], jump) + overlapArea(masks[0], masks[2], jump);
            return total - 2 * shared;
        };
        Point jump = *suspected;
        for (int dy = -2; dy <= 2; ++dy) {
            for (int dx = -2; dx <= 2; ++dx) {
                const Point tried = *suspected + Point{dx, dy};
                if (countMismatch(tried) < countMismatch(jump))
                    jump = tried;
            }
        }
        const bool matchesWhenShifted =
            std::max(std::abs(jump.x), std::abs(jump.y)) >= minJitterPixels &&
            countMismatch(jump) * 2 <= countMismatch({}) && countMismatch(jump) <= frame.area;
        if (!matchesWhenShifted)
            jump = {0, bottomFromAnchor(frame) - bottomFromAnchor(*others.front())};
        // The lowest pixels may belong to a weapon and not the feet. Shifting the frame then makes
        // the match worse.
        if (!matchesWhenShifted &&
            (!isLifted(frame, others, *suspected) || countMismatch(jump) > countMismatch({})))
            continue;
        around.draw(after, {});
        Bitmap alone = own;
        subtractBitmap(alone, around);
        faults.push_back({index, makeJitterFault(frame, jump, findProbeBox(alone, around),
                                                 measureArtScale(own))});
    }
    return faults;
}

std::vector<FrameFault> findMissingShapeFaults(const std::vector<FrameMeasures>& frames) {
    std::vector<FrameFault> faults;
    std::vector<bool> isListed(frames.size());
    for (const HitboxRole role : {HitboxRole::Body, HitboxRole::Hurt, HitboxRole::Hit}) {
        const auto hasRole = [&](const FrameMeasures& frame) {
            return frame.roles && frame.roles->test(static_cast<std::size_t>(role));
        };
        const auto framesWithRole =
            static_cast<std::size_t>(std::ranges::count_if(frames, hasRole));
        for (std::size_t index = 0; index < frames.size(); ++index) {
            const FrameMeasures& frame = frames[index];
            const bool isInner = index > 0 && index + 1 < frames.size();
            // An attack starts and ends within its animation, and several frames without a hurt
            // shape are a dodge. So only a single frame without the role is a fault.
            const bool isGap = isInner ? hasRole(frames[index - 1]) && hasRole(frames[index + 1])
                                       : role != HitboxRole::Hit && framesWithRole >= 2 &&
                                             framesWithRole + 1 == frames.size();
            if (hasRole(frame) || frame.area == 0 || !isGap || isListed[index])
                continue;
            isListed[index] = true;
            constexpr std::array lacks{"body shape, so things pass through it",
                                       "hit shape, so the attack is interrupted",
                                       "hurt shape, so attacks pass through it"};
            faults.push_back(
                {index,
                 {.kind = ArtFaultKind::Hitbox,
                  .severity = role == HitboxRole::Hit ? Severity::Note : Severity::Warning,
                  .at = frame.bounds,
                  .sentence =
                      QString("Unlike the frames around it, it has no %1 for this one frame.")
                          .arg(lacks[static_cast<std::size_t>(role)]),
                  .suggestedFix = "Copy the shapes of the frame before or after it.",
                  .figures = {{"lacks", roleWords()[static_cast<int>(role)]}},
                  .probe =
                      frame.bounds.grown(-std::min(frame.bounds.width, frame.bounds.height) / 4),
                  .harm = 1}});
        }
    }
    return faults;
}

} // namespace hitscope
