#include <hitscope/studies/offset_map/offset_map_tables.h>

#include <hitscope/analysis/hitbox_sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

/// On every frame of the two that has an attack, whichever frames were tried, each with its
/// sprite's id.
std::vector<std::pair<QString, FrameReach>> listReaches(const OffsetMapDetails& details) {
    std::vector<std::pair<QString, FrameReach>> all;
    for (const int index : {details.a->sprite, details.b->sprite}) {
        const Sprite& sprite = details.scene.scene().sprites[index];
        for (const FrameReach& reach : measureFrameReaches(sprite, details.focus.shape))
            all.emplace_back(sprite.id, reach);
    }
    return all;
}

std::vector<QStringList> reachTable(const OffsetMapDetails& details) {
    std::vector<QStringList> rows;
    for (const auto& [id, reach] : listReaches(details))
        rows.push_back({id, reach.frame, reach.shape, reachPhrase(reach.pixels, reach.toward)});
    if (!rows.empty())
        rows.insert(rows.begin(), {"sprite", "frame", "shape", "reach"});
    return rows;
}

std::vector<QStringList> strideTable(const StrideScan& scan) {
    std::vector<QStringList> rows{
        {"stride", "missed", "miss rate", "largest missed", "at move", "mean reads"}};
    for (const StrideMisses& each : scan.strides)
        rows.push_back({QString::number(each.stride), grouped(each.missed),
                        QString::number(100 * each.missRate, 'f', 2) + '%',
                        grouped(each.largestMissed), each.worst ? pointText(each.worst->move) : "-",
                        QString::number(each.meanReads, 'f', 1)});
    return rows;
}

Json strideJson(const OffsetMapDetails& details, const StrideMisses& stride) {
    Json worst;
    if (const auto& at = stride.worst) {
        worst["move"] = at->move;
        if (details.a->names.size() > 1 || details.b->names.size() > 1)
            worst.update({{"frameA", details.a->names[at->frameA]},
                          {"frameB", details.b->names[at->frameB]}});
    }
    return {{"stride", stride.stride},
            {"missed", stride.missed},
            {"largestMissed", stride.largestMissed},
            {"missRate", stride.missRate},
            {"meanReads", stride.meanReads},
            {"worst", worst}};
}

Json worstCaseJson(const OffsetMapDetails& details, const WrongMoves& wrong, const char* sizeKey) {
    if (!wrong.worst)
        return {};
    return {{"move", wrong.worst->move},
            {sizeKey, wrong.size},
            {"frameA", details.a->names[wrong.worst->frameA]},
            {"frameB", details.b->names[wrong.worst->frameB]}};
}

void addStrideMembers(JsonDocumentWriter& document, const OffsetMapDetails& details) {
    const StrideScan& scan = *details.scan;
    Json strides;
    for (int each = 1; each <= chartedStrides; ++each)
        strides.push_back(strideJson(details, *scan.find(each)));
    document.addMembers(
        {{"positions", scan.cases},
         {"touching", scan.touching},
         {"strides", strides},
         {"sceneStride", strideJson(details, *scan.find(details.scene.settings().stride))},
         {"recommended", details.bestStride().stride},
         {"boxesOnly", details.test() == PairTest::Hitboxes ? details.map->phantom.count
                                                            : scan.cases - scan.touching}});
    if (details.map->phantom.worst && details.test() != PairTest::Hitboxes)
        document.add("worstPhantom", worstCaseJson(details, details.map->phantom, "gap"));
}

void addHitboxMembers(JsonDocumentWriter& document, const OffsetMapDetails& details) {
    const OffsetMap& map = *details.map;
    const HitboxFocus& focus = details.focus;
    document.addMembers(
        {{"shape", focus.shape.isEmpty() ? Json() : Json(focus.shape)},
         {"side", focus.side ? Json(sideWords()[static_cast<int>(*focus.side)]) : Json()},
         {"hit", map.hits},
         {"missed", map.missed.count},
         {"phantom", map.phantom.count},
         {"worstMiss", worstCaseJson(details, map.missed, "area")},
         {"worstPhantom", worstCaseJson(details, map.phantom, "gap")}});
}

void addReachArray(JsonDocumentWriter& document, const OffsetMapDetails& details) {
    document.beginArray("reach");
    for (const auto& [id, reach] : listReaches(details))
        document.addItem({{"sprite", id},
                          {"frame", reach.frame},
                          {"shape", reach.shape},
                          {"toward", sideWords()[static_cast<int>(reach.toward)]},
                          {"pixels", reach.pixels}});
}

} // namespace

std::vector<QStringList> offsetMapTable(const OffsetMapDetails& details) {
    if (details.test() == PairTest::Sampled)
        return strideTable(*details.scan);
    if (details.test() == PairTest::Hitboxes)
        return reachTable(details);
    return {};
}

void addOffsetMapJson(JsonDocumentWriter& document, const OffsetMapDetails& details) {
    const bool byHitboxes = details.test() == PairTest::Hitboxes;
    document.addMembers({{"a", details.idOfA()},
                         {"b", details.idOfB()},
                         {"frames", {details.a->names.size(), details.b->names.size()}},
                         {"moves", details.map->moves},
                         {"tolerance", details.tolerance}});
    if (byHitboxes)
        addHitboxMembers(document, details);
    if (details.scan)
        addStrideMembers(document, details);
    if (const QString reason = details.approximation(); !reason.isEmpty())
        document.addMembers({{"approximate", true}, {"reason", reason}});
    if (byHitboxes)
        addReachArray(document, details);
}

} // namespace hitscope
