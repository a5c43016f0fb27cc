#include "manual_window.h"

#include "widgets/parts.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QFile>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace hitscope::gui {
namespace {

constexpr int pictureWidth = 760;

QString readManualPage(const QString& name) {
    QFile file(":/docs/" + name);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

class PageView final : public QTextBrowser {
    /// Scales screenshots to the width of the page.
    QVariant loadResource(int /*type*/, const QUrl& name) override {
        QImage picture =
            QImage(":/docs/" + name.path())
                .scaledToWidth(qRound(pictureWidth * devicePixelRatio()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }
};

/// Adds space round tables and headings, which Qt's Markdown layout sets very tightly.
void addPageSpacing(QTextDocument& page, const QColor& rule) {
    for (QTextFrame* frame : page.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(rule);
            format.setCellPadding(4);
            format.setTopMargin(6);
            format.setBottomMargin(10);
            table->setFormat(format);
        }
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next())
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(16);
            format.setBottomMargin(6);
            QTextCursor(block).setBlockFormat(format);
        }
}

} // namespace

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent), pages_(named(new QListWidget, "manualPages", "Pages")),
      text_(named(new PageView, "manualText", "Manual")) {
    setObjectName("manualWindow");
    setWindowTitle("Hitscope Manual");
    for (const QString& name :
         QStringList{"guide.md",        "install.md",     "start-godot.md",    "start-pygame.md",
                     "start-canvas.md", "start-tiled.md", "start-tabletop.md", "window.md",
                     "hitboxes.md",     "levels.md",      "godot.md",          "engine-files.md",
                     "walk.md",         "maps.md",        "tabletop.md",       "audit.md",
                     "studies.md",      "recording.md",   "motion.md",         "console.md",
                     "rules.md",        "engines.md",     "scene-file.md",     "formats.md",
                     "limits.md",       "library.md"}) {
        // The first line is "# Title".
        const QString title = readManualPage(name).section('\n', 0, 0).mid(2);
        auto* item = new QListWidgetItem(title, pages_);
        item->setData(Qt::UserRole, name);
    }
    pages_->setFixedWidth(170);
    pages_->setSpacing(2);
    text_->setOpenLinks(false);
    text_->document()->setDocumentMargin(16);
    setLayout(row({pages_, text_}));
    resize(pictureWidth + 250, 660);
    connect(pages_, &QListWidget::currentItemChanged, this,
            [this](const QListWidgetItem* item) { showPage(item->data(Qt::UserRole).toString()); });
    connect(text_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (link.isRelative())
            showPage(link.toString());
        else
            QDesktopServices::openUrl(link);
    });
    showPage("guide.md");
}

void ManualWindow::showPage(const QString& link) {
    const QString name = link.section('#', 0, 0);
    if (const QString markdown = readManualPage(name); !markdown.isEmpty()) {
        text_->setMarkdown(markdown);
        addPageSpacing(*text_->document(), palette().color(QPalette::Mid));
        const QSignalBlocker blocker(pages_);
        for (int row = 0; row < pages_->count(); ++row)
            if (pages_->item(row)->data(Qt::UserRole) == name)
                pages_->setCurrentRow(row);
    }
    static const QRegularExpression punctuation(R"([^\w -])");
    const QTextDocument& page = *text_->document();
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next())
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(punctuation).replace(' ', '-') == link.section('#', 1)) {
            // Asking for its size lays the whole page out, and so gives the scroll bar its range.
            page.documentLayout()->documentSize();
            text_->verticalScrollBar()->setValue(
                qRound(page.documentLayout()->blockBoundingRect(block).top()));
        }
}

} // namespace hitscope::gui
