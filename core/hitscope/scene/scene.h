#pragma once

#include <hitscope/pixel/sight.h>
#include <hitscope/scene/expectation.h>
#include <hitscope/scene/piece.h>
#include <hitscope/scene/shared_list.h>
#include <hitscope/scene/sprite.h>

namespace hitscope {

/// How the game tests a pair, and a sight line.
enum class PairTest { Sampled, Boxes, Hitboxes };
/// `Any` sees a target with a size when the exact line to any of its pixels is clear.
enum class SightTest { Stepped, Exact, Any };

struct Settings {
    /// Unset until the user sets it, so that the engine's default can apply.
    std::optional<int> threshold{};
    int stride = 5;
    int step = 10;
    Corners corners = Corners::Closed;
    Engine engine = Engine::Canvas;
    UnknownKeys unknown{};
    PairTest test = PairTest::Sampled;
    SightTest sight = SightTest::Stepped;
    /// These come before the names in an engine's project.
    LayerNames layerNames{};
    /// When set, an obstacle whose shapes have layers blocks sight by its body shapes on these
    /// layers, and not by its pixels.
    std::optional<std::uint32_t> sightLayers{};

    int effectiveThreshold() const {
        return threshold.value_or(engineTraits(engine).lowestSolidAlpha);
    }

    friend bool operator==(const Settings&, const Settings&) = default;
};

/// The id of the module that it lies on, for code that takes sprites and pieces alike.
template <typename Object>
auto& moduleId(Object& object) {
    if constexpr (std::is_same_v<std::remove_const_t<Object>, Sprite>)
        return object.map.onModule;
    else
        return object.onModule;
}

/// Two collision groups, in either order. The group of a sprite that has none is "".
using GroupPair = std::pair<QString, QString>;

/// The map that a scene's walls stand on.
struct Board {
    /// As a level states it. Without one, the map is as large as its pictures.
    std::optional<Box> box{};
    /// The side of a grid square, in pixels.
    std::optional<double> square{};

    friend bool operator==(const Board&, const Board&) = default;
};

/// What the user has said of the leak at a place.
struct LeakNote {
    Vec2 at{};
    QString text{};
    /// The leak is intended, so it is not listed, fixed or counted.
    bool dismissed = false;

    friend bool operator==(const LeakNote&, const LeakNote&) = default;
};

/// A plain value that is cheap to copy. Ids are unique across sprites and pieces.
struct Scene {
    Settings settings{};
    /// Back to front.
    SharedList<Sprite> sprites{};
    SharedList<Piece> pieces{};
    /// When unset, every two pieces have a line, from the earlier to the later.
    std::optional<SharedList<Line>> lines{};
    SharedList<Expectation> expectations{};
    std::vector<GroupPair> untestedGroups{};
    UnknownKeys unknown{};
    std::optional<LevelImport> import{};
    /// When set, no other two groups are tested against each other.
    std::optional<std::vector<GroupPair>> testedGroups{};
    Board board{};
    std::vector<LeakNote> leakNotes{};
    /// The user's words for the head of a report.
    QString reportNotes{};
    /// `loadArt` fills this in; it is never saved.
    std::vector<UnreadLevelPart> unreadLevelParts{};

    bool testsGroups(const QString& a, const QString& b) const;
    bool hasSameGroupRules(const Scene& other) const {
        return untestedGroups == other.untestedGroups && testedGroups == other.testedGroups;
    }
    /// Whether the two would be a pair if their boxes met.
    bool testsPair(const Sprite& a, const Sprite& b) const {
        return a.isCollider() && b.isCollider() && testsGroups(a.group, b.group);
    }
    /// Whether the object came from the level, which no longer has it. The scene keeps such an
    /// object for the user's pins, lines and edits.
    bool isGoneFromLevel(const LevelSource& source) const;
    std::int64_t lineCount() const;
    /// `lines`, or when that is unset a line for every two pieces.
    SharedList<Line> allLines() const;

    friend bool operator==(const Scene&, const Scene&) = default;
};

/// The engine of the first sprite whose art is an engine's own file.
std::optional<Engine> findEngineOfArt(const Scene& scene);

} // namespace hitscope
