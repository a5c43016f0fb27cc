#include <hitscope/analysis/fitting.h>

#include <hitscope/base/phrases.h>
#include <hitscope/raster/raster.h>

#include <QPainter>

#include <set>

namespace hitscope {
namespace {

/// Frames that follow each other, each in one run. A file that names no animation may well be one.
std::vector<std::vector<int>> runsOf(const std::map<int, FittedFrame>& frames, const Art* art) {
    std::vector<std::vector<int>> runs;
    std::set<int> taken;
    const auto add = [&](int frame) {
        if (frames.contains(frame) && taken.insert(frame).second)
            runs.back().push_back(frame);
    };
    for (const Animation& animation : art != nullptr ? art->animations : std::vector<Animation>()) {
        runs.emplace_back();
        std::ranges::for_each(animation.frames, add);
    }
    if (runs.empty()) {
        runs.emplace_back();
        for (const auto& [frame, fitted] : frames)
            add(frame);
    }
    return runs;
}

const Box& fittedBox(const Picture& picture) {
    const Box& box = picture.box();
    if (box.area() > limits::fittedPixels)
        throw InputError(
            {}, {},
            "a frame of " + sizeText(box.width, box.height) +
                " px is past the limit of 8,192×8,192 px for fitting and measuring shapes");
    return box;
}

} // namespace

PicturePtr partWithin(const Picture& picture, const std::vector<HitShape>& shapes) {
    const Box& box = fittedBox(picture);
    QImage part = blankImage(box.width, box.height);
    QPainter painter(&part);
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.setPen(Qt::NoPen);
    painter.setBrush(picture.read(box));
    for (const HitShape& shape : shapes) {
        QPolygonF outline;
        for (const Vec2 corner : shape.ring(0.05))
            outline << QPointF(corner.x, corner.y);
        painter.drawPolygon(outline);
    }
    painter.end();
    return imagePicture(part);
}

Bitmap solidOf(const Picture& picture, int threshold) {
    const Box& box = fittedBox(picture);
    Bitmap solid(box.width, box.height);
    for (int top = 0; top < box.height; top += 256)
        solid.draw(
            Bitmap::fromAlpha(alphaOf(picture.read(intersection(box, {0, top, box.width, 256}))),
                              threshold),
            {0, top});
    return solid;
}

std::map<int, std::vector<HitShape>> fitFrames(const std::map<int, PicturePtr>& pictures,
                                               const Art* art, int threshold,
                                               const FitOptions& options,
                                               const Progress& progress) {
    std::map<int, FittedFrame> frames;
    std::vector<int> indices;
    for (const auto& [index, picture] : pictures)
        frames[indices.emplace_back(index)];
    parallelFor(indices.size(), progress.stage(0, 0.8), [&](std::size_t job) {
        FittedFrame& frame = frames.at(indices[job]);
        frame.solid = solidOf(*pictures.at(indices[job]), threshold);
        frame.shapes = fitShapes(frame.solid, options, [&] { progress.check(); });
    });
    const std::vector<std::vector<int>> runs = runsOf(frames, art);
    parallelFor(runs.size(), progress.stage(0.8, 1), [&](std::size_t job) {
        for (std::size_t step = 1; step < runs[job].size(); ++step) {
            progress.check();
            FittedFrame& now = frames.at(runs[job][step]);
            now.shapes = steadied(frames.at(runs[job][step - 1]), now, options);
        }
    });
    std::map<int, std::vector<HitShape>> shapes;
    for (auto& [index, frame] : frames)
        if (!frame.shapes.empty() || frame.solid.count() == 0)
            shapes[index] = std::move(frame.shapes);
    return shapes;
}

} // namespace hitscope
