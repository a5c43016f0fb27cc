#include "grab_items.h"

#include "tools/handles.h"

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/paint/view_cones.h>
#include <hitscope/scene/edits.h>

#include <QGraphicsScene>
#include <QPainter>

namespace hitscope::gui {
namespace {

constexpr std::size_t mostItems = 500;
/// How far outside a piece a click still hits it, and its ring stands, in view pixels.
constexpr int pieceMargin = 3;

QRectF squareOf(double radius) {
    return {-radius, -radius, 2 * radius, 2 * radius};
}

void paintSelectionRing(QPainter& painter, QPointF centre, double zoom) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(selectionColour, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(squareOf(pieceRadius(zoom) + pieceMargin).translated(centre));
}

} // namespace

PieceItem::PieceItem(const Showing& showing) : CanvasItem(showing, Depth::Pieces) {
    setFlag(ItemIgnoresTransformations);
    setCacheMode(DeviceCoordinateCache);
}

void PieceItem::show(int piece, bool selected) {
    const Viewport& view = showing_.view;
    // On a whole pixel of the view, the picture that Qt keeps serves wherever the piece goes.
    const Vec2 centre =
        view.toWorld(view.toView(centreOf(showing_.scene.eyeOf({false, piece}))).toPoint());
    setPos(centre.x, centre.y);
    setBounds(squareOf(std::ceil(pieceRadius(view.zoom)) + pieceMargin + 2));
    if (const std::tuple now(piece, selected, view.zoom);
        std::tie(piece_, selected_, zoom_) != now) {
        std::tie(piece_, selected_, zoom_) = now;
        update();
    }
}

QPainterPath PieceItem::shape() const {
    QPainterPath disc;
    disc.addEllipse(squareOf(pieceRadius(zoom_) + pieceMargin - 1));
    return disc;
}

std::optional<Target> PieceItem::targetAt(const ToolEvent& /*event*/) const {
    return Target{showing_.scene.idOf({false, piece_})};
}

void PieceItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                      QWidget* /*widget*/) {
    paintPiece(*painter, {}, zoom_, piece_);
    if (selected_)
        paintSelectionRing(*painter, {}, zoom_);
}

void SpriteItem::show(int sprite) {
    sprite_ = sprite;
    const Sprite& own = showing_.scene.scene().sprites[sprite];
    const Box box = shownBox(showing_.scene, sprite);
    Box reach = box;
    for (const Vec2 point : {own.pose.position, toVec(box.centre()) + own.velocity})
        if (showing_.selected.size() == 1)
            reach = enclosing(reach, Box::spanning(pixelAt(point), pixelAt(point)).grown(1));
    const double margin = markReach / showing_.view.zoom;
    setPos(box.x, box.y);
    setBounds(
        QRectF(toRect(intersection(reach, showing_.view.visible().grown(8)).moved(-box.topLeft())))
            .adjusted(-margin, -margin, margin, margin));
    update();
}

bool SpriteItem::isRaised() const {
    return showing_.selected.size() <= 2 &&
           showing_.scene.sharesIdsWith(showing_.answers.scene()) &&
           showing_.piles.holds(sprite_) && !showing_.scene.scene().sprites[sprite_].display.hidden;
}

std::optional<Target> SpriteItem::targetAt(const ToolEvent& event) const {
    const Sprite& own = showing_.scene.scene().sprites[sprite_];
    const Point pixel = pixelAt(event.world);
    return isRaised() && !own.display.locked &&
                   drawsIn(showing_.scene, sprite_, Box::spanning(pixel, pixel))
               ? std::optional(Target{own.id})
               : std::nullopt;
}

void SpriteItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option,
                       QWidget* /*widget*/) {
    const Viewport& view = showing_.view;
    const QRect part = beginInView(*painter, *option);
    const Sprite& own = showing_.scene.scene().sprites[sprite_];
    if (const Raster& raster = showing_.scene.rasters()[sprite_]; isRaised() && own.loaded.picture)
        ArtPainter(*painter, view, part, showing_.options.look)
            .paintRaster(showing_.options.look == Look::Art ? raster.showing(own.loaded.picture)
                                                            : raster);
    MarkPainter(*painter, view, part)
        .paintOutline(shownBox(showing_.scene, sprite_), selectionColour, Qt::SolidLine, 2);
    if (showing_.offersHandles && showing_.selected.size() == 1) {
        if (wallShapeOf(own) == nullptr)
            paintOrigin(*painter, view, own.pose);
        paintVelocity(*painter, view, own);
    }
}

HandleItem::HandleItem(const Showing& showing) : CanvasItem(showing, Depth::Handles) {
    setFlag(ItemIgnoresTransformations);
    setBounds(squareOf(7));
}

void HandleItem::show(const Handle& handle, bool isAtRest) {
    handle_ = handle;
    isAtRest_ = isAtRest;
    const Vec2 at = showing_.view.toWorld(handle.position.toPoint());
    setPos(at.x, at.y);
    update();
}

std::optional<Target> HandleItem::targetAt(const ToolEvent& /*event*/) const {
    return Target{showing_.selected.front(), handle_};
}

void HandleItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                       QWidget* /*widget*/) {
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(QColor(10, 12, 18), 1));
    painter->setBrush(handle_.kind == Handle::Kind::Velocity ? QColor(velocityColour)
                                                             : selectionColour);
    if (handle_.kind == Handle::Kind::Vertex || handle_.kind == Handle::Kind::Cone)
        painter->setBrush(Qt::white);
    if (handle_.kind == Handle::Kind::Scale || handle_.kind == Handle::Kind::Vertex)
        painter->drawRect(squareOf(3.5));
    else if (handle_.kind == Handle::Kind::Aim)
        painter->drawPolygon(QPolygonF({{6, 0}, {0, -6}, {-6, 0}, {0, 6}}));
    else if (handle_.kind == Handle::Kind::Velocity && isAtRest_)
        painter->drawPolygon(QPolygonF({{6, 0}, {-5, -6}, {-5, 6}}));
    else
        painter->drawEllipse(squareOf(handle_.kind == Handle::Kind::Rotate ? 5 : 3.5));
}

template <typename Item>
void GrabLayer::resize(std::vector<Item*>& items, std::size_t count) {
    for (; items.size() > count; items.pop_back())
        delete items.back();
    while (items.size() < count)
        scene()->addItem(items.emplace_back(new Item(showing_)));
}

void GrabLayer::damageChanges(const Showing& before) {
    const PreparedScene& shown = showing_.scene;
    const Viewport& view = showing_.view;
    const Box visible =
        view.under(view.rect().adjusted(-markReach, -markReach, markReach, markReach)).grown(8);
    std::vector<int> pieces;
    for (int index = 0; index < shown.scene().pieces.size(); ++index)
        if (visible.contains(shown.eyeOf({false, index})))
            pieces.push_back(index);
    const bool wasBulk = !bulkPieces_.empty() || !bulkSelection_.empty();
    bulkPieces_ = pieces.size() > mostItems ? std::exchange(pieces, {}) : std::vector<int>();

    std::vector<ObjectRef> sprites;
    std::vector<bool> chosen(shown.scene().pieces.size());
    bulkSelection_.clear();
    for (const QString& id : showing_.selected) {
        const auto object = shown.find(id);
        if (object && object->isSprite &&
            (showing_.selected.size() == 1 || shownBox(shown, object->index).meets(visible)))
            sprites.push_back(*object);
        else if (object && !object->isSprite && bulkPieces_.empty())
            chosen[object->index] = true;
        else if (object && !object->isSprite && visible.contains(shown.eyeOf(*object)))
            bulkSelection_.push_back(*object);
    }
    if (sprites.size() > mostItems)
        std::ranges::copy(std::exchange(sprites, {}), std::back_inserter(bulkSelection_));
    if ((wasBulk || !bulkPieces_.empty() || !bulkSelection_.empty()) &&
        (before.selected != showing_.selected || before.scene.scene() != shown.scene()))
        damageAll();

    resize(pieces_, pieces.size());
    for (std::size_t index = 0; index < pieces.size(); ++index)
        pieces_[index]->show(pieces[index], chosen[pieces[index]]);
    resize(sprites_, sprites.size());
    for (std::size_t index = 0; index < sprites.size(); ++index)
        sprites_[index]->show(sprites[index].index);

    const auto hasCones = [](const Showing& of) {
        return std::ranges::any_of(of.scene.scene().pieces, hasLimitedView);
    };
    if (before.scene.scene().pieces != shown.scene().pieces &&
        (hasCones(before) || hasCones(showing_)))
        damageAll();
    showHandles();
}

void GrabLayer::showHandles() {
    const Scene& scene = showing_.scene.scene();
    const auto lone = showing_.offersHandles && showing_.selected.size() == 1
                          ? showing_.scene.find(showing_.selected[0])
                          : std::nullopt;
    std::vector<Handle> handles =
        !lone ? std::vector<Handle>()
        : lone->isSprite
            ? handlesOf(scene.sprites[lone->index], showing_.view, showing_.options.offerVelocity)
            : handlesOf(scene.pieces[lone->index], showing_.view);
    std::erase_if(handles, [&](const Handle& handle) {
        return !QRectF(showing_.view.rect()).contains(handle.position);
    });
    resize(handles_, handles.size());
    const bool isAtRest = lone && lone->isSprite && scene.sprites[lone->index].velocity == Vec2{};
    for (std::size_t index = 0; index < handles.size(); ++index)
        handles_[index]->show(handles[index], isAtRest);
}

std::optional<Target> GrabLayer::targetAt(const ToolEvent& event) const {
    const auto found = std::find_if(bulkPieces_.rbegin(), bulkPieces_.rend(), [&](int piece) {
        return QLineF(event.view.toView(centreOf(showing_.scene.eyeOf({false, piece}))),
                      event.position)
                   .length() < pieceRadius(event.view.zoom) + pieceMargin;
    });
    return found == bulkPieces_.rend()
               ? std::nullopt
               : std::optional(Target{showing_.scene.idOf({false, *found})});
}

void GrabLayer::paintPart(QPainter& painter, const QRect& part) {
    const PreparedScene& shown = showing_.scene;
    paintViewCones(painter, showing_.view, shown.scene());
    MarkPainter marks(painter, showing_.view, part);
    if (!bulkPieces_.empty())
        marks.paintPieces(shown);
    for (const ObjectRef object : bulkSelection_) {
        if (object.isSprite)
            marks.paintOutline(shownBox(shown, object.index), selectionColour, Qt::SolidLine, 2);
        else
            paintSelectionRing(painter, showing_.view.toView(centreOf(shown.eyeOf(object))),
                               showing_.view.zoom);
    }
}

} // namespace hitscope::gui
