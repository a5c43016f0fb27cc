#include <hitscope/formats/level/level_import.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_builder.h>
#include <hitscope/formats/level/stamp.h>
#include <hitscope/scene/edits.h>

#include <QFileInfo>

namespace hitscope {
namespace {

/// With more pieces than this, sight lines between all pairs would clutter the scene.
constexpr int mostJoinedPieces = 12;

/// A sprite, or a piece stored as a sprite, so that the same merge code handles both.
struct ImportObject {
    Sprite sprite;
    bool isPiece = false;
    /// Its import stamp (see stamp.h): the current one, or that of the last import.
    QString stamp{};
    /// For what a sprite has no place for.
    Piece piece{};
    std::int64_t depth = 0;
};

/// An open portal of a tabletop map is a window in this role, and an open door in any other.
bool isWindowRole(const LayerRole& role) {
    return role.collides && !role.blocksSight;
}

bool hasArtOfLevel(const Sprite& sprite) {
    return std::holds_alternative<LayerArt>(sprite.art) ||
           std::holds_alternative<Shape>(sprite.art);
}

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

/// Whether the level gives it geometry to collide by. Entities only mark places.
bool isCollisionShape(const Sprite& sprite) {
    if (!sprite.collides)
        return false;
    if (const auto* layer = std::get_if<LayerArt>(&sprite.art))
        return layer->solidBy == SolidBy::Shapes || sprite.loaded.tileObjectShapes;
    return sprite.group == levelGroup();
}

void appendImportObjects(std::vector<ImportObject>& entries, const auto& sprites,
                         const auto& pieces) {
    for (const Sprite& sprite : sprites)
        entries.push_back({sprite});
    for (const Piece& piece : pieces)
        entries.push_back({.sprite = {.id = piece.id,
                                      .pose = {piece.position},
                                      .map = {.onModule = piece.onModule},
                                      .source = piece.source,
                                      .unknown = piece.unknown},
                           .isPiece = true,
                           .piece = piece});
}

void storeImportObjects(Scene& scene, const std::vector<ImportObject>& entries) {
    scene.sprites = {};
    scene.pieces = {};
    for (const auto& [sprite, isPiece, stamp, piece, depth] : entries)
        if (isPiece)
            scene.pieces.push_back({sprite.id, sprite.pose.position, sprite.unknown, sprite.source,
                                    piece.view, sprite.map.onModule, piece.size, piece.team});
        else
            scene.sprites.push_back(sprite);
}

/// The objects of the layers that `record` imports, back to front, with their roles and unique ids.
std::vector<ImportObject> collectImportObjects(const Level& level, const LevelImport& record) {
    std::vector<ImportObject> entries;
    UniqueNames ids;
    for (const LevelLayer& layer : level.layers) {
        const LayerRole role = record.layers.value(layer.key).role;
        const std::ptrdiff_t first = std::ssize(entries);
        if (role.imported)
            appendImportObjects(entries, layer.sprites, layer.pieces);
        for (ImportObject& entry : std::span(entries).subspan(first)) {
            entry.sprite.id = ids.take(entry.sprite.id);
            entry.sprite.collides = role.collides;
            entry.sprite.blocksSight = blocksSightInRole(entry.sprite, role);
            if (!level.hasSeeThroughDoors && isWindowRole(role) &&
                entry.sprite.map.door == Door::Open)
                entry.sprite.map.door = Door::None;
            // A backdrop is left to its pixels, so that nothing is drawn over it.
            if (role.solidBy != SolidBy::Pixels && !layer.ways.empty() &&
                (role.collides || role.blocksSight)) {
                std::get<LayerArt>(entry.sprite.art).solidBy = role.solidBy;
                entry.sprite.loaded = {entry.sprite.loaded.picture,
                                       getLayerSolidPicture(level, layer.key, role.solidBy)};
            }
            entry.stamp = layer.stamps.value(entry.sprite.source.object);
            if (const auto index = static_cast<std::size_t>(&entry - entries.data() - first);
                index < layer.depths.size())
                entry.depth = layer.depths[index];
        }
    }
    std::ranges::stable_sort(entries, {}, &ImportObject::depth);
    return entries;
}

LevelImport makeImportRecord(const Scene& scene, const Level& level, const LayerRoles& roles) {
    LevelImport record{{level.files.front(), scene.import->file.savedAbsolute}, level.savedName};
    for (const LevelLayer& layer : level.layers) {
        const LayerRole role = roles.value(layer.key, chooseLayerRole(scene, layer));
        const bool chosen =
            roles.contains(layer.key) || scene.import->layers.value(layer.key).chosen;
        record.layers.insert(layer.key,
                             {role, chosen, role.imported ? layer.stamps : QMap<QString, QString>(),
                              layer.editorId});
    }
    return record;
}

/// Brings the scene's record and sources in line with a level whose file has moved, or whose layers
/// have other names.
void followRenames(Scene& scene, const Level& level) {
    LevelImport& record = *scene.import;
    const QString oldPath = std::exchange(record.file.path, level.files.front());
    QHash<QString, QString> keyOfId;
    for (const LevelLayer& layer : level.layers)
        if (!layer.editorId.isEmpty() && !record.layers.contains(layer.key))
            keyOfId.insert(layer.editorId, layer.key);
    QHash<QString, QString> renamed;
    for (const QString& key : record.layers.keys())
        if (const QString newKey = keyOfId.take(record.layers[key].editorId); !newKey.isEmpty()) {
            renamed[key] = newKey;
            record.layers.insert(newKey, record.layers.take(key));
        }

    std::vector<ImportObject> entries;
    appendImportObjects(entries, scene.sprites, scene.pieces);
    for (auto& [sprite, isPiece, stamp, piece, depth] : entries) {
        sprite.source.layer = renamed.value(sprite.source.layer, sprite.source.layer);
        if (auto* art = std::get_if<LayerArt>(&sprite.art);
            art != nullptr && art->file.path == oldPath)
            art->file.path = record.file.path;
        if (auto* art = std::get_if<FileArt>(&sprite.art);
            art != nullptr && art->file.path == oldPath)
            art->file.path = record.file.path;
    }
    storeImportObjects(scene, entries);
}

/// The layers that were solid at the last import and are now guessed to be backdrops, and new
/// object layers that count as backdrops only because of their size.
QStringList findLayersNoLongerSolid(const Scene& scene, const Level& level) {
    QStringList keys;
    for (const LevelLayer& layer : level.layers) {
        const LayerRole before = scene.import->layers.value(layer.key).role;
        const LayerRole now = chooseLayerRole(scene, layer);
        const bool isNewArea = layer.isUnsure && layer.kind == LayerKind::Objects &&
                               !scene.import->layers.contains(layer.key);
        if ((before.collides || before.blocksSight || isNewArea) && !now.collides &&
            !now.blocksSight)
            keys << "the layer " + inQuotes(layer.key);
    }
    return keys;
}

void adoptEngineSettings(Settings& settings, const Level& level) {
    settings.engine = level.engine.value_or(settings.engine);
    settings.test = PairTest::Hitboxes;
    const auto ray = std::ranges::find(level.rays, true, &LevelRay::isForSight);
    settings.sightLayers = ray != level.rays.end() ? ray->mask : allCollisionLayers;
}

/// A three-way merge of the level's current objects into the scene. The base is the stamps of the
/// last import.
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

    /// Layers in `given` have their roles set even where those have not changed.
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
                LevelSource& source = before[next].emplace_back(existing_[index]).sprite.source;
                if (now.layers.value(source.layer).stamps.contains(source.object))
                    source.object = "gone";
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
        if (given.contains(layer) ||
            now.layers[layer].role != before_.layers[previous.source.layer].role) {
            sprite.collides = incoming.sprite.collides;
            sprite.blocksSight = incoming.sprite.blocksSight;
            if (sprite.map.door == Door::None || incoming.sprite.map.door == Door::None)
                sprite.map.door = incoming.sprite.map.door;
            auto* art = std::get_if<LayerArt>(&sprite.art);
            if (const auto* way = std::get_if<LayerArt>(&incoming.sprite.art);
                art != nullptr && way != nullptr)
                art->solidBy = way->solidBy;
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

bool wasImportedFrom(const Scene& scene, const QString& path) {
    return scene.import && QFileInfo(scene.import->file.path) == QFileInfo(path);
}

bool isAsImported(const Scene& scene, const Sprite& sprite) {
    if (!scene.import || sprite.source.empty() || sprite.hasOwnMask() || sprite.solid.obstacles)
        return false;
    const ImportedLayer layer = scene.import->layers.value(sprite.source.layer);
    const QString now = computeImportStamp(sprite);
    const QString imported = layer.stamps.value(sprite.source.object);
    return sprite.collides == layer.role.collides &&
           sprite.blocksSight == blocksSightInRole(sprite, layer.role) &&
           extractGeometryDigest(now) == extractGeometryDigest(imported) &&
           extractDigest(now, StampPart::Filter) == extractDigest(imported, StampPart::Filter);
}

LayerRole chooseLayerRole(const Scene& scene, const LevelLayer& layer) {
    return scene.import && scene.import->layers.value(layer.key).chosen
               ? scene.import->layers[layer.key].role
               : layer.guess;
}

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
            entry.sprite.source = LevelSource{entry.sprite.source.layer, "gone"};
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
            own.stamp = extractDigest(entry.stamp, StampPart::Name) + "...." +
                        (isFormat1 ? extractDigest(entry.stamp, StampPart::State) : "");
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
            own->sprite.source = {art->layer, "gone"};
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

LoadedScene importLevel(ArtLibrary& library, const QString& path, const QString& level,
                        const LayerRoles& roles, Scene scene, const Progress& progress) {
    const auto source = library.level(QFileInfo(path).absoluteFilePath(), level, progress);
    Problems problems = source->warnings;
    const bool isFirst = !scene.import && scene.testsGroups(levelGroup(), levelGroup());
    const bool hasMoved = scene.import && !QFileInfo::exists(scene.import->file.path);
    if ((hasMoved || wasImportedFrom(scene, path)) && scene.import->level == source->savedName)
        followRenames(scene, *source);
    else
        std::ranges::copy(adoptLevel(scene, *source), std::back_inserter(problems));
    if (isFirst) {
        scene.untestedGroups.emplace_back(levelGroup(), levelGroup());
        scene.settings.sight = source->sight.value_or(scene.settings.sight);
        if (source->engine)
            adoptEngineSettings(scene.settings, *source);
    }
    scene.board = {source->bounds.empty() ? std::nullopt : std::optional(source->bounds),
                   source->square ? source->square : scene.board.square};

    const LevelImport record = makeImportRecord(scene, *source, roles);
    std::vector<ImportObject> incoming = collectImportObjects(*source, record);
    // A scene that already has colliders keeps the test that they were set up for.
    if (isFirst && scene.settings.test == PairTest::Sampled &&
        std::ranges::none_of(scene.sprites, &Sprite::collides) &&
        std::ranges::any_of(incoming, isCollisionShape, &ImportObject::sprite))
        scene.settings.test = PairTest::Hitboxes;
    if (const auto points = std::ranges::count(incoming, true, &ImportObject::isPiece);
        points > mostJoinedPieces && !scene.lines && scene.pieces.size() <= mostJoinedPieces) {
        scene.lines = scene.allLines();
        problems.push_back(
            {Severity::Warning,
             path,
             {},
             "it has " + counted(points, "point") +
                 ", too many for a sight line between every two; add the lines that you want"});
    }
    ImportMerger(scene, std::move(incoming)).apply(scene, record, roles, library);
    scene.import = record;
    scene.unreadLevelParts = library.unreadLevelParts(scene);
    return {std::move(scene), std::move(problems)};
}

Scene makeLevelScene(const Level& level) {
    LevelImport record;
    for (const LevelLayer& layer : level.layers)
        record.layers.insert(layer.key, {layer.guess});
    Scene scene;
    adoptEngineSettings(scene.settings, level);
    scene.lines.emplace();
    storeImportObjects(scene, collectImportObjects(level, record));
    return scene;
}

bool hasImportedLayers(const Scene& scene, const QString& keyStart) {
    const auto startsSo = [&](const QString& key) { return key.startsWith(keyStart); };
    return scene.import && std::ranges::any_of(scene.import->layers.keys(), startsSo);
}

void setLayersBlockSight(Scene& scene, const QString& keyStart, bool blocks) {
    for (auto layer = scene.import->layers.begin(); layer != scene.import->layers.end(); ++layer)
        if (layer.key().startsWith(keyStart)) {
            layer->role.blocksSight = blocks;
            layer->chosen = true;
        }
    for (int index = 0; index < scene.sprites.size(); ++index)
        if (scene.sprites[index].source.layer.startsWith(keyStart))
            scene.sprites.edit(index).blocksSight = blocks;
}

bool isOutdated(const Scene& scene, const Level& level) {
    return makeImportRecord(scene, level, {}).layers != scene.import->layers;
}

Problems collectImportWarnings(const Scene& scene, const Level* level) {
    if (!scene.import)
        return {};
    Problems warnings;
    const auto warn = [&](const QString& cause) {
        warnings.push_back({Severity::Warning, scene.import->file.path, {}, cause});
    };
    if (level != nullptr && isOutdated(scene, *level)) {
        const QStringList backdrops = findLayersNoLongerSolid(scene, *level);
        warn(backdrops.isEmpty()
                 ? "it has changed since it was imported; import it onto the scene again"
                 : "the role of " + listFirstFew(backdrops) +
                       " is now guessed to be a backdrop; import it onto the scene again, and give "
                       "it its role if it is solid");
    }
    QStringList gone;
    const auto note = [&](const auto& entry) {
        if (!entry.source.empty() &&
            !scene.import->layers.value(entry.source.layer).stamps.contains(entry.source.object))
            gone << inQuotes(entry.id);
    };
    std::ranges::for_each(scene.sprites, note);
    std::ranges::for_each(scene.pieces, note);
    if (!gone.isEmpty())
        warn("it no longer gives " + listFirstFew(gone) +
             ", which the scene keeps for a pin, line, mask, hitbox or note of yours; delete what "
             "is not wanted");
    return warnings;
}

} // namespace hitscope
