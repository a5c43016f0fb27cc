#include <hitscope/formats/art_library.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/atlas/sheet_layout.h>
#include <hitscope/formats/file_cache.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/formats/mask_warnings.h>
#include <hitscope/scene/engine_shapes.h>
#include <hitscope/scene/mask_stamp.h>
#include <hitscope/scene/obstacle_rule.h>

#include <QSet>

#include <numeric>
#include <set>

namespace hitscope {
namespace {

/// A layer's origin keeps the map's own (0, 0) in place. It is out of date once tiles are added
/// further up or left.
Problems warnOfMovedOrigin(const Level& level, const Sprite& sprite, const QString& key) {
    const auto layer = std::ranges::find(level.layers, key, &LevelLayer::key);
    if (layer == level.layers.end() || layer->sprites.empty() ||
        layer->sprites.front().pose.origin == sprite.pose.origin)
        return {};
    const Vec2 origin = layer->sprites.front().pose.origin;
    return {{Severity::Warning, level.files.value(0), "layer " + inQuotes(key),
             QString("its top-left has moved since it was imported; import it again, or set the "
                     "origin of %1 to [%2, %3]")
                 .arg(inQuotes(sprite.id), decimal(origin.x), decimal(origin.y))}};
}

/// The frames that GameMaker would hold as one sprite with this one: its animation, or else all of
/// a timed image or a strip. The frames of an atlas or a sheet that names no animation may have
/// nothing to do with each other.
std::vector<int> findSiblingFrames(const Art& art, int frame, bool isStrip) {
    const auto animation = std::ranges::find_if(art.animations, [&](const Animation& one) {
        return std::ranges::find(one.frames, frame) != one.frames.end();
    });
    if (animation != art.animations.end())
        return animation->frames;
    const bool isOneAnimation =
        art.animations.empty() && (isStrip || art.frames[frame].milliseconds > 0);
    if (!isOneAnimation)
        return {};
    std::vector<int> all(art.frames.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

} // namespace

struct ArtLibrary::Caches {
    /// The frames, the size that they are cut to, and their alpha rule.
    using FramesKey = std::tuple<std::vector<const Picture*>, int, int, std::optional<QRgb>, bool>;
    using SharedKey = std::variant<qint64, QStringList, FramesKey>;

    FileCache<std::tuple<QString, std::optional<Grid>, QString, bool>, Art> art;
    FileCache<std::pair<QString, QString>, Level> levels;
    std::shared_ptr<FolderIndex> folders = std::make_shared<FolderIndex>();

    std::int64_t pixels() const { return art.pixels() + levels.pixels(); }

    std::shared_ptr<const Art> findArt(const FileArt& source) const {
        if (!source.node.isEmpty()) {
            const auto level = findLevel(source.file.path, {});
            return level ? level->nodeArt.value(source.node) : nullptr;
        }
        return art.find(
            {source.file.path, source.grid, source.layer, source.sliceKeysLastOneFrame});
    }

    std::shared_ptr<const Level> findLevel(const QString& path, const QString& name) const {
        const auto first = levels.find({path, {}});
        return first && first->name == name ? first : levels.find({path, name});
    }

    /// Caches a picture that is not read from a file, for as long as any sprite uses it.
    template <typename Make>
    PicturePtr shared(const SharedKey& key, const Make& make) {
        const std::scoped_lock lock(inlineMutex);
        std::weak_ptr<const Picture>& known = inlineArt[key];
        PicturePtr picture = known.lock();
        if (!picture) {
            picture = make();
            known = picture;
        }
        return picture;
    }

    std::mutex inlineMutex;
    std::map<SharedKey, std::weak_ptr<const Picture>> inlineArt;
};

ArtLibrary::ArtLibrary() : caches_(std::make_unique<Caches>()) {}
ArtLibrary::~ArtLibrary() = default;

std::shared_ptr<const Art> ArtLibrary::art(const FileArt& source, const Progress& progress) {
    if (!source.node.isEmpty()) {
        if (auto found = level(source.file.path, {}, progress)->nodeArt.value(source.node))
            return found;
        throw InputError(source.file.path, {},
                         "it has no body, area or tile map of its own at " + inQuotes(source.node));
    }
    const auto whole = caches_->art.get(
        {source.file.path, source.grid, source.layer, source.sliceKeysLastOneFrame},
        ReadContext(progress, caches_->folders), [&](ReadContext& reading) {
            reading.layer = source.layer;
            reading.sliceKeysLastOneFrame = source.sliceKeysLastOneFrame;
            return source.grid
                       ? sliceArt(*art({.file = source.file, .layer = source.layer}, progress),
                                  *source.grid)
                       : readArt(source.file.path, reading);
        });
    const bool isSlice = whole->slices && findFrame(*whole, source.frame) < 0 &&
                         findFrame(*whole->slices, source.frame) >= 0;
    return isSlice ? whole->slices : whole;
}

std::shared_ptr<const Level> ArtLibrary::level(const QString& path, const QString& name,
                                               const Progress& progress) {
    if (auto known = caches_->findLevel(path, name))
        return known;
    return caches_->levels.get(
        {path, name}, ReadContext(progress, caches_->folders),
        [&](ReadContext& reading) { return readLevel(path, name, reading); });
}

std::shared_ptr<const Level> ArtLibrary::levelIfRead(const QString& path,
                                                     const QString& name) const {
    return caches_->findLevel(path, name);
}

std::shared_ptr<const Level> ArtLibrary::importedLevel(const Scene& scene) const {
    return scene.import ? caches_->findLevel(scene.import->file.path, scene.import->level)
                        : nullptr;
}

std::vector<UnreadLevelPart> ArtLibrary::unreadLevelParts(const Scene& scene) {
    if (!scene.import)
        return {};
    std::shared_ptr<const Level> source;
    try {
        source = level(scene.import->file.path, scene.import->level);
    } catch (const InputError& error) {
        return {{error.problem()}};
    }
    std::vector<UnreadLevelPart> parts;
    for (const LevelLayer& layer : source->layers) {
        if (!layer.unreadPart)
            continue;
        const LayerRole role = chooseLayerRole(scene, layer);
        UnreadLevelPart part{*layer.unreadPart, role.imported && role.collides,
                             role.imported && role.blocksSight};
        // The user may have given its sprites another role in the scene.
        for (const Sprite& sprite : scene.sprites) {
            if (sprite.source.layer != layer.key)
                continue;
            part.collides = part.collides || sprite.collides;
            part.blocksSight = part.blocksSight || sprite.blocksSight;
        }
        if (part.problem.place.isEmpty())
            part.problem.place = "layer " + inQuotes(layer.key);
        if (part.collides || part.blocksSight)
            parts.push_back(part);
    }
    return parts;
}

void ArtLibrary::checkPixelLimit(std::span<const ArtSource> sources,
                                 const Progress& progress) const {
    std::int64_t pixels = caches_->pixels();
    std::set<std::pair<QString, QString>> measured;
    for (const ArtSource& source : sources) {
        ReadContext reading(progress.stage(0, 0), caches_->folders);
        reading.onlyMeasures = true;
        try {
            if (const auto* file = std::get_if<FileArt>(&source);
                file != nullptr && file->node.isEmpty() && !caches_->findArt({file->file}) &&
                measured.emplace(file->file.path, "").second)
                readArt(file->file.path, reading);
            if (const auto* layer = std::get_if<LayerArt>(&source);
                layer != nullptr && !caches_->findLevel(layer->file.path, layer->level) &&
                measured.emplace(layer->file.path, layer->level).second)
                readLevel(layer->file.path, layer->level, reading);
        } catch (const InputError&) {
            // The full read that follows reports the error.
            continue;
        }
        pixels += reading.pixels().spent();
    }
    if (pixels > limits::scenePixels)
        throw InputError({}, {},
                         QString("the art comes to %1, and the limit for a scene is %2; split the "
                                 "scene, or scale the art down")
                             .arg(counted(pixels, "pixel"), grouped(limits::scenePixels)));
}

void ArtLibrary::read(const std::vector<ArtSource>& sources, const Progress& progress) {
    bool measured = false;
    const auto count = static_cast<double>(sources.size());
    for (std::size_t index = 0; index < sources.size(); ++index) {
        // Measuring parses every file twice, which only a scene that is already large has to pay
        // for.
        if (caches_->pixels() > limits::scenePixels / 32 && !measured) {
            measured = true;
            checkPixelLimit(std::span(sources).subspan(index), progress);
        }
        const Progress part = progress.stage(static_cast<double>(index) / count,
                                             static_cast<double>(index + 1) / count);
        part.report(0);
        try {
            if (const auto* file = std::get_if<FileArt>(&sources[index]))
                art(*file, part);
            else if (const auto* layer = std::get_if<LayerArt>(&sources[index]))
                level(layer->file.path, layer->level, part);
        } catch (const InputError&) {
            // The failure is kept for whoever asks for the file.
            continue;
        }
    }
}

void ArtLibrary::read(const Scene& scene, const Progress& progress) {
    std::vector<ArtSource> sources;
    if (scene.import)
        sources.emplace_back(LayerArt{scene.import->file, scene.import->level});
    QSet<QString> wholeFiles;
    for (const Sprite& sprite : scene.sprites)
        for (const ArtSource* source : {&sprite.art, &sprite.ownMask.source}) {
            const auto* file = std::get_if<FileArt>(source);
            const bool isWhole =
                file != nullptr && !file->grid && file->layer.isEmpty() && file->node.isEmpty();
            if (isFromFile(*source) && !(isWhole && wholeFiles.contains(file->file.path)))
                sources.push_back(*source);
            if (isWhole)
                wholeFiles << file->file.path;
        }
    read(sources, progress);
}

PicturePtr ArtLibrary::picture(const ArtSource& source, const Progress& progress) {
    if (const auto* file = std::get_if<FileArt>(&source)) {
        const auto all = art(*file, progress);
        return all->frames[frameIndex(*all, file->frame)].picture;
    }
    if (const auto* embedded = std::get_if<EmbeddedArt>(&source)) {
        if (embedded->image.isNull())
            throw InputError({}, {}, "the embedded image is broken");
        return caches_->shared(embedded->image.cacheKey(),
                               [&] { return imagePicture(embedded->image); });
    }
    if (const auto* rows = std::get_if<RowsArt>(&source))
        return caches_->shared(rows->rows, [&] { return rowsPicture(rows->rows); });
    if (const auto* shape = std::get_if<Shape>(&source))
        return shapePicture(*shape);
    if (const auto* layer = std::get_if<LayerArt>(&source)) {
        const auto all = level(layer->file.path, layer->level, progress);
        if (PicturePtr found = all->pictures.value(layer->layer))
            return found;
        QStringList known = all->pictures.keys();
        known.sort();
        throw InputError(layer->file.path, {},
                         "it has no layer or tile called " + inQuotes(layer->layer) +
                             didYouMean(layer->layer, known));
    }
    return nullptr;
}

LoadedArt ArtLibrary::withPixels(LoadedArt loaded, const PicturePtr& plain, const Sprite& sprite,
                                 bool checksStamp, const Progress& progress) {
    loaded.collision = loaded.picture = withAlphaRule(plain, sprite.solid.alpha);
    if (loaded.art && loaded.art->frames[loaded.frame].mask)
        loaded.collision = withMask(loaded.picture, loaded.art->frames[loaded.frame].mask);
    if (const auto* layer = std::get_if<LayerArt>(&sprite.art);
        layer != nullptr && layer->solidBy != SolidBy::Pixels)
        loaded.collision = getLayerSolidPicture(*level(layer->file.path, layer->level, progress),
                                                layer->layer, layer->solidBy);
    if (sprite.solid.obstacles)
        loaded.collision = withObstacleRule(loaded.picture, *sprite.solid.obstacles);
    const auto painted = sprite.ownMask.frames.constFind(loaded.frameName());
    ArtSource source =
        painted != sprite.ownMask.frames.cend() ? ArtSource(*painted) : sprite.ownMask.source;
    auto* file = std::get_if<FileArt>(&source);
    std::optional<FramePlace> place;
    if (file != nullptr && sprite.ownMask.isSheet && loaded.art)
        place = findFramePlace(*loaded.art, loaded.frame);
    if (place)
        file->file.path = maskPagePath(file->file.path, place->page);
    else if (const auto* own = std::get_if<FileArt>(&sprite.art);
             file != nullptr && own != nullptr && !file->layer.isEmpty() &&
             file->file.path == own->file.path)
        *file = {file->file, loaded.frameName(), own->grid, file->layer};
    else if (file != nullptr && file->frame.isEmpty() &&
             findFrame(*art(*file, progress), loaded.frameName()) >= 0)
        file->frame = loaded.frameName();
    PicturePtr mask = picture(source, progress);
    if (!mask)
        return loaded;
    loaded.maskIsStale =
        checksStamp &&
        isForOtherArt(*mask, *loaded.picture, place ? place->region.stored.topLeft() : Point());
    // A mask file without transparency is white on black. One painted in the editor may truly be
    // full.
    const bool byBrightness = file != nullptr && file->layer.isEmpty() && isOpaque(*mask);
    if (place)
        mask = makeRegionPicture(mask->read(mask->box()), place->region);
    loaded.collision = withMask(loaded.picture, withAlphaRule(mask, {.brightness = byBrightness}));
    return loaded;
}

void ArtLibrary::addAllFrames(LoadedArt& loaded, const Sprite& sprite, const Progress& progress) {
    const auto& file = std::get<FileArt>(sprite.art);
    const auto* maskFile = std::get_if<FileArt>(&sprite.ownMask.source);
    // A file that gives masks has already said whether its frames share one.
    if (loaded.art->frames[loaded.frame].mask && !sprite.hasOwnMask())
        return;
    // If all frames share one mask, their union is that mask.
    if (sprite.ownMask.source.index() != 0 && sprite.ownMask.frames.isEmpty() &&
        !sprite.ownMask.isSheet &&
        (maskFile == nullptr || art(*maskFile, progress)->frames.size() == 1))
        return;
    const bool isStrip =
        file.grid &&
        file.grid->rowsIn(art({file.file}, progress)->frames[0].picture->box().height) == 1;
    const std::vector<int> siblings = findSiblingFrames(*loaded.art, loaded.frame, isStrip);
    if (siblings.size() < 2)
        return;
    const Box& box = loaded.picture->box();
    std::vector<const Picture*> addresses;
    for (const int frame : siblings) {
        addresses.push_back(loaded.art->frames[frame].picture.get());
        loaded.framesDiffer = loaded.framesDiffer || addresses.back()->box() != box;
    }
    const auto overlay = [&] {
        std::vector<PicturePtr> frames;
        for (const int frame : siblings) {
            const LoadedArt sibling =
                withPixels({.frame = frame, .art = loaded.art}, loaded.art->frames[frame].picture,
                           sprite, false, progress);
            frames.push_back(sibling.collision);
        }
        return overlayFrames(std::move(frames), box);
    };
    if (sprite.hasOwnMask() || sprite.solid.obstacles) {
        loaded.allFrames = overlay();
        return;
    }
    const AlphaRule& rule = sprite.solid.alpha;
    loaded.allFrames =
        caches_->shared(Caches::FramesKey(std::move(addresses), box.width, box.height,
                                          rule.colourKey, rule.brightness),
                        overlay);
}

HitboxSheetPtr ArtLibrary::engineShapes(const Sprite& sprite, const Art* art) {
    const HitboxSheetPtr& own = sprite.hitboxes;
    if (own && own->isForeign)
        return own;
    if (own && own->copySource && !own->copySource->file.path.isEmpty())
        return sheets_.sheet(own->copySource->file.path);
    return art != nullptr ? art->shapes : nullptr;
}

LoadedArt ArtLibrary::load(const Sprite& sprite, const Progress& progress) {
    try {
        const PicturePtr plain = picture(sprite.art, progress);
        if (sprite.hitboxes && sprite.hitboxes->failure)
            throw InputError(*sprite.hitboxes->failure);
        if (!plain)
            return {};
        if (const auto* layer = std::get_if<LayerArt>(&sprite.art);
            layer != nullptr && layer->solidBy == SolidBy::Pixels)
            if (const auto source = level(layer->file.path, layer->level);
                source->missingArt.contains(layer->layer))
                return makePlaceholderArt(plain, source->missingArt[layer->layer]);
        LoadedArt loaded;
        if (const auto* file = std::get_if<FileArt>(&sprite.art)) {
            loaded.art = art(*file, progress);
            loaded.frame = frameIndex(*loaded.art, file->frame);
        }
        if (const auto* tile = std::get_if<LayerArt>(&sprite.art))
            loaded.tileObjectShapes =
                level(tile->file.path, tile->level)->tileObjectShapes.value(tile->layer);
        loaded.engineShapes = engineShapes(sprite, loaded.art.get());
        loaded = withPixels(std::move(loaded), plain, sprite, true, progress);
        if (loaded.hasFrames())
            addAllFrames(loaded, sprite, progress);
        return loaded;
    } catch (const InputError& error) {
        return {.failure = std::make_shared<Problem>(error.problem())};
    }
}

Problems ArtLibrary::warnings(const Scene& scene) const {
    Problems found;
    std::set<QString> seen;
    // A sheet and its cells, or two levels of a file, have warnings in common.
    const auto add = [&](const Problems& warnings) {
        for (const Problem& warning : warnings)
            if (seen.insert(warning.text()).second)
                found.push_back(warning);
    };
    std::set<std::shared_ptr<const void>> visited;
    const auto visit = [&](const auto& file) {
        if (file && visited.insert(file).second)
            add(file->warnings);
        return file;
    };
    std::set<std::shared_ptr<const Art>> solid;
    std::set<std::pair<const HitboxSheet*, const Art*>> shaped;
    for (const Sprite& sprite : scene.sprites) {
        if (const HitboxSheetPtr& sheet = sprite.hitboxes;
            sheet && sprite.loaded.art &&
            shaped.emplace(sheet.get(), sprite.loaded.art.get()).second) {
            add(sheets_.warnings(sheet->file.path));
            add(findStrayFrameWarnings(*sheet, *sprite.loaded.art));
        }
        if (const auto* mask = std::get_if<FileArt>(&sprite.ownMask.source))
            visit(caches_->findArt(*mask));
        if (const auto* layer = std::get_if<LayerArt>(&sprite.art)) {
            const auto level = visit(caches_->findLevel(layer->file.path, layer->level));
            if (level && sprite.display.locked && sprite.source.empty())
                add(warnOfMovedOrigin(*level, sprite, layer->layer));
        }
        const auto* file = std::get_if<FileArt>(&sprite.art);
        if (file != nullptr && !file->node.isEmpty())
            visit(caches_->findLevel(file->file.path, {}));
        const auto art = file != nullptr ? visit(caches_->findArt(*file)) : nullptr;
        const bool isCutOut =
            sprite.solid.obstacles || sprite.solid.alpha != AlphaRule{} || sprite.hasOwnMask();
        if (art && !art->hasAlpha && !isCutOut && (sprite.collides || sprite.blocksSight) &&
            isSolidBox(*art, findFrame(*art, file->frame)) && solid.insert(art).second)
            add({noAlphaWarning(*art)});
    }
    for (const int index : spritesWithDifferingCopies(scene)) {
        const Sprite& sprite = scene.sprites[index];
        add({{Severity::Warning,
              sprite.loaded.engineShapes->file.path,
              {},
              "the game loads other shapes than " + inQuotes(sprite.id) + " has here. " +
                  describeCopyMismatch(sprite).chopped(1)}});
    }
    add(collectMaskWarnings(scene));
    add(collectImportWarnings(scene, importedLevel(scene).get()));
    return found;
}

QStringList ArtLibrary::files() const {
    QStringList all = caches_->art.files() + caches_->levels.files();
    all.removeDuplicates();
    return all;
}

void ArtLibrary::forget(const QString& path) {
    caches_->art.forget(path);
    caches_->levels.forget(path);
    caches_->folders->clear();
}

} // namespace hitscope
