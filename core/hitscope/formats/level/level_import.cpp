#include <hitscope/formats/level/level_import.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_builder.h>
#include <hitscope/formats/level/stamp.h>
#include <hitscope/scene/edits.h>

#include <QFileInfo>

namespace hitscope {
namespace {

/// A line between every two pieces is a help with a few of them, and a thicket with more.
constexpr int mostJoinedPieces = 12;

/// A sprite, or a piece in a sprite's clothes, so that one set of rules serves both.
struct Thing {
    Sprite sprite;
    bool isPiece = false;
    /// As the level has it, or had it when the thing was last imported.
    QString stamp{};
    ViewCone view{};
};

QString someOf(const QStringList& names) {
    return listed(names.size() > 5 ? names.mid(0, 4) << counted(names.size() - 4, "other") : names);
}

/// An open portal of a tabletop map is a window in this role, and an open door in any other.
bool isWindowRole(const LayerRole& role) {
    return role.collides && !role.blocksSight;
}

bool hasArtOfLevel(const Sprite& sprite) {
    return std::holds_alternative<LayerArt>(sprite.art) ||
           std::holds_alternative<Shape>(sprite.art);
}

void addThings(std::vector<Thing>& things, const auto& sprites, const auto& pieces) {
    for (const Sprite& sprite : sprites)
        things.push_back({sprite});
    for (const Piece& piece : pieces)
        things.push_back({.sprite = {.id = piece.id,
                                     .pose = {piece.position},
                                     .map = {.onModule = piece.onModule},
                                     .source = piece.source,
                                     .unknown = piece.unknown},
                          .isPiece = true,
                          .view = piece.view});
}

void setThings(Scene& scene, const std::vector<Thing>& things) {
    scene.sprites = {};
    scene.pieces = {};
    for (const auto& [sprite, isPiece, stamp, view] : things)
        if (isPiece)
            scene.pieces.push_back({sprite.id, sprite.pose.position, sprite.unknown, sprite.source,
                                    view, sprite.map.onModule});
        else
            scene.sprites.push_back(sprite);
}

/// Those of the layers that `record` imports, back to front, with their roles and with ids that
/// differ.
std::vector<Thing> thingsOf(const Level& level, const LevelImport& record) {
    std::vector<Thing> things;
    UniqueNames ids;
    for (const LevelLayer& layer : level.layers) {
        const LayerRole role = record.layers.value(layer.key).role;
        const std::ptrdiff_t first = std::ssize(things);
        if (role.imported)
            addThings(things, layer.sprites, layer.pieces);
        for (Thing& thing : std::span(things).subspan(first)) {
            thing.sprite.id = ids.take(thing.sprite.id);
            thing.sprite.collides = role.collides;
            thing.sprite.blocksSight = role.blocksSight;
            if (isWindowRole(role) && thing.sprite.map.door == Door::Open)
                thing.sprite.map.door = Door::None;
            // A backdrop is left to its pixels, so that nothing is drawn over it.
            if (role.solidBy != SolidBy::Pixels && !layer.ways.empty() &&
                (role.collides || role.blocksSight)) {
                std::get<LayerArt>(thing.sprite.art).solidBy = role.solidBy;
                thing.sprite.loaded = {thing.sprite.loaded.picture,
                                       solidOfLayer(level, layer.key, role.solidBy)};
            }
            thing.stamp = layer.stamps.value(thing.sprite.source.object);
        }
    }
    return things;
}

LevelImport recordOf(const Scene& scene, const Level& level, const LayerRoles& roles) {
    LevelImport record{{level.files.front(), scene.import->file.savedAbsolute}, level.savedName};
    for (const LevelLayer& layer : level.layers) {
        const LayerRole role = roles.value(layer.key, roleIn(scene, layer));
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
        if (const QString now = keyOfId.take(record.layers[key].editorId); !now.isEmpty())
            record.layers.insert(renamed[key] = now, record.layers.take(key));

    std::vector<Thing> things;
    addThings(things, scene.sprites, scene.pieces);
    for (auto& [sprite, isPiece, stamp, view] : things) {
        sprite.source.layer = renamed.value(sprite.source.layer, sprite.source.layer);
        if (auto* art = std::get_if<LayerArt>(&sprite.art);
            art != nullptr && art->file.path == oldPath)
            art->file.path = record.file.path;
    }
    setThings(scene, things);
}

/// Those whose guessed role was solid when the scene was imported, and the new ones that are no
/// wall only by their size.
QStringList layersNoLongerSolid(const Scene& scene, const Level& level) {
    QStringList keys;
    for (const LevelLayer& layer : level.layers) {
        const LayerRole before = scene.import->layers.value(layer.key).role;
        const LayerRole now = roleIn(scene, layer);
        const bool isNewArea = layer.isUnsure && layer.kind == LayerKind::Objects &&
                               !scene.import->layers.contains(layer.key);
        if ((before.collides || before.blocksSight || isNewArea) && !now.collides &&
            !now.blocksSight)
            keys << "the layer " + inQuotes(layer.key);
    }
    return keys;
}

/// One update of a scene's things from its level's.
class Update {
public:
    Update(const Scene& scene, std::vector<Thing> fresh)
        : before_(*scene.import), fresh_(std::move(fresh)) {
        addThings(own_, scene.sprites, scene.pieces);
        std::map<std::pair<QString, QString>, int> bySource;
        for (int index = 0; index < std::ssize(own_); ++index)
            bySource.try_emplace(
                {own_[index].sprite.source.layer, own_[index].sprite.source.object}, index);
        for (const auto& [layer, record] : before_.layers.asKeyValueRange())
            for (const auto& [object, stamp] : record.stamps.asKeyValueRange()) {
                const auto found = bySource.find({layer, object});
                earlier_.push_back(
                    {{layer, object}, stamp, found == bySource.end() ? -1 : found->second});
            }
        // What was kept when it left the level may have come back.
        for (const auto& [source, index] : bySource)
            if (!source.first.isEmpty() &&
                !before_.layers.value(source.first).stamps.contains(source.second))
                earlier_.push_back({{source.first, source.second}, {}, index});
        // An editor's id follows an object to another layer. Where there are none, its form or else
        // its name must do.
        matchBy([](const LevelSource& source, const QString& stamp) {
            return source.object.isEmpty() ? '\n' + source.layer
                   : isCounted(source)     ? source.layer + '\n' + formOf(stamp)
                                           : source.object;
        });
        matchBy([](const LevelSource& source, const QString& stamp) {
            return isCounted(source) ? source.layer + '\n' + partOf(stamp, StampPart::Name)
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

        // What is not the level's stays behind the same thing of the level's, and what was in front
        // of them all stays so.
        std::vector<std::vector<Thing>> before(fresh_.size() + 1);
        for (int index = int(own_.size()) - 1, next = int(fresh_.size()); index >= 0; --index) {
            const Sprite& sprite = own_[index].sprite;
            if (successors_.contains(index)) {
                next = own_[index].isPiece ? next : successors_[index];
            } else if (sprite.source.empty() || linked.contains(sprite.id) || sprite.hasOwnMask() ||
                       sprite.hitboxes || !sprite.unknown.isEmpty()) {
                LevelSource& source = before[next].emplace_back(own_[index]).sprite.source;
                if (now.layers.value(source.layer).stamps.contains(source.object))
                    source.object = "gone";
            }
        }

        std::vector<Thing> things;
        std::vector<std::pair<std::size_t, QString>> unnamed;
        for (int index = 0; index <= std::ssize(fresh_); ++index) {
            things.insert(things.end(), before[index].rbegin(), before[index].rend());
            const Earlier* was = matches_.value(index);
            if (index == std::ssize(fresh_) || (was != nullptr && was->own < 0))
                continue;
            const Thing& fresh = fresh_[index];
            if (was == nullptr || (!isCounted(was->source) && differ(*was, fresh, StampPart::Name)))
                unnamed.emplace_back(things.size(), fresh.sprite.id);
            things.push_back(was == nullptr ? fresh : updated(*was, fresh, now, given, library));
            if (was == nullptr)
                things.back().sprite.id.clear();
        }
        name(scene, things, unnamed);
    }

private:
    /// An object of the level at the last import.
    struct Earlier {
        LevelSource source;
        QString stamp;
        /// Its index in the scene's things; -1 when the user has deleted it.
        int own;
        bool isMatched = false;
    };

    static bool isCounted(const LevelSource& source) { return source.object.startsWith('#'); }
    static bool differ(const Earlier& was, const Thing& fresh, StampPart part) {
        return partOf(was.stamp, part) != partOf(fresh.stamp, part);
    }

    void matchBy(QString (*keyOf)(const LevelSource&, const QString& stamp)) {
        std::multimap<QString, Earlier*> waiting;
        for (Earlier& was : earlier_)
            if (const QString key = keyOf(was.source, was.stamp); !was.isMatched && !key.isEmpty())
                waiting.emplace(key, &was);
        for (int index = 0; index < std::ssize(fresh_); ++index) {
            const QString key = keyOf(fresh_[index].sprite.source, fresh_[index].stamp);
            const auto found = waiting.lower_bound(key);
            if (matches_.contains(index) || found == waiting.end() || found->first != key)
                continue;
            Earlier& was = *found->second;
            if (was.own >= 0 && own_[was.own].isPiece != fresh_[index].isPiece)
                continue;
            was.isMatched = true;
            matches_.insert(index, &was);
            successors_.insert(was.own, index);
            waiting.erase(found);
        }
    }

    Thing updated(const Earlier& was, const Thing& fresh, const LevelImport& now,
                  const LayerRoles& given, ArtLibrary& library) const {
        Thing thing = own_[was.own];
        Sprite& sprite = thing.sprite;
        sprite.source = fresh.sprite.source;
        const Shape* wall = wallShapeOf(own_[was.own].sprite);
        // A wall's art and position change together with its thickness, which is the user's.
        const bool movesWall = wall != nullptr && wallShapeOf(fresh.sprite) != nullptr &&
                               formOf(was.stamp) != formOf(fresh.stamp);
        if ((movesWall || differ(was, fresh, StampPart::Art)) && hasArtOfLevel(sprite))
            sprite.art = fresh.sprite.art;
        if (differ(was, fresh, StampPart::Turn))
            sprite.pose = {sprite.pose.position, fresh.sprite.pose.rotation,
                           fresh.sprite.pose.scale, fresh.sprite.pose.origin};
        if (movesWall || differ(was, fresh, StampPart::Position))
            sprite.pose.position = fresh.sprite.pose.position;
        if (movesWall && wall->thickness != wallThickness)
            setWallThickness(sprite, wall->thickness);
        if (differ(was, fresh, StampPart::State)) {
            sprite.map.door = fresh.sprite.map.door;
            sprite.display.hidden = fresh.sprite.display.hidden;
            sprite.display.opacity = fresh.sprite.display.opacity;
        }
        const QString& layer = sprite.source.layer;
        if (given.contains(layer) ||
            now.layers[layer].role != before_.layers[was.source.layer].role) {
            sprite.collides = fresh.sprite.collides;
            sprite.blocksSight = fresh.sprite.blocksSight;
            if (sprite.map.door == Door::None || fresh.sprite.map.door == Door::None)
                sprite.map.door = fresh.sprite.map.door;
            auto* art = std::get_if<LayerArt>(&sprite.art);
            if (const auto* way = std::get_if<LayerArt>(&fresh.sprite.art);
                art != nullptr && way != nullptr)
                art->solidBy = way->solidBy;
        }
        if (sprite.art != own_[was.own].sprite.art || sprite.loaded.failure ||
            std::holds_alternative<LayerArt>(sprite.art))
            sprite.loaded = library.load(sprite);
        return thing;
    }

    /// Gives the things at these places the ids that they want, or the next free ones, and puts all
    /// into the scene.
    static void name(Scene& scene, std::vector<Thing>& things,
                     const std::vector<std::pair<std::size_t, QString>>& wanted) {
        QStringList old;
        for (const auto& [index, id] : wanted)
            old << std::exchange(things[index].sprite.id, {});
        setThings(scene, things);
        IdSource free(scene);
        QHash<QString, QString> renamed;
        for (qsizetype at = 0; const auto& [index, id] : wanted)
            renamed[old[at++]] = things[index].sprite.id = free.take(id);
        setThings(scene, things);
        redirectLinks(scene, renamed);
    }

    LevelImport before_;
    std::vector<Thing> fresh_;
    std::vector<Thing> own_;
    std::vector<Earlier> earlier_;
    /// By index in `fresh_`, and the reverse from `own_`.
    QHash<int, const Earlier*> matches_;
    QHash<int, int> successors_;
};

} // namespace

bool isImportOf(const Scene& scene, const QString& path) {
    return scene.import && QFileInfo(scene.import->file.path) == QFileInfo(path);
}

bool isAsImported(const Scene& scene, const Sprite& sprite) {
    if (!scene.import || sprite.source.empty() || sprite.hasOwnMask() || sprite.solid.obstacles)
        return false;
    const ImportedLayer layer = scene.import->layers.value(sprite.source.layer);
    return sprite.collides == layer.role.collides && sprite.blocksSight == layer.role.blocksSight &&
           formOf(stampOf(sprite)) == formOf(layer.stamps.value(sprite.source.object));
}

LayerRole roleIn(const Scene& scene, const LevelLayer& layer) {
    return scene.import && scene.import->layers.value(layer.key).chosen
               ? scene.import->layers[layer.key].role
               : layer.guess;
}

std::optional<LayerArt> levelOf(const Scene& scene) {
    if (scene.import)
        return LayerArt{scene.import->file, scene.import->level};
    for (const Sprite& sprite : scene.sprites)
        if (const auto* art = std::get_if<LayerArt>(&sprite.art);
            art != nullptr && !scene.testsGroups(levelGroup(), levelGroup()))
            return LayerArt{art->file, art->level};
    return std::nullopt;
}

Problems adoptLevel(Scene& scene, const Level& level) {
    const bool ofFormat1 = !scene.import && !scene.testsGroups(levelGroup(), levelGroup());
    std::vector<Thing> things;
    addThings(things, scene.sprites, scene.pieces);
    std::vector<Thing*> candidates;
    for (Thing& thing : things)
        if (ofFormat1 ? thing.isPiece || hasArtOfLevel(thing.sprite)
                      : !thing.sprite.source.empty()) {
            candidates.push_back(&thing);
            // What another level made is no object of this one, whatever its id there.
            thing.sprite.source =
                ofFormat1 ? LevelSource() : LevelSource{thing.sprite.source.layer, "gone"};
        }

    LevelImport record{
        {level.files.front()}, level.savedName, scene.import.value_or(LevelImport()).layers};
    for (ImportedLayer& layer : record.layers)
        layer.stamps.clear();
    std::vector<Thing> fresh = thingsOf(level, {});
    // Numbered ids shift when one object goes, so an unchanged form counts for more than the id.
    for (const auto& [byForm, byId] : {std::pair(true, true), {true, false}, {false, true}}) {
        const auto keyOf = [byForm = byForm, byId = byId](const Sprite& sprite) {
            return std::tuple(byForm ? formOf(stampOf(sprite)) : "", byId ? sprite.id : "",
                              sprite.art.index(), sprite.group);
        };
        std::multimap<decltype(keyOf({})), Thing*> waiting;
        for (Thing* own : candidates)
            if (own->stamp.isEmpty())
                waiting.emplace(keyOf(own->sprite), own);
        std::erase_if(fresh, [&](const Thing& thing) {
            const auto found = waiting.find(keyOf(thing.sprite));
            if (found == waiting.end())
                return false;
            Thing& own = *waiting.extract(found).mapped();
            const LevelSource& source = own.sprite.source = thing.sprite.source;
            // Its form is not known, so the level's will count as a change. A door that the user
            // opened stays open.
            own.stamp = partOf(thing.stamp, StampPart::Name) + "...." +
                        (ofFormat1 ? partOf(thing.stamp, StampPart::State) : "");
            if (const LayerRole role{true, own.sprite.collides, own.sprite.blocksSight};
                !own.isPiece && record.layers[source.layer].stamps.isEmpty() && ofFormat1)
                record.layers[source.layer] = {
                    role,
                    role != std::ranges::find(level.layers, source.layer, &LevelLayer::key)->guess};
            record.layers[source.layer].stamps.insert(source.object, own.stamp);
            return true;
        });
    }

    QStringList strays;
    for (Thing* own : candidates) {
        const auto* art = std::get_if<LayerArt>(&own->sprite.art);
        if (art != nullptr && own->stamp.isEmpty() &&
            (!level.pictures.contains(art->layer) || art->level != level.savedName))
            own->sprite.source = {art->layer, "gone"};
        else if (ofFormat1 && own->stamp.isEmpty() &&
                 (art != nullptr || own->isPiece || own->sprite.group == levelGroup()))
            strays << inQuotes(own->sprite.id);
    }
    setThings(scene, things);
    scene.import = record;
    if (!ofFormat1)
        return {};
    return {{Severity::Warning,
             level.files.front(),
             {},
             "the scene had no record of its import, so what you had skipped, deleted or moved is "
             "as the level has it" +
                 (strays.isEmpty() ? ""
                                   : ". It keeps " + someOf(strays) +
                                         ", which the level lacks; delete what is not yours")}};
}

LoadedScene importLevel(ArtLibrary& library, const QString& path, const QString& level,
                        const LayerRoles& roles, Scene scene, const Progress& progress) {
    const auto source = library.level(QFileInfo(path).absoluteFilePath(), level, progress);
    Problems problems = source->warnings;
    const bool isFirst = !scene.import && scene.testsGroups(levelGroup(), levelGroup());
    const bool hasMoved = scene.import && !QFileInfo::exists(scene.import->file.path);
    if ((hasMoved || isImportOf(scene, path)) && scene.import->level == source->savedName)
        followRenames(scene, *source);
    else
        std::ranges::copy(adoptLevel(scene, *source), std::back_inserter(problems));
    if (isFirst) {
        scene.untestedGroups.emplace_back(levelGroup(), levelGroup());
        scene.settings.sight = source->sight.value_or(scene.settings.sight);
    }
    scene.board = {source->bounds.empty() ? std::nullopt : std::optional(source->bounds),
                   source->square ? source->square : scene.board.square};

    const LevelImport record = recordOf(scene, *source, roles);
    std::vector<Thing> fresh = thingsOf(*source, record);
    if (const auto points = std::ranges::count(fresh, true, &Thing::isPiece);
        points > mostJoinedPieces && !scene.lines && scene.pieces.size() <= mostJoinedPieces) {
        scene.lines = scene.allLines();
        problems.push_back(
            {Severity::Warning,
             path,
             {},
             "it has " + counted(points, "point") +
                 ", too many for a sight line between every two; add the lines that you want"});
    }
    Update(scene, std::move(fresh)).apply(scene, record, roles, library);
    scene.import = record;
    scene.unreadLevelParts = library.unreadLevelParts(scene);
    return {std::move(scene), std::move(problems)};
}

bool isOutdated(const Scene& scene, const Level& level) {
    return recordOf(scene, level, {}).layers != scene.import->layers;
}

Problems importWarnings(const Scene& scene, const Level* level) {
    if (!scene.import)
        return {};
    Problems warnings;
    const auto warn = [&](const QString& cause) {
        warnings.push_back({Severity::Warning, scene.import->file.path, {}, cause});
    };
    if (level != nullptr && isOutdated(scene, *level)) {
        const QStringList backdrops = layersNoLongerSolid(scene, *level);
        warn(backdrops.isEmpty()
                 ? "it has changed since it was imported; import it onto the scene again"
                 : "the role of " + someOf(backdrops) +
                       " is now guessed to be a backdrop; import it onto the scene again, and give "
                       "it "
                       "its role if it is solid");
    }
    QStringList gone;
    const auto note = [&](const auto& thing) {
        if (!thing.source.empty() &&
            !scene.import->layers.value(thing.source.layer).stamps.contains(thing.source.object))
            gone << inQuotes(thing.id);
    };
    std::ranges::for_each(scene.sprites, note);
    std::ranges::for_each(scene.pieces, note);
    if (!gone.isEmpty())
        warn("it no longer gives " + someOf(gone) +
             ", which the scene keeps for a pin, line, mask, hitbox or note of yours; delete what "
             "is not wanted");
    return warnings;
}

} // namespace hitscope
