#pragma once

#include <hitscope/io/json_field.h>

#include <QRgb>

namespace hitscope {

/// A number within the limit on coordinates.
double lengthOr(const JsonField& field, double fallback = 0);
/// A number or a text that an editor knows a thing by; empty when it is neither.
QString editorIdIn(const JsonField& field);
/// "#rrggbb" or "#aarrggbb", with or without the sign.
std::optional<QRgb> colourIn(const JsonField& field);

} // namespace hitscope
