#include "file_prompts.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

namespace hitscope::gui {
namespace {

QStringList runPrompt(QFileDialog& dialog) {
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty())
        return {};
    QSettings().setValue("folder", QFileInfo(dialog.selectedFiles().front()).absolutePath());
    return dialog.selectedFiles();
}

} // namespace

QString toPortableFileName(QString name) {
    static const QRegularExpression refused(R"([<>:"/\\|?*\x00-\x1f])");
    static const QRegularExpression device(R"(^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)))",
                                           QRegularExpression::CaseInsensitiveOption);
    return name.replace(refused, "-").replace(device, "_");
}

QStringList askFilesToOpen(QWidget* parent, const QString& title, const QString& filter,
                           bool several) {
    QFileDialog dialog(parent, title, QSettings().value("folder").toString(),
                       filter + ";;All files (*)");
    dialog.setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    return runPrompt(dialog);
}

QString askFolderToAudit(QWidget* parent) {
    QFileDialog dialog(parent, "Audit a Folder of Art", QSettings().value("folder").toString());
    dialog.setFileMode(QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
    return runPrompt(dialog).value(0);
}

QString askFileToWrite(QWidget* parent, const QString& title, const QString& suggestion,
                       const std::vector<FileType>& types) {
    QStringList filters;
    QStringList suffixes;
    for (const FileType& type : types) {
        filters << type.name + " (*." + type.suffix + ')';
        suffixes << type.suffix;
    }
    QFileDialog dialog(parent, title, QSettings().value("folder").toString(), filters.join(";;"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffixes.front());
    dialog.selectFile(suggestion + '.' + suffixes.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
        dialog.setDefaultSuffix(suffixes.value(filters.indexOf(filter)));
    });
    QString chosen = runPrompt(dialog).value(0);
    if (chosen.isEmpty() || suffixes.contains(QFileInfo(chosen).suffix(), Qt::CaseInsensitive))
        return chosen;
    // "level.v2" gets its suffix here, too late for the dialog to have asked about replacing.
    QString path = chosen + '.' + dialog.defaultSuffix();
    QMessageBox question(QMessageBox::Warning, title,
                         QFileInfo(path).fileName() + " already exists. Replace it?",
                         QMessageBox::Yes | QMessageBox::No, parent);
    question.setTextFormat(Qt::PlainText);
    if (QFileInfo::exists(path) && question.exec() != QMessageBox::Yes)
        return {};
    return path;
}

void commitFocusedField(QWidget* window) {
    if (QWidget* focused = window->focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

} // namespace hitscope::gui
