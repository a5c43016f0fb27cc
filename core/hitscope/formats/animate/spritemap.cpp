#include <hitscope/formats/atlas/atlas.h>

// The spritemap1.json of Adobe Animate's texture atlas: the parts that its Animation.json puts
// together.

namespace hitscope {

static Art readSpritemap(const QByteArray& bytes, const QString& path, ReadContext& reading) {
    const auto pixels = [](const JsonField& field) {
        return qRound(field.number(0, limits::coordinate));
    };
    const JsonFile file = reading.json(bytes, path);
    const JsonField root(file);
    const JsonField size = root["meta"]["size"];
    AtlasBuilder atlas(reading);
    atlas.openPage(root["meta"]["image"].textOr({}), path,
                   size ? QSize(pixels(size["w"]), pixels(size["h"])) : QSize(), true);
    for (const JsonField& item : root["ATLAS"]["SPRITES"].items()) {
        const JsonField sprite = item["SPRITE"];
        // Unlike in TexturePacker's JSON, a rotated frame gives its size as stored on the page.
        const Box stored{pixels(sprite["x"]), pixels(sprite["y"]), pixels(sprite["w"]),
                         pixels(sprite["h"])};
        atlas.add(
            sprite["name"].textOr({}),
            makeUntrimmedRegion(stored, sprite["rotated"].flagOr(false) ? undoClockwise : Flips{}));
    }
    return atlas.finish(path);
}

extern const Format spritemapFormat{
    .title = "an Adobe Animate spritemap",
    .kinds = {FileKind::Art},
    .sniff = [](const FileSample& file) { return file.has("ATLAS"); },
    .otherSuffixes = "json",
    .readArt = readSpritemap};

} // namespace hitscope
