#include "panels/hitbox_bar.h"

#include "document/shape_edits.h"
#include "widgets/parts.h"

#include <hitscope/scene/words.h>

#include <QCheckBox>
#include <QComboBox>

#include <array>

namespace hitscope::gui {
namespace {

struct Pen {
    std::optional<HitShapeKind> kind;
    const char* icon;
    const char* tip;
};

constexpr std::array<Pen, 7> pens{{
    {std::nullopt, "select", "Move and reshape"},
    {HitShapeKind::Rect, "rectangle", "Rectangle: drag from corner to corner"},
    {HitShapeKind::Circle, "circle", "Circle: drag from its centre"},
    {HitShapeKind::Ellipse, "ellipse", "Ellipse: drag from corner to corner"},
    {HitShapeKind::Capsule, "capsule", "Capsule: drag from one end's centre to the other's"},
    {HitShapeKind::Polygon, "polygon", "Polygon: click each vertex, and then the first again"},
    {HitShapeKind::Line, "polyline", "Line: click each vertex, and then the last again"},
}};

} // namespace

QWidget* makeHitboxBar(Workspace& workspace) {
    auto* bar = named(new QWidget, "hitboxesBar", "Hitboxes");
    const auto change = [&workspace](const std::function<void(ShapeEditing&)>& set) {
        workspace.changeView([&](ViewOptions& view) { set(view.shapes); });
    };
    const auto follow = [&workspace, bar](const std::function<void(const ShapeEditing&)>& show) {
        show(workspace.view().shapes);
        QObject::connect(&workspace, &Workspace::viewChanged, bar,
                         [&workspace, show] { show(workspace.view().shapes); });
    };
    QHBoxLayout* line = row({});
    line->setContentsMargins(8, 2, 2, 2);
    line->setSpacing(4);
    for (const Pen& pen : pens) {
        QToolButton* button =
            iconButton(QString(pen.icon) + "Pen", pen.icon, pen.tip, [&workspace, change, pen] {
                change([&](ShapeEditing& editing) {
                    editing.pen = pen.kind;
                    editing.isFitting = false;
                });
                emit workspace.noticed(QString(pen.tip) + '.');
                emit workspace.panelRequested(hitboxEditor);
            });
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setIconSize({20, 20});
        follow([button, pen](const ShapeEditing& editing) {
            if (editing.pen == pen.kind)
                button->setChecked(true);
        });
        line->addWidget(button);
    }

    auto* role = named(new QComboBox, "penRole", "Role of new shapes");
    for (const QString& word : roleWords())
        role->addItem(word);
    role->setToolTip("The role of the shapes that you draw or fit");
    QObject::connect(role, &QComboBox::activated, bar, [change](int index) {
        change([&](ShapeEditing& editing) { editing.role = static_cast<HitboxRole>(index); });
    });
    line->addWidget(quiet(plainLabel(" Role")));
    line->addWidget(role);

    const auto addSwitch = [&](const char* id, const char* text, const char* tip,
                               bool ShapeEditing::*flag) {
        auto* box = named(new QCheckBox(text), id, tip);
        box->setToolTip(tip);
        follow([box, flag](const ShapeEditing& editing) { box->setChecked(editing.*flag); });
        QObject::connect(box, &QCheckBox::clicked, bar, [change, flag](bool on) {
            change([&](ShapeEditing& editing) { editing.*flag = on; });
        });
        line->addWidget(box);
    };
    addSwitch("showNeighbours", "Onion skin", "Show the shapes of the previous and next frames",
              &ShapeEditing::showsNeighbours);
    addSwitch("showCoverage", "Coverage",
              "Highlight art outside the shapes, and shape area with no art",
              &ShapeEditing::showsCoverage);
    line->addStretch(1);
    QToolButton* exporting =
        iconButton("hitboxesExport", "export", "Export these hitboxes to an engine",
                   [&workspace] { emit workspace.shapeExportRequested(); });
    exporting->setText("Export…");
    exporting->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    line->addWidget(exporting);
    line->addWidget(iconButton("hitboxesClose", "close", "Stop editing hitboxes",
                               [&workspace] { workspace.openStudy({}); }));
    bar->setLayout(line);
    follow([&workspace, bar](const ShapeEditing&) { bar->setVisible(isEditingShapes(workspace)); });
    return bar;
}

} // namespace hitscope::gui
