#include <hitscope/scene/hitbox.h>

#include <hitscope/scene/frames.h>

namespace hitscope {

bool HitboxSheet::hasShapes() const {
    return std::ranges::any_of(frames,
                               [](const HitboxFrame& frame) { return !frame.shapes.empty(); });
}

bool HitboxSheet::hasOnlySensors() const {
    const auto isAllSensors = [](const HitboxFrame& frame) {
        return std::ranges::all_of(frame.shapes, [](const Hitbox& hitbox) {
            return hitbox.role == HitboxRole::Sensor || hitbox.isOff;
        });
    };
    return hasShapes() && std::ranges::all_of(frames, isAllSensors);
}

int HitboxSheet::findFrameEntry(const Art* art, int frame) const {
    if (art != nullptr && frame < std::ssize(frames) &&
        frames[frame].name == art->frames[frame].name)
        return frame;
    auto found = std::ranges::find(frames, art != nullptr ? art->frames[frame].name : QString(),
                                   &HitboxFrame::name);
    if (found == frames.end() && art != nullptr)
        found = std::ranges::find_if(frames, [&](const HitboxFrame& entry) {
            return !entry.name.isEmpty() && findFrame(*art, entry.name) == frame;
        });
    if (found != frames.end())
        return static_cast<int>(found - frames.begin());
    if (art == nullptr)
        return frames.empty() ? -1 : 0;
    // A still picture's frame is named after its file, which may have been renamed.
    const bool isStillPicture = frames.size() == 1 && art->frames.size() == 1;
    return isStillPicture ? 0 : -1;
}

const Hitboxes& HitboxSheet::shapesForFrame(const Art* art, int frame) const {
    static const Hitboxes none;
    if (const int entry = findFrameEntry(art, frame); entry >= 0)
        return frames[entry].shapes;
    if (art != nullptr && art->frames[frame].variantOf >= 0)
        return shapesForFrame(art, art->frames[frame].variantOf);
    const auto forAll = std::ranges::find(frames, QString(), &HitboxFrame::name);
    return forAll != frames.end() ? forAll->shapes : none;
}

} // namespace hitscope
