#pragma once

#include <hitscope/report/findings.h>

/// Many sprites on one spot make a quadratic number of pairs, so such a cluster is painted as a
/// whole.
namespace hitscope {

class SpriteClusters {
public:
    SpriteClusters() = default;
    explicit SpriteClusters(const Findings& findings);

    /// Whether the sprite has many pairs with others that have many too. A level that merely
    /// touches many separate sprites does not.
    bool holds(int sprite) const {
        return std::cmp_less(sprite, isClustered_.size()) && isClustered_[sprite];
    }
    bool holds(const PairFinding& pair) const { return holds(pair.a) && holds(pair.b); }
    bool empty() const { return isClustered_.empty(); }

    /// Visits, square by square, the pixels of `area` that any pair in a cluster has in common. The
    /// cost is linear in the number of sprites.
    void forEachOverlap(const PreparedScene& scene, const Box& area,
                        const std::function<void(const Bitmap&, Point at)>& visit) const;

    friend bool operator==(const SpriteClusters&, const SpriteClusters&) = default;

private:
    /// By sprite; empty when there is no cluster.
    std::vector<bool> isClustered_;
};

} // namespace hitscope
