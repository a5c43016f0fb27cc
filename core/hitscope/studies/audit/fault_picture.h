#pragma once

#include <hitscope/studies/audit/art_finding.h>

#include <QColor>

#include <mutex>

namespace hitscope {

class ArtLibrary;

QColor toColour(Severity severity);

/// Pictures of frames and levels with their faults marked. It reads the art again, and keeps that
/// of a few files only. Any thread may use it.
class FaultPictures {
public:
    /// Gives a plain background when the frame cannot be read.
    QImage picture(const ArtFinding& finding, int threshold, QSize size, double pixelRatio = 1);

private:
    std::shared_ptr<ArtLibrary> findOrCreateLibrary(const QString& file);

    std::mutex mutex_;
    /// The latest first.
    std::vector<std::pair<QString, std::shared_ptr<ArtLibrary>>> libraries_;
};

} // namespace hitscope
