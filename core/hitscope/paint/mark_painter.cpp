#include <hitscope/paint/mark_painter.h>

#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/collider_painter.h>
#include <hitscope/paint/cover_painter.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/paint/names.h>
#include <hitscope/paint/view_cones.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/scene/edits.h>

#include <QPainter>

#include <set>

namespace hitscope {
namespace {

/// In view pixels. A sprite smaller than this gets reduced marks, since full ones would cover it.
constexpr int smallSide = 36;

constexpr std::array<QRgb, 6> pieceColours{0xff3d8bdb, 0xffd9822b, 0xff2fa37c,
                                           0xffb56fc4, 0xffc9ad2a, 0xffd45d5d};

bool isSmallInView(const Viewport& view, const Box& sprite) {
    return view.zoom < outlineZoom && std::max(sprite.width, sprite.height) * view.zoom < smallSide;
}

bool showsSolids(const Sprite& sprite, const ColliderGeometry& geometry) {
    const bool isSensorOrOneWay = geometry.filter.isSensor || geometry.filter.isOneWay;
    if (geometry.kind == ColliderGeometry::Kind::Box && !isSensorOrOneWay)
        return false;
    if (!geometry.isLevel())
        return !sprite.display.hidden;
    if (!sprite.isCollider() && !(geometry.tiles && sprite.isObstacle()))
        return false;
    // A level's collision layers are often hidden in its editor, and must show all the more.
    if (sprite.display.hidden)
        return !sprite.source.empty();
    return asWallShape(sprite) == nullptr || isSensorOrOneWay;
}

/// Whether an overlap box is so small on screen that it is drawn as one filled rectangle.
bool isTinyInView(const Viewport& view, const Box& c) {
    return view.zoom < 1 && std::max(c.width, c.height) * view.zoom < 10;
}

} // namespace

bool looksTheSame(const PreparedScene& scene, const Viewport& view, const PairFinding& pair,
                  const PairResult& before) {
    const PairResult& now = pair.result;
    // The overlaps at two thresholds are nested, so equal areas mean equal pixels.
    if (now == before)
        return true;
    if (!isTinyInView(view, now.c) || now.verdict() != before.verdict())
        return false;
    if (now.verdict() == Verdict::Missed && now.first != before.first)
        return false;
    return isSmallInView(view, smallerBox(scene.rasters()[pair.a], scene.rasters()[pair.b]));
}

QColor pieceColour(int index) {
    return pieceColours[index % pieceColours.size()];
}

int choosePieceColour(const Scene& scene, int piece) {
    const QString& team = scene.pieces[piece].team;
    if (team.isEmpty())
        return piece;
    QSet<QString> earlier;
    for (auto other = scene.pieces.begin(); other->team != team; ++other)
        earlier << other->team;
    return static_cast<int>(earlier.size());
}

double pieceRadius(const Scene& scene, int piece, double zoom) {
    if (const double size = scene.pieces[piece].size; size > 0)
        return std::clamp(size / 2 * zoom, 5.0, 2000.0);
    const double inCell = std::min(0.4 * scene.board.square.value_or(0) * zoom, 48.0);
    return std::max({7 * zoom, inCell, 8.0});
}

void paintPiece(QPainter& painter, QPointF centre, double radius, double zoom, int index) {
    const QColor colour = pieceColour(index);
    const double rim = std::clamp(radius / 7, 1.0, 3.0);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor::fromRgba(darkEdge), rim));
    // Close up, a piece is little more than a ring, so that the pixels under it can be studied.
    painter.setBrush(faded(colour, zoom >= outlineZoom ? 70 : 255));
    painter.drawEllipse(centre, radius, radius);
    painter.setPen(QPen(colour.lighter(150), rim));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, radius - 1.5 * rim, radius - 1.5 * rim);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

Box smallerBox(const Raster& a, const Raster& b) {
    return std::ranges::min(a.reach(), b.reach(), {},
                            [](const Box& box) { return std::max(box.width, box.height); });
}

void paintVelocity(QPainter& painter, const Viewport& view, const Sprite& sprite) {
    if (!sprite.loaded.picture || sprite.velocity == Vec2{})
        return;
    const Box& frame = sprite.loaded.picture->box();
    const Vec2 middle = sprite.pose.toWorld({frame.width / 2.0, frame.height / 2.0});
    const QLineF shaft(view.toView(middle), view.toView(middle + sprite.velocity));
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(QColor(10, 12, 18, 180), 4),
                            QPen(QColor(velocityColour), 1.8, Qt::SolidLine, Qt::RoundCap)}) {
        painter.setPen(pen);
        painter.drawLine(shaft);
        for (const double headAngle : {150.0, -150.0})
            painter.drawLine(
                QLineF::fromPolar(10, shaft.angle() + headAngle).translated(shaft.p2()));
    }
}

MarkPainter::MarkPainter(QPainter& painter, const Viewport& view, const QRect& exposed,
                         MarkSet shown)
    : painter_(painter), view_(view), exposedView_(exposed),
      repaintRegion_(view,
                     painter.hasClipping() ? painter.clipRegion() & exposed : QRegion(exposed),
                     markReach),
      exposed_(repaintRegion_.bounds()), shown_(shown) {
    painter_.save();
    // Qt draws hairlines straight into memory only under a clip that it knows to be one rectangle.
    painter_.setClipRect(exposed, Qt::IntersectClip);
    painter_.setRenderHint(QPainter::Antialiasing, false);
}

MarkPainter::~MarkPainter() {
    painter_.restore();
}

void MarkPainter::stamp(Mark mark, Point pixel, bool halfSize) {
    if (!shows(mark) || !exposed_.contains(pixel))
        return;
    QImage& symbol = symbols_[2 * static_cast<std::size_t>(mark) + (halfSize ? 1 : 0)];
    if (symbol.isNull())
        symbol = symbolImage(mark, painter_.device()->devicePixelRatio(), halfSize);
    const QPointF centre = view_.toView(pixelCentre(pixel));
    const int half = qRound(symbol.deviceIndependentSize().width() / 2);
    painter_.drawImage(
        QPointF(std::floor(centre.x() + 0.5) - half, std::floor(centre.y() + 0.5) - half), symbol);
}

void MarkPainter::paintOutline(const Box& box, QColor colour, Qt::PenStyle style, int outset) {
    if (!box.meets(exposed_))
        return;
    const QRectF exact = view_.toView(box).intersected(QRectF(view_.rect()).adjusted(-8, -8, 8, 8));
    const QRect rect =
        QRect(exact.topLeft().toPoint(), exact.bottomRight().toPoint() - QPoint(1, 1))
            .normalized()
            .adjusted(-outset, -outset, outset, outset);
    // Filled strips are several times quicker than a pen, and can be cut to the exposed part
    // without shifting dashes.
    const auto paintSide = [&](QRect side, bool isHorizontal) {
        side &= exposedView_;
        if (side.isEmpty())
            return;
        if (style == Qt::SolidLine) {
            // Qt hands a see-through fill of a hundred rows to its thread pool, which costs far
            // more than the fill.
            for (int top = side.top(); top <= side.bottom(); top += 64)
                painter_.fillRect(side & QRect(side.x(), top, side.width(), 64), colour);
            return;
        }
        const int phase = isHorizontal ? rect.left() : rect.top();
        const int start = isHorizontal ? side.left() : side.top();
        const int end = isHorizontal ? side.right() : side.bottom();
        for (int at = start - (start - phase) % 8; at <= end; at += 8) {
            const QRect dash = isHorizontal ? QRect(at, side.y(), 4, 1) : QRect(side.x(), at, 1, 4);
            painter_.fillRect(side & dash, colour);
        }
    };
    paintSide({rect.left(), rect.top(), rect.width(), 1}, true);
    paintSide({rect.left(), rect.bottom(), rect.width(), 1}, true);
    paintSide({rect.left(), rect.top() + 1, 1, rect.height() - 2}, false);
    paintSide({rect.right(), rect.top() + 1, 1, rect.height() - 2}, false);
}

void MarkPainter::paintPixel(Point pixel, Mark mark, bool filled) {
    if (!shows(mark) || !exposed_.contains(pixel))
        return;
    const QRect rect = view_.toView(Box::spanning(pixel, pixel)).toRect();
    painter_.setBrush(Qt::NoBrush);
    painter_.setPen(QColor::fromRgba(darkEdge));
    painter_.drawRect(rect.adjusted(0, 0, -1, -1));
    painter_.setPen(toColour(mark));
    painter_.setBrush(filled ? QBrush(toColour(mark)) : QBrush());
    painter_.drawRect(rect.adjusted(1, 1, -2, -2));
}

void MarkPainter::paintCursor(Point pixel, QColor colour) {
    const double half = std::max(view_.zoom / 2 + 2, 6.0);
    const QRect ring =
        QRectF(view_.toView(pixelCentre(pixel)) - QPointF(half, half), QSizeF(2 * half, 2 * half))
            .toRect();
    if (!exposed_.contains(pixel))
        return;
    painter_.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(QColor::fromRgba(darkEdge), 4),
                            QPen(colour, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin)}) {
        painter_.setPen(pen);
        painter_.drawRect(ring);
    }
}

void MarkPainter::paintLabel(QPointF at, const QString& text) {
    paintTag(painter_, makeNameTag(at.toPoint(), text));
}

void MarkPainter::paintBoxes(const PreparedScene& scene, const SpriteClusters& clusters) {
    if (!shows(Mark::Box))
        return;
    for (int index = 0, count = scene.rasters().size(); index < count; ++index) {
        const Box& box = scene.rasters()[index].box();
        if (std::max(box.width, box.height) * view_.zoom < smallSide / 2.0 ||
            !repaintRegion_.shows(box) || clusters.holds(index))
            continue;
        if (const Sprite& sprite = scene.scene().sprites[index];
            !sprite.display.hidden && (sprite.collides || sprite.blocksSight) &&
            asWallShape(sprite) == nullptr)
            paintOutline(box, faded(toColour(Mark::Box), 170));
    }
}

void MarkPainter::paintShapes(const PreparedScene& scene, const SpriteClusters& clusters) {
    // For a game that samples, only the tile layers of an imported level have any.
    if (!shows(Mark::Hitbox) ||
        (scene.settings().test == PairTest::Sampled && !scene.scene().import))
        return;
    for (int index = 0, count = scene.rasters().size(); index < count; ++index) {
        const Box& reach = scene.reaches()[index];
        if (std::max(reach.width, reach.height) * view_.zoom < smallSide / 2.0 ||
            !repaintRegion_.shows(reach))
            continue;
        const Sprite& sprite = scene.scene().sprites[index];
        const Raster& raster = scene.rasters()[index];
        const ColliderGeometry geometry = chooseShownGeometry(sprite, raster);
        if (!showsSolids(sprite, geometry) || (!geometry.isLevel() && clusters.holds(index)))
            continue;

        paintCollider(painter_, view_, {geometry, toAffine(sprite.pose), raster.box(), &raster},
                      exposed_);
    }
}

void MarkPainter::paintOwnMasks(const PreparedScene& scene) {
    for (int index = 0, count = scene.rasters().size(); index < count; ++index)
        if (const Raster& raster = scene.rasters()[index];
            repaintRegion_.shows(raster.box()) && !scene.scene().sprites[index].display.hidden)
            paintOwnMask(painter_, view_, scene.scene().sprites[index], raster, exposed_);
}

void MarkPainter::paintPieces(const PreparedScene& scene) {
    // Smooth circles are slow to draw, so small pieces are drawn once for each colour and then
    // copied.
    std::array<QImage, pieceColours.size()> tokens;
    for (int index = 0; index < scene.scene().pieces.size(); ++index) {
        const Point eye = scene.eyePixel({false, index});
        const double radius = pieceRadius(scene.scene(), index, view_.zoom);
        const int half = static_cast<int>(radius) + 3;
        if (!exposed_.grown(qCeil(half / view_.zoom)).contains(eye))
            continue;
        const QPointF centre = view_.toView(pixelCentre(eye));
        const int colour = choosePieceColour(scene.scene(), index);
        if (view_.zoom > 2 || scene.scene().pieces[index].size > 0) {
            paintPiece(painter_, centre, radius, view_.zoom, colour);
            continue;
        }
        QImage& token = tokens[colour % tokens.size()];
        if (token.isNull()) {
            token = QImage(QSize(2 * half, 2 * half) * painter_.device()->devicePixelRatio(),
                           QImage::Format_ARGB32_Premultiplied);
            token.setDevicePixelRatio(painter_.device()->devicePixelRatio());
            token.fill(0);
            QPainter onToken(&token);
            paintPiece(onToken, QPointF(half, half), radius, view_.zoom, colour);
        }
        painter_.drawImage(centre.toPoint() - QPoint(half, half), token);
    }
}

void MarkPainter::paintNames(const Findings& findings) {
    if (shows(Mark::Name))
        for (const NameTag& tag : layOutNames(findings.scene, findings, view_))
            paintTag(painter_, tag);
}

void MarkPainter::paintPairSamples(const Box& c, int stride, std::int64_t reads) {
    const Box part = intersection(c, exposed_);
    if (!shows(Mark::Sample) || view_.zoom < 1 || part.empty())
        return;
    // The test stops at its hit. The rest of the pattern is shown faintly, since it is what a miss
    // slips through.
    const double opacity = painter_.opacity();
    Bitmap read(part.width, part.height);
    Bitmap unread(part.width, part.height);
    for (int y = part.y; y < part.bottom(); ++y) {
        const std::int64_t start = indexInOverlapBox(c, {part.x, y});
        for (int x = static_cast<int>((stride - start % stride) % stride); x < part.width;
             x += stride) {
            const bool isRead = (start + x) / stride < reads;
            if (view_.zoom < outlineZoom) {
                Bitmap& samples = isRead ? read : unread;
                samples.set({x, y - part.y});
                continue;
            }
            painter_.setOpacity(opacity * (isRead ? 1 : 0.35));
            paintPixel({part.x + x, y}, Mark::Sample, false);
        }
    }
    painter_.setOpacity(opacity);
    if (view_.zoom < outlineZoom) {
        paintBits(painter_, view_, read, part.topLeft(), faded(toColour(Mark::Sample), 200));
        paintBits(painter_, view_, unread, part.topLeft(), faded(toColour(Mark::Sample), 70));
    }
}

void MarkPainter::paintOverlap(const Raster& a, const Raster& b, const PairResult& result) {
    const Box& c = result.c;
    // A few pixels must stand out, and a large overlap must not hide the art.
    const QColor colour = faded(toColour(Mark::Overlap), result.area > 150 ? 130 : 235);
    // Chunk by chunk, since the C of two tile layers can be larger than memory.
    a.forEachChunkIn(intersection(c, exposed_), [&](const Box& chunk) {
        // Far out, many pixels share one on screen; whole chunks keep them grouped alike in every
        // repaint.
        const Box part = intersection(intersection(chunk, c), view_.zoom < 1 ? c : exposed_);
        bool shared = false;
        b.forEachChunkIn(part, [&](const Box&) { shared = true; });
        if (shared)
            paintBits(painter_, view_, overlapBits(a, b, part), part.topLeft(), colour);
    });
}

void MarkPainter::paintSmallPair(const Raster& a, const Raster& b, const PairResult& result) {
    const Box& c = result.c;
    if (result.verdict() == Verdict::Phantom)
        paintPhantom(result.met.empty() ? c : result.met);
    if (!result.first)
        return;
    if (shows(Mark::Overlap) && isTinyInView(view_, c))
        painter_.fillRect(view_.toView(c).toAlignedRect(), faded(toColour(Mark::Overlap), 150));
    else if (shows(Mark::Overlap))
        paintOverlap(a, b, result);
    if (result.verdict() == Verdict::Missed)
        stamp(Mark::Miss, *result.first, true);
}

void MarkPainter::paintPhantom(const Box& c) {
    if (shows(Mark::Miss))
        painter_.fillRect(view_.toView(c).toAlignedRect() & exposedView_,
                          QBrush(toColour(Mark::Miss), Qt::BDiagPattern));
}

void MarkPainter::paintCrossAround(const Box& box) {
    const QRectF rect = view_.toView(box);
    painter_.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(QColor::fromRgba(darkEdge), 4.4, Qt::SolidLine, Qt::RoundCap),
                            QPen(toColour(Mark::Miss), 2.4, Qt::SolidLine, Qt::RoundCap)}) {
        painter_.setPen(pen);
        for (const QPointF arm : {QPointF(1, 1), QPointF(1, -1), QPointF(-1, 1), QPointF(-1, -1)}) {
            const QPointF corner =
                rect.center() + QPointF(arm.x() * rect.width(), arm.y() * rect.height()) / 2;
            painter_.drawLine(corner + arm * 2, corner + arm * 7);
        }
    }
    painter_.setRenderHint(QPainter::Antialiasing, false);
}

void MarkPainter::paintPair(const Raster& a, const Raster& b, const PairResult& result, int stride,
                            std::optional<std::int64_t> taken) {
    const Box& c = result.c;
    const Box smaller = smallerBox(a, b);
    const Box phantomBox = result.met.empty() ? c : result.met;
    if (result.place().empty() || !smaller.meets(exposed_))
        return;
    const bool finished = !taken || *taken >= result.reads;
    const bool small = isSmallInView(view_, smaller);
    if (result.first && shows(Mark::Overlap))
        paintOverlap(a, b, result);
    if (result.verdict() == Verdict::Phantom)
        paintPhantom(phantomBox);
    if ((!small || taken) && !result.unsampled)
        paintPairSamples(c, stride, finished ? result.reads : *taken);
    if (shows(Mark::C))
        paintOutline(c, toColour(Mark::C), Qt::SolidLine, small ? 1 : 0);
    std::optional<Point> hit;
    if (result.game())
        hit = result.unsampled ? result.first : result.hit;
    if (finished && hit && view_.zoom >= outlineZoom)
        paintPixel(*hit, Mark::Hit, true);
    if (finished && hit)
        stamp(Mark::Hit, *hit, small);
    // Hatching does not show in a C of a few pixels.
    if (result.verdict() == Verdict::Phantom && shows(Mark::Miss) &&
        std::min(phantomBox.width, phantomBox.height) * view_.zoom < 16)
        paintCrossAround(phantomBox);
    if (finished && result.verdict() == Verdict::Missed && shows(Mark::Miss)) {
        if (small)
            paintCrossAround(smaller);
        else
            stamp(Mark::Miss, *result.first);
    }
    if (taken && *taken > 0)
        paintCursor(pairSample(c, stride, std::min(*taken, result.reads) - 1));
}

void MarkPainter::paintPairs(const Findings& findings, const SpriteClusters& clusters,
                             const PairFinding* skipped) {
    const PreparedScene& scene = findings.scene;
    if (shows(Mark::Overlap))
        clusters.forEachOverlap(scene, view_.visible(), [&](const Bitmap& bits, Point at) {
            paintBits(painter_, view_, bits, at, faded(toColour(Mark::Overlap), 110));
        });
    // A cluster gets one cross for each of these squares of the view in which it has a miss.
    const auto square = static_cast<int>(std::ceil(2 * markReach / view_.zoom));
    std::set<std::pair<std::int64_t, std::int64_t>> crossed;
    for (const PairFinding& pair : findings.pairs) {
        const PairResult& result = pair.result;
        if (clusters.holds(pair)) {
            if (result.verdict() != Verdict::Missed)
                continue;
            const std::int64_t column = floorDivide(result.first->x, square);
            const std::int64_t row = floorDivide(result.first->y, square);
            const bool isFirstInSquare = crossed.emplace(column, row).second;
            if (isFirstInSquare)
                stamp(Mark::Miss, *result.first, true);
        } else if (repaintRegion_.shows(result.place()) &&
                   (skipped == nullptr || pair != *skipped)) {
            const Raster& a = scene.rasters()[pair.a];
            const Raster& b = scene.rasters()[pair.b];
            if (isSmallInView(view_, smallerBox(a, b)))
                paintSmallPair(a, b, result);
            else
                paintPair(a, b, result, scene.settings().stride);
        }
    }
}

void MarkPainter::paintAll(const Findings& findings) {
    const SpriteClusters clusters(findings);
    paintOwnMasks(findings.scene);
    paintBoxes(findings.scene, clusters);
    paintShapes(findings.scene, clusters);
    paintPairs(findings, clusters);
    paintViewCones(painter_, view_, findings.scene.scene());
    paintWallDirections(painter_, view_, findings.scene);
    paintPieces(findings.scene);
    paintLines(findings);
    paintNames(findings);
}

} // namespace hitscope
