#include <hitscope/formats/godot/export/scene_writer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/godot/export/animated_shape_writer.h>
#include <hitscope/formats/godot/export/collision_owners.h>
#include <hitscope/formats/godot/export/static_shape_writer.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

namespace hitscope::godot {
namespace {

bool isSameAtAllMoments(const std::map<int, Hitbox>& hitboxes) {
    const Hitbox& first = hitboxes.begin()->second;
    return std::ranges::all_of(hitboxes, [&](const auto& entry) {
        return isAlike(entry.second.shape, first.shape) && haveSameOneWay(entry.second, first);
    });
}

class CharacterWriter {
public:
    CharacterWriter(const ShapePlan& plan, NewShapes& shapes, SceneEditor& editor)
        : plan_(plan), scene_(plan.scene()), tree_(scene_.tree), shapes_(shapes), editor_(editor),
          keys_(plan, editor), owners_(scene_, editor, shapes),
          staticWriter_(scene_, editor, shapes), animatedWriter_(plan, editor, keys_) {}

    /// Returns the moments that could not be written.
    std::set<int> write() {
        owners_.writeLayers(plan_.shapes);
        if (shapes_.clears)
            clearExportedPlayer();
        for (const PlannedShape& shape : plan_.shapes)
            if (shape.isRemoved())
                removeShape(scene_.shapes[shape.existing].node);
        animatedWriter_.writeMonitoring();
        for (const PlannedShape& shape : plan_.shapes) {
            if (shape.existing < 0)
                addShape(shape, owners_.findOrAdd(withNewLayers(shape)));
            else if (!shape.isRemoved() && tree_[scene_.shapes[shape.existing].node].isShape())
                updateShape(shape);
        }
        for (const char* name : {"Hit", "Hurt", "Sensor"})
            if (const int area = tree_.find(scene_.nodes.top, name);
                area >= 0 && isEmptiedArea(area))
                editor_.removeNode(area);
        keys_.finish();
        return keys_.unplayedMoments();
    }

private:
    static Hitbox withNewLayers(const PlannedShape& shape) {
        Hitbox hitbox = shape.firstHitbox();
        hitbox.layers = shape.newLayers;
        return hitbox;
    }

    /// Whether the scene itself gives the node a property whose key starts with none of these.
    bool hasOtherProperties(int node, const QStringList& exportedKeys) const {
        const Section* section = tree_.findLocalSection(node);
        return section != nullptr &&
               std::ranges::any_of(section->properties, [&](const Property& property) {
                   return std::ranges::none_of(exportedKeys, [&](const QString& start) {
                       return property.key.startsWith(start);
                   });
               });
    }

    // A cleared scene is only compared with another export, so it keeps the user's own properties.
    void clearExportedPlayer() {
        const int player = tree_.find(0, exportedPlayerName);
        if (player >= 0 && editor_.canRemove(player) &&
            !hasOtherProperties(player, {"anims/", "libraries"}))
            editor_.removeNode(player);
    }

    bool isEmptiedArea(int area) const {
        return tree_[area].isArea() && !tree_[area].children.empty() && editor_.canRemove(area) &&
               !hasOtherProperties(area, {}) && !tree_.findLocalSection(area)->attribute("groups");
    }

    void removeShape(int node) {
        const QStringList exportedKeys =
            StaticShapeWriter::listGeometryProperties() +
            QStringList{"disabled", "__meta__", "metadata/" + QString(exportedMetadataKey)};
        const bool isKeptForComparing = shapes_.clears && hasOtherProperties(node, exportedKeys);
        const bool canRemove = editor_.canRemove(node);
        keys_.removeTracks(node, canRemove ? QStringList() : QStringList{"disabled"},
                           [&](const PlayerAnimation& animation) {
                               return !shapes_.clears ||
                                      tree_[animation.player].name != exportedPlayerName;
                           });
        if (isKeptForComparing) {
            editor_.resources().release(tree_[node]["shape"]);
            editor_.changeNode(node, exportedKeys, {}, "Node2D");
        } else if (canRemove) {
            editor_.removeNode(node);
        } else {
            editor_.changeNode(node, {"disabled"}, "disabled = true\n");
        }
        shapes_.note("the shape " + inQuotes(tree_[node].path) +
                     (canRemove ? " is gone" : " is disabled") +
                     "; change any script that names it");
    }

    /// `toScene` gives the parent's transform at a moment.
    std::map<int, Hitbox>
    measureInParent(const PlannedShape& shape,
                    const std::function<Affine(const SceneState&)>& toScene) const {
        std::map<int, Hitbox> hitboxes;
        for (const auto& [moment, wanted] : shape.wanted)
            hitboxes.emplace(moment,
                             transformed(wanted.hitbox, toScene(plan_.stateAt(moment)).inverse()));
        return hitboxes;
    }

    /// Moves these moments of a shape to a new node beside its own.
    void moveToNewNode(PlannedShape& shape, const std::set<int>& moments,
                       const CollisionOwner& owner) {
        PlannedShape moved;
        for (const int moment : moments) {
            moved.wanted.emplace(moment, WantedShape{shape.wanted.at(moment).hitbox});
            shape.wanted.erase(moment);
        }
        if (!moved.wanted.empty())
            addShape(moved, owner);
    }

    /// A node has one role on all frames: the new one, if any frame has that.
    void updateRole(PlannedShape& shape) {
        const ShapeNode& own = scene_.shapes[shape.existing];
        const auto changed = std::ranges::find_if(
            shape.wanted, [&](const auto& entry) { return entry.second.hitbox.role != own.role; });
        if (changed == shape.wanted.end())
            return;
        const Hitbox relabelled = changed->second.hitbox;
        staticWriter_.writeRole(own.node, relabelled);
        for (auto& [moment, wanted] : shape.wanted)
            if (std::exchange(wanted.hitbox.role, relabelled.role) != relabelled.role)
                shapes_.note(inQuotes(tree_[own.node].path) +
                             " has one role on all frames, which is now " +
                             roleWords()[static_cast<int>(relabelled.role)]);
    }

    void updateShape(PlannedShape shape) {
        const int node = scene_.shapes[shape.existing].node;
        const TargetNode target{node, tree_[node].path};
        updateRole(shape);
        if (shape.changesGeometry()) {
            const std::map<int, Hitbox> inParent = measureInParent(
                shape, [&](const SceneState& state) { return state.parentToScene(node); });
            std::set<int> misfits;
            const bool wasAnimated =
                keys_.isAnimated(node, StaticShapeWriter::listGeometryProperties());
            if (wasAnimated || !isSameAtAllMoments(inParent)) {
                if (!wasAnimated && !keys_.isAnimated(node, {"disabled"}))
                    shapes_.note(inQuotes(tree_[node].path) +
                                 " was the same on all frames, and is now animated. An area's "
                                 "overlaps follow a key one physics step late; to change the shape "
                                 "for good, copy it to all frames");
                misfits = animatedWriter_.writeGeometry(target, shape, inParent);
            } else if (!staticWriter_.update(node, inParent.begin()->second)) {
                for (const auto& [moment, hitbox] : inParent)
                    misfits.insert(moment);
            }
            const int parent = std::max(tree_[node].parent, 0);
            moveToNewNode(shape, misfits, {tree_[parent].path, parent});
        }
        animatedWriter_.writeSwitching(target, shape);
    }

    void addShape(PlannedShape shape, const CollisionOwner& owner) {
        std::map<int, Hitbox> inParent = measureInParent(
            shape, [&](const SceneState& state) { return state.toScene(owner.node); });
        const bool isShownUnplayed = scene_.moments[inParent.begin()->first].animation < 0;
        const int firstMoment = !isShownUnplayed && inParent.contains(plan_.savedTwin)
                                    ? plan_.savedTwin
                                    : inParent.begin()->first;
        const Hitbox first = inParent.at(firstMoment);
        TargetNode target{.form = makeFreeForm(first)};
        // Shapes that one node cannot hold in turn go to another, so the first says which it is.
        std::set<int> misfits;
        const bool varies = !isSameAtAllMoments(inParent);
        for (const auto& [moment, hitbox] : inParent)
            if (varies && moment != firstMoment && !fitNode(target.form, hitbox))
                misfits.insert(moment);
        PlannedShape own = shape;
        for (const int moment : misfits) {
            own.wanted.erase(moment);
            inParent.erase(moment);
        }
        std::tie(target.path, target.shapeReference) =
            staticWriter_.add(owner.path, first, animatedWriter_.startsDisabled(own));
        if (varies)
            animatedWriter_.writeGeometry(target, own, inParent);
        animatedWriter_.writeSwitching(target, own);
        moveToNewNode(shape, misfits, owner);
    }

    const ShapePlan& plan_;
    const ShapedScene& scene_;
    const NodeTree& tree_;
    NewShapes& shapes_;
    SceneEditor& editor_;
    KeyWriter keys_;
    CollisionOwners owners_;
    StaticShapeWriter staticWriter_;
    AnimatedShapeWriter animatedWriter_;
};

/// The saved scene is not written to match a frame that an animation shows too.
bool countsForExport(const ShapedScene& scene, const SceneArt& built, int moment) {
    const int frame = built.frameOfMoment[moment];
    return frame >= 0 && (scene.moments[moment].animation >= 0 ||
                          scene.moments[built.momentOfFrame[frame]].animation < 0);
}

void planShapes(ShapePlan& plan, const SceneArt& built, NewShapes& shapes) {
    const ShapedScene& scene = plan.scene();
    const QString& path = scene.tree.file().path;
    const std::vector<const Hitboxes*> named = shapes.matchToFrames(built.art, path);
    std::vector<std::optional<Hitboxes>> wanted(named.size());
    for (std::size_t frame = 0; frame < named.size(); ++frame) {
        if (named[frame] == nullptr)
            continue;
        if (!named[frame]->empty() && scene.moments[built.momentOfFrame[frame]].sprite.lacksSize)
            throw InputError(path, {},
                             "the image of its sprite is missing, and the shapes are measured from "
                             "the centre of that");
        Hitboxes existing = built.art.shapes->frames[frame].shapes;
        std::erase_if(existing, [](const Hitbox& hitbox) { return hitbox.isOff; });
        wanted[frame] = shapes.splitPolygonsWithHoles(
            shapes.keepWhatFormat1Lacks(*named[frame], existing), "Godot");
    }
    if (!countsForExport(scene, built, scene.savedMoment))
        plan.savedTwin = built.momentOfFrame[built.frameOfMoment[scene.savedMoment]];
    const auto onlyFrame =
        std::ranges::find_if(wanted, &std::optional<Hitboxes>::has_value) - wanted.begin();
    for (int moment = 0; moment < std::ssize(scene.moments); ++moment) {
        if (!countsForExport(scene, built, moment))
            continue;
        const auto frame = shapes.isOneFrame ? onlyFrame : built.frameOfMoment[moment];
        if (const std::optional<Hitboxes>& own = wanted[frame])
            plan.setShapes(moment, *own,
                           scene.moments[shapes.isOneFrame ? built.momentOfFrame[frame] : moment]
                               .sprite.toScene);
        else
            plan.keepShapes(moment);
    }
}

} // namespace

QStringList writeCharacterShapes(const ShapedScene& scene, NewShapes& shapes, SceneEditor& editor) {
    const SceneArt built = buildSceneArt(scene);
    ShapePlan plan(scene);
    planShapes(plan, built, shapes);
    QStringList unplayed;
    for (const int moment : CharacterWriter(plan, shapes, editor).write())
        unplayed << built.art.frames[built.frameOfMoment[moment]].name;
    unplayed.removeDuplicates();
    return unplayed;
}

void noteUnplayedFrames(const QStringList& frames, NewShapes& shapes) {
    if (frames.isEmpty())
        return;
    QStringList names;
    std::ranges::transform(frames, std::back_inserter(names), inQuotes);
    shapes.note("no AnimationPlayer shows the " +
                QString(frames.size() == 1 ? "frame " : "frames ") + listFirstFew(names) +
                ", so shapes that differ from the saved ones are not written there");
}

} // namespace hitscope::godot
