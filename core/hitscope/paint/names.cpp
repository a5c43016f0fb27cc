#include <hitscope/paint/names.h>

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>

#include <QPainter>
#include <hitscope/base/short_names.h>
#include <hitscope/scene/edits.h>

namespace hitscope {
namespace {

constexpr std::size_t maxNameTags = 120;
constexpr int maxSelectedNameTags = 8;
constexpr int tagHeight = 15;
constexpr int maxTagWidth = 170;

QFont tagFont() {
    QFont font;
    font.setPixelSize(11);
    return font;
}

/// The art, marks and earlier tags that a name tag must not cover.
class OccupiedAreas {
public:
    OccupiedAreas(const PreparedScene& scene, const Findings& findings, const Viewport& view)
        : scene_(scene), view_(view) {
        const Box visible = view.visible();
        for (int index = 0, count = scene.rasters().size(); index < count; ++index)
            if (const Box box = shownBox(scene, index);
                box.meets(visible) && !isBackground(index, box))
                sprites_.push_back({box, index});
        const auto mark = [&](std::optional<Point> pixel, double radius) {
            if (pixel && visible.contains(*pixel))
                spots_.push_back(QRectF(view.toView(pixelCentre(*pixel)), QSizeF())
                                     .adjusted(-radius, -radius, radius, radius));
        };
        for (int index = 0; index < scene.scene().pieces.size(); ++index)
            mark(scene.eyePixel({false, index}), pieceRadius(scene.scene(), index, view.zoom));
        for (const PairFinding& pair : findings.pairs)
            mark(pair.result.first, markReach - 2);
        for (const LineFinding& line : findings.lines) {
            mark(line.result.first, markReach - 2);
            mark(line.result.hit, markReach / 2.0);
        }
    }

    bool isFree(const QRect& tag) const {
        const Box under = view_.under(tag);
        return view_.rect().contains(tag) &&
               std::ranges::none_of(spots_,
                                    [&](const QRectF& spot) { return spot.intersects(tag); }) &&
               std::ranges::none_of(sprites_, [&](const BoxIndex::Item& sprite) {
                   return sprite.box.meets(under) && drawsIn(scene_, sprite.id, under);
               });
    }
    void take(const QRect& tag) { spots_.emplace_back(tag.adjusted(-1, -1, 1, 1)); }

private:
    /// A backdrop or a tile layer lies under everything, so no tag could keep off it.
    bool isBackground(int index, const Box& box) const {
        const Sprite& sprite = scene_.scene().sprites[index];
        if (std::holds_alternative<Shape>(sprite.art))
            return false;
        if (std::holds_alternative<LayerArt>(sprite.art))
            return true;
        if (!sprite.collides && !sprite.blocksSight)
            return true;
        return sprite.display.locked && box.area() > view_.visible().area() / 4;
    }

    const PreparedScene& scene_;
    Viewport view_;
    std::vector<BoxIndex::Item> sprites_;
    std::vector<QRectF> spots_;
};

/// The object's place in the view, if it is there and wants a name.
std::optional<QRect> findRectToName(const PreparedScene& scene, ObjectRef object,
                                    const Viewport& view, const Box& visible) {
    if (!object.isSprite) {
        const Point eye = scene.eyePixel(object);
        const double radius = pieceRadius(scene.scene(), object.index, view.zoom);
        if (!visible.contains(eye))
            return std::nullopt;
        return QRectF(view.toView(pixelCentre(eye)), QSizeF())
            .adjusted(-radius, -radius, radius, radius)
            .toAlignedRect();
    }
    const Box box = shownBox(scene, object.index);
    if (!box.meets(visible) || std::max(box.width, box.height) * view.zoom < 16)
        return std::nullopt;
    const Sprite& sprite = scene.scene().sprites[object.index];
    // A wall's box says little of where the wall is, so its name would land on something else.
    const bool isWall = std::holds_alternative<Shape>(sprite.art) &&
                        sprite.map.door == Door::None &&
                        (sprite.blocksSight || asWallShape(sprite) != nullptr);
    if (isWall || sprite.display.hidden || sprite.display.locked ||
        (!sprite.collides && !sprite.loaded.failure))
        return std::nullopt;
    return view.toView(intersection(box, visible)).toAlignedRect();
}

/// Below, above, beside, and then at the corners.
std::array<QRect, 8> listTagPositions(const QRect& owner, QRect tag) {
    const int left = owner.left() - tag.width();
    const int top = owner.top() - tag.height();
    const int below = owner.bottom() + 1;
    const int right = owner.right() + 1;
    tag.moveCenter(owner.center());
    const auto at = [&](int x, int y) { return QRect(QPoint(x, y), tag.size()); };
    return {at(tag.x(), below),
            at(tag.x(), top),
            at(right, tag.y()),
            at(left, tag.y()),
            at(owner.center().x(), below),
            at(owner.center().x() - tag.width(), below),
            at(owner.center().x(), top),
            at(owner.center().x() - tag.width(), top)};
}

} // namespace

std::vector<NameTag> layOutNames(const PreparedScene& scene, const Findings& findings,
                                 const Viewport& view, const QStringList& selected) {
    const Box visible = view.visible();
    const QStringList first = selected.size() <= maxSelectedNameTags ? selected : QStringList();
    std::vector<std::pair<QString, QRect>> owners;
    const auto add = [&](ObjectRef object, int gap) {
        if (const auto place = findRectToName(scene, object, view, visible))
            owners.emplace_back(scene.objectId(object), place->adjusted(-gap, -gap, gap, gap));
    };
    for (const QString& id : first)
        if (const auto object = scene.find(id))
            add(*object, first.size() == 1 && object->isSprite ? 14 : 5);
    const std::size_t selectedCount = owners.size();
    for (const bool isSprite : {false, true}) {
        const int count = isSprite ? scene.rasters().size() : scene.scene().pieces.size();
        for (int index = count - 1; index >= 0 && owners.size() <= maxNameTags; --index)
            if (!first.contains(scene.objectId({isSprite, index})))
                add({isSprite, index}, 3);
    }
    if (owners.size() > maxNameTags)
        owners.resize(selectedCount);

    std::vector<NameTag> tags;
    if (owners.empty())
        return tags;
    OccupiedAreas occupied(scene, findings, view);
    QStringList ids;
    for (const auto& [id, place] : owners)
        ids << id;
    const QStringList names = shortenPaths(ids);
    for (std::size_t index = 0; index < owners.size(); ++index) {
        const QRect& place = owners[index].second;
        NameTag tag = makeNameTag({}, names[static_cast<qsizetype>(index)]);
        const std::array places = listTagPositions(place, tag.rect);
        const auto* free =
            std::ranges::find_if(places, [&](const QRect& rect) { return occupied.isFree(rect); });
        if (free == places.end())
            continue;
        tag.rect = *free;
        occupied.take(tag.rect);
        tags.push_back(std::move(tag));
    }
    return tags;
}

NameTag makeNameTag(QPoint at, const QString& text) {
    const QFontMetrics metrics(tagFont());
    const QString shown =
        metrics.elidedText(text.left(100).simplified(), Qt::ElideMiddle, maxTagWidth);
    const int width = metrics.horizontalAdvance(shown) + 8;
    return {{at.x() - width / 2, at.y(), width, tagHeight}, shown};
}

void paintTag(QPainter& painter, const NameTag& tag) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor::fromRgba(darkEdge));
    painter.drawRoundedRect(tag.rect, 3, 3);
    painter.setFont(tagFont());
    painter.setPen(toColour(Mark::Name));
    painter.drawText(tag.rect, Qt::AlignCenter, tag.text);
    painter.restore();
}

} // namespace hitscope
