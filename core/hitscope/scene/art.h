#pragma once

#include <hitscope/base/problem.h>
#include <hitscope/scene/engine.h>
#include <hitscope/scene/shape.h>

#include <QHash>

#include <variant>

namespace hitscope {

/// How a sheet is cut into cells. Its frames are named "0", "1", … in reading order.
struct Grid {
    int cellWidth = 16;
    int cellHeight = 16;
    int margin = 0;
    int spacing = 0;

    /// Whole cells only.
    int columnsIn(int width) const {
        return std::max((width - margin + spacing) / (cellWidth + spacing), 0);
    }
    int rowsIn(int height) const {
        return std::max((height - margin + spacing) / (cellHeight + spacing), 0);
    }
    Box cell(int column, int row) const {
        return {margin + column * (cellWidth + spacing), margin + row * (cellHeight + spacing),
                cellWidth, cellHeight};
    }

    friend auto operator<=>(const Grid&, const Grid&) = default;
};

/// A file that a scene refers to.
struct FilePath {
    /// Absolute, so that a scene can be saved elsewhere.
    QString path{};
    /// Whether the scene file spells it so too; otherwise it is written relative to the scene.
    bool savedAbsolute = false;

    friend bool operator==(const FilePath&, const FilePath&) = default;
};

/// An image, or one frame of an animation, atlas or sheet. An empty `frame` means the first.
struct FileArt {
    FilePath file{};
    QString frame{};
    std::optional<Grid> grid{};
    /// One layer or group of an Aseprite file, shown or hidden, in place of all that are shown.
    QString layer{};
    /// Some games give an Aseprite slice only to the frames that have a key for it.
    bool sliceKeysLastOneFrame = false;
    /// The path of one body, area or tile map in a Godot level, in place of the whole file.
    QString node{};

    friend bool operator==(const FileArt&, const FileArt&) = default;
};

/// Pixels kept in the scene file itself.
struct EmbeddedArt {
    QImage image{};
    /// The data URI that they were read from, written back as it was. Empty for pixels made in the
    /// editor.
    QString uri{};

    friend bool operator==(const EmbeddedArt&, const EmbeddedArt&) = default;
};

struct RowsArt {
    QStringList rows{};

    friend bool operator==(const RowsArt&, const RowsArt&) = default;
};

/// What of a tile layer is solid: its tiles' pixels, their collision shapes, the cells of those
/// that a property flags, or every cell that has a tile.
enum class SolidBy { Pixels, Shapes, Property, Cells };

/// A layer or tile of a level file. An empty `level` means the file's first.
struct LayerArt {
    FilePath file{};
    QString level{};
    QString layer{};
    SolidBy solidBy = SolidBy::Pixels;

    friend bool operator==(const LayerArt&, const LayerArt&) = default;
};

using ArtSource = std::variant<std::monostate, FileArt, EmbeddedArt, RowsArt, Shape, LayerArt>;

inline bool isFromFile(const ArtSource& source) {
    return std::holds_alternative<FileArt>(source) || std::holds_alternative<LayerArt>(source);
}

struct FramePlace;
struct HitboxSheet;

struct Frame {
    QString name{};
    /// At the untrimmed size.
    PicturePtr picture{};
    /// In texels from the untrimmed top-left.
    std::optional<Vec2> pivot{};
    /// 0 when the file gives none.
    int milliseconds = 0;
    /// Whether its atlas stores it with the transparent border cut off.
    bool isTrimmed = false;
    /// On the page of its atlas or grid; null when it has neither.
    std::shared_ptr<const FramePlace> place{};
    /// The still image that is the frame, or its page. Empty when there is none that an engine
    /// could load.
    QString imageFile{};
    /// What its file says is solid, where that is not the picture itself.
    PicturePtr mask{};
    /// At which its file shows it. A negative one mirrors it.
    Vec2 scale{1, 1};
    /// An earlier frame with the same texels, from which it differs in its shapes or its place.
    /// -1 for any other.
    int variantOf = -1;
};

/// A tag or named sequence: indices into `Art::frames`, in playing order.
struct Animation {
    QString name{};
    std::vector<int> frames{};
};

/// All that one art file holds: at least one frame, in the file's order.
struct Art {
    std::vector<Frame> frames{};
    std::vector<Animation> animations{};
    /// Every file that was read for it, as absolute paths.
    QStringList files{};
    Problems warnings{};
    /// False when the image has no transparency of any kind, as with JPEG, so that every pixel of a
    /// frame that is not trimmed is solid.
    bool hasAlpha = true;
    /// Each frame's name, and other spellings of it, with its index. `frameIndex` looks here.
    QHash<QString, int> frameByName{};
    /// The shapes that the file itself holds; null when it has none.
    std::shared_ptr<const HitboxSheet> shapes{};
    /// Aseprite's slices as frames of their own; null when it has none.
    std::shared_ptr<const Art> slices{};
    /// What `FileArt::layer` may name.
    QStringList layers{};
    /// Why some or all of the file's shapes are missing from `shapes`.
    std::optional<Problem> unreadShapes{};
    /// Why it is unknown when the file's shapes that start off are switched on.
    std::optional<Problem> unreadAnimations{};
    /// The engine whose file this is.
    std::optional<Engine> engine{};
};

} // namespace hitscope
