#include <hitscope/studies/audit/levels/level_contents.h>

#include <hitscope/collision/shape_rules.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/raster/shape_placing.h>

namespace hitscope {
namespace {

Point cellPosition(const AuditedTileLayer::Cell& cell) {
    return cell.tile->cell;
}

TileLook readTileLook(const Picture& layer, const Box& cell) {
    constexpr int maxSide = 256;
    const Box middle = Box{-maxSide / 2, -maxSide / 2, maxSide, maxSide}.moved(cell.centre());
    const Box read = intersection(intersection(cell, middle), layer.box());
    return read.empty() ? TileLook() : TileLook(layer.read(read));
}

} // namespace

const AuditedTileLayer::Cell* AuditedTileLayer::find(Point cell) const {
    const auto found = std::ranges::lower_bound(cells, cell, readsBefore, cellPosition);
    return found != cells.end() && found->tile->cell == cell ? &*found : nullptr;
}

Box AuditedTileLayer::worldBox(const Cell& cell) const {
    return transformBox(cellBox(cell), toWorld);
}

QString AuditedTileLayer::nameTile(const Cell& cell) const {
    return outlines->tiles().names().value(cell.tile->imageIndex, "the cell");
}

LevelContents::LevelContents(const Level& level, const godot::SceneOutline& outline,
                             const Progress& progress)
    : level_(level), outline_(outline), scene_(makeLevelScene(level)),
      isComplete_(level.missingArt.isEmpty() &&
                  std::ranges::none_of(level.layers, [](const LevelLayer& layer) {
                      return layer.unreadPart.has_value();
                  })) {
    addSolids();
    for (int index = 0; index < scene_.rasters().size(); ++index)
        if (isLevelLayer(sprite(index)))
            addTileLayer(index, progress);
}

void LevelContents::addSolids() {
    QSet<QString> unsureLayers;
    for (const LevelLayer& layer : level_.layers)
        if (layer.isUnsure)
            unsureLayers << layer.key;
    std::vector<BoxIndex::Item> items;
    for (int index = 0; index < scene_.rasters().size(); ++index) {
        const Sprite& own = sprite(index);
        if (!own.isCollider() || !own.loaded.collision || !isFixed(own))
            continue;
        const Collider collider(scene_.rasters()[index]);
        if (std::ranges::none_of(collider.listRepresentatives(), isBlockingShape))
            continue;
        items.push_back({collider.bounds().grown(1), static_cast<int>(solids_.size())});
        solids_.push_back(
            {index, collider, own.blocksSight && !unsureLayers.contains(own.source.layer)});
    }
    solidIndex_ = BoxIndex(std::move(items));
}

void LevelContents::addTileLayer(int index, const Progress& progress) {
    const Sprite& own = sprite(index);
    const TileShapes* outlines = own.loaded.picture ? own.loaded.picture->tileShapes() : nullptr;
    if (outlines == nullptr || outlines->bounds().empty())
        return;
    const auto solid = std::ranges::find(solids_, index, &LevelSolid::sprite);
    const bool collides = solid != solids_.end();
    const SolidBy way = std::get<LayerArt>(own.art).solidBy;
    const bool isMarkers =
        outlines->tiles().names().isEmpty() || (collides && way == SolidBy::Cells);
    AuditedTileLayer layer{.sprite = index,
                           .key = own.source.layer,
                           .toWorld = toAffine(own.pose),
                           .outlines = outlines,
                           .isArt = !isMarkers && !own.display.hidden && own.display.opacity > 0 &&
                                    !level_.missingArt.contains(own.source.layer),
                           .isWall = collides && solid->isWall};
    if (collides && (way == SolidBy::Shapes || way == SolidBy::Property))
        layer.shapes = own.loaded.collision->tileShapes();
    layer.tiles.resize(outlines->shapesByTile().size());
    layer.cells.reserve(outlines->tiles().all().size());
    for (const TilePlacement& placement : outlines->tiles().all()) {
        progress.check();
        AuditedTileLayer::Tile& tile = layer.tiles[placement.imageIndex];
        const Box box = outlines->box(placement);
        if (tile.uses == 0) {
            tile.look = readTileLook(*own.loaded.picture, box);
            if (layer.shapes != nullptr)
                tile.hasOwnCollider = !layer.shapes->shapes(placement).empty();
            else
                tile.hasOwnCollider = collides && (isMarkers || tile.look.coverage() > 0);
        }
        const bool isSolid = tile.hasOwnCollider || isSolidInCell(box, layer.toWorld);
        layer.cells.push_back({&placement, isSolid});
        ++tile.uses;
        tile.solidUses += isSolid ? 1 : 0;
    }
    std::ranges::stable_sort(layer.cells, readsBefore, cellPosition);
    tileLayers_.push_back(std::move(layer));
}

const godot::ObjectLook* LevelContents::findLook(const Sprite& sprite) const {
    const auto look = outline_.looks.constFind(sprite.source.object);
    const bool isObject =
        look != outline_.looks.cend() && std::holds_alternative<FileArt>(sprite.art);
    return isObject ? &*look : nullptr;
}

bool LevelContents::isInherited(const QString& layer, const QString& subject) const {
    const auto look = outline_.looks.constFind(subject);
    return look != outline_.looks.cend() ? !look->isPlacedHere
                                         : outline_.instancedLayers.contains(layer);
}

std::vector<const LevelSolid*> LevelContents::listSolidsIn(const Box& area) const {
    std::vector<const LevelSolid*> found;
    solidIndex_.forEachMeeting(
        area, [&](const BoxIndex::Item& item) { found.push_back(&solids_[item.id]); });
    std::ranges::sort(found);
    return found;
}

const LevelSolid* LevelContents::findSolidIn(Vec2 low, Vec2 high, const Affine& toWorld,
                                             bool onlyWalls) const {
    static const HitShape unitSquare(HitShapeKind::Rect, {0, 0, 1, 1});
    const PlacedShape probe{unitSquare,
                            toWorld * Affine{{high.x - low.x, 0}, {0, high.y - low.y}, low}};
    const Box area = probe.box();
    const Collider::Visit meetsProbe = [&](const PlacedHitbox& part) {
        const bool counts = isBlockingShape(part) && (!onlyWalls || part.oneWay == Vec2());
        return counts && meet(part.placed, probe);
    };
    for (const LevelSolid* solid : listSolidsIn(area))
        if ((solid->isWall || !onlyWalls) && solid->collider.anyPartIn(area, meetsProbe))
            return solid;
    return nullptr;
}

bool LevelContents::isSolidInCell(const Box& cell, const Affine& toWorld) const {
    const Vec2 inset = toVec({cell.width, cell.height}) * 0.2;
    return findSolidIn(toVec(cell.topLeft()) + inset, toVec({cell.right(), cell.bottom()}) - inset,
                       toWorld) != nullptr;
}

} // namespace hitscope
