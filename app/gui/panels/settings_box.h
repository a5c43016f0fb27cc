#pragma once

#include "document/workspace.h"
#include "widgets/terms.h"

#include <QWidget>

class QComboBox;

namespace hitscope::gui {

/// What the game does: its engine, and the sliders for threshold, stride and step, each with its
/// meaning in words. With nothing selected it has all three; otherwise those that bear on the
/// verdict or the open study.
class SettingsBox : public QWidget {
public:
    explicit SettingsBox(Workspace& workspace);

private:
    struct SliderSpec {
        QString id;
        QString name;
        Term term;
        /// The slider covers the values in common use; the field takes all.
        int sliderMaximum;
        int most;
        int (*get)(const Settings&);
        void (*set)(Settings&, int);
        QString (*meaning)(const Settings&);
    };

    /// `above` gets the slider's width, and `beside` stands next to it.
    QWidget* makeSliderRow(const SliderSpec& spec, QWidget* above = nullptr,
                           QWidget* beside = nullptr);
    /// Its entries are in the order of the enumerators.
    template <typename Choice>
    QComboBox* makeComboBox(const QString& id, const QString& name, const QStringList& entries,
                            Choice Settings::*setting);
    QWidget* makeEngineRow();
    QWidget* makeCornersRow();
    void showRelevantSettings();
    void paintHistogram(QPainter& painter, QSize size) const;

    Workspace& workspace_;
    QWidget* histogram_;
    QWidget* histogramName_;
    QWidget* stride_;
    QWidget* step_;
    QWidget* corners_;
    QComboBox* pairTest_;
    QComboBox* sightTest_;
    QWidget* sightBlockers_;
};

} // namespace hitscope::gui
