#include <hitscope/formats/level/level_builder.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/level/stamp.h>
#include <hitscope/geometry/rings.h>

#include <QFileInfo>

namespace hitscope {

double readLength(const JsonField& field, double fallback) {
    return field ? field.number(-limits::coordinate, limits::coordinate) : fallback;
}

QString readEditorId(const JsonField& field) {
    if (field.isNumber())
        return decimal(field.number());
    if (field.isText())
        return field.text().left(100);
    return {};
}

std::optional<QRgb> readHexColour(const JsonField& field) {
    const QString digits = field.textOr({}).trimmed().remove('#');
    if (digits.isEmpty())
        return std::nullopt;
    bool isHex = false;
    const QRgb colour = digits.toUInt(&isHex, 16);
    if (!isHex || (digits.size() != 6 && digits.size() != 8))
        field.fail(inQuotes(field.text()) + " is not a colour such as \"#ff00ff\"");
    return digits.size() == 6 ? colour | ~RGB_MASK : colour;
}

QString UniqueNames::take(const QString& wanted) {
    QString name = wanted;
    while (taken_.contains(name)) {
        ++repeats_[wanted];
        name = wanted + ' ' + QString::number(repeats_[wanted] + 1);
    }
    taken_.insert(name);
    return name;
}

int findLevelIndex(const QStringList& names, const QString& name, const QString& path) {
    if (names.isEmpty())
        throw InputError(path, {}, "it has no levels");
    if (!name.isEmpty() && !names.contains(name)) {
        const QString nearest = didYouMean(name, names);
        throw InputError(
            path, {},
            "it has no level called " + inQuotes(name) +
                (nearest.isEmpty() ? "; its first is " + inQuotes(names.front()) : nearest));
    }
    return name.isEmpty() ? 0 : static_cast<int>(names.indexOf(name));
}

void LevelBuilder::flip(TileImage& tileImage, Flips flips) {
    spendPixels(tileImage.part.width, tileImage.part.height);
    tileImage.image = copyFlippedPart(tileImage.image, tileImage.part, flips);
    tileImage.part = toBox(tileImage.image.rect());
}

TileImage LevelBuilder::rasterise(const std::vector<Ring>& polygons,
                                  const std::vector<Ring>& paths) {
    std::vector<PositionedShape> shapes;
    Box all;
    for (const auto& [kind, rings] :
         {std::pair(ShapeKind::Polygon, &polygons), {ShapeKind::Wall, &paths}})
        for (const Ring& ring : *rings) {
            points_ += std::ssize(ring);
            checkCount(path_, points_, limits::levelPoints, "point");
            if (!checkCoordinates("a tile's shape", ring))
                continue;
            const auto& [shape, position] =
                shapes.emplace_back(makeShapeFromPoints(kind, ring, wallThickness));
            spendPixels(shape.width, shape.height);
            const auto [low, high] = computeMinMaxCorners(ring);
            Box bounds;
            if (kind == ShapeKind::Wall)
                bounds = Box{0, 0, shape.width, shape.height}.moved(pixelAt(position));
            else
                bounds = Box::fromEdges(qFloor(low.x), qFloor(low.y), qCeil(high.x), qCeil(high.y));
            all = enclosing(all, bounds);
        }
    if (all.empty())
        return {};
    spendPixels(all.width, all.height);
    QImage image = blankImage(all.width, all.height);
    for (const auto& [shape, position] : shapes)
        drawOver(image, shapePicture(shape)->read({0, 0, shape.width, shape.height}),
                 pixelAt(position) - all.topLeft());
    return {image, toBox(image.rect()), all.topLeft()};
}

TileImage LevelBuilder::rasteriseCell(const Ring& outline) {
    const auto known = std::ranges::find(cellImages_, outline, &std::pair<Ring, TileImage>::first);
    if (known != cellImages_.end())
        return known->second;
    return cellImages_.emplace_back(outline, rasterise({outline})).second;
}

void LevelBuilder::beginLayer(const LayerInfo& info) {
    reading_.progress().check();
    checkCount(path_, std::ssize(layerInfos_) + 1, limits::layers, "layer");
    const QString name =
        info.name.isEmpty() ? layerKindName(info.kind) : info.name.left(limits::nameLength);
    layerInfos_.push_back(info);
    const QString key =
        info.group.isEmpty() ? name : info.group.left(limits::nameLength) + '/' + name;
    level_.layers.push_back({keys_.take(key), name, info.kind, info.visible});
    level_.layers.back().editorId = info.editorId;
    level_.layers.back().index = static_cast<int>(level_.layers.size()) - 1;
}

void LevelBuilder::noteUnread(const Problem& problem) {
    std::optional<Problem>& first = level_.layers.back().unreadPart;
    first = first.value_or(problem);
}

void LevelBuilder::warnOfUnread(const QString& cause) {
    warn(cause);
    noteUnread({Severity::Error, path_, {}, cause});
}

void LevelBuilder::addTiles(TileLayer tiles, const Box& frame, Pose pose) {
    Box covered = frame;
    std::int64_t drawnArea = 0;
    for (const TilePlacement& placement : tiles.placements) {
        const Box box = tiles.placedBox(placement);
        if (!tiles.clip)
            covered = enclosing(covered, box);
        drawnArea += box.area();
    }
    const QString place = "layer " + inQuotes(level_.layers.back().key);
    if (drawnArea > limits::overdraw * covered.area() + limits::decodedPixels)
        throw InputError(
            path_, place,
            QString("its tiles lie more than the limit of %1 deep").arg(limits::overdraw));
    if (covered.empty())
        return;
    LevelLayer& layer = level_.layers.back();
    if (layer.kind == LayerKind::Tiles) {
        const auto hasShapes = [](const TileSolid& solid) { return !solid.shapes.part.empty(); };
        if (std::ranges::any_of(tiles.solids, hasShapes))
            layer.ways.push_back(SolidBy::Shapes);
        if (std::ranges::any_of(tiles.solids, &TileSolid::isFlagged))
            layer.ways.push_back(SolidBy::Property);
        layer.ways.push_back(SolidBy::Pixels);
        layer.ways.push_back(SolidBy::Cells);
    }
    if (tiles.missingArt)
        level_.missingArt.insert(layer.key, *tiles.missingArt);
    std::map<SolidBy, PicturePtr> pictures = makeTileLayerPictures(std::move(tiles), covered);
    pose.origin = toVec(-covered.topLeft());
    addImage(pictures.extract(SolidBy::Pixels).mapped(), pose);
    if (level_.missingArt.contains(layer.key) && !layer.sprites.empty())
        layer.sprites.back().loaded =
            makePlaceholderArt(layer.sprites.back().loaded.picture, level_.missingArt[layer.key]);
    if (layer.kind == LayerKind::Tiles)
        level_.solids.insert(layer.key, pictures);
}

void LevelBuilder::addRepeated(const QImage& image, const Box& area, Vec2 offset, QRgb tint) {
    if (area.empty())
        return;
    if (area == toBox(image.rect()) && tint == 0xffffffff)
        return addImage(imagePicture(image), {offset});
    const Box copies =
        Box::spanning({static_cast<int>(floorDivide(area.x, image.width())),
                       static_cast<int>(floorDivide(area.y, image.height()))},
                      {static_cast<int>(floorDivide(area.right() - 1, image.width())),
                       static_cast<int>(floorDivide(area.bottom() - 1, image.height()))});
    spendTiles(copies.area());
    TileLayer tiles{.tileImages = {{image, toBox(image.rect())}}, .tint = tint, .hasCells = false};
    tiles.placements.reserve(copies.area());
    for (int y = copies.y; y < copies.bottom(); ++y)
        for (int x = copies.x; x < copies.right(); ++x)
            tiles.placements.push_back({{x * image.width(), y * image.height()}});
    addImage(makeTileLayerPictures(std::move(tiles), area)[SolidBy::Pixels],
             {.position = offset, .origin = toVec(-area.topLeft())});
}

void LevelBuilder::addImage(const PicturePtr& picture, const Pose& pose) {
    LevelLayer& layer = level_.layers.back();
    level_.pictures.insert(layer.key, picture);
    addTileObject({layer.key}, layer.key, pose);
    if (!layer.sprites.empty()) {
        layer.sprites.back().display.locked = true;
        layer.sprites.back().source.object.clear();
    }
}

Box LevelBuilder::tileBox(const QString& tileName, const std::function<PicturePtr()>& make) {
    if (!level_.pictures.contains(tileName))
        level_.pictures.insert(tileName, make());
    return level_.pictures[tileName]->box();
}

void LevelBuilder::setTileObjectShapes(const QString& tileName,
                                       const std::function<Hitboxes()>& read) {
    if (level_.tileObjectShapes.contains(tileName))
        return;
    HitboxSheet sheet{.isForeign = true};
    sheet.frames.push_back({.shapes = read()});
    level_.tileObjectShapes.insert(
        tileName, sheet.hasShapes() ? std::make_shared<HitboxSheet>(sheet) : nullptr);
}

void LevelBuilder::addTileObject(const ObjectInfo& info, const QString& tileName,
                                 const Pose& pose) {
    const PicturePtr& picture = level_.pictures[tileName];
    addSprite(info, LayerArt{{path_}, levelName_, tileName},
              {.picture = picture, .tileObjectShapes = level_.tileObjectShapes.value(tileName)},
              pose);
}

void LevelBuilder::addArtObject(const ObjectInfo& info, const FileArt& source,
                                const std::shared_ptr<const Art>& art, int frame,
                                const Pose& pose) {
    addSprite(info, source,
              {.picture = art->frames[frame].picture,
               .frame = frame,
               .art = art,
               .engineShapes = art->shapes},
              pose);
}

void LevelBuilder::addBox(const ObjectInfo& info, ShapeKind kind, Vec2 position, Vec2 size,
                          double rotation) {
    const Shape shape{
        .kind = kind, .width = qCeil(size.x), .height = qCeil(size.y), .colour = info.colour};
    addSprite(info, shape, {shapePicture(shape)},
              {position, rotation, {size.x / shape.width, size.y / shape.height}});
}

void LevelBuilder::addOutline(const ObjectInfo& info, ShapeKind kind,
                              const std::vector<Vec2>& points, double thickness) {
    if (points.empty() || !checkCoordinates(info.id, points))
        return;
    PositionedShape made = makeShapeFromPoints(kind, points, thickness);
    // A wall can be longer than any sprite, and is then cut in two.
    if (kind == ShapeKind::Wall && thickness <= wallThickness &&
        std::max(made.shape.width, made.shape.height) > limits::side) {
        std::vector<Vec2> path = points;
        if (path.size() == 2)
            path.insert(path.begin() + 1, (path[0] + path[1]) * 0.5);
        const auto middle = path.begin() + std::ssize(path) / 2;
        addOutline(info, kind, {path.begin(), middle + 1});
        addOutline(info, kind, {middle, path.end()});
        return;
    }
    checkCount(path_, std::ssize(points), limits::shapePoints, "point");
    points_ += std::ssize(points);
    checkCount(path_, points_, limits::levelPoints, "point");
    made.shape.colour = info.colour;
    addSprite(info, made.shape, {shapePicture(made.shape)}, {made.position});
}

void LevelBuilder::addPiece(const ObjectInfo& info, Vec2 position, Piece piece) {
    ++pieces_;
    checkCount(path_, pieces_, limits::pieces, "point");
    if (!checkCoordinates(info.id, {position}))
        return;
    piece.id = info.id.isEmpty() ? "point" : info.id.left(limits::nameLength);
    piece.position = position;
    piece.source = registerSource(info);
    level_.layers.back().pieces.push_back(std::move(piece));
}

LevelSource LevelBuilder::registerSource(const ObjectInfo& info) {
    LevelLayer& layer = level_.layers.back();
    const QString object =
        info.editorId.isEmpty()
            ? '#' + QString::number(layer.sprites.size() + layer.pieces.size() + 1)
            : editorIds_.take(info.editorId);
    layer.objectIndices.insert(object, info.index);
    return {layer.key, object};
}

bool LevelBuilder::checkCoordinates(const QString& id, const std::vector<Vec2>& points) {
    const auto isNear = [](Vec2 p) {
        return std::abs(p.x) <= limits::coordinate && std::abs(p.y) <= limits::coordinate;
    };
    if (std::ranges::all_of(points, isNear))
        return true;
    warnOfUnread(inQuotes(id) + " is left out: it lies past the limit of ±" +
                 grouped(limits::coordinate) + " on coordinates");
    return false;
}

void LevelBuilder::addSprite(const ObjectInfo& info, ArtSource art, LoadedArt loaded,
                             const Pose& pose) {
    ++sprites_;
    checkCount(path_, sprites_, limits::sprites, "object");
    const LayerInfo& layer = layerInfos_.back();
    Sprite sprite;
    sprite.id = info.id.isEmpty() ? "object" : info.id.left(3 * limits::nameLength);
    sprite.art = std::move(art);
    sprite.pose = pose;
    sprite.map.door = info.door;
    sprite.map.wall = info.wall;
    sprite.physics.filter = info.filter.value_or(layer.filter);
    sprite.group = info.isFixed ? levelGroup() : QString();
    sprite.display.hidden = !layer.visible || !info.visible;
    sprite.display.opacity = std::clamp(layer.opacity * info.opacity, 0.0, 1.0);
    sprite.source = registerSource(info);
    sprite.physics.fixed = layer.fixed;
    sprite.loaded = std::move(loaded);
    sprite.loaded.collision = sprite.loaded.picture;
    sprite.fileScale.applied = sprite.loaded.fileScale();
    if (const QString cause = describeBrokenLimit(sprite); !cause.isEmpty())
        return warnOfUnread(inQuotes(sprite.id) + " is left out: " + cause);
    level_.layers.back().sprites.push_back(std::move(sprite));
    if (const std::optional<std::int64_t> depth = info.depth ? info.depth : layer.depth)
        level_.layers.back().depths.push_back(*depth);
}

Level LevelBuilder::finish(const Box& bounds, const QStringList& levelNames) {
    guessRoles(level_.layers, layerInfos_, bounds);
    level_.name = levelNames.isEmpty() ? QFileInfo(path_).completeBaseName() : levelName_;
    level_.levelNames = levelNames.isEmpty() ? QStringList(level_.name) : levelNames;
    level_.savedName = levelName_;
    for (LevelLayer& layer : level_.layers) {
        for (const Sprite& sprite : layer.sprites)
            layer.stamps.insert(sprite.source.object, computeImportStamp(sprite));
        for (const Piece& piece : layer.pieces)
            layer.stamps.insert(piece.source.object, computeImportStamp(piece));
    }
    level_.bounds = bounds;
    level_.files = reading_.files();
    level_.warnings = reading_.warnings();
    return std::move(level_);
}

} // namespace hitscope
