#pragma once

#include "document/document.h"

#include <QWidget>

class QComboBox;
class QGridLayout;

namespace hitscope::gui {

/// How one sprite moves in the walk study: seen from above, or with a run and a jump. It edits the
/// sprite, so the figures are saved with the scene.
class MovementForm : public QWidget {
public:
    explicit MovementForm(Document& document);

    void setSprite(const QString& id);
    /// The default one while the scene has no such sprite.
    Movement movement() const;
    void edit(const QString& label, const std::function<void(Movement&)>& change,
              Gesture gesture = 0);

private:
    struct SliderSpec {
        const char* id;
        const char* name;
        const char* help;
        int least;
        int usualMost;
        int most;
        double (*get)(const Movement&);
        void (*set)(Movement&, double);
    };

    void addSlider(const SliderSpec& spec);
    void setSideView(bool isSideView);
    void showView();

    Document& document_;
    QString sprite_;
    QComboBox* view_;
    QWidget* sliders_;
    QGridLayout* grid_;
    std::vector<std::function<void()>> sliderUpdates_;
    static constexpr double firstJump = 330;
    /// What a return to the side view restores.
    double lastJump_ = firstJump;
};

} // namespace hitscope::gui
