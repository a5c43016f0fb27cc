#include <hitscope/formats/godot/sprite.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/name_words.h>

namespace hitscope::godot {
namespace {

struct Texture {
    QImage page{};
    /// It has no size while that is unknown.
    Region region{};
    QString name{};
    QString textureKey{};
};

Box readRect2(const Value& rect) {
    if (!rect)
        return {};
    const std::vector<double>& all = rect.requireNumbers(4);
    if (std::max(std::abs(all[2]), std::abs(all[3])) > limits::side)
        rect.fail("a side is past the limit of " + grouped(limits::side) + " px");
    return {qRound(all[0]), qRound(all[1]), qRound(all[2]), qRound(all[3])};
}

Region cropRegion(const Region& whole, const Box& part) {
    const Box shared = intersection(whole.uprightBox(), part);
    return {.stored = shared.moved(whole.stored.topLeft() - whole.offset),
            .offset = shared.topLeft() - part.topLeft(),
            .width = std::max(part.width, 1),
            .height = std::max(part.height, 1)};
}

const Value& findSpriteFramesProperty(const Node& node) {
    return node["sprite_frames"] ? node["sprite_frames"] : node["frames"];
}

int chooseSprite(const NodeTree& tree, const std::vector<int>& shapeNodes) {
    const std::vector<Node>& nodes = tree.nodes();
    // How many levels below each node the nearest shape lies.
    std::vector<int> levelsToShape(nodes.size(), limits::nesting);
    for (const int shape : shapeNodes)
        for (int node = shape, steps = 0; node >= 0; node = nodes[node].parent, ++steps)
            levelsToShape[node] = std::min(levelsToShape[node], steps);
    // The lowest rank wins: no effect, then visible, then nearest to a shape in the tree.
    const auto rank = [&](int index) {
        bool isHidden = false;
        int distance = 4 * limits::nesting;
        for (int node = index, steps = 0; node >= 0; node = nodes[node].parent, ++steps) {
            isHidden = isHidden || !nodes[node]["visible"].flagOr(true);
            distance = std::min(distance, steps + levelsToShape[node]);
        }
        static const QRegularExpression plain(
            "^(animated |main |body )?(sprite( d)?|body|main|skin) ?$");
        // A generic name such as "Sprite" counts as two levels nearer, to allow for pivot nodes.
        const bool isPlain = splitNameIntoWords(nodes[index].name).contains(plain);
        return std::tuple(isEffect(nodes[index]), isHidden, distance - (isPlain ? 2 : 0), !isPlain);
    };
    int best = -1;
    for (int index = 0; index < std::ssize(nodes); ++index)
        if (isSprite(nodes[index]) && (best < 0 || rank(index) < rank(best)))
            best = index;
    return best;
}

class SpriteReader {
public:
    SpriteReader(NodeTree& tree, int node, ReadContext& reading)
        : tree_(tree), node_(tree.nodes()[node]), reading_(reading),
          pages_(reading), sprite_{node} {}

    MainSprite read() {
        if (node_.type.startsWith("Animated"))
            readAnimations();
        else
            readSheet();
        return std::move(sprite_);
    }

private:
    Texture readTexture(const Value& reference, int depth = 0) {
        const Resource found = tree_.resource(reference);
        const QString textureKey =
            found.path + QString::number(reinterpret_cast<quintptr>(found.section));
        if (found.section == nullptr && !found.path.isEmpty()) {
            const QString& scene = tree_.file().path;
            const QImage image =
                pages_.image(makeRelativeReference(found.path, findReferenceFolder(scene)), scene);
            return {image, makeUntrimmedRegion(toBox(image.rect())),
                    QFileInfo(found.path).completeBaseName(), textureKey};
        }
        constexpr int maxDepth = 8;
        if (found.type == "CanvasTexture" && depth < maxDepth)
            return readTexture(found["diffuse_texture"], depth + 1);
        if (found.type != "AtlasTexture" || depth == maxDepth) {
            if (reference && !reading_.onlyShapes)
                reference.fail("the texture of " + inQuotes(node_.path) +
                               " is no image file, but of the type " + inQuotes(found.type));
            return {};
        }
        Texture part = readTexture(found["atlas"], depth + 1);
        const Box margin = readRect2(found["margin"]);
        if (const Box region = readRect2(found["region"]); !region.empty())
            part.region = cropRegion(part.region, region);
        part.region.offset = part.region.offset + margin.topLeft();
        part.region.width = std::clamp(part.region.width + margin.width, 0, limits::side);
        part.region.height = std::clamp(part.region.height + margin.height, 0, limits::side);
        return {part.page, part.region, found["resource_name"].word(), textureKey};
    }

    void readSheet() {
        Texture whole = readTexture(node_["texture"]);
        if (node_["region_enabled"].flagOr(false) && node_["region_rect"])
            whole.region = cropRegion(whole.region, readRect2(node_["region_rect"]));
        const int columns = node_["hframes"].integerOr(1, 1, limits::side);
        const int rows = node_["vframes"].integerOr(1, 1, limits::side);
        checkCount(tree_.file().path, std::int64_t{columns} * rows, limits::frames, "frame");
        sprite_.shown =
            std::min(node_["frame"].integerOr(0, 0, limits::coordinate), columns * rows - 1);
        if (columns * rows == 1)
            return addFrame(whole, whole.name.isEmpty() ? node_.name : whole.name, {}, 0);
        const Grid grid{whole.region.width / columns, whole.region.height / rows};
        for (int index = 0; index < columns * rows; ++index) {
            Region cell;
            if (whole.region.width > 0)
                cell = cropRegion(whole.region, grid.cell(index % columns, index / columns));
            const QString name = QString::number(index);
            addFrame({whole.page, cell, {}, name}, name, {}, index);
        }
    }

    void readAnimations() {
        const Resource frames = tree_.resource(findSpriteFramesProperty(node_));
        const QString shown = node_["animation"] ? node_["animation"].word() : "default";
        for (const Value& animation : frames["animations"].items) {
            const QString name = animation["name"].word();
            const double speed = animation["speed"].numberOr(5);
            for (int index = 0; const Value& item : animation["frames"].items) {
                const bool isTimed = item.kind == Value::Kind::Dictionary;
                if (name == shown && index <= node_["frame"].numberOr(0))
                    sprite_.shown = static_cast<int>(sprite_.frames.size());
                const Texture own = readTexture(isTimed ? item["texture"] : item);
                addFrame(own, own.name.isEmpty() ? name + '_' + QString::number(index) : own.name,
                         name, index);
                if (speed >= 0.01)
                    sprite_.frames.back().art.milliseconds = qRound(
                        1000 * std::clamp(item["duration"].numberOr(1), 0.0, 1000.0) / speed);
                ++index;
            }
        }
        if (sprite_.frames.empty())
            findSpriteFramesProperty(node_).fail("the SpriteFrames of " + inQuotes(node_.path) +
                                                 " are missing, not text, or empty");
    }

    void addFrame(const Texture& picture, const QString& name, const QString& animation,
                  int index) {
        checkCount(tree_.file().path, std::ssize(sprite_.frames) + 1, limits::frames, "frame");
        const Vec2 size = toVec({picture.region.width, picture.region.height});
        const bool isCentred = node_["centered"].flagOr(true);
        const bool lacksSize = isCentred && size == Vec2() && !picture.textureKey.isEmpty();
        if (lacksSize)
            reading_.warn(
                tree_.file().path,
                "an image of " + inQuotes(node_.path) +
                    " is missing, so the shapes are measured from its centre, not its top-left");
        const Vec2 flip{node_["flip_h"].flagOr(false) ? -1.0 : 1.0,
                        node_["flip_v"].flagOr(false) ? -1.0 : 1.0};
        const Vec2 middle = node_["offset"].vectorOr({}) + (isCentred ? Vec2() : size * 0.5);
        const Affine toNode =
            Affine{{flip.x, 0}, {0, flip.y}, middle} * Affine{.shift = size * -0.5};
        sprite_.frames.push_back(
            {pages_.frame(name, size.x * size.y > 0 ? picture.page : QImage(), picture.region),
             animation, index, node_.toRoot * toNode, picture.textureKey, lacksSize});
    }

    NodeTree& tree_;
    const Node& node_;
    ReadContext& reading_;
    FrameFactory pages_;
    MainSprite sprite_;
};

} // namespace

bool isSprite(const Node& node) {
    if (QStringList{"Sprite", "Sprite2D"}.contains(node.type))
        return bool(node["texture"]);
    return QStringList{"AnimatedSprite", "AnimatedSprite2D"}.contains(node.type) &&
           findSpriteFramesProperty(node);
}

bool isEffect(const Node& node) {
    static const QRegularExpression effects = makeWordPattern(
        "shadows?(?! caster)|shade|glow|halo|outline|reflection|trail|flash|fx|vfx|effects?|blob");
    const auto isBlack = [&](const char* key) {
        const std::vector<double>& colour = node[key].numbers;
        return colour.size() >= 3 && colour[0] + colour[1] + colour[2] < 0.3;
    };
    return splitNameIntoWords(node.name).contains(effects) || isBlack("modulate") ||
           isBlack("self_modulate");
}

MainSprite readMainSprite(NodeTree& tree, const std::vector<int>& shapeNodes,
                          ReadContext& reading) {
    const int node = chooseSprite(tree, shapeNodes);
    if (node < 0)
        return {.frames = {{.art = {tree.nodes().front().name}}}};
    const auto spriteCount = std::ranges::count_if(
        tree.nodes(), [](const Node& one) { return isSprite(one) && !isEffect(one); });
    const auto others = spriteCount - 1;
    if (others > 0)
        reading.warn(tree.file().path,
                     inQuotes(tree.nodes()[node].path) + " is taken as its main sprite, and " +
                         counted(others, "other is", "others are") + " left out",
                     tree.describeLocation(node));
    return SpriteReader(tree, node, reading).read();
}

} // namespace hitscope::godot
