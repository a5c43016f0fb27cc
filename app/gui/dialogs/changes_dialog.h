#pragma once

#include <hitscope/io/file_changes.h>

class QWidget;

namespace hitscope::gui {

enum class ChangesAnswer { Cancel, Write, SaveCopy };

/// Shows what would change in the user's files, and asks whether to write it. The first file is the
/// one that can be copied instead, if no other changes.
ChangesAnswer askToWriteChanges(QWidget* window, const FileChanges& changes, const QByteArray& diff,
                                const Problems& notes);

} // namespace hitscope::gui
