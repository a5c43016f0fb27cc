#pragma once

#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/scene/scene.h>

/// What scene format 3 saves for the walk study. The readers throw InputError.
namespace hitscope {

void readWalkKeys(const JsonField& field, Physics& physics, Problems& warnings);
void addWalkKeys(Json& members, const Physics& physics);

/// The key that holds a pin's answer.
const char* walkPinKey(WalkPin pin);
Json walkPinJson(const Expectation& pin);

} // namespace hitscope
