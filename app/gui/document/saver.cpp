#include "document/saver.h"

#include "document/example_art.h"
#include "document/sheets.h"

#include <hitscope/base/error_context.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/studies/record/recorded_scene.h>

#include <QFileInfo>

namespace hitscope::gui {

Saver::Saver(Workspace& workspace, QObject* laneOwner)
    : workspace_(workspace), saving_(JobLane::Running::Finishes, laneOwner) {
    QObject::connect(&saving_, &JobLane::failed, &workspace, &Workspace::problemFound);
}

bool Saver::finish() {
    return saving_.finish(QEventLoop::ExcludeUserInputEvents);
}

void Saver::saveDocument(const QString& path, const std::vector<HitboxSheetPtr>& sheets,
                         std::function<void(const QString&)> done) {
    Document& document = workspace_.document;
    const std::shared_ptr<ArtLibrary> library = document.library();
    const QString absolutePath = QFileInfo(path).absoluteFilePath();
    const Scene earlier = absolutePath == document.path() ? document.sceneInFile() : Scene();
    const auto written = std::make_shared<Scene>();
    const auto writeFiles = [scene = document.scene(), earlier, written, path, sheets, library] {
        // They come first, so that no saved scene names a file that is not there.
        Problems problems = saveSheets(sheets, *library);
        *written = withExampleArtCopied(scene, path);
        append(problems, saveEditedScene(*written, path, earlier));
        return problems;
    };
    const auto markSaved = [&document, written, absolutePath, state = document.history().serial(),
                            library, done = std::move(done)](const FileStamp& stamp,
                                                             const Problems& problems) {
        // Each scene that is opened has a library of its own.
        if (library == document.library())
            document.markSaved(absolutePath, stamp, *written,
                               hasError(problems) ? std::nullopt : std::optional(state));
        done(absolutePath);
    };
    write(path, writeFiles, markSaved);
}

void Saver::saveSheetsAlone(const std::vector<HitboxSheetPtr>& sheets, std::function<void()> done) {
    // Undoing to the state that was last saved no longer leads to what is in the files.
    History& history = workspace_.document.history();
    if (!history.isClean())
        history.setClean({});
    const auto writeFiles = [sheets, library = workspace_.document.library()] {
        Problems problems = saveSheets(sheets, *library);
        const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
        if (error != problems.end())
            throw InputError(*error);
        return problems;
    };
    write(sheets.front()->file.path, writeFiles,
          [done = std::move(done)](const FileStamp&, const Problems&) { done(); });
}

void Saver::saveCopy(const Scene& scene, const QString& path, std::function<void()> done) {
    write(
        path,
        [scene, path] {
            return exportScene(withExampleArtCopied(withRecordedArtEmbedded(scene), path), path);
        },
        [done = std::move(done)](const FileStamp&, const Problems&) { done(); });
}

void Saver::saveSelfContainedCopy(const Scene& scene, const QString& path) {
    write(
        path, [scene, path] { return exportScene(selfContained(scene), path); },
        [](const FileStamp&, const Problems&) {});
}

void Saver::write(const QString& path, std::function<Problems()> work,
                  std::function<void(const FileStamp&, const Problems&)> done) {
    finish();
    const QString name = QFileInfo(path).fileName();
    emit workspace_.noticed("Saving " + name + "…");
    saving_.submit(
        [path, work = std::move(work)](const Progress&) {
            const Problems problems = withFileInErrors(path, work);
            return std::pair(FileStamp::of(path), problems);
        },
        [this, name, done = std::move(done)](const std::pair<FileStamp, Problems>& written) {
            // A backup needs no action, so it is a notice and no entry among the problems.
            QString notice = "Saved " + name + '.';
            for (const Problem& problem : written.second) {
                if (problem.severity == Severity::Error)
                    emit workspace_.problemFound(problem);
                else
                    notice += ' ' + QFileInfo(problem.file).fileName() + ": " + problem.cause + '.';
            }
            emit workspace_.noticed(notice);
            done(written.first, written.second);
        });
}

} // namespace hitscope::gui
