#include <hitscope/formats/godot/scene_state.h>

#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/shape_forms.h>

#include <QtMath>

namespace hitscope::godot {
namespace {

/// Godot 4 has renamed most of a Control's properties.
const Value& findEither(const Node& node, const char* ofGodot4, const char* ofGodot3) {
    return node[ofGodot4] ? node[ofGodot4] : node[ofGodot3];
}

Affine computeControlTransform(const NodeTree& tree, int index) {
    const Node& node = tree[index];
    const Affine turn =
        turning(node["rotation"].numberOr(qDegreesToRadians(node["rect_rotation"].numberOr(0))));
    const Vec2 scale = findEither(node, "scale", "rect_scale").vectorOr({1, 1});
    const Vec2 pivot = findEither(node, "pivot_offset", "rect_pivot_offset").vectorOr({});
    return Affine{turn.x * scale.x, turn.y * scale.y,
                  computeControlRect(tree, index).first + pivot} *
           Affine{.shift = pivot * -1};
}

} // namespace

void SceneState::set(int node, const QString& property, Value value) {
    values_[node].emplace_back(property, std::move(value));
}

const Value& SceneState::animated(int node, QLatin1String property) const {
    const auto own = values_.constFind(node);
    if (own == values_.cend())
        return nullValue();
    const auto found = std::find_if(own->rbegin(), own->rend(),
                                    [&](const auto& entry) { return entry.first == property; });
    return found != own->rend() ? found->second : nullValue();
}

const Value& SceneState::value(int node, const char* property) const {
    // A key may set a resource to null, which still has a place in its file.
    const Value& set = animated(node, QLatin1String(property));
    return set.file != nullptr ? set : tree_[node][property];
}

Vec2 SceneState::vector(int node, const char* property, Vec2 saved) const {
    if (!values_.contains(node))
        return saved;
    const Vec2 whole = animated(node, QLatin1String(property)).vectorOr(saved);
    const auto part = [&](const char* axis, double fallback) {
        return animated(node, QLatin1String(QByteArray(property) + axis)).numberOr(fallback);
    };
    return {part(":x", whole.x), part(":y", whole.y)};
}

double SceneState::rotation(int node) const {
    if (const Value& degrees = animated(node, QLatin1String("rotation_degrees")))
        return qDegreesToRadians(degrees.numberOr(0));
    return value(node, "rotation")
        .numberOr(qDegreesToRadians(tree_[node]["rotation_degrees"].numberOr(0)));
}

int SceneState::findTransformParent(int node) const {
    const int parent = tree_[node].parent;
    const bool restarts = parent < 0 || tree_[parent].kind == NodeKind::Plain ||
                          tree_[node].kind == NodeKind::Plain ||
                          tree_[node]["top_level"].flagOr(false);
    return restarts ? -1 : parent;
}

Affine SceneState::toParent(int node) const {
    const Node& own = tree_[node];
    Affine local;
    if (own.kind == NodeKind::Control) {
        local = computeControlTransform(tree_, node);
    } else if (const Value& whole = value(node, "transform");
               own.kind == NodeKind::Node2D && whole.text == QLatin1String("Transform2D")) {
        const std::vector<double>& all = whole.requireNumbers(6);
        local = {{all[0], all[1]}, {all[2], all[3]}, {all[4], all[5]}};
    } else if (own.kind == NodeKind::Node2D) {
        const double angle = rotation(node);
        const Vec2 scale = vector(node, "scale", own["scale"].vectorOr({1, 1}));
        local = {turning(angle).x * scale.x,
                 turning(angle + value(node, "skew").numberOr(0)).y * scale.y,
                 vector(node, "position", own["position"].vectorOr({}))};
    }
    if (node == 0 && tree_.rootPosition() == RootPosition::AtOrigin)
        local.shift = {};
    return own.cell ? *own.cell * local : local;
}

Affine SceneState::parentToScene(int node) const {
    const int above = findTransformParent(node);
    return above < 0 ? Affine() : toScene(above);
}

Affine SceneState::toScene(int node) const {
    int above = node;
    while (above >= 0 && !values_.contains(above))
        above = tree_[above].parent;
    return above < 0 ? tree_[node].toScene : parentToScene(node) * toParent(node);
}

std::pair<Vec2, Vec2> computeControlRect(const NodeTree& tree, int node) {
    const Node& own = tree[node];
    const bool isInControl = own.parent >= 0 && tree[own.parent].kind == NodeKind::Control;
    const Vec2 room = isInControl ? computeControlRect(tree, own.parent).second : Vec2();
    const auto edge = [&](const QString& side, double length) {
        const Value& offset = own["offset_" + side] ? own["offset_" + side] : own["margin_" + side];
        return offset.numberOr(0) + own["anchor_" + side].numberOr(0) * length;
    };
    const Vec2 corner{edge("left", room.x), edge("top", room.y)};
    return {corner, Vec2{edge("right", room.x), edge("bottom", room.y)} - corner};
}

TurnAndScale decompose(const Affine& transform) {
    const Vec2 lengths{transform.x.length(), transform.y.length()};
    if (!(std::min(lengths.x, lengths.y) > 1e-6 && std::max(lengths.x, lengths.y) < 1e6))
        return {.isSkewed = true};
    const double flipX = transform.x.x < -1e-9 * lengths.x ? -1 : 1;
    const double flipY = cross(transform.x, transform.y) < 0 ? -flipX : flipX;
    return {std::atan2(flipX * transform.x.y, flipX * transform.x.x),
            snapped({flipX * lengths.x, flipY * lengths.y}, 1e9),
            std::abs(dot(transform.x, transform.y)) > 1e-5 * lengths.x * lengths.y};
}

bool isSameTransform(const Affine& a, const Affine& b) {
    return (a.x - b.x).length() + (a.y - b.y).length() < 1e-5 &&
           (a.shift - b.shift).length() < 1e-3;
}

} // namespace hitscope::godot
