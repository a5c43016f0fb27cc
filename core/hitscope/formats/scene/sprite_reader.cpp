#include <hitscope/formats/scene/sprite_reader.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/scene/board_keys.h>
#include <hitscope/formats/scene/collider_keys.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

Vec2 readVectorOrZero(const JsonField& field) {
    return field ? field.point(limits::coordinate) : Vec2();
}

Vec2 readScale(const JsonField& field) {
    if (!field)
        return {1, 1};
    const auto [x, y] =
        field.isNumber() ? std::pair(field, field) : readTwoItems(field, "[x, y], or one number");
    if (x.number() == 0 || y.number() == 0)
        field.fail("a scale must not be 0");
    return {x.number(), y.number()};
}

RowsArt readRowsArt(const JsonField& field) {
    RowsArt art;
    for (const JsonField& item : readLimitedItems({field}, limits::side, "row")) {
        const QString row = item.text();
        if (row.size() > limits::side)
            item.fail(QString("the row is %1 px long, and the limit is %2")
                          .arg(grouped(row.size()), grouped(limits::side)));
        for (const QChar letter : row)
            if (letter != '#' && letter != '.')
                item.fail("a row holds only # and . but this has " + inQuotes(letter));
        art.rows << row;
    }
    return art;
}

Shape readShape(const JsonField& field, Sprite& sprite) {
    Shape shape;
    shape.kind = static_cast<ShapeKind>(field["shape"].choice(shapeWords()));
    for (const JsonField& point : readLimitedItems({field["points"]}, limits::shapePoints, "point"))
        shape.points.push_back(point.point(limits::coordinate));
    if (field["thickness"])
        shape.thickness = field["thickness"].number(0.01, limits::side);
    if (field["colour"])
        shape.colour = readSceneColour(field["colour"]);
    const bool hasPoints = shape.kind == ShapeKind::Wall || shape.kind == ShapeKind::Polygon;
    if (hasPoints && shape.points.empty())
        field["points"].fail("a wall or polygon needs points");
    if (hasPoints && !field["size"]) {
        // Points written by hand may lie anywhere: fit the frame to them, and keep them in
        // place by the origin.
        PositionedShape fitted = makeShapeFromPoints(shape.kind, shape.points, shape.thickness);
        fitted.shape.colour = shape.colour;
        sprite.pose.origin = sprite.pose.origin - fitted.position;
        if (std::max(fitted.shape.width, fitted.shape.height) > limits::side)
            field["points"].fail("they span more than the limit of " + grouped(limits::side) +
                                 " px");
        return fitted.shape;
    }
    const auto [width, height] = readTwoItems(field["size"], "[width, height]");
    shape.width = width.integer(1, limits::side);
    shape.height = height.integer(1, limits::side);
    return shape;
}

} // namespace

/// A data URI that cannot be decoded stays as it is, so that saving loses nothing.
ArtSource SceneSpriteReader::readImageSource(const JsonField& field, Sprite& sprite) {
    const QString written = field.text();
    if (!written.startsWith("data:"))
        return FileArt{context_.readPath(field)};
    if (const auto known = embedded_.constFind(written); known != embedded_.cend())
        return *known;
    try {
        return *embedded_.insert(written, {decodeDataUri(written, embeddedReading_), written});
    } catch (const InputError& error) {
        sprite.loaded.failure = std::make_shared<Problem>(error.problem());
        return EmbeddedArt{{}, written};
    }
}

void SceneSpriteReader::readArt(const JsonField& field, Sprite& sprite) {
    const KeyNames kinds{"image", "rows", "shape", "levelFile"};
    if (std::ranges::count_if(kinds, [&](std::string_view key) { return bool(field[key]); }) > 1)
        field.fail("a sprite has only one of image, rows, shape and levelFile");
    if (field["image"])
        sprite.art = readImageSource(field["image"], sprite);
    else if (field["rows"])
        sprite.art = readRowsArt(field["rows"]);
    else if (field["shape"])
        sprite.art = readShape(field, sprite);
    else if (field["levelFile"])
        sprite.art = LayerArt{context_.readPath(field["levelFile"]), field["level"].textOr({}),
                              field["layer"].text()};
    else if (context_.shouldWarnAbout("no art"))
        context_.warnings.push_back(field.warning("the sprite " + inQuotes(sprite.id) +
                                                  " has no image, so it meets nothing"));

    if (auto* file = std::get_if<FileArt>(&sprite.art)) {
        file->frame = readNameOrNumber(field["frame"]);
        if (field["grid"])
            file->grid = readGrid(field["grid"]);
    } else if (field["frame"] || field["grid"]) {
        field[field["frame"] ? "frame" : "grid"].fail("this needs an image that is a file");
    }
    if (field["colourKey"])
        sprite.solid.alpha.colourKey = readSceneColour(field["colourKey"]);
    sprite.solid.alpha.brightness = field["brightnessAsAlpha"].flagOr(false);
    if (field["mask"])
        sprite.ownMask.source = readImageSource(field["mask"], sprite);
}

Sprite SceneSpriteReader::read(const JsonField& field) {
    Sprite sprite{.id = context_.readNewId(field, true)};
    sprite.pose = {{readCoordinateOrZero(field["x"]), readCoordinateOrZero(field["y"])},
                   field["rotation"].numberOr(0),
                   readScale(field["scale"]),
                   readVectorOrZero(field["origin"])};
    sprite.velocity = readVectorOrZero(field["velocity"]);
    sprite.solid.threshold = readThreshold(field["threshold"]);
    sprite.collides = field["collides"].flagOr(true);
    sprite.blocksSight = field["blocksSight"].flagOr(false);
    if (field["door"])
        sprite.map.door = static_cast<Door>(1 + field["door"].choice(doorWords()));
    sprite.group = field["group"].textOr({});
    sprite.display.locked = field["locked"].flagOr(false);
    sprite.display.hidden = field["hidden"].flagOr(false);
    sprite.display.opacity = field["opacity"] ? field["opacity"].number(0, 1) : 1;
    const KeyNames shapeKeys{"size", "points", "thickness", "colour"};
    const KeyNames levelKeys{"level", "layer"};
    KeyNames artKeys;
    if (field["shape"])
        artKeys = shapeKeys;
    else if (field["levelFile"])
        artKeys = levelKeys;
    sprite.unknown =
        context_.collectUnknownKeys(field, {"id",          "image",     "frame",
                                            "grid",        "rows",      "shape",
                                            "levelFile",   "colourKey", "brightnessAsAlpha",
                                            "mask",        "x",         "y",
                                            "rotation",    "scale",     "origin",
                                            "velocity",    "threshold", "collides",
                                            "blocksSight", "door",      "group",
                                            "locked",      "hidden",    "opacity"},
                                    artKeys);

    readArt(field, sprite);
    sprite.source = context_.readLevelSource(field);
    if (context_.format >= 2)
        readKeysOfFormat2(field, sprite);
    if (context_.format >= 3)
        readColliderKeys(field, sprite, context_.warnings);
    return sprite;
}

void SceneSpriteReader::readKeysOfFormat2(const JsonField& field, Sprite& sprite) {
    readBoardKeys(field, sprite);
    sprite.solid.maskPerFrame = field["maskPerFrame"].flagOr(false);
    sprite.ownMask.isSheet = field["maskIsSheet"].flagOr(false);
    if (sprite.ownMask.isSheet && !std::holds_alternative<FileArt>(sprite.ownMask.source))
        field["maskIsSheet"].fail("this needs a mask that is a file");
    for (const auto& [key, source] :
         {std::pair("imageLayer", &sprite.art), {"maskLayer", &sprite.ownMask.source}})
        if (auto* file = std::get_if<FileArt>(source))
            file->layer = field[key].textOr({});
        else if (field[key])
            field[key].fail(source == &sprite.art ? "this needs an image that is a file"
                                                  : "this needs a mask that is a file");
    if (auto* layer = std::get_if<LayerArt>(&sprite.art))
        layer->solidBy = readSolidBy(field);
    else if (field["solidBy"])
        field["solidBy"].fail("this needs a tile layer of a levelFile");
    for (const auto& [frame, mask] : field["frameMasks"].members()) {
        if (!mask.text().startsWith("data:"))
            mask.fail("a frame's mask must be a data URI; for files, see maskIsSheet");
        sprite.ownMask.frames.insert(frame, std::get<EmbeddedArt>(readImageSource(mask, sprite)));
    }
    const JsonField shapes = field["hitboxes"];
    if (shapes.isText()) {
        HitboxSheetPtr& named = sheets_[shapes.text()];
        if (!named)
            named = std::make_shared<HitboxSheet>(HitboxSheet{context_.readPath(shapes)});
        sprite.hitboxes = named;
    } else if (shapes) {
        Problems warnings;
        sprite.hitboxes = std::make_shared<HitboxSheet>(
            readInlineHitboxes(shapes, context_.format >= 3, warnings));
        for (const Problem& warning : warnings)
            if (context_.shouldWarnAbout(warning.cause.toStdString()))
                context_.warnings.push_back(warning);
    }
}

} // namespace hitscope
