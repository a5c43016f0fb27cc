#pragma once

#include "studies/study_panel.h"

#include <hitscope/report/studies/miss_map.h>

class QCheckBox;

namespace hitscope::gui {

class NumberField;
class PaintBox;

/// Every position of one sprite against another, coloured clear, hit or missed, and what each stride costs and misses.
class MissMapPanel : public StudyPanel {
public:
    explicit MissMapPanel(Workspace& workspace);

    /// Where the map shows the position that is this far from the second sprite's present one.
    QPointF placeOfMove(Point move) const;

private:
    /// The map does not depend on where the two stand, so moving them by whole pixels keeps it.
    using Inputs = std::tuple<QStringList, Raster, Raster, int, bool>;

    void follow() override;
    void forget() override;
    void paintOverCanvas(QPainter& painter, const Viewport& view) const override;
    void hideEvent(QHideEvent* event) override;

    PaintBox* chartBox(const QString& id, const QString& name,
                       Chart (*make)(const MissMap&, const StrideMisses&, std::int64_t));
    const StrideMisses& shownStride() const;
    /// The move of the study that the sprites stand at now; nothing if one of them is gone.
    std::optional<Point> presentMove(const PreparedScene& scene) const;
    /// A change that puts the second sprite at a move of the study, and both at the case's frames if `withFrames`.
    std::function<void(Scene&)> changeTo(const MissCase& wanted, bool withFrames) const;
    void showStudy();
    void paintMap(QPainter& painter, QSize size) const;
    std::optional<Point> moveAt(std::optional<QPointF> position) const;
    void preview(std::optional<Point> move);
    void goTo(const MissCase& wanted, bool withFrames);
    void goToWorst();
    void setStride(int stride);

    std::optional<Inputs> inputs_;
    std::shared_ptr<const MissMapStudy> study_;
    QStringList pair_;
    NumberField* tolerance_;
    QCheckBox* allFrames_;
    QCheckBox* onCanvas_;
    QPushButton* worst_;
    QPushButton* advice_;
    PaintBox* map_;
};

} // namespace hitscope::gui
