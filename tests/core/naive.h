#pragma once

#include <hitscope/report/findings.h>

/// docs/rules.md followed to the letter, a pixel at a time, with no masks, chunks or index. For the
/// canvas engine.
namespace hitscope::test::naive {

Box box(const Sprite& sprite);
int alpha(const Sprite& sprite, Point pixel);
bool solid(const Scene& scene, int sprite, Point pixel);
/// By drawing both into C-sized slices.
PairResult pair(const Scene& scene, int a, int b);
std::vector<PairFinding> pairs(const Scene& scene);
LineResult line(const Scene& scene, const SightLine& line);

} // namespace hitscope::test::naive
