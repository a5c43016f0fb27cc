#pragma once

// Released programs include it by this name.
#include <hitscope/analysis/findings.h>
