#pragma once

#include "study_panel.h"

#include <hitscope/studies/offset_map/offset_map_study.h>

class QCheckBox;
class QComboBox;

namespace hitscope::gui {

class PaintBox;
class ReachBox;

/// Every position of one sprite against another, coloured by its verdict, and what each stride
/// costs and misses, or how far an attack reaches.
class MissMapPanel : public StudyPanel {
public:
    MissMapPanel(Workspace& workspace, const Study& study);

    /// Where the map shows the position that is this far from the second sprite's present one.
    QPointF moveToMapPosition(Point move) const;

private:
    std::optional<StudyRequest> request() const override;
    QString advice() const override;
    bool canReuseResult(const StudyRequest& before, const StudyRequest& now) const override;
    void start(const StudyRequest& asked) override;
    StudyResultPtr adaptResult(StudyResultPtr found) const override;
    void showResult() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;
    void openChanged() override;

    const OffsetMapDetails* found() const { return details<OffsetMapDetails>(); }
    /// How far the second sprite has moved against the first between the study and `scene`; nothing
    /// if one of them is gone.
    static std::optional<Point> findMove(const PreparedScene& scene, const OffsetMapDetails& study);
    /// An edit that puts the second sprite at the case's offset, and both at its frames if
    /// `withFrames`.
    std::function<void(Scene&)> makeMoveEdit(const MissCase& wanted, bool withFrames) const;
    /// The map's viewport. Its world coordinates are moves of the second sprite.
    Viewport mapView() const;
    /// The world position of the second sprite's centre at move (0, 0).
    std::optional<Point> mapOriginInWorld() const;
    void paintMap(QPainter& painter, QSize size) const;
    std::optional<Point> moveAt(std::optional<QPointF> position) const;
    void preview(std::optional<Point> move);
    void goTo(const MissCase& wanted, bool withFrames);
    void goToWorst(WrongMoves OffsetMap::*kind);
    /// The shapes of the two that the map can be limited to.
    static QStringList listShapeChoices(const StudyRequest& request);
    void setStride(int stride);

    QCheckBox* onCanvas_;
    QPushButton* worst_;
    QPushButton* worstPhantom_;
    QPushButton* useStride_;
    PaintBox* map_;
    QWidget* filterRow_;
    QComboBox* shape_;
    QComboBox* side_;
    ReachBox* reach_;
};

} // namespace hitscope::gui
