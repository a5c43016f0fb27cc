#include <hitscope/formats/atlas/atlas.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/formats/image/decoders.h>

#include <QFileInfo>

// TexturePacker's JSON in its object and array forms, with what Phaser, PixiJS and Aseprite add to
// it.

namespace hitscope {
namespace {

int readWholePixels(const JsonField& field, int least = -limits::coordinate) {
    // Packers that work from a text template may put numbers in quotes, and JavaScript engines do
    // not mind.
    bool isQuoted = false;
    const double quoted = field.isText() ? field.text().toDouble(&isQuoted) : 0;
    if (isQuoted && quoted >= least && quoted <= limits::coordinate)
        return qRound(quoted);
    return qRound(field.number(least, limits::coordinate));
}

Box readAtlasBox(const JsonField& field) {
    return {readWholePixels(field["x"]), readWholePixels(field["y"]),
            readWholePixels(field["w"], 0), readWholePixels(field["h"], 0)};
}

QSize readAtlasSize(const JsonField& field) {
    return field ? QSize(readWholePixels(field["w"], 0), readWholePixels(field["h"], 0)) : QSize();
}

Vec2 readAtlasPoint(const JsonField& field) {
    return {field["x"].number(-limits::side, limits::side),
            field["y"].number(-limits::side, limits::side)};
}

Point computeInnerPadding(const Box& frame, const JsonField& trim) {
    const QSize art =
        trim["w"] && trim["h"] ? readAtlasSize(trim) : QSize(frame.width, frame.height);
    return {std::max(frame.width - art.width(), 0) / 2,
            std::max(frame.height - art.height(), 0) / 2};
}

QList<QPolygonF> readTriangles(const JsonField& frame) {
    QList<QPointF> corners;
    for (const JsonField& vertex : frame["vertices"].items()) {
        const std::vector<JsonField> pair = vertex.items();
        if (pair.size() != 2)
            vertex.fail("this must be [x, y]");
        corners << QPointF(pair[0].number(-limits::side, limits::side),
                           pair[1].number(-limits::side, limits::side));
    }
    QList<QPolygonF> triangles;
    for (const JsonField& triangle : frame["triangles"].items()) {
        QPolygonF& polygon = triangles.emplace_back();
        for (const JsonField& corner : triangle.items())
            polygon << corners[corner.integer(0, static_cast<int>(corners.size()) - 1)];
    }
    return triangles;
}

class JsonAtlasReader {
public:
    explicit JsonAtlasReader(ReadContext& reading) : reading_(reading), atlas_(reading) {}

    Art read(const QByteArray& bytes, const QString& path) {
        packs_ << QFileInfo(path).canonicalFilePath();
        readPack(bytes, path);
        for (qsizetype index = 1; index < packs_.size(); ++index) {
            const QString pack = packs_[index];
            readPack(reading_.bytes(pack), pack);
        }
        // An animation may use frames from any of the packs.
        for (const auto& [name, frameNames] : namedAnimations_) {
            Animation animation{name};
            for (const QString& frame : frameNames)
                if (frameIndices_.contains(frame))
                    animation.frames.push_back(frameIndices_[frame]);
                else
                    reading_.warn(path, "the animation " + inQuotes(name) +
                                            " uses the missing frame " + inQuotes(frame));
            if (!animation.frames.empty())
                atlas_.art().animations.push_back(std::move(animation));
        }
        addSlices(atlas_.art(), slices_, paddings_, path, reading_);
        return atlas_.finish(path);
    }

private:
    void readPack(const QByteArray& bytes, const QString& path) {
        const JsonFile file = reading_.json(bytes, path);
        const JsonField root(file);
        const JsonField meta = root["meta"];
        const int first = static_cast<int>(atlas_.art().frames.size());
        const std::vector<JsonField> pages = root["textures"].items();
        for (std::size_t index = 0; index < pages.size(); ++index) {
            reading_.progress().report(static_cast<double>(index) /
                                       static_cast<double>(pages.size()));
            readPage(pages[index], pages[index]["frames"], pages.size() == 1);
        }
        if (!root["textures"])
            readPage(meta, root["frames"], true);
        warnAboutScale(meta["scale"], first);
        readTags(meta["frameTags"], first);
        readShapesLeniently(reading_, [&] { readSlices(meta["slices"], first); });
        if (root["animations"].isObject())
            for (const auto& [name, frames] : root["animations"].members()) {
                QStringList& names = namedAnimations_.emplace_back(name, QStringList()).second;
                for (const JsonField& frame : frames.items())
                    names << frame.text();
            }
        for (const JsonField& related : meta["related_multi_packs"].items())
            queuePack(related);
    }

    /// PixiJS treats "scale" as the page's resolution, and other engines ignore it.
    void warnAboutScale(const JsonField& field, int first) {
        double scale = 1;
        if (field.isText())
            scale = field.text().toDouble();
        else if (field.isNumber())
            scale = field.number();
        if (scale == 1 || !std::isnormal(scale) || scale < 0 ||
            first == std::ssize(atlas_.art().frames))
            return;
        const Box& box = atlas_.art().frames[first].picture->box();
        reading_.warn(field.file(),
                      QString("its scale of %1 is not applied, but PixiJS shows a frame of %2 px "
                              "at %3×%4; for a PixiJS game, scale the sprite by %5")
                          .arg(decimal(scale, 4), sizeText(box.width, box.height),
                               decimal(box.width / scale), decimal(box.height / scale),
                               decimal(1 / scale, 4)));
    }

    void queuePack(const JsonField& related) {
        const QString reference = related.text();
        try {
            const QString path =
                QFileInfo(reading_.locate(reference, related.file(), "pack")).canonicalFilePath();
            if (!packs_.contains(path))
                packs_ << path;
        } catch (const InputError& error) {
            reading_.warn(related.file(), error.problem().cause + ", so its frames are left out");
        }
    }

    void readPage(const JsonField& page, const JsonField& frames, bool isOnlyPage) {
        std::vector<std::pair<QString, JsonField>> named;
        if (frames.isObject())
            named = frames.members();
        else
            for (const JsonField& frame : frames.items()) {
                const JsonField name = frame["filename"] ? frame["filename"] : frame["name"];
                named.emplace_back(name.isNumber() ? decimal(name.number()) : name.textOr({}),
                                   frame);
            }
        checkCount(page.file(), std::ssize(named), limits::frames, "frame");
        keepLayer(page["layers"], named);
        atlas_.openPage(page["image"].textOr({}), page.file(), readAtlasSize(page["size"]),
                        isOnlyPage);
        for (const auto& [name, frame] : named)
            readFrame(name, frame);
    }

    void readFrame(const QString& name, const JsonField& field) {
        const Box upright = readAtlasBox(field["frame"]);
        Region region =
            field["rotated"].flagOr(false)
                ? makeUntrimmedRegion({upright.x, upright.y, upright.height, upright.width},
                                      undoClockwise)
                : makeUntrimmedRegion(upright);
        if (const JsonField trim = field["spriteSourceSize"])
            region.offset = {readWholePixels(trim["x"]), readWholePixels(trim["y"])};
        if (const QSize size = readAtlasSize(field["sourceSize"]); !size.isEmpty()) {
            // Aseprite's inner padding makes a frame larger than its source, and engines draw all
            // of it.
            region.width = std::max(size.width(), region.uprightBox().right());
            region.height = std::max(size.height(), region.uprightBox().bottom());
        }
        region.triangles = readTriangles(field);
        paddings_.push_back(computeInnerPadding(upright, field["spriteSourceSize"]));
        frameIndices_.insert(name, static_cast<int>(atlas_.art().frames.size()));
        Frame& frame = atlas_.add(name, region);
        frame.milliseconds = field["duration"] ? readWholePixels(field["duration"], 0) : 0;
        if (const JsonField pivot = field["anchor"] ? field["anchor"] : field["pivot"])
            frame.pivot = Vec2{readAtlasPoint(pivot).x * region.width,
                               readAtlasPoint(pivot).y * region.height};
    }

    void readTags(const JsonField& tags, int first) {
        const int count = static_cast<int>(atlas_.art().frames.size()) - first;
        for (const JsonField& tag : tags.items()) {
            const QString name = tag["name"].textOr({});
            const QString direction = tag["direction"].textOr({});
            const int from = tag["from"].integer(0, limits::coordinate);
            const int to = std::min(tag["to"].integer(0, limits::coordinate), count - 1);
            taggedFrames_ += std::max(to - from + 1, 1);
            checkCount(tag.file(), taggedFrames_, limits::frames, "tagged frame");
            if (from > to)
                reading_.warn(tag.file(), "the tag " + inQuotes(name) + " covers no frame");
            else
                atlas_.art().animations.push_back(
                    makeTagAnimation(name, first + from, first + to, direction.endsWith("reverse"),
                                     direction.startsWith("pingpong")));
        }
    }

    void readSlices(const JsonField& slices, int first) {
        for (const JsonField& field : slices.items()) {
            Slice& slice = slices_.emplace_back();
            slice.name = field["name"].textOr({});
            slice.text = field["data"].isText() ? field["data"].text() : QString();
            for (const JsonField& key : field["keys"].items())
                slice.keys[first + key["frame"].integerOr(0, 0, limits::coordinate)] = {
                    key["bounds"]["w"] ? readAtlasBox(key["bounds"])
                                       : Box().moved(pixelAt(readAtlasPoint(key["bounds"]))),
                    key["pivot"] ? std::optional(readAtlasPoint(key["pivot"])) : std::nullopt};
        }
    }

    /// Aseprite's --split-layers puts each layer's name in those of its frames: "hero (arm) 0".
    void keepLayer(const JsonField& layers, std::vector<std::pair<QString, JsonField>>& named) {
        if (layers.kind() != JsonField::Kind::List || std::ssize(layers.items()) > limits::layers)
            return;
        const auto layerSuffix = [](const QString& layer) { return " (" + layer + ')'; };
        QSet<QString> marked;
        for (const auto& [name, frame] : named)
            marked << name.section(" (", -1).section(')', 0, -2);
        QStringList& known = atlas_.art().layers;
        for (const JsonField& layer : layers.items())
            if (layer.isObject() && layer["name"].isText() && marked.contains(layer["name"].text()))
                known << layer["name"].text();
        const QString& wanted = reading_.layer;
        if (wanted.isEmpty() || known.isEmpty())
            return;
        if (!known.contains(wanted))
            layers.fail("it has no layer called " + inQuotes(wanted) + didYouMean(wanted, known));
        std::erase_if(
            named, [&](const auto& frame) { return !frame.first.contains(layerSuffix(wanted)); });
        for (auto& [name, frame] : named)
            name.remove(layerSuffix(wanted));
    }

    ReadContext& reading_;
    AtlasBuilder atlas_;
    QStringList packs_;
    QHash<QString, int> frameIndices_;
    /// Each frame's inner padding, which the coordinates of slices do not include.
    std::vector<Point> paddings_;
    std::vector<Slice> slices_;
    std::vector<std::pair<QString, QStringList>> namedAnimations_;
    std::int64_t taggedFrames_ = 0;
};

} // namespace

static Art readJsonAtlas(const QByteArray& bytes, const QString& path, ReadContext& reading) {
    return JsonAtlasReader(reading).read(bytes, path);
}

extern const Format jsonAtlasFormat{
    .title = "a JSON atlas",
    .kinds = {FileKind::Art},
    .sniff = [](const FileSample& file) { return file.has("frames", "textures"); },
    .otherSuffixes = "json",
    .readArt = readJsonAtlas,
    .isAtlas = true};

} // namespace hitscope
