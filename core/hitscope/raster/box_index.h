#pragma once

#include <hitscope/pixel/geometry.h>

#include <vector>

namespace hitscope {

/// The broad phase: a bounding volume hierarchy, split at the median. Unlike a grid, it does not
/// mind a tile layer among bullets, or walls millions of pixels apart.
class BoxIndex {
public:
    struct Item {
        Box box{};
        int id = 0;
    };

    BoxIndex() = default;
    /// Empty boxes are left out.
    explicit BoxIndex(std::vector<Item> items);

    Box bounds() const { return nodeBounds_.empty() ? Box{} : nodeBounds_[0]; }

    /// Calls `visit(item)` for each item whose box is `wanted`. A box that holds a wanted box must
    /// be wanted too.
    template <typename Wanted, typename Visit>
    void search(const Wanted& wanted, const Visit& visit) const {
        if (!items_.empty())
            search(0, 0, items_.size(), wanted, visit);
    }

    template <typename Visit>
    void forEachMeeting(const Box& area, const Visit& visit) const {
        search([&](const Box& box) { return box.meets(area); }, visit);
    }

private:
    static constexpr std::size_t leafSize = 8;

    Box build(std::size_t node, std::size_t begin, std::size_t end);

    template <typename Wanted, typename Visit>
    void search(std::size_t node, std::size_t begin, std::size_t end, const Wanted& wanted,
                const Visit& visit) const {
        if (!wanted(nodeBounds_[node]))
            return;
        if (end - begin > leafSize) {
            search(2 * node + 1, begin, (begin + end) / 2, wanted, visit);
            search(2 * node + 2, (begin + end) / 2, end, wanted, visit);
            return;
        }
        for (std::size_t index = begin; index < end; ++index)
            if (wanted(items_[index].box))
                visit(items_[index]);
    }

    std::vector<Item> items_;
    /// The box round each node's items; the children of node n are 2n + 1 and 2n + 2.
    std::vector<Box> nodeBounds_;
};

} // namespace hitscope
