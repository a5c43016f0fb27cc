#pragma once

#include <hitscope/geometry/fit.h>

#include <array>
#include <memory>
#include <optional>

namespace hitscope {

/// Improves a clockwise ring by small edits. None of them leaves two edges nearer than half a
/// pixel, or a corner sharper than 15°, so the ring stays simple and gets no spike or sliver.
class RingFitter {
public:
    /// `area` must outlive it. The corners that are among `held` are never moved, and are the last
    /// to go.
    RingFitter(const SolidArea& area, const Ring& start, bool staysConvex, const Ring& held = {});

    /// From now on it swaps no corners, and moves them only by whole pixels.
    void makeRough() { isRough_ = true; }

    Ring ring() const;
    bool isValidRing() const { return isValidRing(corners_, 0, corners_.size()); }

    /// Takes out the corners that matter least. False when none can go and there are still too
    /// many.
    bool reduceTo(std::size_t count);
    /// Moves corners, adds some up to `count`, and swaps those that do little for better ones.
    void improve(std::size_t count);
    /// A penalty method: raises the weight of the area that `mode` forbids in steps, which usually
    /// drives that area to zero, and then improves.
    void improveForMode(FitMode mode, std::size_t count);
    /// Gives the forbidden area a prohibitive weight at once, for a ring that has none.
    void enforceMode(FitMode mode);

private:
    struct Corner {
        Vec2 at{};
        /// The cost of the edge to the next corner.
        double cost = 0;
        /// What taking it out would gain, when that is known.
        std::optional<double> removalGain{};
        bool settled = false;
        bool held = false;
    };
    using Corners = std::vector<Corner>;

    /// `added` of `points` take the place of `removed` corners from `first` on.
    struct Edit {
        std::size_t first = 0;
        std::size_t removed = 0;
        std::size_t added = 0;
        std::array<Vec2, 2> points{};
    };

    /// The search tries the same edges again and again, so recent integrals are kept in a
    /// direct-mapped cache, which copies of the fitter share.
    struct MeasuredEdge {
        Vec2 from{};
        Vec2 to{};
        SolidArea::Sums sums{};
    };
    static constexpr int edgeCacheBits = 10;
    using EdgeCache = std::array<MeasuredEdge, 1 << edgeCacheBits>;

    const Corner& corner(std::size_t index) const { return corners_[index % corners_.size()]; }
    /// A smaller gain is not worth another round.
    double minGain() const { return 0.004 + area_->total() / 50'000; }
    SolidArea::Sums integrateEdge(Vec2 from, Vec2 to) const;
    double edgeCost(Vec2 from, Vec2 to) const;
    double cost() const;
    double computeGain(const Edit& edit) const;
    bool isValidRing(const Corners& corners, std::size_t firstEdge, std::size_t edges) const;
    /// False, with no change, when the ring would not be valid.
    bool apply(const Edit& edit);
    void setWeights(FitMode mode, double weight);

    /// Moves one corner, or two adjacent ones, while that lowers the cost. Returns whether any
    /// moved.
    bool nudge(std::size_t first, std::size_t count, double step);
    void relaxCorners();
    bool removeCheapestCorner(double maxLoss);
    /// For each edge its best new corner, the best first.
    std::vector<Edit> findInsertions() const;
    bool swapCorner(std::size_t count);

    const SolidArea* area_;
    /// Made for the first long edge.
    mutable std::shared_ptr<EdgeCache> measured_;
    bool staysConvex_;
    bool isRough_ = false;
    Corners corners_;
    double emptyWeight_ = 1;
    double uncoveredWeight_ = 1;
    mutable double rowsMeasured_ = 0;
};

} // namespace hitscope
