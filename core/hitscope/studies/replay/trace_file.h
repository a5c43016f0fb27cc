#pragma once

#include <hitscope/studies/replay/replay.h>

namespace hitscope {

class ArtLibrary;

/// A trace file, which may still be growing. It keeps its place and its rows, so that each update
/// costs only what is new. One thread at a time may use it; the replays that it gives belong to any
/// thread.
class TraceFile {
public:
    explicit TraceFile(const QString& path);
    ~TraceFile();

    const QString& path() const { return path_; }

    /// Reads what was added and gives the replay of all so far, the same as reading the file afresh
    /// would. A file that was truncated or replaced is read from its start. With another scene or
    /// other options, the rows in memory are analysed again. When nothing has changed, it returns
    /// the same pointer as before. Throws InputError or Cancelled, and may be called again after
    /// either.
    std::shared_ptr<const Replay> update(const Scene& scene, ArtLibrary& library,
                                         const ReplayOptions& options = {},
                                         const Progress& progress = {});

    /// How many bytes it has taken from the file in all.
    std::int64_t bytesRead() const { return bytesRead_; }

private:
    struct ReadState;

    void read(const Progress& progress);
    void restart();

    QString path_;
    std::unique_ptr<ReadState> readState_;
    std::int64_t bytesRead_ = 0;
    /// `ended_` covers the lines that have a line end. `latest_` includes the last line too.
    std::optional<Replay> ended_;
    std::shared_ptr<const Replay> latest_;
};

/// Loads frames by name, by number from 0, or else from another file. The library must outlive it.
FrameLoader makeFrameLoader(ArtLibrary& library, const Progress& progress = {});

} // namespace hitscope
