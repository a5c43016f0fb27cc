#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Cuts the lines of a trace into cells. A general CSV or JSON reader would cost several times the
/// whole analysis.
namespace hitscope {

enum class TraceColumn { Tick, Id, X, Y, Rotation, ScaleX, ScaleY, Frame, Hit, FlipX, FlipY };

/// In the order of the enumerators. Every row needs the first four.
constexpr std::array<const char*, 11> traceColumnNames{
    "tick", "id", "x", "y", "rotation", "scaleX", "scaleY", "frame", "hit", "flipX", "flipY"};
constexpr std::size_t requiredTraceColumns = 4;

/// The column that a heading stands for, whatever its case, spaces, underscores or unit in
/// brackets.
std::optional<TraceColumn> traceColumnOf(std::string_view heading);

/// By column; unset where a row has no such cell.
using TraceCells = std::array<std::optional<std::string_view>, traceColumnNames.size()>;

/// Without spaces, tabs and no-break spaces at its ends.
std::string_view trimmedCell(std::string_view text);

/// Both functions throw InputError with only a cause. The cells last until the next call, or as
/// long as the text.
class CellCutter {
public:
    struct Record {
        /// With its line end.
        std::size_t bytes = 0;
        int lines = 1;
    };

    /// The CSV record that starts `text`, into `fields()`. Nothing when the text ends before it
    /// does.
    std::optional<Record> cutRecord(std::string_view text, char delimiter);
    const std::vector<std::string_view>& fields() const { return fields_; }

    /// One line that holds a JSON object. A list in `hit` becomes its items, each ended by a line
    /// feed.
    TraceCells cutObject(std::string_view line);
    /// Those of its keys that differ from the last key in the same place.
    const std::vector<std::string_view>& freshKeys() const { return freshKeys_; }

private:
    std::string_view keep(std::string text) { return kept_.emplace_back(std::move(text)); }
    std::string_view takeString(std::string_view& rest);
    std::string_view takeScalar(std::string_view& rest);
    std::string_view takeList(std::string_view& rest);

    std::vector<std::string_view> fields_;
    /// Cells that differ from their spelling.
    std::deque<std::string> kept_;
    /// The keys of the last object, since nearly every line repeats them.
    std::vector<std::pair<std::string, std::optional<TraceColumn>>> keys_;
    std::vector<std::string_view> freshKeys_;
};

} // namespace hitscope
