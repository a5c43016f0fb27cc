#pragma once

#include "study_panel.h"

#include <hitscope/studies/offset_map/offset_map_study.h>

class QCheckBox;
class QComboBox;

namespace hitscope::gui {

class PaintBox;
class ReachBox;

/// Every position of one sprite against another, coloured by its verdict, and what each stride
/// costs and misses or how far a blow reaches.
class MissMapPanel : public StudyPanel {
public:
    MissMapPanel(Workspace& workspace, const Study& study);

    /// Where the map shows the position that is this far from the second sprite's present one.
    QPointF placeOfMove(Point move) const;

private:
    std::optional<StudyRequest> request() const override;
    QString advice() const override;
    bool serves(const StudyRequest& before, const StudyRequest& now) const override;
    void start(const StudyRequest& asked) override;
    StudyResultPtr adapted(StudyResultPtr found) const override;
    void showResult() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;
    void openChanged() override;

    const OffsetMapDetails* found() const { return details<OffsetMapDetails>(); }
    /// The move of the study that the sprites stand at in `scene`; nothing if one of them is gone.
    static std::optional<Point> moveIn(const PreparedScene& scene, const OffsetMapDetails& study);
    /// A change that puts the second sprite at a move of the study, and both at the case's frames
    /// if `withFrames`.
    std::function<void(Scene&)> changeTo(const MissCase& wanted, bool withFrames) const;
    /// Its world is that of moves.
    Viewport mapView() const;
    /// The move that the second sprite is shown at, plus this, is its middle in the world.
    std::optional<Point> worldOfMoves() const;
    void paintMap(QPainter& painter, QSize size) const;
    std::optional<Point> moveAt(std::optional<QPointF> position) const;
    void preview(std::optional<Point> move);
    void goTo(const MissCase& wanted, bool withFrames);
    void goToWorst(WrongMoves OffsetMap::*kind);
    /// The shapes of the two that the map can be limited to.
    static QStringList shapesOffered(const StudyRequest& request);
    void setStride(int stride);

    QCheckBox* onCanvas_;
    QPushButton* worst_;
    QPushButton* worstPhantom_;
    QPushButton* advice_;
    PaintBox* map_;
    QWidget* focus_;
    QComboBox* shape_;
    QComboBox* side_;
    ReachBox* reach_;
};

} // namespace hitscope::gui
