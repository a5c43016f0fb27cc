#include "history.h"

namespace hitscope::gui {
namespace {

qsizetype countReplacedPixelBytes(const Scene& before, const Scene& after) {
    if (before.sprites.size() != after.sprites.size())
        return 0;
    qsizetype bytes = 0;
    for (const int index : before.sprites.differences(after.sprites))
        if (const Sprite& sprite = before.sprites[index];
            sprite.loaded != after.sprites[index].loaded) {
            for (const ArtSource* source : {&sprite.art, &sprite.ownMask.source})
                if (const auto* old = std::get_if<EmbeddedArt>(source))
                    bytes += old->image.sizeInBytes();
            bytes += sprite.ownMask.frames.value(sprite.loaded.frameName()).image.sizeInBytes();
        }
    return bytes;
}

} // namespace

void History::reset(Snapshot first, bool clean) {
    ++latestSerial_;
    states_ = {{std::move(first), latestSerial_}};
    index_ = 0;
    clean_ = clean ? std::optional(latestSerial_) : std::nullopt;
    emit changed();
}

void History::push(const QString& label, Snapshot before, Snapshot after, Gesture gesture) {
    const bool wasClean = isClean();
    ++latestSerial_;
    State next{std::move(after), latestSerial_, label, gesture};
    next.bytes = countReplacedPixelBytes(before.scene, next.snapshot.scene);
    states_.resize(index_ + 1);
    const bool merges = gesture != 0 && canUndo() && states_.back().gesture == gesture && !wasClean;
    if (merges) {
        next.label = states_.back().label;
        next.bytes = std::max(next.bytes, states_.back().bytes);
        states_.pop_back();
    } else {
        states_.back().snapshot = std::move(before);
    }
    if (!merges || !next.snapshot.hasSameContent(states_.back().snapshot))
        states_.push_back(std::move(next));
    trim();
    index_ = count();
    // Pass a copy, since a listener may make another edit.
    Snapshot now = states_.back().snapshot;
    restore_(now);
    emitChanges(wasClean);
}

// Each stroke keeps a whole picture, so on a large map the oldest steps must go before memory does.
void History::trim() {
    constexpr qsizetype maxBytes = qsizetype{768} << 20;
    qsizetype bytes = 0;
    int oldest = count();
    for (; oldest > 0 && bytes <= maxBytes; --oldest)
        bytes += states_[oldest].bytes;
    states_.erase(states_.begin(), states_.begin() + oldest);
}

void History::setIndex(int index) {
    if (index < 0 || index > count() || index == index_)
        return;
    const bool wasClean = isClean();
    index_ = index;
    Snapshot now = states_[index].snapshot;
    restore_(now);
    emitChanges(wasClean);
}

void History::setClean(std::optional<Serial> saved) {
    const bool wasClean = isClean();
    clean_ = saved;
    emitChanges(wasClean);
}

void History::emitChanges(bool wasClean) {
    emit changed();
    if (wasClean != isClean())
        emit cleanChanged();
}

} // namespace hitscope::gui
