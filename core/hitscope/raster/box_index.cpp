#include <hitscope/raster/box_index.h>

#include <bit>

namespace hitscope {

BoxIndex::BoxIndex(std::vector<Item> items) : items_(std::move(items)) {
    std::erase_if(items_, [](const Item& item) { return item.box.empty(); });
    nodeBounds_.resize(2 * std::bit_ceil(items_.size() / leafSize + 1));
    build(0, 0, items_.size());
}

Box BoxIndex::build(std::size_t node, std::size_t begin, std::size_t end) {
    Item* items = items_.data();
    Box all;
    if (end - begin <= leafSize) {
        for (std::size_t index = begin; index < end; ++index)
            all = enclosing(all, items[index].box);
        nodeBounds_[node] = all;
        return all;
    }
    // Split by the spread of the centres: one huge box must not decide the axis for all the rest.
    for (std::size_t index = begin; index < end; ++index)
        all = enclosing(all, Box::spanning(items[index].box.centre(), items[index].box.centre()));
    const std::size_t middle = (begin + end) / 2;
    std::nth_element(items + begin, items + middle, items + end,
                     [wide = all.width > all.height](auto& a, auto& b) {
                         return wide ? a.box.centre().x < b.box.centre().x
                                     : a.box.centre().y < b.box.centre().y;
                     });
    const Box left = build(2 * node + 1, begin, middle);
    const Box right = build(2 * node + 2, middle, end);
    nodeBounds_[node] = enclosing(left, right);
    return nodeBounds_[node];
}

} // namespace hitscope
