#include <hitscope/formats/scene/board_keys.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/scene/words.h>

#include <QColor>

namespace hitscope {
namespace {

Box readBoardBox(const JsonField& field) {
    const std::vector<JsonField> sides = field.items();
    if (sides.size() != 4)
        field.fail("this must be a list of four: [x, y, width, height]");
    const auto corner = [](const JsonField& side) {
        return side.integer(-2 * limits::coordinate, 2 * limits::coordinate);
    };
    const auto length = [](const JsonField& side) {
        return side.integer(1, 4 * limits::coordinate);
    };
    return {corner(sides[0]), corner(sides[1]), length(sides[2]), length(sides[3])};
}

ObstacleRule readObstacleRule(const JsonField& field) {
    ObstacleRule rule{static_cast<ObstaclesBy>(field["by"].choice(obstaclesByWords()))};
    rule.level = field["level"].integerOr(rule.level, 0, 255);
    std::ranges::transform(field["colours"].items(), std::back_inserter(rule.colours),
                           readSceneColour);
    if (rule.colours.size() > limits::wandColours)
        field["colours"].fail("the limit is " + counted(limits::wandColours, "colour"));
    rule.tolerance = field["tolerance"].integerOr(rule.tolerance, 0, 255);
    rule.inverted = field["inverted"].flagOr(false);
    rule.specks = field["specks"].integerOr(rule.specks, 0, limits::speckArea);
    return rule;
}

Json obstacleRuleJson(const ObstacleRule& rule) {
    Json members{{"by", obstaclesByWords()[static_cast<int>(rule.by)]}};
    if (rule.by != ObstaclesBy::Wand || rule.level != ObstacleRule().level)
        members["level"] = rule.level;
    for (const QRgb colour : rule.colours)
        members["colours"].push_back(QColor(colour).name());
    if (rule.by == ObstaclesBy::Wand || rule.tolerance != ObstacleRule().tolerance)
        members["tolerance"] = rule.tolerance;
    if (rule.inverted)
        members["inverted"] = true;
    members["specks"] = rule.specks;
    return members;
}

} // namespace

QRgb readSceneColour(const JsonField& field) {
    const QString text = field.text();
    if (text.size() != 7 || !text.startsWith('#') || !QColor::isValidColorName(text))
        field.fail(inQuotes(text) + " is not a colour such as \"#ff00ff\"");
    return QColor(text).rgb();
}

void readBoardKeys(const JsonField& root, Scene& scene) {
    if (const JsonField box = root["board"]["box"])
        scene.board.box = readBoardBox(box);
    if (const JsonField square = root["board"]["square"])
        scene.board.square = square.number(0.01, limits::side);
    for (const JsonField& list : root.all("leakNotes"))
        for (const JsonField& field : list.items()) {
            LeakNote& note =
                scene.leakNotes.emplace_back(LeakNote{field["at"].point(limits::coordinate)});
            note.text = field["note"].textOr({});
            note.dismissed = field["dismissed"].flagOr(false);
        }
    scene.reportNotes = root["reportNotes"].textOr({});
}

void readBoardKeys(const JsonField& field, Sprite& sprite) {
    if (field["obstacleRule"])
        sprite.solid.obstacles =
            std::make_shared<ObstacleRule>(readObstacleRule(field["obstacleRule"]));
    sprite.map.isModule = field["isModule"].flagOr(false);
    sprite.map.onModule = field["onModule"].textOr({});
}

void readBoardKeys(const JsonField& field, Piece& piece) {
    if (field["range"])
        piece.view.range = field["range"].number(0, 4.0 * limits::coordinate);
    piece.view.angle = field["cone"].numberOr(360);
    if (piece.view.angle <= 0 || piece.view.angle > 360)
        field["cone"].fail("a cone must be above 0 and within the limit of 360 degrees");
    piece.view.facing = field["facing"] ? field["facing"].number(-36'000, 36'000) : 0;
    piece.onModule = field["onModule"].textOr({});
}

bool needsBoardKeys(const Scene& scene) {
    return scene.board != Board() || !scene.leakNotes.empty() || !scene.reportNotes.isEmpty() ||
           std::ranges::any_of(scene.pieces,
                               [](const Piece& piece) {
                                   return piece.view != ViewCone() || !piece.onModule.isEmpty();
                               }) ||
           std::ranges::any_of(scene.sprites, [](const Sprite& sprite) {
               return sprite.solid.obstacles || sprite.map.isModule ||
                      !sprite.map.onModule.isEmpty();
           });
}

void addBoardKeys(JsonDocumentWriter& document, const Scene& scene) {
    Json board;
    if (scene.board.box)
        board["box"] = *scene.board.box;
    if (scene.board.square)
        board["square"] = *scene.board.square;
    if (!board.is_null())
        document.add("board", board);
    if (!scene.leakNotes.empty())
        document.beginArray("leakNotes");
    for (const LeakNote& note : scene.leakNotes) {
        Json members{{"at", note.at}};
        if (note.dismissed)
            members["dismissed"] = true;
        if (!note.text.isEmpty())
            members["note"] = note.text;
        document.addItem(members);
    }
    if (!scene.reportNotes.isEmpty())
        document.add("reportNotes", scene.reportNotes);
}

void addBoardKeys(Json& members, const Sprite& sprite) {
    if (sprite.map.isModule)
        members["isModule"] = true;
    if (sprite.solid.obstacles)
        members["obstacleRule"] = obstacleRuleJson(*sprite.solid.obstacles);
    if (!sprite.map.onModule.isEmpty())
        members["onModule"] = sprite.map.onModule;
}

void addBoardKeys(Json& members, const Piece& piece) {
    if (piece.view.range)
        members["range"] = *piece.view.range;
    if (piece.view.angle != 360)
        members["cone"] = piece.view.angle;
    if (piece.view.facing != 0)
        members["facing"] = piece.view.facing;
    if (!piece.onModule.isEmpty())
        members["onModule"] = piece.onModule;
}

const std::set<std::string>& rootKeysOfFormat2() {
    static const std::set<std::string> keys{"import", "importedLayers", "testedGroups",
                                            "board",  "leakNotes",      "reportNotes"};
    return keys;
}

const std::set<std::string>& spriteKeysOfFormat2() {
    static const std::set<std::string> keys{"source",   "maskPerFrame", "maskIsSheet", "frameMasks",
                                            "hitboxes", "imageLayer",   "maskLayer",   "solidBy",
                                            "isModule", "obstacleRule", "onModule"};
    return keys;
}

const std::set<std::string>& pieceKeysOfFormat2() {
    static const std::set<std::string> keys{"source", "range", "cone", "facing", "onModule"};
    return keys;
}

} // namespace hitscope
