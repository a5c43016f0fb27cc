#include "panels/project_panel.h"

#include "widgets/parts.h"

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_file.h>
#include <hitscope/formats/godot/project.h>
#include <hitscope/formats/level/level.h>
#include <hitscope/paint/flatten.h>
#include <hitscope/paint/level_preview.h>

#include <QFileInfo>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>

namespace hitscope::gui {
namespace {

constexpr QSize thumbnailSize(132, 76);
constexpr int pathRole = Qt::UserRole;

QImage drawCharacter(const QString& path, QSize size, const Progress& progress) {
    const Art art = readArt(path, progress);
    const Picture& picture = *art.frames[findFrame(art, {})].picture;
    const QImage whole = picture.read(picture.box());
    const Box solid = Bitmap::fromAlpha(toAlphaView(whole), 1).bounds();
    const QImage image = solid.empty() ? whole : whole.copy(toRect(solid));
    // Pixel art is enlarged only by whole numbers, so that it stays sharp.
    const int zoom =
        std::min((size.width() - 8) / image.width(), (size.height() - 8) / image.height());
    return zoom >= 1
               ? image.scaled(image.size() * zoom)
               : image.scaled(size - QSize(8, 8), Qt::KeepAspectRatio, Qt::SmoothTransformation);
}

/// Only the ground for a scene that cannot be read. Opening it says why.
QImage drawScene(const QString& path, bool isLevel, QSize size, const Progress& progress) {
    QImage picture;
    try {
        if (isLevel) {
            const Level level = readLevel(path, {}, progress);
            picture = renderThumbnail(collectLevelArt(level), level.bounds, size, progress);
        } else {
            picture = drawCharacter(path, size, progress);
        }
    } catch (const InputError&) {
        picture = {};
    }
    QImage thumbnail(size, QImage::Format_RGB32);
    thumbnail.fill(darkBackdrop);
    QPainter(&thumbnail)
        .drawImage((size.width() - picture.width()) / 2, (size.height() - picture.height()) / 2,
                   picture);
    return thumbnail;
}

} // namespace

ProjectPanel::ProjectPanel(Workspace& workspace)
    : workspace_(workspace), title_(named(plainLabel(), "projectTitle", {})),
      search_(named(new QLineEdit, "projectSearch", "Search the project")),
      list_(named(new QListWidget, "projectList", "Levels and characters")) {
    search_->setPlaceholderText("Search");
    search_->setClearButtonEnabled(true);
    search_->setFixedWidth(170);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    title_->setText("Open a project.godot, or drop its folder on the window.");
    list_->setViewMode(QListView::IconMode);
    list_->setMovement(QListView::Static);
    list_->setResizeMode(QListView::Adjust);
    list_->setFrameShape(QFrame::NoFrame);
    list_->setIconSize(thumbnailSize);
    list_->setGridSize(thumbnailSize + QSize(12, 10 + fontMetrics().lineSpacing()));
    list_->setTextElideMode(Qt::ElideMiddle);
    QHBoxLayout* bar = row({});
    bar->setContentsMargins(6, 3, 6, 3);
    bar->addWidget(title_, 1);
    bar->addWidget(search_);
    bar->addWidget(
        textButton("projectRefresh", "Refresh", [this] { listProject(project_.folder); }));
    QVBoxLayout* layout = column({list_});
    layout->insertLayout(0, bar);
    setLayout(layout);

    connect(search_, &QLineEdit::textChanged, this, &ProjectPanel::filter);
    connect(list_, &QListWidget::itemActivated, this, [this](const QListWidgetItem* item) {
        emit workspace_.openRequested({item->data(pathRole).toString()});
    });
    connect(&workspace.document, &Document::replaced, this, &ProjectPanel::followScene);
    connect(&lane_, &JobLane::failed, &workspace, &Workspace::problemFound);
}

void ProjectPanel::followScene() {
    const std::optional<LevelImport>& level = workspace_.document.scene().import;
    if (!level || !level->file.path.endsWith(".tscn"))
        return;
    if (const QString folder = godot::findProjectFolder(QFileInfo(level->file.path).path());
        folder != project_.folder)
        listProject(folder);
    else if (!folder.isEmpty())
        emit projectShown();
}

void ProjectPanel::listProject(const QString& folder) {
    if (folder.isEmpty())
        return;
    lane_.cancel();
    lane_.submit([folder](const Progress& progress) { return listGodotProject(folder, progress); },
                 [this](const GodotProjectListing& project) { showProject(project); });
}

void ProjectPanel::showProject(const GodotProjectListing& project) {
    lane_.cancel();
    project_ = project;
    title_->setText(
        project.name + ": " + counted(project.levels.size(), "level") + " to open, and " +
        counted(project.characters.size(), "character or prop", "characters and props") +
        " to add, in " + QDir::toNativeSeparators(project.folder));
    title_->setToolTip(escapeToolTip(QDir::toNativeSeparators(project.folder)));
    list_->clear();
    QPixmap blank(thumbnailSize);
    blank.fill(QColor(darkBackdrop));
    for (const QString& path : project.levels + project.characters) {
        const bool isLevel = list_->count() < project.levels.size();
        auto* item = new QListWidgetItem(blank,
                                         QFileInfo(path).completeBaseName() +
                                             (path == project.mainScene ? " (main)" : ""),
                                         list_);
        QFont font = list_->font();
        font.setBold(isLevel);
        item->setFont(font);
        item->setData(pathRole, path);
        item->setToolTip(escapeToolTip(QDir(project.folder).relativeFilePath(path) +
                                       (isLevel ? ". Double-click to open this level."
                                                : ". Double-click to add it to the scene.")));
    }
    filter();
    drawThumbnail(0);
    emit projectShown();
}

void ProjectPanel::filter() {
    for (int row = 0; row < list_->count(); ++row) {
        const QString path =
            list_->item(row)->data(pathRole).toString().mid(project_.folder.size());
        list_->item(row)->setHidden(!path.contains(search_->text(), Qt::CaseInsensitive));
    }
}

void ProjectPanel::drawThumbnail(int row) {
    if (row >= list_->count())
        return;
    lane_.submit(
        [path = list_->item(row)->data(pathRole).toString(), isLevel = row < project_.levels.size(),
         size = thumbnailSize * devicePixelRatioF()](const Progress& progress) {
            return drawScene(path, isLevel, size, progress);
        },
        [this, row](QImage thumbnail) {
            thumbnail.setDevicePixelRatio(devicePixelRatioF());
            list_->item(row)->setIcon(QPixmap::fromImage(thumbnail));
            drawThumbnail(row + 1);
        });
}

} // namespace hitscope::gui
