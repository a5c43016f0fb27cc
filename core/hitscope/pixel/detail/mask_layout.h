// The four kinds of mask. Each stores only its solid bounds, and all coordinates here start at their top-left.
//
// A small mask, of at most N x N pixels for N = 16, 32 or 64, is N rows of N bits between two runs of zero rows.
//
// A large mask is cut into strips 64 pixels wide, each a run of words from top to bottom, with zeros all round.
// It also has two coarse grids, in strips 32 cells wide: `anyCells` marks the cells with a solid pixel, and
// `nearCells` those where the cell, or the one to its right, below it or both, has one.
#pragma once

#include <hitscope/pixel/mask.h>

namespace hitscope::detail {

enum MaskKind : unsigned { Rows16, Rows32, Rows64, Strips };

/// A byte of a coarse row then stands for one strip.
constexpr int cellWidthLog = 3;
constexpr int cellHeightLog = 4;
constexpr int cellHeight = 1 << cellHeightLog;
/// The rows of cells that are compared in one go, and the zero rows round each coarse strip.
constexpr int cellRowsAtOnce = 16;
/// The same for rows of pixels, in small masks too.
constexpr int rowsAtOnce = 32;

const PairKernels* pairKernelsFor(MaskKind kind);

} // namespace hitscope::detail
