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

/// Before anything is saved, since a value that is half typed counts as part of it.
void finishTyping(QWidget* window);

/// For a suggestion that is made from an id or a title: with nothing in it that Windows refuses.
QString portableName(QString name);

} // namespace hitscope::gui
