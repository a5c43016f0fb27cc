#include <hitscope/studies/audit/animation_faults.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/base/phrases.h>
#include <hitscope/pixel/bit_algebra.h>
#include <hitscope/pixel/mask.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

/// A bob of one pixel is how pixel art breathes.
constexpr int leastJump = 2;
/// How many frames on each side show how restless an animation is anyway.
constexpr std::size_t steadyFrames = 6;

Point anchorOf(const FrameMeasures& frame) {
    return frame.anchor.value_or(Point());
}

Vec2 middleOf(const FrameMeasures& frame) {
    return frame.middle - toVec(anchorOf(frame));
}

int feetOf(const FrameMeasures& frame) {
    return frame.bounds.bottom() - anchorOf(frame).y;
}

/// Without pivots, only the game knows how it aligns frames of different sizes.
bool canCompare(const FrameMeasures& a, const FrameMeasures& b) {
    return a.area > 0 && b.area > 0 && (a.size == b.size || (a.anchor && b.anchor)) &&
           a.area < 1.4 * static_cast<double>(b.area) && b.area < 1.4 * static_cast<double>(a.area);
}

/// The other frames round `index`, from the next one on, as the animation loops.
std::vector<const FrameMeasures*> othersRound(const std::vector<FrameMeasures>& frames,
                                              std::size_t index) {
    std::vector<const FrameMeasures*> others;
    for (std::size_t step = 1; step < frames.size(); ++step) {
        if (step > steadyFrames)
            step = std::max(step, frames.size() - steadyFrames);
        others.push_back(&frames[(index + step) % frames.size()]);
    }
    return others;
}

/// How far the frame is out of line, by its measures alone; nothing when the others are as
/// restless.
std::optional<Point> suspectedJump(const FrameMeasures& frame,
                                   const std::vector<const FrameMeasures*>& others) {
    const FrameMeasures& next = *others.front();
    const FrameMeasures& before = *others.back();
    if (!canCompare(frame, next) || !canCompare(frame, before))
        return std::nullopt;
    const Vec2 between = (middleOf(before) + middleOf(next)) * 0.5;
    const Vec2 off = middleOf(frame) - between;
    if (off.length() < leastJump - 0.5 ||
        off.length() < 2 * (middleOf(before) - middleOf(next)).length())
        return std::nullopt;
    // A walk may well rise twice, but only by a little.
    const bool mayHaveTwin =
        others.size() >= 6 && off.length() >= std::max(4.0, frame.bounds.height / 12.0);
    const auto isRestless = [&](const FrameMeasures* other) {
        return canCompare(frame, *other) &&
               1.5 * (middleOf(*other) - between).length() > off.length();
    };
    if (std::ranges::count_if(others, isRestless) > (mayHaveTwin ? 1 : 0))
        return std::nullopt;
    return Point{qRound(off.x), qRound(off.y)};
}

/// Whether the whole figure is off the ground line that all the others stand on.
bool isLifted(const FrameMeasures& frame, const std::vector<const FrameMeasures*>& others,
              Point jump) {
    const int ground = feetOf(*others.front());
    const int lift = feetOf(frame) - ground;
    return others.size() >= 3 && std::abs(lift) >= std::max(3, frame.bounds.height / 24) &&
           std::abs(jump.y - lift) * 2 <= std::abs(lift) &&
           std::ranges::all_of(others, [&](const FrameMeasures* other) {
               return std::abs(feetOf(*other) - ground) <= 1;
           });
}

ArtFault jitterFault(const FrameMeasures& frame, Point jump, Box probe) {
    const auto words = [](int by, const char* more, const char* less) {
        return by == 0
                   ? QStringList()
                   : QStringList(QString("%1 px %2").arg(std::abs(by)).arg(by > 0 ? more : less));
    };
    const auto way = [&](Point by) {
        return listed(words(by.x, "right", "left") + words(by.y, "down", "up"));
    };
    return {.kind = ArtFaultKind::Jitter,
            .at = frame.bounds,
            .sentence = QString("Its %1 %2 against the frames before and after it.")
                            .arg(jump.x == 0 ? "feet jump" : "body jumps", way(jump)),
            .mend = frame.anchor ? "Move its pivot " + way(jump) + ", or its art the other way."
                                 : "Move its art " + way(-jump) + '.',
            .figures = {{"jump", jump}},
            .probe = probe,
            .harm = toVec(jump).length() / std::max(frame.bounds.width, frame.bounds.height)};
}

} // namespace

Bitmap bodyBits(const QImage& frame) {
    const Bitmap seen = solidBits(frame, unseenAlpha + 1);
    const RunRegions parts(seen, true, true);
    const std::int64_t least = std::min<std::int64_t>(seen.count() / 12, 9);
    Bitmap body = seen;
    parts.forEachRun(seen.box(), [&](const Box& run, int region) {
        if (parts.regions()[region].area <= least)
            body.fill(run, false);
    });
    return body;
}

FrameMeasures measuresOf(const Bitmap& body, std::optional<Vec2> pivot) {
    FrameMeasures measures{
        .size = {body.width(), body.height()}, .bounds = body.bounds(), .area = body.count()};
    if (pivot)
        measures.anchor = Point{qRound(pivot->x), qRound(pivot->y)};
    RunRegions(body, true, true).forEachRun(body.box(), [&](const Box& run, int /*region*/) {
        const double weight = static_cast<double>(run.area()) / static_cast<double>(measures.area);
        measures.middle =
            measures.middle + Vec2{run.x + run.width / 2.0, run.y + run.height / 2.0} * weight;
    });
    return measures;
}

std::bitset<3> rolesAmong(const Hitboxes& shapes) {
    std::bitset<3> roles;
    for (const Hitbox& hitbox : shapes)
        roles.set(static_cast<std::size_t>(hitbox.role));
    return roles;
}

std::vector<FrameFault> jitterFaults(const std::vector<FrameMeasures>& frames,
                                     const std::function<Bitmap(std::size_t)>& bodyOf) {
    std::vector<FrameFault> faults;
    for (std::size_t index = 0; frames.size() >= 3 && index < frames.size(); ++index) {
        const FrameMeasures& frame = frames[index];
        const std::vector<const FrameMeasures*> others = othersRound(frames, index);
        const std::optional<Point> suspected = suspectedJump(frame, others);
        if (!suspected)
            continue;
        const auto laidOver = [&](const FrameMeasures* other) {
            return cropped(
                bodyOf(other - frames.data()),
                Box{0, 0, frame.size.x, frame.size.y}.moved(anchorOf(*other) - anchorOf(frame)));
        };
        const Bitmap own = bodyOf(index);
        Bitmap around = laidOver(others.back());
        const Bitmap after = laidOver(others.front());
        const std::array masks{Mask(own), Mask(around), Mask(after)};
        // A change of pose shifts the middle too, but only a frame that was moved fits much better
        // when moved back.
        const auto misfit = [&](Point jump) {
            return 2 * frame.area + others.back()->area + others.front()->area -
                   2 * (overlapArea(masks[0], masks[1], jump) +
                        overlapArea(masks[0], masks[2], jump));
        };
        Point jump = *suspected;
        for (int near = 0; near < 25; ++near)
            if (const Point tried = *suspected + Point{near % 5 - 2, near / 5 - 2};
                misfit(tried) < misfit(jump))
                jump = tried;
        const bool fitsBack = std::max(std::abs(jump.x), std::abs(jump.y)) >= leastJump &&
                              misfit(jump) * 2 <= misfit({}) && misfit(jump) <= frame.area;
        if (!fitsBack)
            jump = {0, feetOf(frame) - feetOf(*others.front())};
        // The lowest pixels may be a spear's butt, and then moving the frame would only make it fit
        // worse.
        if (!fitsBack && (!isLifted(frame, others, *suspected) || misfit(jump) > misfit({})))
            continue;
        around.draw(after, {});
        Bitmap alone = own;
        takeAway(alone, around);
        faults.push_back({index, jitterFault(frame, jump, probeOn(alone, around))});
    }
    return faults;
}

std::vector<FrameFault> missingShapeFaults(const std::vector<FrameMeasures>& frames) {
    std::vector<FrameFault> faults;
    std::vector<bool> isListed(frames.size());
    for (const HitboxRole role : {HitboxRole::Body, HitboxRole::Hurt, HitboxRole::Hit}) {
        const auto has = [&](const FrameMeasures& frame) {
            return frame.roles && frame.roles->test(static_cast<std::size_t>(role));
        };
        const auto having = static_cast<std::size_t>(std::ranges::count_if(frames, has));
        for (std::size_t index = 0; index < frames.size(); ++index) {
            const FrameMeasures& frame = frames[index];
            const bool isInner = index > 0 && index + 1 < frames.size();
            // A blow begins and ends within its animation, and a run of frames without a hurt shape
            // is a dodge.
            const bool isGap =
                isInner ? has(frames[index - 1]) && has(frames[index + 1])
                        : role != HitboxRole::Hit && having >= 2 && having + 1 == frames.size();
            if (has(frame) || frame.area == 0 || !isGap || isListed[index])
                continue;
            isListed[index] = true;
            constexpr std::array lacks{"body shape, so things pass through it",
                                       "hit shape, so the blow pauses",
                                       "hurt shape, so blows pass through it"};
            faults.push_back(
                {index,
                 {.kind = ArtFaultKind::Hitbox,
                  .severity = role == HitboxRole::Hit ? Severity::Note : Severity::Warning,
                  .at = frame.bounds,
                  .sentence =
                      QString("Unlike the frames round it, it has no %1 for this one frame.")
                          .arg(lacks[static_cast<std::size_t>(role)]),
                  .mend = "Copy the shapes of the frame before or after it.",
                  .figures = {{"lacks", roleWords()[static_cast<int>(role)]}},
                  .probe =
                      frame.bounds.grown(-std::min(frame.bounds.width, frame.bounds.height) / 4),
                  .harm = 1}});
        }
    }
    return faults;
}

} // namespace hitscope
