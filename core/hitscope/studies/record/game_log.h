#pragma once

#include <hitscope/formats/reading.h>
#include <hitscope/formats/trace/trace.h>
#include <hitscope/geometry/overlap.h>
#include <hitscope/scene/hitbox.h>

#include <variant>

/// What the recorders write, one JSON record a line. docs/recording.md describes it.
namespace hitscope {

struct LogHeader {
    Engine engine = Engine::Canvas;
    /// A Godot project's folder.
    QString project{};
    /// The size of a canvas game's first canvas.
    Vec2 screen{};
    /// A canvas game has called `hitscope.hit`, so a pair that it did not report did not hit.
    bool reportsHits = false;

    bool isGodot() const { return engine == Engine::Godot || engine == Engine::Godot3; }
    bool isCanvas() const { return engine == Engine::Canvas || engine == Engine::CanvasSmooth; }
};

struct LoggedPicture {
    int number = 0;
    /// Null when it could not be read.
    QImage image{};
};

/// A picture, or a rectangle of one, as an object draws it.
struct LookPart {
    int picture = 0;
    std::optional<Box> source{};
    /// From the texels of `source` to the object.
    Affine toObject{};
};

/// All of an object on some tick, apart from where it is.
struct LoggedLook {
    int number = 0;
    QString kind{};
    std::vector<LookPart> parts{};
    /// In the object's coordinates.
    Hitboxes shapes{};
    /// It has sprites, and none shows.
    bool isHidden = false;
    /// It has an area that is monitoring, so the log lists all that the area meets.
    bool isMonitoring = false;
    /// For pygame: the size of its rect, and its `radius`.
    std::optional<Vec2> rect{};
    std::optional<double> radius{};
    /// The scene file that Godot wrote of a tile map.
    QString tiles{};
};

/// How a pygame game tests a pair. `Other` is a function of the game's own.
struct PygameTest {
    enum class By { Rect, Circle, Mask, Other };

    By by = By::Rect;
    double ratio = 1;

    friend auto operator<=>(const PygameTest&, const PygameTest&) = default;
};

/// The game tests objects of these two kinds against each other.
struct LoggedTest {
    int number = 0;
    QString a{};
    QString b{};
    PygameTest test{};
};

struct LoggedRow {
    /// 0 in a canvas game, which draws pictures and has no objects.
    int object = 0;
    int look = 0;
    Affine toWorld{};
    /// The rest is not in the log. An empty kind stands for that of the look.
    QString kind{};
    bool isTeleported = false;
};

struct LoggedHit {
    int a = 0;
    int b = 0;
    /// 0 where the log has no tests.
    int test = 0;
    /// One of the two was elsewhere at the time than its row says.
    bool hasMoved = false;
};

struct LoggedTick {
    Tick tick = 0;
    double milliseconds = 0;
    std::vector<LoggedRow> rows{};
    /// The objects whose hits are all listed.
    std::vector<int> tested{};
    std::vector<LoggedHit> hits{};
    /// A canvas game's hits, by the places of the two.
    std::vector<std::pair<Vec2, Vec2>> hitsAt{};
    /// The game saw a hit whose objects the recorder could not tell.
    bool hasUnknownHit = false;
};

using LogRecord = std::variant<LogHeader, LoggedPicture, LoggedLook, LoggedTest, LoggedTick>;

/// Throws InputError with only a cause. What is left out of a record gives `reading` a warning.
LogRecord parseLogRecord(const QByteArray& line, const LogHeader& header, ReadContext& reading);

} // namespace hitscope
