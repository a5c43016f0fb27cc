#pragma once

#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/io/file_changes.h>
#include <hitscope/scene/hitbox.h>

/// Each engine's writer makes a file without shapes, and puts shapes into any file of its kind. So
/// a new file and a copy of the user's own are made by the same code.
namespace hitscope {

/// The shapes that an export puts in.
struct NewShapes {
    /// Frames that these do not name keep theirs.
    std::vector<HitboxFrame> frames{};
    /// Takes all shapes out instead.
    bool clears = false;
    /// Whether one frame was asked for.
    bool isOneFrame = false;
    /// Whether the frames' names are ids in a tileset.
    bool areTileIds = false;
    /// The image that they were drawn on, for a file whose own is not there.
    QString imageFile{};
    QStringList notes{};
    /// Whether they come from a file of format 1 that no later release has linked to the engine's.
    /// It could not hold sensors, layers, one-way shapes, lines or holes.
    bool isFromFormat1 = false;
    /// How many of the shapes that they replace are sensors or one-way.
    int replacedSensorsAndOneWays = 0;
    /// The other files that must change with the one that takes the shapes.
    FileChanges otherFiles{};

    void note(const QString& cause);
    /// Keeps all but the first as `otherFiles`, and returns the new text of that.
    QByteArray takeChanges(const FileChanges& changes);
    /// Returns `wanted`. If `isFromFormat1`, it adds what that format lacks from `existing`.
    Hitboxes keepWhatFormat1Lacks(Hitboxes wanted, const Hitboxes& existing);
    void countSensorsAndOneWays(const Hitboxes& existing);
    /// Splits polygons with holes into convex parts, with a note that names the format.
    Hitboxes splitPolygonsWithHoles(const Hitboxes& wanted, const QString& format);
    /// For each frame of a file's art; null where it keeps its own. Throws InputError when none is
    /// named.
    std::vector<const Hitboxes*> matchToFrames(const Art& art, const QString& path);
};

/// For the art of a new file.
struct NewFile {
    QString path{};
    QString name{};
    /// A picture, where there is one, has an `imageFile`, and a `place` on it that is upright.
    std::vector<Frame> frames{};
    std::vector<Animation> animations{};
    /// When the frames are cells of this grid, with their numbers for names.
    std::optional<Grid> grid{};
};

/// Whether the frame is all of its image.
bool isWholeImage(const Frame& frame);
/// Whether they are equal, apart from a file's rounding and from their layers.
bool isSameHitbox(const Hitbox& a, const Hitbox& b);
/// Whether `now` is `old` with another shape, or with another name.
bool isEditedVersion(const Hitbox& now, const Hitbox& old);
/// Finds the item that an edited `shape` replaces: the one whose old shape has the nearest bounds.
/// `old` gives an item's shape, or null to skip it. `items.end()` when there is none.
template <typename Items, typename Old>
auto findNearestOldShape(Items& items, const HitShape& shape, Old old) {
    const auto distance = [&](const auto& item) {
        const HitShape* own = old(item);
        return own == nullptr
                   ? std::numeric_limits<double>::infinity()
                   : (own->low() - shape.low()).length() + (own->high() - shape.high()).length();
    };
    const auto nearest = std::ranges::min_element(items, {}, distance);
    return nearest != items.end() && old(*nearest) != nullptr ? nearest : items.end();
}
/// With as many decimals as keep a shape as it is.
QByteArray numberText(double number);

/// One change to a text.
struct Splice {
    qsizetype begin;
    qsizetype end;
    QByteArray text{};
};

/// They do not overlap, and those at one place keep their order. Their line breaks become the
/// text's own.
QByteArray spliced(const QByteArray& text, std::vector<Splice> splices);

} // namespace hitscope
