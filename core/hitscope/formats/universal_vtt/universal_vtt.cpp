#include <hitscope/formats/image/decoders.h>
#include <hitscope/formats/level/level_builder.h>
#include <hitscope/raster/box_index.h>
#include <hitscope/scene/phrases.h>

namespace hitscope {
namespace {

struct WallGap {
    Vec2 at{};
    double width = 0;
};

struct WallGaps {
    std::vector<WallGap> found{};
    /// False when the walls were too tangled to check them all.
    bool complete = true;
};

struct WallSegment {
    Vec2 from;
    Vec2 to;
    int path = 0;
    /// How far along its path each end lies.
    double start = 0;
    double end = 0;
};

bool segmentsCross(const WallSegment& a, const WallSegment& b) {
    const auto side = [](const WallSegment& line, Vec2 p) {
        return (line.to.x - line.from.x) * (p.y - line.from.y) - (line.to.y - line.from.y) * (p.x - line.from.x);
    };
    return side(a, b.from) * side(a, b.to) < 0 && side(b, a.from) * side(b, a.to) < 0;
}

Box pixelsRound(Vec2 a, Vec2 b) {
    const auto pixel = [](Vec2 p) {
        return pixelAt({std::clamp<double>(p.x, -limits::coordinate, limits::coordinate),
                        std::clamp<double>(p.y, -limits::coordinate, limits::coordinate)});
    };
    return Box::spanning(pixel(a), pixel(b));
}

/// The places where a corner or end of one path comes within `widest` of a path that it does not touch.
WallGaps narrowGaps(const std::vector<std::vector<Vec2>>& paths, double widest) {
    // Files round their numbers, so ends that were drawn together can lie this far apart.
    constexpr double touching = 0.01;
    std::vector<WallSegment> segments;
    std::vector<BoxIndex::Item> boxes;
    for (int path = 0; path < std::ssize(paths); ++path)
        for (std::size_t index = 1; index < paths[path].size(); ++index) {
            const Vec2 from = paths[path][index - 1];
            const Vec2 to = paths[path][index];
            const double start = index == 1 ? 0 : segments.back().end;
            boxes.push_back({pixelsRound(from, to), static_cast<int>(segments.size())});
            segments.push_back({from, to, path, start, start + (to - from).length()});
        }
    const BoxIndex index(std::move(boxes));

    WallGaps gaps;
    std::int64_t comparisonsLeft = 20'000'000;
    const auto examine = [&](const WallSegment& own, Vec2 point, double along) {
        double nearest = widest;
        const Box around = pixelsRound(point, point).grown(static_cast<int>(widest) + 1);
        index.forEachMeeting(around, [&](const BoxIndex::Item& item) {
            --comparisonsLeft;
            const WallSegment& other = segments[item.id];
            const auto distanceFrom = [&](Vec2 p) { return distanceToSegment(p, other.from, other.to); };
            const bool isOwnBend =
                other.path == own.path && std::max(other.start - along, along - other.end) <= 3 * widest;
            if (isOwnBend || distanceFrom(point) >= widest)
                return;
            const bool isJoined =
                std::min(distanceFrom(own.from), distanceFrom(own.to)) <= touching || segmentsCross(own, other);
            nearest = std::min(nearest, isJoined ? 0 : distanceFrom(point));
        });
        // A gap between two ends is found from both.
        const auto isKnown = [&](const WallGap& gap) { return (gap.at - point).length() <= 2 * widest; };
        if (nearest > touching && nearest < widest) {
            comparisonsLeft -= std::ssize(gaps.found);
            if (std::ranges::none_of(gaps.found, isKnown))
                gaps.found.push_back({point, nearest});
        }
    };
    for (const WallSegment& segment : segments) {
        if (comparisonsLeft < 0) {
            gaps.complete = false;
            break;
        }
        if (segment.start == 0)
            examine(segment, segment.from, 0);
        examine(segment, segment.to, segment.end);
    }
    return gaps;
}

class VttReader {
public:
    VttReader(const JsonField& root, Reading& reading)
        : root_(root), builder_(root.file(), {}, reading), origin_(gridPoint(root["resolution"]["map_origin"])),
          pixelsPerCell_(root["resolution"]["pixels_per_grid"].number(0.01, limits::side)) {}

    Level read() {
        const Vec2 size = gridPoint(root_["resolution"]["map_size"]) * pixelsPerCell_;
        if (std::max(std::abs(size.x), std::abs(size.y)) > limits::coordinate)
            root_["resolution"].fail("the map reaches past the limit of ±" + grouped(limits::coordinate) +
                                     " px on coordinates");
        Box bounds{0, 0, qRound(size.x), qRound(size.y)};
        addPicture(bounds);
        addWalls(root_["line_of_sight"], "walls", "wall");
        addWalls(root_["objects_line_of_sight"], "objects", "object");
        addDoors();
        addLights();
        announceGaps();
        return builder_.finish(bounds);
    }

private:
    static constexpr LayerRole obstacle{.collides = true, .blocksSight = true};

    static Vec2 gridPoint(const JsonField& field) { return {lengthOr(field["x"]), lengthOr(field["y"])}; }

    Vec2 pixelPoint(const JsonField& field) const {
        const auto along = [&](const char* axis) {
            return field[axis].number(-limits::coordinate, limits::coordinate);
        };
        return (Vec2{along("x"), along("y")} - origin_) * pixelsPerCell_;
    }

    const std::vector<Vec2>& addPath(const JsonField& list) {
        std::vector<Vec2>& path = paths_.emplace_back();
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
        const QByteArray bytes = QByteArray::fromBase64(
            QByteArray::fromRawData(text.data() + start, static_cast<qsizetype>(text.size() - start)));
        const QImage image = decodeFrames({bytes, root_.file(), builder_.reading(), true}).images.front();
        // A picture that was shrunk after export still covers the whole map.
        if (!bounds.empty() && std::abs(image.width() - bounds.width) > 1) {
            const double ratio = static_cast<double>(image.width()) / bounds.width;
            const bool isScaled = std::abs(bounds.height * ratio - image.height()) <= 1 + ratio;
            pixelsPerCell_ *= isScaled ? ratio : 1;
            builder_.warn(QString("its picture is %1 px and its grid %2 px, so the walls %3")
                              .arg(sizeText(image.width(), image.height()), sizeText(bounds.width, bounds.height),
                                   isScaled ? "are scaled to fit" : "may not line up with it"));
        }
        bounds = toBox(image.rect());
        builder_.beginLayer({.name = "picture", .kind = LayerKind::Image, .role = LayerRole()});
        builder_.addImage(imagePicture(image), {});
    }

    void addWalls(const JsonField& list, const QString& layer, const QString& noun) {
        int number = 0;
        for (const JsonField& wall : list.items()) {
            if (number == 0)
                builder_.beginLayer({.name = layer, .kind = LayerKind::Walls, .role = obstacle});
            builder_.addOutline({.id = noun + ' ' + QString::number(++number), .colour = 0xff4cc2ff}, ShapeKind::Wall,
                                addPath(wall));
        }
    }

    void addDoors() {
        int number = 0;
        for (const JsonField& portal : root_["portals"].items()) {
            if (number == 0)
                builder_.beginLayer({.name = "doors", .kind = LayerKind::Doors, .role = obstacle});
            const std::vector<Vec2>& path = addPath(portal["bounds"]);
            if (path.size() < 2)
                portal["bounds"].fail("a door needs two points");
            builder_.addOutline({.id = QString("door %1").arg(++number),
                                 .door = portal["closed"].flagOr(true) ? Door::Closed : Door::Open,
                                 .colour = 0xffffb23e},
                                ShapeKind::Wall, path);
        }
    }

    void addLights() {
        int number = 0;
        for (const JsonField& light : root_["lights"].items()) {
            if (number == 0)
                builder_.beginLayer(
                    {.name = "lights", .kind = LayerKind::Objects, .role = LayerRole{.imported = false}});
            builder_.addPiece({QString("light %1").arg(++number)}, pixelPoint(light["position"]));
        }
    }

    /// Walls have round ends, so drawing them opens no gap. Their thickness can close one, and that must be said.
    void announceGaps() {
        constexpr int mostNamed = 5;
        const WallGaps gaps = narrowGaps(paths_, wallThickness + 1.5);
        QStringList places;
        for (const WallGap& gap : gaps.found)
            if (places.size() < mostNamed)
                places
                    << QString("%1 px at (%2, %3)").arg(decimal(gap.width), decimal(gap.at.x, 0), decimal(gap.at.y, 0));
        if (!places.isEmpty())
            builder_.warn(QString("walls are drawn %1 px thick, which closes or nearly closes %2 between them: %3%4")
                              .arg(decimal(wallThickness), counted(std::ssize(gaps.found), "gap"), places.join(", "),
                                   std::ssize(gaps.found) > mostNamed ? ", …" : ""));
        if (!gaps.complete)
            builder_.warn(
                "it has too many walls close together to check them all for gaps that their thickness closes");
    }

    JsonField root_;
    LevelBuilder builder_;
    Vec2 origin_;
    double pixelsPerCell_;
    std::vector<std::vector<Vec2>> paths_;
};

} // namespace

static Level readUniversalVtt(const QByteArray& bytes, const QString& path, const QString& /*level*/,
                              Reading& reading) {
    const JsonFile file = reading.json(bytes, path);
    return VttReader(JsonField(file), reading).read();
}

extern const Format universalVttFormat{.title = "a Universal VTT map",
                                       .kind = FileKind::Level,
                                       .sniff =
                                           [](const Sample& file) {
                                               return file.has("line_of_sight", "portals") ||
                                                      (file.has("resolution") && file.has("format"));
                                           },
                                       .suffixes = "uvtt dd2vtt df2vtt",
                                       .readLevel = readUniversalVtt};

} // namespace hitscope
