#pragma once

#include <hitscope/base/limits.h>

#include <QString>

/// What one art or level file may ask for, with all the files that it refers to. docs/formats.md
/// states them.
namespace hitscope::limits {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
// The fuzzer would spend its time filling gigabytes that the limits allow.
constexpr int fuzzingDivisor = 64;
#else
constexpr int fuzzingDivisor = 1;
#endif

constexpr int frames = 262'144 / fuzzingDivisor;
/// 1.25 GB as RGBA: one image of the largest size and more, or twenty pages of 4,096 px a side.
constexpr std::int64_t decodedPixels = std::int64_t{20} * 4096 * 4096 / fuzzingDivisor;
/// Linked cels cost no memory, but each must be drawn.
constexpr std::int64_t composedPixels = 4 * decodedPixels;
/// For one compressed block: a cel, a tile layer or an SVG.
constexpr std::int64_t inflatedBytes = (256 << 20) / fuzzingDivisor;
/// Over all layers, empty cells included.
constexpr std::int64_t levelCells = 134'217'728 / fuzzingDivisor;
constexpr std::int64_t levelTiles = 33'554'432 / fuzzingDivisor;
/// A tile counts once for each layer and each way that it is flipped.
constexpr int distinctTiles = 1'048'576;
constexpr int levelPoints = 2'000'000;
/// Longer names of layers and objects are cut, since each is copied to all that lies under it.
constexpr int nameLength = 500;
constexpr int layers = 4'096;
/// How many tiles of one layer may lie over each of its pixels, on average.
constexpr int overdraw = 256;
constexpr int referencedFiles = 16'384;
constexpr int xmlElements = 1'000'000;
/// Of an engine's file. A shape counts once for each frame that lists it.
constexpr int shapesInFile = 131'072 / fuzzingDivisor;
constexpr int shapePointsInFile = 1'048'576 / fuzzingDivisor;
/// Of a Godot scene with all that it instances.
constexpr int sceneNodes = 524'288 / fuzzingDivisor;
constexpr int godotCells = 4'000'000 / fuzzingDivisor;
/// Of one Godot file.
constexpr int sceneSections = 262'144 / fuzzingDivisor;
/// Tracks and shapes times the frames that they are worked out for, in all of a Godot scene.
constexpr int animatedValues = 12'000'000 / fuzzingDivisor;
/// For Unity's YAML, whose parser takes some hundred bytes for each of the file's.
constexpr int yamlBytes = 16 << 20;

} // namespace hitscope::limits

namespace hitscope {

/// Counts pixels before they are allocated, so that a small file cannot ask for gigabytes.
class PixelBudget {
public:
    /// For `count` images of one size. Throws InputError, which names `file`, past the limit on a
    /// side or on the sum.
    void spend(const QString& file, std::int64_t width, std::int64_t height,
               std::int64_t count = 1);
    std::int64_t spent() const { return spent_; }

private:
    std::int64_t spent_ = 0;
};

/// Throws InputError when `count` is past `limit`: "it has 70,000 layers, and the limit is 4,096".
void checkCount(const QString& file, std::int64_t count, std::int64_t limit, const QString& noun);

} // namespace hitscope
