#pragma once

#include <hitscope/studies/audit/frame_audit.h>

/// What shows only when frames are seen as the cells of a sheet. `cells` has one for each frame.
namespace hitscope {

/// Empty cells at either end of a row are unused, and so no fault. Several in the middle of a row
/// may separate two animations, and become notes.
void ignoreUnusedCells(std::vector<AuditedFrame>& cells, const Art& art);
/// Adds a fault to each cell whose art reaches across its border, and removes the stray that this
/// makes in the next cell.
void addSpillFaults(std::vector<AuditedFrame>& cells, const Art& art);
/// A long or gappy row of a grid may hold several animations, so a jump or a gap in it is only a
/// note.
void lowerFaultsOfDetectedSheet(std::vector<AuditedFrame>& cells, const Art& art);
/// Each row of a grid, as an animation.
std::vector<Animation> listRowsAsAnimations(const Art& art);

} // namespace hitscope
