#pragma once

#include <QTimer>
#include <QWidget>

class QSlider;
class QToolButton;
class QGridLayout;

namespace hitscope::gui {

/// Play, pause, step and scrub over the whole numbers of a range: samples, frames or ticks.
class Transport : public QWidget {
    Q_OBJECT

public:
    /// `unit` is what one position is called, such as "tick".
    Transport(const QString& id, const QString& unit);

    int position() const;
    int last() const;
    /// Neither of these emits `moved`.
    void setRange(int first, int last);
    void setPosition(int position);
    /// Playing goes `stride` positions on every `milliseconds`.
    void setPace(int milliseconds, int stride = 1);
    void setLooping(bool looping) { looping_ = looping; }
    bool isPlaying() const { return timer_.isActive(); }
    void setPlaying(bool playing);
    /// The second gets the slider's width, so that places on the two correspond.
    void putAbove(QWidget* overButtons, QWidget* overSlider);

signals:
    void moved(int position);
    void playingChanged(bool playing);

protected:
    void hideEvent(QHideEvent* /*event*/) override { setPlaying(false); }

private:
    void advance();

    QGridLayout* grid_;
    QSlider* slider_;
    QToolButton* play_;
    QTimer timer_;
    int stride_ = 1;
    bool looping_ = false;
};

} // namespace hitscope::gui
