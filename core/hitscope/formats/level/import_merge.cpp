#include <hitscope/formats/level/import_merge.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/stamp.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/walls.h>

namespace hitscope {
namespace {

/// The art of a body in a Godot level: a node of the level, or a scene that it instances.
bool hasSceneArt(const Sprite& sprite) {
    const auto* file = std::get_if<FileArt>(&sprite.art);
    return file != nullptr && file->file.path.endsWith(".tscn");
}

/// A node without a sprite is drawn from its shapes, so its frame moves when the level changes
/// those. The shapes that the user has given it must stay where they are.
void keepShapesOnNode(Sprite& sprite, const Sprite& incoming) {
    const bool isDrawnFromShapes = !findLevelNode(incoming).isEmpty() &&
                                   !incoming.loaded.art->frames[incoming.loaded.frame].place;
    if (!isDrawnFromShapes || !sprite.hitboxes || !sprite.hitboxes->file.path.isEmpty())
        return;
    const auto sheet = std::make_shared<HitboxSheet>(*sprite.hitboxes);
    for (HitboxFrame& frame : sheet->frames)
        for (Hitbox& hitbox : frame.shapes)
            hitbox.shape = hitbox.shape.moved(incoming.pose.origin - sprite.pose.origin);
    sprite.hitboxes = sheet;
}

class ImportMerger {
public:
    ImportMerger(const Scene& scene, std::vector<ImportObject> incoming)
        : before_(*scene.import), incoming_(std::move(incoming)) {
        appendImportObjects(existing_, scene.sprites, scene.pieces);
        std::map<std::pair<QString, QString>, int> bySource;
        for (int index = 0; index < std::ssize(existing_); ++index)
            bySource.try_emplace(
                {existing_[index].sprite.source.layer, existing_[index].sprite.source.object},
                index);
        for (const auto& [layer, record] : before_.layers.asKeyValueRange())
            for (const auto& [object, stamp] : record.stamps.asKeyValueRange()) {
                const auto found = bySource.find({layer, object});
                previous_.push_back(
                    {{layer, object}, stamp, found == bySource.end() ? -1 : found->second});
            }
        // An object that the scene kept after the level dropped it may be in the level again.
        for (const auto& [source, index] : bySource)
            if (!source.first.isEmpty() &&
                !before_.layers.value(source.first).stamps.contains(source.second))
                previous_.push_back({{source.first, source.second}, {}, index});
        // Match by editor id, which survives a move to another layer. Objects without an id match
        // within their layer by art and pose, and then by name.
        matchBy([](const LevelSource& source, const QString& stamp) -> QString {
            if (source.object.isEmpty())
                return '\n' + source.layer;
            if (lacksEditorId(source))
                return source.layer + '\n' + extractGeometryDigest(stamp);
            return source.object;
        });
        matchBy([](const LevelSource& source, const QString& stamp) {
            return lacksEditorId(source)
                       ? source.layer + '\n' + extractDigest(stamp, StampPart::Name)
                       : QString();
        });
    }

    void apply(Scene& scene, const LevelImport& now, const LayerRoles& given, ArtLibrary& library) {
        QSet<QString> linked;
        for (const Expectation& pin : scene.expectations)
            linked << pin.a << pin.b;
        for (const Line& line : scene.lines.value_or(SharedList<Line>()))
            linked << line.from << line.to;

        // Keep the drawing order of the user's own objects: `before[i]` holds those that lie just
        // behind level object i, and the last list those in front of all.
        std::vector<std::vector<ImportObject>> before(incoming_.size() + 1);
        for (int index = int(existing_.size()) - 1, next = int(incoming_.size()); index >= 0;
             --index) {
            const Sprite& sprite = existing_[index].sprite;
            if (successors_.contains(index)) {
                if (!existing_[index].isPiece)
                    next = successors_[index];
            } else if (sprite.source.empty() || linked.contains(sprite.id) || sprite.hasOwnMask() ||
                       sprite.hitboxes || !sprite.unknown.isEmpty()) {
                Sprite& kept = before[next].emplace_back(existing_[index]).sprite;
                if (now.layers.value(kept.source.layer).stamps.contains(kept.source.object))
                    kept.source.object = LevelSource::removedObject();
                // The game no longer has it, so it must not hide a gap.
                if (!kept.source.empty())
                    kept.collides = kept.blocksSight = false;
            }
        }

        std::vector<ImportObject> entries;
        std::vector<std::pair<std::size_t, QString>> unnamed;
        for (int index = 0; index <= std::ssize(incoming_); ++index) {
            entries.insert(entries.end(), before[index].rbegin(), before[index].rend());
            const PreviousObject* previous = matches_.value(index);
            if (index == std::ssize(incoming_) || (previous != nullptr && previous->own < 0))
                continue;
            const ImportObject& incoming = incoming_[index];
            if (previous == nullptr || (!lacksEditorId(previous->source) &&
                                        hasChanged(*previous, incoming, StampPart::Name)))
                unnamed.emplace_back(entries.size(), incoming.sprite.id);
            if (previous == nullptr) {
                entries.push_back(incoming);
                entries.back().sprite.id.clear();
                if (hasSceneArt(incoming.sprite))
                    entries.back().sprite.setLoaded(library.load(incoming.sprite));
            } else {
                entries.push_back(mergeObject(*previous, incoming, now, given, library));
            }
        }
        assignIdsAndStore(scene, entries, unnamed);
    }

private:
    /// An object of the level at the last import.
    struct PreviousObject {
        LevelSource source;
        QString stamp;
        /// Its index in `existing_`; -1 when the user has deleted it.
        int own;
        bool isMatched = false;
    };

    /// Whether the object has no editor id, and is known only by its number in its layer.
    static bool lacksEditorId(const LevelSource& source) { return source.object.startsWith('#'); }
    static bool hasChanged(const PreviousObject& previous, const ImportObject& incoming,
                           StampPart part) {
        return extractDigest(previous.stamp, part) != extractDigest(incoming.stamp, part);
    }

    void matchBy(QString (*makeKey)(const LevelSource&, const QString& stamp)) {
        std::multimap<QString, PreviousObject*> waiting;
        for (PreviousObject& previous : previous_)
            if (const QString key = makeKey(previous.source, previous.stamp);
                !previous.isMatched && !key.isEmpty())
                waiting.emplace(key, &previous);
        for (int index = 0; index < std::ssize(incoming_); ++index) {
            const QString key = makeKey(incoming_[index].sprite.source, incoming_[index].stamp);
            const auto found = waiting.lower_bound(key);
            if (matches_.contains(index) || found == waiting.end() || found->first != key)
                continue;
            PreviousObject& previous = *found->second;
            if (previous.own >= 0 && existing_[previous.own].isPiece != incoming_[index].isPiece)
                continue;
            previous.isMatched = true;
            matches_.insert(index, &previous);
            successors_.insert(previous.own, index);
            waiting.erase(found);
        }
    }

    ImportObject mergeObject(const PreviousObject& previous, const ImportObject& incoming,
                             const LevelImport& now, const LayerRoles& given,
                             ArtLibrary& library) const {
        ImportObject entry = existing_[previous.own];
        Sprite& sprite = entry.sprite;
        sprite.source = incoming.sprite.source;
        const Shape* wall = asWallShape(existing_[previous.own].sprite);
        // A wall's art and position change together with its thickness, which is the user's.
        const bool movesWall =
            wall != nullptr && asWallShape(incoming.sprite) != nullptr &&
            extractGeometryDigest(previous.stamp) != extractGeometryDigest(incoming.stamp);
        if ((movesWall || hasChanged(previous, incoming, StampPart::Art)) && hasArtOfLevel(sprite))
            sprite.art = incoming.sprite.art;
        // A scene's origin and scale belong to its frame, so the three follow the level together.
        const bool changesSceneArt =
            hasSceneArt(sprite) && hasSceneArt(incoming.sprite) &&
            (hasChanged(previous, incoming, StampPart::Art) ||
             hasChanged(previous, incoming, StampPart::Turn) || sprite.loaded.failure);
        if (changesSceneArt) {
            keepShapesOnNode(sprite, incoming.sprite);
            sprite.art = incoming.sprite.art;
        }
        if (changesSceneArt || hasChanged(previous, incoming, StampPart::Turn)) {
            sprite.pose = {sprite.pose.position, incoming.sprite.pose.rotation,
                           incoming.sprite.pose.scale, incoming.sprite.pose.origin};
            sprite.fileScale = incoming.sprite.fileScale;
        }
        if (incoming.sprite.physics.fixed && previous.source.layer != sprite.source.layer) {
            sprite.physics.fixed = incoming.sprite.physics.fixed;
            sprite.group = incoming.sprite.group;
        }
        if (movesWall || hasChanged(previous, incoming, StampPart::Position))
            sprite.pose.position = incoming.sprite.pose.position;
        if (movesWall && wall->thickness != wallThickness)
            setWallThickness(sprite, wall->thickness);
        if (hasChanged(previous, incoming, StampPart::State)) {
            if (incoming.piece.size > 0) {
                entry.piece = incoming.piece;
                entry.piece.view.range = existing_[previous.own].piece.view.range;
            }
            sprite.map.wall = incoming.sprite.map.wall;
            sprite.map.door = incoming.sprite.map.door;
            sprite.display.hidden = incoming.sprite.display.hidden;
            sprite.display.opacity = incoming.sprite.display.opacity;
        }
        if (hasChanged(previous, incoming, StampPart::Filter)) {
            if (sprite.physics.filter.isSensor != incoming.sprite.physics.filter.isSensor)
                sprite.blocksSight = incoming.sprite.blocksSight;
            sprite.physics.filter = incoming.sprite.physics.filter;
        }
        const QString& layer = sprite.source.layer;
        const bool hasReturned = previous.stamp.isEmpty();
        if (given.contains(layer) || hasReturned ||
            now.layers[layer].role != before_.layers[previous.source.layer].role) {
            sprite.collides = incoming.sprite.collides;
            sprite.blocksSight = incoming.sprite.blocksSight;
            if (sprite.map.door == Door::None || incoming.sprite.map.door == Door::None)
                sprite.map.door = incoming.sprite.map.door;
            auto* art = std::get_if<LayerArt>(&sprite.art);
            if (const auto* incomingArt = std::get_if<LayerArt>(&incoming.sprite.art);
                art != nullptr && incomingArt != nullptr)
                art->solidBy = incomingArt->solidBy;
        }
        if (sprite.art != existing_[previous.own].sprite.art || sprite.loaded.failure ||
            changesSceneArt || std::holds_alternative<LayerArt>(sprite.art))
            sprite.setLoaded(library.load(sprite));
        return entry;
    }

    /// Gives the objects at these indices the wanted ids, or the next free ones, and stores all
    /// objects in the scene.
    static void assignIdsAndStore(Scene& scene, std::vector<ImportObject>& entries,
                                  const std::vector<std::pair<std::size_t, QString>>& wanted) {
        QStringList old;
        for (const auto& [index, id] : wanted)
            old << std::exchange(entries[index].sprite.id, {});
        storeImportObjects(scene, entries);
        UniqueIdGenerator free(scene);
        QHash<QString, QString> renamed;
        for (qsizetype at = 0; const auto& [index, id] : wanted) {
            const QString newId = free.take(id);
            entries[index].sprite.id = newId;
            renamed[old[at]] = newId;
            ++at;
        }
        storeImportObjects(scene, entries);
        redirectLinks(scene, renamed);
    }

    LevelImport before_;
    std::vector<ImportObject> incoming_;
    std::vector<ImportObject> existing_;
    std::vector<PreviousObject> previous_;
    /// By index in `incoming_`, and the reverse from `existing_`.
    QHash<int, const PreviousObject*> matches_;
    QHash<int, int> successors_;
};

} // namespace

void mergeImport(Scene& scene, std::vector<ImportObject> incoming, const LevelImport& now,
                 const LayerRoles& given, ArtLibrary& library) {
    ImportMerger(scene, std::move(incoming)).apply(scene, now, given, library);
}

} // namespace hitscope
