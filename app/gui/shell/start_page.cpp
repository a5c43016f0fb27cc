#include "shell/start_page.h"

#include "shell/open_menus.h"
#include "shell/opener.h"
#include "widgets/parts.h"

#include <QDir>
#include <QMenu>

namespace hitscope::gui {
namespace {

QVBoxLayout* makeStartColumn(const QString& title) {
    QVBoxLayout* layout = column({heading(title)});
    layout->setSpacing(3);
    layout->setAlignment(Qt::AlignTop);
    return layout;
}

/// A project by its folder, since every project's file has the same name.
QString nameRecentFile(const QString& path) {
    const QFileInfo file(path);
    return isGodotProject(path) ? file.dir().dirName() : file.fileName();
}

} // namespace

StartPage::StartPage(QWidget* window, Opener& opener) : opener_(opener), recent_(column({})) {
    named(this, "startPage", "Start page");
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setBackgroundRole(QPalette::Base);
    const auto addLink = [](QBoxLayout* layout, const QString& text, QAction* action) {
        layout->addWidget(
            linkButton("start:" + action->objectName(), text, [action] { action->trigger(); }));
    };
    QVBoxLayout* open = makeStartColumn("Start");
    addLink(open, "Open art, a level, a map, a project or a recording…",
            window->findChild<QAction*>("open"));
    addLink(open, "Record a game…", window->findChild<QAction*>("record"));
    addLink(open, "Audit a game's levels and art…", window->findChild<QAction*>("auditFolder"));
    open->addWidget(
        linkButton("start:empty", "Draw in an empty scene", [this] { emit dismissed(); }));
    open->addWidget(quiet(plainLabel(" Or drop files anywhere on the window.")));
    open->addSpacing(18);
    open->addWidget(heading("Recent"));
    recent_->setSpacing(3);
    open->addLayout(recent_);

    QVBoxLayout* examples = makeStartColumn("Examples");
    for (QAction* example : window->findChild<QMenu*>("examples")->actions())
        if (!example->isSeparator())
            addLink(examples, example->iconText(), example);

    QHBoxLayout* columns = row({nullptr});
    columns->setContentsMargins(16, 48, 16, 16);
    columns->addLayout(open);
    columns->addSpacing(40);
    columns->addLayout(examples);
    columns->addStretch(1);
    auto* body = new QWidget;
    body->setLayout(columns);
    setWidget(body);
}

void StartPage::showEvent(QShowEvent* event) {
    while (recent_->count() > 0)
        delete recent_->itemAt(0)->widget();
    for (const QString& path : listRecentFiles()) {
        const QString name = fontMetrics().elidedText(nameRecentFile(path), Qt::ElideMiddle, 320);
        QToolButton* link = linkButton(QString("start:recent%1").arg(recent_->count()),
                                       QString(name).replace('&', "&&"),
                                       [this, path] { opener_.openAsNewScene({path}); });
        link->setToolTip(escapeToolTip(QDir::toNativeSeparators(path)));
        recent_->addWidget(link);
    }
    if (recent_->count() == 0)
        recent_->addWidget(quiet(plainLabel(" No recent files")));
    QScrollArea::showEvent(event);
}

} // namespace hitscope::gui
