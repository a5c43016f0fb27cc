#pragma once

#include "document/workspace.h"
#include "widgets/terms.h"

#include <QFrame>

class QComboBox;

namespace hitscope::gui {

/// What the game does: its tests, their sliders with their meaning in words, and its engine. It
/// shows only the settings that the scene's tests use, whatever is selected.
class SettingsBox : public QFrame {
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

    /// `above` gets the slider's width.
    QWidget* makeSliderRow(const SliderSpec& spec, QWidget* above = nullptr);
    /// Its entries are in the order of the enumerators.
    template <typename Choice>
    QComboBox* makeComboBox(const QString& id, const QString& name, const QStringList& entries,
                            Choice Settings::*setting);
    QWidget* makeEngineRow();
    /// The test and the rule for corners, as one choice.
    QWidget* makeSightRow();
    void showRelevantSettings();
    void paintHistogram(QPainter& painter, QSize size) const;

    Workspace& workspace_;
    QWidget* histogram_;
    QWidget* threshold_;
    QWidget* stride_;
    QWidget* step_;
    QWidget* sightBlockers_;
    QWidget* sightTest_;
    QWidget* pairTest_;
    QWidget* engine_;
};

} // namespace hitscope::gui
