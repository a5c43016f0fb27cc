#include <hitscope/scene/hitbox_edits.h>

#include <hitscope/scene/frames.h>
#include <hitscope/scene/words.h>

namespace hitscope {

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

Hitboxes withFitted(const Hitboxes& shapes, HitboxRole role, const std::vector<HitShape>& fitted) {
    Hitboxes result;
    auto next = fitted.begin();
    for (const Hitbox& hitbox : shapes) {
        if (hitbox.role != role)
            result.push_back(hitbox);
        else if (next != fitted.end())
            result.emplace_back(hitbox).shape = *next++;
    }
    for (; next != fitted.end(); ++next)
        result.push_back({*next, freeName(result, roleWords()[static_cast<int>(role)]), role});
    return result;
}

void setShapes(HitboxSheet& sheet, const Art* art, int frame, Hitboxes shapes) {
    std::vector<HitboxFrame>& entries = sheet.frames;
    if (shapes == sheet.shapesOf(art, frame))
        return;
    auto entry = entries.begin();
    if (const int own = sheet.entryOf(art, frame); own >= 0) {
        entry += own;
    } else {
        entry = std::ranges::find_if(
            entries, [&](const HitboxFrame& other) { return art == nullptr || findFrame(*art, other.name) > frame; });
        entry = entries.insert(entry, {art != nullptr ? art->frames[frame].name : QString()});
    }
    entry->shapes = std::move(shapes);
    // Beside shapes that would stand in for its own, an empty entry says that this frame has none.
    if (entry->shapes.empty() && entry->unknown.isEmpty() && (art == nullptr || !art->shapes) &&
        (entries.size() == 1 || (art != nullptr && std::ranges::count(entries, QString(), &HitboxFrame::name) == 0)))
        entries.erase(entry);
}

QMap<QString, HitboxSheetPtr> sheetsOf(const Scene& scene) {
    QMap<QString, HitboxSheetPtr> sheets = scene.editedSheets;
    for (const Sprite& sprite : scene.sprites)
        if (const HitboxSheetPtr& sheet = sprite.hitboxes;
            sheet && !sheet->file.path.isEmpty() && !sheets.contains(sheet->file.path))
            sheets.insert(sheet->file.path, sheet);
    return sheets;
}

void putSheet(Scene& scene, int sprite, const HitboxSheetPtr& sheet) {
    const QString& path = sheet->file.path;
    for (int index = 0; index < scene.sprites.size(); ++index)
        if (const HitboxSheetPtr& old = scene.sprites[index].hitboxes;
            old != sheet && (index == sprite || (old && !path.isEmpty() && old->file.path == path)))
            scene.sprites.edit(index).hitboxes = sheet;
    if (!path.isEmpty())
        scene.editedSheets.insert(path, sheet);
}

} // namespace hitscope
