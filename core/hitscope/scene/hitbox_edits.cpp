#include <hitscope/scene/hitbox_edits.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/fit.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/geometry/shape_forms.h>
#include <hitscope/scene/frames.h>
#include <hitscope/scene/words.h>

#include <QRegularExpression>

namespace hitscope {
namespace {

struct RefitResult {
    Hitboxes shapes{};
    /// The titles of dropped shapes that the user had named or given data.
    QStringList lost{};
};

RefitResult replaceWithFitted(const HitboxSheet& sheet, const Hitboxes& shapes, HitboxRole role,
                              const std::vector<HitShape>& fitted) {
    const auto isReplaced = [&](const Hitbox& hitbox) {
        return hitbox.role == role && hitbox.shape.isRegion() && !hitbox.isOff;
    };
    std::vector<HitShape> replaced;
    for (const Hitbox& hitbox : shapes)
        if (isReplaced(hitbox))
            replaced.push_back(hitbox.shape);
    const std::vector<int> predecessors = matchPreviousShapes(fitted, replaced);
    static const QRegularExpression generatedName("^((" + roleWords().join('|') + ")( \\d+)?)?$");
    RefitResult result;
    for (int index = 0; const Hitbox& hitbox : shapes) {
        if (!isReplaced(hitbox)) {
            result.shapes.push_back(hitbox);
            continue;
        }
        const auto successor = std::ranges::find(predecessors, index);
        ++index;
        if (successor != predecessors.end()) {
            result.shapes.push_back(hitbox);
            result.shapes.back().shape = fitted[successor - predecessors.begin()];
        } else if (!hitbox.data.isEmpty() || !hitbox.name.contains(generatedName)) {
            result.lost << hitboxTitle(hitbox);
        }
    }
    for (std::size_t index = 0; index < fitted.size(); ++index)
        if (predecessors[index] < 0)
            result.shapes.push_back(makeHitbox(sheet, result.shapes, fitted[index], role));
    return result;
}

/// Merges all new entries in one pass, since inserting them one by one takes quadratic time.
void setShapesForFrames(HitboxSheet& sheet, const Art* art,
                        const std::map<int, Hitboxes>& changed) {
    // An empty entry must stay where the frame would otherwise fall back on other shapes: those in
    // the art's file, or those for every frame.
    const bool dropsEmpty =
        (art == nullptr || !art->shapes) &&
        (sheet.frames.size() == 1 ||
         (art != nullptr && std::ranges::count(sheet.frames, QString(), &HitboxFrame::name) == 0));
    std::map<int, Hitboxes> byEntry;
    std::map<int, HitboxFrame> added;
    for (auto [frame, shapes] : changed) {
        if (shapes == sheet.shapesForFrame(art, frame))
            continue;
        // An export writes an edited frame whole, so the engine no longer generates its outline.
        for (Hitbox& hitbox : shapes)
            hitbox.isApproximate = false;
        if (const int own = sheet.findFrameEntry(art, frame); own >= 0)
            byEntry[own] = shapes;
        else
            added[frame] = {art != nullptr ? art->frames[frame].name : QString(), shapes};
    }
    std::vector<HitboxFrame> entries;
    auto next = added.begin();
    for (int index = 0; HitboxFrame & entry : sheet.frames) {
        for (; next != added.end() && (art == nullptr || findFrame(*art, entry.name) > next->first);
             ++next)
            entries.push_back(std::move(next->second));
        const auto shapes = byEntry.find(index);
        ++index;
        const bool isChanged = shapes != byEntry.end();
        if (isChanged)
            entry.shapes = std::move(shapes->second);
        const bool isDropped =
            isChanged && dropsEmpty && entry.shapes.empty() && entry.unknown.isEmpty();
        if (!isDropped)
            entries.push_back(std::move(entry));
    }
    for (; next != added.end(); ++next)
        entries.push_back(std::move(next->second));
    sheet.frames = std::move(entries);
}

} // namespace

QString hitboxTitle(const Hitbox& hitbox) {
    if (!hitbox.name.isEmpty())
        return hitbox.name;
    return roleWords()[static_cast<int>(hitbox.role)] + ' ' +
           hitShapeWords()[static_cast<int>(hitbox.shape.kind())];
}

QString describeHitbox(const Hitbox& hitbox) {
    const bool isNodeType =
        hitbox.name == "CollisionShape2D" || hitbox.name == "CollisionPolygon2D";
    return isNodeType ? roleWords()[static_cast<int>(hitbox.role)] : hitboxTitle(hitbox);
}

QString makeUniqueHitboxName(const Hitboxes& shapes, const QString& wanted) {
    QString name = wanted;
    for (int number = 2; std::ranges::count(shapes, name, &Hitbox::name) > 0; ++number)
        name = wanted + ' ' + QString::number(number);
    return name;
}

bool standsForArt(const Hitbox& hitbox, bool sheetHasOnlySensors) {
    const bool isPassedOver = hitbox.role == HitboxRole::Hit ||
                              (hitbox.role == HitboxRole::Sensor && !sheetHasOnlySensors);
    return !isPassedOver && hitbox.shape.isRegion() && !hitbox.isOff;
}

std::vector<HitShape> collectShapesForArt(const Hitboxes& shapes, bool sheetHasOnlySensors) {
    std::vector<HitShape> chosen;
    for (const Hitbox& hitbox : shapes)
        if (standsForArt(hitbox, sheetHasOnlySensors))
            chosen.push_back(hitbox.shape);
    return chosen;
}

HitboxRole chooseFittedRole(const HitboxSheet& sheet, HitboxRole wanted) {
    return wanted == HitboxRole::Body && sheet.hasOnlySensors() ? HitboxRole::Sensor : wanted;
}

Hitbox makeHitbox(const HitboxSheet& sheet, const Hitboxes& frame, const HitShape& shape,
                  HitboxRole role) {
    Hitbox hitbox{shape, makeUniqueHitboxName(frame, roleWords()[static_cast<int>(role)]), role};
    for (const HitboxFrame& entry : sheet.frames)
        if (const auto alike = std::ranges::find(entry.shapes, role, &Hitbox::role);
            alike != entry.shapes.end()) {
            hitbox.layers = alike->layers;
            break;
        }
    return hitbox;
}

Hitbox transformed(Hitbox hitbox, const Affine& by) {
    hitbox.shape = transformed(hitbox.shape, by);
    if (hitbox.oneWay) {
        const Vec2 direction = Affine{by.x, by.y}(*hitbox.oneWay);
        hitbox.oneWay = snapped(direction * (1 / direction.length()), 1e6);
    }
    return hitbox;
}

bool haveSameOneWay(const Hitbox& a, const Hitbox& b) {
    if (!a.oneWay || !b.oneWay)
        return a.oneWay == b.oneWay;
    return dot(*a.oneWay, *b.oneWay) > (1 - 1e-8) * a.oneWay->length() * b.oneWay->length();
}

void setShapes(HitboxSheet& sheet, const Art* art, int frame, Hitboxes shapes) {
    setShapesForFrames(sheet, art, {{frame, std::move(shapes)}});
}

Problems applyFittedShapes(HitboxSheet& sheet, const Art* art, HitboxRole role,
                           const std::map<int, std::vector<HitShape>>& fitted) {
    std::map<int, Hitboxes> changed;
    const HitboxRole fittedRole = chooseFittedRole(sheet, role);
    QStringList framesWithLostShapes;
    QString firstLost;
    for (const auto& [frame, shapes] : fitted) {
        RefitResult refitted =
            replaceWithFitted(sheet, sheet.shapesForFrame(art, frame), fittedRole, shapes);
        changed[frame] = std::move(refitted.shapes);
        if (refitted.lost.isEmpty())
            continue;
        if (framesWithLostShapes.isEmpty())
            firstLost = refitted.lost.front();
        framesWithLostShapes << (art != nullptr ? art->frames[frame].name : QString());
    }
    setShapesForFrames(sheet, art, changed);
    return makeFramesWarning(sheet.file.path, framesWithLostShapes,
                             "no fitted shape took the place of " + inQuotes(firstLost) +
                                 ", so it is gone, with any data that it had");
}

SheetsByPath collectSheets(const Scene& scene, SheetsByPath sheets) {
    for (const Sprite& sprite : scene.sprites) {
        const HitboxSheetPtr& sheet = sprite.hitboxes;
        if (sheet && !sheet->file.path.isEmpty() && !sheets.contains(sheet->file.path))
            sheets.insert(sheet->file.path, sheet);
    }
    return sheets;
}

void assignHitboxSheet(Scene& scene, int sprite, const HitboxSheetPtr& sheet) {
    const QString& path = sheet->file.path;
    for (int index = 0; index < scene.sprites.size(); ++index) {
        const HitboxSheetPtr& old = scene.sprites[index].hitboxes;
        const bool usesSameFile = old && !path.isEmpty() && old->file.path == path;
        if (old != sheet && (index == sprite || usesSameFile))
            scene.sprites.edit(index).hitboxes = sheet;
    }
}

void removeHitboxes(Sprite& sprite) {
    const bool usesShapesOfArt = !sprite.hitboxes && sprite.shapes();
    // Only an empty list keeps the shapes in the art's own file from applying.
    if (usesShapesOfArt)
        sprite.hitboxes = std::make_shared<HitboxSheet>(HitboxSheet{.frames = {{}}});
    else
        sprite.hitboxes = nullptr;
}

} // namespace hitscope
