#include <hitscope/scene/frames.h>

#include <hitscope/base/phrases.h>

namespace hitscope {

QString withoutImageExtension(const QString& frameName) {
    for (const char* extension : {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tga", ".svg",
                                  ".psd", ".ase", ".aseprite"})
        if (const QLatin1String ending(extension); frameName.endsWith(ending, Qt::CaseInsensitive))
            return frameName.chopped(ending.size());
    return frameName;
}

int findFrame(const Art& art, const QString& name) {
    const int exact = art.frameByName.value(name, name.isEmpty() ? 0 : -1);
    return exact >= 0 ? exact : art.frameByName.value(withoutImageExtension(name), -1);
}

int frameIndex(const Art& art, const QString& name) {
    if (const int index = findFrame(art, name); index >= 0)
        return index;
    // The names only serve the spelling hint, so their number is capped: many sprites may fail on
    // the same large file.
    constexpr std::size_t mostCompared = 2000;
    QStringList names;
    for (std::size_t index = 0; index < std::min(art.frames.size(), mostCompared); ++index)
        names << art.frames[index].name;
    throw InputError(art.files.value(0), {},
                     "it has no frame called " + inQuotes(name) + didYouMean(name, names));
}

QStringList sliceNames(const Art& art) {
    if (!art.slices)
        return {};
    std::set<int> repeatedFrames;
    for (const Animation& animation : art.slices->animations)
        repeatedFrames.insert(animation.frames.begin() + 1, animation.frames.end());
    QStringList names;
    for (int index = 0; index < std::ssize(art.slices->frames); ++index)
        if (!repeatedFrames.contains(index))
            names << art.slices->frames[index].name;
    return names;
}

std::set<int> collectFramesInAnimation(const Art& art, const QString& name) {
    std::set<int> frames;
    for (const Animation& animation : art.animations)
        if (animation.name == name)
            frames.insert(animation.frames.begin(), animation.frames.end());
    return frames;
}

Problems makeFramesWarning(const QString& file, const QStringList& frames, const QString& cause) {
    if (frames.isEmpty())
        return {};
    QString message = cause;
    if (frames.size() > 1)
        message += "; the same applies to " + counted(frames.size() - 1, "more frame");
    return {{Severity::Warning, file, "frame " + inQuotes(frames.front()), message}};
}

Vec2 computeOriginOnFrame(const Art& art, int frame, int shown, Vec2 origin) {
    const bool isOnPivot = shown >= 0 && art.frames[shown].pivot == origin;
    return isOnPivot ? art.frames[frame].pivot.value_or(origin) : origin;
}

} // namespace hitscope
