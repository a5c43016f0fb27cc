#pragma once

#include <hitscope/studies/record/game_command.h>
#include <hitscope/studies/record/recording.h>

namespace hitscope {

/// Each is called on the thread that records.
struct RecordingListener {
    /// The folder has more ticks, and stays as it is until this returns.
    std::function<void(const RecordingSummary&)> updated = [](const RecordingSummary&) {};
    std::function<void(const QByteArray&)> gamePrinted = [](const QByteArray&) {};
};

/// Runs a game until it ends, or converts a saved log. A game that crashes gives a warning.
/// `Progress::stop` ends the game, and keeps what was recorded. Throws InputError when nothing was.
RecordingSummary recordGame(const GameChoice& game, const RecordingOptions& options,
                            const RecordingListener& listener = {}, const Progress& progress = {});

/// What was recorded, and what the game tests in which way.
QStringList describeRecording(const RecordingSummary& summary);

} // namespace hitscope
