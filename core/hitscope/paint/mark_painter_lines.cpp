#include <hitscope/paint/mark_painter.h>

#include <hitscope/base/phrases.h>

#include <QPainter>

namespace hitscope {
namespace {

/// Liang–Barsky clipping: where a segment enters and leaves `area`, as fractions of its length.
std::pair<double, double> clipSegmentToRect(QLineF line, const QRectF& area) {
    double enter = 0;
    double leave = 1;
    const auto clip = [&](double start, double length, double low, double high) {
        if (length == 0) {
            if (start < low || start > high)
                leave = -1;
            return;
        }
        enter = std::max(enter, std::min((low - start) / length, (high - start) / length));
        leave = std::min(leave, std::max((low - start) / length, (high - start) / length));
    };
    clip(line.x1(), line.dx(), area.left(), area.right());
    clip(line.y1(), line.dy(), area.top(), area.bottom());
    return {enter, leave};
}

} // namespace

void MarkPainter::paintSegment(Vec2 from, Vec2 to, QColor colour, bool dashed) {
    const QLineF whole(view_.toView(from), view_.toView(to));
    const auto [shownFrom, shownTo] =
        clipSegmentToRect(whole, QRectF(exposedView_).adjusted(-3, -3, 3, 3));
    const auto [enter, leave] =
        clipSegmentToRect(whole, QRectF(view_.rect()).adjusted(-8, -8, 8, 8));
    if (shownFrom >= shownTo)
        return;
    const QLineF line(whole.pointAt(enter), whole.pointAt(leave));
    if (drawsThinLines_) {
        // Only a hairline without smoothing takes Qt's quick path.
        painter_.setPen(QPen(faded(colour, dashed ? 50 : 170), 0));
        painter_.drawLine(line);
        return;
    }
    painter_.setRenderHint(QPainter::Antialiasing);
    painter_.setPen(QPen(QColor(10, 12, 18, dashed ? 60 : 130), 3.2));
    painter_.drawLine(line);
    QPen pen(colour, 1.4);
    if (dashed)
        pen.setDashPattern({2, 3});
    painter_.setPen(pen);
    painter_.drawLine(line);
    painter_.setRenderHint(QPainter::Antialiasing, false);
}

void MarkPainter::paintLineSamples(const SightLine& line, int step, std::int64_t reads) {
    // Dots that merged would hide the colour of the line.
    if (!shows(Mark::Sample) || step * view_.zoom < (drawsThinLines_ ? 8 : 4) || omitsLineDetails_)
        return;
    const auto [enter, leave] = clipSegmentToRect(
        {view_.toView(pixelCentre(line.from)), view_.toView(pixelCentre(line.to))},
        view_.toView(exposed_.grown(2)));
    if (enter > leave)
        return;
    const auto last =
        std::min(reads - 1, static_cast<std::int64_t>(leave * line.span() / step) + 1);
    for (auto sample = static_cast<std::int64_t>(enter * line.span() / step); sample <= last;
         ++sample) {
        const Point pixel = line.at(sample * step);
        if (view_.zoom >= outlineZoom)
            paintPixel(pixel, Mark::Sample, false);
        else if (step * view_.zoom >= 8)
            stamp(Mark::Sample, pixel);
        else
            painter_.fillRect(
                QRectF(view_.toView(pixelCentre(pixel)) - QPointF(1, 1), QSizeF(2, 2)).toRect(),
                toColour(Mark::Sample));
    }
}

void MarkPainter::paintLine(const SightLine& line, const LineResult& result, int step,
                            std::optional<std::int64_t> taken) {
    if (!line.crop().meets(exposed_))
        return;
    if (shows(Mark::Crop) && !omitsLineDetails_)
        paintOutline(line.crop(), faded(toColour(Mark::Crop), drawsThinLines_ ? 45 : 190),
                     drawsThinLines_ ? Qt::SolidLine : Qt::DashLine);
    if (!line.mayTouchBox(exposed_.grown(1)))
        return;
    const bool finished = !taken || *taken >= result.reads;
    const bool missed = result.verdict() == Verdict::Missed;
    if (shows(Mark::Diagonal)) {
        const Vec2 from = pixelCentre(line.from);
        const Vec2 along = pixelCentre(line.to) - from;
        const Vec2 reach = pixelCentre(result.first.value_or(line.to)) - from;
        const double squared = along.x * along.x + along.y * along.y;
        // The first obstacle, projected onto the line.
        const double fraction =
            squared == 0 ? 1 : (reach.x * along.x + reach.y * along.y) / squared;
        const Vec2 stop = from + along * fraction;
        const bool isInView = result.outOfView == OutOfView::No;
        paintSegment(from, stop, faded(toColour(Mark::Diagonal), isInView ? 255 : 110), !isInView);
        if (result.first)
            paintSegment(stop, from + along,
                         missed ? toColour(Mark::Miss) : faded(toColour(Mark::Diagonal), 150),
                         !missed);
    }
    if (result.outOfView != OutOfView::No)
        return;
    if (!result.unsampled)
        paintLineSamples(line, step, finished ? result.reads : *taken);
    if (result.first && view_.zoom >= outlineZoom)
        paintPixel(*result.first, Mark::Obstacle, true);
    if (result.first)
        stamp(Mark::Obstacle, *result.first, drawsThinLines_);
    if (finished && result.hit && !result.unsampled)
        stamp(Mark::Hit, *result.hit, drawsThinLines_);
    if (finished && missed)
        stamp(Mark::Miss, *result.first, drawsThinLines_);
    if (taken && *taken > 0)
        paintCursor(line.at((std::min<std::int64_t>(*taken, result.reads) - 1) * step));
}

void MarkPainter::paintLines(const Findings& findings, const LineFinding* skipped) {
    drawsThinLines_ = findings.lines.size() > 40;
    omitsLineDetails_ = findings.lines.size() > maxPaintedLines / 4;
    const Box visible =
        view_.under(view_.rect().adjusted(-markReach, -markReach, markReach, markReach));
    int inView = 0;
    for (const LineFinding& line : findings.lines) {
        if (!line.line.crop().meets(visible))
            continue;
        ++inView;
        if (inView <= maxPaintedLines && (skipped == nullptr || line != *skipped))
            paintLine(line.line, line.result, findings.scene.settings().step);
    }
    drawsThinLines_ = omitsLineDetails_ = false;
    if (inView > maxPaintedLines)
        paintLabel({view_.size.width() / 2.0, 6},
                   QString("%1 of %2 lines").arg(grouped(maxPaintedLines), grouped(inView)));
}

} // namespace hitscope
