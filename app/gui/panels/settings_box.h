#pragma once

#include "document/workspace.h"

#include <QWidget>

class QGridLayout;

namespace hitscope::gui {

/// The sliders for threshold, stride and step, the alpha histogram, and the corner and engine rules.
class SettingsBox : public QWidget {
public:
    explicit SettingsBox(Workspace& workspace);

private:
    struct Dial {
        QString id;
        QString name;
        /// The slider covers the values in common use; the field takes all.
        int usualMost;
        int most;
        int (*get)(const Settings&);
        void (*set)(Settings&, int);
    };

    void addDial(QGridLayout* grid, const Dial& dial);
    void addRules(QGridLayout* grid);
    void paintHistogram(QPainter& painter, QSize size) const;

    Workspace& workspace_;
};

} // namespace hitscope::gui
