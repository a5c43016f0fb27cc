#pragma once

#include <hitscope/analysis/art_fault.h>

/// What the names of a frame, its file and its folders say of it.
namespace hitscope {

/// `names` runs from the outermost folder to the frame, and the last that says anything decides.
ArtUse useByNames(const QStringList& names);
bool isMeantToBeEmpty(const QString& name);
/// A jump, a blow or a fall moves the body on purpose.
bool isMeantToMove(const QString& animation);

} // namespace hitscope
