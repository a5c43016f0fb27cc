#include <hitscope/formats/foundry/foundry_reader.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/foundry/foundry_wall.h>
#include <hitscope/formats/level/level_builder.h>

#include <QDir>
#include <QFileInfo>
#include <QUrl>

namespace hitscope::foundry {
namespace {

/// A layer has one role, so there is one for each kind of wall.
struct WallLayer {
    const char* name;
    const char* noun;
    bool blocksSight;
    bool blocksMovement;
    bool isDoor;
};

constexpr std::array<WallLayer, 8> wallLayers{{
    {"walls", "wall", true, true, false},
    {"invisible walls", "invisible wall", false, true, false},
    {"ethereal walls", "ethereal wall", true, false, false},
    {"inactive walls", "inactive wall", false, false, false},
    {"doors", "door", true, true, true},
    {"invisible doors", "door", false, true, true},
    {"ethereal doors", "door", true, false, true},
    {"inactive doors", "door", false, false, true},
}};

/// The path counts from Foundry's data folder, which may lie above the file or be left behind.
/// Empty when there is no such file.
QString findBackgroundFile(const QString& reference, const QString& scenePath) {
    const QStringList parts = QUrl::fromPercentEncoding(reference.toUtf8()).split('/');
    QDir folder = QFileInfo(scenePath).absoluteDir();
    constexpr int mostFoldersUp = 4;
    for (int up = 0; up <= mostFoldersUp; ++up) {
        // A bare name counts only beside the file.
        for (qsizetype first = 0; first < parts.size() - (up > 0 ? 1 : 0); ++first)
            if (const QFileInfo file(folder.filePath(parts.mid(first).join('/'))); file.isFile())
                return file.absoluteFilePath();
        if (!folder.cdUp())
            break;
    }
    return {};
}

class SceneReader {
public:
    SceneReader(const JsonField& root, ReadContext& reading)
        : root_(root), builder_(root.file(), {}, reading) {
        // Up to version 9 the grid is a number.
        const bool isNested = root["grid"] && root["grid"].kind() != JsonField::Kind::Number;
        const JsonField size = isNested ? root["grid"]["size"] : root["grid"];
        square_ = size ? size.number(1, limits::side) : 100;
        gridType_ =
            (isNested ? root["grid"]["type"] : root["gridType"]).integerOr(squareGrid, 0, 100);
    }

    Level read() {
        const Box bounds = readBounds();
        if (gridType_ != 0)
            builder_.setGridSquareIfUnset(square_);
        if (gridType_ > squareGrid)
            builder_.warn("its grid of hexagons is read as one of squares, so its background may "
                          "be a little off");
        addBackground(bounds);
        addWalls();
        addTokens();
        Level level = builder_.finish(bounds);
        level.sight = SightTest::Exact;
        level.hasSeeThroughDoors = true;
        return level;
    }

private:
    static constexpr int squareGrid = 1;

    /// Walls count from the corner of the padding, which is rounded up to whole squares.
    Box readBounds() const {
        const double padding = root_["padding"] ? root_["padding"].number(0, 1) : 0.25;
        const auto readAxis = [&](const char* side, const char* offset, const char* shift) {
            const double length = root_[side] ? root_[side].number(0, limits::coordinate / 4.0) : 0;
            const double moved = readLength(root_["background"][offset], readLength(root_[shift]));
            return std::pair(qRound(std::ceil(padding * length / square_ - 1e-9) * square_ - moved),
                             qRound(length));
        };
        const auto [x, width] = readAxis("width", "offsetX", "shiftX");
        const auto [y, height] = readAxis("height", "offsetY", "shiftY");
        return {x, y, width, height};
    }

    void addBackground(const Box& bounds) {
        const QString reference = root_["background"]["src"].textOr(root_["img"].textOr({}));
        if (reference.isEmpty() || bounds.empty())
            return;
        const QString path = findBackgroundFile(reference, root_.file());
        if (path.isEmpty())
            return builder_.warn(
                "its background " + inQuotes(reference) +
                " was not found, which the walls do not need; to see it, put it beside this file");
        QImage image;
        try {
            image = builder_.reading().image(path, root_.file());
        } catch (const InputError& error) {
            return builder_.warn("its background is left out: " + error.problem().cause);
        }
        builder_.beginLayer({.name = "picture", .kind = LayerKind::Image, .role = LayerRole()});
        const Vec2 scale{1.0 * bounds.width / image.width(), 1.0 * bounds.height / image.height()};
        builder_.addImage(imagePicture(image),
                          {.position = toVec(bounds.topLeft()), .scale = scale});
    }

    void addWall(const JsonField& wall, int index, const WallState& state, const WallLayer& layer) {
        const std::vector<JsonField> ends = wall["c"].items();
        if (ends.size() != 4)
            wall["c"].fail("a wall needs four numbers: the x and y of each end");
        const Sprite look{.collides = state.blocksMovement,
                          .blocksSight = state.blocksSight,
                          .map = {.door = state.door, .wall = state.rule}};
        const QString noun = state.rule.isTerrain && !layer.isDoor ? "terrain wall" : layer.noun;
        builder_.addOutline({.id = noun + ' ' + QString::number(index + 1),
                             .door = state.door,
                             .colour = chooseWallColour(look),
                             .editorId = readEditorId(wall["_id"]),
                             .index = index,
                             .wall = state.rule},
                            ShapeKind::Wall,
                            {{readLength(ends[0]), readLength(ends[1])},
                             {readLength(ends[2]), readLength(ends[3])}});
    }

    void addWalls() {
        const std::vector<JsonField> walls = root_["walls"].items();
        std::vector<WallState> states;
        std::ranges::transform(walls, std::back_inserter(states), readWallState);
        for (const WallLayer& layer : wallLayers) {
            bool hasBegun = false;
            for (int index = 0; index < std::ssize(walls); ++index) {
                const WallState& state = states[index];
                if (state.blocksSight != layer.blocksSight ||
                    state.blocksMovement != layer.blocksMovement ||
                    (state.door != Door::None) != layer.isDoor)
                    continue;
                if (!std::exchange(hasBegun, true))
                    builder_.beginLayer({.name = layer.name,
                                         .kind = layer.isDoor ? LayerKind::Doors : LayerKind::Walls,
                                         .role = LayerRole{.collides = layer.blocksMovement,
                                                           .blocksSight = layer.blocksSight}});
                addWall(walls[index], index, state, layer);
            }
        }
        if (const auto count = std::ranges::count_if(walls, hasThreshold); count > 0)
            builder_.warn("proximity is not modelled, so sight is blocked from every distance by " +
                          counted(count, "wall") + " that Foundry opens at some");
    }

    void addToken(const JsonField& token) {
        const auto readSide = [&](const char* key) {
            return (token[key] ? token[key].number(0, 1000) : 1) * square_;
        };
        const Vec2 size{readSide("width"), readSide("height")};
        constexpr std::array dispositions{"secret", "hostile", "neutral", "friendly"};
        Piece piece{.size = std::min({size.x, size.y, 1.0 * limits::targetSide}),
                    .team = dispositions[token["disposition"].integerOr(-1, -2, 1) + 2]};
        if (piece.size < std::min(size.x, size.y))
            builder_.warn(QString("the token %1 is reduced to %2 px, the largest size of a piece")
                              .arg(inQuotes(token["name"].textOr("token")),
                                   QString::number(limits::targetSide)));
        // A token that is not turned looks down, and an angle of 0 stands for 360.
        if (const double angle = token["sight"]["angle"].numberOr(token["sightAngle"].numberOr(0));
            angle > 0 && angle < 360)
            piece.view = {.facing = std::remainder(token["rotation"].numberOr(0) + 90, 360),
                          .angle = angle};
        builder_.addPiece(
            {.id = token["name"].textOr("token"), .editorId = readEditorId(token["_id"])},
            Vec2{readLength(token["x"]), readLength(token["y"])} + size * 0.5, piece);
    }

    void addTokens() {
        const std::vector<JsonField> tokens = root_["tokens"].items();
        if (!tokens.empty())
            builder_.beginLayer(
                {.name = "tokens", .kind = LayerKind::Objects, .role = LayerRole()});
        for (const JsonField& token : tokens)
            addToken(token);
    }

    JsonField root_;
    LevelBuilder builder_;
    double square_ = 0;
    int gridType_ = 0;
};

} // namespace

Level readScene(const QByteArray& bytes, const QString& path, const QString& /*level*/,
                ReadContext& reading) {
    const JsonFile file = reading.json(bytes, path);
    return SceneReader(JsonField(file), reading).read();
}

} // namespace hitscope::foundry
