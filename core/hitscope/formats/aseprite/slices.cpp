#include <hitscope/formats/aseprite/slices.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/io/json.h>

namespace hitscope {
namespace {

class SlicePicture final : public Picture {
public:
    SlicePicture(PicturePtr frame, const Box& bounds)
        : Picture(bounds.width, bounds.height), frame_(std::move(frame)),
          corner_(bounds.topLeft()) {}

    QImage read(const Box& part) const override {
        QImage image = blankImage(part.width, part.height);
        if (const Box inside = intersection(part.moved(corner_), frame_->box()); !inside.empty())
            copyTexels(image, frame_->read(inside), inside.topLeft() - corner_ - part.topLeft());
        return image;
    }

private:
    PicturePtr frame_;
    Point corner_;
};

using SliceKeyLookup = std::function<std::optional<Slice::Key>(const Slice&, int frame)>;

HitboxSheetPtr makeSliceShapes(const std::vector<Slice>& slices, int frames,
                               const SliceKeyLookup& findKey, ShapeCollector shapes) {
    QStringList names;
    std::ranges::transform(slices, std::back_inserter(names), &Slice::name);
    const std::vector<HitboxRole> roles = inferRoles(names);
    std::vector<QByteArray> data(slices.size());
    for (std::size_t index = 0; index < slices.size(); ++index)
        if (!slices[index].text.isEmpty())
            appendJson(data[index], slices[index].text);
    for (int frame = 0; frame < frames; ++frame) {
        Hitboxes frameShapes;
        for (std::size_t index = 0; index < slices.size(); ++index) {
            const Box box = findKey(slices[index], frame).value_or(Slice::Key()).bounds;
            if (box.empty())
                continue;
            const auto rect = [&] {
                return HitShape(HitShapeKind::Rect,
                                {1.0 * box.x, 1.0 * box.y, 1.0 * box.width, 1.0 * box.height});
            };
            const auto noPlace = [] { return QString(); };
            if (const auto shape =
                    shapes.shape("the slice " + inQuotes(slices[index].name), noPlace, rect))
                frameShapes.push_back({*shape, slices[index].name, roles[index], data[index]});
        }
        shapes.addFrame(std::move(frameShapes));
    }
    return shapes.sheet();
}

/// A slice has its own name on the first frame that shows it, and "name:3" on frame 3.
Art makeSliceFrames(const Art& art, const std::vector<Slice>& slices,
                    const SliceKeyLookup& findKey) {
    Art sliced;
    for (const Slice& slice : slices) {
        Animation animation{slice.name};
        for (int frame = 0; frame < std::ssize(art.frames); ++frame) {
            const Slice::Key key = findKey(slice, frame).value_or(Slice::Key());
            if (key.bounds.empty() || std::max(key.bounds.width, key.bounds.height) > limits::side)
                continue;
            const Frame& whole = art.frames[frame];
            const QString name =
                animation.frames.empty() ? slice.name : slice.name + ':' + QString::number(frame);
            sliced.frames.push_back({name,
                                     std::make_shared<SlicePicture>(whole.picture, key.bounds),
                                     key.pivot, art.frames.size() > 1 ? whole.milliseconds : 0});
            animation.frames.push_back(static_cast<int>(sliced.frames.size()) - 1);
        }
        if (animation.frames.size() > 1)
            sliced.animations.push_back(std::move(animation));
    }
    return sliced;
}

} // namespace

void addSlices(Art& art, const std::vector<Slice>& slices, const std::vector<Point>& paddings,
               const QString& path, ReadContext& reading) {
    const SliceKeyLookup findKey = [&](const Slice& slice, int frame) -> std::optional<Slice::Key> {
        const auto next = slice.keys.upper_bound(frame);
        if (next == slice.keys.begin())
            return std::nullopt;
        const Slice::Key& key = std::prev(next)->second;
        return Slice::Key{key.bounds.moved(paddings.empty() ? Point() : paddings[frame]),
                          key.pivot};
    };
    const auto frames = static_cast<int>(art.frames.size());
    // The frames take their pivots from the first slice that has one.
    const auto pivotSlice = std::ranges::find_if(slices, [](const Slice& slice) {
        return std::ranges::any_of(slice.keys,
                                   [](const auto& key) { return key.second.pivot.has_value(); });
    });
    for (int frame = 0; frame < frames && pivotSlice != slices.end(); ++frame)
        if (const auto key = findKey(*pivotSlice, frame); key && key->pivot)
            art.frames[frame].pivot = toVec(key->bounds.topLeft()) + *key->pivot;
    if (slices.empty() || reading.onlyMeasures)
        return;
    readShapesLeniently(reading, [&] {
        checkCount(path, frames * std::ssize(slices), limits::shapesInFile, "shape");
        if (Art sliced = makeSliceFrames(art, slices, findKey); !sliced.frames.empty())
            art.slices = std::make_shared<Art>(std::move(sliced));
        const SliceKeyLookup findOwnKey = [&](const Slice& slice, int frame) {
            return slice.keys.contains(frame) ? findKey(slice, frame) : std::nullopt;
        };
        art.shapes = makeSliceShapes(
            slices, frames, reading.sliceKeysLastOneFrame ? findOwnKey : findKey, {path, reading});
    });
}

} // namespace hitscope
