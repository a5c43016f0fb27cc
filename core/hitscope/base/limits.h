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

/// The longest side of a piece or sprite whose visible share is measured.
constexpr int targetSide = 1024;
/// In the table of who sees whom.
constexpr int coverMembers = 200;

/// Of the walk study.
constexpr std::int64_t walkPositions = std::int64_t{1} << 28;
constexpr int walkBodySide = 2048;
constexpr int walkBodyParts = 1'024;
constexpr int walkSlack = 16;
constexpr int walkSpeed = 100'000;
constexpr int jumpHeight = 8192;
constexpr int airJumps = 3;
constexpr int walkStarts = 1'000;

} // namespace hitscope::limits
