#include <hitscope/studies/cover/cover_study.h>

#include <hitscope/analysis/cover_sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

template <typename Visit>
void forEachCoverCell(const CoverTable& table, const Visit& visit) {
    for (int viewer = 0; viewer < table.size(); ++viewer)
        for (int target = 0; target < table.size(); ++target)
            if (viewer != target)
                visit(table.members[viewer], table.members[target],
                      table.at(viewer, target).result);
}

QStringList summariseCover(const CoverTable& table) {
    std::array<int, 4> counts{};
    std::vector<std::pair<QString, QSet<QString>>> seenByTeam;
    forEachCoverCell(table, [&](const auto& viewer, const auto& target, const LineResult& result) {
        ++counts[static_cast<std::size_t>(findCover(result))];
        if (seenByTeam.empty() || seenByTeam.back().first != viewer.team)
            seenByTeam.emplace_back(viewer.team, QSet<QString>());
        if (viewer.team != target.team && findCover(result) != Cover::Total)
            seenByTeam.back().second << target.id;
    });
    QStringList sentences{QString("Of %1, the target has no cover in %2, half in %3, "
                                  "three-quarters in %4 and total cover in %5.")
                              .arg(counted(table.size() * (table.size() - 1), "sight line"),
                                   grouped(counts[0]), grouped(counts[1]), grouped(counts[2]),
                                   grouped(counts[3]))};
    for (const auto& [team, seen] : seenByTeam)
        if (!team.isEmpty() && seenByTeam.size() > 1) {
            const auto others =
                table.size() - std::ranges::count(table.members, team, &CoverTable::Member::team);
            sentences << QString("The team %1 sees %2 of the other %3.")
                             .arg(inQuotes(team), grouped(seen.size()), grouped(others));
        }
    return sentences;
}

std::vector<QStringList> tabulateCover(const CoverTable& table) {
    std::vector<QStringList> rows{{"viewer", "team"}};
    for (int viewer = 0; viewer < table.size(); ++viewer) {
        rows.front() << table.members[viewer].id;
        QStringList row{table.members[viewer].id, table.members[viewer].team};
        for (int target = 0; target < table.size(); ++target)
            row << (viewer == target ? "-" : describeCoverCell(table.at(viewer, target).result));
        rows.push_back(row);
    }
    return rows;
}

void addCoverJson(JsonDocumentWriter& document, const CoverTable& table) {
    document.beginArray("members");
    for (const CoverTable::Member& member : table.members)
        document.addItem({{"id", member.id}, {"team", member.team}});
    document.beginArray("lines");
    forEachCoverCell(table, [&](const auto& viewer, const auto& target, const LineResult& result) {
        Json line{{"from", viewer.id}, {"to", target.id}, {"sees", !result.exact()}};
        if (result.share)
            line.update({{"visible", result.share->visible()},
                         {"cover", coverWords()[static_cast<int>(result.share->cover())]}});
        document.addItem(line);
    });
}

StudyResult runCover(const StudyRequest& request, const Progress& progress) {
    const auto* earlier = std::any_cast<std::shared_ptr<const CoverTable>>(&request.earlier);
    const auto table = std::make_shared<const CoverTable>(
        computeCoverTable(request.scene, progress, earlier != nullptr ? earlier->get() : nullptr));
    StudyResult result{.scene = request.scene,
                       .title = "Who sees whom",
                       .isIdle = table->size() < 2,
                       .computed = table};
    result.sentences = result.isIdle ? QStringList("The scene has fewer than two pieces.")
                                     : summariseCover(*table);
    result.conclusion = result.sentences.mid(0, 6).join(' ');
    result.addJson = [table](JsonDocumentWriter& document) { addCoverJson(document, *table); };
    result.table = [table] { return tabulateCover(*table); };
    return result;
}

} // namespace

Cover findCover(const LineResult& result) {
    if (result.share)
        return result.share->cover();
    return result.exact() ? Cover::Total : Cover::None;
}

QString describeCoverCell(const LineResult& result) {
    if (result.share)
        return describeVisibleShare(*result.share).replace("under ", "<").replace("over ", ">");
    return result.exact() ? "no" : "yes";
}

QRgb toColour(Cover cover) {
    constexpr std::array<QRgb, 4> colours{0xff19e3a1, 0xfff0e442, 0xffff7a1f, 0xff8f9bb0};
    return colours[static_cast<std::size_t>(cover)];
}

Study coverStudy() {
    return {.id = coverStudyId,
            .command = "cover",
            .title = "Cover",
            .shortcut = "Ctrl+Shift+C",
            .summary = "Show who sees whom, and how much of each target, by team.",
            .offer = "Cover",
            .about = Question::Sight,
            .advice = "Place two pieces (P), and give them a size.",
            .hasPictures = false,
            .examples = {"cover fight.hitscope"},
            .run = runCover};
}

} // namespace hitscope
