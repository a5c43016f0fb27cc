#pragma once

#include <hitscope/geometry/hit_shape.h>
#include <hitscope/geometry/run_regions.h>

#include <functional>

/// The pieces, holes and outlines of a bitmap whose outermost pixels are clear.
namespace hitscope {

/// Connected pixels, numbered from the largest piece down.
class PixelPieces {
public:
    /// With `byCorners`, pixels that meet only at a corner are one piece.
    PixelPieces(const Bitmap& bits, bool byCorners);

    const std::vector<int>& sizes() const { return sizes_; }
    /// -1 for a clear pixel.
    int at(Point pixel) const;
    Bitmap bits(const std::function<bool(int piece)>& wanted) const;
    Bitmap largest() const;

private:
    Box box_;
    RunRegions regions_;
    /// Each region's number as a piece.
    std::vector<int> ranks_;
    std::vector<int> sizes_;
};

/// With the shortest necks, `width` wide, that join all its pieces.
Bitmap withPiecesJoined(const Bitmap& bits, int width);
/// With a slit, `width` wide, from outside to each hole of `leastHole` pixels or more.
Bitmap withHolesOpened(const Bitmap& bits, int leastHole, int width);
/// Along the pixel edges round the largest piece, clockwise. Where two pixels meet only at a
/// corner, one is added beside them if the outline `mayGrow`, and one of them is dropped if not, so
/// that the ring never touches itself.
Ring outlineOf(Bitmap bits, bool mayGrow);
/// The pixel corners at which solid and clear pixels meet.
Ring boundaryPoints(const Bitmap& bits);

/// The pixels that lie at least `margin` from every clear one. This and the next two take any
/// bitmap.
Bitmap eroded(const Bitmap& bits, double margin);
/// One pixel for each square of `side`, set when at least `least` of that square's are.
Bitmap coarsened(const Bitmap& bits, int side, int least);
/// The pixels that are no nearer to another of the shapes than to their `own`.
Bitmap shareOf(const Bitmap& bits, const std::vector<HitShape>& shapes, std::size_t own);

/// Cuts the longer side of `area` near its middle, on a multiple of `unit` from its start.
std::pair<Box, Box> halvesOf(const Box& area, int unit = 1);

} // namespace hitscope
