#include "opener.h"

#include "canvas/canvas.h"
#include "dialogs/import_dialog.h"
#include "document/art_opening.h"
#include "document/example_art.h"
#include "document/placing.h"
#include "document/scene_opening.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/io/files.h>
#include <hitscope/studies/audit/fault_scene.h>
#include <hitscope/studies/audit/levels/level_picture.h>

#include <QDir>
#include <QFileInfo>

namespace hitscope::gui {

Opener::Opener(QWidget* window, Workspace& workspace, Canvas& canvas,
               std::function<bool()> mayDiscard)
    : window_(window), workspace_(workspace), canvas_(canvas), mayDiscard_(std::move(mayDiscard)) {
    connect(&reading_, &JobLane::failed, &workspace, &Workspace::problemFound);
    connect(&workspace.document, &Document::replaced, this, [this] { faultScene_.reset(); });
    connect(&workspace, &Workspace::openRequested, this,
            [this](const QStringList& paths) { open(paths); });
}

void Opener::open(const QStringList& paths, std::optional<Vec2> at) {
    artReplacesScene_ = false;
    dropPosition_ = at;
    start(paths);
}

void Opener::openAsNewScene(const QStringList& paths) {
    artReplacesScene_ = true;
    dropPosition_.reset();
    start(paths);
}

void Opener::start(const QStringList& paths) {
    reading_.cancel();
    pendingPaths_.clear();
    QStringList folders;
    const bool isAuditing = workspace_.view().kind == WorkspaceKind::Audit;
    for (const QString& path : paths)
        if (const QFileInfo file(path); file.isDir() && (isAuditing || !isGodotProject(path)))
            folders << QDir(path).absolutePath();
        else
            pendingPaths_ << file.absoluteFilePath();
    if (!folders.isEmpty())
        emit auditRequested(folders);
    openNext();
}

// A scene or level comes first, since it replaces the scene; then art, which joins it; then a
// trace, which needs both.
void Opener::openNext() {
    QStringList scenes;
    QSet<QString> levels;
    QStringList art;
    QStringList traces;
    for (const QString& path : std::exchange(pendingPaths_, {})) {
        const FileKind kind =
            isGodotProject(path) || isGodotLevel(path) ? FileKind::Level : classifyFile(path);
        if (kind == FileKind::Level)
            levels << path;
        if (kind == FileKind::Scene || kind == FileKind::Level)
            scenes << path;
        else if (kind == FileKind::Trace || kind == FileKind::GameLog)
            traces << path;
        else
            art << path;
    }
    if (!scenes.isEmpty()) {
        pendingPaths_ = art + traces;
        artReplacesScene_ = false;
        const QString path = scenes.takeFirst();
        const auto reportOthers = [this, scenes] {
            for (const QString& other : scenes)
                emit workspace_.problemFound(
                    {Severity::Warning,
                     other,
                     {},
                     "it was not opened, because a window holds one scene"});
        };
        if (levels.contains(path)) {
            reportOthers();
            if (isGodotProject(path))
                return openProject(path);
            const Scene& open = workspace_.document.scene();
            if (wasImportedFrom(open, path))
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
        pendingPaths_ = traces;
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
    reading_.submit(
        std::move(read), [this, then = std::move(then),
                          confirmed = workspace_.document.snapshot()](Document::Contents contents) {
            // The user may have gone on editing while a large file was read.
            const bool isEdited = !workspace_.document.snapshot().hasSameContent(confirmed);
            if (isEdited && !mayDiscard_())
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
                 trace = workspace_.traceFile, before = workspace_.view()] {
                    if (!trace.isEmpty())
                        emit traceRequested(trace);
                    canvas_.showView(view);
                    workspace_.selection.select(selected);
                    workspace_.openStudy(before.study);
                    workspace_.setKind(before.kind);
                    emit workspace_.noticed(workspace_.document.title() +
                                            " changed on disk and was reloaded.");
                },
                false);
}

void Opener::openExample(const QString& name, const QString& panel) {
    const QString path = ":/examples/" + name;
    replaceWith(
        [path](const Progress& progress) { return readExampleScene(path + ".hitscope", progress); },
        [this, path, panel] {
            emit workspace_.panelRequested(panel);
            if (QFileInfo::exists(path + ".csv"))
                emit traceRequested(path + ".csv");
        });
}

void Opener::openFaultScene(const ArtFinding& finding, const AuditSettings& settings) {
    // Moving a sprite or a slider in a fault scene is not work worth a prompt to save.
    const bool isDisposable = faultScene_ && workspace_.document.path().isEmpty() &&
                              isOnlyMoved(workspace_.document, *faultScene_);
    if (finding.isInLevel) {
        const Scene& open = workspace_.document.scene();
        if (wasImportedFrom(open, finding.file) && open.import->level == finding.frame)
            return showPlaceInLevel(finding);
        return replaceWith(
            [path = QFileInfo(finding.file).absoluteFilePath(),
             name = finding.frame](const Progress& progress) {
                return readLevelScene(std::make_shared<ArtLibrary>(), path, name, {}, progress);
            },
            [this, finding] { showPlaceInLevel(finding); }, !isDisposable);
    }
    replaceWith(
        [scene = makeFaultScene(finding, settings),
         title = QFileInfo(finding.file).completeBaseName() + '-' + finding.fault.kindWord()](
            const Progress& progress) { return readUntitledScene(scene, title, progress); },
        [this] {
            faultScene_ = workspace_.document.scene();
            workspace_.selection.select({faultScene_->sprites[faultScene_->sprites.size() - 1].id});
            canvas_.fitScene(12);
        },
        !isDisposable);
}

void Opener::showPlaceInLevel(const ArtFinding& finding) {
    const Box place = *finding.fault.at;
    workspace_.setKind(WorkspaceKind::Level);
    const QString subject = findFigure(finding.fault.figures, "subject")->text();
    workspace_.selection.select(workspace_.document.prepared().find(subject) ? QStringList(subject)
                                                                             : QStringList());
    workspace_.selection.pickPixel(place.centre());
    canvas_.fit(addSurroundings(place), 8);
    emit workspace_.noticed(finding.describe());
}

void Opener::openLevel(const QString& path, const QString& name,
                       const std::shared_ptr<ArtLibrary>& library,
                       const std::function<void()>& then) {
    const auto readLevel = [=](const Progress& progress) {
        return library->level(path, name, progress);
    };
    auto importReadLevel = [this, path, name, library,
                            then](const std::shared_ptr<const Level>& level) {
        const Scene& open = workspace_.document.scene();
        const Level offered = withChosenRoles(*level, open, path);
        ImportDialog dialog(window_, path, offered);
        // An engine's level says what collides, so there is nothing to ask until it is opened
        // again.
        const bool asks = !skipsDialogs_ && (!level->engine || wasImportedFrom(open, path));
        const int answer = asks ? dialog.exec() : QDialog::Accepted;
        if (answer == ImportDialog::OtherLevel)
            openLevel(path, dialog.levelName(), library);
        if (answer != QDialog::Accepted)
            return;
        if (wasImportedFrom(open, path) && open.import->level == level->savedName) {
            updateFromLevel(workspace_, offered, dialog.roles());
            openNext();
            return;
        }
        replaceWith(
            [=, roles = level->engine ? LayerRoles() : dialog.roles()](const Progress& progress) {
                return readLevelScene(library, path, name, roles, progress);
            },
            [this, path, then] {
                if (then)
                    then();
                else
                    emit opened(path);
                openNext();
            });
    };
    reading_.submit(readLevel, std::move(importReadLevel));
}

void Opener::openProject(const QString& path) {
    reading_.submit([path](const Progress& progress) { return listGodotProject(path, progress); },
                    [this](const GodotProjectListing& project) {
                        for (const Problem& warning : project.warnings)
                            emit workspace_.problemFound(warning);
                        const QString level = project.firstLevel();
                        const auto showProject = [this, project] {
                            emit projectOpened(project);
                            emit opened(project.folder + "/project.godot");
                        };
                        if (level.isEmpty())
                            emit workspace_.noticed(
                                "None of the project's scenes has tiles or several bodies.");
                        if (level.isEmpty() || wasImportedFrom(workspace_.document.scene(), level))
                            showProject();
                        else
                            openLevel(level, {}, std::make_shared<ArtLibrary>(), showProject);
                    });
}

void Opener::openGodotExample() {
    if (QString folder;
        workspace_.attempt([&] { folder = copyExampleFolder("godot", "Godot example"); }))
        open({folder});
}

void Opener::openWalkExample() {
    QString folder;
    if (!workspace_.attempt([&] { folder = copyExampleFolder("walk", "Walk example"); }))
        return;
    replaceWith([path = folder + "/cavern.hitscope"](
                    const Progress& progress) { return readSceneFile(path, progress); },
                [this] { emit workspace_.panelRequested("walk"); });
}

void Opener::openArt(const QStringList& paths) {
    const auto library =
        artReplacesScene_ ? std::make_shared<ArtLibrary>() : workspace_.document.library();
    reading_.submit(
        [paths, library](const Progress& progress) {
            return readArtFiles(*library, paths, progress);
        },
        [this, paths, library](const OpenedArt& art) {
            // Only art that could be read replaces the scene.
            if (artReplacesScene_ && !art.sprites.empty()) {
                if (!mayDiscard_())
                    return;
                workspace_.document.replace({.library = library});
                if (paths.size() == 1)
                    emit opened(paths.front());
            }
            if (!art.sprites.empty())
                addArt(art);
            for (const Problem& problem : art.problems)
                emit workspace_.problemFound(problem);
            openNext();
        });
}

void Opener::addArt(const OpenedArt& art) {
    const Document& document = workspace_.document;
    const bool wasEmpty = document.prepared().bounds().empty();
    const Scene part = layOutSprites(art.sprites);
    Box added;
    Vec2 centre;
    if (!wasEmpty) {
        added = PreparedScene(part).bounds();
        const Vec2 freePlace = findFreePlace(document.shown(), canvas_.middle(),
                                             canvas_.view().visible(), added.width);
        centre = dropPosition_.value_or(freePlace);
    }
    if (!addOpenedArt(workspace_, part, centre))
        return;

    workspace_.leaveAudit();
    const Box visible = canvas_.view().visible();
    if (wasEmpty) {
        workspace_.setKind(chooseWorkspaceKind(document.scene()));
        // Shapes are judged from close by; other art needs room for what it will meet.
        const bool hasShapes = std::ranges::any_of(part.sprites, isTestedByShapes);
        canvas_.fitScene(hasShapes ? 16 : 3);
    } else if (added.width > visible.width || added.height > visible.height) {
        canvas_.fitScene(24);
    }
    presentOpenedArt(workspace_, part);
    canvas_.setFocus();
    if (!art.notice.isEmpty())
        emit workspace_.noticed(art.notice);
}

} // namespace hitscope::gui
