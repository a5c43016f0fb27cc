#include <hitscope/formats/universal_vtt/universal_vtt.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/image/decoders.h>
#include <hitscope/formats/level/level_builder.h>
#include <hitscope/io/files.h>
#include <hitscope/sight/wall_graph.h>

namespace hitscope {
namespace {

class VttReader {
public:
    VttReader(const JsonField& root, ReadContext& reading)
        : root_(root), builder_(root.file(), {}, reading),
          origin_(gridPoint(root["resolution"]["map_origin"])),
          pixelsPerCell_(root["resolution"]["pixels_per_grid"].number(0.01, limits::side)) {}

    Level read() {
        const Vec2 size = gridPoint(root_["resolution"]["map_size"]) * pixelsPerCell_;
        if (std::max(std::abs(size.x), std::abs(size.y)) > limits::coordinate)
            root_["resolution"].fail("the map reaches past the limit of ±" +
                                     grouped(limits::coordinate) + " px on coordinates");
        Box bounds{0, 0, qRound(size.x), qRound(size.y)};
        addPicture(bounds);
        builder_.setGridSquareIfUnset(pixelsPerCell_);
        for (const vtt::WallList& list : vtt::wallLists)
            addWalls(list);
        addPortals(vtt::doorLayer, obstacle, "door", doorColour);
        addPortals(vtt::windowLayer, {.collides = true}, "window", windowColour);
        addLights();
        warnOfClosedGaps(bounds);
        Level level = builder_.finish(bounds);
        level.sight = SightTest::Exact;
        return level;
    }

private:
    static constexpr LayerRole obstacle{.collides = true, .blocksSight = true};

    static Vec2 gridPoint(const JsonField& field) {
        return {readLength(field["x"]), readLength(field["y"])};
    }

    Vec2 pixelPoint(const JsonField& field) const {
        const auto along = [&](const char* axis) {
            return field[axis].number(-limits::coordinate, limits::coordinate);
        };
        return (Vec2{along("x"), along("y")} - origin_) * pixelsPerCell_;
    }

    const std::vector<Vec2>& addPath(const JsonField& list) {
        std::vector<Vec2>& path = lines_.emplace_back().points;
        for (const JsonField& point : list.items())
            path.push_back(pixelPoint(point));
        return path;
    }

    void addPicture(Box& bounds) {
        const JsonField field = root_["image"];
        if (!field.isText() || field.utf8().empty())
            return builder_.warn("it has no picture");
        const std::string& text = field.utf8();
        const std::size_t start = text.starts_with("data:") ? text.find(',') + 1 : 0;
        const QByteArray bytes = QByteArray::fromBase64(QByteArray::fromRawData(
            text.data() + start, static_cast<qsizetype>(text.size() - start)));
        const QImage image =
            decodeFrames({bytes, root_.file(), builder_.reading(), true}).images.front();
        // A picture that was shrunk after export still covers the whole map.
        if (!bounds.empty() && std::abs(image.width() - bounds.width) > 1) {
            const double ratio = static_cast<double>(image.width()) / bounds.width;
            const bool isScaled = std::abs(bounds.height * ratio - image.height()) <= 1 + ratio;
            if (isScaled)
                pixelsPerCell_ *= ratio;
            builder_.warn(QString("its picture is %1 px and its grid %2 px, so the walls %3")
                              .arg(sizeText(image.width(), image.height()),
                                   sizeText(bounds.width, bounds.height),
                                   isScaled ? "are scaled to fit" : "may not line up with it"));
        }
        bounds = toBox(image.rect());
        builder_.beginLayer({.name = "picture", .kind = LayerKind::Image, .role = LayerRole()});
        builder_.addImage(imagePicture(image), {});
    }

    void addWalls(const vtt::WallList& list) {
        int number = 0;
        for (const JsonField& wall : root_[list.key].items()) {
            if (number == 0)
                builder_.beginLayer(
                    {.name = list.layer, .kind = LayerKind::Walls, .role = obstacle});
            ++number;
            builder_.addOutline(
                {.id = QString("%1 %2").arg(list.noun).arg(number), .colour = wallColour},
                ShapeKind::Wall, addPath(wall));
        }
    }

    void addPortals(const QString& layer, const LayerRole& role, const QString& noun, QRgb colour) {
        bool hasBegun = false;
        for (int number = 0; const JsonField& portal : root_["portals"].items()) {
            ++number;
            if (vtt::choosePortalLayer(portal) != layer)
                continue;
            if (!hasBegun)
                builder_.beginLayer({.name = layer, .kind = LayerKind::Doors, .role = role});
            hasBegun = true;
            const std::vector<Vec2>& path = addPath(portal["bounds"]);
            if (path.size() < 2)
                portal["bounds"].fail("a door needs two points");
            builder_.addOutline({.id = noun + ' ' + QString::number(number),
                                 .door = vtt::isClosedDoor(portal) ? Door::Closed : Door::Open,
                                 .colour = colour},
                                ShapeKind::Wall, path);
        }
    }

    void addLights() {
        int number = 0;
        for (const JsonField& light : root_["lights"].items()) {
            if (number == 0)
                builder_.beginLayer({.name = "lights",
                                     .kind = LayerKind::Objects,
                                     .role = LayerRole{.imported = false}});
            ++number;
            builder_.addPiece({QString("light %1").arg(number)}, pixelPoint(light["position"]));
        }
    }

    /// Walls have round ends, so drawing them opens no gap. Their thickness can close one, so this
    /// warns of such gaps.
    void warnOfClosedGaps(const Box& bounds) {
        constexpr int mostNamed = 5;
        std::vector<LooseEnd> gaps;
        try {
            gaps = WallGraph(lines_).looseEnds(
                wallThickness + 1.5,
                [&](Vec2 at) { return bounds.empty() || bounds.contains(pixelAt(at)); },
                builder_.reading().progress());
        } catch (const InputError&) {
            builder_.warn("it has too many walls close together to check them for gaps that their "
                          "thickness closes");
        }
        QStringList places;
        for (const LooseEnd& gap : gaps)
            if (places.size() < mostNamed)
                places << QString("%1 px at (%2, %3)")
                              .arg(decimal(gap.width()), decimal(gap.at.x, 0),
                                   decimal(gap.at.y, 0));
        if (!places.isEmpty())
            builder_.warn(QString("walls are drawn %1 px thick, which closes or nearly closes %2 "
                                  "between them: %3%4")
                              .arg(decimal(wallThickness), counted(std::ssize(gaps), "gap"),
                                   places.join(", "), std::ssize(gaps) > mostNamed ? ", …" : ""));
    }

    JsonField root_;
    LevelBuilder builder_;
    Vec2 origin_;
    double pixelsPerCell_;
    std::vector<WallLine> lines_;
};

} // namespace

bool vtt::isNamedByDungeondraft(const QString& path) {
    return path.endsWith(".dd2vtt", Qt::CaseInsensitive);
}

QString vtt::choosePortalLayer(const JsonField& portal) {
    const bool isWindow = portal["window"].kind() == JsonField::Kind::Flag
                              ? portal["window"].flag()
                              : isNamedByDungeondraft(portal.file());
    return !portal["closed"].flagOr(true) && isWindow ? windowLayer : doorLayer;
}

bool vtt::isClosedDoor(const JsonField& portal) {
    const bool isMarkedOpen =
        portal["open"].kind() == JsonField::Kind::Flag && portal["open"].flag();
    return portal["closed"].flagOr(true) && !isMarkedOpen;
}

vtt::Lighting vtt::readLighting(const Level& level) {
    const QString& path = level.files.front();
    const JsonFile file = parseJson(readFile(path), path);
    const JsonField root(file);
    const auto gridPoint = [](const JsonField& field) {
        return Vec2{readLength(field["x"]), readLength(field["y"])};
    };
    const Vec2 origin = gridPoint(root["resolution"]["map_origin"]);
    const double square = level.square.value_or(1);
    Lighting lighting;
    lighting.ambient =
        readHexColour(root["environment"]["ambient_light"]).value_or(lighting.ambient);
    lighting.isBaked = root["environment"]["baked_lighting"].flagOr(true);
    for (const JsonField& field : root["lights"].items()) {
        Light& light = lighting.lights.emplace_back();
        light.position = (gridPoint(field["position"]) - origin) * square;
        light.range = readLength(field["range"]) * square;
        light.intensity = readLength(field["intensity"], 1);
        light.colour = readHexColour(field["color"]).value_or(light.colour);
        light.castsShadows = field["shadows"].flagOr(true);
    }
    return lighting;
}

static Level readUniversalVtt(const QByteArray& bytes, const QString& path,
                              const QString& /*level*/, ReadContext& reading) {
    const JsonFile file = reading.json(bytes, path);
    return VttReader(JsonField(file), reading).read();
}

extern const Format universalVttFormat{.title = "a Universal VTT map",
                                       .kinds = {FileKind::Level},
                                       .sniff =
                                           [](const FileSample& file) {
                                               return file.has("line_of_sight", "portals") ||
                                                      (file.has("resolution") &&
                                                       file.has("format"));
                                           },
                                       .suffixes = "uvtt dd2vtt df2vtt",
                                       .readLevel = readUniversalVtt,
                                       .mapWriters = {&vtt::mapWriter}};

} // namespace hitscope
