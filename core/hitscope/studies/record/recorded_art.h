#pragma once

#include <hitscope/scene/scene.h>
#include <hitscope/studies/record/game_log.h>

#include <deque>

namespace hitscope {

namespace limits {
constexpr int recordedFrames = 4'000;
constexpr std::int64_t recordedPixels = std::int64_t{1} << 27;
} // namespace limits

struct RecordedFrame {
    /// The name of its picture's file.
    QString page{};
    Box source{};
    /// Where the object's own origin is, in texels.
    Vec2 pivot{};
    /// In texels.
    Hitboxes shapes{};
    /// Both as in `LoggedLook`.
    std::optional<Vec2> rect{};
    std::optional<double> radius{};
};

/// What becomes one sprite of the scene, of which the game's objects are instances.
struct RecordedKind {
    QString id{};
    std::vector<RecordedFrame> frames{};
    /// In place of frames.
    std::optional<Sprite> tileLayer{};
};

/// A look as a frame of a kind.
struct ShownFrame {
    int kind = 0;
    /// -1 for a tile layer.
    int frame = 0;
    Affine texelsToObject{};
    Vec2 origin{};
    Box box{};
};

/// Turns a log's pictures and looks into frames, and keeps each distinct picture once.
class RecordedArt {
public:
    /// `reading` takes the warnings, and must outlive it.
    RecordedArt(LogHeader header, ReadContext& reading)
        : header_(std::move(header)), reading_(reading) {}

    void add(const LoggedPicture& picture);
    void add(LoggedLook look);
    /// Throws InputError when the log has not defined it.
    const LoggedLook& findLook(int number) const;
    /// Empty when its picture could not be read.
    Box findSource(const LookPart& part) const;
    /// One frame; for a tile map, one for each layer. None when it cannot be kept, with a warning.
    const std::vector<ShownFrame>& show(const QString& kind, int look);

    const std::deque<RecordedKind>& kinds() const { return kinds_; }
    /// By the game's own name for it; -1 before any has been shown.
    int findKind(const QString& name) const { return kindsByName_.value(name, -1); }
    /// The pictures that are new since the last call, by the names of their files.
    std::vector<std::pair<QString, QImage>> takeNewPages() { return std::exchange(newPages_, {}); }

private:
    struct Drawing {
        QImage image{};
        Box source{};
        Affine toObject{};
    };

    std::optional<Drawing> draw(const LoggedLook& look) const;
    std::optional<Drawing> composeParts(std::vector<LookPart> parts) const;
    std::vector<ShownFrame> addFrame(const QString& kind, const LoggedLook& look);
    std::vector<ShownFrame> addTileLayers(const LoggedLook& look);
    int addKind(const QString& name);
    /// Nothing past the limit on pixels.
    std::optional<QString> addPage(const QImage& image);
    bool spendPixels(const QImage& image);

    LogHeader header_;
    ReadContext& reading_;
    QHash<int, QImage> pictures_;
    std::map<int, LoggedLook> looks_;
    std::map<std::pair<int, QString>, std::vector<ShownFrame>> shown_;
    std::deque<RecordedKind> kinds_;
    QHash<QString, int> kindsByName_;
    QSet<QString> ids_;
    /// By the kind and a text of all that the frame holds.
    QHash<std::pair<int, QByteArray>, int> frameIndices_;
    QHash<qint64, QString> pagesByImage_;
    QSet<QString> pages_;
    std::vector<std::pair<QString, QImage>> newPages_;
    std::int64_t pixels_ = 0;
};

} // namespace hitscope
