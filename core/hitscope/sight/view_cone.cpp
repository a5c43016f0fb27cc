#include <hitscope/sight/view_cone.h>

#include <hitscope/base/limits.h>

namespace hitscope {

Box ViewWedge::clip(const Box& box) const {
    const Box part = intersection(box, enclosing(area_, Box::spanning(eye_, eye_)));
    if (part.empty())
        return {};
    // The wedge is the area, scaled about the eye by each factor from 0 to 1. These are the factors
    // at which it has some of the part's rows.
    const Box area = area_.moved(-eye_);
    double least = 0;
    double most = 1;
    const auto requireAtMost = [&](double edge, double limit) {
        if (edge > 0)
            most = std::min(most, limit / edge);
        else if (edge < 0)
            least = std::max(least, limit / edge);
    };
    requireAtMost(area.y, part.bottom() - eye_.y);
    requireAtMost(1 - area.bottom(), 1 + eye_.y - part.y);
    const int left = qFloor(std::min(least * area.x, most * area.x)) - 1;
    const int right = qCeil(std::max(least * area.right(), most * area.right())) + 2;
    return intersection(part, Box::fromEdges(eye_.x + left, part.y, eye_.x + right, part.bottom()));
}

Bitmap rasteriseViewCone(const ViewCone& cone, Point eye, const Box& worldArea) {
    constexpr double slack = 1e-7;
    const Box area = worldArea.moved(-eye);
    const Vec2 start = Pose{.rotation = cone.facing - cone.angle / 2}.turn();
    const Vec2 end = Pose{.rotation = cone.facing + cone.angle / 2}.turn();
    Bitmap inside(area.width, area.height);
    const auto add = [&](const Box& part) { inside.fill(part.moved(-area.topLeft())); };
    for (int y = area.y; y < area.bottom(); ++y) {
        Box row{area.x, y, area.width, 1};
        if (cone.range) {
            const Box reach = findRowPartWhere({0, y, 4 * limits::coordinate, 1}, [&](double x) {
                return x * x + double(y) * y <= *cone.range * *cone.range;
            });
            row = intersection(row, Box::fromEdges(1 - reach.width, y, reach.width, y + 1));
        }
        const auto afterStart = [&](int x) { return start.x * y - start.y * x >= -slack; };
        const auto beforeEnd = [&](int x) { return end.x * y - end.y * x <= slack; };
        if (cone.angle >= 360) {
            add(row);
        } else if (cone.angle > 180) {
            add(findRowPartWhere(row, afterStart));
            add(findRowPartWhere(row, beforeEnd));
        } else {
            add(findRowPartWhere(findRowPartWhere(row, afterStart), beforeEnd));
        }
    }
    return inside;
}

} // namespace hitscope
