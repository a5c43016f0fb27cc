#include <hitscope/studies/record/trace_rows.h>

#include <hitscope/collision/collider.h>
#include <hitscope/formats/godot/level/tile_sprites.h>
#include <hitscope/raster/shape_placing.h>

#include <charconv>

namespace hitscope {
namespace {

/// No log says when a game respawns an object or wraps it round the screen. A move counts as such
/// when it is longer than this many pixels and five times each of the two moves before, and the
/// object does not go on that way at half the speed or more.
constexpr double shortestTeleport = 64;
/// The same for an object's first move.
constexpr double shortestFirstTeleport = 256;
/// A long move within 10° of the one before it is a dash or a slow frame.
constexpr double straightCosine = 0.985;

/// A mirrored pose always has the negative scale in x, so that a turning sprite keeps its signs.
Pose toRecordedPose(const Affine& toWorld, Vec2 origin) {
    Pose pose{toWorld(origin), 0, {toWorld.x.x, toWorld.y.y}, origin};
    if (toWorld.x.y != 0 || toWorld.y.x != 0)
        pose = godot::toPose(toWorld, origin);
    if (pose.scale.y < 0) {
        pose.scale = pose.scale * -1;
        pose.rotation = std::remainder(pose.rotation + 180, 360.0);
    }
    // The log has single precision.
    return {snapped(pose.position, 1e3), snapped(pose.rotation, 1e3), snapped(pose.scale, 1e5),
            origin};
}

/// The cell stays empty for the value that the scene has.
void appendNumberCell(QByteArray& text, double number, std::optional<double> usual = {}) {
    std::array<char, 32> digits{};
    if (number != usual)
        text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number,
                                                 std::chars_format::general, 12)
                                           .ptr -
                                       digits.data());
    text += ',';
}

/// Whether a tile layer has a shape at the box or just beside it.
bool hasTilesAt(const Sprite& layer, const Pose& pose, const Box& box) {
    const Collider tiles(chooseColliderGeometry(layer, {.test = PairTest::Hitboxes}),
                         toAffine(pose), {});
    const Box near = box.grown(2);
    return layer.collides && layer.physics.embeddedTiles &&
           tiles.anyPartIn(near,
                           [&](const PlacedHitbox& part) { return part.placed.box().meets(near); });
}

} // namespace

TraceRowWriter::Object TraceRowWriter::placeObject(const LoggedRow& row, Tick tick,
                                                   RecordedArt& art) {
    const auto found = before_.find(row.object);
    const Object* earlier = found != before_.end() ? &found->second : nullptr;
    Object object{
        .kind = row.kind, .position = row.toWorld.shift, .isTeleported = row.isTeleported};
    if (earlier != nullptr) {
        object.move = object.position - earlier->position;
        const double move = object.move.length();
        const double longest = earlier->speed ? std::max(shortestTeleport, 5 * *earlier->speed)
                                              : shortestFirstTeleport;
        const bool keepsHeading =
            dot(object.move, earlier->move) > straightCosine * move * earlier->move.length();
        object.hasMovedSuddenly = !object.isTeleported && move > longest && !keepsHeading;
        object.speed = std::max(move, earlier->move.length());
    }
    for (const ShownFrame& shown : art.show(row.kind, row.look)) {
        const Affine toWorld = row.toWorld * shown.texelsToObject;
        if (std::abs(cross(toWorld.x, toWorld.y)) < 1e-8)
            continue;
        Instance instance{shown.kind,
                          shown.frame,
                          {},
                          toRecordedPose(toWorld, shown.origin),
                          transformBox(shown.box, toWorld)};
        const Vec2 scale = instance.pose.scale;
        const Box world = Box().grown(limits::coordinate);
        const bool isInLimits = std::max(instance.box.width, instance.box.height) <= limits::side &&
                                scale.x != 0 && scale.y != 0 &&
                                world.encloses(instance.box.grown(limits::side));
        if (!isInLimits)
            continue;
        kindUses_.resize(art.kinds().size());
        KindUse& use = kindUses_[shown.kind];
        use.lastTick = tick;
        if (earlier != nullptr)
            for (const Instance& old : earlier->instances)
                if (old.kind == shown.kind)
                    instance.id = old.id;
        if (instance.id.isEmpty()) {
            ++use.instances;
            instance.id =
                art.kinds()[shown.kind].id.toUtf8() + '#' + QByteArray::number(use.instances);
        }
        if (shown.frame >= 0)
            instance.box = enclosing(
                instance.box,
                computeShapeBounds(art.kinds()[shown.kind].frames[shown.frame].shapes, toWorld));
        if (art.findLook(row.look).isMonitoring)
            instance.hits.emplace();
        object.instances.push_back(std::move(instance));
    }
    return object;
}

void TraceRowWriter::addHit(const LoggedHit& hit, const RecordedArt& art) {
    const auto a = now_.find(hit.a);
    const auto b = now_.find(hit.b);
    if (a == now_.end() || b == now_.end()) {
        unplacedHits_ += isCanvas_ ? 1 : 0;
        return;
    }
    if (a == b || (hit.test != 0 && !testedPairs_.countHit(hit.test)))
        return;
    // A canvas game shows that it tests two kinds only by a hit.
    if (isCanvas_)
        testedPairs_.add({0, a->second.kind, b->second.kind});
    for (Instance& one : a->second.instances)
        for (const Instance& other : b->second.instances) {
            // The engine names the tile map, and not which of its layers was hit.
            const std::optional<Sprite>& layer = art.kinds()[other.kind].tileLayer;
            const bool isOtherLayer =
                layer && b->second.instances.size() > 1 && !hasTilesAt(*layer, other.pose, one.box);
            if (isOtherLayer || (hit.hasMoved && !one.box.meets(other.box)))
                continue;
            one.hits = one.hits.value_or(QByteArrayList());
            if (!one.hits->contains(other.id)) {
                one.hits->append(other.id);
                ++hits_;
            }
        }
}

void TraceRowWriter::unmarkDashes(TickRows& rows) const {
    for (const auto& [number, earlier] : before_) {
        const auto later = now_.find(number);
        if (later != now_.end() &&
            dot(later->second.move, earlier.move) >= dot(earlier.move, earlier.move) / 2)
            for (const qsizetype cell : earlier.teleportCells)
                rows.text[cell] = '0';
    }
}

std::vector<TickRows> TraceRowWriter::writeTick(LoggedTick& tick, RecordedArt& art) {
    if (isCanvas_)
        tracker_.track(tick, art);
    hits_ = 0;
    before_ = std::exchange(now_, {});
    std::erase_if(tick.rows, [&](const LoggedRow& row) {
        return !now_.emplace(row.object, placeObject(row, tick.tick, art)).second;
    });
    for (const int tested : tick.tested)
        if (const auto object = now_.find(tested); object != now_.end())
            for (Instance& instance : object->second.instances)
                instance.hits.emplace();
    for (const LoggedHit& hit : tick.hits)
        addHit(hit, art);

    std::vector<TickRows> complete;
    if (std::optional<TickRows> earlier = takeWaitingTick()) {
        unmarkDashes(*earlier);
        complete.push_back(std::move(*earlier));
    }

    // Godot reports only some hits.
    const bool logsAllHits = isCanvas_ ? reportsAllHits_ : !isGodot_ && !tick.hasUnknownHit;
    bool mustWait = false;
    QByteArray text;
    const QByteArray start = QByteArray::number(tick.tick) + ',';
    for (const LoggedRow& row : tick.rows) {
        Object& object = now_.at(row.object);
        for (const Instance& instance : object.instances) {
            const Pose& pose = instance.pose;
            text.append(start).append(instance.id).append(',');
            appendNumberCell(text, pose.position.x);
            appendNumberCell(text, pose.position.y);
            appendNumberCell(text, pose.rotation, 0);
            appendNumberCell(text, pose.scale.x, 1);
            appendNumberCell(text, pose.scale.y, 1);
            appendNumberCell(text, instance.frame, -1);
            if (instance.hits)
                text += instance.hits->join('|');
            else if (!reportsAllHits_)
                text += '?';
            text += ',';
            if (object.hasMovedSuddenly) {
                object.teleportCells.push_back(text.size());
                mustWait = true;
            }
            if (object.isTeleported || object.hasMovedSuddenly)
                text += '1';
            text += logsAllHits ? ",1\n" : ",\n";
        }
    }
    TickRows rows{tick.tick, tick.milliseconds, hits_, std::move(text)};
    if (mustWait)
        waiting_ = std::move(rows);
    else
        complete.push_back(std::move(rows));
    return complete;
}

std::vector<int> TraceRowWriter::listKindsSince(Tick tick) const {
    std::vector<int> kinds;
    for (int kind = 0; kind < std::ssize(kindUses_); ++kind)
        if (kindUses_[kind].lastTick >= tick)
            kinds.push_back(kind);
    return kinds;
}

} // namespace hitscope
