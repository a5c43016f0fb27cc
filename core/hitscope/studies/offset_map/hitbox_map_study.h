#pragma once

#include <hitscope/formats/sprite_frames.h>
#include <hitscope/studies/study.h>

#include <array>

namespace hitscope {

/// The miss map of a scene that tests hitboxes, as a MissMapResult. It reads the options `shape`
/// and `side`.
StudyResultPtr mapHitboxes(const PreparedScene& scene, const std::array<SpriteFrames, 2>& frames,
                           const Options& options, int tolerance, const Progress& progress);

} // namespace hitscope
