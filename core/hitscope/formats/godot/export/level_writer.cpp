#include <hitscope/formats/godot/export/scene_export.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/export/map_source.h>
#include <hitscope/formats/godot/export/scene_writer.h>
#include <hitscope/formats/godot/export/tile_set_writer.h>
#include <hitscope/formats/godot/level/object_art.h>
#include <hitscope/formats/godot/level/tile_sprites.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/scene/engine_shapes.h>

#include <QFileInfo>

namespace hitscope::godot {
namespace {

/// Where a sprite stands, whichever of its frames it shows.
Affine locateSprite(const Sprite& sprite) {
    if (!sprite.loaded.art)
        return toAffine(sprite.pose);
    const Frame& frame = sprite.loaded.art->frames[sprite.loaded.frame];
    return toAffine(sprite.pose) *
           toAffine({.scale = frame.scale, .origin = frame.pivot.value_or(Vec2())}).inverse();
}

bool showsSameThing(const Sprite& sprite, const Sprite& original) {
    const auto* file = std::get_if<FileArt>(&sprite.art);
    const auto* originalFile = std::get_if<FileArt>(&original.art);
    if (file != nullptr && originalFile != nullptr)
        return file->file.path == originalFile->file.path && file->node == originalFile->node;
    return sprite.art.index() == original.art.index() &&
           (std::holds_alternative<LayerArt>(sprite.art) || sprite.art == original.art);
}

class LevelWriter {
public:
    LevelWriter(MapSource& map, LevelNodes& level)
        : map_(map), level_(level), tree_(level.tree), editor_(tree_) {
        for (const CharacterNodes& object : level.objects)
            objects_.insert(tree_[object.anchor].path, &object);
        for (const TileMapLayer& layer : level.tileLayers)
            tileLayers_.insert(nameTileLayer(tree_, layer), &layer);
    }

    FileChanges write(const Level& imported) {
        std::map<std::pair<QString, QString>, const Sprite*> originals;
        for (const auto& [layer, sprite] : listBackToFront(imported))
            originals[{sprite->source.layer, sprite->source.object}] = sprite;
        for (const Sprite& sprite : map_.scene().sprites) {
            writeShapes(sprite);
            const auto original = originals.extract({sprite.source.layer, sprite.source.object});
            if (original && sprite.physics.filter != original.mapped()->physics.filter)
                unwritten_["has Sensor, One-way or layers set on the whole object; set them on its "
                           "shapes"]
                    << inQuotes(sprite.id);
            if (original && showsSameThing(sprite, *original.mapped()))
                planMove(sprite, *original.mapped());
            else if (original || (sprite.collides && isFixed(sprite)))
                unwritten_["is new or has other art"] << inQuotes(sprite.id);
        }
        for (const auto& [source, sprite] : originals)
            if (map_.scene().import->layers.value(source.first).role.collides)
                unwritten_["was deleted, which is left to Godot's editor"] << inQuotes(sprite->id);
        writeMoves();
        for (const auto& [reason, ids] : unwritten_)
            map_.note("not written: " + listFirstFew(ids) + (ids.size() == 1 ? " " : "; each ") +
                      reason);
        FileChanges changes = editor_.finish();
        for (const FileChange& change : characterChanges_) {
            if (std::ranges::count(changes, change.path, &FileChange::path) > 0)
                map_.note(QFileInfo(change.path).fileName() +
                          " is changed for two reasons, and only one is written; export again for "
                          "the other");
            else if (change.after != change.before)
                changes.push_back(change);
        }
        return changes;
    }

private:
    void writeShapes(const Sprite& sprite) {
        if (copyState(sprite) == CopyState::Same)
            return;
        const auto* file = std::get_if<FileArt>(&sprite.art);
        if (file == nullptr || file->file.path != tree_.file().path || file->node.isEmpty())
            return writeShapesOfOwnFile(sprite);
        if (writtenNodes_.contains(file->node))
            return;
        writtenNodes_ << file->node;
        NewShapes shapes = collectShapes(sprite);
        if (const CharacterNodes* object = objects_.value(file->node)) {
            const ShapedScene scene = readObjectScene(level_, *object);
            noteUnplayedFrames(writeCharacterShapes(scene, shapes, editor_), shapes);
        } else {
            const TileMapLayer* layer = tileLayers_.value(file->node);
            const TileSet* tileSet =
                layer != nullptr ? layer->tileSet
                                 : level_.tileMaps.findTileSet(tree_, tree_.find(0, file->node));
            if (writtenTileSets_.insert(tileSet).second)
                writeTileShapes(*tileSet, tree_.project(), shapes, editor_.files);
            else
                unwritten_["shows a TileSet that another sprite has changed too"]
                    << inQuotes(sprite.id);
        }
        for (const QString& note : shapes.notes)
            map_.note(note);
    }

    /// An instance's shapes belong to its own scene.
    void writeShapesOfOwnFile(const Sprite& sprite) {
        const QString& path = sprite.loaded.engineShapes->file.path;
        if (!sprite.loaded.art || !(path.endsWith(".tscn") || path.endsWith(".tres")) ||
            writtenNodes_.contains(path))
            return;
        writtenNodes_ << path;
        NewShapes shapes = collectShapes(sprite);
        const QByteArray before = tree_.project().reading().bytes(path);
        const QByteArray after =
            (tree_.version() == 3 ? godot3Writer : godot4Writer).withShapes(before, path, shapes);
        characterChanges_.push_back({path, before, after});
        std::ranges::copy(shapes.otherFiles, std::back_inserter(characterChanges_));
        for (const QString& note : shapes.notes)
            map_.note("in " + QFileInfo(path).fileName() + ", " + note);
    }

    static NewShapes collectShapes(const Sprite& sprite) {
        NewShapes shapes;
        const Art* art = sprite.loaded.art.get();
        const HitboxSheet& sheet = *sprite.hitboxes;
        for (int frame = 0; frame < std::ssize(art->frames); ++frame)
            if (art->frames[frame].variantOf < 0 || sheet.findFrameEntry(art, frame) >= 0)
                shapes.frames.push_back(
                    {art->frames[frame].name, sheet.shapesForFrame(art, frame)});
        return shapes;
    }

    void planMove(const Sprite& sprite, const Sprite& original) {
        const CharacterNodes* object = objects_.value(sprite.source.object);
        const TileMapLayer* layer =
            sprite.source.object.isEmpty() ? tileLayers_.value(sprite.source.layer) : nullptr;
        int node = layer != nullptr ? layer->node : -1;
        if (!sprite.source.object.isEmpty())
            node = object != nullptr ? object->top : tree_.find(0, sprite.source.object);
        const bool isMoved = !isSameTransform(locateSprite(sprite), locateSprite(original));
        // Art that was left where it is goes along with its parent.
        if (node < 0 || (!isMoved && object == nullptr && layer == nullptr))
            return;
        const Affine move =
            isMoved ? locateSprite(sprite) * locateSprite(original).inverse() : Affine();
        const auto [planned, isFirst] = moves_.try_emplace(node, move);
        if (!isFirst && !isSameTransform(planned->second, move)) {
            map_.note(inQuotes(tree_[node].path) +
                      " moves as a whole, with all its layers and areas");
            if (isMoved)
                planned->second = move;
        }
    }

    void writeMoves() {
        const SceneState saved(tree_);
        std::vector<Affine> toScene;
        for (int node = 0; node < tree_.size(); ++node) {
            const int above = saved.findTransformParent(node);
            const Affine parent = above < 0 ? Affine() : toScene[above];
            toScene.push_back(parent * saved.toParent(node));
            const auto move = moves_.find(node);
            if (move == moves_.end() ||
                isSameTransform(move->second * tree_[node].toScene, toScene[node]))
                continue;
            if (writeTransform(node, saved.toParent(node),
                               parent.inverse() * move->second * tree_[node].toScene))
                toScene[node] = move->second * tree_[node].toScene;
        }
    }

    bool writeTransform(int node, const Affine& before, const Affine& after) {
        const TurnAndScale parts = decompose(after);
        const bool onlyMoves =
            isSameTransform({before.x, before.y}, {after.x, after.y}) && !tree_[node]["transform"];
        bool isInTile = false;
        for (int above = node; above >= 0; above = tree_[above].parent)
            isInTile = isInTile || tree_[above].cell;
        if (isInTile || tree_[node].kind != NodeKind::Node2D || (parts.isSkewed && !onlyMoves)) {
            unwritten_[isInTile ? "is a tile, which only its cell places"
                                : "cannot be placed so by a position, a rotation and a scale"]
                << inQuotes(tree_[node].path);
            return false;
        }
        const Syntax& syntax = editor_.syntax;
        QByteArray lines = "position = " + syntax.vector(snapped(after.shift, 1e4)) + '\n';
        if (!onlyMoves && std::abs(parts.radians) > 1e-7)
            lines += "rotation = " + Syntax::real(parts.radians) + '\n';
        if (!onlyMoves && (parts.scale - Vec2{1, 1}).length() > 1e-6)
            lines += "scale = " + syntax.vector(snapped(parts.scale, 1e6)) + '\n';
        editor_.changeNode(node,
                           onlyMoves ? QStringList{"position"}
                                     : QStringList{"position", "rotation", "rotation_degrees",
                                                   "scale", "skew", "transform"},
                           lines);
        if (isMovedByAnimation(node))
            map_.note("an animation sets the position of " + inQuotes(tree_[node].path) +
                      ", and puts it back when it plays");
        return true;
    }

    bool isMovedByAnimation(int node) {
        if (!animatedNodes_) {
            animatedNodes_.emplace();
            QStringList unread;
            for (int player = 0; player < tree_.size(); ++player) {
                if (!tree_[player].is("AnimationPlayer") ||
                    tree_.findLocalSection(player) == nullptr)
                    continue;
                for (const PlayerAnimation& animation : readPlayerAnimations(tree_, player, unread))
                    for (const Track& track : animation.tracks)
                        if (track.nodeProperty() == "position")
                            animatedNodes_->insert(track.node);
            }
        }
        return animatedNodes_->contains(node);
    }

    MapSource& map_;
    LevelNodes& level_;
    const NodeTree& tree_;
    SceneEditor editor_;
    QHash<QString, const CharacterNodes*> objects_;
    QHash<QString, const TileMapLayer*> tileLayers_;
    /// In the level's coordinates, by node.
    std::map<int, Affine> moves_;
    /// The paths of the nodes and the files whose shapes have been written.
    QSet<QString> writtenNodes_;
    std::set<const TileSet*> writtenTileSets_;
    FileChanges characterChanges_;
    std::optional<std::set<int>> animatedNodes_;
    /// Ids, by the reason.
    std::map<QString, QStringList> unwritten_;
};

QByteArray writeGodotLevel(MapSource& map) {
    if (importedSuffix(map.scene()) != "tscn")
        throw InputError(
            {}, {}, "only a scene that was imported from a Godot level can be exported to one");
    const std::shared_ptr<const Level> imported = map.importedLevel();
    const QString& path = imported->files.front();
    ReadContext reading(map.progress());
    Project project(path, reading);
    LevelNodes level(project, project.parse(reading.bytes(path), path));
    try {
        map.changes = LevelWriter(map, level).write(*imported);
    } catch (const std::invalid_argument& error) {
        throw InputError(path, {}, QString("a shape cannot be exported: ") + error.what());
    }
    return removeUid(map.changes.front().after, path);
}

} // namespace

const MapWriter godotLevelWriter{
    .word = "godot",
    .order = 35,
    .suffixes =
        [](const Scene& scene) {
            return importedSuffix(scene) == "tscn" ? QStringList{"tscn"} : QStringList();
        },
    .write = writeGodotLevel,
    .changesOwnFiles = true,
    .menu =
        {5, "&Godot Project…",
         "Writes moved and reshaped colliders into the level, its characters and its TileSets."},
    .fileType = "Godot scene",
    .nameEnding = "-edited"};

} // namespace hitscope::godot
