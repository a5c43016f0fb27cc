#pragma once

// Released programs include it by this name.
#include <hitscope/geometry/vec2.h>
