#pragma once

#include <hitscope/studies/record/recorded_art.h>

namespace hitscope {

/// Matches what a canvas game draws on one tick with what it drew on the tick before, by nearest
/// neighbour to where each object was heading.
class DrawTracker {
public:
    /// Gives each row an object and a kind, and turns the hits by place into hits by object. An
    /// object that a hit removed before it was drawn gets a row at the place of the hit.
    void track(LoggedTick& tick, const RecordedArt& art);

private:
    struct Draw {
        LoggedRow row{};
        /// Draws of one family may be frames of one character.
        QString family{};
        Vec2 topLeft{};
        Vec2 centre{};
        double size = 0;
        /// The origin of the look, in texels.
        Vec2 pivot{};
        std::optional<Vec2> velocity{};

        Vec2 nextCentre() const { return centre + velocity.value_or(Vec2()); }
        void move(Vec2 by);
    };

    Draw describeDraw(const LoggedRow& row, const RecordedArt& art);
    /// Returns the objects of the tick before that are not drawn on this one.
    std::vector<Draw> continueObjects(std::vector<Draw>& draws);
    /// The object at a place that the game gave, or 0.
    static int findObjectAt(Vec2 place, int other, std::vector<Draw>& draws,
                            std::vector<Draw>& gone);

    std::vector<Draw> before_;
    /// By look: the kind of the first object that showed it, and its family.
    QHash<int, QString> kinds_;
    QHash<int, QString> families_;
    int objects_ = 0;
};

} // namespace hitscope
