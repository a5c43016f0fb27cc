#include "dialogs/changes_dialog.h"

#include "dialogs/export_dialog.h"
#include "widgets/diff_view.h"
#include "widgets/parts.h"

#include <hitscope/base/phrases.h>

#include <QDialogButtonBox>
#include <QFileInfo>

namespace hitscope::gui {

ChangesAnswer askToWriteChanges(QWidget* window, const FileChanges& changes, const QByteArray& diff,
                                const Problems& notes) {
    QStringList names;
    for (const FileChange& change : changes)
        if (change.after != change.before)
            names << QFileInfo(change.path).fileName();
    QDialog dialog(window);
    dialog.setObjectName("changesDialog");
    dialog.setWindowTitle("Export to the Godot Project");
    auto* view = new DiffView;
    view->showDiff(diff);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* copy =
        named(buttons->addButton("Save a Copy…", QDialogButtonBox::ActionRole), "saveCopy", {});
    QPushButton* write = named(buttons->addButton("Apply Changes", QDialogButtonBox::AcceptRole),
                               "writeChanges", {});
    copy->setEnabled(!names.isEmpty() && changes.size() == 1);
    write->setEnabled(!names.isEmpty());

    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(paragraph(names.isEmpty() ? "There are no changes to export."
                                                : "This changes " + listFirstFew(names) +
                                                      ", and keeps a backup."));
    layout->addWidget(view, 1);
    if (!notes.empty())
        layout->addWidget(named(paragraph(summariseWarnings(notes)), "exportWarnings", "Warnings"));
    layout->addWidget(buttons);
    write->setDefault(true);
    dialog.resize(760, 560);

    ChangesAnswer answer = ChangesAnswer::Write;
    QObject::connect(copy, &QPushButton::clicked, &dialog, [&] {
        answer = ChangesAnswer::SaveCopy;
        dialog.accept();
    });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return dialog.exec() == QDialog::Accepted ? answer : ChangesAnswer::Cancel;
}

} // namespace hitscope::gui
