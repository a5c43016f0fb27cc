#include <hitscope/studies/record/draw_tracker.h>

#include <hitscope/formats/name_words.h>

namespace hitscope {
namespace {

/// In pixels, for an object whose speed is not yet known.
constexpr double longestFirstMove = 128;

/// Numbered files are frames of one kind. A cell of a sheet, or a picture with no name, is a kind
/// of its own until an object is seen to change to it.
QString nameKindOfLook(const LoggedLook& look, const RecordedArt& art) {
    static const QRegularExpression frameNumber(R"([ _.-]*\d+$)");
    const LookPart& part = look.parts.front();
    const Box source = art.findSource(part);
    QString name = look.kind.isEmpty() ? "picture " + QString::number(part.picture)
                                       : QString(look.kind).remove(frameNumber);
    if (source != art.findSource({part.picture}))
        name += QString(" %1 %2").arg(source.x).arg(source.y);
    return name;
}

} // namespace

void DrawTracker::Draw::move(Vec2 by) {
    row.toWorld.shift = row.toWorld.shift + by;
    topLeft = topLeft + by;
    centre = centre + by;
}

DrawTracker::Draw DrawTracker::describeDraw(const LoggedRow& row, const RecordedArt& art) {
    const LoggedLook& look = art.findLook(row.look);
    if (!families_.contains(row.look))
        families_.insert(row.look, splitNameIntoWords(look.kind).section(' ', 0, 0));
    const LookPart& part = look.parts.front();
    const Affine toWorld = row.toWorld * part.toObject;
    const Box source = art.findSource(part);
    const Vec2 centre = toWorld({source.width / 2.0, source.height / 2.0});
    return {row,
            families_.value(row.look),
            toWorld.shift,
            centre,
            2 * (centre - toWorld.shift).length(),
            part.toObject.shift};
}

std::vector<DrawTracker::Draw> DrawTracker::continueObjects(std::vector<Draw>& draws) {
    const auto nextX = [](const Draw& draw) { return draw.nextCentre().x; };
    std::ranges::sort(before_, {}, nextX);
    double widestReach = longestFirstMove;
    const auto findReach = [](const Draw& old) {
        return old.velocity ? old.velocity->length() + std::clamp(old.size, 16.0, longestFirstMove)
                            : longestFirstMove;
    };
    for (const Draw& old : before_)
        widestReach = std::max(widestReach, findReach(old));

    // Each is whether the kind is another, the distance, and the two indices.
    std::vector<std::tuple<bool, double, std::size_t, std::size_t>> candidates;
    for (std::size_t index = 0; index < draws.size(); ++index) {
        const Draw& draw = draws[index];
        const QString kind = kinds_.value(draw.row.look);
        auto old = std::ranges::lower_bound(before_, draw.centre.x - widestReach, {}, nextX);
        for (; old != before_.end() && nextX(*old) <= draw.centre.x + widestReach; ++old) {
            const double distance = (old->nextCentre() - draw.centre).length();
            if (distance > findReach(*old) || old->family != draw.family)
                continue;
            const bool isSameKind = old->row.look == draw.row.look || old->row.kind == kind;
            const auto [smaller, larger] = std::minmax(old->size, draw.size);
            if (isSameKind || (distance <= smaller / 2 && larger <= 2 * smaller))
                candidates.emplace_back(!isSameKind, distance, index, old - before_.begin());
        }
    }
    std::ranges::sort(candidates);
    for (const auto& [isOtherKind, distance, index, oldIndex] : candidates) {
        Draw& draw = draws[index];
        Draw& old = before_[oldIndex];
        if (draw.row.object != 0 || old.row.object == 0)
            continue;
        draw.row.object = std::exchange(old.row.object, 0);
        draw.row.kind = old.row.kind;
        draw.row.isTeleported = draw.pivot != old.pivot;
        draw.velocity = draw.centre - old.centre;
    }
    std::erase_if(before_, [](const Draw& old) { return old.row.object == 0; });
    return std::exchange(before_, {});
}

int DrawTracker::findObjectAt(Vec2 place, int other, std::vector<Draw>& draws,
                              std::vector<Draw>& gone) {
    const auto findOffset = [&](const Draw& draw) {
        const std::array offsets{place - draw.topLeft, place - draw.centre,
                                 place - draw.row.toWorld.shift};
        return std::ranges::min(offsets, {}, &Vec2::length);
    };
    const auto findNearest = [&](std::vector<Draw>& list) {
        auto nearest = list.end();
        for (auto draw = list.begin(); draw != list.end(); ++draw) {
            const double distance = findOffset(*draw).length();
            const bool isNearer =
                nearest == list.end() || distance <= findOffset(*nearest).length();
            if (draw->row.object != other && distance <= draw->size && isNearer)
                nearest = draw;
        }
        return nearest;
    };
    const auto drawn = findNearest(draws);
    const auto removed = findNearest(gone);
    // A removed object is only near where it was heading, while a drawn one is at its very place.
    const bool isDrawn = drawn != draws.end() && findOffset(*drawn).length() < 1;
    if (isDrawn || removed == gone.end())
        return drawn != draws.end() ? drawn->row.object : 0;
    removed->move(findOffset(*removed));
    removed->row.isTeleported = false;
    draws.push_back(*removed);
    gone.erase(removed);
    return draws.back().row.object;
}

void DrawTracker::track(LoggedTick& tick, const RecordedArt& art) {
    std::vector<Draw> draws;
    for (LoggedRow& row : tick.rows) {
        row.object = 0;
        if (const LoggedLook& look = art.findLook(row.look);
            !look.parts.empty() && !art.findSource(look.parts.front()).empty())
            draws.push_back(describeDraw(row, art));
    }
    std::vector<Draw> gone = continueObjects(draws);
    for (Draw& draw : draws) {
        const int look = draw.row.look;
        if (!kinds_.contains(look))
            kinds_.insert(look, draw.row.object != 0 ? draw.row.kind
                                                     : nameKindOfLook(art.findLook(look), art));
        if (draw.row.object == 0) {
            ++objects_;
            draw.row.object = objects_;
            draw.row.kind = kinds_.value(look);
        }
    }
    before_ = draws;

    for (Draw& old : gone)
        old.move(old.velocity.value_or(Vec2()));
    for (const auto& [placeA, placeB] : tick.hitsAt) {
        const int a = findObjectAt(placeA, 0, draws, gone);
        tick.hits.push_back({a, findObjectAt(placeB, a, draws, gone)});
    }
    tick.rows.clear();
    std::ranges::transform(draws, std::back_inserter(tick.rows), &Draw::row);
}

} // namespace hitscope
