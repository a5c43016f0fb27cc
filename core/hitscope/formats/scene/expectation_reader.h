#pragma once

#include <hitscope/formats/scene/scene_context.h>

namespace hitscope {

/// An item of a scene's "expect". `context` must already hold the ids of all sprites and pieces.
Expectation readExpectation(const JsonField& field, SceneContext& context);

} // namespace hitscope
