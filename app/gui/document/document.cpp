#include "document.h"

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/maps/modules.h>

#include <QFileInfo>
#include <hitscope/scene/engine_shapes.h>

namespace hitscope::gui {
namespace {

/// Throws if a locked sprite moved. It is checked here so that it covers every panel and tool.
void checkLocks(const Scene& before, const Scene& after) {
    if (before.sprites.size() != after.sprites.size())
        return;
    for (const int index : after.sprites.differences(before.sprites)) {
        const Sprite& old = before.sprites[index];
        const Sprite& now = after.sprites[index];
        if (old.display.locked && now.display.locked && old.id == now.id && old.pose != now.pose)
            throw InputError({}, {}, inQuotes(old.id) + " is locked. Unlock it to move it.");
    }
}

/// A scene past these could be saved but not opened again.
void checkCounts(const Scene& scene) {
    const auto check = [](std::int64_t count, int limit, const char* noun) {
        if (count > limit)
            throw InputError({}, {},
                             "That would exceed the limit of " + counted(limit, noun) + '.');
    };
    check(scene.sprites.size(), limits::sprites, "sprite");
    check(scene.pieces.size(), limits::pieces, "piece");
    check(scene.lineCount(), limits::lines, "sight line");
    check(scene.expectations.size(), limits::lines, "pinned verdict");
    check(std::ssize(scene.untestedGroups), limits::untestedGroups, "untested pair");
    check(scene.testedGroups ? std::ssize(*scene.testedGroups) : 0, limits::untestedGroups,
          "tested pair");
}

void reloadSheets(SheetsByPath& sheets, ArtLibrary& library) {
    for (HitboxSheetPtr& sheet : sheets)
        sheet = library.sheets().current(sheet);
}

} // namespace

bool hasSameSources(const Scene& one, const Scene& other) {
    if (one.sprites.size() != other.sprites.size() || one.pieces.size() != other.pieces.size() ||
        one.import != other.import || one.unreadLevelParts != other.unreadLevelParts ||
        one.settings.test != other.settings.test)
        return false;
    return std::ranges::all_of(one.sprites.differences(other.sprites), [&](int index) {
        const Sprite& a = one.sprites[index];
        const Sprite& b = other.sprites[index];
        return a.loaded == b.loaded && a.hitboxes == b.hitboxes && a.collides == b.collides &&
               a.blocksSight == b.blocksSight;
    });
}

Document::Document() : shown_(saved_), library_(std::make_shared<ArtLibrary>()) {
    connect(&history_, &History::cleanChanged, this, &Document::statusChanged);
}

void Document::replace(Contents contents) {
    shown_ = PreparedScene(std::move(contents.scene));
    saved_ = shown_;
    editedSheets_ = std::move(contents.editedSheets);
    gestureStart_ = {};
    sceneInFile_ = scene();
    overrides_ = {};
    path_ = contents.path;
    stamp_ = contents.stamp;
    fileIsGone_ = false;
    title_ = contents.title;
    library_ = contents.library ? contents.library : std::make_shared<ArtLibrary>();
    warnings_ = std::move(contents.warnings);
    // Art and level problems are recomputed on each change, so that they disappear once fixed. Keep
    // only the other warnings.
    const Problems artWarnings = library_->warnings(scene());
    std::erase_if(warnings_, [&](const Problem& problem) {
        return problem.severity == Severity::Error || std::ranges::count(artWarnings, problem) > 0;
    });
    ++revision_;
    history_.reset(snapshot(), !contents.unsaved);
    emit replaced();
    emit edited();
    emit changed();
    emit statusChanged();
}

QString Document::title() const {
    if (!path_.isEmpty())
        return QFileInfo(path_).fileName();
    return title_.isEmpty() ? "Untitled" : title_;
}

void Document::setFileIsGone(bool gone) {
    if (fileIsGone_ == gone)
        return;
    fileIsGone_ = gone;
    emit statusChanged();
}

void Document::setOverride(SceneOverride kind, SceneTransform derive) {
    if (!derive && !hasOverride(kind))
        return;
    overrides_[static_cast<int>(kind)] = std::move(derive);
    updateShown();
}

PreparedScene Document::applyOverrides(const std::array<SceneTransform, 4>& overrides) const {
    std::optional<Scene> derived;
    for (const SceneTransform& derive : overrides)
        if (derive)
            derived = derive(derived ? *derived : scene());
    return derived ? shown_.updated(std::move(*derived)) : saved_;
}

PreparedScene Document::shownWithoutPreviews() const {
    auto overrides = overrides_;
    for (const SceneOverride preview : {SceneOverride::Fit, SceneOverride::Preview})
        overrides[static_cast<int>(preview)] = nullptr;
    try {
        return hasOverride(SceneOverride::Fit) || hasOverride(SceneOverride::Preview)
                   ? applyOverrides(overrides)
                   : shown_;
    } catch (const InputError&) {
        return saved_;
    }
}

void Document::updateShown() {
    try {
        shown_ = applyOverrides(overrides_);
    } catch (...) {
        shown_ = saved_;
        emit refused(currentProblem().text());
    }
    ++revision_;
    emit changed();
}

void Document::reloadFiles(Snapshot& snapshot) const {
    Scene& scene = snapshot.scene;
    scene.unreadLevelParts = library_->unreadLevelParts(scene);
    reloadSheets(snapshot.editedSheets, *library_);
    for (int index = 0; index < scene.sprites.size(); ++index) {
        Sprite sprite = scene.sprites[index];
        if (!isFromFile(sprite.art) && !isFromFile(sprite.ownMask.source) && !sprite.hitboxes)
            continue;
        sprite.hitboxes = library_->sheets().current(sprite.hitboxes);
        loadArt(sprite);
        // Once the level has a node's edited shapes, the node follows the level again.
        if (!findLevelNode(sprite).isEmpty() && replacedEngineShapes(sprite) != nullptr &&
            copyState(sprite) == CopyState::Same)
            sprite.hitboxes = nullptr;
        if (const QString cause = describeBrokenLimit(sprite); !cause.isEmpty())
            sprite.loaded = {.failure = std::make_shared<Problem>(Problem{.cause = cause})};
        if (sprite.loaded != scene.sprites[index].loaded ||
            sprite.hitboxes != scene.sprites[index].hitboxes)
            scene.sprites.edit(index) = std::move(sprite);
    }
}

void Document::restore(Snapshot& snapshot) {
    if (snapshot.artVersion != artVersion_) {
        snapshot.artVersion = artVersion_;
        reloadFiles(snapshot);
    }
    saved_ = saved_.updated(snapshot.scene);
    editedSheets_ = snapshot.editedSheets;
    emit edited();
    updateShown();
}

bool Document::commit(const QString& label, const std::function<void(Scene&)>& change,
                      Gesture gesture) {
    Snapshot before = snapshot();
    Snapshot after = before;
    try {
        change(after.scene);
        after.editedSheets = editedSheets_;
        if (after.hasSameContent(before))
            return true;
        checkCounts(after.scene);
        saved_ = saved_.updated(after.scene);
    } catch (...) {
        editedSheets_ = before.editedSheets;
        emit refused(currentProblem().text());
        return false;
    }
    history_.push(label, std::move(before), std::move(after), gesture);
    return true;
}

bool Document::edit(const QString& label, const std::function<void(Scene&)>& change,
                    Gesture gesture) {
    return commitUserEdit(scene(), label, change, gesture);
}

bool Document::editFrom(const Scene& start, const QString& label,
                        const std::function<void(Scene&)>& change, Gesture gesture) {
    if (gesture == 0 || gesture != gestureStart_.gesture)
        gestureStart_ = {gesture, editedSheets_};
    const auto changeFromStart = [&](Scene& edited) {
        editedSheets_ = gestureStart_.editedSheets;
        change(edited);
    };
    return commitUserEdit(start, label, changeFromStart, gesture);
}

bool Document::commitUserEdit(const Scene& start, const QString& label,
                              const std::function<void(Scene&)>& change, Gesture gesture) {
    const auto checked = [&](Scene& edited) {
        edited = start;
        change(edited);
        updateModuleAttachments(start, edited);
        checkLocks(start, edited);
    };
    if (!hasOverride(SceneOverride::Trace))
        return commit(label, checked, gesture);
    emit refused(
        "A recording cannot be edited. Save this tick as a scene, or close the recording.");
    return false;
}

bool Document::editSettings(const QString& label, const std::function<void(Settings&)>& change,
                            Gesture gesture) {
    return commit(
        label, [&](Scene& scene) { change(scene.settings); }, gesture);
}

Gesture Document::continueGesture(const QString& key) {
    if (key != continuedKey_ || continuedGesture_ != latestGesture_ || !sinceContinued_.isValid() ||
        sinceContinued_.elapsed() >= 1000)
        continuedGesture_ = newGesture();
    continuedKey_ = key;
    sinceContinued_.start();
    return continuedGesture_;
}

void Document::loadArt(Sprite& sprite) const {
    sprite.setLoaded(library_->load(sprite));
}

void Document::markSheetEdited(const HitboxSheetPtr& sheet) {
    // A sheet without a file is saved as part of the scene.
    if (!sheet->file.path.isEmpty())
        editedSheets_.insert(sheet->file.path, sheet);
}

bool Document::unmarkSheetEdited(const QString& path) {
    return editedSheets_.remove(path) > 0;
}

void Document::refreshArt() {
    Snapshot now = snapshot();
    ++artVersion_;
    // A gesture under way must not bring back shapes from before this reading.
    reloadSheets(gestureStart_.editedSheets, *library_);
    restore(now);
}

void Document::markSaved(const QString& path, const FileStamp& stamp, Scene written,
                         std::optional<History::Serial> state) {
    sceneInFile_ = std::move(written);
    path_ = path;
    stamp_ = stamp;
    fileIsGone_ = false;
    history_.setClean(state);
    emit saved();
    emit statusChanged();
}

} // namespace hitscope::gui
