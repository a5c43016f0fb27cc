#pragma once

#include <hitscope/studies/record/record_game.h>

class QWidget;

namespace hitscope::gui {

struct RecordRequest {
    GameChoice game{};
    RecordingOptions options{};
};

/// A folder that does not exist yet, for a recording of this game.
QString suggestRecordingFolder(const QString& game);

/// Asks which game to record, and how. Nothing when the user cancels.
std::optional<RecordRequest> askGameToRecord(QWidget* parent);

} // namespace hitscope::gui
