#pragma once

#include "document/workspace.h"

#include <QMimeData>
#include <QPointer>

namespace hitscope::gui {

/// Cuts, copies and pastes objects. What is pasted is decoded off the window's thread.
class ClipboardEditor {
public:
    /// `laneOwner` becomes the owner of the `JobLane`.
    ClipboardEditor(Workspace& workspace, QObject* laneOwner);

    void cut();
    void copy();
    /// Adds the clipboard's objects or image about `at`, or has its files opened.
    void pasteClipboard(Vec2 at);
    /// Adds the objects or the image that `data` holds about `at`, once they have been read.
    void paste(const QString& label, const QMimeData& data, Vec2 at);
    JobLane& lane() { return pasting_; }

private:
    /// The clipboard holds only the lines and pins among the cut objects. Those that link them to
    /// other objects are kept here until the paste.
    struct Cut {
        QPointer<const QMimeData> data;
        QSet<QString> ids;
        Scene links;
    };

    Workspace& workspace_;
    Cut cut_;
    JobLane pasting_;
};

} // namespace hitscope::gui
