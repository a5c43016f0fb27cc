#pragma once

#include <hitscope/studies/record/recorded_art.h>
#include <hitscope/studies/record/tested_pairs.h>

namespace hitscope {

struct RecordedSceneFile {
    QString path{};
    /// "rects", "circles at 0.7 of their size", …; empty for a game that does not say.
    QString test{};
    std::vector<GroupPair> pairs{};
};

/// A self-contained copy if the scene shows a recording's art, which the next recording replaces.
/// Throws InputError.
Scene withRecordedArtEmbedded(const Scene& scene);

/// Writes a recording's scenes, and the pictures, atlases and shapes that they name. A scene has
/// one test, so a game that tests in several ways gets a scene for each.
class RecordedSceneWriter {
public:
    RecordedSceneWriter(QString folder, LogHeader header)
        : folder_(std::move(folder)), header_(std::move(header)) {}

    /// Writes what has changed since the last call, for these kinds. Returns the paths of the files
    /// that it replaced or made. Throws InputError.
    QStringList write(RecordedArt& art, const std::vector<int>& kinds,
                      const std::vector<TestedPairSet>& sets, Problems& notes);
    /// The first is run.hitscope.
    const std::vector<RecordedSceneFile>& scenes() const { return scenes_; }

private:
    Scene makeScene(const RecordedArt& art, const std::vector<int>& kinds,
                    const std::optional<TestedPairSet>& set);
    Sprite makeTemplate(const RecordedKind& kind, int index,
                        const std::optional<PygameTest>& shapesBy);
    void writeIfChanged(const QString& path, const QByteArray& bytes);
    void removeScenesOfEarlierRecording();

    QString folder_;
    LogHeader header_;
    std::vector<RecordedSceneFile> scenes_;
    /// By path.
    QHash<QString, QByteArray> written_;
    QHash<QString, std::size_t> writtenFrames_;
    QStringList changed_;
    Problems notes_;
};

} // namespace hitscope
