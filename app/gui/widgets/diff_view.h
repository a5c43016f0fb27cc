#pragma once

#include <QPlainTextEdit>

namespace hitscope::gui {

/// Shows what an export would change in the user's files.
class DiffView : public QPlainTextEdit {
public:
    DiffView();

    /// `diff` is from `formatDiff`.
    void showDiff(const QByteArray& diff);
};

} // namespace hitscope::gui
