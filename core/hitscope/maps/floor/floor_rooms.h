#pragma once

#include <hitscope/maps/floor/floor_image.h>

namespace hitscope {

/// A click or a lasso by which the user says what is floor.
struct FloorMark {
    enum class Kind { Room, Add, Exclude };

    Kind kind = Kind::Room;
    /// In the world: one point for a click, and otherwise the corners of the lasso.
    std::vector<Vec2> points{};

    friend bool operator==(const FloorMark&, const FloorMark&) = default;
};

struct FloorOptions {
    /// How far a colour may be from those round a click.
    int tolerance = 16;
    /// What stands on the floor and is smaller than this many squares is furniture.
    int furniture = 6;
    /// How far a wall may stray from the floor's edge, in hundredths of a square.
    int straying = 20;
    bool followsGrid = true;

    friend bool operator==(const FloorOptions&, const FloorOptions&) = default;
};

/// The room of each cell of a `FloorImage`. Two rooms that touch have a wall between them.
class FloorRooms {
public:
    FloorRooms(const FloorImage& image, const std::vector<FloorMark>& marks,
               const FloorOptions& options, const Progress& progress = {});

    const Bitmap& floor() const { return floor_; }
    /// From 1, and 0 where there is no floor.
    int at(Point cell) const { return rooms_[toIndex(cell)]; }

private:
    std::size_t toIndex(Point cell) const {
        return static_cast<std::size_t>(cell.y) * floor_.width() + cell.x;
    }
    void assign(const Bitmap& cells, int room, Point corner = {});
    /// The one that has the most of these cells, or else 0.
    int findMainRoom(const Bitmap& cells, Point corner = {}) const;
    void addClick(const FloorImage& image, const FloorMark& mark, int tolerance);
    void addLasso(const Bitmap& cells);
    void fillFurniture(const Bitmap& obstacles, int squares);

    Bitmap floor_;
    Bitmap excluded_;
    std::vector<std::uint16_t> rooms_;
    int roomCount_ = 0;
};

} // namespace hitscope
