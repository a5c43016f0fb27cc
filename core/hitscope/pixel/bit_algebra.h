#pragma once

#include <hitscope/pixel/bitmap.h>

/// Whole bitmaps, a word at a time.
namespace hitscope {

/// The pixels of `area`, which may reach outside `bits`.
Bitmap cropped(const Bitmap& bits, const Box& area);
/// With x and y swapped.
Bitmap transposed(const Bitmap& bits);
/// In-place AND and AND NOT. Both bitmaps have the same size.
void intersectBitmap(Bitmap& bits, const Bitmap& kept);
void subtractBitmap(Bitmap& bits, const Bitmap& unwanted);
/// Clears every pixel that is set in `unwanted` when its top-left is put on `at`.
void eraseBitmap(Bitmap& bits, const Bitmap& unwanted, Point at);
Bitmap inverted(Bitmap bits);
/// Erosion by a square: the top-left pixels of the fully set squares of `side`.
Bitmap erodeBySquare(Bitmap bits, int side);
/// Dilation by a square: each set pixel becomes the top-left of a square of `side`.
Bitmap dilateBySquare(Bitmap starts, int side);
/// With every pixel that lies within `by` rows and columns of a set one.
Bitmap grown(const Bitmap& bits, int by);

} // namespace hitscope
