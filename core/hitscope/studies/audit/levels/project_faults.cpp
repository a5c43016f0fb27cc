#include <hitscope/studies/audit/levels/project_faults.h>

#include <hitscope/analysis/contact_sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/collision/shape_groups.h>
#include <hitscope/collision/shape_rules.h>
#include <hitscope/formats/name_words.h>

#include <bit>

namespace hitscope {
namespace {

using godot::SurveyedObject;
using SurveyedType = SurveyedObject::Type;

/// Everything is on this layer and scans it until someone says otherwise, so it shows no intent.
constexpr std::uint32_t defaultLayerBit = 1;

bool isMovingBody(const SurveyedObject& object) {
    return object.type == SurveyedType::Character || object.type == SurveyedType::RigidBody;
}

bool isFloorObject(const SurveyedObject& object) {
    return object.type == SurveyedType::FixedBody || object.type == SurveyedType::TileMap;
}

/// A tile map may be painted by a script, and a shape be made by one.
bool mayHaveShape(const SurveyedObject& object) {
    return object.hasShape || object.hints.makesShapes || object.type == SurveyedType::TileMap;
}

/// One of each kind of object, since a project has thousands of few kinds.
class DistinctObjects {
public:
    void add(const SurveyedObject& object) {
        const CollisionLayers& layers = object.layers;
        if (seen_
                .emplace(object.type, object.role, layers.layer, layers.mask, layers.isMonitoring,
                         layers.isMonitorable, object.owner)
                .second)
            objects_.push_back(&object);
    }
    bool empty() const { return objects_.empty(); }
    bool any(const auto& holds) const {
        return std::ranges::any_of(objects_,
                                   [&](const SurveyedObject* one) { return holds(*one); });
    }
    std::uint32_t uniteLayers() const {
        std::uint32_t bits = 0;
        for (const SurveyedObject* object : objects_)
            bits |= object->layers.layer;
        return bits;
    }

private:
    std::set<
        std::tuple<SurveyedType, HitboxRole, std::uint32_t, std::uint32_t, bool, bool, QString>>
        seen_;
    std::vector<const SurveyedObject*> objects_;
};

class ProjectChecker {
public:
    explicit ProjectChecker(const godot::ProjectSurvey& survey)
        : survey_(survey), isSure_(survey.isComplete && !survey.hints.setsUnknownLayers) {
        for (const auto& [file, scene] : survey.scenes)
            for (const SurveyedObject& object : scene.objects) {
                if (!mayHaveShape(object))
                    continue;
                all_.add(object);
                if (isFloorObject(object) && object.layers.layer != 0)
                    floors_.add(object);
                if (object.role == HitboxRole::Hurt) {
                    hurtShapes_.add(object);
                    ownersWithHurtShape_ << object.owner;
                }
            }
        occupied_ = all_.uniteLayers() | survey.hints.layers;
    }

    /// The floors are those that a body of this scene stands on.
    std::optional<LevelFault> check(const SurveyedObject& object,
                                    const DistinctObjects& floorsOfLevel) const {
        if (!mayHaveShape(object))
            return makeShapelessFault(object);
        if (isFloorObject(object) || isFilteredByScript(object))
            return std::nullopt;
        std::optional<LevelFault> fault;
        if (isMovingBody(object))
            fault = checkFloors(object, floorsOfLevel);
        else if (object.role == HitboxRole::Hit)
            fault = checkAttack(object);
        // One wrong mask may break several rules, and the gravest speaks for them all.
        if (std::optional<LevelFault> ofMask = checkMask(object);
            ofMask && (!fault || ofMask->severity > fault->severity))
            return ofMask;
        return fault;
    }

private:
    bool isFilteredByScript(const SurveyedObject& object) const {
        const QString names = godot::toBareName(object.name + QFileInfo(object.owner).baseName());
        return object.hints.setsFilter ||
               std::ranges::any_of(survey_.hints.filteredNames,
                                   [&](const QString& name) { return names.contains(name); });
    }

    /// Whether `one` detects `other`, or is stopped by it, without the layers that are `ignored`.
    bool reactsTo(const SurveyedObject& one, const SurveyedObject& other,
                  std::uint32_t ignored = 0) const {
        const auto toShape = [&](const SurveyedObject& object) {
            CollisionLayers layers = object.layers;
            layers.layer &= ~ignored;
            if (survey_.hints.switchesMonitoring)
                layers.isMonitoring = layers.isMonitorable = true;
            return ShapeGroup{.role = object.role, .layers = layers}.representative();
        };
        return findLayerRefusal(toShape(one), toShape(other), survey_.engine) == LayerRefusal::None;
    }

    bool canMeet(const SurveyedObject& a, const SurveyedObject& b,
                 std::uint32_t ignored = 0) const {
        return reactsTo(a, b, ignored) || reactsTo(b, a, ignored);
    }

    QString describeLayers(std::uint32_t bits) const {
        return layersPhrase(bits, survey_.layerNames);
    }

    static LevelFault makeShapelessFault(const SurveyedObject& object) {
        const bool isArea = object.type == SurveyedType::Area;
        // A base scene may offer an area that not all of its kind need.
        const bool isOptional =
            isArea && object.addresses.size() > 1 && object.addresses.front().path != ".";
        const bool isBaseScene = object.addresses.size() == 1 &&
                                 object.addresses.front().path == "." && object.hasScript &&
                                 !object.hasSprite;
        const bool isUnheard = object.role == HitboxRole::Sensor && !object.hasSprite &&
                               !object.hints.listensToAreas && !object.hints.listensToBodies;
        return {.check = "shapeless",
                .severity =
                    isOptional || isBaseScene || isUnheard ? Severity::Note : Severity::Warning,
                .sentence = isArea ? "is an area with no shape, so it meets nothing."
                                   : "is a body with no shape, so nothing collides with it.",
                .suggestedFix = "Give it a CollisionShape2D that has a shape, or remove it."};
    }

    std::optional<LevelFault> checkFloors(const SurveyedObject& body,
                                          const DistinctObjects& floorsOfLevel) const {
        const DistinctObjects& floors = floorsOfLevel.empty() ? floors_ : floorsOfLevel;
        const auto stopsBody = [&](const SurveyedObject& floor) { return reactsTo(body, floor); };
        if (floors.empty() || floors.any(stopsBody) ||
            (body.layers.mask & survey_.hints.layers) != 0)
            return std::nullopt;
        static const QRegularExpression players = makeWordPattern("(player|hero)(?= *$)");
        const bool isPlayer = splitNameIntoWords(body.name).contains(players);
        const bool isClearedOnPurpose = body.layers.mask == 0 && !isPlayer &&
                                        (body.hasScript || body.type == SurveyedType::RigidBody);
        const bool needsFloor = isPlayer || !body.hasScript || body.hints.appliesGravity;
        const bool knowsFloors = survey_.isComplete || !floorsOfLevel.empty();
        // Ghosts, birds and bullets pass through walls on purpose.
        return LevelFault{
            .check = "floor",
            .kind = ArtFaultKind::Layers,
            .severity = needsFloor && !isClearedOnPurpose && knowsFloors ? Severity::Warning
                                                                         : Severity::Note,
            .sentence =
                QString("is stopped by no floor or wall of the %1: its mask has %2, and "
                        "they are on %3.")
                    .arg(floorsOfLevel.empty() ? "project" : "level",
                         describeLayers(body.layers.mask), describeLayers(floors.uniteLayers())),
            .suggestedFix = "Add the floor's layer to its collision mask."};
    }

    bool takesAttack(const SurveyedObject& attack, const SurveyedObject& target) const {
        if (target.role == HitboxRole::Hurt) {
            // A character's own hurt shape counts only where all fighters are of one scene.
            const bool isOwn = target.owner == attack.owner && ownersWithHurtShape_.size() > 1;
            return !isOwn && canMeet(attack, target);
        }
        if (target.owner == attack.owner && ownersWithHurtShape_.contains(target.owner))
            return false;
        if (hurtShapes_.empty())
            return canMeet(attack, target);
        const bool standsIn = !ownersWithHurtShape_.contains(target.owner);
        if (isMovingBody(target))
            return (standsIn || attack.hints.listensToBodies) && canMeet(attack, target);
        return standsIn && !isFloorObject(target) && canMeet(attack, target, defaultLayerBit);
    }

    std::optional<LevelFault> checkAttack(const SurveyedObject& attack) const {
        const bool hasTargets = all_.any([&](const SurveyedObject& target) {
            return target.owner != attack.owner && !isFloorObject(target);
        });
        if (!hasTargets || (attack.layers.mask & survey_.hints.layers) != 0 ||
            all_.any([&](const SurveyedObject& target) { return takesAttack(attack, target); }))
            return std::nullopt;
        QString sentence =
            QString("is a hit shape that no hurt shape can meet: it is on %1, and "
                    "its mask has %2.")
                .arg(describeLayers(attack.layers.layer), describeLayers(attack.layers.mask));
        if (!hurtShapes_.empty())
            sentence +=
                " The hurt shapes are on " + describeLayers(hurtShapes_.uniteLayers()) + '.';
        const bool isSwitchedOff = attack.layers.layer == 0 && attack.layers.mask == 0;
        return LevelFault{.check = "attack",
                          .kind = ArtFaultKind::Layers,
                          .severity =
                              isSure_ && !isSwitchedOff ? Severity::Warning : Severity::Note,
                          .sentence = sentence,
                          .suggestedFix = "Add its target's layer to its mask, or its layer to the "
                                          "target's mask."};
    }

    std::optional<LevelFault> checkMask(const SurveyedObject& object) const {
        constexpr int bitsOfCatchAllMask = 8;
        const std::uint32_t mask = object.layers.mask;
        const std::uint32_t vacant = mask & ~occupied_;
        if (vacant == 0 || std::popcount(mask) >= bitsOfCatchAllMask)
            return std::nullopt;
        const bool listens = object.hints.listensToAreas || object.hints.listensToBodies;
        if (!object.statesMask && !listens)
            return std::nullopt;
        // An area that others look for needs no mask, and in Godot 3 the other's mask will do.
        const bool isFound = all_.any([&](const SurveyedObject& other) {
            return &other != &object && reactsTo(other, object, defaultLayerBit);
        });
        const bool needsOwnMask =
            (listens || isMovingBody(object)) && survey_.engine == Engine::Godot;
        const bool isBlind = vacant == mask && (!isFound || needsOwnMask);
        return LevelFault{
            .check = "mask",
            .kind = ArtFaultKind::Layers,
            .severity = isBlind && isSure_ ? Severity::Warning : Severity::Note,
            .sentence = QString("has %1 in its mask, on which nothing in the project lies%2.")
                            .arg(describeLayers(vacant), isBlind ? ", so it finds nothing" : ""),
            .suggestedFix = "Correct the mask, or put what it should find on that layer."};
    }

    const godot::ProjectSurvey& survey_;
    /// Whether every layer that is in use is known.
    bool isSure_;
    DistinctObjects all_;
    DistinctObjects floors_;
    DistinctObjects hurtShapes_;
    QSet<QString> ownersWithHurtShape_;
    std::uint32_t occupied_ = 0;
};

/// Empty unless it has solid tiles: without them it may be one piece of a larger level.
DistinctObjects collectFloors(const godot::SurveyedScene& scene) {
    DistinctObjects floors;
    const auto isSolidTileMap = [](const SurveyedObject& object) {
        return object.type == SurveyedType::TileMap && object.hasShape;
    };
    if (std::ranges::any_of(scene.objects, isSolidTileMap))
        for (const SurveyedObject& object : scene.objects)
            if (isFloorObject(object) && object.hasShape)
                floors.add(object);
    return floors;
}

} // namespace

std::vector<std::pair<QString, LevelFault>> findProjectFaults(const godot::ProjectSurvey& survey) {
    const ProjectChecker checker(survey);
    std::vector<std::pair<const SurveyedObject*, LevelFault>> found;
    // A scene that some instance completes or overrides is a template, and not at fault itself.
    QHash<godot::NodeAddress, QSet<QString>> checksByAddress;
    for (const auto& [file, scene] : survey.scenes) {
        const DistinctObjects floors = collectFloors(scene);
        for (const SurveyedObject& object : scene.objects) {
            std::optional<LevelFault> fault = checker.check(object, floors);
            for (const godot::NodeAddress& address : object.addresses)
                checksByAddress[address] << (fault ? fault->check : "");
            if (fault)
                found.emplace_back(&object, *std::move(fault));
        }
    }
    std::vector<std::pair<QString, LevelFault>> faults;
    for (auto& [object, fault] : found) {
        const auto isAtFault = [&](const godot::NodeAddress& address) {
            return checksByAddress[address].size() == 1;
        };
        // Each is listed once, with the innermost scene that always has it.
        const auto culprit = std::ranges::find_if(object->addresses, isAtFault);
        if (culprit != object->addresses.end() - 1)
            continue;
        fault.subject = culprit->path == "." ? object->name : culprit->path;
        fault.at = object->place;
        const godot::NodeAddress& maker = object->addresses.front();
        // Like nodes without a shape, in whatever scenes, are of one making.
        const bool isShapeless = fault.kind == ArtFaultKind::Collider && maker.path != ".";
        fault.sharedCause = (isShapeless ? QString() : maker.file) + '\n' +
                            godot::toBareName(maker.path) + fault.sentence;
        fault.sentence = inQuotes(fault.subject) + ' ' + fault.sentence;
        faults.emplace_back(culprit->file, std::move(fault));
    }
    return faults;
}

} // namespace hitscope
