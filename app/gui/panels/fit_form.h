#pragma once

#include "document/workspace.h"

#include <hitscope/geometry/fit.h>
#include <hitscope/paint/chart.h>

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QSlider;

namespace hitscope::gui {

class NumberField;
class PaintBox;

/// Fits shapes to the edited sprite. While it shows, the fit of the frame is previewed in the
/// scene.
class FitForm : public QWidget {
public:
    explicit FitForm(Workspace& workspace);
    /// Called once a fit has become an edit.
    std::function<void()> onFitted;

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void hideEvent(QHideEvent* /*event*/) override { refresh(); }

private:
    /// The inputs of the fit of one frame.
    struct Request {
        PicturePtr picture{};
        int threshold = 1;
        FitOptions options{};
        /// When set, only the art in these is fitted.
        std::optional<std::vector<HitShape>> within{};

        PicturePtr part() const;
        friend bool operator==(const Request&, const Request&) = default;
    };

    Request request(const Sprite& sprite) const;
    /// The shapes that limit the fit on this frame, if it is limited. They come from the saved
    /// sprite, not the preview.
    std::optional<std::vector<HitShape>> findLimitingShapes(const Sprite& sprite, int frame) const;
    Chart chart() const;
    void paintErrorChart(QPainter& painter, QSize size) const;
    void refresh();
    void showControls(const Sprite& sprite);
    void preview(const Sprite& sprite);
    void measureBudgets(Request asked);
    void fit();

    Workspace& workspace_;
    QComboBox* kind_;
    QComboBox* mode_;
    NumberField* margin_;
    NumberField* parts_;
    NumberField* vertices_;
    QSlider* slider_;
    QCheckBox* within_;
    QWidget* budget_;
    PaintBox* chart_;
    QComboBox* scope_;
    QPushButton* fit_;
    QLabel* textLabel_;
    std::shared_ptr<const Art> art_;
    /// The request, sprite id, frame and role of the current preview.
    std::tuple<Request, QString, int, HitboxRole> previewed_;
    Request charted_;
    /// The wrong area, in percent of the solid, by budget.
    std::map<int, double> errors_;
    JobLane previewLane_{JobLane::Running::StopsIfSlow, this};
    JobLane chartLane_{JobLane::Running::StopsIfSlow, this};
    JobLane fitLane_{JobLane::Running::Finishes, this};
};

} // namespace hitscope::gui
