#include "playback_bar.h"

#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QGridLayout>
#include <QSlider>

namespace hitscope::gui {

PlaybackBar::PlaybackBar(const QString& id, const QString& unit)
    : grid_(new QGridLayout(this)),
      slider_(named(new QSlider(Qt::Horizontal), id + "Slider", "Scrub by " + unit)),
      play_(
          iconButton(id + "Play", "play", "Play or pause", [this] { setPlaying(!isPlaying()); })) {
    setObjectName(id);
    const auto makeStepButton = [&](const QString& name, const QString& icon, const QString& word,
                                    int delta) {
        QToolButton* button = iconButton(id + name, icon, word + ' ' + unit, [this, delta] {
            setPlaying(false);
            slider_->setValue(position() + delta);
        });
        button->setAutoRepeat(true);
        return button;
    };
    QHBoxLayout* layout = row({makeStepButton("Back", "step-back", "Previous", -1), play_,
                               makeStepButton("Forward", "step-forward", "Next", 1)});
    layout->setSpacing(1);
    grid_->setContentsMargins({});
    grid_->setSpacing(1);
    grid_->addLayout(layout, 1, 0);
    grid_->addWidget(slider_, 1, 1);
    grid_->setColumnStretch(1, 1);
    timer_.setInterval(100);
    connect(&timer_, &QTimer::timeout, this, &PlaybackBar::advance);
    connect(slider_, &QSlider::sliderPressed, this, [this] { setPlaying(false); });
    connect(slider_, &QSlider::valueChanged, this, &PlaybackBar::moved);
}

void PlaybackBar::addRowAbove(QWidget* overButtons, QWidget* overSlider) {
    grid_->addWidget(overButtons, 0, 0);
    grid_->addWidget(overSlider, 0, 1);
}

int PlaybackBar::position() const {
    return slider_->value();
}

int PlaybackBar::last() const {
    return slider_->maximum();
}

void PlaybackBar::setRange(int first, int last) {
    const QSignalBlocker blocker(slider_);
    slider_->setRange(first, last);
    setEnabled(last > first);
}

void PlaybackBar::setPosition(int position) {
    const QSignalBlocker blocker(slider_);
    slider_->setValue(position);
}

void PlaybackBar::setPlaybackRate(int milliseconds, int stride) {
    if (timer_.interval() != milliseconds)
        timer_.setInterval(milliseconds);
    stride_ = stride;
}

void PlaybackBar::setPlaying(bool playing) {
    if (playing == isPlaying())
        return;
    if (playing)
        timer_.start();
    else
        timer_.stop();
    play_->setIcon(themedIcon(playing ? "pause" : "play"));
    emit playingChanged(playing);
    if (playing && position() == last())
        slider_->setValue(slider_->minimum());
}

void PlaybackBar::advance() {
    if (position() < last())
        slider_->setValue(position() + std::min(stride_, last() - position()));
    else if (looping_)
        slider_->setValue(slider_->minimum());
    else
        setPlaying(false);
}

} // namespace hitscope::gui
