#include <hitscope/studies/cover/cover_table.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>

namespace hitscope {
namespace {

std::vector<CoverTable::Member> listCoverMembers(const PreparedScene& scene) {
    const Scene& values = scene.scene();
    QSet<QString> ends;
    for (const Line& line : values.lines.value_or(SharedList<Line>()))
        ends << line.from << line.to;
    std::vector<CoverTable::Member> members;
    members.reserve(values.pieces.size());
    for (int index = 0; index < values.pieces.size(); ++index)
        members.push_back({{false, index}, values.pieces[index].id, values.pieces[index].team});
    for (int index = 0; index < values.sprites.size(); ++index)
        if (ends.contains(values.sprites[index].id))
            members.push_back({{true, index}, values.sprites[index].id});
    if (members.size() > limits::coverMembers)
        throw InputError({}, {},
                         "the scene has " + counted(std::ssize(members), "piece") +
                             ", and the limit for the table of cover is " +
                             grouped(limits::coverMembers));
    QStringList teams;
    for (const CoverTable::Member& member : members)
        teams << member.team;
    std::ranges::stable_sort(
        members, {}, [&](const CoverTable::Member& member) { return teams.indexOf(member.team); });
    return members;
}

/// The boxes, old and new, of the sprites that have changed. Nothing when more than that has.
std::optional<std::vector<Box>> findChangedBoxes(const CoverTable& now, const CoverTable& before) {
    if (!now.scene.sharesIdsWith(before.scene) || now.members != before.members ||
        now.scene.settings() != before.scene.settings())
        return std::nullopt;
    std::vector<Box> boxes;
    for (const int sprite : now.scene.scene().sprites.differences(before.scene.scene().sprites))
        for (const PreparedScene* scene : {&now.scene, &before.scene})
            boxes.push_back(
                enclosing(scene->rasters()[sprite].box(), scene->obstacle(sprite).box()).grown(1));
    return boxes;
}

} // namespace

CoverTable computeCoverTable(const PreparedScene& scene, const Progress& progress,
                             const CoverTable* earlier) {
    CoverTable table{scene, listCoverMembers(scene)};
    const auto changes = earlier != nullptr ? findChangedBoxes(table, *earlier) : std::nullopt;
    table.cells = changes
                      ? earlier->cells
                      : std::vector<CoverTable::Cell>(table.members.size() * table.members.size());
    std::vector<CoverTable::Cell*> stale;
    for (auto cell = table.cells.begin(); const CoverTable::Member& viewer : table.members)
        for (const CoverTable::Member& target : table.members) {
            const SightLine line = lineBetween(scene, viewer.object, target.object);
            const auto meetsLine = [&](const Box& box) { return box.meets(line.bounds()); };
            if (&viewer != &target &&
                (!changes || line != cell->line || std::ranges::any_of(*changes, meetsLine)))
                stale.push_back(&*cell);
            cell->line = line;
            ++cell;
        }
    parallelFor(stale.size(), progress, [&](std::size_t index) {
        stale[index]->result = testLine(scene, stale[index]->line);
    });
    return table;
}

} // namespace hitscope
