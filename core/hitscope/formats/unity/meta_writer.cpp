#include <hitscope/formats/unity/meta_writer.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/export/new_file.h>
#include <hitscope/formats/unity/meta.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/io/json.h>
#include <hitscope/io/text.h>
#include <hitscope/scene/hitbox_edits.h>

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QtMath>

namespace hitscope::unity {
namespace {

QByteArray formatYamlPoint(Vec2 point) {
    return "{x: " + decimal(point.x, 6).toLatin1() + ", y: " + decimal(point.y, 6).toLatin1() + '}';
}

/// JSON's quoting is YAML's too.
QByteArray formatYamlName(const QString& name) {
    static const QRegularExpression plain(
        R"(\A(?!(true|false|null|yes|no|on|off|y|n)\z)[a-z_][\w.-]*\z)",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(plain) ? name.toUtf8() : QByteArray::fromStdString(Json(name).dump());
}

QByteArray writePivotKeys(const Frame& frame, const QByteArray& key, const QByteArray& indent) {
    const Box& box = frame.picture->box();
    const Vec2 normalised = frame.pivot
                                ? Vec2{frame.pivot->x / box.width, 1 - frame.pivot->y / box.height}
                                : Vec2{0.5, 0.5};
    return indent + "alignment: " + (frame.pivot ? "9\n" : "0\n") + indent + key + ": " +
           formatYamlPoint(normalised) + '\n';
}

QByteArray writeSheetSprite(const Frame& frame, const QByteArray& seed) {
    const Box& box = frame.place->region.stored;
    const QByteArray id =
        QCryptographicHash::hash(seed + frame.name.toUtf8(), QCryptographicHash::Md5).toHex();
    return "    - serializedVersion: 2\n      name: " + formatYamlName(frame.name) + '\n' +
           QString("      rect:\n"
                   "        serializedVersion: 2\n"
                   "        x: %1\n"
                   "        y: %2\n"
                   "        width: %3\n"
                   "        height: %4\n")
               .arg(box.x)
               .arg(frame.place->pageSize.height() - box.bottom())
               .arg(box.width)
               .arg(box.height)
               .toLatin1() +
           writePivotKeys(frame, "pivot", "      ") +
           "      outline: []\n      physicsShape: []\n      spriteID: " + id +
           "\n      internalID: " + QByteArray::number(id.left(15).toLongLong(nullptr, 16)) + '\n';
}

/// Rings that overlap would cut holes in each other, so they are joined.
std::vector<Ring> makeUnityRings(const Hitboxes& hitboxes, NewShapes& shapes) {
    std::vector<HitShape> solid;
    std::vector<Ring> rings;
    std::vector<Ring> filled;
    bool overlap = false;
    const bool areAllSensors =
        std::ranges::count(hitboxes, HitboxRole::Sensor, &Hitbox::role) == std::ssize(hitboxes);
    for (const Hitbox& hitbox : hitboxes) {
        if (!standsForArt(hitbox, areAllSensors)) {
            shapes.note(hitbox.role == HitboxRole::Hit
                            ? "a physics shape is all solid, so the hit shapes are left out"
                            : "a physics shape is all solid, so sensors, lines and half-planes are "
                              "left out");
            continue;
        }
        if (hitbox.layers || hitbox.oneWay)
            shapes.note("layers and one-way effectors belong to a Unity object, and a physics "
                        "shape cannot hold them");
        if (hitbox.role != HitboxRole::Body || !hitbox.name.isEmpty() || !hitbox.data.isEmpty())
            shapes.note("a physics shape cannot hold names, roles or data");
        if (hitbox.shape.kind() != HitShapeKind::Polygon &&
            hitbox.shape.kind() != HitShapeKind::Rect)
            shapes.note("a physics shape has no curves, so they become polygons, within 0.05 px");
        overlap = overlap || std::ranges::any_of(solid, [&](const HitShape& other) {
                      return meet({other}, {hitbox.shape});
                  });
        solid.push_back(hitbox.shape);
        rings.push_back(toPolygonRing(hitbox.shape, 0.05));
        std::ranges::copy(hitbox.shape.holes(), std::back_inserter(rings));
        for (const HitShape& part : removeHolesBySplitting(hitbox.shape))
            filled.push_back(toPolygonRing(part, 0.05));
    }
    if (overlap)
        shapes.note(
            "shapes that overlap are joined, since Unity's rings would cut holes in each other");
    return overlap ? uniteRings(filled) : rings;
}

QByteArray writePhysicsShape(const std::vector<Ring>& rings, const Affine& fromFrame,
                             qsizetype column) {
    QByteArray text = rings.empty() ? "physicsShape: []\n" : "physicsShape:\n";
    for (const Ring& ring : rings)
        for (const Vec2& corner : ring)
            text += QByteArray(column, ' ') + (&corner == ring.data() ? "- - " : "  - ") +
                    formatYamlPoint(fromFrame(corner)) + '\n';
    return text;
}

class MetaLines {
public:
    explicit MetaLines(const QByteArray& text) : text_(text) {
        for (qsizetype at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1))
            starts_.push_back(at + 1);
        starts_.push_back(text.size());
    }

    Splice makeRingsSplice(const JsonField& owner, const std::vector<Ring>& rings,
                           const Affine& fromFrame) const {
        if (!owner.isObject())
            owner.fail("it has no spriteSheet to hold shapes; let Unity import the image as a "
                       "sprite first");
        // Files from before Unity 2017 lack the key.
        const bool hasKey = owner.value().contains("physicsShape");
        std::string key = "sprites";
        if (hasKey)
            key = "physicsShape";
        else if (owner.value().contains("rect"))
            key = "rect";
        std::size_t line = owner.value().value('@' + key, owner.value()["@"].get<int>()) - 1;
        const qsizetype column = line + 1 < starts_.size() ? lineAt(line).indexOf(key + ':') : -1;
        if (column < 0 || !lineAt(line).left(column).replace('-', ' ').trimmed().isEmpty())
            owner.fail("it is not laid out as Unity writes it, with a key on each line");
        const qsizetype begin = starts_[line] + column;
        const QByteArray text = writePhysicsShape(rings, fromFrame, column);
        if (!hasKey)
            return {begin, begin, text + QByteArray(column, ' ')};
        const auto continues = [&](const QByteArray& next) {
            return next.startsWith(QByteArray(column + 1, ' ')) ||
                   next.startsWith(QByteArray(column, ' ') + '-');
        };
        std::size_t last = line;
        // The old value ends at its last line that is not blank.
        for (++line; line + 1 < starts_.size(); ++line) {
            const QByteArray next = lineAt(line);
            if (next.trimmed().isEmpty())
                continue;
            if (!continues(next))
                break;
            last = line;
        }
        return {begin, starts_[last + 1], text};
    }

private:
    QByteArray lineAt(std::size_t line) const {
        return text_.mid(starts_[line], starts_[line + 1] - starts_[line]);
    }

    QByteArray text_;
    std::vector<qsizetype> starts_{0};
};

/// A .meta file cuts untrimmed sprites from one image.
bool canBeSprite(const NewFile& file, const Frame& frame) {
    return frame.imageFile == file.frames.front().imageFile &&
           frame.place->region.uprightBox() == frame.picture->box();
}

QByteArray writeNewMeta(const ShapeExport& request, const Art* art, NewShapes& shapes,
                        ExportedShapes& exported) {
    const NewFile file = planNewFile(request, art, shapes, exported, canBeSprite);
    const Frame& first = file.frames.front();
    if (!first.picture)
        throw InputError(
            {}, {},
            "Unity measures shapes from the centre of their art, so this export needs the image");
    const QString image = QFileInfo(first.imageFile).fileName();
    if (QFileInfo(file.path).absoluteFilePath() != first.imageFile + ".meta")
        shapes.note("Unity reads it only as " + image + ".meta, beside that image");
    // The same art gets the same id on every machine, and other art of that name gets another.
    const QImage texels = first.picture->read(first.picture->box());
    QCryptographicHash hash(QCryptographicHash::Md5);
    hash.addData(image.toUtf8());
    hash.addData(QByteArrayView(texels.constBits(), texels.sizeInBytes()));
    const QByteArray guid = hash.result().toHex();
    const bool isSingle =
        file.frames.size() == 1 && isWholeImage(first) && !shapes.imageFile.isEmpty();
    const QSize size = first.place->pageSize;
    const quint32 maxTextureSize =
        std::max(2048U, qNextPowerOfTwo(std::max(size.width(), size.height()) - 1));
    QByteArray text =
        "fileFormatVersion: 2\nguid: " + guid +
        "\nTextureImporter:\n"
        "  serializedVersion: 11\n"
        "  mipmaps:\n"
        "    enableMipMap: 0\n"
        "  maxTextureSize: " +
        QByteArray::number(maxTextureSize) +
        "\n  nPOTScale: 0\n  spriteMode: " + (isSingle ? "1\n" : "2\n") +
        writePivotKeys(isSingle ? first : Frame{.picture = first.picture}, "spritePivot", "  ") +
        "  spritePixelsToUnits: 100\n"
        "  alphaIsTransparency: 1\n"
        "  textureType: 8\n"
        "  textureShape: 1\n"
        "  spriteSheet:\n"
        "    serializedVersion: 2\n"
        "    sprites:" +
        (isSingle ? " []\n" : "\n");
    if (!isSingle) {
        for (const Frame& frame : file.frames)
            text += writeSheetSprite(frame, guid);
    }
    return text + "    outline: []\n    physicsShape: []\n";
}

} // namespace

QByteArray withShapes(const QByteArray& text, const QString& path, NewShapes& shapes) {
    ReadContext reading;
    reading.onlyShapes = true;
    reading.standIn = shapes.imageFile;
    Meta meta = readMeta(text, path, reading);
    nameFrames(meta.art, path, reading);
    const std::vector<const Hitboxes*> wanted = shapes.matchToFrames(meta.art, path);
    // A byte-order mark stays where it is.
    const QByteArray utf8 = text.startsWith("\xef\xbb\xbf") ? text : toUtf8(text, u'f');
    const MetaLines lines(utf8);
    std::vector<Splice> splices;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (wanted[index] == nullptr)
            continue;
        const Hitboxes& existing = meta.art.shapes->frames[index].shapes;
        const bool isGenerated = std::ranges::any_of(existing, &Hitbox::isApproximate);
        const std::vector<Ring> rings = makeUnityRings(
            isGenerated ? *wanted[index] : shapes.keepWhatFormat1Lacks(*wanted[index], existing),
            shapes);
        const auto& [owner, toFrame] = meta.sprites[index];
        std::vector<Ring> oldRings;
        for (const Hitbox& hitbox : existing) {
            oldRings.push_back(toPolygonRing(hitbox.shape, 0));
            std::ranges::copy(hitbox.shape.holes(), std::back_inserter(oldRings));
        }
        const auto isSameRing = [](const Ring& ring, const Ring& old) {
            return std::ranges::equal(ring, old,
                                      [](Vec2 a, Vec2 b) { return (a - b).length() < 1e-3; });
        };
        // A frame that has only the approximation of Unity's outline goes on using the real one.
        const bool staysGenerated =
            isGenerated && std::ranges::all_of(*wanted[index], &Hitbox::isApproximate);
        const bool isUnchanged = std::ranges::equal(rings, oldRings, isSameRing);
        if (staysGenerated && !isUnchanged && !rings.empty())
            shapes.note("shapes that are marked \"approximate\" are not written, so Unity goes on "
                        "generating the outline; remove that key to write them");
        if (staysGenerated || (!isGenerated && isUnchanged))
            continue;
        if (!toFrame && !rings.empty())
            throw InputError(
                path, {},
                "its image is missing, and Unity measures shapes from the centre of that");
        if (owner["physicsShape"].items().size() > oldRings.size())
            shapes.note("the edited shape of " + inQuotes(meta.art.frames[index].name) +
                        " loses the rings that could not be read");
        if (rings.empty())
            shapes.note("Unity generates an outline for a sprite that has no physics shape");
        splices.push_back(
            lines.makeRingsSplice(owner, rings, toFrame.value_or(Affine()).inverse()));
    }
    return spliced(utf8, std::move(splices));
}

const ShapeWriter metaWriter{
    .word = "unity",
    .order = 50,
    .suffixes = "meta",
    .engineName = "Unity",
    .fileType = "Unity .meta",
    .description = "Each sprite's physics shape. It holds no names, and no hit shapes.",
    .newFile = writeNewMeta,
    .withShapes = withShapes,
    .isSidecar = true};

} // namespace hitscope::unity
