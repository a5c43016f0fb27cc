#include "frames_panel.h"

#include "document/placing.h"
#include "document/shape_edits.h"
#include "widgets/frame_list.h"
#include "widgets/parts.h"
#include "widgets/playback_bar.h"

#include <hitscope/analysis/sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>

#include <QComboBox>

#include <hitscope/scene/frames.h>

#include <numeric>

namespace hitscope::gui {

namespace {

/// Whether every frame uses the same mask. The sprite's art and mask must have been loaded.
bool hasOneMaskForAll(const Sprite& sprite, ArtLibrary& library) {
    if (std::holds_alternative<EmbeddedArt>(sprite.ownMask.source))
        return true;
    const auto* file = std::get_if<FileArt>(&sprite.ownMask.source);
    if (file == nullptr || sprite.ownMask.isSheet)
        return false;
    return !file->frame.isEmpty() || findFrame(*library.art(*file), sprite.loaded.frameName()) < 0;
}

} // namespace

FramesPanel::FramesPanel(Workspace& workspace)
    : workspace_(workspace), animations_(named(new QComboBox, "animations", "Animation")),
      playback_(new PlaybackBar("frames", "frame")),
      textLabel_(named(paragraph(), "framesText", {})),
      strip_(new FrameList("frameStrip", "Frames")) {
    playback_->setLooping(true);
    animations_->setMinimumContentsLength(12);
    animations_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    strip_->setWrapping(false);
    strip_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 0);
    layout->setSpacing(4);
    layout->addLayout(row({animations_, playback_}));
    layout->addWidget(textLabel_);
    layout->addWidget(strip_, 1);

    connect(&workspace.analysis, &Analysis::answered, this, &FramesPanel::refresh);
    connect(&workspace.selection, &Selection::changed, this,
            [this] { playback_->setPlaying(false); });
    connect(&workspace.document, &Document::replaced, this, [this] {
        sprite_.clear();
        playback_->setPlaying(false);
    });
    connect(animations_, &QComboBox::activated, this, [this] {
        listFrames();
        moveTo(0);
        refresh();
    });
    connect(playback_, &PlaybackBar::moved, this, &FramesPanel::moveTo);
    connect(playback_, &PlaybackBar::playingChanged, this, &FramesPanel::playingChanged);
    for (const auto signal : {&QListView::clicked, &QListView::activated})
        connect(strip_, signal, this, [this](const QModelIndex& index) {
            playback_->setPlaying(false);
            moveTo(index.row());
        });
}

void FramesPanel::chooseSprites() {
    const PreparedScene& shown = workspace_.document.shown();
    const auto findAnimatedArt = [&](const QString& id) {
        const auto object = shown.find(id);
        auto art = object && object->isSprite ? findSpriteArt(shown.scene().sprites[object->index],
                                                              *workspace_.document.library())
                                              : nullptr;
        return art && art->frames.size() > 1 ? art : nullptr;
    };
    const Answers& answers = workspace_.analysis.answers();
    const QStringList pair = answers.pair ? answers.subject() : QStringList();
    const QStringList candidates = workspace_.selection.ids().mid(0, 2) + pair;
    const auto animated = std::ranges::find_if(
        candidates, [&](const QString& id) { return findAnimatedArt(id) != nullptr; });
    sprite_ = animated == candidates.end() ? QString() : *animated;
    other_ = QString();
    if (pair.contains(sprite_))
        other_ = pair[0] == sprite_ ? pair[1] : pair[0];
    if (const auto art = findAnimatedArt(sprite_); std::exchange(art_, art) != art) {
        animations_->clear();
        animations_->addItem("All frames");
        for (const Animation& animation : art ? art->animations : std::vector<Animation>())
            animations_->addItem(animation.name);
        listFrames();
    }
}

void FramesPanel::listFrames() {
    if (animations_->currentIndex() > 0) {
        frames_ = art_->animations[animations_->currentIndex() - 1].frames;
    } else {
        frames_.resize(art_ ? art_->frames.size() : 0);
        std::iota(frames_.begin(), frames_.end(), 0);
    }
    playback_->setRange(0, std::max(static_cast<int>(frames_.size()) - 1, 0));
    std::vector<FrameList::Item> items;
    items.reserve(frames_.size());
    for (const int frame : frames_)
        items.push_back({art_->frames[frame].name, art_->frames[frame].picture});
    testLane_.cancel();
    lastTested_ = {};
    strip_->setItems(std::move(items));
}

void FramesPanel::refresh() {
    if (!isVisible() || playback_->isPlaying())
        return;
    chooseSprites();
    animations_->setEnabled(animations_->count() > 1);
    if (!art_) {
        textLabel_->setText("Select a sprite from an animation, atlas or sliced sheet to scrub and "
                            "play its frames.");
        return;
    }
    const PreparedScene& shown = workspace_.document.shown();
    const int current = findCurrentFrame(shown.scene().sprites[shown.spriteIndex(sprite_)], *art_);
    // An animation may show one frame twice, so stay put if this place already shows it.
    if (const auto found = std::ranges::find(frames_, current); found != frames_.end()) {
        if (frames_[playback_->position()] != current)
            playback_->setPosition(static_cast<int>(found - frames_.begin()));
        strip_->setCurrentIndex(strip_->model()->index(playback_->position(), 0));
    }
    if (const std::pair now(shown.scene(), sprite_ + '\n' + other_);
        std::exchange(lastTested_, now) != now)
        testFrames();
}

void FramesPanel::testFrames() {
    testLane_.submit(
        [shown = workspace_.document.shown(), library = workspace_.document.library(),
         frames = frames_, items = strip_->items(), id = sprite_,
         otherId = other_](const Progress& progress) mutable {
            const auto other = shown.find(otherId);
            for (std::size_t index = 0; index < frames.size(); ++index) {
                progress.check();
                items[index].verdict.reset();
                items[index].tip.clear();
                Sprite sprite = shown.scene().sprites[shown.spriteIndex(id)];
                setFrame(sprite, *library, frames[index]);
                items[index].roles = {};
                for (const Hitbox& hitbox : currentShapes(sprite))
                    items[index].roles.insert(hitbox.role);
                if (!other || !other->isSprite || !describeBrokenLimit(sprite).isEmpty())
                    continue;
                const Raster own(sprite, shown.settings(), shown.cache());
                const PairResult result = testPairWithSettings(own, shown.rasters()[other->index],
                                                               shown.settings(), progress);
                items[index].verdict = result.verdict();
                items[index].tip = pairSentence({id, otherId}, own, shown.rasters()[other->index],
                                                result, shown.settings());
            }
            return items;
        },
        [this](std::vector<FrameList::Item> items) {
            const auto count = [&](Verdict verdict) {
                return std::ranges::count(items, std::optional(verdict), &FrameList::Item::verdict);
            };
            if (other_.isEmpty()) {
                textLabel_->setText(sprite_ +
                                    ": select a second sprite to see which frames touch it.");
            } else {
                const QString touching = grouped(count(Verdict::Found) + count(Verdict::Missed));
                const QString total = counted(std::ssize(items), "frame");
                QString text =
                    QString("%1 and %2 touch in %3 of %4.").arg(sprite_, other_, touching, total);
                if (const auto missed = count(Verdict::Missed); missed > 0)
                    text += " The game misses " + grouped(missed) + '.';
                if (const auto phantom = count(Verdict::Phantom); phantom > 0)
                    text += " The game has a false hit in " + counted(phantom, "frame") + '.';
                if (const auto detected = count(Verdict::Detected); detected > 0)
                    text += " Only a sensor overlaps in " + grouped(detected) + '.';
                if (const auto filtered = count(Verdict::Filtered); filtered > 0)
                    text += " Layers filter out " + grouped(filtered) + '.';
                textLabel_->setText(text);
            }
            const PreparedScene& shown = workspace_.document.shown();
            if (const auto object = shown.find(sprite_);
                object && object->isSprite && shown.scene().sprites[object->index].loaded.picture &&
                hasOneMaskForAll(shown.scene().sprites[object->index],
                                 *workspace_.document.library()))
                textLabel_->setText(
                    sprite_ +
                    ": one mask is tested for all frames. Remove it to compare the frames.");
            strip_->setItems(std::move(items));
        });
}

void FramesPanel::moveTo(int position) {
    Document& document = workspace_.document;
    if (position >= std::ssize(frames_) || sprite_.isEmpty())
        return;
    const auto change = [id = sprite_, frame = frames_[position],
                         library = document.library()](Scene& scene) {
        const auto found = std::ranges::find(scene.sprites, id, &Sprite::id);
        if (found == scene.sprites.end())
            return;
        const auto index = static_cast<int>(std::distance(scene.sprites.begin(), found));
        setFrame(scene.sprites.edit(index), *library, frame);
    };
    playback_->setPosition(position);
    strip_->setCurrentIndex(strip_->model()->index(position, 0));
    if (!playback_->isPlaying()) {
        document.edit("Set Frame", change, document.continueGesture("frame"));
        return;
    }
    // Playing only shows frames; the one it stops on becomes the edit.
    const int milliseconds = art_->frames[frames_[position]].milliseconds;
    playback_->setPlaybackRate(milliseconds > 0 ? std::max(milliseconds, 16) : 100);
    document.setOverride(Document::SceneOverride::Preview, [change](Scene scene) {
        change(scene);
        return scene;
    });
}

void FramesPanel::playingChanged(bool playing) {
    // Opening another scene removes the preview. The old scene's frame must not then become an
    // edit of the new one.
    if (playing || workspace_.document.hasOverride(Document::SceneOverride::Preview))
        moveTo(playback_->position());
    if (!playing)
        workspace_.document.setOverride(Document::SceneOverride::Preview, nullptr);
}

} // namespace hitscope::gui
