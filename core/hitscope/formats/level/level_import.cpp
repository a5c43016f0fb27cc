#include <hitscope/formats/level/level_import.h>

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_builder.h>
#include <hitscope/formats/level/stamp.h>
#include <hitscope/scene/edits.h>
#include <hitscope/scene/phrases.h>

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
};

void addThings(std::vector<Thing>& things, const auto& sprites, const auto& pieces) {
    for (const Sprite& sprite : sprites)
        things.push_back({sprite});
    for (const Piece& piece : pieces)
        things.push_back(
            {{.id = piece.id, .pose = {piece.position}, .unknown = piece.unknown, .source = piece.source}, true});
}

void setThings(Scene& scene, const std::vector<Thing>& things) {
    scene.sprites = {};
    scene.pieces = {};
    for (const auto& [sprite, isPiece, stamp] : things)
        if (isPiece)
            scene.pieces.push_back({sprite.id, sprite.pose.position, sprite.unknown, sprite.source});
        else
            scene.sprites.push_back(sprite);
}

/// Those of the layers that `record` imports, back to front, with their roles and with ids that differ.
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
            thing.stamp = layer.stamps.value(thing.sprite.source.object);
        }
    }
    return things;
}

LevelImport recordOf(const Scene& scene, const Level& level, const LayerRoles& roles) {
    const bool again = isImportOf(scene, level.files.front());
    LevelImport record{{level.files.front(), again && scene.import->file.savedAbsolute}, level.savedName};
    for (const LevelLayer& layer : level.layers) {
        const LayerRole role = roles.value(layer.key, roleIn(scene, level, layer));
        const bool chosen = roles.contains(layer.key) || (again && scene.import->layers.value(layer.key).chosen);
        record.layers.insert(layer.key, {role, chosen, role.imported ? layer.stamps : QMap<QString, QString>()});
    }
    return record;
}

/// Without a record of this level, only the id and the kind of art can say that a thing is the level's.
void adoptByIds(Scene& scene, const Level& level, bool unchanged) {
    std::vector<Thing> things;
    addThings(things, scene.sprites, scene.pieces);
    const bool ofFormat1 = !scene.import && !scene.testsGroups(levelGroup(), levelGroup());
    QHash<QString, Thing*> candidates;
    for (Thing& thing : things) {
        const Sprite& sprite = thing.sprite;
        if (ofFormat1 ? thing.isPiece || std::holds_alternative<LayerArt>(sprite.art) ||
                            std::holds_alternative<Shape>(sprite.art)
                      : !sprite.source.empty())
            candidates.insert(sprite.id, &thing);
        // What another level made is no object of this one, whatever its id there.
        if (!sprite.source.empty())
            thing.sprite.source.object = "gone";
    }
    LevelImport record{{level.files.front()}, level.savedName};
    QHash<QString, LayerRole> guesses;
    for (const LevelLayer& layer : level.layers)
        guesses.insert(layer.key, layer.guess);
    for (const Thing& fresh : thingsOf(level, {})) {
        Thing* own = candidates.value(fresh.sprite.id);
        if (own == nullptr || own->sprite.art.index() != fresh.sprite.art.index() ||
            own->sprite.group != fresh.sprite.group)
            continue;
        const LevelSource& source = own->sprite.source = fresh.sprite.source;
        if (!record.layers.contains(source.layer)) {
            const LayerRole guess = guesses[source.layer];
            const LayerRole role = own->isPiece ? LayerRole{true, guess.collides, guess.blocksSight}
                                                : LayerRole{true, own->sprite.collides, own->sprite.blocksSight};
            record.layers.insert(source.layer, {role, ofFormat1 && role != guess});
        }
        // Its form is not known, so the level's will count as a change. A door that the user opened stays open.
        const QString state = ofFormat1 ? partOf(fresh.stamp, StampPart::State) : QString();
        record.layers[source.layer].stamps.insert(source.object, partOf(fresh.stamp, StampPart::Name) + ".." + state);
    }
    // Against the very level that it was made from, what the scene lacks is what the user left out.
    for (const LevelLayer& layer : unchanged ? level.layers : std::vector<LevelLayer>())
        if (record.layers.contains(layer.key))
            record.layers[layer.key].stamps = layer.stamps;
        else if (!layer.stamps.isEmpty())
            record.layers.insert(layer.key, {{.imported = false}, true});
    setThings(scene, things);
    scene.import = record;
}

/// One update of a scene's things from its level's.
class Update {
public:
    Update(const Scene& scene, std::vector<Thing> fresh) : before_(*scene.import), fresh_(std::move(fresh)) {
        addThings(own_, scene.sprites, scene.pieces);
        std::map<std::pair<QString, QString>, int> bySource;
        for (int index = 0; index < std::ssize(own_); ++index)
            bySource.try_emplace({own_[index].sprite.source.layer, own_[index].sprite.source.object}, index);
        for (const auto& [layer, record] : before_.layers.asKeyValueRange())
            for (const auto& [object, stamp] : record.stamps.asKeyValueRange()) {
                const auto found = bySource.find({layer, object});
                earlier_.push_back({{layer, object}, stamp, found == bySource.end() ? -1 : found->second});
            }
        // What was kept when it left the level may have come back.
        for (const auto& [source, index] : bySource)
            if (!source.first.isEmpty() && !before_.layers.value(source.first).stamps.contains(source.second))
                earlier_.push_back({{source.first, source.second}, {}, index});
        // An editor's id follows an object to another layer. Where there are none, its form or else its name must do.
        matchBy([](const LevelSource& source, const QString& stamp) {
            return source.object.isEmpty() ? '\n' + source.layer
                   : isCounted(source)     ? source.layer + '\n' + partOf(stamp, StampPart::Form)
                                           : source.object;
        });
        matchBy([](const LevelSource& source, const QString& stamp) {
            return isCounted(source) ? source.layer + '\n' + partOf(stamp, StampPart::Name) : QString();
        });
    }

    /// Layers in `given` have their roles set even where those have not changed.
    void apply(Scene& scene, const LevelImport& now, const LayerRoles& given, ArtLibrary& library) {
        QSet<QString> linked;
        for (const Expectation& pin : scene.expectations)
            linked << pin.a << pin.b;
        for (const Line& line : scene.lines.value_or(SharedList<Line>()))
            linked << line.from << line.to;

        // What is not the level's stays behind the same thing of the level's, and what was in front of them all stays
        // so.
        std::vector<std::vector<Thing>> before(fresh_.size() + 1);
        for (int index = int(own_.size()) - 1, next = int(fresh_.size()); index >= 0; --index) {
            const Sprite& sprite = own_[index].sprite;
            if (successors_.contains(index)) {
                next = own_[index].isPiece ? next : successors_[index];
            } else if (sprite.source.empty() || linked.contains(sprite.id) || sprite.mask.index() != 0 ||
                       !sprite.unknown.isEmpty()) {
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

    Thing updated(const Earlier& was, const Thing& fresh, const LevelImport& now, const LayerRoles& given,
                  ArtLibrary& library) const {
        Thing thing = own_[was.own];
        Sprite& sprite = thing.sprite;
        sprite.source = fresh.sprite.source;
        if (differ(was, fresh, StampPart::Form)) {
            sprite.art = fresh.sprite.art;
            sprite.pose = fresh.sprite.pose;
        }
        if (differ(was, fresh, StampPart::State)) {
            sprite.door = fresh.sprite.door;
            sprite.hidden = fresh.sprite.hidden;
            sprite.opacity = fresh.sprite.opacity;
        }
        const QString& layer = sprite.source.layer;
        if (given.contains(layer) || now.layers[layer].role != before_.layers[was.source.layer].role) {
            sprite.collides = fresh.sprite.collides;
            sprite.blocksSight = fresh.sprite.blocksSight;
        }
        if (sprite.art != own_[was.own].sprite.art || std::holds_alternative<LayerArt>(sprite.art))
            sprite.loaded = library.load(sprite);
        return thing;
    }

    /// Gives the things at these places the ids that they want, or the next free ones, and puts all into the scene.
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

LayerRole roleIn(const Scene& scene, const Level& level, const LevelLayer& layer) {
    const bool again = isImportOf(scene, level.files.front()) && scene.import->level == level.savedName;
    return again && scene.import->layers.value(layer.key).chosen ? scene.import->layers[layer.key].role : layer.guess;
}

void adoptLevel(Scene& scene, const Level& level) {
    adoptByIds(scene, level, true);
}

LoadedScene importLevel(ArtLibrary& library, const QString& path, const QString& level, const LayerRoles& roles,
                        Scene scene, const Progress& progress) {
    const auto source = library.level(QFileInfo(path).absoluteFilePath(), level, progress);
    Problems problems = source->warnings;
    const bool hadRecord = scene.import.has_value();
    const bool isFirst = !hadRecord && scene.testsGroups(levelGroup(), levelGroup());
    if (!isImportOf(scene, path) || scene.import->level != source->savedName)
        adoptByIds(scene, *source, false);
    if (isFirst)
        scene.untestedGroups.emplace_back(levelGroup(), levelGroup());

    const LevelImport record = recordOf(scene, *source, roles);
    std::vector<Thing> fresh = thingsOf(*source, record);
    if (const auto points = std::ranges::count(fresh, true, &Thing::isPiece);
        points > mostJoinedPieces && !scene.lines && scene.pieces.size() <= mostJoinedPieces) {
        scene.lines = scene.allLines();
        problems.push_back({Severity::Warning,
                            path,
                            {},
                            "it has " + counted(points, "point") +
                                ", too many for a sight line between every two; add the lines that you want"});
    }
    Update(scene, std::move(fresh)).apply(scene, record, roles, library);
    scene.import = record;
    const auto isStray = [](const Sprite& sprite) { return sprite.group == levelGroup() && sprite.source.empty(); };
    if (const auto stray = std::ranges::find_if(scene.sprites, isStray); !hadRecord && stray != scene.sprites.end())
        problems.push_back({Severity::Warning,
                            path,
                            {},
                            "the scene keeps " + counted(std::ranges::count_if(scene.sprites, isStray), "sprite") +
                                " of the group \"level\" that this level lacks, such as " + inQuotes(stray->id) +
                                "; delete what an earlier import left"});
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
    if (level == nullptr)
        warn("it cannot be read, so the scene may be out of date");
    else if (isOutdated(scene, *level))
        warn("it has changed since it was imported; import it onto the scene again");
    QStringList gone;
    const auto note = [&](const auto& thing) {
        if (!thing.source.empty() &&
            !scene.import->layers.value(thing.source.layer).stamps.contains(thing.source.object))
            gone << inQuotes(thing.id);
    };
    std::ranges::for_each(scene.sprites, note);
    std::ranges::for_each(scene.pieces, note);
    if (!gone.isEmpty())
        warn("it no longer gives " +
             listed(gone.size() > 5 ? gone.mid(0, 4) << counted(gone.size() - 4, "other") : gone) +
             ", which the scene keeps for a pin, line, mask or note of yours; delete what is not wanted");
    return warnings;
}

} // namespace hitscope
