#include <hitscope/analysis/fitting.h>

#include <hitscope/base/phrases.h>
#include <hitscope/raster/raster.h>

#include <QPainter>

#include <set>

namespace hitscope {
namespace {

/// Groups the frames into sequences by animation, each frame in at most one. A file that names no
/// animation counts as one sequence.
std::vector<std::vector<int>> groupFramesByAnimation(const std::map<int, FittedFrame>& frames,
                                                     const Art* art) {
    std::vector<std::vector<int>> sequences;
    std::set<int> taken;
    const auto add = [&](int frame) {
        if (frames.contains(frame) && taken.insert(frame).second)
            sequences.back().push_back(frame);
    };
    if (art != nullptr)
        for (const Animation& animation : art->animations) {
            sequences.emplace_back();
            std::ranges::for_each(animation.frames, add);
        }
    if (sequences.empty()) {
        sequences.emplace_back();
        for (const auto& [frame, fitted] : frames)
            add(frame);
    }
    return sequences;
}

const Box& checkedFitBox(const Picture& picture) {
    const Box& box = picture.box();
    if (box.area() > limits::fittedPixels)
        throw InputError(
            {}, {},
            "a frame of " + sizeText(box.width, box.height) +
                " px is past the limit of 8,192×8,192 px for fitting and measuring shapes");
    return box;
}

} // namespace

PicturePtr clipPictureToShapes(const Picture& picture, const std::vector<HitShape>& shapes) {
    const Box& box = checkedFitBox(picture);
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

Bitmap computeSolidBitmap(const Picture& picture, int threshold) {
    const Box& box = checkedFitBox(picture);
    Bitmap solid(box.width, box.height);
    for (int top = 0; top < box.height; top += 256) {
        const QImage band = picture.read(intersection(box, {0, top, box.width, 256}));
        solid.draw(Bitmap::fromAlpha(toAlphaView(band), threshold), {0, top});
    }
    return solid;
}

std::map<int, std::vector<HitShape>> fitFrames(const std::map<int, PicturePtr>& pictures,
                                               const Art* art, int threshold,
                                               const FitOptions& options,
                                               const Progress& progress) {
    std::map<int, FittedFrame> frames;
    std::vector<int> indices;
    for (const auto& [index, picture] : pictures) {
        indices.push_back(index);
        frames.try_emplace(index);
    }
    parallelFor(indices.size(), progress.stage(0, 0.8), [&](std::size_t job) {
        FittedFrame& frame = frames.at(indices[job]);
        frame.solid = computeSolidBitmap(*pictures.at(indices[job]), threshold);
        frame.shapes = fitShapes(frame.solid, options, [&] { progress.check(); });
    });
    const std::vector<std::vector<int>> sequences = groupFramesByAnimation(frames, art);
    parallelFor(sequences.size(), progress.stage(0.8, 1), [&](std::size_t job) {
        for (std::size_t step = 1; step < sequences[job].size(); ++step) {
            progress.check();
            FittedFrame& now = frames.at(sequences[job][step]);
            now.shapes = stabiliseShapes(frames.at(sequences[job][step - 1]), now, options);
        }
    });
    std::map<int, std::vector<HitShape>> shapes;
    for (auto& [index, frame] : frames)
        if (!frame.shapes.empty() || frame.solid.count() == 0)
            shapes[index] = std::move(frame.shapes);
    return shapes;
}

} // namespace hitscope
