#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Splits the lines of a trace into cells. A general CSV or JSON reader would take several times as
/// long as the whole analysis.
namespace hitscope {

enum class TraceColumn {
    Tick,
    Id,
    X,
    Y,
    Rotation,
    ScaleX,
    ScaleY,
    Frame,
    Hit,
    FlipX,
    FlipY,
    ArtFlipX,
    ArtFlipY,
    ShapesOn,
    ShapesOff,
    Teleported,
    AllHitsLogged
};

/// In the order of the enumerators. Every row needs the first four.
constexpr std::array<const char*, 17> traceColumnNames{
    "tick",     "id",       "x",         "y",          "rotation",     "scaleX",
    "scaleY",   "frame",    "hit",       "flipX",      "flipY",        "artFlipX",
    "artFlipY", "shapesOn", "shapesOff", "teleported", "allHitsLogged"};
constexpr std::size_t requiredTraceColumns = 4;

/// The column that a heading stands for, whatever its case, spaces, underscores or unit in
/// brackets.
std::optional<TraceColumn> findTraceColumn(std::string_view heading);

/// By column; unset where a row has no such cell.
using TraceCells = std::array<std::optional<std::string_view>, traceColumnNames.size()>;

/// Without spaces, tabs and no-break spaces at its ends.
std::string_view trimCell(std::string_view text);

/// Both functions throw InputError with only a cause. The cells last until the next call, or as
/// long as the text.
class CellSplitter {
public:
    struct Record {
        /// With its line end.
        std::size_t bytes = 0;
        int lines = 1;
    };

    /// The CSV record that starts `text`, into `fields()`. Nothing when the text ends before it
    /// does.
    std::optional<Record> splitRecord(std::string_view text, char delimiter);
    const std::vector<std::string_view>& fields() const { return fields_; }

    /// One line that holds a JSON object. A list of names becomes its items, each ended by a line
    /// feed.
    TraceCells splitObject(std::string_view line);
    /// The keys of the last object that differ from the key seen before at the same position.
    const std::vector<std::string_view>& changedKeys() const { return changedKeys_; }

private:
    std::string_view storeCell(std::string text) {
        return ownedCells_.emplace_back(std::move(text));
    }
    std::string_view takeString(std::string_view& rest);
    std::string_view takeScalar(std::string_view& rest);
    std::string_view takeList(std::string_view& rest);

    std::vector<std::string_view> fields_;
    /// Owns the cells that had to be unescaped or joined, and so are no views of the input.
    std::deque<std::string> ownedCells_;
    /// The keys of the last object, since nearly every line repeats them.
    std::vector<std::pair<std::string, std::optional<TraceColumn>>> keys_;
    std::vector<std::string_view> changedKeys_;
};

} // namespace hitscope
