#include <hitscope/studies/record/recording.h>

#include <hitscope/base/phrases.h>
#include <hitscope/io/files.h>

namespace hitscope {

Recording::Recording(QString name, RecordingOptions options)
    : name_(std::move(name)), options_(std::move(options)),
      trace_(options_.folder + "/run.csv", options_.keptMinutes) {}

void Recording::feed(const QByteArray& bytes) {
    if (!decode_)
        decode_.emplace(bytes, u'{');
    feedText((*decode_)(bytes).replace('\r', '\n'));
}

std::optional<Problem> Recording::endLog() {
    try {
        feedText("\n");
    } catch (const InputError& error) {
        return error.problem();
    }
    return std::nullopt;
}

void Recording::feedText(const QByteArray& text) {
    const qsizetype searched = pending_.size();
    pending_ += text;
    qsizetype start = 0;
    try {
        for (qsizetype end = pending_.indexOf('\n', searched); end >= 0;
             end = pending_.indexOf('\n', start)) {
            const QByteArray line = pending_.sliced(start, end - start).trimmed();
            start = end + 1;
            if (line.isEmpty())
                continue;
            ++line_;
            take(parseLogRecord(line, converter_ ? converter_->header : LogHeader(), reading_));
        }
        if (pending_.size() - start > limits::fileBytes)
            throw InputError({}, {}, "it is longer than the limit of 256 MB");
    } catch (const InputError& error) {
        const QString field = error.problem().place.section(", ", 1);
        throw InputError(name_,
                         QString("record %1").arg(line_) + (field.isEmpty() ? "" : ", " + field),
                         error.problem().cause);
    }
    pending_.remove(0, start);
}

void Recording::take(LogRecord record) {
    const auto* header = std::get_if<LogHeader>(&record);
    if ((header != nullptr) == converter_.has_value())
        throw InputError({}, {}, "a log has \"hitscopeLog\" in its first line, and in no other");
    if (header != nullptr) {
        converter_.emplace(Converter{
            *header, {*header, reading_}, {options_.folder, *header}, TraceRowWriter(*header)});
    } else if (const auto* picture = std::get_if<LoggedPicture>(&record)) {
        converter_->art.add(*picture);
    } else if (auto* look = std::get_if<LoggedLook>(&record)) {
        converter_->art.add(std::move(*look));
    } else if (const auto* test = std::get_if<LoggedTest>(&record)) {
        converter_->rowWriter.testedPairs().add(*test);
    } else if (!options_.ticks || ticks_ < *options_.ticks) {
        auto& tick = std::get<LoggedTick>(record);
        if (lastTick_ && tick.tick <= *lastTick_)
            throw InputError({}, {},
                             QString("tick %1 comes after tick %2").arg(tick.tick).arg(*lastTick_));
        lastTick_ = tick.tick;
        ++ticks_;
        for (const TickRows& rows : converter_->rowWriter.writeTick(tick, converter_->art))
            trace_.addTick(rows);
    }
}

RecordingSummary Recording::write(bool isFinal) {
    RecordingSummary summary;
    if (converter_ && isFinal)
        if (const std::optional<TickRows> last = converter_->rowWriter.takeWaitingTick())
            trace_.addTick(*last);
    trace_.trim(isFinal);
    if (!trace_.empty()) {
        auto& [header, art, sceneWriter, rowWriter] = *converter_;
        // A sprite that no row names would stand in the scene on every tick.
        const std::vector<int> kinds = rowWriter.listKindsSince(trace_.firstTick());
        // The scene comes first, so that the trace never names what the scene lacks.
        summary.changedFiles =
            sceneWriter.write(art, kinds, rowWriter.testedPairs().listSets(), notes_);
        std::ranges::move(trace_.write(), std::back_inserter(notes_));
        summary.scenes = sceneWriter.scenes();
        summary.trace = options_.folder + "/run.csv";
        summary.firstTick = trace_.firstTick();
        summary.lastTick = trace_.lastTick();
        summary.rows = trace_.rows();
        summary.hits = trace_.hits();
        for (const int kind : kinds)
            summary.kinds << art.kinds()[kind].id;
        if (rowWriter.countUnplacedHits() > 0 && isFinal)
            reading_.warn({},
                          QString("%1 had nothing drawn at its place, and is left out; give "
                                  "hitscope.hit the canvas coordinates of a top-left or a centre")
                              .arg(counted(rowWriter.countUnplacedHits(), "hit")));
    }
    if (trace_.hasPassedRowLimit())
        reading_.warn({}, "it passed the limit of " + counted(limits::recordedRows, "row") +
                              ", so its oldest ticks were dropped");
    summary.problems = reading_.warnings();
    for (Problem& problem : summary.problems)
        if (problem.file.isEmpty())
            problem.file = name_;
    summary.problems.insert(summary.problems.end(), notes_.begin(), notes_.end());
    return summary;
}

RecordingSummary convertGameLog(const QString& path, const RecordingOptions& options,
                                const Progress& progress) {
    const auto file = openFile(path, limits::traceBytes);
    Recording recording(path, options);
    for (QByteArray bytes = file->read(1 << 20); !bytes.isEmpty(); bytes = file->read(1 << 20)) {
        progress.report(static_cast<double>(file->pos()) / static_cast<double>(file->size()));
        recording.feed(bytes);
        if (recording.isFull())
            recording.write(false);
    }
    const std::optional<Problem> cutShort = recording.endLog();
    RecordingSummary summary = recording.write(true);
    if (summary.scenes.empty()) {
        const QString cause = recording.hasHeader()
                                  ? "the game drew no picture while it was recorded"
                                  : "the file is empty";
        throw InputError(cutShort.value_or(Problem{Severity::Error, path, {}, cause}));
    }
    if (cutShort)
        summary.problems.push_back({Severity::Warning, path, cutShort->place,
                                    "the last line is half written, and is left out"});
    return summary;
}

} // namespace hitscope
