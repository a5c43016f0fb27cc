#pragma once

#include <hitscope/geometry/fit.h>

#include <array>
#include <optional>

namespace hitscope {

/// Improves a clockwise ring by small edits. None of them leaves two edges nearer than half a
/// pixel, or a corner sharper than 15°, so the ring stays simple and gets no spike or sliver.
class RingFitter {
public:
    /// `area` must outlive it. The corners that are among `held` are never moved, and are the last
    /// to go.
    RingFitter(const SolidArea& area, const Ring& start, bool staysConvex, const Ring& held = {});

    Ring ring() const;
    bool isSound() const { return isSound(corners_, 0, corners_.size()); }

    /// Takes out the corners that matter least. False when none can go and there are still too
    /// many.
    bool reduceTo(std::size_t count);
    /// Moves corners, adds some up to `count`, and swaps those that do little for better ones.
    void improve(std::size_t count);
    /// Makes the area that `mode` forbids dearer step by step, which mostly drives it to nothing,
    /// and then improves.
    void improveAs(FitMode mode, std::size_t count);
    /// Forbids that area at once, for a ring that has none.
    void keepTo(FitMode mode);

private:
    struct Corner {
        Vec2 at{};
        /// Of the edge to the next corner.
        double cost = 0;
        /// What taking it out would gain, when that is known.
        std::optional<double> worth{};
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

    const Corner& corner(std::size_t index) const { return corners_[index % corners_.size()]; }
    /// Less is not worth another round.
    double leastGain() const { return 0.004 + area_->total() / 50'000; }
    double edgeCost(Vec2 from, Vec2 to) const;
    double cost() const;
    double gainOf(const Edit& edit) const;
    bool isSound(const Corners& corners, std::size_t firstEdge, std::size_t edges) const;
    /// False when the ring would not be sound.
    bool apply(const Edit& edit);
    void weigh(FitMode mode, double weight);

    bool nudge(std::size_t first, std::size_t count, double step);
    void polish();
    bool dropCheapest(double mostLoss);
    /// For each edge its best new corner, the best first.
    std::vector<Edit> insertions() const;
    bool swapCorner(std::size_t count);

    const SolidArea* area_;
    bool staysConvex_;
    Corners corners_;
    double ofEmpty_ = 1;
    double ofUncovered_ = 1;
    mutable double rowsMeasured_ = 0;
};

} // namespace hitscope
