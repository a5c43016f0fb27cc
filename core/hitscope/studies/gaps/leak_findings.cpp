#include <hitscope/studies/gaps/leak_findings.h>

#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/maps/obstacle_names.h>
#include <hitscope/raster/board.h>

namespace hitscope {
namespace {

/// The sprites that a leak lies between, and for a tile layer the tile to fix.
struct LeakSources {
    std::vector<int> sprites{};
    std::optional<PlacedTile> tile{};
};

LeakSources findLeakSources(const PreparedScene& scene, const LeakStudy& study, const Leak& leak) {
    if (leak.end)
        return {{study.lines[leak.end->line].sprite, study.lines[leak.end->otherLine].sprite}};
    LeakSources found{
        {findObstacleAt(scene, leak.gap->sides[0]), findObstacleAt(scene, leak.gap->sides[1])}};
    // Take the tile under the gap. If it lies between tiles, take the first tile beside it.
    for (const Point pixel : {leak.gap->at, leak.gap->sides[0], leak.gap->sides[1]})
        for (const int side : {0, 1})
            if (auto tile = findTileAt(scene, found.sprites[side], pixel)) {
                std::swap(found.sprites[0], found.sprites[side]);
                found.tile = std::move(tile);
                return found;
            }
    return found;
}

/// Adds the figures that name what to fix, and gives that in words.
QString addSourceFigures(Finding& finding, const PreparedScene& scene, const LeakStudy& study,
                         const Leak& leak) {
    const LeakSources sources = findLeakSources(scene, study, leak);
    QStringList ids;
    for (const int sprite : sources.sprites)
        ids << (sprite < 0 ? QString() : scene.objectId({true, sprite}));
    ids.removeAll(QString());
    ids.removeDuplicates();
    finding.figures.push_back({"sprites", ids});
    if (const auto& tile = sources.tile) {
        const Sprite& layer = scene.scene().sprites[sources.sprites[0]];
        finding.figures.insert(
            finding.figures.end(),
            {{"layer", tileLayerName(layer)},
             {"cell", tile->cell},
             {nullptr, tileLayerName(layer) + ' ' + pointText(tile->cell), "Where"}});
        if (!tile->name.isEmpty())
            finding.figures.insert(finding.figures.end(),
                                   {{"tile", tile->name}, {"tileUses", tile->uses}});
        return "in " + describeTile(layer, *tile);
    }
    const std::optional<Point> square = squareAt(scene.scene().board, study.map, leak.middle());
    if (square)
        finding.figures.push_back({"square", *square});
    finding.figures.push_back(
        {nullptr, square ? ids.value(0) + ' ' + pointText(*square) : ids.value(0), "Where"});
    return (ids.size() > 1 ? "between " : "in ") + listed(ids) +
           (square ? ", grid square " + pointText(*square) : QString());
}

void addGapFigures(Finding& finding, const Gap& gap) {
    finding.figures.insert(finding.figures.end(),
                           {{"at", gap.at, "At"},
                            {"width", gap.width},
                            {"witness", std::vector{gap.witness.from, gap.witness.to}},
                            {"exposed", gap.exposed, "Exposes", " px"},
                            {"cracks", gap.cracks},
                            {"seal", gap.seal}});
}

void addEndFigures(Finding& finding, const LooseEnd& end) {
    finding.figures.insert(finding.figures.end(), {{"at", snapped(end.at, 1e6), "At"},
                                                   {"to", snapped(end.to, 1e6)},
                                                   {"width", snapped(end.width(), 1e6)}});
}

int findOpeningRank(const LeakStudy& study, std::size_t index) {
    return index < study.leaks.size() ? static_cast<int>(index) + 1 : 0;
}

QString describeRankedLeaks(const LeakStudy& study, const std::vector<int>& leaks) {
    constexpr qsizetype maxNamed = 5;
    QStringList names;
    for (const int index : leaks)
        names << QString("#%1 at %2")
                     .arg(QString::number(index + 1),
                          placeText(snapped(study.leaks[index].middle(), 1)));
    if (names.size() <= maxNamed)
        return listed(names);
    QStringList shown = names.mid(0, maxNamed - 1);
    shown << grouped(names.size() - maxNamed + 1) + " more";
    return listed(shown);
}

} // namespace

QString leakName(const Leak& leak) {
    if (leak.isDoorway)
        return "Doorway, " + decimal(leak.width(), 0) + " px";
    if (leak.end)
        return (leak.end->isSeam ? "Seam, " : "Loose end, ") +
               decimal(leak.width(), leak.width() < 10 ? 2 : 0) + " px";
    if (leak.gap->cracks == 0)
        return QString("%1 px gap").arg(leak.gap->width);
    return leak.gap->cracks == 1 ? "Diagonal crack"
                                 : grouped(leak.gap->cracks) + " diagonal cracks";
}

Finding makeLeakFinding(const PreparedScene& scene, const LeakStudy& study, const Leak& leak,
                        int rank) {
    const bool isDismissed = leak.note >= 0 && scene.scene().leakNotes[leak.note].dismissed;
    const QString unranked = isDismissed ? "meant" : "doorway";
    const char* kind = "gap";
    if (leak.end)
        kind = leak.end->isSeam ? "seam" : "loose end";
    const char* fault = nullptr;
    if (rank != 0)
        fault = leak.gap ? "gaps" : "leaks";
    Finding finding{.kind = kind,
                    .severity = rank > 0 ? Severity::Warning : Severity::None,
                    .verdict = rank > 0 ? QString("#%1").arg(rank) : unranked,
                    .fault = fault,
                    .place = leak.box().grown(14),
                    .at = pixelAt(leak.middle()),
                    .figures = {{nullptr, leakName(leak), "Leak"}}};
    if (leak.end)
        addEndFigures(finding, *leak.end);
    else
        addGapFigures(finding, *leak.gap);
    finding.figures.insert(finding.figures.end(), {{"kind", QString(kind)},
                                                   {"rank", rank},
                                                   {"closesRoom", leak.room > 0},
                                                   {"doorway", leak.isDoorway}});
    const QString where = addSourceFigures(finding, scene, study, leak);
    const QString effect =
        leak.end ? QString("it stops short of %1").arg(placeText(leak.end->to))
                 : QString("%1 sees %2")
                       .arg(pointText(leak.gap->witness.from), pointText(leak.gap->witness.to));
    const QString place = leak.end ? placeText(leak.end->at) : pointText(leak.gap->at);
    finding.name = QString(kind) + " at " + place;
    finding.sentence =
        QString("%1 at %2, %3: %4.%5")
            .arg(leakName(leak), place, where, effect, leak.room > 0 ? " It opens a room." : "");
    if (leak.isDoorway)
        finding.sentence = QString("%1 at %2, %3. It is not a leak, and is left open.")
                               .arg(leakName(leak), placeText(snapped(leak.middle(), 1)), where);
    if (leak.end && !leak.gap && leak.width() < study.lines[leak.end->line].thickness)
        finding.sentence += " A tabletop tests only the walls' centre lines.";
    if (const QString text = leak.note < 0 ? QString() : scene.scene().leakNotes[leak.note].text;
        !text.isEmpty()) {
        finding.figures.push_back({"note", text});
        finding.notes << text;
    }
    return finding;
}

Finding makeOpeningFinding(const PreparedScene& scene, const LeakStudy& study, std::size_t index) {
    return makeLeakFinding(scene, study, study.opening(index), findOpeningRank(study, index));
}

FindingList leakList(const PreparedScene& scene, const LeakStudy& study) {
    const auto describe = [&scene, &study](std::size_t index) {
        return makeOpeningFinding(scene, study, index);
    };
    return {"leaks", "Leaks", nullptr, study.openingCount(), describe, Severity::Warning};
}

std::vector<FindingList> leakArrays(const PreparedScene& scene, const LeakStudy& study) {
    const auto array = [&](const char* key, const std::vector<std::size_t>& indices, bool asGaps) {
        const auto describe = [&scene, &study, indices, asGaps](std::size_t index) {
            Leak leak = study.opening(indices[index]);
            if (asGaps)
                leak.end.reset();
            return makeLeakFinding(scene, study, leak, findOpeningRank(study, indices[index]));
        };
        return FindingList{key, "", nullptr, indices.size(), describe};
    };
    std::vector<std::size_t> gaps, ends, seams;
    for (std::size_t index = 0; index < study.leaks.size() + study.doorways.size(); ++index) {
        const Leak& leak = study.opening(index);
        if (leak.gap)
            gaps.push_back(index);
        if (leak.end && leak.end->isSeam)
            seams.push_back(index);
        else if (leak.end)
            ends.push_back(index);
    }
    std::ranges::stable_sort(gaps, {},
                             [&](std::size_t index) { return -study.opening(index).gap->exposed; });
    return {array("gaps", gaps, true),
            array("looseEnds", ends, false),
            array("seams", seams, false),
            {"dismissed", "", nullptr, study.dismissed.size(), [&scene, &study](std::size_t index) {
                 return makeLeakFinding(scene, study, study.dismissed[index], 0);
             }}};
}

QString summariseLeaks(const LeakStudy& study) {
    if (!study.whyUndecided.isEmpty())
        return "Leaks are undecided: " + study.whyUndecided + '.';
    const auto ends = std::ranges::count_if(
        study.leaks, [](const Leak& leak) { return leak.end && !leak.end->isSeam; });
    const auto seams = std::ranges::count_if(
        study.leaks, [](const Leak& leak) { return leak.end && leak.end->isSeam; });
    const auto rooms =
        std::ranges::count_if(study.leaks, [](const Leak& leak) { return leak.room > 0; });
    const auto count = std::ssize(study.leaks);
    const QString gaps = QString(" of up to %1 px").arg(study.pixels.maxWidth);
    const QString loose = " within " + decimal(study.reach) + " px of a wall";
    QString intendedText;
    if (!study.doorways.empty())
        intendedText += QString(" %1 open.")
                            .arg(counted(std::ssize(study.doorways), "doorway is", "doorways are"));
    if (!study.dismissed.empty())
        intendedText += QString(" %1 dismissed as intended.")
                            .arg(counted(std::ssize(study.dismissed), "more is", "more are"));
    if (count == 0)
        return "No gap" + gaps + " lets sight through a wall" +
               (study.lines.empty() ? "" : ", and no loose end is" + loose) + '.' + intendedText;
    QStringList kinds;
    if (ends > 0)
        kinds << counted(ends, "loose end") + loose;
    if (seams > 0)
        kinds << counted(seams, "seam");
    if (ends + seams < count)
        kinds << counted(count - ends - seams, "gap") + gaps;
    QString roomsText;
    if (rooms > 0 && count == 1)
        roomsText = " It opens a room.";
    else if (rooms > 0)
        roomsText = QString(" %1 a room.").arg(counted(rooms, "opens", "open"));
    return listed(kinds) + (count == 1 ? " lets" : " let") + " sight through." + roomsText +
           intendedText;
}

QString roomSentence(const LeakStudy& study, const Room& room) {
    if (room.space < 0) {
        if (study.area.contains(room.at))
            return pointText(room.at) + " is in a wall.";
        return pointText(room.at) + (study.map ? " is off the map." : " is outside the walls.");
    }
    const QString subject = "The room at " + pointText(room.at);
    QString intendedText;
    if (room.intendedOpenings != 0)
        intendedText = ", except for " + counted(room.intendedOpenings,
                                                 "open door, window or intended opening",
                                                 "open doors, windows or intended openings");
    if (room.isClosed())
        return subject + " is closed" + intendedText + '.';
    const QString outside = study.map ? "the map's edge" : "the space outside the walls";
    if (room.isOutdoors && !room.neck)
        return pointText(room.at) + " is not in a room: nothing separates it from " + outside + '.';
    QStringList ways;
    if (!room.leaks.empty())
        ways << "by " + describeRankedLeaks(study, room.leaks);
    if (room.neck)
        ways << QString("to %1 through about %2 px at %3")
                    .arg(outside, grouped(room.neckWidth), pointText(*room.neck));
    return subject + " opens " + ways.join(", and ") + '.';
}

} // namespace hitscope
