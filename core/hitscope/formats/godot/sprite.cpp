#include <hitscope/formats/godot/sprite.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/name_words.h>

#include <QPainter>

namespace hitscope::godot {
namespace {

const Value& findSpriteFrames(const SceneState& state, int node) {
    const Value& ofGodot4 = state.value(node, "sprite_frames");
    return ofGodot4 ? ofGodot4 : state.value(node, "frames");
}

/// The columns and rows of a sprite's sheet.
Point readSheetGrid(const SceneState& state, int node) {
    const Point grid{state.value(node, "hframes").integerOr(1, 1, limits::side),
                     state.value(node, "vframes").integerOr(1, 1, limits::side)};
    checkCount(state.tree().file().path, std::int64_t{grid.x} * grid.y, limits::frames,
               QStringLiteral("frame"));
    return grid;
}

/// A region that reaches well past its texture is there to repeat it.
PicturePtr repeatTexture(const Texture& texture, const Box& region) {
    const bool repeats =
        region.width > texture.region.width + 1 || region.height > texture.region.height + 1;
    if (!repeats || texture.page.isNull())
        return nullptr;
    return makePaintedPicture(region, [region, image = texture.toImage()](QPainter& painter) {
        painter.fillRect(toRect(region), QBrush(image));
    });
}

} // namespace

bool isSprite(const Node& node) {
    if (node.is("Sprite2D") || node.is("Sprite"))
        return bool(node["texture"]);
    return isAnimatedSprite(node) && (node["sprite_frames"] || node["frames"]);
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

bool isHidden(const SceneState& state, int node, int top) {
    for (; node >= top; node = state.tree()[node].parent)
        if (!state.value(node, "visible").flagOr(true))
            return true;
    return false;
}

int chooseMainSprite(const NodeTree& tree, int top, const std::vector<int>& sprites,
                     const std::vector<int>& shapes) {
    if (sprites.size() < 2)
        return sprites.empty() ? -1 : sprites.front();
    // How many levels below each node the nearest shape lies.
    QHash<int, int> levelsToShape;
    for (const int shape : shapes)
        for (int node = shape, steps = 0; node >= top; node = tree[node].parent, ++steps)
            levelsToShape[node] = std::min(levelsToShape.value(node, steps), steps);
    // The lowest rank wins: no effect, then visible, then nearest to a shape in the tree.
    const auto rank = [&](int index) {
        int distance = 4 * limits::nesting;
        for (int node = index, steps = 0; node >= top; node = tree[node].parent, ++steps)
            distance = std::min(distance, steps + levelsToShape.value(node, limits::nesting));
        static const QRegularExpression plain(
            "^(animated |main |body )?(sprite( d)?|body|main|skin) ?$");
        // A generic name such as "Sprite" counts as two levels nearer, to allow for pivot nodes.
        const bool isPlain = splitNameIntoWords(tree[index].name).contains(plain);
        return std::tuple(isEffect(tree[index]), isHidden(SceneState(tree), index, top),
                          distance - (isPlain ? 2 : 0), !isPlain, index);
    };
    auto best = rank(sprites.front());
    for (const int sprite : std::span(sprites).subspan(1))
        best = std::min(best, rank(sprite));
    return std::get<4>(best);
}

double SpriteAnimation::seconds(std::size_t frame) const {
    return speed < 0.01 ? 0
                        : std::clamp((*frames)[frame]["duration"].numberOr(1), 0.0, 1000.0) / speed;
}

const SpriteReader::Animations& SpriteReader::readAnimations(const SceneState& state, int node) {
    const Resource frames = isAnimatedSprite(state.tree()[node])
                                ? project_.resource(findSpriteFrames(state, node))
                                : Resource();
    const auto [known, isNew] = animations_.try_emplace(frames.section);
    Animations& animations = known->second;
    if (isNew)
        for (const Value& animation : frames["animations"].items) {
            animations.byName.insert(animation["name"].word(), animations.all.size());
            animations.all.push_back({animation["name"].word(), &animation["frames"].items,
                                      animation["speed"].numberOr(5)});
        }
    return animations;
}

const std::vector<SpriteAnimation>& SpriteReader::listAnimations(const SceneState& state,
                                                                 int node) {
    return readAnimations(state, node).all;
}

const SpriteAnimation* SpriteReader::findAnimation(const SceneState& state, int node,
                                                   const QString& name) {
    const Animations& animations = readAnimations(state, node);
    const auto found = animations.byName.constFind(name);
    const SpriteAnimation* animation =
        found != animations.byName.cend() ? &animations.all[*found] : nullptr;
    return animation != nullptr && !animation->frames->empty() ? animation : nullptr;
}

std::vector<SpriteCell> SpriteReader::listCells(const SceneState& state, int node) {
    std::vector<SpriteCell> cells;
    const auto addCells = [&](const QString& animation, std::int64_t count) {
        checkCount(state.tree().file().path, std::ssize(cells) + count, limits::frames,
                   QStringLiteral("frame"));
        for (int index = 0; index < count; ++index)
            cells.push_back({animation, index});
    };
    for (const SpriteAnimation& animation : listAnimations(state, node))
        addCells(animation.name, std::ssize(*animation.frames));
    if (!isAnimatedSprite(state.tree()[node])) {
        const Point grid = readSheetGrid(state, node);
        addCells({}, std::int64_t{grid.x} * grid.y);
    }
    return cells;
}

SpriteCell SpriteReader::findShownCell(const SceneState& state, int node) {
    double index = state.value(node, "frame").numberOr(0);
    const auto clampIndex = [&](std::int64_t count) {
        return static_cast<int>(std::clamp<std::int64_t>(qRound64(index), 0, count - 1));
    };
    if (!isAnimatedSprite(state.tree()[node])) {
        const Point grid = readSheetGrid(state, node);
        const int saved = clampIndex(std::int64_t{grid.x} * grid.y);
        const Vec2 cell =
            state.vector(node, "frame_coords", toVec({saved % grid.x, saved / grid.x}));
        index = std::round(cell.x) + std::round(cell.y) * grid.x;
        return {{}, clampIndex(std::int64_t{grid.x} * grid.y)};
    }
    const Value& name = state.value(node, "animation");
    if (const SpriteAnimation* animation =
            findAnimation(state, node, name ? name.word() : "default"))
        return {animation->name, clampIndex(std::ssize(*animation->frames))};
    for (const SpriteAnimation& animation : listAnimations(state, node))
        if (!animation.frames->empty())
            return {animation.name, 0};
    return {};
}

Vec2 SpriteReader::readSheetCell(const SceneState& state, int node, SpriteFrame& frame) {
    const Texture texture = textures_.read(state.value(node, "texture"));
    const Value& regionRect = state.value(node, "region_rect");
    const bool hasRegion = state.value(node, "region_enabled").flagOr(false) && regionRect;
    const Box region = hasRegion ? readTexelRect(regionRect) : Box();
    const Region whole = hasRegion ? cropRegion(texture.region, region) : texture.region;
    const Vec2 wholeSize = hasRegion ? readRect(regionRect).second : texture.size();
    const Point grid = readSheetGrid(state, node);
    // Godot does not round the cells of a sheet that they do not divide evenly.
    const Vec2 size{wholeSize.x / grid.x, wholeSize.y / grid.y};
    const Point at{frame.cell.index % grid.x, frame.cell.index / grid.x};
    const Box cell{qRound(at.x * size.x), qRound(at.y * size.y), qFloor(size.x), qFloor(size.y)};
    const bool isWhole = grid == Point{1, 1};
    const QString sheetName = texture.name.isEmpty() ? state.tree()[node].name : texture.name;
    const QString number = QString::number(frame.cell.index);
    frame.art =
        pages_.frame(isWhole ? sheetName : number, whole.width > 0 ? texture.page : QImage(),
                     isWhole ? whole : cropRegion(whole, cell));
    if (PicturePtr repeated = isWhole && !region.empty() ? repeatTexture(texture, region) : nullptr)
        frame.art = {frame.art.name, std::move(repeated)};
    frame.fullName = isWhole ? sheetName : sheetName + '_' + number;
    frame.key = texture.key + QString::asprintf(" %d %d %d %d %d", region.x, region.y, cell.width,
                                                cell.height, frame.cell.index);
    frame.failure = texture.failure;
    return size;
}

Vec2 SpriteReader::readAnimationFrame(const SceneState& state, int node, SpriteFrame& frame) {
    const SpriteAnimation* animation = findAnimation(state, node, frame.cell.animation);
    if (animation == nullptr) {
        const Value& frames = findSpriteFrames(state, node);
        frame.failure =
            Problem{Severity::Error, frames ? frames.file->path : state.tree().file().path,
                    QString("line %1").arg(frames.line),
                    "the SpriteFrames of " + inQuotes(state.tree()[node].path) +
                        " are missing, not text, or empty"};
        return {};
    }
    const std::size_t index =
        std::min<std::size_t>(frame.cell.index, animation->frames->size() - 1);
    const Value& item = (*animation->frames)[index];
    const Texture texture =
        textures_.read(item.kind == Value::Kind::Dictionary ? item["texture"] : item);
    frame.fullName =
        texture.name.isEmpty() ? animation->name + '_' + QString::number(index) : texture.name;
    const bool hasArea = texture.region.width > 0 && texture.region.height > 0;
    frame.art = pages_.frame(frame.fullName, hasArea ? texture.page : QImage(), texture.region);
    frame.art.milliseconds = qRound(1000 * animation->seconds(index));
    frame.key = texture.key;
    frame.failure = texture.failure;
    return texture.size();
}

SpriteFrame SpriteReader::read(const SceneState& state, int node, const SpriteCell& cell) {
    SpriteFrame frame{cell};
    const Vec2 size = isAnimatedSprite(state.tree()[node]) ? readAnimationFrame(state, node, frame)
                                                           : readSheetCell(state, node, frame);
    const bool isCentred = state.value(node, "centered").flagOr(true);
    frame.lacksSize = isCentred && size == Vec2() && frame.failure;
    const Vec2 flip{state.value(node, "flip_h").flagOr(false) ? -1.0 : 1.0,
                    state.value(node, "flip_v").flagOr(false) ? -1.0 : 1.0};
    const Vec2 offset = state.vector(node, "offset", state.tree()[node]["offset"].vectorOr({}));
    const Vec2 middle = offset + (isCentred ? Vec2() : size * 0.5);
    frame.toScene = state.toScene(node) * Affine{{flip.x, 0}, {0, flip.y}, middle} *
                    Affine{.shift = size * -0.5};
    return frame;
}

} // namespace hitscope::godot
