#pragma once

#include <hitscope/formats/trace/trace.h>

#include <deque>

namespace hitscope {

struct TickRows {
    Tick tick = 0;
    double milliseconds = 0;
    int hits = 0;
    QByteArray text{};
};

namespace limits {
constexpr int recordedRows = 4'000'000;
} // namespace limits

/// The CSV file of a recording. It grows by whole ticks, and loses its oldest to stay in bounds.
class RecordedTrace {
public:
    static constexpr auto header =
        "tick,id,x,y,rotation,scaleX,scaleY,frame,hit,teleported,allHitsLogged\n";

    RecordedTrace(QString path, std::optional<double> keptMinutes,
                  int maxRows = limits::recordedRows)
        : path_(std::move(path)), keptMinutes_(keptMinutes), maxRows_(maxRows) {}

    void addTick(const TickRows& added);
    /// Drops the oldest ticks once enough are too old to be worth writing the file again, or with
    /// `isFinal` all that are.
    void trim(bool isFinal);
    /// Brings the file up to date. Throws InputError.
    [[nodiscard]] Problems write();

    bool empty() const { return ticks_.empty(); }
    /// It must not be empty.
    Tick firstTick() const { return ticks_.front().tick; }
    Tick lastTick() const { return ticks_.back().tick; }
    std::int64_t rows() const { return rows_; }
    std::int64_t hits() const { return hits_; }
    std::int64_t unwrittenBytes() const { return unwritten_.size(); }
    bool hasPassedRowLimit() const { return hasPassedRowLimit_; }

private:
    struct Entry {
        Tick tick;
        double milliseconds;
        int rows;
        int hits;
        int bytes;
    };

    QString path_;
    std::optional<double> keptMinutes_;
    int maxRows_;
    std::deque<Entry> ticks_;
    std::int64_t rows_ = 0;
    std::int64_t hits_ = 0;
    QByteArray unwritten_;
    /// Of the ticks that were dropped since the last write.
    std::int64_t droppedBytes_ = 0;
    bool hasFile_ = false;
    bool hasPassedRowLimit_ = false;
};

} // namespace hitscope
