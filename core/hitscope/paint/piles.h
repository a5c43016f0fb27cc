#pragma once

#include <hitscope/report/findings.h>

/// Sprites heaped on one spot have pairs by the square of their number, so a heap is painted as a
/// whole.
namespace hitscope {

class Piles {
public:
    Piles() = default;
    explicit Piles(const Findings& findings);

    /// Whether the sprite has many pairs with others that have many too. A level among its sprites
    /// does not.
    bool holds(int sprite) const { return std::cmp_less(sprite, piled_.size()) && piled_[sprite]; }
    bool holds(const PairFinding& pair) const { return holds(pair.a) && holds(pair.b); }
    bool empty() const { return piled_.empty(); }

    /// Visits, square by square, the pixels of `area` that any pair in a pile has in common. It
    /// costs by the sprite.
    void forEachOverlap(const PreparedScene& scene, const Box& area,
                        const std::function<void(const Bitmap&, Point at)>& visit) const;

    friend bool operator==(const Piles&, const Piles&) = default;

private:
    /// By sprite; empty when there is no pile.
    std::vector<bool> piled_;
};

} // namespace hitscope
