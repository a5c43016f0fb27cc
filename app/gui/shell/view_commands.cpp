#include "view_commands.h"

#include "canvas/canvas.h"
#include "widgets/parts.h"
#include "widgets/terms.h"
#include "widgets/theme.h"

#include <hitscope/base/phrases.h>

#include <QActionGroup>
#include <QMenu>
#include <QSettings>
#include <QToolBar>

namespace hitscope::gui {
namespace {

/// The term whose explanation heads the overlay's tool tip, if there is one.
std::optional<Term> findTermForOverlay(Mark mark) {
    if (mark == Mark::C)
        return Term::C;
    if (mark == Mark::Crop)
        return Term::Crop;
    if (mark == Mark::Sample)
        return Term::Stride;
    return std::nullopt;
}

MarkSet listLegendMarks(const PreparedScene& scene, WorkspaceKind kind) {
    const Settings& settings = scene.settings();
    MarkSet listed = listUsedMarks(settings);
    const auto keepIf = [&](bool isUsed, std::initializer_list<Mark> marks) {
        for (const Mark mark : marks)
            if (!isUsed)
                listed.reset(static_cast<std::size_t>(mark));
    };
    keepIf(listed[static_cast<std::size_t>(Mark::Sample)], {Mark::Hit});
    keepIf(kind != WorkspaceKind::Map, {Mark::C, Mark::Overlap, Mark::Hitbox});
    keepIf(settings.test != PairTest::Sampled || scene.scene().import, {Mark::Hitbox});
    keepIf(!scene.obstacles().bounds().empty() || scene.scene().lineCount() > 0,
           {Mark::Crop, Mark::Diagonal, Mark::Obstacle});
    return listed;
}

} // namespace

ViewCommands::ViewCommands(QWidget* window, Workspace& workspace, Canvas& canvas)
    : window_(window), workspace_(workspace), canvas_(canvas) {
    const QSettings saved;
    workspace.changeView([&](ViewOptions& view) {
        for (const MarkInfo& facts : allMarks)
            view.marks[static_cast<std::size_t>(facts.mark)] =
                !saved.value("hiddenOverlays").toStringList().contains(facts.key);
        view.greyBackdrop = saved.value("greyBackdrop").toBool();
        view.gridSize = std::clamp(saved.value("gridSize", view.gridSize).toInt(), 2, 1024);
    });
}

ViewCommands::~ViewCommands() {
    const ViewOptions& view = workspace_.view();
    QStringList hidden;
    for (const MarkInfo& facts : allMarks)
        if (!view.marks[static_cast<std::size_t>(facts.mark)])
            hidden << facts.key;
    QSettings saved;
    saved.setValue("hiddenOverlays", hidden);
    saved.setValue("greyBackdrop", view.greyBackdrop);
    saved.setValue("gridSize", view.gridSize);
}

QAction* ViewCommands::makeViewToggle(const ActionSpec& spec,
                                      const std::function<bool(const ViewOptions&)>& isOn,
                                      const std::function<void(ViewOptions&)>& change) {
    QAction* action = makeAction(window_, spec, [this, change] { workspace_.changeView(change); });
    action->setCheckable(true);
    const auto show = [this, action, isOn] { action->setChecked(isOn(workspace_.view())); };
    show();
    connect(&workspace_, &Workspace::viewChanged, action, show);
    connect(action, &QAction::triggered, action, show);
    return action;
}

void ViewCommands::fill(QMenu* menu, QToolBar* bar, QToolBar* legend) {
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    QAction* gapAction = bar->addWidget(gap);
    addLooks(menu, bar);
    menu->addSeparator();
    bar->addSeparator();
    addZoom(menu, bar);
    menu->addSeparator();
    // These are about the canvas, which the audit hides.
    connect(&workspace_, &Workspace::viewChanged, bar,
            [this, actions = bar->actions().mid(bar->actions().indexOf(gapAction))] {
                for (QAction* action : actions)
                    action->setEnabled(workspace_.view().kind != WorkspaceKind::Audit);
            });
    addOverlays(menu->addMenu("&Overlays"), legend);
    menu->addAction(makeViewToggle(
        {"greyBackdrop", "&Grey Backdrop", {}, {}, "For dark art"},
        [](const ViewOptions& view) { return view.greyBackdrop; },
        [](ViewOptions& view) { view.greyBackdrop = !view.greyBackdrop; }));
    addThemes(menu->addMenu("&Theme"));
}

void ViewCommands::addLooks(QMenu* menu, QToolBar* bar) {
    const std::array<ActionSpec, 3> looks{
        {{"lookArt", "&Art", {}, {{"1"}}, "The sprites as they are drawn"},
         {"lookAlpha", "A&lpha", {}, {{"2"}}, "Brighter is more opaque"},
         {"lookMask", "&Mask", {}, {{"3"}}, "The pixels that are solid at this threshold"}}};
    for (std::size_t index = 0; index < looks.size(); ++index) {
        const auto look = static_cast<Look>(index);
        QAction* action = makeViewToggle(
            looks[index], [look](const ViewOptions& view) { return view.look == look; },
            [look](ViewOptions& view) { view.look = look; });
        menu->addAction(action);
        bar->addAction(action);
    }
}

void ViewCommands::zoomToSubject() {
    const Answers& answers = workspace_.analysis.answers();
    const auto& rasters = answers.scene().rasters();
    if (const auto& pair = answers.pair) {
        Box area = pair->result.place();
        if (area.empty())
            area = enclosing(rasters[pair->a].box(), rasters[pair->b].box());
        canvas_.reveal(area, true);
    } else if (const auto& line = answers.line) {
        const auto& firstHit = line->result.first;
        // Cover is about all of the target, and not one pixel.
        const bool hasCover = line->result.share && line->result.share->seen > 0;
        const Box area = firstHit && !hasCover ? Box::spanning(*firstHit, *firstHit).grown(8)
                                               : line->line.bounds();
        canvas_.reveal(area, true);
    }
}

void ViewCommands::addZoom(QMenu* menu, QToolBar* bar) {
    const auto middle = [this] { return QRectF(canvas_.view().rect()).center(); };
    QAction* out = makeAction(window_, {"zoomOut", "Zoom O&ut", "zoom-out", {{"-"}, {"Ctrl+-"}}},
                              [this, middle] { canvas_.zoomBySteps(-1, middle()); });
    QAction* in = makeAction(
        window_, {"zoomIn", "Zoom &In", "zoom-in", {{"+"}, {"="}, {"Ctrl++"}, {"Ctrl+="}}},
        [this, middle] { canvas_.zoomBySteps(1, middle()); });
    QAction* fit = makeAction(window_, {"fit", "&Fit Scene", "fit", {{"F"}, {"Ctrl+0"}}},
                              [this] { canvas_.fitScene(); });
    menu->addActions({in, out, fit,
                      makeAction(window_, {"actualSize", "Actual &Size", {}, {{"0"}}},
                                 [this, middle] { canvas_.setZoom(1, middle()); }),
                      makeAction(window_, {"zoomToVerdict", "Zoom to &Verdict", {}, {{"Shift+F"}}},
                                 [this] { zoomToSubject(); })});
    QLabel* zoom = named(plainLabel("100%"), "zoom", {});
    zoom->setAlignment(Qt::AlignCenter);
    zoom->setMinimumWidth(zoom->fontMetrics().horizontalAdvance("6400% "));
    connect(&canvas_, &Canvas::zoomChanged, zoom, [zoom](double factor) {
        zoom->setText(decimal(factor * 100, factor < 0.1 ? 2 : 0) + '%');
    });
    bar->addAction(out);
    bar->addWidget(zoom);
    bar->addActions({in, fit});
}

void ViewCommands::addOverlays(QMenu* menu, QToolBar* legend) {
    const std::array<const char*, allMarks.size()> shortTitles{
        "Box",      "Overlap box", "Sample",   "Hit",  "Overlap", "Missed",
        "Line box", "Line",        "Obstacle", "Name", "Hitbox"};
    for (std::size_t index = 0; index < allMarks.size(); ++index) {
        const MarkInfo& facts = allMarks[index];
        QAction* action = makeViewToggle(
            {QString("overlay:") + facts.key,
             facts.title,
             {},
             {{facts.mark == Mark::Hitbox ? "Alt+X" : QString("Alt+%1").arg((index + 1) % 10)}},
             "Click to show or hide it"},
            [index](const ViewOptions& view) { return view.marks[index]; },
            [index](ViewOptions& view) { view.marks.flip(index); });
        const QIcon symbol(QPixmap::fromImage(symbolImage(facts.mark, 2)));
        QIcon icon;
        icon.addPixmap(symbol.pixmap(40), QIcon::Normal, QIcon::On);
        icon.addPixmap(symbol.pixmap(40, QIcon::Disabled), QIcon::Normal, QIcon::Off);
        action->setIcon(icon);
        action->setIconVisibleInMenu(false);
        action->setIconText(shortTitles[index]);
        if (const std::optional<Term> term = findTermForOverlay(facts.mark))
            action->setToolTip(makeTermToolTip(*term) +
                               action->toolTip().toHtmlEscaped().replace('\n', "<br>"));
        menu->addAction(action);
    }
    // The legend has room only for what the scene's tests can show. Hiding an action would switch
    // off its key, so the legend is filled anew.
    const auto updateLegend = [this, legend, actions = menu->actions()] {
        const MarkSet listed =
            listLegendMarks(workspace_.document.prepared(), workspace_.view().kind);
        QList<QAction*> wanted;
        for (qsizetype index = 0; index < actions.size(); ++index)
            if (listed[index])
                wanted << actions[index];
        if (wanted == legend->actions())
            return;
        legend->clear();
        legend->addActions(wanted);
    };
    updateLegend();
    connect(&workspace_.document, &Document::edited, legend, updateLegend);
    connect(&workspace_, &Workspace::viewChanged, legend, updateLegend);
    // The legend keeps the canvas's dark backdrop in both themes, so that its symbols look as they
    // do there.
    legend->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    legend->setIconSize({20, 20});
    legend->setStyleSheet(
        "QToolBar { background: #11141a; border: none; spacing: 0; padding: 0 4px; }"
        "QToolButton { color: #667080; border: none; padding: 1px 0; font-size: 11px; }"
        "QToolButton:checked { color: #d6dce6; } QToolButton:hover { background: #262c37; }");
}

void ViewCommands::addThemes(QMenu* menu) {
    auto* group = new QActionGroup(this);
    const std::array<ActionSpec, 3> themes{
        {{"themeDesktop", "&System"}, {"themeLight", "&Light"}, {"themeDark", "Dar&k"}}};
    const int saved = std::clamp(QSettings().value("theme").toInt(), 0, 2);
    for (int index = 0; index < std::ssize(themes); ++index) {
        QAction* action = makeAction(window_, themes[index], [index] {
            applyTheme(static_cast<Theme>(index));
            QSettings().setValue("theme", index);
        });
        action->setCheckable(true);
        action->setChecked(index == saved);
        menu->addAction(group->addAction(action));
    }
    applyTheme(static_cast<Theme>(saved));
}

} // namespace hitscope::gui
