#pragma once

#include <hitscope/io/json_field.h>

#include <QRgb>

namespace hitscope {

/// A number within the limit on coordinates.
double lengthOr(const JsonField& field, double fallback = 0);
/// "#rrggbb" or "#aarrggbb", with or without the sign.
std::optional<QRgb> colourIn(const JsonField& field);

} // namespace hitscope
