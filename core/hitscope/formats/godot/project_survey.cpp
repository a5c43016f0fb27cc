#include <hitscope/formats/godot/project_survey.h>

#include <hitscope/formats/godot/level/level_nodes.h>
#include <hitscope/formats/godot/level/tile_sprites.h>
#include <hitscope/formats/godot/physics.h>
#include <hitscope/raster/shape_placing.h>

#include <mutex>

namespace hitscope::godot {
namespace {

using SurveyedType = SurveyedObject::Type;

const TextResource& findSectionFile(const Section& section, const NodeTree& tree) {
    const TextResource* file = section.attribute("name").file;
    return file != nullptr ? *file : tree.file();
}

class SceneSurveyor {
public:
    SceneSurveyor(Project& project, const TextResource& file, const ScriptIndex& scripts)
        : level_(project, file), tree_(level_.tree), scripts_(scripts), isLevel_(level_.isLevel()) {
        for (int node = 0; node < tree_.size(); ++node)
            for (const Section* section : tree_[node].sections)
                if (!section->attribute("parent"))
                    readConnections(findSectionFile(*section, tree_), node);
    }

    SurveyedScene run() {
        SurveyedScene scene{
            {.isLevel = isLevel_, .whole = describeLook(findSceneCharacter(tree_))}};
        for (const CharacterNodes& object : level_.objects)
            scene.outline.looks.insert(tree_[object.anchor].path, describeLook(object));
        for (const TileMapLayer& layer : level_.tileLayers) {
            if (!isPaintedHere(layer.node))
                scene.outline.instancedLayers << nameTileLayer(tree_, layer);
            if (tree_[layer.node]["script"])
                scene.outline.scriptedLayers << nameTileLayer(tree_, layer);
        }
        for (int node = 0; node < tree_.size(); ++node) {
            if (tree_[node].isCollisionObject())
                scene.objects.emplace_back(describeCollisionObject(node)).hasSprite =
                    scene.outline.looks.value(tree_[node].path).hasSprite;
            else if (tree_[node].isTileMap())
                scene.objects.push_back(describeTileMap(node));
            else if (tree_[node].is("RayCast2D") || tree_[node].is("ShapeCast2D"))
                scene.objects.push_back(describeRay(node));
        }
        return scene;
    }

    bool hasUnreadParts() const {
        const auto isUnread = [](const Node& node) { return !node.unreadScene.isEmpty(); };
        return hasUnreadTileSet_ || std::ranges::any_of(tree_.nodes(), isUnread);
    }

private:
    /// Of a scene whose root is this node.
    void readConnections(const TextResource& file, int root) {
        for (const Section& section : file.sections) {
            if (section.tag != QLatin1String("connection"))
                continue;
            const QString signal = section.attribute("signal").word();
            connections_[tree_.find(root, section.attribute("from").word())].add(
                {.listensToBodies = signal.startsWith("body_"),
                 .listensToAreas = signal.startsWith("area_")});
        }
    }

    bool isPaintedHere(int tileMap) const {
        const Section* section = tree_.findLocalSection(tileMap);
        const auto setsTiles = [](const Property& property) {
            return property.key.contains("tile_");
        };
        return section != nullptr && std::ranges::any_of(section->properties, setsTiles);
    }

    bool ignoresWalls(int body) const {
        const auto moves = [&](int node) { return readHints(node).movesBody; };
        return tree_[body]["script"] && !tree_[body].is("RigidBody2D") &&
               std::ranges::none_of(tree_.listSubtree(body), moves);
    }

    ObjectLook describeLook(const CharacterNodes& object) const {
        const auto isShade = [&](int sprite) { return isEffect(tree_[sprite]); };
        const auto isShown = [&](int sprite) {
            return !isShade(sprite) && level_.looks[sprite].isVisible;
        };
        const auto mayDraw = [&](int index) {
            const Node& node = tree_[index];
            return node["script"] || node["texture"] || node.kind == NodeKind::Control ||
                   node.is("Line2D") || node.type.contains("Particles");
        };
        return {.hasSprite = object.mainSprite >= 0,
                .isComposite = std::ranges::count_if(object.sprites, isShown) > 1,
                .hasShadow = std::ranges::any_of(object.sprites, isShade),
                .mayDrawItself = std::ranges::any_of(tree_.listSubtree(object.top), mayDraw),
                .ignoresWalls = ignoresWalls(object.anchor),
                .isOwn = !tree_[object.anchor].isInstanced,
                .isPlacedHere = tree_.findLocalSection(object.top) != nullptr};
    }

    std::vector<NodeAddress> listAddresses(int node) const {
        const QString& maker = findSectionFile(*tree_[node].sections.front(), tree_).path;
        std::vector<NodeAddress> addresses;
        for (int above = node; above >= 0; above = tree_[above].parent)
            for (const Section* section : tree_[above].sections) {
                const QString& file = findSectionFile(*section, tree_).path;
                if (!section->attribute("parent") && (file == maker || !addresses.empty()))
                    addresses.push_back(
                        {file, above == node ? "." : tree_.pathBetween(above, node)});
            }
        // A scene that is a tile has no node in the file of its level.
        if (addresses.empty() || addresses.back().file != tree_.file().path)
            addresses.push_back({tree_.file().path, tree_[node].path});
        return addresses;
    }

    /// The body that holds the node, or else the root of the nearest scene round it.
    int findOwnerNode(int node) const {
        for (int above = node; above >= 0; above = tree_[above].parent)
            if (tree_[above].isPhysicsBody())
                return above;
        for (int above = tree_[node].parent; above >= 0; above = tree_[above].parent) {
            if (above == 0 && isLevel_)
                break;
            if (above == 0 || tree_[above].scene != nullptr)
                return above;
        }
        return node;
    }

    ScriptHints readHints(int node) const {
        const Value& script = tree_[node]["script"];
        return script ? scripts_.find(tree_.resource(script)) : ScriptHints();
    }

    SurveyedObject describeNode(int node, SurveyedType type) const {
        const Node& own = tree_[node];
        const int owner = findOwnerNode(node);
        SurveyedObject object{.type = type,
                              .addresses = listAddresses(node),
                              .name = own.name,
                              .statesMask = bool(own["collision_mask"]),
                              .hasScript = bool(own["script"]),
                              .hints = connections_.value(node)};
        if (owner > 0 && tree_[owner].scene != nullptr)
            object.owner = tree_[owner].scene->path;
        else
            object.owner = owner == 0 ? tree_.file().path : tree_.file().path + tree_[owner].path;
        for (int above = node; above >= owner; above = tree_[above].parent)
            object.hints.add(readHints(above));
        return object;
    }

    SurveyedObject describeCollisionObject(int node) const {
        const Node& own = tree_[node];
        SurveyedType type =
            own.is("RigidBody2D") ? SurveyedType::RigidBody : SurveyedType::Character;
        if (own.isArea())
            type = SurveyedType::Area;
        else if (isFixedBody(own))
            type = SurveyedType::FixedBody;
        SurveyedObject object = describeNode(node, type);
        if (own.isArea())
            object.role = guessAreaRole(own);
        object.layers = readOwnerLayers(SceneState(tree_), node, object.role);
        if (type == SurveyedType::RigidBody && own["gravity_scale"].numberOr(1) != 0)
            object.hints.appliesGravity = true;
        for (const int child : own.children) {
            const ScriptHints ofChild = readHints(child);
            object.hints.makesShapes = object.hints.makesShapes || ofChild.makesShapes;
            object.hasShape = object.hasShape || givesShape(tree_[child]);
            if (tree_[child].isShape())
                object.place = enclosing(object.place, measureShape(child));
        }
        if (object.place.empty())
            object.place = transformBox({-8, -8, 16, 16}, {.shift = own.toScene.shift});
        return object;
    }

    HitboxRole guessAreaRole(const Node& area) const {
        QString names = area.name;
        if (area.scene != nullptr)
            names += ' ' + QFileInfo(area.scene->path).completeBaseName();
        for (const int child : area.children)
            if (tree_[child].isShape())
                names += ' ' + tree_[child].name;
        // A "hitbox" is an attack only beside something that takes hits, which a project has.
        return settleRole(inferRoles({names, "body"}).front(), true);
    }

    static bool givesShape(const Node& child) {
        if (child.isTileMap())
            return child["collision_use_parent"].flagOr(false);
        const bool hasGeometry = child["shape"] || !child["polygon"].numbers.empty();
        return !child.unreadScene.isEmpty() || (child.isShape() && hasGeometry);
    }

    Box measureShape(int node) const {
        Box bounds;
        try {
            for (const HitShape& shape : readNodeShapes(SceneState(tree_), node))
                bounds = enclosing(bounds, computeShapeBounds({{shape}}, tree_[node].toScene));
        } catch (const std::invalid_argument&) {
            // The scene's own audit reports an invalid shape.
            return {};
        }
        return bounds;
    }

    SurveyedObject describeTileMap(int node) {
        SurveyedObject object = describeNode(node, SurveyedType::TileMap);
        object.layers.bodyType = BodyType::Static;
        const TileSet* tileSet = level_.tileMaps.findTileSet(tree_, node);
        if (tileSet == nullptr) {
            hasUnreadTileSet_ = hasUnreadTileSet_ || tree_[node]["tile_set"];
            return object;
        }
        for (const auto& [index, layers] : tileSet->physicsLayers)
            object.layers.layer |= layers.layer;
        const auto hasShapes = [](const auto& entry) { return !entry.second.shapes.empty(); };
        if (tileSet->version == 3 && std::ranges::any_of(tileSet->tiles, hasShapes)) {
            object.layers.layer = readLayerBits(tree_[node]["collision_layer"]);
            object.layers.mask = readLayerBits(tree_[node]["collision_mask"]);
        }
        const auto isSolid = [&](const TileCell& cell) {
            const Tile* tile = tileSet->find(cell.tile);
            return tile != nullptr && !tile->shapes.empty();
        };
        for (const TileMapLayer& layer : level_.tileLayers)
            if (layer.node == node && layer.collides && std::ranges::any_of(layer.cells, isSolid))
                object.hasShape = true;
        return object;
    }

    SurveyedObject describeRay(int node) const {
        SurveyedObject object = describeNode(node, SurveyedType::Ray);
        object.role = HitboxRole::Sensor;
        object.layers.mask = readLayerBits(tree_[node]["collision_mask"]);
        object.place = transformBox({-8, -8, 16, 16}, {.shift = tree_[node].toScene.shift});
        object.hasShape = true;
        object.hints.listensToAreas = tree_[node]["collide_with_areas"].flagOr(false);
        return object;
    }

    LevelNodes level_;
    const NodeTree& tree_;
    const ScriptIndex& scripts_;
    bool isLevel_;
    /// By the node that emits them.
    QHash<int, ScriptHints> connections_;
    bool hasUnreadTileSet_ = false;
};

QStringList filterBySuffix(QStringList files, const QStringList& suffixes) {
    files.removeIf([&](const QString& file) {
        return !suffixes.contains(file.section('.', -1), Qt::CaseInsensitive);
    });
    return files;
}

} // namespace

QStringList listSurveyedFiles(const QString& projectFolder) {
    return listProjectFiles(projectFolder, {"tscn", "scn", "gd", "cs"});
}

ProjectSurvey surveyProject(const QString& projectFolder, const QStringList& files,
                            QSet<QString>& inputs, const Progress& progress) {
    const auto folders = std::make_shared<FolderIndex>();
    const Progress silent{.stop = progress.stop};
    ReadContext ofScripts(silent, folders);
    const ScriptIndex scripts(projectFolder, filterBySuffix(files, {"gd", "cs"}), ofScripts);
    for (const QString& file : ofScripts.files())
        inputs << file;
    ProjectSurvey survey{.hints = scripts.project(),
                         .isComplete =
                             !projectFolder.isEmpty() && filterBySuffix(files, {"scn"}).isEmpty()};

    const QStringList scenes = filterBySuffix(files, {"tscn"});
    std::mutex mutex;
    parallelFor(scenes.size(), progress, [&](std::size_t index) {
        const QString& path = scenes.at(static_cast<qsizetype>(index));
        ReadContext reading(silent, folders);
        reading.onlyMeasures = true;
        try {
            Project project(path, reading);
            const TextResource& file = project.parse(reading.bytes(path), path);
            SceneSurveyor surveyor(project, file, scripts);
            SurveyedScene scene = surveyor.run();
            const ProjectHints hints = readSceneHints(file);
            const std::scoped_lock lock(mutex);
            survey.scenes.emplace(path, std::move(scene));
            survey.hints.add(hints);
            survey.isComplete = survey.isComplete && !surveyor.hasUnreadParts();
            if (path == survey.scenes.begin()->first) {
                survey.layerNames = project.layerNames();
                const bool isGodot3 = std::max(project.version(), file.godot) == 3;
                survey.engine = isGodot3 ? Engine::Godot3 : Engine::Godot;
            }
        } catch (const InputError&) {
            // The scene's own audit says what is wrong with it.
            const std::scoped_lock lock(mutex);
            survey.isComplete = false;
        }
        const std::scoped_lock lock(mutex);
        for (const QString& file : reading.files())
            inputs << file;
    });
    return survey;
}

} // namespace hitscope::godot
