#include "file_commands.h"

#include "dialogs/file_prompts.h"
#include "document/scene_properties.h"
#include "document/sheets.h"
#include "shell/map_exporting.h"
#include "shell/open_menus.h"
#include "widgets/banner.h"
#include "widgets/parts.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/report/writers.h>
#include <hitscope/studies/gaps/gaps_study.h>

#include <QDir>
#include <QInputDialog>
#include <QMenu>
#include <QMessageBox>

namespace hitscope::gui {
namespace {

int askUser(QWidget* window, const QString& text, QMessageBox::StandardButtons buttons) {
    QMessageBox question(QMessageBox::Warning, "Hitscope", {}, buttons, window);
    question.setTextFormat(Qt::PlainText);
    question.setText(text);
    return question.exec();
}

bool mayReplaceChanges(QWidget* window, const QString& name) {
    return askUser(window, name + " was changed by another program. Saving replaces those changes.",
                   QMessageBox::Save | QMessageBox::Cancel) == QMessageBox::Save;
}

QString askScenePath(QWidget* window, const QString& title, const QString& suggestion) {
    return askFileToWrite(window, title, suggestion, {{"Hitscope scene", "hitscope"}});
}

} // namespace

FileCommands::FileCommands(QWidget* window, Workspace& workspace, Canvas& canvas, Banner& banner)
    : window_(window), workspace_(workspace), document_(workspace.document), banner_(banner),
      opener_(window, workspace, canvas, [this] { return mayDiscard(); }), watcher_(document_),
      recovery_(document_), saver_(workspace, window) {
    connect(&opener_, &Opener::opened, this, rememberRecentFile);
    connect(&watcher_, &FileWatcher::sceneFileChanged, this, &FileCommands::sceneFileChanged);
    connect(&watcher_, &FileWatcher::sceneFileGone, this, &FileCommands::sceneFileGone);
    for (const auto settled : {&Document::saved, &Document::replaced})
        connect(&document_, settled, this, [this] {
            for (const char* choice : {"saveAgain", "loadTheirs", "loadTheirShapes"})
                banner_.withdraw(choice);
        });
    connect(&document_, &Document::replaced, this, [this] { banner_.withdraw("linkMask"); });
    connect(&watcher_, &FileWatcher::sheetConflicts, this, &FileCommands::sheetConflicts);
    connect(&watcher_, &FileWatcher::reloaded, &workspace, &Workspace::noticed);
    connect(&watcher_, &FileWatcher::problemFound, &workspace, &Workspace::problemFound);
    connect(&watcher_, &FileWatcher::fileRenewed, &workspace, &Workspace::problemsOutdated);
    connect(&recovery_, &Recovery::failed, &workspace, &Workspace::problemFound);
}

void FileCommands::fill(QMenu* menu, QAction* exportHitboxes) {
    const auto add = [&](const ActionSpec& spec, std::function<void()> run) {
        menu->addAction(makeAction(window_, spec, std::move(run)));
    };
    add({"new", "&New", {}, {{"Ctrl+N"}}}, [this] {
        opener_.replaceWith([](const Progress&) { return Document::Contents(); },
                            [this] { emit newSceneStarted(); });
    });
    add({"open",
         "&Open…",
         "open",
         {{"Ctrl+O"}},
         "A scene, art, a level, a map, a project or a recording"},
        [this] { chooseFiles(); });
    add({"import", "&Import…", {}, {{"Ctrl+I"}}, "Add images, atlases or characters to this scene"},
        [this] { importArt(); });
    add({"auditFolder",
         "Audit a &Folder…",
         {},
         {{"Ctrl+Shift+O"}},
         "Find collision problems in a game's levels and art"},
        [this] {
            if (const QString folder = askFolderToAudit(window_); !folder.isEmpty())
                opener_.open({folder});
        });
    add({"record",
         "Record a &Game…",
         {},
         {},
         "Run a pygame script or a Godot project, and test every tick of it"},
        [this] { recordGame(); });
    fillRecentMenu(menu->addMenu("Open &Recent"), opener_);
    fillExamplesMenu(menu->addMenu("E&xamples"), window_, opener_);
    menu->addSeparator();
    add({"save", "&Save", "save", {{"Ctrl+S"}}}, [this] { save(); });
    add({"saveAs", "Save &As…", {}, {{"Ctrl+Shift+S"}}}, [this] { saveAs(); });
    add({"saveHitboxes",
         "Save &Hitboxes",
         {},
         {{"Ctrl+Alt+S"}},
         "The .hitboxes files alone, without the scene"},
        [this] { saveSheetsAlone(); });
    add({"saveSelfContained",
         "Save Self-&Contained Copy…",
         {},
         {},
         "One file with embedded images, to attach to a bug report"},
        [this] { saveSelfContained(); });
    menu->addSeparator();
    add({"export",
         "&Export Report…",
         "export",
         {{"Ctrl+E"}},
         "As HTML, JSON, CSV, JUnit XML or an annotated PNG"},
        [this] { exportReport(); });
    add({"reportNotes", "Re&port Notes…", {}, {}, "They are saved with the scene"},
        [this] { editReportNotes(); });
    menu->addMenu(makeMapExportMenu(window_, workspace_));
    menu->addAction(exportHitboxes);
    menu->addSeparator();
    add({"quit", "&Quit", {}, {{"Ctrl+Q"}}}, [this] { window_->close(); });
}

void FileCommands::recordGame() {
    if (const std::optional<RecordRequest> request = askGameToRecord(window_))
        opener_.replaceWith([](const Progress&) { return Document::Contents(); },
                            [this, request] { emit recordRequested(*request); });
}

void FileCommands::chooseFiles() {
    const QStringList paths = askFilesToOpen(
        window_, "Open",
        QString("All supported files (*.hitscope *.hitboxes project.godot *.tres %1 "
                "%2 %3);;Scenes (*.hitscope);;Images and atlases (%1);;Levels "
                "(%2);;Godot (project.godot *.tscn *.tres);;Recordings (%3)")
            .arg(makeFilePatterns(FileKind::Art), makeFilePatterns(FileKind::Level),
                 makeFilePatterns(FileKind::Trace) + ' ' + makeFilePatterns(FileKind::GameLog)),
        true);
    if (!paths.isEmpty())
        opener_.openAsNewScene(paths);
}

void FileCommands::importArt() {
    const QStringList paths = askFilesToOpen(window_, "Import",
                                             QString("Images, atlases and hitboxes (*.hitboxes %1)")
                                                 .arg(makeFilePatterns(FileKind::Art)),
                                             true);
    if (!paths.isEmpty())
        opener_.open(paths);
}

QString FileCommands::suggestedName(const QString& ending) const {
    const QString stem =
        toPortableFileName(QFileInfo(document_.title()).completeBaseName() + ending);
    return document_.path().isEmpty() ? stem : QFileInfo(document_.path()).dir().filePath(stem);
}

bool FileCommands::mayDiscard() {
    commitFocusedField(window_);
    if (!saver_.finish())
        return false;
    const bool gone = watcher_.sceneFileIsGone();
    if (!document_.isModified() && !gone)
        return true;
    const bool isImportedOnly = document_.scene().import && document_.path().isEmpty();
    const int answer = askUser(
        window_,
        gone ? document_.title() + " is no longer on the disk. Save it again?"
             : "Save the changes to " + document_.title() +
                   (isImportedOnly ? " as a Hitscope scene? The level's own file is not changed."
                                   : "?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Save)
        return save() && saver_.finish() && !document_.isModified();
    return answer == QMessageBox::Discard;
}

bool FileCommands::save() {
    commitFocusedField(window_);
    // A save that is under way may be about to give the scene its path, or change its file.
    saver_.finish();
    if (document_.path().isEmpty())
        return saveAs();
    if (watcher_.sceneFileDiffers() && !mayReplaceChanges(window_, document_.title()))
        return false;
    return saveTo(document_.path());
}

bool FileCommands::saveAs() {
    const QString path = askScenePath(window_, "Save Scene", suggestedName());
    return !path.isEmpty() && saveTo(path);
}

std::optional<std::vector<HitboxSheetPtr>> FileCommands::sheetsToSave() {
    saver_.finish();
    std::vector<HitboxSheetPtr> sheets =
        findUnsavedSheets(document_.openSheets(), *document_.library());
    for (const HitboxSheetPtr& sheet : sheets)
        if (document_.library()->sheets().isChangedOnDisk(sheet->file.path) &&
            !mayReplaceChanges(window_, QFileInfo(sheet->file.path).fileName()))
            return std::nullopt;
    return sheets;
}

void FileCommands::saveSheetsAlone() {
    commitFocusedField(window_);
    const auto sheets = sheetsToSave();
    if (sheets && sheets->empty())
        emit workspace_.noticed("No .hitboxes file has unsaved shapes. Shapes of embedded art are "
                                "saved with the scene.");
    else if (sheets)
        saver_.saveSheetsAlone(*sheets, [this] { banner_.withdraw("loadTheirShapes"); });
}

void FileCommands::sheetConflicts(const QString& path) {
    banner_.ask(
        QFileInfo(path).fileName() +
            " was changed by another program, and you have unsaved shapes in it.",
        {{"keepMyShapes", "Keep My Changes", [] {}},
         {"loadTheirShapes", "Reload from Disk", [this, path] { watcher_.reloadSheet(path); }}});
}

bool FileCommands::saveTo(const QString& path) {
    const auto sheets = sheetsToSave();
    if (!sheets)
        return false;
    saver_.saveDocument(path, *sheets, rememberRecentFile);
    return true;
}

void FileCommands::saveSelfContained() {
    commitFocusedField(window_);
    const Scene scene = document_.shownWithoutPreviews().scene();
    const QString path =
        askScenePath(window_, "Save Self-Contained Copy", suggestedName("-self-contained"));
    if (!path.isEmpty())
        saver_.saveSelfContainedCopy(scene, path);
}

void FileCommands::saveAndOpen(const Scene& scene, const QString& suffix) {
    const QString path = askScenePath(window_, "Save Tick as Scene", suggestedName(suffix));
    const auto open = [this, path] {
        // Queued, because opening waits for the save job that calls this.
        QMetaObject::invokeMethod(
            this, [this, path] { opener_.open({path}); }, Qt::QueuedConnection);
    };
    if (!path.isEmpty())
        saver_.saveCopy(scene, path, open);
}

void FileCommands::editReportNotes() {
    bool accepted = false;
    const QString text = QInputDialog::getMultiLineText(window_, "Report Notes",
                                                        "These appear at the top of the report.",
                                                        document_.scene().reportNotes, &accepted);
    if (accepted)
        setReportNotes(document_, text);
}

void FileCommands::exportReport() {
    commitFocusedField(window_);
    // A trace may go on playing behind the dialog.
    const PreparedScene scene = document_.shownWithoutPreviews();
    const auto studies = workspace_.studies;
    const QString path = askFileToWrite(window_, "Export Report", suggestedName("-report"),
                                        {{"Web page", "html"},
                                         {"JSON", "json"},
                                         {"CSV", "csv"},
                                         {"Annotated image", "png"},
                                         {"JUnit XML", "xml"},
                                         {"Text", "txt"}});
    if (path.isEmpty())
        return;
    // The scene is tested again here, so that a report never holds answers that were out of date.
    workspace_.write(
        path,
        [path, scene, name = document_.title(), studies,
         options = workspace_.leakOptions](const Progress& progress) {
            SceneReport report{name, findAll(scene, progress)};
            const ReportFormat format = reportFormatOf(path).value_or(ReportFormat::Html);
            if (studies.contains(gapsStudyId))
                report.leaks = reportLeaks(report.findings, readLeakOptions(options), progress);
            else if (format == ReportFormat::Html || format == ReportFormat::Png)
                report.leaks =
                    reportLeaksIfMap(report.findings, readLeakOptions(options), progress);
            for (const auto& [id, section] : studies)
                if (format == ReportFormat::Html && id != gapsStudyId)
                    report.studies.push_back(section());
            const auto writer = makeReportWriter(format, {});
            writer->add(makeReportPart(report), progress);
            return writer->finish();
        },
        unreadInputs(scene.scene()).size > 0 ? ", which says what could not be read" : "");
}

void FileCommands::sceneFileGone(bool gone) {
    if (!gone)
        return banner_.withdraw("saveAgain");
    banner_.ask(document_.title() + " was deleted or moved by another program. Until you save, it "
                                    "exists only in this window.",
                {{"saveAgain", "Save", [this] { save(); }},
                 {"saveElsewhere", "Save As…", [this] { saveAs(); }},
                 {"saveLater", "Later", [] {}}});
}

void FileCommands::sceneFileChanged() {
    if (opener_.lane().busy()) {
        QTimer::singleShot(300, this, [this] {
            if (watcher_.sceneFileDiffers())
                sceneFileChanged();
        });
        return;
    }
    const auto reload = [this, path = document_.path()] {
        if (path == document_.path())
            opener_.reload();
    };
    if (!document_.isModified()) {
        reload();
        return;
    }
    banner_.ask(document_.title() + " was changed by another program, and you have unsaved edits.",
                {{"keepMine", "Keep My Changes", [] {}},
                 {"saveMineAs", "Save As…", [this] { saveAs(); }},
                 {"loadTheirs", "Reload from Disk", reload}});
}

void FileCommands::offerRecovery() {
    const QStringList copies = Recovery::findOrphanedCopies();
    if (copies.isEmpty())
        return;
    const QString& copy = copies.front();
    const auto recover = [this, copy] {
        opener_.replaceWith(
            [copy](const Progress& progress) { return Recovery::read(copy, progress); },
            [this, copy] { recovery_.adopt(copy); });
    };
    const auto discard = [this, copy] {
        if (QFile::remove(copy))
            offerRecovery();
    };
    banner_.ask("Hitscope did not close properly. It kept your unsaved work on " +
                    Recovery::readSceneTitle(copy) + '.',
                {{"recover", "Recover", recover},
                 {"discardRecovery", "Discard", discard},
                 {"recoverLater", "Later", [] {}}});
}

} // namespace hitscope::gui
