#include "placing.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/series.h>
#include <hitscope/formats/sprite_frames.h>
#include <hitscope/scene/edits.h>

#include <QDir>
#include <QRegularExpression>
#include <hitscope/raster/shape_placing.h>

namespace hitscope::gui {

bool artExists(const QString& path) {
    return QFileInfo::exists(path) || isSeries(path);
}

FilePath* findFilePath(ArtSource& source) {
    if (auto* file = std::get_if<FileArt>(&source))
        return &file->file;
    auto* layer = std::get_if<LayerArt>(&source);
    return layer != nullptr ? &layer->file : nullptr;
}

std::shared_ptr<const Art> findSpriteArt(const Sprite& sprite, ArtLibrary& library) {
    const auto* file = std::get_if<FileArt>(&sprite.art);
    try {
        return file != nullptr && sprite.loaded.picture ? library.art(*file) : nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
}

int findCurrentFrame(const Sprite& sprite, const Art& art) {
    return findFrame(art, std::get<FileArt>(sprite.art).frame);
}

Sprite loadSpriteForFrame(ArtLibrary& library, FileArt source, std::optional<int> frame) {
    const auto art = library.art(source);
    const int index = std::clamp(frame.value_or(findFrame(*art, source.frame)), 0,
                                 static_cast<int>(art->frames.size()) - 1);
    const Frame& chosen = art->frames[index];
    // Only a frame in no animation gives the sprite its name, since the name must stay true as
    // frames change.
    const bool isStill =
        frame && std::ranges::none_of(art->animations, [&](const Animation& animation) {
            return std::ranges::count(animation.frames, index) > 0;
        });
    QString stem = artName(source.file.path);
    // In a sentence, "0" would read as a count.
    if (std::ranges::all_of(stem, [](QChar letter) { return letter.isDigit(); }))
        stem.prepend(QFileInfo(source.file.path).absoluteDir().dirName() + ' ');
    const bool hasManyFrames = art->frames.size() > 1;
    static const QRegularExpression folderOrSuffix(
        R"(^.*/|\.(png|jpe?g|gif|webp|bmp|tga|ase(prite)?)$)",
        QRegularExpression::CaseInsensitiveOption);
    const QString name = QString(chosen.name).remove(folderOrSuffix);
    const bool needsFrameName = hasManyFrames || art != library.art({.file = source.file,
                                                                     .grid = source.grid,
                                                                     .layer = source.layer,
                                                                     .node = source.node});
    source.frame = needsFrameName ? chosen.name : QString();
    const bool isUsableId = !name.isEmpty() && !name[0].isDigit() && !name.contains(':');
    Sprite sprite{.id = hasManyFrames && isStill && isUsableId ? name : stem,
                  .art = source,
                  .pose = {.origin = chosen.pivot.value_or(Vec2())}};
    sprite.hitboxes = library.sheets().beside(source);
    sprite.setLoaded(library.load(sprite));
    return sprite;
}

void setFrame(Sprite& sprite, ArtLibrary& library, int frame) {
    if (const auto art = findSpriteArt(sprite, library); art && frame < std::ssize(art->frames))
        showFrame(sprite, library, frame);
}

Vec2 objectPosition(const Scene& scene, ObjectRef object) {
    return object.isSprite ? scene.sprites[object.index].pose.position
                           : scene.pieces[object.index].position;
}

Vec2& editPosition(Scene& scene, ObjectRef object) {
    return object.isSprite ? scene.sprites.edit(object.index).pose.position
                           : scene.pieces.edit(object.index).position;
}

Scene layOutSprites(const std::vector<Sprite>& sprites) {
    const int gap = std::ranges::all_of(sprites, isModule) ? 0 : 12;
    const double aspect = gap == 0 && sprites.size() < 7 ? 1 : 1.6;
    const int perRow =
        static_cast<int>(std::ceil(std::sqrt(aspect * static_cast<double>(sprites.size()))));
    Scene part;
    UniqueIdGenerator ids(part);
    Point next;
    int rowHeight = 0;
    for (Sprite sprite : sprites) {
        if (!part.sprites.empty() && part.sprites.size() % perRow == 0) {
            next = {0, next.y + rowHeight + gap};
            rowHeight = 0;
        }
        const Box frame = sprite.loaded.picture ? sprite.loaded.picture->box() : Box{};
        sprite.id = ids.take(sprite.id);
        // Its file may scale or flip it.
        const auto [low, high] =
            transformCorners({}, toVec({frame.width, frame.height}),
                             toAffine({.scale = sprite.pose.scale, .origin = sprite.pose.origin}));
        const Box size = pixelsBetween({}, snapped(high - low, 1e6));
        sprite.pose.position = snapped(toVec(next) - low, 1e9);
        next.x += size.width + gap;
        rowHeight = std::max(rowHeight, size.height);
        part.sprites.push_back(std::move(sprite));
    }
    return part;
}

QStringList insertObjects(Scene& scene, const Document& document, const Scene& part, Vec2 move) {
    const int firstAdded = scene.sprites.size();
    QStringList added = insert(scene, part, move);
    for (int index = firstAdded; index < scene.sprites.size(); ++index) {
        const HitboxSheetPtr& own = scene.sprites[index].hitboxes;
        const HitboxSheetPtr edited = own ? document.editedSheets().value(own->file.path) : nullptr;
        if (edited)
            scene.sprites.edit(index).hitboxes = edited;
    }
    return added;
}

bool place(Workspace& workspace, const QString& label, const Scene& part,
           std::optional<Vec2> centre,
           const std::function<void(Scene&, const QStringList&)>& finish) {
    QStringList added;
    const bool done = workspace.document.edit(label, [&](Scene& scene) {
        Vec2 move;
        if (centre)
            move = toVec(pixelAt(*centre) - PreparedScene(part).bounds().centre());
        added = insertObjects(scene, workspace.document, part, move);
        if (finish)
            finish(scene, added);
    });
    if (done)
        workspace.selection.select(added);
    return done;
}

} // namespace hitscope::gui
