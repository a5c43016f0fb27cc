#include <hitscope/formats/export/engine_writers.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/scene/hitbox_edits.h>

namespace hitscope {

namespace {

HitShape withHolesThatFit(HitShape shape, const std::vector<Ring>& holes) {
    for (const Ring& hole : holes) {
        const Ring outline = toPolygonRing(shape, 0.05);
        std::vector<Ring> more = shape.holes();
        more.push_back(hole);
        if (!findSelfIntersection(outline, more))
            shape = HitShape(outline, more);
    }
    return shape;
}

Hitboxes copyFormat2Data(const Hitboxes& existing, Hitboxes wanted) {
    const bool areAllSensors =
        !existing.empty() &&
        std::ranges::count(existing, HitboxRole::Sensor, &Hitbox::role) == std::ssize(existing);
    for (Hitbox& hitbox : wanted) {
        const auto old = findNearestOldShape(existing, hitbox.shape, [&](const Hitbox& other) {
            return other.name == hitbox.name && other.shape.isRegion() ? &other.shape : nullptr;
        });
        const bool wasSensor = old != existing.end() && old->role == HitboxRole::Sensor;
        if (wasSensor || (areAllSensors && hitbox.role == HitboxRole::Body))
            hitbox.role = HitboxRole::Sensor;
        if (old != existing.end()) {
            hitbox.layers = old->layers;
            hitbox.oneWay = old->oneWay;
        }
        for (const Hitbox& other : existing)
            hitbox.shape = withHolesThatFit(hitbox.shape, other.shape.holes());
    }
    for (const Hitbox& other : existing) {
        if (other.shape.isRegion())
            continue;
        // An outline that Godot leaves hollow was taken as filled.
        const auto filled = std::ranges::find_if(wanted, [&](const Hitbox& one) {
            return !other.name.isEmpty() && one.name == other.name &&
                   one.shape.kind() == HitShapeKind::Polygon;
        });
        if (filled == wanted.end()) {
            wanted.push_back(other);
            continue;
        }
        Ring outline = toPolygonRing(filled->shape, 0);
        outline.push_back(outline.front());
        *filled = other;
        filled->shape = HitShape::line(outline);
    }
    return wanted;
}

} // namespace

void NewShapes::countSensorsAndOneWays(const Hitboxes& existing) {
    for (const Hitbox& hitbox : existing)
        replacedSensorsAndOneWays += hitbox.oneWay || hitbox.role == HitboxRole::Sensor ? 1 : 0;
}

Hitboxes NewShapes::keepWhatFormat1Lacks(Hitboxes wanted, const Hitboxes& existing) {
    countSensorsAndOneWays(existing);
    if (!isFromFormat1)
        return wanted;
    Hitboxes all = copyFormat2Data(existing, wanted);
    if (!std::ranges::equal(all, wanted, isSameHitbox))
        note("a .hitboxes file of format 1 has no sensors, one-way shapes, lines or holes, so this "
             "file keeps its own; to remove them, export from one with \"hitboxes\": 2");
    return all;
}

Hitboxes NewShapes::splitPolygonsWithHoles(const Hitboxes& wanted, const QString& format) {
    Hitboxes split;
    for (const Hitbox& hitbox : wanted) {
        if (!hitbox.shape.holes().empty())
            note(format + " has no holes, so such a polygon becomes its convex parts");
        for (const HitShape& part : removeHolesBySplitting(hitbox.shape))
            split.emplace_back(hitbox).shape = part;
    }
    return split;
}

QByteArray NewShapes::takeChanges(const FileChanges& changes) {
    otherFiles.assign(changes.begin() + 1, changes.end());
    return changes.front().after;
}

void NewShapes::note(const QString& cause) {
    if (!notes.contains(cause))
        notes << cause;
}

std::vector<const Hitboxes*> NewShapes::matchToFrames(const Art& art, const QString& path) {
    static const Hitboxes none;
    std::vector<const Hitboxes*> all(art.frames.size(), clears ? &none : nullptr);
    if (clears)
        return all;
    QStringList strays;
    for (const HitboxFrame& frame : frames) {
        // A still picture's frame is named after its file, and the engine's may have another name.
        const int index =
            frames.size() == 1 && art.frames.size() == 1 ? 0 : findFrame(art, frame.name);
        if (index >= 0)
            all[index] = &frame.shapes;
        else if (!frame.shapes.empty())
            strays << frame.name;
    }
    if (std::ranges::count(all, nullptr) == std::ssize(all))
        throw InputError(path, {},
                         "it has no frame called " +
                             inQuotes(frames.empty() ? QString() : frames.front().name) +
                             ", nor like any other that has shapes; its first is " +
                             inQuotes(art.frames.empty() ? QString() : art.frames.front().name));
    if (!strays.isEmpty())
        note("it has no frame called " + inQuotes(strays.front()) + ", so the shapes of " +
             counted(strays.size(), "frame") + " are left out");
    return all;
}

bool isWholeImage(const Frame& frame) {
    const Box page{0, 0, frame.place->pageSize.width(), frame.place->pageSize.height()};
    return frame.place->region.stored == page && frame.picture->box() == page &&
           frame.place->region.offset == Point();
}

bool isSameHitbox(const Hitbox& a, const Hitbox& b) {
    return a.name == b.name && a.role == b.role && a.data == b.data && haveSameOneWay(a, b) &&
           isAlike(a.shape, b.shape);
}

bool isEditedVersion(const Hitbox& now, const Hitbox& old) {
    // By their bounds, since a format may hold a rectangle or a curve as a polygon.
    const double moved = (now.shape.low() - old.shape.low()).length() +
                         (now.shape.high() - old.shape.high()).length();
    return now.role == old.role && (now.name == old.name || moved < 0.2);
}

QByteArray numberText(double number) {
    return decimal(number, 8).toLatin1();
}

QByteArray spliced(const QByteArray& text, std::vector<Splice> splices) {
    std::ranges::stable_sort(
        splices, {}, [](const Splice& splice) { return std::pair(splice.begin, splice.end); });
    const bool hasCrlf = text.contains("\r\n");
    QByteArray result;
    qsizetype at = 0;
    for (Splice& splice : splices) {
        result += text.mid(at, std::max<qsizetype>(splice.begin - at, 0));
        result += hasCrlf ? splice.text.replace("\n", "\r\n") : splice.text;
        at = std::max(at, splice.end);
    }
    return result + text.mid(at);
}

} // namespace hitscope
