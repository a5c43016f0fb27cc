#include <hitscope/scene/hitbox_edits.h>

#include <hitscope/base/phrases.h>
#include <hitscope/geometry/fit.h>
#include <hitscope/scene/frames.h>
#include <hitscope/scene/words.h>

#include <QRegularExpression>

namespace hitscope {
namespace {

struct Refitted {
    Hitboxes shapes{};
    /// Those that the user had named or given data.
    QStringList lost{};
};

Refitted withFitted(const Hitboxes& shapes, HitboxRole role, const std::vector<HitShape>& fitted) {
    std::vector<HitShape> replaced;
    for (const Hitbox& hitbox : shapes)
        if (hitbox.role == role)
            replaced.push_back(hitbox.shape);
    const std::vector<int> predecessors = predecessorsOf(fitted, replaced);
    static const QRegularExpression givenByAFit("^((" + roleWords().join('|') + ")( \\d+)?)?$");
    Refitted result;
    for (int index = 0; const Hitbox& hitbox : shapes) {
        if (hitbox.role != role)
            result.shapes.push_back(hitbox);
        else if (const auto heir = std::ranges::find(predecessors, index++);
                 heir != predecessors.end())
            result.shapes.emplace_back(hitbox).shape = fitted[heir - predecessors.begin()];
        else if (!hitbox.data.isEmpty() || !hitbox.name.contains(givenByAFit))
            result.lost << titleOf(hitbox);
    }
    for (std::size_t index = 0; index < fitted.size(); ++index)
        if (predecessors[index] < 0)
            result.shapes.push_back({fitted[index],
                                     freeName(result.shapes, roleWords()[static_cast<int>(role)]),
                                     role});
    return result;
}

/// New entries go in all at once, since thousands of them would each be searched through for the
/// next.
void setShapesOfFrames(HitboxSheet& sheet, const Art* art, const std::map<int, Hitboxes>& changed) {
    // Beside shapes that would stand in for its own, an empty entry says that this frame has none.
    const bool dropsEmpty =
        (art == nullptr || !art->shapes) &&
        (sheet.frames.size() == 1 ||
         (art != nullptr && std::ranges::count(sheet.frames, QString(), &HitboxFrame::name) == 0));
    std::map<int, Hitboxes> byEntry;
    std::map<int, HitboxFrame> added;
    for (const auto& [frame, shapes] : changed) {
        if (shapes == sheet.shapesOf(art, frame))
            continue;
        if (const int own = sheet.entryOf(art, frame); own >= 0)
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
        const auto shapes = byEntry.find(index++);
        if (shapes != byEntry.end())
            entry.shapes = std::move(shapes->second);
        if (shapes == byEntry.end() || !dropsEmpty || !entry.shapes.empty() ||
            !entry.unknown.isEmpty())
            entries.push_back(std::move(entry));
    }
    for (; next != added.end(); ++next)
        entries.push_back(std::move(next->second));
    sheet.frames = std::move(entries);
}

} // namespace

QString titleOf(const Hitbox& hitbox) {
    return !hitbox.name.isEmpty() ? hitbox.name
                                  : roleWords()[static_cast<int>(hitbox.role)] + ' ' +
                                        hitShapeWords()[static_cast<int>(hitbox.shape.kind())];
}

QString freeName(const Hitboxes& shapes, const QString& wanted) {
    QString name = wanted;
    for (int number = 2; std::ranges::count(shapes, name, &Hitbox::name) > 0; ++number)
        name = wanted + ' ' + QString::number(number);
    return name;
}

std::vector<HitShape> bodyAndHurt(const Hitboxes& shapes) {
    std::vector<HitShape> chosen;
    for (const Hitbox& hitbox : shapes)
        if (hitbox.role != HitboxRole::Hit)
            chosen.push_back(hitbox.shape);
    return chosen;
}

void setShapes(HitboxSheet& sheet, const Art* art, int frame, Hitboxes shapes) {
    setShapesOfFrames(sheet, art, {{frame, std::move(shapes)}});
}

Problems putFitted(HitboxSheet& sheet, const Art* art, HitboxRole role,
                   const std::map<int, std::vector<HitShape>>& fitted) {
    std::map<int, Hitboxes> changed;
    QStringList losers;
    QString firstLost;
    for (const auto& [frame, shapes] : fitted) {
        Refitted refitted = withFitted(sheet.shapesOf(art, frame), role, shapes);
        changed[frame] = std::move(refitted.shapes);
        if (refitted.lost.isEmpty())
            continue;
        firstLost = losers.isEmpty() ? refitted.lost.front() : firstLost;
        losers << (art != nullptr ? art->frames[frame].name : QString());
    }
    setShapesOfFrames(sheet, art, changed);
    return warningOfFrames(sheet.file.path, losers,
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

void putSheet(Scene& scene, int sprite, const HitboxSheetPtr& sheet) {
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
