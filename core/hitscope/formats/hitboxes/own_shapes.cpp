#include <hitscope/formats/hitboxes/own_shapes.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/name_words.h>

namespace hitscope {
namespace {

enum class NameHint { Hurt, Sensor, Hitbox, Attack, Body, None };

NameHint classifyShapeName(const QString& name) {
    static const std::array hints{makeWordPattern("hurt\\w*|vulnerab\\w*|weak ?(spot|point)s?"),
                                  makeWordPattern("sensors?|range|detect\\w*|aggro"),
                                  makeWordPattern("(?<!attack )hit ?box(es)?"),
                                  makeWordPattern("hits?|attack\\w*|atk|strikes?"),
                                  makeWordPattern("body|push ?box(es)?|colli[ds]\\w*|solid")};
    const QString words = splitNameIntoWords(name);
    // The patterns are in the order of NameHint, so no match gives NameHint::None.
    const auto match = std::ranges::find_if(
        hints, [&](const QRegularExpression& hint) { return words.contains(hint); });
    return static_cast<NameHint>(match - hints.begin());
}

} // namespace

std::vector<HitboxRole> inferRoles(const QStringList& names) {
    std::vector<NameHint> hints;
    std::ranges::transform(names, std::back_inserter(hints), classifyShapeName);
    const bool hasTarget =
        std::ranges::count(hints, NameHint::Hurt) + std::ranges::count(hints, NameHint::Body) > 0;
    std::vector<HitboxRole> roles;
    std::ranges::transform(hints, std::back_inserter(roles), [&](NameHint hint) {
        if (hint == NameHint::Hurt)
            return HitboxRole::Hurt;
        if (hint == NameHint::Sensor)
            return HitboxRole::Sensor;
        if (hint == NameHint::Attack || (hint == NameHint::Hitbox && hasTarget))
            return HitboxRole::Hit;
        return HitboxRole::Body;
    });
    return roles;
}

HitboxRole settleRole(HitboxRole byName, bool onlyDetects) {
    if (byName == HitboxRole::Hit || byName == HitboxRole::Hurt)
        return byName;
    return onlyDetects ? HitboxRole::Sensor : HitboxRole::Body;
}

bool suggestsRole(const QString& name) {
    return classifyShapeName(name) < NameHint::Body;
}

bool suggestsHitbox(const QString& name) {
    return classifyShapeName(name) != NameHint::None;
}

bool hasCollisionShapes(const Art& art) {
    if (!art.shapes || !art.slices)
        return art.shapes != nullptr;
    return std::ranges::any_of(art.shapes->frames, [](const HitboxFrame& frame) {
        return std::ranges::any_of(frame.shapes, suggestsHitbox, &Hitbox::name);
    });
}

std::optional<HitShape> ShapeCollector::shape(const QString& title,
                                              const std::function<QString()>& place,
                                              const std::function<ShapeOrReason()>& make) {
    reading_.progress().check();
    QString reason;
    bool isInvalid = false;
    try {
        ShapeOrReason result = make();
        if (auto* found = std::get_if<HitShape>(&result)) {
            pointCount_ += std::ssize(found->numbers()) / 2;
            checkCount(path_, pointCount_, limits::shapePointsInFile, "point");
            return std::move(*found);
        }
        reason = std::get<QString>(result);
    } catch (const std::invalid_argument& error) {
        reason = QString::fromUtf8(error.what());
        isInvalid = true;
    }
    // Finding a warning's place searches the file, so the number of warnings is capped.
    constexpr int maxWarnings = 101;
    ++skippedCount_;
    if (skippedCount_ > maxWarnings)
        return std::nullopt;
    const QString cause = title + " is left out: " + reason;
    if (isInvalid)
        reading_.warnOfInvalidShape(path_, cause, place());
    else
        reading_.warn(path_, cause, place());
    return std::nullopt;
}

void ShapeCollector::addFrame(Hitboxes shapes, const QString& name) {
    checkCount(path_, std::ssize(frames_) + 1, limits::frames, "frame");
    shapeCount_ += std::ssize(shapes);
    checkCount(path_, shapeCount_, limits::shapesInFile, "shape");
    if (const QString limit = describeExceededFrameLimit(shapes); !limit.isEmpty())
        throw InputError(
            path_, "frame " + inQuotes(name.isEmpty() ? QString::number(frames_.size()) : name),
            "there are more than " + limit);
    frames_.push_back({name, std::move(shapes)});
}

std::optional<Problem> readShapesLeniently(ReadContext& reading,
                                           const std::function<void()>& read) {
    try {
        read();
        return std::nullopt;
    } catch (const InputError& error) {
        if (reading.onlyShapes)
            throw;
        const Problem& problem = error.problem();
        reading.warnOfInvalidShape(problem.file, problem.cause + "; so its shapes are not read",
                                   problem.place);
        reading.noteUnreadShapes(problem);
        return problem;
    }
}

QImage FrameFactory::image(const QString& reference, const QString& referrer) {
    return reading_.onlyShapes && reading_.findMissingImage(reference, referrer)
               ? QImage()
               : reading_.image(reference, referrer);
}

Frame FrameFactory::frame(const QString& name, const QImage& page, const Region& region) {
    if (page.isNull())
        return {name};
    if (!pages_.contains(page.cacheKey()))
        pages_.insert(page.cacheKey(), static_cast<int>(pages_.size()));
    return {.name = name,
            .picture = makeRegionPicture(page, region),
            .isTrimmed = region.uprightBox() != Box{0, 0, region.width, region.height},
            .place = std::make_shared<FramePlace>(
                FramePlace{pages_[page.cacheKey()], page.size(), region}),
            .imageFile = reading_.findImagePath(page)};
}

} // namespace hitscope
