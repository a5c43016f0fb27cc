#include "main_window.h"

#include "canvas/canvas.h"
#include "document/clipboard.h"
#include "document/placing.h"
#include "document/shape_edits.h"
#include "panels/art_panel.h"
#include "panels/audit_panel.h"
#include "panels/findings_panel.h"
#include "panels/frames_panel.h"
#include "panels/hitbox_bar.h"
#include "panels/hitbox_panel.h"
#include "panels/obstacle_panel.h"
#include "panels/pixel_panel.h"
#include "panels/problems_panel.h"
#include "panels/project_panel.h"
#include "panels/properties_panel.h"
#include "panels/scene_panel.h"
#include "panels/settings_box.h"
#include "panels/verdict_panel.h"
#include "shell/art_commands.h"
#include "shell/central_area.h"
#include "shell/context_menu.h"
#include "shell/edit_commands.h"
#include "shell/export_reminder.h"
#include "shell/field_key_filter.h"
#include "shell/file_commands.h"
#include "shell/help_commands.h"
#include "shell/start_page.h"
#include "shell/status_line.h"
#include "shell/tool_box.h"
#include "shell/view_commands.h"
#include "shell/workspace_switch.h"
#include "studies/replay_panel.h"
#include "studies/study_panel.h"
#include "widgets/banner.h"
#include "widgets/drawer.h"
#include "widgets/job_bar.h"
#include "widgets/theme.h"

#include <hitscope/base/phrases.h>

#include <QAbstractItemView>
#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

namespace hitscope::gui {

namespace {

/// Stored with the layout, so that one saved by a window with other docks is ignored.
constexpr int layoutVersion = 2;

} // namespace

MainWindow::MainWindow() : canvas_(new Canvas(workspace_)) {
    auto* banner = new Banner;
    auto* legend = named(new QToolBar, "legend", "Legend and overlay switches");
    centralArea_ = new CentralArea(workspace_, *canvas_, *banner, *legend);
    drawer_ = new Drawer(centralArea_);
    auto* toolBar = named(new QToolBar, "tools", "Tools");
    toolBar->setOrientation(Qt::Vertical);
    toolBar->setIconSize({20, 20});
    toolBar->layout()->setContentsMargins({});
    toolBar->setFixedWidth(28);
    setCentralWidget(new QWidget);
    centralWidget()->setLayout(row({toolBar, drawer_}));
    centralWidget()->layout()->setSpacing(0);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);

    files_ = std::make_unique<FileCommands>(this, workspace_, *canvas_, *banner);
    edits_ = std::make_unique<EditCommands>(this, workspace_, *canvas_);
    art_ = std::make_unique<ArtCommands>(this, workspace_, opener().lane(), *banner);
    tools_ = std::make_unique<ToolBox>(this, workspace_, *canvas_);
    views_ = std::make_unique<ViewCommands>(this, workspace_, *canvas_);
    workspaces_ = std::make_unique<WorkspaceSwitch>(this, workspace_, *drawer_);
    addStatusBar();

    files_->fill(menuBar()->addMenu("&File"), art_->exportHitboxesAction());
    edits_->fillEditMenu(menuBar()->addMenu("&Edit"));
    QMenu* objects = menuBar()->addMenu("&Object");
    art_->fill(objects);
    objects->addSeparator();
    edits_->fillSpriteMenu(objects);
    QToolBar* bar = named(addToolBar("Tool Bar"), "toolBar", "Tool bar");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    for (const char* id : {"open", "save", "export", "undo", "redo"})
        bar->addAction(findChild<QAction*>(id));
    bar->addSeparator();
    QMenu* tools = menuBar()->addMenu("&Tools");
    QMenu* view = menuBar()->addMenu("&View");
    workspaces_->fill(view->addMenu("&Workspace"), bar);
    view->addSeparator();
    bar->addSeparator();
    tools_->fill(tools, toolBar, bar);
    views_->fill(view, bar, legend);
    QMenu* hitboxes = findChild<QMenu*>("hitboxMenu");
    hitboxes->insertAction(hitboxes->actions().front(), findChild<QAction*>("hitboxTool"));
    QMenu* studies = menuBar()->addMenu("St&udies");
    QMenu* panels = menuBar()->addMenu("&Panels");
    addSidePanels(panels);
    addLists(panels);
    addStudies(studies);
    addPages();
    verdict_->addStudy(new HitboxPanel(workspace_));
    verdict_->addStudy(new ObstaclePanel(workspace_));
    centralArea_->addBar(makeHitboxBar(workspace_));
    panels->addSeparator();
    panels->addAction(
        makeAction(this, {"resetLayout", "Reset &Layout"}, [this] { resetLayout(); }));
    fillHelpMenu(*this, menuBar()->addMenu("&Help"));
    bar->addSeparator();
    bar->addAction(findChild<QAction*>("searchCommands"));

    const auto showTitle = [this] {
        setWindowTitle(workspace_.document.title().replace("[*]", "[*][*]") + "[*] — Hitscope");
        setWindowModified(workspace_.document.isModified());
    };
    showTitle();
    connect(&workspace_.document, &Document::statusChanged, this, showTitle);
    connect(tools_.get(), &ToolBox::canvasWanted, centralArea_, &CentralArea::uncoverCanvas);
    connect(drawer_, &Drawer::focusReleased, centralArea_, &CentralArea::focusVisibleView);
    new FieldKeyFilter(*this, *centralArea_);
    connect(canvas_, &Canvas::menuRequested, this,
            [this](QPoint at) { showContextMenu(this, workspace_, *canvas_, at); });
    connect(&workspace_, &Workspace::panelRequested, this, &MainWindow::showPanel);
    connect(edits_.get(), &EditCommands::tickPinned, this,
            [this](const Scene& scene) { files_->saveAndOpen(scene, "-pinned"); });

    workspaces_->start();
    // The title bar needs room too.
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(4, 28)));
    restoreGeometry(QSettings().value("geometry").toByteArray());
    resetLayout();
    if (restoreState(QSettings().value("layout").toByteArray(), layoutVersion))
        drawer_->open(QSettings().value("listsOpen").toBool() ? "findings" : "");
}

// Widgets would otherwise outlive the workspace that they refer to, since Qt deletes children last.
MainWindow::~MainWindow() {
    hide();
    workspace_.layers.clear();
    qDeleteAll(findChildren<QDockWidget*>());
    delete statusBar();
    delete centralWidget();
}

Opener& MainWindow::opener() {
    return files_->opener();
}

void MainWindow::addStatusBar() {
    auto* status = new StatusLine(workspace_);
    status->insertPermanentWidget(1, new JobBar("opening", opener().lane()));
    status->insertPermanentWidget(1, new JobBar("exporting", workspace_.exporting));
    status->insertPermanentWidget(1, new JobBar("pasting", edits_->clipboard().lane()));
    status->insertPermanentWidget(1, new ExportReminder(workspace_));
    setStatusBar(status);
    connect(tools_.get(), &ToolBox::hintChanged, status, &StatusLine::showHint);
    connect(canvas_, &Canvas::hovered, status, &StatusLine::showPointer);
}

void MainWindow::addPages() {
    auto* start = new StartPage(this, opener());
    auto* audit = named(new AuditPanel(workspace_), "auditPanel", "Audit");
    centralArea_->addPages(start, audit);
    connect(files_.get(), &FileCommands::newSceneStarted, centralArea_,
            &CentralArea::showStartPage);
    connect(files_.get(), &FileCommands::recordRequested, centralArea_,
            &CentralArea::uncoverCanvas);
    connect(start, &StartPage::dismissed, centralArea_, &CentralArea::uncoverCanvas);
    connect(&opener(), &Opener::auditRequested, audit, &AuditPanel::open);
    connect(audit, &AuditPanel::faultExampleRequested, &opener(), &Opener::openFaultScene);
}

QDockWidget* MainWindow::addDock(const QString& id, const QString& title, QWidget* panel,
                                 Qt::DockWidgetArea area) {
    auto* dock = named(new QDockWidget(title, this), id + "Dock", title);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addSidePanels(QMenu* panels) {
    auto* scene = new ScenePanel(workspace_);
    auto* art = new ArtPanel(workspace_);
    verdict_ = new VerdictPanel(workspace_);
    // The settings keep to the foot of the panel, where no result above can move them.
    auto* results = new QWidget;
    results->setLayout(column({verdict_, new SettingsBox(workspace_)}));
    const std::array docks{addDock("scene", "Scene", scene, Qt::LeftDockWidgetArea),
                           addDock("art", "Art", art, Qt::LeftDockWidgetArea),
                           addDock("properties", "Properties",
                                   new PropertiesPanel(workspace_, art_->listPropertyActions()),
                                   Qt::LeftDockWidgetArea),
                           addDock("verdict", "Verdict", results, Qt::RightDockWidgetArea)};
    // The verdict panel shows its own headline, so its dock has no title bar.
    docks.back()->setTitleBarWidget(new QWidget);
    panels->addAction(makeAction(this, {"focusCanvas", "&Canvas", {}, {{"F6"}}},
                                 [this] { centralArea_->focusVisibleView(); }));
    for (int number = 1; const QDockWidget* dock : docks) {
        const QString id = dock->objectName().chopped(4);
        const QString keys = QString("Ctrl+%1").arg(number);
        ++number;
        panels->addAction(makeAction(this, {"show:" + id, dock->windowTitle(), {}, {{keys}}},
                                     [this, id] { focusPanel(id); }));
    }
    panels->addSeparator();

    connect(scene, &ScenePanel::menuRequested, this,
            [this](QPoint at) { showContextMenu(this, workspace_, *canvas_, at); });
    connect(edits_.get(), &EditCommands::renameRequested, scene, [this, scene] {
        showPanel("scene");
        scene->renameSelected();
    });
    connect(edits_.get(), &EditCommands::searchRequested, scene, [this, scene] {
        showPanel("scene");
        scene->focusSearch();
    });
    connect(art, &ArtPanel::attentionNeeded, this, [this] { showPanel("art"); });
    connect(art, &ArtPanel::placeRequested, this, [this](const Scene& part) {
        place(workspace_, "Add Sprite", part, canvas_->middle());
    });
    connect(verdict_, &VerdictPanel::pinRequested, edits_.get(), [this] { edits_->togglePin(); });
}

void MainWindow::addLists(QMenu* panels) {
    const auto add = [&](const QString& id, const QString& title, const QString& keys,
                         const QString& hint, QWidget* panel) {
        QAction* action = makeAction(this, {"show:" + id, title, {}, {{keys}}, hint},
                                     [this, id] { focusPanel(id); });
        drawer_->add(id, title, action->toolTip(), named(panel, id + "Panel", title));
        panels->addAction(action);
    };
    auto* problems = new ProblemsPanel(workspace_);
    auto* replay = new ReplayPanel(workspace_);
    add("findings", "Findings", "Ctrl+5", "Every pair, sight line and pin",
        new FindingsPanel(workspace_));
    add("frames", "Frames", "Ctrl+7", "Which frames of an animation touch",
        new FramesPanel(workspace_));
    drawer_->add("replay", "Replay", {}, named(replay, "replayPanel", "Replay"));
    drawer_->reserveTitle("findings", "Findings (00 missed)");
    auto* project = new ProjectPanel(workspace_);
    add("project", "Project", "Ctrl+J", "The levels and characters of a Godot project", project);
    connect(project, &ProjectPanel::projectShown, workspaces_.get(),
            &WorkspaceSwitch::offerProject);
    connect(&opener(), &Opener::projectOpened, project,
            [this, project](const GodotProjectListing& listing) {
                project->showProject(listing);
                workspace_.setKind(WorkspaceKind::Level);
                showPanel("project");
            });
    add("pixel", "Pixel", "Ctrl+6", "Why one pixel is or is not solid", new PixelPanel(workspace_));
    add("problems", "Problems", "Ctrl+8", "Files that could not be read or written, and warnings",
        problems);
    for (const char* id : {"pixel", "problems"})
        drawer_->setTabAlwaysShown(id, false);
    panels->addAction(makeAction(this, {"shutLists", "&Hide Bottom Panel", "down", {{"Ctrl+9"}}},
                                 [this] { drawer_->open({}); }));
    panels->addSeparator();
    panels->addAction(makeAction(this, {"jumpForward", "&Next Replay Event", "next", {{"N"}}},
                                 [replay] { replay->jump(1); }));
    panels->addAction(makeAction(this,
                                 {"jumpBack", "&Previous Replay Event", "previous", {{"Shift+N"}}},
                                 [replay] { replay->jump(-1); }));

    connect(&workspace_.analysis, &Analysis::answered, drawer_, [this] {
        const Findings& findings = *workspace_.analysis.answers().findings;
        drawer_->setTitle("findings", formatFindingsTabTitle(findings));
    });
    connect(problems, &ProblemsPanel::countChanged, drawer_, [this](int count) {
        drawer_->setTitle("problems",
                          count == 0 ? QString("Problems") : QString("Problems (%1)").arg(count));
        drawer_->setTabAlwaysShown("problems", count > 0);
    });
    connect(&opener(), &Opener::traceRequested, replay, &ReplayPanel::open);
    connect(replay, &ReplayPanel::recordRequested, files_.get(), &FileCommands::recordGame);
    connect(files_.get(), &FileCommands::recordRequested, replay, &ReplayPanel::record);
    connect(replay, &ReplayPanel::saveRequested, files_.get(), &FileCommands::saveAndOpen);
    connect(problems, &ProblemsPanel::attentionNeeded, this, [this] { showPanel("problems"); });
    connect(problems, &ProblemsPanel::locateRequested, art_.get(), &ArtCommands::locate);
    connect(&workspace_.selection, &Selection::pixelChanged, drawer_, [this] {
        drawer_->setTabAlwaysShown("pixel", workspace_.selection.pixel().has_value());
        if (workspace_.selection.pixel())
            showPanel("pixel");
        else if (drawer_->current() == "pixel")
            drawer_->open({});
    });
}

void MainWindow::addStudies(QMenu* menu) {
    for (const Study& study : allStudies()) {
        if (study.partOf) {
            auto* action = findChild<QAction*>("show:" + study.partOf->name());
            action->setShortcuts(action->shortcuts() << study.shortcut);
            continue;
        }
        StudyPanel* panel = makeStudyPanel(workspace_, study);
        addStudy(*panel);
        menu->addAction(makeAction(
            this, {"show:" + study.id.name(), study.title, {}, {{study.shortcut}}, study.summary},
            [this, panel] {
                if (panel->isOpen())
                    panel->openAgain();
                showPanel(panel->study().id.name());
            }));
    }
    menu->addSeparator();
    menu->addAction(makeAction(this, {"closeStudy", "&Close Study", "close"},
                               [this] { workspace_.openStudy({}); }));
}

void MainWindow::addStudy(StudyPanel& panel) {
    const StudyId study = panel.study().id;
    const QString id = study.name();
    verdict_->addStudy(&panel);
    centralArea_->add(panel);
    if (panel.list() != nullptr) {
        drawer_->add(id, panel.study().title, {}, panel.list());
        drawer_->setTabAlwaysShown(id, false);
    }
    connect(&workspace_, &Workspace::viewChanged, &panel,
            [this, study, id](const ViewOptions& before) {
                const bool isOpen = workspace_.view().isOpen(study);
                if (isOpen == before.isOpen(study))
                    return;
                centralArea_->focusVisibleView();
                if (drawer_->page(id) != nullptr)
                    drawer_->setTabAlwaysShown(id, isOpen);
                if (!isOpen && drawer_->current() == id)
                    drawer_->open({});
            });
}

void MainWindow::showPanel(const QString& id) {
    if (id == "replay")
        workspace_.setKind(WorkspaceKind::Replay);
    else if (id != "problems")
        workspace_.leaveAudit();
    const bool isStudy = verdict_->findChild<QWidget*>(id + "Panel") != nullptr;
    if (auto* dock = findChild<QDockWidget*>(isStudy ? "verdictDock" : id + "Dock")) {
        dock->show();
        dock->raise();
    }
    const bool wasOpen = workspace_.view().study == id;
    if (isStudy)
        workspace_.openStudy(id);
    if (id == hitboxEditor) {
        if (const Sprite* sprite = editedSprite(workspace_);
            !wasOpen && sprite != nullptr && sprite->loaded.hasFrames())
            drawer_->open("frames");
        return centralArea_->focusVisibleView();
    }
    // A study without a list closes the drawer, to give its picture all the room.
    if (drawer_->page(id) != nullptr)
        drawer_->open(id);
    else if (isStudy)
        drawer_->open({});
}

void MainWindow::focusPanel(const QString& id) {
    showPanel(id);
    const auto* dock = findChild<QDockWidget*>(id + "Dock");
    const QWidget* panel = dock != nullptr ? dock->widget() : drawer_->page(id);
    QList<QWidget*> widgets = panel->findChildren<QWidget*>();
    // A list, unlike a search field, lets the window's keys through.
    std::ranges::stable_partition(widgets, [](const QWidget* widget) {
        return qobject_cast<const QAbstractItemView*>(widget) != nullptr;
    });
    for (QWidget* widget : widgets)
        if (widget->isVisible() && widget->isEnabled() &&
            (widget->focusPolicy() & Qt::TabFocus) != 0) {
            widget->setFocus(Qt::ShortcutFocusReason);
            return;
        }
}

void MainWindow::resetLayout() {
    workspace_.leaveAudit();
    const auto dock = [this](const char* id, Qt::DockWidgetArea area) {
        auto* found = findChild<QDockWidget*>(QString(id) + "Dock");
        found->setFloating(false);
        removeDockWidget(found);
        addDockWidget(area, found);
        found->show();
        return found;
    };

    QDockWidget* scene = dock("scene", Qt::LeftDockWidgetArea);
    QDockWidget* properties = dock("properties", Qt::LeftDockWidgetArea);
    tabifyDockWidget(scene, dock("art", Qt::LeftDockWidgetArea));
    scene->raise();
    QDockWidget* verdict = dock("verdict", Qt::RightDockWidgetArea);
    const int spare = std::clamp(width() - 1280, 0, 480);
    resizeDocks({scene, verdict}, {std::max(200 + spare / 8, 212), 270 + spare / 6},
                Qt::Horizontal);
    resizeDocks({scene, properties}, {std::max(height() - 430, 200), 335}, Qt::Vertical);
    // Only in a tall window does the canvas keep half of the room with a list open.
    drawer_->open(height() >= 1050 ? "findings" : "");
}

void MainWindow::start(const QStringList& paths) {
    if (paths.isEmpty())
        opener().openExample("first-look", {});
    else
        opener().open(paths);
    canvas_->setFocus();
    files_->offerRecovery();
}

bool MainWindow::isSettled() const {
    return std::ranges::none_of(findChildren<JobLane*>(), &JobLane::busy) &&
           !files_->opener().lane().busy() && !workspace_.exporting.busy() &&
           !workspace_.analysis.busy() && canvas_->isUpToDate();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    // The window stays in use while an export ends, so the question comes after that.
    if (!workspace_.exporting.finish() || !files_->mayDiscard()) {
        event->ignore();
        return;
    }
    // The layout is saved with its docks.
    workspace_.leaveAudit();
    QSettings saved;
    saved.setValue("geometry", saveGeometry());
    saved.setValue("layout", saveState(layoutVersion));
    saved.setValue("listsOpen", drawer_->current() == "findings");
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!listLocalFiles(*event->mimeData()).isEmpty() || containsObjects(*event->mimeData())) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (workspace_.view().kind != WorkspaceKind::Audit)
        centralArea_->uncoverCanvas();
    const QPointF onCanvas = canvas_->viewport()->mapFrom(this, event->position());
    const Vec2 at = canvas_->view().rect().contains(onCanvas.toPoint())
                        ? canvas_->view().toWorld(onCanvas)
                        : canvas_->middle();
    // Opening may ask a question, and the program that is dropping must not wait for the answer.
    if (const QStringList paths = listLocalFiles(*event->mimeData()); !paths.isEmpty())
        QMetaObject::invokeMethod(
            this, [this, paths, at] { opener().open(paths, at); }, Qt::QueuedConnection);
    else
        edits_->clipboard().paste("Add Sprite", *event->mimeData(), at);
    event->setDropAction(Qt::CopyAction);
    event->accept();
    canvas_->setFocus();
}

} // namespace hitscope::gui
