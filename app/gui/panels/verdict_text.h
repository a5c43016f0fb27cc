#pragma once

#include "document/workspace.h"

#include <array>

/// The words of the verdict panel.
namespace hitscope::gui {

struct Headline {
    QString text;
    /// Decides the colour and the icon.
    Verdict verdict = Verdict::Clear;
    bool hasIcon = false;
    bool isUndecided = false;
};

/// A label and a value for each row.
using FigureTexts = std::array<std::pair<QString, QString>, 4>;

/// Whether the pair touches at a time between two ticks. The game runs no test then, so the stride
/// is not the cause of the miss.
bool touchesBetweenTicks(const Workspace& workspace);

Headline composeHeadline(const Workspace& workspace);
/// The sentence under the headline: the verdict, or what to do to get one.
QString composeVerdictSentence(const Workspace& workspace);
/// Empty when there is no verdict.
FigureTexts composeFigures(const Answers& answers);

} // namespace hitscope::gui
