#pragma once

#include <hitscope/collision/miss_map.h>
#include <hitscope/formats/sprite_frames.h>
#include <hitscope/paint/sheet.h>

namespace hitscope {

/// A miss map with what it was made from.
struct MissMapStudy {
    PreparedScene scene{};
    SpriteFrames a{};
    SpriteFrames b{};
    MissMap map{};

    /// The scene's stride, which is always among those studied.
    const StrideMisses& sceneStride() const { return *map.find(scene.settings().stride); }
};

/// Throws InputError as `missMap` does, and when both are the same sprite.
MissMapStudy studyMisses(const PreparedScene& scene, SpriteFrames a, SpriteFrames b, const Progress& progress = {});

// Below, `shown` is one of the map's strides and `tolerance` the largest overlap that may be missed, in pixels.

QStringList sentences(const MissMapStudy& study, const StrideMisses& shown, std::int64_t tolerance);
QByteArray studyJson(const MissMapStudy& study, std::int64_t tolerance);
StudySection studySection(const MissMapStudy& study, const StrideMisses& shown, std::int64_t tolerance);

Chart missRateChart(const MissMap& map, const StrideMisses& shown, std::int64_t tolerance);
Chart meanReadsChart(const MissMap& map, const StrideMisses& shown, std::int64_t tolerance);
/// The view's world is that of moves: the pixel (0, 0) is where B stands. The worst miss has a cross.
void paintMissMap(QPainter& painter, const Viewport& view, const MissMap& map, const StrideMisses& shown);
std::vector<LegendEntry> missMapLegend();

} // namespace hitscope
