#include <hitscope/studies/record/recorded_trace.h>

#include <hitscope/io/files.h>

namespace hitscope {

void RecordedTrace::addTick(const TickRows& added) {
    const auto& [tick, milliseconds, hits, text] = added;
    const auto rows = static_cast<int>(text.count('\n'));
    if (rows == 0)
        return;
    ticks_.push_back({tick, milliseconds, rows, hits, static_cast<int>(text.size())});
    rows_ += rows;
    hits_ += hits;
    unwritten_ += text;
}

void RecordedTrace::trim(bool isFinal) {
    if (empty())
        return;
    const auto dropOldest = [this] {
        rows_ -= ticks_.front().rows;
        hits_ -= ticks_.front().hits;
        droppedBytes_ += ticks_.front().bytes;
        ticks_.pop_front();
    };
    const auto countMinutes = [this] {
        return (ticks_.back().milliseconds - ticks_.front().milliseconds) / 60'000;
    };
    if (keptMinutes_ && (isFinal || countMinutes() > 2 * *keptMinutes_))
        while (countMinutes() > *keptMinutes_)
            dropOldest();
    if (rows_ <= maxRows_)
        return;
    hasPassedRowLimit_ = true;
    while (rows_ > maxRows_ - maxRows_ / 4 && ticks_.size() > 1)
        dropOldest();
}

Problems RecordedTrace::write() {
    if (hasFile_ && droppedBytes_ == 0) {
        appendToFile(path_, std::exchange(unwritten_, {}));
        return {};
    }
    QByteArray text = hasFile_ ? readFile(path_, limits::traceBytes) : QByteArray(header);
    text += std::exchange(unwritten_, {});
    text.remove(QByteArrayView(header).size(), std::exchange(droppedBytes_, 0));
    hasFile_ = true;
    const auto isRecording = [](const QByteArray& old) { return old.startsWith(header); };
    return writeFile(path_, text, {.mayReplaceInput = true, .isDispensable = isRecording});
}

} // namespace hitscope
