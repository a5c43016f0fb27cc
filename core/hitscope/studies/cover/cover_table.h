#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/sight/line.h>

namespace hitscope {

/// Who sees whom, among the pieces and the sprites that a sight line ends on.
struct CoverTable {
    struct Member {
        ObjectRef object{};
        QString id{};
        QString team{};

        friend bool operator==(const Member&, const Member&) = default;
    };
    struct Cell {
        SightLine line{};
        LineResult result{};
    };

    PreparedScene scene{};
    /// By team, in the order in which the teams first occur.
    std::vector<Member> members{};
    /// A row for each viewer. The cells on the diagonal mean nothing.
    std::vector<Cell> cells{};

    int size() const { return static_cast<int>(members.size()); }
    const Cell& at(int viewer, int target) const { return cells[viewer * size() + target]; }
};

/// Keeps the cells of `earlier` that the edits since cannot have changed. Throws InputError past
/// the limit on members.
CoverTable computeCoverTable(const PreparedScene& scene, const Progress& progress = {},
                             const CoverTable* earlier = nullptr);

} // namespace hitscope
