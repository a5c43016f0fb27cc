#pragma once

#include <cstdint>

/// Checked before anything is allocated. docs/limits.md states them for users.
namespace hitscope::limits {

constexpr int threshold = 255;
constexpr int stride = 1024;
constexpr int step = 1024;
constexpr int side = 16'384;
constexpr int coordinate = 16'777'216;
constexpr int sprites = 100'000;
constexpr int pieces = 100'000;
constexpr int pairs = 1'000'000;
constexpr int lines = 1'000'000;
constexpr int nesting = 64;
constexpr int shapePoints = 100'000;
constexpr int untestedGroups = 1'000;
constexpr int wandColours = 64;
constexpr int speckArea = 1'000'000;
constexpr std::int64_t fileBytes = 256 << 20;
constexpr int jsonValues = 12'000'000;
/// Of all the files that a scene's art comes from: 4 GB as RGBA, or 64 pages of 4,096 px a side.
constexpr std::int64_t scenePixels = std::int64_t{1} << 30;

} // namespace hitscope::limits
