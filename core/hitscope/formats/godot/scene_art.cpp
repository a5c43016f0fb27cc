#include <hitscope/formats/godot/scene_art.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/scene/hitbox_edits.h>

namespace hitscope::godot {
namespace {

class SceneArtBuilder {
public:
    explicit SceneArtBuilder(const ShapedScene& scene)
        : scene_(scene), result_{.frameOfMoment = std::vector(scene.moments.size(), -1)} {}

    SceneArt build() {
        addCellFrames();
        for (int moment = scene_.cellCount; moment < std::ssize(scene_.moments); ++moment)
            addFrame(moment,
                     nameVariant(moment, scene_.animations[scene_.moments[moment].animation].name));
        addFrame(scene_.savedMoment, nameVariant(scene_.savedMoment, "saved"));
        addSpriteAnimations();
        addPlayerAnimations();

        Art& art = result_.art;
        // Images in different folders often share a name, which needs no warning.
        ReadContext discardedWarnings;
        nameFrames(art, {}, discardedWarnings);
        art.frameByName.insert({}, cellFrames_[scene_.savedMoment]);
        for (std::size_t frame = 0; frame < art.frames.size(); ++frame)
            sheet_->frames[frame].name = art.frames[frame].name;
        sheet_->layerNames = scene_.tree.project().layerNames();
        sheet_->neverUsesBox = true;
        art.shapes = sheet_;
        art.engine = scene_.tree.version() == 3 ? Engine::Godot3 : Engine::Godot;
        return std::move(result_);
    }

private:
    /// A cell keeps its plain name for the shapes of the first animation that shows it.
    void addCellFrames() {
        QHash<std::pair<QString, QString>, int> firstShowing;
        const auto identify = [&](int moment) {
            const SpriteFrame& sprite = scene_.moments[moment].sprite;
            return std::pair(sprite.key,
                             sprite.cell.animation + '/' + QString::number(sprite.cell.index));
        };
        for (auto moment = static_cast<int>(scene_.moments.size()) - 1; moment >= scene_.cellCount;
             --moment)
            firstShowing.insert(identify(moment), moment);
        for (int cell = 0; cell < scene_.cellCount; ++cell) {
            const int moment = firstShowing.value(identify(cell), cell);
            addFrame(moment, scene_.moments[cell].sprite.art.name);
            cellFrames_.push_back(result_.frameOfMoment[moment]);
        }
    }

    QString nameVariant(int moment, const QString& animation) const {
        const SpriteFrame& sprite = scene_.moments[moment].sprite;
        const QList<int> alike = framesByKey_.values(sprite.key);
        return alike.isEmpty() ? sprite.fullName
                               : result_.art.frames[alike.back()].name + " (" + animation + ')';
    }

    Hitboxes measureShapes(const Moment& moment) {
        if (moment.shapes == lastMeasured_.shapes && moment.sprite.toScene == lastMeasured_.toScene)
            return lastMeasured_.inTexels;
        const Affine toTexels = moment.sprite.toScene.inverse();
        Hitboxes all;
        for (const PlacedShapeNodes* shapes : {moment.shapes.get(), &scene_.offShapes})
            for (const PlacedShapeNode& placed : *shapes) {
                try {
                    // A shape that is scaled to nothing meets nothing.
                    if (std::abs(cross(placed.toScene.x, placed.toScene.y)) > 1e-8)
                        all.push_back(transformed(placed.hitbox, toTexels * placed.toScene));
                } catch (const std::invalid_argument& error) {
                    result_.leftOut.add(scene_.shapes[placed.shape].node,
                                        LeftOutShapes::Cause::Invalid,
                                        QString::fromUtf8(error.what()));
                }
            }
        lastMeasured_ = {moment.shapes, moment.sprite.toScene, all};
        return all;
    }

    void addFrame(int index, const QString& name) {
        if (result_.frameOfMoment[index] >= 0)
            return;
        const NodeTree& tree = scene_.tree;
        tree.project().reading().progress().check();
        const Moment& moment = scene_.moments[index];
        Frame frame = moment.sprite.art;
        frame.name = name;
        frame.scale = decompose(moment.sprite.toScene).scale;
        if (const Vec2 pivot = snapped(
                moment.sprite.toScene.inverse()(tree[scene_.nodes.anchor].toScene.shift), 1e4);
            pivot.length() < limits::coordinate)
            frame.pivot = pivot;
        Hitboxes shapes = measureShapes(moment);
        const auto [first, last] = framesByKey_.equal_range(moment.sprite.key);
        tree.project().spendAnimatedValues(tree.file().path, std::distance(first, last));
        const auto same = std::find_if(first, last, [&](int other) {
            const Frame& known = result_.art.frames[other];
            return known.pivot == frame.pivot && known.scale == frame.scale &&
                   sheet_->frames[other].shapes == shapes;
        });
        if (same != last) {
            result_.frameOfMoment[index] = *same;
            return;
        }
        for (const Hitbox& hitbox : shapes)
            pointCount_ += std::ssize(hitbox.shape.numbers()) / 2;
        shapeCount_ += std::ssize(shapes);
        checkCount(tree.file().path, pointCount_, 8 * std::int64_t{limits::shapePointsInFile},
                   QStringLiteral("point"));
        checkCount(tree.file().path, shapeCount_, limits::shapesInFile, QStringLiteral("shape"));
        if (first != last && name != moment.sprite.art.name)
            frame.variantOf = *std::min_element(first, last);
        result_.frameOfMoment[index] = static_cast<int>(result_.art.frames.size());
        framesByKey_.insert(moment.sprite.key, result_.frameOfMoment[index]);
        result_.momentOfFrame.push_back(index);
        result_.art.frames.push_back(std::move(frame));
        sheet_->frames.push_back({.shapes = std::move(shapes)});
    }

    void addSpriteAnimations() {
        std::vector<Animation>& animations = result_.art.animations;
        for (int cell = 0; cell < scene_.cellCount; ++cell) {
            const SpriteCell& own = scene_.moments[cell].sprite.cell;
            if (own.animation.isEmpty())
                continue;
            if (own.index == 0)
                animations.push_back({own.animation});
            animations.back().frames.push_back(cellFrames_[cell]);
        }
    }

    void addPlayerAnimations() {
        std::vector<Animation>& animations = result_.art.animations;
        const std::vector<Moment>& moments = scene_.moments;
        for (std::size_t first = scene_.cellCount, end = first; first < moments.size();
             first = end) {
            while (end < moments.size() && moments[end].animation == moments[first].animation)
                ++end;
            const PlayerAnimation& played = scene_.animations[moments[first].animation];
            // An exported player only repeats the sprite's own animations.
            if (scene_.tree[played.player].name == exportedPlayerName)
                continue;
            const Animation animation{played.name, listPlayedFrames(first, end, played.length)};
            const auto namesake = std::ranges::find(animations, played.name, &Animation::name);
            if (namesake == animations.end())
                animations.push_back(animation);
            else if (moments[first].sprite.cell.animation == played.name)
                *namesake = animation;
        }
    }

    /// Also gives the frames their durations.
    std::vector<int> listPlayedFrames(std::size_t first, std::size_t end, double length) {
        std::vector<int> frames;
        std::vector<double> times;
        for (std::size_t moment = first; moment < end; ++moment)
            if (scene_.moments[moment].setsPicture || frames.empty() ||
                frames.back() != result_.frameOfMoment[moment]) {
                frames.push_back(result_.frameOfMoment[moment]);
                times.push_back(scene_.moments[moment].time);
            }
        times.push_back(length);
        for (std::size_t index = 0; index < frames.size() && frames.size() > 1; ++index) {
            // A key at the very end lasts as long as the one before it.
            const std::size_t from =
                index > 0 && times[index + 1] - times[index] < sameTime ? index - 1 : index;
            if (const double seconds = times[from + 1] - times[from]; seconds < 1000)
                result_.art.frames[frames[index]].milliseconds = qRound(1000 * seconds);
        }
        return frames;
    }

    struct Measured {
        std::shared_ptr<const PlacedShapeNodes> shapes;
        Affine toScene;
        Hitboxes inTexels;
    };

    const ShapedScene& scene_;
    SceneArt result_;
    std::shared_ptr<HitboxSheet> sheet_ = std::make_shared<HitboxSheet>();
    std::vector<int> cellFrames_;
    QMultiHash<QString, int> framesByKey_;
    Measured lastMeasured_;
    std::int64_t shapeCount_ = 0;
    std::int64_t pointCount_ = 0;
};

void warnOfOtherSprites(const ShapedScene& scene, ReadContext& reading) {
    const NodeTree& tree = scene.tree;
    QStringList others;
    for (const int sprite : scene.nodes.sprites)
        if (!scene.shownSprites.contains(sprite) && !isEffect(tree[sprite]) &&
            !isHidden(SceneState(tree), sprite))
            others << inQuotes(tree[sprite].path);
    if (!scene.nodes.foreignShapes.empty())
        others << "shapes such as " + inQuotes(tree[scene.nodes.foreignShapes.front()].path);
    if (others.isEmpty())
        return;
    const QString advice =
        scene.nodes.foreignShapes.empty() ? "" : "; import a level to have all of it";
    reading.warn(tree.file().path,
                 inQuotes(tree[scene.nodes.mainSprite].path) +
                     " is taken as its main sprite, which leaves out " + listFirstFew(others) +
                     advice,
                 tree.describeLocation(scene.nodes.mainSprite));
}

QString describeUnreadAnimations(const ShapedScene& scene) {
    QStringList files = scene.unreadAnimations;
    files.removeDuplicates();
    return "the animations in " + listFirstFew(files) +
           " are binary or missing, so what they do to the shapes cannot be known; save them as "
           ".tres";
}

void warnOfDoubtfulShapes(const ShapedScene& scene, ReadContext& reading) {
    const NodeTree& tree = scene.tree;
    const QString& path = tree.file().path;
    if (!scene.shapes.empty() && !tree[scene.shapes.front().node].isShape())
        reading.warn(path,
                     "it has no collision shapes, so its light occluders are shown in their place",
                     tree.describeLocation(scene.shapes.front().node));
    for (const PlacedShapeNode& placed : *scene.moments.front().shapes) {
        const int node = scene.shapes[placed.shape].node;
        if (placed.hitbox.shape.cores().size() > 1 &&
            tree.resource(tree[node]["shape"]).type == "ConvexPolygonShape2D")
            reading.warnOfInvalidShape(path,
                                       "the ConvexPolygonShape2D of " + inQuotes(tree[node].path) +
                                           " is not convex, so Godot does not test it as drawn",
                                       tree.describeLocation(node));
    }
    if (!scene.unreadAnimations.isEmpty())
        reading.warn(path, describeUnreadAnimations(scene));
}

/// Throws InputError unless the character's own cells have their pictures, or none are needed.
void checkPictures(const ShapedScene& scene, ReadContext& reading) {
    const QString& path = scene.tree.file().path;
    for (const Moment& moment : scene.moments) {
        const std::optional<Problem>& failure = moment.sprite.failure;
        if (failure && moment.animation < 0 && !reading.onlyShapes)
            throw InputError(*failure);
        if (failure && moment.animation >= 0 && !reading.onlyShapes)
            reading.warn(failure->file, failure->cause, failure->place);
        if (moment.sprite.lacksSize)
            reading.warn(
                path,
                "an image of " + inQuotes(scene.tree[scene.nodes.mainSprite].path) +
                    " is missing, so the shapes are measured from its centre, not its top-left");
    }
    const auto hasPicture = [](const Moment& moment) { return bool(moment.sprite.art.picture); };
    if (!reading.onlyShapes && std::ranges::none_of(scene.moments, hasPicture))
        throw InputError(path, {},
                         "it has no sprite that shows an image; open the art, and use this as its "
                         "hitboxes file");
}

} // namespace

SceneArt buildSceneArt(const ShapedScene& scene) {
    return SceneArtBuilder(scene).build();
}

void markAsEngineFile(Art& art, const QString& path) {
    const auto sheet = std::make_shared<HitboxSheet>(*art.shapes);
    sheet->file = sheet->image = {path};
    sheet->isForeign = true;
    sheet->unreadShapes = art.unreadShapes;
    art.shapes = sheet;
    art.files = {path};
}

Art readCharacterArt(const NodeTree& tree, SpriteReader& sprites) {
    ReadContext& reading = tree.project().reading();
    const ShapedScene scene(tree, findSceneCharacter(tree), sprites);
    checkPictures(scene, reading);
    SceneArt built = buildSceneArt(scene);
    ShapeCollector limitCheck(tree.file().path, reading);
    for (const HitboxFrame& frame : built.art.shapes->frames)
        limitCheck.addFrame(frame.shapes, frame.name);
    warnOfOtherSprites(scene, reading);
    warnOfDoubtfulShapes(scene, reading);
    if (!scene.unreadAnimations.isEmpty() && std::ranges::any_of(scene.shapes, &ShapeNode::isOff))
        built.art.unreadAnimations = {
            Severity::Error, tree.file().path, {}, describeUnreadAnimations(scene)};
    built.leftOut.add(scene.leftOut);
    for (const std::optional<Problem>& unread :
         {reportUnreadScenes(tree, tree.listSubtree(0)), built.leftOut.report(tree)})
        if (unread)
            reading.noteUnreadShapes(*unread);
    for (Frame& frame : built.art.frames)
        if (!frame.picture && !reading.onlyShapes)
            frame.picture = imagePicture(blankImage(1, 1));
    // `readArt` names the frames again.
    built.art.frameByName = {{{}, findFrame(built.art, {})}};
    return std::move(built.art);
}

} // namespace hitscope::godot
