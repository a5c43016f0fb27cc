#pragma once

#include <QTimer>
#include <QWidget>

class QSlider;
class QToolButton;
class QGridLayout;

namespace hitscope::gui {

/// Play, pause, step and scrub over the whole numbers of a range: samples, frames or ticks.
class PlaybackBar : public QWidget {
    Q_OBJECT

public:
    /// `unit` is what one position is called, such as "tick".
    PlaybackBar(const QString& id, const QString& unit);

    int position() const;
    int last() const;
    /// Neither of these emits `moved`.
    void setRange(int first, int last);
    void setPosition(int position);
    /// While playing, the position advances by `stride` every `milliseconds`.
    void setPlaybackRate(int milliseconds, int stride = 1);
    void setLooping(bool looping) { looping_ = looping; }
    bool isPlaying() const { return timer_.isActive(); }
    void setPlaying(bool playing);
    /// `overSlider` is as wide as the slider, so that x positions on the two line up.
    void addRowAbove(QWidget* overButtons, QWidget* overSlider);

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
