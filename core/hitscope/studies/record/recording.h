#pragma once

#include <hitscope/io/text.h>
#include <hitscope/studies/record/recorded_scene.h>
#include <hitscope/studies/record/recorded_trace.h>
#include <hitscope/studies/record/trace_rows.h>

namespace hitscope {

struct RecordingOptions {
    /// Absolute.
    QString folder{};
    /// Older ticks are dropped.
    std::optional<double> keptMinutes{};
    /// Later ticks are dropped.
    std::optional<int> ticks{};
};

struct RecordingSummary {
    /// Both are empty until the game has shown an object. The first scene is run.hitscope.
    std::vector<RecordedSceneFile> scenes{};
    QString trace{};
    Tick firstTick = 0;
    Tick lastTick = 0;
    std::int64_t rows = 0;
    std::int64_t hits = 0;
    QStringList kinds{};
    /// The scenes, atlases and shapes that the last write changed.
    QStringList changedFiles{};
    Problems problems{};
};

/// Turns a game's log into a folder with a scene, a trace and their art, as the log arrives.
class Recording {
public:
    /// `name` stands for the log in messages.
    Recording(QString name, RecordingOptions options);

    /// The next piece of the log, cut anywhere. Throws InputError with the line.
    void feed(const QByteArray& bytes);
    /// Takes a last line that has no line end. Returns why, if that is no whole record.
    std::optional<Problem> endLog();
    /// Brings the folder up to date, so that it opens whenever the game or Hitscope ends. Nothing
    /// is written, and so nothing replaced, before the first object. Throws InputError.
    RecordingSummary write(bool isFinal);
    bool hasHeader() const { return converter_.has_value(); }
    /// Whether so much has been fed that it should be written before more is.
    bool isFull() const { return trace_.unwrittenBytes() > (16 << 20); }

private:
    struct Converter {
        LogHeader header;
        RecordedArt art;
        RecordedSceneWriter sceneWriter;
        TraceRowWriter rowWriter;
    };

    void feedText(const QByteArray& text);
    void take(LogRecord record);

    QString name_;
    RecordingOptions options_;
    ReadContext reading_;
    std::optional<TextDecoder> decode_;
    QByteArray pending_;
    int line_ = 0;
    int ticks_ = 0;
    std::optional<Tick> lastTick_;
    /// Made by the log's first line.
    std::optional<Converter> converter_;
    RecordedTrace trace_;
    Problems notes_;
};

/// Converts a log that a recorder has saved. Throws InputError, also when it has no objects.
RecordingSummary convertGameLog(const QString& path, const RecordingOptions& options,
                                const Progress& progress = {});

} // namespace hitscope
