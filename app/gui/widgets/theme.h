#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/collision/pair.h>

#include <QIcon>

namespace hitscope::gui {

enum class Theme { Desktop, Light, Dark };

/// The same controls on every desktop, so that the palettes suit them.
void applyStyle();
void applyTheme(Theme theme);

/// One of resources/icons, tinted to the palette whenever it is drawn.
QIcon themedIcon(const QString& name);
/// The overlay symbol of the verdict, so that tables differ by shape as the canvas does.
QIcon verdictIcon(Verdict verdict);
/// For text on the current palette.
QColor verdictInk(Verdict verdict);
QColor errorInk();
/// Whose colour and symbol a finding of this severity has, wherever it is shown.
Verdict lookOf(Severity severity);
/// The icon and the ink of a finding's verdict in a list; nothing for other roles.
QVariant severityLook(Severity severity, int role);

} // namespace hitscope::gui
