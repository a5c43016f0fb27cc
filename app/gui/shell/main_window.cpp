#include "main_window.h"

#include "canvas/canvas.h"
#include "document/placing.h"
#include "panels/art_panel.h"
#include "panels/findings_panel.h"
#include "panels/frames_panel.h"
#include "panels/pixel_panel.h"
#include "panels/problems_panel.h"
#include "panels/properties_panel.h"
#include "panels/scene_panel.h"
#include "panels/verdict_panel.h"
#include "shell/art_commands.h"
#include "shell/edit_commands.h"
#include "shell/file_commands.h"
#include "shell/status_line.h"
#include "shell/tool_box.h"
#include "shell/view_commands.h"
#include "studies/replay_panel.h"
#include "studies/study_panel.h"
#include "widgets/banner.h"
#include "widgets/job_bar.h"
#include "widgets/theme.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QTabWidget>
#include <QToolBar>

#include <clocale>

namespace hitscope::gui {

void setUpApplication() {
    QApplication::setOrganizationName("Hitscope");
    QApplication::setApplicationName("Hitscope");
    QApplication::setApplicationVersion(HITSCOPE_VERSION);
    QApplication::setDesktopFileName("hitscope");
    applyStyle();
    QApplication::setWindowIcon(QIcon(":/icons/hitscope.svg"));
    // Qt adopts the user's locale for the C library too, whose decimal comma would mislead the image decoders.
    std::setlocale(LC_NUMERIC, "C");
}

MainWindow::MainWindow()
    : canvas_(new Canvas(workspace_)), tabs_(named(new QTabWidget, "tabs", "Findings and studies")) {
    auto* banner = new Banner;
    auto* legend = named(new QToolBar, "legend", "Legend and overlay switches");
    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner);
    layout->addWidget(canvas_, 1);
    layout->addWidget(legend);
    setCentralWidget(centre);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);

    files_ = std::make_unique<FileCommands>(this, workspace_, *canvas_, *banner);
    edits_ = std::make_unique<EditCommands>(this, workspace_, *canvas_);
    art_ = std::make_unique<ArtCommands>(this, workspace_, opener().lane());
    tools_ = std::make_unique<ToolBox>(this, workspace_, *canvas_);
    views_ = std::make_unique<ViewCommands>(this, workspace_, *canvas_);

    auto* status = new StatusLine(workspace_);
    status->insertPermanentWidget(1, new JobBar("opening", opener().lane()));
    status->insertPermanentWidget(1, new JobBar("exporting", files_->exporting()));
    setStatusBar(status);
    connect(tools_.get(), &ToolBox::hintChanged, status, &StatusLine::showHint);
    connect(canvas_, &Canvas::hovered, status, &StatusLine::showPointer);

    files_->fill(menuBar()->addMenu("&File"));
    edits_->fillEditMenu(menuBar()->addMenu("&Edit"));
    QMenu* sprite = menuBar()->addMenu("&Sprite");
    edits_->fillSpriteMenu(sprite);
    sprite->addMenu(art_->menu());
    QToolBar* bar = named(addToolBar("Tools"), "toolBar", "Tools");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    for (const char* id : {"open", "save", "export", "undo", "redo"})
        bar->addAction(findChild<QAction*>(id));
    bar->addSeparator();
    tools_->fill(menuBar()->addMenu("&Tools"), bar);
    views_->fill(menuBar()->addMenu("&View"), bar, legend);
    QMenu* panels = menuBar()->addMenu("&Panels");
    addSidePanels(panels);
    addLowerPanels(panels);
    panels->addSeparator();
    panels->addAction(makeAction(this, {"resetLayout", "Reset &Layout"}, [this] { resetLayout(); }));
    addHelp(menuBar()->addMenu("&Help"));

    const auto showTitle = [this] {
        setWindowTitle(workspace_.document.title().replace("[*]", "[*][*]") + "[*] — Hitscope");
        setWindowModified(workspace_.document.isModified());
    };
    showTitle();
    connect(&workspace_.document, &Document::statusChanged, this, showTitle);
    connect(canvas_, &Canvas::menuRequested, this, &MainWindow::showContextMenu);
    connect(&workspace_, &Workspace::panelRequested, this, &MainWindow::showPanel);
    connect(edits_.get(), &EditCommands::tickPinned, this,
            [this](const Scene& scene) { files_->saveAndOpen(scene, "-pinned"); });

    // The title bar needs room too.
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(4, 28)));
    restoreGeometry(QSettings().value("geometry").toByteArray());
    resetLayout();
    restoreState(QSettings().value("layout").toByteArray());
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

QDockWidget* MainWindow::addDock(const QString& id, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = named(new QDockWidget(title, this), id + "Dock", title);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addSidePanels(QMenu* panels) {
    auto* scene = new ScenePanel(workspace_);
    auto* art = new ArtPanel(workspace_);
    auto* verdict = new VerdictPanel(workspace_);
    const std::array docks{
        addDock("scene", "Scene", scene, Qt::LeftDockWidgetArea), addDock("art", "Art", art, Qt::LeftDockWidgetArea),
        addDock("properties", "Properties", new PropertiesPanel(workspace_, art_->menu()), Qt::LeftDockWidgetArea),
        addDock("verdict", "Verdict", verdict, Qt::RightDockWidgetArea)};
    panels->addAction(makeAction(this, {"focusCanvas", "&Canvas", {}, {{"F6"}}}, [this] { canvas_->setFocus(); }));
    for (int number = 1; const QDockWidget* dock : docks) {
        const QString id = dock->objectName().chopped(4);
        panels->addAction(makeAction(this,
                                     {"show:" + id, dock->windowTitle(), {}, {{QString("Ctrl+%1").arg(number++)}}},
                                     [this, id] { focusPanel(id); }));
    }
    panels->addSeparator();

    connect(scene, &ScenePanel::menuRequested, this, &MainWindow::showContextMenu);
    connect(edits_.get(), &EditCommands::renameRequested, scene, [this, scene] {
        showPanel("scene");
        scene->renameSelected();
    });
    connect(edits_.get(), &EditCommands::searchRequested, scene, [this, scene] {
        showPanel("scene");
        scene->focusSearch();
    });
    connect(art, &ArtPanel::attentionNeeded, this, [this] { showPanel("art"); });
    connect(art, &ArtPanel::placeRequested, this,
            [this](const Scene& part) { place(workspace_, "Add Sprite", part, canvas_->middle()); });
    connect(verdict, &VerdictPanel::pinRequested, edits_.get(), &EditCommands::togglePin);
}

void MainWindow::addLowerPanels(QMenu* panels) {
    const auto add = [&](const QString& id, const QString& title, const QString& keys, QWidget* panel) {
        tabs_->addTab(named(panel, id + "Panel", title), title);
        tabs_->setTabToolTip(tabs_->count() - 1,
                             title + " (" + QKeySequence(keys).toString(QKeySequence::NativeText) + ')');
        panels->addAction(makeAction(this, {"show:" + id, title, {}, {{keys}}}, [this, id] { focusPanel(id); }));
    };
    auto* problems = new ProblemsPanel(workspace_);
    auto* replay = new ReplayPanel(workspace_);
    add("findings", "Findings", "Ctrl+5", new FindingsPanel(workspace_));
    add("pixel", "Pixel", "Ctrl+6", new PixelPanel(workspace_));
    add("frames", "Frames", "Ctrl+7", new FramesPanel(workspace_));
    for (const Study& study : allStudies())
        add(study.id, study.title, study.shortcut, makeStudyPanel(workspace_, study));
    add("replay", "Replay", "Ctrl+Shift+R", replay);
    add("problems", "Problems", "Ctrl+8", problems);
    panels->addSeparator();
    panels->addAction(
        makeAction(this, {"jumpForward", "&Next Event of the Trace", "next", {{"N"}}}, [replay] { replay->jump(1); }));
    panels->addAction(makeAction(this, {"jumpBack", "&Previous Event of the Trace", "previous", {{"Shift+N"}}},
                                 [replay] { replay->jump(-1); }));
    tabs_->setDocumentMode(true);
    // The tabs are title enough, and the canvas needs the height.
    addDock("lower", "Findings and Studies", tabs_, Qt::BottomDockWidgetArea)->setTitleBarWidget(new QWidget);

    connect(problems, &ProblemsPanel::countChanged, tabs_, [this, problems](int count) {
        tabs_->setTabText(tabs_->indexOf(problems),
                          count == 0 ? QString("Problems") : QString("Problems (%1)").arg(count));
    });
    connect(&opener(), &Opener::traceRequested, replay, &ReplayPanel::open);
    connect(replay, &ReplayPanel::saveRequested, files_.get(), &FileCommands::saveAndOpen);
    connect(problems, &ProblemsPanel::attentionNeeded, this, [this] { showPanel("problems"); });
    connect(problems, &ProblemsPanel::locateRequested, art_.get(), &ArtCommands::locate);
    connect(&workspace_.selection, &Selection::pixelChanged, this, [this] {
        if (workspace_.selection.pixel())
            showPanel("pixel");
    });
}

void MainWindow::addHelp(QMenu* menu) {
    menu->addAction(makeAction(this, {"about", "&About Hitscope"}, [this] {
        QMessageBox::about(
            this, "About Hitscope",
            "<h3>Hitscope " HITSCOPE_VERSION
            "</h3><p>A debugger and editor for pixel-perfect sprite collision and bitmap line of sight.</p>"
            "<p>Games compare two sprites at every fifth pixel of <b>C</b>, where their boxes meet, and read a sight "
            "line at every tenth. "
            "Hitscope shows what that samples, what truly touches, and where the two differ.</p><p>Free software under "
            "the MIT licence.</p>");
    }));
}

void MainWindow::showPanel(const QString& id) {
    auto* dock = findChild<QDockWidget*>(id + "Dock");
    if (auto* tab = tabs_->findChild<QWidget*>(id + "Panel")) {
        tabs_->setCurrentWidget(tab);
        dock = findChild<QDockWidget*>("lowerDock");
    }
    if (dock != nullptr) {
        dock->show();
        dock->raise();
    }
}

void MainWindow::focusPanel(const QString& id) {
    showPanel(id);
    const auto* dock = findChild<QDockWidget*>(id + "Dock");
    for (QWidget* widget : (dock != nullptr ? dock->widget() : tabs_->currentWidget())->findChildren<QWidget*>())
        if (widget->isVisible() && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0) {
            widget->setFocus(Qt::ShortcutFocusReason);
            return;
        }
}

void MainWindow::resetLayout() {
    const auto dock = [this](const char* id, Qt::DockWidgetArea area) {
        auto* found = findChild<QDockWidget*>(QString(id) + "Dock");
        found->setFloating(false);
        removeDockWidget(found);
        addDockWidget(area, found);
        found->show();
        return found;
    };
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QDockWidget* scene = dock("scene", Qt::LeftDockWidgetArea);
    QDockWidget* properties = dock("properties", Qt::LeftDockWidgetArea);
    tabifyDockWidget(scene, dock("art", Qt::LeftDockWidgetArea));
    scene->raise();
    QDockWidget* verdict = dock("verdict", Qt::RightDockWidgetArea);
    QDockWidget* lower = dock("lower", Qt::BottomDockWidgetArea);
    const int spare = std::clamp(width() - 1280, 0, 400);
    resizeDocks({scene, verdict}, {218 + spare / 8, 278 + spare / 5}, Qt::Horizontal);
    resizeDocks({scene, properties, lower}, {std::max(height() - 430, 200), 335, std::max(height() / 4, 176)},
                Qt::Vertical);
}

void MainWindow::showContextMenu(QPoint screenPosition) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const char* id :
         {"locateImage", "zoomToVerdict", "pin", "toggleLine", "", "toggleBlocksSight", "toggleCollides", "toggleDoor",
          "toggleLocked", "toggleHidden", "", "copy", "paste", "duplicate", "rename", "delete"}) {
        if (*id == 0)
            menu->addSeparator();
        else if (auto* action = findChild<QAction*>(id); action->isEnabled())
            menu->addAction(action);
    }
    if (!workspace_.selection.spritesIn(workspace_.document.shown()).empty())
        menu->addMenu(art_->menu());
    menu->popup(screenPosition);
}

void MainWindow::start(const QStringList& paths) {
    if (paths.isEmpty())
        opener().openExample("first-look", "findings");
    else
        opener().open(paths);
    canvas_->setFocus();
    files_->offerRecovery();
}

bool MainWindow::isSettled() const {
    return std::ranges::none_of(findChildren<JobLane*>(), &JobLane::busy) && !files_->opener().lane().busy() &&
           !files_->exporting().busy() && !workspace_.analysis.busy() && canvas_->isUpToDate();
}

void MainWindow::closeEvent(QCloseEvent* event) {

    // The window stays in use while an export ends, so the question comes after that.
    if (!files_->finishExports() || !files_->mayDiscard()) {
        event->ignore();
        return;
    }
    QSettings saved;
    saved.setValue("geometry", saveGeometry());
    saved.setValue("layout", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!filesOf(*event->mimeData()).isEmpty() || holdsObjects(*event->mimeData())) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    const QPointF onCanvas = canvas_->viewport()->mapFrom(this, event->position());
    const Vec2 at =
        canvas_->view().rect().contains(onCanvas.toPoint()) ? canvas_->view().toWorld(onCanvas) : canvas_->middle();
    // Opening may ask a question, and the program that is dropping must not wait for the answer.
    if (const QStringList paths = filesOf(*event->mimeData()); !paths.isEmpty())
        QMetaObject::invokeMethod(
            this, [this, paths, at] { opener().open(paths, at); }, Qt::QueuedConnection);
    else
        workspace_.attempt([&] {
            place(workspace_, "Add Sprite", objectsOf(*event->mimeData(), *workspace_.document.library()), at);
        });
    event->setDropAction(Qt::CopyAction);
    event->accept();
    canvas_->setFocus();
}

} // namespace hitscope::gui
