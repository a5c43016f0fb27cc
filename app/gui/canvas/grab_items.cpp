#include "grab_items.h"

#include "tools/handles.h"

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/cover_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/paint/view_cones.h>
#include <hitscope/scene/edits.h>

#include <QGraphicsScene>
#include <QPainter>

namespace hitscope::gui {
namespace {

constexpr std::size_t maxItems = 500;
/// The click margin round a piece, and the offset of its selection ring, in view pixels.
constexpr int pieceMargin = 3;

QRectF makeCentredSquare(double radius) {
    return {-radius, -radius, 2 * radius, 2 * radius};
}

void paintSelectionRing(QPainter& painter, QPointF centre, double radius) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(selectionColour, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(makeCentredSquare(radius + pieceMargin).translated(centre));
}

} // namespace

PieceItem::PieceItem(const CanvasState& state) : CanvasItem(state, Depth::Pieces) {
    setFlag(ItemIgnoresTransformations);
    setCacheMode(DeviceCoordinateCache);
}

void PieceItem::show(int piece, bool selected) {
    const Viewport& view = state_.view;
    // Round to a whole view pixel, so that Qt's cached pixmap stays valid when the piece moves.
    const Vec2 eye = pixelCentre(state_.scene.eyePixel({false, piece}));
    const Vec2 centre = view.toWorld(view.toView(eye).toPoint());
    setPos(centre.x, centre.y);
    const double radius = pieceRadius(state_.scene.scene(), piece, view.zoom);
    const int colour = choosePieceColour(state_.scene.scene(), piece);
    setBounds(makeCentredSquare(std::ceil(radius) + pieceMargin + 2));
    if (piece_ != piece || selected_ != selected || zoom_ != view.zoom || radius_ != radius ||
        colour_ != colour) {
        colour_ = colour;
        radius_ = radius;
        piece_ = piece;
        selected_ = selected;
        zoom_ = view.zoom;
        update();
    }
}

QPainterPath PieceItem::shape() const {
    QPainterPath disc;
    disc.addEllipse(makeCentredSquare(radius_ + pieceMargin - 1));
    return disc;
}

std::optional<Target> PieceItem::targetAt(const ToolEvent& /*event*/) const {
    return Target{state_.scene.objectId({false, piece_})};
}

void PieceItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                      QWidget* /*widget*/) {
    paintPiece(*painter, {}, radius_, zoom_, colour_);
    if (selected_)
        paintSelectionRing(*painter, {}, radius_);
}

void SpriteItem::show(int sprite) {
    sprite_ = sprite;
    const Sprite& shown = state_.scene.scene().sprites[sprite];
    const Box box = shownBox(state_.scene, sprite);
    Box reach = box;
    for (const Vec2 point : {shown.pose.position, toVec(box.centre()) + shown.velocity})
        if (state_.selected.size() == 1)
            reach = enclosing(reach, Box::spanning(pixelAt(point), pixelAt(point)).grown(1));
    const double margin = markReach / state_.view.zoom;
    setPos(box.x, box.y);
    const Box clipped = intersection(reach, state_.view.visible().grown(8));
    const QRectF local(toRect(clipped.moved(-box.topLeft())));
    setBounds(local.adjusted(-margin, -margin, margin, margin));
    update();
}

bool SpriteItem::isDrawnOnTop() const {
    return state_.selected.size() <= 2 && state_.scene.sharesIdsWith(state_.answers.scene()) &&
           state_.clusters.holds(sprite_) && !state_.scene.scene().sprites[sprite_].display.hidden;
}

std::optional<Target> SpriteItem::targetAt(const ToolEvent& event) const {
    const Sprite& sprite = state_.scene.scene().sprites[sprite_];
    const Point pixel = pixelAt(event.world);
    if (isDrawnOnTop() && !sprite.display.locked &&
        drawsIn(state_.scene, sprite_, Box::spanning(pixel, pixel)))
        return Target{sprite.id};
    return std::nullopt;
}

void SpriteItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option,
                       QWidget* /*widget*/) {
    const Viewport& view = state_.view;
    const QRect part = beginInView(*painter, *option);
    const Sprite& sprite = state_.scene.scene().sprites[sprite_];
    if (const Raster& raster = state_.scene.rasters()[sprite_];
        isDrawnOnTop() && sprite.loaded.picture)
        ArtPainter(*painter, view, part, state_.options.look)
            .paintRaster(state_.options.look == Look::Art ? raster.showing(sprite.loaded.picture)
                                                          : raster);
    MarkPainter(*painter, view, part)
        .paintOutline(shownBox(state_.scene, sprite_), selectionColour, Qt::SolidLine, 2);
    if (state_.offersHandles && state_.selected.size() == 1) {
        if (asWallShape(sprite) == nullptr)
            paintOrigin(*painter, view, sprite.pose);
        paintVelocity(*painter, view, sprite);
    }
}

HandleItem::HandleItem(const CanvasState& state) : CanvasItem(state, Depth::Handles) {
    setFlag(ItemIgnoresTransformations);
    setBounds(makeCentredSquare(7));
}

void HandleItem::show(const Handle& handle, bool isAtRest) {
    handle_ = handle;
    isAtRest_ = isAtRest;
    const Vec2 at = state_.view.toWorld(handle.position.toPoint());
    setPos(at.x, at.y);
    update();
}

std::optional<Target> HandleItem::targetAt(const ToolEvent& /*event*/) const {
    return Target{state_.selected.front(), handle_};
}

void HandleItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                       QWidget* /*widget*/) {
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(QColor(10, 12, 18), 1));
    painter->setBrush(handle_.kind == Handle::Kind::Velocity ? QColor(velocityColour)
                                                             : selectionColour);
    if (handle_.kind == Handle::Kind::Vertex || handle_.kind == Handle::Kind::Cone)
        painter->setBrush(Qt::white);
    if (handle_.kind == Handle::Kind::Scale || handle_.kind == Handle::Kind::Vertex ||
        handle_.kind == Handle::Kind::Size)
        painter->drawRect(makeCentredSquare(3.5));
    else if (handle_.kind == Handle::Kind::Aim)
        painter->drawPolygon(QPolygonF({{6, 0}, {0, -6}, {-6, 0}, {0, 6}}));
    else if (handle_.kind == Handle::Kind::Velocity && isAtRest_)
        painter->drawPolygon(QPolygonF({{6, 0}, {-5, -6}, {-5, 6}}));
    else
        painter->drawEllipse(makeCentredSquare(handle_.kind == Handle::Kind::Rotate ? 5 : 3.5));
}

template <typename Item>
void DraggableLayer::resize(std::vector<Item*>& items, std::size_t count) {
    while (items.size() > count) {
        delete items.back();
        items.pop_back();
    }
    while (items.size() < count) {
        items.push_back(new Item(state_));
        scene()->addItem(items.back());
    }
}

void DraggableLayer::damageChanges(const CanvasState& before) {
    const PreparedScene& shown = state_.scene;
    const Viewport& view = state_.view;
    const Box visible =
        view.under(view.rect().adjusted(-markReach, -markReach, markReach, markReach)).grown(8);
    std::vector<int> pieces;
    for (int index = 0; index < shown.scene().pieces.size(); ++index)
        if (visible.grown(qCeil(shown.scene().pieces[index].size / 2))
                .contains(shown.eyePixel({false, index})))
            pieces.push_back(index);
    const bool wasBulk = !bulkPieces_.empty() || !bulkSelection_.empty();
    bulkPieces_.clear();
    if (pieces.size() > maxItems)
        bulkPieces_.swap(pieces);

    std::vector<ObjectRef> sprites;
    std::vector<bool> isPieceSelected(shown.scene().pieces.size());
    bulkSelection_.clear();
    for (const QString& id : state_.selected) {
        const auto object = shown.find(id);
        if (!object)
            continue;
        if (object->isSprite) {
            if (state_.selected.size() == 1 || shownBox(shown, object->index).meets(visible))
                sprites.push_back(*object);
        } else if (bulkPieces_.empty()) {
            isPieceSelected[object->index] = true;
        } else if (visible.contains(shown.eyePixel(*object))) {
            bulkSelection_.push_back(*object);
        }
    }
    if (sprites.size() > maxItems) {
        bulkSelection_.insert(bulkSelection_.end(), sprites.begin(), sprites.end());
        sprites.clear();
    }
    if ((wasBulk || !bulkPieces_.empty() || !bulkSelection_.empty()) &&
        (before.selected != state_.selected || before.scene.scene() != shown.scene()))
        damageAll();

    resize(pieces_, pieces.size());
    for (std::size_t index = 0; index < pieces.size(); ++index)
        pieces_[index]->show(pieces[index], isPieceSelected[pieces[index]]);
    resize(sprites_, sprites.size());
    for (std::size_t index = 0; index < sprites.size(); ++index)
        sprites_[index]->show(sprites[index].index);

    const auto hasArrows = [](const CanvasState& state) {
        return !state.scene.conditionalWalls().bounds().empty();
    };
    if ((hasArrows(before) || hasArrows(state_)) &&
        before.scene.scene().sprites != shown.scene().sprites)
        damageAll();
    const auto hasCones = [](const CanvasState& state) {
        return std::ranges::any_of(state.scene.scene().pieces, hasLimitedView);
    };
    if (before.scene.scene().pieces != shown.scene().pieces &&
        (hasCones(before) || hasCones(state_)))
        damageAll();
    showHandles();
}

void DraggableLayer::showHandles() {
    const Scene& scene = state_.scene.scene();
    const auto single = state_.offersHandles && state_.selected.size() == 1
                            ? state_.scene.find(state_.selected[0])
                            : std::nullopt;
    std::vector<Handle> handles;
    if (single && single->isSprite)
        handles =
            makeHandles(scene.sprites[single->index], state_.view, state_.options.offerVelocity);
    else if (single)
        handles = makeHandles(scene.pieces[single->index], state_.view,
                              pieceRadius(scene, single->index, state_.view.zoom));
    std::erase_if(handles, [&](const Handle& handle) {
        return !QRectF(state_.view.rect()).contains(handle.position);
    });
    resize(handles_, handles.size());
    const bool isAtRest =
        single && single->isSprite && scene.sprites[single->index].velocity == Vec2{};
    for (std::size_t index = 0; index < handles.size(); ++index)
        handles_[index]->show(handles[index], isAtRest);
}

std::optional<Target> DraggableLayer::targetAt(const ToolEvent& event) const {
    const auto found = std::find_if(bulkPieces_.rbegin(), bulkPieces_.rend(), [&](int piece) {
        const QPointF centre =
            event.view.toView(pixelCentre(state_.scene.eyePixel({false, piece})));
        return QLineF(centre, event.position).length() <
               pieceRadius(state_.scene.scene(), piece, event.view.zoom) + pieceMargin;
    });
    if (found == bulkPieces_.rend())
        return std::nullopt;
    return Target{state_.scene.objectId({false, *found})};
}

void DraggableLayer::paintPart(QPainter& painter, const QRect& part) {
    const PreparedScene& shown = state_.scene;
    paintViewCones(painter, state_.view, shown.scene());
    paintWallDirections(painter, state_.view, shown);
    MarkPainter marks(painter, state_.view, part);
    if (!bulkPieces_.empty())
        marks.paintPieces(shown);
    for (const ObjectRef object : bulkSelection_) {
        if (object.isSprite)
            marks.paintOutline(shownBox(shown, object.index), selectionColour, Qt::SolidLine, 2);
        else
            paintSelectionRing(painter, state_.view.toView(pixelCentre(shown.eyePixel(object))),
                               pieceRadius(shown.scene(), object.index, state_.view.zoom));
    }
}

} // namespace hitscope::gui
