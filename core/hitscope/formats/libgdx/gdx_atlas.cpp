#include <hitscope/formats/atlas/atlas.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/text.h>

#include <QRegularExpression>
#include <QStringTokenizer>

// The text atlas of libGDX and Spine, in the syntax before libGDX 1.9.13 and after.

namespace hitscope {
namespace {

/// A name and the "key: values" lines under it: a page or a region.
struct GdxBlock {
    struct Entry {
        QStringView key;
        QStringView value;
        int line = 0;
    };

    const QString* file = nullptr;
    QStringView name{};
    int line = 0;
    std::vector<Entry> entries{};

    const Entry* find(QStringView key) const {
        const auto found = std::ranges::find(entries, key, &Entry::key);
        return found == entries.end() ? nullptr : &*found;
    }
    bool isRegion() const { return find(u"xy") != nullptr || find(u"bounds") != nullptr; }

    /// Empty when the key is absent.
    std::vector<int> numbers(QStringView key, int count) const {
        std::vector<int> values;
        const Entry* entry = find(key);
        if (entry == nullptr)
            return values;
        bool isValid = entry->value.count(',') == count - 1;
        for (const QStringView part : entry->value.tokenize(u',')) {
            const double value = isValid ? part.toDouble(&isValid) : 0;
            if (!isValid || !(std::abs(value) <= limits::coordinate))
                fail(entry->line,
                     QString("%1 must be %2 within the limit of ±%3, not %4")
                         .arg(key, counted(count, "number"), grouped(limits::coordinate),
                              inQuotes(entry->value.toString())));
            values.push_back(qRound(value));
        }
        return values;
    }
    [[noreturn]] void fail(int at, const QString& cause) const {
        throw InputError(*file, QString("line %1").arg(at), cause);
    }
};

std::vector<GdxBlock> splitBlocks(const QString& text, const QString& path) {
    std::vector<GdxBlock> blocks;
    int number = 0;
    for (const QStringView raw : QStringView(text).tokenize(text.contains('\n') ? u'\n' : u'\r')) {
        ++number;
        const QStringView line = raw.trimmed();
        const qsizetype colon = line.indexOf(':');
        const bool isDrive = colon == 1 && line.size() > 2 && (line[2] == '\\' || line[2] == '/');
        if (colon < 0 || isDrive) {
            checkCount(path, std::ssize(blocks), limits::frames + limits::referencedFiles, "frame");
            if (!line.isEmpty())
                blocks.push_back({&path, line, number});
        } else if (!blocks.empty()) {
            checkCount(path, std::ssize(blocks.back().entries), limits::layers, "line");
            blocks.back().entries.push_back(
                {line.first(colon).trimmed(), line.sliced(colon + 1).trimmed(), number});
        }
    }
    return blocks;
}

Flips readUprightFlips(const GdxBlock& block) {
    const GdxBlock::Entry* rotate = block.find(u"rotate");
    const QString rotation = rotate == nullptr ? "0" : rotate->value.toString().toLower();
    if (rotation == "true" || rotation == "90")
        return undoCounterClockwise;
    if (rotation == "180")
        return {.horizontal = true, .vertical = true};
    if (rotation == "270")
        return undoClockwise;
    if (rotation != "false" && rotation != "0")
        block.fail(rotate->line,
                   "rotate must be true, false, 0, 90, 180 or 270, not " + inQuotes(rotation));
    return {};
}

Region readGdxRegion(const GdxBlock& block) {
    // The newer syntax joins two pairs of the older one in a line.
    const auto readBox = [&](QStringView joined, QStringView first, QStringView second,
                             std::vector<int> values) {
        std::ranges::copy(block.numbers(first, 2), values.begin());
        std::ranges::copy(block.numbers(second, 2), values.begin() + 2);
        std::ranges::copy(block.numbers(joined, 4), values.begin());
        return Box{values[0], values[1], values[2], values[3]};
    };
    const Box packed = readBox(u"bounds", u"xy", u"size", {0, 0, -1, -1});
    if (packed.width < 0 || packed.height < 0)
        block.fail(block.line, "the region " + inQuotes(block.name.toString()) + " has no size");
    Box original = readBox(u"offsets", u"offset", u"orig", {0, 0, 0, 0});
    if (original.empty())
        original = {original.x, original.y, packed.width, packed.height};
    Region region{packed,
                  readUprightFlips(block),
                  {original.x, original.height - packed.height - original.y},
                  original.width,
                  original.height};
    if (region.flips.diagonal)
        std::swap(region.stored.width, region.stored.height);
    return region;
}

} // namespace

static Art readGdxAtlas(const QByteArray& bytes, const QString& path, ReadContext& reading) {
    const QString text = QString::fromUtf8(toUtf8(bytes));
    if (text.contains(QChar::Null))
        throw InputError(path, {}, "this is not text, or it is UTF-16 with no byte-order mark");
    if (text.contains(QChar::ReplacementCharacter))
        reading.warn(path,
                     "it is not UTF-8, so some letters of its names are lost; save it as UTF-8");
    const std::vector<GdxBlock> blocks = splitBlocks(text, path);
    const auto pages =
        std::ranges::count_if(blocks, [](const GdxBlock& block) { return !block.isRegion(); });
    if (!blocks.empty() && blocks.front().isRegion())
        blocks.front().fail(blocks.front().line, "a region comes before the name of any image");

    AtlasBuilder atlas(reading);
    std::map<QString, std::multimap<int, int>> sequences;
    for (const GdxBlock& block : blocks) {
        const QString name = block.name.toString();
        if (!block.isRegion()) {
            if (block.find(u"rotate") != nullptr || block.find(u"index") != nullptr ||
                block.find(u"offsets") != nullptr)
                block.fail(block.line,
                           "the region " + inQuotes(name) + " has neither bounds nor xy");
            reading.progress().report(static_cast<double>(&block - blocks.data()) /
                                      static_cast<double>(blocks.size()));
            const std::vector<int> size = block.numbers(u"size", 2);
            atlas.openPage(name, path, size.empty() ? QSize() : QSize(size[0], size[1]),
                           pages == 1);
            continue;
        }
        // The packer takes the index from the end of the file's name, as in "walk_3.png".
        const std::vector<int> index = block.numbers(u"index", 1);
        const bool isNumbered = !index.empty() && index[0] >= 0;
        if (isNumbered)
            sequences[name].emplace(index[0], static_cast<int>(atlas.art().frames.size()));
        const Region region = readGdxRegion(block);
        Frame& frame =
            atlas.add(isNumbered ? name + '_' + QString::number(index[0]) : name, region);
        if (const std::vector<int> origin = block.numbers(u"origin", 2); !origin.empty())
            frame.pivot = toVec({origin[0], region.height - origin[1]});
    }
    for (const auto& [name, frames] : sequences) {
        Animation& animation = atlas.art().animations.emplace_back(Animation{name});
        for (const auto& [index, frame] : frames)
            animation.frames.push_back(frame);
    }
    return atlas.finish(path);
}

extern const Format gdxFormat{.title = "a libGDX atlas",
                              .kinds = {FileKind::Art},
                              .sniff =
                                  [](const FileSample& file) {
                                      return file.head.contains(QRegularExpression(
                                          R"([\r\n][ \t]*(xy|bounds)[ \t]*:[ \t]*-?\d+[ \t]*,)"));
                                  },
                              .suffixes = "atlas",
                              .otherSuffixes = "txt",
                              .readArt = readGdxAtlas,
                              .isAtlas = true};

} // namespace hitscope
