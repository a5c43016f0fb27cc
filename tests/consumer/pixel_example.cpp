#include <hitscope/pixel/mask.h>
#include <iostream>

int main() {
    const std::uint8_t alpha[] = {0, 255, 0, 255, 255, 255, 0, 255, 0}; // A plus sign, 3×3.
    const auto plus =
        hitscope::Mask::fromAlpha({.first = alpha, .width = 3, .height = 3, .rowStride = 3}, 128);
    for (const hitscope::Point offset : {hitscope::Point{1, 1}, hitscope::Point{2, 2}})
        if (const auto first = firstContact(plus, plus, offset))
            std::cout << overlapArea(plus, plus, offset) << " px from " << first->x << ", "
                      << first->y << '\n';
}
