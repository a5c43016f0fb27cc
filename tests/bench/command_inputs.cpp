#include "command_inputs.h"

#include "shapes.h"

#include <hitscope/formats/image/images.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>

#include <QPainter>

namespace hitscope::bench {
namespace {

void writeInput(const QString& name, const QByteArray& bytes) {
    std::ignore = writeFile(name, bytes);
}

QImage makeClearImage(int width, int height) {
    QImage image(width, height, QImage::Format_ARGB32);
    image.fill(0);
    return image;
}

/// Frames of 128 px, each a figure with its limbs at other angles.
QImage drawFigures(int count, Dice& dice) {
    QImage sheet = makeClearImage(128 * count, 128);
    QPainter painter(&sheet);
    painter.setBrush(Qt::red);
    painter.setPen(QPen(Qt::red, 11));
    for (int frame = 0; frame < count; ++frame) {
        painter.drawEllipse(54, 36, 20, 42);
        painter.drawEllipse(58, 14, 12, 14);
        for (const auto& [angle, y] : {std::pair(0, 40), {180, 40}, {290, 76}, {250, 76}})
            painter.drawLine(QLineF::fromPolar(42, angle + dice.real(-35, 35)).translated(64, y));
        painter.translate(128, 0);
    }
    return sheet;
}

QImage drawGroundStrip(int length, Dice& dice) {
    QImage strip = makeClearImage(length, 64);
    QPolygon outline{{length, 64}, {0, 64}};
    for (int x = 0; x <= length; x += 20)
        outline << QPoint(x, dice.between(10, 50));
    QPainter painter(&strip);
    painter.setBrush(Qt::green);
    painter.drawPolygon(outline);
    return strip;
}

/// Random greys on a coarse grid, smoothed up to `side`.
QImage drawSmoothNoise(int side, int cell, Dice& dice) {
    QImage coarse(side / cell, side / cell, QImage::Format_RGB32);
    for (int y = 0; y < coarse.height(); ++y)
        for (int x = 0; x < coarse.width(); ++x)
            coarse.setPixel(x, y, qRgb(0, 0, dice.between(0, 255)));
    return coarse.scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

/// Rocks with rough edges.
QImage drawPaintedMap(int side, Dice& dice) {
    const QImage rocks = drawSmoothNoise(side, 42, dice);
    const QImage roughness = drawSmoothNoise(side, 4, dice);
    QImage map = makeClearImage(side, side);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            if (qBlue(rocks.pixel(x, y)) + qBlue(roughness.pixel(x, y)) / 10 > 165)
                map.setPixel(x, y, qRgb(60, 50, 40));
    return map;
}

/// A Tiled map of rooms of ten cells, with a door in each wall.
Json makeTileLevel(int cells) {
    std::vector<int> walls;
    for (int y = 0; y < cells; ++y)
        for (int x = 0; x < cells; ++x) {
            const bool isBorder = std::min(x, y) == 0 || std::max(x, y) == cells - 1;
            const bool isWall = (x % 10 == 0 && y % 10 != 5) || (y % 10 == 0 && x % 10 != 5);
            walls.push_back(isBorder || isWall ? 1 : 0);
        }
    const auto layer = [&](const char* name, const std::vector<int>& tiles) {
        return Json{{"name", name},
                    {"type", "tilelayer"},
                    {"width", cells},
                    {"height", cells},
                    {"data", tiles}};
    };
    const Json tileset{{"firstgid", 1},   {"name", "tiles"},  {"image", "tiles.png"},
                       {"tilewidth", 32}, {"tileheight", 32}, {"tilecount", 4},
                       {"columns", 2}};
    return {{"type", "map"},
            {"orientation", "orthogonal"},
            {"width", cells},
            {"height", cells},
            {"tilewidth", 32},
            {"tileheight", 32},
            {"layers",
             Json::array({layer("Ground", std::vector(walls.size(), 2)), layer("Walls", walls)})},
            {"tilesets", Json::array({tileset})}};
}

/// A Universal VTT map with a wall on each side of each square. One wall in fifty is short.
Json makeWallGrid(int squares, Dice& dice) {
    const auto point = [](double x, double y) { return Json{{"x", x}, {"y", y}}; };
    Json walls = Json::array();
    for (int line = 1; line <= squares + 1; ++line)
        for (int from = 1; from <= squares; ++from) {
            const double to = from + (dice.between(1, 50) == 1 ? 0.96 : 1);
            walls.push_back(Json::array({point(from, line), point(to, line)}));
            walls.push_back(Json::array({point(line, from), point(line, to)}));
        }
    return {{"format", 0.3},
            {"resolution",
             {{"map_origin", point(0, 0)},
              {"map_size", point(squares + 2, squares + 2)},
              {"pixels_per_grid", 50}}},
            {"line_of_sight", walls}};
}

Json makeSceneOfCrowd(int count, Dice& dice) {
    const Box area{0, 0, qRound(90 * std::sqrt(count)), qRound(90 * std::sqrt(count))};
    Json sprites = Json::array();
    Json pieces = Json::array();
    for (int index = 0; index < count; ++index) {
        const Point at = dice.within(area);
        sprites.push_back({{"id", "s" + std::to_string(index)},
                           {"image", "figure.png"},
                           {"x", at.x},
                           {"y", at.y},
                           {"velocity", {dice.between(-9, 9), dice.between(-9, 9)}},
                           {"blocksSight", index % 4 == 0}});
        if (index < 12)
            pieces.push_back({{"id", "p" + std::to_string(index)}, {"x", at.y}, {"y", at.x}});
    }
    return {{"hitscope", 1}, {"sprites", sprites}, {"pieces", pieces}};
}

constexpr int tracedTicks = 100;

Vec2 findCrowdPosition(const Json& sprite, int tick) {
    return {sprite["x"].get<double>() + tick * sprite["velocity"][0].get<double>(),
            sprite["y"].get<double>() + tick * sprite["velocity"][1].get<double>()};
}

QByteArray makeTraceOfCrowd(const Json& crowd) {
    QByteArray text = "tick,id,x,y\n";
    for (int tick = 0; tick < tracedTicks; ++tick)
        for (const Json& sprite : crowd["sprites"]) {
            const Vec2 at = findCrowdPosition(sprite, tick);
            text += QString("%1,%2,%3,%4\n")
                        .arg(tick)
                        .arg(sprite["id"].get<std::string>().c_str())
                        .arg(at.x)
                        .arg(at.y)
                        .toUtf8();
        }
    return text;
}

/// As the pygame recorder would log it.
QByteArray makeLogOfCrowd(const Json& crowd, const QByteArray& png) {
    QByteArray text;
    const auto addLine = [&](const Json& record) {
        appendJson(text, record);
        text += '\n';
    };
    addLine({{"hitscopeLog", 1}, {"engine", "pygame"}});
    addLine({{"picture", 1}, {"png", "data:image/png;base64," + png.toBase64().toStdString()}});
    addLine({{"look", 2}, {"kind", "Figure"}, {"parts", Json::array({{{"picture", 1}}})}});
    addLine({{"test", 3}, {"a", "Figure"}, {"b", "Figure"}, {"by", "rect"}, {"ratio", 1}});
    for (int tick = 0; tick < tracedTicks; ++tick) {
        std::vector<float> rows;
        float number = 0;
        for (const Json& sprite : crowd["sprites"]) {
            const Vec2 at = findCrowdPosition(sprite, tick);
            ++number;
            rows.insert(rows.end(), {number, 2, 1, 0, 0, 1, static_cast<float>(at.x),
                                     static_cast<float>(at.y)});
        }
        const QByteArray bytes = QByteArrayView(std::as_bytes(std::span(rows))).toByteArray();
        addLine({{"tick", tick}, {"ms", 16 * tick}, {"rows", bytes.toBase64().toStdString()}});
    }
    return text;
}

} // namespace

void writeCommandInputs(int scale) {
    Dice dice(35);
    const auto side = [&](int atTen) { return qRound(atTen * std::sqrt(scale / 10.0)); };
    writeInput("figures.png", encodePng(drawFigures(5 * scale, dice)));
    const QByteArray figure = encodePng(drawFigures(1, dice).scaled(48, 48));
    writeInput("figure.png", figure);
    writeInput("strip.png", encodePng(drawGroundStrip(1600 * scale, dice)));
    writeInput(
        "strip.hitscope",
        R"({"hitscope": 1, "sprites": [{"id": "ground", "image": "strip.png"}, {"id": "hero", "image": "figure.png"}]})");
    writeInput("painted.png", encodePng(drawPaintedMap(side(4096), dice)));
    writeInput(
        "painted.hitscope",
        R"({"hitscope": 1, "sprites": [{"id": "rocks", "image": "painted.png", "blocksSight": true}], "pieces": [{"id": "eye", "x": 300, "y": 300}]})");
    writeInput("tiles.png", encodePng(drawSmoothNoise(64, 2, dice)));
    writeInput("level.tmj", jsonDocument(makeTileLevel(side(300))));
    writeInput("walls.uvtt", jsonDocument(makeWallGrid(side(136), dice)));
    writeInput(
        "hero.hitscope",
        R"({"hitscope": 2, "sprites": [{"id": "hero", "shape": "rectangle", "size": [14, 22], "x": 100, "y": 100}]})");
    const Json crowd = makeSceneOfCrowd(300 * scale, dice);
    writeInput("crowd.hitscope", jsonDocument(crowd));
    writeInput("crowd.csv", makeTraceOfCrowd(crowd));
    writeInput("crowd.hitlog", makeLogOfCrowd(crowd, figure));
}

} // namespace hitscope::bench
