#include <hitscope/formats/level/level.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/level/level_builder.h>

#include <QFileInfo>

namespace hitscope {

QString layerKindName(LayerKind kind) {
    return QStringList{
        "tiles", "IntGrid", "image", "objects", "walls", "doors"}[static_cast<int>(kind)];
}

QString solidByPhrase(SolidBy way) {
    return QStringList{"pixels", "its tiles' shapes", "a tile property",
                       "whole cells"}[static_cast<int>(way)];
}

std::vector<std::pair<const LevelLayer*, const Sprite*>> listBackToFront(const Level& level) {
    std::vector<std::pair<const LevelLayer*, const Sprite*>> all;
    for (const LevelLayer& layer : level.layers)
        for (const Sprite& sprite : layer.sprites)
            all.emplace_back(&layer, &sprite);
    std::ranges::stable_sort(all, {}, [](const auto& entry) {
        const auto [layer, sprite] = entry;
        return layer->depths.empty() ? 0 : layer->depths[sprite - layer->sprites.data()];
    });
    return all;
}

LoadedArt makePlaceholderArt(const PicturePtr& cells, const Problem& missing) {
    return {cells, withMask(cells, imagePicture(blankImage(1, 1))),
            std::make_shared<Problem>(missing)};
}

PicturePtr getLayerSolidPicture(const Level& level, const QString& key, SolidBy way) {
    if (!level.solids.contains(key))
        throw InputError(level.files.value(0), {},
                         inQuotes(key) + " is not a tile layer, so it cannot be solid by " +
                             solidByPhrase(way));
    return level.solids[key].at(way);
}

Level readLevel(const QString& path, const QString& name, ReadContext& reading) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const QByteArray bytes = reading.bytes(absolute);
    const auto read = detectFormat(bytes, absolute).readLevel;
    if (read == nullptr)
        refuseFile(bytes, absolute, FileKind::Level);
    Level level = read(bytes, absolute, name, reading);
    findLevelIndex(level.levelNames, name, absolute);
    return level;
}

Level readLevel(const QString& path, const QString& name, const Progress& progress) {
    ReadContext reading(progress);
    return readLevel(path, name, reading);
}

} // namespace hitscope
