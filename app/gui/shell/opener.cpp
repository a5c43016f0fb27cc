#include "opener.h"

#include "canvas/canvas.h"
#include "dialogs/import_dialog.h"
#include "document/placing.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/series.h>
#include <hitscope/maps/modules.h>
#include <hitscope/scene/frames.h>
#include <hitscope/studies/audit/harm_scene.h>

#include <QFileInfo>
#include <QPointer>

namespace hitscope::gui {
namespace {

Document::Contents readSceneFile(const QString& path, const Progress& progress) {
    const auto library = std::make_shared<ArtLibrary>();
    const FileStamp stamp = FileStamp::of(path);
    LoadedScene loaded = loadScene(path, *library, progress);
    return {std::move(loaded.scene), path, {}, library, std::move(loaded.problems), false, stamp};
}

struct OpenedArt {
    std::vector<Sprite> sprites;
    Problems problems;
    QString notice;
};

/// At the first frame that has shapes, unless the one shown has.
Sprite showingShapes(Sprite sprite, ArtLibrary& library) {
    const auto shapes = sprite.shapes();
    if (shapes && shapes->empty() && sprite.loaded.hasFrames()) {
        const auto first = std::ranges::find_if(
            sprite.sheet()->frames, [](const HitboxFrame& frame) { return !frame.shapes.empty(); });
        setFrame(sprite, library, std::max(findFrame(*sprite.loaded.art, first->name), 0));
    }
    return sprite;
}

/// Whether its file says that the game tests its pixels, as GameMaker's precise masks do.
bool hasPreciseMask(const Sprite& sprite) {
    return sprite.loaded.art && sprite.loaded.art->frames[sprite.loaded.frame].mask;
}

bool isTestedByShapes(const Sprite& sprite) {
    return sprite.shapes() && (sprite.hitboxes || !hasPreciseMask(sprite));
}

/// The art that the file's shapes were made for.
Sprite spriteOfSheet(ArtLibrary& library, const QString& path) {
    if (library.sheets().sheet(path)->failure)
        library.sheets().readAgain(path);
    const HitboxSheetPtr sheet = library.sheets().sheet(path);
    if (sheet->image.path.isEmpty())
        throw InputError(path, {},
                         "it names no image; select a sprite and choose Sprite › Image and Mask › "
                         "Use a Hitboxes File");
    // The frame tells whether the shapes are those of slices.
    const QString frame = sheet->frames.empty() ? QString() : sheet->frames.front().name;
    Sprite sprite = spriteOfFrame(library, {{sheet->image.path}, frame, sheet->grid}, {});
    sprite.hitboxes = sheet;
    return sprite;
}

/// Empty unless one of the sprites is a still image with numbered files beside it.
QString seriesOffer(std::span<const Sprite> sprites) {
    // Each look lists a folder, and thousands of files may be dropped.
    constexpr std::size_t mostLooks = 10;
    for (const Sprite& sprite : sprites.first(std::min(sprites.size(), mostLooks))) {
        const auto& file = std::get<FileArt>(sprite.art);
        if (const auto member = file.frame.isEmpty() ? seriesWith(file.file.path) : std::nullopt)
            return QString("%1 is one of %2 numbered files. To make them its frames, select it and "
                           "choose Sprite › "
                           "Image and Mask › Play Numbered Files as Animation.")
                .arg(member->frame, QString::number(member->files));
    }
    return {};
}

/// Dragging a sprite or a slider to see what happens is no work that anyone wants to be asked
/// about.
bool isOnlyMoved(Scene scene, const Scene& before) {
    scene.settings = before.settings;
    for (int index = 0; index < std::min(scene.sprites.size(), before.sprites.size()); ++index) {
        scene.sprites.edit(index).pose = before.sprites[index].pose;
        scene.sprites.edit(index).loaded = before.sprites[index].loaded;
    }
    return scene == before;
}

} // namespace

Opener::Opener(QWidget* window, Workspace& workspace, Canvas& canvas,
               std::function<bool()> mayDiscard)
    : window_(window), workspace_(workspace), canvas_(canvas), mayDiscard_(std::move(mayDiscard)) {
    connect(&reading_, &JobLane::failed, &workspace, &Workspace::problemFound);
    connect(&workspace.document, &Document::replaced, this, [this] {
        isExample_ = false;
        harm_.reset();
    });
    connect(&workspace, &Workspace::openRequested, this,
            [this](const QStringList& paths) { open(paths); });
}

bool Opener::showsPlainExample() const {
    return isExample_ && workspace_.document.path().isEmpty() && !workspace_.document.isModified();
}

void Opener::open(const QStringList& paths, std::optional<Vec2> at) {
    reading_.cancel();
    waiting_.clear();
    QStringList folders;
    for (const QString& path : paths)
        if (const QFileInfo file(path); file.isDir())
            folders << QDir(path).absolutePath();
        else
            waiting_ << file.absoluteFilePath();
    if (!folders.isEmpty())
        emit auditRequested(folders);
    at_ = at;
    openNext();
}

// A scene or level comes first, since it replaces the scene; then art, which joins it; then a
// trace, which needs both.
void Opener::openNext() {
    QStringList scenes;
    QStringList art;
    QStringList traces;
    for (const QString& path : std::exchange(waiting_, {})) {
        const FileKind kind = classifyFile(path);
        (kind == FileKind::Scene || kind == FileKind::Level ? scenes
         : kind == FileKind::Trace                          ? traces
                                                            : art)
            << path;
    }
    if (!scenes.isEmpty()) {
        waiting_ = art + traces;
        const QString path = scenes.takeFirst();
        const auto reportOthers = [this, scenes] {
            for (const QString& other : scenes)
                emit workspace_.problemFound(
                    {Severity::Warning,
                     other,
                     {},
                     "it was not opened, because a window holds one scene"});
        };
        if (classifyFile(path) == FileKind::Level) {
            reportOthers();
            const Scene& open = workspace_.document.scene();
            if (isImportOf(open, path))
                openLevel(path, open.import->level, workspace_.document.library());
            else
                openLevel(path, {}, std::make_shared<ArtLibrary>());
            return;
        }
        replaceWith([path](const Progress& progress) { return readSceneFile(path, progress); },
                    [this, path, reportOthers] {
                        reportOthers();
                        emit opened(path);
                        openNext();
                    });
    } else if (!art.isEmpty()) {
        waiting_ = traces;
        openArt(art);
    } else if (!traces.isEmpty()) {
        emit traceRequested(traces.front());
    }
}

void Opener::replaceWith(std::function<Document::Contents(const Progress&)> read,
                         std::function<void()> then, bool ask) {
    if (ask && !mayDiscard_())
        return;
    reading_.cancel();
    reading_.submit(std::move(read),
                    [this, then = std::move(then),
                     agreedTo = workspace_.document.scene()](Document::Contents contents) {
                        // The user may have gone on editing while a large file was read.
                        if (workspace_.document.scene() != agreedTo && !mayDiscard_())
                            return;
                        try {
                            workspace_.document.replace(std::move(contents));
                        } catch (const InputError& error) {
                            emit workspace_.problemFound(error.problem());
                            return;
                        }
                        canvas_.setFocus();
                        if (then)
                            then();
                    });
}

void Opener::reload() {
    replaceWith([path = workspace_.document.path()](
                    const Progress& progress) { return readSceneFile(path, progress); },
                [this, view = canvas_.view(), selected = workspace_.selection.ids(),
                 trace = workspace_.traceFile, study = workspace_.view().study] {
                    if (!trace.isEmpty())
                        emit traceRequested(trace);
                    canvas_.showView(view);
                    workspace_.selection.select(selected);
                    workspace_.openStudy(study);
                    emit workspace_.noticed(workspace_.document.title() +
                                            " changed on disk and was read again.");
                },
                false);
}

void Opener::openExample(const QString& name, const QString& panel) {
    const QString path = ":/examples/" + name;
    replaceWith(
        [path](const Progress& progress) {
            Document::Contents contents = readSceneFile(path + ".hitscope", progress);
            contents.title = QFileInfo(std::exchange(contents.path, {})).fileName();
            return contents;
        },
        [this, path, panel] {
            isExample_ = true;
            emit workspace_.panelRequested(panel);
            if (QFileInfo::exists(path + ".csv"))
                emit traceRequested(path + ".csv");
        });
}

void Opener::openHarm(const ArtFinding& finding, const AuditSettings& settings) {
    const bool isOnlyTried = harm_ && workspace_.document.path().isEmpty() &&
                             isOnlyMoved(workspace_.document.scene(), *harm_);
    replaceWith(
        [scene = harmScene(finding, settings),
         title = QFileInfo(finding.file).completeBaseName() + '-' +
                 finding.fault.kindWord()](const Progress& progress) mutable {
            const auto library = std::make_shared<ArtLibrary>();
            for (int index = 0; index < scene.sprites.size(); ++index) {
                Sprite& sprite = scene.sprites.edit(index);
                sprite.hitboxes =
                    sprite.hitboxes ? library->sheets().sheet(sprite.hitboxes->file.path) : nullptr;
                sprite.loaded = library->load(sprite, progress);
            }
            return Document::Contents{std::move(scene), {}, title, library};
        },
        [this, focused = QPointer(window_->focusWidget())] {
            harm_ = workspace_.document.scene();
            workspace_.selection.select({harm_->sprites[harm_->sprites.size() - 1].id});
            canvas_.fitScene(12);
            if (focused)
                focused->setFocus();
        },
        !isOnlyTried);
}

void Opener::openLevel(const QString& path, const QString& name,
                       const std::shared_ptr<ArtLibrary>& library) {
    reading_.submit(
        [=](const Progress& progress) { return library->level(path, name, progress); },
        [this, path, name, library](const std::shared_ptr<const Level>& level) {
            const Scene& open = workspace_.document.scene();
            Level offered = *level;
            for (LevelLayer& layer : offered.layers)
                if (isImportOf(open, path) && open.import->layers.value(layer.key).chosen) {
                    layer.guess = roleIn(open, layer);
                    layer.isUnsure = false;
                }
            ImportDialog dialog(window_, path, offered);
            const int answer = skipsDialogs_ ? QDialog::Accepted : dialog.exec();
            if (answer == ImportDialog::OtherLevel)
                openLevel(path, dialog.levelName(), library);
            if (answer != QDialog::Accepted)
                return;
            if (isImportOf(open, path) && open.import->level == level->savedName)
                return updateFromLevel(offered, dialog.roles());
            replaceWith(
                [=, roles = dialog.roles()](const Progress& progress) {
                    LoadedScene loaded = importLevel(*library, path, name, roles, {}, progress);
                    return Document::Contents{std::move(loaded.scene),
                                              {},
                                              QFileInfo(path).completeBaseName(),
                                              library,
                                              std::move(loaded.problems)};
                },
                [this, path] {
                    emit opened(path);
                    openNext();
                });
        });
}

void Opener::updateFromLevel(const Level& offered, LayerRoles roles) {
    // A role that is given overrides what the user has set on single sprites, so only changed ones
    // are.
    for (const LevelLayer& layer : offered.layers)
        if (roles.value(layer.key) == layer.guess)
            roles.remove(layer.key);
    Document& document = workspace_.document;
    if (document.commit("Update from Level", [&](Scene& scene) {
            scene = importLevel(*document.library(), scene.import->file.path, offered.savedName,
                                roles, scene)
                        .scene;
        }))
        emit workspace_.noticed("Updated the scene from its level, and kept what you added.");
    openNext();
}

Vec2 Opener::freePlace(int width) const {
    Vec2 place = canvas_.middle();
    const PreparedScene& shown = workspace_.document.shown();
    for (int index = 0; index < shown.rasters().size(); ++index)
        if (const Box& box = shown.rasters()[index].box();
            !shown.scene().sprites[index].display.locked && box.contains(pixelAt(place)))
            place.x = box.right() + 8 + width / 2.0;
    return canvas_.view().visible().contains(pixelAt(place)) ? place : canvas_.middle();
}

void Opener::openArt(const QStringList& paths) {
    reading_.submit(
        [paths, library = workspace_.document.library()](const Progress& progress) {
            OpenedArt read;
            std::vector<ArtSource> sources;
            QSet<QString> sheets;
            for (const QString& path : paths)
                if (classifyFile(path) == FileKind::Hitboxes)
                    sheets << path;
                else
                    sources.emplace_back(FileArt{{path}});
            library->read(sources, progress);
            for (const QString& path : paths) {
                try {
                    read.sprites.push_back(
                        showingShapes(sheets.contains(path) ? spriteOfSheet(*library, path)
                                                            : spriteOfFrame(*library, {{path}}, {}),
                                      *library));
                } catch (const InputError& error) {
                    library->forget(path);
                    read.problems.push_back(error.problem());
                }
            }
            read.notice = seriesOffer(read.sprites);
            for (Sprite& sprite : read.sprites)
                if (looksLikeMap(sprite)) {
                    sprite.map.isModule = true;
                    sprite.collides = false;
                    read.notice = "A large opaque picture is a map's backdrop. Press U to turn "
                                  "parts of it into obstacles.";
                }
            return read;
        },
        [this](const OpenedArt& read) {
            const bool wasEmpty = workspace_.document.prepared().bounds().empty();
            const Scene part = laidOut(read.sprites);
            const auto testShapes = [&](Scene& scene, const QStringList&) {
                if (wasEmpty && std::ranges::any_of(part.sprites, hasPreciseMask))
                    scene.settings.engine = Engine::GameMaker;
                else if (wasEmpty && std::ranges::any_of(part.sprites, isTestedByShapes))
                    scene.settings.test = PairTest::Hitboxes;
            };
            if (!part.sprites.empty() && place(workspace_, "Add Sprites", part,
                                               wasEmpty ? std::nullopt
                                                        : std::optional(at_.value_or(freePlace(
                                                              PreparedScene(part).bounds().width))),
                                               testShapes)) {
                const Box added = PreparedScene(part).bounds();
                // Shapes are judged from close by; other art needs room for what it will meet.
                const double closest = !wasEmpty                                             ? 24
                                       : std::ranges::any_of(part.sprites, isTestedByShapes) ? 16
                                                                                             : 3;
                if (const Box visible = canvas_.view().visible();
                    wasEmpty || added.width > visible.width || added.height > visible.height)
                    canvas_.fitScene(closest);
                // With all of them selected, the first drag would move them as one, and the point
                // is to bring them together.
                if (part.sprites.size() > 1)
                    workspace_.selection.select({});
                // A scene that does not test shapes shows them only in their editor.
                else if (isTestedByShapes(part.sprites[0]) && !part.sprites[0].hitboxes &&
                         workspace_.document.scene().settings.test != PairTest::Hitboxes)
                    workspace_.openStudy(hitboxEditor);
                canvas_.setFocus();
                if (!read.notice.isEmpty())
                    emit workspace_.noticed(read.notice);
            }
            for (const Problem& problem : read.problems)
                emit workspace_.problemFound(problem);
            openNext();
        });
}

} // namespace hitscope::gui
