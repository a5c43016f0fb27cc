#include <hitscope/paint/marks.h>

#include <QPainter>
#include <QPainterPath>

namespace hitscope {

QColor toColour(Verdict verdict) {
    if (verdict == Verdict::Found || verdict == Verdict::Detected)
        return toColour(Mark::Hit);
    if (verdict == Verdict::Clear || verdict == Verdict::Filtered)
        return toColour(Mark::Box);
    return toColour(Mark::Miss);
}

void paintSymbol(QPainter& painter, Mark mark, QPointF centre) {
    QPainterPath path;
    QPen pen(toColour(mark), 1.2, Qt::SolidLine, Qt::RoundCap, Qt::MiterJoin);
    bool filled = false;
    switch (mark) {
    case Mark::Crop:
        pen.setDashPattern({2, 2.5});
        [[fallthrough]];
    case Mark::Box:
    case Mark::C:
        path.addRect(-6.5, -4.5, 13, 9);
        break;
    case Mark::Sample:
        path.addRect(-2.5, -2.5, 5, 5);
        break;
    case Mark::Hit:
        path.addEllipse(QPointF(), 3.6, 3.6);
        filled = true;
        break;
    case Mark::Overlap:
        path.addPolygon(QPolygonF(
            {{-5, -1}, {-1, -1}, {-1, -5}, {5, -5}, {5, 1}, {1, 1}, {1, 5}, {-5, 5}, {-5, -1}}));
        filled = true;
        break;
    case Mark::Miss:
        // Open in the middle, so that it does not cover the pixel that it points at.
        for (const QPointF arm : {QPointF(1, 1), QPointF(1, -1), QPointF(-1, 1), QPointF(-1, -1)}) {
            path.moveTo(arm * 2.6);
            path.lineTo(arm * 7.4);
        }
        pen.setWidthF(2.4);
        break;
    case Mark::Diagonal:
        path.moveTo(-7, 4);
        path.lineTo(7, -4);
        break;
    case Mark::Obstacle:
        path.addPolygon(QPolygonF({{0, -5.5}, {5.5, 0}, {0, 5.5}, {-5.5, 0}, {0, -5.5}}));
        pen.setWidthF(1.7);
        break;
    case Mark::Hitbox:
        path.addPolygon(QPolygonF({{-6, 4}, {-5, -3}, {1, -5.5}, {6.5, -1}, {4, 5}, {-6, 4}}));
        break;
    case Mark::Name:
        path.addPolygon(QPolygonF({{-4, 5}, {0, -5}, {4, 5}, {2.6, 1.5}, {-2.6, 1.5}}));
        pen.setJoinStyle(Qt::RoundJoin);
        break;
    }
    path.translate(centre);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(path, QPen(QColor(10, 12, 18, 210), pen.widthF() + 2, Qt::SolidLine,
                                  Qt::RoundCap, Qt::RoundJoin));
    painter.setPen(pen);
    painter.setBrush(filled ? QBrush(pen.color()) : QBrush());
    painter.drawPath(path);
    painter.restore();
}

QImage symbolImage(Mark mark, double pixelRatio, bool halfSize) {
    const int side = mark == Mark::Sample || halfSize ? 10 : 20;
    QImage image(QSize(side, side) * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(0);
    QPainter painter(&image);
    painter.translate(side / 2.0, side / 2.0);
    if (halfSize)
        painter.scale(0.5, 0.5);
    paintSymbol(painter, mark, {});
    return image;
}

MarkSet listUsedMarks(const Settings& settings) {
    const bool samplesPairs = settings.test == PairTest::Sampled;
    const bool stepsLines = settings.sight == SightTest::Stepped;
    MarkSet used = everyMark;
    used[static_cast<std::size_t>(Mark::C)] = settings.test != PairTest::Hitboxes;
    used[static_cast<std::size_t>(Mark::Sample)] = samplesPairs || stepsLines;
    used[static_cast<std::size_t>(Mark::Crop)] = stepsLines;
    return used;
}

} // namespace hitscope
