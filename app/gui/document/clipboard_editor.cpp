#include "document/clipboard_editor.h"

#include "document/clipboard.h"
#include "document/placing.h"

#include <hitscope/scene/edits.h>

#include <QClipboard>
#include <QGuiApplication>

namespace hitscope::gui {

ClipboardEditor::ClipboardEditor(Workspace& workspace, QObject* laneOwner)
    : workspace_(workspace), pasting_(JobLane::Running::Finishes, laneOwner) {
    QObject::connect(&pasting_, &JobLane::failed, &workspace, &Workspace::problemFound);
    QObject::connect(&workspace.document, &Document::replaced, &pasting_, &JobLane::cancel);
}

void ClipboardEditor::cut() {
    copy();
    Document& document = workspace_.document;
    const QSet<QString>& ids = workspace_.selection.idSet();
    const Scene links{.lines = document.scene().lines,
                      .expectations = document.scene().expectations};
    if (document.edit("Cut", [&](Scene& scene) { removeObjects(scene, ids); }))
        cut_ = {QGuiApplication::clipboard()->mimeData(), ids, links};
}

void ClipboardEditor::copy() {
    cut_ = {};
    const Scene part = extract(workspace_.document.shown().scene(), workspace_.selection.idSet());
    QGuiApplication::clipboard()->setMimeData(makeSceneMimeData(part));
}

void ClipboardEditor::pasteClipboard(Vec2 at) {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (data != nullptr && !listLocalFiles(*data).isEmpty())
        emit workspace_.openRequested(listLocalFiles(*data));
    else if (data != nullptr && containsObjects(*data))
        paste("Paste", *data, at);
    else
        emit workspace_.noticed("The clipboard has no objects, image or files.");
}

void ClipboardEditor::paste(const QString& label, const QMimeData& data, Vec2 at) {
    if (pasting_.hasWaiting())
        return emit workspace_.noticed("Still pasting. Try again in a moment.");
    const Cut pastedCut = &data == cut_.data ? cut_ : Cut();
    const auto relink = [pastedCut](Scene& scene, const QStringList& added) {
        restoreLinks(scene, pastedCut.links, QSet(added.begin(), added.end()) & pastedCut.ids);
    };
    pasting_.submit([read = makeObjectReader(data), library = workspace_.document.library()](
                        const Progress& progress) { return read(*library, progress); },
                    [this, label, at, relink](const Scene& part) {
                        place(workspace_, label, part, at, relink);
                    });
}

} // namespace hitscope::gui
