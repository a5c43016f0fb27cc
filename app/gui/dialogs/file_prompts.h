#pragma once

#include <QStringList>

class QWidget;

/// File dialogs that start in the folder last used. Each gives nothing when the user cancels.
namespace hitscope::gui {

struct FileType {
    QString name;
    QString suffix;
};

QStringList askFilesToOpen(QWidget* parent, const QString& title, const QString& filter,
                           bool several = false);
QString askFolderToAudit(QWidget* parent);
/// The path always ends in the suffix of one of the types.
QString askFileToWrite(QWidget* parent, const QString& title, const QString& suggestion,
                       const std::vector<FileType>& types);

/// Commits the text that is being typed in the focused field. Call it before saving.
void commitFocusedField(QWidget* window);

/// Makes a file name from an id or a title, without the characters and device names that Windows
/// refuses.
QString toPortableFileName(QString name);

} // namespace hitscope::gui
