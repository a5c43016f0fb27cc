#pragma once

#include <hitscope/analysis/finding.h>
#include <hitscope/collision/pair.h>

#include <QIcon>

namespace hitscope::gui {

enum class Theme { Desktop, Light, Dark };

/// Sets the Fusion style on every platform, since the palettes are made for it.
void applyStyle();
void applyTheme(Theme theme);

/// One of resources/icons, tinted to the palette whenever it is drawn.
QIcon themedIcon(const QString& name);
/// The overlay symbol of the verdict, so that tables differ by shape as the canvas does.
QIcon verdictIcon(Verdict verdict);
/// For text on the current palette.
QColor verdictTextColour(Verdict verdict);
QColor errorTextColour();
/// The verdict whose colour and symbol are used for findings of this severity.
Verdict severityToVerdict(Severity severity);
/// Item data for a finding in a list: its icon or text colour. Invalid for other roles.
QVariant severityItemData(Severity severity, int role);

} // namespace hitscope::gui
