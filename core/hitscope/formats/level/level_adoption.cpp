// Links a scene to a level that it has no record of: one of format 1, or one made from another
// level.
#include <hitscope/base/phrases.h>
#include <hitscope/formats/level/import_objects.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/level/stamp.h>

namespace hitscope {

std::optional<LayerArt> findSourceLevel(const Scene& scene) {
    if (scene.import)
        return LayerArt{scene.import->file, scene.import->level};
    for (const Sprite& sprite : scene.sprites)
        if (const auto* art = std::get_if<LayerArt>(&sprite.art);
            art != nullptr && !scene.testsGroups(levelGroup(), levelGroup()))
            return LayerArt{art->file, art->level};
    return std::nullopt;
}

Problems adoptLevel(Scene& scene, const Level& level) {
    const bool isFormat1 = !scene.import && !scene.testsGroups(levelGroup(), levelGroup());
    std::vector<ImportObject> entries;
    appendImportObjects(entries, scene.sprites, scene.pieces);
    std::vector<ImportObject*> candidates;
    for (ImportObject& entry : entries) {
        if (isFormat1 && (entry.isPiece || hasArtOfLevel(entry.sprite))) {
            candidates.push_back(&entry);
            entry.sprite.source = LevelSource();
        } else if (!isFormat1 && !entry.sprite.source.empty()) {
            candidates.push_back(&entry);
            // Its id belongs to another level, and must not match an object of this one.
            entry.sprite.source =
                LevelSource{entry.sprite.source.layer, LevelSource::removedObject()};
        }
    }

    LevelImport record{
        {level.files.front()}, level.savedName, scene.import.value_or(LevelImport()).layers};
    for (ImportedLayer& layer : record.layers)
        layer.stamps.clear();
    std::vector<ImportObject> incoming = collectImportObjects(level, {});
    // Numbered ids shift when one object goes, so matching art and pose count for more than the id.
    for (const auto& [byForm, byId] : {std::pair(true, true), {true, false}, {false, true}}) {
        const auto makeKey = [byForm = byForm, byId = byId](const Sprite& sprite) {
            return std::tuple(byForm ? extractGeometryDigest(computeImportStamp(sprite)) : "",
                              byId ? sprite.id : "", sprite.art.index(), sprite.group);
        };
        std::multimap<decltype(makeKey({})), ImportObject*> waiting;
        for (ImportObject* own : candidates)
            if (own->stamp.isEmpty())
                waiting.emplace(makeKey(own->sprite), own);
        std::erase_if(incoming, [&](const ImportObject& entry) {
            const auto found = waiting.find(makeKey(entry.sprite));
            if (found == waiting.end())
                return false;
            ImportObject& own = *waiting.extract(found).mapped();
            own.sprite.source = entry.sprite.source;
            const LevelSource& source = own.sprite.source;
            // Its imported art and pose are unknown, so those digests stay empty and the level's
            // will count as changed. A door that the user opened stays open.
            own.stamp =
                makePartialStamp(extractDigest(entry.stamp, StampPart::Name),
                                 isFormat1 ? extractDigest(entry.stamp, StampPart::State) : "");
            if (!own.isPiece && record.layers[source.layer].stamps.isEmpty() && isFormat1) {
                const LayerRole role{true, own.sprite.collides, own.sprite.blocksSight};
                const auto layer = std::ranges::find(level.layers, source.layer, &LevelLayer::key);
                const bool isChosen = role != layer->guess;
                record.layers[source.layer] = {role, isChosen};
            }
            record.layers[source.layer].stamps.insert(source.object, own.stamp);
            return true;
        });
    }

    QStringList unmatchedIds;
    for (ImportObject* own : candidates) {
        const auto* art = std::get_if<LayerArt>(&own->sprite.art);
        if (art != nullptr && own->stamp.isEmpty() &&
            (!level.pictures.contains(art->layer) || art->level != level.savedName))
            own->sprite.source = {art->layer, LevelSource::removedObject()};
        else if (isFormat1 && own->stamp.isEmpty() &&
                 (art != nullptr || own->isPiece || own->sprite.group == levelGroup()))
            unmatchedIds << inQuotes(own->sprite.id);
    }
    storeImportObjects(scene, entries);
    scene.import = record;
    if (!isFormat1)
        return {};
    return {
        {Severity::Warning,
         level.files.front(),
         {},
         "the scene had no record of its import, so what you had skipped, deleted or moved is as "
         "the level has it" +
             (unmatchedIds.isEmpty() ? ""
                                     : ". It keeps " + listFirstFew(unmatchedIds) +
                                           ", which the level lacks; delete what is not yours")}};
}

} // namespace hitscope
