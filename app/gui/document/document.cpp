#include "document.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/scene/limits.h>
#include <hitscope/scene/phrases.h>

#include <QFileInfo>

namespace hitscope::gui {
namespace {

/// The embedded pixels that an edit replaced, which only its undo step keeps alive.
qsizetype replacedPixelBytes(const Scene& before, const Scene& after) {
    qsizetype bytes = 0;
    for (const int index :
         before.sprites.size() == after.sprites.size() ? before.sprites.differences(after.sprites) : std::vector<int>())
        for (ArtSource Sprite::*source : {&Sprite::art, &Sprite::mask})
            if (const auto* old = std::get_if<EmbeddedArt>(&(before.sprites[index].*source));
                old != nullptr && before.sprites[index].loaded != after.sprites[index].loaded)
                bytes += old->image.sizeInBytes();
    return bytes;
}

/// A scene past these could be saved but not opened again.
void checkCounts(const Scene& scene) {
    const auto check = [](std::int64_t count, int limit, const char* noun) {
        if (count > limit)
            throw InputError({}, {}, "That would pass the limit of " + counted(limit, noun) + '.');
    };
    check(scene.sprites.size(), limits::sprites, "sprite");
    check(scene.pieces.size(), limits::pieces, "piece");
    check(scene.lineCount(), limits::lines, "sight line");
    check(scene.expectations.size(), limits::lines, "pinned verdict");
    check(std::ssize(scene.untestedGroups), limits::untestedGroups, "untested pair");
}

} // namespace

/// The one undo command: the scene before and after, which share all that the edit left alone.
class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, const QString& label, Snapshot before, Snapshot after, Gesture gesture)
        : QUndoCommand(label), document_(document), before_(std::move(before)), after_(std::move(after)),
          gesture_(gesture), paintedBytes_(replacedPixelBytes(before_.scene, after_.scene)) {}

    qsizetype paintedBytes() const { return paintedBytes_; }
    void release() {
        before_.scene = after_.scene = {};
        setObsolete(true);
    }

    void undo() override { document_.restore(before_); }
    void redo() override { document_.restore(after_); }
    int id() const override { return gesture_ == 0 ? -1 : 1; }
    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = static_cast<const Step&>(*command);
        if (next.gesture_ != gesture_)
            return false;
        after_ = next.after_;
        paintedBytes_ = std::max(paintedBytes_, next.paintedBytes_);
        setObsolete(after_.scene == before_.scene);
        return true;
    }

private:
    Document& document_;
    Snapshot before_;
    Snapshot after_;
    Gesture gesture_;
    qsizetype paintedBytes_;
};

Document::Document() : shown_(saved_), library_(std::make_shared<ArtLibrary>()) {
    connect(&history_, &QUndoStack::cleanChanged, this, &Document::statusChanged);
}

Document::~Document() {
    history_.disconnect();
}

void Document::replace(Contents contents) {
    saved_ = shown_ = PreparedScene(std::move(contents.scene));
    lenses_ = {};
    path_ = contents.path;
    stamp_ = contents.stamp;
    fileIsGone_ = false;
    title_ = contents.title;
    library_ = contents.library ? contents.library : std::make_shared<ArtLibrary>();
    warnings_ = std::move(contents.warnings);
    // What concerns the art and the level is worked out as they change, so that it goes once it is mended.
    const Problems ofArt = library_->warnings(scene());
    std::erase_if(warnings_, [&](const Problem& problem) {
        return problem.severity == Severity::Error || std::ranges::count(ofArt, problem) > 0;
    });
    ++revision_;
    history_.clear();
    if (contents.unsaved)
        history_.resetClean();
    emit replaced();
    emit edited();
    emit changed();
    emit statusChanged();
}

QString Document::title() const {
    return !path_.isEmpty() ? QFileInfo(path_).fileName() : title_.isEmpty() ? "Untitled" : title_;
}

void Document::setFileIsGone(bool gone) {
    if (std::exchange(fileIsGone_, gone) != gone)
        emit statusChanged();
}

void Document::setLens(Lens lens, Derivation derive) {
    if (!derive && !hasLens(lens))
        return;
    lenses_[static_cast<int>(lens)] = std::move(derive);
    show();
}

void Document::show() {
    try {
        std::optional<Scene> derived;
        for (const Derivation& derive : lenses_)
            if (derive)
                derived = derive(derived ? *derived : scene());
        if (!derived)
            shown_ = saved_;
        else
            shown_ = shown_.updated(std::move(*derived));
    } catch (const InputError& error) {
        shown_ = saved_;
        emit refused(error.problem().text());
    }
    ++revision_;
    emit changed();
}

void Document::restore(Snapshot& snapshot) {
    if (std::exchange(snapshot.artVersion, artVersion_) != artVersion_)
        for (int index = 0; index < snapshot.scene.sprites.size(); ++index) {
            Sprite sprite = snapshot.scene.sprites[index];
            if (!isFromFile(sprite.art) && !isFromFile(sprite.mask))
                continue;
            loadArt(sprite);
            if (const QString cause = limitBroken(sprite); !cause.isEmpty())
                sprite.loaded = {.failure = std::make_shared<Problem>(Problem{.cause = cause})};
            if (sprite.loaded != snapshot.scene.sprites[index].loaded)
                snapshot.scene.sprites.edit(index) = std::move(sprite);
        }
    saved_ = saved_.updated(snapshot.scene);
    emit edited();
    show();
}

bool Document::commit(const QString& label, const std::function<void(Scene&)>& change, Gesture gesture) {
    const Scene before = scene();
    Scene after = before;
    try {
        change(after);
        if (after == before)
            return true;
        checkCounts(after);
        saved_ = saved_.updated(after);
    } catch (const InputError& error) {
        emit refused(error.problem().text());
        return false;
    } catch (const std::bad_alloc&) {
        emit refused("There is not enough memory for that.");
        return false;
    }
    history_.push(new Step(*this, label, {before, artVersion_}, {std::move(after), artVersion_}, gesture));
    trimHistory();
    return true;
}

// Each stroke keeps a whole picture, so on a large map the oldest steps must go before memory does.
void Document::trimHistory() {
    constexpr qsizetype mostBytes = qsizetype{768} << 20;
    qsizetype bytes = 0;
    for (int index = history_.count() - 1; index >= 0 && !history_.command(index)->isObsolete(); --index) {
        // QUndoStack lends its commands only as constants, and has no other way to drop the oldest.
        auto& step = const_cast<Step&>(static_cast<const Step&>(*history_.command(index)));
        if (bytes > mostBytes) {
            step.release();
            if (history_.cleanIndex() <= index)
                history_.resetClean();
        }
        bytes += step.paintedBytes();
    }
}

bool Document::edit(const QString& label, const std::function<void(Scene&)>& change, Gesture gesture) {
    if (!hasLens(Lens::Trace))
        return commit(label, change, gesture);
    emit refused("This is a tick of the trace. To edit it, save the tick as a scene, or close the trace.");
    return false;
}

bool Document::editSettings(const QString& label, const std::function<void(Settings&)>& change, Gesture gesture) {
    return commit(
        label, [&](Scene& scene) { change(scene.settings); }, gesture);
}

Gesture Document::runOf(const QString& key) {
    if (key != runKey_ || run_ != gestures_ || !sinceRun_.isValid() || sinceRun_.elapsed() >= 1000)
        run_ = newGesture();
    runKey_ = key;
    sinceRun_.start();
    return run_;
}

void Document::loadArt(Sprite& sprite) const {
    sprite.loaded = library_->load(sprite);
}

void Document::refreshArt() {
    Snapshot now{scene(), artVersion_++};
    restore(now);
}

void Document::saveAs(const QString& path) {
    saveScene(withoutBuiltInFiles(scene()), path);
    path_ = QFileInfo(path).absoluteFilePath();
    stamp_ = FileStamp::of(path_);
    fileIsGone_ = false;
    history_.setClean();
    emit saved();
    emit statusChanged();
}

Scene withoutBuiltInFiles(const Scene& scene) {
    Scene result = scene;
    Scene builtIn;
    std::vector<int> places;
    for (int index = 0; index < scene.sprites.size(); ++index)
        if (const auto* art = std::get_if<FileArt>(&scene.sprites[index].art);
            art != nullptr && art->file.path.startsWith(':')) {
            builtIn.sprites.push_back(scene.sprites[index]);
            places.push_back(index);
        }
    builtIn = selfContained(builtIn);
    for (int index = 0; index < builtIn.sprites.size(); ++index)
        result.sprites.edit(places[index]) = builtIn.sprites[index];
    return result;
}

} // namespace hitscope::gui
