#include <hitscope/formats/level/level_fields.h>

#include <hitscope/scene/limits.h>
#include <hitscope/scene/phrases.h>

namespace hitscope {

double lengthOr(const JsonField& field, double fallback) {
    return field ? field.number(-limits::coordinate, limits::coordinate) : fallback;
}

QString editorIdIn(const JsonField& field) {
    return field.isNumber() ? decimal(field.number()) : field.isText() ? field.text().left(100) : QString();
}

std::optional<QRgb> colourIn(const JsonField& field) {
    const QString digits = field.textOr({}).trimmed().remove('#');
    if (digits.isEmpty())
        return std::nullopt;
    bool isHex = false;
    const QRgb colour = digits.toUInt(&isHex, 16);
    if (!isHex || (digits.size() != 6 && digits.size() != 8))
        field.fail(inQuotes(field.text()) + " is not a colour such as \"#ff00ff\"");
    return digits.size() == 6 ? colour | ~RGB_MASK : colour;
}

} // namespace hitscope
