// The kinds of mask. Each stores only its solid bounds, and all coordinates here start at their
// top-left.
//
// A small mask, of at most N x N pixels for N = 16, 32 or 64, is N rows of N bits between two runs
// of zero rows.
//
// A large mask is cut into strips 64 pixels wide, each a run of words from top to bottom, with
// zeros all round. It also has two coarse grids, in strips 32 cells wide: `anyCells` marks the
// cells with a solid pixel, and `nearCells` those where the cell, or the one to its right, below it
// or both, has one.
//
// A mask of up to 252 x 252 pixels is kept in two more ways, which are the same for every kind:
// - Columns 16 pixels wide, each with zero rows under it, between two columns of zeros.
// - Spans, which answer most tests without any bits. Row y is at place y / 4 of phase y % 4. A
// phase is four planes of
//   bytes: the left and right edges of the row's longest run, and those of all the pixels in that
//   row and the next three.
#pragma once

#include <hitscope/pixel/mask.h>

namespace hitscope::detail {

/// `Huge` is `Strips` without columns and spans.
enum MaskKind : unsigned { Rows16, Rows32, Rows64, Strips, Huge };

/// A byte of a coarse row then stands for one strip.
constexpr int cellWidthLog = 3;
constexpr int cellHeightLog = 4;
constexpr int cellHeight = 1 << cellHeightLog;
/// The rows of cells that are compared in one go, and the zero rows round each coarse strip.
constexpr int cellRowsAtOnce = 16;
/// The same for rows of pixels, in small masks too.
constexpr int rowsAtOnce = 32;

/// An edge fits a byte, and a phase has fewer places than a word has bits.
constexpr int maxSpannedSide = 252;
constexpr int columnWidth = 16;
constexpr int columnPitchFor(int height) {
    return height + rowsAtOnce;
}

enum SpanPlane { RunLeft, RunRight, BandLeft, BandRight };
constexpr int spanPhases = 4;
constexpr int spanPlanes = 4;
constexpr int spansAtOnce = 32;
/// Padding after the last plane. For two masks that lie apart, spans are read this far past the end
/// and then ignored.
constexpr int spanOverrun = maxSpannedSide / spanPhases + spansAtOnce + 1;
constexpr int spanPitchFor(int height) {
    return (height + spanPhases - 1) >> 2;
}
/// The index of row `y` in the first plane of its phase.
constexpr int toSpanIndex(int y, int pitch) {
    return (y & 3) * spanPlanes * pitch + (y >> 2);
}

std::size_t spannedBytesFor(const Box& bounds);
/// `room` holds `spannedBytesFor(layout.bounds)` zero bytes.
void storeColumnsAndSpans(const Bitmap& bits, MaskLayout& layout, void* room);

const PairKernels* pairKernelsFor(MaskKind kind);

} // namespace hitscope::detail
