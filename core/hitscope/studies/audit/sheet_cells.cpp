#include <hitscope/studies/audit/sheet_cells.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/base/limits.h>
#include <hitscope/pixel/bit_algebra.h>

namespace hitscope {
namespace {

constexpr int leastCellSide = 8;

/// The bounds of one cell's art, in the cell.
struct CellFigure {
    Box bounds{};
    std::int64_t area = 0;
    /// The share of that in its largest connected piece.
    double unity = 0;
};

/// How many rows have art on both sides of the line left of column `x`.
int countRowsCrossing(const Bitmap& bits, int x) {
    int rows = 0;
    for (int y = 0; y < bits.height(); ++y)
        rows += (bits.word({x - 1, y}) & 3) == 3 ? 1 : 0;
    return rows;
}

/// The numbers of columns whose borders leave the art whole, the largest first. A few borders may
/// cut a little of it, as when a fist reaches into the next cell.
std::vector<int> listColumnCounts(const Bitmap& bits, const Box& art) {
    std::vector<int> counts;
    for (int count = bits.width() / leastCellSide; count > 1; --count) {
        if (bits.width() % count != 0)
            continue;
        const int side = bits.width() / count;
        int borders = 0;
        int crossed = 0;
        bool cutsFigure = false;
        for (int x = side; x < art.right() && !cutsFigure; x += side) {
            if (x <= art.x)
                continue;
            const int rows = countRowsCrossing(bits, x);
            ++borders;
            crossed += rows > 0 ? 1 : 0;
            cutsFigure = rows * 2 > art.height;
        }
        if (!cutsFigure && borders > 0 && crossed * 5 <= borders * 2)
            counts.push_back(count);
    }
    counts.push_back(1);
    return counts;
}

template <typename Measure>
double findMedian(const std::vector<CellFigure>& figures, const Measure& measure) {
    std::vector<double> values;
    std::ranges::transform(figures, std::back_inserter(values), measure);
    std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
    return values[values.size() / 2];
}

/// Whether most cells hold a figure of about the same size at about the same place.
bool holdsFrames(const Bitmap& bits, const Grid& grid) {
    std::vector<CellFigure> figures;
    int gaps = 0;
    int emptyRows = 0;
    int skippedRows = 0;
    int usedRows = 0;
    for (int row = 0; row < grid.rowsIn(bits.height()); ++row) {
        const std::size_t figuresAbove = figures.size();
        int pendingGaps = 0;
        for (int column = 0; column < grid.columnsIn(bits.width()); ++column) {
            const Bitmap cell = cropped(bits, grid.cell(column, row));
            if (const std::int64_t area = cell.count(); area == 0) {
                ++pendingGaps;
            } else {
                figures.push_back(
                    {cell.bounds(), area, ratio(PixelPieces(cell, true).sizes().front(), area)});
                gaps += std::exchange(pendingGaps, 0);
            }
        }
        if (figures.size() == figuresAbove)
            ++emptyRows;
        else
            skippedRows += std::exchange(emptyRows, 0);
        usedRows += figures.size() > figuresAbove ? 1 : 0;
    }
    const auto count = static_cast<int>(figures.size());
    const bool isSquare = grid.cellWidth == grid.cellHeight;
    if (count < (isSquare ? 2 : 3) || gaps * 2 > count || skippedRows * 2 >= usedRows)
        return false;
    const auto middleX = [](const CellFigure& one) {
        return one.bounds.x + one.bounds.width / 2.0;
    };
    const auto middleY = [](const CellFigure& one) {
        return one.bounds.y + one.bounds.height / 2.0;
    };
    const double area = findMedian(figures, [](const CellFigure& one) { return 1.0 * one.area; });
    const Vec2 middle{findMedian(figures, middleX), findMedian(figures, middleY)};
    // Two figures are little evidence, so they must agree closely.
    const double sizeFactor = count == 2 ? 1.25 : 2;
    const auto isTypical = [&](const CellFigure& figure) {
        const double size = static_cast<double>(figure.area) / area;
        return size < sizeFactor && size > 1 / sizeFactor &&
               std::abs(middleX(figure) - middle.x) * 6 <= grid.cellWidth &&
               std::abs(middleY(figure) - middle.y) * 6 <= grid.cellHeight;
    };
    // A cell that is too large holds several figures.
    if (findMedian(figures, [](const CellFigure& one) { return one.unity; }) < 0.6)
        return false;
    // Sparks and the dots of a dotted line are no frames.
    const double leastArea = std::max(16.0, grid.cellWidth * grid.cellHeight / 100.0);
    return area >= leastArea && std::ranges::count_if(figures, isTypical) * 5 >= count * 3;
}

std::optional<Grid> parseGridInName(const QString& name, QSize sheet) {
    static const QRegularExpression size(R"((?<!\d)(\d{1,4}) ?[x×] ?(\d{1,4})(?!\d))");
    static const QRegularExpression strip(R"(strip(\d{1,3})$)");
    Grid grid{0, 0};
    if (const QRegularExpressionMatch cell = size.match(name); cell.hasMatch())
        grid = {cell.captured(1).toInt(), cell.captured(2).toInt()};
    else if (const int frames = strip.match(name).captured(1).toInt(); frames > 0)
        grid = {sheet.width() / frames, sheet.height()};
    const bool divides = std::min(grid.cellWidth, grid.cellHeight) >= leastCellSide &&
                         sheet.width() % grid.cellWidth == 0 &&
                         sheet.height() % grid.cellHeight == 0;
    const bool isWhole = QSize(grid.cellWidth, grid.cellHeight) == sheet;
    return divides && !isWhole ? std::optional(grid) : std::nullopt;
}

} // namespace

std::optional<Grid> detectSheetCells(const QImage& sheet, const QString& name) {
    const Bitmap bits = solidBits(sheet, maxInvisibleAlpha + 1);
    const Box art = bits.bounds();
    if (art.empty())
        return std::nullopt;
    const auto isWithinLimit = [&](const Grid& grid) {
        return grid.columnsIn(bits.width()) * grid.rowsIn(bits.height()) <= limits::frames;
    };
    // The size in a name may also be that of the tiles that a large picture is made of.
    if (const std::optional<Grid> named = parseGridInName(name, sheet.size());
        named && named->cellHeight == sheet.height() && isWithinLimit(*named))
        return named;
    const std::vector<int> rowCounts =
        listColumnCounts(transposed(bits), {art.y, art.x, art.height, art.width});
    std::vector<Grid> grids;
    for (const int columns : listColumnCounts(bits, art))
        for (const int rows : rowCounts) {
            const Grid grid{bits.width() / columns, bits.height() / rows};
            const bool isSliver = std::max(grid.cellWidth, grid.cellHeight) >
                                  2.5 * std::min(grid.cellWidth, grid.cellHeight);
            // A square picture of a few upright bars is a fence or a row of spikes.
            const bool isFence = std::min(columns, rows) == 1 && bits.width() == bits.height();
            if (columns * rows > 1 && !isSliver && !isFence && isWithinLimit(grid))
                grids.push_back(grid);
        }
    // Two frames side by side pass for one, so the smallest cells are tried first.
    std::ranges::stable_sort(grids, {},
                             [](const Grid& grid) { return grid.cellWidth * grid.cellHeight; });
    const auto found =
        std::ranges::find_if(grids, [&](const Grid& grid) { return holdsFrames(bits, grid); });
    return found != grids.end() ? std::optional(*found) : std::nullopt;
}

} // namespace hitscope
